"""The web page: what is in it, and how it behaves in a browser."""

import html
import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pac_sym.api.check import Report
from pac_sym.judge.findings import Culprit, Finding, Findings, TheoremFinding
from pac_sym.reading import read_document
from pac_sym.reading.document import Notice, Position
from pac_sym.render.reports.formulas import typeset
from pac_sym.render.reports.marks import KINDS
from pac_sym.render.reports.results import by_file

MARKUP = '<img src="x"><script>1</script>'
BLOCKS = {"p", "div", "ul", "section", "pre", "header", "blockquote", "table", "aside", "h2", "h3"}


class Parser(HTMLParser):
    """Fails where a browser would have to mend the nesting."""

    def __init__(self):
        super().__init__()
        self.builder, self.open = TreeBuilder(), []

    def handle_starttag(self, tag, attributes):
        assert not (tag in BLOCKS and "p" in self.open)
        self.builder.start(tag, {name: value or "" for name, value in attributes})
        self.open.append(tag)
        if tag in ("meta", "br", "wbr", "input"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        self.builder.end(tag)

    def handle_data(self, data):
        if self.open:
            self.builder.data(data)


def parsed(markup):
    parser = Parser()
    parser.feed(markup)
    assert not parser.open
    return parser.builder.close()


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def having(tree, kind):
    return [element for element in tree.iter() if kind in element.get("class", "").split()]


def texts(tree, kind):
    return [text_of(element) for element in having(tree, kind)]


def read(text, name="a.tex"):
    return read_document(name, text=text.encode())


def at(text, part, name="a.tex"):
    before = text[: text.index(part)].split("\n")
    return Position(name, len(before), len(before[-1]) + 1)


def step(position, status="proved", reason="why", **more):
    return Finding(position, "a = b", status, reason, **more)


def rendered(documents, steps=(), notices=(), theorems=()):
    notices = [*notices, *(notice for document in documents for notice in document.notices)]
    found = Findings(tuple(steps), tuple(notices), tuple(theorems))
    files = by_file([document.path for document in documents], [found])
    sources = {key: lines for document in documents for key, lines in document.sources.items()}
    return Report(files, (), sources, tuple(documents)).render("html")


def page_of(text, *signs, name="a.tex"):
    return parsed(rendered([read(text, name)], [step(at(text, sign, name)) for sign in signs]))


def reasons_reached(page):
    """Of the marks in the text, in order. Each link of the page must lead to one place."""
    ids = [element.get("id") for element in page.iter() if "id" in element.attrib]
    assert len(ids) == len(set(ids))
    assert {link.get("href")[1:] for link in page.iter("a")} <= set(ids)
    popovers = {element.get("id"): element for element in page.iter() if "popover" in element.attrib}
    opened = [popovers.pop(mark.get("popovertarget")) for mark in having(page.find(".//main"), "mark")]
    assert not popovers and not page.findall(".//mphantom//button")
    return [text_of(entry.findall("p")[1]) for popover in opened for entry in having(popover, "entry")]


def destination(page, link):
    return page.find(f".//*[@id='{link.get('href')[1:]}']")


FRAGMENTS = [
    *(r"\begin{align}", r"\end{align}", r"\begin{aligned}", r"\end{aligned}", r"\\", "&", r"\tag{$a=b$}"),
    *("$", "$$", r"\[", r"\]", "$a = b$", r"\[x \le y < z\]", r"$\phantom{a=b}$", "$x^ = $", "=", r"\le "),
    *("{", "}", r"\text{if $u>v$}", r"\left(", r"\label{k}", r"\ref{k}", r"\section{$s=t$}", r"\emph{"),
    *(r"\begin{lemma}[$p=q$]", r"\end{lemma}", r"\begin{itemize}", r"\end{itemize}", r"\item ", r"\item[a]"),
    *(r"\begin{tabular}{l}", r"\end{tabular}", r"\footnote{", "words (", ", ", "\n", "\n\n", "\U000f0000"),
    *("\n# $h=1$\n", "\n- ", "\n  1. ", "\n> ", "\n| a | b |\n", "**", "\n::: {.theorem}\n", "\n:::\n", "`"),
]


@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25), st.sampled_from(["a.tex", "a.md"]))
def test_every_finding_is_reached_exactly_once_wherever_it_stands(fragments, name):
    text = "".join(fragments)
    places = [
        Position(name, number, found.start() + 1)
        for number, line in enumerate(text.split("\n"), 1)
        for found in re.finditer(r"[=<>&w]|\\le|\\begin", line)
    ]
    places += [*places[:1], Position(name, 99, 1), Position("macros.tex", 1, 1)]
    steps = [Finding(place, f"x = {n}", "unknown", f"step {n}") for n, place in enumerate(places)]
    notices = [Notice(place, "malformed", f"slip {n}") for n, place in enumerate(places[::3])]
    theorems = [
        TheoremFinding(place, "", "open", "", gaps=(Position(name, 1, 2), place)) for place in places[:3]
    ]
    document = read(text, name)
    page = parsed(rendered([document], [*steps, step(places[0], "assumed")], notices, theorems))
    expected = [step.reason for step in steps] + [notice.message for notice in (*notices, *document.notices)]
    assert sorted(reasons_reached(page)) == sorted(message.replace("`", "") for message in expected)
    assert len(having(page, "verdict")) == len(set(theorems))


