"""Blocks as LaTeX, for notes, slides and exported macros."""

import re
from collections.abc import Sequence

from pac_sym.latex import to_latex, width
from pac_sym.record import MarkdownText
from pac_sym.render import figures, fonts
from pac_sym.render.alignment import Cells
from pac_sym.render.blocks import (
    Block,
    Citation,
    Code,
    Equation,
    Figure,
    Heading,
    Items,
    Paragraph,
    Row,
    Rows,
    Styled,
    Table,
    Titled,
)
from pac_sym.render.escaping import escape
from pac_sym.render.writer import SMALL, WIDEST_REASON, Writer
from pac_sym.terms import Term

ITEM_INDENT, NOTE_INDENT = 3.0, 2.0  # em
COLUMNS = (0.16, 0.58, 0.22)  # of the table of notation, as shares of the line
_LONGEST_UNBROKEN = 7  # lines of a display that stay on one page
_LONGEST_UNBROKEN_TABLE = 25

_STYLES = {"emphasis": r"\emph", "strong": r"\textbf", "code": r"\texttt"}
_SECTIONS = (r"\section*", r"\subsection*", r"\subsubsection*")
_AT_MOST_THE_LINE = r"\resizebox{\ifdim\width>.92\linewidth.92\linewidth\else\width\fi}{!}"
_COLUMN_GAP = 1.2  # em
_BULLET = r"$\bullet$"
_LIST_OPTIONS = (
    r"{}{\leftmargin=2.5em \labelwidth=2em \topsep=2pt \partopsep=0pt \itemsep=2pt \parsep=0pt"
    r" \csname @beginparpenalty\endcsname=10000 }"  # keeps a heading on the page of its list
)
EQUATIONS = r"""% Equations take the next numbers. Steps cite only earlier ones, so one pass is enough.
\providecommand{\pacsymeqlabel}[1]{\stepcounter{equation}%
  \csname protected@xdef\expandafter\endcsname\csname pacsym:eq:#1\endcsname{\theequation}}
\providecommand{\pacsymeqref}[1]{\textup{(\csname pacsym:eq:#1\endcsname)}}
"""


