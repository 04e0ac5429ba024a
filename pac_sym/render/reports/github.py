"""The report as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

from pathlib import PurePath

from pac_sym.judge.findings import Finding
from pac_sym.reading.document import Notice, Position
from pac_sym.render.reports.results import OMISSIONS, Results, entries
from pac_sym.render.reports.wording import (
    counted,
    headline,
    notes,
    printable,
    summary,
    theorem_notes,
    theorem_summary,
)

_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})
_LEVELS = {"refuted": "error", "doubtful": "warning"}
_GRAVEST_FIRST = ("refuted", "doubtful", *OMISSIONS, "unknown", "unread", "conditional")
_MOST_SHOWN = 10  # of each level, by GitHub, for one step of a workflow


def report(results: Results, *, all_steps: bool = False, complete: bool = False) -> str:
    marked = [
        entry
        for file in results.files
        for entry in entries(file)
        if all_steps or isinstance(entry, Notice) or entry.status in _LEVELS
    ]
    lines = [_command("error", {"title": "pac-sym"}, [error]) for error in results.errors]
    lines += map(_annotation, sorted(marked, key=_rank))
    for theorem in (theorem for theorem in results.theorems if complete and theorem.status == "open"):
        gaps = [f"{name}: {text}" for name, text in theorem_notes(theorem)]
        lines.append(_located("error", "open theorem", theorem.position, [headline(theorem), *gaps]))
    closing = [_count(results), *[theorem_summary(results)] * bool(results.theorems or complete)]
    return "\n".join([*lines, *closing]) + "\n"


def _rank(entry: Finding | Notice) -> tuple[bool, int]:
    kind = entry.code if isinstance(entry, Notice) else entry.status
    place = _GRAVEST_FIRST.index(kind) if kind in _GRAVEST_FIRST else len(_GRAVEST_FIRST)
    return isinstance(entry, Finding) and kind not in _LEVELS, place


def _count(results: Results) -> str:
    """Where GitHub hides some marks, the count is a mark too, so that those shown do not pass for all."""
    errors = len(results.errors) + results.counts["refuted"]
    warnings = len(results.warnings) + results.counts["doubtful"]
    if max(errors, warnings) <= _MOST_SHOWN:
        return summary(results)
    total = f"{counted(errors, 'error')} and {counted(warnings, 'warning')}"
    hidden = f"GitHub shows at most {_MOST_SHOWN} of each; the log has all {total}."
    return _command("notice", {"title": "pac-sym"}, [summary(results), hidden])


def _annotation(entry: Finding | Notice) -> str:
    if isinstance(entry, Notice):
        level, title, message = "warning", entry.code, [entry.message]
    else:
        level, title = _LEVELS.get(entry.status, "notice"), entry.status
        message = [entry.reason, f"step: {entry.source}", *(f"{name}: {text}" for name, text in notes(entry))]
    return _located(level, title, entry.position, message)


def _located(level: str, title: str, position: Position, message: list[str]) -> str:
    properties = {"file": PurePath(position.path).as_posix()}
    if position.cell is None:
        properties |= {"line": str(position.line), "col": str(position.column)}
    else:  # GitHub counts the lines of a notebook's JSON
        message[0] = f"cell {position.cell}, line {position.line}: {message[0]}"
    return _command(level, {**properties, "title": f"pac-sym: {title}"}, message)


def _command(level: str, properties: dict[str, str], message: list[str]) -> str:
    fields = ",".join(
        f"{name}={printable(text).translate(_IN_PROPERTY)}" for name, text in properties.items()
    )
    return f"::{level} {fields}::{'%0A'.join(printable(line).translate(_IN_MESSAGE) for line in message)}"
