"""Each kind of slip is found in a small text, and its mended twin raises no alarm."""

import json

import pytest

import pac_sym

ALARMS = ("refuted", "doubtful")


def chain(*rows):
    return r"\begin{align*} T &" + "\\\\\n&".join(rows) + r" \end{align*}"


# A text with «wrong¦right» in it.
SLIPS = {
    "a numeral": r"For $n \ge 4$, \[ \frac{3}{5n}+\frac{2}{5n}+\left(1-\frac{«2¦1»}{n}\right) = 1. \]",
    "a constant in an inequality": r"Let $u, v > 0$. Then \[ «10¦4»uv \le (u+v)^2. \]",
    "an index of a binomial": r"We use that $(k+1)\binom{m}{k+1} = m\binom{m-1}{«k+1¦k»}$ twice.",
    "a sign under a definition": r"Put $q = 1-p$. Then \[ 3(q + pz) = 3(1 «-¦+» p(z-1)). \]",
    "a square of a mean": r"\[ \mathbb{E}[(Y-c)^2] = \mathbb{E}[«Y¦Y^2»] - 2c\,\mathbb{E}[Y] + c^2 \]",
    "a limit of a sum": r"\[ \sum_{j=«2¦1»}^{n} (a_{j+1}-a_j) = a_{n+1}-a_1 \]",
    "a lost factor": r"\[ \sum_{j=1}^n (a_j + cb_j)^2 = \sum_{j=1}^n (a_j^2 + 2«¦c»a_jb_j + c^2b_j^2) \]",
    "a letter": r"\[ m^2 + \sum_{j=1}^n (b_j + c) = m^2 + \sum_{j=1}^n b_j + «m¦n»c \]",
    "an inverted fraction": r"\[ \ln\frac{a}{b} + \ln c + \ln d = \ln(«\frac{b}{a}¦\frac{a}{b}»cd) \]",
    "= for ≤": r"Let $0 < p < 1$. Then \[ n(1-p)^n «=¦\le» ne^{-pn}. \]",
    "the triangle inequality": r"\[ \sum_{j=1}^n |a_j + b_j| «\ge¦\le» \sum_{j=1}^n (|a_j| + |b_j|) \]",
    "Jensen’s inequality": r"Let $Y > 0$. By Jensen, \[ \mathbb{E}[\ln Y] «\ge¦\le» \ln\mathbb{E}[Y]. \]",
    "a direction in an event": r"Let $s>0$. Then \[ \Pr[Y - c \ge t] = \Pr[e^{s(Y-c)} «\le¦\ge» e^{st}]. \]",
    "an inequality solved": r"Let $a, b, n > 0$. \[ a e^{-n/b} \le 1 \iff n \ge «\frac{\ln a}{b}¦b \ln a» \]",
    "a series": r"Let $0 < r < 1$. Then \[ \sum_{k=1}^\infty k r^{k-1} = \frac{1}{(1-r)«¦^2»}. \]",
    "a derivative": r"\[ \frac{d}{ds}\ln(1 + e^{3s}) = \frac{«¦3»e^{3s}}{1+e^{3s}} \]",
    "an integral": r"Let $c > 0$. Then \[ \int_0^\infty u e^{-cu^2}\,du = \frac{1}{«¦2»c}. \]",
    "a sine": r"\[ \int_0^b \sin(2u)\,du = \frac{1 «+¦-» \cos(2b)}{2} \]",
    "vectors": r"\[ \|u - cv\|^2 = \|u\|^2 - «¦2»c\langle u, v\rangle + c^2\|v\|^2 \]",
    "matrices": r"\[ (Ax-b)^\top(Ax-b) = x^\top A^\top A x «+¦-» 2b^\top A x + b^\top b \]",
    "a bound outside its range": r"Let $«0 < u¦0 < u < 1»$. Then \[ e^u \le 1 + u + u^2. \]",
    "a chain that turns": chain(r"\le A(g) + c", r"«\ge¦\le» B(g) + c", r"\le 2c"),
    "a term that turns": chain(r"= f(a) + \sum_{j=1}^n b_j", r"= g(c) «-¦+» \sum_{j=1}^n b_j"),
    "a square that a row drops": chain(r"= \sum_{j=1}^M e^{-2nc^2}", r"= |G| e^{-2nc«¦^2»}"),
    "one row miscopied": chain(
        *(rf"= \frac{{{k}}}{{n+1}} {f}(a)" for k, f in zip(("3", "«5¦3»", "3"), "FGK", strict=True))
    ),
    "lost braces": (
        r"Let $s>0$. Suppose $\mathbb{E}[e^{sY}] \le 2$. Then "
        r"\[ \Pr[Y \ge c] \le e^{-sc}\mathbb{E}[e^«sY¦{sY}»]. \]"
    ),
    "a theorem misquoted": (
        r"\begin{theorem} Let $\mathbb{E}[Y] = c$, $\mathrm{Var}[Y] = v$ and $t > 0$. Then "
        r"\[ \Pr[|Y - c| \ge t] \le \frac{v}{«2¦»t^2}. \] \end{theorem}"
    ),
}
RIGHT = [
    r"\[ \mathbb{E}[\sup_{g \in G} \sum_{i=1}^n \sigma_i g(x_i)] = "
    r"\mathbb{E}[\sup_{g \in G} \sum_{i=1}^n -\sigma_i g(x_i)] \]",
    r"The draws are alike, so \[ \sum_{i=1}^n \mathbb{E}[Y_{i}^2] = n\,\mathbb{E}[Y_1^2]. \]",
    r"The weights are normalised, so \[ \sum_{j=1}^n p_j (a_j + c) = \sum_{j=1}^n p_j a_j + c. \]",
    r"For a small rate, \[ u + u^2 \le 2u. \]",
    r"The label $y$ is a bit, so that $$y^2 = y.$$",
    r"The penalty $\rho$ sees only sizes, so \[ \rho(u-v) + c = \rho(v-u) + c. \]",
    r"We have centred $Y$, whence \[ \mathrm{Var}[Y] = \mathbb{E}[Y^2]. \]",
    r"Only one of them can happen: \[ \Pr[A \cup B] = \Pr[A] + \Pr[B]. \]",
    chain(r"= d - 2c\sum_{j=1}^n a_j + nc^2 + b", r"= b - nc^2 + d"),
    r"The coin is fair: \[ \Pr[Y > 1/2] = \frac{1}{2}. \]",
    r"\[ \sum_j^4 c = 4c \]",
]


