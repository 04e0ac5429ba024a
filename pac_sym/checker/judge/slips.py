"""Evidence that an unproved step is a slip, rather than a step that needs a fact which was not found."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from pac_sym.checker.findings import Finding
from pac_sym.checker.judge.edits import Edit, edits
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.ledger import Ledger, is_rival
from pac_sym.checker.judge.oracle import Oracle
from pac_sym.checker.judge.refuting import Example, is_numerical
from pac_sym.checker.judge.shapes import (
    RELATIONS,
    has_op,
    head_of,
    in_base,
    is_bound,
    is_named,
    name_of,
    parameters_of,
    size,
    symbols_of,
)
from pac_sym.checker.judge.step import Step
from pac_sym.latex import to_latex, to_text
from pac_sym.prover.steps.shapes import atoms
from pac_sym.terms import FALSE, PROBABILISTIC, Symbol, Term, fresh, is_variable, substitute

_HUNT_WORK, _GLANCE_WORK, _FIX_WORK = 40, 5, 200
_MAX_EDITS, _MAX_FIX_ATTEMPTS, _MAX_LAPSED = 45, 3, 6
_MAX_UNRANGED = 6
_LARGEST_EDITED = 120  # nodes


class Inquiry:
    """The search for a slip in one step."""

    def __init__(self, step: Step, facts: Sequence[Fact], ledger: Ledger, oracle: Oracle) -> None:
        self._step, self._facts, self._ledger, self._oracle = step, facts, ledger, oracle
        self._goal = step.goal()

    def finding(self, unknown: Finding) -> Finding:
        step = self._step
        if not step.is_firm or step.claim.op not in RELATIONS or size(self._goal) > _LARGEST_EDITED:
            return unknown
        if learned := self._data_dependent():
            return replace(unknown, status="doubtful", reason=_lesson(learned))
        if is_bound(step.claim) and step.claim.symbols:
            return unknown
        return self._numerical(unknown) if is_numerical(self._goal) else self._structural(unknown)

    def _numerical(self, unknown: Finding) -> Finding:
        example = self._oracle.refute(self._goal, self._facts, _HUNT_WORK)
        is_balanced = self._is_balanced()
        premise = self._step.premise
        is_closed = is_balanced or (premise is not None and self._step.claim.symbols <= premise.symbols)
        # A loose inequality is easily mended by chance, and an equation is not.
        if example is None or not (is_closed or self._step.claim.op == "eq"):
            return unknown
        if self._has_excuse() or (example := self._at_usual_values()) is None:
            return unknown
        fix = self._fix(is_brief=False)
        is_plain = is_balanced and example.is_complete and not self._step.is_hedged
        is_plain = is_plain and head_of(self._step.claim) is None  # a name may be given a new value
        if fix is None and not (is_plain and (self._step.claim.op == "eq" or not self._goal.symbols)):
            return unknown
        return self._alarm(unknown, example, fix)

    def _structural(self, unknown: Finding) -> Finding:
        """Prose says much about random variables and sequences, so here only a mend is evidence."""
        claim = self._step.claim
        is_tail = claim.op != "eq" and has_op(claim, ("pr",)) and all(side.symbols for side in claim.args)
        if self._step.arrow or not (is_tail or self._is_balanced()):
            return unknown
        example = self._oracle.refute(self._goal, self._facts, _HUNT_WORK)
        if example is None and not is_tail:
            return unknown
        fix = self._fix(is_brief=is_tail)
        if fix is None or (example and self._has_excuse()):
            return unknown
        if example is None:
            reason = f"not proved as written, but proved with {fix.description}"
            return replace(unknown, status="doubtful", reason=reason, fix=to_latex(fix.claim))
        return self._alarm(unknown, replace(example, is_complete=False), fix)

    def _alarm(self, unknown: Finding, example: Example, fix: Edit | None) -> Finding:
        names = {symbol.name for symbol in symbols_of([self._goal, *(f.statement for f in self._facts)])}
        is_certain = (
            example.is_complete and not self._step.is_hedged and names.isdisjoint(self._ledger.unread)
        )
        is_certain = is_certain and self._fits_the_rest()
        reason = "false" if is_certain else "false for values that fit the formulas which were read"
        if self._step.premise is not None:
            reason = f"does not follow from {to_text(self._step.premise)}"
        conventions = [text for fact in self._facts if fact.kind == "convention" for text in fact.assuming]
        return replace(
            unknown,
            status="refuted" if is_certain else "doubtful",
            reason=reason + (f"; it is proved with {fix.description}" if fix else ""),
            assuming=tuple(dict.fromkeys(conventions)),
            counterexample=example.values,
            details=example.lines,
            fix=to_latex(fix.claim) if fix else None,
        )

    def _fits_the_rest(self) -> bool:
        """Whether there is a counterexample that also fits the facts which were not chosen for the step."""
        step, symbols = self._step, symbols_of([self._goal, *(fact.statement for fact in self._facts)])
        rest = [
            fact
            for fact in self._ledger.facts
            if fact not in self._facts
            and fact.kind != "result"
            and fact.said != step.claim
            and not symbols.isdisjoint(fact.statement.symbols)
            and not (step.premise is not None and is_rival(fact, step.premise))
        ]
        # A quantity that is defined and not in the step takes whatever value the others give it.
        rest = [fact for fact in rest if fact.head is None or name_of(fact.head) in symbols]
        named = [
            fact
            for fact in rest
            if fact.head is not None or fact.statement.symbols <= symbols or is_named(fact.said)
        ]
        example = self._oracle.refute(self._goal, [*self._facts, *named], 2 * _HUNT_WORK)
        return example is not None and all(is_named(fact.said) for fact in named if fact.head is not None)

    def _at_usual_values(self) -> Example | None:
        """A counterexample, unless the step holds where its quantities with no stated range are usual ones.

        Authors leave it unsaid that a length is positive, that a count is large, or that a rate is small.
        """
        ranged = symbols_of(fact.statement for fact in self._facts if fact.kind in ("bound", "convention"))
        defined = {name_of(fact.head) for fact in self._facts if fact.head is not None}
        free = [
            atom
            for atom in atoms(self._goal)
            if atom.op == "symbol" and atom.data not in ranged and (atom.data not in defined or not atom.args)
        ][:_MAX_UNRANGED]

        def supposing(*statements: Term) -> Example | None:
            extra = [Fact(statement, "bound", statement) for statement in statements]
            return self._oracle.refute(self._goal, [*self._facts, *extra], _HUNT_WORK)

        positive = [atom > 0 for atom in free]
        example = supposing(*positive)
        regions = [
            region for atom in free if atom.data not in defined for region in (atom >= 2, 2 * atom <= 1)
        ]
        return example if example and all(supposing(*positive, region) for region in regions) else None

    def _has_excuse(self) -> bool:
        """Whether another reading, or a hypothesis that has gone out of scope, might make the step right."""
        step, facts = self._step, self._facts
        if any(not self._oracle.refute(step.goal(other), facts, _HUNT_WORK) for other in step.alternatives):
            return True
        if step.is_binary_log:
            binary = [replace(fact, statement=in_base(fact.statement, 2)) for fact in facts]
            if not self._oracle.refute(in_base(self._goal, 2), binary, _HUNT_WORK):
                return True
        if step.premise is not None and not step.arrow and step.claim.op != "eq":
            # "We want A, so take B" is right if B suffices.
            others = [fact for fact in facts if fact.said != step.premise]
            if not self._oracle.refute(step.claim >> step.premise, others, _HUNT_WORK):
                return True
        lapsed = [
            fact
            for fact in self._ledger.lapsed
            if fact.said.symbols <= self._goal.symbols
            and fact.said != step.claim
            and not (step.premise is not None and is_rival(fact, step.premise))
        ]
        return any(
            not self._oracle.refute(self._goal, [*facts, fact], _HUNT_WORK)
            and self._oracle.refute(FALSE, [*facts, fact], _HUNT_WORK)
            for fact in lapsed[-_MAX_LAPSED:]
        )

    def _is_balanced(self) -> bool:
        """Whether both sides speak of the same things. A step that trades one for another needs a fact."""
        step = self._step
        first, second = step.claim.args if step.premise is None else (step.premise, step.claim)
        meanings = {
            name_of(fact.head): fact.said.args[1].symbols
            - symbols_of(fact.head.args if fact.head.op != "card" else ())
            for fact in self._facts
            if fact.head is not None
            and (fact.head.op == "card" or not fact.head.args or parameters_of(fact.said))
        }

        def unfolded(symbols: frozenset[Symbol]) -> frozenset[Symbol]:
            for name, meaning in reversed(meanings.items()):
                symbols = symbols - {name} | meaning if name in symbols else symbols
            return symbols

        return first.symbols == second.symbols or unfolded(first.symbols) == unfolded(second.symbols)

    def _fix(self, is_brief: bool) -> Edit | None:
        step, attempts = self._step, 0
        letters = frozenset(() if step.premise is None else filter(is_variable, step.premise.symbols))
        for edit in islice(edits(step.claim, letters, is_brief), _MAX_EDITS):
            goal = step.goal(edit.claim)
            if not is_brief and any(
                self._oracle.refute(goal, self._facts, w) for w in (_GLANCE_WORK, _HUNT_WORK)
            ):
                continue
            if self._oracle.prove(goal, self._facts, _FIX_WORK).is_proved:
                return edit
            if (attempts := attempts + 1) == _MAX_FIX_ATTEMPTS:
                break
        return None

    def _data_dependent(self) -> Symbol | None:
        """A random argument under a probability, such that the step is proved when it is held fixed."""
        under = (p for part in self._goal.subterms() if part.op in PROBABILISTIC for p in part.subterms())
        arguments = (arg for part in under if part.op == "symbol" for arg in part.args)
        for symbol in dict.fromkeys(
            a.data for a in arguments if a.op == "symbol" and a.sources and not a.args
        ):
            stand_in = fresh("h_0", symbols_of([self._goal, *(fact.statement for fact in self._facts)]))
            others = [fact for fact in self._facts if symbol not in fact.statement.symbols]
            if self._oracle.prove(
                substitute(self._goal, {symbol: stand_in()}), others, 4 * _FIX_WORK
            ).is_proved:
                return symbol  # type: ignore[no-any-return]
        return None


def _lesson(symbol: Symbol) -> str:
    return (
        f"this holds for a hypothesis that is fixed before the data are drawn, but {to_text(symbol())} "
        "depends on the data, so the terms are not independent and Hoeffding’s inequality does not apply; "
        "take a union bound over the class"
    )
