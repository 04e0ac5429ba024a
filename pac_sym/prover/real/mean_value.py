"""Comparing the values of a function at two points, by the mean value theorem."""

from collections.abc import Callable
from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.library.lemma import axiom
from pac_sym.prover.real.context import Context
from pac_sym.prover.real.polynomial import Atom, Poly
from pac_sym.prover.real.proof import (
    Proof,
    above_zero,
    discharged,
    follows,
    given,
    plus,
    rearranged,
    times,
)
from pac_sym.prover.real.search import holds
from pac_sym.terms import REALS, Symbol, Template, Term, body_at, conjunction, differentiate, eq, substitute


def between(context: Context, t: Symbol, region: Term, x: Atom, rising: bool) -> Context:
    """The context with a new variable in a region that ends at x, so that the bounds beyond x carry over."""
    key = ("between", region, x)
    if key not in context.memo:
        child = context.assuming(region, t)
        gap = Poly.of(x) - Poly.of(context.search.atoms.get(t()))
        gap = gap if rising else -gap
        near, inherited = child.sign(gap, strict=False, solver=False), []
        for fact in context.facts:
            parts = fact.poly.linear_in(x)
            slope = parts and (-parts[0] if rising else parts[0])
            if near and slope and (steep := child.sign(slope, strict=False, solver=False)):
                shifted = fact.poly + slope * gap
                inherited.append(rearranged(plus(fact.proof, times(steep, near)), shifted.term))
        context.memo[key] = child.knowing(*inherited)
    result: Context = context.memo[key]
    return result


def grows(
    context: Context,
    function: Callable[[Term], Term],
    anchor: Term,
    x: Atom,
    rising: bool,
    strict: bool,
    allowance: int,
) -> Proof | None:
    """That f(anchor) ≤ f(x), in a context in which x lies strictly above the anchor, or strictly below."""
    t = context.new_variable()
    low, high = (anchor, x.term) if rising else (x.term, anchor)
    curve = function(t()) if rising else -function(t())
    derivative = differentiate(curve, t)
    closed, inside = (low <= t()) & (t() <= high), (low < t()) & (t() < high)
    needs = conjunction([*derivative.differentiable, above_zero(derivative.slope, strict)])
    within = holds(between(context, t, inside, x, rising), needs, allowance)
    if within is None:
        return None
    continuous = None
    if derivative.continuous:
        continuous = holds(
            between(context, t, closed, x, rising), conjunction(derivative.continuous), allowance
        )
        if continuous is None:
            return None
    ordered = holds(context, low < high, 0)
    if ordered is None:
        return None
    rise = substitute(curve, {t: high}) - substitute(curve, {t: low})
    conclusion = above_zero(rise, strict)

    def make() -> Theorem:
        rule = kernel.mean_value(curve, t, low, high)
        steps = [rule, ordered()]
        if continuous:
            steps.append(kernel.generalise(kernel.discharge(closed, continuous()), t, REALS))
        if derivative.differentiable:
            smooth = kernel.regroup(conjunction(derivative.differentiable), within())
            steps.append(kernel.generalise(kernel.discharge(inside, smooth), t, REALS))
        slope = Proof(above_zero(derivative.slope, strict), lambda: kernel.regroup(slope.statement, within()))
        product = discharged(inside, times(slope, follows(0 < high - low, ordered)))
        witness = body_at(rule.statement.args[1], t())
        excluded = follows(~witness, product, partial(kernel.assume, ~conclusion))
        steps.append(kernel.discharge(~conclusion, kernel.generalise(excluded(), t, REALS)))
        steps.append(axiom("exists", I=REALS, P=Template((t,), witness)))
        return follows(conclusion, *map(given, steps))()

    return follows(above_zero(function(x.term) - function(anchor), strict), Proof(conclusion, make))


def same_value(function: Term, t: Symbol, first: Term, second: Term) -> Proof:
    """a = b → f(a) = f(b)"""
    left, right = substitute(function, {t: first}), substitute(function, {t: second})
    law = partial(axiom, "substitution", a=first, b=second, P=Template((t,), eq(left, function)))
    return follows(eq(first, second) >> eq(left, right), law)
