"""What a user chooses about a document. This module is light, for the command line to import."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pac_sym.errors import InputError

if TYPE_CHECKING:
    from pac_sym.latex import Notation

FORMATS = ("latex", "fragment", "beamer", "markdown", "html", "text", "json")
LANGUAGES = ("en", "th", "zh")
DETAILS = ("brief", "normal", "full")
EXERCISES, SOLUTIONS = "exercises", "solutions"


@dataclass(frozen=True)
class Options:
    lang: str = "en"
    detail: str = "normal"
    notation: Notation | None = None
    title: str = ""
    sheets: tuple[str, ...] = ()  # EXERCISES, SOLUTIONS or both, in place of the plain notes
    folder: Path | None = Path()  # from which figures are named; with none, they are copied beside the text

    def __post_init__(self) -> None:
        require_one_of("language", self.lang, LANGUAGES)
        require_one_of("level of detail", self.detail, DETAILS)


def require_one_of(kind: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"there is no {kind} {value!r}; choose from {', '.join(choices)}")
