"""How far a hypothesis or a judged step reaches, as it enters the context."""

from dataclasses import replace

from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.cues import Cues
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.ledger import Ledger
from pac_sym.checker.judge.passages import Passage
from pac_sym.checker.judge.recording import claimed, result, supposed
from pac_sym.checker.judge.shapes import (
    has_opaque,
    head_of,
    is_bound,
    is_numerical_range,
    is_usual_range,
    symbols_of,
)
from pac_sym.checker.judge.step import Step, Verdict
from pac_sym.checker.judge.verdicts import Bench
from pac_sym.terms import Symbol, conjuncts


class Clerk:
    def __init__(self, cues: Cues, conventions: Conventions, ledger: Ledger, bench: Bench) -> None:
        self._cues, self._conventions, self._ledger, self._bench = cues, conventions, ledger, bench

    def hypothesis(self, passage: Passage, step: Step, is_definition: bool) -> None:
        cues, ledger, claim = self._cues, self._ledger, step.claim
        is_one_case = cues.opens("case", passage.after)  # "f(x) = 1 if x > 0" defines f only in part
        is_in_passing = passage.role != "suppose" and is_bound(claim) and not is_numerical_range(claim)
        is_particular = is_one_case or is_in_passing or cues.has("particular", passage.lead)
        is_definition = is_definition and not is_one_case
        indices = [] if is_one_case else self._indices_of_hypothesis(passage, step)
        facts = [supposed(step, indices, is_definition, is_particular)]
        if claim.op == "and" and not is_bound(claim):  # as what the reader adds to an argmin
            parts = [replace(step, claim=part) for part in conjuncts(claim) if not has_opaque(part)]
            facts = [supposed(part, indices, False, is_particular) for part in parts]
        for fact in facts:
            if cues.has("case", passage.lead) and not ledger.in_theorem:
                ledger.case.append(fact)
            ledger.suppose(fact, is_standing=not step.position.path)
        if is_definition:
            self._after_definition(facts[0], step)

    def statement_of_theorem(self, passage: Passage, step: Step) -> None:
        indices = self._indices_of_claim(passage, step)
        self._ledger.claim(claimed(step, indices, [], False, bool(step.claim.sources)))

    def proved(self, step: Step, verdict: Verdict) -> None:
        self._ledger.claim(result(step, verdict))
        is_solution = step.premise is not None and step.premise.op == "eq" and not step.arrow
        if is_solution and (head := head_of(step.claim)) is not None:
            self._ledger.choose(Fact(step.claim, "condition", step.claim, step.position.line, head))

    def unproved(self, passage: Passage, step: Step, is_definition: bool) -> None:
        ledger = self._ledger
        is_particular = self._cues.has("particular", passage.words)
        is_particular = is_particular or (ledger.is_at_an_outcome and bool(step.claim.sources))
        indices = self._indices_of_claim(passage, step)
        ledger.claim(claimed(step, indices, ledger.facts, is_definition, is_particular, ledger.local_names))

    def _after_definition(self, definition: Fact, step: Step) -> None:
        for condition in step.conditions:
            if condition.op == "member" and condition.args[1].op == "range":  # "s = 1, …, T" goes on holding
                self._ledger.suppose(Fact(condition, "bound", condition, step.position.line))
        for consequence in list(self._bench.consequences(definition)):
            self._ledger.claim(consequence)

    def _indices_of_hypothesis(self, passage: Passage, step: Step) -> list[Symbol]:
        """The variables for all values of which it is meant."""
        is_for_all = self._cues.has("every", passage.beside)
        if self._cues.has("particular", passage.lead) and not is_for_all:
            return []
        used = symbols_of(
            f.statement for f in self._ledger.facts if not f.is_hypothesis or f.head is not None
        )
        is_first_range = is_usual_range(step.claim) and not any(s.arity for s in step.claim.symbols & used)
        return self._conventions.indices_of_hypothesis(step.claim, is_for_all or is_first_range)

    def _indices_of_claim(self, passage: Passage, step: Step) -> list[Symbol]:
        is_for_all = self._cues.has("every", passage.beside)
        if self._cues.has("one-index", passage.words) and not is_for_all:
            return []
        return self._conventions.indices_of_claim(step.claim, is_for_all)
