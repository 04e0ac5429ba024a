"""The exported package, in real papers."""

import re
from pathlib import Path

import pytest
from derivation_files import NAMES, write
from typesetting import SIX, compiled, needs_tex

import pac_sym
from pac_sym.api.export import exported


def paper(folder, package, options="12pt"):
    """The text of a paper that uses every statement, proof and bound of the package."""
    (folder / "bounds.sty").write_text(package, encoding="utf-8")
    body = [
        rf"\begin{{theorem}}[\{stem}Title]\{stem}Statement\end{{theorem}}\begin{{proof}}\{stem}Proof\end{{proof}}"
        for stem in re.findall(r"\\newcommand\{\\(\w+)Statement\}", package)
    ]
    # How much room a bare formula gets is the author's affair.
    body += [rf"\sbox0{{\{name}}}" for name in re.findall(r"\\newcommand\{\\(\w+)\}\{\\ensuremath", package)]
    engine = r"\usepackage{fontspec}" * ("fontspec" in package)
    head = rf"\documentclass[{options}]{{article}}{engine}\usepackage{{amsthm,bounds}}"
    head += r"\newtheorem{theorem}{Theorem}"
    return compiled(folder, "\n".join([head, r"\begin{document}", *body, r"\end{document}"]))


@needs_tex
@pytest.mark.thorough
def test_every_built_in_compiles(tmp_path):
    text = paper(tmp_path, exported(NAMES, "sty")[0])
    assert f"Theorem {len(NAMES)} (" in text


@needs_tex
def test_two_columns(tmp_path):
    assert "Theorem 6 (" in paper(tmp_path, exported(SIX, "sty", width=22)[0], "twocolumn")


@needs_tex
def test_the_example_paper_and_the_working_of_solve(tmp_path):
    (tmp_path / "bounds.sty").write_text(exported(["conjunctions", "single-hypothesis"], "sty", width=22)[0])
    source = (Path(__file__).parents[2] / "examples" / "paper.tex").read_text()
    working = pac_sym.solve("conjunctions", "m", n=10, eps=0.1, delta=0.02).latex()
    text = compiled(tmp_path, source.replace(r"\end{document}", working + r"\end{document}"))
    assert "Theorem 1 (Learning conjunctions)" in text and "148.981" in text


@needs_tex
def test_equations_take_the_papers_numbers_each_time_that_a_proof_is_placed(tmp_path):
    (tmp_path / "bounds.sty").write_text(exported(["single-hypothesis"], "sty")[0])
    alone = re.findall(r"\((\d+)\)", pac_sym.load("single-hypothesis").document("text"))
    count = len(set(alone))
    assert 0 < count < len(alone)  # some are cited
    own = r"\begin{equation}x\end{equation}"
    text = compiled(
        tmp_path,
        r"\documentclass{article}\usepackage{bounds}\numberwithin{equation}{section}\begin{document}"
        rf"\section{{A}}{own}\SingleHypothesisProof{own}\section{{B}}\SingleHypothesisProof\end{{document}}",
    )
    expected = ["1.1", *(f"1.{int(k) + 1}" for k in alone), f"1.{count + 2}", *(f"2.{k}" for k in alone)]
    assert sorted(re.findall(r"\((\d\.\d+)\)", text)) == sorted(expected)


@needs_tex
@pytest.mark.parametrize("words", ["50% & <b> #1 ] }", "定理"])
def test_words_stay_text(words, tmp_path):
    body = f"proof.say({words!r})\nproof.cite(a <= b, {words!r})\nproof.conclude(a <= b + 1)"
    path = write(tmp_path, body, "lemma_2.py")
    path.write_text(path.read_text(encoding="utf-8").replace('"A test"', repr(words)), encoding="utf-8")
    package = exported([path], "sty")[0]
    assert "% LemmaTwo: it assumes 1 unproved statement\n" in package
    assert "".join(paper(tmp_path, package).split()).count(words.replace(" ", "")) >= 3


def test_macros_of_parts_and_notation(tmp_path):
    notation = tmp_path / "notation.toml"
    notation.write_text("[symbols]\nm = 'n'\n[operators]\nln = '\\log'\n")
    package = exported(["consistent-finite"], "sty", notation=notation)[0]
    bound = r"\frac{1}{n}\left(\log|H| + \log\frac{1}{\delta}\right)"
    assert rf"\newcommand{{\ConsistentFiniteBoundB}}{{\ensuremath{{{bound}}}}}" in package
    assert r"\ln" not in package
    assert (
        exported(["consistent-finite"], "latex", notation=notation, part="b", bound=True)[0] == f"{bound}\n"
    )
    with pytest.raises(pac_sym.InputError, match="merges two symbols"):
        exported(["conjunctions"], "latex", notation=notation)
    with pytest.raises(pac_sym.InputError, match="does not apply to the format python"):
        exported(["conjunctions"], "python", notation=notation)


def test_names_that_clash(tmp_path):
    paths = [write(tmp_path, "proof.conclude(a <= abs(a))", name) for name in ("a_1.py", "aOne.py")]
    with pytest.raises(pac_sym.InputError, match="AOneStatement"):
        exported(paths, "sty")
