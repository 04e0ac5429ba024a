"""Telling a hypothesis from a claim, and finding what a claim is drawn from."""

from dataclasses import dataclass

from pac_sym.checker.formulas.reading_types import Link, Statement
from pac_sym.checker.judge.passages import Passage
from pac_sym.checker.judge.shapes import head_of, is_bound, is_named, is_numerical_value, parameters_of
from pac_sym.terms import Term

DEFINING = (":=", "=:")
_BELONGING = ("in", "notin", "subset", "supset")
_REACH = 1  # sentences


@dataclass(frozen=True, slots=True)
class Choice:
    """A condition that the author has just set, as in "setting A = δ"."""

    statement: Term
    sentence: int
    line: int
    is_claimed: bool = False  # rather than set, as in "since A, we have B"

    def leads_to(self, claim: Term, passage: Passage) -> bool:
        """Whether the claim is this condition, solved for one of its quantities."""
        symbols = self.statement.symbols
        return (
            passage.role != "recall"
            and passage.sentence - self.sentence <= (0 if self.is_claimed else _REACH)
            and claim != self.statement
            and is_named(claim)
            and any(side.op == "symbol" and side.data in symbols for side in claim.args)
            and len(claim.symbols & symbols) > 1
        )


def is_choice(claim: Term) -> bool:
    return not is_bound(claim) and is_named(claim) and len(claim.symbols) > 1 and not claim.sources


def is_supposed(passage: Passage, statement: Statement, place: int, claim: Term, is_new: bool) -> bool:
    """`is_new` says that the link gives a value to a name that has none."""
    links, is_display = statement.links, passage.formula.is_display
    if passage.is_directive or links[place].sign in DEFINING:
        return True
    if not claim.symbols:
        return False
    if links[place].sign in _BELONGING:
        return passage.role != "conclude"
    if statement.continues:
        return False
    if place:  # a definition may go on as a calculation
        is_range = not any(link.sign in ("=", *DEFINING) for link in links)
        is_short = any(not side.args for side in claim.args) and not is_display
        if passage.role == "suppose":
            return (is_range and (len(links) == 2 or not is_display)) or is_short
        return passage.role == "unsaid" and is_range and not is_display and all(map(_is_bound, links))
    if passage.role == "suppose":
        return is_new or not is_display or len(links) == 1 or (len(links) == 2 and links[0].sign != "=")
    if passage.role == "unsaid" and not is_display and len(links) == 1 and is_numerical_value(claim):
        return True  # as in "at ε = 0.1"
    if is_new:
        return passage.role == "unsaid" or bool(parameters_of(claim) and len(links) > 1)
    return passage.role == "unsaid" and not is_display and is_bound(claim) and bool(claim.symbols)


def gives_meaning(claim: Term) -> bool:
    """Whether a supposed equation defines its name afresh, rather than tying it to other quantities."""
    head = head_of(claim)
    return head is not None and bool(parameters_of(claim) or (head.sources and claim.args[1].sources))


def _is_bound(link: Link) -> bool:
    return link.claim is not None and is_bound(link.claim)
