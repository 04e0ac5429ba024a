"""The tables of docs/check-notation.md hold."""

import re
from pathlib import Path

import pytest
from formulas.formula_samples import links, reading

from pac_sym.latex import to_text

PAGE = (Path(__file__).parents[2] / "docs" / "check-notation.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    found = [
        re.findall(r"`(.*?)`", line.replace(r"\|", "|")) for line in section.splitlines() if line[:1] == "|"
    ]
    return [cells for cells in found if cells]


@pytest.mark.parametrize(("written", "expected"), rows("Spellings"))
def test_spellings(written, expected):
    assert to_text(links(f"q = {written}")[0].right) == expected


@pytest.mark.parametrize(("written", "usual", "other"), rows("Several readings"))
def test_several_readings(written, usual, other):
    (link,) = links(f"q = {written}")
    assert [to_text(each.right) for each in (link, *link.alternatives)] == [usual, other]


@pytest.mark.parametrize("row", rows("Typing slips"))
def test_slips(row):
    assert [notice.code for notice in reading(row[0]).notices] == ["malformed"]


@pytest.mark.parametrize(
    "written",
    [
        r"2 + 4 + \dots + 64",
        r"u_1 + u_3 + \dots + u_n",
        r"u_1 - u_2 + \dots + u_n",
        r"\frac12 + \frac14 + \dots",
        r"u + v \wedge w",
    ],
)
def test_what_is_unclear_is_unread(written):
    (link,) = links(f"q = {written}")
    assert link.right is None and not link.problem.malformed