class Latex(Writer):
    """The parts of a page. Slides are made of the same."""

    room = 39.0  # em for a displayed formula
    aside = r"\small "  # the type of reasons and notes
    can_scale = True  # which takes the package graphicx

    def text(self, words: str) -> str:
        return self.line(self.title(words)) if isinstance(words, MarkdownText) else escape(words)

    def formula(self, term: Term) -> str:
        pieces = self.inline_pieces(term)
        is_cut = len(pieces) > 1 and "".join(pieces) != to_latex(term, self.signs)
        return "$" + (r"\allowbreak " * is_cut).join(pieces) + "$"

    def maths(self, latex: str) -> str:
        return f"${latex}$"

    def styled(self, piece: Styled) -> str:
        words = (
            "".join(map(_typed, map(str, piece.words))) if piece.style == "code" else self.line(piece.words)
        )
        return f"{_STYLES[piece.style]}{{{words}}}"

    def shown(self, latex: str) -> str:
        """A paragraph, or a part of a row. A slide may keep it back for a while."""
        return latex

    def row_is_done(self) -> None:
        pass

    def blocks(self, blocks: Sequence[Block], room: float) -> str:
        lines = []
        for position, block in enumerate(blocks):
            match block:
                case Paragraph():
                    heading = f"\\textbf{{{self.run_in(block.heading)}}} " if block.heading else ""
                    words = self.shown((heading + self.line(block.words)).rstrip())
                    lines.append("\n" * (block.is_new and position > 0) + words)
                case Rows():
                    lines.append(self._rows(block, room))
                case Items():
                    items = [
                        f"\\item[{escape(label) or _BULLET}] {self.blocks(content, room - ITEM_INDENT)}"
                        for label, content in block.items
                    ]
                    lines.append(environment("list", "\n".join([r"\raggedright", *items]), _LIST_OPTIONS))
                case Table():
                    lines.append(self._own_table(block, room) if block.sides else self._table(block))
                case Heading():
                    lines.append(f"{_SECTIONS[min(block.level, 3) - 1]}{{{self.line(block.words)}}}")
                case Equation():
                    lines.append(self._equation(block, room))
                case Code():
                    code = "\\par\n".join(rf"\noindent\strut {_typed(line)}" for line in block.lines)
                    lines.append(_set_off(rf"\raggedright\parskip=0pt \small\ttfamily {code}"))
                case Titled(kind="quotation"):
                    lines.append(_set_off(self.blocks(block.blocks, room - ITEM_INDENT)))
                case Titled():
                    lines.append(self.titled(block, room))
                case Figure():
                    lines.append(self.figure(block))
        return "\n".join(lines)

    def _equation(self, block: Equation, room: float) -> str:
        """An author's display is never broken. One that may not fit is scaled, so that none of it is lost."""
        wide = sum(max(map(width, side)) for side in zip(*block.lines, strict=True)) > room
        is_scaled = wide and self.can_scale
        rows = " \\\\\n".join(
            f"  {self._cells((left, right))}"
            + (rf" &&\text{{{escape(tag)}}}" if is_scaled else rf" \tag*{{{escape(tag)}}}") * bool(tag)
            for left, right, tag in block.lines
        )
        if not is_scaled:
            return environment("align*", rows)
        scaled = rf"{_AT_MOST_THE_LINE}{{$\displaystyle{environment('aligned', rows)}$}}"
        return environment("equation*", scaled)

    def titled(self, block: Titled, room: float) -> str:
        body = self.blocks(self.opened(block), room)
        return f"\\par\\addvspace{{\\medskipamount}}\n{body}\n\\par\\addvspace{{\\medskipamount}}"

    def figure(self, figure: Figure, height: str = r"0.45\textheight") -> str:
        """Where it was written, and on one page with its caption."""
        file, folder = figures.file_for(figure, figures.FOR_TEX), self.document.options.folder
        name = figures.copy_name(file) if folder is None else figures.path_from(folder, file)
        if found := re.search(r'[\\{}%#$^~"|`\x00-\x1f]|  ', name):
            raise figures.fault(
                figure.place, f"LaTeX cannot read a file with {found[0]!r} in its path: {name}"
            )
        size = rf"width={figure.share:g}\linewidth,height={height},keepaspectratio"
        caption = rf"\par\smallskip\small {self.line(self.caption(figure))}" * bool(figure.caption)
        box = environment(
            "minipage", rf"\centering\includegraphics[{size}]{{{name}}}{caption}", r"{\linewidth}"
        )
        return f"\\par\\medskip\\noindent{box}\\par\\medskip"

    def column_widths(self, table: Table, room: float) -> list[float]:
        """In em. If all cannot have what they need, the widest give way."""
        if not table.sides:
            return [share * room for share in COLUMNS]
        columns = zip(table.head, *table.rows, strict=True)
        needs = [
            max(1.25 * self.width(head), *map(self.width, [(), *cells])) + 0.3 for head, *cells in columns
        ]
        left = room - _COLUMN_GAP * len(needs) - 1
        for position, need in enumerate(sorted(needs)):
            if need > (most := left / (len(needs) - position)):
                return [min(own, max(most, 1)) for own in needs]
            left -= need
        return needs

    def _own_table(self, table: Table, room: float) -> str:
        """As the table of notation, in rows that a page can end between, but only as wide as it needs."""
        widths = self.column_widths(table, room)
        sides = {"left": r"\raggedright", "center": r"\centering", "right": r"\raggedleft"}

        def row(cells: Sequence[str]) -> str:
            boxes = (
                rf"\parbox[t]{{{share:.1f}em}}{{{sides[side]}\strut {cell}\strut}}"
                for share, side, cell in zip(widths, table.sides, cells, strict=True)
            )
            return (
                r"\noindent\makebox[\linewidth]{" + f"\\hspace{{{_COLUMN_GAP}em}}%\n  ".join(boxes) + r"}\par"
            )

        whole = sum(widths) + _COLUMN_GAP * len(widths)
        rule = rf"\nointerlineskip\noindent\makebox[\linewidth]{{\rule{{{whole:.1f}em}}{{.4pt}}}}"
        rule += r"\par\nointerlineskip"
        head = row([rf"\textbf{{{self.line(cell)}}}" for cell in table.head])
        keep = r"\nobreak" * (len(table.rows) <= _LONGEST_UNBROKEN_TABLE)
        rows = [row(list(map(self.line, cells))) + keep for cells in table.rows]
        top = r"\nobreak ".join([r"\par\medskip\begingroup\parskip=2pt " + rule, head, rule, ""])
        return "\n".join([top, *rows, rule + r"\endgroup\medskip"])

    def _rows(self, block: Rows, room: float) -> str:
        laid_out = self.aligned(block, room)
        count = sum(map(len, laid_out.rows))
        has_notes = any(row.note for row in block.rows)
        rows = []
        for row, cells in zip(block.rows, laid_out.rows, strict=True):
            lines = list(map(self._cells, cells))
            lines[-1] += self._margin(row)
            if row.note:
                lines.append(self._note(row, laid_out.offset, room))
            rows.append((" \\\\*\n  " if len(lines) <= _LONGEST_UNBROKEN else " \\\\\n  ").join(lines))
            self.row_is_done()
        row_end = " \\\\*\n  " if count <= _LONGEST_UNBROKEN and not has_notes else " \\\\\n  "
        return environment("align*", "  " + row_end.join(rows))

    def _cells(self, cells: Cells) -> str:
        left, right = cells
        return f"{self.shown(left)} &{self.shown(right)}".lstrip()

    def _margin(self, row: Row) -> str:
        """The reason and the tag, flush right. TeX moves them to the next line if there is no room."""
        reason = f"{{{self.aside}{self.line(row.reason)}}}" if row.reason else ""
        if SMALL * self.width(row.reason) > WIDEST_REASON:
            reason = f"\\parbox[t]{{{WIDEST_REASON:g}em}}{{\\raggedleft{reason}\\strut}}"
        tag = self.equation(row.number) if row.number else escape(row.tag)
        parts = r"\quad ".join(filter(None, [reason, tag]))
        return f" \\tag*{{{self.shown(parts)}}}" if parts else ""

    def _note(self, row: Row, offset: float, room: float) -> str:
        """In the whole width of the display, wherever its lines are aligned."""
        words = rf"\raggedright{self.aside}\footnotesize {self.line(row.note)}\strut\endgraf\kern3pt"
        box = rf"\parbox[t]{{{room - NOTE_INDENT:g}em}}{{{words}}}"
        return "&" + self.shown(rf"\makebox[0pt][l]{{\hspace{{{NOTE_INDENT - offset:.1f}em}}{box}}}")

    def _table(self, table: Table) -> str:
        """Rows of boxes, which a page can end between, and which need no package and no second pass."""

        def row(cells: Sequence[str]) -> str:
            boxes = (
                rf"\parbox[t]{{{share}\linewidth}}{{\raggedright\strut {cell}\strut}}"
                for share, cell in zip(COLUMNS, cells, strict=True)
            )
            return r"\noindent" + "\\hfill\n  ".join(boxes) + r"\par"

        rule = r"\kern3pt\hrule\kern3pt"
        head = row([rf"\textbf{{{self.line(cell)}}}" for cell in table.head])
        keep = r"\nobreak" * (len(table.rows) <= _LONGEST_UNBROKEN_TABLE)
        rows = [row(list(map(self.line, cells))) + keep for cells in table.rows]
        start = r"\par\begingroup\parskip=2pt \lineskip=0pt \nobreak"
        return "\n".join(
            [start + rule + r"\nobreak", head + r"\nobreak" + rule + r"\nobreak", *rows, rule + r"\endgroup"]
        )


