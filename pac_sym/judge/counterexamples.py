"""Certified counterexamples to a step about numbers, and whether any reading of the text escapes them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lifetimes import is_rival
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.recording import in_name_order
from pac_sym.elaborate.shapes import has_op, has_opaque, in_base, is_named, name_of, symbols_of
from pac_sym.judge.excuses import BY_CASES
from pac_sym.judge.questions import Questions
from pac_sym.judge.refuting import Example
from pac_sym.judge.selection import about_nothing_else
from pac_sym.shapes import atoms
from pac_sym.terms import FALSE, ZERO, Term, conjuncts, eq, is_integer

_HUNT_WORK = 40
_MAX_LAPSED, _MAX_UNRANGED = 6, 6
_INDICES = ("i", "j", "k", "l")


class Refutation:
    """`facts` are those about the step's own quantities."""

    def __init__(
        self, step: Obligation, chosen: Sequence[Fact], known: Sequence[Fact], questions: Questions
    ) -> None:
        self._step, self._chosen, self._known, self._questions = step, chosen, known, questions
        self._goal = step.goal()
        self.facts = about_nothing_else(self._goal, step.premise, chosen)

    def example(self, is_closed: bool) -> Example | None:
        """One that no usual reading escapes. Unless the step `is_closed`, other facts may bear on it too."""
        for facts in [self.facts] if is_closed else [self.facts, self._chosen]:
            if not self._questions.refute(self._goal, facts, _HUNT_WORK):
                return None
        return None if self._has_excuse() else self._at_usual_values()

    def is_certain(self, example: Example, is_mended: bool) -> bool:
        is_open = self._step.is_hedged or self._has_open_bearing(is_mended)
        return example.is_complete and not is_open and (not self._goal.symbols or self._fits_the_rest())

    def _undescribed(self) -> list[Term]:
        """The fixed numbers that the text does not let take any value."""
        variables = in_name_order(self._goal.symbols - self._step.variables)
        declarations = {x: self._step.scope.declaration(x.name) for x in variables}
        return [x() for x, each in declarations.items() if not (each.is_free or each.is_arbitrary)]

    def _supposing(self, *statements: Term, against: Term | None = None) -> Example | None:
        """A counterexample to the step, or to another claim, that also meets these."""
        extra = [Fact(statement, "bound", statement) for statement in statements]
        goal = self._goal if against is None else against
        return self._questions.refute(goal, [*self.facts, *extra], _HUNT_WORK)

    def _has_open_bearing(self, is_mended: bool) -> bool:
        """Whether text that was not read may bear on the step.

        A calculation that one edit mends is taken to be about no more than its formulas say.
        """
        step, scope = self._step, self._step.scope
        names = {symbol.name for symbol in symbols_of([self._goal, *(f.statement for f in self.facts)])}
        if not names.isdisjoint(scope.unread) or self._described():
            return True
        values = (f for f in self.facts if f.line and f.head is not None)
        if any(f.guesses or f in scope.doubted or (f.is_unproved and not step.is_clear) for f in values):
            # Words may have set another value.
            return True
        is_calculation = step.is_later_link or not step.ends_chain or step.premise is not None
        if is_mended and is_calculation and (step.is_clear or not has_op(self._goal, BY_CASES)):
            return False
        declarations = [scope.declaration(name) for name in names]
        return not step.is_clear or any(each.is_talked_of or each.is_open("kind") for each in declarations)

    def _described(self) -> list[Term]:
        """The quantities of which only words that were not read say what they are."""
        ranged = symbols_of(
            f.statement for f in self.facts if f.kind in ("bound", "convention") or f.head is not None
        )
        names = [atom for atom in atoms(self._goal) if atom.op == "symbol" and atom.data not in ranged]
        return [name for name in names if self._step.scope.declaration(name.data.name).is_open("range")]

    def _fits_the_rest(self) -> bool:
        """Whether there is a counterexample that also fits the facts which were not chosen for the step."""
        step, symbols = self._step, symbols_of([self._goal, *(fact.statement for fact in self.facts)])
        rest = [
            fact
            for fact in self._known
            if fact not in self.facts
            and (fact.kind != "result" or fact.is_unproved)
            and fact.said != step.claim
            and not symbols.isdisjoint(fact.statement.symbols)
            and not (step.premise is not None and is_rival(fact, step.premise))
        ]
        # A quantity that is defined and not in the step takes whatever value the others give it.
        rest = [
            fact
            for fact in rest
            if fact.head is None
            or name_of(fact.head) in symbols
            or (fact.head.args and fact.kind == "condition")
        ]
        named = [
            fact
            for fact in rest
            if fact.head is not None or fact.statement.symbols <= symbols or is_named(fact.said)
        ]
        # After f(v) = v, it is the formula for f that confines v.
        if any(fact.kind == "condition" and fact.head is not None and fact.head.args for fact in named):
            return False
        example = self._questions.refute(self._goal, [*self.facts, *named], 2 * _HUNT_WORK)
        return example is not None and all(is_named(fact.said) for fact in named if fact.head is not None)

    def _at_usual_values(self) -> Example | None:
        """A counterexample, unless the step holds where its quantities with no stated range are usual ones.

        Authors leave it unsaid that a length is positive, that a count is large, or that a rate is small.
        """
        ranges = (fact for fact in self.facts if fact.kind in ("bound", "convention") or _is_solvable(fact))
        ranged = symbols_of(fact.statement for fact in ranges if not _is_a_guessed_sign(fact))
        defined = {name_of(fact.head) for fact in self.facts if fact.head is not None}
        rounded = symbols_of(part for part in self._goal.subterms() if part.op in ("floor", "ceil"))
        free = [
            atom
            for atom in atoms(self._goal)
            if atom.op == "symbol" and atom.data not in ranged and (atom.data not in defined or not atom.args)
        ][:_MAX_UNRANGED]

        positive = [atom > 0 for atom in free]
        example = self._supposing(*positive)
        regions = [
            region for atom in free if atom.data not in defined for region in (atom >= 2, 2 * atom <= 1)
        ]
        regions += [
            is_integer(x)
            for x in self._undescribed()
            if (x.data.name in _INDICES or x.data in rounded) and self._may_be(is_integer(x))
        ]
        counts = [
            atom
            for atom in atoms(self._goal)
            if any(is_integer(atom) in conjuncts(f.said) for f in self.facts)
        ]
        regions += [
            a <= b
            for a, b in permutations(counts[:3], 2)
            if self._step.claim.op != "eq" and self._step.premise is None
        ]
        for atom in atoms(self._goal) if self._step.claim.op != "eq" else ():
            is_open = atom.op == "symbol" and self._step.scope.declaration(atom.data.name).is_open("range")
            if is_open and atom.data not in defined and atom not in free and self._may_be(2 * atom <= 1):
                regions.append(2 * atom <= 1)
        if self._step.claim.op == "eq" and (described := self._described()):  # they may be signs or bits
            for law in (lambda x: eq(x * x, 1), lambda x: eq(x * x, x)):
                example = example and self._supposing(*map(law, described)) and example
        return example if example and all(self._supposing(*positive, region) for region in regions) else None

    def _may_be(self, statement: Term) -> bool:
        return self._supposing(statement, against=FALSE) is not None

    def _has_excuse(self) -> bool:
        """Whether another reading, or a hypothesis that has gone out of scope, might make the step right."""
        step, facts = self._step, self.facts
        if any(
            has_opaque(other) or not self._questions.refute(step.goal(other), facts, _HUNT_WORK)
            for other in step.alternatives
        ):
            return True
        for base in (2, 10) if step.is_binary_log else ():
            others = [replace(fact, statement=in_base(fact.statement, base)) for fact in facts]
            if not self._questions.refute(in_base(self._goal, base), others, _HUNT_WORK):
                return True
        if step.premise is not None and not step.arrow and step.claim.op != "eq":
            # "We want A, so take B" is right if B suffices.
            others = [fact for fact in facts if fact.said != step.premise]
            if not self._questions.refute(step.claim >> step.premise, others, _HUNT_WORK):
                return True
        lapsed = [
            fact
            for fact in step.scope.lapsed
            if fact.said.symbols <= self._goal.symbols
            and fact.said != step.claim
            and not (step.premise is not None and is_rival(fact, step.premise))
        ]
        return any(
            not self._questions.refute(self._goal, [*facts, fact], _HUNT_WORK)
            and self._questions.refute(FALSE, [*facts, fact], _HUNT_WORK)
            for fact in lapsed[-_MAX_LAPSED:]
        )


def _is_solvable(fact: Fact) -> bool:
    """As 2x + 3 = 11 is, which leaves no room for usual values."""
    return (
        fact.kind == "condition" and fact.said.op == "eq" and len(fact.said.symbols) == 1 and not fact.guesses
    )


def _is_a_guessed_sign(fact: Fact) -> bool:
    return fact.kind == "convention" and fact.said.op == "lt" and fact.said.args[0] == ZERO
