"""A bad step is refused at its own line, with a counterexample or the missing condition."""

import pytest
from derivation_files import FIRST_LINE, edited, refusal, write

import pac_sym

WITH_LOG = ("from pac_sym.derive import *", "from sympy import exp, log, sqrt\nfrom pac_sym.derive import *")


def shows_values(message):
    return "left side" in message and "right side" in message


def test_one_over_delta_for_one_over_epsilon(tmp_path):
    path = write(
        tmp_path,
        """
        N = Symbol("N", integer=True, positive=True)
        proof.assume(eps < 1, delta < 1, N * exp(-m * eps) < delta)
        proof.conclude(m >= (log(N) + log(1 / delta)) / delta)
        """,
    )
    message = refusal(path)
    assert f"mine.py:{FIRST_LINE + 2}: this step does not go through" in message
    assert "step: m ≥ (1/δ)(ln N + ln(1/δ))" in message
    assert "Counterexample:" in message and shows_values(message)


def test_log_base_three_of_n_for_n_log_three(tmp_path):
    path, line = edited(tmp_path, "conjunctions", ("n * log(3)", "log(n, 3)"))
    message = refusal(path)
    assert f"copy.py:{line}: this step does not go through" in message and shows_values(message)


def test_a_lost_factor_two(tmp_path):
    lost = "proof.choose(eps, sqrt(log(1 / delta) / (2 * m)))\nproof.have(tail.right <= delta)"
    path, line = edited(
        tmp_path, "single-hypothesis", ("proof.choose_smallest(eps, tail.right <= delta)", lost), WITH_LOG
    )
    message = refusal(path)
    assert f"copy.py:{line + 2}: this step does not go through" in message and shows_values(message)


def test_solving_the_one_sided_equation_does_not_give_the_two_sided_width(tmp_path):
    path = write(
        tmp_path,
        """
        proof.assume(delta < 1, Eq(delta, exp(-2 * m * eps**2)))
        proof.conclude(Eq(eps, sqrt(log(2 / delta) / (2 * m))))
        """,
    )
    assert "Counterexample:" in refusal(path)


def test_the_non_strict_argument_leaves_a_tie(tmp_path):
    path, _ = edited(tmp_path, "noisy-labels", ("gap.gt(", "gap.ge("))
    message = refusal(path)
    assert "step: R(h_S) ≤ ε" in message and "using=gap" in message
    assert "It does not follow from the numeric facts" in message


@pytest.mark.thorough
def test_noise_below_one_half_left_out(tmp_path):
    path, _ = edited(tmp_path, "noisy-labels", (", eta1 < Rational(1, 2)", ""))
    message = refusal(path)
    assert "step: R(h)(1 − 2η) > ε(1 − 2η)" in message and shows_values(message)
    assert "< 1/2" in message.splitlines()[-1]


def test_division_by_a_term_that_may_be_zero(tmp_path):
    path = write(tmp_path, "proof.assume(a >= 0)\nproof.conclude(r'\\frac{1-2a}{1-2a} = 1')")
    message = refusal(path)
    assert f"mine.py:{FIRST_LINE + 1}: a term here may be undefined" in message
    assert "missing side condition: 1 − 2a ≠ 0" in message and "a = 1/2" in message


def test_a_flipped_inequality_between_numbers(tmp_path):
    path = write(tmp_path, "proof.assume(eps < 1)\nproof.chain((1 - eps) ** m).ge(exp(-m * eps))")
    message = refusal(path)
    assert "step: (1 − ε)^m ≥ e^(−mε)" in message and "Counterexample:" in message


def test_a_flipped_union_bound(tmp_path):
    path, line = edited(tmp_path, "agnostic-finite", (".le(SumOver", ".ge(SumOver"))
    message = refusal(path)
    assert f"copy.py:{line}: this step does not go through" in message
    assert "in a model that meets every assumption" in message


def test_a_chain_that_turns_round(tmp_path):
    assert "turns round" in refusal(write(tmp_path, "proof.chain(eps).le(2 * eps).ge(0)"))


def test_contradictory_assumptions_are_named_with_their_lines(tmp_path):
    path = write(
        tmp_path, "proof.assume(a < b)\nproof.assume(t > 0)\nproof.assume(b < a - 1)\nproof.conclude(t > 5)"
    )
    message = refusal(path)
    assert f"mine.py:{FIRST_LINE + 2}: these assumptions contradict each other" in message
    assert f"a < b   (line {FIRST_LINE})" in message and "t > 0" not in message


