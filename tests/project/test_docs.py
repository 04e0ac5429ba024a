"""The examples in the docs run, and give what the docs show.

A block with title="x.py" is saved as that file, a block with >>> is a doctest, and each `$ pac-sym`
line of a ```console block is run, beside a copy of examples/. `...` stands for any output.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pac_sym.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^(`{3,}).*?^\1$", re.MULTILINE | re.DOTALL)
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    return [
        block
        for block in BLOCK.findall(page.read_text(encoding="utf-8"))
        if block[1] or block[0] in ("python", "pycon", "console")
    ]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    names = {}
    for language, file, text in examples(page):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                program, *arguments = shlex.split(command)
                output = CliRunner().invoke(main, arguments, catch_exceptions=False).output
                assert program == "pac-sym"
                assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output
        else:
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
            assert results.attempted and not results.failed
            names = test.globs


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link and picture."""
    text = re.sub(r"(`+).*?\1", "", prose(page))
    targets = re.findall(r'(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?[)"]', text)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [
        (name(path), anchor) for path, anchor in links(page) if anchor and anchor not in anchors(path)
    ] == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) <= {path for path, _ in links(PAGES[0])}
    assert set((ROOT / "docs/images").iterdir()) <= {path for page in PAGES for path, _ in links(page)}
