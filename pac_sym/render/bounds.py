"""Bounds on parameters, in the fewest formulas."""

from collections.abc import Sequence
from fractions import Fraction

from pac_sym.symbolic.layout import chain_of
from pac_sym.terms import Term, conjuncts


def merged_bounds(statements: list[Term]) -> list[Term]:
    """The same statements, grouped by variable, with 0 < δ and δ < 1 joined into 0 < δ < 1."""
    chains: list[list[Term]] = []
    for link in dict.fromkeys(
        part for s in statements for part in (conjuncts(s) if s.style == "chain" else [s])
    ):
        for chain in chains:
            if _continues(chain[-1], link):
                chain.append(link)
                break
            if _continues(link, chain[0]):
                chain.insert(0, link)
                break
        else:
            chains.append([link])
    return [chain[0] if len(chain) == 1 else chain_of(chain) for chain in chains]


def _continues(first: Term, second: Term) -> bool:
    return (
        {first.op, second.op} <= {"le", "lt"}
        and first.args[1] == second.args[0]
        and first.args[1].op == "symbol"
    )


def tightest(inequalities: Sequence[Term]) -> list[Term]:
    """Without n ≥ 1, if they have n ≥ 2."""
    groups: dict[object, list[tuple[tuple[Fraction, bool], Term]]] = {}
    for bound in inequalities:
        low, high = map(_value, bound.args)
        side = (bound.args[1], "above") if low is not None else (bound.args[0], "below")
        strength = low if low is not None else -(high or Fraction(0))
        key = bound if (low is None) == (high is None) else side
        groups.setdefault(key, []).append(((strength, bound.op == "lt"), bound))
    return [max(group, key=lambda entry: entry[0])[1] for group in groups.values()]


def _value(term: Term) -> Fraction | None:
    match term.op, list(map(_value, term.args)):
        case "num", _:
            return Fraction(term.data)
        case "neg", [Fraction() as size]:
            return -size
        case "div", [Fraction() as top, Fraction() as bottom] if bottom:
            return top / bottom
    return None
