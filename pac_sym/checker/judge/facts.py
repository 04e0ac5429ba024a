"""One thing that is known at a point of a document, and where it came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pac_sym.terms import Term

Kind = Literal[
    "definition",  # names a quantity
    "bound",  # confines one quantity, as 0 < ε does
    "condition",  # any other hypothesis
    "claim",  # said to follow, and not proved
    "theorem",  # the conclusion of a theorem
    "result",  # proved
    "convention",
]


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    statement: Term
    kind: Kind
    said: Term  # as the author wrote it, before it was extended to every outcome, argument or index
    line: int | None = None
    head: Term | None = None  # the name that it gives a value
    support: frozenset[Fact] = frozenset()  # what a result was proved from, other results apart
    assuming: tuple[str, ...] = ()

    @property
    def is_hypothesis(self) -> bool:
        return self.kind in ("definition", "bound", "condition")

    @property
    def is_unproved(self) -> bool:
        return self.kind in ("claim", "theorem") or any(fact.is_unproved for fact in self.support)
