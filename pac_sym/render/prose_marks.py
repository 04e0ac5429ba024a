"""Takes formulas, citations and comments out of Markdown, so that its parser cannot change them.

A formula ends where `check` takes it to end, so what is printed as mathematics is what was checked.
"""

import re
from dataclasses import dataclass
from typing import Literal

from pac_sym.errors import InputError
from pac_sym.reading.blocks import MATH_ENVIRONMENTS
from pac_sym.reading.definitions import DEFINITION_PATTERN
from pac_sym.reading.document import Position
from pac_sym.reading.limits import Budget
from pac_sym.reading.markdown_blocks import find_blocks
from pac_sym.reading.markdown_formulas import Closers, latex_between
from pac_sym.reading.sources import Excerpt, Source

PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
KEY = r"[A-Za-z0-9][A-Za-z0-9_:.+/-]{0,99}"
_MARK = re.compile(
    rf"""
      (?P<opener>\$\$?|\\[(\[])
    | (?P<environment>\\begin\{{(?P<name>[\w*]+)\}})
    | (?P<macro>^[ ]{{0,3}}{DEFINITION_PATTERN})
    | (?P<comment><!--)
    | (?P<reference>^[ ]{{0,3}}\[@{KEY}\]:)
    | (?P<citation>\[@[^\[\]]{{1,500}}\](?!\())
    | (?P<literal>[\ue000\ue001]
        # Beside these marks Markdown sees emphasis only at a space, and Chinese has none.
        | [。，：；！？、）”》](?=\*) | (?<=\*)[（“《])
    | (?P<ticks>`+)
    | \\. | \]\([^\s()]*\) | <https?://[^\s<>]*>
    """,
    re.VERBOSE | re.MULTILINE,
)
_QUOTES = re.compile(r"[ \t>]*")
Kind = Literal["inline", "display", "reference", "citation", "literal", "comment"]


@dataclass(frozen=True)
class Mark:
    kind: Kind
    written: str
    content: Excerpt
    position: Position


class Marked:
    """`text` has a placeholder for each of the `marks`, and `lines` are the numbers of its lines."""

    def __init__(self, source: Source, first_line: int) -> None:
        self._source, self._first_line = source, first_line
        budget = Budget(source.path)
        budget.admit(len(source.text))
        self._closers = Closers(source.text, budget)
        self.marks: list[Mark] = []
        self.lines = [first_line]
        self._parts: list[str] = []
        self._done = 0
        for block in find_blocks(source.text, source.path):
            if block.role in ("code", "math"):
                self._scan(source.start_of_line(block.start))
                self._keep(source.start_of_line(block.end))
        self._scan(len(source.text))
        self.text = "".join(self._parts)

    def restored(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.marks[int(found[1])].written, text)

    def position(self, offset: int) -> Position:
        return Position(self._source.path, self._source.position(offset).line + self._first_line - 1, 1)

    def _keep(self, end: int) -> None:
        if end > self._done:
            self._parts.append(self._source.text[self._done : end])
            line = self.position(self._done).line
            self.lines += range(line + 1, line + 1 + self._parts[-1].count("\n"))
            self._done = end

    def _take(self, kind: Kind, start: int, end: int, inner: tuple[int, int] | None = None) -> None:
        source = self._source
        self._keep(start)
        quotes = _QUOTES.match(source.text, source.start_of_line_at(start))
        depth = quotes[0].count(">") if quotes else 0
        content = latex_between(source, *(inner or (start, end)), quote_depth=depth, is_escaped=False)
        self._parts.append(f"\ue000{len(self.marks)}\ue001")
        self.marks.append(Mark(kind, source.text[start:end], content, self.position(start)))
        self._done = end

    def _scan(self, limit: int) -> None:
        text = self._source.text
        while found := _MARK.search(text, self._done, limit):
            start, end = found.span()
            match found.lastgroup:
                case "opener":
                    if closer := self._closers.find(found[0], end, limit):
                        kind: Kind = "display" if found[0] in ("$$", r"\[") else "inline"
                        self._take(kind, start, closer.end(), (end, closer.start()))
                    elif found[0] == "$$":
                        raise self._unclosed(found)
                case "environment" if found["name"] in MATH_ENVIRONMENTS:
                    if not (closer := self._closers.find(found[0], end, limit)):
                        raise self._unclosed(found)
                    self._take("display", start, closer.end())
                case "macro":
                    self._take("inline", start, self._closers.end_of_definition(start, limit))
                case "comment":
                    if (stop := text.find("-->", end)) < 0:
                        raise self._unclosed(found)
                    self._take("comment", start, stop + 3)
                case "reference" | "citation" | "literal" as name:
                    self._take(name, start, end)
                case "ticks":
                    stop = min(self._closers.end_of_paragraph(end), limit)
                    closer = re.compile(f"(?<!`){found[0]}(?!`)").search(text, end, stop)
                    end = closer.end() if closer else end
            self._keep(end)
        self._keep(limit)

    def _unclosed(self, opener: re.Match[str]) -> InputError:
        at = self.position(opener.start())
        return InputError(f"{at.path}:{at.line}: this {opener[0]} is never closed")
