"""An extremum over an infinite set is computed in tests, or not tested: a few points would miss it."""

import pytest
from judged_texts import step_after

POSITIVE = "Let $p, q > 0$. Then"


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (r"\inf_{s > 0} (p/s + qs)", r"2\sqrt{pq}", r"\sqrt{pq}"),
        (r"\sup_{s \in \mathbb{R}} (sp - s^2)", "p^2/4", "p^2/2"),
        (r"\sup_{s > 0} s e^{-ps}", r"\frac{1}{ep}", r"\frac{2}{ep}"),
    ],
)
def test_a_right_value_is_proved_and_a_wrong_one_doubted(left, right, wrong):
    assert step_after(POSITIVE, f"c = {left} = {right}").status == "proved"
    assert step_after(POSITIVE, f"c = {left} = {wrong}").status == "doubtful"


@pytest.mark.parametrize(
    "row",
    [
        r"\inf_{0 < s < 1} s = 0",
        r"\sup_{n \ge 1} \frac{n}{n + 2} = 1",
        r"\max_{k \ge 0} k 2^{-k/10} \ge 5",
        r"\min_{s \in \mathbb{R}} \sum_{i=1}^n (u_i - s)^2 = \sum_{i=1}^n u_i^2 - (\sum_{i=1}^n u_i)^2/n",
        r"\sup_{w \in \mathbb{R}^d} (\langle w, v \rangle - \|w\|^2) = \|v\|^2/4",
    ],
)
def test_a_right_one_is_not_doubted(row):
    assert step_after("We have", f"c = {row}").status not in ("doubtful", "refuted")
