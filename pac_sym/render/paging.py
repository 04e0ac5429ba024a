"""Dividing blocks among slides, by estimates of their heights. All lengths are in em."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pac_sym.latex import to_latex, width
from pac_sym.render.alignment import GAP
from pac_sym.render.blocks import Block, Items, Line, Paragraph, Rows, Table, merged
from pac_sym.render.latex import COLUMNS, ITEM_INDENT, NOTE_INDENT
from pac_sym.render.writer import SMALL, WIDEST_REASON, Writer
from pac_sym.terms import Term

_LINE, _PARAGRAPH, _ITEM, _AROUND_DISPLAY, _BETWEEN_ROWS = 1.2, 0.4, 0.25, 0.9, 0.3
_FILL = 0.95  # of a line of text, on average
_LONGEST_PARAGRAPH = 6  # lines; a longer one may be divided between its sentences
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=。)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[{}^_]")
# What a break costs, where one more slide costs 1.
_AT_PARAGRAPH, _AT_SENTENCE, _AT_ITEM, _AT_ROW, _MID_SENTENCE = 0.0, 0.15, 0.3, 3.0, 6.0


@dataclass(frozen=True)
class _Unit:
    """What is never divided: a paragraph, an item or a row."""

    block: Block
    source: int  # the position of the block that it is part of
    height: float
    break_cost: float  # of starting a slide with it
    at_top: float = 0.0  # the height that it gains there


class Pager:
    def __init__(self, writer: Writer, room: float, spread: float) -> None:
        self.writer, self.room, self.line = writer, room, _LINE * spread

    def pages(self, blocks: Sequence[Block], height: float) -> list[list[Block]]:
        units = list(self._units(blocks, self.room))
        best: dict[int, tuple[float, int]] = {len(units): (0, 0)}
        for start in reversed(range(len(units))):
            ends: list[tuple[float, int]] = []
            free = height - units[start].at_top
            for end in range(start + 1, len(units) + 1):
                free -= units[end - 1].height
                if ends and free < 0:
                    break
                ends.append((1 + units[start].break_cost + 1.2 * (free / height) ** 2 + best[end][0], end))
            best[start] = min(ends)
        pages, start = [], 0
        while start < len(units):
            pages.append(_rejoined(units[start : best[start][1]]))
            start = best[start][1]
        return pages

    def _units(self, blocks: Sequence[Block], room: float) -> Iterator[_Unit]:
        for source, block in enumerate(blocks):
            match block:
                case Paragraph():
                    cost = _cost_before(block, blocks, source)
                    for position, words in enumerate(self._sentences(block.words, room)):
                        gap = _PARAGRAPH * (position == 0 and block.is_new)
                        height = self._text_height(words, room) + gap
                        yield _Unit(
                            replace(block, words=words), source, height, _AT_ROW if position else cost
                        )
                case Rows():
                    yield from self._rows(block, source, room)
                case Items():
                    for position, item in enumerate(block.items):
                        height = sum(unit.height for unit in self._units(item[1], room - ITEM_INDENT))
                        height += _ITEM if position else 3 * _ITEM
                        yield _Unit(Items((item,)), source, height, _AT_ITEM if position else _MID_SENTENCE)
                case Table():
                    for row in block.rows:
                        cells = zip(row, COLUMNS, strict=True)
                        height = max(self._text_height(cell, room * share) for cell, share in cells) + 0.3
                        yield _Unit(replace(block, rows=(row,)), source, height, _AT_ITEM, self.line + 2)

    def _rows(self, block: Rows, source: int, room: float) -> Iterator[_Unit]:
        laid_out = self.writer.aligned(block, room)
        before = 0.0
        for position, (row, lines) in enumerate(zip(block.rows, laid_out.rows, strict=True)):
            own = sum(formula_height(a + b) + self.line - _LINE + _BETWEEN_ROWS for a, b in lines)
            height, reason = own, self._text_height(row.reason, WIDEST_REASON / SMALL)
            if laid_out.offset + width("{}" + lines[-1][1]) + GAP + self.writer.margin_width(row) > room:
                height += reason or self.line * bool(row.tag)  # the margin has moved down
            else:
                height += max(0, reason - self.line)
            if row.note:
                height += 0.85 * self._text_height(row.note, (room - NOTE_INDENT) / 0.85) + 4 * _BETWEEN_ROWS
            ending = block.ending if position == len(block.rows) - 1 else "" if block.is_chain else ","
            part = replace(block, rows=(row,), ending=ending)
            if position:  # at the top of a slide, a chain starts again from the side before
                yield _Unit(
                    part, source, height, _AT_ROW, _AROUND_DISPLAY + self.line + before * block.is_chain
                )
            else:
                yield _Unit(part, source, height + _AROUND_DISPLAY, _MID_SENTENCE)
            before = own

    def _sentences(self, words: Line, room: float) -> list[Line]:
        if self._text_height(words, room) <= _LONGEST_PARAGRAPH * self.line:
            return [words]
        parts: list[Line] = [()]
        for piece in merged(words):
            first, *rest = _SENTENCE_END.split(piece) if isinstance(piece, str) else [piece]
            parts[-1] += (first,)
            for sentence in rest:
                if self._text_height(parts[-1], room) < _LONGEST_PARAGRAPH * self.line / 2:
                    parts[-1] += (sentence,)
                else:
                    parts.append((sentence,))
        return parts

    def _text_height(self, words: Line, room: float) -> float:
        length = self.writer.width(words)
        lines = math.ceil(length / (room if length <= room else _FILL * room))
        tall = sum(formula_height(to_latex(piece)) > 2 for piece in words if isinstance(piece, Term))
        return lines * self.line + 0.3 * min(lines, tall)


def formula_height(latex: str) -> float:
    """Of a displayed line, by the tallest stack of fractions, roots and operators in it."""
    height = 1.4 if "^" in latex or "hat" in latex else 1.2
    groups: list[str] = []  # the command that each open brace belongs to
    last = closed = ""
    for token in _TOKEN.findall(latex):
        if token == "{":
            groups.append(closed if last == "}" else last)
        elif token == "}":
            closed = groups.pop()
        elif token in (r"\frac", r"\binom", r"\sum", r"\prod", r"\sup") and not {"^", "_"} & set(groups):
            depth, roots = groups.count(r"\frac"), groups.count(r"\sqrt")
            size = 2.45 if depth or token in (r"\frac", r"\binom") else 2.0 if token == r"\sup" else 3.1
            height = max(height, size + 0.55 * depth + 0.6 * roots)
        last = token
    return height


def _cost_before(paragraph: Paragraph, blocks: Sequence[Block], position: int) -> float:
    before = blocks[position - 1] if position else None
    is_afterword = not any(isinstance(block, Rows) for block in blocks[position + 1 : position + 2])
    if (isinstance(before, Rows) and before.ending != ".") or (is_afterword and len(paragraph.words) < 4):
        return _MID_SENTENCE if not isinstance(before, Items) else _AT_PARAGRAPH
    return _AT_PARAGRAPH if paragraph.is_new else _AT_SENTENCE


def _rejoined(units: Sequence[_Unit]) -> list[Block]:
    blocks: list[Block] = []
    for position, unit in enumerate(units):
        is_same = position > 0 and units[position - 1].source == unit.source
        match (blocks.pop() if is_same else None), unit.block:
            case Paragraph() as start, Paragraph(words=words):
                blocks.append(replace(start, words=start.words + words))
            case Rows(rows=rows), Rows() as end:
                blocks.append(replace(end, rows=rows + end.rows))
            case Items(items=first), Items(items=second):
                blocks.append(Items(first + second))
            case Table() as table, Table(rows=more):
                blocks.append(replace(table, rows=table.rows + more))
            case _:
                blocks.append(unit.block)
    return blocks
