"""Steps about finite sums and products."""

import pytest
from single_steps import check_step, true_and_false

# For each: what comes before, the true step, and the edit that makes it false.
CASES = {
    "last term": ("", "Eq(Sum(a[t], (t, 1, n)), Sum(a[t], (t, 1, n - 1)) + a[n])", ("a[n]", "a[n - 1]")),
    "first term": ("", "Eq(Sum(a[t], (t, 0, n)), a[0] + Sum(a[s], (s, 1, n)))", ("a[0]", "a[1]")),
    "both ends": (
        "",
        "Eq(Sum(c * a[t], (t, 0, n + 1)) - c * a[0], c * (Sum(a[t], (t, 1, n)) + a[n + 1]))",
        ("a[n + 1]", "a[n]"),
    ),
    "two last terms": (
        "",
        "Eq(Sum(a[t] / n, (t, 1, n + 2)), (a[n + 1] + a[n + 2]) / n + Sum(a[t] / n, (t, 1, n)))",
        ("a[n + 2]", "a[n]"),
    ),
    "first factor": ("", "Eq(Product(a[t], (t, 1, n)), a[1] * Product(a[t], (t, 2, n)))", ("a[1]", "a[2]")),
    "first term dropped": ("a[0] >= 0", "Sum(a[t], (t, 0, n)) >= Sum(a[t], (t, 1, n))", (">=", "<=")),
    "split": (
        "m <= n",
        "Eq(Sum(a[t], (t, 1, n)), Sum(a[t], (t, 1, m)) + Sum(a[t], (t, m + 1, n)))",
        ("m + 1", "m"),
    ),
    "split in halves": (
        "",
        "Eq(Sum(a[t], (t, 1, 2 * m)) - Sum(a[t], (t, 1, m)), Sum(a[m + t], (t, 1, m)))",
        ("m + t", "t"),
    ),
    "split product": (
        "m <= n",
        "Eq(Product(a[t], (t, 0, m - 1)) * Product(a[t], (t, m, n)), Product(a[t], (t, 0, n)))",
        ("m - 1", "m"),
    ),
    "shift": ("", "Eq(Sum(a[r], (r, 0, n - 1)), Sum(a[r - 1], (r, 1, n)))", ("r - 1", "r")),
    "shift with a weight": (
        "",
        "Eq(Sum((t + 1) * a[t + 1], (t, 0, n - 1)), Sum(s * a[s], (s, 1, n)))",
        ("(t + 1) *", "t *"),
    ),
    "shift by a variable": (
        "",
        "Eq(Sum(a[t], (t, m + 1, m + n)), Sum(a[t + m], (t, 1, n)))",
        ("t + m", "t + n"),
    ),
    "shift and compare": (
        "ForAll(t, R, a[t] <= b[t])",
        "Sum(a[t + 1], (t, 0, T - 1)) <= Sum(b[t], (t, 1, T))",
        ("t + 1", "t"),
    ),
    "reversal": ("", "Eq(Sum(a[n - t], (t, 0, n)), Sum(a[t], (t, 0, n)))", ("n - t", "n + 1 - t")),
    "reversed powers": (
        "",
        "Eq(Sum(gamma ** (T - t), (t, 1, T)), Sum(gamma**s, (s, 0, T - 1)))",
        ("T - 1", "T"),
    ),
    "telescoping": ("", "Eq(Sum(a[t] - a[t + 1], (t, 1, n)), a[1] - a[n + 1])", ("a[n + 1]", "a[n]")),
    "telescoping backwards": (
        "m <= n",
        "Eq(a[n] - a[m - 1], Sum(a[t] - a[t - 1], (t, m, n)))",
        ("m - 1", "m"),
    ),
    "telescoping squares": (
        "",
        "Sum(((a[t] - c) ** 2 - (a[t + 1] - c) ** 2) / (2 * eta) + eta / T, (t, 1, T)) <= "
        "(a[1] - c) ** 2 / (2 * eta) + eta",
        ("+ eta / T", "+ eta"),
    ),
    "telescoping with a weight": (
        "",
        "Eq(Sum((t + 1) * a[t + 1] - t * a[t], (t, 0, n - 1)), n * a[n])",
        ("n * a[n]", "a[n]"),
    ),
    "telescoping logarithms": (
        "ForAll(t, Indices(1, T + 1), a[t] > 0)",
        "Eq(Sum(log(a[t + 1] / a[t]), (t, 1, T)), log(a[T + 1]) - log(a[1]))",
        ("- log", "+ log"),
    ),
    "telescoping bounds": (
        "ForAll(t, R, b[t] <= a[t] - a[t + 1] + c), a[T + 1] >= 0",
        "Sum(b[t], (t, 1, T)) <= a[1] + c * T",
        ("c * T", "c"),
    ),
    "telescoping product": (
        "ForAll(t, Indices(0, T), a[t] > 0)",
        "Eq(Product(a[t] / a[t - 1], (t, 1, T)), a[T] / a[0])",
        ("a[0]", "a[1]"),
    ),
    "two sums that cancel": (
        "",
        "Eq(Sum(a[t + 1], (t, 1, n)) - Sum(a[t], (t, 1, n)), a[n + 1] - a[1])",
        ("a[1]", "a[2]"),
    ),
    "summation by parts": (
        "",
        "Eq(Sum(b[t] * (a[t] - a[t + 1]), (t, 1, n)), "
        "a[1] * b[1] - a[n + 1] * b[n] + Sum(a[t] * (b[t] - b[t - 1]), (t, 2, n)))",
        ("b[n]", "b[n + 1]"),
    ),
    "partial fractions": ("", "Eq(Sum(1 / (i * (i + 1)), (i, 1, n)), 1 - 1 / (n + 1))", ("1 - 1", "2 - 1")),
    "inverse roots": ("", "Sum(1 / sqrt(i), (i, 1, n)) <= 2 * sqrt(n)", ("2 *", "")),
    "a condition": (
        "Finite(H)",
        "Eq(SumOver(h, SetOf(h, H, f(h) > 0), g(h)), SumOver(h, H, g(h) * Indicator(f(h) > 0)))",
        ("Indicator(f", "Indicator(g"),
    ),
    "counting": (
        "",
        "Eq(Card(SetOf(t, R, a[t] > 0)), Sum(Indicator(a[t] > 0), (t, 1, T)))",
        ("Indicator(a", "Indicator(b"),
    ),
    "two cases": (
        "Finite(H)",
        "Eq(SumOver(h, H, g(h)), SumOver(h, SetOf(h, H, f(h) > 0), "
        "g(h)) + SumOver(h, SetOf(h, H, f(h) <= 0), g(h)))",
        ("<=", "<"),
    ),
    "one index counts": ("m <= n", "Eq(Sum(Indicator(Eq(t, m)) * a[t], (t, 1, n)), a[m])", ("a[m]", "a[n]")),
    "exchange": (
        "Finite(H)",
        "Eq(Sum(SumOver(h, H, f(h) * F(t, h)), (t, 1, T)), SumOver(h, H, f(h) * Sum(F(t, h), (t, 1, T))))",
        ("f(h) * F", "F"),
    ),
    "exchange in a triangle": (
        "",
        "Eq(Sum(Sum(F(s, t), (s, 1, t)), (t, 1, n)), Sum(Sum(F(s, t), (t, s, n)), (s, 1, n)))",
        ("(t, s, n)", "(t, 1, s)"),
    ),
    "product of sums": (
        "",
        "Eq(Sum(a[s], (s, 1, m)) * Sum(b[t], (t, 0, n)), Sum(Sum(a[s] * b[t], (t, 0, n)), (s, 1, m)))",
        ("a[s] * b[t]", "a[s] * b[s]"),
    ),
    "square of a sum": (
        "",
        "Eq(Sum(Sum((a[s] - a[t]) ** 2, (t, 1, n)), (s, 1, n)), "
        "2 * n * Sum(a[t] ** 2, (t, 1, n)) - 2 * Sum(a[t], (t, 1, n)) ** 2)",
        ("2 * n", "n"),
    ),
    "positive": (
        "Finite(H), Card(H) >= 1, ForAll(h, H, f(h) > 0)",
        "SumOver(h, H, f(h)) > 0",
        ("> 0", "> 1"),
    ),
    "positive, with a member": (
        "Finite(H), In(c, H)",
        "1 / SumOver(h, H, exp(-eta * f(h))) > 0",
        ("> 0", "> 1"),
    ),
    "one positive term": ("ForAll(t, R, a[t] >= 0), a[1] > 0", "Sum(a[t], (t, 1, T)) > 0", ("> 0", "> a[1]")),
    "strictly smaller terms": (
        "ForAll(t, R, a[t] < b[t])",
        "Sum(a[t], (t, 1, T)) < Sum(b[t], (t, 1, T))",
        ("a[t]", "a[t] + 1"),
    ),
    "triangle": ("", "Abs(Sum(a[t], (t, 1, n))) <= Sum(Abs(a[t]), (t, 1, n))", ("<=", ">=")),
    "triangle with weights": (
        "ForAll(t, R, (p[t] >= 0) & (Abs(a[t]) <= B))",
        "Abs(Sum(p[t] * a[t], (t, 1, T))) / T <= B * Sum(p[t], (t, 1, T)) / T",
        ("B *", ""),
    ),
    "triangle for a difference": (
        "Finite(H)",
        "Abs(SumOver(h, H, f(h)) - SumOver(h, H, g(h))) <= SumOver(h, H, Abs(f(h) - g(h)))",
        ("f(h) - g(h)", "f(h) + g(h)"),
    ),
    "Cauchy–Schwarz": (
        "",
        "Sum(a[i] * b[i], (i, 1, n)) ** 2 <= Sum(a[i] ** 2, (i, 1, n)) * Sum(b[i] ** 2, (i, 1, n))",
        ("<=", ">="),
    ),
    "Cauchy–Schwarz with roots": (
        "Finite(H)",
        "sqrt(SumOver(h, H, f(h) ** 2)) * sqrt(SumOver(h, H, g(h) ** 2)) >= SumOver(h, H, Abs(f(h) * g(h)))",
        (">=", ">= 2 *"),
    ),
    "Cauchy–Schwarz against ones": (
        "",
        "Sum(a[t], (t, 1, n)) ** 2 <= n * Sum(a[t] ** 2, (t, 1, n))",
        ("n *", ""),
    ),
    "a sum of roots": (
        "ForAll(t, R, a[t] >= 0)",
        "Sum(sqrt(a[t]), (t, 1, T)) <= sqrt(T * Sum(a[t], (t, 1, T)))",
        ("T *", ""),
    ),
    "Cauchy–Schwarz with weights": (
        "ForAll(t, R, p[t] >= 0), Eq(Sum(p[t], (t, 1, T)), 1)",
        "Sum(p[t] * a[t], (t, 1, T)) ** 2 <= Sum(p[t] * a[t] ** 2, (t, 1, T))",
        ("<=", ">="),
    ),
    "Cauchy–Schwarz with quotients": (
        "ForAll(t, R, b[t] > 0)",
        "Sum(a[t] ** 2 / b[t], (t, 1, T)) >= Sum(a[t], (t, 1, T)) ** 2 / Sum(b[t], (t, 1, T))",
        (">=", "<="),
    ),
    "last term moved across": (
        "",
        "Eq(Sum(a[k] ** 2, (k, 0, m + 1)) - a[m + 1] ** 2, Sum(a[j] ** 2, (j, 0, m)))",
        ("a[m + 1]", "a[m]"),
    ),
    "a running average": (
        "",
        "Eq(Sum(a[t], (t, 1, n + 1)) / (n + 1), "
        "n / (n + 1) * (Sum(a[t], (t, 1, n)) / n) + a[n + 1] / (n + 1))",
        ("n / (n + 1)", "n"),
    ),
    "named partial sums": (
        'L = proof.define("L", n, Sum(a[t], (t, 1, n)))',
        "Eq(L(T + 1), L(T) + a[T + 1])",
        ("a[T + 1]", "a[T]"),
    ),
    "a last term in an exponent": (
        "",
        "Eq(exp(-eta * Sum(a[s], (s, 1, T))), exp(-eta * Sum(a[s], (s, 1, T - 1))) * exp(-eta * a[T]))",
        ("a[T]", "a[1]"),
    ),
    "a last term in an inner sum": (
        "Finite(H)",
        "Eq(SumOver(h, H, exp(-Sum(F(s, h), (s, 1, T)))), SumOver(h, H, exp(-Sum(F(s, h), "
        "(s, 1, T - 1))) * exp(-F(T, h))))",
        ("F(T, h)", "F(1, h)"),
    ),
    "three pieces": (
        "m < n",
        "Eq(Sum(a[t], (t, 1, n)), Sum(a[t], (t, 1, m - 1)) + a[m] + Sum(a[t], (t, m + 1, n)))",
        ("a[m]", "a[n]"),
    ),
    "a tail is smaller": (
        "m <= n, ForAll(t, S.Naturals, a[t] >= 0)",
        "Sum(a[t], (t, m, n)) <= Sum(a[t], (t, 1, n))",
        ("<=", ">="),
    ),
    "a shift by two": (
        "",
        "Eq(Sum(2 ** (k - 2) * a[k], (k, 2, n + 2)), Sum(2**j * a[j + 2], (j, 0, n)))",
        ("j + 2", "j + 1"),
    ),
    "a shifted product": (
        "",
        "Eq(Product(1 + a[k + 1], (k, 0, n - 1)), Product(1 + a[k], (k, 1, n)))",
        ("k + 1", "k"),
    ),
    "a convolution": (
        "",
        "Eq(Sum(a[k] * b[n - k], (k, 0, n)), Sum(a[n - k] * b[k], (k, 0, n)))",
        ("b[k]", "a[k]"),
    ),
    "telescoping roots": ("", "Eq(Sum(sqrt(i) - sqrt(i - 1), (i, 1, n)), sqrt(n))", ("sqrt(n)", "n")),
    "telescoping a named potential": (
        'P = proof.define("P", t, (a[t] - c) ** 2 / 2)',
        "Sum(P(t) - P(t + 1), (t, 0, T - 1)) / eta <= P(0) / eta",
        ("P(0)", "P(1)"),
    ),
    "telescoping means": (
        'X = Sample("X")\nproof.assume(ForAll(t, S.Integers, Integrable(X[t])))',
        "Eq(Sum(Expect(X[t + 1]) - Expect(X[t]), (t, 1, T)), Expect(X[T + 1]) - Expect(X[1]))",
        ("X[1]", "X[0]"),
    ),
    "descent adds up": (
        "ForAll(t, Indices(0, T - 1), f(a[t + 1]) <= f(a[t]) - eta / 2 * b[t] ** 2), "
        "ForAll(x0, S.Reals, f(x0) >= c)",
        "Sum(b[t] ** 2, (t, 0, T - 1)) <= 2 * (f(a[0]) - c) / eta",
        ("2 * (f", "(f"),
    ),
    "a telescoping quotient": ("", "Eq(Product((i + 1) / i, (i, 1, n)), n + 1)", ("n + 1)", "n)")),
    "a harmonic bound": ("", "Sum(1 / i, (i, 1, n)) <= 1 + log(n)", ("1 + log", "log")),
    "a geometric sum": ("gamma < 1", "Sum(gamma**k, (k, 0, n - 1)) <= 1 / (1 - gamma)", ("<=", ">=")),
    "the logarithm of a product": (
        "ForAll(t, R, a[t] > 0)",
        "Eq(log(Product(a[t], (t, 1, T))), Sum(log(a[t]), (t, 1, T)))",
        ("log(a[t])", "a[t]"),
    ),
    "a product of products": (
        "",
        "Eq(Product(a[t] * b[t], (t, 1, T)), Product(a[t], (t, 1, T)) * Product(b[t], (t, 1, T)))",
        ("a[t] * b", "a[t] + b"),
    ),
    "weights of the mistakes": (
        "ForAll(i, R, p[i] >= 0)",
        "SumOver(h, SetOf(h, R, Ne(a[h], y[h])), p[h]) <= Sum(p[i], (i, 1, T))",
        ("<=", ">="),
    ),
    "counting the large terms": (
        "Finite(H), ForAll(h, H, f(h) >= 0)",
        "eta * Card(SetOf(h, H, f(h) >= eta)) <= SumOver(h, H, f(h))",
        ("eta *", "2 * eta *"),
    ),
    "one term taken out": (
        "Finite(H), In(c, H)",
        "Eq(SumOver(h, H, f(h)), f(c) + SumOver(h, SetOf(h, H, Ne(h, c)), f(h)))",
        ("f(c) +", ""),
    ),
    "exchange and bound": (
        "Finite(H), ForAll(t, R, Eq(SumOver(h, H, F(t, h)), 1))",
        "Eq(SumOver(h, H, Sum(F(t, h), (t, 1, T))), T)",
        ("), T)", "), 1)"),
    ),
    "a logarithm of a partition sum": (
        "Finite(H), In(c, H)",
        "log(SumOver(h, H, exp(f(h)))) >= f(c)",
        (">=", "<="),
    ),
    "the mean absolute value": (
        "",
        "Sum(Abs(a[i]), (i, 1, n)) / n <= sqrt(Sum(a[i] ** 2, (i, 1, n)) / n)",
        ("<=", ">="),
    ),
    "Cauchy–Schwarz by names": (
        'U = proof.define("U", Sum(a[k] ** 2, (k, 0, n)))\nV = proof.define("V", Sum(b[k] ** 2, (k, 0, n)))',
        "Sum(b[k] * a[k], (k, 0, n)) <= sqrt(U * V)",
        ("U * V", "U"),
    ),
    "Cauchy–Schwarz with a factor": (
        "",
        "(Sum(2 * a[i] * b[i], (i, 1, n)) / n) ** 2 <= "
        "4 * Sum(a[i] ** 2 / n, (i, 1, n)) * Sum(b[i] ** 2 / n, (i, 1, n))",
        ("4 *", "2 *"),
    ),
    "a split among other sums": (
        "m <= T",
        "Eq(Sum(a[t] - b[t], (t, 1, T)) - Sum(a[t], (t, m + 1, T)), "
        "Sum(a[t], (t, 1, m)) - Sum(b[t], (t, 1, T)))",
        ("m + 1", "m"),
    ),
    "a split with a bounded piece": (
        "ForAll(t, R, a[t] <= 1), m <= T",
        "Sum(a[t], (t, 1, T)) <= m + Sum(a[t], (t, m + 1, T))",
        ("<= m +", "<= 1 +"),
    ),
    "regret adds up": (
        "ForAll(t, R, f(a[t]) - f(c) <= (b[t] - b[t + 1]) / (2 * eta) + eta * y[t] ** 2 / 2), "
        "ForAll(t, R, Abs(y[t]) <= G), b[T + 1] >= 0",
        "Sum(f(a[t]) - f(c), (t, 1, T)) <= b[1] / (2 * eta) + eta * T * G**2 / 2",
        ("T * G", "G"),
    ),
    "a sum of partial sums": (
        "",
        "Eq(Sum(Sum(a[s], (s, 1, t)), (t, 1, n)), Sum((n - s + 1) * a[s], (s, 1, n)))",
        ("- s + 1", "- s"),
    ),
    "some positive term": (
        "Finite(H), Exists(h, H, f(h) > 0), ForAll(h, H, f(h) >= 0)",
        "SumOver(h, H, f(h)) > 0",
        ("> 0", "> 1"),
    ),
    "a positive average": (
        "Finite(H), Card(H) > 0, ForAll(h, H, g(h) > 0)",
        "0 < SumOver(h, H, g(h) * exp(eta * f(h))) / Card(H)",
        ("0 <", "1 <"),
    ),
    "a sum against its reciprocals": (
        "ForAll(t, R, p[t] > 0)",
        "T**2 <= Sum(p[t], (t, 1, T)) * Sum(1 / p[t], (t, 1, T))",
        ("T**2", "T**3"),
    ),
    "Minkowski": (
        "",
        "sqrt(Sum((a[i] + b[i]) ** 2, (i, 1, n))) <= "
        "sqrt(Sum(a[i] ** 2, (i, 1, n))) + sqrt(Sum(b[i] ** 2, (i, 1, n)))",
        ("<=", ">="),
    ),
    "one sum against another": (
        "ForAll(t, R, a[t] <= b[t])",
        "exp(Sum(a[t], (t, 1, T))) / 2 <= exp(Sum(b[t], (t, 1, T)))",
        ("/ 2", "* 2"),
    ),
    "exponents compared": (
        "ForAll(t, R, a[t] <= c)",
        "exp(Sum(a[t], (t, 1, T))) <= exp(c) ** T",
        ("** T", ""),
    ),
    "below a logarithm": (
        "Finite(H), In(c, H)",
        "f(c) <= log(SumOver(h, H, exp(eta * f(h)))) / eta",
        ("<=", ">="),
    ),
    "a diagonal": (
        "ForAll(s, R, ForAll(t, R, Implies(Ne(s, t), Eq(F(s, t), 0))))",
        "Eq(Sum(Sum(F(s, t), (t, 1, T)), (s, 1, T)), Sum(F(s, s), (s, 1, T)))",
        ("F(s, s)", "F(s, 1)"),
    ),
    "normalised by a name": (
        'proof.assume(ForAll(t, R, a[t] > 0))\nq = proof.define("q", s, a[s] / Sum(a[t], (t, 1, T)))',
        "Eq(Sum(q(s), (s, 1, T)), 1)",
        (")), 1)", ")), 2)"),
    ),
}


@pytest.mark.parametrize("name", CASES)
@true_and_false
def test_the_step_is_proved_and_its_false_neighbour_is_not(tmp_path, monkeypatch, name, is_true):
    check_step(tmp_path, monkeypatch, is_true, *CASES[name])
