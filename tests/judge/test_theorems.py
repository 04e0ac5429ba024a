"""Verdicts on whole theorems: what a statement is read as, and which written proofs the kernel follows."""

import pytest

from pac_sym.certificates import replay
from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document

SAMPLE = r"""Let $(x_1, y_1), \dots, (x_n, y_n)$ be i.i.d.\ random pairs. Define
\[ L(h) = \Pr[h(x) \ne y], \qquad \hat L(h) = \frac1n \sum_{i=1}^n \mathbf{1}[h(x_i) \ne y_i]. \]
"""
ONE = r"L(h) \le \hat L(h) + \sqrt{\frac{\ln(1/\delta)}{2n}}"
CLASS = r"Let $G$ be a finite nonempty set and let $0 < \delta < 1$. "


def theorem(statement, proof=None, label=""):
    text = f"\\begin{{theorem}}{label}\n{statement}\n\\end{{theorem}}\n"
    return text if proof is None else f"{text}\\begin{{proof}}\n{proof}\n\\end{{proof}}\n"


def judged(text, tmp_path, name="paper.tex"):
    return judge(read_document(tmp_path / name, text=text.encode()), Settings())


PROVED = {
    "a list of variables last": theorem(
        r"Let $f$ be increasing. Then $(f(u)-f(v))(u-v) \ge 0$ for all real $u, v$."
    ),
    "no proof is needed": theorem(r"For all real numbers $a$ and $b$, $2ab \le a^2 + b^2$."),
    "two cases": theorem(r"If $a > 0$ then $a^3 > 0$, and if $a < 0$ then $a^3 < 0$."),
    "a later condition": theorem(r"$\ln x \le x - 1$ whenever $x > 0$."),
    "an equivalence": theorem(r"Let $x > 0$. Then $x^2 \le x$ if and only if $x \le 1$."),
    "a sum": theorem(r"For every positive integer $n$, $\sum_{i=1}^n i = n(n+1)/2$."),
    "a definition after it": theorem(r"Let $a > 0$. Then $s \ge 2$, where $s = a + 1/a$."),
    "a list": theorem(
        r"Let $t > 1$. Then the following hold: "
        r"\begin{itemize}\item $t^2 > t$; \item $\ln t > 0$.\end{itemize}"
    ),
    "a name of the proof": theorem(
        r"Let $a, b > 0$. Then $\frac ab + \frac ba \ge 2$.",
        r"Put $r = a/b$. Then \[ r + \frac1r - 2 = \frac{(r-1)^2}{r} \ge 0. \]",
    ),
    "a proof by cases": theorem(
        r"For all real $x$, $|x| + x \ge 0$.",
        r"If $x \ge 0$, then $|x| + x = 2x$. If $x < 0$, then $|x| + x = 0$.",
    ),
    "a proof by contradiction": theorem(
        r"Let $x > 0$ and suppose that $x^2 < 4$. Then $x < 2$.",
        r"Suppose for contradiction that $x \ge 2$. Then $x^2 \ge 4$, so $4 < 4$, which is absurd.",
    ),
    "a proof by induction": theorem(
        r"Let $q \ge 0$. Then $(1+q)^k \ge 1 + kq$ for all integers $k \ge 0$.",
        r"Given the claim for $k$, \[ (1+q)^{k+1} \ge (1 + kq)(1+q) \ge 1 + (k+1)q. \]",
    ),
    "a list that ends at n + 1": theorem(
        r"Let $u_1, \dots, u_{n+1}$ be positive reals. Then $\sum_{i=1}^n (u_i - u_{i+1}) < u_1$."
    ),
    "a mean with a range": theorem(
        r"Let $W$ be a nonnegative random variable with finite mean $a > 0$. Then $\Pr[W \ge 4a] \le 1/4$."
    ),
    "an aside before the verb": theorem(
        r"Let $u_1, \dots, u_n$ ($n \ge 2$) be positive reals. Then $\sum_{i=1}^n u_i > 0$."
    ),
    "a subject that is defined": theorem(r"Let $a > 0$. The sum $s = a + 1/a$ satisfies $s \ge 2$."),
    "a stray mark": theorem(r"Let $u > 0$. ; . Then $2u > u$."),
    "an induction along a sequence": theorem(
        r"Let $u_0 \le 2$ and suppose that $u_{t+1} \le u_t/2 + 1$ for all $t \ge 0$. "
        r"Then $u_t \le 2$ for all $t \ge 0$.",
        r"Given the claim for $t$, \[ u_{t+1} \le u_t/2 + 1 \le 2. \]",
    ),
    "a definition after its range": theorem(r"For real $u$, write $v = u^2 + 1$. Then $v \ge 2u$."),
    "a list in one formula": theorem(r"Let $u, v, w$ be positive numbers. Then $uvw > 0$."),
    "if with a verb": theorem(r"If $p$ and $q$ satisfy $0 < p < q$, then $p^2 < q^2$."),
    "let with a verb": theorem(r"Let $p$ and $q$ satisfy $0 < p < q$. Then $1/q < 1/p$."),
    "a range at every outcome": theorem(
        r"Let $X$ be a random variable. If $0 \le X \le 1$, then $\mathbb{E}[X^2] \le \mathbb{E}[X]$."
    ),
    "each hypothesis apart": SAMPLE
    + theorem(CLASS + rf"For every $h \in G$, with probability at least $1 - \delta$, \[ {ONE}. \]"),
    "the confidence last": SAMPLE
    + theorem(CLASS + rf"For every $h \in G$, ${ONE}$ holds with probability at least $1 - \delta$."),
    "all hypotheses at once": SAMPLE
    + theorem(
        r"Let $G$ be a finite set. Then for any $\delta > 0$, with probability at least $1 - \delta$ "
        r"over the sample, the following holds for all $h \in G$: "
        r"\[ L(h) \le \hat L(h) + \sqrt{\frac{\ln|G| + \ln(2/\delta)}{2n}}. \]",
        r"Put $t = \sqrt{\frac{\ln|G| + \ln(2/\delta)}{2n}}$. Then "
        r"\[ \Pr[\exists h \in G : L(h) - \hat L(h) > t]"
        r"\le \sum_{h \in G} \Pr[L(h) - \hat L(h) > t] \le |G| e^{-2nt^2} \le \delta. \]",
    ),
}

