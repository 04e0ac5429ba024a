"""The steps on one line, each with the declarations and facts behind its verdict."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from pac_sym.errors import InputError
from pac_sym.judge.findings import Finding, Ground
from pac_sym.reading.project import LATEX_SUFFIXES
from pac_sym.render.reports.results import FileResults, Results
from pac_sym.render.reports.terminal import block
from pac_sym.render.reports.wording import printable

_PLACE = re.compile(r"(?:(?P<path>.+?):)??(?:(?:cell )?(?P<cell>[0-9]{1,9}):)?(?P<line>[0-9]{1,9})")
_LONGEST_QUOTE = 100


@dataclass(frozen=True, slots=True)
class Line:
    path: str | None
    cell: int | None
    number: int

    @classmethod
    def named(cls, name: int | str) -> "Line":
        found = _PLACE.fullmatch(str(name)) if isinstance(name, int | str) else None
        if found is None:
            raise InputError(
                f"{name!r} names no line: write 12, chapter.tex:12, or 3:12 for a notebook's cell 3"
            )
        return cls(found["path"], int(found["cell"]) if found["cell"] else None, int(found["line"]))


def explanation(results: Results, line: Line) -> str:
    """In colour, as the report for a terminal is. A line with no path is in the first file."""
    file = results.files[0] if line.path is None else _file(results, line.path)
    steps = [s for s in file.steps if (s.position.cell, s.position.line) == (line.cell, line.number)]
    if not steps:
        raise InputError(printable(_no_step(results, file, line)))
    blocks = ["\n".join(_explained(results, step)) for step in steps]
    form = "% pac-sym: {}" if PurePath(file.path).suffix.lower() in LATEX_SUFFIXES else "<!-- pac-sym: {} -->"
    declaration, assumption = form.format("X, Y are matrices"), form.format("assume …")
    return "\n\n".join(
        [*blocks, f"To correct the reading, write `{declaration}` or `{assumption}` above the step.\n"]
    )


def _explained(results: Results, step: Finding) -> Iterator[str]:
    yield from block(results, step)
    for title, grounds in (("declarations", step.declarations), ("facts", step.facts)):
        marks = " (* was used)" * any(ground.is_used for ground in grounds)
        yield f"  {title}{marks}:{'' if grounds else ' none'}"
        yield from map(ground_line, grounds)


def ground_line(ground: Ground) -> str:
    place = "" if ground.line is None else f", line {ground.line}"
    quote = " ".join(ground.quote.split())
    quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "..."
    evidence = f'{ground.evidence}{place}: "{quote}"' if quote else f"{ground.evidence}{place}"
    return printable(f"    {'*' if ground.is_used else '-'} {ground.text}  [{evidence}]")


def _file(results: Results, path: str) -> FileResults:
    """The file with this path, or else the only one whose path ends in it."""
    parts = PurePath(path).parts
    found = [file for file in results.files if os.path.abspath(file.path) == os.path.abspath(path)]
    found = found or [file for file in results.files if PurePath(file.path).parts[-len(parts) :] == parts]
    if len(found) == 1:
        return found[0]
    names = ", ".join(file.path for file in found or results.files)
    problem = "could be any of" if found else "is not among the files of the report, which are"
    raise InputError(printable(f"{path} {problem} {names}"))


def _no_step(results: Results, file: FileResults, line: Line) -> str:
    wanted = line.cell or 0, line.number
    places = sorted({(step.position.cell or 0, step.position.line) for step in file.steps})
    nearest = [place for place in places if place < wanted][-1:] + [
        place for place in places if place > wanted
    ][:1]
    message = f"there is no step on line {_name(wanted)} of {file.path}"
    if nearest:
        lines = " and ".join(map(_name, nearest))
        message += f"; the nearest {'are on lines' if nearest[1:] else 'is on line'} {lines}"
        return message + " (as CELL:LINE)" * bool(nearest[0][0])
    other = next((other.steps[0].position for other in results.files if other.steps), None)
    if other is None:
        return f"{message}, nor on any other"
    example = f"{other.path}:{_name((other.cell or 0, other.line))}"
    return f"{message}, nor on any other; name a file too, as in {example}"


def _name(place: tuple[int, int]) -> str:
    return f"{place[0]}:{place[1]}" if place[0] else str(place[1])
