"""`prove`: one claim, its assumptions, and a verdict."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any, Literal

from pac_sym import latex
from pac_sym.budget import Budget
from pac_sym.claims.advice import facts_of, suggest_assumption
from pac_sym.claims.decide import WORK_PER_SECOND, Contradictory, Open, Proved, Refuted, decide
from pac_sym.claims.explain import facts_implied, facts_used, ingredients, why_open, why_proved
from pac_sym.claims.rounding import long_decimals, unless_by_rounding
from pac_sym.errors import ContradictoryAssumptions, InputError
from pac_sym.kernel import Theorem, solver
from pac_sym.models.points import Counterexample
from pac_sym.models.points.numerals import rational
from pac_sym.terms import (
    EVERY,
    FALSE,
    FIXED,
    PROBABILISTIC,
    TRUE,
    Sort,
    Sources,
    Symbol,
    Term,
    conjunction,
    moved,
    shared,
)

Status = Literal["proved", "refuted", "unknown"]

_LONGEST_TIMEOUT = 86_400.0
_MAX_ASSUMPTIONS = 200
_MAX_SIZE = 5_000
_STATUSES: dict[type, Status] = {Proved: "proved", Refuted: "refuted", Open: "unknown"}


def prove(claim: Any, given: Any = (), timeout: float = 2.0) -> Verdict:
    r"""Prove or refute a claim. It and each of `given` is a SymPy relation or Boolean, or a LaTeX string.

    >>> prove(r"\ln x \le x - 1", given=["x > 0"]).status
    'proved'
    >>> prove(r"x^2 \ge x").counterexample
    {'x': 1/2}

    Raises InputError for what cannot be read, and ContradictoryAssumptions if `given` cannot all hold.
    """
    seconds = _checked_timeout(timeout)
    solver.start()
    problem = _read(claim, _as_list(given))
    budget = _budget(seconds)
    decision = decide(problem.claim, problem.assumptions, budget)
    if not isinstance(decision, Open):
        decision = unless_by_rounding(decision, problem.claim, problem.assumptions, problem.floats, budget)
    if isinstance(decision, Contradictory):
        raise _contradiction(decision.assumptions)
    return Verdict(problem, decision, seconds)


class Verdict:
    """What `prove` found. `str(verdict)` tells it in a few lines."""

    def __init__(self, problem: _Problem, decision: Proved | Refuted | Open, seconds: float) -> None:
        self._problem, self._decision, self._seconds = problem, decision, seconds

    @property
    def status(self) -> Status:
        return _STATUSES[type(self._decision)]

    @property
    def theorem(self) -> Theorem | None:
        """When proved: the kernel's theorem, whose hypotheses are the assumptions that were used."""
        return self._decision.theorem if isinstance(self._decision, Proved) else None

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """When refuted: an exact SymPy number for the name of each free symbol, and for `a(1)` or `w[2]`."""
        if not isinstance(self._decision, Refuted):
            return None
        return {name: _sympy_number(value) for name, value in self._decision.counterexample.values().items()}

    @cached_property
    def reason(self) -> str:
        """The facts and lemmas used, the counterexample with the value of each side, or what is missing."""
        decision, problem = self._decision, self._problem
        if problem.evaluated and not isinstance(decision, Open):
            lines = [f"SymPy evaluated the claim to {problem.claim == TRUE} before pac-sym saw it."]
            lines += ["To have the claim itself checked, give it as a LaTeX string."]
        elif isinstance(decision, Proved):
            lines = why_proved(decision.theorem, problem.assumptions)
        elif isinstance(decision, Refuted):
            lines = decision.counterexample.lines()
        else:
            lines = why_open(decision, problem.claim, problem.assumptions)
        return "\n".join(lines)

    @property
    def suggestion(self) -> str | None:
        """In LaTeX, one more assumption with which the claim is proved. The first access searches for it."""
        return None if self._suggested is None else _written(self._suggested)

    @cached_property
    def _suggested(self) -> Term | None:
        if self.status == "proved" or getattr(self._decision, "rounded", None) is not None:
            return None
        solver.reset()
        problem = self._problem
        facts = facts_of(problem.assumptions)
        return suggest_assumption(problem.claim, facts, _budget(self._seconds), opaque=True)

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        return f"<Verdict {self.status}: {latex.to_text(self._problem.claim)}>"

    def _repr_markdown_(self) -> str | None:
        """For Jupyter. With a name that cannot be typeset, it shows the plain text."""
        from pac_sym.render.notebook import verdict_markdown

        problem, decision = self._problem, self._decision
        example = decision.counterexample if isinstance(decision, Refuted) else None
        point = example.point if isinstance(example, Counterexample) else {}
        try:
            return verdict_markdown(self.status, problem.claim, problem.assumptions, point, self.reason)
        except InputError:
            return None

    def _repr_latex_(self) -> str | None:
        claim, given = self._problem.claim, conjunction(self._problem.assumptions)
        try:
            formula = latex.verified_latex(given >> claim if self._problem.assumptions else claim)
        except InputError:
            return None
        return rf"$\displaystyle \text{{{self.status}:}} \quad {formula}$"

    def __str__(self) -> str:
        lines = self.reason.splitlines()
        if self._suggested is not None:
            lines.append(f"It is proved if you also assume {latex.to_text(self._suggested)}.")
        return "\n  ".join([f"{self.status}: {latex.to_text(self._problem.claim)}", *lines])


