"""What the formats share: walking through a line of words and formulas, and laying out a display."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pac_sym.latex import check_reads_back, latex_pieces, to_latex, width
from pac_sym.latex.widths import text_width
from pac_sym.render.alignment import Aligned, align
from pac_sym.render.blocks import Article, General, Line, Piece, Reference, Row, Rows, merged
from pac_sym.render.document import Document
from pac_sym.terms import Term

SMALL = 0.92  # the size of a reason
WIDEST_REASON = 20.0  # em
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
        return self.formula(piece.term if isinstance(piece, General) else piece)

    def theorem_name(self, article: Article) -> str:
        """Theorem 2, or with no number if it is the only one."""
        word = self.language.word("theorem")
        return f"{word} {article.number}" if len(self.document.records) > 1 else word

    def run_in(self, heading: str) -> str:
        return heading + self.language.word("heading_stop") * (heading[-1] not in "?!？！")

    def inline_pieces(self, term: Term) -> list[str]:
        """The LaTeX of a formula in running text, cut where a line may end."""
        pieces = latex_pieces(term, self.signs, _WIDEST_INLINE_PIECE)
        check_reads_back("".join(pieces), term, self.signs)
        return pieces

    def width(self, line: Line) -> float:
        total = 0.0
        for piece in line:
            term = piece.term if isinstance(piece, General) else piece
            if isinstance(term, Term):
                total += width(to_latex(term, self.signs))
            else:
                total += text_width(term) if isinstance(term, str) else 1.0 + 0.4 * term.is_equation
        return total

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
