"""Steps whose truth turns on the words around them."""

import pytest
from judged_texts import step_after

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.judge.proving import conflict
from pac_sym.reading import read_document
from pac_sym.terms import Symbol, always, eq, pr

FALSE_STEPS = {
    "matrices": r"Let $P$ and $Q$ be two covariance matrices. Then \[ (P-Q)^2 = P^2-2PQ+Q^2 \]",
    "real as an adjective": r"Let $P$ and $Q$ be real symmetric matrices. Then \[ PQ = QP \]",
    "a list of adjectives": r"For all real, invertible matrices $P$ and $Q$, \[ PQ = QP \]",
    "two kinds at once": r"Let $c$ and $P, Q$ be a real number and two sets. Then \[ (P-Q)+Q = P \]",
    "a noun after a preposition": r"Fix vectors $u$ and $v$ in dimension $d$. Then \[ |u\cdot v| = |u||v| \]",
    "names after a comma": r"We have two vectors, $u$ and $v$. Then \[ |u\cdot v| = |u||v| \]",
    "one name for several": r"Let $P$ be a family of real numbers. Then \[ P + P = 2P \]",
    "words about a noun": r"Our scalars come from the unit circle. For each scalar $u$, \[ |u|^2 = u^2 \]",
    "words after a definition": r"Let $u = v + 1$, more or less. Then \[ u - v = 1 \]",
    "words before a definition": r"To leading order, let $u = v + 1$. Then \[ u - v = 1 \]",
    "a sign explained": r"We write $u = v$ if they have one sign. Let $u = v$. Then \[ u - v \le 0 \]",
    "an order explained": r"Here $M \ge 0$ means entrywise. Let $M \ge 0$. Then \[ M^3 \ge 0 \]",
    "an exception": r"Let $c_i \ge 0$ for all $i$, with a lone outlier. Then \[ \sum_{i=1}^n c_i \ge 0 \]",
    "a trained hypothesis": r"We train a tree on the sample and call the result $g$. For $t>0$ we get"
    r"\[ \Pr[R(g)-\hat R(g)\ge t]\le e^{-2nt^2} \]",
    "a freed letter": r"Now $\delta$ is a relative error, which can be any positive number. Always"
    r"\[ \delta^3\le\delta \]",
    "one index": r"For $i=1$ we have $c_i=0$. Hence \[ \sum_{i=1}^N c_i=0 \]",
    "the other case": r"Let $y>0$. Case 1: $y\le1$. This is easy. Case 2: the rest. Then \[ y^3\le y \]",
    "on an event": r"Let $Y$ be a random variable and $G$ an event. On $G$ we have $Y\le2$. Thus"
    r"\[ \mathbb{E}[Y]\le2 \]",
    "division by zero": r"Let $u\ge0$ and $u^2\le cu$. Dividing, \[ u\le c \]",
    "pairwise": r"The events $A$, $B$, $C$ are pairwise independent. So \[ P(A\cap B\cap C)=P(A)P(B)P(C) \]",
    "different laws": r"Let $Y_1,\dots,Y_n$ be independent. Then"
    r"\[ \mathbb{E}[\sum_{i=1}^n Y_i] = n\mathbb{E}[Y_1] \]",
    "another norm": r"We use the maximum norm. Then"
    r"\[ \langle\mathbf{u},\mathbf{v}\rangle \le \|\mathbf{u}\|\|\mathbf{v}\| \]",
    "high probability": r"The loss $Y$ is random. With probability at least $1-\delta$ we have $Y\le c$. So"
    r"\[ \mathbb{E}[Y]\le c \]",
    "two values of a chance": r"If $P(Y=0)=0.3$, we stop. If $P(Y=0)=0.4$, we go on. So \[ P(Y=0)^2=0.12 \]",
    "examples": r"Examples are the loss $g(\epsilon)=1+\epsilon$, the loss $g(\epsilon)=e^\epsilon$ "
    r"and the loss $g(\epsilon)=\ln(1+\epsilon)$.",
    "the next item": r"\begin{enumerate}\item Suppose that $u>5$. Then \[ u^2>25 \]"
    r"\item Then \[ u^2>16 \]\end{enumerate}",
    "a circle": r"\begin{theorem}For all $y>0$, $\ln(1+y)\le y/3$.\end{theorem}"
    r"\begin{proof}Let $y>0$. Then \[ 3\ln(1+y)\le y \]\end{proof}",
}
RIGHT_STEPS = {
    "a name e": r"Write $e$ for the share of the mistakes. Then \[ e^3 \le e \]",
    "a sign in words": r"Let $u$ be the balance of an overdrawn account. Then \[ |u| = -u \]",
    "binary logarithms": r"All logarithms are binary. Then \[ \log 512 = 9 \]",
    "a new value": r"Take $c=1/2$. Now take $c=1/5$ instead: \[ 1-c = 0.8 \]",
    "no cue": r"Take $u=2v+1$ and $v\ge1$. Next $u=7v$. Then \[ 3v\ln\frac{u}{v} = 3v\ln 7 \]",
    "signs": r"Both $u$ and $v$ are signs, plus or minus one. Thus \[ (u+v)^2 = 2+2uv \]",
    "the case that is left": r"We have dealt with $u\ge0$ already. What remains is easy, as \[ |u|+2u = u \]",
    "a known mistake": r"A common mistake is to write \[ (u+v)^2 = u^2+v^2 \] This is false.",
    "more than enough": r"We want $e^{-\epsilon m}\le\delta$. It is enough to take"
    r"\[ m\ge\frac{7}{\epsilon\delta} \]",
}