@pytest.mark.parametrize(
    ("text", "part", "sign"),
    [
        (r"$a \leq b$", r"\leq", "≤"),
        (r"\[ \Pr[a = 1] < b \]", "<", "<"),
        (r"$a \overset{u=v}{\ge} b$", r"\overset", "≥"),
        (r"$a \not\le b$", r"\not", "≰"),
        (r"\def\is{\stackrel{1}{=}} $a \is b$", r"\is b", "="),
        (r"\[ \left\{\begin{aligned} a &> b \end{aligned}\right. \]", ">", ">"),
        (r"\[ a \text{ since $b > c$} \]", ">", ">"),
        (r"\def\both{a < b < c} $\both$", r"\both$", ""),
        (r"$a \xrightarrow{p} b$", r"\xright", ""),
        (r"$a = \left( b$", "=", ""),
    ],
)
def test_a_mark_is_on_its_sign_or_else_beside_the_formula(text, part, sign):
    main = page_of(text, part).find(".//main")
    (mark,) = having(main, "mark")
    assert (text_of(mark), mark in main.findall(".//math//button")) == (sign, bool(sign))


def test_what_is_assumed_has_no_mark_and_a_shared_mark_shows_the_gravest():
    text = "Let $x > 0$. Then $x = y$."
    steps = [step(at(text, ">"), "assumed"), step(at(text, "= y")), step(at(text, "= y"), "refuted", "no")]
    page = parsed(rendered([read(text)], steps))
    assert [mark.get("class") for mark in having(page, "mark")] == ["mark refuted"]
    assert reasons_reached(page) == ["no", "why"]
    assert len({kind.glyph for kind in KINDS.values()}) == len(KINDS)


@pytest.mark.parametrize(
    "shape",
    [
        r"\begin{align*}%s\end{align*}",
        r"\[\begin{aligned}%s\end{aligned}\]",
        r"$$\begin{split}%s\end{split}$$",
    ],
)
def test_a_chain_keeps_its_rows_columns_and_reasons(shape):
    page = page_of(shape % r"a &= b && \text{by {the} law of $x$} \\[2pt] &\le \substack{c\\d} \tag{*} \\")
    assert [[(cell.get("class"), text_of(cell)) for cell in row] for row in having(page, "row")] == [
        [("left", "a"), ("right", "=b"), ("left", ""), ("why", "by the law of x")],
        [("left", ""), ("right", "≤cd"), ("tag", "(*)")],
    ]


def test_a_formula_in_brackets_after_a_row_is_its_reason():
    page = page_of(r"\begin{align*} a &= b & (x = 0) \\ (u) &= (v) & (p) &= (q) + 1 \end{align*}")
    assert [[cell.get("class") for cell in row] for row in having(page, "row")] == [
        ["left", "right", "why"],
        ["left", "right", "left", "right"],
    ]


def test_a_title_says_nothing_twice():
    page = page_of(
        r"""\section{On \texorpdfstring{$P$}{P}}
        \begin{proof}[Proof of the lemma] Clear. \end{proof} \begin{proof}[sketch] Clear. \end{proof}"""
    ).find(".//article")
    assert [text_of(page[0]), *texts(page, "proof")] == [
        "On P",
        "Proof of the lemma Clear.",
        "Proof (sketch) Clear.",
    ]


