"""Numbers a document's blocks and labelled equations, so that its references have something to show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pac_sym.reading.document import Boundary, Formula, Markup, Piece, Prose
from pac_sym.render.reports.displays import Display, display_of


class Target(NamedTuple):
    anchor: str
    number: str  # what `\\ref` shows
    name: str  # what `\\cref` and `\\eqref` show


def anchor_of(index: int) -> str:
    return f"p{index}"


class Numbering:
    """Pieces are known by their index in the page. Each name of a block has its own count."""

    def __init__(self, pieces: Sequence[Piece], indices: range) -> None:
        self.heads: dict[int, str] = {}  # of blocks, as "Lemma 2"
        self.displays: dict[int, Display] = {}
        self.targets: dict[str, Target] = {}
        self._counts: Counter[str] = Counter()
        heading: Target | None = None  # the last one, until words follow it
        words: list[str] | None = None  # of the heading that is open
        for index in indices:
            match piece := pieces[index]:
                case Boundary(opens=True) if piece.kind != "section":
                    self._block(index, piece)
                case Formula(is_display=True):
                    self._display(index, piece)
                case Markup("heading", opens=True):
                    heading, words = Target(anchor_of(index), "", ""), []
                case Markup("heading") if heading:
                    title = f"“{' '.join(''.join(words or ()).split())}”"
                    heading, words = heading._replace(number=title, name=title), None
                case Prose() | Formula() if words is not None:
                    words.append(piece.text if isinstance(piece, Prose) else "…")
                case Prose() if piece.text.strip():
                    heading = None
                case Markup("label") if heading and heading.number:
                    self.targets.setdefault(piece.text, heading)

    def number(self, label: str) -> str:
        return self.targets[label].number if label in self.targets else label

    def anchors_in(self, index: int) -> Mapping[str, str]:
        """Of the labels that lead to the rows of a display: a label may be set twice."""
        anchors = {
            label: self.targets[label].anchor for row in self.displays[index].rows for label in row.labels
        }
        return {
            label: anchor for label, anchor in anchors.items() if anchor.startswith(f"{anchor_of(index)}-")
        }

    def _block(self, index: int, block: Boundary) -> None:
        name, number = block.name.rstrip("*"), ""
        if name and block.kind != "proof" and not block.name.endswith("*"):
            number = self._next(name)
        self.heads[index] = head = f"{name} {number}".strip()
        for label in block.labels:
            self.targets.setdefault(label, Target(anchor_of(index), number or head or label, head or label))

    def _display(self, index: int, formula: Formula) -> None:
        self.displays[index] = display = display_of(formula)
        for count, row in enumerate(display.rows):
            number = (display.tag(row) or self._next("")) if row.labels else ""
            for label in row.labels:
                self.targets.setdefault(label, Target(f"{anchor_of(index)}-{count}", number, f"({number})"))

    def _next(self, name: str) -> str:
        self._counts[name] += 1
        return str(self._counts[name])
