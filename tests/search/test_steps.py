"""Single steps about events, sums and means: each true one is proved, and its false neighbour is not."""

import pytest
from derivation_files import write

import pac_sym
from pac_sym.derive import _engine

SETTING = """
X, Y, Z = RandomVariable("X", "w"), RandomVariable("Y", "w"), RandomVariable("Z", "w")
xs, I, J = Sample("U"), SetSymbol("I"), SetSymbol("J")
f, g, k = Function("f"), Function("g"), Symbol("k", real=True)
total = Sum(xs[i], (i, 1, m))
"""
BOUNDED = "X >= 0, X <= 1, Y >= -2, Y <= 2"
DRAWS = "IID(xs, X, m), Integrable(X), ForAll(i, Indices(1, m), And(xs[i] >= a, xs[i] <= b)), a < b"

CASES = {
    "inclusion": ("", "Pr(X > 2) <= Pr(X >= 1)", "Pr(X > 1) <= Pr(X >= 2)"),
    "complement": ("", "Eq(Pr(X > t), 1 - Pr(X <= t))", "Eq(Pr(X > t), 1 - Pr(X < t))"),
    "three events": (
        "",
        "Pr(X + Y + Z > 3) <= Pr(X > 1) + Pr(Y > 1) + Pr(Z > 1)",
        "Pr(X + Y + Z > 2) <= Pr(X > 1) + Pr(Y > 1) + Pr(Z > 1)",
    ),
    "disjoint cases": (
        "",
        "Eq(Pr(Abs(X) > 1), Pr(X > 1) + Pr(X < -1))",
        "Eq(Pr(X > 0), Pr(X > 1) + Pr(X > 0))",
    ),
    "two known tails": (
        "Pr(X > 1) <= eps, Pr(Y > 1) <= delta",
        "Pr(X + Y > 2) <= eps + delta",
        "Pr(X + Y > 2) <= eps",
    ),
    "monotone event": (
        "",
        "Eq(Pr(X >= t), Pr(exp(eps * X) >= exp(eps * t)))",
        "Eq(Pr(X >= t), Pr(X**2 >= t**2))",
    ),
    "conditioning": (
        "",
        "Pr((X > 0) & (Y > 0)) <= Pr(X > 0, given=Y > 0)",
        "Pr(X > 0) <= Pr(X > 0, given=Y > 0)",
    ),
    "union bound": (
        "Finite(I), ForAll(k, I, Pr(X > f(k)) <= eps)",
        "Pr(Exists(k, I, X > f(k))) <= Card(I) * eps",
        "Pr(Exists(k, I, X > f(k))) <= eps",
    ),
    "two independent variables": (
        "IndependentOf(X, Y)",
        "Eq(Pr((X > 1) & (Y**2 < 2)), Pr(X > 1) * Pr(Y**2 < 2))",
        "Eq(Pr((X > 1) & (Z < 2)), Pr(X > 1) * Pr(Z < 2))",
    ),
    "linearity": (
        BOUNDED,
        "Eq(Expect(a * X - Y / 2 + b), a * Expect(X) - Expect(Y) / 2 + b)",
        "Eq(Expect(X * Y), Expect(X) * Expect(Y))",
    ),
    "variance": (BOUNDED, "Eq(Var(X), Expect(X**2) - Expect(X) ** 2)", "Eq(Var(X), Expect(X**2))"),
    "monotone mean": (BOUNDED, "Expect(X**2) <= Expect(X)", "Expect(Y**2) <= Expect(Y)"),
    "range of a mean": (BOUNDED, "Expect(Y) <= 2", "Expect(Y) <= 1"),
    "Markov": (BOUNDED, "Pr(X >= eps) <= Expect(X) / eps", "Pr(Y >= eps) <= Expect(Y) / eps"),
    "Chebyshev": (
        BOUNDED,
        "Pr((Y - Expect(Y)) ** 2 >= eps**2) <= Var(Y) / eps**2",
        "Pr((Y - Expect(Y)) ** 2 >= eps**2) <= Var(Y) / (2 * eps**2)",
    ),
    "mean of a sample": (DRAWS, "Eq(Expect(total / m), Expect(X))", "Eq(Expect(total), Expect(X))"),
    "Hoeffding on [a, b]": (
        DRAWS,
        "Pr(total / m - Expect(X) >= eps) <= exp(-2 * m * eps**2 / (b - a) ** 2)",
        "Pr(total / m - Expect(X) >= eps) <= exp(-2 * m * eps**2)",
    ),
    "independent product": (
        DRAWS,
        "Eq(Expect(Product(exp(xs[i]), (i, 1, m))), Product(Expect(exp(xs[i])), (i, 1, m)))",
        "Eq(Expect(xs[1] * xs[1]), Expect(xs[1]) * Expect(xs[1]))",
    ),
    "linear sum": (
        "Finite(I)",
        "Eq(SumOver(k, I, 2 * f(k) - g(k) + a), 2 * SumOver(k, I, f(k)) - SumOver(k, I, g(k)) + a * Card(I))",
        "Eq(SumOver(k, I, f(k) * g(k)), SumOver(k, I, f(k)) * SumOver(k, I, g(k)))",
    ),
    "termwise": (
        "Finite(I)",
        "SumOver(k, I, 1 + f(k)) <= SumOver(k, I, exp(f(k)))",
        "SumOver(k, I, f(k)) <= SumOver(k, I, f(k) ** 2)",
    ),
    "more terms": (
        "Finite(J), Subset(I, J)",
        "SumOver(k, I, f(k) ** 2) <= SumOver(k, J, f(k) ** 2)",
        "SumOver(k, I, f(k)) <= SumOver(k, J, f(k))",
    ),
    "supremum": (
        "Finite(I), In(t, I), ForAll(k, I, f(k) <= a)",
        "And(f(t) <= Sup(k, I, f(k)), Sup(k, I, f(k)) <= a)",
        "Sup(k, I, f(k)) <= f(t)",
    ),
    "quantifiers": (
        "Exists(k, I, f(k) > 1), Subset(I, J), ForAll(k, J, f(k) <= g(k))",
        "Exists(k, J, g(k) > 0)",
        "ForAll(k, I, g(k) > 0)",
    ),
    "separate sources": (
        "",
        "Eq(Pr((X > 0) & (V > 0)), Pr(X > 0) * Pr(V > 0))",
        "Eq(Pr((X > 0) & (Y > 0)), Pr(X > 0) * Pr(Y > 0))",
    ),
    "variance of an independent sum": (
        "IndependentOf(X, Y), " + BOUNDED,
        "Eq(Var(X + Y), Var(X) + Var(Y))",
        "Eq(Var(X + Y), Var(X))",
    ),
    "Chebyshev in one step": (
        "Integrable(X), Integrable(X**2)",
        "Pr(Abs(X - Expect(X)) >= eps) <= Var(X) / eps**2",
        "Pr(Abs(X - Expect(X)) >= eps) <= Var(X) / eps",
    ),
    "both tails, bounded through the law": (
        "IID(xs, X, m), X >= 0, X <= delta",
        "Pr(Abs(total / m - Expect(X)) >= eps) <= 2 * exp(-2 * m * eps**2 / delta**2)",
        "Pr(Abs(total / m - Expect(X)) >= eps) <= exp(-2 * m * eps**2 / delta**2)",
    ),
    "an instance found by matching": (
        "ForAll(k, S.Reals, f(k**2 + 1) <= k)",
        "f(a**2 + 1) <= a",
        "f(a) <= a",
    ),
    "a risk at a learned hypothesis": (
        "Eq(proof.define('R', k, Pr(V > k))(xs[1]), Z)",
        "Z <= 1",
        "Z < 1",
    ),
    "a risk at a hypothesis that has seen the test point": (
        "Eq(proof.define('R', k, Pr(V > k))(V), Z)",
        "Z <= 1",
        "Z < 1",
    ),
    "one source at a time": (
        "V >= 0, V <= 1, " + BOUNDED,
        "Eq(Expect(V * X, over=V), X * Expect(V, over=V))",
        "Eq(Expect(V * X), X * Expect(V))",
    ),
}


def derive(folder, assumptions, claim):
    body = f"{SETTING}V = RandomVariable('V')\nproof.assume({assumptions})\nproof.conclude({claim})"
    return pac_sym.load(write(folder, body))


@pytest.fixture(autouse=True)
def without_explanations(monkeypatch):
    monkeypatch.setattr(_engine, "diagnose", lambda *arguments: [])


@pytest.mark.parametrize("name", CASES)
def test_the_true_step_is_proved(tmp_path, name):
    assumptions, claim, _ = CASES[name]
    assert len(derive(tmp_path, assumptions, claim).conclusions) == 1


@pytest.mark.parametrize("name", CASES)
@pytest.mark.thorough
def test_the_false_neighbour_is_not(tmp_path, name):
    assumptions, _, claim = CASES[name]
    with pytest.raises(pac_sym.DerivationError, match="does not go through"):
        derive(tmp_path, assumptions, claim)
