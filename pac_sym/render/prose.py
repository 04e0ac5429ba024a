"""An author's Markdown as blocks: that of a lecture, and that within a derivation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode as Node

from pac_sym.errors import InputError
from pac_sym.reading.document import Position
from pac_sym.reading.sources import Excerpt, Source
from pac_sym.record import Place
from pac_sym.render import figures
from pac_sym.render.author_maths import Formulas
from pac_sym.render.blocks import (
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
    Piece,
    Placement,
    Styled,
    Table,
    Titled,
    merged,
)
from pac_sym.render.prose_marks import KEY, PLACEHOLDER, Marked

KINDS = ("definition", "example", "remark")
_COLONS = re.compile(r":{3,}[ \t]*(.*?)[ \t:]*")
_OPENING = re.compile(r"""\{?\.?(\w+)(?:[^{}]*?\b(?:title|name)=["“](.*?)["”])?(?:[^{}]*\})?\s*(.*)""")
_CITED = re.compile(rf"\s*@({KEY})(?:,\s*(.*?))?\s*", re.DOTALL)
_WIDTH = re.compile(r"\{\s*width=[\"“]?(\d{1,3})%[\"”]?\s*\}")
_ADDRESS = re.compile(r"https?://|mailto:|[^:]*\Z")
_WIDE_BREAK = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])")
_MARKER_AND_HARD_SPACE = re.compile(r"^([ \t]*(?:#+|[-*+]|\d+\.|:::+))\xa0", re.MULTILINE)
_STYLES = {"em": "emphasis", "strong": "strong"}
_DEEPEST = 4  # LaTeX sets no more than six lists within each other
_Part = Piece | Equation | Figure


class Reader:
    """Of the texts of one file, in order. They share their macros and their references."""

    def __init__(self, path: str) -> None:
        self.path, self.formulas = path, Formulas(path)
        self.references: dict[str, Line] = {}
        self.citations: list[tuple[Citation, Place]] = []

    def read(self, text: str, first_line: int = 1) -> list[Block | Placement]:
        text = _MARKER_AND_HARD_SPACE.sub(r"\1 ", text)
        self._marked, self._line = Marked(Source(self.path, text), first_line), first_line
        self._lines = self._marked.text.split("\n")
        return self._blocks(iter(Node(_parser().parse(self._marked.text)).children), None)

    def fault(self, message: str, line: int = 0) -> InputError:
        return InputError(f"{self.path}:{line or self._line}: {message}")

    def _blocks(self, nodes: Iterator[Node], opened_at: int | None) -> list[Block | Placement]:
        """Up to the ::: that closes the block which was opened at that line."""
        blocks: list[Block | Placement] = []
        for node in nodes:
            self._line = self._marked.lines[node.map[0]] if node.map else self._line
            if _depth(node) > _DEEPEST:
                raise self.fault("lists and quotations are nested too deeply here")
            if node.type == "colons" and not node.info:
                if opened_at is None:
                    raise self.fault("this ::: closes nothing")
                return blocks
            for block in self._block(node, nodes, opened_at is not None):
                goes_on = bool(blocks) and isinstance(blocks[-1], Equation)
                if isinstance(block, Paragraph) and goes_on and str(block.words[0])[:1].islower():
                    block = replace(block, is_new=False)
                blocks.append(block)
        if opened_at is not None:
            raise self.fault("this block is never closed: end it with a line of :::", opened_at)
        return blocks

    def _inner(self, nodes: Iterator[Node], opened_at: int | None = None) -> tuple[Block, ...]:
        blocks: list[Block] = []
        for block in self._blocks(nodes, opened_at):
            if isinstance(block, Placement):
                raise self.fault("a theorem cannot be placed within a list or another block", block.line)
            blocks.append(
                Paragraph((Styled("strong", block.words),), is_new=True)
                if isinstance(block, Heading)
                else block
            )
        return tuple(blocks)

    def _block(self, node: Node, following: Iterator[Node], is_in_block: bool) -> Iterator[Block | Placement]:
        match node.type:
            case "paragraph":
                yield from self._paragraph(node)
            case "heading":
                if words := self._line_of(node):
                    yield Heading(int(node.tag[1]), words)
            case "bullet_list" | "ordered_list":
                start, is_counted = int(node.attrs.get("start", 1)), node.type == "ordered_list"
                items = (self._inner(iter(item.children)) or (Paragraph(()),) for item in node.children)
                yield Items(tuple((f"{k}." * is_counted, item) for k, item in enumerate(items, start)))
            case "blockquote":
                if quoted := self._inner(iter(node.children)):
                    yield Titled("quotation", (), quoted)
            case "colons":
                if is_in_block:
                    raise self.fault("the block before this one is still open: end it with a line of :::")
                yield self._titled(node.info, following)
            case "table":
                rows = [self._cells(row) for part in node.children for row in part.children]
                head, *body = (tuple(map(self._line_of, row)) for row in rows)
                sides = (str(cell.attrs.get("style", ":left")).partition(":")[2] for cell in rows[0])
                yield Table(head, tuple(body), tuple(sides))
            case "fence" if node.info.strip(" {}.") == "pac-sym":
                lines = enumerate(node.content.split("\n"), self._line + 1)
                if not (placed := [Placement(name.strip(), line) for line, name in lines if name.strip()]):
                    raise self.fault("this fence is empty: put a built-in name or a .py file in it")
                yield from placed
            case "fence" if node.info.strip() == "math":
                latex = Excerpt.between(Source(self.path, node.content), 0, len(node.content))
                yield from filter(None, [self.formulas.display(latex, Position(self.path, self._line, 1))])
            case "fence" | "code_block":
                yield Code(tuple(self._marked.restored(node.content).expandtabs(4).splitlines()) or ("",))

    def _cells(self, row: Node) -> list[Node]:
        """Markdown would drop those that the head has no column for."""
        line = row.map[0] if row.map else 0
        cells = re.split(r"(?<!\\)\|", self._lines[line].lstrip("> \t").removeprefix("|"))
        if "".join(cells[len(row.children) :]).strip():
            message = "this row has more cells than the head of the table: within a cell, write \\| for |"
            raise self.fault(message, self._marked.lines[line])
        return row.children

    def _titled(self, info: str, following: Iterator[Node]) -> Titled:
        found = _OPENING.fullmatch(info)
        if not found or found[1].lower() not in KINDS:
            named = self._marked.restored(found[1] if found else info)
            raise self.fault(f"there is no block {named!r}; choose from {', '.join(KINDS)}")
        title = self._line_of(Node(_parser().parseInline(found[2] or found[3])))
        return Titled(found[1].lower(), title, self._inner(following, self._line))

    def _paragraph(self, node: Node) -> Iterator[Block]:
        words: list[Piece] = []
        is_new, key = True, ""
        for part in (*self._parts(node), None):
            is_reference = isinstance(part, Citation) and part.is_entry
            if not (part is None or is_reference or isinstance(part, Equation | Figure)):
                words.append(part)
                continue
            if key:
                self.references[key] = _trimmed(words)
            elif line := _trimmed(words):
                yield Paragraph(line, is_new=is_new)
            words, is_new, key = [], isinstance(part, Figure), ""
            if isinstance(part, Citation):
                if (key := part.works[0][0]) in self.references:
                    raise self.fault(f"the reference {key} is listed twice")
            elif isinstance(part, Equation | Figure):
                yield part

    def _line_of(self, node: Node) -> Line:
        pieces = []
        for part in self._parts(node):
            if isinstance(part, Equation | Figure):
                raise self.fault("a display or a figure cannot stand in a title, a table, a link or emphasis")
            if isinstance(part, Citation) and part.is_entry:
                raise self.fault("a reference needs an empty line before it")
            pieces.append(part)
        return _trimmed(pieces)

    def _parts(self, parent: Node) -> list[_Part]:
        parts: list[_Part] = []
        for node in parent.children:
            match node.type:
                case "inline":
                    parts += self._parts(node)
                case "text" | "text_special":
                    text = node.content
                    if parts and isinstance(parts[-1], Figure) and (width := _WIDTH.match(text)):
                        share = min(max(int(width[1]), 5), 100) / 100
                        parts[-1], text = replace(parts[-1], share=share), text[width.end() :]
                    parts += self._text(text)
                case "softbreak" | "hardbreak":
                    parts.append("\n")
                    self._line += 1
                case "code_inline":
                    parts.append(Styled("code", (self._marked.restored(node.content),)))
                case "em" | "strong":
                    parts.append(Styled(_STYLES[node.type], self._line_of(node)))
                case "link":
                    words, address = self._line_of(node), str(node.attrs["href"])
                    parts += [Link(words, address)] if _ADDRESS.match(address) else words
                case "image":
                    place = Place(self.path, self._line)
                    file = figures.located(str(node.attrs["src"]), Path(self.path).parent, place)
                    parts.append(Figure(file, self._line_of(node), place))
        return parts

    def _text(self, text: str) -> Iterator[_Part]:
        for position, part in enumerate(PLACEHOLDER.split(text)):
            if position % 2 == 0:
                yield re.sub(r"(?<!-)---(?!-)", "—", re.sub(r"(?<=\d)--(?=\d)|(?<= )--(?= )", "–", part))
                continue
            mark = self._marked.marks[int(part)]
            self._line = mark.position.line
            match mark.kind:
                case "inline" | "display":
                    read = self.formulas.inline if mark.kind == "inline" else self.formulas.display
                    yield from filter(None, [read(mark.content, mark.position)])
                case "reference":
                    yield Citation(((mark.written.strip()[2:-2], ""),), is_entry=True)
                case "citation":
                    yield self._citation(mark.written)
                case "literal":
                    yield mark.written
            self._line += mark.written.count("\n")

    def _citation(self, written: str) -> Citation:
        works = [_CITED.fullmatch(part) for part in written[1:-1].split(";")]
        if not all(works):
            raise self.fault(f"write the citation {written} as [@key], [@key, page 3] or [@key; @other]")
        citation = Citation(tuple((work[1], " ".join((work[2] or "").split())) for work in works if work))
        self.citations.append((citation, Place(self.path, self._line)))
        return citation


def _depth(node: Node) -> int:
    return (node.type in ("list_item", "blockquote")) + _depth(node.parent) if node.parent else 0


def _trimmed(pieces: list[Piece]) -> Line:
    """The end of a line is a space, but not between Chinese characters."""
    line = [
        re.sub(r"[ \n]+", " ", _WIDE_BREAK.sub("", piece)) if isinstance(piece, str) else piece
        for piece in merged(tuple(pieces))
    ]
    if line and isinstance(line[0], str):
        line[0] = line[0].lstrip(" ")
    if line and isinstance(line[-1], str):
        line[-1] = line[-1].rstrip(" ")
    return tuple(merged(tuple(line)))


def _colons(state: StateBlock, line: int, last_line: int, is_probe: bool) -> bool:
    found = _COLONS.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if found and not is_probe:
        token = state.push("colons", "", 0)
        token.info, token.map, state.line = found[1], [line, line + 1], line + 1
    return bool(found)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    parser.block.ruler.before(
        "fence", "colons", _colons, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    return parser
