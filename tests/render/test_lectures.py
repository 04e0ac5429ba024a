"""Lectures: a Markdown file with the lecturer's own text, and fences that place theorems."""

import base64
import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from derivation_files import write
from markdown_it import MarkdownIt
from typesetting import compiled, handout, hosted, needs_tex

from pac_sym.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "label-noise-lecture"
PLOT = EXAMPLE / "sample-size.png"
FULL = r"""---
title: "Week 3: $\epsilon$-nets"
author:
  - A
  - B
macros:
  RR: '\mathbb{R}'
---
\newcommand{\norm}[1]{\lVert #1 \rVert}

## First

Some *stress*, **weight**, `a_b{c}`, $\norm{w} \in \RR$ and a [site](https://example.org/a_b#c) [@v, p. 3].
It costs $5 or $6. We have $$
u = v
- w \tag{1}
$$ as said.

::: definition Risk $R$
- an item
  1. within it
:::

::: {.example title="Two"}
> Quoted.
:::

| size $|H|$ | cost |
|---|--:|
| ten | 50% |

```python
x = "$a$" # & _
```

![The *plot*](plot.png){width=30%}

```pac-sym
mine.py
```

[@v]: An author. *A title*.
"""


@pytest.fixture
def derive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PLOT, "plot.png")
    write(tmp_path, "proof.conclude(a < exp(a))")

    def run(text, *options, status=0):
        Path("week.md").write_bytes(text if isinstance(text, bytes) else text.encode())
        result = CliRunner().invoke(main, ["derive", "week.md", *options], catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


def test_plain_text_has_all_of_it(derive):
    text = derive(FULL, "--format", "text").stdout
    for expected in [
        "Week 3: ϵ-nets\n==============\n\nA, B\n",
        "Some stress, weight, a_b{c}, ‖w‖ ∈ ℝ and a site (https://example.org/a_b#c) [1, p. 3].",
        "$6. We",
        "We have\n    u = v − w   (1)\nas said.",
        "Definition 1 (Risk R).\n  - an item\n      1. within it",
        "Example 1 (Two).",
        "  ten        50%",
        '    x = "$a$" # & _',
        "Figure 1: The plot [plot.png]",
        "Theorem 1 (A test).",
        "[1] An author. A title.",
    ]:
        assert expected in text
    assert "formulas in the author’s own text are printed as written, and are not verified" in " ".join(
        text.split()
    )


@needs_tex
@pytest.mark.parametrize("layout", ["latex", "fragment", "beamer"])
def test_latex_compiles_from_wherever_it_is_written(derive, tmp_path, layout):
    (folder := tmp_path / "out").mkdir()
    derive(FULL, "--format", layout, "-o", "out/week.tex")
    source = (folder / "week.tex").read_text()
    if layout == "fragment":
        assert "graphicx}" in source.splitlines()[0]
        source = hosted(source).replace("amsthm}", "amsthm,graphicx}", 1)
    text = " ".join(compiled(folder, handout(source)).split())
    for expected in ["Definition 1", "Figure 1: The plot", "[1, p. 3]", "a_b{c}", "50%", "An author"]:
        assert expected in text


@needs_tex
def test_a_pdf_in_thai_and_chinese_with_a_figure_of_any_name(derive):
    shutil.copy(PLOT, "รูป 50%.png")
    derive(
        "---\nlang: zh-CN\n---\n# 噪声\n\n::: example\n*ก* $\\text{若} x$\n:::\n\n![图](<รูป 50%25.png>)",
        "-o",
        "w.pdf",
    )
    assert "例 1" in subprocess.check_output(["pdftotext", "w.pdf", "-"], encoding="utf-8")
    assert b"/Image" in Path("w.pdf").read_bytes()
    assert "LaTeX cannot read" in derive("![a](<รูป 50%25.png>)", status=2).stderr


def test_a_page_holds_its_figure_and_no_markup_of_the_author(derive):
    hostile = "\n<script>alert(1)</script> [a](javascript:alert(1)) $\\text{<b onclick=x>}$\n"
    page = derive(FULL + hostile, "--format", "html").stdout
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")].replace("<wbr>", ""))
    assert base64.b64decode(body.find(".//img").get("src").partition(",")[2]) == PLOT.read_bytes()
    assert {link.get("href") for link in body.iter("a")} == {"https://example.org/a_b#c", "#reference-1"}
    assert not {"script", "b"} & {part.tag for part in body.iter()} and 'id="reference-1"' in page
    assert "<script>alert(1)</script>" in "".join(body.itertext())


def test_markdown_keeps_the_structure_and_finds_its_figure(derive, tmp_path):
    (tmp_path / "out").mkdir()
    derive(FULL, "-o", "out/week.md")
    page = MarkdownIt().enable("table").render((tmp_path / "out/week.md").read_text())
    assert 'src="../plot.png"' in page and page.count("<td") == 2 and "<h3>Theorem 1" in page
    assert re.search(r"<ul>.*an item.*<ol>.*within it.*</ol>.*</ul>", page, re.DOTALL)


def test_theorems_keep_the_order_of_their_fences(derive, tmp_path):
    write(tmp_path, "proof.conclude(proof.apply('mine.py', a=b))", "second.py")
    forward, backward = (
        derive(f"```pac-sym\n{names}\n```", "--format", "text").stdout
        for names in ("mine.py\nsecond.py", "second.py\nmine.py")
    )
    assert "By Theorem 1" in forward and "By the theorem “A test”" in backward
    listed = json.loads(derive("```pac-sym\nsecond.py\nmine.py\n```", "--format", "json").stdout)
    assert [entry["name"] for entry in listed["derivations"]] == ["second", "mine"]


def test_a_proof_leaves_the_lecturers_equation_numbers_alone(derive, tmp_path):
    write(tmp_path, "proof.conclude(proof.have(a < 1 + exp(a), using=proof.have(1 + a <= exp(a))))")
    text = derive("$$ u + v \\tag{1} $$\n\n```pac-sym\nmine.py\n```", "--format", "text").stdout
    assert re.findall(r"\(\d\)$", text, re.MULTILINE) == ["(1)", "(2)"]


def test_a_refuted_step_stops_the_build(derive):
    lecture = "# T\n\nFor all real $x$ and $y$, we have\n$$(x + y)^2 = x^2 + y^2.$$\n"
    assert "week.md:4:13: refuted" in derive(lecture, "-o", "w.html", status=1).stderr
    assert not Path("w.html").exists()
    derive(lecture.replace("have\n", "have\n<!-- pac-sym: ignore -->\n"), "-o", "w.html")
    assert "ignore" not in Path("w.html").read_text()


def test_a_doubtful_step_is_shown_and_does_not_stop_the_build(derive):
    result = derive("By the frobnication lemma, we get $(a + b)^2 = a^2 + ab + b^2$.", "--format", "text")
    assert "week.md:1:46: doubtful" in result.stderr and "doubtful" not in result.stdout


def test_a_step_that_fails_in_a_placed_file_names_both_lines(derive, tmp_path):
    write(tmp_path, "proof.conclude(a < b)")
    assert re.search(r"week.md:4: mine.py:7: ", derive("# T\n\n```pac-sym\nmine.py\n```", status=1).stderr)


@pytest.mark.parametrize("output", ["week.md", "mine.py", "plot.png", "plot.pdf"])
def test_no_input_is_overwritten(derive, output):
    Path("plot.pdf").write_bytes(b"%PDF-1.5")
    Path("week.md").write_text(FULL)
    before = Path(output).read_bytes()
    assert "would overwrite an input" in derive(FULL, "--format", "latex", "-o", output, status=2).stderr
    assert Path(output).read_bytes() == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("::: example\nno end", "never closed"),
        (":::", "closes nothing"),
        ("::: lemma\nx\n:::", "there is no block 'lemma'"),
        ("$$ a + b", "never closed"),
        ("See [@nobody].", "there is no reference nobody"),
        ("![a](absent.png)", "there is no figure"),
        ("![a](mine.py)", "must end in"),
        ("![a](fake.png)", "is not a PNG file"),
        ("![a](https://example.org/a.png)", "never fetched"),
        ("![a](drawing.svg)", "put drawing.pdf or drawing.png beside it"),
        ("```pac-sym\n```", "this fence is empty"),
        ("- - - - - - deep", "nested too deeply"),
        (r"$\foo$", r"\foo is not a known command"),
    ],
)
def test_a_fault_is_named_with_its_line(derive, text, message):
    Path("fake.png").write_text("a secret")
    Path("drawing.svg").write_text("<svg/>")
    error = derive(f"---\ntitle: T\n---\n$$\na\n$$\n<!--\n-->\n\n{text}\n", status=2).stderr
    assert error.startswith("error: week.md:10: ") and message in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "```pac-sym\nnoisy-label\n```",
            "2: noisy-label is neither a built-in derivation nor a file; did you",
        ),
        ("```pac-sym\nmine.py\n./mine.py\n```", "3: ./mine.py has been placed already"),
        ("::: remark\n```pac-sym\nmine.py\n```\n:::", "3: a theorem cannot be placed within"),
        ("| a |\n|---|\n| b | lost |", "3: this row has more cells"),
        ("a\n\ncaf\xe9".encode("latin-1"), "3: this is not UTF-8"),
        ("| a |\n|---|\n[@k]: A work.", "3: a reference needs an empty line"),
        ("", "1: the lecture is empty"),
    ],
)
def test_other_faults(derive, text, message):
    assert f"week.md:{message}" in derive(text, status=2).stderr


