"""What the checker is told, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pac_sym.reading.document import Notice, Position

Status = Literal["proved", "conditional", "refuted", "doubtful", "unknown", "unread", "assumed"]


@dataclass(frozen=True, slots=True)
class Ground:
    """A declaration or a fact that a step was judged under."""

    text: str  # as "X is a matrix" or "0 < δ"
    evidence: str  # "stated", "shown by use", "guessed", "open", "proved" or "not proved"
    line: int | None = None
    quote: str = ""  # the words or the formula that it was read from
    is_used: bool = False  # by the proof or the counterexample


@dataclass(frozen=True, slots=True)
class Culprit:
    """The tokens that are probably wrong. They may stand in the row before the step's sign."""

    position: Position
    end: Position  # of their last character
    text: str  # with macros expanded
    replacement: str | None = None  # if changing them alone mends the step


@dataclass(frozen=True, slots=True)
class Finding:
    """The verdict on one step. `position` is that of its relation sign."""

    position: Position
    source: str  # the step in LaTeX, with macros expanded
    status: Status
    reason: str
    assuming: tuple[str, ...] = ()  # what was read from prose or from use
    uses: tuple[int, ...] = ()  # the lines relied on
    rests_on_unproved: bool = False  # whether one of those is a claim that was not proved
    counterexample: Mapping[str, str] = field(default_factory=dict)  # name → value, as plain text
    details: tuple[str, ...] = ()  # further lines for people, such as the value of each side
    fix: str | None = None  # in LaTeX, and proved
    likely_fix: str | None = None  # in LaTeX, and only tested
    token: Culprit | None = None
    remaining: str | None = (
        None  # of an unknown step: in LaTeX, the smallest claim from which it would follow
    )
    concern: int = 0  # of an unknown step: the higher, the sooner a reader should check it
    needs: tuple[str, ...] = ()  # of a conditional step: unproved claims, guesses, and that terms exist
    declarations: tuple[Ground, ...] = ()  # of its names
    facts: tuple[Ground, ...] = ()  # that bear on it


@dataclass(frozen=True, slots=True)
class TheoremFinding:
    """The verdict on a whole theorem. `position` is where its block opens."""

    position: Position
    title: str
    status: Literal["proved", "refuted", "open"]
    reason: str
    hypotheses: tuple[str, ...] = ()  # in LaTeX, as they were read
    conclusions: tuple[str, ...] = ()
    gaps: tuple[Position, ...] = ()  # what keeps it from being proved
    certificate: str = field(default="", repr=False)  # of a proved one: the kernel's proof of each conclusion


@dataclass(frozen=True, slots=True)
class Findings:
    steps: tuple[Finding, ...]
    notices: tuple[Notice, ...]
    theorems: tuple[TheoremFinding, ...] = ()
