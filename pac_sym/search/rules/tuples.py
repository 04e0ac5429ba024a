"""The entries of tuples that are written out, or that a definition names."""

from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments, converted
from pac_sym.search.equations import entry_read, is_readable
from pac_sym.search.facts import has
from pac_sym.search.goal import Goal
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.terms import Sort, Term, eq
from pac_sym.theories.logic import by_logic


@rule(f"{OPERATORS} at symbol", 2)
def entries(goal: Goal) -> Attempts:
    """What is known of a named vector is written out along with the goal, so that the two still meet."""
    same, facts = with_entries_read(goal, goal.statement), _facts_written_out(goal)
    if same:
        proof = goal.prove(same.statement.args[1], goal.context.knowing(*facts))
        yield proof and by_logic(goal.statement, [same, proof])
    else:
        yield from facts


@rule("symbol at tuple", 2.5)
def equal_entries(goal: Goal) -> Attempts:
    """A function has one value at two tuples with the same entries."""
    if goal.statement.op == "eq" and has(goal.statement, "tuple"):
        yield same_entries(goal, *goal.statement.args)


def same_entries(goal: Goal, first: Term, second: Term) -> Theorem | None:
    if first == second:
        return by_logic(eq(first, second))
    if (first.op, first.data) != (second.op, second.data) or not has(first, "tuple") or first.op == "at":
        return None
    if first.op != "tuple":
        is_numeric = all(arg.sort is Sort.NUMBER for arg in first.args)
        return by_arguments(goal, first, second, same_entries) if is_numeric else None
    is_alike = first.args[0] == second.args[0]
    return by_arguments(goal, first, second, lambda inner, a, b: inner.prove(eq(a, b))) if is_alike else None


def _facts_written_out(goal: Goal) -> list[Theorem]:
    """Those that are new, and about a name that has a part in the goal or shares one with it."""
    context, subjects = goal.context, goal.statement.symbols
    names = {
        name
        for name, meaning in context.definitions.items()
        if meaning.body.op == "tuple" and not subjects.isdisjoint({name, *meaning.body.symbols})
    }
    found = (
        written_out(goal, fact) for fact in context.facts if not names.isdisjoint(fact.statement.symbols)
    )
    return [fact for fact in found if fact.statement not in context.by_statement]


def written_out(goal: Goal, fact: Theorem) -> Theorem:
    same = with_entries_read(goal, fact.statement)
    return by_logic(same.statement.args[1], [same, fact]) if same else fact


def with_entries_read(goal: Goal, term: Term) -> Theorem | None:
    """`term = other`, in which (f(1), …, f(n)) at i has become f(i)."""
    return converted(goal, term, lambda part: is_readable(goal, part), entry_read)
