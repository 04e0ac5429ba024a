"""What the formats share: walking through a line of words and formulas, and laying out a display."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from pac_sym.latex import check_reads_back, latex_pieces, to_latex, width
from pac_sym.latex.widths import text_width
from pac_sym.render.alignment import Aligned, align
from pac_sym.render.blocks import (
    Article,
    Block,
    Citation,
    Figure,
    General,
    Line,
    Link,
    Maths,
    Paragraph,
    Piece,
    Reference,
    Row,
    Rows,
    Styled,
    Titled,
    merged,
    plain,
)
from pac_sym.render.document import Document
from pac_sym.terms import Term

SMALL = 0.92  # the size of a reason
WIDEST_REASON = 20.0  # em
_ENDS = ("?", "!", "？", "！")
_TAG_GAP = 1.0
_WIDEST_INLINE_PIECE = 18.0


class Writer(ABC):
    def __init__(self, document: Document) -> None:
        self.document, self.language, self.signs = document, document.language, document.notation.signs

    @abstractmethod
    def whole(self) -> str: ...

    @abstractmethod
    def text(self, words: str) -> str:
        """Words that come out as they were typed."""

    @abstractmethod
    def formula(self, term: Term) -> str: ...

    @abstractmethod
    def maths(self, latex: str) -> str:
        """An author's own formula, in running text."""

    @abstractmethod
    def styled(self, piece: Styled) -> str: ...

    def link(self, link: Link) -> str:
        """On paper, the address has to be shown."""
        address = self.styled(Styled("code", (link.address.removeprefix("mailto:"),)))
        return address if link.address.endswith(plain(link.words)) else f"{self.line(link.words)} ({address})"

    def citation(self, citation: Citation) -> str:
        keys = list(self.document.authored.references)
        works = (
            self.work(keys.index(key) + 1) + self.text(f", {at}" * bool(at)) for key, at in citation.works
        )
        between = "; " if any(at for _, at in citation.works) else ", "
        return self.text("[") + between.join(works) + self.text("]")

    def work(self, number: int) -> str:
        """In the list of references."""
        return str(number)

    def reference(self, number: int) -> str:
        return str(number)

    def equation(self, number: int) -> str:
        return self.text(f"({number})")

    def line(self, line: Line) -> str:
        return "".join(map(self.piece, merged(line)))

    def piece(self, piece: Piece) -> str:
        match piece:
            case str():
                return self.text(piece)
            case Reference():
                return (self.equation if piece.is_equation else self.reference)(piece.number)
            case Maths():
                return self.maths(piece.latex)
            case Styled():
                return self.styled(piece)
            case Link():
                return self.link(piece)
            case Citation():
                return self.citation(piece)
        return self.formula(piece.term if isinstance(piece, General) else piece)

    def theorem_name(self, article: Article) -> str:
        """Theorem 2, or with no number if it is the only one."""
        word = self.language.word("theorem")
        return f"{word} {article.number}" if self.document.numbers_theorems else word

    def title(self, words: str) -> Line:
        """A derivation's title or heading, which may be Markdown."""
        return self.document.authored.line((words,))

    def run_in(self, heading: str | Line) -> str:
        line = self.title(heading) if isinstance(heading, str) else heading
        return self.line((*line, self.language.word("heading_stop") * (plain(line[-1:])[-1:] not in _ENDS)))

    def label(self, block: Titled | Figure) -> str:
        """Example 2"""
        kind = block.kind if isinstance(block, Titled) else "figure"
        word = self.language.word(kind if kind == "theorem" else f"{kind}_heading")
        return f"{word} {block.number}" if block.number else word

    def lead(self, block: Titled) -> Line:
        """Example 2 (A coin)"""
        return (Styled("strong", (self.label(block),)), *((" (", *block.title, ")") if block.title else ()))

    def opened(self, block: Titled) -> list[Block]:
        """Its contents, after its name, which runs into the first paragraph."""
        lead = (*self.lead(block), self.language.word("heading_stop"))
        match block.blocks:
            case (Paragraph() as first, *rest):
                return [replace(first, words=(*lead, " ", *first.words)), *rest]
        return [Paragraph(lead, is_new=True), *block.blocks]

    def caption(self, figure: Figure) -> Line:
        return self.language.say("labelled", self.label(figure), figure.caption) if figure.caption else ()

    def inline_pieces(self, term: Term) -> list[str]:
        """The LaTeX of a formula in running text, cut where a line may end."""
        pieces = latex_pieces(term, self.signs, _WIDEST_INLINE_PIECE)
        check_reads_back("".join(pieces), term, self.signs)
        return pieces

    def width(self, line: Line) -> float:
        return sum(map(self._width, line))

    def _width(self, piece: Piece) -> float:
        match piece:
            case str():
                return text_width(piece)
            case Reference():
                return 1.0 + 0.4 * piece.is_equation
            case Maths():
                return width(piece.latex)
            case Styled():
                return 1.1 * self.width(piece.words)
            case Link():
                return self.width(piece.words) + text_width(piece.address)
            case Citation():
                return sum(1.2 + text_width(at) for _, at in piece.works)
        return width(to_latex(piece.term if isinstance(piece, General) else piece, self.signs))

    def margin_width(self, row: Row) -> float:
        tag = _TAG_GAP + text_width(row.tag) if row.tag else 0.0
        return min(SMALL * self.width(row.reason), WIDEST_REASON) + tag

    def aligned(self, block: Rows, room: float, margins: Sequence[float] = ()) -> Aligned:
        """The lines of a display, with the punctuation of the sentence around it."""
        margins = margins or list(map(self.margin_width, block.rows))
        laid_out = align([row.formula for row in block.rows], block.is_chain, room, margins, self.signs)
        for lines in laid_out.rows:
            ending = block.ending if lines is laid_out.rows[-1] else "" if block.is_chain else ","
            lines[-1] = lines[-1][0], lines[-1][1] + ending * self.language.has_full_stop
        return laid_out
