"""Taking off what the two sides have in common."""

from collections.abc import Iterator
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments
from pac_sym.search.facts import can_rescope, has
from pac_sym.search.fractions import cancelled
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.shapes import atoms, factors, is_atom, is_numeric, product
from pac_sym.terms import BINDERS, Term, conjunction, eq, integer_literal
from pac_sym.theories.logic import by_logic

_FRAMES = ("expect", "sup", "sum", "add", "sub", "neg", "mul", "div", "abs", "sqrt")


@rule("expect sup sum", 13.2)
def same_frame(goal: Goal) -> Attempts:
    """Two sides that differ in plain terms or in names, deep inside means, suprema and sums."""
    left, right = goal.statement.args
    found = list(_inside_the_frame(left, right)) if goal.statement.op == "eq" else []
    if any(depth > 1 for depth, _, _ in found) and all(_is_plain(a, b) for _, a, b in found):
        yield _by_the_frame(goal, left, right)


@rule("expect sum", 13.25, forward=True)
def equal_parameters(goal: Goal) -> Attempts:
    """Two means or sums that differ only in terms of the parameters, as (p − 1)q and p may be equal."""
    for left, right in combinations((atom for atom, _ in goal.aimed("expect", "sum")), 2):
        found = [eq(a, b) for _, a, b in _inside_the_frame(left, right)] if left.op == right.op else []
        is_apt = len(found) == 1 and is_numeric(found[0]) and all(side.symbols for side in found[0].args)
        if is_apt and has(found[0], "mul", "div") and goal.first_time("equal parameters", left, right):
            yield _by_the_frame(goal, left, right)


def _is_plain(left: Term, right: Term) -> bool:
    return "symbol" in (left.op, right.op) or not has(eq(left, right), *OPERATORS.split())


def _is_one_frame(left: Term, right: Term) -> bool:
    if left.op == right.op == "pow" and left.args[0] == right.args[0]:
        return True
    if left.op != right.op or left.op not in _FRAMES or not has(left, *OPERATORS.split()):
        return False
    return (
        can_rescope(right, left.data)
        if left.op == "expect"
        else left.op not in BINDERS or left.args[0] == right.args[0]
    )


def _inside_the_frame(left: Term, right: Term, depth: int = 0) -> Iterator[tuple[int, Term, Term]]:
    """The parts that differ, each with the number of operators around it."""
    if not _is_one_frame(left, right):
        yield depth, left, right
        return
    for a, b in zip(left.args, right.args, strict=True):
        yield from _inside_the_frame(a, b, depth + is_atom(left)) if a != b else ()


def _by_the_frame(goal: Goal, left: Term, right: Term) -> Theorem | None:
    if not _is_one_frame(left, right):
        return goal.side(eq(left, right))
    if left.op != "expect" or left.data == right.data:
        return by_arguments(goal, left, right, _by_the_frame)
    moved = kernel.rescope(right, left.data)
    same = by_arguments(goal, left, moved.statement.args[1], _by_the_frame)
    return same and by_logic(eq(left, right), [same, moved])


@rule(OPERATORS, 14)
def common_context(goal: Goal) -> Attempts:
    """f(a) ≤ f(b) from a ≤ b or b ≤ a, and f(a) = f(b) from a = b."""
    left, right = _difference(*goal.statement.args)
    if (left, right) == goal.statement.args or not operators(eq(left, right)):
        return
    if goal.statement.op == "eq":
        yield goal.via(eq(left, right))
        return
    ours, theirs = map(factors, goal.statement.args)
    shared = (factor for factor in ours if factor in theirs and operators(factor, "sum", "prod", "expect"))
    signs = list(filter(None, (_sign(goal, factor) for factor in shared)))
    for inner in (
        goal.statement.with_args(left, right),
        goal.statement.with_args(right, left),
        eq(left, right),
    ):
        if goal.is_enough(inner, *signs):
            yield goal.via(inner, *signs)
            return


def _sign(goal: Goal, factor: Term) -> Theorem | None:
    """A root or a power has the sign of its base."""
    base = factor.args[0] if factor.op in ("pow", "sqrt") else factor
    known = goal.prove(base >= 0)
    return known and goal.at(factor >= 0).close(known)


@rule(OPERATORS, 27)
def one_against_another(goal: Goal) -> Attempts:
    """Where each side has one operator of its own, compare those two."""
    left, right = map(operators, goal.statement.args)
    ours, theirs = [a for a in left if a not in right], [b for b in right if b not in left]
    if len(ours) != 1 or len(theirs) != 1 or (*ours, *theirs) == _difference(*goal.statement.args):
        return
    (a,), (b,) = ours, theirs
    if a.op == b.op:
        for inner in (eq(a, b),) if goal.statement.op == "eq" else (a <= b, b <= a):
            yield goal.via(inner)


@rule(OPERATORS, 13.4)
def summand_by_summand(goal: Goal) -> Attempts:
    """a + b ≤ c + d from a ≤ c and b ≤ d, where one inequality is applied twice."""
    left, right = goal.statement.args
    if goal.statement.op == "le" and left.op == right.op == "add":
        first, second = (a <= b for a, b in zip(left.args, right.args, strict=True))
        is_alike = [x.op for x in first.subterms()] == [x.op for x in second.subterms()]
        if is_alike and operators(first) and (one := goal.prove(first)):
            goal.note_progress()
            yield (other := goal.prove(second)) and goal.algebra(goal.statement, [one, other])


