"""What the checker is told, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pac_sym.checker.document import Notice, Position

Status = Literal["proved", "refuted", "doubtful", "unknown", "unread", "assumed"]


@dataclass(frozen=True, slots=True)
class Settings:
    assumptions: tuple[str, ...] = ()  # in LaTeX, in force throughout
    conventions: Mapping[str, bool] = field(default_factory=dict)  # by name; all are on unless turned off
    log_base: str | None = None  # of a bare \log: "e", "2" or "10". Left out, the document's usage decides


@dataclass(frozen=True, slots=True)
class Finding:
    """The verdict on one step. `position` is that of its relation sign."""

    position: Position
    source: str  # the step in LaTeX, with macros expanded
    status: Status
    reason: str
    assuming: tuple[str, ...] = ()  # the conventions used
    uses: tuple[int, ...] = ()  # the lines relied on
    rests_on_unproved: bool = False  # whether one of those is a claim that was not proved
    counterexample: Mapping[str, str] = field(default_factory=dict)  # name → value, as plain text
    details: tuple[str, ...] = ()  # further lines for people, such as the value of each side
    fix: str | None = None  # in LaTeX, and proved


@dataclass(frozen=True, slots=True)
class Findings:
    steps: tuple[Finding, ...]
    notices: tuple[Notice, ...]
