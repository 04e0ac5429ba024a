"""Tactics for moments and tails, by their place in the search's table."""

from collections.abc import Callable, Iterator

from pac_sym.kernel import Theorem
from pac_sym.prover.steps.workspace import Workspace

_Table = tuple[tuple[Callable[[Workspace], Iterator[Theorem]], bool], ...]
FIRST: _Table = ()
LAST: _Table = ()
