"""The small edits that undo the usual slips, each at one place of a claim."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pac_sym.elaborate.shapes import RELATIONS, replaced_at
from pac_sym.latex import symbol_text
from pac_sym.latex.dimensions import dimension_of
from pac_sym.models.trials.constraints import counts_in
from pac_sym.reading.formulas.opaque import opaque, opaque_name
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.shapes import offset_of, product, replace, shifted
from pac_sym.terms import (
    BINDERS,
    ONE,
    ZERO,
    Sort,
    Symbol,
    Term,
    bind,
    integer_literal,
    is_variable,
    lift,
    number,
    sqrt,
)

Path = tuple[int, ...]
Kind = Literal["direction", "sign", "constant", "power", "fraction", "index", "operator", "letter", "term"]
# A step that only one of these mends would be right if two things were equal, or one were 0 or 1.
WEAK: tuple[Kind, ...] = ("letter", "term")

_TWO = lift(2)
_USUAL_FACTORS = tuple(map(Fraction, ("2", "1/2", "4", "1/4")))
_SQUARED = ("symbol", "at", "bound", "sqrt", "abs", "expect", "sum", "card", "pr", "log")
_EVENTS = ("pr", "pr_given", "indicator", "floor", "ceil", "setof", "iff", "implies")
_COUNTED = ("range", "binomial", "factorial")
_COUNTERPARTS = {"min": "max", "sum": "prod", "floor": "ceil", "and": "or", "forall": "exists"}
_COUNTERPARTS |= {new: old for old, new in _COUNTERPARTS.items()}
_SIGNS = {"and": "∧", "or": "∨", "sum": "∑", "prod": "∏", "forall": "∀", "exists": "∃"}


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of a claim, with the terms that hold it, outermost first."""

    path: Path
    term: Term
    around: tuple[Term, ...]
    side: int  # 0 for the one written first

    @property
    def parent(self) -> Term:
        return self.around[-1]

    @property
    def whole_side(self) -> tuple[Term, Path]:
        """The side of the relation that it is part of, and the path to that."""
        depth = next(k for k, term in enumerate(self.around) if term.op != "forall") + 1
        return (*self.around, self.term)[depth], self.path[:depth]

    @property
    def binders(self) -> list[Term]:
        """Those whose variables it may have, innermost first."""
        pairs = zip(self.around, self.path, strict=True)
        return [term for term, position in pairs if term.op in BINDERS and position][::-1]

    @property
    def is_stepwise(self) -> bool:
        """Whether the claim jumps as this part changes, so that no value of it can be solved for."""
        return self.is_index or any(term.op in _EVENTS for term in self.around)

    @property
    def is_index(self) -> bool:
        for term, position in zip(self.around[::-1], self.path[::-1], strict=True):
            if term.op in _COUNTED or (term.op == "at" and position):
                return True
            if term.op not in ("add", "sub", "mul"):
                return term.op == "symbol" and term.style == "subscript"
        return False

    @property
    def is_exponent(self) -> bool:
        return self.parent.op == "pow" and self.path[-1] == 1

    @property
    def takes_a_factor(self) -> bool:
        """Whether it is a whole product: a side, a summand, an argument, or the value of an entry."""
        is_whole = self.parent.op not in ("mul", "div", "neg", "at", "sum", "expect", "integral")
        is_whole |= self.parent.op == "mul" and self.parent.args[0].op == "indicator" and self.path[-1] == 1
        is_summand = self.term.op not in ("add", "sub") or self.parent.op not in ("add", "sub")
        return (
            self.term.sort is Sort.NUMBER
            and is_whole
            and is_summand
            and self.term.op not in ("tuple", "pair")
        )


@dataclass(frozen=True, slots=True)
class Edit:
    spot: Spot
    new: Term
    kind: Kind
    description: str
    is_throughout: bool = False  # at each place of its side that has the same term

    @property
    def claim(self) -> Term:
        claim, path = self.spot.around[0], self.spot.path
        if not self.is_throughout:
            return replaced_at(claim, path, self.new)
        side, path = self.spot.whole_side
        return replaced_at(claim, path, replace(side, {self.spot.term: self.new}))


