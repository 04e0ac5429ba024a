"""What a page is made of, in any format. Words are strings and formulas are terms, and they never mix."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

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


Piece = str | Term | General | Reference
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
    """Symbols, their meanings, and the theorems in which they have them."""

    head: tuple[Line, Line, Line]
    rows: tuple[tuple[Line, Line, Line], ...]


Block = Paragraph | Rows | Items | Table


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

    title: str
    preface: str
    articles: tuple[Article, ...]
    appendices: tuple[Appendix, ...]
    is_to_fill_in: bool = False


def with_terms(blocks: Sequence[Block], change: Callable[[Term], Term]) -> tuple[Block, ...]:
    def line(pieces: Line) -> Line:
        return tuple(change(piece) if isinstance(piece, Term) else piece for piece in pieces)

    def changed(block: Block) -> Block:
        match block:
            case Paragraph():
                return replace(block, words=line(block.words))
            case Rows():
                rows = (Row(change(r.formula), line(r.reason), r.tag, line(r.note)) for r in block.rows)
                return replace(block, rows=tuple(rows))
            case Items():
                return Items(tuple((label, with_terms(content, change)) for label, content in block.items))
            case Table():
                return Table(block.head, tuple((line(a), line(b), line(c)) for a, b, c in block.rows))

    return tuple(map(changed, blocks))


def terms_in(blocks: Sequence[Block]) -> list[Term]:
    found: list[Term] = []

    def noted(term: Term) -> Term:
        found.append(term)
        return term

    with_terms(blocks, noted)
    return found


def merged(line: Line) -> Iterator[Piece]:
    """The line with neighbouring strings joined."""
    words = ""
    for piece in line:
        if isinstance(piece, str):
            words += piece
        else:
            yield from filter(None, [words])
            yield piece
            words = ""
    yield from filter(None, [words])
