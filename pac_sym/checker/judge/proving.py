"""The one way to `proved`: a kernel theorem of the step, from its facts and the conditions that it grants."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pac_sym import kernel
from pac_sym.checker.judge.shapes import is_probabilistic, symbols_of
from pac_sym.errors import PacSymError
from pac_sym.kernel import Theorem
from pac_sym.kernel.numbers import Undecided
from pac_sym.library.logic import cut
from pac_sym.prover.budget import Budget, Exhausted
from pac_sym.prover.explain import ingredients
from pac_sym.prover.refute import find_counterexample
from pac_sym.prover.steps import Context, Search
from pac_sym.prover.steps.shapes import atoms
from pac_sym.terms import FALSE, Term, conjunction, conjuncts, definedness, node

# What a search may raise on a formula that it was not made for. Each means only that nothing was found.
SEARCH_FAILURES = (
    PacSymError,
    Exhausted,
    Undecided,
    ArithmeticError,
    LookupError,
    RecursionError,
    ValueError,
    TypeError,
)
_BACKSTOP_SECONDS, _WORK_PER_SECOND = 3.0, 200  # several times what the work takes
_CONDITION_WORK, _WITNESS_WORK, _CONFLICT_WORK = 60, 12, 40
_EXISTENCE = {"integrable", "summable", "finite", "countable", "bounded_above", "exists"}
_MAX_NAMED = 3
_HEADLINE_AXIOMS = ("hoeffding", "markov", "union_bound", "independent_events", "independent_product")


@dataclass(frozen=True, slots=True)
class Attempt:
    is_proved: bool = False
    used: tuple[int, ...] = ()  # positions among the facts
    granted: tuple[int, ...] = ()  # positions among the conditions of the goal
    method: str = ""
    missing: int | None = None  # a condition without which the goal, though it follows, may have no value


def budget_of(work: float) -> Budget:
    return Budget(work, _BACKSTOP_SECONDS + work / _WORK_PER_SECOND)


def conditions_of(goal: Term) -> list[Term]:
    return list(dict.fromkeys(conjuncts(definedness(goal))))


def is_existence(condition: Term) -> bool:
    """Whether it says that a mean, a sum or a maximum exists, or that a limit of a sum is an integer."""
    while condition.op in ("forall", "always", "implies"):
        condition = condition.args[-1]
    if condition.op == "and":
        return all(map(is_existence, condition.args))
    return condition.op in _EXISTENCE or (condition.op == "member" and condition.args[1].op == "integers")


def attempt(goal: Term, facts: Sequence[Term], work: float, may_grant: bool) -> Attempt:
    try:
        return _attempt(goal, facts, work, may_grant)
    except SEARCH_FAILURES:
        return Attempt()


def conflict(statements: Sequence[Term]) -> list[int]:
    """The positions of statements that the kernel shows to contradict each other, if a short search does."""
    try:
        if _has_witness(statements, _WITNESS_WORK):
            return []
        theorem = Search().contradiction(_context(statements), budget_of(_CONFLICT_WORK))
    except SEARCH_FAILURES:
        return []
    core = [k for k, statement in enumerate(statements) if theorem and statement in theorem.hypotheses]
    for spare in list(core) if len(core) > 2 else ():
        rest = [k for k in core if k != spare]
        with suppress(*SEARCH_FAILURES):
            if Search().contradiction(_context([statements[k] for k in rest]), budget_of(_WITNESS_WORK)):
                core = rest
    return core


def _attempt(goal: Term, facts: Sequence[Term], work: float, may_grant: bool) -> Attempt:
    search, conditions = Search(), conditions_of(goal)
    # To state a fact is also to state that its terms have values.
    sources = {part: k for k, fact in reversed(list(enumerate(facts))) for part in _implied_conditions(fact)}
    sources |= {fact: k for k, fact in enumerate(facts)}
    theorem = search.prove(goal, _context([*sources, *conditions]), budget_of(work))
    if theorem is None:
        return Attempt()
    defined = kernel.regroup(conjunction(conditions), *map(kernel.assume, conditions))
    granted: list[Term] = []
    # Last first, since the proof of one condition may use those of the terms inside it.
    for position, condition in reversed(list(enumerate(conditions))):
        if condition in sources:
            continue
        context = _context([*sources, *conditions[:position]])
        is_plain = is_existence(condition)
        if proof := search.prove(condition, context, budget_of(_CONDITION_WORK), thorough=not is_plain):
            theorem, defined = (cut(t, proof) if condition in t.hypotheses else t for t in (theorem, defined))
        elif may_grant and (is_plain or _is_left_open(condition, facts)):
            granted.append(condition)
        else:
            return Attempt(missing=position)
    theorem = kernel.well_defined(theorem, defined)
    if theorem.statement != goal or not theorem.hypotheses <= {*sources, *granted}:
        return Attempt()
    if _is_vacuous(theorem, granted):
        return Attempt()
    used = sorted({sources[hypothesis] for hypothesis in theorem.hypotheses if hypothesis in sources})
    return Attempt(True, tuple(used), tuple(sorted(map(conditions.index, granted))), _method(theorem))


def _is_vacuous(theorem: Theorem, granted: list[Term]) -> bool:
    """Whether the hypotheses would prove anything. A granted inequality must be seen to hold with room."""
    hypotheses, goal = sorted(theorem.hypotheses, key=repr), theorem.statement
    if goal.op == "implies":
        hypotheses.append(goal.args[0])
    roomy = [node("lt", *c.args) if c.op == "le" else c for c in granted if not is_existence(c)]
    if roomy and not _has_witness([*hypotheses, *roomy], _CONFLICT_WORK):
        return True
    if conflict(hypotheses):
        return True
    is_hidden = any(h.op in ("forall", "always") or is_probabilistic(h) for h in hypotheses)
    return (
        is_hidden
        and Search().prove(~goal, _context(hypotheses), budget_of(_CONFLICT_WORK), False) is not None
    )


def _is_left_open(condition: Term, facts: Sequence[Term]) -> bool:
    """Whether it is about something of which the text gives no range. If it gives all, they must suffice."""
    while condition.op in ("forall", "always"):
        condition = condition.args[-1]
    ranged = symbols_of(fact for fact in facts if not is_probabilistic(fact))
    return any(atom.op not in ("symbol", "card") or not atom.symbols <= ranged for atom in atoms(condition))


def _implied_conditions(fact: Term) -> list[Term]:
    """A definition at every real argument is not meant to have a value at each."""
    return [] if fact.op == "forall" else conditions_of(fact)


def _has_witness(statements: Sequence[Term], work: float) -> bool:
    return find_counterexample(FALSE, statements, budget_of(work), opaque=True) is not None


def _context(statements: Sequence[Term]) -> Context:
    return Context().knowing(*map(kernel.assume, dict.fromkeys(statements)))


def _method(theorem: Theorem) -> str:
    found = [
        item for item in ingredients(theorem.premises[0]) if item.kind != "axiom" or _is_telling(item.name)
    ]
    headlines = [item for item in found if item.name in _HEADLINE_AXIOMS]
    return "; ".join(item.title for item in (headlines or found)[:_MAX_NAMED]) or "algebra"


def _is_telling(axiom: str) -> bool:
    return kernel.AXIOMS[axiom].topic != "counting" and axiom not in ("finite_summable", "pr_range")