def reversed_claim(claim: Term) -> Term:
    return Term(claim.op, claim.args[::-1], None, "" if claim.style == "reversed" else "reversed")


def reversal(claim: Term) -> Edit:
    return Edit(Spot((), claim, (claim,), 1), reversed_claim(claim), "direction", "the inequality reversed")


def weakenings(equation: Term) -> Iterator[Edit]:
    whole, (left, right) = Spot((), equation, (equation,), 1), equation.args
    yield Edit(whole, left <= right, "direction", "≤ in place of =")
    yield Edit(whole, left >= right, "direction", "≥ in place of =")


def spots(claim: Term) -> list[Spot]:
    """Those of the side that is written last come first. Dimensions are left alone."""
    path, around = tuple[int, ...](), tuple[Term, ...]([claim])
    while around[-1].op == "forall":
        path, around = (*path, 1), (*around, around[-1].args[1])
    if around[-1].op not in (*RELATIONS, "iff", "implies"):
        return []

    def inside(spot: Spot) -> Iterator[Spot]:
        term = spot.term
        if term.op == "range" and spot.parent.op in BINDERS and _is_dimension(spot.parent):
            return
        yield spot
        for position, arg in enumerate(term.args):
            if term.op != "inverse" or position:
                yield from inside(Spot((*spot.path, position), arg, (*spot.around, term), spot.side))

    last = int(around[-1].style != "reversed")
    sides = (Spot((*path, k), around[-1].args[k], around, int(k == last)) for k in (last, 1 - last))
    return [spot for side in sides for spot in inside(side)]


def edits_at(spot: Spot) -> Iterator[Edit]:
    """Those that need no value to be solved for."""
    yield from signs_at(spot)
    yield from others_at(spot)


def others_at(spot: Spot) -> Iterator[Edit]:
    """All of those but the signs."""
    for find in (_constants, _powers, _fractions, _indices, _operators):
        yield from find(spot)


def with_constant(spot: Spot, value: Fraction) -> Edit:
    """The numeral changed to the value, or any other term multiplied by it."""
    if spot.term.op == "num":
        return Edit(spot, number(value), "constant", f"{value} in place of {spot.term.data}")
    if value == -1:
        return Edit(spot, -spot.term, "sign", "a sign changed")
    return Edit(spot, scaled(spot.term, value), "constant", f"a factor {value} added")


def scaled(term: Term, value: Fraction) -> Term:
    """With the factor merged into the numerals that the product has."""
    kept: tuple[list[Term], list[Term]] = [], []

    def gather(part: Term, is_below: bool) -> Fraction:
        if part.op == "neg":
            return -gather(part.args[0], is_below)
        if part.op in ("mul", "div"):
            return gather(part.args[0], is_below) * gather(part.args[1], is_below != (part.op == "div"))
        if part.op == "num" and part.data:
            return Fraction(part.data) ** (-1 if is_below else 1)
        kept[is_below].append(part)
        return Fraction(1)

    value *= gather(term, False)
    top, bottom = (
        product([lift(abs(k)), *parts]) for k, parts in zip(value.as_integer_ratio(), kept, strict=True)
    )
    whole = top if bottom == ONE else top / bottom
    return whole if value > 0 else -whole


def letters_at(spot: Spot, names: frozenset[Symbol]) -> Iterator[Edit]:
    """Another of these names, or another index, in its place."""
    term, indices = spot.term, [(Term("bound", (), k), b.style) for k, b in enumerate(spot.binders)]
    if term == ONE and spot.parent.op in ("add", "sub") and not spot.is_index:  # a sum of ones is their count
        for count in sorted(counts_in(spot.around[:1]), key=repr):
            text = f"{symbol_text(count.name)} in place of 1"
            yield from [Edit(spot, count(), "letter", text)] if is_variable(count) else ()
    if term.op not in ("symbol", "bound") or (term.op == "symbol" and is_opaque(term.data)):
        return
    if term.sort is Sort.SET:
        return
    old = term.data.name if term.op == "symbol" else indices[term.data][1]
    alike = (s for s in sorted(names, key=repr) if (s.arity, s.sort) == (len(term.args), term.sort))
    others = [
        (Term("symbol", term.args, s, term.style), s.name)
        for s in alike
        if not is_opaque(s) and term.op != "bound"
    ]
    for new, name in [*others, *(indices if not term.args and term.sort is Sort.NUMBER else ())]:
        if new != term and not name.startswith("dim_"):
            is_index = term.op == new.op == "bound"
            text = f"{symbol_text(name or 'i')} in place of {symbol_text(old or 'i')}"
            yield Edit(spot, new, "index" if is_index else "letter", text)


