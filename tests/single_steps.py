"""Running one step as a derivation file, for tables of true steps and their false neighbours."""

import pytest
from derivation_files import write

import pac_sym
from pac_sym.derive import _engine

SETTING = """
T, d = symbols("T d", integer=True, positive=True)
j, k, r, s, t = symbols("j k r s t", integer=True)
c, x0 = symbols("c x_0", real=True)
eta, gamma, G, B = symbols("eta gamma G B", positive=True)
a, b, p, y = Sequence("a"), Sequence("b"), Sequence("p"), Sequence("y")
f, g, F, H, h = Function("f"), Function("g"), Function("F"), SetSymbol("H"), Hypothesis("h")
u, v, z, w, x = Vector("u", d), Vector("v", d), Vector("z", d), Vectors("w", d), Vectors("x", d)
A, M, Q = RealMatrix("A", d, d), RealMatrix("M", d, d), RealMatrix("Q", d, d)
R, half = Indices(1, T), Rational(1, 2)
"""


def derive(folder, before, claim):
    """`before` is a list of assumptions, or whole lines of a proof."""
    lines = before if "proof." in before or not before else f"proof.assume({before})"
    return pac_sym.load(write(folder, f"{SETTING}{lines}\nproof.conclude({claim})"))


true_and_false = pytest.mark.parametrize("is_true", [True, pytest.param(False, marks=pytest.mark.thorough)])


def check_step(folder, monkeypatch, is_true, before, claim, edit):
    monkeypatch.setattr(_engine, "diagnose", lambda *_: [])
    if is_true:
        assert len(derive(folder, before, claim).conclusions) == 1
    else:
        monkeypatch.setattr(_engine, "_STEP_WORK", 1_000)  # a quarter of what a step may take
        with pytest.raises(pac_sym.DerivationError, match="does not go through"):
            derive(folder, before, claim.replace(*edit, 1))
