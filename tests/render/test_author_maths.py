"""An author's own formulas: what is let into a .tex file, and that all of that can be typeset."""

import re

import pytest
from typesetting import compiled, hosted, needs_tex

from pac_sym.errors import InputError
from pac_sym.render import maths_commands as known
from pac_sym.render.markdown_text import own_respelled
from pac_sym.render.maths_text import maths_text, own_mathml
from pac_sym.render.prose import Reader


def lines(latex):
    (equation,) = Reader("week.md").read(f"```math\n{latex}\n```")
    return equation.lines


def written(latex):
    ((_, right, _),) = lines(latex)
    return right


def every_command():
    yield from (f"a {name} b" for name in sorted(known.PLAIN - {r"\not"}))
    yield from (name + "{a}" * count for name, count in known.ARGUMENTS.items())
    yield from (name + "{a}" for name in (*known.TEXT, *known.SYNONYMS))
    yield from (rf"\left{name} a \middle| b \right{name}" for name in sorted(known.BRACKETS))
    yield from (f"{name}( a" for name in sorted(known.SIZES - {r"\left", r"\middle", r"\right"}))
    yield from (
        rf"x\begin{{{name}}}{'{ll}' * (name == 'array')} a & b \\ [c] & d \end{{{name}}}"
        for name in sorted(known.GRIDS | known.ALIGNMENTS)
    )
    yield from (r"a \not\in b", r"\sum_{\substack{a \\ b}}", r"\sqrt[n]{a}", r"{\rm a} {a \over b}")


@needs_tex
def test_every_known_command_compiles(tmp_path):
    compiled(tmp_path, hosted("\n\n".join(rf"\[{written(latex)}\]" for latex in every_command())))


def test_every_known_command_becomes_mathml():
    pages = {latex: own_mathml(written(latex), True) for latex in every_command()}
    assert [latex for latex, page in pages.items() if re.search(r"<code>|\\[A-Za-z,;!{}|]", page)] == []


def test_markdown_would_change_no_known_command():
    spelled = (own_respelled(written(latex)) for latex in every_command())
    assert [latex for latex in spelled if re.search(r"\\[^A-Za-z]|[*<>|`]|\\operatorname", latex)] == []


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\input{secret}", r"\write18{ls}", r"\catcode`a=0", r"\csname write\endcsname", "^^5cinput x"),
        *(r"\newcommand{\a}{\immediate}\a", r"\let\a\openin \a", r"\def\a{\a\a}\a", r"\directlua{x}"),
        *(r"a $ b", r"a } b", r"{ a", r"\text{a $ b}", r"\text{\jobname}", r"\text{^^5c}", r"a \] b"),
        *(
            r"\end{align*} b",
            r"\begin{filecontents}{a}",
            r"\href{a}{b}",
            r"\verb|a|",
            "#1",
            r"\usepackage{a}",
        ),
        *(
            r"\begin{array}{@{\jobname}l} a \end{array}",
            r"\begin{cases} a & b & c \end{cases}",
            r"\begin{cases}",
        ),
        *(
            r"\left( a",
            r"a \right)",
            r"\left x \right)",
            r"\frac{a}",
            "a^b^c",
            "a^b'",
            "a_",
            "50% of",
            r"{a & b}",
        ),
        *(r"a \middle| b", "{" * 500 + "}" * 500, r"\hat" * 500 + " a", "a+" * 3000),
    ],
    ids=lambda latex: latex[:30],
)
def test_what_could_leave_mathematics_or_stop_tex_is_refused(latex):
    with pytest.raises(InputError, match=r"^week.md:1: "):
        lines(latex)


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac1m \le x", r"\frac{1}{m}\le x"),
        (r"\newcommand{\e}{\epsilon}\e x", r"\epsilon x"),
        (r"ε ≤ \mathbbm 1", r"\epsilon\le\mathbf{1}"),
        (r"\text{if $x$ is 5\%}", r"\text{if }{x}\text{ is 5}{\%}"),
        ("a % why\n+ b", "a+b"),
    ],
)
def test_spelling(latex, expected):
    assert written(latex) == expected


@pytest.mark.parametrize("name", ["align", "aligned", "eqnarray*"])
def test_the_rows_of_a_display(name):
    mark = "&" * name.startswith("eqn")
    latex = rf"\begin{{{name}}} a &={mark} b \tag{{A}} \\[2pt] &\le{mark} c \\ \end{{{name}}}"
    assert lines(latex) == (("a", "=b", "(A)"), ("", r"\le c", ""))


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{2m}", "(a + b)/(2m)"),
        (r"e^{-2m}", "e^(−2m)"),
        (r"\sqrt{x_i}", "√(x_i)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"a/\frac{b}{c}", "a/(b/c)"),
    ],
)
def test_plain_text_keeps_the_grouping(latex, text):
    assert maths_text(written(latex)) == text
