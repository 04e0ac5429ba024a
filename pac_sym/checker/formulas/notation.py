"""Reading every formula of a document, in the light of all the others."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pac_sym.checker.document import Boundary, Directive, Document, Formula, Notice, Position, Prose
from pac_sym.checker.formulas import cues
from pac_sym.checker.formulas.chains import Splitter
from pac_sym.checker.formulas.customs import Key, key_of, parameters_of
from pac_sym.checker.formulas.lexing import Lexer, Note
from pac_sym.checker.formulas.randomness import EXTRA, Randomness
from pac_sym.checker.formulas.reading_types import Link, Problem, Reading, Statement, is_opaque
from pac_sym.checker.formulas.signs import depths
from pac_sym.checker.formulas.slips import PAIRS, SLIP, UNCLOSED, UNOPENED, with_slips_marked
from pac_sym.checker.formulas.statements import StatementReader, position_in
from pac_sym.checker.formulas.tidying import tidied
from pac_sym.checker.formulas.usage import Usage, declared_vectors, with_plain_p
from pac_sym.checker.formulas.vectors import shown_numbers, shown_vectors, with_vectors
from pac_sym.latex.cursor import MAX_NESTING
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.terms import Term, TermError


@dataclass(slots=True)
class _Lexed:
    formula: Formula
    tokens: list[Token] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    problem: Problem | None = None

    def slips(self, ending: str = "") -> list[Token]:
        return [token for token in self.tokens if token.kind == SLIP and token.value.endswith(ending)]


class Notation:
    """A document's formulas in `readings`, by their index in its items, and the names that they share."""

    def __init__(self, document: Document) -> None:
        lexed = {index: _lexed(formula) for index, formula in _formulas(document)}
        _excuse_shared_brackets(list(lexed.values()))
        self._usage = Usage(each.tokens for each in lexed.values())
        drafts = self._drafts(document, lexed)
        terms = [term for draft in drafts.values() for term in _terms(draft)]
        sections = _sections(document, drafts)
        by_section = [[term for index in section for term in _terms(drafts[index])] for section in sections]
        self._randomness = Randomness(by_section, *_said(document, drafts))
        declared = {index: declared_vectors(each.tokens, self._usage) for index, each in lexed.items()}
        for index, key in _called_arrays(document, drafts):
            declared[index].add(key)
        self._vectors = frozenset(shown_vectors(terms).union(*declared.values()))
        self.readings: dict[int, Reading] = {}
        for number, (section, local) in enumerate(zip(sections, by_section, strict=True)):
            vectors = self._vectors
            if vectors:  # a long document uses x for a vector in one section and for a number in the next
                shown = shown_vectors(local).union(*(declared[index] for index in section))
                vectors = (vectors - shown_numbers(local)) | shown
            for index in section:
                self.readings[index] = _finished(drafts[index], self._randomness, number, vectors)

    def read(self, latex: str, position: Position | None = None) -> Reading:
        """One more formula, such as an assumption, with the document's names."""
        place = position or Position("", 1, 1)
        text = latex.strip().strip("$")
        positions = tuple(replace(place, column=place.column + offset) for offset in range(len(text)))
        draft = self._draft(_lexed(Formula(text, positions, False)), StatementReader(self._usage))
        return _finished(draft, self._randomness.extended(_terms(draft)), EXTRA, self._vectors)

    def _drafts(self, document: Document, lexed: dict[int, _Lexed]) -> dict[int, Reading]:
        """A formula that opens with a sign continues the one next to it, or else the last display."""
        reader, drafts = StatementReader(self._usage), {}
        last_displayed, is_adjacent = None, False
        for index, item in enumerate(document.items):
            if isinstance(item, Formula):
                if not is_adjacent:
                    reader.last_side = last_displayed if item.is_display else None
                drafts[index] = self._draft(lexed[index], reader)
                last_displayed, is_adjacent = reader.last_side if item.is_display else last_displayed, True
            elif index in lexed:
                drafts[index] = self._draft(lexed[index], StatementReader(self._usage))
            elif isinstance(item, Boundary):
                last_displayed, is_adjacent = None, False
            elif isinstance(item, Prose) and item.text.strip():
                is_adjacent = False
        return drafts

    def _draft(self, lexed: _Lexed, reader: StatementReader) -> Reading:
        formula = lexed.formula
        if lexed.problem:
            reader.last_side = None
            return Reading((Statement((), lexed.problem.position, formula.text, problem=lexed.problem),))
        splitter = Splitter(formula.text, with_plain_p(lexed.tokens, self._usage), formula.is_display)
        statements = reader.statements(formula, splitter.chains, lexed.notes + splitter.notes)
        notices = (
            Notice(position_in(formula, slip.start), "malformed", slip.value) for slip in lexed.slips()
        )
        return Reading(tuple(statements), tuple(notices))


def read_formulas(document: Document) -> dict[int, Reading]:
    """The reading of each formula, and of each directive's fact, by its index in `document.items`."""
    return Notation(document).readings


def _sections(document: Document, drafts: dict[int, Reading]) -> list[list[int]]:
    sections: list[list[int]] = [[]]
    for index, item in enumerate(document.items):
        if isinstance(item, Boundary) and item.kind == "section":
            sections.append([])
        elif index in drafts:
            sections[-1].append(index)
    return sections


