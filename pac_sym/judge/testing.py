"""What tests in random models say of a step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pac_sym.elaborate.shapes import RELATIONS, has_op
from pac_sym.judge.meanings import meaning_of, with_numbers
from pac_sym.models.trials import BITS, INDEPENDENT, LARGE, SIGNED, SIGNS, SMALL, WIDE, Result, Trials, World
from pac_sym.shapes import without_shared_summands
from pac_sym.terms import Term

_WORK_IN_A_WORLD, _WORK_ON_FACTS = 30_000, 10_000
_FOR_AN_EQUATION, _FOR_THE_REST = 4, 14  # trials
STEPWISE = ("pr", "pr_given", "indicator", "floor", "ceil", "implies", "iff", "abs", "min", "max")


@dataclass(frozen=True, slots=True)
class Tested:
    """It `holds` in the first world where it has a value, `may hold` in a later one, or `fails` in all."""

    verdict: Literal["holds", "may hold", "fails", "untested"] = "untested"
    world: str = ""  # where it held
    count: int = 0  # of the trials there
    is_broken: bool = False  # by a model that meets all the facts about it, so no search could prove it
    sides: tuple[float, float] | None = None  # in a model where it fails
    holds_if_symmetric: bool = False  # in every trial with random signs, however few values its sides took


def trials_for(goal: Term, facts: Sequence[Term]) -> Trials:
    goal = with_numbers(goal)
    premise = goal.args[0] if goal.op in ("implies", "iff") else None
    return Trials(goal, list(map(with_numbers, facts)), meaning_of, premise)


def core_of(statement: Term) -> Term:
    """The relation that is claimed, under its premise or for all coordinates."""
    while statement.op in ("implies", "forall"):
        statement = statement.args[1]
    return statement


def is_beyond_models(fact: Term) -> bool:
    """No small model has a history that settles a variable, or a set with every point in it."""
    is_whole = fact.op == "forall" and fact.args[0].op == "reals" and fact.args[1].op == "member"
    return is_whole or has_op(fact, ("function_of",))


def wanted_for(statement: Term) -> int:
    """A few trials settle an equation between smooth terms."""
    is_smooth = core_of(statement).op == "eq" and not has_op(statement, STEPWISE)
    return _FOR_AN_EQUATION if is_smooth else _FOR_THE_REST


def tested(goal: Term, facts: Sequence[Term]) -> Tested:
    """Authors leave it unsaid that a rate is small or that draws are independent, so each such world counts.

    An inequality gains nothing from a world in which its sides are always equal.
    """
    trials, statement = trials_for(goal, facts), with_numbers(goal)
    is_inequality = core_of(statement).op in ("le", "lt")
    # Sides that are always 0, or a sure event, show little, and excuse no failure.
    needs_a_value = all(side.symbols for side in core_of(statement).args)
    is_equation = core_of(statement).op == "eq" and needs_a_value
    worlds = [WIDE, SMALL, LARGE, *([INDEPENDENT, SIGNS, BITS] if trials.is_random else [])]
    failures: list[Result] = []
    is_symmetric = False
    level: tuple[World, Result] | None = None
    for world in worlds:
        trials.work = _WORK_IN_A_WORLD
        result = trials.test(statement, world, wanted_for(statement))
        if world is LARGE and trials.work <= 0 and not (result.held or result.failed or failures or level):
            break  # it is too costly to evaluate, and the random worlds cost more
        failures += [result] * bool(result.failed)
        is_symmetric |= world is SIGNS and result.holds
        if result.holds and is_inequality and not any(result.slack):
            if level is None and not failures:
                worlds.insert(1, SIGNED)
            level = level or (world, result)
            if world is SIGNED:
                break
        elif result.holds and len(result.values) >= (1 + is_equation if failures else needs_a_value):
            is_broken = _is_broken(trials, statement, facts, failures)
            return Tested(
                "may hold" if failures else "holds", world.name, result.held, is_broken, None, is_symmetric
            )
    if not failures:
        return Tested("holds", level[0].name, level[1].held) if level else _without_laws(goal, facts)
    trials.work = _WORK_ON_FACTS
    found = trials.sides(statement, failures[0].failed[0]) or []
    is_whole = statement.op in RELATIONS and without_shared_summands(*statement.args) == statement.args
    sides = found[0][1:] if found and is_whole else None
    is_broken = _is_broken(trials, statement, facts, failures)
    return Tested("fails", is_broken=is_broken, sides=sides, holds_if_symmetric=is_symmetric)


def _without_laws(goal: Term, facts: Sequence[Term]) -> Tested:
    """No small model has a Poisson law, but a claim about its parameters alone can still be tested."""
    fixed = [fact for fact in facts if not any(symbol.sources for symbol in fact.symbols)]
    if len(fixed) == len(facts) or any(symbol.sources for symbol in goal.symbols):
        return Tested()
    return replace(tested(goal, fixed), is_broken=False)


def _is_broken(trials: Trials, statement: Term, facts: Sequence[Term], failures: list[Result]) -> bool:
    trials.work = _WORK_ON_FACTS
    names = statement.symbols
    is_learned = any(p.op == "symbol" and any(arg.sources for arg in p.args) for p in statement.subterms())
    for _ in facts if is_learned else ():  # it depends on all that is said of the data behind it
        names |= {s for f in facts if not f.symbols.isdisjoint(names) for s in f.symbols if s.sources}
    bearing = [with_numbers(f) for f in facts if f.op != "finite" and not f.symbols.isdisjoint(names)]
    if any(map(_relates_two_points, bearing)):
        return False
    return any(trials.fits_all(bearing, result.failed[0]) for result in failures)


def _relates_two_points(fact: Term) -> bool:
    """As a Lipschitz bound does. That a few points meet it says little of those in the step."""
    core = core_of(fact)
    calls = {part for part in core.subterms() if part.op == "symbol" and part.loose}
    is_twice = len({call.data for call in calls}) < len(calls)
    return fact.op == "forall" and fact.args[0].op == "reals" and core.op in ("le", "lt") and is_twice