def test_a_file_with_a_bom_crlf_or_a_hard_space_gives_the_same(derive):
    saved = ("\ufeff" + FULL.replace("\n", "\r\n").replace("## ", "##\xa0")).encode()
    assert derive(saved).stdout == derive(FULL).stdout


def test_tex_outside_a_formula_stays_text(derive):
    words = r"Use \newcommand or \emph{this} here"
    assert derive(words, "--format", "text").stdout == f"{words}\n"


def test_a_line_break_is_no_space_in_chinese(derive):
    assert derive("标签\n噪声 a\nb", "--format", "text").stdout == "标签噪声 a b\n"


def test_emphasis_needs_no_space_after_a_chinese_mark(derive):
    for layout in ("html", "markdown"):
        assert "<strong>注意：</strong>标签" in derive("**注意：**标签", "--format", layout).stdout


def frames(slides):
    return re.findall(r"\\begin\{frame\}\[shrink\](.*)\n((?s:.*?))\\end\{frame\}", slides)


def test_headings_start_slides_and_a_short_text_shares_one_with_its_theorem(derive):
    lecture = "# T\n\n## A\n\n### B\n\none\n\n## C\n\ntwo\n\n```pac-sym\nmine.py\n```\n\nthree"
    slides = frames(derive(lecture, "--format", "beamer").stdout)
    titles = ["{A}{B}", "{C}", "{Theorem 1: A test}{Proof}", "{C, continued}", "{What this rests on}"]
    assert [title for title, _ in slides] == titles
    assert re.search(r"two.*Theorem 1.*a <", slides[1][1], re.DOTALL) and "three" in slides[3][1]


