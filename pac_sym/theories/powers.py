"""Powers with any exponent, through xʸ = e^(y ln x)."""

from pac_sym.kernel import Theorem, congruence
from pac_sym.terms import eq, exp, log, node, sqrt, variable
from pac_sym.theories.exponential import (
    exp_increasing,
    exp_log,
    exp_positive,
    exp_sum,
    log_exp,
    log_increasing,
    log_quotient,
    log_root,
)
from pac_sym.theories.lemma import axiom, deduce, lemma

a, b, c = map(variable, "abc")


@lemma("xʸ = e^(y ln x)")
def power_as_exp() -> Theorem:
    return deduce((a > 0) >> eq(a**b, exp(b * log(a))), [axiom("power")])


@lemma("a power of a positive number is positive")
def power_positive() -> Theorem:
    return deduce((a > 0) >> (a**b > 0), [power_as_exp(), exp_positive(a=b * log(a))])


@lemma("0ʸ = 0 for y > 0, and x⁰ = 1")
def power_degenerate() -> Theorem:
    steps = [axiom("power_of_zero"), congruence(a**b, 0**b), congruence(a**b, a**0)]
    return deduce(((eq(a, 0) & (b > 0)) >> eq(a**b, 0)) & (eq(b, 0) >> eq(a**b, 1)), steps)


@lemma("a power of a non-negative number is non-negative")
def power_nonnegative() -> Theorem:
    return deduce(((a >= 0) & (b >= 0)) >> (a**b >= 0), [power_positive(), power_degenerate()])


@lemma("ln xʸ = y ln x")
def log_power() -> Theorem:
    steps = [power_as_exp(), log_exp(a=b * log(a)), congruence(log(a**b), log(exp(b * log(a))))]
    return deduce((a > 0) >> eq(log(a**b), b * log(a)), steps)


@lemma("a power with a non-negative exponent increases with its base")
def power_increasing() -> Theorem:
    steps = [power_as_exp(b=c), power_as_exp(a=b, b=c), log_increasing(), power_nonnegative(a=b, b=c)]
    steps += [exp_increasing(a=c * log(a), b=c * log(b)), power_degenerate(b=c), power_degenerate(a=b, b=c)]
    return deduce(((0 <= a) & (a <= b) & (c >= 0)) >> (a**c <= b**c), steps)


@lemma("√x = e^((ln x)/2)")
def root_as_exp() -> Theorem:
    steps = [log_root(), exp_log(a=sqrt(a)), congruence(exp(log(sqrt(a))), exp(log(a) / 2))]
    return deduce((a > 0) >> eq(sqrt(a), exp(log(a) / 2)), steps)


@lemma("√(x²) = |x|")
def root_of_square() -> Theorem:
    return deduce(((c > 0) & eq(a, c * b**2)) >> eq(sqrt(a), sqrt(c) * node("abs", b)))


@lemma("(eˣ)ʸ = eˣʸ")
def power_of_exp() -> Theorem:
    steps = [power_as_exp(a=exp(a)), exp_positive(), log_exp(), congruence(exp(b * log(exp(a))), exp(c))]
    return deduce(eq(c, b * a) >> eq(exp(a) ** b, exp(c)), steps)


@lemma("(xʸ)ᶻ = xʸᶻ")
def power_of_power() -> Theorem:
    steps = [power_as_exp(b=b * c), power_as_exp(a=a**b, b=c), power_positive(), log_power()]
    steps.append(congruence(exp(c * log(a**b)), exp(b * c * log(a))))
    positive = deduce((a > 0) >> eq((a**b) ** c, a ** (b * c)), steps)
    steps = [positive, power_degenerate(), power_degenerate(a=a**b, b=c), power_degenerate(b=b * c)]
    return deduce(((a >= 0) & (b > 0) & (c > 0)) >> eq((a**b) ** c, a ** (b * c)), steps)


@lemma("(x/y)ᶻ = xᶻ/yᶻ")
def power_of_quotient() -> Theorem:
    exponents = {"a": c * log(a / b), "b": c * log(b), "c": c * log(a)}
    steps = [power_as_exp(a=base, b=c) for base in (a, b, a / b)] + [exp_sum(**exponents), log_quotient()]
    positive = deduce(((a > 0) & (b > 0)) >> eq(a**c, (a / b) ** c * b**c), steps)
    steps = [positive, power_degenerate(b=c), power_degenerate(a=a / b, b=c)]
    return deduce(((a >= 0) & (b > 0) & (c > 0)) >> eq(a**c, (a / b) ** c * b**c), steps)


@lemma("an odd root has the sign of its argument")
def odd_root() -> Theorem:
    above, below = (node("max", part, 0) for part in (a, -a))
    steps = [congruence(above**b, a**b), congruence(below**b, (-a) ** b)]
    steps += [power_degenerate(a=above), power_degenerate(a=below)]
    root = above**b - below**b
    return deduce((b > 0) >> (((a >= 0) >> eq(root, a**b)) & ((a <= 0) >> eq(root, -((-a) ** b)))), steps)
