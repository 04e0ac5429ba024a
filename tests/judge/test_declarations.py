"""What the words make of names and hypotheses, and what a step then needs."""

import random

import pytest
from judged_texts import findings

from pac_sym.elaborate.elaboration import Elaboration
from pac_sym.elaborate.settings import Settings
from pac_sym.reading import read_document


def last(text):
    return findings(text).steps[-1]


def statuses(text):
    return [step.status for step in findings(text).steps]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u$ be a positive real number. Then \[ |u| = u \]",
        r"Throughout this section, $u > 3$. A detour comes next. Then \[ u^2 > 9 \]",
        r"Let $u > 3$. Expanding the square, \[ (u+1)^2 > 16 \]",
        r"Let $u > 3$. Then $u^2 > 9$. A tedious detour leads to \[ u^3 > 27 \]",
        r"Let $k$ be an integer with $k > 0$. Then \[ k \ge 1 \]",
        r"Let $c_i \ge 0$ for all $i$. Then \[ \sum_{i=1}^n c_i \ge 0 \]",
        r"Let $u > 0$ be the viscosity. Then \[ u/u = 1 \]",
        r"Let $A$ and $B$ be matrices. Then \[ (A+B)(A-B) = A^2 - AB + BA - B^2 \]",
        r"Let $u > 0$. Case 1: $u \le 1$. The square is harmless here, since \[ u^2 \le u \]",
        r"Let $u > 0$ and $v > 0$. Then \[ \log(uv) = \log u + \log v \]",
        r"With probability $1-\delta$ all is well. Then \[ \ln(1/\delta) > 0 \]",
        r"\[ \frac1m \sum_{i=1}^m 1 = 1 \]",
        r"Write $\log$ for the binary logarithm, and $\ln$ for the natural logarithm. So \[ \log 8 = 3 \]",
        r"\[ \sum_{j=0}^r 3^j = \frac{3^{r+1} - 1}{2} \]",
        r"Let $0 < c < 1$. Then \[ \sum_{j=r}^\infty c^j = \frac{c^r}{1-c} \]",
        r"Let $V$ be Bernoulli($q$). Then \[ \mathbb{E}[V^2] = q \]",
        r"\[ u + \underbrace{v + w}_\text{all the rest} = w + v + u \]",
        r"\[ v^{a,b}_t + v^{a,b}_t = 2v^{a,b}_t \]",
        r"\[ \textup{\textsf{Hits}}(u) - 1 < \textup{\textsf{Hits}}(u) \]",
        r"\begin{align} \Pr&\left[Y > 2\right] \\ &\le \Pr[Y > 1] \end{align}",
        r"\begin{lemma} Let $u > 2$. \end{lemma}\begin{proof} A trick does it now: \[ u^2 > 4 \]\end{proof}",
        r"Assume for contradiction that $u > 2$ and $u < 1$. Then \[ 2 < 1 \] which is absurd.",
        "Let $G$ be the gain.\n% pac-sym: G is a positive number\nThen \\[ |G| = G \\]",
    ],
)
def test_what_is_stated_or_shown_by_use_gives_a_proof(text):
    assert last(text).status == "proved"


@pytest.mark.parametrize(
    ("text", "need"),
    [
        (r"Then \[ \epsilon^3 \le \epsilon \]", "ε < 1"),
        (r"Then \[ \frac{u^2}{u} = u \]", "u ≠ 0"),
        (r"Then \[ \mathbb{E}[2Y] = 2\mathbb{E}[Y] \]", "E[2Y] exists"),
        (r"Assume $u > 3$. The wind turns. Then \[ u^2 > 9 \]", "line 1 still holds: u > 3"),
        (r"At dusk $u > 3$. Then \[ u^2 > 9 \]", "line 1 supposes u > 3"),
        (r"Let $F$ and $G$ be two shears. Then \[ (F+G)^2 = F^2+2FG+G^2 \]", "F is a real number"),
        (r"The oracle hands us $c$. Then \[ \mathbb{E}[cY] = c\,\mathbb{E}[Y] \]", "c is not random"),
        (r"Let $u > 0$. Then \[ \log u \le u - 1 \]", "log is the natural logarithm"),
        (r"Then \[ \|u+v\|^2 + \|u-v\|^2 = 2\|u\|^2 + 2\|v\|^2 \]", "‖·‖ is the Euclidean norm"),
        (r"\section{A} Let $u > 3$. \section{B} Then \[ u^2 > 9 \]", "still holds"),
        (r"The dot has an unusual meaning here. Then \[ u \cdot 2 = u + u \]", "usual meaning"),
        (r"\[ \sum_{a\in A}\sum_{b\in B} g(a,b) = \sum_{b\in B}\sum_{a\in A} g(a,b) \]", "B is finite"),
        (r"Let $0 < c < 1$. Then \[ \sum_{j \ge r} c^j = \frac{c^r}{1-c} \]", "it is to be read as"),
        (r"\[ \sum_{j=1}^n c_j - \sum_{j=1, j \ne i}^n c_j = c_i \]", "i ∈ {1,…,n}"),
        (r"\[ \inf_{s \ge 0} g(s) \le \inf_{s \ge 0} (g(s) + s) \]", "is finite"),
        (
            r"Here $\|\cdot\|$ is this norm. By the inner product, \[ \langle u,v\rangle \le \|u\|\|v\| \]",
            "Euclidean",
        ),
        (r"Olkoon kaikki kuten edellä, jolloin \[ u + u = 2u \]", "no lexicon"),
    ],
)
def test_a_guess_is_a_need(text, need):
    step = last(text)
    assert step.status == "conditional" and not step.rests_on_unproved
    assert any(need in each for each in step.needs), step.needs


@pytest.mark.parametrize(
    "text",
    [
        r"For every $\epsilon > 0$, \[ \epsilon^3 \le \epsilon \]",
        r"Let $u, v$ be reals and set $\epsilon = v - u$. Then \[ v > u \]",
        r"Let $N > 0$ be the volume. Then \[ N^2 \ge N \]",
        r"For all $u$, \[ \frac{u^2}{u} = u \]",
        r"Let $U$ and $V$ be conditionally independent. Then \[ E[UV] = E[U]E[V] \]",
        r"Given $W$, the variables $U$ and $V$ are independent. Then \[ E[UV] = E[U]E[V] \]",
        r"Let $U$ and $V$ be independent of the noise. Then \[ E[UV] = E[U]E[V] \]",
        r"Here $N$ is the dial setting. Then \[ u + N \le u + N^2 \]",
        r"Now $k$ is not the rank, whatever it may be. Then \[ u + k \ge u \]",
        r"All logarithms are to base ten. Let $u > 1$. Then \[ 1 - 1/u \le \log u \]",
        r"So $\Pr[Y=0] = 1/4$ if $q = 1$. And $\Pr[Y=1] = 1/2$ if $q = 2$. So \[ 4\Pr[Y = 0] - 1 \le 0 \]",
        r"Let $y \in \{0, 1\}$. After recoding, $y \in \{-1, 1\}$. Then \[ y^2 = y \]",
        r"The pairs $(u_i, v_i)$ are i.i.d. Then \[ E[u_i v_i] = E[u_i]E[v_i] \]",
        r"Let $U$ and $V$ be matrices. Then \[ UV = VU \]",
        r"We do not assume $u > 3$. Then \[ u^2 > 9 \]",
        r"Assume $u > 3$. We drop this at once. Then \[ u^2 > 9 \]",
        r"Let $u > 3$. Then $u^2 > 9$. Let $u$ be a real number. Then \[ u^3 > 27 \]",
        r"If $u > 3$, then $u^2 > 9$. If $v > 1$, then \[ uv > 3 \]",
        r"Let $c_i > 0$ for $i = 1, \dots, n$. Then \[ c_{n+1}^3 > 0 \]",
        r"Let $g(u) = u$ if $u > 0$. Then \[ g(-2) = -2 \]",
        r"We compute in a finite field. If $3u = 0$, then \[ u = 0 \]",
        r"Then $uv \le 3$. Hence \[ uv - 3 \le 0 \]",
        r"\begin{align} uv &\le w \\ &\ge uv \end{align}",
    ],
)
def test_no_need_contradicts_the_text_or_is_the_step_itself(text):
    assert last(text).status not in ("proved", "conditional")


@pytest.mark.parametrize(
    "text",
    [
        r"Each pass sets \[ j = j + 2 \]",
        r"The step is \[ \theta = \theta - \alpha d \]",
        r"Suppose not. Then \[ 3 < 2 \] a contradiction.",
        r"The gain $\epsilon$ is enormous, so \[ \epsilon \le \epsilon^3 \]",
        r"The shares $u$ and $v$ make up the whole, so \[ u^2 + uv = u \]",
        r"\[ \sqrt{3} = 1.73 \]",
        r"\begin{align} u &\le u + 1 \\ &\vdots \\ &= u + 7 \end{align}",
        r"\[ \lceil u - k \rceil = \lceil u \rceil - k \]",
        r"\[ \max_{u \in A} b\,g(u) = b \max_{u \in A} g(u) \]",
        r"\[ \sum_{j=1}^n g(z_j) - \sum_{j=1, j \ne i}^n g(z_j) = g(z_i) \]",
        r"Let $\epsilon > 0$ be the miss rate. \[ u \le {3(1-\epsilon)}^n \le 3e^{-n\epsilon} \]",
        r"\[ \pi \approx 22/7 \]",
        r"Let $p = 0.3$. Then \[ p/7 = 0.043 \]",
    ],
)
def test_a_right_text_raises_no_alarm(text):
    assert not {"refuted", "doubtful"} & set(statuses(text))


def test_a_rounded_decimal_is_proved_and_a_wrong_digit_is_a_slip():
    assert statuses(r"\[ \ln 3 = 1.099 \] \[ \ln 3 \approx 1.098 \] \[ \ln 3 = 1.089 \]") == [
        "proved",
        "proved",
        "refuted",
    ]


def test_a_need_lists_only_what_nothing_gives():
    step = last(
        r"\[ \sum_{j=0}^n \binom{n}{j} \left(\frac{1}{r}\right)^j = \left(1 + \frac{1}{r}\right)^n \]"
    )
    assert step.needs == ("r ≠ 0",)


