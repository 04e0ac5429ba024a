"""A step to be judged, and the verdict on it."""

from dataclasses import dataclass

from pac_sym.checker.document import Position
from pac_sym.checker.findings import Finding
from pac_sym.checker.judge.facts import Fact
from pac_sym.terms import Symbol, Term, iff


@dataclass(frozen=True, slots=True)
class Step:
    claim: Term
    position: Position
    source: str
    premise: Term | None = None  # what it is drawn from
    arrow: str = ""  # "implies" or "iff", if the premise is part of the step
    conditions: tuple[Term, ...] = ()  # it is claimed only where these hold
    variables: frozenset[Symbol] = frozenset()  # it is claimed for all values of these
    alternatives: tuple[Term, ...] = ()  # other readings of the claim
    is_firm: bool = False  # surely claimed, exactly and as read: only then may it be called a slip
    is_opaque: bool = False  # it has notation whose meaning no term shows, so no values can refute it
    presumed_random: frozenset[Symbol] = frozenset()  # these were made random only out of caution
    is_displayed: bool = False
    is_hedged: bool = False  # the words or an unread part may restrict it
    is_binary_log: bool = False  # it has a bare log that may be to base 2
    is_inclusion: bool = False  # of events, it holds at every outcome
    is_existential: bool = False  # claimed for some values of `variables` only

    def goal(self, claim: Term | None = None) -> Term:
        claim = self.claim if claim is None else claim
        if self.premise is None or not self.arrow:
            return claim
        return iff(self.premise, claim) if self.arrow == "iff" else self.premise >> claim


@dataclass(frozen=True, slots=True)
class Verdict:
    finding: Finding
    used: tuple[Fact, ...] = ()
    granted: tuple[Term, ...] = ()
