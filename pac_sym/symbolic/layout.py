"""The order in which a textbook writes what SymPy keeps unordered: sums, products and conjunctions.

Every function here only permutes and regroups, so it changes neither a value nor where it is defined.
"""

from collections.abc import Iterator
from enum import Enum
from functools import reduce
from itertools import permutations

from pac_sym.latex.names import is_greek
from pac_sym.latex.shapes import fits_exponent
from pac_sym.terms import ONE, TRUE, Term, definedness, exp


class Place(Enum):
    LINE = 0
    ROOT = 1  # under a root sign, a product is one fraction
    EXPONENT = 2  # so it is here, and the count leads: e^{-mε}, but 1 - εm


_FACTOR_RANKS = {"card": 4, "abs": 5, "at": 5, "indicator": 5, "add": 7, "sub": 7, "sqrt": 8, "exp": 9}
_FACTOR_RANKS |= {"pr": 10, "pr_given": 10, "expect": 10, "log": 11, "sum": 12, "prod": 12, "sup": 12}
_LONGEST_CHAIN = 4
_LAMBDA = ("lambda", "lamda", "lam", "λ")


def arrange_sum(summands: list[tuple[bool, Term]], place: Place, of_integers: bool) -> Term:
    """Join (negative, magnitude) pairs: what is added before what is taken away, the simple first."""

    of_integers = of_integers and all(term.op != "div" for _, term in summands)

    def key(summand: tuple[bool, Term]) -> tuple[bool, bool, bool, int, str]:
        negative, term = summand
        constant = not term.symbols
        late = constant if of_integers or negative else not _is_numeral(term)
        is_quantity = term.op == "symbol" and bool(term.args)  # R(h) + ε, as an estimate and its error
        return negative, late, _is_confidence(term), 0 if is_quantity else _weight(term), repr(term)

    (negative, first), *rest = sorted(summands, key=key)
    complements = [(True, term) for minus, term in rest if minus and term.op == "symbol"]
    if first == ONE and not negative and len(complements) == 1:  # 1 − p stays together
        rest.sort(key=lambda summand: summand not in complements)
    total = negated(first, place) if negative else first
    for negative, term in rest:
        term = _in_parallel(term, first)
        total = total - term if negative else total + term
    return total


def arrange_product(above: list[Term], below: list[Term], place: Place) -> Term:
    """The product of `above` over that of `below`. A tall factor stands beside the fraction."""
    above, below = (sorted(side, key=lambda factor: _factor_key(factor, place)) for side in (above, below))
    if not below:
        return _product(above)
    beside = [factor for factor in above if place is Place.LINE and _is_tall(factor)]
    fraction = _product([factor for factor in above if factor not in beside]) / _product(below)
    return _product([fraction, *beside])


def arrange_connective(op: str, parts: list[Term]) -> Term:
    """Join by `and` or `or`. What is always defined comes first, since it may guard the rest."""
    if op == "and" and (chain := _as_chain(parts)) is not None:
        return chain
    ordered = sorted(parts, key=lambda part: (definedness(part) != TRUE, _weight(definedness(part))))
    return reduce(lambda left, right: Term(op, (left, right)), ordered)


def chain_of(links: list[Term]) -> Term:
    return reduce(lambda left, right: (left & right).styled("chain"), [link.styled("") for link in links])


def negated(term: Term, place: Place) -> Term:
    """The negative, with the sign on the first factor, where the parser puts it too."""
    has_slash = term.op == "div" and not term.style and place is Place.EXPONENT and fits_exponent(term)
    if term.op == "mul" or has_slash:
        return term.with_args(negated(term.args[0], place), term.args[1])
    return -term


def _as_chain(parts: list[Term]) -> Term | None:
    if len(parts) > _LONGEST_CHAIN or any(
        part.op not in ("le", "lt") or definedness(part) != TRUE for part in parts
    ):
        return None
    for order in permutations(parts):
        joints = [(order[k].args[1], order[k + 1].args[0]) for k in range(len(order) - 1)]
        if all(end == start and end.symbols for end, start in joints):
            return chain_of(list(order))
    return None


def _product(factors: list[Term]) -> Term:
    return reduce(Term.__mul__, factors) if factors else ONE


def _factors(term: Term) -> Iterator[Term]:
    if term.op == "mul":
        yield from _factors(term.args[0])
        yield term.args[1]
    else:
        yield term


def _in_parallel(term: Term, model: Term) -> Term:
    """Products about the same things list them in the same order: p(1 - q) + (1 - p)q."""
    if not term.op == model.op == "mul":
        return term
    topics, factors = [factor.symbols for factor in _factors(model)], list(_factors(term))
    if len(set(topics)) != len(factors) or {factor.symbols for factor in factors} != set(topics):
        return term
    return _product(sorted(factors, key=lambda factor: topics.index(factor.symbols)))


def _factor_key(factor: Term, place: Place) -> tuple[int, int, str]:
    base = factor.args[0] if factor.op == "pow" else factor
    if _is_numeral(factor):
        rank = -2
    elif base.op == "pi" or base == exp(1) or (base.op == "sqrt" and not base.symbols):
        rank = -1
    elif base.op == "symbol" and not base.args and not base.sources:
        if base.data.name in _LAMBDA:  # the multiplier leads: λt, λε
            return 0, 0, ""
        rank = 1 if is_greek(base.data.name) != (place is Place.EXPONENT) else 2
        return rank, 0, base.data.name
    else:
        rank = 5 if base.op == "symbol" else _FACTOR_RANKS.get(base.op, 6)
    return rank, _weight(factor), repr(factor)


def _is_confidence(term: Term) -> bool:
    """Whether it holds ln(c/δ), which ends a bound."""
    fractions = (part.args[0] for part in term.subterms() if part.op == "log" and part.args[0].op == "div")
    return any([symbol.name for symbol in fraction.symbols] in (["delta"], ["δ"]) for fraction in fractions)


def _is_numeral(term: Term) -> bool:
    return term.op == "num" or (term.op == "div" and all(arg.op == "num" for arg in term.args))


def _is_tall(term: Term) -> bool:
    if term.op in ("sum", "prod", "sup") or (term.op == "div" and term.style != "decimal"):
        return True
    return term.op != "exp" and any(map(_is_tall, term.args[:1] if term.op == "pow" else term.args))


def _weight(term: Term) -> int:
    return (2 if term.op == "div" else 1) + sum(map(_weight, term.args))