def as_record(verdict: Verdict) -> dict[str, Any]:
    """The verdict as plain data, with formulas and numbers in LaTeX."""
    problem, decision, theorem = verdict._problem, verdict._decision, verdict.theorem
    values = decision.counterexample.values() if isinstance(decision, Refuted) else None
    given = problem.assumptions
    facts = [*facts_used(theorem, given), *facts_implied(theorem, given)] if theorem else []
    return {
        "claim": _written(problem.claim),
        "given": [_written(assumption) for assumption in problem.assumptions],
        "status": verdict.status,
        "reason": verdict.reason,
        "facts": [_written(fact) for fact in facts],
        "lemmas": [ingredient.title for ingredient in ingredients(theorem)] if theorem else [],
        "axioms": sorted(theorem.axioms) if theorem else [],
        "counterexample": None if values is None else {name: _written(v) for name, v in values.items()},
        "suggestion": verdict.suggestion,
    }


@dataclass(frozen=True, slots=True)
class _Problem:
    claim: Term
    assumptions: list[Term]
    evaluated: bool  # SymPy had already turned the claim into True or False
    floats: list[Term]  # the decimals that came as floats, with too many digits to have been typed


def _read(claim: Any, given: list[Any]) -> _Problem:
    inputs = [claim, *given]
    roles = ["the claim", *(f"assumption {position}" for position in range(1, len(inputs)))]
    carried: dict[Symbol, list[Term]] = {}
    converted = [
        None if isinstance(item, str) else _from_sympy(item, role, carried)
        for item, role in zip(inputs, roles, strict=True)
    ]
    # In this scope a LaTeX name means the SymPy symbol that is spelled alike.
    scope = latex.Scope(carried, open=True)
    parsed = iter(latex.parse_all([item for item in inputs if isinstance(item, str)], scope))
    terms = [next(parsed) if term is None else term for term in converted]
    statement, *assumptions = _without_independence(list(map(_checked_statement, terms, roles)))
    assumptions += [fact for facts in carried.values() for fact in facts]
    floats = long_decimals([term for term in converted if term is not None])
    evaluated = not isinstance(claim, str) and statement in (TRUE, FALSE)
    return _Problem(statement, list(dict.fromkeys(assumptions)), evaluated, floats)