def test_a_probability_above_one_is_a_contradiction(tmp_path):
    path = write(tmp_path, "proof.assume(Pr(RandomVariable('X') > 0) >= 1 + eps)\nproof.conclude(t > 5)")
    assert "contradict each other" in refusal(path)


def test_a_conclusion_under_an_impossible_condition(tmp_path):
    path = write(tmp_path, "proof.assume(a > 1)\nwith proof.suppose(a < 0):\n    proof.conclude(t > 5)")
    assert "contradict each other" in refusal(path)


def test_the_hoeffding_theorem_applied_to_the_output(tmp_path):
    path, line = edited(tmp_path, "noisy-labels", ("epsilon=eps1, h=c)", "epsilon=eps1, h=h_S)"))
    message = refusal(path)
    assert f"copy.py:{line}: hoeffding-risk does not apply to h_S" in message
    assert "h_S depends on the data" in message and "union bound" in message


def test_the_hoeffding_inequality_used_at_the_output(tmp_path):
    model = """
        xs, x, c = Sample("x"), RandomVariable("x"), Hypothesis("c")
        h, h_S = Hypothesis("h"), Hypothesis("h_S", depends_on=xs)
        proof.assume(IID(xs, x, m))
        R = proof.define("R", h, Pr(Ne(h(x), c(x))))
        L = proof.define("L", h, Sum(Indicator(Ne(h(xs[i]), c(xs[i]))), (i, 1, m)) / m)
        proof.conclude(Pr(R(WHO) - L(WHO) >= eps) <= exp(-2 * m * eps**2))
        """
    assert "Hoeffding" in pac_sym.load(write(tmp_path, model.replace("WHO", "h"))).document("text")
    assert "h_S depends on the data" in refusal(write(tmp_path, model.replace("WHO", "h_S")))


def test_a_random_supposition_does_not_pass_under_a_mean(tmp_path):
    body = """
        X = RandomVariable("X")
        proof.assume(X >= -1, X <= 1)
        with proof.suppose(X >= 0):
            proof.have(Expect(X) >= 0)
        """
    assert "step: E[X] ≥ 0" in refusal(write(tmp_path, body))


def test_a_mean_must_exist(tmp_path):
    body = "X = RandomVariable('X')\nproof.conclude(Eq(Expect(2 * X), 2 * Expect(X)))"
    assert "is integrable" in refusal(write(tmp_path, body))


def test_a_step_that_arrives_as_true(tmp_path):
    assert "bare True" in refusal(write(tmp_path, "proof.have(eps > 0)"))


def test_a_series_that_sympy_decides_can_be_stated_as_the_message_says(tmp_path):
    series = "Sum(1 / i**2, (i, 1, oo))"
    assert "Le(a, b, evaluate=False)" in refusal(write(tmp_path, f"proof.conclude({series} <= 2)"))
    assert pac_sym.load(write(tmp_path, f"proof.conclude(Le({series}, 2, evaluate=False))")).conclusions


def test_a_choice_must_meet_the_assumptions(tmp_path):
    message = refusal(write(tmp_path, "proof.have(1 + eps <= exp(eps))\nproof.choose(eps, a)"))
    assert "this value may break" in message and "needed: a > 0" in message


def test_a_choice_cannot_be_random_or_circular(tmp_path):
    assert "which is random" in refusal(write(tmp_path, "proof.choose(t, RandomVariable('X'))"))
    assert "itself" in refusal(write(tmp_path, "u = proof.define('u', t + 1)\nproof.choose(t, u)"))


def test_a_strict_requirement_has_no_largest_solution(tmp_path):
    assert "no largest" in refusal(write(tmp_path, "proof.choose_largest(t, 2 * t < eps)"))


def test_a_constrained_variable_is_not_arbitrary(tmp_path):
    body = "proof.assume(t > 0)\nwith proof.fix(t, S.Reals):\n    proof.conclude(t > 0)"
    assert "t is not arbitrary" in refusal(write(tmp_path, body))


def test_an_applied_theorem_needs_its_hypotheses(tmp_path):
    path, _ = edited(tmp_path, "conjunctions", ("In(h_S, C), Eq(R_hat(h_S), 0)", "In(h_S, C)"))
    message = refusal(path)
    assert "a hypothesis of consistent-finite is not met" in message and "R̂(h_S) = 0" in message
