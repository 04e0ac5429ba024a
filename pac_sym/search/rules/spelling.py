"""Recognising two probabilities, means or sums as one, if they differ by algebra or by idle sources."""

from collections.abc import Iterator

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments, sameness
from pac_sym.search.goal import Goal
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.shapes import fingerprint
from pac_sym.terms import (
    EVERY,
    Sort,
    Term,
    integer_literal,
    shared,
)
from pac_sym.theories.logic import by_logic
from pac_sym.theories.sets import same_set_as_itself

_RING = ("num", "add", "sub", "neg", "mul", "div")
_SEEN_THROUGH = (*_RING, "eq", "le", "lt", "not", "and", "or", "implies", "iff", "abs")
_COMPARED = f"{OPERATORS} integrable summable has_integral differentiable bounded_above tuple card"


@rule(_COMPARED, 4, forward=True)
def respelled(goal: Goal) -> Attempts:
    for atom, _ in goal.aimed(*_COMPARED.split()):
        for other in dict.fromkeys([*(a for a, _ in goal.aimed(atom.op)), *goal.view.known_atoms(atom.op)]):
            is_twin = other != atom and fingerprint(other) == fingerprint(atom)
            if is_twin and goal.first_time("respelled", frozenset({atom, other})):
                yield from filter(None, [same(goal, atom, other)])


def same(goal: Goal, first: Term, second: Term) -> Theorem | None:
    """That two numbers are equal, or two statements equivalent, by algebra at any depth."""
    claim = sameness(first, second)
    if first == second:
        return same_set_as_itself(first) if first.sort is Sort.SET else by_logic(claim)
    ours, theirs = list(_unknowns(first)), list(_unknowns(second))
    if ours == [first] and theirs == [second]:
        return (
            by_arguments(goal, first, second, same)
            if (first.op, first.data) == (second.op, second.data)
            else None
        )
    twins: dict[int, Term] = {}
    pairs = [(part, twins.setdefault(fingerprint(part), part)) for part in dict.fromkeys(ours + theirs)]
    facts = [same(goal, part, twin) for part, twin in pairs if part != twin]
    if None in facts:
        return None
    known = list(filter(None, facts))
    return goal.algebra(claim, known) or goal.side(claim, goal.context.knowing(*known))


def _unknowns(term: Term) -> Iterator[Term]:
    if term.op in _SEEN_THROUGH or (term.op == "pow" and integer_literal(term.args[1]) is not None):
        for arg in term.args:
            yield from _unknowns(arg)
    else:
        yield term


@rule("pr expect integrable independent", 5, forward=True)
def common_scope(goal: Goal) -> Attempts:
    """Pr_x[A] is Pr[A], if A depends on x alone. All get the scope of one that has no choice."""
    targets = goal.aimed("pr", "expect", "integrable", "independent")
    scope = next((atom.data for atom, _ in targets if atom.sources), EVERY)
    for atom, signs in targets:
        is_free = all(shared(arg.sources, atom.data) == shared(arg.sources, scope) for arg in atom.args)
        if atom.data != scope and is_free and goal.first_time("scope", atom):
            same = kernel.rescope(atom, scope)
            if same.statement.args[1] not in goal.targets:  # or else that may have been left for this one
                del goal.targets[atom]
            goal.aim_at(same.statement.args[1], signs)
            yield same
