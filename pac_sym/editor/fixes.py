"""An edit to the author's own text that mends a step."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pac_sym.editor.documents import file_of, read_unsaved
from pac_sym.errors import InputError
from pac_sym.reading.document import Document, Formula, Position
from pac_sym.reading.sources import Source

_ORDER = re.compile(r"\\[lg]e(q?|qslant)")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")


@dataclass(frozen=True, slots=True)
class Fix:
    document: str  # the file that was checked, which may only include the one that is edited
    position: Position
    old: str
    new: str
    is_proved: bool

    @property
    def title(self) -> str:
        change = f"Change `{self.old}` to `{self.new}`" if self.new.strip() else f"Delete `{self.old}`"
        return f"{change} ({'proved' if self.is_proved else 'tested, not proved'})"


def spelled_as_written(old: str, new: str, before: str, after: str) -> str:
    """An author of \\leq gets \\geq, and a command does not run into the letter that now follows it."""
    if (written := _ORDER.fullmatch(old)) and _ORDER.fullmatch(new):
        new = new[:3] + written[1]
    return new + " " * bool(after[:1].isalpha() and _COMMAND_AT_END.search(before + new))


def is_faithful(fix: Fix, texts: Mapping[str, str]) -> bool:
    """Whether the edit changes these tokens of one formula and nothing else, once macros are expanded.

    It does not if they come from a macro's body, or from an argument that the macro uses twice.
    """
    file = file_of(fix.position.path)
    try:
        document, _ = read_unsaved(fix.document, texts)
        source = Source(file, "\n".join(document.sources.get((fix.position.path, None), ())))
        start = source.start_of_line(fix.position.line - 1) + fix.position.column - 1
        if not source.text.startswith(fix.old, start):
            return False
        edited, _ = read_unsaved(fix.document, {**texts, file: _spliced(source.text, start, fix)})
    except InputError:
        return False
    formulas = _formulas(document)
    wanted = [formula.text for formula in formulas]
    places = [
        (number, index)
        for number, formula in enumerate(formulas)
        for index, position in enumerate(formula.positions)
        if position == fix.position and formula.text.startswith(fix.old, index)
    ]
    for number, index in places[:1]:
        wanted[number] = _spliced(wanted[number], index, fix)
    found = [formula.text for formula in _formulas(edited)]
    return bool(places) and list(map(_unspaced, found)) == list(map(_unspaced, wanted))


def _formulas(document: Document) -> list[Formula]:
    return [item for item in document.items if isinstance(item, Formula)]


def _spliced(text: str, start: int, fix: Fix) -> str:
    return text[:start] + fix.new + text[start + len(fix.old) :]


def _unspaced(text: str) -> str:
    return "".join(text.split())
