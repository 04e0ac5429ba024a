"""Later rows of a calculation: the usual moves, their false neighbours, and the reasons given."""

import gc

import pytest
from judged_texts import findings, step_after

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document
from pac_sym.search import guessing
from pac_sym.terms import exp, variable

FOLLOWED, ALARMS = ("proved", "conditional"), ("refuted", "doubtful")
POISSON, BINOMIAL = r"Let $N\sim\mathrm{Poisson}(c)$.", r"Let $N\sim\mathrm{Bin}(n,p)$."
# For each: the words before, the row, and the edit that makes it false.
ROWS = {
    "a reason after ∵": ("", r"(u+v)^2 \ge 4uv \quad \because \text{squares}", ("4uv", "5uv")),
    "infimum in an exponent": (
        "",
        r"\inf_{s>0} e^{g(s)-su} = e^{-\sup_{s>0}(su-g(s))}",
        ("{-\\sup", "{\\sup"),
    ),
    "largest and least": ("", r"\max_{p\in D} g(p) - \min_{p\in D} g(p) \ge 0", (r"\ge", r"\le")),
    "size of a supremum": (
        "",
        r"\sup_{u\in U}|g(u)| = \max(\sup_{u\in U} g(u), \sup_{u\in U} -g(u))",
        (r"\max", r"\min"),
    ),
    "triangular sum": (
        "",
        r"\sum_{i=1}^n\sum_{j=1}^i a_{ij} = \sum_{j=1}^n\sum_{i=j}^n a_{ij}",
        ("i=j", "i=1"),
    ),
    "triangular sum with a weight": (
        "",
        r"\sum_{i=1}^n b_i\sum_{j=i}^n a_j = \sum_{j=1}^n a_j\sum_{i=1}^j b_i",
        ("}^j", "}^n"),
    ),
    "pairs in order": (
        "",
        r"(\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2+2\sum_{1\le i<j\le n}a_ia_j",
        ("+2", "+"),
    ),
    "pairs with no range": (
        "",
        r"(\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2+\sum_{i\ne j}a_ia_j",
        (r"\ne", "<"),
    ),
    "right and wrong labels": (
        "",
        r"\sum_{i=1}^m w_ie^{-cy_ig(x_i)} = \sum_{y_i=g(x_i)}w_ie^{-c}+\sum_{y_i\ne g(x_i)}w_ie^c",
        ("e^c", "e^{2c}"),
    ),
    "root of a sum": ("", r"\sqrt{\sum_{j=1}^m u_j^2} \le \sqrt m\max_{j\in[m]}|u_j|", (r"\sqrt m", "")),
    "soft maximum": ("", r"\ln\sum_{i=1}^N e^{u_i} \le \max_{i\in[N]}u_i+\ln N", (r"+\ln", r"-\ln")),
    "shared factor": (
        "",
        r"\mathbb{E}[e^X]\,\mathbb{E}[Y]^2 \le \mathbb{E}[e^X]\,\mathbb{E}[Y^2]",
        (r"\le", r"\ge"),
    ),
    "product against an exponential": (
        "",
        r"\prod_{t=1}^T(1-cu_t) \le \exp(-c\sum_{t=1}^T u_t)",
        ("(-c", "(-2c"),
    ),
    "conditional means": (
        "",
        r"\mathbb{E}[X] = \mathbb{E}[X\mid A]\Pr[A]+\mathbb{E}[X\mid A^c]\Pr[A^c]",
        (r"\Pr[A^c]", r"\Pr[A]"),
    ),
    "chain rule": ("", r"\Pr[A\cap B\cap C] = \Pr[A]\Pr[B\mid A]\Pr[C\mid A\cap B]", (r"A\cap B]", "B]")),
    "value that is given": ("", r"\Pr[X^2>u\mid X=k] = \Pr[k^2>u\mid X=k]", ("k^2", "k")),
    "union over a part": (
        "",
        r"\Pr[\bigvee_{g\in G, a(g)>c} B_g] \le \sum_{g\in G, a(g)>c}\Pr[B_g]",
        (r">c}\Pr", r"<c}\Pr"),
    ),
    "series from n": ("", r"\sum_{k=n}^\infty r^k = r^n\sum_{k=0}^\infty r^k", ("r^n", "r^{n+1}")),
    "shifted series": (
        "",
        r"\sum_{k=0}^\infty k\frac{c^k}{k!} = c\sum_{k=1}^\infty\frac{c^{k-1}}{(k-1)!}",
        ("= c", "= 2c"),
    ),
    "geometric bound": ("", r"\sum_{k=0}^{n-1}r^k \le \frac1{1-r}", ("1-r", "1+r")),
    "fewer chosen than there are": (
        "",
        r"\sum_{i=0}^d\binom mi \le \sum_{i=0}^d\binom mi(\frac md)^{d-i}",
        (r"\le", r"\ge"),
    ),
    "a function called h": (r"Let $h(u)=u\ln u-u$.", r"c\,h(a/c) = a\ln(a/c)-a", (")-a", ")-c")),
    "Poisson chances": (POISSON, r"\Pr[N=0] = e^{-c}", ("{-c}", "{c}")),
    "Poisson moments": ("Let $N$ be Poisson with mean $c$.", r"\mathbb{E}[N^2] = c^2+c", ("+c", "")),
    "binomial chances": (
        BINOMIAL,
        r"\sum_{k=0}^n k\Pr[N=k] = \sum_{k=0}^n k\binom nk p^k(1-p)^{n-k}",
        ("{n-k}", "n"),
    ),
    "binomial variance": (BINOMIAL, r"\mathrm{Var}[N] = np(1-p)", ("(1-p)", "")),
}


