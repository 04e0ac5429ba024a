"""The language server, through a real client."""

import asyncio
import os
import signal
from pathlib import Path

import pytest
import pytest_asyncio
import pytest_lsp
from editing import SERVER, Editor
from lsprotocol import types

import pac_sym
from pac_sym.render.reports.wording import notes

pytestmark = pytest.mark.asyncio(loop_scope="module")
on_linux = pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="it lists processes")

REALS = "Let $a$ and $b$ be real numbers. Then\n"
RIGHT = r"\[ (a+b)^2 = a^2 + 2ab + b^2. \]" + "\n"
WRONG = RIGHT.replace("2ab", "3ab")
CROSS = RIGHT.replace("2ab", r"\cross")


def paper(body, preamble=""):
    """The body starts on line 3."""
    return f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"


@pytest_lsp.fixture(scope="module", config=SERVER)
async def session(client: Editor):
    await client.begin()
    yield
    await client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(session):
    yield session
    for uri in list(session.texts):
        session.close(uri)
    await session.settled()
    assert not any(session.diagnostics.values()) and not session.messages
    session.published.clear()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / ".git").mkdir()  # no macros are looked for above this
    return tmp_path


async def opened(editor, path, text, language="latex"):
    editor.open(path.as_uri(), text, language)
    await editor.settled()
    return path.as_uri()


async def test_a_slip_is_marked_at_its_token_and_mended(editor, folder):
    (folder / "a.tex").write_text(paper(REALS + RIGHT))
    uri = await opened(editor, folder / "a.tex", paper(REALS + WRONG))
    assert editor.marks(uri) == [(4, "refuted", "3")]
    (mark,) = editor.diagnostics[uri]
    assert mark.severity == types.DiagnosticSeverity.Error
    (fix,) = await editor.fixes(uri, mark.range)
    assert fix.title == "Change `3` to `2` (proved)"
    editor.apply(fix)
    await editor.settled()
    assert editor.texts[uri] == paper(REALS + RIGHT)
    assert editor.marks(uri) == []
    assert (await editor.hover(uri, "‸= a^2")).startswith("proved: ")


async def test_the_marks_are_those_of_check_after_each_edit(editor, folder):
    path = folder / "a.tex"
    rows = ["(a+b)^2 &= a^2 + 2ab + b^2", "&= a(a + 2b) + b^2", r"&\ge 4ab."]
    chain = "\\begin{align}\n" + " \\\\\n".join(rows) + "\n\\end{align}\n"
    uri = await opened(editor, path, paper(REALS + chain + "Let $c = 2$. Then\n\\[ c + 1 = 3. \\]\n"))
    edits = [
        ("2ab", "3ab"),
        ("Let $a$", "\n\nLet $a$"),
        ("c = 2", "c = 5"),
        ("a(a + 2b)", "a(a + 2b"),
        ("3ab", "2ab"),
        ("a(a + 2b", "a(a + 2b)"),
        ("Let $c = 5$. Then\n", "\\input{missing}\n"),
    ]
    codes = set()
    for old, new in edits:
        editor.replace(uri, old, new)
        await editor.settled()
        path.write_text(editor.texts[uri])
        report = pac_sym.check(path, cache=False)
        expected = [(each.position, each.code, each.message) for each in report.warnings]
        for step in (step for step in report.steps if step.status in ("refuted", "doubtful")):
            lines = [f"{step.status}: {step.reason}", *map(": ".join, notes(step))]
            expected.append(((step.token or step).position, step.status, "\n".join(lines)))
        assert sorted((p.line - 1, p.column - 1, code, message) for p, code, message in expected) == sorted(
            (d.range.start.line, d.range.start.character, d.code, d.message) for d in editor.diagnostics[uri]
        )
        assert editor.published[-1].version == editor.versions[uri]
        codes |= {code for _, code, _ in expected}
    assert {"refuted", "malformed", "missing-file"} <= codes


async def test_a_mark_moves_with_its_line_and_has_no_fix_until_it_is_confirmed(editor, folder):
    uri = await opened(editor, folder / "a.tex", paper(REALS + WRONG))
    editor.published.clear()
    editor.replace(uri, "Let", "One.\n\nLet")
    await editor.settled()
    assert [[d.range.start.line for d in each.diagnostics] for each in editor.published] == [[5]]
    assert len(await editor.fixes(uri, editor.diagnostics[uri][0].range)) == 1
    asked = asyncio.ensure_future(editor.fixes(uri, editor.diagnostics[uri][0].range))
    editor.replace(uri, "One.", "Let $ab = 0$.")  # which is sent before the question
    assert await asked == []


