"""Looking for the edge of the numbers that meet some conditions.

Only numbers that can be printed are tried, so the one that is found needs no rounding afterwards.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from pac_sym.kernel import numbers
from pac_sym.numeric.arithmetic import scaled
from pac_sym.numeric.values import MAX_ORDER, PRECISIONS, evaluated
from pac_sym.terms import Term, lift

_EXACT_ORDER = 100  # larger whole numbers are rounded like real ones
_ORDERS = (0, 1, 2, 3, 4, 6, 8, 12, 20, 40, _EXACT_ORDER, 10**3, 10**5, 10**9, MAX_ORDER - 1)


@dataclass(frozen=True)
class Grid:
    """The natural numbers, or the positive ones with so many significant digits, numbered in order."""

    is_whole: bool
    digits: int

    @property
    def _decade(self) -> int:
        return int(9 * 10 ** (self.digits - 1))

    def term(self, index: int) -> Term:
        if self.is_whole and index <= 10**_EXACT_ORDER:
            return lift(index)
        order, step = divmod(index - self.is_whole * 10**_EXACT_ORDER, self._decade)
        order += self.is_whole * _EXACT_ORDER
        return scaled(10 ** (self.digits - 1) + step, order - self.digits + 1)

    def probes(self) -> list[int]:
        if not self.is_whole:
            near = [k * self._decade // 9 for k in (-8, -5, -2, 1, 4)]
            return sorted({sign * order * self._decade for order in _ORDERS for sign in (1, -1)}.union(near))
        beyond = [10**_EXACT_ORDER + (n - _EXACT_ORDER) * self._decade for n in _ORDERS if n > _EXACT_ORDER]
        return [0, 1, 2, 3, 5, *(10**n for n in _ORDERS if 0 < n <= _EXACT_ORDER), *beyond]


class Search:
    def __init__(self, unknown: Term, grid: Grid) -> None:
        self.grid = grid

        @cache
        def truth(statement: Term, index: int) -> bool | None:
            return numbers.truth(statement, {unknown: evaluated(grid.term(index))}, PRECISIONS[0])

        self.truth: Callable[[Term, int], bool | None] = truth

    def fitting(self, statements: Sequence[Term]) -> list[int]:
        """Points at which all certainly hold, in order. Each edge of one of them is tried."""
        probes = self.grid.probes()
        edges = {edge for statement in statements for edge in self._edges(statement, probes)}
        tried = sorted(edges.union(probes))
        return [index for index in tried if all(self.truth(statement, index) for statement in statements)]

    def fails_beside(self, statements: Sequence[Term], index: int, direction: int) -> bool:
        """Whether one of them certainly fails just past the point. An exact tie may lie in between."""
        return any(self.truth(s, index + direction * step) is False for s in statements for step in (1, 2))

    def _edges(self, statement: Term, probes: list[int]) -> Iterator[int]:
        for first, second in pairwise(probes):
            if bool(self.truth(statement, first)) != bool(self.truth(statement, second)):
                inside, outside = (first, second) if self.truth(statement, first) else (second, first)
                while abs(inside - outside) > 1:
                    middle = (inside + outside) // 2
                    inside, outside = (middle, outside) if self.truth(statement, middle) else (inside, middle)
                yield inside
