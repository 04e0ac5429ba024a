"""The entry point: the cheap methods on few facts first, then rounds of search with a growing allowance."""

from collections.abc import Iterator, Sequence
from functools import partial

from pac_sym import kernel
from pac_sym.arithmetic import algebra, relevance, solver, tactics
from pac_sym.arithmetic.atoms import always_defined, is_algebraic, visible_parts
from pac_sym.arithmetic.branch import Branch
from pac_sym.arithmetic.classical import by_classical_inequality
from pac_sym.arithmetic.facts import evident
from pac_sym.arithmetic.knowledge import MayBeZero
from pac_sym.arithmetic.polynomial import TooLarge
from pac_sym.arithmetic.proof import A, Proof, by_shape, follows, given, numerically
from pac_sym.arithmetic.search import NO_TACTICS, holds
from pac_sym.arithmetic.state import SearchState
from pac_sym.arithmetic.structure import by_structure
from pac_sym.arithmetic.tactics.discrete import integer_by_remainder
from pac_sym.budget import Budget, Exhausted, without_garbage_collection
from pac_sym.kernel import Refusal, Theorem, numbers
from pac_sym.kernel.solver import reset
from pac_sym.terms import ZERO, Term, TermError, conjuncts, eq
from pac_sym.terms.definedness import own_condition

_ALLOWANCES = {0: (), 1: (0, 1, 2), 2: (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30)}
_GLANCE: algebra.Attempts = (("smt", 2_500),)
_POLYNOMIAL: algebra.Attempts = (("smt", 2_000), ("nlsat", 60_000))
_PATIENT: algebra.Attempts = (("nlsat", 500_000), ("smt", 60_000))
_PATIENT_FROM = 3  # the allowance at which the search has had its chance at a polynomial problem


def prove_real(goal: Term, facts: Sequence[Theorem], budget: Budget, effort: int = 2) -> Theorem | None:
    """The goal, from as few of the facts as can be found, or None.

    With effort 0, only signs, normal forms and one round of algebra are tried. Effort 1 adds everything
    that needs no calculus, induction or deep search, and effort 2 the rest.
    """
    try:
        # A search keeps nearly all that it makes, so collecting would only waste a sixth of it.
        with without_garbage_collection():
            proof = plan(goal, facts, budget, effort)
            return proof() if proof else None
    except (Exhausted, Refusal, TooLarge, TermError, ArithmeticError, RecursionError):
        return None


def plan(goal: Term, facts: Sequence[Theorem], budget: Budget, effort: int) -> Proof | None:
    """A proof that has yet to go through the kernel. Raises Exhausted."""
    known: dict[Term, Proof] = {}
    for fact in facts:
        for part in conjuncts(fact.statement):
            if always_defined(part) is None:
                known.setdefault(part, _part(part, fact))
    symbols = goal.symbols.union(*[t.symbols for fact in facts for t in (fact.statement, *fact.hypotheses)])
    search = SearchState(budget, effort, symbols, tactics.TACTICS, integer_by_remainder)
    problem = _Problem(search, list(known.values()))
    proofs = []
    for part in dict.fromkeys(conjuncts(goal)):
        proof = known.get(part) or next(filter(None, problem.attempts(part)), None)
        if proof is None:
            return None
        proofs.append(proof)
    if [goal] == conjuncts(goal):
        return proofs[0]
    return Proof(goal, lambda: kernel.regroup(goal, *[proof() for proof in proofs]))


def _part(part: Term, fact: Theorem) -> Proof:
    return given(fact) if part == fact.statement else Proof(part, partial(kernel.regroup, part, fact))


class _Problem:
    """The facts, with the branches that have been made from selections of them."""

    def __init__(self, search: SearchState, facts: list[Proof]) -> None:
        self._search, self._facts = search, facts
        self._branches: dict[tuple[Proof, ...], Branch] = {}

    def attempts(self, goal: Term) -> Iterator[Proof | None]:
        search = self._search
        if (power := always_defined(goal)) is not None:
            above, r = power.args
            yield by_shape(goal, lambda: own_condition(above.with_args(A, ZERO) ** r), A=above.args[0])
        search.spend(0.1 + 0.005 * len(self._facts))
        if not goal.symbols and numbers.truth(goal, {}, 128):
            yield numerically(goal)
        selections = relevance.selections(goal, self._facts)
        polynomial = all(map(is_algebraic, visible_parts(goal)))
        limits = _POLYNOMIAL if polynomial and search.effort else _GLANCE
        postponed = []
        for chosen in selections:
            by_z3 = partial(solver.ask, search, goal, relevance.for_algebra(goal, chosen), limits)
            if relevance.needs_functions(goal, chosen):
                postponed.append(by_z3)
            else:
                yield by_z3()
            if chosen is selections[0]:
                yield evident(self._branch(goal, chosen), goal)
        for chosen in selections if search.effort else selections[:2]:
            yield self._by_structure(goal, chosen)
            yield by_classical_inequality(self._branch(goal, chosen), goal)
            yield holds(self._branch(goal, chosen), goal, NO_TACTICS)
        yield from (by_z3() for by_z3 in postponed)
        alive = selections
        for allowance in _ALLOWANCES[search.effort]:
            if allowance == 1 and search.effort > 1 and alive:
                reset()  # what Z3 solved before changes its work, and so a long search's verdict
            if allowance == _PATIENT_FROM and polynomial and alive:
                yield solver.ask(search, goal, alive[0], _PATIENT)
            for chosen in list(alive):
                cutoffs = search.cutoffs
                yield holds(self._branch(goal, chosen), goal, allowance - 2 * alive.index(chosen))
                if search.cutoffs == cutoffs:
                    alive = [other for other in alive if other is not chosen]

    def _by_structure(self, goal: Term, facts: list[Proof]) -> Proof | None:
        try:
            return by_structure(self._branch(goal, facts), goal)
        except (MayBeZero, TooLarge):
            return None

    def _branch(self, goal: Term, facts: list[Proof]) -> Branch:
        if tuple(facts) not in self._branches:
            parts = visible_parts(*[fact.statement for fact in facts])
            self._branches[tuple(facts)] = Branch(self._search, [*facts, *_indicator_values(parts)])
        branch = self._branches[tuple(facts)]
        values = _indicator_values(visible_parts(goal))
        if values and ("indicators", goal) not in branch.memo:
            branch.memo["indicators", goal] = branch.knowing(*values)
        return branch.memo["indicators", goal] if values else branch


def _indicator_values(terms: list[Term]) -> list[Proof]:
    indicators = [term for term in terms if term.op == "indicator"]
    return [follows((i.args[0] & eq(i, 1)) | (~i.args[0] & eq(i, 0))) for i in indicators]
