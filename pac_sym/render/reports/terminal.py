"""The report for a terminal, laid out like a compiler's."""

import unicodedata
from collections.abc import Iterable, Iterator

import click

from pac_sym.judge.findings import Finding, TheoremFinding
from pac_sym.reading.document import Notice
from pac_sym.render.reports.results import Results, entries, source_line
from pac_sym.render.reports.wording import (
    headline,
    location,
    notes,
    printable,
    summary,
    theorem_notes,
    theorem_summary,
    to_check_by_hand,
)

_EXCERPT_WIDTH = 100
_COLOURS = {
    "proved": "green",
    "conditional": "bright_cyan",
    "refuted": "red",
    "doubtful": "yellow",
    "unknown": "blue",
    "open": "blue",
    "unread": "magenta",
    "assumed": "cyan",
    "warning": "yellow",
}


def report(results: Results, *, all_steps: bool = False, complete: bool = False) -> str:
    """The report, in colour: `click.echo` drops the colours wherever they would not show."""
    blocks = [
        "\n".join(block(results, entry))
        for file in results.files
        for entry in entries(file)
        if all_steps or isinstance(entry, Notice) or entry.status in ("refuted", "doubtful")
    ]
    shown = [theorem for theorem in results.theorems if all_steps or complete or theorem.status != "open"]
    blocks += ("\n".join(_theorem_block(theorem)) for theorem in shown)
    if not all_steps and (doubted := to_check_by_hand(results)):
        lines = (
            f"  {printable(location(step.position))}: {printable(_finding_of_tests(step))}"
            for step in doubted
        )
        blocks.append("\n".join([click.style("Unknown steps to check by hand first:", bold=True), *lines]))
    closing = click.style(summary(results), bold=True)
    if results.theorems or complete:
        closing += "\n" + click.style(theorem_summary(results), bold=True)
    if len(shown) < len(results.theorems):
        closing += "\nOpen theorems may be right or wrong: --complete lists their gaps."
    if not all_steps and results.counts["conditional"]:
        closing += "\nConditional steps hold if their needs do: --all lists them."
    if not all_steps and results.counts["unknown"] + results.counts["unread"]:
        closing += "\nUnknown and unread steps may be right or wrong: --all lists them."
    return "\n\n".join([*blocks, closing]) + "\n"


def block(results: Results, entry: Finding | Notice) -> Iterator[str]:
    if isinstance(entry, Notice):
        kind, message = "warning", f"{entry.message} [{entry.code}]"
    else:
        kind, message = entry.status, entry.reason
    where = click.style(printable(location(entry.position)) + ":", bold=True)
    yield f"{where} {click.style(kind + ':', fg=_COLOURS[kind], bold=True)} {printable(message)}"
    token = entry.token if isinstance(entry, Finding) else None
    place = token.position if token else entry.position
    number = f"{place.line:>4}"
    gutter = " " * len(number)
    if (line := source_line(results, place)) is not None:
        shown, offset = excerpt(line, place.column)
        marked = line[place.column - 1 : token.end.column] if token and token.end.line == place.line else "^"
        carets = "^" * max(1, min(_width(printable(marked)), _width(shown) - offset))
        yield f"{number} | {shown}".rstrip()
        yield f"{gutter} | {' ' * offset}{click.style(carets, fg=_COLOURS[kind], bold=True)}"
    if isinstance(entry, Finding):
        # The line may hold only a part of the step, or hide it in macros.
        is_visible = line is not None and "".join(entry.source.split()) in "".join(shown.split())
        for label, text in [*([] if is_visible else [("step", entry.source)]), *notes(entry)]:
            yield f"{gutter} = {click.style(label + ':', bold=True)} {printable(text)}"


def _theorem_block(theorem: TheoremFinding) -> Iterator[str]:
    where = click.style(printable(location(theorem.position)) + ":", bold=True)
    yield f"{where} {click.style(printable(headline(theorem)), fg=_COLOURS[theorem.status], bold=True)}"
    for label, text in theorem_notes(theorem):
        yield f"     = {click.style(label + ':', bold=True)} {printable(text)}"


def _finding_of_tests(step: Finding) -> str:
    return step.reason.rpartition("; ")[2]


def excerpt(line: str, column: int) -> tuple[str, int]:
    """The part of the line around the column, and the number of terminal cells before that column."""
    before, after = printable(line[: column - 1]).lstrip(" "), printable(line[column - 1 :]).rstrip(" ")
    room_before = max(_EXCERPT_WIDTH // 2, _EXCERPT_WIDTH - _width(after[: 2 * _EXCERPT_WIDTH]))
    if (kept := _fitting(reversed(before), room_before)) < len(before):
        before = "..." + before[len(before) - kept :]
    if (kept := _fitting(after, _EXCERPT_WIDTH - min(room_before, _width(before)))) < len(after):
        after = after[:kept] + "..."
    return before + after, _width(before)


def _fitting(characters: Iterable[str], room: int) -> int:
    count = 0
    for character in characters:
        room -= _width(character)
        if room < 0:
            break
        count += 1
    return count


def _width(text: str) -> int:
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1 for character in spacing)
