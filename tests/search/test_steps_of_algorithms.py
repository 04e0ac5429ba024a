"""Steps that the analyses of halving, boosting, bandits and stability take."""

import pytest
from single_steps import check_step, true_and_false

SPACES = """
V = SetSymbol("V")
proof.assume(Finite(H), Eq(V[1], H), ForAll(t, R, Eq(V[t + 1], SetOf(h, V[t], Eq(h(t), y[t])))))
"""
COUNTED = SPACES + "proof.assume(In(k, R), Finite(V[k]))"
ARMS = """
xs, ys, X, Y = Sample("X", "A"), Sample("Y", "B"), RandomVariable("X", "A"), RandomVariable("Y", "B")
proof.assume(IID(xs, X, T), IID(ys, Y, T), X >= 0, X <= 1, Y >= 0, Y <= 1, Eq(Expect(X), Expect(Y)))
"""
MARTINGALE = """
X, Y = RandomVariable("X", "S"), RandomVariable("Y", "S")
proof.assume(Abs(X) <= B, Eq(Expect(X, given=Y), 0))
"""
CASES = {
    "a family of sets shrinks": (COUNTED, "Card(V[k + 1]) <= Card(V[k])", ("<=", ">=")),
    "a member stays in the family": (
        SPACES + "proof.assume(In(k, R), In(h, V[k]), Eq(h(k), y[k]))",
        "In(h, V[k + 1])",
        ("k + 1", "k + 2"),
    ),
    "equal sets have one size": (SPACES, "Eq(Card(V[1]), Card(H))", ("Card(H)", "Card(H) + 1")),
    "a condition splits a set": (
        "Finite(H)",
        "Eq(Card(SetOf(h, H, f(h) > 0)) + Card(SetOf(h, H, f(h) <= 0)), Card(H))",
        ("<= 0", "< 0"),
    ),
    "an update with a normaliser": (
        "Eq(p[1], 1), ForAll(t, R, (a[t] > 0) & Eq(a[t] * p[t + 1], p[t] * b[t]))",
        "Eq(p[T + 1], Product(b[t], (t, 1, T)) / Product(a[t], (t, 1, T)))",
        ("p[T + 1]", "2 * p[T + 1]"),
    ),
    "a product as a factor of a sum": (
        "ForAll(t, R, Eq(p[t], y[t] * Product(a[s], (s, 1, d))))",
        "Eq(Sum(p[t], (t, 1, T)), Product(a[s], (s, 1, d)) * Sum(y[t], (t, 1, T)))",
        ("p[t]", "2 * p[t]"),
    ),
    "samples that differ in one place": (
        "In(j, R), ForAll(t, R, Implies(Ne(t, j), Eq(a[t], b[t])))",
        "Eq(Sum(f(a[t]) - f(b[t]), (t, 1, T)), f(a[j]) - f(b[j]))",
        ("f(a[j]) - f(b[j])", "0"),
    ),
    "a difference of two samples": (
        ARMS,
        "Pr(Sum(ys[t] - xs[t], (t, 1, T)) >= T * gamma) <= exp(-T * gamma**2 / 2)",
        ("**2 / 2", "**2 * 2"),
    ),
    "Hoeffding's lemma under a conditional mean": (
        MARTINGALE,
        "Expect(exp(eta * X), given=Y) <= exp(eta**2 * B**2 / 2)",
        ("**2 / 2", "**2 / 3"),
    ),
    "a root that a fact about rounds keeps real": (
        "ForAll(t, R, (0 < a[t]) & (a[t] <= half - gamma))",
        "sqrt(1 - 4 * gamma**2) <= exp(-2 * gamma**2)",
        ("-2 *", "-3 *"),
    ),
}


@pytest.mark.parametrize("name", CASES)
@true_and_false
def test_the_step_is_proved_and_its_false_neighbour_is_not(tmp_path, monkeypatch, name, is_true):
    before, claim, edit = CASES[name]
    check_step(tmp_path, monkeypatch, is_true, before, claim, edit)
