"""Small documents, from text to verdicts."""

from pathlib import Path

import pytest

from pac_sym.elaborate.conventions import CONVENTIONS
from pac_sym.elaborate.settings import Settings
from pac_sym.errors import InputError
from pac_sym.judge import questions
from pac_sym.judge.judging import judge
from pac_sym.judge.proving import Allowance, attempt
from pac_sym.reading import read_document
from pac_sym.terms import REALS, Symbol, eq, forall


def judged(text, name="note.tex", memo=None, **settings):
    return judge(read_document(name, text=text.encode()), Settings(**settings), memo)


def last(text, **options):
    return judged(text, **options).steps[-1]


@pytest.mark.parametrize(
    "text",
    [
        r"We have \[ (a+b)^2 = a^2+2ab+b^2 \]",
        r"Let $g(x) = x^2+1$. Then \[ g(2y) = 4y^2+1 \]",
        r"Setting $3e^{-m\epsilon} = \delta$ gives \[ m = \frac{1}{\epsilon}\ln\frac{3}{\delta} \]",
        r"Sei $u>2$. Dann gilt $u^2 > 4$.",
        r"设 $u>2$，则 $u^2 > 4$。",
        r"Пусть $u>2$. Тогда $u^2 > 4$.",
        r"Let $u>0$. \[ 2u \le 6 \iff u \le 3 \]",
        r"\[ \Pr[|\hat R(h) - R(h)| \ge \epsilon] \le 2e^{-2n\epsilon^2} \]",
        r"\[ \Pr[\hat R(h) = 0] \le (1-R(h))^n \]",
        r"Let $c>0$. Then \[ \Pr[|Y-\mathbb{E}[Y]| \ge c] \le \frac{\operatorname{Var}(Y)}{c^2} \]",
        r"Let $c>0$. Then \[ \Pr[Y \ge t] \le e^{-ct}\mathbb{E}[e^{cY}] \]",
        r"Let $Y_1,\dots,Y_n$ be independent. Then"
        r"\[ \mathbb{E}[e^{\sum_{i=1}^n Y_i}] = \prod_{i=1}^n \mathbb{E}[e^{Y_i}] \]",
        r"Let $Y \in \{0,1\}$ and $\Pr[Y=1] = p$. Then \[ \mathbb{E}[e^Y] = 1-p+pe \]",
        r"\[ e^{\mathbb{E}[Y]} \le \mathbb{E}[e^Y] \]",
        r"\[ \Pr[\max_{g\in G} \hat R(g) > u] \le \sum_{g\in G}\Pr[\hat R(g) > u] \]",
    ],
)
def test_a_right_step_is_followed(text):
    step = last(text)
    assert step.status == ("conditional" if step.needs else "proved")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u > 1$. Now suppose $u < 0$. Then \[ u^2 = 7 \]",
        r"Let $c = 2u$. Now let $c = 3v$. Then \[ 2u = 3v \]",
        r"Let $0 \le u \le 1$. Then \[ \frac{u}{u} = 1 \]",
        r"\begin{theorem} Then $\Pr[Y>u] \le u^2$. \end{theorem}"
        r"\begin{proof} So \[ \Pr[Y>u] \le 2u^2 \]\end{proof}",
        r"\begin{theorem} Let $u>2$. Then $u>1$. \end{theorem} Later, \[ u^2 > 4 \]",
        r"With probability $1-\delta$, we have $Y \le 3$. Hence \[ \Pr[Y \le 3] = 1 \]",
        r"If $Y \le 3$, then \[ \mathbb{E}[Y] \le 3 \]",
        r"\section{A} Let $v>0$. \section{B} Let $u>2$. \section{C} Words. \section{D} Then \[ u^2 > 4 \]",
        r"\section{A} Then \[ uv \le 3 \] \subsection{Proof} So \[ 2uv \le 6 \]",
        r"Let $\forall x > 0$. Then \[ y^3 > 0 \]",
        r"Let the $X_i$ be independent and $Y_i = X_i + X_1$. Then"
        r"\[ \mathbb{E}[\prod_{i=1}^n Y_i] = \prod_{i=1}^n \mathbb{E}[Y_i] \]",
        r"If $x=y$, there is nothing to do. Otherwise \[ x^2+y^2 = 2xy \]",
        r"Let $j$ be the largest index with $a_j>0$. Then \[ \sum_{i=1}^n a_i \ge 0 \]",
        r"Let $f(x)=x^2$ if $x>0$. Then \[ f(-1) = 1 \]",
        r"Let $u + v \le 3$. Hence $u + v \le 3$.",
        r"For matrices $A$ and $B$ we have \[ (A+B)^2 = A^2 + 2AB + B^2 \]",
        r"Let $A$, $B$ be square matrices. Then \[ AB - BA = 0 \]",
        r"Let $h$ be the output of the learner. Then"
        r"\[ \Pr[\hat R(h) - R(h) \ge \epsilon] \le e^{-2m\epsilon^2} \]",
        r"The algorithm returns $h$. Then \[ \Pr[\hat R(h) - R(h) \ge \epsilon] \le e^{-2m\epsilon^2} \]",
        r"We want to show that $uv \le 3$. Hence \[ 2uv \le 6 \]",
    ],
)
def test_what_does_not_follow_is_not_proved(text):
    assert last(text).status != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u$ count the errors and $v$ the trials. Then \[ u^2 \le v \]",
        r"We want $e^{-m\epsilon} \le \delta$, so \[ m \ge \frac{2}{\epsilon}\ln\frac{1}{\delta} \]",
        r"Then \[ \log(2n) = 1 + \log n \]",
        r"There are fewer features than points, so \[ e^{-m\epsilon} \le e^{-n\epsilon} \]",
        r"It is false that \[ (a+b)^2 = a^2+b^2 \]",
        r"\section{One} Suppose $p+q=1$. \section{Two} Then \[ p^2+pq+q = p+q \]",
    ],
)
def test_a_step_that_may_be_right_raises_no_alarm(text):
    assert last(text).status in ("unknown", "proved")


