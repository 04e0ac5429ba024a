"""What a page is made of, in any format. Words are strings and formulas are terms, and they never mix."""

from collections.abc import Sequence
from dataclasses import dataclass

from pac_sym.terms import Term

Line = tuple[str | Term, ...]


@dataclass(frozen=True)
class Paragraph:
    words: Line
    heading: str = ""
    is_new: bool = False  # or else it goes on after a display


@dataclass(frozen=True)
class Row:
    formula: Term
    reason: Line = ()
    tag: str = ""


@dataclass(frozen=True)
class Rows:
    rows: tuple[Row, ...]
    is_chain: bool = False  # each row's left side is the right side of the row before
    ending: str = "."


@dataclass(frozen=True)
class Items:
    items: tuple[tuple[str, tuple["Block", ...]], ...]  # labels, which may be empty, with contents


Block = Paragraph | Rows | Items


@dataclass(frozen=True)
class Article:
    title: str
    statement: tuple[Block, ...]
    proof: tuple[Block, ...]


def listed(parts: Sequence[Line | str | Term], last: str = " and ") -> Line:
    """a, b and c"""
    words: list[str | Term] = []
    for position, part in enumerate(parts):
        if position:
            words.append(last if position == len(parts) - 1 else ", ")
        words += part if isinstance(part, tuple) else [part]
    return tuple(words)
