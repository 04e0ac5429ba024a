"""Notation whose meaning lies in earlier formulas: ∂L/∂w after L = …, and an author's own norms."""

from collections.abc import Callable
from contextlib import suppress

from pac_sym.elaborate.arrays.guesses import read_as
from pac_sym.elaborate.arrays.names import name_of
from pac_sym.elaborate.unfolding.calculus import Calculus
from pac_sym.elaborate.unfolding.definitions import Definitions, parts_named, rewritten
from pac_sym.elaborate.unfolding.norms import Norms
from pac_sym.elaborate.unfolding.ranges import with_ranges
from pac_sym.reading.formulas.opaque import CUSTOMARY, opaque_name, without_parts
from pac_sym.reading.formulas.reading_types import Link, Reading, Statement
from pac_sym.reading.formulas.usage import Usage
from pac_sym.reuse import updated
from pac_sym.terms import Term, TermError


class Unfolding:
    """It is given the formulas of a document in order."""

    def __init__(self, usage: Usage) -> None:
        self._definitions = Definitions()
        self._calculus, self._norms = Calculus(usage, self._definitions), Norms(usage)

    def begin_section(self) -> None:
        self._definitions.clear()

    def of(self, reading: Reading) -> Reading:
        return updated(reading, statements=tuple(map(self._statement, reading.statements)))

    def _statement(self, statement: Statement) -> Statement:
        statement = updated(
            statement,
            links=tuple(map(self._link, statement.links)),
            conditions=tuple(map(without_parts, statement.conditions)),
            term=None if statement.term is None else without_parts(statement.term),
        )
        self._definitions.note(statement)
        self._norms.note(statement)
        return statement

    def _link(self, link: Link) -> Link:
        def claim(term: Term) -> Term:
            with suppress(TermError):
                term = without_parts(_customary(self._calculus.written_out(term)))
                term = with_ranges(self._norms.written_out(term), self._definitions)
            return side(term)

        def side(term: Term) -> Term:
            return self._norms.with_own_signs(without_parts(term))

        return updated(
            link,
            left=_changed(link.left, side),
            right=_changed(link.right, side),
            claim=_changed(link.claim, claim),
            grounds=tuple(map(self._link, link.grounds)),
            alternatives=tuple(
                updated(other, left=side(other.left), right=side(other.right), claim=claim(other.claim))
                for other in link.alternatives
            ),
        )


def _customary(claim: Term) -> Term:
    """With the usual formulas for such names as 𝒩, unless the step only carries them along or names one."""

    def change(term: Term) -> Term | None:
        if opaque_name(term) != CUSTOMARY:
            return None
        return read_as(rewritten(term.args[1], change), f"{term.style} has its usual meaning")

    sides = [parts_named(side, CUSTOMARY) for side in claim.args]
    is_traded = len(sides) == 2 and sides[0] != sides[1] and not name_of(claim.args[0])
    return rewritten(claim, change) if is_traded else claim


def _changed(term: Term | None, change: Callable[[Term], Term]) -> Term | None:
    return None if term is None else change(term)