def steps_of(text, name="note.tex"):
    return judge(read_document(name, text=text.encode()), Settings()).steps


def last_row(words, row):
    return steps_of(rf"{words} \[ \Xi = {row} \]")[-1]


@pytest.mark.parametrize("name", ROWS)
def test_a_usual_move_is_followed(name):
    step = last_row(*ROWS[name][:2])
    assert step.status in FOLLOWED and not step.rests_on_unproved


@pytest.mark.thorough
@pytest.mark.parametrize("name", ROWS)
def test_its_false_neighbour_is_not(name):
    words, row, (old, new) = ROWS[name]
    assert old in row
    assert last_row(words, row.replace(old, new, 1)).status not in FOLLOWED


@pytest.mark.parametrize("law", [r"\mathrm{NegBin}(n,p)", r"\mathrm{Bin}(n,p)+1", r"2\mathrm{Bin}(n,p)"])
def test_a_relative_of_a_named_law_is_not_taken_for_it(law):
    assert last_row(rf"Let $N\sim{law}$.", r"\mathbb{E}[N] = np").status not in FOLLOWED


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("", r"\sum_{t=1}^T u_{A_t} = \sum_{a=1}^K\sum_{t=1}^T u_a 1\{A_t=a\}"),
        ("", r"\prod_{t=1}^T(1-cu_t) \le \exp(-c\sum_{t=1}^T u_t)"),
        ("", r"(a_t-g(u_{t-1}))c - (a_{t+1}-g(u_t))c + b_t = (a_t-a_{t+1})c + b_t"),
    ],
)
def test_a_row_that_takes_a_fact_for_granted_raises_no_alarm(words, row):
    assert last_row(words, row).status not in ALARMS


def test_the_value_of_an_ended_case_does_not_break_a_right_row():
    words = r"If $c=-1$, the arms change places. The regret is bounded as usual."
    assert last_row(words, r"u+(n-2)c\,e^{-c^2} \le u+nc\,e^{-c^2}").status not in ALARMS


def test_a_row_is_not_blamed_for_differing_from_a_slip_after_it():
    steps = steps_of(r"\[ P(Y<\frac m5) = P(Y>\frac{4m}5) = P(Y-\frac{3m}5<\frac m5) \]")
    assert [step.status in ALARMS for step in steps] == [False, True]


@pytest.mark.parametrize("remark", [r",\quad c=\frac{u}{2}", r"\quad\longleftarrow with~~ c=\frac{u}{2}"])
def test_a_chain_goes_on_from_its_row_and_not_from_a_remark(remark):
    steps = steps_of(rf"\begin{{align*}} Q &= c^2-cu \\ &= -u^2/4 {remark} \\ &= -(u/2)^2 \end{{align*}}")
    assert len(steps) == 3 and steps[-1].status == "proved"


def test_a_star_on_the_line_is_no_product():
    assert steps_of(r"Let $D = u* - v$. Then \[ D + v = u^* \]")[-1].status == "proved"


def test_a_guess_in_one_document_is_no_need_in_the_next():
    assert last_row("", r"(\sum_{i=1}^n c_i)^2 = \sum_{i,j}c_ic_j").needs == ("i and j run from 1 to n",)
    assert last_row("", r"(\sum_{i=1}^n c_i)^2 = \sum_{i=1}^n\sum_{j=1}^n c_ic_j").status == "proved"


def reasoned(sign="=", beside="", after=""):
    steps = steps_of(rf"\begin{{align*}} Q &= au+bu \\ &{sign} u {beside} \end{{align*}} {after}")
    return steps[1]


@pytest.mark.parametrize(
    "reason",
    [
        {"beside": r"\quad (a+b=1)"},
        {"beside": r"&& \text{since } a+b=1"},
        {"beside": r"&& \text{(as $c>0$ and $a+b=1$)}"},
        {"beside": r"\tag{because $a+b=1$}"},
        {"sign": r"\overset{a+b=1}{=}"},
        {"after": "The last step holds because $a+b=1$."},
        {"sign": r"\overset{(i)}{=}", "after": "where (i) follows from $a+b=1$."},
    ],
)
def test_the_reason_for_a_row_is_its_need(reason):
    step = reasoned(**reason)
    assert step.status == "conditional" and step.rests_on_unproved
    assert step.needs == ("line 1: a + b = 1",)


