"""Steps about moments, series and maxima: each true one is proved, and its false neighbour is not."""

import pytest
from derivation_files import write

import pac_sym
from pac_sym.derive import _engine

SETTING = """
X, Y, xs = RandomVariable("X", "w"), RandomVariable("Y", "w"), Sample("U")
I, f, g, k = SetSymbol("I"), Function("f"), Function("g"), Symbol("k", integer=True)
total, indices = Sum(xs[i], (i, 1, m)), Indices(1, m)
"""
APART = "Independent(i, indices, xs[i]), "
UNIT = "ForAll(i, indices, (0 <= xs[i]) & (xs[i] <= 1))"
MOMENTS = "ForAll(i, indices, Integrable(xs[i]) & Integrable((xs[i] - Expect(xs[i])) ** 2))"
ALMOST = "Eq(Pr((a <= X) & (X <= b)), 1)"

# The assumptions and the claim; then what is put for what, to make it false.
CASES = {
    "the variance of a sum": (
        APART + MOMENTS,
        "Eq(Var(total), Sum(Var(xs[i]), (i, 1, m)))",
        (APART + MOMENTS, MOMENTS + ", Integrable((total - Expect(total)) ** 2)"),
    ),
    "the variance of an average": (
        "IID(xs, X, m), Integrable(X), Integrable(X**2), " + UNIT,
        "Eq(Var(total / m), Sum(Var(xs[i]), (i, 1, m)) / m**2)",
        ("/ m**2", "/ m"),
    ),
    "a generating function": (
        APART + UNIT,
        "Eq(Expect(exp(t * total + a)), exp(a) * Product(Expect(exp(t * xs[i])), (i, 1, m)))",
        (APART, ""),
    ),
    "bounds with probability 1": (
        ALMOST,
        "Expect(X) <= b",
        ("<= b)), 1)", "<= b)), Rational(9, 10)), Integrable(X)"),
    ),
    "a chord": (
        "0 <= t, t <= 1",
        "exp(t * a + (1 - t) * b) <= t * exp(a) + (1 - t) * exp(b)",
        ("t <= 1", "t <= 2"),
    ),
    "another spelling": (
        "Integrable(exp(t * X)), Integrable(exp(-t * X)), Expect(exp(t * X)) <= 2",
        "r'\\mathbb{E}[e^{(-t)(-X)}] \\le 2'",
        ("(-t)", "t"),
    ),
    "the comparison test": (
        "Summable(t, I, g(t)), ForAll(t, I, (0 <= f(t)) & (f(t) <= 2 * g(t)))",
        "Summable(t, I, f(t))",
        ("(0 <= f(t)) & ", ""),
    ),
    "the binomial theorem": (
        "",
        "Eq(Sum(binomial(n, k) * a**k * b ** (n - k), (k, 0, n)), (a + b) ** n)",
        ("(a + b)", "(a - b)"),
    ),
    "induction over a sum": ("", "Eq(Sum(i**2, (i, 1, n)), n * (n + 1) * (2 * n + 1) / 6)", ("/ 6", "/ 5")),
    "an inequality by induction": ("", "Sum(1 / i**2, (i, 1, n)) <= 2 - 1 / n", ("2 - 1 / n", "2 - 2 / n")),
    "the best multiplier": (
        "a >= 0, b >= 0, ForAll(eps, S.Reals, t <= a / eps + b * eps)",
        "t <= 2 * sqrt(a * b)",
        ("2 * sqrt", "sqrt"),
    ),
    "a maximum": (
        "Finite(I), Card(I) >= 1",
        "exp(Sup(t, I, f(t))) <= SumOver(t, I, exp(f(t)))",
        ("<= SumOver", "< SumOver"),
    ),
    "three events": (
        "IndependentOf(X, Y)",
        "Eq(Pr((X > 0) & (Y > 0) & (X < 1)), Pr((X > 0) & (X < 1)) * Pr(Y > 0))",
        ("IndependentOf(X, Y)", ""),
    ),
}


@pytest.fixture(autouse=True)
def with_little_work(monkeypatch):
    monkeypatch.setattr(_engine, "diagnose", lambda *arguments: [])
    monkeypatch.setattr(_engine, "_STEP_WORK", 400)


def source(name):
    return SETTING + "proof.assume({})\nproof.conclude({})".format(*CASES[name])


@pytest.mark.parametrize("name", CASES)
def test_the_true_step_is_proved(tmp_path, name):
    assert len(pac_sym.load(write(tmp_path, source(name))).conclusions) == 1


@pytest.mark.parametrize("name", CASES)
@pytest.mark.thorough
def test_the_false_neighbour_is_not(tmp_path, name):
    with pytest.raises(pac_sym.DerivationError, match="does not go through"):
        pac_sym.load(write(tmp_path, source(name).replace(*CASES[name][2])))
