"""Plain text, for a terminal."""

import re
import unicodedata
from collections.abc import Sequence

from pac_sym.latex import relation_parts, to_text, verified_latex
from pac_sym.render.blocks import (
    Article,
    Block,
    Code,
    Equation,
    Figure,
    Heading,
    Items,
    Paragraph,
    Rows,
    Styled,
    Table,
    Titled,
)
from pac_sym.render.writer import Writer
from pac_sym.terms import Term

_COLUMNS = 100
_UNBREAKABLE = "\N{NO-BREAK SPACE}"
_PLACE_TO_BREAK = re.compile(r"(?<=[ ，。；、])(?! )")


class Text(Writer):
    def whole(self) -> str:
        lines: list[str] = []
        for sheet in self.document.sheets():
            lines += _underlined(self.line(sheet.title), "=") if sheet.title else []
            for words in filter(None, [*map(self.line, sheet.byline), sheet.preface]):
                lines += [*_wrapped(words, ""), ""]
            for part in sheet.passages:
                if isinstance(part, Article):
                    lines += self._article(part)
                else:
                    lines += [*self._blocks(part if isinstance(part, list) else [part], ""), ""]
            for appendix in sheet.appendices:
                lines += [self.run_in(appendix.heading), *self._blocks(appendix.blocks, ""), ""]
        return "\n".join(lines).replace(_UNBREAKABLE, " ")

    def _article(self, article: Article) -> list[str]:
        name = self.run_in((f"{self.theorem_name(article)} (", *self.title(article.title), ")"))
        proof = [self.run_in(self.language.word("proof")), *self._blocks(article.proof, "")]
        proof[-1] += " ∎" * (
            not self.document.authored.is_empty or any(r.afterword for r in self.document.records)
        )
        return [name, *self._blocks(article.statement, ""), "", *proof, ""]

    def maths(self, latex: str) -> str:
        from pac_sym.render.maths_text import maths_text  # its converter is slow to load

        return maths_text(latex).replace(" ", _UNBREAKABLE)

    def styled(self, piece: Styled) -> str:
        return self.line(piece.words)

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
                    lines += [""] * (block.is_new and any(lines[-1:])) + (_wrapped(text, indent) or [indent])
                case Rows():
                    lines += self._rows(block, indent + "    ")
                case Items():
                    for label, content in block.items:
                        marker = f"{indent}  {label or '-'} "
                        first, *rest = self._blocks(content, " " * len(marker))
                        lines += [marker + first.lstrip(), *rest]
                case Table() if not block.sides:
                    lines += self._table(block)
                case Equation():
                    lines += self._equation(block, indent + "    ")
                case _:
                    lines += [""] * any(lines[-1:]) + self._set_apart(block, indent)
        return lines

    def _set_apart(self, block: Table | Heading | Code | Titled | Figure, indent: str) -> list[str]:
        match block:
            case Table():
                rows = [list(map(self.line, row)) for row in (block.head, *block.rows)]
                widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
                rows.insert(1, ["-" * width for width in widths])
                return [
                    f"{indent}  {'  '.join(map(_padded, row, widths, block.sides))}".rstrip() for row in rows
                ]
            case Heading():
                return _underlined(self.line(block.words), "-" if block.level == 1 else ".")[:2]
            case Code():
                return [f"{indent}    {self.text(line)}".rstrip() for line in block.lines]
            case Titled(kind="quotation"):
                return self._blocks(block.blocks, indent + "    ")
            case Titled():
                return self._blocks(self.opened(block), indent)
            case Figure():
                return _wrapped(f"{self.line(self.caption(block))} [{block.file.name}]".strip(), indent)

    def _equation(self, block: Equation, indent: str) -> list[str]:
        cells = [
            (self.maths(left) if left else "", self.maths(right), tag) for left, right, tag in block.lines
        ]
        widest = max(_columns(left) for left, _, _ in cells)
        return [
            f"{indent}{_padded(left, widest, 'right')}{' ' * bool(widest)}{right}   {tag}".rstrip()
            for left, right, tag in cells
        ]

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


def _underlined(title: str, rule: str) -> list[str]:
    return [title, rule * _columns(title), ""]


def _padded(cell: str, width: int, side: str) -> str:
    gap = " " * (width - _columns(cell))
    return gap + cell if side == "right" else cell + gap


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
