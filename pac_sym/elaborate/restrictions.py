"""What the rest of its sentence says of the arguments at which a hypothesis holds."""

from collections.abc import Iterator
from itertools import takewhile

from pac_sym.elaborate.clauses import UNSAID, Clause
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.lexicon import COMMA
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.properties import Properties
from pac_sym.elaborate.recording import Said
from pac_sym.elaborate.roles import narrows
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.shapes import (
    arguments_in,
    head_of,
    in_base,
    is_bound,
    is_probabilistic,
    is_subject,
    parameters_of,
)
from pac_sym.elaborate.subjects import subjects_of
from pac_sym.elaborate.text import Passage
from pac_sym.reading.formulas.reading_types import Statement
from pac_sym.terms import Symbol, Term, is_variable

TESTING = ("suppose", "case", "want")  # after these, an equation may hold at one point only


class Restrictions:
    """`provisos` follow the clause, and `clauses` are those and the quantifiers before it."""

    def __init__(
        self, passage: Passage, clause: Clause, conventions: Conventions, notation: Notation, base: int | None
    ) -> None:
        self._passage, self._clause, self._base = passage, clause, base
        self._conventions, self._notation = conventions, notation
        place = passage.clauses.index(clause)
        self._earlier, self._later = passage.clauses[:place], passage.clauses[place + 1 :]
        self.provisos = [
            other
            for other in passage.clauses
            if other.host is clause and (other.mode in ("every", "for", "case") or narrows(passage, other))
        ]
        leading = (each for each in self._earlier if each.mode in ("every", "for") and not each.host)
        self.clauses = [*leading, *self.provisos]

    def claims(self, slot: Slot) -> list[Term]:
        links = (link for statement in self._statements(slot) for link in statement.links)
        return [in_base(link.claim, self._base) for link in links if link.claim is not None]

    def ranges_in_words(self) -> Iterator[list[Term]]:
        """What each "for all positive x" or "for all x in [0, 1]" says of x. Nothing, if it was not read."""
        for other in self.clauses:
            for each in self._passage.descriptions[other] if other.mode != "case" else ():
                if each.qualities - {"real", "plain", "fixed"} or each.attributes or other.has("within"):
                    yield Properties(self._conventions, self._notation, each.slots[0].index).of(each)

    def quantified(self, claim: Term) -> tuple[frozenset[Symbol], list[Term]]:
        """What "for all i", "for x > 0" and "if y = 1" make of a hypothesis."""
        arguments = {symbol.name: symbol for symbol in arguments_in(claim)}
        variables, conditions = set[Symbol](), list[Term]()
        for other in self.clauses:
            if other.host and other.mode == "every" and is_probabilistic(claim) and len(claim.args) == 2:
                # A bound on a tail or a mean "for all t" has t on both its sides.
                shared = claim.args[0].symbols & claim.args[1].symbols
                arguments |= {symbol.name: symbol for symbol in shared if is_variable(symbol)}
            for slot in other.slots if other.is_neutral and not other.singles_out else ():
                subjects = (subject for each in self._statements(slot) for subject in subjects_of(each))
                named = {arguments[subject.name] for subject in subjects if subject.name in arguments}
                variables |= named
                conditions += self.claims(slot) if named or other.host else ()
        conditions += (said for said in self._added() if not said.symbols.isdisjoint(arguments.values()))
        for found in self.ranges_in_words():
            conditions += (said for said in found if not said.symbols.isdisjoint(variables))
        return frozenset(variables), conditions

    def may_confine(self, said: Said) -> bool:
        """Whether they may limit the arguments or the outcomes in a way that no condition shows."""
        clause, parameters = self._clause, parameters_of(said.claim)
        is_tested = clause.mode in TESTING or (clause.opener is not None and "satisfying" in clause.opener)
        if is_tested and not said.variables.issuperset(parameters):  # "assume that aₖ = k²"
            return True
        names = {symbol.name for symbol in (*said.variables, *said.indices, *parameters)}
        if any(self._mentions(other, names) and self._is_lost(other, said) for other in self.clauses):
            return True
        if self._lacks_an_index(said):
            return True
        match clause.tokens:
            case [word, Slot(has_relation=False), _, *_] if parameters and is_word(word, "of"):
                return True  # "on [0, 1] the density is …"
        is_random = bool(said.claim.sources) or is_probabilistic(said.claim)
        for other in self._earlier if clause.mode in ("let", "define") else ():
            is_a_place = (
                other.mode == UNSAID and bool(other.slots) and is_word(other.tokens[0], "of")
            )  # "on A"
            is_a_case = other.mode == "case" and (is_random or self._mentions(other, names))
            if not other.host and (is_a_place or is_a_case):
                return True
        # As "from 2 to n" does.
        return any(
            o.host is clause and o.mode == "because" and o.slots and not o.relations for o in self._later
        )

    def _lacks_an_index(self, said: Said) -> bool:
        """Whether it names or chooses something anew for each index, as "for each i let d = xᵢ − yᵢ" does."""
        general, clause = {*said.variables, *said.indices}, self._clause
        if (head := head_of(said.claim)) is not None and clause.mode in ("let", "define"):
            return not general <= head.symbols
        is_chosen = clause.mode == "where" and any(each.mode == "define" for each in self._earlier[-1:])
        return is_chosen and any(not each.host for each in self.clauses)

    def _added(self) -> Iterator[Term]:
        """As the x ≥ 0 of "let f(x) = √x, x ≥ 0"."""
        for other in takewhile(lambda each: not each.words and len(each.relations) == 1, self._later):
            if other.mode != "where" and (other.opener or other.joint != COMMA):
                return
            claims = self.claims(other.relations[0])
            yield from (said for said in claims if is_bound(said) and not any(map(is_subject, said.symbols)))

    def _is_lost(self, other: Clause, said: Said) -> bool:
        """Whether the clause says more than the conditions do, as "for i = 1, 2" and "for even n" do."""
        claims = [claim for slot in other.relations for claim in self.claims(slot)]
        is_kept = not other.relations or (bool(claims) and set(claims) <= set(said.conditions))
        is_listed = any(len(self._statements(slot)) > 1 for slot in other.relations)
        return not (is_kept and other.is_neutral) or (is_listed and any(c.op == "eq" for c in claims))

    def _mentions(self, other: Clause, names: set[str]) -> bool:
        return any(
            not names.isdisjoint(each.mentions) for slot in other.slots for each in self._statements(slot)
        )

    def _statements(self, slot: Slot) -> tuple[Statement, ...]:
        return self._notation.readings[slot.index].statements