def test_a_condition_may_follow_its_claim():
    assert judged(r"Hence $u^2 > u$ whenever $u > 1$.").steps[0].status == "proved"


def test_a_lost_factor_is_refuted_and_mended():
    step = last(r"Setting $e^{-2m\epsilon} = \delta$ gives \[ m = \frac{1}{\epsilon}\ln\frac{1}{\delta} \]")
    assert step.status == "refuted"
    assert set(step.counterexample) == {"m", "ε", "δ"}
    assert last(rf"Setting $e^{{-2m\epsilon}} = \delta$ gives \[ {step.fix} \]").status == "conditional"


def test_a_refuted_step_is_not_used():
    steps = judged(r"Then \[ (a+b)^2 = a^2+b^2 \] and so \[ ab = 0 \]").steps
    assert steps[0].status == "refuted"
    assert steps[1].status != "proved"


def test_a_hedge_leaves_only_a_doubt():
    assert last(r"Let $n>0$. Roughly, \[ e^{-n} \ge e^{n} \]").status == "doubtful"


def test_a_proof_from_an_unproved_claim_says_so():
    step = last("Hence $uv \\le 3$.\nHence \\[ 2uv \\le 6 \\]")
    assert (step.status, step.rests_on_unproved, step.uses) == ("conditional", True, (1,))
    assert step.needs == ("line 1: uv ≤ 3",)


def test_hoeffding_at_a_learned_hypothesis_is_reported_as_such():
    step = last(
        r"Let $\hat h = \arg\min_{h\in H} \hat R(h)$. Then"
        r"\[ \Pr[R(\hat h) - \hat R(\hat h) > \epsilon] \le e^{-2m\epsilon^2} \]"
    )
    assert step.status == "doubtful"
    assert "depends on the data" in step.reason


