"""The one way to `proved`: a kernel theorem of the step, from its facts and the conditions that it grants."""

import time
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pac_sym import kernel
from pac_sym.budget import Budget, Exhausted
from pac_sym.elaborate.shapes import (
    RELATIONS,
    has_op,
    head_of,
    is_bound,
    is_named,
    is_probabilistic,
    symbols_of,
)
from pac_sym.errors import PacSymError
from pac_sym.judge.existence import existence_texts, parts_of
from pac_sym.judge.samples import at_this_outcome, with_test_points_apart
from pac_sym.kernel import Theorem
from pac_sym.kernel.numbers import Undecided
from pac_sym.models.points import find_counterexample
from pac_sym.models.sifting import are_compatible
from pac_sym.search import Context, Search
from pac_sym.search.ideas import ALGEBRA, ideas_of
from pac_sym.shapes import atoms, factors, is_numeric
from pac_sym.terms import (
    FALSE,
    REALS,
    Sort,
    Term,
    TermError,
    conjunction,
    conjuncts,
    definedness,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.logic import by_logic, cut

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
_CONDITION_WORK, _MEAN_WORK, _WITNESS_WORK, _CONFLICT_WORK = 120, 60, 12, 40
_EXISTENCE = {"integrable", "summable", "finite", "countable", "bounded_above", "exists", "has_integral"}
_TRIAL_WORK = 100
_FOR_ONE, _FOR_ALL = 1.4, 2  # times the work of a step, for its variants: no one of them may use it all
_CLOCK_INTERVAL = 0.02
_MAX_NAMED, _MAX_MEANS, _FEW_HYPOTHESES = 2, 3, 4


class Allowance(NamedTuple):
    work: int
    trial: int  # of that, if the search shows no promise
    may_grant: bool = True  # that written terms have values
    is_absurd: bool = False  # only then may the goal be drawn from facts that contradict each other


@dataclass(frozen=True, slots=True)
class Attempt:
    is_proved: bool = False
    used: tuple[int, ...] = ()  # positions among the facts
    granted: tuple[int, ...] = ()  # positions among the conditions of the goal
    method: str = ""  # of the proof, which there may be though a condition is missing
    missing: int | None = None  # a condition without which the goal, though it follows, may have no value
    unsaid: tuple[str, ...] = ()  # what else was taken to exist
    work: int = 0  # that the search took


class _ProcessorClock:
    """The processor's time, read at most every few milliseconds, since reading it is a system call."""

    def __init__(self) -> None:
        self._read_at, self._time = time.monotonic(), time.process_time()

    def __call__(self) -> float:
        if (now := time.monotonic()) - self._read_at > _CLOCK_INTERVAL:
            self._read_at, self._time = now, time.process_time()
        return self._time


def budget_of(work: float) -> Budget:
    """The backstop is on the processor's clock, so that a busy machine gives the same verdicts."""
    return Budget(work, _BACKSTOP_SECONDS + work / _WORK_PER_SECOND, clock=_ProcessorClock())


def conditions_of(goal: Term) -> list[Term]:
    return list(dict.fromkeys(conjuncts(definedness(goal))))


def is_existence(condition: Term) -> bool:
    """Whether it says that a mean, sum, integral or maximum exists, or that a limit is an integer."""
    if (condition := _conclusion(condition)).op == "and":
        return all(map(is_existence, condition.args))
    return condition.op in _EXISTENCE or (condition.op == "member" and condition.args[1].op == "integers")


def attempt(goal: Term, facts: Sequence[Term], allowed: Allowance) -> Attempt:
    work, trial, may_grant, is_absurd = allowed
    try:
        goal, *facts = with_test_points_apart(at_this_outcome(goal, facts))
        return _attempt(goal, facts, budget_of(work), may_grant, Search(may_grant, trial), is_absurd)
    except SEARCH_FAILURES:
        return Attempt()


def first_proved(goals: Sequence[Term], facts: Sequence[Term], work: float, may_grant: bool) -> int | None:
    """The goals are variants of one step. They share a search, so what they have in common is proved once."""
    search, budget = Search(may_grant, _TRIAL_WORK), budget_of(_FOR_ALL * work)
    is_promising = False
    for position, goal in enumerate(goals):
        with suppress(*SEARCH_FAILURES):
            found = _attempt(goal, facts, budget.share(_FOR_ONE * work), may_grant, search)
            if found.is_proved and not all(is_numeric(facts[k]) for k in found.used):
                return position
        is_promising = is_promising or search.has_progressed
        if budget.work <= 0 or (_FOR_ALL * work - budget.work > _TRIAL_WORK and not is_promising):
            break
    return None


def side_condition(condition: Term, facts: Sequence[Term], work: float) -> list[int] | None:
    """The positions of the facts from which the kernel derives it."""
    with suppress(*SEARCH_FAILURES):
        theorem = Search().prove(condition, _context(facts), budget_of(work), thorough=False)
        if theorem and theorem.statement == condition:
            return sorted(map(facts.index, theorem.hypotheses))
    return None


def conflict(statements: Sequence[Term]) -> list[int]:
    """The positions of statements that the kernel shows to contradict each other, if a short search does."""
    try:
        parts = [part for statement in statements for part in _comparisons(statement)]
        if are_compatible(parts, budget_of(_WITNESS_WORK)) or _has_witness(parts, _WITNESS_WORK):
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


def _comparisons(statement: Term) -> list[Term]:
    """What it says of numbers at the current outcome, each mean, probability or sum counting as one."""
    if statement.op in ("always", "and"):
        return [part for inner in statement.args for part in _comparisons(inner)]
    return [statement] if is_named(statement) or statement.op in RELATIONS else []


def _attempt(
    goal: Term,
    facts: Sequence[Term],
    budget: Budget,
    may_grant: bool,
    search: Search,
    is_absurd: bool = False,
) -> Attempt:
    conditions, allowed = conditions_of(goal), budget.work
    # To state a fact is also to state that its terms have values.
    sources = {part: k for k, fact in reversed(list(enumerate(facts))) for part in implied_conditions(fact)}
    sources |= {fact: k for k, fact in enumerate(facts)}
    behind = _conditions_behind(goal, facts) if may_grant else []
    context = _context([*sources, *conditions, *behind])
    if is_absurd and (absurdity := search.contradiction(context, budget)):
        theorem: Theorem | None = by_logic(goal, [absurdity])
    else:
        theorem = search.prove(goal, context, budget)
    if theorem is None:
        return Attempt()
    borrowed = [c for c in sources if c in theorem.hypotheses and c not in (*facts, *conditions)]
    behind += (c for c in borrowed if _may_be_overlooked(c, facts[sources[c]]))
    defined = kernel.regroup(conjunction(conditions), *map(kernel.assume, conditions))
    granted: list[Term] = []
    missing, strict = None, Search()
    # Last first, since the proof of one condition may use those of the terms inside it.
    for position, condition in reversed(list(enumerate(conditions))):
        if condition in sources:
            continue
        context = _context([*sources, *conditions[:position]])
        is_plain = is_existence(condition)
        prover, work = strict if is_plain else search, _CONDITION_WORK * (1 if may_grant else 2)
        if proof := prover.prove(condition, context, budget_of(work), thorough=not (is_plain and may_grant)):
            theorem, defined = (cut(t, proof) if condition in t.hypotheses else t for t in (theorem, defined))
        elif may_grant:
            granted.append(condition)
            if missing is None and not (is_plain or _is_left_open(condition, facts)):
                missing = position
        else:
            return Attempt(missing=position)
    unsure = [c for c in behind if c in borrowed or c not in sources]
    for condition in (c for c in unsure if c in theorem.hypotheses):
        context = _context([source for source in sources if source not in unsure])
        if proof := search.prove(condition, context, budget_of(_CONDITION_WORK), thorough=False):
            theorem = cut(theorem, proof)
    for mean in sorted(search.granted & (theorem.hypotheses | defined.hypotheses), key=repr)[
        : 2 * _MAX_MEANS
    ]:
        context = _context([*(source for source in sources if source not in unsure), *granted])
        if proof := strict.prove(mean, context, budget_of(_MEAN_WORK), thorough=False):
            theorem, defined = (cut(t, proof) if mean in t.hypotheses else t for t in (theorem, defined))
    theorem = kernel.well_defined(theorem, defined)
    if theorem.statement != goal or not theorem.hypotheses <= {*sources, *granted, *behind, *search.granted}:
        return Attempt()
    if not is_absurd and is_vacuous_proof(
        theorem, [*granted, *(c for c in behind if c in theorem.hypotheses)], allowed - budget.work
    ):
        return Attempt(missing=missing)
    used = sorted({sources[hypothesis] for hypothesis in theorem.hypotheses if hypothesis in sources})
    unsaid = [text for c in unsure if c in theorem.hypotheses for text in existence_texts(c)]
    means = sorted({text for c in search.granted & theorem.hypotheses for text in existence_texts(c)})
    unsaid += means if len(means) <= _MAX_MEANS else ["the means in the proof exist"]
    return Attempt(
        missing is None,
        tuple(used),
        tuple(sorted(map(conditions.index, granted))),
        method_of(theorem),
        missing,
        tuple(unsaid),
        int(allowed - budget.work),
    )


def _may_be_overlooked(condition: Term, fact: Term) -> bool:
    """Whether authors write the fact though its condition fails: at some outcomes, or where 0 log 0 is 0."""
    if is_existence(condition):
        return False
    products = (factors(part) for part in fact.subterms() if part.op == "mul")
    return condition.op == "always" or any(
        a.op == "log" and b is not a and not condition.symbols.isdisjoint(a.symbols & b.symbols)
        for product in products
        for a in product
        for b in product
    )


def _conditions_behind(goal: Term, facts: Sequence[Term]) -> list[Term]:
    """To use a function that a formula defines is to say that the formula has a value there."""
    definitions = _context([fact for fact in facts if fact.op in ("forall", "always")]).definitions
    used = {symbol: meaning for symbol, meaning in definitions.items() if symbol in goal.symbols}
    with suppress(TermError):
        return (
            [c for c in conditions_of(substitute(goal, used)) if c not in conditions_of(goal)] if used else []
        )
    return []


def is_vacuous_proof(theorem: Theorem, granted: list[Term], work: float = 0) -> bool:
    """Whether the hypotheses would prove anything. A granted inequality must be seen to hold with room.

    `work` is what the proof took.
    """
    hypotheses, goal = sorted(theorem.hypotheses, key=repr), theorem.statement
    if goal.op == "implies":
        hypotheses.append(goal.args[0])
    if _has_a_broken_limit(hypotheses):
        return True
    roomy = [node("lt", *c.args) if c.op == "le" else c for c in granted if not is_existence(c)]
    # The formula for a function that no granted inequality has would only hinder the search for values.
    heads = {h: head for h in hypotheses if (head := head_of(h)) is not None and head.args}
    bearing = [h for h in hypotheses if h not in heads or heads[h].data in symbols_of(roomy)]
    if roomy and not _has_witness([*bearing, *roomy], _CONFLICT_WORK):
        return True
    if conflict([*hypotheses, *_at_named_points(hypotheses)]):
        return True
    # Several formulas for one name, as in a list of examples, may contradict each other too subtly to prove.
    formulas = [h for h in hypotheses if h.op == goal.op == "eq" and head_of(h) == goal.args[0]]
    if len(formulas) > 1 and not _has_witness(hypotheses, _CONFLICT_WORK):
        return True
    # A name that one side lacks, and that no hypothesis speaks of, seldom leaves by fair means.
    spoken_of = symbols_of(h for h in hypotheses if not is_existence(h) and h not in conditions_of(goal))
    is_odd = goal.op in RELATIONS and bool((goal.args[0].symbols ^ goal.args[1].symbols) - spoken_of)
    if is_odd and len(hypotheses) > _FEW_HYPOTHESES:
        return Search().prove(~goal, _context(hypotheses), budget_of(_CONFLICT_WORK + work)) is not None
    is_hidden = any(h.op in ("forall", "always") or is_probabilistic(h) for h in hypotheses)
    return (
        is_hidden
        and Search().prove(~goal, _context(hypotheses), budget_of(_CONFLICT_WORK), False) is not None
    )


def _has_a_broken_limit(hypotheses: Sequence[Term]) -> bool:
    """Whether a term such as n/2 is taken for an integer, and no values are found at which it is one."""
    parts = (whole for hypothesis in hypotheses for whole in _asserted(hypothesis))
    limits = [part for part in parts if part.op == "member" and part.args[1].op == "integers"]
    if not any(has_op(limit, ("div", "pow", "sqrt", "log", "exp", "pi")) for limit in limits):
        return False
    return not _has_witness([*limits, *filter(is_numeric, hypotheses)], _CONFLICT_WORK)


def _asserted(statement: Term) -> list[Term]:
    """What it says at the current outcome, and whatever the index of a "for all" may be."""
    if statement.op in ("always", "and", "forall"):
        inside = statement.args[statement.op == "forall" :]
        return [part for inner in inside for part in _asserted(inner)]
    return [] if statement.loose else [statement]


def _at_named_points(statements: Sequence[Term]) -> list[Term]:
    """What an unrestricted "for all" says at each point where a plain statement has one of its functions."""
    plain = (part for statement in statements for part in _comparisons(statement))
    values = [t for part in plain for t in part.subterms() if t.op == "symbol" and t.args and not t.loose]
    found = []
    for general in statements:
        if general.op != "forall" or general.args[0] != REALS:
            continue
        variable, body = open_binder(general)
        uses = (t for t in body.subterms() if t.op == "symbol" and t.args == (variable(),))
        for point in dict.fromkeys(v.args[0] for use in uses for v in values if v.data == use.data):
            with suppress(TermError):
                found.append(substitute(body, {variable: point}))
    return found


def _is_left_open(condition: Term, facts: Sequence[Term]) -> bool:
    """Whether it is about something of which the text gives no range. If it gives all, they must suffice."""
    ranged = symbols_of(fact for fact in facts if _gives_a_range(fact))
    while condition.op in ("forall", "always"):
        if condition.op == "forall" and condition.args[0].op == "interval":
            return not condition.symbols <= ranged
        condition = condition.args[-1]
    return any(atom.op not in ("symbol", "card") or not atom.symbols <= ranged for atom in atoms(condition))


def _gives_a_range(fact: Term) -> bool:
    """Whether it is about parameters alone, or confines one quantity. Other facts say little of signs."""
    while fact.op in ("forall", "always"):
        fact = fact.args[-1]
    return is_numeric(fact) or is_bound(fact)


def implied_conditions(fact: Term) -> list[Term]:
    """A formula for every argument is not meant to have a value at each, and that may even be absurd.

    A bound on a mean does say that the mean exists.
    """
    if fact.op == "and":
        return [condition for part in fact.args for condition in implied_conditions(part)]
    if _conclusion(fact).op in _EXISTENCE:  # it does not vouch that the limits of its range are integers
        return []
    if not _is_general(fact):
        return conditions_of(fact)
    is_of_a_mean = (body := _conclusion(fact)).op in RELATIONS and body.args[0].op == "expect"
    parts = (pair for condition in conditions_of(fact) for pair in parts_of(condition, fact.symbols))
    return [whole for part, whole in parts if part.op == "integrable"] if is_of_a_mean else []


def _is_general(statement: Term) -> bool:
    inside = (arg for arg in statement.args if arg.sort is Sort.TRUTH and statement.sort is Sort.TRUTH)
    return statement.op == "forall" or any(map(_is_general, inside))


def _conclusion(statement: Term) -> Term:
    while statement.op in ("forall", "always", "implies"):
        statement = statement.args[-1]
    return statement


def _has_witness(statements: Sequence[Term], work: float) -> bool:
    return find_counterexample(FALSE, statements, budget_of(work), opaque=True) is not None


def _context(statements: Sequence[Term]) -> Context:
    return Context().knowing(*map(kernel.assume, dict.fromkeys(statements)))


def method_of(theorem: Theorem, earlier: Container[Theorem] = ()) -> str:
    ideas = ideas_of(theorem.premises[0], earlier)
    return "; ".join(idea.title for idea in ideas[:_MAX_NAMED]) or ALGEBRA.title