class Hosted(Latex):
    """Within another document, whose counter numbers the equations. That needs `EQUATIONS`."""

    can_scale = False

    def equation(self, number: int) -> str:
        return rf"\pacsymeqref{{{number}}}"

    def citation(self, citation: Citation) -> str:
        """The works are in the bibliography of that document."""
        return ", ".join(
            r"\cite" + f"[{{{escape(at)}}}]" * bool(at) + f"{{{key}}}" for key, at in citation.works
        )

    def _rows(self, block: Rows, room: float) -> str:
        labels = "".join(f"\\pacsymeqlabel{{{row.number}}}%\n" for row in block.rows if row.number)
        return labels + super()._rows(block, room)


def complete(head: str, source: str) -> str:
    """A document from its class and packages and the rest, with the fonts that the rest needs."""
    if not fonts.needs_xelatex(source):
        return head + source
    definitions, source = fonts.with_fonts(source)
    spread = f"\\linespread{{{fonts.SPREAD}}}\n" * fonts.has_tall_script(source)
    return f"{fonts.MAGIC_COMMENT}{head}\\usepackage[no-math]{{fontspec}}\n{definitions}{spread}{source}"


def _set_off(body: str) -> str:
    return environment("list", rf"\item[] {body}", r"{}{\leftmargin=2em \topsep=2pt \partopsep=0pt}")


def _typed(code: str) -> str:
    """For the typewriter font, which has all of ASCII in its place."""
    return "".join(
        r"\ "
        if char == " "
        else rf"\char{ord(char)} "
        if char in r'#$%&_{}~^\<>|"'
        else escape(char) + r"\allowbreak{}" * (char == "/")
        for char in code
    )


def environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}"
