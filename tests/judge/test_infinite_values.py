"""Steps with a mean, a supremum or a series that may be +∞."""

import pytest
from judged_texts import findings, status, step_after

MEAN, SQUARE = r"\mathbb{E}[X]", r"\mathbb{E}[X^2]"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $t > 0$.", r"\Pr(e^{tX} \ge e^{ta}) \le e^{-ta}\mathbb{E}[e^{tX}]"),
        ("", rf"\mathbb{{E}}[|X|] \le \sqrt{{{SQUARE}}}"),
        ("Let $c > 0$.", rf"\mathbb{{E}}[cX^2] = c{SQUARE}"),
        (
            "Let $A$ be a non-empty set.",
            r"\sup_{a \in A} |f(a) + g(a)| \le \sup_{a \in A} |f(a)| + \sup_{a \in A} |g(a)|",
        ),
    ],
)
def test_what_holds_at_infinity_too_needs_no_existence(words, step):
    assert status(words, step) == "proved"


@pytest.mark.parametrize(
    "step",
    [
        rf"{SQUARE} < {SQUARE} + 1",
        rf"0 \le {SQUARE} - {SQUARE}",
        rf"{SQUARE} = 2{SQUARE} - {SQUARE}",
        rf"0 \le c^2{SQUARE}",
        rf"1 \le \frac{{{SQUARE} + 1}}{{{SQUARE} + 1}}",
        rf"1 \le {SQUARE} + 1 = 2{SQUARE} + 1 - {SQUARE}",
        rf"1 \le {SQUARE} + 1. \] Hence \[ {SQUARE} - {SQUARE} = 0",
    ],
)
def test_what_fails_at_infinity_needs_the_mean_to_exist(step):
    found = step_after("Then", step)
    assert (found.status, found.needs[0]) == ("conditional", "E[X²] exists")


@pytest.mark.parametrize(
    "chain",
    [
        rf"0 \le {SQUARE} \approx \mathbb{{E}}[X] \ge 0",
        rf"\mathbb{{E}}[X^2 + 1] - {MEAN} = {SQUARE} + 1 - {MEAN} \ge {MEAN} \ge 0",
    ],
)
def test_a_link_that_may_be_infinite_lends_no_sign_to_the_next(chain):
    assert status(r"Let $X$ be a random variable with mean $\mu$.", chain) not in ("proved", "conditional")


def test_a_chain_may_stay_infinite():
    steps = findings(rf"Then \[ 1 \le {SQUARE} + 1 = \mathbb{{E}}[X^2 + 1] \]").steps
    assert [step.status for step in steps] == ["proved", "proved"]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"We do not assume that $f$ is bounded. Let $M = \sup_{a \in A} f(a)$.", "(M + 1) - M = 1"),
        (r"Let $K$ be the set of all lines.", r"\mathrm{diam}(K) + 1 > \mathrm{diam}(K)"),
        ("Let $d$ be the VC dimension of the class of all sets.", "d < d + 1"),
    ],
)
def test_a_quantity_that_may_be_infinite_does_not_cancel(words, step):
    assert status(words, step) in ("conditional", "unknown")