# Each is false, or claims something that no formula shows.
NOT_PROVED = {
    "a last claim in words": theorem(
        r"The function $f(u) = u^4 - u^2 + 1$ satisfies $f(u) \ge 0$ for all real $u$, and is convex."
    ),
    "a word that turns a condition": theorem(r"For all real $u$, except if $u \ge 0$, we have $|u| = u$."),
    "an unknown one": theorem(r"For all real $u$, save when $u \ge 0$, we have $|u| = u$."),
    "a claim in words": theorem(r"Let $x > 1$. Then $x^2 > x$, and $x$ is irrational."),
    "a sentence in words": theorem(r"Let $x > 1$. Then $x^2 > x$. This bound cannot be improved."),
    "a quality": theorem(r"Let $x > 1$. Then $x^2 > x$ and $x$ is negative."),
    "words before it": theorem(r"If $x > 1$, $x$ is a prime. Moreover, $x^2 \ge 0$."),
    "a denial": theorem(r"Let $x > 1$. Then it is not true that $x^2 > x$."),
    "the case of equality": theorem(r"For all $a$, $b$, $2ab \le a^2 + b^2$, with equality only if $a = 0$."),
    "half of an equivalence": theorem(r"For all real $x$, $x > 1$ if and only if $x^2 > 1$."),
    "a condition of another claim": theorem(r"If $x > 1$, then $x^2 > x$. For all real $x$, $x^3 > 0$."),
    "the other case": theorem(r"If $a > 0$ then $a^3 > 0$, and if $b > 0$ then $ab > 0$."),
    "a claim that reads like a range": theorem(r"For $x > 0$, $x^2 > x$, $x^3 > x$."),
    "a remark that claims more": theorem(r"Let $s = a^2$. Then $s \ge 0$, where $s \le 1$."),
    "a quality of the mean": theorem(
        r"Let $W$ be an integrable random variable with positive mean. Then $\Pr[W < 0] = 0$."
    ),
    "equal only in law": theorem(
        r"Let $U$, $V$ be random variables with $U = V$ in distribution. Then $U \le V$."
    ),
    "a size before the noun": theorem(r"Let $P$ and $Q$ be real $3 \times 3$ matrices. Then $PQ = QP$."),
    "e as a name": theorem(r"Let $e \in (0, 1)$. Then $e^2 > 1 + 2$."),
    "an induction with no base": theorem(
        r"Let $u_{k+1} = u_k$ for all $k$. Then $u_k = 0$ for all integers $k \ge 0$.",
        r"Given the claim for $k$, \[ u_{k+1} = u_k = 0. \]",
    ),
    "a bound with an error": theorem(r"Suppose that $u \le v$ up to a constant $c$. Then $u - v \le 0$."),
    "the range of the mean": theorem(
        r"Let $W$ be a random variable with mean $a$ in $[0, 1]$. Then $\Pr[W > 1] = 0$."
    ),
    "a choice that is offered": theorem(r"We can choose $u$ such that $u^2 < -u - 1 + v$. Then $v > 0$."),
    "given an event": theorem(
        r"Let $W \ge 0$ be a random variable with $\mathbb{E}[W] \le 1$. "
        r"Given $W \ge 3$, with probability at least $1/2$ we have $W \le 2$."
    ),
    "a sample mean": theorem(
        r"Let $W$ be a random variable with variance $1$, and let $a$ be the sample mean. "
        r"Then $\operatorname{Var}(W - a) = 1$."
    ),
    "a value that may be infinite": theorem(r"Let $u \in [0, \infty]$. Then $u + 1 > u$."),
    "a second case after the first": theorem(
        r"We have $u^3 \ge 0$ for $u \ge 0$, and $u^3 \le 0$ for $u \le 1$."
    ),
    "a claim after a definition": theorem(r"Then $u \le v$, where $v = |u|$, and $u^3 \ge 1$."),
    "a claim after with": theorem(r"For all $u$, $u^2 + 1 \ge 2u$, with $u^2 + 1 = 2u$ when $u = 3$."),
    "a claim within a definition": theorem(r"For all $u$, $u \le v$, where $v = |u| > 0$."),
    "a claim within a remark": theorem(r"For all $u$, $|u| \ge 0$, where $u^4$ is positive."),
    "a claim after a participle": theorem(r"Let $u > 0$. Then $2u > u$. Putting $v = 3u$, $v > 1$."),
    "a claim after here": theorem(r"Let $v = |u|$. Then $v \ge u$. Here $v > 0$."),
    "a choice that is called best": theorem(r"For all $u$, $u^2 \ge -1$. Taking $u = 5$ attains this."),
    "a range in words": theorem(r"Suppose that $g(u) \le 1$ for all negative $u$. Then $g(2) \le 1$."),
    "an interval in words": theorem(r"Suppose that $g(u) \le 1$ for all $u$ in $[3, 4]$. Then $g(2) \le 1$."),
    "convex on an interval": theorem(
        r"Let $g : [3, 4] \to \mathbb{R}$ be convex. Then $2 g(1) \le g(0) + g(2)$."
    ),
    "an equation at one point": theorem(r"Let $u$ be a real number with $g(u) = 2u$. Then $g(1) = 2$."),
    "an equation at one point, as a condition": theorem(r"Let $u$ be real. If $g(u) = 2u$, then $g(1) = 2$."),
    "the supposition of another item": theorem(
        r"\begin{enumerate}\item Let $u > 1$. Then $u^2 > u$. \item We have $u^3 > 1$.\end{enumerate}"
    ),
    "a name that is taken afresh": "Let $k \\ge 5$.\n" + theorem(r"If $k$ is an integer, then $k^2 > 20$."),
    "the words of another case": theorem(r"We have $u \ge 0$, and if $u$ is positive, then $u^2 > 0$."),
    "the condition of a description": theorem(r"Suppose that $v$ is negative if $u > 2$. Then $u > 1$."),
    "a union of intervals": theorem(
        r"Let $W$ be a random variable with values in $[5, 6] \cup [0, 1]$. Then $W \le 1$."
    ),
    "a law that is shifted": theorem(r"Let $W \sim \mathrm{Ber}(p) + 4$. Then $W \le 1$."),
    "a law with a longer name": theorem(r"Let $W \sim \mathrm{HalfNormal}(0, 1)$. Then $\mathbb{E}[W] = 0$."),
    "strictly": theorem(r"For all $u$, $|u| \ge u$ holds strictly."),
    "a special case": theorem(r"For every $u$, and in particular for $u > 2$, we have $u^2 > u$."),
    "words that may widen a range": theorem(r"Let $u$ be positive, possibly infinite. Then $u < u + 1$."),
    "a list that is taken afresh": "Let $u > 1$.\n" + theorem(r"For all real $u, v$, $u^2 + v^2 > 1$."),
    "two claims with no meaning at 0": theorem(r"For all $u$, $u/u = 1$ and $u^2/u = u$."),
    "equal up to order": theorem(r"Suppose that $u = v$ up to rounding errors. Then $u - v = 0$."),
    **{
        f"equal {words}": theorem(rf"Let $u$ and $v$ be real, with $u = v$ {words}. Then $u - v = 0$.")
        for words in ("up to an error", "within a hundredth", "in the limit", "apart from a small error")
    },
    "a guess from a letter": theorem(r"$\epsilon^2 \le \epsilon$."),
    "matrices": theorem(r"Let $A$ and $B$ be square matrices. Then $(A+B)^2 = A^2 + 2AB + B^2$."),
    "contradictory hypotheses": theorem(r"Let $x > 1$ and $x^2 < x$. Then $x = 7$."),
    "a supposition of the proof": theorem(
        r"Let $x > 0$. Then $x^2 \ge x$.", r"Assume that $x \ge 1$. Then \[ x^2 = x \cdot x \ge x. \]"
    ),
    "a value that the proof picks": theorem(
        r"Let $x > 0$. Then $x^2 \ge x$.", r"Put $x = 2$. Then $x^2 \ge x$."
    ),
    "a circle": theorem(
        r"Let $n \ge 5$. Then $f(n) \le n$.", r"Since $f(n) \le n$, we have $f(n) + 1 \le n + 1$."
    ),
    "an open lemma": theorem(r"For all $n$, $f(n) \le n$.") + theorem(r"For all $n$, $f(n) \le n + 1$."),
    "the hypothesis of a lemma": theorem(r"Let $x > 1$. Then $x^2 > x$.")
    + theorem(r"Let $x > 0$. Then $x^2 > x$."),
    "a setting that was dropped": "Assume that $x > 1$. We now drop this assumption.\n\n"
    + theorem("$x^2 > x$."),
    "no union bound": SAMPLE
    + theorem(CLASS + rf"With probability at least $1 - \delta$, for all $h \in G$, \[ {ONE}. \]"),
    "no union bound, said last": SAMPLE
    + theorem(CLASS + rf"With probability at least $1 - \delta$, ${ONE}$ for all $h \in G$."),
    "no union bound, said with every": SAMPLE
    + theorem(CLASS + rf"With probability at least $1 - \delta$, every $h \in G$ satisfies ${ONE}$."),
    "a learned hypothesis": SAMPLE
    + theorem(
        CLASS + rf"Let $h_S \in G$. Then with probability $1 - \delta$, ${ONE.replace('(h)', '(h_S)')}$."
    ),
    "a hypothesis that fits the sample": SAMPLE
    + theorem(
        CLASS + r"For any $h \in G$ with $\hat L(h) = 0$, with probability at least $1 - \delta$, "
        r"$L(h) \le \sqrt{\frac{\ln(1/\delta)}{2n}}$."
    ),
    "an event as a condition": SAMPLE
    + theorem(
        CLASS + r"Suppose that $\hat L(h) = 0$. Then with probability at least $1 - \delta$, $L(h) = 0$."
    ),
    "an exact probability": theorem(r"Let $X$ be a random variable. With probability $1/2$, $X^2 \ge 0$."),
    "a probability from above": theorem(
        r"Let $X$ be a random variable. With probability at most $1/2$, $X^2 \ge 0$."
    ),
    "a mean that need not exist": theorem(r"Let $X$ be a random variable. Then $\mathbb{E}[X^2] \ge 0$."),
}


