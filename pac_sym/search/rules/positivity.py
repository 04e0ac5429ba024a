"""That a mean or a weighted sum lies where a function of it is defined."""

from pac_sym.search.goal import Goal
from pac_sym.search.operators import linear_in, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.totals import Total, established
from pac_sym.terms import ZERO, expect
from pac_sym.theories.domains import membership
from pac_sym.theories.logic import by_logic
from pac_sym.theories.positivity import mean_positive, weighted_positive


@rule("expect", 27)
def strictly(goal: Goal) -> Attempts:
    """A strict bound on a variable is one on its mean."""
    means = list(operators(goal.statement))
    if goal.statement.op != "lt" or len(means) != 1 or not linear_in(goal.statement, means[0].__eq__):
        return
    (mean,), (low, high) = means, goal.statement.args
    gap = high if low == ZERO else high - low
    value = outside(gap, {mean: mean.args[0]})
    if positive := established(goal, mean_positive(mean.data, X=value)):
        same = goal.prove(expect(value, mean.data) <= gap)
        yield goal.close(positive, same)


@rule("sum", 27)
def weighted(goal: Goal) -> Attempts:
    if goal.statement.op == "lt" and goal.statement.args[0] == ZERO and goal.statement.args[1].op == "sum":
        total = Total(goal, goal.statement.args[1])
        for weight, _ in total.weights():
            law = weighted_positive(I=total.domain, f=total.family(total.body), w=total.family(weight))
            yield established(goal, law)


@rule("not or", 22)
def of_a_positive_value(goal: Goal) -> Attempts:
    """The conditions of a quotient and of a power, for a mean, a product or a sum."""
    is_condition = ZERO in goal.statement.args[0].subterms() and len(operators(goal.statement)) == 1
    kinds = ("expect", "prod", "sum") if goal.statement.op == "or" else ("expect", "prod")
    for value in operators(goal.statement, *kinds) if is_condition else ():
        yield goal.via(0 <= value) if goal.statement.op == "or" else None
        yield goal.prove(0 < value) if value.op != "sum" else None


@rule("member", 7.5)
def in_an_interval(goal: Goal) -> Attempts:
    meaning_of_name = goal.context.meaning(goal.statement.args[0])
    element = goal.statement.args[0] if meaning_of_name is None else meaning_of_name
    for meaning in membership(*goal.statement.args) if operators(element) else ():
        inside = goal.prove(meaning.statement.args[1])
        yield inside and by_logic(goal.statement, [meaning, inside])
