"""Properties, tuples, cases, `obtain` and ghost samples."""

import pytest
from derivation_files import refusal, write

import pac_sym
from pac_sym.derive import _engine

SETS = 'H, h, f = SetSymbol("H"), Hypothesis("h"), Function("f")\n'
GHOST = """
xs, ghost, x = Sample("x"), Sample("w", "T"), RandomVariable("x", "D")
proof.assume(IID(xs, x, m), IID(ghost, x, m), 0 <= x, x <= 1)
proof.have(Eq(Expect(ghost[1]), Expect(x)))
"""


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch):
    monkeypatch.setattr(_engine, "_STEP_WORK", 600)


def text_of(folder, body):
    return " ".join(pac_sym.load(write(folder, body)).document("text").split())


def test_a_property_is_defined_and_unfolded(tmp_path):
    body = (
        SETS
        + 'small = proof.define("Small", h, f(h) <= 1)\nproof.assume(small(a))\nproof.conclude(f(a) <= {})'
    )
    assert "Small(h) ⇔ f(h) ≤ 1" in text_of(tmp_path, body.format(2))
    assert "does not go through" in refusal(write(tmp_path, body.format(0)))


def test_a_tuple_has_its_entries(tmp_path):
    body = """
    u = Hypothesis("u")
    entry = proof.define("g", u, u(2))
    proof.conclude(Eq(entry(TupleOf(i, Indices(1, 3), i**2)), {}))
    """
    assert "g((i²)_{i=1}^3) = 4" in text_of(tmp_path, body.format(4))
    assert "does not go through" in refusal(write(tmp_path, body.format(9)))


def test_cases_exclude_the_earlier_ones(tmp_path):
    body = 'g = proof.define("g", a, Piecewise((1, a < 0), (2, Eq(a, 0)), (3, True)))\nproof.conclude({})'
    assert "1[a > 0]" in text_of(tmp_path, body.format("Eq(g(0), 2)"))
    assert "does not go through" in refusal(write(tmp_path, body.format("Eq(g(-1), 3)")))
    with pytest.raises(pac_sym.InputError, match="last condition"):
        pac_sym.load(write(tmp_path, "proof.conclude(Piecewise((1, a < 0), (2, a > 1)) <= 2)"))


OBTAINED = SETS + """proof.assume(Exists(h, H, f(h) > 1), ForAll(h, H, f(h) <= b))
with proof.obtain(h, H, f(h) > {}):
    proof.have(b > 1)
    proof.have(f(h) > 0)
proof.conclude({})
"""  # fmt: skip


def test_what_does_not_mention_an_example_outlasts_it(tmp_path):
    assert "b > 1" in text_of(tmp_path, OBTAINED.format(1, "b > 1"))
    assert "does not go through" in refusal(write(tmp_path, OBTAINED.format(1, "ForAll(h, H, f(h) > 0)")))


def test_an_example_must_exist(tmp_path):
    assert "proof.obtain" in refusal(write(tmp_path, OBTAINED.format(2, "b > 1")))


@pytest.mark.parametrize(("claim", "is_kept"), [("Expect(x) <= 1", False), ("Expect(ghost[1]) <= 1", True)])
def test_a_ghost_sample_is_no_hypothesis_of_a_claim_without_it(tmp_path, claim, is_kept):
    bound = pac_sym.load(write(tmp_path, f"{GHOST}proof.conclude({claim})"))
    (conclusion,) = bound._record.conclusions
    assert any(s.name == "w" for h in conclusion.theorem.hypotheses for s in h.symbols) == is_kept


def test_symmetrisation_assumes_no_ghost_sample():
    assert "w_i" not in pac_sym.load("symmetrisation").document("text").partition("Proof")[0]


def test_apply_takes_a_symbol_that_the_file_has_only_declared(tmp_path):
    body = """
    xs, ys, x, y = Sample("x", "V"), Sample("y", "V"), RandomVariable("x", "D"), RandomVariable("y", "D")
    h, h_S = Hypothesis("h"), Hypothesis("h_S", depends_on="S")
    proof.assume(IID((xs, ys), (x, y), m))
    R = proof.define("R", h, Pr(Ne(h(x), y)))
    R_hat = proof.define("R_hat", h, Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m)) / m)
    proof.conclude(proof.apply("hoeffding-risk", part=3, h=h_S, over=xs))
    """
    assert "2e^(−2mε²)" in text_of(tmp_path, body)
