"""Statements in words: how they read, and that the read-back notices a phrase that says something else."""

import inspect
import random
import re
from dataclasses import replace

import pytest
from derivation_files import write
from random_terms import random_term
from typesetting import document

import pac_sym
from pac_sym.api.load import records_of
from pac_sym.latex import ReadBackError, parse, verified_latex
from pac_sym.record import Assumption, Gap, Place, Record
from pac_sym.render.blocks import terms_in
from pac_sym.render.language import Language, catalogue
from pac_sym.render.phrase_check import check_claim, check_setting
from pac_sym.render.phrases import NOUNS, PHRASES, Phrase, phrase, phrases_in
from pac_sym.render.setting import Setting
from pac_sym.render.statement import statement
from pac_sym.terms import TRUE, Sort, Term

NAMES = """
X, Y, Z, W = Sample("X"), RandomVariable("Y", "T"), RandomVariable("Z", "T"), RandomVariable("W", ("S", "T"))
H, h, f, I = SetSymbol("H"), Hypothesis("h"), Function("f"), Indices(1, m)
"""


def said(source):
    return " ".join(document([source], "text").split("\n\nProof")[0].split("\n", 1)[1].split())


def test_a_statement_is_running_text():
    assert said("agnostic-finite") == (
        "Let m be a positive integer, and let δ ∈ (0, 1). Let H be a non-empty finite class, and let "
        "(x_1, y_1), …, (x_m, y_m) be an i.i.d. sample distributed as (x, y). Define "
        "R(h) = Pr[h(x) ≠ y] [the risk] R̂(h) = (1/m) ∑_{i=1}^m 1[h(x_i) ≠ y_i] [the empirical risk] "
        "All randomness comes from the sample and, independently, from x and y. "
        "Then with probability at least 1 − δ, for all h ∈ H, R(h) ≤ R̂(h) + √((ln|H| + ln(2/δ))/(2m))"
    )
    assert "If e^(sX) is integrable and E[e^(sX)] ≤ e^(s²v/2) for all s > 0, then" in said("chernoff-method")


@pytest.mark.parametrize(
    ("assumed", "words"),
    [
        ("n >= 2", "Let n ≥ 2 be an integer, and let m be a positive integer. Let Y"),
        ("n <= m", "positive integers. Let Y be a random variable. Suppose that n ≤ m."),
        ("a > 0, a > 1, b > 1, t < 2, t <= 2", "let a, b > 1 and t < 2."),
        ("Independent(i, I, X[i])", "Let X_1, …, X_m be independent random variables."),
        ("Independent(i, I, X[i]), Symbol('X_0', real=True) > 0", "Let (X_1,…,X_m) be independent"),
        ("IID(X, Y, m), meaning='The sample is i.i.d.'", "sample distributed as Y. All"),
        ("IID(X, Y, m), meaning='The test set'", "sample distributed as Y (the test set)."),
        ("IID(X, Y, m), X[m + 1] > 0", "comes from the X_i and, independently, from Y."),
        ("IID(X, Y, m), W > 0", "which give the sample (source S); Y (source T); W (sources S and T)."),
        ("ForAll(i, I, SameLaw(X[i], Y))", "X_i has the same distribution as Y for all i ∈ {1,…,m}."),
        ("Finite(H), ForAll(h, H, f(h) >= 0), Eq(SumOver(h, H, f(h)), 1)", "f be a probability distribution"),
        ("f(a) > 0, meaning='Lipschitz or not'", "Suppose that f(a) > 0 (Lipschitz or not)."),
        ("f(a) > 0, meaning='Assume a margin'", "Assume a margin: f(a) > 0."),
        ("f(t) > 0, ForAll(t, S.Reals, f(t) < 1)", "f(t) > 0, and f(t′) < 1 for all t′."),
        ("Implies(f(a) > 0, f(b) > 0), f(t) > 0", "if f(a) > 0, then f(b) > 0; and f(t) > 0."),
    ],
)
def test_the_phrases_for_a_hypothesis(tmp_path, assumed, words):
    uses = "a + b + t + m + n"
    path = write(tmp_path, f"{NAMES}proof.assume({assumed})\nproof.conclude(Pr(Y > {uses}) <= 1)")
    assert words in said(path)


def changed(said, old, new):
    if isinstance(said, tuple | list):
        return tuple(changed(part, old, new) for part in said)
    if isinstance(said, Phrase):
        return replace(said, key=new if said.key == old else said.key, slots=changed(said.slots, old, new))
    return new if isinstance(said, Term) and said == old else said


@pytest.fixture(scope="module")
def noisy():
    (record,) = records_of(["noisy-labels"])
    return record, Setting(record)


