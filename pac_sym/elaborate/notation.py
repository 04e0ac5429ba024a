"""Reading every formula of a document, in the light of all the others."""

from collections.abc import Iterator
from dataclasses import replace

from pac_sym.budget import stop_if_cancelled
from pac_sym.elaborate.arrays import Arrays, Kind, Name, carriers, is_read_by_guess
from pac_sym.elaborate.arrays.listed import has_listed
from pac_sym.elaborate.customs import held_in, parameters_of
from pac_sym.elaborate.lexicon import Lexicon
from pac_sym.elaborate.randomness import Randomness
from pac_sym.elaborate.shapes import symbols_of
from pac_sym.elaborate.text import said_dependence, said_kinds, says_other_norm, text_of
from pac_sym.elaborate.unfolding import Unfolding
from pac_sym.elaborate.unfolding.events import named_events
from pac_sym.reading.document import Boundary, Document, Formula, Notice, Prose
from pac_sym.reading.formulas.chains import Splitter
from pac_sym.reading.formulas.lexed import Lexed, lexed_formulas
from pac_sym.reading.formulas.parse_cases import FormulaReader
from pac_sym.reading.formulas.reading_types import Link, Problem, Reading, Statement, is_opaque
from pac_sym.reading.formulas.sides import Side, position_in
from pac_sym.reading.formulas.signs import VARIANT, kind_at, split
from pac_sym.reading.formulas.skipped import failed
from pac_sym.reading.formulas.statements import StatementReader
from pac_sym.reading.formulas.usage import Usage, with_plain_p
from pac_sym.reading.formulas.written import occurrences
from pac_sym.terms import Symbol, Term, TermError


class Notation:
    """A document's formulas in `readings`, by their index in its items, and the names that they share."""

    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        self._lexed = lexed = lexed_formulas(document)
        self._usage = usage = Usage(each.tokens for each in lexed.values())
        drafts = self._drafts(document, lexed)
        self.text = text_of(document, drafts, lexicon)
        drafts |= dict(named_events(self.text, drafts))
        sections = _sections(document, drafts)
        self._section_of = {index: number for number, section in enumerate(sections) for index in section}
        by_section = [[term for index in section for term in _terms(drafts[index])] for section in sections]
        symbols = symbols_of(term for terms in by_section for term in terms)
        random, fixed, learned = said_dependence(self.text, symbols)
        random |= {key for draft in drafts.values() for key in _drawn_given(draft, usage)}
        fixed |= {(name, True) for name in usage.listed - usage.timed}
        self._randomness = Randomness(by_section, random, fixed, usage.timed, learned)
        called: list[dict[Name, Kind]] = [{} for _ in sections]
        for index, draft in drafts.items():
            called[self._section_of[index]] |= dict.fromkeys(_ordered_as_matrices(draft), "matrix")
        for index, name, kind in said_kinds(self.text, symbols):
            called[self._section_of[index]][name] = kind
        self.arrays = Arrays(by_section, called, says_other_norm(self.text))
        self.readings: dict[int, Reading] = {}
        for index, number in self._section_of.items():
            try:
                self.readings[index] = _finished(drafts[index], self._randomness, number, self.arrays)
            except Exception as error:
                self.readings[index] = failed(lexed[index].formula, error)

    def typed(self, term: Term, index: int) -> Term:
        """As it would be read in the formula with this index."""
        section = self._section_of[index]
        return self.arrays.typed(self._randomness.applied(term, frozenset(), section), section)

    def is_known_fixed(self, symbol: Symbol) -> bool:
        return self._randomness.is_known_fixed(symbol)

    def is_called(self, symbol: Symbol) -> bool:
        """Whether it is a usual letter for a function, or some formula applies a name that is spelled so."""
        return symbol.name in ("f", "g", "h") or any(stem.name == symbol.name for stem in self._usage.called)

    def kind_of(self, name: Name, index: int) -> Kind | None:
        return self.arrays.kind_of(name, self._section_of[index])

    def names(self) -> Iterator[tuple[Side, tuple[str, ...]]]:
        """Each place where a name is written, and what it may be called: with its subscript, or without."""
        labeller = FormulaReader("", [], self._usage)
        for lexed in self._lexed.values():
            for written in occurrences(lexed.tokens):
                stem = self._usage.canonical(written.stem)
                whole = replace(stem, subscripts=labeller.labels(lexed.tokens, written) or ())
                end = written.end if written.subscript is None else written.subscript - 1
                yield Side(lexed.formula, lexed.tokens[written.start : end]), (whole.name, stem.name)

    def _drafts(self, document: Document, lexed: dict[int, Lexed]) -> dict[int, Reading]:
        """A formula that opens with a sign continues the one next to it, or else the last display."""
        reader, of_directives, drafts = StatementReader(self._usage), StatementReader(self._usage), {}
        last_displayed, is_adjacent, unfolding = None, False, Unfolding(self._usage)
        for index, item in enumerate(document.items):
            if isinstance(item, Formula):
                if not is_adjacent:
                    reader.last_side = last_displayed if item.is_display else None
                drafts[index] = self._draft(lexed[index], reader, unfolding)
                last_displayed, is_adjacent = reader.last_side if item.is_display else last_displayed, True
            elif index in lexed:
                of_directives.last_side = None
                drafts[index] = self._draft(lexed[index], of_directives, unfolding)
            elif isinstance(item, Boundary):
                last_displayed, is_adjacent = None, False
                if item.kind == "section":
                    unfolding.begin_section()
            elif isinstance(item, Prose) and item.text.strip():
                is_adjacent = False
        return drafts

    def _draft(self, lexed: Lexed, reader: StatementReader, unfolding: Unfolding) -> Reading:
        stop_if_cancelled()
        try:
            if lexed.skipped is None:
                return unfolding.of(self._recalled(lexed, reader))
            reading = lexed.skipped
        except Exception as error:  # one formula must not cost the others
            reading = failed(lexed.formula, error)
        reader.last_side = None
        return reading

    def _recalled(self, lexed: Lexed, reader: StatementReader) -> Reading:
        before = reader.last_side or Side(lexed.formula, ())
        key = lexed.formula, tuple(lexed.tokens), reader.last_side and (before.formula, tuple(before.tokens))
        reading, reader.last_side = reader.recollection.recall(
            (key, tuple(lexed.notes)),
            [*before.tokens, *lexed.tokens],
            lambda: (self._parsed(lexed, reader), reader.last_side),
        )
        return reading

    def _parsed(self, lexed: Lexed, reader: StatementReader) -> Reading:
        formula = lexed.formula
        splitter = Splitter(formula.text, with_plain_p(lexed.tokens, self._usage), formula.is_display)
        statements = reader.statements(formula, splitter.chains, lexed.notes + splitter.notes)
        notices = (
            Notice(position_in(formula, slip.start), "malformed", slip.value) for slip in lexed.slips()
        )
        return Reading(tuple(statements), tuple(notices))


