"""What every report is written from: the findings of a run, gathered by file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from pac_sym.judge.findings import Finding, Findings, Status, TheoremFinding
from pac_sym.reading.document import Document, Notice, Position
from pac_sym.reading.failures import INTERNAL_ERROR

STATUSES: tuple[Status, ...] = get_args(Status)
# The warnings that mean that some mathematics was not checked.
OMISSIONS = (INTERNAL_ERROR, "missing-file", "malformed", "macro-limit", "nesting-limit", "length-limit")
Sources = Mapping[tuple[str, int | None], tuple[str, ...]]


@dataclass(frozen=True)
class FileResults:
    path: str
    steps: tuple[Finding, ...]
    warnings: tuple[Notice, ...]
    theorems: tuple[TheoremFinding, ...] = ()


@dataclass(frozen=True)
class Results:
    files: tuple[FileResults, ...]
    errors: tuple[str, ...] = ()  # one message for each file that could not be checked
    _sources: Sources = field(default_factory=dict, repr=False)
    _documents: tuple[Document, ...] = field(default=(), repr=False)

    @property
    def steps(self) -> tuple[Finding, ...]:
        return tuple(step for file in self.files for step in file.steps)

    @property
    def theorems(self) -> tuple[TheoremFinding, ...]:
        return tuple(theorem for file in self.files for theorem in file.theorems)

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return tuple(warning for file in self.files for warning in file.warnings)

    @property
    def counts(self) -> dict[Status, int]:
        """The number of steps of each status."""
        found = Counter(step.status for step in self.steps)
        return {status: found[status] for status in STATUSES}


def by_file(paths: Sequence[str], findings: Iterable[Findings]) -> tuple[FileResults, ...]:
    """An entry for each of `paths`, and for each other file in which something was found."""
    steps: defaultdict[str, list[Finding]] = defaultdict(list)
    warnings: defaultdict[str, dict[Notice, None]] = defaultdict(dict)
    theorems: defaultdict[str, dict[TheoremFinding, None]] = defaultdict(dict)
    for found in findings:
        # Two documents may include the same file: a verdict on which they agree is given once.
        reached = dict.fromkeys(step.position.path for step in found.steps)
        known = {_verdict(step) for path in reached for step in steps[path]}
        for step in found.steps:
            if _verdict(step) not in known:
                steps[step.position.path].append(step)
        for notice in found.notices:
            warnings[notice.position.path][notice] = None
        for theorem in found.theorems:
            theorems[theorem.position.path][theorem] = None
    return tuple(
        FileResults(
            path,
            tuple(sorted(steps[path], key=place)),
            tuple(sorted(warnings[path], key=place)),
            tuple(theorems[path]),
        )
        for path in dict.fromkeys([*paths, *steps, *warnings, *theorems])
    )


def _verdict(step: Finding) -> tuple[Position, str, Status]:
    return step.position, step.source, step.status


def place(entry: Finding | Notice) -> tuple[int, int, int]:
    return entry.position.cell or 0, entry.position.line, entry.position.column


def entries(file: FileResults) -> list[Finding | Notice]:
    """The steps and warnings of a file, in reading order."""
    mixed: list[Finding | Notice] = [*file.warnings, *file.steps]
    return sorted(mixed, key=place)


def source_line(results: Results, position: Position) -> str | None:
    lines = results._sources.get((position.path, position.cell), ())
    return lines[position.line - 1] if 0 < position.line <= len(lines) else None