def statuses(text):
    return [step.status for step in judge(read_document("note.tex", text=text.encode()), Settings()).steps]


@pytest.mark.parametrize("kind", FALSE_STEPS)
def test_a_false_step_is_not_proved(kind):
    assert statuses(FALSE_STEPS[kind])[-1] != "proved"


@pytest.mark.parametrize("kind", RIGHT_STEPS)
def test_a_right_text_raises_no_alarm(kind):
    assert not {"refuted", "doubtful"} & set(statuses(RIGHT_STEPS[kind]))


@pytest.mark.parametrize("words", ["Substituting", "代入", "Подставим", "แทนค่า"])
def test_a_value_that_is_put_in_replaces_the_old_one(words):
    text = rf"Take $u=2v+1$ and $v\ge1$. {words} $u=7v$: \[ \ln\frac{{u}}{{v}} = \ln 7 \]"
    assert statuses(text)[-1] == "proved"


def test_ignore_inside_a_display_spares_the_other_lines():
    text = "\\begin{align} (u+1)^2 &= u^2+2u+1 \\\\\n &= u^2+1 % pac-sym: ignore\n \\\\ &< u^2+2 \\end{align}"
    assert statuses(text) == ["proved", "assumed", "proved"]


def test_a_sum_with_minus_one_as_its_term_is_split():
    assert statuses(r"\[ \sum_{i=1}^n (-1 - (-1) + a_i) = \sum_{i=1}^n a_i \]") == ["proved"]


def test_facts_about_every_outcome_or_about_chances_can_conflict():
    y = Symbol("Y", sources=frozenset({"S"}))()
    assert conflict([always(y > 0), always(y < 0)]) == [0, 1]
    assert conflict([always(y > 0), eq(y, 0)]) == [0, 1]
    assert conflict([eq(3 * pr(y > 0), 1), eq(2 * pr(y > 0), 1)]) == [0, 1]
    assert conflict([always(y > 0), always(y < 1)]) == []


def markdown_statuses(text):
    return [step.status for step in judge(read_document("note.md", text=text.encode()), Settings()).steps]


@pytest.mark.parametrize("markers", [("1.", "2."), ("-", "-"), ("(a)", "(b)"), ("•", "•")])
def test_what_an_item_supposes_ends_with_it(markers):
    first, second = markers
    supposed = f"{first} Suppose that $u>5$. Then $u^2>25$.\n{second} Then $u^2>16$."
    assert markdown_statuses(supposed) == ["assumed", "proved", "conditional"]
    case = f"{first} If $u>5$, then $u^2>25$.\n{second} Then $u^2>16$."
    assert markdown_statuses(case) == ["assumed", "proved", "unknown"]
    before = f"Let $u>5$.\n{first} Then $u^2>25$.\n{second} Then $u^2>16$."
    assert markdown_statuses(before) == ["assumed", "proved", "proved"]


@pytest.mark.parametrize(
    "words", ["For any $h$ with", "For every $h$ such that", "For all $h$, if", "พิจารณา $h$ ใด ๆ ที่"]
)
def test_a_condition_that_picks_a_member_says_nothing_of_the_others(words):
    text = rf"{words} $L(h)>a$, then \[ L(h)+1>a \] and so \[ L(g)>a \]"
    assert statuses(text)[-2:] == ["proved" if words.isascii() else "conditional", "unknown"]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("The count $m$ is a whole number and may be nil.", r"\Xi = \sum_{j=1}^m 2^{-j} \ge \frac12"),
        ("All logarithms are common logarithms. Let $t>0$.", r"\exp(\log t) = t"),
        ("Let $e = y - x$.", "e^2 > e"),
        ("Let $e = y - x$.", "e^2 > 7"),
        (r"Let $\pi$ be the chance of rain.", r"\Xi = 2\pi > 6"),
    ],
)
def test_a_usual_range_or_constant_gives_way_to_the_words(words, step):
    assert step_after(f"{words} Then", step).status != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("There are positive reals $a$ and $b$ such that", r"\ln(a+b) = \ln(b+a) = \ln a + \ln b"),
        (r"Let $\pi$ be the chance of rain. Then", r"\pi - \pi^2 = \pi(1-\pi) \ge 0"),
        (r"So far we had $s=1$. The tool below has three times that spread, and so", r"\Xi = s^2 = 9"),
    ],
)
def test_a_later_link_is_not_refuted_against_the_words(words, step):
    assert step_after(words, step).status != "refuted"