@pytest.mark.parametrize("name", PROVED)
def test_a_theorem_is_proved_and_its_certificate_replays(name, tmp_path):
    (found,) = judged(PROVED[name], tmp_path).theorems
    assert (found.status, found.gaps) == ("proved", ()), found.reason
    assert len(replay(found.certificate)) == len(found.conclusions) > 0


@pytest.mark.parametrize("name", NOT_PROVED)
@pytest.mark.thorough
def test_no_more_is_called_proved_than_the_kernel_derived(name, tmp_path):
    findings = judged(NOT_PROVED[name], tmp_path)
    found = findings.theorems[-1]
    assert found.status != "proved" and found.gaps and not found.certificate
    assert not findings.notices


def test_an_equivalence_of_conjunctions_is_not_refuted_by_its_middle_two(tmp_path):
    findings = judged(theorem(r"$u + v = 4$ and $u = v$ if and only if $u = 2$ and $v = 2$."), tmp_path)
    assert {each.status for each in (*findings.steps, *findings.theorems)}.isdisjoint({"refuted", "doubtful"})


def test_a_statement_with_a_counterexample_is_refuted(tmp_path):
    (found,) = judged(theorem(r"Let $a, b > 0$. Then \[ (a+b)^2 = a^2 + ab + b^2. \]"), tmp_path).theorems
    assert (found.status, [gap.line for gap in found.gaps]) == ("refuted", [2])


