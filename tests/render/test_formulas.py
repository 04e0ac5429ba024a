"""Any formula comes through Markdown and into MathML, not only those of the built-in theorems."""

import html
import random
import re

import pytest
from markdown_it import MarkdownIt
from random_terms import random_term

from pac_sym.latex import check_reads_back, latex_pieces, to_latex
from pac_sym.render.markdown_text import respelled
from pac_sym.render.mathml import mathml


@pytest.fixture(scope="module")
def terms():
    rng = random.Random(4)
    return [random_term(rng, rng.randint(1, 4)) for _ in range(300)]


def test_markdown_changes_no_formula(terms):
    for term in terms:
        latex = respelled(to_latex(term))
        check_reads_back(latex, term)
        line = f"Both ${latex}$ and ${latex}$."
        assert html.unescape(MarkdownIt().renderInline(line)) == line


def test_mathml_keeps_every_digit_and_leaves_no_command(terms):
    for term in terms:
        for piece in latex_pieces(term, room=12):
            shown = re.sub("<.*?>", "", mathml(piece))
            assert "\\" not in shown
            assert sorted(re.findall("[2-9]", shown)) == sorted(re.findall("[2-9]", piece))
