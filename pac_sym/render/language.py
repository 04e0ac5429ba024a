"""The words of a document, from the catalogues messages.*.toml beside this file."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pac_sym.render.blocks import Line, Piece, merged
from pac_sym.terms import Sort, Term

_PLACE = re.compile(r"\{(\d)\}")
_CLOSERS = ".,;:!?)]”’。，；：！？）、"
_OPENERS = "([“（"
_SPACED_MARKS = "。，；：！？、"  # these carry their own space


class Language:
    """What a catalogue lacks is said in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        english, own = catalogue("en"), catalogue(code)
        self._tables = {name: english.get(name, {}) | own.get(name, {}) for name in english | own}
        self.in_formulas = self._tables["formulas"]
        self.has_full_stop = self.word("sentence") != "{0}"

    def word(self, key: str) -> str:
        return self._tables["words"][key]

    def say(self, key: str, *values: Line | Piece) -> Line:
        """The message, with its {0}, {1}, … filled in."""
        return _filled(self.word(key), values)

    def phrase(self, key: str, *values: Line | Piece) -> Line:
        """As `say`, for one of the phrases of a statement."""
        return _filled(self._tables["phrases"][key], values)

    def listed(self, parts: Sequence[Line | Piece], last: str = "and", between: str = "comma") -> Line:
        """a, b and c"""
        if last == "and" and all(isinstance(part, Term) and part.sort is Sort.TRUTH for part in parts):
            last, between = "and_also", "pause"
        words: list[Piece] = []
        for position, part in enumerate(parts):
            if position:
                words.append(self.word(last if position == len(parts) - 1 else between))
            words += part if isinstance(part, tuple) else [part]
        return tuple(words)

    def fact(self, title: str, capital: bool = False) -> str:
        """The title of an axiom or a lemma."""
        if title in self._tables["facts"]:
            return self._tables["facts"][title]
        first, *_ = title.split()
        is_name = first.endswith("’s") or "–" in first or not first.istitle()
        return title if capital or is_name else title[0].lower() + title[1:]

    def translated(self, words: str) -> str:
        """An author's words, which the catalogue knows by their English."""
        return self._tables["prose"].get(words, words)

    def prose(self, pieces: Line) -> Line:
        """As `translated`, for words with formulas between them."""
        spaced, key = _spaced(pieces), ""
        formulas = [piece for piece in spaced if not isinstance(piece, str)]
        places = iter(range(len(formulas)))
        for piece in spaced:
            key += piece.replace("{", "{{") if isinstance(piece, str) else f"{{{next(places)}}}"
        return _filled(self._tables["prose"][key], formulas) if key in self._tables["prose"] else spaced


@cache
def catalogue(code: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"messages.{code}.toml").read_text(encoding="utf-8"))


def followed(first: Line, second: Line) -> Line:
    """One sentence after another."""
    last = next((piece for piece in reversed(first) if not isinstance(piece, str) or piece), "")
    is_tight = isinstance(last, str) and last[-1:] in _SPACED_MARKS
    return (*first, *second) if is_tight or not second else (*first, " ", *second)


def _filled(message: str, values: Sequence[Line | Piece]) -> Line:
    words: list[Piece] = []
    for position, part in enumerate(_PLACE.split(message)):
        value = values[int(part)] if position % 2 else part
        words += value if isinstance(value, tuple) else [value]
    return tuple(merged(tuple(words)))


def _spaced(pieces: Line) -> Line:
    """Pieces are joined by spaces, as `print` joins them, but not before a closing mark."""
    words: list[Piece] = []
    for before, piece in zip(("(", *pieces), pieces, strict=False):
        is_tight = (isinstance(piece, str) and piece[:1] in _CLOSERS) or (
            isinstance(before, str) and before[-1:] in _OPENERS + _SPACED_MARKS
        )
        words += [piece] if is_tight else [" ", piece]
    return tuple(words)
