import pytest

from pac_sym.reading import read_document
from pac_sym.reading.document import Formula


@pytest.mark.parametrize(
    ("source", "is_display", "environment"),
    [
        ("$a=b$", False, ""),
        (r"\(a=b\)", False, ""),
        (r"\ensuremath{a=b}", False, ""),
        (r"\begin{math}a=b\end{math}", False, "math"),
        ("$$a=b$$", True, ""),
        (r"\[ a=b \]", True, ""),
        (r"\begin{equation}a=b\nonumber\end{equation}", True, "equation"),
        (r"\begin {align*} a=b \end{align*}", True, "align*"),
        (r"\begin{alignat}{2}a=b\end{alignat}", True, "alignat"),
        (r"\begin{subequations}\begin{gather}a=b\end{gather}\end{subequations}", True, "gather"),
        (r"\newcommand{\be}{\begin{equation}}\def\ee{\end{equation}}\be a=b\ee", True, "equation"),
        (r"\def\[{\begin{equation}}\def\]{\end{equation}}\[a=b\]", True, ""),
        (r"\def\ba#1\ea{\begin{align}#1\end{align}}\ba a=b \ea", True, "align"),
        (
            r"\newenvironment{steps}{\begin{eqnarray}}{\end{eqnarray}}\begin{steps}a=b\end{steps}",
            True,
            "eqnarray",
        ),
    ],
)
def test_delimiters(read, source, is_display, environment):
    (formula,) = read(f"So {source} holds.").formulas
    assert (formula.text, formula.is_display, formula.environment) == ("a=b", is_display, environment)


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("$a$$b$", ["a", "b"]),
        (r"$a \text{ if $b$} c$", [r"a \text{ if $b$} c"]),
        (r"\[\begin{aligned}a\\[2pt]b\end{aligned}\]", [r"\begin{aligned}a\\[2pt]b\end{aligned}"]),
        ("$a % or $b\n+c$", ["a +c"]),
        (r"5\% of \$6 is $x$", ["x"]),
        (r"\verb|$a$| \url{a%20$b} $c$", ["c"]),
        ("\\begin{verbatim}\n$a$ % {\n\\end{verbatim}$b$", ["b"]),
        (r"\begin{tikzpicture}\node{$a=1$};\end{tikzpicture}$b$", ["b"]),
        (r"\newenvironment{cut}{\begin{comment}}{\end{comment}}\begin{cut}$a$\end{cut}$b$", ["b"]),
        (r"\iffalse $a \iff b$ \ifx ab\fi $c$ \else $d$\fi", ["d"]),
        (r"\title{$t$}$p$\begin{document}$a$\end{document}$b$", ["a"]),
        (r"$\textcolor{red}{a+b}={\color{blue}c}^\alert{2n}$", ["a+b={c}^{2n}"]),
        (r"$a\pause\uncover<2->{=b}\onslide<3->=\alert<3>{c}$", ["a=b=c"]),
        (r"$a=\only<1>{?}\only<2->{b}+\alt<1>{x}{y}$", ["a=b+y"]),
        (r"$a\pause<b$", ["a<b"]),
    ],
)
def test_what_is_read_as_a_formula(read, source, texts):
    result = read(source)
    assert (result.texts, result.notices) == (texts, [])


def test_labels_leave_the_text(read):
    (formula,) = read(r"\begin{align}a\label{eq:a}\\b\label{eq:b}\end{align}").formulas
    assert (formula.text, formula.labels) == (r"a\\b", ("eq:a", "eq:b"))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_body_stands_at_the_call_and_an_argument_at_its_own_place(read, newline):
    lines = [r"\newcommand\sq[1]{(#1)^2}", r"定理 \[ x % note", r"  = \sq{y} \]"]
    result = read("\ufeff" + newline.join(lines))
    assert [result.place(sign) for sign in "x=^y"] == [(2, 7), (3, 3), (3, 5), (3, 9)]
    assert len(result.formulas[0].positions) == len(result.formulas[0].text)


@pytest.mark.parametrize(
    "slip",
    [
        "Let $x be small and",
        "Let $x = 1,",
        r"\[ x = 1",
        r"\( x",
        "$$ x is then given by\n\n",
        r"\begin{align} x",
    ],
)
def test_an_unclosed_formula_costs_nothing_else(read, slip):
    result = read(f"$p$\n\n{slip} $a=b$ and \\[c=d\\]\n\nThen $$e=f$$ and $g$.")
    assert result.texts == ["p", "a=b", "c=d", "e=f", "g"]
    assert result.notices == [(3, "malformed")]


