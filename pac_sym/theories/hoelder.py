"""The two halves of Hölder's inequality: a bound with a free weight, and the best such weight."""

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import REALS, Term, eq, exp, forall, log, variable
from pac_sym.theories.convexity import exp_below_chord
from pac_sym.theories.exponential import exp_log, exp_positive, exp_sum, exp_tangent
from pac_sym.theories.lemma import deduce, lemma
from pac_sym.theories.powers import power_as_exp, power_degenerate

a, b, c, s, t, x = map(variable, "abcstx")
_GIVEN = (0 < s) & (0 < t) & eq(s + t, 1) & (0 <= a) & (0 <= b)
_PRODUCT, _EXPONENT = a**s * b**t, s * log(a) + t * log(b)
_POSITIVE, _VANISHES = (a > 0) & (b > 0), eq(a, 0) | eq(b, 0)


def _weighted(at: Term) -> Term:
    return s * exp(t * at) * a + t * exp(-s * at) * b


def _as_exponentials(at: Term) -> Theorem:
    """The product and both weighted terms, where a and b are positive."""
    steps = [power_as_exp(b=s), power_as_exp(a=b, b=t), exp_sum(a=s * log(a), b=t * log(b), c=_EXPONENT)]
    claim = eq(_PRODUCT, exp(_EXPONENT))
    for value, shift in ((a, t * at), (b, -s * at)):
        steps += [exp_log(a=value), exp_sum(a=shift, b=log(value), c=shift + log(value))]
        claim &= eq(exp(shift) * value, exp(shift + log(value)))
    return deduce(_POSITIVE >> claim, steps)


def _at_zero() -> Theorem:
    steps = [assume(_GIVEN), power_degenerate(b=s), power_degenerate(a=b, b=t)]
    return deduce(_VANISHES >> eq(_PRODUCT, 0), steps)


@lemma("Young’s inequality, with a weight")
def young() -> Theorem:
    chord = exp_below_chord(x=_EXPONENT, a=t * x + log(a), b=-s * x + log(b))
    chord = deduce(chord.statement.args[1], [chord, assume(_GIVEN)])
    positive = deduce(_POSITIVE >> (_PRODUCT <= _weighted(x)), [chord, _as_exponentials(x)])
    signs = deduce(0 <= _weighted(x), [assume(_GIVEN), exp_positive(a=t * x), exp_positive(a=-s * x)])
    steps = [assume(_GIVEN), positive, signs, _at_zero()]
    return kernel.discharge(_GIVEN, deduce(_PRODUCT <= _weighted(x), steps))


@lemma("Hölder’s inequality", is_idea=True)
def best_weight() -> Theorem:
    """Young's inequality is an equation at one weight. If a or b is 0, it is so only in the limit."""
    each, known = forall(x.data, REALS, c <= _weighted(x)), assume(_GIVEN)

    def at(weight: Term) -> Theorem:
        return kernel.specialise(assume(each), weight)

    best = log(b) - log(a)
    same = [kernel.congruence(exp(_EXPONENT), exp(y)) for y in (t * best + log(a), -s * best + log(b))]
    same = [deduce(law.statement.args[1], [law, known]) for law in same]
    cases = [deduce(_POSITIVE >> (c <= _PRODUCT), [known, at(best), _as_exponentials(best), *same])]
    for zero, other, weight, rate in ((a, b, b / (s * c), -s), (b, a, -a / (t * c), t)):
        small, large = rate * weight, other / c
        steps = [known, assume(c > 0), exp_sum(a=small, b=large, c=0)]
        inverse = deduce(eq(exp(small) * exp(large), 1), [*steps, kernel.interval(eq(exp(0), 1))])
        steps = [*steps[:2], inverse, exp_tangent(a=large), exp_positive(a=small)]
        little = deduce(exp(small) * other < c, steps)
        cases.append(kernel.discharge(c > 0, deduce(~eq(zero, 0), [*steps[:2], little, at(weight)])))
    least = kernel.discharge(each, deduce(c <= _PRODUCT, [known, *cases, _at_zero()]))
    return kernel.discharge(_GIVEN, least)
