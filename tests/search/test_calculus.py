"""Steps about series, convexity and calculus: each true one is proved, and its false neighbour is not."""

import pytest
from derivation_files import write

import pac_sym
from pac_sym.derive import _engine

SETTING = """
X, Y, xs, H = RandomVariable("X", "w"), RandomVariable("Y", "w"), Sample("U"), SetSymbol("H")
f, g, p, q = symbols("f g p q", cls=Function)
k, j = symbols("k j", integer=True)
x, y, s, h, r = symbols("x y s h r", real=True)
c, L = symbols("c L", positive=True)
N, R, half = S.Naturals, S.Reals, S.Half
u, v, w, ws = Vector("u", m), Vector("v", m), Vector("z", m), Vectors("W", m)
series = lambda term, first=1: Sum(term, (k, first, oo))
total = lambda term, first=1: Sum(term, (k, first, n))
# SymPy would decide these numerically.
Eq = lambda left, right: Equality(left, right, evaluate=False)
at_most = lambda left, right: Le(left, right, evaluate=False)
over_H = lambda term: SumOver(h, H, term)
D = lambda function, point, order=1: Derivative(function(s), (s, order)).subs(s, point)
"""
# Each case has its assumptions, a true step, and the edit that makes the step false.
SERIES = {
    "geometric": ("", "at_most(series(2**-k), 1)", "2**-k", "2**(1 - k)"),
    "geometric with a factor": ("", "Eq(series(delta / 2**k), delta)", "delta)", "delta / 2)"),
    "geometric with any ratio": ("Abs(r) < 1", "Eq(series(a * r**k, 0), a / (1 - r))", ", 0)", ", 1)"),
    "geometric from any start": ("r > 0, r < 1", "Eq(series(r**k, n), r**n / (1 - r))", "r**n", "r"),
    "geometric by exp": ("", "series(exp(-c * k)) <= 1 / c", "1 / c", "1 / (1 + c)"),
    "two geometric series": ("", "Eq(series(2**-k + 3 ** (1 - k)), Rational(5, 2))", "5, 2", "3, 2"),
    "arithmetic times geometric": ("r > 0, r < 1", "Eq(series(k * r**k), r / (1 - r) ** 2)", "** 2", ""),
    "telescoping": ("", "Eq(series(delta / (k * (k + 1))), delta)", "k + 1", "k + 2"),
    "telescoping by two": ("", "Eq(series(1 / (k * (k + 2))), Rational(3, 4))", "3, 4", "1, 2"),
    "inverse squares": ("", "series(c / k**2) <= 2 * c", "2 * c", "3 * c / 2"),
    "inverse squares, closely": ("", "at_most(series(3 / (5 * k**2)), 1)", "3 /", "4 /"),
    "the rest of the inverse squares": ("", "series(1 / k**2, n + 1) <= 1 / n", "n + 1", "n"),
    "a fractional power": ("", "at_most(series(k ** Rational(-3, 2)), 3)", "3)", "2)"),
    "partial sums": ("", "total(1 / k**2) <= 2", "k**2", "k"),
    "exponential series": ("", "Eq(series(a**k / factorial(k), 0), exp(a))", ", 0)", ", 1)"),
    "exponential series from 2": ("", "Eq(series(c**k / factorial(k), 2), exp(c) - 1 - c)", " - c)", ")"),
    "a bounded factor": (
        "r >= 0, r < 1, ForAll(k, S.Naturals0, (f(k) >= 0) & (f(k) <= L))",
        "series(r**k * f(k), 0) <= L / (1 - r)",
        "L /",
        "L * r /",
    ),
    "a larger denominator": ("", "at_most(series(1 / (k**2 + 1)), 2)", "2)", "1)"),
    "squares in the exponent": ("", "at_most(series(exp(-k**2)), 1)", "exp(-k**2)", "exp(1 - k**2)"),
    "a lower bound": ("", "at_most(Rational(7, 5), series(1 / k**2))", "7, 5", "9, 5"),
    "a logarithmic factor": ("", "Summable(k, N, log(k + 1) / 2**k)", "2**k", "k"),
    "defined weights": ("", "Eq(series(proof.define('w', x, 2**-x)(k)), 1)", "), 1)", "), 2)"),
    "the first term": (
        "Summable(k, S.Naturals0, f(k))",
        "Eq(series(f(k), 0), f(0) + series(f(k)))",
        "f(0)",
        "f(1)",
    ),
    "a partial sum and the rest": (
        "Summable(k, N, f(k))",
        "Eq(series(f(k)), total(f(k)) + series(f(k), n + 1))",
        "n + 1",
        "n",
    ),
    "a shifted index": ("Summable(k, N, f(k))", "Eq(series(f(k)), series(f(k + 1), 0))", "k + 1", "k + 2"),
    "union bound": (
        "ForAll(k, N, Pr(xs[k] > 0) <= delta / 2**k)",
        "Pr(Exists(k, N, xs[k] > 0)) <= delta",
        "<= delta",
        "<= delta / 2",
    ),
    "union bound, with a complement": (
        "ForAll(k, N, Pr(xs[k] > 0) <= delta / (2 * k**2))",
        "Pr(ForAll(k, N, xs[k] <= 0)) >= 1 - delta",
        "- delta",
        "- delta / 2",
    ),
    "union bound over a subset": (
        "Subset(H, N), Summable(h, H, f(h)), ForAll(h, H, Pr(xs[h] > 0) <= f(h))",
        "Pr(Exists(h, H, xs[h] > 0)) <= over_H(f(h))",
        "f(h)",
        "f(h) / 2",
    ),
}
SMOOTH = "ForAll(x, R, Differentiable(f, x))"
TWICE = f"{SMOOTH}, ForAll(x, R, Differentiable(lambda y: D(f, y), x))"
SOFTPLUS = "proof.define('F', x, log(1 + exp(x)))"
DERIVATIVES = {
    "explicit": ("", "Eq(Derivative(x**3 * exp(a * x), x), (3 + a * x) * x**2 * exp(a * x))", "3 +", "2 +"),
    "second": ("x > 0", "Eq(Derivative(x * log(x), (x, 2)), 1 / x)", "1 / x", "-1 / x"),
    "defined, at a point": ("", f"Eq(D({SOFTPLUS}, 0), half)", "half", "1"),
    "defined, second": ("", f"D({SOFTPLUS}, a, 2) <= half / 2", "/ 2", "/ 4"),
    "chain and product": (
        SMOOTH,
        "Eq(Derivative(x * f(x**2), x), f(x**2) + 2 * x**2 * D(f, x**2))",
        "2 * x",
        "x",
    ),
    "of a sum": ("", "Eq(Derivative(total((x - f(k)) ** 2), x), 2 * n * x - 2 * total(f(k)))", "n * x", "x"),
    "of the logarithm of a sum": (
        "ForAll(x, R, total(exp(x * f(k))) > 0)",
        "Eq(Derivative(log(total(exp(x * f(k)))), x), total(f(k) * exp(x * f(k))) / total(exp(x * f(k))))",
        "f(k) * exp",
        "exp",
    ),
    "monotone": (f"{SMOOTH}, ForAll(x, R, D(f, x) >= 0), a <= b", "f(a) <= f(b)", "<=", "<"),
    "a bounded slope": (f"{SMOOTH}, ForAll(x, R, Abs(D(f, x)) <= L)", "Lipschitz(f, L)", "L)", "L / 2)"),
    "a bounded second derivative": (
        f"{TWICE}, ForAll(x, R, D(f, x, 2) <= L)",
        "f(b) <= f(a) + D(f, a) * (b - a) + L / 2 * (b - a) ** 2",
        "L / 2",
        "L / 4",
    ),
    "convex by its second derivative": (
        f"{TWICE}, ForAll(x, R, D(f, x, 2) >= 0)",
        "Convex(f)",
        "Convex",
        "Concave",
    ),
    "a defined function is convex": ("", f"Convex({SOFTPLUS})", "Convex", "Concave"),
    "convex on a half-line": ("", "Convex(lambda x: x * log(x), Interval.open(0, oo))", "x * log", "log"),
    "concave": ("", "Concave(log, Interval.open(0, oo))", "Concave", "Convex"),
    "a defined function is Lipschitz": ("", f"Lipschitz({SOFTPLUS}, 1)", ", 1)", ", half)"),
    "a composition is Lipschitz": (
        f"{SMOOTH}, ForAll(x, R, Abs(D(f, x)) <= L)",
        "Lipschitz(lambda x: log(1 + exp(f(x))), L)",
        ", L)",
        ", L / 2)",
    ),
    "Lipschitz on an interval": ("", "Lipschitz(exp, E, Interval(0, 1))", "E,", "2,"),
    "a supremum where the slope is 0": ("", "Eq(Sup(s, R, s * a - s**2 / 2), a**2 / 2)", "a**2 / 2", "a**2"),
}
EXISTS = "a <= b, HasIntegral(f(x), (x, a, b)), HasIntegral(g(x), (x, a, b))"
DENSITY = "ForAll(s, R, ForAll(t, R, Implies(s <= t, Eq(Pr((s <= X) & (X <= t)), Integral({}, (x, s, t))))))"
INTEGRALS = {
    "a polynomial": ("", "Eq(Integral(3 * x**2 + a, (x, 0, c)), c**3 + a * c)", "c**3", "c**2"),
    "a reciprocal": ("", "Eq(Integral(1 / x, (x, 1, n)), log(n))", "log(n)", "log(n + 1)"),
    "a root": ("", "Integral(1 / sqrt(x), (x, 1, n)) <= 2 * sqrt(n)", "2 *", ""),
    "an exponential tail": ("", "Eq(Integral(a * exp(-c * x), (x, 0, oo)), a / c)", "a / c", "a * c"),
    "a Gaussian moment": ("", "Eq(Integral(x * exp(-x**2), (x, 0, oo)), half)", "half", "1"),
    "a power's tail": ("", "Eq(Integral(x**-3, (x, c, oo)), 1 / (2 * c**2))", "2 * c", "c"),
    "by parts": ("", "Eq(Integral(x**2 * exp(-x), (x, 0, oo)), 2)", "), 2)", "), 1)"),
    "a Gaussian tail": ("", "Integral(exp(-x**2 / 2), (x, c, oo)) <= exp(-c**2 / 2) / c", "/ c", "/ (2 * c)"),
    "the whole line": ("", "Eq(Integral(exp(-Abs(x)), (x, -oo, oo)), 2)", "), 2)", "), 1)"),
    "linear": (
        EXISTS,
        "Eq(Integral(2 * f(x) - g(x), (x, a, b)), 2 * Integral(f(x), (x, a, b)) - Integral(g(x), (x, a, b)))",
        "2 * I",
        "I",
    ),
    "monotone integral": (
        f"{EXISTS}, ForAll(x, Interval(a, b), f(x) <= g(x))",
        "Integral(f(x), (x, a, b)) <= Integral(g(x), (x, a, b))",
        "<=",
        "<",
    ),
    "a bounded function": (
        "a <= b, ForAll(x, R, Abs(f(x)) <= L)",
        "Abs(Integral(f(x), (x, a, b))) <= L * (b - a)",
        "L * (b - a)",
        "L",
    ),
    "no antiderivative": ("", "at_most(Integral(exp(-x**2), (x, 0, 1)), 1)", "1)", "half)"),
    "split": (
        "HasIntegral(f(x), (x, 0, oo))",
        "Eq(Integral(f(x), (x, 0, oo)), Integral(f(x), (x, 0, c)) + Integral(f(x), (x, c, oo)))",
        "c, oo",
        "2 * c, oo",
    ),
    "a larger domain": (
        "HasIntegral(f(x), (x, 0, oo)), ForAll(x, R, f(x) >= 0)",
        "Integral(f(x), (x, 1, 2)) <= Integral(f(x), (x, 0, oo))",
        "0, oo",
        "2, oo",
    ),
    "a sum against an integral": ("", "total(1 / k) <= 1 + Integral(1 / x, (x, 1, n))", "1 + ", ""),
    "a root from 0": ("", "Eq(Integral(3 * sqrt(x), (x, 0, c)), 2 * c * sqrt(c))", "2 *", "3 *"),
    "any power from 0": ("", "Eq(Integral(x**n, (x, 0, 1)), 1 / (n + 1))", "n + 1", "n + 2"),
    "rescaled": (
        "HasIntegral(f(x), (x, 0, oo))",
        "Eq(Integral(f(c * x), (x, 0, oo)), Integral(f(x), (x, 0, oo)) / c)",
        "/ c",
        "* c",
    ),
    "a falling function": (
        "ForAll(x, R, ForAll(y, R, Implies(x <= y, f(y) <= f(x)))), HasIntegral(f(x), (x, 0, n))",
        "total(f(k)) <= Integral(f(x), (x, 0, n))",
        "<=",
        ">=",
    ),
    "the tail beyond a level": (
        "X >= 0, Integrable(X)",
        "Expect(X) <= c + Integral(Pr(X > t), (t, c, oo))",
        "c + ",
        "",
    ),
    "a tail bound at positive levels": (
        "X >= 0, ForAll(t, Interval.open(0, oo), Pr(X > t) <= exp(-c * t))",
        "Expect(X) <= 1 / c",
        "1 / c",
        "1 / (2 * c)",
    ),
    "the mean as an integral": (
        "X >= 0, Integrable(X)",
        "Eq(Expect(X), Integral(Pr(X > t), (t, 0, oo)))",
        "0, oo",
        "1, oo",
    ),
    "the mean from a tail bound": (
        "ForAll(t, Interval(0, oo), Pr(Abs(X) >= t) <= 2 * exp(-t / c))",
        "Expect(Abs(X)) <= 2 * c",
        "2 * c",
        "c",
    ),
    "a tail bound that is cut off at 1": (
        "X >= 0, ForAll(t, Interval(0, oo), Pr(X >= t) <= Min(1, n * exp(-t)))",
        "Expect(X) <= 1 + log(n)",
        "1 + ",
        "",
    ),
    "a Gaussian has an integral": ("", "HasIntegral(exp(-x**2), (x, -oo, oo))", "x**2", "x"),
    "an exponential density": (
        DENSITY.format("Indicator(x >= 0) * c * exp(-c * x)"),
        "Eq(Expect(X), 1 / c)",
        "1 / c",
        "c",
    ),
    "a uniform density": (
        DENSITY.format("Indicator((x >= 0) & (x <= 1))"),
        "Eq(Expect(X**2), Rational(1, 3))",
        "1, 3",
        "1, 2",
    ),
}
WEIGHTS = "Finite(H), ForAll(h, H, (q(h) >= 0) & (p(h) > 0)), Eq(over_H(q(h)), 1), Eq(over_H(p(h)), 1)"
POSITIVE = "ForAll(k, Indices(1, n), (q(k) > 0) & (p(k) > 0))"
MASSES = f"{POSITIVE}, total(q(k)) > 0, total(p(k)) > 0"
NORMALISED = f"{POSITIVE}, Eq(total(q(k)), 1), Eq(total(p(k)), 1)"
TILTED = f"{WEIGHTS}, over_H(p(h) * exp(c * f(h))) > 0"
TANGENTS = {
    "Gibbs": (WEIGHTS, "KL(q, p, H) >= 0", ">=", ">"),
    "Gibbs, as a plain sum": (NORMALISED, "total(q(k) * log(p(k) / q(k))) <= 0", "<=", ">="),
    "cross-entropy": (NORMALISED, "-total(q(k) * log(q(k))) <= -total(q(k) * log(p(k)))", "<=", ">="),
    "a prior of smaller mass": (
        f"{POSITIVE}, Eq(total(q(k)), 1), total(p(k)) <= 1",
        "0 <= c * KL(q, p, Indices(1, n))",
        "0 <=",
        "1 <=",
    ),
    "the largest entropy": (NORMALISED, "total(q(k) * log(1 / q(k))) <= log(n)", "log(n)", "log(n) / 2"),
    "a divergence as a sum": (
        POSITIVE,
        "Eq(KL(q, p, Indices(1, n)), total(q(k) * log(q(k) / p(k))))",
        "q(k) *",
        "p(k) *",
    ),
    "below chi-square": (WEIGHTS, "KL(q, p, H) <= log(over_H(q(h) ** 2 / p(h)))", "<=", ">="),
    "change of measure": (
        TILTED,
        "c * over_H(q(h) * f(h)) <= KL(q, p, H) + log(over_H(p(h) * exp(c * f(h))))",
        "KL(q, p, H) +",
        "",
    ),
    "change of measure, divided": (
        TILTED,
        "over_H(q(h) * f(h)) - KL(q, p, H) / c <= log(over_H(p(h) * exp(c * f(h)))) / c",
        "KL(q, p, H) / c",
        "KL(q, p, H) / (2 * c)",
    ),
    "change of measure, in the exponent": (
        NORMALISED,
        "total(p(k) * exp(f(k))) >= exp(total(q(k) * (f(k) - log(q(k) / p(k)))))",
        "- log",
        "+ log",
    ),
    "log-sum": (
        MASSES,
        "total(q(k) * log(q(k) / p(k))) >= total(q(k)) * log(total(q(k)) / total(p(k)))",
        ">=",
        "<=",
    ),
    "exp of a weighted sum": (WEIGHTS, "exp(over_H(q(h) * f(h))) <= over_H(q(h) * exp(f(h)))", "<=", ">="),
    "ln of an average": (POSITIVE, "total(log(p(k))) / n <= log(total(p(k)) / n)", "<=", ">="),
    "roots": (POSITIVE, "total(sqrt(p(k))) <= sqrt(n * total(p(k)))", "n * ", ""),
    "cubes": (NORMALISED, "total(q(k) * p(k)) ** 3 <= total(q(k) * p(k) ** 3)", "<=", ">="),
    "weights that are not normalised": (
        MASSES,
        "exp(total(q(k) * f(k)) / total(q(k))) <= total(q(k) * exp(f(k))) / total(q(k))",
        "<=",
        ">=",
    ),
    "reciprocals": (MASSES, "n**2 / total(p(k)) <= total(1 / p(k))", "n**2", "n**3"),
    "ln of a mean": (
        "X > 0, Integrable(X), Integrable(log(X))",
        "Expect(log(X)) <= log(Expect(X))",
        "<=",
        ">=",
    ),
    "a power of a mean": (
        "X >= 1, X <= L, r >= 1, Integrable(X**r)",
        "Expect(X) ** r <= Expect(X**r)",
        "<=",
        ">=",
    ),
    "Markov for a mixture": (
        f"{WEIGHTS}, ForAll(h, H, Integrable(exp(xs[h]))), Expect(over_H(p(h) * exp(xs[h]))) <= c",
        "Pr(over_H(p(h) * exp(xs[h])) >= c / delta) <= delta",
        "<= delta",
        "<= delta / 2",
    ),
    "two means": (
        "X >= 1, X <= 2, Y >= 1, Y <= 2",
        "Expect(X) ** 2 / Expect(Y) <= Expect(X**2 / Y)",
        "<=",
        ">=",
    ),
}
SPACE = "VectorSpace(m)"
SHARES = "ForAll(k, Indices(1, n), q(k) >= 0), Eq(total(q(k)), 1)"
CURVES = {
    "midpoint": ("Convex(f)", "2 * f((a + b) / 2) <= f(a) + f(b)", "<=", ">="),
    "a step towards a point": (
        "Convex(f), t >= 0, t <= 1",
        "f(a + t * (b - a)) - f(a) <= t * (f(b) - f(a))",
        "<= t",
        "<= t**2",
    ),
    "concave through the origin": (
        "Concave(f, Interval(0, oo)), f(0) >= 0, t >= 0, t <= 1",
        "f(t * c) >= t * f(c)",
        ">=",
        "<=",
    ),
    "three points": ("Convex(f)", "f((a + b + t) / 3) <= (f(a) + f(b) + f(t)) / 3", "/ 3", "/ 4"),
    "between two points": ("Convex(f), a < t, t < b", "f(t) <= Max(f(a), f(b))", "Max", "Min"),
    "an average": ("Convex(f)", "f(total(g(k)) / n) <= total(f(g(k))) / n", "<=", ">="),
    "a weighted sum": (f"Concave(f), {SHARES}", "total(q(k) * f(g(k))) <= f(total(q(k) * g(k)))", "<=", ">="),
    "an average in an interval": (
        "Convex(f, Interval(0, 1)), ForAll(k, Indices(1, n), (g(k) >= 0) & (g(k) <= 1))",
        "n * f(total(g(k)) / n) <= total(f(g(k)))",
        "n * ",
        "",
    ),
    "a sum over a set": (
        f"Convex(f), {WEIGHTS}",
        "f(over_H(q(h) * g(h))) <= over_H(q(h) * f(g(h)))",
        "<=",
        ">=",
    ),
    "a mean": ("Convex(f), Integrable(X), Integrable(f(X))", "f(Expect(X)) <= Expect(f(X))", "<=", ">="),
    "a mean, on a half-line": (
        "Concave(f, Interval.open(0, oo)), X >= 1, Integrable(X), Integrable(f(X))",
        "Expect(f(X)) <= f(Expect(X))",
        "<=",
        ">=",
    ),
    "two vectors": (f"Convex(f, {SPACE})", "f((u + v) / 2) <= (f(u) + f(v)) / 2", "<=", ">="),
    "the average iterate": (
        f"Convex(f, {SPACE})",
        "f(total(ws[k]) / n) - f(u) <= total(f(ws[k]) - f(u)) / n",
        "<=",
        ">=",
    ),
    "a weighted sum of vectors": (
        f"Convex(f, {SPACE}), {SHARES}",
        "f(total(q(k) * ws[k])) <= total(q(k) * f(ws[k]))",
        "<=",
        ">=",
    ),
    "one of a family": (
        "ForAll(k, Indices(1, n), Convex(lambda x: f(k, x)))",
        "total(f(k, (a + b) / 2)) <= total(f(k, a) + f(k, b)) / 2",
        "<=",
        ">=",
    ),
    "Lipschitz": ("Lipschitz(f, L)", "f(a + c) <= f(a) + L * c", "L * c", "L"),
    "Lipschitz in sums": (
        "Lipschitz(f, L)",
        "Abs(total(f(p(k))) - total(f(q(k)))) <= L * total(Abs(p(k) - q(k)))",
        "L *",
        "",
    ),
    "Lipschitz in means": (
        "Lipschitz(f, L), Integrable(X), Integrable(f(X)), Integrable(Abs(X - Expect(X)))",
        "Expect(f(X)) - f(Expect(X)) <= L * Expect(Abs(X - Expect(X)))",
        "L *",
        "",
    ),
    "Lipschitz in suprema": (
        "Lipschitz(f, L), Finite(H), Card(H) >= 1",
        "Sup(h, H, f(p(h)) - f(q(h))) <= L * Sup(h, H, Abs(p(h) - q(h)))",
        "L *",
        "",
    ),
    "Lipschitz in vectors": (f"Lipschitz(f, L, {SPACE})", "f(v) - f(u) <= L * Norm(u - v)", "L *", ""),
    "Lipschitz along a step": (f"Lipschitz(f, L, {SPACE})", "Abs(f(u + v) - f(u)) <= L * Norm(v)", "L *", ""),
    "a convex function of vectors": ("", f"Convex(lambda x: Norm(x - u) ** 2, {SPACE})", "Convex", "Concave"),
}
AT_A = "Convex(f), Differentiable(f, a)"
ABOVE = "f(b) >= f(a) + D(f, a) * (b - a)"
FIRST_ORDER = {
    "above a tangent": (AT_A, ABOVE, ">=", ">"),
    "a tangent bounds a gap": (AT_A, "f(a) - f(b) <= (a - b) * D(f, a)", "(a - b)", "(b - a)"),
    "a tangent, scaled": (AT_A, "0 <= c * (f(a + t) - f(a)) - c * t * D(f, a)", "- c * t", "- t"),
    "a tangent at zero": (f"Convex(f), {SMOOTH}", "ForAll(y, R, f(0) + y * D(f, 0) <= f(y))", "+ y", "- y"),
    "below a tangent": ("Concave(f), Differentiable(f, a)", "f(b) <= f(a) + D(f, a) * (b - a)", "<=", ">="),
    "a tangent on a half-line": (
        "Concave(f, Interval(0, oo)), Differentiable(f, c)",
        "f(L) - f(c) <= D(f, c) * (L - c)",
        "f(L) - f(c) <= D(f, c) * (L - c)",
        "f(a) - f(c) <= D(f, c) * (a - c)",
    ),
    "a stationary point": (f"{AT_A}, Eq(D(f, a), 0)", "f(a) <= f(b)", "<=", "<"),
    "a rising derivative": (f"Convex(f), {SMOOTH}", "(D(f, a) - D(f, b)) * (a - b) >= 0", ">=", ">"),
    "the slope of a chord": (f"{AT_A}, a < b", "D(f, a) <= (f(b) - f(a)) / (b - a)", "<=", ">="),
    "tangents in a sum": (
        f"Convex(f), {SMOOTH}",
        "total(f(p(k)) - f(b)) <= total(D(f, p(k)) * (p(k) - b))",
        "<=",
        ">=",
    ),
    "the tangent of another function": (
        f"{AT_A}, Differentiable(g, a)",
        ABOVE,
        ABOVE,
        ABOVE.replace("f", "g"),
    ),
}
CASES = TANGENTS | CURVES | FIRST_ORDER | SERIES | DERIVATIVES | INTEGRALS


def derive(folder, assumptions, claim):
    return pac_sym.load(write(folder, f"{SETTING}proof.assume({assumptions})\nproof.conclude({claim})"))


@pytest.fixture(autouse=True)
def without_explanations(monkeypatch):
    monkeypatch.setattr(_engine, "diagnose", lambda *_: [])


@pytest.mark.parametrize("name", CASES)
def test_the_true_step_is_proved(tmp_path, name):
    assumptions, claim, *_ = CASES[name]
    assert len(derive(tmp_path, assumptions, claim).conclusions) == 1


@pytest.mark.parametrize("name", CASES)
@pytest.mark.thorough
def test_the_false_neighbour_is_not(tmp_path, name):
    assumptions, claim, old, new = CASES[name]
    assert old in claim
    with pytest.raises(pac_sym.DerivationError, match=r"does not go through|may be undefined"):
        derive(tmp_path, assumptions, new.join(claim.rsplit(old, 1)))
