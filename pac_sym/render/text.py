"""Plain text, for a terminal."""

import re
import unicodedata
from collections.abc import Sequence

from pac_sym.latex import relation_parts, to_text, verified_latex
from pac_sym.render.blocks import Block, Items, Paragraph, Rows, Table
from pac_sym.render.writer import Writer
from pac_sym.terms import Term

_COLUMNS = 100
_UNBREAKABLE = "\N{NO-BREAK SPACE}"
_PLACE_TO_BREAK = re.compile(r"(?<=[ ，。；、])(?! )")


class Text(Writer):
    def whole(self) -> str:
        lines: list[str] = []
        for sheet in self.document.sheets():
            lines += [sheet.title, "=" * _columns(sheet.title), ""] if sheet.title else []
            lines += [*_wrapped(sheet.preface, ""), ""] if sheet.preface else []
            for article in sheet.articles:
                lines += [self.run_in(f"{self.theorem_name(article)} ({article.title})")]
                lines += [*self._blocks(article.statement, ""), "", self.run_in(self.language.word("proof"))]
                lines += [*self._blocks(article.proof, ""), ""]
            for appendix in sheet.appendices:
                lines += [self.run_in(appendix.heading), *self._blocks(appendix.blocks, ""), ""]
        return "\n".join(lines).replace(_UNBREAKABLE, " ")

    def text(self, words: str) -> str:
        return re.sub(r"[\t-\r]", " ", words)

    def formula(self, term: Term) -> str:
        verified_latex(term, self.signs)  # so that names which cannot be told apart are refused here too
        return to_text(term, self.signs).replace(" ", _UNBREAKABLE)

    def _blocks(self, blocks: Sequence[Block], indent: str) -> list[str]:
        lines: list[str] = []
        for block in blocks:
            match block:
                case Paragraph():
                    heading = self.run_in(block.heading) if block.heading else ""
                    text = f"{heading} {self.line(block.words)}".strip()
                    lines += [""] * (block.is_new and bool(lines)) + _wrapped(text, indent)
                case Rows():
                    lines += self._rows(block, indent + "    ")
                case Items():
                    for label, content in block.items:
                        marker = f"{indent}  {label or '-'} "
                        first, *rest = self._blocks(content, " " * len(marker))
                        lines += [marker + first.lstrip(), *rest]
                case Table():
                    lines += self._table(block)
        return lines

    def _rows(self, block: Rows, indent: str) -> list[str]:
        formulas = [self.formula(row.formula).replace(_UNBREAKABLE, " ") for row in block.rows]
        lines = []
        if block.is_chain and len(formulas) > 1:
            lefts = [to_text(p[0], self.signs) for row in block.rows if (p := relation_parts(row.formula))]
            lines = [indent + lefts[0]]
            formulas = [f"  {f.removeprefix(left).strip()}" for f, left in zip(formulas, lefts, strict=True)]
        for formula, row in zip(formulas, block.rows, strict=True):
            reason = self.line(row.reason)
            reason = f"[{reason}]" if reason and not self.document.options.sheets else reason
            lines.append("   ".join(filter(None, [indent + formula, reason, row.tag])))
            lines += _wrapped(self.line(row.note), indent + "      | ")
        return lines

    def _table(self, table: Table) -> list[str]:
        rows = [list(map(self.line, row)) for row in table.rows]
        widest = max(_columns(symbol) for symbol, _, _ in rows)
        lines = []
        for symbol, meaning, where in rows:
            lead = f"  {symbol}{' ' * (widest - _columns(symbol))}  "
            first, *rest = _wrapped(f"{meaning} ({where})" if where else meaning, " " * _columns(lead))
            lines += [lead + first.lstrip(), *rest]
        return lines


def _wrapped(text: str, indent: str) -> list[str]:
    """`textwrap` counts characters, but a Chinese one takes two columns and a Thai vowel mark none."""
    lines: list[str] = []
    for word in filter(None, _PLACE_TO_BREAK.split(text)):
        if lines and _columns(lines[-1] + word.rstrip(" ")) <= _COLUMNS:
            lines[-1] += word
        else:
            lines.append(indent + word)
    return [line.rstrip(" ") for line in lines]


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        (unicodedata.category(char) != "Mn") + (unicodedata.east_asian_width(char) in "WF") for char in text
    )
