"""What the page holds: the pieces of all documents, and the piece to which each verdict belongs."""

from collections import defaultdict

from pac_sym.judge.findings import TheoremFinding
from pac_sym.reading.document import Boundary, Piece, Position, as_shown
from pac_sym.render.reports.formulas import escaped
from pac_sym.render.reports.marks import Mark, marks_of, place
from pac_sym.render.reports.numbering import Numbering, anchor_of
from pac_sym.render.reports.places import pieces_at
from pac_sym.render.reports.results import Results


class Contents:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.pieces: list[Piece] = []
        self.documents: list[tuple[str, range, Numbering]] = []
        for document in results._documents:
            start = len(self.pieces)
            self.pieces += as_shown(document.items)
            indices = range(start, len(self.pieces))
            self.documents.append((document.path, indices, Numbering(self.pieces, indices)))
        self.marks = marks_of(results)
        gaps = [gap for theorem in results.theorems for gap in theorem.gaps]
        starts = [theorem.position for theorem in results.theorems]
        self._indices = pieces_at(self.pieces, [*self.marks, *gaps, *starts])
        self.linked = {self._indices.get(gap) for gap in gaps if gap not in self.marks}
        # By the index of their piece, which is None for those that have no place in a document.
        self.marks_at: defaultdict[int | None, list[tuple[Position, Mark]]] = defaultdict(list)
        for position, mark in self.marks.items():
            self.marks_at[self._indices.get(position)].append((position, mark))
        self.theorems_at: defaultdict[int | None, list[tuple[str, TheoremFinding]]] = defaultdict(list)
        self._blocks: dict[Position, int] = {}
        for index, piece in enumerate(self.pieces):
            if isinstance(piece, Boundary) and piece.opens and piece.kind != "section":
                self._blocks.setdefault(piece.position, index)
        self.theorems = [(f"t{number}", theorem) for number, theorem in enumerate(results.theorems, 1)]
        for anchor, theorem in self.theorems:
            index_of_theorem = self._blocks.get(theorem.position, self._indices.get(theorem.position))
            self.theorems_at[index_of_theorem].append((anchor, theorem))

    def link(self, position: Position, near: str = "") -> str:
        """To a mark or a gap. The file is named unless it is `near`, or the only one."""
        is_plain = position.path == near or [position.path] == [file.path for file in self.results.files]
        words = escaped(place(position) if is_plain else f"{position.path}, {place(position)}")
        if position in self.marks:
            return f'<a href="#{self.marks[position].anchor}">{words}</a>'
        if position in self._indices:
            return f'<a href="#{anchor_of(self._indices[position])}">{words}</a>'
        return words

    def name(self, theorem: TheoremFinding) -> str:
        """As the page heads its block."""
        index = self._blocks.get(theorem.position, -1)
        head = next(
            (numbering.heads[index] for _, indices, numbering in self.documents if index in indices), ""
        )
        block = self.pieces[index] if head else None
        title = block.title if isinstance(block, Boundary) else ""
        return f"{head} ({title})" if title else head or theorem.title or "Theorem"
