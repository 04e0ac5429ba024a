"""A text that names a built-in theorem is compared with it."""

import re

import pytest
from quoted_theorems import PASSAGES

import pac_sym


def last_step(folder, text, suffix=".md"):
    path = folder / f"notes{suffix}"
    path.write_text(re.sub(r"\n +", "\n", text), encoding="utf-8")
    return pac_sym.check(path, cache=False).steps[-1]


def quoted(name, is_right=True):
    return re.sub(r"«(.*?)\|(.*?)»", r"\1" if is_right else r"\2", PASSAGES[name])


@pytest.mark.parametrize("name", PASSAGES)
@pytest.mark.thorough
def test_a_right_use_is_followed(tmp_path, name):
    step = last_step(tmp_path, quoted(name))
    assert step.status in ("proved", "conditional")
    assert pac_sym.load(name).title in step.reason


@pytest.mark.parametrize("name", PASSAGES)
@pytest.mark.thorough
def test_a_misquotation_is_doubted_and_mended(tmp_path, name):
    step = last_step(tmp_path, quoted(name, is_right=False))
    assert step.status == "doubtful" and (step.fix or step.likely_fix or "it would be with" in step.reason)


def test_hypotheses_in_words_are_a_need_and_never_a_proof(tmp_path):
    step = last_step(tmp_path, quoted("perceptron"))
    assert step.status == "conditional"
    assert "with K for M, R for r, ρ for γ" in step.needs[0]


def test_a_bound_that_holds_with_high_probability_needs_its_event(tmp_path):
    assert "event of probability at least 1 − δ" in last_step(tmp_path, quoted("vc-bound")).needs[0]


HEDGE = r"Let $K \ge 2$ and $n \ge 1$. "
AZUMA = r"Let $a > 0$. By Azuma's inequality, "
TAIL = r" \le \exp\Big(-\frac{2a^2}{\sum_{i=1}^k b_i^2}\Big).$$"


@pytest.mark.parametrize(
    "text",
    [
        HEDGE + r"The regret of Hedge is $$R \le \sqrt{2 n \ln K}.$$",  # weaker
        HEDGE + r"The regret of Hedge is $$L_n - L^* \le \sqrt{\frac{n}{2}} \sqrt{\ln K}.$$",
        HEDGE + r"对于 Hedge 算法，$$R \le \sqrt{\frac{n \ln K}{2}}.$$",
        AZUMA + r"$$\Pr[X_k - X_0 \ge a]" + TAIL,
    ],
)
def test_other_spellings_are_followed(tmp_path, text):
    assert last_step(tmp_path, text).status == "conditional"


@pytest.mark.parametrize(
    "text",
    [
        HEDGE + r"Then $$R \le \sqrt{\frac{n \ln K}{2}}.$$",  # no name
        HEDGE + r"The regret of Hedge is $$R \le K^n - n.$$",  # another formula
        HEDGE + r"The regret of Hedge is $$R \ge \sqrt{\frac{n \ln K}{2}}.$$",
        r"Let $K < 2$. The regret of Hedge is $$R \le \sqrt{\frac{n \ln K}{2}}.$$",
        r"By the perceptron's mistake bound, $$M \le \frac{\gamma^2}{r^2}.$$",
        AZUMA + r"$$\Pr\Big[\Big|\sum_{i=1}^k V_i\Big| \ge a\Big]" + TAIL,  # both tails
        r"Let $|V_i| \le b_i$. " + AZUMA + r"$$\Pr\Big[\sum_{i=1}^k V_i \ge a\Big]" + TAIL,  # twice as long
        quoted("mcdiarmid").replace("be independent", "be dependent"),
        quoted("mcdiarmid").replace("be independent", "be not independent"),
    ],
)
def test_a_name_does_not_vouch_for_what_the_theorem_does_not_say(tmp_path, text):
    assert last_step(tmp_path, text).status not in ("proved", "conditional")


@pytest.mark.parametrize(("limit", "status"), [("0", "assumed"), ("1", "doubtful")])
def test_the_statement_of_a_theorem_is_compared_by_its_title(tmp_path, limit, status):
    text = (
        r"\begin{lemma}[Sauer] Let $G$ be the labellings of $n$ points by a class of dimension $k$. Then "
        rf"\[ |G| \le \sum_{{j={limit}}}^k \binom{{n}}{{j}}. \] \end{{lemma}}"
    )
    assert last_step(tmp_path, text, ".tex").status == status


@pytest.mark.parametrize(
    "text",
    [
        r"The $X_i$ are independent, and in $[0, 1]$. By Hoeffding's inequality, their mean has "
        r"$$\Pr[\bar X - \mathbb{E}\bar X \ge t] \le \exp(-2nt^2).$$",
        r"The spread of $X$ is $s$. By Chebyshev's inequality, "
        r"$$\Pr[|X - \mathbb{E}[X]| \ge a] \le \frac{s^2}{a^2}.$$",
        r"The variance factor is $v > 0$. For the maximum of sub-Gaussian variables, "
        r"$$\mathbb{E}\Big[\max_{1 \le i \le k} Y_i\Big] \le \sqrt{2v \ln k}.$$",
    ],
)
def test_another_choice_of_parameters_is_no_misquotation(tmp_path, text):
    assert last_step(tmp_path, text).status not in ("doubtful", "refuted")
