"""One thing that is known at a point of a document, and where it came from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pac_sym.elaborate.shapes import is_bound, is_value, shown
from pac_sym.terms import Symbol, Term

Kind = Literal[
    "definition",  # names a quantity
    "bound",  # confines one quantity, as 0 < ε does
    "condition",  # any other hypothesis
    "claim",  # said to follow, and not proved
    "theorem",  # the conclusion of a theorem
    "result",  # proved
    "convention",
    "written",  # that the left side of a later link has a value. The link that wrote it answers for that
]


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    statement: Term
    kind: Kind
    said: Term  # as the author wrote it, before it was extended to every outcome, argument or index
    line: int | None = None
    head: Term | None = None  # the name that it gives a value
    support: frozenset[Fact] = frozenset()  # what a result was proved from, other results apart
    assuming: tuple[str, ...] = ()
    variables: tuple[Symbol, ...] = ()  # `said` holds for all values of these
    conditions: tuple[Term, ...] = ()  # that meet these
    parameters: frozenset[Symbol] = frozenset()  # a claim holds at other values of these too,
    setting: frozenset[Fact] = frozenset()  # if they meet the hypotheses under which it was made
    unindexed: frozenset[Symbol] = frozenset()  # names in it that may depend on an index without showing it
    is_consequence: bool = False  # it was proved unasked, from a definition
    is_instance: bool = False  # a claim at other values, which the claim as written does not give
    is_occasional: bool = False  # the words say that it holds with some probability, often, or in an event
    may_be_infinite: bool = False  # it was proved for sides that may be +∞, and is cited for real ones
    is_solution: bool = False  # it is the value that a choice comes to, which outlasts the choice
    links: tuple[Term, ...] = ()  # of the chain whose two ends it joins
    domain: Term | None = None  # of the index, if it is about a family whose list ends
    quote: str = ""  # the words or the formula that it was read from
    guesses: tuple[str, ...] = ()  # what `statement` takes for granted beyond the text, in words
    is_for_the_step: bool = False  # it was guessed from the form of one step
    source: Fact | None = None  # that such a guess applies in a way that the text does not vouch for
    certain: Fact | None = None  # if there are guesses, as much of it as the text does state

    @property
    def is_chain(self) -> bool:
        return bool(self.links)

    @property
    def is_hypothesis(self) -> bool:
        return self.kind in ("definition", "bound", "condition")

    @property
    def is_setting(self) -> bool:
        """A hypothesis, or a claim that reads like one: a range, or the value of a name."""
        if self.kind == "result":
            return self.is_consequence or is_bound(self.said)
        return self.is_hypothesis or (
            self.kind == "claim" and (self.head is not None or is_bound(self.said) or is_value(self.said))
        )

    @property
    def text(self) -> str:
        return shown(self.said, self.quote)

    @property
    def forms(self) -> tuple[Fact, ...]:
        return (self,) if self.certain is None else (self, self.certain)

    @property
    def may_hold_always(self) -> bool:
        return not any(fact.is_occasional for fact in (self, *self.support))

    @property
    def is_unproved(self) -> bool:
        behind = (*self.support, *filter(None, [self.source]))
        return self.kind in ("claim", "theorem") or any(fact.is_unproved for fact in behind)


def grounds(facts: Iterable[Fact]) -> frozenset[Fact]:
    """The facts, with each result replaced by what it was proved from."""
    return frozenset(base for fact in facts for base in (fact.support if fact.kind == "result" else [fact]))


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.line or 0, repr(fact.statement)))
