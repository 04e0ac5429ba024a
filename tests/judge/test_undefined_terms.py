"""That a written term has a value must not be what proves a step, where it cannot have one."""

import pytest
from judged_texts import step_after

FAMILY = r"Let $X_1,\dots,X_n$ be random variables."
NONNEGATIVE = r"Let $X \ge 0$ be a random variable."
GROWS = r"\mathbb{E}[X] < \mathbb{E}[X+1]"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (FAMILY, r"\sum_{j=1}^{1/2}X_j = 7"),
        (FAMILY, r"\sum_{j=1}^{n}X_j+\sum_{j=1}^{n+1/2}X_j = 7"),
        (rf"{FAMILY} Define $S_i=\sum_{{j=1}}^i X_j$.", "S_{1/2}+S_2 = 7"),
        (r"Let $X$ be a random variable and define $Y(t)=X\ln t$.", "Y(-1) = 7"),
    ],
)
def test_nothing_follows_from_a_term_with_no_value(words, step):
    assert step_after(f"{words} Then", rf"\Xi = {step}").status not in ("proved", "conditional")


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (rf"{NONNEGATIVE} Suppose $\mathbb{{E}}[X] = \infty$.", GROWS),
        (rf"{NONNEGATIVE} Suppose $\mathbb{{E}}[X] \le +\infty$.", GROWS),
        (rf"{NONNEGATIVE} Let $m = \mathbb{{E}}[X]$. Suppose $m = \infty$.", GROWS),
        (r"Suppose $\sum_{n=1}^\infty a_n = \infty$.", r"\frac{1}{1+|\sum_{n=1}^\infty a_n|} > 0"),
        (r"Suppose $m = \infty$.", "m < m + 1"),
    ],
)
def test_an_infinite_term_is_no_real_number(words, step):
    found = step_after(f"{words} Then", step)
    assert found.status == "unknown"
    assert "infinite" in found.reason


def test_a_mean_below_infinity_exists():
    assert step_after(rf"{NONNEGATIVE} Suppose $\mathbb{{E}}[X] < \infty$. Then", GROWS).status == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (rf"{NONNEGATIVE} Suppose $\mathbb{{E}}[X \ln X] \le 1$.", r"\Pr(X = 0) = 0"),
        (r"Let $X \sim \mathrm{Bernoulli}(1/2)$. Let $m = \mathbb{E}[X \ln X]$.", r"\mathbb{E}[X] = 1"),
        (r"Let $X \sim \mathcal{N}(0,1)$. Let $m = \mathbb{E}[\ln X]$.", r"\Pr(X > 0) = 1"),
        (r"Let $p\in[0,1]$. Let $h = -p\ln p$.", "p^2 > 0"),
        (r"Let $p_i\ge0$. Let $H = -\sum_{i=1}^n p_i\ln p_i$.", r"\prod_{i=1}^n p_i > 0"),
    ],
)
def test_a_logarithm_does_not_show_that_a_value_is_never_zero(words, step):
    assert step_after(f"{words} Then", step).status != "proved"


def test_a_series_of_numbers_is_not_taken_to_converge_in_a_later_step():
    series = r"\sum_{n=1}^\infty \frac 1n"
    words = rf"Let $c>0$. Then \[ c \le c{series}. \] Hence"
    assert step_after(words, f"{series} < 1 + {series}").status != "proved"


def test_the_limit_of_a_sum_does_not_make_a_real_number_an_integer():
    step = r"\sum_{k=1}^{T}k = \frac{T(T+1)}{2}"
    assert step_after("Then", step).status == "proved"
    assert step_after(r"Let $T\ge1$ be any real number. Then", step).status != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"Let $\tau>1$ be any real number.", r"\sum_{k=1}^\tau 2k = 2\sum_{k=1}^\tau k = \tau(\tau+1)"),
        ("Let $X$ be a random variable.", r"\mathbb{E}[X+1] = \mathbb{E}[X]+1 > \mathbb{E}[X]"),
    ],
)
def test_a_later_link_needs_what_it_turns_on(words, step):
    assert step_after(f"{words} Then", step).status == "conditional"


def test_unread_words_may_allow_an_empty_product():
    words, step = "Perhaps nothing has been tried yet.", r"\prod_{i=1}^m \frac12 \le \frac12"
    assert step_after(f"{words} Then", step).needs == ("m is a positive integer",)
    assert step_after(f"{words} Put $c = 1/m$. Then", step).status == "proved"


def test_a_common_variance_shows_that_each_square_has_a_mean():
    words = r"Let $X_1,\dots,X_n$ be i.i.d. random variables with mean $\mu$ and variance $\sigma^2$. Then"
    assert step_after(words, r"\operatorname{Var}(\sum_{i=1}^n X_i) = n\sigma^2").status == "proved"
