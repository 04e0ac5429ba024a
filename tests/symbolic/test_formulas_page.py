"""What docs/reference/derivations.md says is printed, is."""

import re
from pathlib import Path

import pytest

from pac_sym.latex import verified_latex
from pac_sym.symbolic import from_sympy

PAGE = (Path(__file__).parents[2] / "docs/reference/derivations.md").read_text(encoding="utf-8")
NAMES = """
from sympy import *
from pac_sym.derive import *
d, k, t = symbols("d k t", integer=True, positive=True)
s, (f, p, q) = Symbol("s", real=True), map(Function, "fpq")
X, Y, xs, H = RandomVariable("X"), RandomVariable("Y"), Sample("x"), SetSymbol("H")
u, v, w, A, W = Vector("u", d), Vector("v", d), Vectors("w", d), RealMatrix("A", d, d), VectorSet("W", d)
"""
TABLES = [part.split("\n\n")[0] for part in PAGE.split("| to say | write | printed |")[1:]]
ROWS = [re.findall("`([^`]+)`", line)[-2:] for table in TABLES for line in table.splitlines()[2:]]


@pytest.mark.parametrize(("written", "printed"), ROWS)
def test_a_row(written, printed):
    names = {}
    exec(NAMES, names)
    assert verified_latex(from_sympy(eval(written, names))) == re.sub(r"\\[lr]?Vert ?", r"\\|", printed)
