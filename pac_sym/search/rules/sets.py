"""Named sets: what a general fact says of one member of a family, and the sizes of equal sets."""

from collections.abc import Iterator

from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.ranges import tidy
from pac_sym.search.universals import Values, clauses, fits, instance
from pac_sym.shapes import atoms
from pac_sym.terms import Sort, Term, eq, node
from pac_sym.theories.sets import same_size

_OF_SETS = ("finite", "card", "member", "subset")


@rule(" ".join(_OF_SETS), 7.2)
def of_a_family(goal: Goal) -> Attempts:
    """Such as V(t + 1) = {h ∈ V(t) : …}, V(t) ⊆ H or c ∈ V(t), at the rounds that the goal has."""
    if not _is_of_sets(goal):
        return
    sets = (part for part in goal.statement.subterms() if part.sort is Sort.SET and not part.loose)
    members = [each for each in dict.fromkeys(sets) if each.op == "symbol" and each.args]
    found = [
        f for each in members for f in _about(goal, each) if f.statement not in goal.context.by_statement
    ]
    if found:
        yield goal.search.in_a_case(goal.statement, goal.context.knowing(*found), goal.level)


def _is_of_sets(goal: Goal) -> bool:
    """Where sizes stand among other quantities, earlier results have said enough of them."""
    return all(atom.op in _OF_SETS for atom in atoms(goal.statement))


def _about(goal: Goal, collection: Term) -> Iterator[Theorem]:
    for clause in clauses(goal.context):
        if clause.body.op in ("same_set", "subset", "member"):
            values: Values = {}
            own = clause.body.args[clause.body.op == "member"]
            if fits(own, collection, clause.variables, values) and len(values) == len(clause.binders):
                fact = instance(goal, clause, values)
                yield from [tidy(goal, fact)] if fact else ()


@rule("card", 27.4)
def of_an_equal_set(goal: Goal) -> Attempts:
    """A set that is described is counted as a sum over the set that it is part of."""
    for fact in list(goal.context.by_statement.values()) if _is_of_sets(goal) else ():
        if fact.statement.op == "same_set" and node("card", fact.statement.args[0]) in atoms(goal.statement):
            law = same_size(I=fact.statement.args[0], J=fact.statement.args[1])
            if both := goal.use(law):
                sizes = goal.algebra(eq(*(node("card", each) for each in fact.statement.args)), [both])
                yield sizes and goal.rewritten(sizes)
