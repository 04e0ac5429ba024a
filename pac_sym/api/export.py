"""What `export` writes, and whether a file that it wrote earlier is still that."""

import difflib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from pac_sym.api.solve import Source, record_of
from pac_sym.errors import InputError
from pac_sym.export import formulas
from pac_sym.latex import verified_latex
from pac_sym.numeric.working import unproved_note

_SUFFIXES = {".sty": "sty", ".tex": "latex", ".py": "python"}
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
    theorems: Sequence[Source], format: str, *, part: str | None = None, bound: bool = False
) -> tuple[str, list[str]]:
    """The text, and what must be said of the statements that it rests on without proof."""
    if bound and format != "latex":
        raise InputError("only the format latex can be cut down to the bound: the others always hold it")
    records = [record_of(theorem) for theorem in dict.fromkeys(theorems)]
    notes = [note for record in records for note in unproved_note(record)]
    if format == "python":
        from pac_sym.export.python_module import python_module

        return python_module(records, part), notes
    if bound:
        terms = [formulas.bound_of(form) for r in records for form in formulas.required_forms(r, part)]
    else:
        terms = [formulas.conclusion(record, part) for record in records]
    return "".join(f"{verified_latex(term)}\n" for term in terms), notes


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
