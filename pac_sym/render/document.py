"""A whole document, in no format yet: the theorems in order, in the user's language and notation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from pac_sym.latex.notation import STANDARD, Notation
from pac_sym.record import Record
from pac_sym.render import exercises
from pac_sym.render.blocks import Appendix, Article, Sheet, terms_in, with_terms
from pac_sym.render.dependence import in_order
from pac_sym.render.foundations import foundations
from pac_sym.render.language import Language
from pac_sym.render.options import EXERCISES, Options
from pac_sym.render.proof import Narrator
from pac_sym.render.statement import statement


@dataclass(frozen=True)
class Document:
    records: Sequence[Record]
    options: Options
    language: Language
    notation: Notation

    def sheets(self) -> list[Sheet]:
        language, options = self.language, self.options
        articles, table = self._articles(), self._table()
        note = Appendix(
            language.word("foundations"), foundations(self.records, language, options.detail), True
        )
        sheets = []
        for kind in options.sheets:
            title = language.word(kind)
            if options.title:
                title = "".join(map(str, language.say("labelled", options.title, title)))
            posed = exercises.posed(articles, language, is_solved=kind != EXERCISES)
            appendices = table if kind == EXERCISES else (note,)
            sheets.append(
                Sheet(title, language.word(f"{kind}_preface"), posed, appendices, kind == EXERCISES)
            )
        return sheets or [Sheet(options.title, "", articles, (*table, note))]

    def _articles(self) -> tuple[Article, ...]:
        tags = count(1)
        articles = []
        for position, record in enumerate(self.records):
            narrator = Narrator(record, self.records[:position], self.language, self.options.detail, tags)
            parts = statement(record, self.language), narrator.tell()
            self.notation.check(terms_in(parts[0] + parts[1]), record.name)
            stated, proof = (with_terms(part, self.notation.renamed) for part in parts)
            articles.append(Article(position + 1, self.language.translated(record.title), stated, proof))
        return tuple(articles)

    def _table(self) -> tuple[Appendix, ...]:
        """A single theorem explains its own symbols, unless the user has more to say of them."""
        if len(self.records) == 1 and not self.notation.meanings:
            return ()
        from pac_sym.render.symbols import table_of_notation

        table = table_of_notation(self.records, self.language, self.notation)
        return (Appendix(self.language.word("notation"), (table,)),) if table.rows else ()


def compose(records: Sequence[Record], options: Options) -> Document:
    language, notation = Language(options.lang), options.notation or STANDARD
    latex, text = {}, {}
    for english, words in language.in_formulas.items():
        space = " " * (english not in ("always", "-Lipschitz"))
        latex[rf"\text{{{space}{english}}}"] = rf"\text{{{space}{words}}}"
        text[rf"\text{{{space}{english}}}"] = words
    signs = notation.signs.with_more(latex, text)
    if options.sheets:
        signs = signs.with_more(*exercises.BLANK_SIGNS)
    return Document(in_order(records), options, language, replace(notation, signs=signs))
