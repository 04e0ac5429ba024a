"""What `export` writes, and whether a file that it wrote earlier is still that."""

import difflib
import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from pac_sym.api.solve import Source, record_of
from pac_sym.errors import InputError
from pac_sym.export import formulas
from pac_sym.latex.notation import STANDARD, Notation
from pac_sym.numeric.working import unproved_note
from pac_sym.reading.notation_file import read_notation
from pac_sym.record import Record
from pac_sym.render.options import Options

_SUFFIXES = {".sty": "sty", ".tex": "latex", ".py": "python"}
_OPTIONS = {
    "sty": ("notation", "detail", "width"),
    "latex": ("part", "bound", "notation"),
    "python": ("part",),
}
_WIDTH = 32.0  # em: it fits the narrowest of the standard one-column classes
_SHOWN_LINES = 20


def format_for(output: Path | None, format: str | None) -> str:
    if format is None and output is not None and output.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"cannot tell the format from {output.name}: end it in .sty, .tex or .py, or name one"
        )
    if format not in (None, *_SUFFIXES.values()):
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(_SUFFIXES.values())}")
    return format or (_SUFFIXES[output.suffix.lower()] if output else "latex")


def exported(
    theorems: Sequence[Source],
    format: str,
    *,
    part: str | None = None,
    bound: bool = False,
    notation: str | os.PathLike[str] | None = None,
    detail: str | None = None,
    width: float | None = None,
) -> tuple[str, list[str]]:
    """The text, and what must be said of the statements that it rests on without proof."""
    asked = {"part": part, "bound": bound, "notation": notation, "detail": detail, "width": width}
    for option, value in asked.items():
        if value and option not in _OPTIONS[format]:
            raise InputError(f"the option {option} does not apply to the format {format}")
    if width is not None and not 15 <= width <= 100:
        raise InputError("the width must be from 15 to 100 em")
    own = STANDARD if notation is None else read_notation(Path(notation))
    records = [record_of(theorem) for theorem in dict.fromkeys(theorems)]
    notes = [note for record in records for note in unproved_note(record)]
    if format == "python":
        from pac_sym.export.python_module import python_module

        return python_module(records, part), notes
    if format == "sty":
        from pac_sym.export.package import package

        return package(records, Options(detail=detail or "normal", notation=own), width or _WIDTH), notes
    return "".join(f"{line}\n" for record in records for line in _bare(record, part, bound, own)), notes


def _bare(record: Record, part: str | None, bound: bool, notation: Notation) -> list[str]:
    stated = formulas.conclusion(record, part)
    terms = list(map(formulas.bound_of, formulas.required_forms(record, part))) if bound else [stated]
    notation.check([stated, *terms], record.name)
    return list(map(notation.latex, terms))


def staleness(path: Path, expected: str) -> str | None:
    """How the file differs from what would be written now. Line ends do not count: git may change them."""
    try:
        found = path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return f"{path} is missing"
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if found.rstrip("\n") == expected.rstrip("\n"):
        return None
    changes = difflib.unified_diff(
        found.splitlines(), expected.splitlines(), str(path), "now", lineterm="", n=0
    )
    return "\n".join([f"{path} is stale", *islice(changes, _SHOWN_LINES)])
