"""The examples in the docs run, and give what the docs show.

A block ```python title="x.py" is saved as that file, a block with >>> is a doctest, and each `$ pac-sym`
line of a ```console block is run. `...` stands for any output.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from pac_sym.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def examples(page):
    return [
        block
        for block in BLOCK.findall(page.read_text(encoding="utf-8"))
        if block[0] in ("python", "pycon", "console")
    ]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", re.sub(r"`.*?`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []
