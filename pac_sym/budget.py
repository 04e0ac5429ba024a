"""Limits on a search. Work is counted, so that verdicts repeat; the clock is only a backstop."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_CANCELLED: ContextVar[Callable[[], bool] | None] = ContextVar("is_cancelled", default=None)


class Exhausted(Exception):
    """The search has used up its work or its time."""


class Cancelled(BaseException):
    """The result is no longer wanted. No `Exception`, which would pass for a fault in one step."""


@contextmanager
def cancelled_when(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Within this, work ends with `Cancelled` soon after that becomes true."""
    earlier = _IS_CANCELLED.set(is_cancelled)
    try:
        yield
    finally:
        _IS_CANCELLED.reset(earlier)


def stop_if_cancelled() -> None:
    if (is_cancelled := _IS_CANCELLED.get()) and is_cancelled():
        raise Cancelled


class Budget:
    """An allowance of work, in units of roughly a millisecond. A share also draws on its parent."""

    def __init__(
        self,
        work: float,
        seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.work = work
        self._clock = clock
        self._deadline = clock() + seconds
        self._parent: Budget | None = None

    @property
    def seconds(self) -> float:
        return self._deadline - self._clock()

    def spend(self, work: float) -> None:
        stop_if_cancelled()  # a search can be left here, since it may run out here in any case
        budget: Budget | None = self
        is_spent = False
        while budget is not None:
            budget.work -= work
            is_spent = is_spent or budget.work < 0
            budget = budget._parent
        if is_spent or self._clock() > self._deadline:
            raise Exhausted

    def share(self, work: float) -> Budget:
        share = object.__new__(Budget)  # each rule that is tried takes one, so the clock is not read
        share.work, share._parent = min(work, self.work), self
        share._clock, share._deadline = self._clock, self._deadline
        return share


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    if collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
