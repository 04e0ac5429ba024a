"""The entries of tuples that are written out, or that a definition names."""

from collections.abc import Iterator

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments, converted
from pac_sym.search.equations import entry_read, is_readable
from pac_sym.search.facts import has
from pac_sym.search.goal import Goal
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.universals import clauses, instance
from pac_sym.shapes import summands
from pac_sym.terms import Sort, Term, eq
from pac_sym.theories.logic import by_logic, parts
from pac_sym.theories.pairs import components, written_pair


@rule(f"{OPERATORS} at symbol member", 2)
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
    return by_arguments(goal, first, second, _same_entry) if first.args[0] == second.args[0] else None


def _same_entry(goal: Goal, first: Term, second: Term) -> Theorem | None:
    """Which case an index falls in is nearly always a matter of numbers alone."""
    return goal.at(eq(first, second), goal.context.about_numbers).close() or goal.prove(eq(first, second))


@rule("member", 2.2)
def by_its_cases(goal: Goal) -> Attempts:
    """A value that is given by cases lies in a set if that of each case does."""
    if goal.statement.op != "member" or (value := goal.statement.args[0]).op != "add":
        return
    cases = [part.args for part in summands(value) if part.op == "mul" and part.args[0].op == "indicator"]
    proofs = []
    for (condition,), result in (
        (flag.args, result) for flag, result in cases if len(cases) == len([*summands(value)])
    ):
        claim, context = (
            goal.statement.with_args(result, goal.statement.args[1]),
            goal.context.supposing(condition),
        )
        if (proof := goal.prove(claim, context)) is None:
            return
        proofs += [kernel.discharge(condition, proof), kernel.congruence(claim, goal.statement)]
    yield goal.algebra(goal.statement, proofs) if proofs else None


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
    return [
        fact for fact in (*found, *_at_written_members(goal)) if fact.statement not in context.by_statement
    ]


def _at_written_members(goal: Goal) -> Iterator[Theorem]:
    """What holds of every member of a set of vectors, at one such as su + (1 − s)v."""
    members = [f for f in goal.context.by_statement if f.op == "member" and f.args[0].op == "tuple"]
    for point, collection in (f.args for f in members if f.args[0].symbols <= goal.statement.symbols):
        for clause in (
            c for c in clauses(goal.context) if [domain for _, domain in c.binders] == [collection]
        ):
            if found := instance(goal, clause, {clause.binders[0][0]: point}):
                yield written_out(goal, found)


def written_out(goal: Goal, fact: Theorem) -> Theorem:
    same = with_entries_read(goal, fact.statement)
    return by_logic(same.statement.args[1], [same, fact]) if same else fact


def with_entries_read(goal: Goal, term: Term) -> Theorem | None:
    """`term = other`, in which (f(1), …, f(n)) at i has become f(i)."""
    return converted(goal, term, lambda part: is_readable(goal, part), entry_read)


def components_read(goal: Goal, term: Term) -> Theorem | None:
    """`term = other`, in which the first component of (a, b) has become a, and the second b."""

    def read(_: Goal, part: Term) -> Theorem | None:
        pair = written_pair(part)
        laws = parts(components(a=pair.args[0], b=pair.args[1])) if pair is not None else ()
        return next((law for law in laws if law.statement.args[0] == part), None)

    return converted(goal, term, lambda part: written_pair(part) is not None, read)
