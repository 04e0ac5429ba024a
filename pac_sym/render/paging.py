"""Dividing blocks among slides, by estimates of their heights. All lengths are in em."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pac_sym.latex import to_latex, width
from pac_sym.render.alignment import GAP
from pac_sym.render.blocks import (
    Block,
    Code,
    Equation,
    Figure,
    Items,
    Line,
    Maths,
    Paragraph,
    Rows,
    Table,
    Titled,
    merged,
)
from pac_sym.render.latex import ITEM_INDENT, NOTE_INDENT, Latex
from pac_sym.render.writer import SMALL, WIDEST_REASON
from pac_sym.terms import Term

_LINE, _PARAGRAPH, _ITEM, _AROUND_DISPLAY, _BETWEEN_ROWS = 1.2, 0.4, 0.25, 0.9, 0.3
FIGURE_HEIGHT = 10.5  # at the least
_AROUND_BOX = 2.9
_FILL = 0.95  # of a line of text, on average
_LONGEST_PARAGRAPH = 6  # lines; a longer one may be divided between its sentences
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=。)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[{}^_]")
# What a break costs, where one more slide costs 1.
_AT_SECTION, _AT_PARAGRAPH, _AT_SENTENCE, _AT_ITEM, _AT_ROW, _MID_SENTENCE = -0.25, 0.0, 0.1, 0.3, 1.2, 6.0


@dataclass(frozen=True)
class _Unit:
    """What is never divided: a paragraph, an item or a row."""

    block: Block
    source: int  # the position of the block that it is part of
    height: float
    break_cost: float  # of starting a slide with it
    at_top: float = 0.0  # the height that it gains there


@dataclass(frozen=True)
class Page:
    blocks: list[Block]
    spare: float  # of its height


class Pager:
    def __init__(self, writer: Latex, room: float, spread: float) -> None:
        self.writer, self.room, self.line = writer, room, _LINE * spread

    def pages(self, blocks: Sequence[Block], height: float) -> list[Page]:
        units = list(self._units(list(self._unboxed(blocks, height)), self.room))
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
            taken, start = units[start : best[start][1]], best[start][1]
            pages.append(
                Page(_rejoined(taken), height - taken[0].at_top - sum(unit.height for unit in taken))
            )
        return pages

    def _unboxed(self, blocks: Sequence[Block], height: float) -> Iterator[Block]:
        """A box cannot be divided, so one that is too tall for a slide gives way to its contents."""
        for block in blocks:
            if isinstance(block, Titled) and self.height([block]) > height:
                yield from block.blocks if block.kind == "quotation" else self.writer.opened(block)
            else:
                yield block

    def height(self, blocks: Sequence[Block], room: float = 0) -> float:
        return sum(unit.height for unit in self._units(blocks, room or self.room))

    def _units(self, blocks: Sequence[Block], room: float) -> Iterator[_Unit]:
        for source, block in enumerate(blocks):
            match block:
                case Paragraph():
                    cost = _cost_before(block, blocks, source)
                    for position, words in enumerate(self._sentences(block.words, room)):
                        gap = _PARAGRAPH * (position == 0 and block.is_new)
                        heading = "" if position else block.heading
                        height = (
                            self._text_height(
                                (*self.writer.title(heading), " " * 3 * bool(heading), *words), room
                            )
                            + gap
                        )
                        part = replace(block, words=words, heading=heading)
                        yield _Unit(part, source, height, _AT_ROW if position else cost)
                case Rows():
                    yield from self._rows(block, source, room)
                case Items():
                    for position, item in enumerate(block.items):
                        height = self.height(item[1], room - ITEM_INDENT)
                        height += _ITEM if position else 3 * _ITEM
                        yield _Unit(Items((item,)), source, height, _AT_ITEM if position else _MID_SENTENCE)
                case Table():
                    yield from self._table(block, source, room)
                case Equation():
                    heights = [self._line_height(left + right) for left, right, _ in block.lines]
                    for position, (line, height) in enumerate(zip(block.lines, heights, strict=True)):
                        height += _AROUND_DISPLAY * (position == 0)
                        cost = 2 * _AT_ROW if position else _MID_SENTENCE
                        yield _Unit(Equation((line,)), source, height, cost, _AROUND_DISPLAY * (position > 0))
                case Code():
                    for position, code in enumerate(block.lines):
                        height = SMALL * self.line * (1 + len(code) // (2 * room)) + (position == 0)
                        yield _Unit(Code((code,)), source, height, _AT_ROW)
                case Titled(kind="quotation"):
                    yield _Unit(block, source, self.height(block.blocks, room - ITEM_INDENT) + 1, _AT_ITEM)
                case Titled():
                    yield _Unit(block, source, self.height(block.blocks, room) + _AROUND_BOX, _AT_PARAGRAPH)
                case Figure():
                    caption = self._text_height(self.writer.caption(block), room / SMALL)
                    yield _Unit(block, source, FIGURE_HEIGHT + caption + 1.5, _AT_PARAGRAPH)
                case _:
                    yield _Unit(block, source, 2 * self.line, _AT_SECTION)

    def _table(self, table: Table, source: int, room: float) -> Iterator[_Unit]:
        widths, head = self.writer.column_widths(table, room), self.line + 1.6
        if not table.rows:
            yield _Unit(table, source, head, _AT_ITEM)
        for position, row in enumerate(table.rows):
            height = max(self.line, *map(self._text_height, row, widths)) + 0.25
            part = replace(table, rows=(row,))
            if position:
                yield _Unit(part, source, height, _AT_ROW if table.sides else _AT_ITEM, head)
            else:
                yield _Unit(part, source, height + head, _AT_ITEM)

    def _line_height(self, latex: str) -> float:
        return formula_height(latex) + self.line - _LINE + _BETWEEN_ROWS

    def _rows(self, block: Rows, source: int, room: float) -> Iterator[_Unit]:
        laid_out = self.writer.aligned(block, room)
        before = 0.0
        for position, (row, lines) in enumerate(zip(block.rows, laid_out.rows, strict=True)):
            own = sum(self._line_height(left + right) for left, right in lines)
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
        formulas = (
            p.latex if isinstance(p, Maths) else to_latex(p) for p in words if isinstance(p, Term | Maths)
        )
        tall = sum(formula_height(latex) > 2 for latex in formulas)
        return lines * self.line + 0.3 * min(lines, tall)


def gaps(blocks: Sequence[Block]) -> float:
    """About how many times a slide has the room that parts its paragraphs and displays."""
    total = 1.0
    for block in blocks:
        match block:
            case Paragraph():
                total += block.is_new
            case Rows():
                total += 2 + len(block.rows) * 0.6
            case Equation():
                total += 2 + len(block.lines) * 0.5
            case Items():
                total += 1 + sum(gaps(content) - 1 for _, content in block.items)
            case _:
                total += 2
    return total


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
    return max(height, 1.45 * (1 + latex.count("\\\\"))) if r"\begin" in latex else height


def _cost_before(paragraph: Paragraph, blocks: Sequence[Block], position: int) -> float:
    before = blocks[position - 1] if position else None
    if paragraph.heading:
        return _AT_SECTION
    if isinstance(before, Paragraph) and not before.words:
        return _MID_SENTENCE
    is_afterword = not any(isinstance(block, Rows) for block in blocks[position + 1 : position + 2])
    is_brief = is_afterword and len(paragraph.words) < 4 and not paragraph.is_new
    if (
        (isinstance(before, Rows) and before.ending != ".")
        or is_brief
        or (isinstance(before, Equation) and not paragraph.is_new)
    ):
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
            case Equation(lines=above), Equation(lines=below):
                blocks.append(Equation(above + below))
            case Code(lines=begun), Code(lines=code):
                blocks.append(Code(begun + code))
            case Table() as table, Table(rows=more):
                blocks.append(replace(table, rows=table.rows + more))
            case _:
                blocks.append(unit.block)
    return blocks
