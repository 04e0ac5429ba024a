"""The record of a finished derivation, from which documents are made.

A `Step` or a `Conclusion` cannot exist without the kernel's theorem for exactly its statement, so whatever
prints one prints something proved.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pac_sym.kernel import Refusal, Theorem
from pac_sym.terms import REALS, Symbol, Term, always, forall


def as_hypothesis(statement: Term) -> Term:
    """What is assumed about random quantities is assumed at every outcome."""
    return always(statement) if statement.sources else statement


@dataclass(frozen=True)
class Place:
    file: str
    line: int


class MarkdownText(str):
    """Words to be read as Markdown. Any other string is plain text."""

    place: Place

    def __new__(cls, text: str, place: Place) -> Self:
        words = super().__new__(cls, text)
        words.place = place
        return words


@dataclass(frozen=True, eq=False)
class Assumption:
    statements: tuple[Term, ...]
    meaning: str
    place: Place
    carried: bool = False  # by the assumptions of a SymPy symbol

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return tuple(map(as_hypothesis, self.statements))


@dataclass(frozen=True, eq=False)
class Definition:
    symbol: Symbol
    parameters: tuple[Symbol, ...]
    equation: Term
    meaning: str
    place: Place

    @property
    def statements(self) -> tuple[Term, ...]:
        return (self.equation,)

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        statement = self.equation
        for parameter in reversed(self.parameters):
            statement = forall(parameter, REALS, statement)
        return (as_hypothesis(statement),)


@dataclass(frozen=True, eq=False)
class Gap:
    """A statement taken without proof: cited from `source`, or left to do."""

    statement: Term
    is_cited: bool
    source: str
    place: Place
    origin: Gap | None = None  # the same gap, before chosen values were put in

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return (as_hypothesis(self.statement),)


@dataclass(frozen=True, eq=False)
class Choice:
    variable: Symbol
    equation: Term
    extreme: str  # "largest", "smallest", or "" when the author gave the value
    place: Place

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return (self.equation,)


@dataclass(frozen=True)
class Reason:
    """What the proof of a step really used, and the author's own words if there are any."""

    method: str
    results: tuple[Theorem, ...] = ()
    origins: tuple[Definition | Gap | Choice, ...] = ()
    facts: tuple[Term, ...] = ()
    lemmas: tuple[str, ...] = ()
    note: str = ""
    title: str = ""  # of the method, in English; empty if it goes without saying
    theorems: tuple[str, ...] = ()  # the built-in ones that the search used


@dataclass(frozen=True, eq=False)
class _Proved:
    statement: Term  # equal to the theorem's, in the author's spelling
    theorem: Theorem

    def __post_init__(self) -> None:
        theorem = self.theorem
        if (
            type(theorem) is not Theorem
            or theorem.rule != "well_defined"
            or theorem.statement != self.statement
        ):
            raise Refusal(f"{self.statement!r} comes without the kernel's proof that it is defined and true")


@dataclass(frozen=True, eq=False)
class Step(_Proved):
    reason: Reason
    place: Place
    given: tuple[Term, ...]  # the conditions of the open blocks, and the choices in force


@dataclass(frozen=True, eq=False)
class Conclusion(_Proved):
    """Its hypotheses are the derivation's assumptions, definitions and gaps, and nothing else."""

    @property
    def hypotheses(self) -> frozenset[Term]:
        return self.theorem.hypotheses


@dataclass(frozen=True)
class Prose:
    pieces: tuple[str | Term, ...]


@dataclass(frozen=True)
class Section:
    title: str


@dataclass(frozen=True)
class Opening:
    """The steps up to the matching `Closing` are about any such variable, and under these conditions."""

    variable: Symbol | None
    conditions: tuple[Term, ...]


@dataclass(frozen=True)
class Closing:
    pass


@dataclass(frozen=True)
class Parameter:
    """A variable of the proof that the theorem does not mention, with what is supposed of it."""

    conditions: tuple[Term, ...]


@dataclass(eq=False)
class Display:
    """Steps shown together. `kind` says how they arose, and `results` are what later steps may use."""

    kind: str  # "chain", "claim", "solve", "dominate", "apply" or "conclude"
    steps: list[Step]
    results: list[Theorem]
    subject: str = ""  # the title of an applied theorem
    values: tuple[tuple[Term, Term], ...] = ()  # what its symbols stand for here
    variable: Symbol | None = None  # the one solved for
    part: int = 0  # of the theorem that is concluded, from 0


Entry = Prose | Section | Opening | Closing | Parameter | Definition | Gap | Choice | Display


def words_of(part: Entry | Assumption) -> list[str]:
    match part:
        case Prose():
            return [piece for piece in part.pieces if isinstance(piece, str)]
        case Section():
            return [part.title]
        case Assumption() | Definition():
            return [part.meaning]
        case Gap():
            return [part.source]
        case Display():
            return [part.subject, *(step.reason.note for step in part.steps)]
    return []


@dataclass(frozen=True)
class Record:
    name: str
    title: str
    setting: tuple[Assumption | Definition, ...]
    gaps: tuple[Gap, ...]
    conclusions: tuple[Conclusion, ...]
    entries: tuple[Entry, ...]
    faces: Mapping[Symbol, Any] = field(repr=False)  # the author's SymPy symbols
    foreword: tuple[Prose, ...] = ()
    afterword: tuple[Prose | Section, ...] = ()

    def __post_init__(self) -> None:
        stated = {hypothesis for item in (*self.setting, *self.gaps) for hypothesis in item.hypotheses}
        for conclusion in self.conclusions:
            for hidden in conclusion.theorem.hypotheses - stated:
                raise Refusal(f"the theorem rests on {hidden!r}, which it does not state")

    @property
    def steps(self) -> Iterator[Step]:
        return (step for entry in self.entries if isinstance(entry, Display) for step in entry.steps)

    @property
    def markdown(self) -> list[MarkdownText]:
        """Each once, in the order of the file."""
        words = [self.title, *(gap.source for gap in self.gaps)]
        for part in (*self.foreword, *self.setting, *self.entries, *self.afterword):
            words += words_of(part)
        found = {id(text): text for text in words if isinstance(text, MarkdownText)}
        return sorted(found.values(), key=lambda text: text.place.line)

    @property
    def unproved(self) -> list[tuple[Term, bool, str]]:
        return [(gap.statement, gap.is_cited, gap.source) for gap in self.gaps]

    @property
    def axioms(self) -> frozenset[str]:
        return frozenset().union(*(proved.theorem.axioms for proved in (*self.conclusions, *self.steps)))
