"""Limits on a search. Work is counted, so that verdicts repeat; the clock is only a backstop."""

from __future__ import annotations

import time


class Exhausted(Exception):
    """The search has used up its work or its time."""


class Budget:
    """An allowance of work, in units of roughly a millisecond. A share also draws on its parent."""

    def __init__(self, work: float, seconds: float, parent: Budget | None = None) -> None:
        self.work = work
        self._deadline = time.monotonic() + seconds
        self._parent = parent

    @property
    def seconds(self) -> float:
        return self._deadline - time.monotonic()

    def spend(self, work: float) -> None:
        self.work -= work
        if self._parent is not None:
            self._parent.spend(work)
        if self.work < 0 or self.seconds < 0:
            raise Exhausted

    def share(self, work: float) -> Budget:
        return Budget(min(work, self.work), self.seconds, self)
