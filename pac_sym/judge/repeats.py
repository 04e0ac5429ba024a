"""Comparing a condition with an earlier one that it repeats in all but one place."""

from collections.abc import Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.shapes import size
from pac_sym.judge.edits import Edit, spots
from pac_sym.judge.evidence import Slip
from pac_sym.judge.questions import Questions
from pac_sym.latex import to_text
from pac_sym.shapes import replace as rewritten
from pac_sym.terms import Term, eq

_LEAST_SHARED = 8  # nodes
_WORK = 60


def difference(old: Term, new: Term) -> tuple[tuple[int, ...], Term, Term]:
    """The smallest place outside which the two terms agree, and what each has there."""
    if (old.op, old.data, len(old.args)) == (new.op, new.data, len(new.args)):
        changed = [k for k in range(len(old.args)) if old.args[k] != new.args[k]]
        if len(changed) == 1:
            path, before, after = difference(old.args[changed[0]], new.args[changed[0]])
            return (changed[0], *path), before, after
    return (), old, new


def miscopied(
    new: Term, old: Term, line: int, value: Fact, facts: Sequence[Fact], questions: Questions
) -> Slip | None:
    """A doubt, if `new` is `old` with the value put in wrongly, so that it no longer ensures `old`."""
    path, before, after = difference(old, new)
    head, meaning = value.said.args
    if before.loose or size(old) - size(before) < _LEAST_SHARED or before.sort is not after.sort:
        return None
    right = rewritten(before, {head: meaning})
    if right == before or right.symbols != after.symbols or not after.symbols:
        return None
    example = questions.refute(new >> old, facts, _WORK)
    if example is None or not questions.refute(eq(before, after), facts, _WORK):
        return None
    edit = next((Edit(s, right, "term", "the value put in") for s in spots(new) if s.path == path), None)
    return Slip(
        f"this repeats line {line} with {to_text(after)} for {to_text(before)}, "
        f"but {to_text(value.said)} makes that {to_text(right)}",
        uses=tuple(sorted({line, value.line or line})),
        counterexample=example.values,
        edit=edit,
        is_mend_proved=edit is not None and questions.prove(edit.claim >> old, facts, 5 * _WORK).is_proved,
    )
