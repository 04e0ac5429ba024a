"""LaTeX: a complete document, or a fragment to \\input. Both compile in one pass."""

from collections.abc import Sequence

from pac_sym.latex import to_latex
from pac_sym.render import fonts
from pac_sym.render.alignment import Cells
from pac_sym.render.blocks import Appendix, Article, Block, Items, Paragraph, Row, Rows, Sheet, Table
from pac_sym.render.escaping import escape
from pac_sym.render.writer import SMALL, WIDEST_REASON, Writer
from pac_sym.terms import Term

ITEM_INDENT, NOTE_INDENT = 3.0, 2.0  # em
COLUMNS = (0.16, 0.58, 0.22)  # of the table of notation, as shares of the line
_LONGEST_UNBROKEN = 7  # lines of a display that stay on one page
_LONGEST_UNBROKEN_TABLE = 25

_BULLET = r"$\bullet$"
_LIST_OPTIONS = (
    r"{}{\leftmargin=2.5em \labelwidth=2em \topsep=2pt \partopsep=0pt \itemsep=2pt \parsep=0pt"
    r" \csname @beginparpenalty\endcsname=10000 }"  # keeps a heading on the page of its list
)
_LOOSE = r"\sloppy\emergencystretch=12em \allowdisplaybreaks"
_PAGE = r"""\setlength{\textwidth}{6.3in}\setlength{\oddsidemargin}{0.05in}
\setlength{\textheight}{9in}\setlength{\topmargin}{-0.5in}
\setlength{\mathindent}{2em}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5\baselineskip}
"""
_REFERENCES = r"""% A theorem refers only to earlier ones, so these work in one pass, unlike \label and \ref.
\providecommand{\theoremlabel}[1]{\expandafter\xdef\csname pacsym:#1\endcsname{\thetheorem}\ignorespaces}
\providecommand{\theoremref}[1]{\csname pacsym:#1\endcsname}
"""
EQUATIONS = r"""% Equations take the next numbers. Steps cite only earlier ones, so one pass is enough.
\providecommand{\pacsymeqlabel}[1]{\stepcounter{equation}%
  \csname protected@xdef\expandafter\endcsname\csname pacsym:eq:#1\endcsname{\theequation}}
\providecommand{\pacsymeqref}[1]{\textup{(\csname pacsym:eq:#1\endcsname)}}
"""


class Latex(Writer):
    """The parts of a page. Slides are made of the same."""

    room = 39.0  # em for a displayed formula
    aside = r"\small "  # the type of reasons and notes

    def text(self, words: str) -> str:
        return escape(words)

    def formula(self, term: Term) -> str:
        pieces = self.inline_pieces(term)
        is_cut = len(pieces) > 1 and "".join(pieces) != to_latex(term, self.signs)
        return "$" + (r"\allowbreak " * is_cut).join(pieces) + "$"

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
                    heading = f"\\textbf{{{escape(self.run_in(block.heading))}}} " if block.heading else ""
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
                    lines.append(self._table(block))
        return "\n".join(lines)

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

    def equation(self, number: int) -> str:
        return rf"\pacsymeqref{{{number}}}"

    def _rows(self, block: Rows, room: float) -> str:
        labels = "".join(f"\\pacsymeqlabel{{{row.number}}}%\n" for row in block.rows if row.number)
        return labels + super()._rows(block, room)


class Notes(Latex):
    def whole(self) -> str:
        name = escape(self.language.word("theorem"))
        stop = "{" + self.language.word("heading_stop") + "}"
        style = rf"\newtheoremstyle{{notes}}{{2em}}{{\topsep}}{{}}{{}}{{\bfseries}}{stop}{{.5em}}{{}}"
        source = (
            f"{_PAGE}{_LOOSE}\n{style}\n\\theoremstyle{{notes}}\n\\newtheorem{{theorem}}{{{name}}}\n"
            f"{self._references()}\\begin{{document}}\n\n{self._body()}\n\n\\end{{document}}\n"
        )
        head = "\\documentclass[11pt,fleqn]{article}\n\\usepackage{amsmath,amssymb,amsthm}\n"
        return complete(head, source)

    def reference(self, number: int) -> str:
        return rf"\theoremref{{{number}}}"

    def _references(self) -> str:
        return _REFERENCES * (len(self.document.records) > 1)

    def _body(self) -> str:
        count = len(self.document.records)
        between = f"\n\n\\clearpage\\addtocounter{{theorem}}{{-{count}}}\n"
        return between.join(map(self._sheet, self.document.sheets()))

    def _sheet(self, sheet: Sheet) -> str:
        parts = [rf"{{\centering\Large\bfseries {escape(sheet.title)}\par}}\medskip"] * bool(sheet.title)
        parts += filter(None, [escape(sheet.preface)])
        parts += [part for article in sheet.articles for part in self._article(article)]
        if sheet.is_to_fill_in:
            parts = [r"\begingroup\jot=14pt % room to write", *parts, r"\endgroup"]
        return "\n\n".join([*parts, *map(self._appendix, sheet.appendices)])

    def _article(self, article: Article) -> list[str]:
        label = f"\\theoremlabel{{{article.number}}}\n" * bool(self._references())
        statement = label + self.blocks(article.statement, self.room)
        name = escape(self.language.word("proof"))
        heading = rf"[\upshape\bfseries {self.run_in(name)}\nopunct]" * (self.language.code != "en")
        return [
            environment("theorem", statement, f"[{{{escape(article.title)}}}]"),
            environment("proof", self.blocks(article.proof, self.room), heading),
        ]

    def _appendix(self, appendix: Appendix) -> str:
        body = self.blocks(appendix.blocks, self.room)
        if not appendix.is_small_print:
            return f"\\subsection*{{{escape(appendix.heading)}}}\n{body}"
        heading = escape(self.run_in(appendix.heading))
        return f"\\medskip\\begingroup\\small\n\\noindent\\textbf{{{heading}}}\n{body}\n\\par\\endgroup"


class Fragment(Hosted, Notes):
    room = 32.0  # it has to fit the narrowest of the standard one-column classes

    def whole(self) -> str:
        name = escape(self.language.word("theorem"))
        source = (
            f"\\ifcsname theorem\\endcsname\\else\\newtheorem{{theorem}}{{{name}}}\\fi\n{self._references()}"
            f"{EQUATIONS}\\begingroup\n{_LOOSE}\n\n{self._body()}\n\n\\endgroup\n"
        )
        if not fonts.needs_xelatex(source):
            return "% Needs \\usepackage{amsmath,amssymb,amsthm}.\n" + source
        return "% Needs XeLaTeX, and \\usepackage{amsmath,amssymb,amsthm,fontspec}.\n" + "".join(
            fonts.with_fonts(source)
        )


def complete(head: str, source: str) -> str:
    """A document from its class and packages and the rest, with the fonts that the rest needs."""
    if not fonts.needs_xelatex(source):
        return head + source
    definitions, source = fonts.with_fonts(source)
    spread = f"\\linespread{{{fonts.SPREAD}}}\n" * fonts.has_tall_script(source)
    return f"{fonts.MAGIC_COMMENT}{head}\\usepackage[no-math]{{fontspec}}\n{definitions}{spread}{source}"


def environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}"