def omissions_at(spot: Spot) -> Iterator[Edit]:
    """Without a summand or a factor, or with an index as one more factor."""
    term = spot.term
    if term.op in ("add", "sub", "mul", "div") and not spot.is_index:
        what = "a term" if term.op in ("add", "sub") else "a factor"
        for position in (0, 1) if term.op != "div" else (0,):
            if term.args[1 - position].op != "num" or what == "a term":
                kept = -term.args[1] if term.op == "sub" and position else term.args[position]
                yield Edit(spot, kept, "term", f"{what} left out")
    if spot.parent.op in ("sum", "integral") and spot.path[-1] and spot.parent.style:
        for new in (Term("bound", (), 0) * term, term / Term("bound", (), 0)):
            yield Edit(spot, new, "term", f"a factor {symbol_text(spot.parent.style)} added or removed")


def sums_at(spot: Spot) -> Iterator[Edit]:
    """A side under the sum of the other, if it has that sum's index free."""
    other = spot.parent.args[1 - spot.path[-1]] if spot.parent.op in RELATIONS else ZERO
    for binder in (part for part in other.subterms() if part.op == "sum" and not part.loose):
        if (index := Symbol(binder.style)) in spot.term.symbols - other.symbols and not spot.term.loose:
            text = f"a sum over {symbol_text(index.name)} added"
            yield Edit(spot, bind("sum", index, binder.args[0], spot.term), "operator", text)


def signs_at(spot: Spot) -> Iterator[Edit]:
    term, text = spot.term, "a sign changed"
    if term.op == "neg":
        yield Edit(spot, term.args[0], "sign", text)
    elif term.op in ("add", "sub"):
        yield Edit(spot, Term("sub" if term.op == "add" else "add", term.args), "sign", text)
    elif term.op in ("le", "lt"):
        yield Edit(spot, reversed_claim(term), "direction", "the inner inequality reversed")
    if spot.is_stepwise or spot.parent.op == "exp":  # elsewhere the factor −1 is solved for
        yield from negations_at(spot)


def negations_at(spot: Spot) -> Iterator[Edit]:
    is_first = spot.parent.op not in ("add", "sub") or not spot.path[-1]
    if spot.takes_a_factor and is_first and not spot.is_index and spot.term.op != "neg" and spot.term != ZERO:
        yield Edit(spot, -spot.term, "sign", "a sign changed")


def _constants(spot: Spot) -> Iterator[Edit]:
    term = spot.term
    if term.op == "num" and (spot.is_index or spot.is_exponent):
        for value in (term.data + 1, term.data - 1):
            if value != 1 or not spot.is_exponent:
                text = f"{value} in place of {term.data}"
                kind: Kind = "letter" if spot.parent.op in ("symbol", "at") else "index"
                yield Edit(spot, lift(value), "power" if spot.is_exponent else kind, text)
    elif (
        spot.is_stepwise and not spot.is_index and term != ZERO and (term.op == "num" or spot.takes_a_factor)
    ):
        for factor in _USUAL_FACTORS[: 4 if term.op == "num" else 2]:
            yield with_constant(spot, factor * term.data if term.op == "num" else factor)


