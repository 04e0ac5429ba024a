"""A document as the checker sees it: formulas, prose and structure in reading order, each with its place."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

LIST_ITEM = "•"  # stands in prose where an item of a list begins
REFERENCE = re.compile("⟦([^⟦⟧]*)⟧")  # how `\\ref{label}` and its kin stand in prose


@dataclass(frozen=True, slots=True)
class Position:
    """Lines and columns count from 1. In a notebook they count within `cell`, which counts from 1 too."""

    path: str
    line: int
    column: int
    cell: int | None = None


@dataclass(frozen=True, slots=True)
class Formula:
    """LaTeX without its outer delimiters, comments or labels, and with the author's macros expanded."""

    text: str
    positions: tuple[Position, ...]  # of each character; what a macro expands to stands where it was called
    is_display: bool
    environment: str = ""  # the outermost one, such as "align*"; inner ones remain in the text
    labels: tuple[str, ...] = ()
    in_title: bool = False  # of a section, a block or a paragraph, where it names a case and claims nothing
    label_places: tuple[int, ...] = ()  # where in `text` each label stood; further labels stood outside it


@dataclass(frozen=True, slots=True)
class Prose:
    """The words between formulas, without markup. A blank line stands for the end of a paragraph."""

    text: str
    position: Position


@dataclass(frozen=True, slots=True)
class Boundary:
    """A section begins, or a block begins or ends. Lemmas, corollaries and claims are theorems."""

    kind: Literal["section", "theorem", "proof", "definition", "other"]
    opens: bool
    position: Position
    title: str = ""
    level: int = 0  # of a section; 1 is the outermost
    labels: tuple[str, ...] = ()  # of a block that opens


@dataclass(frozen=True, slots=True)
class Directive:
    """An author's comment, placed before what it applies to.

    It reads `pac-sym: assume FACT`, `pac-sym: ignore`, or, as a declaration, `pac-sym: X, Y are matrices`.
    """

    kind: Literal["assume", "ignore", "declare"]
    position: Position
    fact: Formula | None = None
    sentence: tuple[Formula | Prose, ...] = ()  # of a declaration, with each name or formula in it apart
    only_line: int | None = None  # if set, `ignore` is for this line's steps alone, not the whole formula


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning about the text, such as `malformed` or `vacuous-bound`."""

    position: Position
    code: str
    message: str


Item = Formula | Prose | Boundary | Directive


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    items: tuple[Item, ...]  # those of included files too, in place
    notices: tuple[Notice, ...]
    sources: Mapping[tuple[str, int | None], tuple[str, ...]]  # the lines of each file, or notebook cell
