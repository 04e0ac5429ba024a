"""Each file of derivations/ is compiled, and its theorem is found by `derive`, `prove` and `check` alike."""

import json
from dataclasses import replace

import pytest
import sympy as sp
from derivation_files import NAMES, refusal, write

import pac_sym
from pac_sym import kernel
from pac_sym.budget import Budget
from pac_sym.certificates import InvalidProof
from pac_sym.derive import IID, Always, Expect, ForAll, Indices, Pr, RandomVariable, Sample, compiling
from pac_sym.search import Context, Search
from pac_sym.search.table import table_without
from pac_sym.terms import substitute
from pac_sym.theories import compiled
from pac_sym.theories.compiled import Compiled, compiled_theorems
from pac_sym.theories.logic import as_template

STALE = "run `python -m pac_sym.derive.compiling`, with --all if a lemma has changed"
SETTING = """
U, V, W = Sample("U"), RandomVariable("V"), RandomVariable("W", "w")
k, p, s = Symbol("k", integer=True), Symbol("p", positive=True), Symbol("s", real=True)
total = Sum(U[k], (k, 1, n))
each = lambda claim: ForAll(k, Indices(1, n), claim)
coins = (Independent(k, Indices(1, n), U[k]), each((0 <= U[k]) & (U[k] <= 1)), each(Eq(Expect(U[k]), p)))
"""
# The theorem, the assumptions, and a step in which 1 for {c} is right and 3 is not.
STEPS = [
    ("hoeffding", "coins", "Pr(total / n - p >= eps) <= exp(-2 * {c} * n * eps**2)"),
    ("hoeffding", "coins", "exp(-2 * {c} * eps**2 / n) >= Pr(total + eps < n * p)"),
    ("hoeffding", "coins", "Pr(Abs(total / n - p) > eps) <= 2 * exp(-2 * {c} * n * eps**2)"),
    ("hoeffding", "coins, t >= 0", "Pr(total - n * p >= t) <= exp(-2 * {c} * t**2 / n)"),
    ("hoeffding", "coins, delta < 1", "Pr(total / n > p + sqrt(log(1 / delta) / (2 * {c} * n))) <= delta"),
    (
        "multiplicative-chernoff",
        "coins, eps < 1",
        "Pr(total >= (1 + eps) * n * p) <= exp(-{c} * n * p * eps**2 / 3)",
    ),
    ("multiplicative-chernoff", "coins", "Pr(total / n <= p / 2) <= exp(-{c} * n * p / 8)"),
    ("hoeffding-mgf", "coins", "Expect(exp(s * (p - total / n))) <= exp(s**2 / (8 * {c} * n))"),
    ("hoeffding-lemma", "Abs(W) <= 1, Eq(Expect(W), 0)", "Expect(exp(W * s)) <= exp(s**2 / (2 * {c}))"),
    (
        "chebyshev",
        "Abs(W) <= 5, Eq(Expect(W), t), Var(W) <= 4",
        "Pr(Abs(W - t) >= 2 * eps) <= 1 / ({c} * eps**2)",
    ),
    (
        "chernoff-method",
        "ForAll(s, S.Reals, Implies(s > 0, Integrable(exp(s * W)) & (Expect(exp(s * W)) <= exp(2 * s**2))))",
        "Pr(W >= eps) <= exp(-{c} * eps**2 / 8)",
    ),
    ("binomial-sum", "m <= n", "{c}**n * Sum(binomial(n, k), (k, 0, m)) <= (E * n / m) ** m"),
]


def step_file(folder, assumptions, step, constant):
    return write(folder, f"{SETTING}proof.assume({assumptions})\nproof.conclude({step.format(c=constant)})\n")


def test_no_compiled_proof_is_stale():
    assert compiling.stale() == set(), STALE


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.thorough
def test_a_compiled_proof_replays_to_what_its_file_states(name):
    theirs, own = compiled_theorems()[name], pac_sym.load(name)._record
    stated = {hypothesis for item in (*own.setting, *own.gaps) for hypothesis in item.hypotheses}
    assert [part.theorem.statement for part in theirs.conclusions] == [
        c.statement for c in own.conclusions
    ], STALE
    assert all(part.theorem.hypotheses <= stated for part in theirs.conclusions), STALE
    assert name not in theirs.uses


