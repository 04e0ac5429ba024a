"""What a name is, at one place in a document, and the evidence for that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.shapes import subterms_of
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import BINDERS, ONE, ZERO, Term, is_variable

Evidence = Literal["stated", "shown by use", "guessed", "open"]
COUNT, NATURAL, CHANCE = "a positive integer", "a natural number", "between 0 and 1"
COUNTS = ("m", "n", "N", "T")
_KINDS = {"variable": "number", "other": "value that is no real number"}
_LINEAR = ("add", "sub", "neg", "mul", "div", "pow", "sum", "prod", "expect", "sup", "min", "max", "abs")
_OF_NUMBERS = ("le", "lt", "log", "sqrt", "range", "binomial", "factorial", "floor", "ceil")


@dataclass(frozen=True, slots=True)
class Trait:
    value: str  # empty if it is open
    evidence: Evidence
    line: int
    quote: str


@dataclass(frozen=True, slots=True)
class Declaration:
    """With no traits, the text has not described the name: it is a fixed real number."""

    kind: Trait | None = None
    dependence: Trait | None = None
    range: Trait | None = None  # what no fact says: that words restrict it, or what its use shows
    is_talked_of: bool = False  # in words that were not understood
    is_described: bool = False  # the text says what it is, so its letter suggests a sign at most
    is_free: bool = False  # it is defined, or may be any real, so its letter suggests nothing
    has_caveat: bool = False  # unread words say what it is, with a "not", a "might" or an "any" among them
    learned_in: str = ""  # unread words by which it seems to be chosen from the data
    has_law: bool = False  # the text names its distribution
    is_drawn: bool = False  # and surely of this name, not of one that it is a parameter for
    is_arbitrary: bool = False  # the text speaks of all its values
    is_particular: bool = False  # as an index, it stands for one value and not for all

    def is_open(self, trait: Literal["kind", "dependence", "range"]) -> bool:
        found: Trait | None = getattr(self, trait)
        return found is not None and found.evidence == "open"

    def described(self, description: Description) -> "Declaration":
        """Words that were not understood leave open what nothing has settled, and settle nothing."""

        def trait(value: str) -> Trait:
            return Trait(value, "stated" if value else "open", description.line, description.clause.text)

        qualities, is_whole = description.qualities, description.is_whole
        kind, dependence = self.kind, self.dependence
        if description.kind:
            kind = trait(_KINDS.get(description.kind, description.kind))
        elif not is_whole and (kind is None or description.is_predicated):
            kind = kind if kind and kind.evidence == "stated" else trait("")
        if description.is_random or (is_whole and "fixed" in qualities):
            dependence = trait("random" if description.is_random else "fixed")
        elif not is_whole and (dependence is None or description.clause.has("learned", "chancy")):
            dependence = trait("")
        clause = description.clause
        is_freed = clause.hints("negation", "lift", "qualified", "sometimes") or (
            clause.has("negative") and not is_whole
        )
        is_freed &= description.is_predicated or description.is_left_free
        has_law = description.has_law or "standard" in qualities or clause.has("chancy", "uniform", "poisson")
        has_law |= any(kind == "bernoulli" for kind, _ in description.attributes)
        return replace(
            self,
            kind=kind,
            dependence=dependence,
            range=self.range if is_whole or (self.range and self.range.value) else trait(""),
            is_talked_of=self.is_talked_of or not is_whole,
            is_described=self.is_described
            or (description.is_predicated and not qualities & {"count", "fixed"}),
            has_caveat=(is_freed and not description.sign)
            or (self.has_caveat and not (is_whole and description.kind)),
            has_law=self.has_law or has_law,
            is_drawn=self.is_drawn
            or description.has_law
            or ((has_law or description.is_random) and description.precedes_its_verb),
            is_free=self.is_free or is_freed or "real" in qualities,
            is_particular=self.is_particular or description.is_particular,
        )

    def shown(self, trait: Literal["kind", "range"], value: str, line: int, quote: str) -> "Declaration":
        """Use settles what words left open, and does not overrule what they state."""
        evidence = Trait(value, "shown by use", line, quote)
        if trait == "kind":
            return replace(self, kind=evidence) if self.kind is None or self.is_open("kind") else self
        is_settled = self.range and self.range.value and (self.range.value, value) != (NATURAL, COUNT)
        return self if is_settled else replace(self, range=evidence)


def numbers_in(term: Term, is_number: bool = False) -> Iterator[str]:
    """The names that stand where no matrix can: in an inequality, a root, an exponent or a denominator."""
    if term.op == "symbol" and is_number and not is_opaque(term.data):
        yield term.data.name
    for place, arg in enumerate(term.args):
        if term.op in BINDERS and not place:
            yield from numbers_in(arg)
            continue
        is_inner = place == 1 and term.op in ("div", "pow")
        yield from numbers_in(arg, term.op in _OF_NUMBERS or is_inner or (is_number and term.op in _LINEAR))


def ranges_in(term: Term) -> Iterator[tuple[str, str]]:
    """The m of a sum from 1 to m is a count, and the δ of Pr[…] ≥ 1 − δ is a chance.

    A list 1, …, m shows it only of the letters that are seldom anything else.
    """
    limits = {part.args[0] for part in subterms_of(term) if part.op in BINDERS}
    for part in subterms_of(term):
        if part.op == "range" and part.args[0] == ONE:
            if (end := part.args[1]).op == "symbol" and is_variable(end.data):
                yield from [(end.data.name, COUNT)] * (part in limits or end.data.name in COUNTS)
        elif part.op == "factorial" or (part.op == "range" and part.args[0] == ZERO):
            end = part.args[-1]
            end = end.args[0] if part.op == "range" and end.op == "sub" and end.args[1] == ONE else end
            if end.op == "symbol" and is_variable(end.data):
                yield end.data.name, NATURAL
        elif part.op in ("le", "lt") and part.args[1].op == "pr" and (name := complemented(part.args[0])):
            yield name, CHANCE


def complemented(term: Term) -> str | None:
    """The δ of 1 − δ."""
    is_complement = term.op == "sub" and term.args[0] == ONE and term.args[1].op == "symbol"
    return term.args[1].data.name if is_complement and is_variable(term.args[1].data) else None
