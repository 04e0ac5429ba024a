"""How far a hypothesis reaches: over which indices and arguments, at which outcomes, and for how long."""

import pytest
from judged_texts import findings, status

SUM = r"\sum_{i=1}^n c_i \ge 0"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Assume that $c_k = k^3$.", "c_{k+1} = (k+1)^3"),
        ("Choose $u$ such that $g(u) = u^2$.", "g(0) = 0"),
        (r"Suppose $c_i \ge 0$, $i = 2, \dots, n$.", SUM),
        (r"Suppose $c_i \ge 0$ for $i = 1, 2$.", r"c_1 + c_2 + c_3 \ge 0"),
        (r"Suppose $c_i \ge 0$ for all $i$ from $2$ to $n$.", SUM),
        (r"Suppose \[ c_i \ge 0 \quad (i \text{ odd}). \]", SUM),
        (r"Let $c_3, \dots, c_n$ be positive.", SUM),
        (r"Let $c_1, \dots, c_4$ be positive.", r"\sum_{i=1}^5 c_i \ge 0"),
        (r"Let $\{c_i\}_{i \in J}$ be positive.", SUM),
        (r"Let $g(u) = u^3$, $u \ge 0$.", "g(-1) = -1"),
        ("When $u < 0$, define $g(u) = -u$.", "g(1) = -1"),
        ("For even $k$, let $c_k = k/2$.", "c_3 = 3/2"),
        (r"Suppose that $u > 2 \implies v > 2$.", "u^2 > 4"),
        ("Suppose that if $u > 2$ then $v > 2$.", "u^2 > 4"),
        ("假设 $u > 2$ 时 $v > 2$。", "u^2 > 4"),
        (r"If $u < 0$ then $|u| = -u$.", "|u| + u = 0"),
        (r"Let $Y_1, \dots, Y_n$ be i.i.d. with mean $c$.", r"\mathbb{E}[2Y_{(1)}] = 2c"),
        (r"Suppose $Y \sim \mathrm{Ber}(p)$. Then $Y \le 1$. Suppose $Y \sim \mathrm{Geom}(p)$.", "Y^2 = Y"),
        (r"Let $Y \sim \mathrm{Ber}(p) + \mathrm{Ber}(q)$.", "Y^2 = Y"),
        (r"If $Z = 1$, let $Y \sim N(1, 1)$.", r"\mathbb{E}[2Y] = 2"),
        (r"Let $Y$ be integrable. Choose $t$ such that $t \ge Y$.", r"\mathbb{E}[tY] = t\mathbb{E}[Y]"),
    ],
)
def test_a_hypothesis_is_not_stretched(words, step):
    assert status(words, step) != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"Let $g(u) = u^3$, $u \ge 0$.", "g(2) = 8"),
        (r"Let $c_1, \dots, c_4$ be positive.", r"\sum_{i=1}^4 c_i \ge 0"),
        (r"Suppose $c_i \ge 0$, $i = 1, \dots, n$.", SUM),
        ("Suppose that $g(u) = u^3$ for all $u$.", "g(2) = 8"),
    ],
)
def test_it_holds_within_its_range(words, step):
    assert status(words, step) == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $g(u) = 3u - 2$. Suppose that $g(v) = v$.", "3v - 2 = v"),
        ("Sei $k = 20.000$.", "k/100 = 200"),
    ],
)
def test_what_may_bear_on_a_step_keeps_it_from_refutation(words, step):
    assert status(words, step) != "refuted"


@pytest.mark.parametrize(
    ("before", "statement"),
    [
        ("", "If $g(u) = f(u)$, then $g(v) = f(v)$."),
        ("Let $g(u) = u^2$.", r"Suppose that $g$ is convex. Then $g(v) \ge 0$."),
        ("", r"Let $u + v = 1$. Then \[ u^2 + v^2 \ge 1/2, \qquad u \le 1. \]"),
    ],
)
def test_nor_is_that_of_a_theorem(before, statement):
    assert (
        findings(rf"{before} \begin{{theorem}} {statement} \end{{theorem}}").theorems[-1].status != "proved"
    )


def test_a_later_value_outlasts_an_earlier_range():
    text = r"""For $s > 0$, \[ \Pr[Y \ge 1] = \Pr[e^{sY} \ge e^s] \]
    Take $s = -2$. A negative factor turns the event: \[ \Pr[Y \le 1] = \Pr[e^{sY} \ge e^s] \]"""
    assert findings(text).steps[-1].status == "conditional"
