"""The costly questions about statements, each asked once."""

from collections.abc import MutableMapping, Sequence
from dataclasses import astuple
from functools import cache
from typing import Any

from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.laws import LAWS
from pac_sym.judge.memo import Memo
from pac_sym.judge.proving import Allowance, Attempt, attempt, conflict, first_proved, side_condition
from pac_sym.judge.refuting import Example, counterexample
from pac_sym.judge.repairs import Repair, RepairSearch
from pac_sym.judge.testing import Tested, tested
from pac_sym.terms import Term


class Questions:
    def __init__(self, store: MutableMapping[str, str] | None, conventions: Conventions) -> None:
        self._memo, self._may_grant = Memo(store), conventions.is_on("terms-exist")
        self.recall = self._memo.recall  # for a question that its asker puts into data

    def prove(
        self,
        goal: Term,
        facts: Sequence[Fact],
        work: int,
        trial: int | None = None,
        may_grant: bool = True,
        is_absurd: bool = False,
    ) -> Attempt:
        """With `trial`, the search ends after that much work unless it shows promise."""
        allowed = Allowance(work, trial or work, may_grant and self._may_grant, is_absurd)
        return self._attempt([goal, *(fact.statement for fact in facts)], allowed)

    def _attempt(self, terms: Sequence[Term], allowed: Allowance) -> Attempt:
        return self._memo.recall(
            repr(allowed),
            terms,
            lambda: astuple(attempt(terms[0], terms[1:], allowed)),
            lambda data: Attempt(
                data[0], tuple(data[1]), tuple(data[2]), data[3], data[4], tuple(data[5]), data[6]
            ),
        )

    def holds(self, condition: Term, facts: Sequence[Fact], work: int) -> list[Fact] | None:
        """The facts from which a side condition follows, if a short search shows that it does."""
        statements = [fact.statement for fact in facts]
        return self._memo.recall(
            f"holds {work}",
            [condition, *statements],
            lambda: side_condition(condition, statements, work),
            lambda data: None if data is None else [facts[k] for k in data],
        )

    def first_proved(self, goals: Sequence[Term], facts: Sequence[Fact], work: int) -> int | None:
        """The position of the first goal that is proved from more than the ranges of its quantities."""
        statements = [fact.statement for fact in facts]
        return self._memo.recall(
            f"first of {len(goals)} {work} {self._may_grant}",
            [*goals, *statements],
            lambda: first_proved(goals, statements, work, self._may_grant),
            lambda data: None if data is None else int(data),
        )

    def refute(self, goal: Term, facts: Sequence[Fact], work: int) -> Example | None:
        # A result that follows from the other facts would only slow the hunt.
        statements = [fact.statement for fact in facts if fact.kind != "result" or not _follows(fact, facts)]

        def compute() -> Any:
            found = counterexample(goal, statements, work)
            return found and astuple(found)

        return self._memo.recall(
            f"refute {work}",
            [goal, *statements],
            compute,
            lambda data: Example(data[0], tuple(data[1]), data[2]) if data else None,
        )

    def test(self, goal: Term, facts: Sequence[Fact]) -> Tested:
        statements = _for_tests(goal, facts)
        return self._memo.recall(
            "test",
            [goal, *statements],
            lambda: astuple(tested(goal, statements)),
            lambda data: Tested(data[0], data[1], data[2], data[3], data[4] and tuple(data[4]), data[5]),
        )

    def repairs(
        self, claim: Term, premise: Term | None, facts: Sequence[Fact], with_weak: bool
    ) -> list[Repair]:
        """Few steps have one, so only that there is none is remembered."""
        goal = claim if premise is None else premise >> claim
        statements = _for_tests(goal, facts)
        search = cache(lambda: RepairSearch(claim, premise, statements).repairs(with_weak))
        has_any = self._memo.recall(f"repairs {with_weak}", [goal, *statements], lambda: bool(search()), bool)
        return search() if has_any else []

    def conflict(self, facts: Sequence[Fact]) -> list[Fact]:
        """Facts that contradict each other, in the order given."""
        statements = [fact.statement for fact in facts]
        if len(statements) < 2 and all(statement.symbols for statement in statements):
            return []
        return self._memo.recall(
            "conflict", statements, lambda: conflict(statements), lambda data: [facts[k] for k in data]
        )


def _for_tests(goal: Term, facts: Sequence[Fact]) -> list[Term]:
    """A premise is tested on both sides of its boundary, so no fact may repeat it."""
    premise = goal.args[0] if goal.op in ("implies", "iff") else None
    kept = (
        fact
        for fact in facts
        if fact.kind != "written"
        and not any(guess in LAWS for guess in fact.guesses)  # tests compute these functions
        and (
            fact.kind != "result"
            or fact.statement.op == "forall"
            or fact.is_consequence
            or not _follows(fact, facts)
        )
    )
    return [fact.statement for fact in kept if fact.said != premise]


def _follows(result: Fact, facts: Sequence[Fact]) -> bool:
    stated = {fact.statement for fact in facts}
    return not result.is_instance and all(ground.statement in stated for ground in result.support)
