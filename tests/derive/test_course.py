"""The course beyond the notes: each result has its textbook's constants, and no better ones go through."""

import math
import re

import pytest
from derivation_files import NAMES, SIX, edited, refusal
from second_term_results import SECOND_TERM

import pac_sym
from pac_sym.derive import _engine
from pac_sym.derive._loading import load
from pac_sym.record import Prose

PAC = r"\implies \Pr[R(h_S) \le \epsilon] \ge 1 - \delta"
SPREAD = r"\exp\left(-\frac{2t^2}{\sum_{i \in I} (b_i - a_i)^2}\right)"
RESULTS = {
    "agnostic-erm": [
        r"m \ge \frac{2}{\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)",
        r"\Pr[\forall h \in H\colon R(h_S) \le R(h) + \epsilon] \ge 1 - \delta",
    ],
    "binomial-sum": [r"\sum_{i=0}^d \binom{m}{i} \le \left(\frac{em}{d}\right)^d"],
    "chebyshev": [r"\Pr[|X - \mathbb{E}[X]| \ge t] \le \frac{\operatorname{Var}[X]}{t^2}"],
    "chernoff-method": [
        r"\Pr[X \ge t] \le e^{-\lambda t}\mathbb{E}[e^{\lambda X}]",
        r"\Pr[X \ge \epsilon] \le e^{-\epsilon^2/(2v)}",
        r"\Pr[X \le -\epsilon] \le e^{-\epsilon^2/(2v)}",
    ],
    "hoeffding": [r"\ge t\right] \le " + SPREAD, r"\le -t\right] \le " + SPREAD],
    "hoeffding-mgf": [r"\lambda^2\sum_{i \in I} (b_i - a_i)^2}{8}"],
    "hoeffding-lemma": [r"\mathbb{E}[e^{\lambda X}] \le e^{\lambda^2(b - a)^2/8}"],
    "k-term-dnf": [r"m \ge \frac{1}{\epsilon}\left(kn \ln 3 + \ln\frac{1}{\delta}\right)" + PAC],
    "massart": [
        r"\mathbb{E}[\sup_{a \in A} \frac{1}{m} \sum_{i=1}^m \sigma_i a(i)] \le \frac{r\sqrt{2 \ln|A|}}{m}"
    ],
    "multiplicative-chernoff": [
        r"\Pr[S \le \mu(1 - \gamma)] \le e^{-\gamma^2\mu/2}",
        r"\Pr[S \ge \mu(1 + \gamma)] \le e^{-\gamma^2\mu/3}",
    ],
    "noisy-labels-tight": [
        r"m \ge \frac{1}{\epsilon(1 - 2\sqrt{\eta'(1 - \eta')})}\left(\ln|H| + \ln\frac{1}{\delta}\right)"
        + PAC
    ],
    "noisy-rectangles": [r"m \ge \frac{4}{\epsilon(1 - \eta')} \ln\frac{4}{\delta}" + PAC],
    "occam": [r"R(h) \le \widehat{R}(h) + \sqrt{\frac{\ln\frac{1}{p(h)} + \ln\frac{1}{\delta}}{2m}}"],
    "rectangles": [r"m \ge \frac{4}{\epsilon} \ln\frac{4}{\delta}" + PAC],
    "vc-bound": [
        r"R(h) \le \widehat{R}(h) + \sqrt{\frac{2d \ln\frac{em}{d}}{m}}"
        r" + \sqrt{\frac{\ln\frac{1}{\delta}}{2m}}"
    ],
}
VALUES = {"H": 1000, "epsilon": 0.01, "delta": 0.05, "eta_prime": 0.2, "n": 10, "k": 3}
SAMPLE_SIZES = {
    "agnostic-erm": 211_933,
    "k-term-dnf": 3_596,
    "noisy-labels-tight": 4_952,
    "noisy-rectangles": 2_192,
    "rectangles": 1_753,
}
# An edit, and a part of the line that must then be refused. The first of each theorem improves a constant.
MUTANTS = [
    ("agnostic-erm", ">= eps / 2", ">= 51 * eps / 100", "proof.chain(R(h_S))"),
    ("agnostic-erm", ", ForAll(h, H, R_hat(h_S) <= R_hat(h))", "", "proof.chain(R(h_S))"),
    ("binomial-sum", ".le(exp(d))", ".le(exp(9 * d / 10))", ".le(exp("),
    ("binomial-sum", "proof.assume(d <= m)", "", "scaled.le("),
    ("chebyshev", "Var(X) / t**2", "9 * Var(X) / (10 * t**2)", "tail = "),
    ("chebyshev", "proof.assume(Integrable(deviation**2))", "", "tail = "),
    ("chernoff-method", "tail.le(exp(-lam * t)", "tail.le(exp(-2 * lam * t)", "tail.le("),
    ("chernoff-method", "Integrable(exp(lam * X))", "t > 0", "tail.le("),
    ("hoeffding", "lam**2 * spread / 8", "lam**2 * spread / 9", "mgf.le("),
    ("hoeffding", ", Independent(i, J, X[i])", "", "mgf = "),
    ("hoeffding-mgf", "lam**2 * spread / 8", "lam**2 * spread / 9", "mgf.le("),
    ("hoeffding-mgf", ", Independent(i, J, X[i])", "", "mgf = "),
    ("hoeffding-lemma", "Rational(1, 4)", "Rational(24, 100)", "proof.taylor("),
    ("hoeffding-lemma", "proof.assume(Eq(Expect(X), 0))", "", "proof.chain(a)"),
    ("k-term-dnf", "n * k * log(3)", "n * k * log(2.9)", "size.eq("),
    ("k-term-dnf", ", Eq(R_hat(h_S), 0)", "", "proof.apply("),
    ("massart", "square / (2 * m**2)", "square / (3 * m**2)", "mgf.le("),
    ("massart", "Rational(1, 2)", "Rational(2, 3)", "Eq(Expect(sigma[i]), 0)"),
    ("multiplicative-chernoff", "-mu * gamma**2 / 2", "-mu * gamma**2 / 1.9", "lower.le("),
    ("multiplicative-chernoff", "(X[i] <= 1)", "(X[i] <= 2)", "term = "),
    ("noisy-labels-tight", "(1 - eta1) * exp(-lam)", "(1 - 2 * eta1) * exp(-lam)", "one.eq("),
    ("noisy-labels-tight", ", IndependentOf(xi, x)", "", "Pr(loses)"),
    ("noisy-rectangles", ".ge((1 - eta1) * eps / 4)", ".ge(eps / 4)", "chance.eq("),
    ("noisy-rectangles", ", IndependentOf(xi, x)", "", "chance = "),
    ("occam", "/ (2 * m)", "/ (3 * m)", ".eq(delta * p(h))"),
    ("occam", ", SumOver(h, H, p(h)) <= 1", "", "proof.chain(p(h))"),
    ("rectangles", "exp(-m * eps / 4)", "exp(-m * eps / 3)", "miss.le("),
    ("rectangles", "(Pr(open_strip) <= eps / 4) & ", "", "risk.le("),
    ("vc-bound", ".eq(d * log(E * m / d))", ".le(d * log(2 * m / d))", "proof.chain(log(Card(A)))"),
    ("vc-bound", "delta < 1, d <= m", "delta < 1", "binomial-sum"),
]