def test_the_read_back_misses_any_sentence(noisy):
    record, setting = noisy
    check_setting(setting.sentences, setting.randomness, record)
    for sentence in setting.sentences:
        with pytest.raises(ReadBackError, match="does not say"):
            check_setting([s for s in setting.sentences if s is not sentence], setting.randomness, record)
    with pytest.raises(ReadBackError, match="what is random"):
        check_setting(setting.sentences, None, record)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("positive_integer", "natural"),
        ("positive_integer", "integer"),
        ("finite_class", "class"),
        ("finite_class", "countable_class"),
        ("finite_class", "nonempty_class"),
        ("independent_of", "same_law"),
        (parse(r"\epsilon > 0"), parse(r"\epsilon \ge 0")),
        (parse(r"\epsilon > 0"), parse(r"\epsilon > 1")),
    ],
)
def test_the_read_back_notices_a_weaker_or_a_stronger_phrase(noisy, old, new):
    record, setting = noisy
    with pytest.raises(ReadBackError):
        check_setting(changed(setting.sentences, old, new), setting.randomness, record)


def test_the_read_back_notices_wrong_independence(noisy):
    record, setting = noisy
    (sample, learner), point = (group.slots[0] for group in setting.randomness.slots)
    for groups in ([sample], [learner, *point]), ([sample], point), ([sample, learner, *point],):
        wrong = phrase("random_two", *(phrase("group", list(group)) for group in groups))
        with pytest.raises(ReadBackError, match="what is random"):
            check_setting(setting.sentences, wrong, record)


def test_independent_variables_are_not_read_back_as_a_sample(tmp_path):
    body = f"{NAMES}proof.assume(Independent(i, I, X[i]), X[1] < Y)\nproof.conclude(Pr(X[1] < Y) <= 1)"
    (record,) = records_of([str(write(tmp_path, body))])
    setting = Setting(record)
    (family,) = phrases_in(setting.sentences, "run")
    invented = phrase(
        "let", [phrase("be", [family], phrase("iid", record.setting[-1].statements[1].args[1]))]
    )
    with pytest.raises(ReadBackError, match=r"says .* =ᵈ Y, which the theorem does not"):
        check_setting([*setting.sentences, invented], setting.randomness, record)


def test_the_read_back_of_a_conclusion():
    (record,) = records_of(["agnostic-finite"])
    claim = record.conclusions[0].statement
    least, every = Setting(record).clauses.concluded(claim).slots
    check_claim(phrase("with_probability", least, every), claim)
    with pytest.raises(ReadBackError):  # for each h alone, which is weaker
        check_claim(
            phrase(every.key, every.slots[0], phrase("with_probability", least, every.slots[1])), claim
        )


def test_the_wording_of_a_phrase_shows_each_of_its_slots():
    unworded = {"displayed", "led"}
    slots = {key: len(inspect.signature(f).parameters) for key, f in PHRASES.items() if key not in unworded}
    slots |= {key: len(inspect.signature(f).parameters) - 1 for key, f in NOUNS.items()}
    slots |= {"convex_set": 0, "distribution": 1}  # the set is declared with its shape; positivity has a noun
    wording = catalogue("en")["phrases"]
    assert {key: len(set(re.findall(r"\{\d\}", wording[key]))) for key in slots} == slots


def test_any_formula_can_be_said():
    place, rng = Place("", 1), random.Random(0)
    for _ in range(150):
        terms = [random_term(rng, 3, Sort.TRUTH) for _ in range(3)]
        if TRUE not in terms:
            setting, gaps = (Assumption(tuple(terms[:2]), "", place),), (Gap(terms[2], False, "", place),)
            printed = terms_in(statement(Record("", "", setting, gaps, (), (), {}), Language("en")))
            assert all(map(verified_latex, printed))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("2 * (a + b * t / 3)", "2(a + bt/3)"),
        ("(a + b) / 2 + t", "t + (a + b)/2"),
        ("2 * (a + b) / 3", "2(a + b)/3"),
        ("2 * a + 2 * b", "2a + 2b"),
        ("2 * (a + b) / 2", "a + b"),
        ("a * len(2 * [0]) * (3 / 3 == 1 and 1)", "2a"),
    ],
)
def test_a_factor_stays_where_the_author_put_it(tmp_path, written, printed):
    path = write(tmp_path, f"proof.conclude(exp({written}) > Symbol('u', negative=True) + t - abs(t))")
    assert re.search(rf"(e\^|exp)\({re.escape(printed)}\) >", repr(pac_sym.load(path)))


def test_the_table_of_notation_has_no_row_that_says_nothing(tmp_path):
    path = write(tmp_path, f"{NAMES}proof.assume(Finite(H), f(m) > 0)\nproof.conclude(f(m) > -1)")
    table = document([path, "chebyshev"], "text").split("Notation")[1].split("What this")[0]
    assert re.search(r"m +a positive integer", table) and re.search(r"H +a finite set", table)
    assert "f(" not in table and "a function" not in table
