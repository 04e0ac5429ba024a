"""Giving two sums one start or one scale, so that they can be compared."""

from contextlib import suppress
from itertools import permutations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import cancelled
from pac_sym.search.operators import operators
from pac_sym.search.polynomials import TooLarge, polynomial, spelled
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.universals import plus
from pac_sym.shapes import offset_of
from pac_sym.terms import ZERO, Term, body_at, eq, node
from pac_sym.theories.domains import start_of
from pac_sym.theories.infinite_series import series_rest, series_shifted
from pac_sym.theories.logic import family


@rule("sum", 16.5, "change of index")
def one_start(goal: Goal) -> Attempts:
    """Where a sum starts one later than another, shift it back, or take the first term off the other.

    A series from n is shifted back to 0 too.
    """
    for early, late in permutations(operators(goal.statement, "sum"), 2):
        k, m = _first(early), _first(late)
        if k is None or m is None:
            continue
        if early.args[0].op == late.args[0].op == "setof" and k == ZERO and m.symbols:
            yield _termwise(goal, late, goal.use(series_shifted(k=k, m=m, d=m, f=family(late))))
        if offset_of(plus(k, 1)) != offset_of(m) or early.args[1] == late.args[1]:
            continue
        if early.args[0].op == late.args[0].op == "setof":
            yield _termwise(goal, late, goal.use(series_shifted(k=k, m=m, d=1, f=family(late))))
            yield _termwise(goal, early, goal.use(series_rest(k=k, m=m, f=family(early))))
        elif late.args[0] == node("range", m, early.args[0].args[1]):
            rest = early.with_args(late.args[0], early.args[1])
            yield _termwise(goal, early, goal.side(eq(early, body_at(early, k) + rest)))
        return


@rule("sum", 31)
def one_scale(goal: Goal) -> Attempts:
    """A fact may be about a multiple of the goal's sum, as of an objective that still has its constants."""
    own = operators(goal.statement, "sum")
    for total in own if goal.statement.op != "eq" else ():
        index, body, _ = goal.inside(total)
        for other in goal.view.known_atoms("sum"):
            is_alike = other not in own and other.args[0] == total.args[0] and total.symbols <= other.symbols
            if is_alike and index not in (scale := cancelled(body_at(other, index()) / body)).symbols:
                yield goal.side(eq(other, scale * total))


def _first(total: Term) -> Term | None:
    return total.args[0].args[0] if total.args[0].op == "range" else start_of(total.args[0])


def _termwise(goal: Goal, total: Term, law: Theorem | None) -> Theorem | None:
    """The law gives the total another form. What then stands outside the sums is left to arithmetic."""
    if law is None:
        return None
    equation = law.statement.args[1] if law.statement.op == "and" else law.statement
    other = equation.args[1 - equation.args.index(total)]
    with suppress(TooLarge):
        gap = polynomial(goal.statement.args[0] - goal.statement.args[1], {total: other})
        sums = {monomial: c for monomial, c in gap.items() if any(x.op == "sum" for x in monomial)}
        inner = goal.at(goal.statement, goal.context.knowing(law))
        return inner.via(goal.statement.with_args(spelled(sums), ZERO), kernel.regroup(equation, law))
    return None
