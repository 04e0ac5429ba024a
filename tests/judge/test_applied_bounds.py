"""A named inequality or an earlier formula, applied where the text does not spell out its setting."""

import pytest
from judged_texts import step_after

HOEFFDING = r"\Pr[|\hat p - p| > \epsilon] \le 2e^{-2n\epsilon^2}"
MARKOV = r"\Pr[X \ge a] \le \frac{E[X]}{a}"
EXCESS = r"\Xi = \hat R(\hat h) - R(h^*) \le \hat R(h^*) - R(h^*)"
# For each: the words before, the step, one of its needs, and the edit that makes it false.
APPLIED = {
    "Hoeffding": ("By Hoeffding,", HOEFFDING, "mean of n independent terms in [0, 1]", ("-2n", "-4n")),
    "Hoeffding for a sum": (
        "By Hoeffding,",
        r"\Pr[\frac1n\sum_{i=1}^n X_i - \mu \ge \epsilon] \le e^{-2n\epsilon^2}",
        "X_i ∈ [0, 1]",
        ("-2n", "-3n"),
    ),
    "Chernoff at a number": (
        "By Chernoff,",
        r"\Pr[X < (1-1/4)E[X]] \le e^{-E[X]/32}",
        "sum of independent terms",
        ("32", "8"),
    ),
    "Chebyshev": (
        "By Chebyshev,",
        r"\Pr[|X - \mu| \ge k\sigma] \le \frac{1}{k^2}",
        "E[X] = μ",
        ("k^2", "k^3"),
    ),
    "Markov at twice the mean": ("By Markov,", r"\Pr[X \ge 2E[X]] \le \frac12", "E[X] > 0", ("c12", "c13")),
    "twice a supremum": (
        r"Let $H$ be finite and $\epsilon>0$. Then",
        r"\Pr[2\sup_{h\in H}|\hat L(h)-L(h)|\ge\epsilon] \le 2|H|e^{-n\epsilon^2/2}",
        "independent terms",
        ("/2", ""),
    ),
    "random signs": (
        "We have",
        r"\Xi = E_\sigma[(\sum_{i=1}^n\sigma_i a_i)^2] = \sum_{i=1}^n a_i^2",
        "independent fair signs",
        ("a_i^2", "a_i"),
    ),
    "a minimiser": ("We have", EXCESS, "minimises", (r"\le", r"\ge")),
    "an earlier bound at another argument": (
        r"For large $m$ we have \[ G(m) \le m^d. \] Hence",
        r"\Xi = 2G(2m) \le 2(2m)^d",
        "with 2m for m",
        ("2(2m)", "(2m)"),
    ),
}


@pytest.mark.parametrize("name", APPLIED)
def test_its_setting_is_a_need(name):
    words, claim, need, _ = APPLIED[name]
    step = step_after(words, claim)
    assert step.status == "conditional" and any(need in each for each in step.needs)


@pytest.mark.thorough
@pytest.mark.parametrize("name", APPLIED)
def test_a_stronger_claim_is_not_followed(name):
    words, claim, _, (old, new) = APPLIED[name]
    assert old in claim
    assert step_after(words, claim.replace(old, new)).status not in ("proved", "conditional")


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("The draws are strongly correlated. By Hoeffding,", HOEFFDING),
        ("The return $X$ takes both signs. By Markov,", MARKOV),
        (r"With probability $0.9$ we have $Z \le \epsilon$. So", r"E[Z] \le \epsilon"),
        (
            r"$X$ has mean $\mu$ and standard deviation $\sigma$. By Chebyshev,",
            r"\Pr[|X-\mu| \ge t] \le \sigma/t^2",
        ),
    ],
)
def test_no_need_denies_the_words(words, claim):
    assert step_after(words, claim).status not in ("proved", "conditional")


def test_a_tail_bound_is_not_mended_into_a_vacuous_one():
    assert step_after("We know that for all $t>0$", r"P(Z > t) \le e^{-nt^2}").status == "unknown"


def test_a_wrong_constant_beside_a_described_function_is_a_slip():
    words = r"Let $0<\eta<1/2$. Let $R(h)$ be the probability that $h$ errs. Then"
    row = r"d(h) = R(h)(1-\eta)+(1-R(h))\eta = \eta+(1-3\eta)R(h)"
    assert step_after(words, row).status == "doubtful"


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("We have", r"P(\bigcup_{j=1}^k A_j) \le \sum_{j=1}^k P(A_j)"),
        ("We have", r"\Pr[\exists i \in [k]: A_i] \le \sum_{i=1}^k \Pr[A_i]"),
    ],
)
def test_events_need_no_noun(words, claim):
    assert step_after(words, claim).status == "proved"


def test_a_free_constant_does_not_excuse_a_sign():
    words = "Here $c$ is some absolute constant that we will tune."
    assert step_after(words, r"\Xi = 1 - 2\exp(-2c\ln n) = 1 + 2n^{-2c}").status in ("doubtful", "refuted")


def test_a_fact_that_spoils_the_tests_hides_no_slip():
    row = r"\Xi = \prod_{i=1}^n \Pr[Y_i < k] = \prod_{i=1}^n (1 + \Pr[Y_i \ge k])"
    assert step_after(r"Let $k = 3\ln n/\ln\ln n$ and $Y_i \ge k$. We have", row).status == "doubtful"
