"""The pattern behind `x_1 + \\dots + x_n`, found by comparing the terms on either side of the dots."""

from dataclasses import dataclass

from pac_sym.terms import Symbol, Term, integer_literal, lift, substitute


@dataclass(frozen=True, slots=True)
class Pattern:
    """`body` for `index` from `first` to `last`; with no last, for ever."""

    index: Symbol
    body: Term
    first: Term
    last: Term | None


def pattern_of(leading: list[Term], last: Term | None, index: Symbol) -> tuple[list[Term], Pattern] | None:
    """The leading terms that are no part of the pattern, and the pattern. None unless it is beyond doubt."""
    if not leading or (last is None and len(leading) < 2):
        return None
    differences: list[tuple[Term, Term, bool]] = []
    sample, other = (leading[-1], last) if last is not None else (leading[-2], leading[-1])
    body = _generalised(sample, other, index, differences, False)
    if len({(start, end) for start, end, _ in differences}) != 1:
        return None
    start, end, _ = differences[0]
    is_subscript = any(in_subscript for _, _, in_subscript in differences)
    first = integer_literal(start)
    if first is None:
        return (
            ([], Pattern(index, body, start, end))
            if is_subscript and len(leading) == 1 and end.symbols
            else None
        )
    if last is None and integer_literal(end) != first + 1:
        return None
    if not is_subscript and (end.op not in ("symbol", "num", "card", "add", "sub") or first > 3):
        return None
    if last is not None and (bound := integer_literal(end)) is not None and bound <= first:
        return None
    rest = leading[: -1 if last is not None else -2]
    while rest and rest[-1] == substitute(body, {index: lift(first - 1)}):
        rest, first = rest[:-1], first - 1
    for earlier in rest[-1:]:
        # An earlier term of the same shape that is out of step shows another stride, as in 2, 4, ….
        seen: list[tuple[Term, Term, bool]] = []
        if _generalised(earlier, sample, index, seen, False) == body or (not is_subscript and first > 2):
            return None
    return rest, Pattern(index, body, lift(first), end if last is not None else None)


def _generalised(
    first: Term, second: Term, index: Symbol, differences: list[tuple[Term, Term, bool]], in_subscript: bool
) -> Term:
    if first == second:
        return first
    if first.op != second.op or first.data != second.data or not first.args or in_subscript:
        if first.sort is not index.sort or second.sort is not index.sort or first.loose or second.loose:
            differences += [(first, first, False), (second, second, False)]
            return first
        differences.append((first, second, in_subscript))
        return index()
    is_sequence = first.op == "symbol" and first.style == "subscript"
    pairs = zip(first.args, second.args, strict=True)
    return first.with_args(*(_generalised(a, b, index, differences, is_sequence) for a, b in pairs))
