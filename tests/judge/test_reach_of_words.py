"""How far a word reaches in its sentence and its section, and the needs that words rule out."""

import pytest
from judged_texts import findings, status, step_after

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document

SIGN = r"\sqrt{c^2} = c"
ORDER = r"\frac{1}{c} \le 1"
TANGENT = r"f(u) - f(v) \le \langle \nabla f(u), u - v \rangle"


@pytest.mark.parametrize(
    "text",
    [
        rf"Fix some $c > 0$. Then \[ {SIGN} \]",
        rf"Let $b = 2c$ for some constant $c > 0$. Then \[ {SIGN} \]",
        rf"Let $b$ be one with probability $c$, where $0 < c < 1$. Then \[ {SIGN} \]",
        rf"If $c > 0$, then \[ {SIGN} \] and so $c$ is not odd.",
        r"Let $x_1, \dots, x_m$ be real numbers. Then \[ \sqrt{m^2} = m \]",
        r"Then \[ \prod_{i=0}^{l-1} 2 = 2^l \]",
        r"Solve $3y + 4 = 19$. Then $y = 5$.",
    ],
)
def test_a_hypothesis_is_stated(text):
    assert findings(text).steps[-1].status == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Suppose $c > 0$; then all is well, but we cannot assume that.", SIGN),
        ("Suppose $c > 0$ with probability $1/2$.", SIGN),
        ("Suppose that $b > 0$ with probability $1/2$, where $c > 0$.", r"\sqrt{b^2} = b"),
        (r"Let $x_0, \dots, x_n$ be real numbers.", r"n + 1 \le 2n"),
        (r"Let $v_1, \dots, v_p$ be vectors.", r"p(1 - p) \le 0"),
        (r"Let $s = \sum_{i=1}^p i$. A coin lands heads with probability $p$.", r"p(1 - p) \le 0"),
        (r"Assume that $c > 1$ (so that $\log c > 0$) or $c < -1$.", SIGN),
        (r"Let $c \ge b$ and let $a > 0$, or vice versa.", r"\max(c, b) = c"),
        ("Let $S$ be the set of all $y$ such that $y = c^2$ for some $c > 0$.", SIGN),
        ("Suppose it is impossible that $f(c) = 0$ for some $c > 0$.", SIGN),
        ("Fix some $c_i > 0$.", r"\sum_{i=1}^3 c_i > 0"),
        ("Suppose $c_i > 0$ for some $i > 0$.", r"\sum_{i=1}^3 c_i > 0"),
        ("The number $N$ of calls is Poisson with mean $5$.", r"\frac{1}{N} \sum_{i=1}^N 1 = 1"),
        (r"Consider $\sum_{i=1}^c i$. Let $c = a/b$.", SIGN),
        (r"Let $s = \sum_{i=1}^c i$. \section{A} \section{B} \section{C}", SIGN),
    ],
)
def test_words_that_do_not_state_it_prove_nothing(words, step):
    assert status(words, step) != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        (r"Suppose $c \ge 1$. We do not ask for it here.", ORDER),
        (r"Suppose $c \ge 1$. We turn to the opposite regime.", ORDER),
        ("The mean of the delay $T$ is infinite.", r"\mathbb{E}[T] < \mathbb{E}[T] + 1"),
        (r"The matrix $G$ is singular.", r"G^{-1} G = I"),
        (r"The rate $\eta$ may have either sign. Suppose $a \le b$.", r"\eta a \le \eta b"),
        (r"Let $f$ be concave.", TANGENT),
        ("Let $X$ and $Y$ be random variables. If $Y = 1$, then $X = 1$.", r"\mathbb{E}[X] = 1"),
    ],
)
def test_a_need_does_not_go_against_the_words(words, step):
    assert status(words, step) not in ("proved", "conditional")


@pytest.mark.parametrize("words", ["In this case,", "In that case", "Unlike in the linear case,", "ในกรณีนี้"])
def test_a_case_that_is_pointed_to_supposes_nothing(words):
    assert findings(rf"Suppose $x > 1$. {words} $x^2 \ge 4$. ดังนั้น").steps[-1].status != "assumed"


def test_a_row_under_a_false_supposition_must_rearrange_an_earlier_one():
    start = "Let $x > 0$. Suppose for contradiction that $x + 1/x < 2$."
    steps = findings(rf"{start} Then \[ x^2 + 1 < 2x \] so \[ (x - 1)^2 < 0 \] which is absurd.").steps
    assert [step.status for step in steps[-2:]] == ["proved", "proved"]
    assert status(start, "x^2 + 1 < x") == status(start, "x^2 + 1 > 2x + 3") == "unknown"
    assert status(rf"{start} Then \[ x^2 + 1 < x \]", "x^2 - x + 1 < 0") == "conditional"
    ended = rf"{start} Then \[ x^2 + 1 < 2x \] which is absurd."
    assert status(ended, "(x - 1)^2 < 0") not in ("proved", "conditional")


