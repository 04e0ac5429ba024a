"""The report as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

from pathlib import PurePath

from pac_sym.checker.document import Notice
from pac_sym.checker.findings import Finding
from pac_sym.render.reports.results import Results, entries
from pac_sym.render.reports.wording import notes, printable, summary

_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})
_LEVELS = {"refuted": "error", "doubtful": "warning"}


def report(results: Results, *, all_steps: bool = False) -> str:
    lines = [_command("error", {"title": "pac-sym"}, [error]) for error in results.errors]
    lines += [
        _annotation(entry)
        for file in results.files
        for entry in entries(file)
        if all_steps or isinstance(entry, Notice) or entry.status in _LEVELS
    ]
    return "\n".join([*lines, summary(results)]) + "\n"


def _annotation(entry: Finding | Notice) -> str:
    if isinstance(entry, Notice):
        level, title, message = "warning", entry.code, [entry.message]
    else:
        level, title = _LEVELS.get(entry.status, "notice"), entry.status
        message = [entry.reason, f"step: {entry.source}", *(f"{name}: {text}" for name, text in notes(entry))]
    position = entry.position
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