def test_latex_is_shown_as_its_reader_sees_it():
    page = page_of(
        r"""\newtheorem{lem}{Hilfssatz} \title{On $x$} \begin{document}
        \section{Why $a<b$}\label{s} An \emph{odd $x$ thing} --- {\bf see} \cite[p.~2]{key}.\vskip 2em

        \begin{lem}[Of $y$]\label{l} \begin{equation} u = v \label{e} \end{equation} \end{lem}
        \begin{enumerate} \item one \begin{itemize}\item[Note] in\end{itemize} \item two \end{enumerate}
        \begin{tabular}{ll} a & b \\ c & d \end{tabular}

        By \cref{l}, Lemma~\ref{l}, \eqref{e}, \ref{s} and \ref{lost}. \end{document}"""
    ).find(".//article")
    assert [element.tag for element in page] == ["h2", "h3", "p", "section", "ul", "div", "p"]
    assert [text_of(element) for element in page[:3]] == [
        "On x",
        "Why a<b",
        "An odd x thing — see [key, p. 2].",
    ]
    assert [text_of(part) for tag in ("em", "strong") for part in page[2].iter(tag)] == [
        "odd",
        "thing",
        "see",
    ]
    assert text_of(page[3].find("header")) == "Hilfssatz 1 (Of y)"
    assert texts(page, "bullet") == ["1.", "", "2."] and text_of(page.find("ul/li//li")) == "Note in"
    assert [[text_of(cell) for cell in row] for row in page.iter("tr")] == [["a", "b"], ["c", "d"]]
    assert text_of(page[-1]) == "By Hilfssatz 1, Lemma 1, (1), “Why …” and [lost]."
    assert [destination(page, link).tag for link in page[-1].iter("a")] == ["section", "section", "div", "h3"]


def test_markdown_is_shown_as_its_reader_sees_it():
    text = (
        '---\ntitle: "Notes"\n---\n## Proof of $a$\n\n'
        "**Bold $x$ too**, 2 * 3, a_b_c, `f()` and [a link](b.md).\n\n"
        "1. one\n   - in\n1. two\n\n> said\n\n| a | $b$ |\n|---|---|\n| c | d |\n\n```python\nx < 1\n```\n\n"
        "::: {#lem-one}\n## Its name\nSo $y$.\n:::\n\nSee @lem-one.\n"
    )
    page = page_of(text, name="a.qmd").find(".//article")
    tags = ["h2", "h3", "p", "ul", "blockquote", "div", "pre", "section", "p"]
    assert [element.tag for element in page] == tags
    assert [text_of(element) for element in page[:3]] == [
        "Notes",
        "Proof of a",
        "Bold x too, 2 * 3, a_b_c, f() and a link.",
    ]
    assert texts(page, "bullet") == ["1.", "•", "2."]
    assert [[text_of(cell) for cell in row] for row in page.iter("tr")] == [["a", "b"], ["c", "d"]]
    assert [text_of(part) for part in (page[6], page[7].find("header"), page[8])] == [
        "x < 1",
        "Lemma 1 (Its name)",
        "See Lemma 1.",
    ]


def test_the_checker_is_given_no_formula_or_warning_from_a_title_that_is_only_shown():
    document = read(r"\section{Proof of $a = b$ and $c}")
    assert [item.kind for item in document.items] == ["section"] and not document.notices


def test_a_notebook_has_each_mark_in_its_cell():
    cells = [{"cell_type": "markdown", "source": source} for source in ("$a = b$", "$c < d$")]
    document = read(json.dumps({"cells": cells}), "a.ipynb")
    page = parsed(rendered([document], [step(Position("a.ipynb", 1, 4, 2))]))
    assert texts(page, "mark") == ["<"]
    assert [line.get("data-line") for line in page.findall(".//article/p")] == ["1:1", "2:1"]


def test_a_file_that_two_documents_include_is_marked_once(folder):
    (folder / "part.tex").write_text("$a = b$")
    for name in ("a.tex", "b.tex"):
        (folder / name).write_text("Before.\n\n\\input{part}")
    page = parsed(
        rendered([read_document("a.tex"), read_document("b.tex")], [step(Position("part.tex", 1, 4))])
    )
    assert reasons_reached(page) == ["why"] and texts(page, "mark") == ["="]
    assert texts(page, "file") == ["a.tex", "part.tex", "b.tex", "part.tex"]


