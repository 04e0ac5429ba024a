"""The tables and examples of docs/reference/notation.md are true."""

import doctest
import re
from pathlib import Path

import pytest

from pac_sym.latex import ParseError, parse, symbol_latex

PAGE = Path(__file__).parents[2] / "docs/reference/notation.md"


def rows(header):
    table = PAGE.read_text(encoding="utf-8").split(header)[1].split("\n\n")[0]
    return [re.findall("`([^`]+)`", line) for line in table.splitlines()[2:]]


@pytest.mark.parametrize(("written", "meant"), rows("| written | read as |") + rows("| typed | same as |"))
def test_standard_readings(written, meant):
    assert parse(written) == parse(meant)


@pytest.mark.parametrize(("refused", "mended"), rows("| refused | write |"))
def test_refusals(refused, mended):
    parse(mended)
    with pytest.raises(ParseError):
        parse(refused)


@pytest.mark.parametrize("row", rows("| name | LaTeX |"), ids=lambda row: row[0])
def test_names(row):
    *names, latex = row
    assert {symbol_latex(name) for name in names} == {latex}
    assert parse(latex).data.name == names[0]


def test_examples():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