def test_values_among_words_name_cases():
    steps = findings("A high score gives $y = +1$, and a low score gives $y = -1$.").steps
    assert [step.status for step in steps] == ["assumed", "assumed"]


def test_a_proof_under_a_heading_has_the_hypotheses_of_its_statement():
    text = (
        f"## Roots\n\nFor $c > 0$,\n$$ \\sqrt{{4c^2}} = 2c $$\n\n"
        f"### Proof\n\nThe trick is old.\n\n$$ {SIGN} $$\n"
        f"\n## Next\n\nThen\n$$ \\sqrt{{9c^2}} = 3c $$\n"
    )
    found = judge(read_document("note.md", text=text.encode()), Settings())
    assert [step.status == "proved" for step in found.steps[-2:]] == [True, False]
    assert len(found.theorems) == 1


def test_a_section_with_two_claims_is_no_theorem():
    text = f"# A\n\nFor $c > 1$ we know $c^2 > c$. Also\n$$ |c| \\ge c $$\n\n## Proof\n\n$$ {SIGN} $$\n"
    found = judge(read_document("note.md", text=text.encode()), Settings())
    assert found.steps[-1].status != "proved" and not found.theorems


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x > 0$. Then \[ x + \frac{1}{x} \ge 3 \]", "refuted"),
        (r"Suppose $2x + 3 = 11$. Then $2x = 14$.", "refuted"),
        (r"Then \[ \pi = 3.15 \]", "doubtful"),
        (r"The bill comes to $120 + 35 = 165$ in all.", "doubtful"),
        (r"The score comes to $45/60 = 85\%$ in all.", "doubtful"),
    ],
)
def test_a_slip_in_few_names(text, expected):
    assert findings(text).steps[-1].status == expected


def test_words_may_choose_the_case_of_a_minimum():
    text = r"Let $t$ be positive. Large values are done. What is left gives \[ \min(t, t^2) = t^2 < t \]"
    assert "refuted" not in {step.status for step in findings(text).steps}


@pytest.mark.parametrize(
    "step",
    [
        r"a = \frac{\mathbb{E}[e^{sZ}]}{e^{st}} = e^{-st} K(s)",
        r"\mathbb{E}[e^{tX}] = 1 + \sum_{k=2}^\infty \frac{t^k \mathbb{E}[X^k]}{k!}",
    ],
)
def test_a_row_that_an_unsaid_fact_explains_is_no_slip(step):
    assert status("", step) == "unknown"


@pytest.mark.parametrize(
    ("words", "step", "need"),
    [
        ("", TANGENT, "f is convex"),
        (
            "",
            r"\sum_{t=1}^T (f_t(w_t) - f_t(u)) \le \sum_{t=1}^T \nabla f_t(w_t)^\top (w_t - u)",
            "f is convex",
        ),
        (
            r"Let $x_{t+1} = x_t - \frac{1}{L} \nabla f(x_t)$.",
            r"f(x_{t+1}) \le f(x_t) - \frac{1}{2L} \|\nabla f(x_t)\|_2^2",
            "f is L-smooth",
        ),
        ("", r"a = \|\Pi(y) - z\|_2 \le \|y - z\|_2", "Π projects onto a convex set with z"),
        ("", r"a = b^2 \|\nabla f(x)\|_2^2 \le b^2 G^2", "the gradient has norm at most G"),
        (
            "",
            r"a = \frac{\mathbb{E}[e^{sZ}]}{e^{st}} = e^{-st} M_Z(s)",
            "M_Z is a moment generating function",
        ),
        (
            r"Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$.",
            r"\mathbb{E}[\bar X] = \mu",
            "X̄ = (∑_{i=1}^n X_i)/n",
        ),
    ],
)
def test_a_customary_property_is_a_need(words, step, need):
    assert need in step_after(f"{words} Then", step).needs


def test_a_tangent_on_the_wrong_side_is_not_followed():
    assert status("", r"f(u) - f(v) \le \langle \nabla f(v), u - v \rangle") not in ("proved", "conditional")


def test_bayes_rule_with_numbers():
    words = r"Suppose $P(A \mid D) = 0.9$, $P(A \mid D^c) = 0.2$ and $P(D) = 0.5$."
    assert status(words, r"P(D \mid A) = \frac{9}{11}") == "proved"
    assert status(words, r"P(D \mid A) = \frac{9}{10}") != "proved"


def test_limits_after_round_brackets():
    assert status("", r"\int_1^4 2x \, dx = (x^2)_1^4") == "proved"
