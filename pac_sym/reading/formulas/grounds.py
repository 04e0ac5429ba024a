"""The relations that an author gives as the reason for a row: beside it, above its sign or under a brace."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas import cues
from pac_sym.reading.formulas.cells import stripped, without_layout
from pac_sym.reading.formulas.lexing import Note
from pac_sym.reading.formulas.signs import (
    ARROWS,
    QUANTIFIERS,
    RELATIONS,
    after_group,
    inner,
    outermost,
    split,
)

Relation = tuple[list[Token], Token, list[Token]]

_BETWEEN = ("phrase", r"\leftarrow", ",", ";", r"\land")
_LIMITING = (cues.IF, cues.OR, cues.OTHERWISE, cues.IFF, cues.IMPLIES)


def relations_by_sign(notes: Sequence[Note], signs: Sequence[int]) -> dict[int, list[Relation]]:
    """`signs` are the places of the formula's relation signs, in order."""
    found: dict[int, list[Relation]] = {}
    for note in notes if signs else ():
        before = sum(at <= note.at for at in signs)
        for at in signs[max(before - 1, 0) : max(before + note.is_of_a_side, 1)]:
            found.setdefault(at, []).extend(_relations(without_layout(list(note.tokens))))
    return found


def _relations(tokens: list[Token]) -> Iterator[Relation]:
    """None where words or arrows tie them to each other, since each alone then says too much."""
    if tokens and tokens[0].kind in ("(", "[") and after_group(tokens, 0) == len(stripped(list(tokens))):
        tokens = inner(tokens, 0)
    words = [token.value for token in tokens if token.kind == "phrase"]
    is_limited = any(cues.SOMETIMES.search(w) and w != "as" for w in words) or any(
        cue.match(w) for w in words for cue in _LIMITING
    )
    if is_limited or outermost(tokens, (*ARROWS, *QUANTIFIERS, r"\lor")):
        return
    for piece in map(stripped, split(tokens, _BETWEEN)):
        cuts = outermost(piece, RELATIONS)
        sides = [piece[a + 1 : b] for a, b in pairwise([-1, *cuts, len(piece)])]
        yield from (
            (left, piece[cut], right)
            for cut, (left, right) in zip(cuts, pairwise(sides), strict=True)
            if left and right
        )
