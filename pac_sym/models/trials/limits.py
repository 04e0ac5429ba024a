"""Limits, series, integrals, suprema and derivatives in floats. Each raises Undecided for a poor value."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise

from flint import arb

from pac_sym.kernel.numbers import Undecided
from pac_sym.models.values import require

Function = Callable[[float], float]

_NEGLIGIBLE, _SETTLED = 1e-14, 1e-7  # relative to the total
_QUIET_TERMS, _CHECKPOINTS = 6, (10, 20, 40, 80, 160)
_SPACING, _REACH = 1 / 12, 38  # of the nodes, and their number on each side
_NUDGE = 2e-3
_FIRST_STEPS, _HALVINGS = (2**-1, 2**-3, 2**-8, 2**-13), 5
_GRID, _EDGE, _SECTIONS, _GOLDEN = 12, 1e-12, 40, (3 - 5**0.5) / 2
_SIZES = (_EDGE, *(4.0**k for k in range(-4, 6)), 1e6, 1e9, 1e12)
FAR = 2**_HALVINGS / _FIRST_STEPS[0]  # a limit at ∞ asks for a value at least this far out


def limit(function: Function) -> float:
    """From above 0, by Richardson's extrapolation from ever smaller steps."""
    for first in _FIRST_STEPS:
        with suppress(ArithmeticError, ValueError):
            row = [function(first / 2**k) for k in range(_HALVINGS + 1)]
            size = max(map(abs, row))
            if not size and first < _FIRST_STEPS[1]:
                break
            moves = [abs(later - earlier) for earlier, later in pairwise(row)]
            # Values that jump have been lost to rounding, though they may well end up equal.
            if any(later > earlier + _SETTLED * size for earlier, later in pairwise(moves[1:])):
                continue
            for order in range(1, _HALVINGS):
                if abs(row[-1] - row[-2]) <= _NEGLIGIBLE * size:
                    break
                row = [(2**order * later - earlier) / (2**order - 1) for earlier, later in pairwise(row)]
            error = abs(row[-1] - row[-2])
            if max(error, abs(row[-1])) <= _SETTLED * size:
                return 0.0
            if error <= 10 * _SETTLED * abs(row[-1]):
                return row[-1]
    raise Undecided


def limit_at(function: Function, point: float, sides: Sequence[int]) -> float:
    """A side on which the function has no value does not count."""
    found = []
    for side in sides:
        try:
            function(point + side * _FIRST_STEPS[-1])
        except (ValueError, Undecided):
            continue
        found.append(limit(lambda step, side=side: function(point + side * step)))  # type: ignore[misc]
    require(bool(found) and math.isclose(found[0], found[-1], rel_tol=100 * _SETTLED))
    return found[0]


def series(terms: Iterable[float]) -> float:
    """Terms that fall off like a power of their index are summed by Richardson's extrapolation."""
    total, size, quiet, partial, last = 0.0, 0.0, 0, [], []
    for count, term in enumerate(islice(terms, _CHECKPOINTS[-1]), 1):
        total, size = total + term, size + abs(term)
        quiet = quiet + 1 if abs(term) <= _NEGLIGIBLE * size else 0
        if quiet >= _QUIET_TERMS and size:
            return total
        if count in _CHECKPOINTS:
            partial.append(total)
            last.append(abs(term))
    if len(partial) < len(_CHECKPOINTS):
        return total
    require(last[-1] <= last[-2] / 2)  # else it has hardly begun to converge
    for order in range(1, len(_CHECKPOINTS) - 1):
        partial = [(2**order * later - earlier) / (2**order - 1) for earlier, later in pairwise(partial)]
    require(abs(partial[1] - partial[0]) <= 100 * _SETTLED * size)
    return (16 * partial[1] - partial[0]) / 15