@rule(OPERATORS, 29)
def absolute_value(goal: Goal) -> Attempts:
    """|a| ≤ b is a ≤ b and −a ≤ b."""
    for part in goal.statement.args[:1] if goal.statement.op != "eq" else ():
        if part.op == "abs" and operators(part):
            both = [
                goal.statement.with_args(side, goal.statement.args[1])
                for side in (part.args[0], -part.args[0])
            ]
            yield goal.via(both[0] & both[1])


@rule(OPERATORS, 16.8)
def each_of_two(goal: Goal) -> Attempts:
    """max(a, b) ≤ c is a ≤ c and b ≤ c, and c ≤ min(a, b) likewise."""
    small, large = goal.statement.args
    if goal.statement.op != "eq" and small.op == "max" and operators(small):
        yield goal.via(conjunction(goal.statement.with_args(each, large) for each in small.args))
    elif goal.statement.op != "eq" and large.op == "min" and operators(large):
        yield goal.via(conjunction(goal.statement.with_args(small, each) for each in large.args))


@rule("sum expect", 18.9)
def cleared_denominator(goal: Goal) -> Attempts:
    """a/b ≤ c is a ≤ bc, for a positive b that has a sum or a mean in it."""
    for place, side in enumerate(goal.statement.args):
        above, below = split_fraction(side)
        divisor = product(below)
        meaning = named if (named := goal.context.meaning(divisor)) is not None else divisor
        is_apt = operators(product(above)) and operators(meaning, "sum", "expect", "pr")
        if is_apt and (positive := goal.side(divisor > 0)):
            other = product([goal.statement.args[1 - place], divisor])
            sides = (product(above), other)
            yield goal.via(goal.statement.with_args(*(sides[::-1] if place else sides)), positive)


@rule("expect pr", 13.8)
def cancelled_chance(goal: Goal) -> Attempts:
    """E[X | A]·Pr[A] is E[X·1[A]], so that the goal is linear again."""
    quotients = (part for part in goal.statement.subterms() if part.op == "div" and not part.loose)
    if any(part.args[1].op == "pr" for part in quotients):
        simpler = goal.statement.with_args(*map(cancelled, goal.statement.args))
        if len(operators(simpler)) < len(operators(goal.statement)):
            yield goal.via(simpler)


def split_fraction(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above the bar, and those below it."""
    if term.op not in ("mul", "div"):
        return [term], []
    (above, below), (more, less) = map(split_fraction, term.args)
    return (above + more, below + less) if term.op == "mul" else (above + less, below + more)


@rule("sum", 18.5, safe=False)
def two_cases(goal: Goal) -> Attempts:
    """A supposition |x| > c is one of x > c and −x > c."""
    for fact in goal.context.local[-1:] if operators(goal.statement, "sum") else ():
        if fact.statement.op in ("le", "lt") and (size := fact.statement.args[1]).op == "abs":
            cases = [
                fact.statement.with_args(fact.statement.args[0], x) for x in (size.args[0], -size.args[0])
            ]
            yield _in_both_cases(goal, fact, *cases)


@rule("pr", 61.5, safe=False)
def two_values(goal: Goal) -> Attempts:
    """A fixed quantity in an event, such as a label, has one of its two values."""
    inside = {
        part for atom in operators(goal.statement, "pr") for part in atoms(atom.args[0]) if not part.sources
    }
    yield from _by_two_values(goal, {part for part in inside if part.args})


@rule("symbol at", 30)
def two_values_in_an_exponent(goal: Goal) -> Attempts:
    """Arithmetic does not go through the values of a sign or a bit to find what a power comes to."""
    powers = (part for part in goal.statement.subterms() if part.op in ("exp", "pow"))
    inside = {atom for power in powers for atom in atoms(power.args[-1])}
    if inside and not operators(goal.statement) and "or" in goal.context.operators:
        yield from _by_two_values(goal, inside)


def _by_two_values(goal: Goal, inside: set[Term]) -> Attempts:
    for fact in (fact for part in sorted(inside, key=repr) for fact in goal.at(part).known):
        cases = fact.statement.args if fact.statement.op == "or" else ()
        is_apt = cases and all(case.op == "eq" and case.args[0] in inside for case in cases)
        if is_apt and not any(case in goal.context.by_statement for case in cases):
            yield _in_both_cases(goal, fact, *cases)
            return


def _in_both_cases(goal: Goal, fact: Theorem, first: Term, second: Term) -> Theorem | None:
    each = (first >> goal.statement) & (second >> goal.statement)
    return goal.close(goal.search.in_a_case(each, goal.context, goal.guesses), fact)


def _difference(left: Term, right: Term) -> tuple[Term, Term]:
    """The two terms without what they share, down to the first atom."""
    if left.op == right.op == "mul":
        ours, theirs = factors(left), factors(right)
        common = [factor for factor in ours if factor in theirs and integer_literal(factor) != 1]
        if common and left != right:
            ours.remove(common[0])
            theirs.remove(common[0])
            return _difference(product(ours), product(theirs))
    if left.op == right.op and not is_atom(left):
        changed = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
        if len(changed) == 1 and changed[0][0].sort is left.sort:
            return _difference(*changed[0])
    return left, right
