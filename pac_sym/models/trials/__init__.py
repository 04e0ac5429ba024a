"""Tests of a statement in random models that meet the facts. They are evidence, and prove nothing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache

from pac_sym.kernel.numbers import Undecided
from pac_sym.models.arithmetics import RELATIONS
from pac_sym.models.evaluator import Scope, steps
from pac_sym.models.trials import limits
from pac_sym.models.trials.constraints import Constraints
from pac_sym.models.trials.evaluation import TrialEvaluator
from pac_sym.models.trials.naming import UNKNOWN, Meanings
from pac_sym.models.trials.roles import Roles, is_endless
from pac_sym.models.trials.worlds import BITS, INDEPENDENT, LARGE, SIGNED, SIGNS, SMALL, WIDE, Trial, World
from pac_sym.models.values import certain, require
from pac_sym.shapes import without_shared_summands
from pac_sym.terms import Symbol, Term

__all__ = [
    "BITS",
    "INDEPENDENT",
    "LARGE",
    "SIGNED",
    "SIGNS",
    "SMALL",
    "UNKNOWN",
    "WIDE",
    "Result",
    "Trial",
    "Trials",
    "World",
]

_NO_VALUE = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, AttributeError, Undecided)
_CALCULUS = {"integral", "derivative", "inverse"}
_CANCELLING = ("add", "sub", "sum", "expect", "expect_given", "integral", "derivative", "log")
_TOLERANCE, _ROUGH_TOLERANCE, _NOISE = 1e-9, 2e-5, 1e-2  # the last is a share of the tolerance
_SEEDS_PER_TRIAL, _PATIENCE = 5, 10
_SLANT = 0.37  # complex sides are compared along a direction of no special kind
_NUDGES = (1e-3, -1e-3, 0.05, -0.05)
_FOR_A_STATEMENT, _FOR_A_FACT, _FOR_AN_EQUATION = 30_000, 2_500, 12_000  # steps, in one trial

Sides = tuple[str, float, float]  # a relation, and the values of its two sides


@dataclass(slots=True)
class Result:
    """Of the trials in one world in which the statement has a value."""

    held: int = 0
    failed: list[Trial] = field(default_factory=list)
    values: set[float] = field(default_factory=set)  # that a side took where it held: many show a real test
    slack: list[float] = field(default_factory=list)  # between the sides where it held, from 0 to 1

    @property
    def holds(self) -> bool:
        return self.held > 1 and not self.failed


class Trials:
    """Random models for a goal and for its variants. A premise is met with little or no room."""

    def __init__(
        self, goal: Term, facts: Sequence[Term], meanings: Meanings, premise: Term | None = None
    ) -> None:
        self._constraints = constraints = Constraints.of(facts)
        self._premise = premise if premise is not None and premise.op in RELATIONS else None
        roles = Roles.of(goal, facts, constraints.integers)
        if self._premise is not None:  # few integers lie on its boundary, and solving it does not need them
            roles.counts.difference_update(self._premise.symbols - Roles.of(goal, (), ()).counts)
        self._evaluator = TrialEvaluator(roles, constraints, meanings)
        self._conditions = dict.fromkeys(
            constraints.conditions_on(goal.symbols), _PATIENCE
        )  # each with its credit
        self._trials: dict[World, list[Trial]] = {}
        self._tried: Counter[World] = Counter()
        parts = (part for term in (goal, *facts) for part in term.subterms())
        is_rough = any(
            part.op in _CALCULUS or (part.op in ("sum", "sup") and is_endless(part.args[0])) for part in parts
        )
        self._tolerance = _ROUGH_TOLERANCE if is_rough or roles.has_limit else _TOLERANCE
        self.is_random = any(symbol.sources for term in (goal, *facts) for symbol in term.symbols)
        self.work = 0  # in steps of evaluation. Once it is used up, no statement has a value

    def test(self, statement: Term, world: World, wanted: int, failures: int = 1) -> Result:
        """Until it has had a value so many times, or has failed so often."""
        result, missed = Result(), 0
        for trial in self._each(world, wanted):
            if self.work <= 0:
                break
            if (found := self.sides(statement, trial)) is None:
                if (missed := missed + 1) >= _PATIENCE + 4 * (result.held + len(result.failed)):
                    break
                continue
            gaps = [self._gap(*sides) for sides in found]
            if any(gap < 0 for gap in gaps):
                result.failed.append(trial)
            else:
                result.held += 1
                result.values.update(float(f"{b:.6g}") for _, a, b in found if a or b)
                result.slack += gaps
            if len(result.failed) >= failures or result.held + len(result.failed) >= wanted:
                break
        return result

    def holds_in(self, statement: Term, trial: Trial, most: int = _FOR_A_STATEMENT) -> bool | None:
        found = self.sides(statement, trial, most)
        return None if found is None else all(self._gap(*sides) >= 0 for sides in found)

    def sides(self, statement: Term, trial: Trial, most: int = _FOR_A_STATEMENT) -> list[Sides] | None:
        """Of each relation that the statement comes to. None if it has no value."""
        with self._within(most):
            return list(self._sides(statement, self._evaluator.begin(trial))) or None
        return None

    @contextmanager
    def _within(self, most: int) -> Iterator[None]:
        """What has no value, or takes longer, ends the block."""
        self._evaluator.steps_left = allowed = min(most, self.work)
        with suppress(*_NO_VALUE):
            yield
        self.work -= allowed - self._evaluator.steps_left

    def solve(self, statement: Term, trial: Trial, start: float) -> float | None:
        """The value of UNKNOWN at which the two sides meet."""

        def gap(value: float) -> float:
            trial.solved[UNKNOWN] = value
            found = self._sides(statement, self._evaluator.begin(trial))
            return sum((b - a) * (k + 2) ** 0.5 for k, (_, a, b) in enumerate(found))

        with self._within(_FOR_A_STATEMENT):
            return limits.root(gap, start)
        return None

    def gap(self, statement: Term, trial: Trial) -> float | None:
        """How far the right side of its first relation lies above the left."""
        found = self.sides(statement, trial)
        return found[0][2] - found[0][1] if found else None

    def value(self, term: Term, trial: Trial) -> float | None:
        found = self.sides(term <= 0, trial)
        return found[0][1] if found else None

    def fits_all(self, facts: Sequence[Term], trial: Trial) -> bool:
        """Whether each fact has a value in the trial, and holds. One about laws never does."""
        is_genuine = (
            not self._constraints.rewritings
        )  # a mean that is only replaced by its value meets nothing
        return is_genuine and all(self.holds_in(fact, trial, _FOR_A_FACT) for fact in facts)

    def _sides(self, statement: Term, scope: Scope) -> Iterator[Sides]:
        compile_ = self._evaluator.compile
        self._evaluator.charge(scope, 20 + steps(statement))
        if statement.op in RELATIONS:
            first, second, may_cancel = _apart(statement)
            left, right = compile_(first)(scope), compile_(second)(scope)
            if statement.op == "eq" and complex in (type(left), type(right)):
                left, right = (side.real + _SLANT * side.imag for side in (left, right))
                may_cancel = True
            require(math.isfinite(left) and math.isfinite(right))
            is_noise = may_cancel and abs(left) + abs(right) < self._tolerance * _NOISE
            yield (statement.op, 0.0, 0.0) if is_noise else (statement.op, left, right)
        elif statement.op == "forall" and statement.args[0].op == "range":
            for index in compile_(statement.args[0])(scope):
                yield from self._sides(statement.args[1], (*scope, index))
        elif statement.op == "iff":
            left, right = (float(self._is_true(side, scope)) for side in statement.args)
            yield "eq", left, right
        elif statement.op != "implies":
            yield "eq", 1.0, float(certain(compile_(statement)(scope)))
        elif self._is_true(statement.args[0], scope):
            yield from self._sides(statement.args[1], scope)

    def _is_true(self, statement: Term, scope: Scope) -> bool:
        """An equation that was solved for holds only within the tolerance."""
        if statement.op == "eq":
            return all(self._gap(*sides) >= 0 for sides in self._sides(statement, scope))
        return certain(self._evaluator.compile(statement)(scope))

    def _gap(self, op: str, left: float, right: float) -> float:
        """Negative if the relation fails. A strict one may hold as an equation."""
        size = abs(left) + abs(right)
        if abs(right - left) <= self._tolerance * size:
            return 0.0
        return -1.0 if op == "eq" else (right - left) / size

    def _each(self, world: World, wanted: int) -> Iterator[Trial]:
        found = self._trials.setdefault(world, [])
        yield from list(found)
        while self._tried[world] < _PATIENCE + _SEEDS_PER_TRIAL * wanted and self.work > 0:
            self._tried[world] += 1
            trial = Trial(world, self._tried[world])
            self._solve_equations(trial)
            if all(self._meets(condition, trial) for condition in list(self._conditions)):
                found.append(trial)
                yield trial

    def _meets(self, condition: Term, trial: Trial) -> bool:
        """One that hardly any model meets is given up, so that a stale fact hides nothing."""
        holds = self.holds_in(condition, trial, _FOR_A_FACT)
        self._conditions[condition] += {True: 6, False: -1, None: -4}[holds]
        if self._conditions[condition] < 0:
            del self._conditions[condition]
        return holds is not False

    def _solve_equations(self, trial: Trial) -> None:
        for equation in list(equations := self._constraints.equations):
            if not self._meet(*equation, trial) and self._evaluator.steps_left < 0:
                equations.remove(equation)
        if self._premise is not None:
            free = sorted((s for s in self._premise.symbols if not s.sources), key=repr)
            start = trial.seed % max(1, len(free))
            for symbol in free[start:] + free[:start]:
                if self._meet(self._premise, symbol, trial) and (
                    trial.solved[symbol] > 0 or self._premise.op == "eq"
                ):
                    nudge = 0.0 if self._premise.op == "eq" else _NUDGES[trial.seed % len(_NUDGES)]
                    trial.solved[symbol] *= 1 + nudge
                    trial.known.clear()
                    break
                trial.solved.pop(symbol, None)
                trial.known.clear()

    def _meet(self, relation: Term, symbol: Symbol, trial: Trial) -> bool:
        def gap(value: float) -> float:
            trial.solved[symbol] = value
            trial.known.clear()
            _, left, right = next(self._sides(relation, self._evaluator.begin(trial)))
            return right - left

        # A factor is best sought by its logarithm, and an offset as it is.
        for meaning, start in [(math.exp, 0.0), (float, 1.0)][bool(symbol.sources) :]:
            with self._within(_FOR_AN_EQUATION):
                gap(meaning(limits.root(lambda x, meaning=meaning: gap(meaning(x)), start)))  # type: ignore[misc]
                return True
        trial.solved.pop(symbol, None)
        trial.known.clear()
        return False


@lru_cache(maxsize=4_096)
def _apart(relation: Term) -> tuple[Term, Term, bool]:
    """Its sides without shared summands, which could hide the rest; and whether terms may cancel."""
    left, right = without_shared_summands(*relation.args)
    left, right = relation.args if left == right else (left, right)
    return left, right, any(map(_may_cancel, (left, right)))


def _may_cancel(term: Term) -> bool:
    return term.op in _CANCELLING or (term.op in ("mul", "div", "neg") and any(map(_may_cancel, term.args)))
