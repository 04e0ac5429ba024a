"""One self-contained web page. Formulas are MathML, so it needs no script and fetches nothing."""

import base64
import html
import re
from collections.abc import Sequence

from pac_sym.render import figures
from pac_sym.render.blocks import (
    Article,
    Block,
    Code,
    Equation,
    Figure,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Rows,
    Sheet,
    Styled,
    Table,
    Titled,
    plain,
)
from pac_sym.render.mathml import mathml
from pac_sym.render.maths_text import own_mathml
from pac_sym.render.reports.formulas import typeset
from pac_sym.render.writer import Writer
from pac_sym.terms import Term

_ROOM = 39.0  # em
_FORMULA_AND_MARK = re.compile(r"<math(?:(?!<math).)*?</math>[.,;:)、，。；：）]+")
_TAGS = {"emphasis": "em", "strong": "strong", "code": "code"}
_MEDIA = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}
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
ul p, .part p, li > p.new:first-child, .part p.new:first-child { margin: .15em 0; }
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
.byline { text-align: center; color: var(--faint); }
main > h2 { font-size: 1.35em; margin-top: 1.6em; color: inherit; }
main > h3 { font-size: 1.12em; margin-top: 1.4em; color: inherit; }
.titled, blockquote { margin: 1.1em 0; padding: 0 1em; border-left: 3px solid var(--rule); }
.titled.definition { border-color: var(--accent); }
.titled > p.new:first-child, blockquote > p.new:first-child { margin-top: 0; }
code { font-size: .85em; }
pre { padding: .5em 1em; background: var(--tint); overflow-x: auto; line-height: 1.35; }
figure { margin: 1.4em 0; text-align: center; break-inside: avoid; }
figure img { background: white; }
figcaption { font-size: .88em; }
.own { overflow-x: auto; }
.own table { width: auto; margin: 1em auto; }
.own th, .own td { padding: .15em .7em; }
mtd { padding: .1em .3em; }
mtd[columnalign="left"] { text-align: left; text-align: -webkit-left; }
mtd[columnalign="right"] { text-align: right; text-align: -webkit-right; }
@media (max-width: 40em) {
  body { font-size: 15px; } .display { padding-left: 0; } figure img { min-width: min(100%, 22em); }
}
@media print { body { font-size: 11pt; } main + main { break-before: page; } }
"""


class WebPage(Writer):
    prefix = ""  # of the anchors of a sheet

    def whole(self) -> str:
        sheets = self.document.sheets()
        title = self.text(
            plain(sheets[0].title or next((self.title(a.title) for a in sheets[0].articles), ()))
        )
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

    def maths(self, latex: str) -> str:
        return typeset(latex, is_display=False)

    def styled(self, piece: Styled) -> str:
        return f"<{_TAGS[piece.style]}>{self.line(piece.words)}</{_TAGS[piece.style]}>"

    def link(self, link: Link) -> str:
        return f'<a href="{html.escape(link.address)}">{self.line(link.words)}</a>'

    def work(self, number: int) -> str:
        return f'<a href="#{self.prefix}reference-{number}">{number}</a>'

    def line(self, line: Line) -> str:
        """A browser would start a line with the comma that follows a formula."""
        return _FORMULA_AND_MARK.sub(r'<span class="joined">\g<0></span>', super().line(line))

    def reference(self, number: int) -> str:
        return f'<a href="#{self.prefix}theorem-{number}">{number}</a>'

    def _sheet(self, sheet: Sheet, position: int) -> str:
        self.prefix = "solution-" * position
        parts = [f"<h1>{self.line(sheet.title)}</h1>"] * bool(sheet.title)
        parts += [f'<p class="byline">{self.line(words)}</p>' for words in sheet.byline]
        parts += [f"<p>{self.text(sheet.preface)}</p>"] * bool(sheet.preface)
        parts += [self._article(p) if isinstance(p, Article) else self._block(p) for p in sheet.body]
        for appendix in sheet.appendices:
            kind = ' class="small"' * appendix.is_small_print
            parts.append(
                f"<section{kind}>\n<h2>{appendix.heading}</h2>\n{self._blocks(appendix.blocks)}\n</section>"
            )
        return "\n".join(["<main>", *parts, "</main>"])

    def _article(self, article: Article) -> str:
        heading = (
            f"<h2>{self.theorem_name(article)} <span>({self.line(self.title(article.title))})</span></h2>"
        )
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
                heading = f"<strong>{self.run_in(block.heading)}</strong> " if block.heading else ""
                kind = ' class="new"' * block.is_new
                return f"<p{kind}>{heading}{self.line(block.words)}</p>"
            case Rows():
                return self._rows(block)
            case Items() if block.items[0][0]:
                return "\n".join(
                    f'<div class="part"{self._anchor(label)}><span>{label}</span>'
                    f"<div>{self._blocks(content)}</div></div>"
                    for label, content in block.items
                )
            case Items():
                return "<ul>\n" + "".join(f"<li>{self._blocks(c)}</li>\n" for _, c in block.items) + "</ul>"
            case Table():
                return f'<div class="own">{self._table(block)}</div>' if block.sides else self._table(block)
            case Heading():
                return f"<h{min(block.level + 1, 6)}>{self.line(block.words)}</h{min(block.level + 1, 6)}>"
            case Equation():
                return "\n".join(['<div class="display">', *map(self._own_line, block.lines), "</div>"])
            case Code():
                return "<pre><code>" + self.text("\n".join(block.lines)) + "</code></pre>"
            case Titled(kind="quotation"):
                return f"<blockquote>\n{self._blocks(block.blocks)}\n</blockquote>"
            case Titled():
                inner = self._blocks(self.opened(block))
                return f'<div class="titled {block.kind}">\n{inner}\n</div>'
            case Figure():
                return self._figure(block)

    def _anchor(self, label: str) -> str:
        return f' id="{self.prefix}reference-{label[1:-1]}"' * label.startswith("[")

    def _table(self, table: Table) -> str:
        styles = [f' style="text-align: {side}"' for side in table.sides] or [""] * len(table.head)
        lines = (
            "".join(
                f"<{tag}{style}>{self.line(cell)}</{tag}>" for cell, style in zip(row, styles, strict=True)
            )
            for tag, row in [("th", table.head), *(("td", row) for row in table.rows)]
        )
        return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"

    def _own_line(self, line: tuple[str, str, str]) -> str:
        left, right, tag = line
        return (
            f'<div class="left">{own_mathml(left, True) if left else ""}</div>'
            f'<div class="right">{own_mathml("{}" * bool(left) + right, True) if right else ""}'
            + f'<span class="margin tag">{self.text(tag)}</span>' * bool(tag)
            + "</div>"
        )

    def _figure(self, figure: Figure) -> str:
        file = figures.file_for(figure, figures.FOR_BROWSERS)
        data = (
            f"data:image/{_MEDIA[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
        )
        alt = self.label(figure)
        image = f'<img alt="{alt}" style="width: {figure.share:.0%}" src="{data}"/>'
        caption = f"<figcaption>{self.line(self.caption(figure))}</figcaption>" * bool(figure.caption)
        return f"<figure>{image}{caption}</figure>"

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
