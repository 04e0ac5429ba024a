"""Finds the piece of the page at which each position of the source stands."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence

from pac_sym.reading.document import Formula, Piece, Position, Prose


def pieces_at(pieces: Sequence[Piece], positions: Collection[Position]) -> dict[Position, int]:
    """The index of the first formula that holds each position, or else of the words or formula before it.

    A position is left out if nothing of its file is shown.
    """
    wanted = set(positions)
    lines = {position.line for position in wanted}
    found: dict[Position, int] = {}
    starts: defaultdict[tuple[str, int | None], dict[tuple[int, int], int]] = defaultdict(dict)
    for index, piece in enumerate(pieces):
        if isinstance(piece, Formula):
            for position in piece.positions:
                if position.line in lines and position in wanted:
                    found.setdefault(position, index)
        if isinstance(piece, Formula | Prose):
            start = piece.positions[0] if isinstance(piece, Formula) else piece.position
            starts[start.path, start.cell].setdefault((start.line, start.column), index)
    ordered = {file: sorted(places) for file, places in starts.items()}
    for position in wanted - found.keys():
        if places := ordered.get(file := (position.path, position.cell)):
            before = max(bisect_right(places, (position.line, position.column)) - 1, 0)
            found[position] = starts[file][places[before]]
    return found


def span_in(formula: Formula, position: Position) -> tuple[int, int]:
    """The characters that stand at the position. If none does, the empty span at the last one."""
    offsets = [offset for offset, place in enumerate(formula.positions) if place == position]
    return (offsets[0], offsets[-1] + 1) if offsets else (len(formula.text) - 1, len(formula.text) - 1)
