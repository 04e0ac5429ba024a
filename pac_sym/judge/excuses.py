"""Why a step that fails in tests may be right all the same."""

from collections.abc import Sequence
from functools import cached_property

from pac_sym.arithmetic.proof import negation
from pac_sym.elaborate.arrays import is_read_by_guess
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import (
    arguments_in,
    has_op,
    has_opaque,
    in_base,
    is_bound,
    is_numerical_range,
    is_recurrence,
    named_value,
    size,
    symbols_of,
)
from pac_sym.judge.copying import is_one_move
from pac_sym.judge.difference import lone_names
from pac_sym.judge.edits import Edit
from pac_sym.judge.meanings import is_standard, meaning_of, with_numbers
from pac_sym.judge.questions import Questions
from pac_sym.judge.rounding import has_decimals
from pac_sym.judge.stand_ins import is_in_a_named_set, is_unlike_its_models
from pac_sym.judge.testing import Tested, core_of
from pac_sym.models.trials.constraints import counts_in
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.shapes import atoms, is_numeric, is_parameter
from pac_sym.terms import ONE, Term

LONG = 12  # nodes
BY_CASES = ("abs", "min", "max")  # words may tell which case it is


class Excuses:
    """`facts` are those that tests of the step must meet, and `lone` the names on one side only."""

    def __init__(
        self, step: Obligation, facts: Sequence[Fact], known: Sequence[Fact], questions: Questions
    ) -> None:
        self._step, self._known, self._questions = step, known, questions
        self.facts = [fact for fact in facts if fact.kind != "written" and not _is_in_doubt(fact, step)]
        self.claim = with_numbers(step.claim)
        self.lone = lone_names(step, self.facts)
        if self.test(step.claim).verdict == "untested":  # a stale value can leave a term without one
            ranges = [
                fact for fact in self.facts if fact.kind == "convention" or is_numerical_range(fact.said)
            ]
            self.facts = ranges if step.is_later_link and not lone_names(step, []) else self.facts

    @cached_property
    def tested(self) -> Tested:
        return self.test(self._step.claim)

    def may_be_another_case(self) -> bool:
        """Whether unread words may have turned to other values, as "after one round" and "for ascent" do."""
        step = self._step
        if step.is_later_link or step.arrow:
            return False
        ended = (
            f for f in self.facts if f in step.scope.doubted and f.is_hypothesis and not is_numeric(f.said)
        )
        if size(step.goal()) < LONG and any(step.claim.symbols <= f.said.symbols for f in ended):
            return True
        if step.is_clear:
            return False
        values = [f for f in self.facts if f.is_hypothesis and f.line and f.said.op == "eq"]
        unsure = (f for f in values if (f.guesses or f in step.scope.doubted) and named_value(f.said))
        if size(step.goal()) < LONG and any(f.said.args[0].symbols & step.claim.symbols for f in unsure):
            return True
        claimed = (f.said for f in self.facts if f.kind == "claim" and f.said.op == step.claim.op == "eq")
        if any(said.args[0] == step.claim.args[0] and said.args[0] in atoms(said) for said in claimed):
            return True
        is_recursive = any(is_recurrence(f.said) and f.said.args[0] == step.claim.args[0] for f in values)
        return is_recursive or (self.tested.verdict == "fails" and self._holds_in_the_other_case())

    def _holds_in_the_other_case(self) -> bool:
        """A range among unread words may only be spoken of, as a case that has been settled is."""
        step = self._step
        for fact in self.facts:
            is_unsure = fact.kind == "bound" and fact.line and fact.guesses and fact.said.op in ("le", "lt")
            if is_unsure and step.claim.symbols <= fact.said.symbols:
                rest = negation(fact.said)
                others = [Fact(rest, "bound", rest) if f is fact else f for f in self.facts]
                if self._questions.test(step.goal(), others).verdict == "holds":
                    return True
        return False

    def is_a_condition(self) -> bool:
        """As N ≥ ln(2N) is, on the name that stands alone."""
        is_alone = any(side.op == "symbol" and not side.args for side in self.claim.args)
        return is_alone and self._step.premise is None and not self._step.is_later_link

    def is_about_one_known_number(self) -> bool:
        """Whether it has one name, which a hypothesis confines, and of which no words were left unread."""
        step, names = self._step, self._step.claim.symbols
        if (
            len(names) != 1
            or not step.is_clear
            or any(step.scope.declaration(s.name).is_talked_of for s in names)
        ):
            return False
        about = [fact for fact in self._known if names <= fact.said.symbols and fact.kind != "result"]
        is_stated = (f.is_hypothesis and not f.guesses and f not in step.scope.doubted for f in about)
        return bool(about) and all(is_stated) and all(fact.said.symbols == names for fact in about)

    def may_mean_otherwise(self) -> bool:
        """Whether it may be rounded, or only name a range."""
        step = self._step
        if step.is_binary_log and step.scope.log in ("open", "other") and not step.claim.symbols:
            return True
        if all(side.op == "num" for side in step.claim.args) or (is_bound(step.claim) and step.claim.symbols):
            return True
        is_open = bool(step.claim.symbols) or step.claim.op == "forall"
        return core_of(step.claim).op == "eq" and is_open and has_decimals(step.claim)

    def test(self, claim: Term) -> Tested:
        step = self._step
        goal = step.goal(claim) if step.arrow or step.premise is None else step.premise >> claim
        return self._questions.test(goal if goal.op != "always" else claim, self.facts)

    @cached_property
    def holds_otherwise(self) -> bool:
        """Whether it holds under another reading, or under a hypothesis that has gone out of scope."""
        step, goal = self._step, self._step.goal()
        if is_unlike_its_models(step, self.tested):
            return True
        others = [*step.alternatives, *(in_base(step.claim, base) for base in (2, 10) if step.is_binary_log)]
        if any(
            has_opaque(other) > has_opaque(step.claim)
            or self.test(other).verdict not in ("fails", self.tested.verdict)
            for other in others
        ):
            return True
        # "We want A, so take B" is right if B suffices.
        wanted = step.premise if not step.arrow and step.claim.op != "eq" else None
        if wanted is not None and self._questions.test(step.claim >> wanted, self.facts).verdict == "holds":
            return True
        lapsed = [
            f for f in step.scope.lapsed if f.statement.symbols <= goal.symbols and f.said != step.claim
        ]
        if not lapsed or step.premise is not None:
            return False
        # Those of two parts of the text may contradict each other, so the latest about each name count.
        latest = {fact.said.symbols: fact.line for fact in lapsed}
        lapsed = [fact for fact in lapsed if fact.line == latest[fact.said.symbols]]
        verdict = self._questions.test(goal, [*lapsed, *self.facts]).verdict
        return verdict not in ("fails", self.tested.verdict, *["untested"] * step.is_later_link)

    def is_about_formulas_alone(self, may_be_random: bool = False) -> bool:
        """Whether it has nothing that only words can settle: a law, or a function with no formula."""
        if is_read_by_guess(self._step.claim) or self._may_be_a_problem():
            return False
        defined = {fact.head.data for fact in self.facts if fact.head is not None}
        names = [part for part in self.claim.subterms() if part.op == "symbol" and part.data not in defined]
        calls = (name for name in names if (name.args and name.style != "subscript") or is_opaque(name.data))
        is_random = any(symbol.sources for symbol in self.claim.symbols)
        if is_in_a_named_set(self.claim, self._known):
            return False
        return all(meaning_of(call.data) for call in calls) and (may_be_random or not is_random)

    def _may_be_a_problem(self) -> bool:
        """An equation to be solved: a system whose entries are listed, or one such as sin x = cos x."""
        claim = self.claim
        if self._step.is_later_link or all(symbol.arity for symbol in claim.symbols):
            return False
        is_system = claim.op == "forall" and not claim.args[0].symbols
        traded = claim.args[0].symbols ^ claim.args[1].symbols
        return is_system or any(is_standard(s) and is_opaque(s) and s.arity == 1 for s in traded)

    def has_stated_ranges(self) -> bool:
        """A name that is defined has the range that its definition gives it. The names in that have none."""
        facts = [fact for fact in self.facts if fact.line]
        stated = symbols_of(fact.said for fact in facts if is_bound(fact.said)) | counts_in([self.claim])
        for fact in facts:
            if fact.head is not None and fact.said.symbols - fact.head.symbols <= stated:
                stated |= fact.head.symbols
        return self.claim.symbols <= stated

    def follows_from_words(self, edit: Edit | None) -> bool:
        """Whether unread words just before the step speak of its quantities, and so may be its reason.

        A calculation or an equation that one edit mends is a slip all the same, unless it is one small move.
        """
        step = self._step
        is_calculation = step.is_later_link or step.premise is not None or core_of(self.claim).op == "eq"
        indices = {*arguments_in(step.claim), *counts_in([step.claim])}
        is_talked_of = any(symbol.name in step.talked_of for symbol in step.claim.symbols - indices)
        if not is_talked_of or edit is None or not is_calculation or has_op(self.claim, BY_CASES):
            return is_talked_of
        # No fact about plain numbers, short of their being 0, does the work of a constant or a sign,
        # except in an exponent or beside a root.
        is_plain = (
            self.claim.op == "eq" and _is_about_numbers(self.claim) and edit.kind in ("constant", "sign")
        )
        is_rooted = edit.kind == "sign" and has_op(self.claim, ("sqrt",))
        is_plain = is_plain and not edit.spot.is_exponent and not is_rooted
        return is_one_move(step) and not (is_plain and not step.alternatives)


def _is_about_numbers(equation: Term) -> bool:
    """The value of a function counts as a plain number, if both sides have it and neither has another."""
    left, right = ({atom for atom in atoms(side) if not is_parameter(atom)} for side in equation.args)
    is_plain = all(call.op == "symbol" and not call.sources and not has_opaque(call) for call in left)
    return left == right and is_plain and len({call.data for call in left}) == len(left)


def _is_in_doubt(fact: Fact, step: Obligation) -> bool:
    """Whether it is the ε < 1 that a letter suggests, where unread words speak of that letter."""
    is_limit = (
        fact.kind == "convention" and bool(fact.guesses) and fact.said.op == "lt" and fact.said.args[1] == ONE
    )
    return is_limit and not step.is_later_link and any(s.name in step.talked_of for s in fact.said.symbols)