def test_a_changed_file_makes_its_proof_stale_and_those_that_rest_on_it(monkeypatch):
    digest = compiling.digest
    monkeypatch.setattr(
        compiling, "digest", lambda name: "new" if name == "hoeffding-lemma" else digest(name)
    )
    assert {
        "hoeffding-lemma",
        "hoeffding",
        "massart",
    } <= compiling.stale() and "chebyshev" not in compiling.stale()


@pytest.mark.parametrize("file", ["hoeffding-lemma.json", "hoeffding-lemma.proof.json"])
def test_a_compiled_theorem_with_a_better_constant_is_refused(tmp_path, monkeypatch, file):
    for path in compiled.FOLDER.glob("hoeffding-lemma.*"):
        text = path.read_text()
        assert '["num",[],8]' in text
        (tmp_path / path.name).write_text(
            text.replace('["num",[],8]', '["num",[],9]') if path.name == file else text
        )
    monkeypatch.setattr(compiled, "FOLDER", tmp_path)
    (part,) = Compiled(
        "hoeffding-lemma", json.loads((tmp_path / "hoeffding-lemma.json").read_text())
    ).conclusions
    with pytest.raises(InvalidProof):
        assert part.theorem


def test_a_theorem_is_not_proved_by_itself_or_by_what_rests_on_it():
    offered = {rule.name for rule in table_without("Hoeffding’s lemma").rules}
    assert "chebyshev" in offered and not offered & {"hoeffding-lemma", "hoeffding", "massart"}


@pytest.mark.parametrize(
    ("name", "assumptions", "step"), STEPS, ids=[f"{row[0]}-{k}" for k, row in enumerate(STEPS)]
)
@pytest.mark.thorough
def test_derive_finds_a_theorem_and_names_it(tmp_path, monkeypatch, name, assumptions, step):
    (derivation,) = json.loads(pac_sym.load(step_file(tmp_path, assumptions, step, 1)).document("json"))[
        "derivations"
    ]
    assert derivation["steps"][-1]["rule"] == name
    monkeypatch.setattr("pac_sym.derive._engine._STEP_WORK", 600)
    monkeypatch.setattr("pac_sym.derive._engine.diagnose", lambda *arguments: [])
    assert "does not go through" in refusal(step_file(tmp_path, assumptions, step, 3))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.thorough
def test_every_theorem_is_found_under_other_names(name):
    for part in compiled_theorems()[name].conclusions:
        sequent = [part.statement, *part.hypotheses]
        symbols = {symbol for term in sequent for symbol in term.symbols}
        renaming = {s: as_template(s, replace(s, name=f"{s.name[::-1]}_2")) for s in symbols}
        goal, *hypotheses = (substitute(term, renaming) for term in sequent)
        context = Context().knowing(*map(kernel.assume, hypotheses))
        theorem = Search().prove(goal, context, Budget(1500, 60))
        assert theorem and theorem.statement == goal and theorem.hypotheses <= set(hypotheses)


LEARNER = """
G, us, u = SetSymbol("G"), Sample("u"), RandomVariable("u")
g, target, output = Hypothesis("g"), Hypothesis("f"), Hypothesis("g_S", depends_on=us)
proof.assume(delta < 1, Finite(G), Card(G) >= 1, IID(us, u, n))
L = proof.define("L", g, Pr(Ne(g(u), target(u))))
L_hat = proof.define("L_hat", g, Sum(Indicator(Ne(g(us[i]), target(us[i]))), (i, 1, n)) / n)
proof.assume(In(output, G) | Eq(output, target), Eq(L_hat(output), 0), n >= {c} * log(Card(G) / delta) / eps)
proof.conclude(Pr(L(output) <= eps) >= 1 - delta)
"""


def test_derive_finds_a_theorem_about_a_learner(tmp_path, monkeypatch):
    document = pac_sym.load(write(tmp_path, LEARNER.format(c=2))).document("json")
    assert json.loads(document)["derivations"][0]["steps"][-1]["rule"] == "consistent-finite"
    monkeypatch.setattr("pac_sym.derive._engine._STEP_WORK", 600)
    assert "does not go through" in refusal(write(tmp_path, LEARNER.format(c="S.Half")))


@pytest.mark.parametrize(
    "name", ["consistent-finite", "conjunctions", "agnostic-erm", "noisy-labels", "occam"]
)
def test_prove_finds_a_theorem_about_a_learner(name):
    bound = pac_sym.load(name)
    assert pac_sym.prove(bound.conclusions[-1], bound.hypotheses, 30).status == "proved"


