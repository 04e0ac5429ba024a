"""An author's words between the steps, before the theorem and after its proof."""

import re
import textwrap
from dataclasses import replace
from typing import Any

from pac_sym.derive._chain import checked_text
from pac_sym.derive._engine import Engine, current_place, refusal
from pac_sym.errors import InputError
from pac_sym.latex import to_text
from pac_sym.record import Closing, MarkdownText, Prose, Record, Section
from pac_sym.terms import Sort, Term, conjuncts


class Markdown(MarkdownText):
    """Words with `$maths$`, *emphasis* and [@citations], for wherever a derivation takes words."""

    def __new__(cls, text: str) -> "Markdown":
        if re.search("[\a\b\f\v]|\r(?!\n)|\t(?:ext|imes|au|heta|ilde|o)", checked_text(text)):
            raise InputError('Python has taken a backslash here for its own: write Markdown(r"…")')
        first, newline, rest = text.partition("\n")
        return super().__new__(cls, first.lstrip() + newline + textwrap.dedent(rest), current_place())


def prose(engine: Engine, pieces: tuple[Any, ...]) -> Prose:
    read = tuple(piece if isinstance(piece, str) else engine.read(piece) for piece in pieces)
    for piece in read:
        if isinstance(piece, Term) and piece.sort is Sort.TRUTH:
            if not all(map(_names_a_case, conjuncts(piece))):
                raise InputError(
                    f"prose cannot assert {to_text(piece)}: prove it with `have`, "
                    'or only mention it, in Markdown(r"$…$")'
                )
            if engine.attempt(~piece, thorough=False):
                raise refusal(f"the case {to_text(piece)} cannot arise", "What is known here rules it out.")
    return Prose(read)


def _names_a_case(relation: Term) -> bool:
    """As ε < 1/10 does: it compares one parameter with a number."""
    sides = sorted(relation.args, key=lambda side: bool(side.symbols))
    if relation.op not in ("eq", "le", "lt") or sides[0].symbols:
        return False
    return sides[1].op == "symbol" and not sides[1].args and not sides[1].sources


def with_afterword(record: Record, later: list[Any]) -> Record:
    """Of the entries that are `later` than the last conclusion, the closing words leave the proof."""
    afterword: list[Prose | Section] = []
    for entry in reversed(later):
        if not isinstance(entry, Prose | Section | Closing):
            break
        afterword[:0] = [] if isinstance(entry, Closing) else [entry]
    entries = tuple(entry for entry in record.entries if not any(entry is word for word in afterword))
    return replace(record, entries=entries, afterword=tuple(afterword))