def packed(latex):
    return (
        "".join(latex.replace(r"\left", "").replace(r"\right", "").split()).replace("{", "").replace("}", "")
    )


def test_every_built_in_theorem_is_covered():
    assert sorted([*RESULTS, *SIX, *SECOND_TERM]) == NAMES
    assert {mutant[0] for mutant in MUTANTS} == set(RESULTS)


@pytest.mark.parametrize("name", RESULTS)
@pytest.mark.thorough
def test_the_result_has_the_constants_of_the_textbook(name):
    bound = pac_sym.load(name)
    for formula in RESULTS[name]:
        assert packed(formula) in packed(bound.latex())
    assert not bound.unproved


def test_the_tight_bound_allows_clean_labels():
    values = {"H": 1000, "epsilon": 0.01, "delta": 0.05, "eta": 0, "eta_prime": 0.2}
    assert pac_sym.solve("noisy-labels-tight", "m", **values).value == SAMPLE_SIZES["noisy-labels-tight"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.thorough
def test_words_name_no_symbol_that_a_notation_file_would_miss(name):
    record = load(name)
    words = [record.title, *(gap.source for gap in record.gaps), *(step.reason.note for step in record.steps)]
    words += [getattr(item, "meaning", "") for item in (*record.setting, *record.entries)]
    words += [piece for entry in record.entries if isinstance(entry, Prose) for piece in entry.pieces]
    letter = re.compile(r"[α-ω]|(?<![\w.’])[b-zB-Z](?![\w.-])")
    assert [text for text in words if isinstance(text, str) and letter.search(text)] == []


@pytest.mark.parametrize("name", SAMPLE_SIZES)
def test_the_sample_size_has_the_known_value(name):
    bound = pac_sym.load(name)
    values = {symbol: VALUES[key] for key, symbol in bound.symbols.items() if key in VALUES}
    assert math.ceil(bound.sample_size.subs(values)) == SAMPLE_SIZES[name]


@pytest.mark.parametrize(
    ("name", "old", "new", "place"), MUTANTS, ids=[f"{m[0]}-{k % 2}" for k, m in enumerate(MUTANTS)]
)
@pytest.mark.thorough
def test_a_better_constant_or_a_dropped_hypothesis_is_refused(tmp_path, monkeypatch, name, old, new, place):
    pac_sym.load(name)  # and so the theorems that it applies, with the usual allowance of work
    # A search that fails uses up all its work. This much is enough for every line before the one refused.
    monkeypatch.setattr(_engine, "_STEP_WORK", 1_000)
    monkeypatch.setattr(_engine, "diagnose", lambda *arguments: [])
    _, source_line, *_ = refusal(edited(tmp_path, name, (old, new))[0]).splitlines()
    assert place in source_line
