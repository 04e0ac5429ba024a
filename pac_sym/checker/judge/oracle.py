"""The costly questions about statements, each asked once."""

from collections.abc import MutableMapping, Sequence
from dataclasses import astuple
from typing import Any

from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.memo import Memo
from pac_sym.checker.judge.proving import Attempt, attempt, conflict
from pac_sym.checker.judge.refuting import Example, counterexample
from pac_sym.terms import Term


class Oracle:
    def __init__(self, store: MutableMapping[str, str] | None, may_grant: bool) -> None:
        self._memo, self._may_grant = Memo(store), may_grant

    def prove(self, goal: Term, facts: Sequence[Fact], work: int) -> Attempt:
        statements = [fact.statement for fact in facts]
        return self._memo.recall(
            f"prove {work} {self._may_grant}",
            [goal, *statements],
            lambda: astuple(attempt(goal, statements, work, self._may_grant)),
            lambda data: Attempt(data[0], tuple(data[1]), tuple(data[2]), *data[3:]),
        )

    def refute(self, goal: Term, facts: Sequence[Fact], work: int) -> Example | None:
        statements = [fact.statement for fact in facts if fact.kind != "result"]

        def compute() -> Any:
            found = counterexample(goal, statements, work)
            return found and astuple(found)

        return self._memo.recall(
            f"refute {work}",
            [goal, *statements],
            compute,
            lambda data: Example(data[0], tuple(data[1]), data[2]) if data else None,
        )

    def conflict(self, facts: Sequence[Fact]) -> list[Fact]:
        """Facts that contradict each other, in the order given."""
        statements = [fact.statement for fact in facts]
        if len(statements) < 2 and all(statement.symbols for statement in statements):
            return []
        return self._memo.recall(
            "conflict", statements, lambda: conflict(statements), lambda data: [facts[k] for k in data]
        )