def test_a_value_put_in_wrongly_is_doubted():
    step = last(
        r"Suppose $m \ge \frac{1}{\epsilon}(\ln|H| + \ln\frac{1}{\delta})$. Let $|H| = 2^k$ and $k \ge 1$. "
        r"It suffices that $m \ge \frac{1}{\epsilon}(2\ln k + \ln\frac{1}{\delta})$."
    )
    assert step.status == "doubtful"


def test_a_bound_that_is_never_below_one_is_noticed():
    assert [n.code for n in judged(r"\[ \Pr[Y > u] \le e^{n\epsilon} \]").notices] == ["vacuous-bound"]
    assert not judged(r"\[ \Pr[Y > u] \le 2e^{-n\epsilon} \]").notices


def test_a_convention_is_listed_and_can_be_turned_off():
    text = r"Then \[ \delta^2 \le \delta \]"
    assert sorted(last(text).needs) == ["δ < 1", "δ > 0"]
    assert last(text, conventions={"confidence": False}).status == "unknown"


def test_the_text_overrules_a_convention():
    assert last(r"Let $\delta > 2$. Then \[ \delta^2 \ge \delta \]").status == "proved"
    assert last(r"Let $\delta > 2$. Then \[ \delta^2 \le \delta \]").status == "refuted"


def test_the_author_can_assume_and_ignore():
    step = r"Then \[ u^2 \le uv \]"
    assert last(step, assumptions=(r"0 \le u \le v",)).status == "proved"
    assert last("% pac-sym: assume 0 \\le u \\le v\n" + step).status == "proved"
    assert last("% pac-sym: ignore\n\\[ 1 + 1 = 3 \\]").status == "assumed"
    with pytest.raises(InputError):
        judged(step, assumptions=(r"u \le (",))


def test_the_base_of_log_can_be_set():
    assert last(r"Let $n>0$. Then \[ \log(2n) = 1 + \log n \]", log_base="2").status == "proved"
    assert last(r"Let $n>0$. Then \[ \log(2n) = 1 + \log n \]", log_base="e").status == "refuted"


def test_plain_text_has_theorems_and_proofs():
    text = "Lemma 1. Let $u>2$. Then $u^3>8$.\nProof: we have $u^2>4$. QED\nSo $u^2>3$.\n"
    statuses = [step.status for step in judged(text, name="note.txt").steps]
    assert statuses == ["assumed", "assumed", "proved", "unknown"]


def test_moved_steps_come_from_the_memo_and_damage_is_a_miss(monkeypatch):
    text, memo = r"Let $u>2$. Then \[ u^2 > 4 \] and \[ (a+b)^2 = a^2+b^2 \]", {}
    first = judged(text, memo=memo)
    assert judged(text, memo={key: value[:-3] for key, value in memo.items()}) == first
    for name in ("attempt", "counterexample", "conflict"):
        monkeypatch.delattr(questions, name)
    moved = judged("Some words.\n\n" + text, memo=memo)
    assert [step.status for step in moved.steps] == [step.status for step in first.steps]


def test_every_convention_is_documented():
    page = (Path(__file__).parents[2] / "docs/reference/reasoning.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in page for name in CONVENTIONS)


def test_contradictory_assumptions_are_refused():
    with pytest.raises(InputError, match="contradict each other: a = 0, a > 1"):
        judged("Hence $a = 5$.", assumptions=("a = 0", "b > 0", "a > 1"))


def test_a_general_hypothesis_that_clashes_with_one_value_proves_nothing():
    risk, other = Symbol("R", arity=1), Symbol("d", arity=1)
    h, c, e, u = map(Symbol, "hceu")
    facts = [e() > 0, forall(h, REALS, risk(h()) > e())]
    unrelated = other(h()) - other(c()) <= e() * (1 - 2 * u())
    assert not attempt(unrelated, [eq(risk(c()), 0), *facts], Allowance(300, 300)).is_proved
    assert attempt(risk(c()) > 0, facts, Allowance(300, 300)).is_proved