@pytest.mark.parametrize(
    "step", [r"\[ (a+b)^2 = a^2 + b^2. \]", r"\[ g(a) \le g(b). \]", r"\[ a \le \frac{b}. \]"], ids=str
)
def test_a_true_theorem_stays_open_while_its_proof_has_a_gap(step, tmp_path):
    text = theorem(r"Let $a, b > 0$. Then $a + b > 0$.", f"We have \\[ a + b > a. \\]\nHence {step}")
    (found,) = judged(text, tmp_path).theorems
    assert (found.status, [gap.line for gap in found.gaps]) == ("open", [6])


def test_no_step_is_proved_from_hypotheses_that_contradict_each_other(tmp_path):
    findings = judged(
        theorem(r"Let $u > 2$ and $u^2 < 1$. Then $u^2 \ge 0$.", r"Hence $g(u) = 5$."), tmp_path
    )
    assert findings.steps[-1].status == "unknown"


def test_unread_notation_is_shown_as_it_was_written_and_a_missing_condition_alone(tmp_path):
    (found,) = judged(theorem(r"Let $n \ge 2$. Then $g(n) = O(n^2)$."), tmp_path).theorems
    assert found.conclusions == (r"\text{ Then } g(n) = O(n^2)",)
    (found,) = judged(theorem(r"For all $t > 0$ and $u$, $t/t + u/u = 2$."), tmp_path).theorems
    assert found.reason == "its statement has a meaning only if u ≠ 0"


