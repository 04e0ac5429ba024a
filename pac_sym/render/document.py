"""A whole document, in no format yet: the theorems in order, in the user's language and notation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING

from pac_sym.latex.notation import STANDARD, Notation
from pac_sym.record import Prose, Record, Section
from pac_sym.render import exercises
from pac_sym.render.authored import Authored, numbered
from pac_sym.render.blocks import (
    Appendix,
    Article,
    Block,
    Heading,
    Items,
    Line,
    Paragraph,
    Placement,
    Sheet,
    terms_in,
    with_terms,
)
from pac_sym.render.dependence import in_order
from pac_sym.render.foundations import foundations
from pac_sym.render.language import Language
from pac_sym.render.options import EXERCISES, Options
from pac_sym.render.proof import Narrator
from pac_sym.render.statement import statement

if TYPE_CHECKING:
    from pac_sym.render.lecture import Lecture


@dataclass(frozen=True)
class Document:
    records: Sequence[Record]
    options: Options
    language: Language
    notation: Notation
    authored: Authored
    lecture: Lecture | None

    @property
    def numbers_theorems(self) -> bool:
        return len(self.records) > 1 or self.lecture is not None

    def sheets(self) -> list[Sheet]:
        language, options, lecture = self.language, self.options, self.lecture
        title: Line = (options.title,) if options.title else lecture.title if lecture else ()
        byline = lecture.byline if lecture else ()
        body, table, references, note = tuple(self._body()), self._table(), self._references(), self._note()
        sheets = [
            Sheet(
                language.say("labelled", title, language.word(kind)) if title else language.say(kind),
                byline,
                language.word(f"{kind}_preface"),
                tuple(exercises.posed(body, language, is_solved=kind != EXERCISES)),
                (*table, *references) if kind == EXERCISES else (*references, *note),
                kind == EXERCISES,
            )
            for kind in options.sheets
        ]
        return sheets or [Sheet(title, byline, "", body, (*table, *references, *note))]

    def _body(self) -> Iterator[Block | Article]:
        own = self.lecture.body if self.lecture else [Placement(record.name, 0) for record in self.records]
        top = min((block.level for block in own if isinstance(block, Heading)), default=1)
        tags = (number for number in count(1) if f"({number})" not in self.authored.tags)
        positions, counts = count(), Counter[str]()
        for block in own:
            if isinstance(block, Placement):
                yield from self._theorem(next(positions), tags, counts)
            elif isinstance(block, Heading):
                yield replace(block, level=block.level - top + 1)
            else:
                yield from numbered([block], counts)

    def _theorem(self, position: int, tags: Iterator[int], counts: Counter[str]) -> list[Block | Article]:
        record, language, authored = self.records[position], self.language, self.authored
        narrator = Narrator(record, self.records[:position], language, self.options.detail, tags, authored)
        setting = tuple(replace(item, meaning=authored.as_string(item.meaning)) for item in record.setting)
        parts = (
            tuple(self._aside(record.foreword)),
            statement(replace(record, setting=setting), language),
            narrator.tell(),
            tuple(self._aside(record.afterword)),
        )
        self.notation.check(terms_in(sum(parts, ())), record.name)
        before, stated, proof, after = (
            tuple(numbered(authored.blocks(with_terms(part, self.notation.renamed)), counts))
            for part in parts
        )
        return [*before, Article(position + 1, language.translated(record.title), stated, proof), *after]

    def _aside(self, entries: Sequence[Prose | Section]) -> Iterator[Block]:
        """Each `say` outside the proof is a paragraph."""
        heading = ""
        for entry in entries:
            if isinstance(entry, Section):
                yield from [Paragraph((), heading, True)] * bool(heading)
                heading = self.authored.as_string(self.language.translated(entry.title)).rstrip(".。")
            elif blocks := self.authored.paragraphs(self.language.prose(entry.pieces)):
                if isinstance(blocks[0], Paragraph):
                    blocks[0] = Paragraph(blocks[0].words, heading, True)
                elif heading:
                    yield Paragraph((), heading, True)
                heading = ""
                yield from blocks
        yield from [Paragraph((), heading, True)] * bool(heading)

    def _references(self) -> tuple[Appendix, ...]:
        works = enumerate(self.authored.references.values(), 1)
        items = Items(tuple((f"[{number}]", (Paragraph(words),)) for number, words in works))
        return (Appendix(self.language.word("references_heading"), (items,)),) if items.items else ()

    def _note(self) -> tuple[Appendix, ...]:
        if not self.records:
            return ()
        blocks = foundations(self.records, self.language, self.options.detail, not self.authored.is_empty)
        return (Appendix(self.language.word("foundations"), blocks, True),)

    def _table(self) -> tuple[Appendix, ...]:
        """A single theorem explains its own symbols, unless the user has more to say of them."""
        if len(self.records) < (1 if self.notation.meanings else 2):
            return ()
        from pac_sym.render.symbols import table_of_notation

        table = table_of_notation(self.records, self.language, self.notation)
        return (Appendix(self.language.word("notation"), (table,)),) if table.rows else ()


def compose(records: Sequence[Record], options: Options, lecture: Lecture | None = None) -> Document:
    """A lecture has a placement for each of the records, and they keep its order."""
    language, notation = Language(options.lang), options.notation or STANDARD
    latex, text = {}, {}
    for english, words in language.in_formulas.items():
        space = " " * (english not in ("always", "-Lipschitz"))
        latex[rf"\text{{{space}{english}}}"] = rf"\text{{{space}{words}}}"
        text[rf"\text{{{space}{english}}}"] = words
    signs = notation.signs.with_more(latex, text)
    if options.sheets:
        signs = signs.with_more(*exercises.BLANK_SIGNS)
    ordered = records if lecture else in_order(records)
    notation = replace(notation, signs=signs)
    return Document(ordered, options, language, notation, Authored(ordered, lecture), lecture)