def test_the_top_lists_findings_and_then_doubts_with_links_to_their_marks():
    text = r"$a < b$ $c > d$ $e = \eps f$ $g \le h$"
    token = Culprit(at(text, r"\eps"), at(text, "s f"), r"\epsilon", "2")
    steps = [
        step(at(text, "<"), "unknown", "no proof; it failed in tests", concern=5),
        step(at(text, ">"), "doubtful"),
        step(at(text, "= "), "refuted", token=token, fix="e = 2f", counterexample={"f": "1"}),
        step(at(text, r"\le")),
    ]
    page = parsed(rendered([read(text)], steps))
    top = page.find(".//header")
    assert [text_of(title) for title in top.iter("h2")] == ["Findings", "To check by hand first"]
    assert [text_of(destination(page, link)) for link in top.iter("a")] == ["=", ">", "<"]
    assert text_of(top.find(".//mark")) == r"\eps"
    assert [text_of(fact) for fact in top.findall(".//li//dd")][1:] == ["f = 1", r"\epsilon to 2", "e=2f"]


def test_many_findings_are_folded():
    notices = [Notice(Position("a.tex", line, 1), "malformed", "slip") for line in range(1, 31)]
    findings = parsed(rendered([read("Words.")], notices=notices)).find(".//header/section")
    assert (len(findings.find("ul")), len(findings.find("details/ul"))) == (3, 27)


def test_a_theorem_has_its_verdict_its_reading_and_links_to_its_gaps():
    text = (
        "\\begin{lemma}[Mine] $a > 0$ \\end{lemma}\n\\begin{proof} $b = c$,\n$d < e$.\n\nClear. \\end{proof}"
    )
    gaps = at(text, "= c"), at(text, "< e"), at(text, "Clear")
    theorem = TheoremFinding(
        Position("a.tex", 1, 1),
        "Mine",
        "open",
        "it has gaps",
        ("x > 1",),
        ("a > 0",),
        (*gaps, at(text, "e$")),
    )
    page = parsed(rendered([read(text)], [step(gaps[0], "unknown")], theorems=[theorem]))
    (block,), (verdict,) = having(page, "theorem"), having(page, "verdict")
    assert verdict in block and text_of(verdict[0]) == "open it has gaps"
    assert [text_of(part) for part in verdict.find(".//dl")] == ["given", "x>1", "claims", "a>0"]
    assert [text_of(destination(page, link)) for link in verdict.iter("a")] == ["=", "d<e", "Clear."]
    (listed,) = page.findall(".//header[@id='top']//a")
    assert text_of(listed) == "Lemma 1 (Mine)" and destination(page, listed) in block


def names_in(tree):
    return {name for element in tree.iter() for name in (element.tag, *element.attrib)}


@pytest.mark.parametrize(
    "source",
    [
        rf"x = \text{{{MARKUP}}}",
        r"x = \text{&#x3C;img src=x&#x3E; and more}",
        rf"\operatorname{{{MARKUP}}}",
        r"\href{notes.html}{x} = \style{color:red}{y} + \class{a}{z}",
        r'x \hspace{1em" src="x} y',
        rf"\frac{{{MARKUP}",
    ],
)
def test_authors_formulas_stay_text(source):
    assert not names_in(parsed(f"<div>{typeset(source)}</div>")) & {"img", "script", "src", "href", "style"}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".tex", r"\newtheorem{t}{X}\section{X}\label{X}\begin{t}[X] X \cite{X} \ref{X} \ref{-X}\end{t}"),
        (".tex", r"\begin{itemize}\item[X]\end{itemize} \[ a = b \tag{X} \label{X} \] \eqref{X}"),
        (".md", "# &lt;img src=x&gt;\n\n`X` &lt;script&gt; [^X]\n\n```\nX\n```\n"),
    ],
)
def test_authors_text_stays_text(suffix, text):
    document = read(text.replace("X", MARKUP), MARKUP + suffix)
    position = Position(document.path, 1, 1)
    token = Culprit(position, Position(document.path, 1, 60), MARKUP, MARKUP)
    more = {"counterexample": {MARKUP: MARKUP}, "fix": MARKUP, "needs": (MARKUP,), "token": token}
    theorem = TheoremFinding(position, MARKUP, "open", MARKUP, (MARKUP,), (MARKUP,), (position,))
    markup = rendered(
        [document], [step(position, "refuted", MARKUP, **more)], [Notice(position, MARKUP, MARKUP)], [theorem]
    )
    page = parsed(markup)
    assert not names_in(page) & {"img", "script", "src"} and MARKUP in text_of(page.find(".//article"))
    assert reasons_reached(page) == [MARKUP, MARKUP] and "default-src 'none'" in markup


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\mathcal H \le \mathds{1} < \mathbb R", "ℋ≤𝟙<ℝ"),
        (r"a \not\le b \not\in c \sim d", "a≰b∉c∼d"),
        (r"5\text{\% of \emph{all} $x$}", "5% of all x"),
        (r"\mathop{\operatorname{arg\,min}}\limits_x \big\{ y \big\}", "argminx{y}"),
        (r"\begin{pmatrix} a \end{pmatrix}^2", "(a)2"),
    ],
)
def test_signs_and_alphabets(source, shown):
    assert text_of(parsed(f"<div>{typeset(source)}</div>")) == shown


