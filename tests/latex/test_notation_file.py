"""Notation files: what they rename, what is refused, and that the page still reads back."""

import json
import random
import re
from pathlib import Path

import pytest
from derivation_files import write
from random_terms import random_term
from typesetting import SIX, compiled, document, needs_tex

import pac_sym
from pac_sym.latex import ReadBackError, Scope, check_reads_back, parse
from pac_sym.reading.notation_file import OPERATORS, read_notation
from pac_sym.render.options import FORMATS

ROOT = Path(__file__).parents[2]
COURSE = r"""
[symbols]
m = "n"
R_hat = "L_S"
R = 'L_{\mathcal{D}}'
H = '\mathcal H'
epsilon = '\varepsilon'

[operators]
Pr = '\mathbb P'
ln = '\log'
"""


@pytest.fixture
def notation(tmp_path):
    def read(content):
        path = tmp_path / "notation.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_notation(path)

    return read


def test_the_statement_in_a_courses_notation(notation):
    (theorem,) = json.loads(document(["agnostic-finite"], "json", notation=notation(COURSE)))["derivations"]
    assert theorem["statement"] == (
        r"\mathbb{P}\left[\forall h \in \mathcal{H}\colon L_{\mathcal{D}}(h) \le L_S(h) + "
        r"\sqrt{\frac{\log|\mathcal{H}| + \log\frac{2}{\delta}}{2n}}\right] \ge 1 - \delta"
    )


@pytest.mark.parametrize("layout", FORMATS)
def test_nothing_of_the_old_notation_is_left(notation, layout):
    text = document(["hoeffding-risk", "noisy-labels"], layout, notation=notation(COURSE), detail="full")
    assert not re.search(r"\\Pr|\bPr\[|>Pr<|\bln\b|\\epsilon|hat\{R|R̂|(?<![\w\\’-])m\b|S_m", text)


@needs_tex
def test_it_compiles(tmp_path, notation):
    own = notation(COURSE + "E = 'E'\nle = '\\leqslant'\nbrackets = '()'\nindicator = '\\mathbb I'")
    assert "log" in compiled(tmp_path, document(["noisy-labels", "hoeffding-risk"], "latex", notation=own))


@pytest.mark.parametrize(
    ("rules", "formula", "printed"),
    [
        ("m = 'n'\nn = 'm'", "m < n", "n < m"),
        ("m = 'n'", "S_m < m'", "S_n < n'"),
        ("R = 'L'", r"\hat{R}(h) < R(h)", r"\widehat{L}(h) < L(h)"),
        ("R = 'L'\n'\\hat R' = 'err'", r"\hat{R}(h) < R(h)", r"\mathrm{err}(h) < L(h)"),
        ("i = 't'", r"\sum_{i=1}^m x_i > 0", r"\sum_{t=1}^{m} x_t > 0"),
        ("eps = 'α'", r"\epsilon' < \epsilon", r"\alpha' < \alpha"),
        ("eta_prime = '\\bar\\eta'", r"\eta < \eta'", r"\eta < \bar{\eta}"),
        ("[operators]\nln = 'log'", r"\ln x < \log_2 x", r"\log x < \log_2 x"),
    ],
)
def test_renaming(notation, rules, formula, printed):
    assert notation(f"[symbols]\n{rules}").latex(parse(formula)) == printed


def test_every_sign_reads_back(notation):
    rng = random.Random(3)
    for _ in range(60):
        own = notation(
            "[operators]\n" + "\n".join(f"{k} = '{rng.choice(list(v))}'" for k, v in OPERATORS.items())
        )
        for term in (random_term(rng, rng.randint(2, 4)) for _ in range(8)):
            try:
                own.check([term], "it")
            except pac_sym.InputError:
                continue
            check_reads_back(own.latex(term), term, own.signs)


def test_the_read_back_notices_a_sign_that_changes_the_meaning(notation):
    own = notation("[operators]\nPr = 'P'")
    term = pac_sym.load("hoeffding-risk")._record.conclusions[0].statement
    assert own.latex(term).startswith("P[") and Scope.of(term).symbols
    with pytest.raises(ReadBackError):
        check_reads_back(own.latex(term).replace("P[", "E["), term, own.signs)


@pytest.mark.parametrize("layout", ["latex", "json"])
@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ("m = 'n'", "n and m"),
        ("R_hat = 'R'", "R and R_hat"),
        ("delta = '\\varepsilon'", "delta and epsilon"),
        ("m = 'i'", "m and i"),
        ("c = 'R'", "c and R|R and c"),
        ("c = 'x_i'", "a member of the sequence x"),
        ("c = 'P'\n[operators]\nPr = 'P'", "c of conjunctions with the sign for Pr"),
    ],
)
def test_merging_is_refused(notation, rules, names, layout):
    with pytest.raises(pac_sym.InputError, match=f"merges.*({names})"):
        document(["conjunctions"], layout, notation=notation(f"[symbols]\n{rules}"))


