"""Random models meet their facts, and compute series, integrals and derivatives."""

import math

import pytest

from pac_sym.judge.testing import tested as outcome_of
from pac_sym.kernel.numbers import Undecided
from pac_sym.latex import parse_all
from pac_sym.models.trials import limits
from pac_sym.terms import Symbol, eq, expect


def outcome(claim, *facts):
    goal, *given = parse_all([claim, *facts])
    return outcome_of(goal, given)


@pytest.mark.parametrize(
    ("claim", "facts"),
    [
        (r"q + p = 1", ["q = 1 - p"]),
        (r"(p - 1)q = p", [r"1/p + 1/q = 1", "p > 1"]),
        (r"\sum_{j=1}^n p_j c = c", [r"\sum_{j=1}^n p_j = 1"]),
        (r"w_{n+1} = 2^n w_1", [r"\forall t: w_{t+1} = 2 w_t"]),
        (r"a \le c", [r"a \le b", r"b \le c"]),
    ],
)
def test_a_claim_holds_just_where_its_facts_do(claim, facts):
    assert outcome(claim, *facts).verdict == "holds"
    assert outcome(claim).verdict != "holds"


def test_a_variable_is_shifted_to_its_mean():
    x = Symbol("X", sources=frozenset({"S"}))()
    claim = eq(expect((x + 1) ** 2), expect(x**2) + 1)
    assert outcome_of(claim, [eq(expect(x), 0)]).verdict == "holds" != outcome_of(claim, []).verdict


def test_only_a_model_of_all_the_facts_breaks_a_claim():
    assert outcome(r"a + b \le 1", "a > 0").is_broken
    assert not outcome(r"a + b \le 1", "a > 0", r"a^2 + b^2 \le 10^{-9}").is_broken


def test_a_large_shared_summand_hides_no_difference():
    assert outcome(r"1 - 2e^{-n} = 1 - 4e^{-n}", r"n \ge 100").verdict == "fails"


def test_limits_are_computed_or_refused():
    assert limits.series(1 / k**2 for k in range(1, 10**6)) == pytest.approx(math.pi**2 / 6, rel=1e-6)
    assert limits.integral(lambda x: math.exp(-x * x), -math.inf, math.inf) == pytest.approx(math.pi**0.5)
    assert limits.integral(lambda x: x**-0.5, 0, 4) == pytest.approx(4)
    assert limits.derivative(math.sin, 1.0) == pytest.approx(math.cos(1.0))
    with pytest.raises(Undecided):
        limits.series(1 / k for k in range(1, 10**6))
    with pytest.raises(Undecided):
        limits.integral(lambda x: 1 / (1 + x), 0, math.inf)
