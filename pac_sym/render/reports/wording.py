"""The words that all reports for people share."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pac_sym.judge.findings import Finding, TheoremFinding
from pac_sym.reading.document import Position
from pac_sym.render.reports.results import Results

# Control characters, line separators, marks that reorder text, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LEAST_CONCERN, _MOST_TO_CHECK = 3, 5


def printable(text: str) -> str:
    """The text on one line, character for character, with nothing that a terminal would act on."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def location(position: Position) -> str:
    cell = "" if position.cell is None else f":cell {position.cell}"
    return f"{position.path}{cell}:{position.line}:{position.column}"


def notes(step: Finding) -> Iterator[tuple[str, str]]:
    """What is known about a step besides its reason, as labels and texts."""
    if step.counterexample:
        yield "counterexample", ", ".join(f"{name} = {value}" for name, value in step.counterexample.items())
    for detail in step.details:
        yield "note", detail
    for need in step.needs:
        yield "needs", need
    if step.assuming:
        yield "assuming", "; ".join(step.assuming)
    if step.uses:
        yield "uses", f"line{'s' * (len(step.uses) > 1)} {', '.join(map(str, step.uses))}"
    if step.token and step.token.replacement is not None:
        new = f"`{step.token.replacement}`" if step.token.replacement else "nothing"
        yield "change", f"`{step.token.text}` to {new}"
    if step.fix:
        yield "fix", step.fix
    if step.likely_fix:
        yield "likely fix", step.likely_fix
    if step.remaining and step.remaining != step.source:
        yield "remaining", step.remaining


def headline(theorem: TheoremFinding) -> str:
    name = f"the theorem “{theorem.title}”" if theorem.title else "this theorem"
    return f"{name} is {theorem.status}: {theorem.reason}"


def gap_lines(theorem: TheoremFinding) -> list[Position]:
    """The first gap of each line."""
    lines: dict[Position, Position] = {}
    for gap in theorem.gaps:
        lines.setdefault(replace(gap, column=1), gap)
    return list(lines.values())


def theorem_notes(theorem: TheoremFinding) -> Iterator[tuple[str, str]]:
    """The statement as it was read, and where the proof has gaps."""
    yield from (("given", hypothesis) for hypothesis in theorem.hypotheses)
    yield from (("claims", conclusion) for conclusion in theorem.conclusions)
    for gap in gap_lines(theorem):
        is_here = (gap.path, gap.cell) == (theorem.position.path, theorem.position.cell)
        yield "gap", f"line {gap.line}" if is_here else location(replace(gap, column=1)).removesuffix(":1")


def theorem_summary(results: Results) -> str:
    found = Counter(theorem.status for theorem in results.theorems)
    parts = ", ".join(f"{found[status]} {status}" for status in ("proved", "refuted", "open"))
    return f"{counted(len(results.theorems), 'theorem')}: {parts}"


def to_check_by_hand(results: Results) -> list[Finding]:
    """The unknown steps that tests gave most reason to doubt."""
    steps = [step for step in results.steps if step.status == "unknown" and step.concern >= _LEAST_CONCERN]
    return sorted(steps, key=lambda step: -step.concern)[:_MOST_TO_CHECK]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def summary(results: Results) -> str:
    parts = [f"{number} {status}" for status, number in results.counts.items()]
    text = (
        f"{counted(len(results.steps), 'step')} in {counted(len(results.files), 'file')}: {', '.join(parts)}"
    )
    if results.warnings:
        text += f"; {counted(len(results.warnings), 'warning')}"
    if results.errors:
        text += f"; {counted(len(results.errors), 'file')} could not be checked"
    return text