def test_a_formula_within_a_case_is_no_new_definition():
    text = r"Let $g(u) := u + |u|$. If $u \le 0$, the bars flip it; we see $g(u) = 0$. Also \[ g(3) = 6 \]"
    assert last(text).status in ("proved", "conditional")


def test_a_minimum_does_not_reach_over_other_points():
    text = r"\[ \min_{v \in A} g(v) + g(v_1) = g(v_1) + \min_{v \in A} g(v) \]"
    assert last(text).reason == "algebra"


def test_an_arrow_with_an_option_is_no_typing_slip():
    assert not findings(r"\[ 1/n \xrightarrow[n\to\infty]{} 0 \]").notices


def test_a_rounded_value_is_no_fact():
    assert last(r"\[ \sqrt{2} = 1.41 \] Hence \[ \sqrt{2} < 1.411 \]").status != "proved"


def test_words_that_were_not_read_leave_only_a_doubt():
    step = r"\[ (u+v)^2 = u^2 + uv + v^2 \]"
    assert last(f"Expanding, {step}").status == "refuted"
    assert last(f"By a miracle, {step}").status == "doubtful"


def test_a_later_row_is_a_step_wherever_it_stands():
    rows = "\\begin{align} g &:= (u+1)^2 \\\\\n &= u^2+2u+1 \\end{align}"
    for text in (f"Define {rows}", rf"\begin{{definition}} {rows} \end{{definition}}"):
        assert statuses(text) == ["assumed", "proved"]


def test_a_term_is_asked_to_exist_in_the_link_that_writes_it():
    assert statuses(r"\[ \frac{2u}{2v} = \frac{u}{v} = \frac{3u}{3v} \]") == ["conditional", "proved"]
    assert statuses(r"\[ u = u + 0 = \frac{uv}{v} \]") == ["proved", "conditional"]


def test_a_scrap_that_names_a_case_is_no_step():
    assert statuses(r"Points of the class $y = +1$ are drawn in red, as in the plot with $\mu = 0.5$.") == [
        "assumed",
        "assumed",
    ]


def test_a_reference_brings_back_a_distant_formula():
    filler = " ".join(rf"\[ g(u) + {k}w \le h(w) \]" for k in range(2, 9))
    text = rf"Then \begin{{equation}} g(u) \le 5 \label{{far}} \end{{equation}} Also {filler}"
    assert last(rf"{text} By \eqref{{far}}, \[ 2g(u) + w \le 10 + w \]").needs == ("line 1: g(u) ≤ 5",)


def test_a_comment_declares_what_the_prose_did_not():
    step = r"Then \[ (F+G)^2 = F^2+2FG+G^2 \]"
    assert last(step).status == "proved"
    assert last("% pac-sym: F, G are matrices\n" + step).status not in ("proved", "conditional")


def test_a_comment_that_is_not_understood_is_reported_and_leaves_its_names_open():
    found = findings("% pac-sym: F, G are wobbly\nThen \\[ FG = GF \\]")
    assert ([notice.code for notice in found.notices], found.steps[-1].status) == (
        ["directive"],
        "conditional",
    )


def test_a_verdict_shows_its_grounds():
    step = last("Let $u > 3$.\nThe oracle hands us $v$.\nThen \\[ u + v^2 > 3 \\]")
    assert ("u > 3", "stated", 1, True) in [(g.text, g.evidence, g.line, g.is_used) for g in step.facts]
    assert ("v may depend on the data", "open", 2) in [
        (g.text, g.evidence, g.line) for g in step.declarations
    ]


def test_any_order_of_words_and_formulas_is_read():
    pieces = [
        *("let", "be", "and", "or", ",", ".", ":", "(", ")", "if", "for", "where", "with", "then", "since"),
        *("not", "of", "a", "the", "Case", "1", "otherwise", "is"),
        *("independent", "matrices", "with mean", "values in", "for all", "iff", "wobbly", "\n\n", "?"),
        *("$u$", "$n$", "$U$", "$u>0$", "$U_i$", r"$U_1,\dots,U_n$", "$[0,1]$", r"$f: A\to[0,1]$", "$+$"),
        *(r"$U\sim N(0,1)$", r"$i=1,\dots,n$", r"\[ f(u)=u^2 \]", r"\[ E[U_i]\le u \]", "$u=u+1$", "$($"),
    ]
    draws = random.Random(0)
    for _ in range(300):
        text = " ".join(draws.choices(pieces, k=draws.randint(1, 25)))
        notices = Elaboration(read_document("note.tex", text=text.encode()), Settings()).notices
        assert not [notice for notice in notices if notice.code == "internal-error"], text


def test_values_listed_beside_a_formula_replace_an_earlier_list():
    text = r"Let $y \in \{0,1\}$. With signs, \[ FORMULA \quad \text{for } y \in \{-1,1\} \]"
    assert last(text.replace("FORMULA", "y^2 = y")).status not in ("proved", "conditional")
    assert last(text.replace("FORMULA", "y^3 = y")).status == "proved"
