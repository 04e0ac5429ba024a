"""Exact numbers for coordinates: the round ones, and roundings of a given one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx, fmpq

from pac_sym.prover.refute.estimate import PRECISION, Ball
from pac_sym.terms import Term, lift, number

_ROUND = (
    "1 0 2 1/2 -1 3 1/4 3/4 4 1/10 -1/2 -2 5 10 1/3 9/10 3/2 2/3 1/5 1/100 -3 2/5 100 6 8 3/5 4/5 5/2 99/100 "
    "-10 20 -1/4 -3/4 1/8 7 1/20 -1/10 9 3/10 7/10 -9/10 1000 1/1000 -5 16 50 -3/2 5/4 -100 1000000 1/1000000"
)


@dataclass(frozen=True, slots=True)
class Exact:
    """A closed term, with its value."""

    term: Term
    ball: Ball


@lru_cache(maxsize=4096)
def exact(value: Fraction) -> Exact:
    with ctx.workprec(PRECISION):
        return Exact(numeral(value), arb(fmpq(value.numerator, value.denominator)))


def numeral(value: Fraction) -> Term:
    """The number as a term, with a long run of zeros written as a power of ten."""
    for part, sign in ((value.numerator, 1), (value.denominator, -1)):
        zeros = 0
        while part and part % 10 == 0:
            part, zeros = part // 10, zeros + 1
        if zeros >= 6:
            digits, scale = value / Fraction(10) ** (sign * zeros), lift(10) ** (sign * zeros)
            return scale if digits == 1 else -scale if digits == -1 else number(digits) * scale
    return number(value)


def midpoint(ball: Ball) -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def is_manageable(ball: Ball) -> bool:
    """Whether the midpoint can be written out in digits."""
    return bool(ball.is_finite()) and abs(ball.mid().man_exp()[1]) < 12_000


ROUND = [Fraction(text) for text in _ROUND.split()]


def intricacy(value: Fraction) -> float:
    """Roughly, how much there is to read in the number."""
    if value in ROUND:
        return ROUND.index(value) / len(ROUND)
    digits = 1.0
    for part in (abs(value.numerator), value.denominator):
        size = math.log10(part)
        while part % 10 == 0:
            part //= 10
        digits += math.log10(part) + math.log10(1 + size) / 2
    return digits


def roundings(value: Fraction) -> list[Fraction]:
    """Numbers near the value, in size or in digits, that are simpler than it; the simplest first."""
    if not value:
        return []
    order = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator))
    sign = 1 if value > 0 else -1
    near = set(_convergents(value))
    for digits in (*range(8), *range(8, 80, 4)):
        unit = Fraction(10) ** (order - digits)
        near |= {math.floor(value / unit) * unit, math.ceil(value / unit) * unit}
    near |= {sign * Fraction(10) ** (order * tenths // 10) for tenths in range(1, 11)}
    limit = intricacy(value)
    ranked = sorted((intricacy(candidate), candidate) for candidate in near)
    return [candidate for size, candidate in ranked if size < limit]


def _convergents(value: Fraction) -> Iterator[Fraction]:
    top, bottom = value.numerator, value.denominator
    previous, current = (0, 1), (1, 0)
    while bottom and current[1] < 10**4:
        whole, top, bottom = top // bottom, bottom, top % bottom
        previous, current = current, (whole * current[0] + previous[0], whole * current[1] + previous[1])
        yield Fraction(*current)
