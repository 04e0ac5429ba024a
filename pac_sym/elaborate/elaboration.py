"""Going through a document in order, sentence by sentence and clause by clause."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pac_sym.budget import stop_if_cancelled
from pac_sym.elaborate.argument import Argument
from pac_sym.elaborate.clauses import Clause
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.hypotheses import Hypotheses
from pac_sym.elaborate.lexicon import lexicon_of
from pac_sym.elaborate.lifetimes import Hold
from pac_sym.elaborate.links import Links
from pac_sym.elaborate.listening import Listener
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.places import INDEPENDENCE, Place, Surroundings
from pac_sym.elaborate.reasons import afterwards
from pac_sym.elaborate.roles import role_of
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.settings import Settings
from pac_sym.elaborate.text import Passage
from pac_sym.elaborate.theorems import Theorems
from pac_sym.reading.document import Boundary, Directive, Document, Formula, Item, Notice, Position
from pac_sym.reading.failures import failure_notice

NOWHERE = Position("", 0, 0)  # of the settings


class Elaboration:
    """`relations` has one entry for each relation sign, in the order in which they are understood."""

    def __init__(
        self,
        document: Document,
        settings: Settings,
        on_sentence: Callable[["Elaboration"], None] | None = None,
    ) -> None:
        """`on_sentence` may judge the relations so far."""
        self.notices: list[Notice] = []
        self._lexicon, is_known = lexicon_of(document)
        document = replace(document, items=tuple(_with_assumptions(document, settings)))
        self.notation = notation = Notation(document, self._lexicon)
        self.conventions = Conventions(settings.conventions, notation, not is_known)
        self._is_foreign = not is_known
        self._scoping = Scoping()
        self._argument = Argument(self._scoping)
        self._listener = Listener(self._scoping, notation, settings.log_base, not is_known)
        self.notices += [notice for reading in notation.readings.values() for notice in reading.notices]
        self._hypotheses = Hypotheses(
            self._scoping, self._listener, self._argument, self.conventions, notation
        )
        self._links = Links(
            self._lexicon,
            notation,
            self.conventions,
            self._scoping,
            self._listener,
            self._hypotheses,
            self.notices,
        )
        self.relations = self._links.relations
        self._theorem_labels: tuple[str, ...] = ()
        self._supposed_at: int | None = None  # the sentence that began a proof by contradiction
        self._earlier: Passage | None = None
        self._is_independent: bool | None = None
        self._block_title = ""
        self.theorems = theorems = Theorems(notation)
        for number, each in enumerate(notation.text):
            stop_if_cancelled()
            if on_sentence:
                on_sentence(self)
            if isinstance(each, Boundary):
                self._cross(each)
                continue
            before = self._listener.scope() if theorems.stating else None
            following = notation.text[number + 1 : number + 2]
            self._read(each, next((p for p in following if isinstance(p, Passage)), None))
            if before:
                with self._between_steps(NOWHERE):
                    theorems.read(each, before, self._listener.scope(), self._listener.base)
        theorems.close(len(self.relations))

    def _cross(self, boundary: Boundary) -> None:
        title = self._lexicon.words(boundary.title)
        is_proof = boundary.kind == "proof" and boundary.opens
        theorem, is_cited = self.theorems.match(boundary, title) if is_proof else (None, False)
        self.theorems.cross(boundary, len(self.relations), theorem)
        with self._between_steps(boundary.position):
            self._scoping.cross(boundary, theorem.position if theorem else None, is_cited)
        self._argument.cross(boundary)
        self._theorem_labels = boundary.labels if boundary.opens else ()
        if boundary.kind != "other":
            self._links.start_afresh()
            self._supposed_at = None
        self._block_title = "" if boundary.kind == "section" else boundary.title
        if boundary.kind == "section":
            self._listener.start_section()
            self._is_independent = None
            if any("proof" in word for word in title):
                self._scoping.withdraw_claims()
            self._argument.open_section(title)

    def _read(self, passage: Passage, following: Passage | None) -> None:
        scoping = self._scoping
        nearby = [each for each in (self._earlier, passage, following) if each and not each.is_directive]
        is_denied = any(each.has("denial") for each in nearby)
        for each in (each for each in (passage, following) if each and each.has(*INDEPENDENCE)):
            self._is_independent = not each.has("negation", "qualified", "denial")
        if self._is_independent is None and passage.has("qualified") and passage.has("variable", "be"):
            self._is_independent = False
        is_opening = passage.has("absurd") and _supposes(passage)
        is_absurd = not is_opening and any(
            each.has("absurd") and not _supposes(each) for each in (passage, following) if each
        )
        slots = [slot for clause in passage.clauses for slot in clause.slots]
        position = slots[0].formula.positions[0] if slots else NOWHERE
        with self._between_steps(position):
            self._listener.enter(passage)
            self._argument.open_sentence(passage)
        if passage.is_directive and not (passage.is_understood and passage.is_neutral):
            message = "these words are not understood, so what they describe is left open"
            self.notices.append(Notice(position, "directive", message))
        self._supposed_at = scoping.sentence if is_opening else self._supposed_at
        around = Surroundings(
            passage,
            self._earlier,
            self._block_title,
            self._theorem_labels,
            is_denied,
            is_absurd,
            self._supposed_at,
            self._is_independent,
            self._is_foreign,
        )
        for clause in _in_order(passage.clauses):
            with self._between_steps(position):
                self._argument.open_clause(passage, clause)
                self._listener.hear(passage, clause)
                self._hypotheses.describe(passage, clause, self._is_foreign)
            for slot in clause.slots:
                with self._between_steps(position):
                    role = role_of(
                        passage, clause, slot, self.notation.readings[slot.index], self._is_foreign
                    )
                    is_reasoned = slot.formula.is_display and not is_denied
                    reasons = (
                        afterwards(passage, clause, following, self.notation.readings) if is_reasoned else ()
                    )
                    self._links.take(Place(around, clause, slot, role, reasons))
        with self._between_steps(position):
            self._argument.close_sentence(passage)
            if passage.has("absurd") and not is_opening:
                scoping.doubt(Hold.INTRODUCED if self._supposed_at is None else Hold.SUPPOSED)
                scoping.doubt_recent_definitions()
                scoping.leave_from(scoping.sentence if self._supposed_at is None else self._supposed_at)
                self._supposed_at = None
        self._earlier = self._earlier if passage.is_directive else passage

    @contextmanager
    def _between_steps(self, position: Position) -> Iterator[None]:
        """After a failure here, no fact is known to be in force, and none is known to be absent."""
        try:
            yield
        except Exception as error:
            self._scoping.forget()
            self._scoping.unread |= {symbol.name for symbol in self.conventions.symbols}
            self.notices.append(failure_notice(position, error))


def _supposes(passage: Passage) -> bool:
    """As "then A, contradicting the assumption" does not."""
    modes = (clause.mode for clause in passage.clauses if clause.mode in ("suppose", "conclude"))
    return passage.has("suppose") and next(modes, "suppose") == "suppose"


def _with_assumptions(document: Document, settings: Settings) -> Iterator[Item]:
    """What a directive or a setting says follows a bare directive, so that it is read like any other text."""
    for text in settings.assumptions:
        yield Directive("assume", NOWHERE)
        yield Formula(text, (NOWHERE,) * len(text), False)
    for item in document.items:
        if isinstance(item, Directive) and item.fact:
            yield from (replace(item, fact=None), item.fact)
        else:
            yield from (item, *item.sentence) if isinstance(item, Directive) else (item,)


def _in_order(clauses: Sequence[Clause], host: Clause | None = None) -> Iterator[Clause]:
    """A condition or a reason that stands after its statement is taken first."""
    for clause in clauses:
        if clause.host is host:
            yield from _in_order(clauses, clause)
            yield clause
