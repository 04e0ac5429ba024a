"""Judging a relation between numbers whose digits the author may have rounded."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from flint import arb, fmpq

from pac_sym.judge.rounded_inputs import PRECISION, Calculation, Input, exactly
from pac_sym.judge.shown_numbers import Shown, decimals_in, shown
from pac_sym.kernel.numbers import Undecided, Value, compare, is_whole, value, working_precision
from pac_sym.terms import Term, TermError, body_at, lift, node

Verdict = Literal["right", "wrong", "rounded up", "unclear"]
_Ruling = tuple[Verdict, Term]

_FLOAT_DIGITS = 12  # those beyond may be the noise of binary arithmetic
_CLOSE = fmpq(1, 100)  # a relative error that a rounded step on the way can cause
_ROUGH = fmpq(1, 4)  # one that a round figure can have
_MOST_TERMS = 2000  # of the sums and products that are written out
_SHORT = 10**12  # a multiple of the denominator of any decimal that an author would write in full


@dataclass(frozen=True, slots=True)
class Rounded:
    statement: Term  # what the line means, exactly; it is true if the verdict is "right"
    verdict: Verdict
    value: str  # of the side that is calculated, to a few more digits than are shown
    side: Literal["left", "right"]  # that side, as the claim is written


def has_decimals(term: Term) -> bool:
    """Whether a decimal or a percentage is written in the term."""
    return any(decimals_in(term))


def rounded(claim: Term, is_approximate: bool) -> Rounded | None:
    """What a closed `eq`, `le` or `lt` says of rounded numbers.

    None if it is to be taken exactly, or if a side cannot be evaluated.
    """
    if claim.op not in ("eq", "le", "lt") or claim.symbols:
        return None
    with working_precision(PRECISION):
        try:
            return _rounded(claim, is_approximate)
        except (Undecided, TermError):
            return None


def _rounded(claim: Term, is_approximate: bool) -> Rounded | None:
    sides = [_written_out(side, _MOST_TERMS) for side in claim.args]
    values = [value(side, {}, PRECISION) for side in sides]
    holds = compare(claim.op, *values)
    is_inequality = claim.op != "eq"
    if not is_approximate and (holds or (is_inequality and compare("eq", *values) is not False)):
        return None
    numbers = [shown(side) for side in claim.args]
    place = _calculated_side(numbers, is_approximate)
    result, are_numerals = numbers[1 - place], None not in numbers
    if is_inequality and (are_numerals or not has_decimals(claim)):
        return None
    comparison = _Comparison(claim.args[place], claim.args[1 - place], are_numerals)
    ruling: _Ruling | None
    if holds:
        ruling = "right", claim
    elif is_approximate:
        ruling = comparison.approximately(result)
    else:
        ruling = comparison.equally(result, is_inequality)
    if ruling is None:
        return None
    verdict, statement = ruling
    if is_inequality:  # it is false as written
        verdict, statement = "wrong" if verdict == "wrong" else "unclear", claim
    text = _text(values[place], min(result.length, 30) + 3 if result else 6)
    return Rounded(statement, verdict, text, "left" if place == (claim.style == "reversed") else "right")


def _calculated_side(numbers: list[Shown | None], is_approximate: bool) -> int:
    """Of two numerals, the finer one is the value and the other its rounding."""
    left, right = numbers
    if left is None or right is None:
        return int(left is not None)
    if is_approximate:
        left, right = (n if n.form == "decimal" else n.without_trailing_zeros() for n in (left, right))
    return int(left.unit > right.unit)


class _Comparison:
    """A calculation, and what it is said to come to."""

    def __init__(self, calculated: Term, target: Term, are_numerals: bool) -> None:
        self._calculated, self._target = calculated, target
        self._flat, self._flat_target = (_written_out(side, _MOST_TERMS) for side in (calculated, target))
        self._value, self._goal = (value(side, {}, PRECISION) for side in (self._flat, self._flat_target))
        self._error = abs(self._value - self._goal)
        self._decimals = [] if are_numerals else list(decimals_in(calculated))

    def equally(self, result: Shown | None, is_inequality: bool) -> _Ruling | None:
        if result is None:
            return self._of_calculations()
        if result.form == "integer":
            return self._of_integer(result, is_inequality)
        if result.form == "scientific" and result.length == 1 and not self._decimals:
            # 10^6 and 2 · 10^3 are often meant exactly.
            is_bare = result.digits == 1 and self._target.op == "pow"
            if is_bare or is_whole(self._value):
                is_near = self._error < result.unit * (_ROUGH if is_bare else 1)
                return ("unclear", self._within(result.unit)) if is_near else None
        return self._of_decimal(result)

    def approximately(self, result: Shown | None) -> _Ruling:
        if result is not None and result.form == "decimal":
            return self._of_decimal(result)
        distance = node("abs", self._calculated - self._target)
        if not abs(self._goal) > 0:
            return "wrong" if self._error > 1 else "unclear", distance <= 1
        ratio = self._value / self._goal
        if result is None:
            statement = distance <= node("abs", self._target) * exactly(_CLOSE)
            if abs(ratio - 1) < _CLOSE:
                return "right", statement
            return "wrong" if ratio > 3 or ratio < fmpq(1, 3) else "unclear", statement
        short = result.without_trailing_zeros()
        reach = short.unit if short.length > 1 else short.unit / 2
        if self._error < reach and abs(ratio - 1) < _ROUGH:
            return "right", self._within(reach)
        if short.length == 1:
            factor = 10 if abs(short.digits) == 1 else 2
            is_far = ratio > factor or ratio < fmpq(1, factor)
        else:
            is_far = abs(ratio - 1) > (_ROUGH if short.length < result.length else _CLOSE)
            is_far = is_far and self._error > 2 * short.unit
        is_wrong = is_far and self._stays_away(result.value, reach)
        return "wrong" if is_wrong else "unclear", self._within(reach)

    def _of_decimal(self, result: Shown) -> _Ruling:
        unit, statement = result.unit, self._within(result.unit)
        if self._error <= unit / 2:
            return "right", statement
        is_up = abs(self._value) < abs(self._goal)
        if self._error < unit and result.length == 1 and is_up:
            # Everything small rounds up to 0.1.
            return "wrong" if abs(self._value) < abs(self._goal) / 2 else "unclear", statement
        is_near = self._error < unit and self._value * self._goal >= 0
        if is_near and not is_up:
            return "right", statement
        if result.length > _FLOAT_DIGITS and not self._error > abs(self._goal) / 10 ** (_FLOAT_DIGITS - 3):
            return "unclear", statement
        inputs = list(_rounded_inputs(self._decimals))
        if self._is_explained_by(inputs, result):
            near = Calculation(self._flat, inputs).reaching(result.value - unit / 2, result.value + unit / 2)
            if near is not None:
                return "right", near
        if is_near:  # as a bound may be on purpose
            return "rounded up" if self._stays_away(result.value, unit / 2) else "unclear", statement
        # A value that has no further digits was not cut, nor rounded up.
        reach = unit / 2 if is_whole(self._value / unit) else unit
        return "wrong" if self._stays_away(result.value, reach) else "unclear", statement

    def _is_explained_by(self, inputs: list[Input], result: Shown | None) -> bool:
        """The inputs may be exact after all, so they do not vouch for finer digits or an amplified error."""
        if not inputs or (result and result.length > min(each.shown.length for each in inputs) + 1):
            return False
        share = sum(each.radius / abs(each.shown.value) for each in inputs)
        is_sum = not {self._calculated.op, self._target.op}.isdisjoint(("add", "sub"))
        allowed = 2 * share * abs(self._goal) + sum(each.radius for each in inputs if is_sum)
        return bool(self._error <= allowed + (result.unit / 2 if result else 0))

    def _crossing(self, inputs: list[Input], result: Shown | None) -> Term | None:
        """A true statement that shows the sides to be equal for some inputs within their rounding."""
        if not self._is_explained_by(inputs, result):
            return None
        return Calculation(self._flat - self._flat_target, inputs).crossing_zero()

    def _of_integer(self, result: Shown, is_inequality: bool) -> _Ruling | None:
        crossing = self._crossing(list(_rounded_inputs(self._decimals)), result.without_trailing_zeros())
        if crossing is not None:
            return "right", crossing
        is_fraction = isinstance(self._value, fmpq) and not self._decimals
        is_small = abs(result.digits) < 10
        if compare("eq", self._value, self._goal) is None:  # it may be exact
            return None
        may_be_rounded = not (is_small and (is_fraction or is_inequality))
        if may_be_rounded and self._error < 1 and not abs(self._value) < abs(self._goal) / 2:
            return "unclear", self._within(fmpq(1))
        if not self._decimals:
            return None
        reach = fmpq(0) if is_small else fmpq(1, 2)
        return "wrong" if self._stays_away(result.value, reach) else "unclear", self._within(fmpq(1))

    def _of_calculations(self) -> _Ruling | None:
        """Neither side is a numeral, as in ln 20 + 1 = 2.996 + 1."""
        others = list(decimals_in(self._target))
        if not self._decimals and not others:
            return None
        if compare("eq", self._value, self._goal) is None:
            return None
        gap, decimals = self._flat - self._flat_target, [*self._decimals, *others]
        ours, theirs = ({term for term, _, _ in side} for side in (self._decimals, others))
        # A decimal on both sides is only carried along, so it explains no difference.
        new = [each for each in decimals if each[0] not in ours & theirs]
        is_short = all(isinstance(x, fmpq) and is_whole(x * _SHORT) for x in (self._value, self._goal))
        inputs = list(_rounded_inputs(new))
        if (crossing := self._crossing(inputs, None)) is not None:
            return "right", crossing
        statement = node("eq", self._calculated, self._target)
        if not is_short and not self._error > abs(self._goal) * _CLOSE and not inputs:
            return "unclear", statement  # an integer may be rounded too, as the 3 for ln 20
        loose = list(_doubtful_inputs(new)) if is_short else [Input(t, n, n.unit) for t, n, _ in new]
        return "wrong" if Calculation(gap, loose).avoids(fmpq(0), fmpq(0)) else "unclear", statement

    def _stays_away(self, goal: fmpq, reach: fmpq) -> bool:
        return Calculation(self._flat, list(_doubtful_inputs(self._decimals))).avoids(
            goal - reach, goal + reach
        )

    def _within(self, reach: fmpq) -> Term:
        low, high = exactly(self._goal - reach), exactly(self._goal + reach)
        return (low < self._calculated) & (self._calculated < high)


def _rounded_inputs(decimals: list[tuple[Term, Shown, bool]]) -> Iterator[Input]:
    """0.05, 2.0, 95% and the decimals in an exponent are parameters, and exact."""
    for term, number, in_exponent in decimals:
        if number.is_cut and number.digits:
            yield Input(term, number, number.unit * fmpq(101, 100))  # 0.99… is 1
        elif number.form == "decimal" and number.without_trailing_zeros().length > 1 and not in_exponent:
            yield Input(term, number, number.unit / 2)


def _doubtful_inputs(decimals: list[tuple[Term, Shown, bool]]) -> Iterator[Input]:
    """Those that must be allowed for before a line is called wrong. With three digits, one may be cut."""
    for term, number, in_exponent in decimals:
        if number.is_cut or number.without_trailing_zeros().length > 2:
            yield Input(term, number, number.unit)
        elif number.length > 1 and not in_exponent:
            yield Input(term, number, number.unit / 2)


def _written_out(term: Term, room: int) -> Term:
    """The term with each sum and product over a range of numbers written out."""
    if term.op not in ("sum", "prod") or term.args[0].op != "range":
        return term.with_args(*(_written_out(part, room) for part in term.args))
    first, last = (value(_written_out(end, room), {}, PRECISION) for end in term.args[0].args)
    if not all(isinstance(end, fmpq) and is_whole(end) for end in (first, last)) or last - first >= room:
        raise Undecided
    indices = range(int(first.p), int(last.p) + 1)
    parts = [_written_out(body_at(term, lift(index)), room // len(indices)) for index in indices]
    join = Term.__add__ if term.op == "sum" else Term.__mul__
    while len(parts) > 1:  # in pairs, since the depth of a term is limited
        parts = [reduce(join, parts[start : start + 2]) for start in range(0, len(parts), 2)]
    return parts[0] if parts else lift(int(term.op == "prod"))


def _text(number: Value, digits: int) -> str:
    if isinstance(number, fmpq) and number.q == 1 and abs(number) < _SHORT:
        return str(number)
    mantissa, mark, power = str(arb(number).str(digits, radius=False)).partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa} × 10^{int(power)}" if mark else mantissa