async def test_a_run_of_edits_never_shows_a_verdict_on_an_earlier_text(editor, folder):
    uri = await opened(editor, folder / "a.tex", paper(REALS + RIGHT))
    written = {}
    for factor in range(3, 10):
        editor.write(uri, paper(REALS + RIGHT.replace("2ab", f"{factor}ab")))
        written[editor.versions[uri]] = factor
        await asyncio.sleep(0.02)
    await editor.settled()
    assert editor.marks(uri) == [(4, "refuted", "9")]
    versions = [each.version for each in editor.published]
    assert versions == sorted(versions)
    for each in editor.published:
        assert all(f"in place of {written[each.version]}" in d.message for d in each.diagnostics)


async def test_hover(editor, folder):
    body = "Let $X$ be a matrix and $n$ an integer.\nThen $n + n = 2n$ and $X = X$.\nLet $\\eps > 0$.\n"
    uri = await opened(editor, folder / "a.tex", paper(body, r"\newcommand{\eps}{\varepsilon}"))
    assert (await editor.hover(uri, "$‸X = X")).startswith("X is a matrix  [stated, line 3")
    assert (await editor.hover(uri, "Let $‸X$")).startswith("At line 4:\nX is a matrix")
    assert (await editor.hover(uri, r"$\e‸ps >")).startswith("ε is a number")
    verdict = await editor.hover(uri, "n ‸+ n")
    assert verdict.startswith("proved: ") and "step: n + n = 2n" in verdict
    assert (await editor.hover(uri, "‸> 0")).startswith("assumed: ")
    assert await editor.hover(uri, "‸Then") == ""
    assert editor.marks(uri) == []


async def test_hover_on_a_theorems_first_line(editor, folder):
    body = f"\\begin{{theorem}}\n{REALS}{RIGHT}\\end{{theorem}}\n\\begin{{proof}}\n{RIGHT}\\end{{proof}}\n"
    uri = await opened(editor, folder / "a.tex", paper(body))
    hover = await editor.hover(uri, r"\begin{the‸orem}")
    assert "is proved: " in hover and "claims: " in hover
    editor.replace(uri, "2ab", "3ab")
    await editor.settled()
    assert "is refuted: " in await editor.hover(uri, r"\begin{the‸orem}")
    assert editor.marks(uri) == [(5, "refuted", "3")]


async def test_a_slip_in_a_file_that_two_documents_include_is_marked_once(editor, folder):
    (folder / "shared.tex").write_text(REALS + WRONG)
    for name, before in (("a.tex", ""), ("b.tex", "Let $a > 5$.\n")):
        await opened(editor, folder / name, paper(before + "\\input{shared}\n"))
    assert [each.code for each in editor.diagnostics[(folder / "shared.tex").as_uri()]] == ["refuted"]


@pytest.mark.parametrize(
    ("macros", "step", "mended"),
    [
        (r"\def\eps{b}", r"(a+\eps)^2 = a^2 + 3a\eps + \eps^2", r"(a+\eps)^2 = a^2 + 2a\eps + \eps^2"),
        (r"\def\eps{b}", r"(1+a)\eps = \eps + \eps^2a", r"(1+a)\eps = \eps + \eps a"),
        (r"\def\p#1{(#1)}", r"(a+b)^2 = \p{a^2 - 2ab} + b^2", r"(a+b)^2 = \p{a^2 + 2ab} + b^2"),
        (r"\def\cross{3ab}", r"(a+b)^2 = a^2 + \cross + b^2", None),
        (r"\def\both#1{#1a + #1b}", r"3a + 2b = \both{3}", None),
        ("", r"(a-b)^2 + 3(a-b) = (a+b)(a+b+3)", None),  # one token is only half of the repair
    ],
)
async def test_a_fix_keeps_the_macros_or_is_not_offered(editor, folder, macros, step, mended):
    uri = await opened(editor, folder / "a.tex", paper(f"{REALS}\\[ {step}. \\]\n", macros))
    (mark,) = editor.diagnostics[uri]
    fixes = await editor.fixes(uri, mark.range)
    assert mark.code == "refuted" and len(fixes) == (mended is not None)
    for fix in fixes:
        editor.apply(fix)
        assert editor.texts[uri] == paper(f"{REALS}\\[ {mended}. \\]\n", macros)


async def test_unsaved_macros_count_until_they_are_closed(editor, folder):
    (folder / "macros.tex").write_text(r"\newcommand{\cross}{2ab}")
    uri = await opened(editor, folder / "a.tex", paper(REALS + CROSS, r"\input{macros}"))
    macros = await opened(editor, folder / "macros.tex", r"\newcommand{\cross}{2ab}")
    assert editor.marks(uri) == []
    editor.replace(macros, "2ab", "3ab")
    await editor.settled()
    assert editor.marks(uri) == [(4, "refuted", r"\cross")]
    editor.close(macros)
    await editor.settled()
    assert editor.marks(uri) == []