def test_prove_does_not_take_a_test_point_to_be_independent_of_the_sample():
    """The theorem on rectangles is false if the test point is one of the examples."""
    bound = pac_sym.load("rectangles")
    assert pac_sym.prove(bound.conclusions[-1], bound.hypotheses).status == "unknown"


def test_prove_finds_a_theorem():
    n, k = sp.symbols("n k", integer=True, positive=True)
    zs, z, gap = Sample("Z"), RandomVariable("Z"), sp.Rational(1, 3)
    given = [*IID(zs, z, n), Always(ForAll(k, Indices(1, n), (0 <= zs[k]) & (zs[k] <= 1)))]
    total = sp.Sum(zs[k], (k, 1, n))
    verdict = pac_sym.prove(Pr(total >= (1 + gap) * Expect(total)) <= sp.exp(-Expect(total) / 27), given, 60)
    assert verdict.status == "proved" and "multiplicative Chernoff" in verdict.reason


@pytest.mark.parametrize(("constant", "is_right"), [(3, True), (1, False)])
def test_check_finds_a_theorem(tmp_path, constant, is_right):
    path = tmp_path / "notes.md"
    path.write_text(
        r"Let $Y_1, \dots, Y_n$ be independent random variables with $0 \le Y_i \le 1$. "
        r"Let $T = \sum_{i=1}^n Y_i$ and $\nu = \mathbb{E}[T]$, and let $0 < c < 1$. Then"
        "\n"
        rf"$$\Pr[T \ge (1 + c)\nu] \le e^{{-\nu c^2/{constant}}}.$$"
    )
    step = pac_sym.check(path, cache=False).steps[-1]
    assert (step.status == "proved") == is_right
    assert not is_right or "multiplicative Chernoff" in step.reason


@pytest.mark.parametrize(("constant", "is_right"), [("2", True), ("1/8", False)])
@pytest.mark.thorough
def test_check_finds_a_theorem_about_a_learner(tmp_path, constant, is_right):
    path = tmp_path / "notes.md"
    path.write_text(
        r"Let $G$ be a finite set, and let $(x_1, y_1), \dots, (x_n, y_n)$ be i.i.d. copies of $(x, y)$. "
        r"Define $L(h) = \Pr[h(x) \ne y]$ and $\hat L(h) = \frac1n \sum_{i=1}^n \mathbb{1}[h(x_i) \ne y_i]$. "
        r"Let $h_S \in G$, and suppose that $\hat L(h_S) \le \hat L(h)$ for all $h \in G$. "
        rf"Let $0 < \delta < 1$, $a > 0$ and $n \ge \frac{{{constant}}}{{a^2}} \ln\frac{{2|G|}}{{\delta}}$."
        " Then\n"
        r"$$\Pr[\forall h \in G: L(h_S) \le L(h) + a] \ge 1 - \delta.$$"
    )
    step = pac_sym.check(path, cache=False).steps[-1]
    assert (step.status in ("proved", "conditional")) == is_right


@pytest.mark.parametrize(("constant", "status"), [("2", "conditional"), ("1/2", "unknown")])
@pytest.mark.thorough
def test_check_takes_a_target_for_a_hypothesis(tmp_path, constant, status):
    path = tmp_path / "notes.md"
    path.write_text(
        r"Let $G$ be a finite set, and let $x_1, \dots, x_n$ be i.i.d. copies of $x$. "
        r"Define $L(h) = \Pr[h(x) \ne f(x)]$ "
        r"and $\hat L(h) = \frac1n \sum_{i=1}^n \mathbb{1}[h(x_i) \ne f(x_i)]$. "
        r"Let $h_S \in G$, and suppose that $\hat L(h_S) = 0$. "
        rf"Let $0 < \delta < 1$, $a > 0$ and $n \ge \frac{{{constant}}}{{a}} \ln\frac{{|G|}}{{\delta}}$. Then"
        "\n"
        r"$$\Pr[L(h_S) \le a] \ge 1 - \delta.$$"
    )
    assert pac_sym.check(path, cache=False).steps[-1].status == status


def test_a_refusal_names_the_hypothesis_that_a_theorem_lacks(tmp_path):
    message = refusal(step_file(tmp_path, "coins", STEPS[5][2], 1))
    assert "Left to prove, for the theorem “The multiplicative Chernoff bounds”: ε ≤ 1" in message
