"""Markdown, for GitHub and for MathJax."""

import re
from collections.abc import Sequence

from pac_sym.render.blocks import Block, Items, Line, Paragraph, Row, Rows, Table, merged
from pac_sym.render.markdown_text import escape, respelled
from pac_sym.render.writer import WIDEST_REASON, Writer
from pac_sym.terms import Term

_ROOM = 38.0  # em
_PLAIN = re.compile(r"[^\\{}$%&#^_~<>*`|@\x00-\x1f]*")  # words that \text shows as they are
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


class Markdown(Writer):
    def whole(self) -> str:
        parts = []
        for position, sheet in enumerate(self.document.sheets()):
            parts += [f"# {self.text(sheet.title)}"] * bool(sheet.title)
            parts += filter(None, [self.text(sheet.preface)])
            for article in sheet.articles:
                name = self.text(f"{self.theorem_name(article)} ({article.title})")
                is_target = len(sheet.articles) > 1 and not position
                parts.append(f"## {name}" + f' <a id="theorem-{article.number}"></a>' * is_target)
                parts += self.blocks(article.statement)
                parts += [f"### {self.language.word('proof')}", *self.blocks(article.proof)]
                parts[-1] += " ∎"
            for appendix in sheet.appendices:
                parts += [f"## {appendix.heading}", *self.blocks(appendix.blocks)]
        return "\n\n".join(parts) + "\n"

    def text(self, words: str) -> str:
        return escape(words)

    def formula(self, term: Term) -> str:
        return f"${respelled(''.join(self.inline_pieces(term)))}$"

    def reference(self, number: int) -> str:
        return f"[{number}](#theorem-{number})"

    def line(self, line: Line) -> str:
        """GitHub takes a dollar for the edge of a formula only beside a space or a plain mark."""
        text = ""
        for piece in map(self.piece, merged(line)):
            opens = piece.startswith("$") and text[-1:] not in ("", " ", "(")
            closes = text.endswith("$") and piece[:1] not in " .,;:!?)"
            text = text.removesuffix("\N{NO-BREAK SPACE}" * opens) + " " * (opens or closes) + piece
        return _BLOCK_START.sub(r"\1\\\2", text.strip(" "))

    def blocks(self, blocks: Sequence[Block]) -> list[str]:
        parts = []
        for block in blocks:
            match block:
                case Paragraph():
                    heading = f"**{self.text(self.run_in(block.heading))}** " if block.heading else ""
                    parts.append((heading + self.line(block.words)).rstrip())
                case Rows():
                    parts += self._rows(block)
                case Items():
                    parts += self._items(block)
                case Table():
                    head, *rows = ([self.line(cell) for cell in row] for row in (block.head, *block.rows))
                    count = 3 if head[2] else 2
                    lines = (f"| {' | '.join(row[:count])} |" for row in (head, ["---"] * 3, *rows))
                    parts.append("\n".join(lines))
        return parts

    def _items(self, block: Items) -> list[str]:
        """GitHub does not typeset a display within a list, so an item that has one is set as paragraphs."""
        parts: list[str] = []
        in_list = False
        for label, content in block.items:
            first, *rest = self.blocks(content)
            if label or rest:
                parts += [f"**{label}** {first}" if label else first, *rest]
            elif in_list:
                parts[-1] += f"\n- {first}"
            else:
                parts.append(f"- {first}")
            in_list = not (label or rest)
        return parts

    def _rows(self, block: Rows) -> list[str]:
        """A reason that is long, or that \\text cannot hold, becomes a note below the display."""
        lines: list[list[str]] = []
        notes: list[str] = []
        # The reasons stand in a column of their own, so the widest takes room from every row.
        margins = [max(self.margin_width(row) * self._fits_margin(row) for row in block.rows)] * len(
            block.rows
        )
        for row, cells in zip(block.rows, self.aligned(block, _ROOM, margins).rows, strict=True):
            fits = self._fits_margin(row)
            is_bare = self.document.options.sheets or not row.reason  # a blank's number sets its hint apart
            reason = self._in_formula(row.reason if is_bare else ("[", *row.reason, "]")) if fits else ""
            if below := [self.line(words) for words in (() if fits else row.reason, row.note) if words]:
                mark = rf"\dagger^{{{len(notes) + 1}}}" if block.rows[1:] else r"\dagger"
                notes.append(f"> ${mark}$ " + " — ".join(below))
                reason = rf"{reason} \quad {mark}" if reason else mark
            lines += [[f"{respelled(left)} & {respelled(right)}".strip(), "", ""] for left, right in cells]
            lines[-1][1:] = reason, rf"\text{{{row.tag}}}" * bool(row.tag)
        columns = [k for k in range(3) if any(line[k] for line in lines)]
        body = " \\cr\n".join(" && ".join(line[k] for k in columns).rstrip("& ") for line in lines)
        is_plain = len(lines) == len(columns) == 1 and body.startswith("& ")
        body = body[2:] if is_plain else f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}"
        return [f"$$\n{body}\n$$", *filter(None, ["\n>\n".join(notes)])]

    def _fits_margin(self, row: Row) -> bool:
        is_plain = all(
            _PLAIN.fullmatch(piece) and "](" not in piece for piece in row.reason if isinstance(piece, str)
        )
        return is_plain and self.width(row.reason) <= WIDEST_REASON

    def _in_formula(self, line: Line) -> str:
        return "".join(
            rf"\text{{{piece}}}" if isinstance(piece, str) else rf"{{\textstyle {self.piece(piece)[1:-1]}}}"
            for piece in merged(line)
        )
