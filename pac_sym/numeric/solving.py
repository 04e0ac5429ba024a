"""One parameter of a theorem from the others, certified by the kernel's interval gate."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pac_sym import kernel
from pac_sym.errors import DerivationError, InputError
from pac_sym.latex import to_text
from pac_sym.numeric.conditions import Condition, Conditions, conditions_on
from pac_sym.numeric.guarantee import Guarantee, canonical
from pac_sym.numeric.search import Grid, Search
from pac_sym.numeric.values import PRECISIONS, holds, read_value
from pac_sym.prover.steps.shapes import atoms, replace
from pac_sym.render.statement import merged_bounds
from pac_sym.terms import Term, conjunction, is_integer

MAX_DIGITS = 50


@dataclass(frozen=True)
class Answer:
    guarantee: Guarantee
    unknown: Term
    value: Term
    given: Mapping[Term, Term]
    conditions: Conditions
    is_smallest: bool  # the direction in which the search pushed
    beaten: Term | None  # the next number in that direction, if the bound certainly fails there

    @property
    def point(self) -> dict[Term, Term]:
        return {**self.given, self.unknown: self.value}

    @property
    def goals(self) -> list[Term]:
        return [c.statement for c in self.conditions.all if c.is_goal]

    def is_served_by(self, value: Term) -> bool:
        """Whether another value of the unknown certainly meets these conditions too."""
        point = {**self.given, self.unknown: value}
        about = (c.statement for c in self.conditions.all if self.unknown in atoms(c.statement))
        return value == self.value or all(holds(replace(statement, point)) for statement in about)


def read_values(pairs: Iterable[tuple[str, Any]]) -> dict[str, Term]:
    values: dict[str, Term] = {}
    for key, value in pairs:
        if canonical(key) in values:
            raise InputError(f"{canonical(key)} is given twice")
        values[canonical(key)] = read_value(key, value)
    return values


def check_keys(keys: Iterable[str], guarantees: Sequence[Guarantee]) -> None:
    known = list(dict.fromkeys(key for guarantee in guarantees for key in guarantee.parameters))
    names = " or ".join(dict.fromkeys(guarantee.record.name for guarantee in guarantees))
    for key in keys:
        if all(guarantee.parameter(key) is None for guarantee in guarantees):
            by_case = {name.lower(): name for name in known}
            close = difflib.get_close_matches(key.lower(), by_case, n=1)
            hint = f"did you mean {by_case[close[0]]}? " if close else ""
            raise InputError(f"{key!s:.40} is no parameter of {names}; {hint}the keys are {', '.join(known)}")


def given_to(guarantee: Guarantee, values: Mapping[str, Term]) -> dict[Term, Term]:
    return {x: value for key, value in values.items() if (x := guarantee.parameter(key)) is not None}


def unknown_among(guarantees: Sequence[Guarantee], named: Iterable[str]) -> str:
    """The one of the sample size, accuracy and failure probability that has not been named."""
    keys = list(named)
    left = [g.key_of(x) for g in guarantees for x in g.outputs if x not in [g.parameter(key) for key in keys]]
    if len(set(left)) != 1:
        outputs = dict.fromkeys(g.key_of(x) for g in guarantees for x in g.outputs or g.parameters.values())
        raise InputError(f"say what to solve for, and give the other values: one of {', '.join(outputs)}")
    return left[0]


def solve(guarantees: Sequence[Guarantee], key: str, values: Mapping[str, Term], digits: int) -> list[Answer]:
    """The answer of each part that the values settle, first one that serves them all."""
    if isinstance(digits, bool) or not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MAX_DIGITS}")
    answers: list[Answer] = []
    errors: list[InputError] = []
    for guarantee in guarantees:
        try:
            answers.append(_solve(guarantee, key, given_to(guarantee, values), digits))
        except InputError as error:  # this part is about other parameters, or other values of them
            errors.append(error)
    if not answers:
        raise errors[0]
    first = next((a for a in answers if all(other.is_served_by(a.value) for other in answers)), None)
    if first is None:
        found = ", ".join(f"({a.guarantee.label or 'one bound'}) {to_text(a.value):.40}" for a in answers)
        raise DerivationError(
            f"no one {key} was found that serves every part of {answers[0].guarantee.record.name}: {found}. "
            "Choose a part"
        )
    return [first, *(answer for answer in answers if answer is not first)]


def _solve(guarantee: Guarantee, key: str, given: dict[Term, Term], digits: int) -> Answer:
    name, unknown = guarantee.record.name, guarantee.parameter(key)
    if unknown in given:
        raise InputError(f"{key} is what is solved for, so it cannot be given too")
    conditions = None if unknown is None else conditions_on(guarantee, [*given, unknown], unknown)
    if unknown is None or conditions is None or not any(c.is_goal for c in conditions.all):
        raise InputError(f"the bound of {name} does not depend on {key}")
    _check_given(guarantee, conditions, given)
    open_ = [
        c for c in conditions.all if unknown in atoms(c.statement) and c.statement != is_integer(unknown)
    ]
    known = given | {unknown: unknown}  # an unknown such as E[e^(λX)] stays whole
    goals = [replace(c.statement, known) for c in open_ if c.is_goal]
    statements = [replace(c.statement, known) for c in open_]
    search = Search(unknown, Grid(guarantee.is_whole(unknown), digits))
    if not (fitting := search.fitting(statements)):
        raise _no_value(guarantee, search, unknown, goals, [c for c in open_ if not c.is_goal], known)
    is_smallest = _wants_smallest(search, goals, fitting, unknown in guarantee.outputs)
    index, past = (fitting[0], fitting[0] - 1) if is_smallest else (fitting[-1], fitting[-1] + 1)
    value = search.grid.term(index)
    kernel.interval(conjunction(replace(s, {unknown: value}) for s in statements), None, PRECISIONS[-1])
    is_beaten = any(search.truth(goal, past) is False for goal in goals) and past != 0
    beaten = search.grid.term(past) if is_beaten else None
    return Answer(guarantee, unknown, value, given, conditions, is_smallest, beaten)


def _wants_smallest(search: Search, goals: list[Term], fitting: list[int], is_output: bool) -> bool:
    """The interesting end is the one that the bound sets, or would set if the assumptions did not."""
    if search.fails_beside(goals, fitting[0], -1) or search.fails_beside(goals, fitting[-1], 1):
        return search.fails_beside(goals, fitting[0], -1)
    lower = (index for index in search.grid.probes() if index < fitting[0])
    return is_output or any(search.truth(goal, index) is False for index in lower for goal in goals)


def _check_given(guarantee: Guarantee, conditions: Conditions, given: Mapping[Term, Term]) -> None:
    """Refuse, by name, values that the theorem's assumptions do not certainly allow, and missing ones."""
    name = guarantee.record.name
    for condition in sorted(conditions.all, key=lambda condition: len(atoms(condition.statement))):
        about = atoms(condition.statement)
        if condition.is_goal or not all(x in given for x in about):
            continue
        if not (verdict := holds(replace(condition.statement, given))):
            values = " and ".join(f"{guarantee.key_of(x)} = {to_text(given[x]):.40}" for x in about)
            verb = (
                f"{'are' if len(about) > 1 else 'is'} outside"
                if verdict is False
                else "cannot be shown to meet"
            )
            raise InputError(
                f"{values or 'every value'} {verb} the assumptions of {name}: {_stated([condition])}"
            )
    if conditions.missing:
        raise InputError(f"{name} needs a value for {', '.join(map(guarantee.key_of, conditions.missing))}")


def _stated(conditions: Iterable[Condition]) -> str:
    return ", ".join(map(to_text, merged_bounds([o for condition in conditions for o in condition.origins])))


def _no_value(
    guarantee: Guarantee,
    search: Search,
    unknown: Term,
    goals: list[Term],
    ranges: list[Condition],
    given: Mapping[Term, Term],
) -> DerivationError:
    part = f" ({guarantee.label})" if guarantee.label else ""
    message = f"{guarantee.record.name}{part} gives no {guarantee.key_of(unknown)} for these values"
    if not (fitting := search.fitting(goals)):
        wanted = " and ".join(map(to_text, goals))
        return DerivationError(f"{message}: no positive number was found for which {wanted:.400}")
    is_floor = search.fails_beside(goals, fitting[0], -1)
    index = fitting[0] if is_floor else fitting[-1]
    broken = [c for c in ranges if not search.truth(replace(c.statement, given), index)]
    edge = search.grid.term(index)
    needed = to_text(unknown >= edge if is_floor else unknown <= edge)
    return DerivationError(f"{message}: the bound needs {needed}, but {_stated(broken or ranges)} is assumed")