def version(text, is_mended):
    before, _, rest = text.partition("«")
    choices, _, after = rest.partition("»")
    return before + choices.split("¦")[is_mended] + after


@pytest.fixture
def check(tmp_path):
    def run(text):
        (path := tmp_path / "note.tex").write_text(text + "\n", encoding="utf-8")
        return pac_sym.check(path, cache=False)

    return run


def alarms(report):
    return [step for step in report.steps if step.status in ALARMS]


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_gives_one_finding_and_its_twin_none(check, kind):
    assert len(alarms(check(version(SLIPS[kind], False)))) == 1
    assert alarms(check(version(SLIPS[kind], True))) == []


@pytest.mark.parametrize("text", RIGHT)
def test_a_step_that_rests_on_what_is_usually_unsaid_raises_no_alarm(check, text):
    assert alarms(check(text)) == []


@pytest.mark.parametrize(
    ("kind", "text", "replacement"),
    [
        ("matrices", "+", "-"),
        ("a sine", "+", "-"),
        ("a limit of a sum", "2", "1"),
        ("a direction in an event", r"\le", r"\ge"),
    ],
)
def test_a_finding_points_at_the_wrong_token(check, kind, text, replacement):
    (step,) = alarms(check(version(SLIPS[kind], False)))
    assert (step.token.text, step.token.replacement) == (text, replacement)
    assert step.token.position.column == SLIPS[kind].index("«") + 1