def _sections(document: Document, drafts: dict[int, Reading]) -> list[list[int]]:
    sections: list[list[int]] = [[]]
    for index, item in enumerate(document.items):
        if isinstance(item, Boundary) and item.kind == "section":
            sections.append([])
        elif index in drafts:
            sections[-1].append(index)
    return sections


def _finished(draft: Reading, randomness: Randomness, section: int, arrays: Arrays) -> Reading:
    return replace(
        draft, statements=tuple(_typed(each, randomness, section, arrays) for each in draft.statements)
    )


def _typed(statement: Statement, randomness: Randomness, section: int, arrays: Arrays) -> Statement:
    """The statement with its random names and its vectors marked."""
    claims = [link.claim for link in statement.links if link.claim is not None]
    held = held_in(claims, [quantifier.variable for quantifier in statement.quantifiers])
    if claims and statement.links[0].claim is not None:
        held |= parameters_of(claims)
    known: dict[int, Term] = {}  # by id, since equal terms may be spelled apart

    def typed(term: Term) -> Term:
        return arrays.typed(randomness.applied(term, held, section, known), section)

    def link_of(link: Link) -> Link:
        left, right, claim = (None if t is None else typed(t) for t in (link.left, link.right, link.claim))
        symbols = {symbol for term in (left, right) if term is not None for symbol in term.symbols}
        return replace(
            link,
            left=left,
            right=right,
            claim=claim,
            grounds=tuple(map(link_of, link.grounds)),
            refutable=claim is not None
            and not any(is_opaque(s) or VARIANT in s.name for s in claim.symbols)
            and not is_read_by_guess(claim)
            and not (link.claim is not None and has_listed(link.claim))
            and arrays.is_refutable(claim, section),
            alternatives=tuple(
                replace(other, left=typed(other.left), right=typed(other.right), claim=typed(other.claim))
                for other in link.alternatives
            ),
            presumed_random=frozenset(filter(randomness.is_presumed, symbols)),
        )

    try:
        return replace(
            statement,
            links=tuple(map(link_of, statement.links)),
            conditions=tuple(map(typed, statement.conditions)),
            term=None if statement.term is None else typed(statement.term),
        )
    except TermError as error:
        problem = Problem(statement.position, f"unsupported notation: {error}", False)
        links = tuple(
            Link(None, link.sign, None, None, link.position, link.source, problem=problem, refutable=False)
            for link in statement.links
        )
        return replace(statement, links=links, conditions=(), term=None, problem=problem)


def _drawn_given(reading: Reading, usage: Usage) -> Iterator[tuple[str, bool]]:
    """The θ of θ | X ∼ …, which is random though its law is not read."""
    for link in (link for statement in reading.statements for link in statement.links):
        drawn, *given = split(link.written[0].tokens, ("|",)) if link.sign == "~" and link.written else [[]]
        for written in occurrences(drawn) if len(given) == 1 else ():
            if kind_at(drawn, written.start - 1) in ("end", ",", "("):
                yield usage.canonical(written.stem).name, written.subscript is not None


def _ordered_as_matrices(reading: Reading) -> Iterator[Name]:
    for link in (link for statement in reading.statements for link in statement.links):
        if link.sign == "approx" and (r"\prec" in link.source or r"\succ" in link.source):
            yield from (
                name for side in (link.left, link.right) if side is not None for name in carriers(side)
            )


def _terms(reading: Reading) -> Iterator[Term]:
    for statement in reading.statements:
        yield from statement.conditions
        if statement.term is not None:
            yield statement.term
        for link in statement.links:
            parts = (link.left, link.right) if link.claim is None else (link.claim,)
            yield from (part for part in parts if part is not None)
