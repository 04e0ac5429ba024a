"""Taking off what the two sides have in common."""

from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.shapes import atoms, factors, is_atom, product
from pac_sym.terms import Term, eq, integer_literal


@rule(OPERATORS, 14)
def common_context(goal: Goal) -> Attempts:
    """f(a) ≤ f(b) from a ≤ b or b ≤ a, and f(a) = f(b) from a = b."""
    left, right = _difference(*goal.statement.args)
    if (left, right) == goal.statement.args or not operators(eq(left, right)):
        return
    if goal.statement.op == "eq":
        yield goal.via(eq(left, right))
        return
    for inner in (
        goal.statement.with_args(left, right),
        goal.statement.with_args(right, left),
        eq(left, right),
    ):
        if goal.is_enough(inner):
            yield goal.via(inner)
            return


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


@rule("sum expect", 18.9)
def cleared_denominator(goal: Goal) -> Attempts:
    """a/b ≤ c is a ≤ bc, for a positive b that has a sum or a mean in it."""
    for place, side in enumerate(goal.statement.args):
        above, below = _split_fraction(side)
        divisor = product(below)
        meaning = named if (named := goal.context.meaning(divisor)) is not None else divisor
        is_apt = operators(product(above)) and operators(meaning, "sum", "expect", "pr")
        if is_apt and (positive := goal.side(divisor > 0)):
            other = product([goal.statement.args[1 - place], divisor])
            sides = (product(above), other)
            yield goal.via(goal.statement.with_args(*(sides[::-1] if place else sides)), positive)


def _split_fraction(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above the bar, and those below it."""
    if term.op not in ("mul", "div"):
        return [term], []
    (above, below), (more, less) = map(_split_fraction, term.args)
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
    for fact in (fact for part in inside if part.args for fact in goal.at(part).known):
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
