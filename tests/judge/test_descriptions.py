"""Facts that words give without a formula, and wordings that only look like them."""

import pytest
from judged_texts import status

LIPSCHITZ = r"|f(u)-f(v)|^2 \le L^2(u-v)^2"
SUM = r"\sum_{i=1}^n c_i \ge 0"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $u$ be a non-negative number.", r"\sqrt{u^2} = u"),
        ("Let $u$ be non-positive.", r"\sqrt{u^2} = -u"),
        ("Let $u$ be a non-zero real.", "u^2 > 0"),
        ("Let $k$ be a negative integer.", r"k + 1 \le 0"),
        ("Let $k$ be an integer greater than one.", r"k^2 \ge 4"),
        ("Suppose that $u$ is at most $v$.", r"u^3 \le v^3"),
        ("Let $u$ lie in the open unit interval.", "u^3 < u"),
        ("Let $u$ and $v$ be distinct reals.", "(u-v)^2 > 0"),
        (r"Let $c_1,\dots,c_n$ be positive weights summing to one.", r"\sum_{i=1}^n 2c_i = 2"),
        ("Let $f$ be a positive function.", "f(u) + f(2) > 0"),
        ("Let $f$ be a convex function.", r"2f(u) \le f(u+1) + f(u-1)"),
        ("Let $f$ be non-increasing.", r"f(u+1) \le f(u)"),
        ("Let $f$ be $L$-Lipschitz.", LIPSCHITZ),
        ("Let $f$ be Lipschitz with constant $L$.", LIPSCHITZ),
        ("Let $A$ and $B$ be disjoint events.", r"\Pr(A \cup B) = \Pr(A) + \Pr(B)"),
        ("Let $A$ and $B$ be independent events.", r"\Pr(A \cap B) + \Pr(A)\Pr(B^c) = \Pr(A)"),
        ("Let $Y$ be a bounded random variable.", r"\mathbb{E}[Y^4] < \mathbb{E}[Y^4] + 1"),
        ("Let $Y$ be centred, with standard deviation $c$.", r"\mathbb{E}[Y^2] = c^2"),
        ("Let $u$ and $v$ be orthogonal vectors.", r"\|u+v\|_2^2 = \|u\|_2^2 + \|v\|_2^2"),
        ("Let $M$ be a symmetric matrix.", r"(M + M^\top)u = 2Mu"),
        ("Let $P$ be an idempotent matrix.", "(I-P)^2 = I - P"),
        (r"Let $S$ be a set of $n \ge 2$ points.", r"n^2 \ge 4"),
        ("Given a positive number $u$,", "u + 1/u > 0"),
        (r"Let $M$ be a symmetric $n \times n$ matrix.", r"(M + M^\top)u = 2Mu"),
        (r"Suppose that $f(u) \le 1$ for all $u$ with $|u| \le 1$.", "f(1/2) < 2"),
        (r"Let $\sigma_i$ be independent random signs.", r"\mathbb{E}[\sum_{i,j=1}^n \sigma_i\sigma_j] = n"),
        ("设 $A$、$B$ 为互斥的事件。", r"\Pr(A \cup B) = \Pr(A) + \Pr(B)"),
    ],
)
def test_a_description_states_its_fact(words, step):
    assert status(words, step) == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $p$ be the probability that $Y > 2$.", "Y^2 > 4"),
        ("Suppose the probability that $Y > 2$ is positive.", "Y^2 > 4"),
        ("Let $N$ be the number of $i$ with $c_i > 2$.", "c_i^2 > 4"),
        ("Suppose some $c_i > 0$.", SUM),
        ("Suppose that some $c_i$ is positive.", SUM),
        ("Suppose that one $c_i$ is positive.", SUM),
        ("Suppose at most one of $u > 0$ and $v > 0$ holds.", "u^3 > 0"),
        ("Suppose that $u$ can be positive.", "|u| = u"),
        ("Suppose that $u$ has positive error.", "|u| = u"),
        ("Suppose that $u$ has error at most $c$.", r"u - c \le 0"),
        ("Suppose the error of $u$ is at most $c$.", r"u - c \le 0"),
        ("Suppose $u$ is at least one third.", r"2u \ge 2"),
        ("Let $u$ and $v$ be numbers with positive ratio.", "|u| = u"),
        ("Let $u$ and $v$ be a positive number and an integer.", "|v| = v"),
        ("Let $u$ be the negative loss.", "|u| = -u"),
        ("Let $p$ be the probability that $Y > 2$ and $Z > 2$.", "Z^2 > 4"),
        ("Let $Z$ be the indicator of $Y > 2$.", "Y^2 > 4"),
        ("Suppose the events $Y > 2$ and $Z > 2$ are independent.", "Y^2 > 4"),
        ("Suppose that $Y > 2$ with positive probability.", "Y^2 > 4"),
        ("Suppose that $Y > 2$ on $A$.", "Y^2 > 4"),
        ("Suppose one of $u > 2$ and $v > 2$ holds.", "v^2 > 4"),
        ("Assume that $u > 2$ implies $v > 2$.", "u^2 > 4"),
        ("Define $Z = 1$ if and only if $Y > 2$.", "Z + 1 = 2"),
        ("We call a function $f$ tame if $f(u) > 0$ for all $u$.", "f(1) + 1 > 0"),
        (r"Suppose that $f(u) \le 1$ for all $u$ with $|u| \le 1$.", "f(5) < 2"),
        ("Suppose that $f(u)$ is positive for all positive $u$.", "f(-1) + 1 > 0"),
        (r"Suppose that for all $k \ge N$, $c_k$ is positive.", "c_1 + 1 > 0"),
        (r"Let $c_0,\dots,c_n$ be reals, and suppose $c_n$ is nonzero.", "c_1^2 > 0"),
        ("Suppose $c_i > 0$ for a fixed $i$.", "c_1 + 1 > 0"),
        ("If any $c_i > 0$,", SUM),
        ("Let $u$ and $v$ be real numbers, at least one positive.", "u + v > 0"),
        ("Let $Y$ be a random variable, and its mean is positive.", "|Y| = Y"),
        ("Let $Y$ be a random variable with positive finite variance.", "|Y| = Y"),
        ("Let $Y$ be a continuous random variable with parameter $c$.", r"Y \le 2"),
        ("Let $f$ be a continuous function in $[0,1]$.", r"f(1) \le 2"),
        ("Let $f$ be a nonzero function.", "f(0)^2 > 0"),
        ("Let $u$ be the zero-one risk.", "u^2 = u"),
        ("Let $f$ be a probability density.", r"f(2) \le 1"),
        ("Let $f$ and $g$ be increasing and decreasing functions.", r"g(1) \le g(2)"),
        ("Let $f$ be $L$-Lipschitz on $[0,1]$.", LIPSCHITZ),
        (r"Let $f\colon [0,1] \to \mathbb{R}$ be $L$-Lipschitz.", LIPSCHITZ),
        ("Let $f$ have an $L$-Lipschitz gradient.", LIPSCHITZ),
        ("Let $Y$ be a random variable, bounded from above.", r"\mathbb{E}[Y^4] < \mathbb{E}[Y^4] + 1"),
    ],
)
def test_words_that_say_less_prove_nothing(words, step):
    assert status(words, step) != "proved"


def test_symmetric_matrices_are_tested_as_such():
    assert status("Let $M$ and $N$ be symmetric matrices.", "MN = NM") == "doubtful"
    assert status("Let $M$ and $N$ be symmetric matrices.", r"(MN)^\top = NM") == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $u$ be negative, and let $v > 0$ or $v < -1$.", "|u| = -u"),
        ("Let $u$ be real. Suppose it is negative.", "|u| = -u"),
        ("Let $u$ be real. Suppose $u + 1$ is negative.", "|u| = -u"),
        ("Let $u$ be real. Suppose $u$ is one.", "u^2 = u"),
        ("Let $u$, $v$ be increasing real numbers.", "|v - u| = v - u"),
    ],
)
def test_known_words_that_gave_no_fact_allow_no_refutation(words, step):
    assert status(words, step) != "refuted"