def test_merging_is_refused_across_formulas(tmp_path, notation):
    path = write(tmp_path, "proof.have(b < exp(b))\nproof.conclude(a < exp(a))")
    with pytest.raises(pac_sym.InputError, match="merges"):
        document([path], "text", notation=notation("[symbols]\na = 'b'"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 2", "upgrade"),
        ("version = '1'", "whole number"),
        ("m = 'n'", r"under \[symbols\]"),
        ("[symbols]\nm = 3", "text in quotes"),
        ('[symbols]\nm = "\\mathcal N"', "single quotes"),
        ('[symbols]\nm = "\\nu"', "single quotes"),
        ("[symbols]\nm = n", "line 2"),
        ("[symbols]\nm =\N{NO-BREAK SPACE}'n'", r"\n  m =<U\+00A0>'n'"),
        ("[symbols]\nm = 'k'\nn = 'k'", "merges"),
        ("[symbols]\neps = 'a'\nepsilon = 'b'", "same symbol"),
        ("[symbols]\nm = '\\input{x}'", "not a name"),
        ("[symbols]\nepsilon = '\\tol'", r"\\tol is not a name.*preamble = "),
        ("[symbols]\npreamble = 'paper.tex'", "above the tables"),
        ("preamble = 'missing.tex'", "missing.tex"),
        ("preamble = 3", "name of a file"),
        ("[symbols]\nm = 'n + 1'", "not a name"),
        ("[symbols]\nm = 'e'", "meaning of its own"),
        ("[symbols]\nm = 'log'", "meaning of its own"),
        ("[symbols]\nPr = 'P'", r"under \[operators\]"),
        ("[operators]\nln = '\\log_2'", "choose from"),
        ("[operators]\nexp = 'e'", "no operator"),
        (COURSE.encode("utf-16"), "not in UTF-8"),
        pytest.param("#" * 200_000, "at most", id="too-large"),
    ],
)
def test_unusable_files(notation, content, message):
    with pytest.raises(pac_sym.InputError, match=f"notation.toml.*{message}"):
        notation(content)


def test_the_macros_of_a_paper(tmp_path, notation):
    (tmp_path / "macros.sty").write_text(
        r"\def\cH{\mathcal H}\newcommand{\risk}[1]{L_{#1}}\def\loop{\loop x}"
    )
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{macros,bounds}\newcommand{\eps}{\ensuremath{\varepsilon}\xspace}"
        r"\DeclareMathOperator*{\Prob}{\mathbb{P}}\def\twice{2n}\DeclareMathOperator{\err}{err}"
        r"\begin{document}\input{not-yet-written}\end{document}"
    )
    head, own = 'preamble = "paper.tex"\n', COURSE
    for meant, macro in (r"\varepsilon", r"\eps"), (r"\mathcal H", r"\cH"), (r"\mathbb P", r"\Prob"):
        own = own.replace(meant, macro)
    assert notation(head + own.replace('"L_S"', r"'\risk{S}'")) == notation(head + COURSE) == notation(COURSE)
    assert notation(head + "[symbols]\nR = '\\err'").latex(parse("R")) == r"\mathrm{err}"
    for macro in (r"\twice", r"\loop", r"\undefined"):
        with pytest.raises(pac_sym.InputError, match="not a name"):
            notation(f"{head}[symbols]\nm = '{macro}'")


def test_a_file_saved_on_windows_or_with_its_version(notation):
    assert notation(f"version = 1\n{COURSE}".replace("\n", "\r\n").encode("utf-8-sig")) == notation(COURSE)


def test_the_reference_lists_every_sign_and_its_example_holds(notation):
    page = (ROOT / "docs/reference/notation.md").read_text(encoding="utf-8").split("## The notation file")[1]
    text = document(
        ["single-hypothesis"], "text", notation=notation(page.split("```")[1].removeprefix("toml"))
    )
    assert re.search("concludes `(.*?)`", page)[1] in text and "the number of patients" in text
    rows = [
        re.findall("`(.*?)`", row)
        for row in page.split("| key | values |")[1].split("\n\n")[0].split("\n")[2:]
    ]
    assert {key: signs for key, *signs in rows} == {key: list(signs) for key, signs in OPERATORS.items()}


def test_the_example_file_suits_the_theorems_that_it_is_for():
    text = document(SIX, "text", notation=read_notation(ROOT / "examples" / "notation.toml"))
    assert "n ≥ (1/ε)(d log 3 + log(1/δ))" in text
