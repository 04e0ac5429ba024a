"""A document as the checker sees it: formulas, prose and structure in reading order, each with its place."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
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


MarkupKind = Literal[
    "emphasis", "strong", "code", "note", "heading", "title", "list", "quote", "table",  # open and close
    "paragraph", "line", "item", "row", "cell", "figure", "listing",
    "citation", "label", "reference", "number",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Markup:
    """How the text looks. A `title` is that of a block, and a `number` is a reference without a name."""

    kind: MarkupKind
    opens: bool = True
    text: str = ""  # an item's bullet, a label, the keys of a citation, or the code of a listing
    level: int = 0  # of a heading; 0 is the document's title


@dataclass(frozen=True, slots=True)
class _Shown:
    """`layout` is what a reader sees since the item before. That of prose includes its own words."""

    layout: tuple["Piece", ...] = field(default=(), repr=False, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Formula(_Shown):
    """LaTeX without its outer delimiters, comments or labels, and with the author's macros expanded."""

    text: str
    positions: tuple[Position, ...]  # of each character; what a macro expands to stands where it was called
    is_display: bool
    environment: str = ""  # the outermost one, such as "align*"; inner ones remain in the text
    labels: tuple[str, ...] = ()
    in_title: bool = False  # of a section, a block or a paragraph, where it names a case and claims nothing
    label_places: tuple[int, ...] = ()  # where in `text` each label stood; further labels stood outside it

    def __hash__(self) -> int:
        return hash((self.text, self.positions[:1]))


@dataclass(frozen=True, slots=True)
class Prose(_Shown):
    """The words between formulas, without markup. A blank line stands for the end of a paragraph."""

    text: str
    position: Position


@dataclass(frozen=True, slots=True)
class Boundary(_Shown):
    """A section begins, or a block begins or ends. Lemmas, corollaries and claims are theorems."""

    kind: Literal["section", "theorem", "proof", "definition", "other"]
    opens: bool
    position: Position
    title: str = ""
    level: int = 0  # of a section; 1 is the outermost
    labels: tuple[str, ...] = ()  # of a block that opens
    name: str = ""  # of a block that opens, such as "Lemma"; with a star, it has no number
    has_end: bool = True  # of a block that opens: the text marks where it ends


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
Piece = Formula | Prose | Boundary | Markup


def as_shown(items: Iterable[Item]) -> Iterator[Piece]:
    """What a reader sees, in order. Unlike the items, it has the markup, and the formulas of every title."""
    for item in items:
        if not isinstance(item, Directive):
            yield from item.layout
            if not isinstance(item, Prose):
                yield replace(item, layout=())


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    items: tuple[Item, ...]  # those of included files too, in place
    notices: tuple[Notice, ...]
    sources: Mapping[tuple[str, int | None], tuple[str, ...]]  # the lines of each file, or notebook cell