async def test_a_chapter_has_its_books_macros_and_is_judged_in_the_book_once_that_is_open(editor, folder):
    book = paper("Let $c = 2$.\n\\input{one}\n", r"\newcommand{\cross}{3ab}")
    (folder / "book.tex").write_text(book)
    (folder / "one.tex").write_text(text := "Then\n\\[ c + 1 = 4. \\]\n" + REALS + CROSS)
    chapter = await opened(editor, folder / "one.tex", text)
    assert [line for line, code, _ in editor.marks(chapter) if code == "refuted"] == [4]
    uri = await opened(editor, folder / "book.tex", book.replace("3ab", "2ab"))
    assert [line for line, _, _ in editor.marks(chapter)] == [2]
    editor.close(chapter)
    await editor.settled()
    assert [each.range.start.line for each in editor.diagnostics[chapter]] == [1]
    editor.replace(uri, "\\input{one}", "")
    await editor.settled()
    assert not editor.diagnostics[chapter]


async def test_an_included_file_need_never_have_been_saved(editor, folder):
    uri = await opened(editor, folder / "a.tex", paper("\\input{new}\n"))
    assert editor.marks(uri) == [(3, "missing-file", r"\input")]
    new = await opened(editor, folder / "new.tex", REALS + WRONG)
    assert (editor.marks(uri), editor.marks(new)) == ([], [(2, "refuted", "3")])


async def test_markdown_with_no_file(editor):
    editor.open("untitled:One", REALS + "\n$$ (a+b)^2 = a^2 + 3ab + b^2 $$\n", "markdown")
    await editor.settled()
    (fix,) = await editor.fixes("untitled:One", editor.diagnostics["untitled:One"][0].range)
    editor.apply(fix)
    assert "+ 2ab +" in editor.texts["untitled:One"]


async def test_a_file_that_cannot_be_checked_says_why(editor, folder):
    (folder / "pyproject.toml").write_text("[tool.pac-sym]\nasume = []\n")
    uri = await opened(editor, folder / "a.tex", paper(REALS + WRONG))
    (mark,) = editor.diagnostics[uri]
    assert mark.code == "not-checked" and "did you mean assume?" in mark.message
    (folder / "pyproject.toml").write_text('[tool.pac-sym]\nassume = ["a = 0"]\n')
    editor.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))
    await editor.settled()
    assert editor.marks(uri) == []


async def check_positions(editor, folder):
    other = "ทฤษฎีบท 定理 😀\u2028\x0c𝔼"
    text = (
        f"\ufeff\\ignore{{{other}}} {REALS[:-1]} {WRONG}\n\\ignore{{{other}}} Also {WRONG.replace('3', '4')}"
    )
    text = text.replace("\ufeff", "\ufeff\\def\\ignore#1{}").replace("\n", "\r\n")
    uri = await opened(editor, folder / "บท 一 😀.tex", text)
    assert [(line, token) for line, _, token in editor.marks(uri)] == [(1, "3"), (3, "4")]
    assert (await editor.hover(uri, "+ 3a‸b")).startswith("b is a")
    assert (await editor.hover(uri, "+ ‸4ab")).startswith("refuted")
    (fix,) = await editor.fixes(uri, editor.diagnostics[uri][0].range)
    editor.apply(fix)
    assert editor.texts[uri] == text.replace("3ab", "2ab")


async def test_positions_in_utf_16(editor, folder):
    await check_positions(editor, folder)


def descendants(pid):
    children = [
        int(k) for file in Path(f"/proc/{pid}/task").glob("*/children") for k in file.read_text().split()
    ]
    return [each for child in children for each in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@on_linux
@pytest.mark.parametrize(("encoding", "is_killed"), [("utf-8", False), ("utf-32", True)])
async def test_other_encodings_and_that_no_process_outlives_the_server(folder, encoding, is_killed):
    editor = await SERVER.start()
    try:
        await editor.begin(encoding, "neovim")
        await check_positions(editor, folder)
        processes = descendants(editor._server.pid)
        assert len(processes) == 2  # the worker and Z3
    finally:
        await editor.heard()
        editor._server.kill() if is_killed else await editor.shutdown_session()
        await editor.stop()
    assert editor._server.returncode == (-signal.SIGKILL if is_killed else 0)
    await editor.until(lambda: not any(map(is_running, processes)))


@on_linux
async def test_a_worker_that_dies_is_replaced(editor, folder):
    uri = await opened(editor, folder / "a.tex", paper(REALS + RIGHT))
    os.kill(descendants(editor._server.pid)[0], signal.SIGKILL)
    await editor.until(lambda: editor.messages)
    assert "has died" in editor.messages.pop().message
    editor.replace(uri, "2ab", "3ab")
    await editor.settled()
    assert editor.marks(uri) == [(4, "refuted", "3")]
