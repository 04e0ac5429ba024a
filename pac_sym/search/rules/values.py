"""Sums over the values of a variable: the term that occurs, and total probability."""

from collections.abc import Iterator
from itertools import product as pairs

from pac_sym import kernel
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.iterated import value_of
from pac_sym.shapes import factors, is_random, product, replace
from pac_sym.terms import (
    ONE,
    ZERO,
    Symbol,
    Template,
    Term,
    bind,
    conjuncts,
    eq,
    member,
    ne,
    node,
    open_binder,
    pr,
)
from pac_sym.theories.domains import start_of
from pac_sym.theories.infinite_series import series_rest
from pac_sym.theories.logic import by_logic, family, parts
from pac_sym.theories.ranges import one_term_counts
from pac_sym.theories.values import mean_over_values


def runs_over_values(total: Term) -> bool:
    """Whether it is a sum over x with an event X = x in its terms."""
    if total.op != "sum":
        return False
    index, body = open_binder(total)
    events = (part.args[0] for part in body.subterms() if part.op in ("pr", "indicator"))
    return any(list(_values(event, index)) for event in events)


def _values(event: Term, index: Symbol) -> Iterator[Term]:
    """What the index must equal, for the event to occur."""
    for sides in (part.args for part in conjuncts(event) if part.op == "eq"):
        for one, other in (sides, sides[::-1]):
            if one == index() and index not in other.symbols and other.sources and not other.loose:
                yield other


@rule("sum", 12.5)
def value_that_occurs(goal: Goal) -> Attempts:
    """Σₓ f(x)·1[X = x] = f(X)."""
    for total in filter(runs_over_values, operators(goal.statement, "sum")):
        index, body, context = goal.inside(total)
        events = (part.args[0] for part in body.subterms() if part.op == "indicator")
        value = next((value for event in events for value in _values(event, index)), None)
        if value is None or not goal.side(member(value, total.args[0])):
            continue
        apart = ne(index(), value)
        if vanishes := goal.prove(eq(body, 0), context.supposing(apart)):
            each = kernel.generalise(kernel.discharge(apart, vanishes), index, total.args[0])
            lemma = goal.use(one_term_counts(I=total.args[0], f=family(total), a=value), each)
            yield lemma and goal.rewritten(lemma)
            return


@rule("sum", 23, "total probability")
def joint_terms(goal: Goal) -> Attempts:
    """In a sum over values, Pr[A | B]·Pr[B] is Pr[A ∧ B], and E[X | B]·Pr[B] is E[X·1[B]]."""
    for total in filter(runs_over_values, operators(goal.statement, "sum")):
        if (joint := _joined(total)) != total and (same := goal.prove(eq(total, joint))):
            yield goal.rewritten(same)
            return


def _joined(term: Term) -> Term:
    if term.op == "sum":
        index, body = open_binder(term)
        return bind("sum", index, term.args[0], _joined(body))
    pieces = factors(term)
    for piece in pieces:
        if piece.op == "pr_given":
            weight, joint = pr(piece.args[1], piece.data), pr(piece.args[0] & piece.args[1], piece.data)
        elif piece.op == "div" and piece.args[1].op == "pr":
            joint, weight = piece.args
        else:
            continue
        if weight in pieces:
            pieces.remove(weight)
            return product([joint if each == piece else each for each in pieces])
    return term


@rule("sum", 20)
def series_as_a_mean(goal: Goal) -> Attempts:
    """Σₖ f(k)·Pr[Y = k] = E[f(Y)], over all the integers that Y may be."""
    for total in filter(runs_over_values, operators(goal.statement, "sum")):
        index, body = open_binder(total, goal.context.symbols)
        chances = [x for x in factors(body.args[0] if body.op == "div" else body) if x.op == "pr"]
        if (start := start_of(total.args[0])) is None or len(chances) != 1:
            continue
        value, weight = next(_values(chances[0].args[0], index), None), outside(body, {chances[0]: ONE})
        if value is None or operators(weight):
            continue
        terms = {"f": Template((index,), weight), "g": family(total)}
        for first in [start, *[ZERO] * (start == ONE)]:  # the term of 0 is often left out, since it vanishes
            if law := goal.use(mean_over_values(chances[0].data, Y=value, k=first, **terms)):
                exists, same = parts(law)
                rest = goal.use(series_rest(k=0, m=1, f=family(total))) if first != start else same
                equation = rest and goal.algebra(eq(total, same.statement.args[0]), [same, rest])
                yield equation and goal.at(goal.statement, goal.context.knowing(exists)).rewritten(equation)


@rule("expect pr", 24.5, "a mean as a sum over the values")
def by_the_weights(goal: Goal) -> Attempts:
    """E[f(X)] = Σₓ f(x)·w(x), if a fact says that Pr[X = x] = w(x) on a set that holds X."""
    for fact in goal.context.by_statement if operators(goal.statement, "sum") else ():
        if fact.op != "forall" or fact.args[1].op != "eq" or fact.args[1].args[0].op != "pr":
            continue
        index, law = open_binder(fact, goal.context.symbols | goal.statement.symbols)
        (chance, weight), domain = law.args, fact.args[0]
        for x, mean in pairs(_values(chance.args[0], index), operators(goal.statement, "expect", "pr")):
            term = replace(value_of(mean), {x: index()})
            if (
                mean.data != chance.data
                or is_random(mean.data, term)
                or not goal.side(node("finite", domain))
            ):
                continue
            by_chances, total = (bind("sum", index, domain, term * each) for each in (chance, weight))
            first = goal.prove(eq(mean, by_chances))
            if first and (second := goal.prove(eq(by_chances, total))):
                yield goal.rewritten(by_logic(eq(mean, total), [first, second]))
                return
