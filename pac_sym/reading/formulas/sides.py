"""One side of a relation as it is written: its tokens, its LaTeX and their places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pac_sym.latex.tokens import Token
from pac_sym.reading.document import Formula, Position


@dataclass(frozen=True)
class Side:
    formula: Formula
    tokens: Sequence[Token]

    @cached_property
    def source(self) -> str:
        if not self.tokens:
            return ""
        start, end = min(t.start for t in self.tokens), max(t.end for t in self.tokens)
        return balanced_source(self.formula.text, start, end)


def balanced_source(text: str, start: int, end: int) -> str:
    """The LaTeX of a span, with the \\left and the braces that tokens leave out."""
    for command in (r"\left", r"\bigl", r"\Bigl", r"\mleft"):
        if text[:start].rstrip().endswith(command):
            start = text.rindex(command, 0, start)
    source, depth, lowest = text[start:end], 0, 0
    for char in source.replace("\\\\", "").replace(r"\{", "").replace(r"\}", ""):
        depth += (char == "{") - (char == "}")
        lowest = min(lowest, depth)
    whole = "{" * -lowest + source + "}" * (depth - lowest)
    return " ".join((whole if r"\begin" in whole else whole.replace("\\\\", " ").replace("&", " ")).split())


def position_in(formula: Formula, index: int) -> Position:
    if not formula.positions:
        return Position("", 1, 1)
    return formula.positions[min(index, len(formula.positions) - 1)]
