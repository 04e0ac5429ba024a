"""Gathers what a reader sees between the items of a document. The checker is given none of it."""

import re
from collections.abc import Iterable

from pac_sym.reading.document import Markup, MarkupKind, Piece, Position, Prose
from pac_sym.reading.references import LATEX_REFERENCE, MARKDOWN_REFERENCE, referred_to
from pac_sym.reading.sources import Excerpt, Source

_REFERENCE = re.compile(f"{LATEX_REFERENCE}|{MARKDOWN_REFERENCE}")
_GIVES_A_BARE_NUMBER = re.compile(r"\\@?ref")


class Layout:
    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._words: list[str] = []
        self._position: Position | None = None
        self._is_visible = False

    def words(self, text: str, source: Source | Excerpt, offset: int) -> None:
        if text == "\n\n":
            self.mark("paragraph")
        elif text:
            if not self._is_visible:  # words stand where the first of them does
                self._is_visible = not text.isspace()
                self._position = source.position(offset + self._is_visible * (len(text) - len(text.lstrip())))
            self._words.append(text)

    def mark(self, kind: MarkupKind, text: str = "", *, opens: bool = True, level: int = 0) -> None:
        self.extend([Markup(kind, opens, text, level)])

    def references(self, text: str, position: Position) -> None:
        """`text` holds references as their author wrote them, and perhaps punctuation."""
        done = 0
        for found in _REFERENCE.finditer(text):
            before = text[done : found.start()].replace("~", " ")
            for label in referred_to(found):
                self.extend([Prose(before, position)] if before else [])
                self.mark("number" if _GIVES_A_BARE_NUMBER.match(found[0]) else "reference", label)
                before = ", "
            done = found.end()
        self.extend([Prose(text[done:], position)] if text[done:] else [])

    def extend(self, pieces: Iterable[Piece]) -> None:
        self.end_words()
        self._pieces += pieces

    def end_words(self) -> None:
        if self._position:
            self._pieces.append(Prose("".join(self._words), self._position))
        self._words, self._position, self._is_visible = [], None, False

    def take(self) -> tuple[Piece, ...]:
        self.end_words()
        pieces, self._pieces = tuple(self._pieces), []
        return pieces
