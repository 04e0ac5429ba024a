"""A SymPy expression prints as a textbook would write it."""

import pytest
import sympy
from sympy import Abs, And, Eq, Function, Ne, Rational, Sum, exp, log, sqrt, symbols

from pac_sym.latex import verified_latex
from pac_sym.symbolic import Card, Hypothesis, Indicator, Sample, SetSymbol, from_sympy

eps, delta, eta, eta_prime = symbols("epsilon delta eta eta_prime", positive=True)
m, n = symbols("m n", positive=True, integer=True)
a, b, t = symbols("a b t", real=True)
i = symbols("i", integer=True)
h, c, x, size = Hypothesis("h"), Hypothesis("c"), Sample("x"), Card(SetSymbol("H"))
R, R_hat, d_hat = (Function(name, real=True)(h) for name in ("R", "R_hat", "d_hat"))


@pytest.mark.parametrize(
    ("expr", "latex"),
    [
        (1 - eps * m, r"1 - \epsilon m"),
        (eta + R * (1 - 2 * eta), r"\eta + R(h)(1 - 2\eta)"),
        (R * (1 - eta) + (1 - R) * eta, r"R(h)(1 - \eta) + (1 - R(h))\eta"),
        (log(size) + log(1 / delta), r"\ln|H| + \ln\frac{1}{\delta}"),
        ((log(size) + log(1 / delta)) / eps, r"\frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)"),
        (
            (n * log(3) + log(1 / delta)) / eps,
            r"\frac{1}{\epsilon}\left(n \ln 3 + \ln\frac{1}{\delta}\right)",
        ),
        (
            2 / (eps**2 * (1 - 2 * eta_prime) ** 2) * (log(size) + log(2 / delta)),
            r"\frac{2}{\epsilon^2(1 - 2\eta')^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)",
        ),
        (sqrt((log(size) + log(2 / delta)) / (2 * m)), r"\sqrt{\frac{\ln|H| + \ln\frac{2}{\delta}}{2m}}"),
        (R_hat + sqrt(log(2 / delta) / (2 * m)), r"\widehat{R}(h) + \sqrt{\frac{\ln\frac{2}{\delta}}{2m}}"),
        (sqrt(log(2 / delta) / (2 * t)), r"\sqrt{\frac{\ln\frac{2}{\delta}}{2t}}"),
        (sqrt(2 * log(size) / m), r"\sqrt{\frac{2 \ln|H|}{m}}"),
        (sqrt(a) * sqrt(b), r"\sqrt{a}\sqrt{b}"),
        (sqrt(2) / 2, r"\frac{\sqrt{2}}{2}"),
        (eps * (1 - 2 * eta_prime) / 2, r"\frac{\epsilon(1 - 2\eta')}{2}"),
        (
            Sum(Indicator(Ne(h(x[i]), c(x[i]))), (i, 1, m)) / m,
            r"\frac{1}{m}\sum_{i=1}^{m} \mathbf{1}[h(x_i) \ne c(x_i)]",
        ),
        (size * (1 - eps) ** m, r"|H|(1 - \epsilon)^m"),
        (2 * size * exp(-2 * m * eps**2), r"2|H|e^{-2m\epsilon^2}"),
        (exp(-m * eps), r"e^{-m\epsilon}"),
        (exp(-2 * eps**2 / m), r"e^{-2\epsilon^2/m}"),
        (exp(-2 * t**2 / Sum(x[i], (i, 1, m))), r"\exp\left(-\frac{2t^2}{\sum_{i=1}^{m} x_i}\right)"),
        (2 * delta / 3, r"\frac{2\delta}{3}"),
        (m * R_hat, r"m\widehat{R}(h)"),
        (d_hat - eta, r"\hat{d}(h) - \eta"),
        (1 + t + t**2 / 2, r"1 + t + \frac{t^2}{2}"),
        (m * (m + 1) / 2, r"\frac{m(m + 1)}{2}"),
        (-a - 1, "-a - 1"),
        (a ** Rational(1, 3), "a^{1/3}"),
        (2**-n, "2^{-n}"),
        (0.05 * a, "0.05a"),
        (sympy.cosh(a), r"\cosh a"),
        (Abs(R - R_hat) > eps, r"|R(h) - \widehat{R}(h)| > \epsilon"),
        (And(a < 1, 0 < a), "0 < a < 1"),
        (And(0 < a, a <= b, b < Rational(1, 2)), r"0 < a \le b < \frac{1}{2}"),
        (Eq(a, 0) | Eq(a, 1), r"a \in \{0,1\}"),
    ],
)
def test_form(expr, latex):
    assert verified_latex(from_sympy(expr)) == latex