@needs_tex
def test_long_lists_tables_code_and_blocks_go_on_to_further_slides(derive, tmp_path):
    parts = [
        "".join(f"- item{k}\n" for k in range(30)),
        "| head |\n|---|\n" + "".join(f"| row{k} |\n" for k in range(30)),
        "```\n" + "".join(f"code{k}\n" for k in range(30)) + "```",
        "::: example\n" + "".join(f"words{k}\n\n" for k in range(30)) + ":::",
        "$$" + r" \\ ".join(rf"&\text{{line{k}}}" for k in range(30)) + "$$",
    ]
    text = compiled(tmp_path, derive("\n\n".join(["# T", *parts]), "--format", "beamer").stdout)
    assert all(f"{word}{k}" in text for word in ("item", "row", "code", "words", "line") for k in range(30))


@needs_tex
@pytest.mark.parametrize("layout", ["latex", "beamer"])
def test_a_display_that_is_too_wide_stays_on_the_page(derive, tmp_path, layout):
    terms = " + ".join(f"x_{{{k}}}" for k in range(40))
    assert "39" in compiled(tmp_path, derive(f"So $${terms} \\tag{{7}}$$", "--format", layout).stdout)


def test_short_sections_of_a_proof_share_a_slide(derive, tmp_path):
    steps = (
        "proof.section('One')\nproof.have(1 + a <= exp(a))\nproof.section('Two')\nproof.conclude(a < exp(a))"
    )
    write(tmp_path, steps)
    slides = frames(derive("```pac-sym\nmine.py\n```", "--format", "beamer").stdout)
    ((title, body),) = (slide for slide in slides if "Proof" in slide[0])
    assert title.endswith("{Proof: One}") and r"\textbf{Two.}" in body


def test_the_shipped_lecture_and_its_numbers():
    import pac_sym

    result = CliRunner().invoke(main, ["derive", str(EXAMPLE / "lecture.md"), "--format", "text"])
    assert (result.exit_code, result.stderr) == (0, "") and "By Theorem 1(b)" in " ".join(
        result.stdout.split()
    )
    size = pac_sym.load("noisy-labels").sample_size
    rows = re.findall(r"^ +(0\.\d) +0\.\d+ +([\d,]+)$", result.stdout, re.MULTILINE)
    assert len(rows) == 4
    for noise, examples in rows:
        values = {"H": 1000, "delta": 0.05, "epsilon": 0.1, "eta_prime": float(noise)}
        assert (
            0
            <= int(examples.replace(",", "")) - size.subs({s: values[s.name] for s in size.free_symbols})
            < 1
        )