def _without_independence(terms: list[Term]) -> list[Term]:
    """Separate sources of randomness are independent, so those that meet under one operator become one."""
    operators = [part for term in terms for part in term.subterms() if part.op in PROBABILISTIC]
    groups: dict[str, Sources] = {}
    for operator in operators:
        # Equal laws say nothing of how the two sides are related.
        for args in zip(operator.args) if operator.op == "same_law" else [operator.args]:
            met = shared(FIXED.union(*(arg.sources for arg in args)), operator.data)
            joined = met.union(*(groups.get(source, ()) for source in met))
            groups |= dict.fromkeys(joined, joined)
    for over in (operator.data for operator in operators if operator.data != EVERY):
        if split := next((groups[s] for s in sorted(over) if not groups.get(s, over) <= over), None):
            raise InputError(
                f"`over` varies some of {', '.join(sorted(split))} and holds the rest, so it supposes that "
                "they are independent. `prove` assumes no such thing: leave `over` out, or write a derivation"
            )
    return [
        moved(term, {source: frozenset({min(group)}) for source, group in groups.items()}) for term in terms
    ]


def _from_sympy(expr: Any, role: str, carried: dict[Symbol, list[Term]]) -> Term:
    """The term for a SymPy input. What its symbols are declared to be is added to `carried`."""
    if isinstance(expr, bool):
        raise InputError(
            f"{role} is Python's {expr}: == and != compare SymPy expressions by their form, "
            "so write Eq(a, b) or Ne(a, b)"
        )
    if not any(kind.__module__.startswith("sympy.") for kind in type(expr).__mro__):
        raise InputError(f"{role} must be a SymPy relation or a LaTeX string, not {type(expr).__name__}")
    from pac_sym.symbolic.reading import with_assumptions

    term, facts = with_assumptions(expr)
    for symbol in sorted(term.symbols, key=lambda symbol: (symbol.name, symbol.arity)):
        own = [fact for fact in facts if symbol in fact.symbols]
        if carried.setdefault(symbol, own) != own:
            raise InputError(f"two SymPy symbols are called {symbol.name} but have different assumptions")
    return term


def _checked_statement(term: Term, role: str) -> Term:
    sizes: dict[Term, int] = {}

    def size(part: Term) -> int:
        if part not in sizes:
            sizes[part] = 1 + sum(map(size, part.args))
        return sizes[part]

    if size(term) > _MAX_SIZE:
        raise InputError(f"{role} is too long: it has more than {_MAX_SIZE} numbers, symbols and operations")
    if term.sort is not Sort.TRUTH:
        raise InputError(
            f"{role}, {latex.to_text(term)}, is not a statement: it needs a relation such as ≤ or ="
        )
    return term


def _as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        return [given]
    items = list(islice(given, _MAX_ASSUMPTIONS + 1))
    if len(items) > _MAX_ASSUMPTIONS:
        raise InputError(f"there are more than {_MAX_ASSUMPTIONS} assumptions")
    return sorted(items, key=str) if isinstance(given, set | frozenset) else items


def _checked_timeout(timeout: Any) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or timeout <= 0 or not timeout <= math.inf:
        raise InputError(f"the time-out must be a positive number of seconds, not {timeout!r}")
    return float(timeout) if timeout < _LONGEST_TIMEOUT else _LONGEST_TIMEOUT


def _budget(seconds: float) -> Budget:
    return Budget(WORK_PER_SECOND * seconds, seconds)


def _contradiction(assumptions: list[Term]) -> ContradictoryAssumptions:
    *others, last = map(latex.to_text, assumptions)
    if assumptions == [FALSE]:
        message = "an assumption is False: SymPy has evaluated it before pac-sym saw it"
    elif others:
        message = f"the assumptions {', '.join(others)} and {last} contradict each other"
    else:
        message = f"the assumption {last} never holds"
    return ContradictoryAssumptions(message, tuple(map(_written, assumptions)))


def _written(term: Term | tuple[Term, ...]) -> str:
    if isinstance(term, tuple):
        return rf"\{{{', '.join(map(_written, term))}\}}"
    try:
        return latex.to_latex(term)
    except InputError:  # SymPy allows names that cannot be typeset
        return latex.to_text(term)


def _sympy_number(term: Term | tuple[Term, ...]) -> Any:
    import sympy

    from pac_sym.symbolic import to_sympy

    if isinstance(term, tuple):
        return sympy.FiniteSet(*map(_sympy_number, term))
    value = rational(term)
    return to_sympy(term) if value is None else sympy.Rational(value.numerator, value.denominator)
