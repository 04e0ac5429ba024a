"""The small edits that undo the usual slips: a direction, a sign, a factor 2, a square, one letter."""

from collections.abc import Iterator
from dataclasses import dataclass

from pac_sym.checker.judge.shapes import RELATIONS, places, replaced_at
from pac_sym.latex import symbol_text
from pac_sym.terms import PROBABILISTIC, Symbol, Term, is_variable, lift

_TWO = lift(2)


@dataclass(frozen=True, slots=True)
class Edit:
    claim: Term
    description: str


def edits(claim: Term, letters: frozenset[Symbol], is_brief: bool) -> Iterator[Edit]:
    """Changes to the side written last, the likeliest first. `letters` may take each other's place."""
    if claim.op not in RELATIONS:
        return
    last = 0 if claim.style == "reversed" else 1
    side = claim.args[last]
    if claim.op != "eq":
        style = "" if claim.style == "reversed" else "reversed"
        yield Edit(Term(claim.op, claim.args[::-1], None, style), "the inequality reversed")
    found = [*_factors(side, is_brief)]
    if not is_brief:
        lost, kept = letters - claim.symbols, letters & claim.symbols
        found = [*_letters(side, lost), *found, *_squares(side), *_signs(side), *_letters(side, kept)]
    seen = {claim}
    for other, description in found:
        edited = replaced_at(claim, (last,), other)
        if edited not in seen and not any(map(_cancels, edited.subterms())):
            seen.add(edited)
            yield Edit(edited, description)


def _cancels(term: Term) -> bool:
    return term.op in ("div", "sub", *RELATIONS) and term.args[0] == term.args[1]


def _letters(side: Term, letters: frozenset[Symbol]) -> Iterator[tuple[Term, str]]:
    for path, part in _spots(side):
        if part.op == "symbol" and is_variable(part.data):
            for other in sorted(letters - {part.data}, key=lambda symbol: symbol.name):
                text = f"{symbol_text(other.name)} in place of {symbol_text(part.data.name)}"
                yield replaced_at(side, path, other()), text


def _squares(side: Term) -> Iterator[tuple[Term, str]]:
    for path, part in _spots(side):
        if part.op == "pow" and part.args[1] == _TWO:
            yield replaced_at(side, path, part.args[0]), "a square removed"
        elif part.op == "symbol":
            yield replaced_at(side, path, part**2), "a square added"


def _signs(side: Term) -> Iterator[tuple[Term, str]]:
    text = "a sign changed"
    for path, part in _spots(side):
        if part.op == "neg":
            yield replaced_at(side, path, part.args[0]), text
        elif part.op in ("add", "sub"):
            yield replaced_at(side, path, Term("sub" if part.op == "add" else "add", part.args)), text
        elif part.op == "exp" and not any(inner.op == "neg" for inner in part.subterms()):
            yield replaced_at(side, path, part.with_args(-part.args[0])), text


def _factors(side: Term, is_brief: bool) -> Iterator[tuple[Term, str]]:
    spots, text = _spots(side), "a factor 2 changed"
    if not is_brief:
        for path, part in spots:
            if part.op == "num" and part.data and not _is_exponent(side, path):
                if part.data % 2 == 0:
                    yield replaced_at(side, path, lift(part.data // 2)), text
                yield replaced_at(side, path, lift(part.data * 2)), text
    yield _doubled(side), text
    if not is_brief:
        for path, part in spots:
            if part.op == "div":
                yield replaced_at(side, path, part.with_args(part.args[0], _doubled(part.args[1]))), text
            if part.op in ("div", "sqrt", "log"):
                yield replaced_at(side, path, part.with_args(_doubled(part.args[0]), *part.args[1:])), text
        yield side / 2, text


def _doubled(term: Term) -> Term:
    if term.op == "num":
        return lift(term.data * 2)
    return term.with_args(_doubled(term.args[0]), term.args[1]) if term.op in ("mul", "div") else 2 * term


def _is_exponent(side: Term, path: tuple[int, ...]) -> bool:
    return bool(path) and path[-1] == 1 and dict(places(side))[path[:-1]].op == "pow"


def _spots(side: Term) -> list[tuple[tuple[int, ...], Term]]:
    """The places outside arguments, sets and probabilities."""
    closed: list[tuple[int, ...]] = []
    found = []
    for path, part in places(side):
        if not any(path[: len(start)] == start for start in closed):
            found.append((path, part))
            if part.op in PROBABILISTIC or part.op in ("symbol", "card", "range", "at"):
                closed.append(path)
    return found