@pytest.mark.parametrize(
    "source", ["x^", r"\left( x", r"\def\a{\a\a}\a", "{" * 200 + "}" * 200, "{" * 2000 + "}" * 2000]
)
def test_what_cannot_be_typeset_is_shown_as_written(source):
    assert typeset(source) == f"<code>{source}</code>"


def test_a_report_without_its_documents_still_reaches_every_finding(sample):
    page = parsed(sample.render("html"))
    assert len(reasons_reached(page)) == 7
    assert "δ < 1" in [text_of(fact) for fact in page.iter("dd")]


# Acts as a reader would on the report in the frame, and leaves what it saw in the title.
READER = """
onload = () => {
  const page = frames[0].document, one = selector => page.querySelector(selector);
  const box = element => element.getBoundingClientRect(), [first, second] = page.querySelectorAll(".mark");
  const reason = first.popoverTargetElement, [over, under] = one("article mfrac").children;
  const glyph = () => getComputedStyle(first, "::before").content;
  const seen = {reasonAtFirst: reason.checkVisibility(), glyph: glyph()};
  seen.isTypeset = box(over).bottom <= box(under).top;
  seen.isAligned = box(first).left == box(second).left && box(first).bottom <= box(second).top;
  first.focus();
  seen.takesFocus = page.activeElement == first;
  first.click();
  seen.reasonAfterClick = reason.checkVisibility() && box(reason).right <= frames[0].innerWidth;
  one("#show-proved").click();
  seen.glyphAfterFilter = glyph();
  seen.fitsPhone = page.documentElement.scrollWidth <= frames[0].innerWidth;
  seen.displayScrolls = [...page.querySelectorAll(".display")].map(d => d.scrollWidth > d.clientWidth);
  document.title = JSON.stringify(seen);
};
"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_in_a_browser(tmp_path):
    wide = rf"\frac{{{'a+' * 40}a}}{{2}}"
    text = rf"\begin{{align}} a &= \frac12 \\ &< b \end{{align}} So ${wide}$ {'w' * 90} \[ {wide} \]"
    report = rendered([read(text)], [step(at(text, "= ")), step(at(text, "<"), "refuted", fix=wide)])
    file = tmp_path / "reader.html"
    frame = f'<iframe width="375" height="800" srcdoc="{html.escape(report)}"></iframe>'
    file.write_text(f'<meta charset="utf-8"><script>{READER}</script>{frame}', encoding="utf-8")
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}", *offline]
    done = subprocess.run(
        [*command, "--dump-dom", file.as_uri()], capture_output=True, timeout=120, check=True
    )
    assert json.loads(re.search(rb"<title>(\{.*?)</title>", done.stdout)[1]) == {
        "reasonAtFirst": False,
        "glyph": '"✓"',
        "isTypeset": True,
        "isAligned": True,
        "takesFocus": True,
        "reasonAfterClick": True,
        "glyphAfterFilter": "none",
        "fitsPhone": True,
        "displayScrolls": [False, True],
    }
