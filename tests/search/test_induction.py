"""Steps by induction, and recurrences unrolled."""

import pytest
from single_steps import check_step, true_and_false

# For each: what comes before, the true step, and the edit that makes it false.
CASES = {
    "additive": (
        "Eq(a[1], 0), ForAll(t, R, a[t + 1] >= a[t] + c)",
        "a[T + 1] >= T * c",
        ("T * c", "(T + 1) * c"),
    ),
    "additive, from 0": (
        "ForAll(t, R, Eq(a[t] - a[t - 1], b[t]))",
        "Eq(a[T], a[0] + Sum(b[s], (s, 1, T)))",
        ("a[0]", "a[1]"),
    ),
    "additive, at each round": (
        "Eq(a[0], 0), ForAll(t, Indices(0, T - 1), a[t + 1] <= a[t] + 1 / T)",
        "ForAll(s, R, a[s] <= s / T)",
        ("s / T", "1 / T"),
    ),
    "additive, with the horizon in each step": (
        "Eq(a[0], 0), ForAll(t, R, a[t] <= a[t - 1] + 1 / sqrt(T))",
        "a[T] <= sqrt(T)",
        ("sqrt(T)", "1"),
    ),
    "monotone": ("ForAll(t, S.Naturals, a[t + 1] <= a[t]), m <= n", "a[n] <= a[m]", ("<=", ">=")),
    "halving": ("Eq(a[0], n), ForAll(t, R, a[t] <= a[t - 1] / 2)", "a[T] <= n / 2**T", ("2**T", "3**T")),
    "halving, and what follows": (
        "Eq(a[0], n), ForAll(t, R, a[t] <= a[t - 1] / 2), a[T] >= 1",
        "2**T <= n",
        ("2**T", "3**T"),
    ),
    "contraction": (
        "gamma < 1, ForAll(t, S.Naturals0, a[t + 1] <= (1 - gamma) * a[t])",
        "a[n] <= (1 - gamma) ** n * a[0]",
        ("a[0]", "a[1]"),
    ),
    "contraction, weakened": (
        "gamma < 1, a[0] >= 0, ForAll(t, S.Naturals0, a[t + 1] <= (1 - gamma) * a[t])",
        "a[n] <= exp(-gamma * n) * a[0]",
        ("-gamma", "-2 * gamma"),
    ),
    "potential": (
        "ForAll(t, R, a[t + 1] <= a[t] * exp(-b[t]))",
        "a[T + 1] <= a[1] * exp(-Sum(b[t], (t, 1, T)))",
        ("-Sum", "Sum"),
    ),
    "to a product": (
        "ForAll(t, R, Eq(a[t + 1], a[t] * (1 - eta * b[t])))",
        "Eq(a[T + 1], a[1] * Product(1 - eta * b[t], (t, 1, T)))",
        ("a[1]", "a[0]"),
    ),
    "below a product": (
        "ForAll(t, R, (b[t] >= 0) & (a[t] <= b[t] * a[t - 1])), Eq(a[0], 1)",
        "Product(b[t], (t, 1, T)) >= a[T]",
        (">=", "<="),
    ),
    "affine": (
        "gamma < 1, ForAll(t, S.Naturals0, a[t + 1] <= gamma * a[t] + B)",
        "a[n] <= gamma**n * a[0] + B * (1 - gamma**n) / (1 - gamma)",
        ("+ B", "- B"),
    ),
    "affine, weakened": (
        "gamma < 1, ForAll(t, S.Naturals0, a[t + 1] <= gamma * a[t] + B)",
        "a[n] <= gamma**n * a[0] + B / (1 - gamma)",
        ("/ (1 - gamma)", ""),
    ),
    "affine, to a sum": (
        "ForAll(t, R, a[t] <= gamma * a[t - 1] + b[t])",
        "a[T] <= gamma**T * a[0] + Sum(gamma ** (T - t) * b[t], (t, 1, T))",
        ("T - t", "t"),
    ),
    "an invariant": (
        "Eq(a[1], 1), ForAll(t, S.Naturals, Eq(a[t + 1], a[t] * exp(b[t])))",
        "a[n] > 0",
        ("> 0", ">= 1"),
    ),
    "weights of each expert": (
        "ForAll(i, Indices(1, m), Eq(F(1, i), 1)), ForAll(t, R, ForAll(i, Indices(1, m), "
        "Eq(F(t + 1, i), F(t, i) * exp(-eta * g(t, i)))))",
        "ForAll(i, Indices(1, m), Eq(F(T + 1, i), exp(-eta * Sum(g(t, i), (t, 1, T)))))",
        ("-eta", "eta"),
    ),
    "base and step are facts": (
        "proof.assume(a[1] <= half, ForAll(k, S.Naturals, Implies(a[k] <= 1 / 2**k, a[k + 1] <= "
        "1 / 2 ** (k + 1))))",
        "a[n] <= 1 / 2**n",
        ("2**n", "3**n"),
    ),
    "a step about a mean": (
        'X = Sample("X")\nproof.assume(Pr(X[0] > 0) <= 0, ForAll(k, R, Implies(Pr(X[k - 1] > 0) <= '
        "(k - 1) * eps, Pr(X[k] > 0) <= k * eps)))",
        "Pr(X[T] > 0) <= T * eps",
        ("T * eps", "eps"),
    ),
    "a step about every point": (
        "ForAll(h, H, F(0, h) >= 0), ForAll(k, S.Naturals0, Implies(ForAll(h, H, F(k, h) >= 0), "
        "ForAll(h, H, F(k + 1, h) >= 0)))",
        "ForAll(h, H, F(n, h) >= 0)",
        (">=", ">"),
    ),
    "Sauer": (
        "ForAll(r, S.Naturals0, (F(r, 0) <= 1) & (F(0, r) <= 1)), ForAll(s, S.Naturals, "
        "ForAll(t, S.Naturals, F(s, t) <= F(s - 1, t) + F(s - 1, t - 1)))",
        "F(m, n) <= Sum(binomial(m, r), (r, 0, n))",
        ("(r, 0, n)", "(r, 1, n)"),
    ),
    "Pascal’s triangle": (
        "ForAll(r, S.Naturals0, (F(r, 0) <= 1) & (F(0, r) <= 1)), ForAll(s, S.Naturals0, "
        "ForAll(t, S.Naturals0, F(s + 1, t + 1) <= F(s, t + 1) + F(s, t)))",
        "F(m, n) <= 2**m",
        ("2**m", "2**n"),
    ),
    "Pascal’s rule under a sum": (
        "",
        "Eq(Sum(binomial(m - 1, r), (r, 0, n)) + Sum(binomial(m - 1, r), (r, 0, n - 1)), "
        "Sum(binomial(m, r), (r, 0, n)))",
        ("n - 1", "n"),
    ),
    "two steps back": (
        "Eq(a[0], 1), Eq(a[1], 1), ForAll(t, S.Naturals, Eq(a[t + 1], a[t] + a[t - 1]))",
        "a[n] <= 2**n",
        ("2**n", "n"),
    ),
    "normalised weights": (
        "Eq(p[1], 1 / m), ForAll(t, R, b[t] > 0), "
        "ForAll(t, R, Eq(p[t + 1], p[t] * exp(-a[t] * y[t]) / b[t]))",
        "Eq(p[T + 1], exp(-Sum(a[t] * y[t], (t, 1, T))) / (m * Product(b[t], (t, 1, T))))",
        ("m * ", ""),
    ),
    "doubling": (
        "a[1] >= 1, ForAll(k, Indices(2, n), 2 * a[k - 1] <= a[k])",
        "2 ** (n - 1) <= a[n]",
        ("n - 1", "n"),
    ),
    "weighted majority": (
        "Eq(a[1], m), ForAll(t, R, a[t + 1] <= Rational(3, 4) * a[t])",
        "a[T + 1] <= m * Rational(3, 4) ** T",
        ("** T", "** (T + 1)"),
    ),
    "logarithms of a potential": (
        "ForAll(t, Indices(0, T), a[t] > 0), ForAll(t, R, log(a[t] / a[t - 1]) <= -eta * b[t] + eta**2 / 8)",
        "log(a[T]) - log(a[0]) <= -eta * Sum(b[t], (t, 1, T)) + T * eta**2 / 8",
        ("T * eta", "eta"),
    ),
    "a potential, by 1 + x ≤ eˣ": (
        "ForAll(t, S.Naturals, (a[t] >= 0) & (a[t + 1] <= a[t] * (1 - eta * b[t])))",
        "a[T + 1] <= a[1] * exp(-eta * Sum(b[t], (t, 1, T)))",
        ("-eta", "-2 * eta"),
    ),
    "distance to a fixed point": (
        "ForAll(t, S.Naturals0, Abs(a[t + 1] - c) <= gamma * Abs(a[t] - c))",
        "Abs(a[n] - c) <= gamma**n * Abs(a[0] - c)",
        ("**n", "** (n + 1)"),
    ),
    "an affine equation": (
        "Eq(a[0], 0), ForAll(k, S.Naturals, Eq(a[k], 2 * a[k - 1] + 1))",
        "Eq(a[n], 2**n - 1)",
        ("- 1", "+ 1"),
    ),
    "a rate of 1/t": (
        "a[1] <= B, ForAll(i, S.Naturals, a[i + 1] <= (1 - 1 / (i + 1)) * a[i])",
        "a[n] <= B / n",
        ("B / n", "B / n**2"),
    ),
    "a recurrence of means": (
        'X = Sample("X")\nproof.assume(ForAll(t, S.Integers, Integrable(X[t])), '
        "ForAll(t, R, Expect(X[t]) <= exp(c) * Expect(X[t - 1])))",
        "Expect(X[T]) <= exp(c * T) * Expect(X[0])",
        ("c * T", "c"),
    ),
    "a step that was proved": (
        "proof.assume(Eq(a[0], 0), ForAll(t, S.Naturals0, Eq(a[t + 1], sqrt(2 + Abs(a[t])))))\n"
        "with proof.fix(k, S.Naturals0), proof.suppose(Abs(a[k]) <= 2):\n    proof.have(Abs(a[k + 1]) <= 2)",
        "Abs(a[n]) <= 2",
        ("<= 2", "<= 1"),
    ),
    "a potential with a drift": (
        "Eq(a[0], m), ForAll(t, R, a[t] <= exp(eta**2 / 8 - eta * b[t]) * a[t - 1])",
        "a[T] <= m * exp(T * eta**2 / 8 - eta * Sum(b[t], (t, 1, T)))",
        ("T * eta", "eta"),
    ),
    "a running mean": (
        "Eq(a[1], b[1]), ForAll(i, S.Naturals, Eq(a[i + 1], a[i] + (b[i + 1] - a[i]) / (i + 1)))",
        "Eq(a[n], Sum(b[t], (t, 1, n)) / n)",
        ("/ n", "/ (n + 1)"),
    ),
    "two recurrences compared": (
        "a[0] <= b[0], ForAll(t, S.Naturals0, (a[t + 1] <= "
        "gamma * a[t] + c) & Eq(b[t + 1], gamma * b[t] + c))",
        "a[n] <= b[n]",
        ("<=", ">="),
    ),
    "a known step, one round on": (
        "f(1) >= 3, ForAll(k, S.Naturals, Implies(f(k) >= 3 * k, f(k + 1) >= 3 * k + 3))",
        "f(n + 1) >= 3 * n",
        ("3 * n", "4 * n"),
    ),
}


@pytest.mark.parametrize("name", CASES)
@true_and_false
def test_the_step_is_proved_and_its_false_neighbour_is_not(tmp_path, monkeypatch, name, is_true):
    check_step(tmp_path, monkeypatch, is_true, *CASES[name])