def _powers(spot: Spot) -> Iterator[Edit]:
    term, parent = spot.term, spot.parent
    if term.sort is not Sort.NUMBER or spot.is_index or (parent.op == "at" and not spot.path[-1]):
        return
    if term.op == "pow" and (power := integer_literal(term.args[1])) is not None:
        yield Edit(spot, term.args[0], "power", "a square removed" if power == 2 else "a power removed")
        if (inner := term.args[0]).op in ("expect", "sum"):
            yield Edit(
                spot,
                inner.with_args(*inner.args[:-1], inner.args[-1] ** power),
                "power",
                "a power moved inside",
            )
    elif term.op == "sqrt":
        yield Edit(spot, term.args[0], "power", "a square added" if term.style else "a root removed")
    elif not (parent.op == "pow" and not spot.path[-1] and parent.args[1] == _TWO):
        is_bracket = term.op in ("add", "sub", "div", "mul") and parent.op not in ("add", "sub")
        if term.op in _SQUARED or is_bracket or (term.op == "num" and term.data > 1 and parent.op == "mul"):
            yield Edit(spot, term**2, "power", "a square added")
        if term.op in ("sum", "expect", "symbol"):
            yield Edit(spot, sqrt(term), "power", "a root added")
    if term.op in ("expect", "sum") and (body := term.args[-1]).op == "pow" and body.args[1] == _TWO:
        yield Edit(
            spot, term.with_args(*term.args[:-1], body.args[0]) ** 2, "power", "a square moved outside"
        )


def _fractions(spot: Spot) -> Iterator[Edit]:
    term = spot.term
    if term.op == "div":
        top, bottom = term.args
        yield Edit(
            spot, bottom if top == ONE else term.with_args(bottom, top), "fraction", "a fraction inverted"
        )
        if top != ONE:
            yield Edit(spot, top * bottom, "fraction", "a product in place of a quotient")
    elif term.op == "mul" and not spot.is_index:
        for top, bottom in (term.args, term.args[::-1]):
            if bottom.op not in ("div", "num"):
                yield Edit(spot, top / bottom, "fraction", "a quotient in place of a product")


def _indices(spot: Spot) -> Iterator[Edit]:
    term = spot.term
    is_counter = term.op == "bound" or (term.op == "symbol" and not term.args and not term.sources)
    is_apt = spot.is_index or spot.is_exponent or spot.parent.op in ("div", "mul", "symbol")
    base, offset = offset_of(term)
    if term.sort is Sort.NUMBER and base is not None and is_apt and (is_counter or term.op in ("add", "sub")):
        for step in (1, -1) if offset_of(spot.parent)[0] != base else ():
            what = "an index" if spot.is_index else "an exponent" if spot.is_exponent else "a count"
            what = "a limit" if spot.parent.op == "range" else what
            text = f"{what} {'raised' if step > 0 else 'lowered'} by 1"
            is_count = (
                spot.is_index or base.op == "bound" or not base.symbols.isdisjoint(counts_in(spot.around[:1]))
            )
            yield Edit(
                spot, shifted(base, offset + step), "index" if is_count or spot.is_exponent else "term", text
            )
    if term.op == "symbol" and len(term.args) == 2 and not is_opaque(term.data):
        yield Edit(spot, term.with_args(*term.args[::-1]), "letter", "two arguments exchanged")
    if term.op == "at" and (row := term.args[0]).op == "at":
        turned = term.with_args(row.with_args(row.args[0], term.args[1]), row.args[1])
        yield Edit(spot, turned, "letter", "a transpose added or removed")


def _operators(spot: Spot) -> Iterator[Edit]:
    term = spot.term
    if (other := _COUNTERPARTS.get(term.op)) and not _is_dimension(term):
        text = f"{_SIGNS.get(other, other)} in place of {_SIGNS.get(term.op, term.op)}"
        yield Edit(spot, Term(other, term.args, None, term.style), "operator", text)
    elif term.op in ("log", "exp", "factorial"):
        yield Edit(
            spot, term.args[0], "operator", f"{'a factorial' if term.op == 'factorial' else term.op} left out"
        )
    elif other := {"sin": "cos", "cos": "sin"}.get(opaque_name(term)):
        yield Edit(spot, opaque(other, *term.args), "operator", f"{other} in place of {opaque_name(term)}")
    if term.op in ("add", "sub") and (first := term.args[0]).op == "mul":
        bracketed = first.args[0] * term.with_args(first.args[1], term.args[1])
        yield Edit(spot, bracketed, "operator", "brackets added")


def _is_dimension(binder: Term) -> bool:
    """Whether it runs through the coordinates of arrays, which the author did not write."""
    return binder.op in BINDERS and dimension_of(binder.args[0]) is not None
