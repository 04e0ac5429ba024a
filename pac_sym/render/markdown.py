"""Markdown, for GitHub and for MathJax."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from pac_sym.render import figures
from pac_sym.render.blocks import (
    Article,
    Block,
    Citation,
    Code,
    Equation,
    Figure,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Reference,
    Row,
    Rows,
    Styled,
    Table,
    Titled,
    merged,
    nested,
    plain,
)
from pac_sym.render.markdown_text import escape, own_respelled, respelled
from pac_sym.render.writer import WIDEST_REASON, Writer
from pac_sym.terms import Term

_ROOM = 38.0  # em
_PLAIN = re.compile(r"[^\\{}$%&#^_~<>*`|@\x00-\x1f]*")  # words that \text shows as they are
_WIDE_EDGE = re.compile(r"\A[（“《]|[。，：；！？、）”》]\Z")
_RULES = {"left": "---", "center": ":-:", "right": "--:"}
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


class Markdown(Writer):
    def whole(self) -> str:
        parts = []
        for position, sheet in enumerate(self.document.sheets()):
            parts += [f"# {self.line(sheet.title)}"] * bool(sheet.title)
            parts += filter(None, [*map(self.line, sheet.byline), self.text(sheet.preface)])
            marks = "##"
            for part in sheet.body:
                if isinstance(part, Article):
                    parts += self._article(part, marks, is_target=len(sheet.articles) > 1 and not position)
                else:
                    parts += self.blocks([part])
                    marks = "#" * min(part.level + 2, 5) if isinstance(part, Heading) else marks
            for appendix in sheet.appendices:
                parts += [f"## {appendix.heading}", *self.blocks(appendix.blocks)]
        return "\n\n".join(parts) + "\n"

    def _article(self, article: Article, marks: str, is_target: bool) -> list[str]:
        name = self.line((f"{self.theorem_name(article)} (", *self.title(article.title), ")"))
        *proof, last = self.blocks(article.proof)
        return [
            f"{marks} {name}" + f' <a id="theorem-{article.number}"></a>' * is_target,
            *self.blocks(article.statement),
            f"{marks}# {self.language.word('proof')}",
            *proof,
            f"{last} ∎",
        ]

    def text(self, words: str) -> str:
        return escape(words)

    def formula(self, term: Term) -> str:
        return f"${respelled(''.join(self.inline_pieces(term)))}$"

    def maths(self, latex: str) -> str:
        return f"${own_respelled(latex)}$"

    def styled(self, piece: Styled) -> str:
        if piece.style == "code":
            code = plain(piece.words)
            return f"{_ticks(code, 1)} {code} {_ticks(code, 1)}" if "`" in code else f"`{code}`"
        if _WIDE_EDGE.search(plain(piece.words)):  # there, stars count only beside a space
            tag = "em" if piece.style == "emphasis" else "strong"
            return f"<{tag}>{self.line(piece.words)}</{tag}>"
        mark = "*" if piece.style == "emphasis" else "**"
        return f"{mark}{self.line(piece.words)}{mark}"

    def link(self, link: Link) -> str:
        return f"[{self.line(link.words)}]({quote(link.address, safe=':/?#@&=+,;%~')})"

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
                    heading = f"**{self.run_in(block.heading)}** " if block.heading else ""
                    parts.append((heading + self.line(block.words)).rstrip())
                case Rows():
                    parts += self._rows(block)
                case Items():
                    parts += self._items(block)
                case Table():
                    parts.append(self._table(block))
                case Heading():
                    parts.append(f"{'#' * min(block.level + 1, 6)} {self.line(block.words)}")
                case Equation():
                    lines = [
                        [f"{own_respelled(left)} & {own_respelled(right)}".strip(), "", _tag(tag)]
                        for left, right, tag in block.lines
                    ]
                    parts.append(_display(lines))
                case Code():
                    fence = _ticks("\n".join(block.lines), 3)
                    parts.append("\n".join([fence, *block.lines, fence]))
                case Titled(kind="quotation"):
                    lines_within = "\n\n".join(self.blocks(block.blocks)).split("\n")
                    parts.append("\n".join(f"> {line}".rstrip() for line in lines_within))
                case Titled():
                    parts += self.blocks(self.opened(block))
                case Figure():
                    file = figures.file_for(block, figures.FOR_BROWSERS)
                    path = figures.path_from(self.document.options.folder or Path(), file)
                    parts += filter(
                        None, [f"![{self.label(block)}]({quote(path)})", self.line(self.caption(block))]
                    )
        return parts

    def _table(self, table: Table) -> str:
        head, *rows = ([self.line(cell) for cell in row] for row in (table.head, *table.rows))
        rules = [_RULES[side] for side in table.sides] or ["---"] * (3 if head[2] else 2)
        cells = (
            [re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row[: len(rules)]] for row in (head, rules, *rows)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)

    def _items(self, block: Items) -> list[str]:
        """GitHub does not typeset a display within a list, so an item that has one is set as paragraphs."""
        parts: list[str] = []
        in_list = False
        for label, content in block.items:
            first, *rest = self.blocks(content)
            has_display = any(isinstance(inner, Rows | Equation) for inner in nested(content))
            if has_display or not re.fullmatch(r"(\d+\.)?", label):
                lead = f"**{self.text(label)}**" + (" " if isinstance(content[0], Paragraph) else "\n\n")
                parts += [lead * bool(label) + first, *rest]
                in_list = False
                continue
            marker = f"{label or '-'} "
            item = marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), "\n\n".join([first, *rest]))
            parts.append(f"{parts.pop()}\n{item}" if in_list else item)
            in_list = True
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
            lines[-1][1:] = reason, _tag(row.tag)
        return [_display(lines), *filter(None, ["\n>\n".join(notes)])]

    def _fits_margin(self, row: Row) -> bool:
        is_plain = all(
            _PLAIN.fullmatch(piece) and "](" not in piece
            if isinstance(piece, str)
            else not isinstance(piece, Styled | Link | Citation)
            for piece in row.reason
        )
        return is_plain and self.width(row.reason) <= WIDEST_REASON

    def _in_formula(self, line: Line) -> str:
        line = tuple(
            self.equation(p.number) if isinstance(p, Reference) and p.is_equation else p for p in line
        )
        return "".join(
            rf"\text{{{piece}}}" if isinstance(piece, str) else rf"{{\textstyle {self.piece(piece)[1:-1]}}}"
            for piece in merged(line)
        )


def _display(lines: list[list[str]]) -> str:
    """Of lines that have a formula, a reason and a tag."""
    columns = [k for k in range(3) if any(line[k] for line in lines)]
    body = " \\cr\n".join(" && ".join(line[k] for k in columns).rstrip("& ") for line in lines)
    is_plain = len(lines) == len(columns) == 1 and body.startswith("& ")
    body = body[2:] if is_plain else f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}"
    return f"$$\n{body}\n$$"


def _tag(tag: str) -> str:
    words = "".join(_PLAIN.findall(tag.replace("*", "∗")))
    return rf"\text{{{words}}}" * bool(tag)


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
