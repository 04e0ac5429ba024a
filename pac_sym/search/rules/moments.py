"""The variance and the moment generating function of a·ΣXᵢ + b, and the chord that bounds the latter."""

import math
from functools import partial

from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.rule import Attempts, rule
from pac_sym.shapes import factors, fingerprint, is_random, linear_parts
from pac_sym.terms import (
    ONE,
    ZERO,
    Sources,
    Term,
    bind,
    exp,
    expect,
    integer_literal,
    open_binder,
    substitute,
)
from pac_sym.theories.convexity import exp_below_chord
from pac_sym.theories.exponential import exp_zero
from pac_sym.theories.logic import axiom_over, family
from pac_sym.theories.means import exponential_mean, independent_exponentials
from pac_sym.theories.variance import independent_squares


def as_scaled_sum(goal: Goal, term: Term, over: Sources) -> tuple[Term, Term, Term | None] | None:
    """The factor, the sum, and the constant if there is one."""
    pieces = {core: a for a, core in linear_parts(goal.context.unfolded(term), partial(is_random, over))}
    offset = pieces.pop(ONE, None)
    if len(pieces) != 1:
        return None
    ((total, slope),) = pieces.items()
    return (slope, total, offset) if total.op == "sum" and not is_random(over, total.args[0]) else None


def square_of_a_sum(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """E[(a·ΣXᵢ + b)²] = a²·ΣVar[Xᵢ] + (a·ΣE[Xᵢ] + b)², and it exists if those of the independent terms do."""
    if value.op != "pow" or integer_literal(value.args[1]) != 2 or not goal.context.has_independence:
        return None
    if (found := as_scaled_sum(goal, value.args[0], over)) is None:
        return None
    slope, total, offset = found
    shift = ZERO if offset is None else offset
    law = independent_squares(over, I=total.args[0], X=family(total), a=slope, b=shift, Y=value.args[0])
    if split := goal.use(law):
        goal.note_progress()
    return split


@rule("expect", 20.4, forward=True)
def double_sum_as_a_square(goal: Goal) -> Attempts:
    """E[ΣᵢΣⱼ XᵢXⱼ] = E[(ΣXᵢ)²], of which independence gives the value."""
    for mean, signs in goal.aimed("expect") if goal.context.has_independence else ():
        double = mean.args[0]
        if double.op != "sum" or double.args[1].op != "sum" or not goal.first_time("as a square", mean):
            continue
        i, row, _ = goal.inside(double)
        j, term = open_binder(row, goal.context.symbols | goal.statement.symbols | {i})
        own = [factor for factor in factors(term) if j not in factor.symbols]
        if not own or row.args[0] != double.args[0]:
            continue
        single = math.prod(own[1:], start=own[0])
        if fingerprint(single * substitute(single, {i: j()})) == fingerprint(term):
            square = bind("sum", i, double.args[0], single) ** 2
            law = goal.use(axiom_over("expect_equal", mean.data, X=double, Y=square))
            goal.aim_at(expect(square, mean.data), signs)
            yield law


@rule("expect integrable", 42, forward=True)
def exponential_of_a_sum(goal: Goal) -> Attempts:
    """E[e^(b + aΣXᵢ)] = e^b ∏ E[e^(aXᵢ)], and the mean exists if those of the factors do."""
    for atom, signs in goal.aimed("expect", "integrable"):
        (value,), over = atom.args, atom.data
        if value.op != "exp" or not goal.first_time("generating function", value, over):
            continue
        if (found := as_scaled_sum(goal, value.args[0], over)) is None:
            continue
        slope, total, offset = found
        power = value.args[0] if offset is None else slope * total
        split = goal.use(independent_exponentials(over, I=total.args[0], X=family(total), a=slope, Y=power))
        if split is None:
            continue
        if atom.op == "expect":
            goal.aim_at(split.statement.args[1].args[1], signs)
        if offset is not None:
            law = axiom_over("expect_equal", over, X=value, Y=exp(offset) * exp(power))
            goal.view.add(law, axiom_over("expect_scale", over, a=exp(offset), X=exp(power)))
            goal.view.add(*filter(None, [goal.side(law.statement.args[0].args[0])]))
        yield split


@rule("symbol", 48, forward=True)
def below_a_chord(goal: Goal) -> Attempts:
    """For a goal eˣ ≤ s·eᵃ + t·eᵇ, where one of the two exponentials may be e⁰ = 1."""
    claim = goal.statement
    if claim.op != "le" or claim.args[0].op != "exp" or not goal.first_time("chord"):
        return
    pieces = linear_parts(claim.args[1], lambda term: any(part.op == "exp" for part in term.subterms()))
    if len(pieces) != 2 or any(core != ONE and core.op != "exp" for _, core in pieces):
        return
    (s, a), (t, b) = ((weight, ZERO if core == ONE else core.args[0]) for weight, core in pieces)
    if fingerprint(s + t) == 1 and (
        chord := goal.use(exp_below_chord(x=claim.args[0].args[0], a=a, b=b, s=s, t=t))
    ):
        goal.view.add(*([exp_zero(a=0)] if ZERO in (a, b) else []))
        yield chord


@rule("expect", 41, forward=True)
def not_negative(goal: Goal) -> Attempts:
    """0 ≤ E[e^X], where that is the goal, or the goal has a power of that mean."""
    claim = goal.statement
    for mean, _ in goal.aimed("expect"):
        if mean.args[0].op != "exp" or not goal.first_time("exponential mean", mean):
            continue
        if claim == (0 <= mean) or any(
            part.op == "pow" and part.args[0] == mean for part in claim.subterms()
        ):
            yield from filter(None, [goal.use(exponential_mean(mean.data, X=mean.args[0].args[0]))])
