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
from pac_sym.shapes import SMALLER, atoms, compose
from pac_sym.terms import Term

_CONTEXT, _LONGEST_CHANGE, _ONE_MOVE = 3, 2, 8  # tokens


def is_one_move(step: Obligation) -> bool:
    """Whether the sides differ in a few tokens only, so that the change is all that the step is for."""
    if len(step.written) != 2 or step.premise is not None:
        return False
    left, right = ([span[0] for span in spans_of(side)] for side in step.written)
    kept = sum(block.size for block in SequenceMatcher(None, left, right, False).get_matching_blocks())
    return len(left) + len(right) - 2 * kept <= _ONE_MOVE


def turned_term(equation: Term) -> Edit | None:
    """Whatever a row does with its other terms, a mean or a sum that it keeps also keeps its sign."""
    before, after = map(atoms, equation.args)
    kept = [atom for atom in after if atom in before and len(before[atom]) == 1 == len(after[atom])]
    if not any(size(atom) > 2 and before[atom] == compose(after[atom], SMALLER) for atom in kept):
        return None
    edits = (edit for spot in spots(equation) if spot.side for edit in (*edits_at(spot), *negations_at(spot)))
    for edit in (edit for edit in edits if edit.kind == "sign"):
        if all(atoms(edit.claim.args[1]).get(atom) == before[atom] for atom in kept):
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
