"""Documents compile cleanly, print words as typed, and never print a formula that does not read back."""

import os
import re
import shutil
import subprocess

import pytest
from derivation_files import NAMES, write

import pac_sym
from pac_sym.api.load import documents
from pac_sym.latex import ReadBackError, readback
from pac_sym.library.lemma import LEMMAS
from pac_sym.render import alignment, reasons

needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")) and not os.environ.get("CI"),
    reason="needs pdflatex and pdftotext",
)
HOST = (
    "\\documentclass[12pt]{article}\\usepackage{amsmath,amssymb,amsthm}\\begin{document}\n%s\\end{document}"
)
WORDS = r"50% & <b> #1 {x} $y$ \input{z} [a] a--b café"


def compiled(folder, source):
    """The text of the PDF, after one pass with no warning about boxes, glyphs or references."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    log = (folder / "page.log").read_text(errors="replace")
    assert not re.findall(r"(?:Overfull|Missing character|LaTeX Warning).*", log)
    return subprocess.check_output(["pdftotext", "page.pdf", "-"], cwd=folder, encoding="utf-8")


@needs_tex
@pytest.mark.parametrize("name", NAMES)
def test_each_built_in_theorem_compiles(tmp_path, name):
    bound = pac_sym.load(name)
    for source in (bound.document(), HOST % bound.document("fragment")):
        text = compiled(tmp_path, source)
        assert "Proof" in text and "What this rests on" in text


@needs_tex
def test_all_of_them_compile_as_one_document(tmp_path):
    assert f"Theorem {len(NAMES)}" in compiled(tmp_path, documents(NAMES, "latex"))


@needs_tex
def test_words_come_out_as_typed_wherever_they_are_given(tmp_path):
    body = f"""
        words = {WORDS!r}
        proof._title = words
        proof.assume(a > 0, meaning=words)
        proof.section(words)
        proof.say(words, "ε ≤ δ ~ ^ _ ` R̂ x₁ ∈ ℝ ≫ e⁻¹ ∅")
        proof.cite(Function("f")(a) > 0, words)
        proof.conclude(proof.have(a + 1 > 1, words))
        """
    text = compiled(tmp_path, pac_sym.load(write(tmp_path, body)).document())
    assert "".join(text.split()).count("".join(WORDS.split())[:-4]) == 7


@needs_tex
def test_long_formulas_and_reasons_are_broken(tmp_path):
    body = """
        many = sum(x * y for x, y in zip(symbols("u_1:25", real=True), symbols("v_1:25", real=True)))
        proof.conclude(proof.chain(many).le(many + eps, "it goes on and on " * 9).lt(many + 2 * eps))
        """
    bound = pac_sym.load(write(tmp_path, body))
    for source in (bound.document(), HOST % bound.document("fragment")):
        assert "goes on" in compiled(tmp_path, source)


@pytest.mark.parametrize("layout", ["latex", "fragment", "text", "json"])
def test_a_misprinted_formula_is_never_emitted(monkeypatch, layout):
    bound, printer = pac_sym.load("hoeffding-risk"), readback.to_latex
    for module in (readback, alignment):
        monkeypatch.setattr(module, "to_latex", lambda term: printer(term).replace("2m", "3m"))
    with pytest.raises(ReadBackError):
        bound.document(layout)


def test_a_line_that_is_laid_out_wrongly_is_never_emitted(monkeypatch):
    bound, pieces = pac_sym.load("noisy-labels"), alignment.latex_pieces
    monkeypatch.setattr(alignment, "latex_pieces", lambda term: pieces(term)[:1])
    with pytest.raises(ReadBackError):
        bound.document()


@pytest.mark.parametrize("name", NAMES)
def test_every_cited_number_is_the_tag_of_an_earlier_row(name):
    tags = []
    for line in pac_sym.load(name).document("text").splitlines():
        cited = re.search(r"\[.*by (.*)\]", line)
        assert set(re.findall(r"\(\d+\)", cited[1] if cited else "")) <= set(tags)
        tags += re.findall(r"\(\d+\)$", line)
    assert tags == [f"({k + 1})" for k in range(len(tags))] != []


def test_the_lemmas_named_in_reasons_exist():
    assert set(reasons.NAMED_LEMMAS) <= set(LEMMAS)
