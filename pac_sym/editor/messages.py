"""What the server and its worker tell each other. A file is named by its real path."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pac_sym.editor.marks import Mark, Name, Stage

HEADER = 8  # bytes, which hold the length of the message


@dataclass(frozen=True)
class Request:
    """Check these texts, and drop any earlier work."""

    number: int
    texts: Mapping[str, str]
    file: str  # that was opened, edited, saved or closed
    lines: frozenset[int] = frozenset()  # of it, that were edited


@dataclass(frozen=True)
class Found:
    """Some of a file's marks."""

    file: str
    marks: Sequence[Mark]
    stage: Stage


@dataclass(frozen=True)
class Read:
    """A file's text as it was read, which for a file that is not open is news, and the names in it."""

    file: str
    lines: Sequence[str]
    names: Sequence[Name]


@dataclass(frozen=True)
class Settled:
    """All of a file's marks."""

    file: str
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Done:
    """No file but these has marks."""

    files: frozenset[str]


News = Found | Read | Settled | Done


def packed(message: Request | tuple[int, News]) -> bytes:
    """News goes with the number of its request."""
    data = pickle.dumps(message)
    return len(data).to_bytes(HEADER) + data