def test_the_reason_names_what_the_statement_lacks(tmp_path):
    (found,) = judged(theorem(r"Let $x > 0$. Then $x + \epsilon > 0$."), tmp_path).theorems
    assert found.status == "open" and found.reason.endswith("ε > 0")


def test_the_statement_is_shown_as_it_was_read(tmp_path):
    text = SAMPLE + theorem(
        CLASS + r"If $n \ge 5$, then with probability at least $1 - \delta$ every $h \in G$ with "
        r"$\hat L(h) = 0$ satisfies $L(h) \le 1$."
    )
    (found,) = judged(text, tmp_path).theorems
    assert found.conclusions == (
        r"\Pr[\forall h \in G\colon \widehat{L}(h) = 0 \implies L(h) \le 1] \ge 1 - \delta",
    )
    assert {r"n \ge 5", r"G \text{ is finite}"} <= set(found.hypotheses)


def test_a_proof_may_come_later_and_use_a_lemma_stated_after_its_theorem(tmp_path):
    text = (
        "Let $u > 1$, and define $f(x) = x^2 + u$.\n"
        + theorem(r"$f(f(0)) > 2$.", label=r"\label{main}")
        + theorem(r"For all $x$, $f(x) > 1$.", r"We have $x^2 \ge 0$.")
        + r"\begin{proof}[Proof of Theorem~\ref{main}]"
        + "\nWe have $f(0) > 1$, and hence $g(u) \\le f(0)^2$.\n\\end{proof}"
    )
    main, lemma = judged(text, tmp_path).theorems
    assert (lemma.status, main.status, [gap.line for gap in main.gaps]) == ("proved", "open", [12])
    assert judged(text.replace("g(u)", "1"), tmp_path).theorems[0].status == "proved"


def test_a_theorem_in_markdown_and_in_chinese(tmp_path):
    text = "**定理.** 设 $x > 1$。则 $x^2 > x$。\n\n**证明.** 我们有 $x^2 - x = x(x-1) > 0$。证毕。\n"
    assert [found.status for found in judged(text, tmp_path, "notes.md").theorems] == ["proved"]
