"""What the words around a formula say of its links: how firmly each is claimed, and for what reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pac_sym.elaborate.clauses import Clause, quoted
from pac_sym.elaborate.descriptions import counts
from pac_sym.elaborate.lexicon import CITATION, Word
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Denial, Obligation
from pac_sym.elaborate.roles import Role, is_later_row
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.text import Passage
from pac_sym.reading.document import REFERENCE
from pac_sym.reading.formulas.reading_types import Link, Statement

INDEPENDENCE = ("independent", "independence", "apart", "signs")
_LONGEST_DENIAL = 6  # words


@dataclass(frozen=True, slots=True)
class Surroundings:
    """A sentence, and what the text near it says of all its formulas."""

    passage: Passage
    earlier: Passage | None  # the sentence before
    title: str  # of its block
    labels: tuple[str, ...]  # of the theorem that it states
    is_denied: bool  # a sentence nearby calls something wrong
    is_absurd: bool  # or a contradiction
    supposed_at: int | None  # the sentence that began a proof by contradiction
    is_independent: bool | None  # as its section last said of anything, if it has
    is_foreign: bool

    @property
    def nearby(self) -> list[Passage]:
        return [each for each in (self.earlier, self.passage) if each]

    @property
    def unread(self) -> list[Passage]:
        return [each for each in self.nearby if not each.is_neutral]


@dataclass(frozen=True, slots=True)
class Place:
    around: Surroundings
    clause: Clause
    slot: Slot
    role: Role
    reasons: Sequence[Link]  # that the words after a display give for it


def talked_of(around: Surroundings, notation: Notation) -> frozenset[str]:
    """The names that stand among words which were not read."""
    slots = (
        slot
        for each in around.unread
        for clause in each.clauses
        for slot in clause.slots
        if not counts(clause.tokens, clause.tokens.index(slot))
    )
    readings = (notation.readings[slot.index] for slot in slots if not slot.has_relation)
    return frozenset().union(*(statement.mentions for each in readings for statement in each.statements))


def _denials(place: Place, step: Obligation) -> tuple[Denial, ...]:
    """Unread words such as "infinite" or "opposite". What a later relation says of a name is not denied.

    A "not" is mostly about something else, unless its clause says little more, as "we do not need it" does.
    """
    names, found = frozenset(symbol.name for symbol in step.claim.symbols), list[Denial]()
    clauses = [clause for each in place.around.nearby for clause in each.clauses]
    for clause in clauses[: clauses.index(place.clause) + 1]:
        statements = [s for slot in clause.slots if slot is not place.slot for s in slot.draft.statements]
        related = frozenset[str]().union(*(each.mentions for each in statements if each.links))
        found = [each._replace(names=each.names - related) for each in found]
        names = frozenset[str]().union(*(each.mentions for each in statements)) or names
        is_bare = not clause.slots and len(clause.tokens) <= _LONGEST_DENIAL
        if clause.hints("excluding", "dropped", *["negation"] * is_bare):
            found.append(Denial(quoted(clause), names, not clause.has("excluding")))
    return tuple(found)


def cited_labels(link: Link, passage: Passage) -> list[str]:
    citations = (word for clause in passage.clauses for word in clause.words if CITATION in word)
    return [
        *link.cites,
        *(label for word in citations for label in REFERENCE.findall(word.text) or [word.text]),
    ]


def as_worded(
    step: Obligation, place: Place, statement: Statement, number: int, reason: Sequence[Word]
) -> Obligation:
    """`reason` holds the words beside the link."""
    around, role, link = place.around, place.role, statement.links[number]
    is_claimed = step.is_displayed or role.kind == "conclude" or len(statement.links) > 1
    is_disowned = around.is_denied or around.is_absurd
    is_tentative = role.is_withheld or is_disowned or around.supposed_at is not None
    # A row is a calculation even in a goal or under a false supposition, though it then refutes nothing.
    is_row = is_later_row(statement, number, step.is_displayed) and bool(step.claim.symbols)
    is_excepted = is_tentative and is_row and not is_disowned
    is_tentative = (is_tentative and not is_excepted) or link.skips_rows or bool(link.senses)
    words = [*reason, *(word for clause in around.passage.clauses for word in clause.words)]
    # An inequality "for large n" may fail at every value that is tried.
    is_eventual = link.sign != "=" and any("eventual" in word for word in words)
    is_last = number + 1 == len(statement.links)
    # What exists need only meet the last link. The others work its left side out.
    is_tentative = is_tentative or is_eventual or (role.is_existential and is_last)
    nearby = [clause for each in around.nearby for clause in each.clauses]
    said = [word for clause in nearby for word in (clause.opener, *clause.words) if word]
    is_sampled = any("sampling" in word for word in (*said, *reason))
    return replace(
        step,
        ends_chain=is_last and role.kind != "suppose",
        is_defining=len(statement.links) == 1 and not step.is_later_link and _defines(place),
        is_hinted=any("method" in word for word in words),
        words=" ".join([around.title, *(word.text for word in (*said, *reason))]),
        speaks_of_independence=bool(around.is_independent)
        or (is_sampled and around.is_independent is None and not step.is_about_unread_variables)
        or any(word.classes.intersection(INDEPENDENCE) for word in reason),
        is_firm=(is_claimed or statement.joiner in ("implies", "iff")) and not is_tentative,
        is_in_passing=not (is_claimed or is_tentative) and role.kind != "suppose",
        is_hedged=is_excepted
        or role.is_existential
        or (role.is_limited and not step.is_later_link)
        or bool(link.presumed_random)
        or any(word.classes & {"vague", "sometimes"} for word in words),
        denials=() if is_row else _denials(place, step),
        is_clear=not around.unread and not around.is_foreign,
        is_in_a_reductio=around.supposed_at is not None,
        is_absurd=around.is_absurd and is_last and not step.claim.symbols,
    )


def _defines(place: Place) -> bool:
    """As "the variance is defined as follows: …" and "we say that X is tame if …" do."""
    clauses = place.around.passage.clauses
    before = clauses[: clauses.index(place.clause) + 1]
    is_first = not any(clause.relations for clause in before[:-1])
    openers = [clause.opener for clause in before if clause.opener]
    is_drawn = any(is_word(word, "then", "conclude") and "stating" not in word for word in openers)
    return is_first and not is_drawn and any("naming" in word for word in openers)
