"""The tables of docs/reference/notation.md on checked documents hold."""

import re
from pathlib import Path

import pytest
from formulas.formula_samples import links, reading

from pac_sym.latex import to_text

PAGE = (Path(__file__).parents[2] / "docs/reference/notation.md").read_text(encoding="utf-8")
USUAL = [  # spellings that the page names without giving their reading
    (r"2exp(-t) + log n", "2 exp(−t) + ln n"),
    (r"\eta’ + \eta^{\prime 2}", "η′ + η′²"),
    (r"\mid u - v \mid", "|u − v|"),
    (r"{1 \over n} + 0{,}5", "1/n + 0.5"),
    (r"P(W > t) + \mathop{Pr}[W > t] + \mathbf{P}\{W > t\}", "Pr[W > t] + Pr[W > t] + Pr[W > t]"),
    (r"E(W) + \operatorname{E}[W] + \mathbb{E}W^2", "E[W] + E[W] + E[W²]"),
    (r"1_{\{W > t\}} + \mathbb{I}(W > t)", "1[W > t] + 1[W > t]"),
    (r"\Pr[A_1 \cup \dots \cup A_k]", "Pr[∃i ∈ {1,…,k}: A_i]"),
    (r"u_1 + u_2 + \cdots + u_n", "∑_{i=1}^n u_i"),
    (r"\max_{1 \le i \le n} u_i", "sup_{i∈{1,…,n}} u_i"),
    (r"10,000 + 1.5e-3 + 5\%", "10000 + 1.5 · 10^(−3) + 5/100"),
    (r"½ 𝑥 + \E[W] + \eps", "(1/2)x + E[W] + ε"),
    (r"n(n-1) \cdots (n-k+1)", "∏_{i=0}^{k − 1} (n − i)"),
    (r"\begin{cases} 1 & \text{if } u > 0 \\ 0 & \text{otherwise} \end{cases}", "1[u > 0]"),
    (r"\begin{cases} u, & u > 0 \\ v, & \text{else} \end{cases}", "u · 1[u > 0] + v(1 − 1[u > 0])"),
    (r"E[Z_k \mid Z_1, \dots, Z_{k-1}] + Var(W \mid Y)", "E[Z_k | Z_1, …, Z_{k − 1}] + Var[W | Y]"),
    (r"\int_0^1 \mathrm{d}x \, x^2 + \int_1^\infty \frac{dx}{x^2}", "∫_0^1 x² dx + ∫_1^∞ 1/x² dx"),
    (r"\frac{\partial}{\partial x} (xy) + \frac{d^2 f(x)}{dx^2}", "d/dx (xy) + f′′(x)"),
    (r"x^3 \Big|_{x=1}^{x=2}", "2³ − 1³"),
    (r"\sum_{1 \le i < j \le n} u_i u_j", "∑_{i=1}^n ∑_{j=i + 1}^n u_i u_j"),
    (r"\sum_{s \in \{0, 1\}} f(s)", "f(0) + f(1)"),
    (r"\begin{pmatrix} n \\ k \end{pmatrix} + {}^nC_2", "binom(n, k) + binom(n, 2)"),
]


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n#")[0]
    found = [
        re.findall(r"`(.*?)`", line.replace(r"\|", "|")) for line in section.splitlines() if line[:1] == "|"
    ]
    return [cells for cells in found if cells]


@pytest.mark.parametrize(("written", "expected"), [*rows("Spellings"), *USUAL])
def test_spellings(written, expected):
    assert to_text(links(f"q = {written}")[0].right) == expected


@pytest.mark.parametrize(("written", "usual", "other"), rows("Several readings"))
def test_several_readings(written, usual, other):
    (link,) = links(f"q = {written}")
    assert [to_text(each.right) for each in (link, *link.alternatives)] == [usual, other]


@pytest.mark.parametrize("row", rows("Typing slips"))
def test_slips(row):
    assert [notice.code for notice in reading(row[0]).notices] == ["malformed"]


@pytest.mark.parametrize(
    "written",
    [
        r"2 + 4 + \dots + 64",
        r"u_1 + u_3 + \dots + u_n",
        r"u_1 - u_2 + \dots + u_n",
        r"\frac12 + \frac14 + \dots",
        r"u + v \wedge w",
    ],
)
def test_what_is_unclear_is_unread(written):
    (link,) = links(f"q = {written}")
    assert link.right is None and not link.problem.malformed
