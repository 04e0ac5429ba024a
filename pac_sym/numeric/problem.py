"""What one part of a theorem asks of the unknown, once the other values are given."""

from collections.abc import Iterable, Mapping

from pac_sym.errors import InputError
from pac_sym.latex import to_text
from pac_sym.numeric import omitted
from pac_sym.numeric.conditions import Condition, conditions_on
from pac_sym.numeric.exclusion import X
from pac_sym.numeric.guarantee import Guarantee
from pac_sym.numeric.values import holds
from pac_sym.render.bounds import merged_bounds
from pac_sym.shapes import atoms, replace
from pac_sym.terms import Term, is_integer


class Problem:
    """Raises InputError for values that the assumptions do not certainly allow, and for missing ones."""

    def __init__(self, guarantee: Guarantee, key: str, given: Mapping[Term, Term]) -> None:
        name, unknown = guarantee.record.name, guarantee.parameter(key)
        if unknown in given:
            raise InputError(f"{key} is what is solved for, so it cannot be given too")
        conditions = None if unknown is None else conditions_on(guarantee, [*given, unknown], unknown)
        if unknown is None or conditions is None or not any(c.is_goal for c in conditions.all):
            raise InputError(f"the bound of {name} does not depend on {key}")
        self.guarantee, self.unknown, self.given, self.conditions = guarantee, unknown, given, conditions
        self._check_given()
        self.goals = [c for c in conditions.all if c.is_goal]
        if lacking := self._missing_from(self.goals):
            raise InputError(f"{name} needs a value for {lacking}")
        self.ranges = [
            c
            for c in conditions.all
            if unknown in atoms(c.statement) and c.statement != is_integer(unknown)
            if not c.is_goal and not self._missing_from([c])
        ]
        # These are about parameters that are not in the bound. They count only if they bear on one that is.
        self.loose = [
            group
            for group in omitted.groups(conditions.all, conditions.missing)
            if any(x == unknown or x in given for c in group for x in atoms(c.statement))
        ]
        for group in self.loose:
            if all(unknown not in atoms(c.statement) for c in group):
                self._check_room(group, given)

    def about_x(self, conditions: Iterable[Condition]) -> list[Term]:
        """As statements for a search."""
        return [replace(c.statement, {**self.given, self.unknown: X}) for c in conditions]

    @property
    def statements(self) -> list[Term]:
        return self.about_x([*self.goals, *self.ranges])

    def require_room(self, value: Term) -> None:
        """The answer depends on an omitted parameter if no value of that goes with this one."""
        for group in self.loose:
            self._check_room(group, {**self.given, self.unknown: value})

    def is_met_by(self, value: Term) -> bool:
        point = {**self.given, self.unknown: value}
        is_whole_enough = not self.guarantee.is_whole(self.unknown) or holds(is_integer(value))
        is_met = is_whole_enough and all(holds(replace(s, {X: value})) for s in self.statements)
        return bool(is_met) and all(_can_hold(group, point) for group in self.loose)

    def _missing_from(self, conditions: list[Condition]) -> str:
        found = (x for x in self.conditions.missing if any(x in atoms(c.statement) for c in conditions))
        return ", ".join(map(self.guarantee.key_of, found))

    def _check_given(self) -> None:
        for condition in sorted(self.conditions.all, key=lambda condition: len(atoms(condition.statement))):
            if condition.is_goal or not all(x in self.given for x in atoms(condition.statement)):
                continue
            if not (verdict := holds(replace(condition.statement, self.given))):
                raise self._outside([condition], verdict is False)

    def _check_room(self, group: list[Condition], point: Mapping[Term, Term]) -> None:
        if verdict := _can_hold(group, point):
            return
        if verdict is False and all(self.unknown not in atoms(c.statement) for c in group):
            raise self._outside(group, True)
        needed = f"{self.guarantee.record.name} needs a value for {self._missing_from(group)}"
        raise InputError(f"{needed}, since it assumes {stated(group)}")

    def _outside(self, conditions: list[Condition], is_certain: bool) -> InputError:
        about = dict.fromkeys(x for c in conditions for x in atoms(c.statement) if x in self.given)
        values = " and ".join(f"{self.guarantee.key_of(x)} = {to_text(self.given[x]):.40}" for x in about)
        verb = f"{'are' if len(about) > 1 else 'is'} outside" if is_certain else "cannot be shown to meet"
        assumptions = f"the assumptions of {self.guarantee.record.name}: {stated(conditions)}"
        return InputError(f"{values or 'every value'} {verb} {assumptions}")


def _can_hold(group: list[Condition], point: Mapping[Term, Term]) -> bool | None:
    return omitted.can_hold(tuple(replace(c.statement, point) for c in group))


def stated(conditions: Iterable[Condition]) -> str:
    return ", ".join(map(to_text, merged_bounds([o for condition in conditions for o in condition.origins])))