def _finished(draft: Reading, randomness: Randomness, section: int, vectors: frozenset[Key]) -> Reading:
    return replace(
        draft, statements=tuple(_typed(each, randomness, section, vectors) for each in draft.statements)
    )


def _typed(statement: Statement, randomness: Randomness, section: int, vectors: frozenset[Key]) -> Statement:
    """The statement with its random names and its vectors marked."""
    held = frozenset(quantifier.variable for quantifier in statement.quantifiers)
    if statement.links and statement.links[0].claim is not None:
        held |= parameters_of([link.claim for link in statement.links if link.claim is not None])

    def typed(term: Term) -> Term:
        return with_vectors(randomness.applied(term, held, section), vectors)

    def link_of(link: Link) -> Link:
        left, right, claim = (None if t is None else typed(t) for t in (link.left, link.right, link.claim))
        symbols = {symbol for term in (left, right) if term is not None for symbol in term.symbols}
        return replace(
            link,
            left=left,
            right=right,
            claim=claim,
            refutable=claim is not None and not any(map(is_opaque, claim.symbols)),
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
        return replace(statement, links=(), conditions=(), term=None, problem=problem)


def _formulas(document: Document) -> Iterator[tuple[int, Formula]]:
    for index, item in enumerate(document.items):
        if isinstance(item, Formula):
            yield index, item
        elif isinstance(item, Directive) and item.fact:
            yield index, item.fact


def _lexed(formula: Formula) -> _Lexed:
    try:
        lexer = Lexer(formula.text)
        if max(depths(lexer.tokens), default=0) > MAX_NESTING:
            raise ParseError(f"the formula is nested more than {MAX_NESTING} deep")
    except ParseError as error:
        problem = Problem(position_in(formula, error.position), f"unsupported notation: {error.cause}", False)
        return _Lexed(formula, problem=problem)
    return _Lexed(formula, with_slips_marked(tidied(lexer.tokens), lexer.has_blank_fence), lexer.notes)


def _excuse_shared_brackets(formulas: list[_Lexed]) -> None:
    """A bracket may open in one formula and close in the next, or belong to the sentence around."""
    excused: list[tuple[_Lexed, Token]] = []
    for number, lexed in enumerate(formulas):
        opened = lexed.slips(UNCLOSED)
        for later in formulas[number + 1 : number + 3] if opened else []:
            closed = later.slips(UNOPENED)
            is_alike = lexed.formula.is_display == later.formula.is_display
            if is_alike and [PAIRS[slip.value.split()[1]] for slip in opened] == [
                slip.value.split()[1] for slip in closed[::-1]
            ]:
                excused += [(lexed, slip) for slip in opened] + [(later, slip) for slip in closed]
        if not lexed.formula.is_display and len(lexed.tokens) <= 2:
            excused += [(lexed, slip) for slip in lexed.slips()]
    for lexed, slip in excused:
        lexed.tokens = [replace(token, kind="fence") if token == slip else token for token in lexed.tokens]


def _terms(reading: Reading) -> Iterator[Term]:
    for statement in reading.statements:
        yield from statement.conditions
        if statement.term is not None:
            yield statement.term
        for link in statement.links:
            parts = (link.left, link.right) if link.claim is None else (link.claim,)
            yield from (part for part in parts if part is not None)


def _said(document: Document, drafts: dict[int, Reading]) -> tuple[set[Key], set[Key]]:
    """The names that the text calls random or learned, or gives a law, and those that it calls constant."""
    random: set[Key] = set()
    fixed: set[Key] = set()
    for _, key, statement, before, after in _subjects(document, drafts):
        has_law = bool(statement.links) and statement.links[0].sign == "~"
        is_learned = cues.LEARNED_BEFORE.search(before) or cues.LEARNED_AFTER.match(after)
        if has_law or is_learned or cues.RANDOM_BEFORE.search(before) or cues.RANDOM_AFTER.match(after):
            random.add(key)
        elif cues.FIXED_BEFORE.search(before) or cues.FIXED_AFTER.match(after):
            fixed.add(key)
    return random, fixed


def _called_arrays(document: Document, drafts: dict[int, Reading]) -> Iterator[tuple[int, Key]]:
    """The names that the text calls vectors or matrices. In "matrices A and B" that covers the whole list."""
    run: list[tuple[int, Key]] = []
    is_called = False
    for index, key, _, before, after in _subjects(document, drafts):
        if run and index != run[-1][0] and (index - run[-1][0] > 2 or not _is_listing(before)):
            run, is_called = [], False
        run.append((index, key))
        is_called = is_called or bool(cues.ARRAY_BEFORE.search(before))
        if is_called or cues.ARRAY_AFTER.match(after):
            yield from run[-1:] if is_called else run


def _is_listing(words: str) -> bool:
    return words.strip() == "," or bool(cues.AND.fullmatch(words))


def _subjects(
    document: Document, drafts: dict[int, Reading]
) -> Iterator[tuple[int, Key, Statement, str, str]]:
    """Each name that opens a statement, with the words just before and after its formula."""
    for index, draft in drafts.items():
        before, after = (
            item.text
            if 0 <= at < len(document.items) and isinstance(item := document.items[at], Prose)
            else ""
            for at in (index - 1, index + 1)
        )
        for statement in draft.statements:
            subject = statement.links[0].left if statement.links else statement.term
            if subject is not None and subject.op == "symbol" and not is_opaque(subject.data):
                yield index, key_of(subject.data), statement, before[-60:], after
