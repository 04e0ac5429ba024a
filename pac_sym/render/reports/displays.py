"""A displayed formula as a grid of its rows and cells, so that it stays aligned while each cell can wrap."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pac_sym.reading.document import Formula, Position
from pac_sym.render.reports.formulas import Spot, typeset
from pac_sym.render.reports.respelling import ROW_END, Numbers, end_of_group

_WRAPPER = re.compile(
    r"\s*\\begin\{(?P<name>aligned|alignedat|split|gathered|multlined|align\*?)\}(?:\[[tbc]\]|\{\d+\}(?<=at\}\{\d\}))?"
)
_STRUCTURE = re.compile(
    rf"(?P<row>{ROW_END})|(?P<tag>\\tag\*?\s*(?=\{{))|(?P<open>\\begin\b|\{{)|(?P<close>\\end\b|\}})|(?P<cell>&)|\\.",
    re.DOTALL,
)
_AFTER_WRAPPER = re.compile(r"(?:[\s.,;]|\\[,;! ]|\\q?quad|\\tag\*?\s*\{[^{}]*\})*")
_BEGINS_WITH_WORDS = re.compile(r"(?:[\s(\[]|\\[,;! ]|\\q?quad)*\\(?:text|mbox|because)")
_ASIDE = re.compile(r"(?:\s|\\[,;! ]|\\q?quad)*(?:\\left)?\(.*\)[\s.,]*", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")
_WITHOUT_WIDTH = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|math[a-z]+|d?frac|text)(?![A-Za-z])|[\s{}_^]")
# In signs. On a narrow screen, such a left side in such a row gets a line of its own.
_LONG_SIDE, _LONG_ROW = 6, 30
_LONG_TAG = 8


@dataclass
class Row:
    """Offsets are those of the formula's text."""

    start: int
    cells: list[int]  # where each begins
    tag: tuple[int, int] | None = None  # where its words begin and end
    labels: list[str] = field(default_factory=list)


@dataclass
class Display:
    formula: Formula
    text: str  # that of the formula, with blanks for what only gives it its shape
    rows: list[Row]

    def tag(self, row: Row) -> str:
        return self.formula.text[slice(*row.tag)] if row.tag else ""


def display_of(formula: Formula) -> Display:
    source = _unwrapped(formula.text)
    text, rows, depth, done = list(source), [Row(0, [0])], 0, 0
    while found := _STRUCTURE.search(source, done):
        done = found.end()
        depth += (found.lastgroup == "open") - (found.lastgroup == "close")
        if found.lastgroup == "tag":
            done = end_of_group(source, done)
            rows[-1].tag = found.end() + 1, done - 1
        elif depth or found.lastgroup not in ("row", "cell"):
            continue
        elif found.lastgroup == "row":
            rows.append(Row(done, [done]))
        else:
            rows[-1].cells.append(done)
        text[found.start() : done] = " " * (done - found.start())
    blanked = "".join(text)
    ends = [*(row.start for row in rows[1:]), len(blanked)]
    rows = [row for row, end in zip(rows, ends, strict=True) if row.tag or blanked[row.start : end].strip()]
    rows = rows or [Row(0, [0])]
    places = [*formula.label_places, *[len(blanked)] * len(formula.labels)]
    for label, place in zip(formula.labels, places, strict=False):
        next((row for row in reversed(rows) if row.start <= place), rows[0]).labels.append(label)
    return Display(formula, blanked, rows)


def _unwrapped(text: str) -> str:
    """With blanks for an `aligned` or the like that holds the whole formula."""
    if opening := _WRAPPER.match(text):
        closing = f"\\end{{{opening['name']}}}"
        inside, found, after = text[opening.end() :].partition(closing)
        if found and f"\\begin{{{opening['name']}}}" not in inside and _AFTER_WRAPPER.fullmatch(after):
            return " " * opening.end() + inside + " " * len(closing) + after
    return text


def line_attribute(position: Position) -> str:
    """For the margin, since reasons speak of lines."""
    return f' data-line="{"" if position.cell is None else f"{position.cell}:"}{position.line}"'


def grid(display: Display, spots: Sequence[Spot], numbers: Numbers, anchors: Mapping[str, str]) -> str:
    """`anchors` has the ids of the labels that lead here."""
    text, rows = display.text, display.rows
    columns = max(len(row.cells) for row in rows)
    ends = iter([*(start for row in rows for start in row.cells), len(text)][1:])
    lines, widths, start = [], [0] * columns, 0
    for row in rows:
        cells = []
        for column in range(len(row.cells)):
            end = next(ends)
            latex = text[start:end]
            here = [Spot(s.start - start, s.end - start, s.button) for s in spots if start <= s.start < end]
            kind = _kind_of_cell(latex, column, row, display) if columns > 1 else "whole"
            cells.append(f'<div class="{kind}">{typeset(latex, here, numbers)}</div>')
            widths[column] = max(widths[column], len(_COMMAND.sub("x", _WITHOUT_WIDTH.sub("", latex))))
            start = end
        sign = len(text) - len(text[row.cells[len(row.cells) > 1] :].lstrip())
        line = line_attribute(display.formula.positions[min(sign, len(text) - 1)])
        anchor = next((f' id="{anchors[label]}"' for label in row.labels if label in anchors), "")
        lines.append(f'<div class="row"{anchor}{line}>{"".join(cells)}{_tag(display, row, numbers)}</div>')
    is_long = columns > 1 and widths[0] >= _LONG_SIDE and sum(widths[:3]) >= _LONG_ROW
    return f'<div class="display{" long" * is_long}" style="--columns:{columns}">{"".join(lines)}</div>'


def _kind_of_cell(latex: str, column: int, row: Row, display: Display) -> str:
    last_side = 1 + ("eqnarray" in display.formula.environment)  # there the sign has a column of its own
    is_aside = column == len(row.cells) - 1 and _ASIDE.fullmatch(latex)
    if column > last_side and (is_aside or _BEGINS_WITH_WORDS.match(latex)):
        return "why"
    return "right" if column % 2 or column == last_side else "left"


def _tag(display: Display, row: Row, numbers: Numbers) -> str:
    number = display.tag(row) or (numbers(row.labels[0]) if row.labels else "")
    if not number:
        return ""
    is_starred = row.tag and display.formula.text[: row.tag[0] - 1].rstrip().endswith("*")
    words = number if is_starred else f"({number})"
    shown = typeset(f"\\text{{{words}}}", (), numbers, is_display=False)
    return f'<div class="tag{" why" * (len(words) > _LONG_TAG)}">{shown}</div>'
