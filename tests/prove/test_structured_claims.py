"""`prove` on claims with sums, quantifiers and probabilities."""

import pytest

import pac_sym
from pac_sym.derive import Expect, Pr, RandomVariable

COUNT = [r"n \in \mathbb{Z}", r"n \ge 1"]
X = RandomVariable("X")


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\sum_{i=1}^n \frac{1}{i} \le n", COUNT),
        (r"\sum_{i=1}^n (1 + x_i) \le \sum_{i=1}^n e^{x_i}", COUNT),
        (r"\forall x\colon x^2 + a > 0", ["a > 0"]),
        (Pr(X > 2) <= Pr(X > 1), []),
    ],
)
def test_proved(claim, given):
    assert pac_sym.prove(claim, given, timeout=20).status == "proved"


def test_an_assumption_about_one_outcome_says_nothing_of_the_mean():
    assert pac_sym.prove(Expect(X) >= 0, [X >= 0, X <= 1]).status == "unknown"
