"""Running derivation files, and edited copies of the built-in ones, as a user would."""

import textwrap

import pytest

import pac_sym
from pac_sym.catalogue import built_in_files

NAMES = sorted(built_in_files())
SIX = [
    "agnostic-finite",
    "conjunctions",
    "consistent-finite",
    "hoeffding-risk",
    "noisy-labels",
    "single-hypothesis",
]
HEADER = """\
from sympy import *
from pac_sym.derive import *
proof = Derivation("A test")
m, i, n = symbols("m i n", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
a, b, t = symbols("a b t", real=True)
"""
FIRST_LINE = HEADER.count("\n") + 1


def write(folder, body, name="mine.py"):
    path = folder / name
    path.write_text(HEADER + textwrap.dedent(body).lstrip("\n"), encoding="utf-8")
    return path


def edited(folder, name, *edits):
    """A copy of a built-in file, with each (old, new) replaced, and the line of the first edit."""
    source = built_in_files()[name].read_text(encoding="utf-8")
    line = source[: source.index(edits[0][0])].count("\n") + 1
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new)
    path = folder / "copy.py"
    path.write_text(source, encoding="utf-8")
    return path, line


def refusal(path):
    with pytest.raises(pac_sym.DerivationError) as caught:
        pac_sym.load(path)
    return str(caught.value)