def test_an_unclosed_brace_stays_in_its_formula(read):
    result = read(r"\def\f#1{(#1)} $\text{a$ and $\frac{1}{2$ and $\f{b}$")
    assert result.texts == [r"\text{a", r"\frac{1}{2", "(b)"]


def test_prose_has_no_markup(read):
    result = read("Soit~\\emph{d\\'ej\\`a} vu\\cite[p.~2]{key}.% no\n% no\n Oui\n\n\n\\item<2-> Fin")
    assert result.prose == "Soit déjà vu.Oui\n\n• Fin"


def test_sections_theorems_and_frames(read):
    result = read(
        r"""\newtheorem{T}{Теорема}\newtheorem{D}[T]{Definition}\renewenvironment{proof}{\textbf{Proof}}{\qed}
        \section*{One}\begin{T}[Main]\end{T}\begin{proof}\begin{D}\end{proof}
        \subsection{Two}\begin{frame}<1->[t]{Slide}\end{frame}\begin{lemma*}"""
    )
    assert result.outline == [
        ("section", True, "One"),
        ("theorem", True, "Main"),
        ("theorem", False, ""),
        ("proof", True, ""),
        ("definition", True, ""),
        ("definition", False, ""),
        ("proof", False, ""),
        ("section", True, "Two"),
        ("other", True, "Slide"),
        ("other", False, ""),
        ("theorem", True, ""),
        ("theorem", False, ""),
    ]
    assert [boundary.level for boundary in result.boundaries if boundary.kind == "section"] == [2, 3]


def test_an_assumption_is_expanded_and_placed(read):
    result = read("\\def\\e{\\epsilon}\n% pac-sym: assume $\\e > 0$\n\\begin{document}$a$")
    (directive,) = result.directives
    assert directive.fact.text == r"\epsilon > 0"
    assert directive.fact.positions[-1].column == 25


@pytest.mark.parametrize(
    ("source", "only_line"),
    [
        ("$z$\n% pac-sym: ignore\n$a=b$", None),
        ("$z$\n$a=b$. % pac-sym: ignore", 2),
        ("$z$\n\\[ % pac-sym: ignore\na=b\n=c\\]", None),
        ("$z$\n\\[\na=b\n\\] % pac-sym: ignore", None),
        ("$z$\n\\[ a\n=b % pac-sym: ignore\n=c\\]", 3),
        ("$z$\n\\[ a\n% pac-sym: ignore\n=b\\]", 4),
    ],
)
def test_ignore_comes_before_its_formula(read, source, only_line):
    result = read(source)
    (directive,) = result.directives
    first, second = map(result.items.index, result.formulas)
    assert first < result.items.index(directive) < second
    assert directive.only_line == only_line


@pytest.mark.parametrize("comment", ["pac-sym: asume x>0", "pac-sym: assume"])
def test_a_mistyped_directive_is_reported(read, comment):
    assert read(f"% {comment}\n$a$").notices == [(1, "directive")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", "\\section{Small gaps, $T<2$} Then $a=b$."),
        ("a.tex", "\\paragraph{Case $T<2$.} Then $a=b$."),
        ("a.tex", "Words.\n\n\\noindent\\textbf{Case $T<2$.} Then \\textbf{so $a=b$}."),
        ("a.tex", "\\begin{proof}[If $T<2$] Then $a=b$.\\end{proof}"),
        ("a.md", "## Small gaps, $T<2$\n\nThen $a=b$."),
        ("a.md", "- **Case $T<2$.** Then **so $a=b$**."),
    ],
)
def test_a_formula_in_a_title_is_marked(name, text):
    items = read_document(name, text=text.encode()).items
    assert [(f.text, f.in_title) for f in items if isinstance(f, Formula)] == [("T<2", True), ("a=b", False)]


def test_a_title_that_names_a_result_gives_no_case():
    text = b"\\section{Proof that $T<2$} \\paragraph{Step 1: $a=b$}"
    items = read_document("a.tex", text=text).items
    assert [(f.text, f.in_title) for f in items if isinstance(f, Formula)] == [("a=b", False)]


def test_words_between_rows_are_prose():
    text = rb"\begin{align} a &= b \\ \intertext{and if $u>0$} &\le c \end{align}"
    items = read_document("a.tex", text=text).items
    found = [(f.text, f.is_display) for f in items if isinstance(f, Formula)]
    assert found == [(r"a &= b \\", True), ("u>0", False), (r"&\le c", True)]