def integral(function: Function, low: float, high: float) -> float:
    """By the double-exponential rule, which does not mind a pole at an end. Half its nodes check the rest."""
    if low == -math.inf:
        middle = min(high, 0.0)
        rest = integral(function, middle, high) if middle < high else 0.0
        return integral(lambda x: function(-x), -middle, math.inf) + rest
    values = []
    for k in range(-_REACH, _REACH + 1):
        ratio = math.exp(math.pi * math.sinh(k * _SPACING))
        slope = math.pi * math.cosh(k * _SPACING) * _SPACING
        if high == math.inf:
            x, weight = low + ratio**0.5, ratio**0.5 * slope / 2
        else:
            x = low + (high - low) * ratio / (1 + ratio)
            weight = (high - low) * slope * ratio / (1 + ratio) ** 2
        try:
            values.append(weight * function(x))
        except (ArithmeticError, ValueError):
            if abs(k) < _REACH // 2:  # only the far ends may be lost to rounding
                raise Undecided from None
            values.append(0.0)
    total, size = sum(values), sum(map(abs, values))
    require(abs(total - 2 * sum(values[::2])) <= 1_000 * _SETTLED * size)
    require(abs(values[0]) + abs(values[-1]) <= _SETTLED * size)
    return total


def smooth_integral(function: Function, low: float, high: float) -> float:
    """By Gauss's rules with few nodes, of which the shorter checks the longer."""
    half = (high - low) / 2
    rough, fine = (
        [half * weight * function(low + half * (1 + x)) for x, weight in _gauss(count)] for count in (5, 8)
    )
    require(abs(sum(rough) - sum(fine)) <= 10 * _SETTLED * sum(map(abs, fine)))
    return sum(fine)


@cache
def _gauss(count: int) -> list[tuple[float, float]]:
    nodes = (arb.legendre_p_root(count, k, weight=True) for k in range(count))
    return [(float(x), float(weight)) for x, weight in nodes]


def derivative(function: Function, x: float) -> float:
    step = _NUDGE * min(abs(x) or 1.0, 1.0)
    near, far = ((function(x + h) - function(x - h)) / (2 * h) for h in (step, 2 * step))
    require(abs(near - far) <= 1e-3 * (abs(near) + 1e-3))
    return (4 * near - far) / 3


def highest(function: Function, low: float, high: float, is_member: Callable[[float], bool]) -> float:
    """The supremum between two ends: the best point of a grid, and then golden sections around it."""
    if high - low < math.inf:
        shares = (_EDGE, *(k / _GRID for k in range(1, _GRID)), 1 - _EDGE)
        grid = [low + (high - low) * share for share in shares]
    else:
        centre = low if low > -math.inf else high if high < math.inf else 0.0
        grid = sorted(centre + sign * size for size in _SIZES for sign in (-1, 1))

    def value(x: float) -> float:
        with suppress(ArithmeticError, ValueError):
            return function(x) if low < x < high and is_member(x) else -math.inf
        return -math.inf

    values = list(map(value, grid))
    best = values.index(max(values))
    left, right = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    if math.inf in (-low * (best == 0), high * (best == len(grid) - 1)):  # it may go on rising
        near = values[1 if best == 0 else -2]
        require(values[best] - near <= _SETTLED * abs(values[best]))
    inner, top = grid[best], values[best]
    for _ in range(_SECTIONS):
        far = right if right - inner > inner - left else left
        point = inner + (far - inner) * _GOLDEN
        if (found := value(point)) > top:
            left, right = sorted((inner, far))
            inner, top = point, found
        else:
            left, right = (left, point) if point > inner else (point, right)
    require(math.isfinite(top))
    for end in (end for end in (low, high) if abs(end - inner) < _SETTLED * min(1, high - low)):
        with suppress(ArithmeticError, ValueError):  # it is approached at an end that is left out
            top = max(top, function(end))
    return top


def highest_term(terms: Iterable[float]) -> float:
    """Of an endless sequence, if it comes early."""
    first = list(islice(terms, _CHECKPOINTS[-1]))
    require(first.index(max(first)) < _CHECKPOINTS[-2])
    return max(first)


def root(function: Function, start: float) -> float:
    """By secants, which are drawn back where the function has no value."""
    x, y, step = start, function(start), 0.1 * start or 0.1
    scale = abs(y)
    for _ in range(24):
        if abs(y) <= 1e-13 * scale or abs(step) <= 1e-13 * abs(x):
            return x
        try:
            value = function(x + step)
            require(math.isfinite(value))
        except (ArithmeticError, ValueError, Undecided):
            step /= 2
            continue
        require(value != y)
        x, y, step = x + step, value, step * value / (y - value)
    raise Undecided
