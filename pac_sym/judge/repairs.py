"""Finding the edit after which the tests pass. That a wrong edit passes by chance is most unlikely."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from typing import Literal, get_args

from pac_sym.elaborate.shapes import RELATIONS, has_op, has_opaque, replaced_at, size
from pac_sym.judge.edits import (
    WEAK,
    Edit,
    Spot,
    letters_at,
    omissions_at,
    others_at,
    signs_at,
    spots,
    sums_at,
    with_constant,
)
from pac_sym.judge.meanings import with_numbers
from pac_sym.judge.testing import core_of, trials_for, wanted_for
from pac_sym.latex import to_text
from pac_sym.models.trials import INDEPENDENT, SIGNS, SMALL, UNKNOWN, WIDE, Result, Trial, World
from pac_sym.reading.formulas.opaque import LIMITS, opaque_name
from pac_sym.shapes import factors, fingerprint, summands
from pac_sym.terms import ONE, PROBABILISTIC, Term, TermError, eq, node, number

# After the edit the sides are equal, or the claim says just what its premise does; they can meet; or neither.
Quality = Literal["exact", "tight", "loose"]

_WORK, _WORK_TO_BUILD = 900_000, 150  # in steps of evaluation
_FAILURES, _FOR_AN_INEQUALITY = 6, 36  # trials
_LEAST_VALUES = 3
_CLOSE = 0.1  # the room that is left, as a share of the violation
_LARGEST_DENOMINATOR, _LARGEST_NUMERATOR, _LARGEST_GUESSED = 64, 1_000, 12
_MAX_LOOSE = 3
_LARGEST_NAMED, _LEAST_REPEATED = 12, 9  # nodes


@dataclass(frozen=True, slots=True)
class Repair:
    edit: Edit
    quality: Quality


class RepairSearch:
    def __init__(
        self,
        claim: Term,
        premise: Term | None,
        facts: Sequence[Term],
        goal_for: Callable[[Term], Term] | None = None,
    ) -> None:
        """With `goal_for`, the claim's right side is edited, and what that makes of the claim is tested."""
        self._goal_for = goal_for
        self._claim, self._premise = with_numbers(claim), None if premise is None else with_numbers(premise)
        self._written = self._claim
        # An inequality is solved rightly if its boundary is.
        if self._premise is not None and {self._premise.op, self._claim.op} <= {"le", "lt"}:
            self._premise, self._claim = (
                Term("eq", t.args, None, t.style) for t in (self._premise, self._claim)
            )
        self._trials = trials_for(self._goal(self._claim), facts)
        self._is_inequality = core_of(self._claim).op in ("le", "lt")
        self._failures: dict[World, list[Trial]] = {}

    def repairs(self, with_weak: bool) -> list[Repair]:
        """The best for each side that has one, or else a few loose ones."""
        trials, goal = self._trials, self._goal(self._claim)
        trials.work = _WORK
        random = [symbol for symbol in goal.symbols if symbol.sources]
        are_draws = bool(random) and all(
            symbol.arity for symbol in random
        )  # a lone variable is no random sign
        for world in (WIDE, SMALL, *[INDEPENDENT] * (len(random) > 1 or are_draws), *[SIGNS] * are_draws):
            if world is not SMALL or WIDE not in self._failures:
                failed = trials.test(
                    goal, world, 2 * wanted_for(goal), _FAILURES if self._is_inequality else 2
                ).failed
                self._failures |= {world: failed} if len(failed) > 1 else {}
        if not self._failures and not self._is_inequality:
            is_slow = any(opaque_name(part) in LIMITS[3:] for part in goal.subterms())  # it may yet have one
            return [] if is_slow or self._goal_for else self._where_it_has_no_value()
        found: list[Repair] = []
        settled: set[int] = set()
        for edit in self._edits(settled, with_weak) if self._failures else ():
            if trials.work <= 0:
                break
            if (
                edit.spot.side not in settled
                and (with_weak or edit.kind not in WEAK)
                and (quality := self._quality(edit))
            ):
                around = (self._written, *edit.spot.around[1:])
                found.append(Repair(replace(edit, spot=replace(edit.spot, around=around)), quality))
                settled.update([edit.spot.side] * (quality == "exact" and not _is_far(edit)))
        found.sort(key=lambda r: (get_args(Quality).index(r.quality), r.edit.kind in WEAK, _is_far(r.edit)))
        best = {r.edit.spot.side: r for r in reversed(found) if r.quality == found[0].quality != "loose"}
        return sorted(best.values(), key=self._rank) or found[:_MAX_LOOSE]

    def _rank(self, repair: Repair) -> tuple[bool, bool, int]:
        """The later side is the likelier. Any factor mends a bound, so a numeral that stands there is too."""
        edit = repair.edit
        is_added = self._is_inequality and edit.kind == "constant" and edit.spot.term.op != "num"
        return edit.kind in WEAK, is_added, -edit.spot.side

    def _where_it_has_no_value(self) -> list[Repair]:
        """A wrong sign can put a negative number under a root or a logarithm, or make a series diverge."""
        trials = self._trials
        for edit in (edit for spot in spots(self._written) for edit in signs_at(spot) if edit.kind == "sign"):
            goal = self._goal(edit.claim)
            if trials.test(goal, WIDE, 2).holds and _is_telling(
                trials.test(goal, WIDE, 2 * wanted_for(goal)), edit
            ):
                return [Repair(edit, "exact")]
        return []

    def _goal(self, claim: Term) -> Term:
        if self._goal_for is not None:
            return with_numbers(self._goal_for(claim))
        return claim if self._premise is None else self._premise >> claim

    def _edits(self, settled: set[int], with_weak: bool) -> Iterator[Edit]:
        """The likeliest kinds first. What stands twice, as in a variance, is also edited throughout."""
        places = [spot for spot in spots(self._claim) if spot.side or self._goal_for is None]
        counts = Counter((spot.side, spot.term) for spot in places)
        names = self._goal(self._claim).symbols
        finders: list[Callable[[Spot], Iterator[Edit]]] = [
            signs_at,
            others_at,
            self._solved_numerals,
            self._solved_factors,
            sums_at,
            partial(letters_at, names=names),
        ]
        # A 1 is seldom the wrong numeral. An edit under a mean is dear to test, so the others go first.
        places.sort(key=lambda spot: (-spot.side, spot.term == ONE))
        groups = [
            [s for s in places if any(t.op in PROBABILISTIC for t in s.around) == k] for k in (False, True)
        ]
        for group, find in product(groups, finders + [self._lost_parts, omissions_at] * with_weak):
            for spot in group:
                for edit in find(spot) if spot.side not in settled else ():
                    yield edit
                    is_first = next(s for s in places if (s.side, s.term) == (spot.side, spot.term)) is spot
                    if (
                        is_first
                        and counts[spot.side, spot.term] > 1
                        and not spot.term.loose
                        and spot.term.op != "num"
                    ):
                        yield replace(edit, is_throughout=True)

    def _solved_numerals(self, spot: Spot) -> Iterator[Edit]:
        if spot.term.op == "num" and not spot.is_stepwise and not spot.is_exponent:
            old = spot.term.data
            solutions = self._solutions(spot, UNKNOWN(), old)
            # Secants lose their way where the claim changes fast, as with the base of a power.
            nearby = () if solutions else (old + 1, old - 1, 2 * old, old // 2)
            values = [*self._simple(solutions, old), *(Fraction(k) for k in dict.fromkeys(nearby) if k > 0)]
            yield from (
                with_constant(spot, value) for value in values if value > 0 and value.denominator == 1
            )

    def _solved_factors(self, spot: Spot) -> Iterator[Edit]:
        if spot.takes_a_factor and not spot.is_stepwise:
            for value in self._simple(self._solutions(spot, UNKNOWN() * spot.term, 1), 1):
                yield with_constant(spot, value * spot.term.data if spot.term.op == "num" else value)

    def _lost_parts(self, spot: Spot) -> Iterator[Edit]:
        """A factor or a summand that makes the sides meet, and that the claim has elsewhere."""
        term = spot.term
        if not spot.takes_a_factor or spot.is_stepwise:
            return
        own = {*summands(term), *factors(term), term}
        parts = [part for part in self._parts if part not in own]
        for trial, wanted in self._solutions(spot, UNKNOWN() * term, 1)[:1]:
            for part in parts:
                if _is_near(wanted, value := self._trials.value(part, trial) or math.nan):
                    yield Edit(spot, part * term, "term", f"a factor {_named(part)} added")
                elif _is_near(wanted, 1 / value):
                    yield Edit(spot, term / part, "term", f"a divisor {_named(part)} added")
        is_open = spot.parent.op in RELATIONS or term.op in ("add", "sub")
        for trial, wanted in self._solutions(spot, term + UNKNOWN(), 0)[:1] if is_open else ():
            simple = (number(abs(value)) for value in self._simple([(trial, abs(wanted))], 0))
            for part in (*simple, *parts):
                if _is_near(abs(wanted), abs(value := self._trials.value(part, trial) or math.nan)):
                    new = term + part if wanted * value > 0 else term - part
                    yield Edit(spot, new, "term", f"a term {_named(part)} added")

    @cached_property
    def _parts(self) -> list[Term]:
        """The summands and factors that are smaller than a side."""
        goal = self._goal(self._claim)
        terms = [
            part for part in goal.subterms() if part.op in ("add", "sub", "mul", "div") and not part.loose
        ]
        found = (piece for term in terms for piece in (*summands(term), *factors(term), *term.args))
        sides = core_of(goal).args
        return [part for part in dict.fromkeys(found) if part.symbols and part not in sides]

    def _solutions(self, spot: Spot, new: Term, start: float) -> list[tuple[Trial, float]]:
        """An equation needs one trial. For an inequality, each failure asks for another value."""
        goal = self._goal(replaced_at(self._claim, spot.path, new))
        found = []
        for failures in self._failures.values():
            for trial in failures if self._is_inequality else failures[:1]:
                if (value := self._trials.solve(goal, trial, start)) is None:
                    break
                found.append((trial, value))
            if self._is_inequality:
                break
        return found

    def _simple(self, solutions: list[tuple[Trial, float]], old: float) -> Iterator[Fraction]:
        """For an inequality, the simplest numbers just beyond the farthest solution."""
        values = [value for _, value in solutions if 1 / _LARGEST_NUMERATOR < abs(value) < _LARGEST_NUMERATOR]
        found = [
            Fraction(v).limit_denominator(_LARGEST_DENOMINATOR)
            for v in values[: 1 if self._is_inequality else None]
        ]
        found = [
            simple for simple, value in zip(found, values, strict=False) if _is_near(value, float(simple))
        ]
        if self._is_inequality and values and (far := max(values, key=lambda value: abs(value - old))) > 0:
            whole = min(max(far, 1 / far), _LARGEST_GUESSED)
            for near in sorted({int(whole), int(whole) + 1}, key=lambda k: abs(k - whole)):
                found.append(Fraction(near) if far >= 1 else Fraction(1, near))
        yield from (
            v
            for v in dict.fromkeys(found)
            if v not in (0, old) and abs(v.numerator) * v.denominator < _LARGEST_NUMERATOR
        )

    def _quality(self, edit: Edit) -> Quality | None:
        trials = self._trials
        trials.work -= _WORK_TO_BUILD
        try:
            claim = edit.claim
        except TermError:
            return None
        goal = self._goal(claim)
        for world, failures in self._failures.items():
            if not trials.holds_in(goal, failures[0]) or _is_idle(edit, claim):
                continue
            if any(trials.holds_in(goal, trial) is False for trial in failures[1:]):
                continue
            if edit.spot.parent.op == "range" and self._is_emptied(edit, failures):
                continue
            if not self._is_inequality:
                if _is_telling(trials.test(goal, world, 2 * wanted_for(goal)), edit):
                    return "exact"
            elif claim.op in RELATIONS:
                result = trials.test(goal, world, _FOR_AN_INEQUALITY)
                if _is_telling(result, edit) and result.held >= _FOR_AN_INEQUALITY // 3:
                    return self._closeness(claim, world, failures)
        return None

    def _is_emptied(self, edit: Edit, trials: list[Trial]) -> bool:
        indices = replaced_at(edit.spot.parent, edit.spot.path[-1:], edit.new)
        return not indices.loose and not any(
            self._trials.value(node("card", indices), trial) for trial in trials
        )

    def _closeness(self, claim: Term, world: World, failures: list[Trial]) -> Quality:
        trials = self._trials
        if trials.test(self._goal(eq(*claim.args)), world, _FOR_AN_INEQUALITY // 2).holds:
            return "exact"
        pairs = ((trials.gap(claim, trial), trials.gap(self._claim, trial)) for trial in failures)
        shares = [room / -violation for room, violation in pairs if room is not None and violation]
        return "tight" if self._premise is None and min(shares, default=1) < _CLOSE else "loose"


def _named(part: Term) -> str:
    return to_text(part) if size(part) < _LARGEST_NAMED and not has_opaque(part) else "of the other side"


def _is_far(edit: Edit) -> bool:
    """Whether a numeral gains a digit. Another numeral of that side may then be the one that is wrong."""
    old, new = edit.spot.term, edit.new
    return old.op == new.op == "num" and len(str(new.data)) > len(str(old.data))


def _is_near(first: float, second: float) -> bool:
    return abs(first - second) < 1e-5 * abs(second)


def _is_telling(result: Result, edit: Edit) -> bool:
    """Sides that take few values agree by chance, as an empty sum does with 0 and a sure event with 1."""
    core = core_of(edit.spot.around[0])
    is_constant = core.op not in RELATIONS or not all(side.symbols for side in core.args)
    may_be_constant = (
        is_constant and edit.kind != "index" and not has_op(core, ("pr", "pr_given", "indicator"))
    )
    enough = result.held > _LEAST_VALUES if may_be_constant else len(result.values) >= _LEAST_VALUES
    return result.holds and enough


def _is_idle(edit: Edit, claim: Term) -> bool:
    """Whether it makes the step say nothing: a = a, or a part that cancels itself."""
    core, parent = core_of(claim), replaced_at(edit.spot.parent, edit.spot.path[-1:], edit.new)
    cancels = parent.op in ("sub", "div") and fingerprint(parent.args[0]) == fingerprint(parent.args[1])
    is_symmetry = edit.kind == "sign" and any(term.op == "expect" for term in edit.spot.around)
    is_copy = any(Counter(parts(core.args[0])) == Counter(parts(core.args[1])) for parts in (factors, _terms))
    return cancels or (is_copy and (edit.kind in WEAK or is_symmetry or size(core) < _LEAST_REPEATED))


def _terms(side: Term) -> list[Term]:
    return list(summands(side))
