"""All that authors wrote in Markdown for one document, with one count of figures and of references."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pac_sym.errors import InputError
from pac_sym.record import MarkdownText, Record
from pac_sym.render.blocks import (
    Block,
    Equation,
    Figure,
    Items,
    Line,
    Paragraph,
    Piece,
    Placement,
    Titled,
    merged,
    nested,
    with_lines,
)

if TYPE_CHECKING:
    from pac_sym.render.lecture import Lecture

_STAND_IN = re.compile("\ue002piece(\\d+)\ue003")


class Authored:
    def __init__(self, records: Sequence[Record], lecture: Lecture | None) -> None:
        readers = [lecture.reader] if lecture else []
        self._read: dict[int, list[Block]] = {}  # by identity, since equal texts may lie in different folders
        for texts in (group for record in records for group in _by_file(record.markdown)):
            from pac_sym.render.prose import Reader  # most derivations need no parser

            readers.append(reader := Reader(texts[0].place.file))
            for text in texts:
                self._read[id(text)] = []
                for block in reader.read(text, text.place.line):
                    if isinstance(block, Placement):
                        raise reader.fault("only a lecture can place a theorem; use `apply`", block.line)
                    self._read[id(text)].append(block)
        self._stood_for: dict[str, Piece] = {}
        self.is_empty = not readers
        self.references: dict[str, Line] = {}
        for reader in readers:
            self.references |= {k: v for k, v in reader.references.items() if k not in self.references}
        for citation, place in (cited for reader in readers for cited in reader.citations):
            for key in (key for key, _ in citation.works if key not in self.references):
                raise InputError(
                    f"{place.file}:{place.line}: there is no reference {key}. "
                    f"List it on a line of its own, as in [@{key}]: Author, title, year."
                )
        own = [block for block in (lecture.body if lecture else ()) if not isinstance(block, Placement)]
        every = list(nested([*own, *(block for blocks in self._read.values() for block in blocks)]))
        self.tags = {tag for block in every if isinstance(block, Equation) for _, _, tag in block.lines}
        self.figures = [block for block in every if isinstance(block, Figure)]

    def line(self, line: Line) -> Line:
        """With its Markdown read, where there is room only for running text."""
        pieces: list[Piece] = []
        for piece in line:
            if isinstance(piece, MarkdownText):
                pieces += self._one_paragraph(piece)
            elif isinstance(piece, str) and self._stood_for:
                parts = enumerate(_STAND_IN.split(piece))
                pieces += (self._stood_for.get(part, part) if k % 2 else part for k, part in parts)
            else:
                pieces.append(piece)
        return tuple(pieces)

    def as_string(self, words: str) -> str:
        """To be worked into a sentence like any string. What is not plain has a stand-in, for `line`."""
        text = ""
        for piece in self.line((words,)):
            if not isinstance(piece, str):
                self._stood_for[key := str(len(self._stood_for))] = piece
                piece = f"\ue002piece{key}\ue003"
            text += piece
        return text

    def _one_paragraph(self, text: MarkdownText) -> Line:
        match self._read[id(text)]:
            case [Paragraph(words=words)]:
                return words
            case []:
                return ()
        where = f"{text.place.file}:{text.place.line}"
        raise InputError(f"{where}: only one paragraph fits here, with no display: put the rest into `say`")

    def paragraphs(self, line: Line) -> list[Block]:
        """Prose, in which the first and the last paragraph of Markdown go on with the words beside them."""
        blocks: list[Block] = []
        for piece in merged(line):
            read = self._read[id(piece)] if isinstance(piece, MarkdownText) else [Paragraph((piece,))]
            match blocks[-1:], read[:1]:
                case [Paragraph() as last], [Paragraph(words=words)]:
                    blocks[-1:] = [replace(last, words=last.words + words), *read[1:]]
                case _, [Paragraph() as first]:
                    blocks += [replace(first, is_new=False), *read[1:]] if first.words != (" ",) else []
                case _:
                    blocks += read
        return blocks

    def blocks(self, blocks: Sequence[Block]) -> tuple[Block, ...]:
        return with_lines(blocks, self.line) if self._read else tuple(blocks)


def numbered(blocks: Sequence[Block], counts: Counter[str]) -> Iterator[Block]:
    for block in blocks:
        match block:
            case Figure() if block.caption:
                counts["figure"] += 1
                yield replace(block, number=counts["figure"])
            case Titled():
                counts[block.kind] += block.kind in ("definition", "example")
                yield replace(block, number=counts[block.kind], blocks=tuple(numbered(block.blocks, counts)))
            case Items():
                yield Items(tuple((label, tuple(numbered(inner, counts))) for label, inner in block.items))
            case _:
                yield block


def _by_file(texts: list[MarkdownText]) -> list[list[MarkdownText]]:
    """The title of an applied theorem comes from that theorem's file."""
    files = dict.fromkeys(text.place.file for text in texts)
    return [[text for text in texts if text.place.file == file] for file in files]
