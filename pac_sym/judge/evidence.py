"""What can be found for or against a step, and the one table that turns it into a status."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pac_sym.elaborate.facts import Fact
from pac_sym.judge.edits import Edit
from pac_sym.judge.findings import Culprit, Status
from pac_sym.terms import Term


@dataclass(frozen=True, slots=True)
class Proof:
    """The kernel derived the step from `used`. `needs` is empty only if the text vouches for all of that."""

    method: str
    used: tuple[Fact, ...]
    granted: tuple[Term, ...] = ()  # that its terms have values
    own_needs: tuple[str, ...] = ()  # those that come from no fact, and that citing it elsewhere brings
    needs: tuple[str, ...] = ()
    is_exact: bool = True  # False if what was derived is that its digits are right
    may_be_infinite: bool = False  # it holds though its sides may be +∞


@dataclass(frozen=True, slots=True)
class Slip:
    reason: str
    is_certain: bool = (
        False  # a certified counterexample fits every guess, and nothing open bears on the step
    )
    counterexample: Mapping[str, str] = field(default_factory=dict)
    details: tuple[str, ...] = ()
    edit: Edit | None = None  # that mends it
    is_mend_proved: bool = False
    used: tuple[Fact, ...] = ()
    uses: tuple[int, ...] = ()
    token: Culprit | None = None  # if no edit shows it


@dataclass(frozen=True, slots=True)
class Taken:
    """It is not for proving."""

    reason: str
    used: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Undecided:
    reason: str = "no proof was found"
    is_usable: bool = True  # later steps may rest on it, as an unproved claim
    remaining: Term | None = None  # the smallest claim from which it would follow
    concern: int = 0  # how much it is worth a reader's time


Evidence = Proof | Slip | Taken | Undecided


def status_of(evidence: Evidence) -> Status:
    match evidence:
        case Proof(needs=()):
            return "proved"
        case Proof():
            return "conditional"
        case Slip(is_certain=True):
            return "refuted"
        case Slip():
            return "doubtful"
        case Taken():
            return "assumed"
    return "unknown"
