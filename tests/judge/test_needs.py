"""A need may fill a silence of the text, but may not overrule its words."""

import pytest
from judged_texts import findings, step_after

TAIL = r"\Pr[|\hat R(h) - R(h)| > \epsilon] \le 2e^{-2m\epsilon^2}"
SAMPLE = "The sample is i.i.d."


@pytest.mark.parametrize(
    ("words", "step", "cause"),
    [
        (r"For a map $g$, $g^2$ is its second iterate.", r"g^2(t) \ge 0", "usual meaning"),
        ("Here $P(A)$ is the perimeter of $A$.", r"P(A \cap B) \le 1", "usual meaning"),
        (r"Here $u \times v$ is the skew product.", r"u \times v = v \times u", "usual meaning"),
        (f"{SAMPLE} We use the hinge loss.", TAIL, "[0, 1]"),
        (f"{SAMPLE} The loss takes values in $[0, 5]$.", TAIL, "[0, 1]"),
        (
            "Let $j$ be the index of the largest of the random variables.",
            r"\mathbb{E}[j Y] = j \mathbb{E}[Y]",
            "depend on the data",
        ),
    ],
)
def test_a_proof_against_the_words_leaves_the_step_unknown(words, step, cause):
    found = step_after(f"{words} Then", step)
    assert found.status == "unknown"
    assert cause in found.reason


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"Here $u \times v$ is the skew product.", "u + v = v + u"),
        (SAMPLE, TAIL),
        (f"We used the hinge loss.\n\n{SAMPLE}", TAIL),
    ],
)
def test_words_about_another_matter_are_no_objection(words, step):
    assert step_after(f"{words} Then", step).status in ("proved", "conditional")


@pytest.mark.parametrize("words", ["Let $c > 0$.", "The weight $c$ is tuned by hand.", r"\section{More}"])
def test_a_value_ends_when_its_name_is_described_anew(words):
    assert step_after("Take $c = 2$. Then", "c^2 = 2c").status == "proved"
    later = step_after(rf"\section{{Example}} Take $c = 2$. {words} Then", "c^2 = 2c")
    assert later.status not in ("proved", "conditional")


def test_a_letter_of_a_vector_may_be_a_number_elsewhere():
    step = step_after(r"Note $\alpha^\top K \alpha \ge 0$." "\n\nLater,", r"1 + \alpha \le e^\alpha")
    assert (step.status, step.needs) == ("conditional", ("α is a real number here",))


@pytest.mark.parametrize("words", [r"Let $z \in \mathbb{R}^d$.", r"Let $z = e^{i\theta}$."])
def test_but_not_one_that_is_declared_or_complex(words):
    assert step_after(f"{words} Then", r"z^2 \ge 0").status == "unknown"


def test_a_letter_that_is_random_elsewhere_may_be_a_parameter():
    before = r"Note $\mathbb{E}[a] \le 1$." "\n\nLater,"
    step = step_after(before, r"\mathbb{E}[aY] = a\mathbb{E}[Y]")
    assert step.status == "conditional" and "a is not random" in step.needs
    assert (
        step_after("Let $a$ be a random variable. Then", r"\mathbb{E}[aY] = a\mathbb{E}[Y]").status
        == "unknown"
    )


@pytest.mark.parametrize(("argument", "is_followed"), [("n - 1", True), ("n + 1", False)])
def test_an_induction_supposes_its_claim_for_smaller_cases_only(argument, is_followed):
    text = (
        r"\begin{lemma}For all $n \ge 1$, $T(n) \le 2^n$.\end{lemma}"
        r"\begin{proof}By induction on $n$. We have "
        rf"\[ 3T({argument}) \le 3 \cdot 2^{{{argument}}} \]\end{{proof}}"
    )
    step = findings(text).steps[-1]
    assert any("the induction supposes" in need for need in step.needs) is is_followed
    assert step.status != "proved"


def test_a_row_may_apply_a_claim_among_other_terms_but_not_repeat_it():
    claim = r"We know that $g(u) - g(v) \le 0$. Hence"
    applied = step_after(claim, r"z \le |u| + g(u) - g(v) + |v| \le |u| + |v|")
    assert applied.status == "conditional" and applied.rests_on_unproved
    assert step_after(claim, r"z \le g(u) \le g(v)").status == "unknown"


def test_a_series_that_leaves_out_the_value_0_does_not_exclude_it():
    step = step_after("", r"\Xi = \sum_{k=1}^\infty k\Pr[N=k] = \mathbb{E}[N]")
    assert step.status == "conditional" and "N has values in {0,1,…}" in step.needs


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"Define a number $b$ such that $b = 1$ iff $u \ge 3$.", "2b = 2"),
        (r"Define a number $b$ such that $b = 1$ iff $u \ge 3$.", "u^2 > 8"),
        (r"The flag equals $1$ when $u \ge 3$, else $0$.", "2u < 7"),
    ],
)
def test_the_condition_in_a_definition_is_no_need(words, step):
    assert step_after(f"{words} Then", step).status == "unknown"
