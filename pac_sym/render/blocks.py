"""What a page is made of, in any format. Words are strings and formulas are terms, and they never mix."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pac_sym.record import MarkdownText, Place
from pac_sym.terms import Term


@dataclass(frozen=True)
class General:
    """A formula of a lemma. Its letters are its own, so no notation renames them."""

    term: Term


@dataclass(frozen=True)
class Reference:
    """The number of an earlier theorem, or equation, of the same document."""

    number: int
    is_equation: bool = False


@dataclass(frozen=True)
class Maths:
    """An author's own formula, in known commands only. Nothing has proved it."""

    latex: str


@dataclass(frozen=True)
class Styled:
    style: str  # "emphasis", "strong" or "code"
    words: "Line"


@dataclass(frozen=True)
class Link:
    words: "Line"
    address: str


@dataclass(frozen=True)
class Citation:
    works: tuple[tuple[str, str], ...]  # keys, each with a place in the work, which may be empty
    is_entry: bool = False  # of the list of references, while that is being read


Piece = str | Term | General | Reference | Maths | Styled | Link | Citation
Line = tuple[Piece, ...]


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
    note: Line = ()  # in small type below the row

    @property
    def number(self) -> int | None:
        """Of an equation that later steps refer to."""
        return int(self.tag[1:-1]) if self.tag[1:-1].isdigit() else None


@dataclass(frozen=True)
class Rows:
    rows: tuple[Row, ...]
    is_chain: bool = False  # each row's left side is the right side of the row before
    ending: str = "."  # ".", "," or nothing; a language may print another mark for it
    kind: str = ""  # that of the Display, if the rows are steps of the proof


@dataclass(frozen=True)
class Items:
    items: tuple[tuple[str, tuple["Block", ...]], ...]  # labels, which may be empty, with contents


@dataclass(frozen=True)
class Table:
    head: tuple[Line, ...]
    rows: tuple[tuple[Line, ...], ...]
    sides: tuple[str, ...] = ()  # "left", "center" or "right"; none in the table of notation


@dataclass(frozen=True)
class Heading:
    level: int  # from 1
    words: Line


@dataclass(frozen=True)
class Equation:
    """An author's own display. Each line has LaTeX to the left and the right of its alignment, and a tag."""

    lines: tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Code:
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Titled:
    kind: str  # "definition", "example", "remark", "quotation" or "theorem"
    title: Line
    blocks: tuple["Block", ...]
    number: int = 0


@dataclass(frozen=True)
class Figure:
    file: Path
    caption: Line
    place: Place
    share: float = 0.65  # of the width of the text
    number: int = 0


Block = Paragraph | Rows | Items | Table | Heading | Equation | Code | Titled | Figure


@dataclass(frozen=True)
class Placement:
    """Where a lecture has a theorem."""

    source: str
    line: int


@dataclass(frozen=True)
class Article:
    number: int
    title: str
    statement: tuple[Block, ...]
    proof: tuple[Block, ...]


@dataclass(frozen=True)
class Appendix:
    heading: str
    blocks: tuple[Block, ...]
    is_small_print: bool = False


@dataclass(frozen=True)
class Sheet:
    """What is handed out together. A document is one sheet, or exercises and then their solutions."""

    title: Line
    byline: tuple[Line, ...]
    preface: str
    body: tuple[Block | Article, ...]
    appendices: tuple[Appendix, ...]
    is_to_fill_in: bool = False

    @property
    def articles(self) -> tuple[Article, ...]:
        return tuple(part for part in self.body if isinstance(part, Article))

    @property
    def passages(self) -> list[Article | Heading | list[Block]]:
        """The theorems, the headings, and the text between them."""
        parts: list[Article | Heading | list[Block]] = []
        for part in self.body:
            if isinstance(part, Article | Heading):
                parts.append(part)
            elif parts and isinstance(parts[-1], list):
                parts[-1].append(part)
            else:
                parts.append([part])
        return parts


def with_lines(blocks: Sequence[Block], line: Callable[[Line], Line]) -> tuple[Block, ...]:
    """Those of a derivation. The formula of a row is given as a line of its own."""

    def row(old: Row) -> Row:
        (formula,) = line((old.formula,))
        assert isinstance(formula, Term)
        return replace(old, formula=formula, reason=line(old.reason), note=line(old.note))

    def changed(block: Block) -> Block:
        match block:
            case Paragraph() | Heading():
                return replace(block, words=line(block.words))
            case Rows():
                return replace(block, rows=tuple(map(row, block.rows)))
            case Items():
                return Items(tuple((label, with_lines(content, line)) for label, content in block.items))
            case Table():
                return replace(block, rows=tuple(tuple(map(line, cells)) for cells in block.rows))
        return block

    return tuple(map(changed, blocks))


def with_terms(blocks: Sequence[Block], change: Callable[[Term], Term]) -> tuple[Block, ...]:
    return with_lines(blocks, lambda line: tuple(change(p) if isinstance(p, Term) else p for p in line))


def nested(blocks: Sequence[Block]) -> Iterator[Block]:
    """Each block, and those within it."""
    for block in blocks:
        yield block
        if isinstance(block, Titled):
            yield from nested(block.blocks)
        elif isinstance(block, Items):
            yield from nested([inner for _, content in block.items for inner in content])


def plain(line: Line) -> str:
    """The words alone, for where nothing can be typeset."""
    return "".join(
        piece if isinstance(piece, str) else plain(piece.words) if isinstance(piece, Styled | Link) else ""
        for piece in line
    )


def terms_in(blocks: Sequence[Block]) -> list[Term]:
    found: list[Term] = []

    def noted(term: Term) -> Term:
        found.append(term)
        return term

    with_terms(blocks, noted)
    return found


def merged(line: Line) -> Iterator[Piece]:
    """The line with neighbouring plain strings joined."""
    words = ""
    for piece in line:
        if isinstance(piece, str) and not isinstance(piece, MarkdownText):
            words += piece
        else:
            yield from filter(None, [words])
            yield piece
            words = ""
    yield from filter(None, [words])