def test_a_repair_that_is_only_tested_is_no_fix(check):
    (proved,), (tested,) = (alarms(check(version(SLIPS[kind], False))) for kind in ("vectors", "a sine"))
    assert proved.fix and not proved.likely_fix
    assert check(rf"\[ {proved.fix} \]").steps[-1].status in ("proved", "conditional")
    assert tested.likely_fix == version(SLIPS["a sine"], True)[3:-3] and not tested.fix


@pytest.mark.parametrize("later", [r"c^2 + 3cd + d^2", r"c^2 + d^2 + 3cd \\" "\n" r"&= d^2 + 2cd + c^2"])
def test_rows_that_inherit_a_slip_or_return_from_it_are_no_findings(check, later):
    text = (
        "\\begin{align*} (c+d)^2 &= (c+d)(c+d) \\\\\n &= 3cd + c^2 + d^2 \\\\\n &= " + later + "\\end{align*}"
    )
    assert [step.position.line for step in alarms(check(text))] == [2]


def test_a_false_theorem_is_not_cited(check):
    claim = r"\sum_{j=1}^n (a_j + b_j)^2 = \sum_{j=1}^n (a_j^2 + 3a_jb_j + b_j^2)"
    report = check(
        rf"\begin{{lemma}} \[ {claim} \] \end{{lemma}}" + "\n" + rf"So \[ 2{claim.replace('= ', '= 2')} \]"
    )
    assert report.steps[0].status in ALARMS and report.steps[-1].status not in ("proved", "conditional")


def test_an_unknown_step_gives_what_is_left_and_what_tests_said(check):
    step = check(r"\[ c + 2\sum_{j=1}^n e^{f(j)} \le c + 2\sum_{j=1}^n e^{g(j)} \]").steps[-1]
    assert (step.status, step.remaining) == ("unknown", r"f(j) \le g(j)")
    assert "failed in tests" in step.reason and "f, g" in step.reason
    step = check(version(SLIPS["a sine"], True)).steps[-1]
    assert step.status == "unknown" and "held in" in step.reason


def test_a_factor_of_unknown_sign_is_not_stripped(check):
    assert check(r"\[ u f(x) \le u g(x) \]").steps[-1].remaining == r"u f(x) \le u g(x)"


def test_the_report_ranks_the_steps_to_check_by_hand(check):
    report = check(
        "\\[ \\sin^2 u + \\cos^2 u = 1 \\]\n\n\\[ f(a) \\le g(b) \\]\n\n"
        "\\begin{align*} T &= \\mathbb{E}[UV] \\\\\n &= \\mathbb{E}[U]\\mathbb{E}[V] \\end{align*}"
    )
    listed = report.render().partition("by hand first:")[2]
    assert [line.split(":")[1] for line in listed.splitlines() if "note.tex" in line] == ["6", "3"]
    assert "To check by hand first" in report.render("html")
    assert all(
        "remaining" in s
        for s in json.loads(report.render("json"))["files"][0]["steps"]
        if s["status"] == "unknown"
    )


def test_a_cached_finding_keeps_its_token(tmp_path):
    (path := tmp_path / "note.tex").write_text(version(SLIPS["matrices"], False))
    assert pac_sym.check(path).steps == pac_sym.check(path).steps and pac_sym.check(path).steps[-1].token


def test_a_direction_is_not_doubted_for_what_holds_at_the_start_of_an_induction(check):
    report = check(
        "When $t = 0$, we have $t^2 \\le t$ at once. At later times\n"
        "\\begin{align*} S &\\le a^2 \\\\\n &\\le b^2 + (t - 1) c^2 + a^2 - (1 - t) b^2 \\end{align*}"
    )
    assert report.steps[-1].status == "unknown"


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (r"\[ \frac{2}{3k} + \frac{1}{3k} + \left(1 - \frac{4}{k}\right) = 1 \]", "1 in place of 4"),
        (r"Let $u, v > 0$. Then \[ 8uv \le u^2 + v^2 \]", "2 in place of 8"),
        (chain(r"\le \|u - v\|", r"\le \|u\| - \|v\|"), "a sign changed"),
    ],
)
def test_the_likeliest_of_several_repairs_is_named(check, text, repair):
    assert check(text).steps[-1].reason.endswith(repair)
