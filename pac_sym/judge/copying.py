"""Slips that show in how a row copies those around it, whatever facts it uses."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import size
from pac_sym.judge.culprits import Span, spans_of
from pac_sym.judge.edits import Edit, edits_at, negations_at, spots
from pac_sym.judge.findings import Culprit
from pac_sym.reading.formulas.sides import position_in
from pac_sym.shapes import factors, fingerprint
from pac_sym.terms import Term, exp

_CONTEXT, _LONGEST_CHANGE, _ONE_MOVE = 3, 2, 8  # tokens
_FUNCTIONS, _SHORTEST = ("exp", "log", "sqrt"), 3  # nodes


def is_one_move(step: Obligation) -> bool:
    """Whether the sides differ in a few tokens only, so that the change is all that the step is for."""
    if len(step.written) != 2 or step.premise is not None:
        return False
    left, right = ([span[0] for span in spans_of(side)] for side in step.written)
    kept = sum(block.size for block in SequenceMatcher(None, left, right, False).get_matching_blocks())
    return len(left) + len(right) - 2 * kept <= _ONE_MOVE


def turned_term(equation: Term) -> Edit | None:
    """Whatever a row does with its other terms, a mean or a power that it keeps also keeps its sign."""
    before, after = map(_signs_in, equation.args)
    kept = [part for part in after if len(before.get(part, ())) == 1 == len(after[part])]
    turned = [part for part in kept if size(part) > 2 and before[part] != after[part]]
    # A like term that has gone may have been added to it.
    if all(any(part.symbols <= gone.symbols for gone in before.keys() - after.keys()) for part in turned):
        return None
    edits = (edit for spot in spots(equation) if spot.side for edit in (*edits_at(spot), *negations_at(spot)))
    for edit in (edit for edit in edits if edit.kind == "sign"):
        mended = _signs_in(edit.claim.args[1])
        if all(mended.get(part) == before[part] for part in kept):
            return edit
    return None


def _signs_in(term: Term, sign: int = 1) -> dict[Term, set[int]]:
    """Each factor of each summand, with the signs of the summands that have it."""
    if term.op not in ("add", "sub", "neg", "mul", "div"):
        return {term: {sign}}
    found: dict[Term, set[int]] = {}
    for position, arg in enumerate(term.args[:1] if term.op == "div" else term.args):
        is_negated = term.op == "neg" or (term.op == "sub" and position == 1)
        is_negated = is_negated or (term.op in ("mul", "div") and _is_negative(term.args[1 - position]))
        for part, signs in _signs_in(arg, -sign if is_negated else sign).items():
            found.setdefault(part, set()).update(signs)
    return found


def _is_negative(term: Term) -> bool:
    if term.op in ("mul", "div"):
        return _is_negative(term.args[0]) != _is_negative(term.args[1])
    return term.op == "neg"


def changed_function(equation: Term) -> Edit | None:
    """An exponential, a logarithm or a root that the row would have kept, but for a sign or a square."""

    def functions(side: Term) -> set[int]:
        parts = (part for part in side.subterms() if part.op in _FUNCTIONS and size(part) > _SHORTEST)
        divisors = {x for part in side.subterms() if part.op == "div" for x in factors(part.args[1])}
        return {
            fingerprint(exp(-part.args[0]) if part.op == "exp" and part in divisors else part)
            for part in parts
            if not any(symbol.sources for symbol in part.symbols)
        }

    before, after = map(functions, equation.args)
    lost, new = before - after, after - before
    for spot in (spot for spot in spots(equation) if spot.side) if lost and new else ():
        for edit in (
            (*edits_at(spot), *negations_at(spot)) if any(t.op in _FUNCTIONS for t in spot.around) else ()
        ):
            if edit.kind in ("sign", "power") and functions(edit.claim.args[1]) & lost:
                return edit
    return None


def lost_braces(step: Obligation, facts: Sequence[Fact]) -> Edit | None:
    """e^tX, where the text has been working with e^{tX}."""
    seen = {part for fact in facts for part in fact.said.subterms()}
    for spot in (spot for spot in spots(step.claim) if spot.side or not step.is_later_link):
        power = spot.term.args[0] if spot.term.op == "mul" else spot.term
        if power is not spot.term and power.op in ("exp", "pow") and not power.args[-1].args:
            whole = power.with_args(*power.args[:-1], power.args[-1] * spot.term.args[1])
            if whole in seen and spot.term not in seen:
                return Edit(spot, whole, "operator", "braces round the exponent")
    return None


def odd_token(step: Obligation, after: Obligation) -> Culprit | None:
    """A numeral, a sign or a square in which the row differs from both its neighbours in the same way."""
    if len(step.written) != 2 or len(after.written) != 2:
        return None
    side = step.written[1]
    spans = spans_of(side)
    first, second = (_changes(spans, spans_of(other)) for other in (step.written[0], after.written[1]))
    for start, stop, right in sorted(first & second):
        changed = [*(span[0] for span in spans[start:stop]), *right]
        if all(label.isdigit() or label in ("+", "-", "^") for label in changed) and (start < stop or start):
            begin, end = spans[start if start < stop else start - 1][1], spans[stop - 1][2]
            text = side.formula.text[begin:end]
            return Culprit(position_in(side.formula, begin), position_in(side.formula, end - 1), text)
    return None


def _changes(row: list[Span], other: list[Span]) -> set[tuple[int, int, tuple[str, ...]]]:
    """The short stretches that differ amid tokens that agree, each with what the other row has there."""
    ours, theirs = ([span[0] for span in spans] for spans in (row, other))
    codes = SequenceMatcher(None, ours, theirs, False).get_opcodes()
    found = set()
    for k, (tag, start, stop, first, last) in enumerate(codes):
        agreeing = sum(code[2] - code[1] for code in (*codes[max(k - 1, 0) : k], *codes[k + 1 : k + 2]))
        if tag != "equal" and max(stop - start, last - first) <= _LONGEST_CHANGE and agreeing >= _CONTEXT:
            found.add((start, stop, tuple(theirs[first:last])))
    return found
