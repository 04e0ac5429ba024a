"""One self-contained web page. Formulas are MathML, so it needs no script and fetches nothing."""

import html
import re
from collections.abc import Sequence

from pac_sym.render.blocks import Article, Block, Items, Line, Paragraph, Rows, Sheet, Table
from pac_sym.render.mathml import mathml
from pac_sym.render.writer import Writer
from pac_sym.terms import Term

_ROOM = 39.0  # em
_FORMULA_AND_MARK = re.compile(r"<math(?:(?!<math).)*?</math>[.,;:)、，。；：）]+")
_STYLE = """
:root { color-scheme: light dark; --faint: #5c6470; --accent: #2b4c8c; --tint: #f3f6fb; --rule: #c9d0db; }
@media screen and (prefers-color-scheme: dark) {
  :root { --faint: #a3adbb; --accent: #9dbbf5; --tint: #1b2230; --rule: #3a4456; }
}
body { max-width: 46em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere;
  font: 17px/1.55 "Latin Modern Roman", Cambria, Georgia, serif; }
body:lang(th), body:lang(zh) { line-height: 1.75; }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; }
h1 { text-align: center; line-height: 1.25; }
h2 { font-size: 1.15em; margin: 0 0 .4em; color: var(--accent); }
h2 span { font-weight: normal; }
h3 { font-size: 1em; margin: 1em 0 0; color: var(--accent); }
a { color: var(--accent); }
p { margin: .45em 0; }
p.new { margin-top: 1em; }
ul, ol { margin: .3em 0; padding-left: 1.6em; }
ul p { margin: .15em 0; }
section { margin: 2.2em 0; }
.statement { padding: .8em 1em .5em; background: var(--tint); border-left: 3px solid var(--accent); }
.part { display: grid; grid-template-columns: 2.6em minmax(0, 1fr); align-items: baseline; }
.display { display: grid; grid-template-columns: max-content minmax(min-content, 1fr); gap: .4em 0;
  align-items: baseline; padding: .35em 0 .35em 1.5em; overflow: auto hidden; }
.left { text-align: right; }
.right { display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 1.5em; }
.right > math { flex: none; }
.margin { flex: 1 1 auto; text-align: right; }
.reason, .note { font-size: .88em; color: var(--faint); }
.tag { margin-left: .8em; white-space: nowrap; }
.note { grid-column: 1 / -1; contain: inline-size; margin: 0 0 .3em 2em; padding-left: .7em;
  border-left: 2px solid var(--rule); }
.joined { white-space: nowrap; }
.blank { width: 11em; border-bottom: 1px solid; }
.end { float: right; }
.small { font-size: .88em; }
table { width: 100%; border-collapse: collapse; border-block: 1px solid; }
th, td { padding: .15em 1em .15em 0; text-align: left; vertical-align: baseline; overflow-wrap: normal; }
th { border-bottom: 1px solid var(--rule); }
@media (max-width: 40em) { body { font-size: 15px; } .display { padding-left: 0; } }
@media print { body { font-size: 11pt; } main + main { break-before: page; } }
"""


class WebPage(Writer):
    prefix = ""  # of the anchors of a sheet

    def whole(self) -> str:
        sheets = self.document.sheets()
        title = self.text(sheets[0].title or sheets[0].articles[0].title)
        body = "\n".join(self._sheet(sheet, position) for position, sheet in enumerate(sheets))
        return (
            f'<!DOCTYPE html>\n<html lang="{self.language.code}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
        )

    def text(self, words: str) -> str:
        return html.escape(words)

    def formula(self, term: Term) -> str:
        """A browser cannot break a formula, so a long one is given in parts."""
        pieces = self.inline_pieces(term)
        if self.width((term,)) < 12:
            return mathml("".join(pieces), is_display=False)
        return "<wbr>".join(
            mathml("{}" * (k > 0) + piece, is_display=False) for k, piece in enumerate(pieces)
        )

    def line(self, line: Line) -> str:
        """A browser would start a line with the comma that follows a formula."""
        return _FORMULA_AND_MARK.sub(r'<span class="joined">\g<0></span>', super().line(line))

    def reference(self, number: int) -> str:
        return f'<a href="#{self.prefix}theorem-{number}">{number}</a>'

    def _sheet(self, sheet: Sheet, position: int) -> str:
        self.prefix = "solution-" * position
        parts = [f"<h1>{self.text(sheet.title)}</h1>"] * bool(sheet.title)
        parts += [f"<p>{self.text(sheet.preface)}</p>"] * bool(sheet.preface)
        parts += map(self._article, sheet.articles)
        for appendix in sheet.appendices:
            kind = ' class="small"' * appendix.is_small_print
            parts.append(
                f"<section{kind}>\n<h2>{appendix.heading}</h2>\n{self._blocks(appendix.blocks)}\n</section>"
            )
        return "\n".join(["<main>", *parts, "</main>"])

    def _article(self, article: Article) -> str:
        heading = f"<h2>{self.theorem_name(article)} <span>({self.text(article.title)})</span></h2>"
        proof = self._blocks(article.proof).removesuffix("</p>") + '<span class="end">□</span></p>'
        return (
            f'<section id="{self.prefix}theorem-{article.number}">\n<div class="statement">\n{heading}\n'
            f"{self._blocks(article.statement)}\n</div>\n<h3>{self.language.word('proof')}</h3>\n{proof}\n</section>"
        )

    def _blocks(self, blocks: Sequence[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                heading = (
                    f"<strong>{self.text(self.run_in(block.heading))}</strong> " if block.heading else ""
                )
                kind = ' class="new"' * block.is_new
                return f"<p{kind}>{heading}{self.line(block.words)}</p>"
            case Rows():
                return self._rows(block)
            case Items() if block.items[0][0]:
                return "\n".join(
                    f'<div class="part"><span>{label}</span><div>{self._blocks(content)}</div></div>'
                    for label, content in block.items
                )
            case Items():
                return "<ul>\n" + "".join(f"<li>{self._blocks(c)}</li>\n" for _, c in block.items) + "</ul>"
            case Table():
                rows = [("th", block.head), *(("td", row) for row in block.rows)]
                lines = ("".join(f"<{tag}>{self.line(cell)}</{tag}>" for cell in row) for tag, row in rows)
                return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"

    def _rows(self, block: Rows) -> str:
        parts = []
        for row, lines in zip(block.rows, self.aligned(block, _ROOM).rows, strict=True):
            margin = f'<span class="reason">{self.line(row.reason)}</span>' * bool(row.reason)
            margin += f'<span class="tag">{row.tag}</span>' * bool(row.tag)
            for position, (left, right) in enumerate(lines, 1):
                beside = f'<span class="margin">{margin}</span>' if margin and position == len(lines) else ""
                parts.append(
                    f'<div class="left">{mathml(left) if left else ""}</div>'
                    f'<div class="right">{mathml(right)}{beside}</div>'
                )
            parts += [f'<div class="note">{self.line(row.note)}</div>'] * bool(row.note)
        return "\n".join(['<div class="display">', *parts, "</div>"])