@pytest.mark.parametrize(
    "reason",
    [
        {"beside": r"&& \text{(this does not use $a+b=1$)}"},
        {"beside": r"&& \text{(since $a+b=1$ or $c=0$)}"},
        {"after": "Note that $Q=u$."},
        {"after": "Since $a+b=1$, we get $c=2$."},
        {"after": "It is not because $a+b=1$."},
    ],
)
def test_what_is_denied_or_serves_another_step_is_no_reason(reason):
    assert reasoned(**reason).status not in FOLLOWED


def test_a_reason_is_not_proved_from_its_own_row():
    steps = steps_of(r"Let $u>0$. \[ Q = au+bu = u \] The last step holds because $a+b=1$.")
    assert [step.status for step in steps[-2:]] == ["conditional", "unknown"]


def test_a_value_under_a_brace_serves_the_next_row():
    step = steps_of(r"\[ Q = c\underbrace{(a+b)}_{=1} + u = c+u \]")[-1]
    assert step.status == "conditional" and step.needs == ("line 1: a + b = 1",)


def test_a_break_of_three_backslashes_ends_a_row_in_markdown():
    text = "$$\n\\begin{aligned}\nQ &= (a+b)^2 \\\\\\\n&= a^2+2ab+b^2 \\\\\\\n\\end{aligned}\n$$\n"
    assert steps_of(text, "note.md")[-1].status == "proved"


def test_a_guess_by_sympy_is_given_up_when_it_takes_too_many_calls(monkeypatch):
    x = variable("x")
    assert guessing.antiderivative.__wrapped__(x * exp(x), x.data) is not None
    monkeypatch.setattr(guessing, "_MAX_EVENTS", 100)
    assert guessing.antiderivative.__wrapped__(x * exp(x), x.data) is None


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_it_is_given_up_wherever_the_count_runs_out(monkeypatch):
    x = variable("x")
    for most in range(100, 700):
        monkeypatch.setattr(guessing, "_MAX_EVENTS", most)
        assert guessing.antiderivative.__wrapped__(x * exp(most * x), x.data) is None


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_the_count_does_not_run_out_in_the_garbage_collector(monkeypatch):
    x, thresholds = variable("x"), gc.get_threshold()
    gc.callbacks.append(lambda *_: None)
    gc.set_threshold(1)
    try:
        for most in range(100, 160):
            monkeypatch.setattr(guessing, "_MAX_EVENTS", most)
            assert guessing.antiderivative.__wrapped__(x * exp(x / most), x.data) is None
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()


def test_two_values_of_a_vector_name_two_cases():
    steps = steps_of("Draw the lines for $w=[1,2,3]^T$ and $w=-[1,2,3]^T$ side by side.", "note.md")
    assert [step.status for step in steps] == ["assumed", "assumed"]


def test_a_law_does_not_keep_a_claim_about_its_parameter_from_being_tested():
    text = r"Let $K$ be Poisson with mean $\lambda>0$. Then \[ \ln(1+\lambda) \ge \lambda. \]"
    assert steps_of(text)[-1].status in ("doubtful", "refuted")


def test_a_proof_with_fewer_needs_does_not_narrow_a_quantifier():
    words = "For all $t > 0$, $t + 1 > 1$.\n\nFolklore helps. For all $s \\ge 0$,"
    assert step_after(words, r"c = 1 = \frac{t + s}{t + s}").needs == ("line 1 still holds: t > 0",)


def test_the_members_of_a_vector_of_signs_are_numbers():
    words = r"Let $v \in \mathbb{R}^n$. \[ r = \langle v, \sigma \rangle \] Then"
    inside = r"\sum_{i=1}^n \sigma_i \langle w, x_i \rangle", r"\langle w, \sum_{i=1}^n \sigma_i x_i \rangle"
    left, right = (rf"\mathbb{{E}}_\sigma[\sup_{{w \in W}} \frac1n {each}]" for each in inside)
    assert step_after(words, f"c = {left} = {right}").status == "proved"


def test_ranges_of_earlier_parts_do_not_hide_a_slip_in_a_row():
    before = (
        r"\section{One} If $s \ge 0$, then $2s \ge s$." "\n" r"\section{Two} If $s \le 0$, then $2s \le s$."
    )
    row = r"\Xi = e^{-s}\mathbb{E}[Z] = e^{s}\mathbb{E}[\mathbb{E}[Z \mid Y]]"
    step = step_after(rf"{before} \section{{Three}} \section{{Four}} Then", row)
    assert step.status == "doubtful" and "a sign changed" in step.reason


def test_a_c_that_is_an_argument_is_no_free_constant():
    row = r"\Xi = \ln 2^{w(c) \log_2(2n)} = w(c) \ln(4n)"
    assert step_after("The concept $c$ is unknown to the learner. Then", row).status == "doubtful"


def test_a_row_with_its_own_condition_does_not_take_that_of_the_last():
    rows = r"x &= -|x| && \text{if } x > 0 \\ x^2 &= |x|^2 && \text{if } x < 0"
    first, _ = findings(rf"\begin{{alignat*}}{{2}} {rows} \end{{alignat*}}").steps
    assert first.status not in ("proved", "conditional")
