"""Theorems and verdicts are typeset in Jupyter."""

from pathlib import Path

import nbformat
import pytest
import sympy
from derivation_files import write
from nbclient import NotebookClient

import pac_sym

NOTEBOOK = Path(__file__).parents[2] / "examples" / "lecture.ipynb"


@pytest.mark.thorough
def test_the_example_runs_and_shows_formulas(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    notebook = NotebookClient(nbformat.read(NOTEBOOK, as_version=4), timeout=300).execute()
    outputs = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    theorem, size, refuted, proved, own = outputs
    assert r"\Pr[R(h_S) \le \epsilon] \ge 1 - \delta" in theorem["text/markdown"]
    assert r"$\delta \in (0, 1)$" in theorem["text/markdown"] and r"\log" in size["text/latex"]
    assert (
        refuted["text/markdown"].startswith("**Refuted:** $") and r"$\epsilon = " in refuted["text/markdown"]
    )
    assert proved["text/markdown"].startswith("**Proved:** $") and r"\implies" in proved["text/latex"]
    assert r"m \ge \frac{1}{\epsilon} \ln\frac{1}{\delta}" in own["text/markdown"]


def test_a_theorem_shows_what_is_unproved_in_it(tmp_path):
    bound = pac_sym.load(write(tmp_path, "proof.todo(a > b)\nproof.conclude(a + 1 > b)"))
    assert "Unproved" in bound._repr_markdown_() and r"a > b \implies" in bound._repr_latex_()


def test_a_name_that_cannot_be_typeset_leaves_the_plain_text():
    verdict = pac_sym.prove(sympy.exp(x := sympy.Symbol("<b>", real=True)) > x)
    assert verdict and verdict._repr_markdown_() is verdict._repr_latex_() is None
