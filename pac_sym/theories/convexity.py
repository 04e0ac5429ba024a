"""Chords and tangents, and the best λ in a bound of the form a/λ + bλ."""

from collections.abc import Callable

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import ONE, REALS, Symbol, Term, eq, exists, exp, forall, sqrt, variable
from pac_sym.theories.exponential import exp_above_tangent
from pac_sym.theories.lemma import deduce, lemma
from pac_sym.theories.logic import by_logic, parts, without_witness, witness_hypothesis

a, b, c, s, t, x = map(variable, "abcstx")


@lemma("convexity of the exponential", is_idea=True)
def exp_below_chord() -> Theorem:
    """At a weighted mean x of a and b."""
    is_mean = (0 <= s) & (0 <= t) & eq(s + t, 1) & eq(x, s * a + t * b)
    tangents = [exp_above_tangent(a=x, b=end) for end in (a, b)]
    return kernel.arithmetic(is_mean >> (exp(x) <= s * exp(a) + t * exp(b)), tangents, "nlsat")


@lemma("the least value of a/λ + bλ is 2√(ab)", is_idea=True)
def best_balance() -> Theorem:
    """It may not be attained, if a or b is 0."""
    given = forall(t.data, REALS, (t > 0) >> (c <= a / t + b * t))
    cases = [kernel.specialise(assume(given), value) for value in (c / (2 * b), (a + 1) / c)]
    squared = kernel.arithmetic(((a >= 0) & (b > 0) & (c > 0)) >> (c * c <= 4 * a * b), cases[:1], "nlsat")
    flat = kernel.arithmetic(((a >= 0) & eq(b, 0)) >> (c <= 0), cases[1:], "nlsat")
    claim = ((a >= 0) & (b >= 0)) >> (c <= 2 * sqrt(a * b))
    return kernel.discharge(given, deduce(claim, [squared, flat]))


@lemma("a limit", is_idea=True)
def in_the_limit() -> Theorem:
    given = forall(t.data, REALS, ((t > 0) & (t < 1)) >> (0 <= a + t * b))
    cases = [kernel.specialise(assume(given), value) for value in (ONE / 2, a / (2 * a - b))]
    return kernel.discharge(given, kernel.arithmetic(0 <= a, cases, "nlsat"))


def has_slope(function: Callable[[Term], Term], slope: Callable[[Term], Term]) -> Term:
    """What the mean value theorem says of a function and its derivative, between any s and t."""
    point = (s < x) & (x < t) & eq(function(t) - function(s), slope(x) * (t - s))
    return forall(s.data, REALS, forall(t.data, REALS, (s < t) >> exists(x.data, REALS, point)))


@lemma("a concave function lies below its tangents")
def below_tangent() -> Theorem:
    f, g, h = (Symbol(name, arity=1) for name in "fgh")
    given = has_slope(f, g) & has_slope(g, h) & forall(x.data, REALS, h(x) <= 0)
    first, second, concave = parts(assume(given))
    claim = f(b) <= f(a) + g(a) * (b - a)

    def between(slopes: Theorem, low: Term, high: Term) -> Theorem:
        for end in (low, high):
            instance = kernel.specialise(slopes, end)
            slopes = by_logic(instance.statement.args[1], [instance])
        return slopes

    def on_one_side(low: Term, high: Term) -> Theorem:
        near, nearer = Symbol("y"), Symbol("z")
        outer = between(first, low, high)
        inner = between(second, a, near()) if low == a else between(second, near(), a)
        witnesses = [(inner.statement.args[1], nearer), (outer.statement.args[1], near)]
        steps = [outer, inner, kernel.specialise(concave, nearer())]
        steps += [assume(witness_hypothesis(*witness)) for witness in witnesses]
        theorem = kernel.arithmetic((low < high) >> claim, steps, "nlsat")
        for witness in witnesses:
            theorem = without_witness(theorem, *witness)
        return theorem

    cases = [on_one_side(a, b), on_one_side(b, a), kernel.congruence(f(a), f(b))]
    return kernel.discharge(given, kernel.arithmetic(claim, cases, "nlsat"))
