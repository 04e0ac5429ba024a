"""`check`: documents in, a report out."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from pac_sym.api.check_cache import open_folder
from pac_sym.api.check_pool import Progress, Task, failure, outcomes
from pac_sym.api.check_settings import project_of
from pac_sym.certificates import dumps, replay
from pac_sym.errors import InputError
from pac_sym.judge.findings import Findings
from pac_sym.reading import documents_in, read_document
from pac_sym.reading.document import Document, Formula
from pac_sym.render.reports import write_report
from pac_sym.render.reports.explanation import Line, explanation
from pac_sym.render.reports.results import OMISSIONS, Results, by_file
from pac_sym.render.reports.wording import summary

PathName = str | os.PathLike[str]


class Report(Results):
    """What `check` found: `files`, `steps`, `theorems`, `warnings`, `errors` and `counts`."""

    def passed(self, *, strict: bool = False, complete: bool = False) -> bool:
        """Whether every file was checked and no step is refuted. It does not say that all are proved.

        With `strict`, a doubtful step, a typing slip or text that was left out fails too. With `complete`,
        there must be a theorem, every theorem must be proved, and no text may be left out.
        """
        is_left_out = any(notice.code in OMISSIONS and notice.code != "malformed" for notice in self.warnings)
        if complete and (is_left_out or {theorem.status for theorem in self.theorems} != {"proved"}):
            return False
        has_faults = self.counts["doubtful"] or any(notice.code in OMISSIONS for notice in self.warnings)
        return not (self.errors or self.counts["refuted"] or (strict and has_faults))

    def render(self, format: str = "text", *, all_steps: bool = False, complete: bool = False) -> str:
        """The report as `text`, `json`, `html` or `github`. With `complete`, an open theorem is a fault."""
        return click.unstyle(write_report(self, format, all_steps=all_steps, complete=complete))

    def certificate(self) -> str:
        """The kernel's proofs of the proved theorems, for `replay`. With none, InputError is raised."""
        saved = [theorem.certificate for theorem in self.theorems if theorem.status == "proved"]
        if not saved:
            raise InputError("no theorem is proved, so there is no certificate to save")
        return dumps([conclusion for text in saved for conclusion in replay(text)])

    def explain(self, line: int | str) -> str:
        """The steps on a line, each with the declarations and facts behind its verdict.

        `line` is a number in the first file, or "FILE:LINE", "CELL:LINE" or "FILE:CELL:LINE". If no step is
        there, InputError is raised.
        """
        return click.unstyle(explanation(self, Line.named(line)))

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Report: {summary(self)}>"


def check(
    paths: PathName | Iterable[PathName],
    *,
    assume: str | Iterable[str] = (),
    preamble: PathName | Iterable[PathName] = (),
    encoding: str = "utf-8",
    stdin_filename: PathName = "<stdin>",
    cache: bool = True,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Report:
    """Judge each step of the files and folders in `paths`. The path "-" is standard input.

    `assume` holds facts in LaTeX, and `preamble` files of macros. `jobs` processes share the documents.
    `progress` is called with the share of the work that is done, from 0 to 1.

    A file that cannot be read is named in the report's `errors`. If none can, InputError is raised.
    """
    names, preambles = _paths(paths, "paths"), [Path(name) for name in _paths(preamble, "preamble")]
    facts = _facts(assume)
    _check_options(encoding, jobs)
    errors: list[str] = []
    tasks = []
    folder = open_folder() if cache else None
    for path, text in _inputs(names, Path(stdin_filename), encoding, errors):
        try:
            project = project_of(path)
            macros = [*project.preambles, *preambles]
            document = read_document(path, text=text, preambles=macros, encoding=encoding)
        except Exception as error:  # one file must not cost the others
            errors.append(failure(str(path), error))
        else:
            settings = replace(project.settings, assumptions=project.settings.assumptions + facts)
            tasks.append(Task(document, settings, folder))
    tasks = without_included(tasks)
    judged: list[tuple[Document, Findings]] = []
    for task, outcome in zip(tasks, outcomes(tasks, jobs, progress or (lambda share: None)), strict=True):
        if isinstance(outcome, str):
            errors.append(outcome)
        else:
            judged.append((task.document, replace(outcome, notices=task.document.notices + outcome.notices)))
    if not judged:
        raise InputError("\n".join(dict.fromkeys(errors)) or "there are no documents to check")
    files = by_file([document.path for document, _ in judged], [findings for _, findings in judged])
    sources = {key: lines for document, _ in judged for key, lines in document.sources.items()}
    return Report(files, tuple(errors), sources, tuple(document for document, _ in judged))


def _paths(value: PathName | Iterable[PathName], parameter: str) -> list[str]:
    names = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(name, str | os.PathLike) for name in names):
        raise InputError(f"{parameter} must be a path or a list of paths")
    return [os.fspath(name) for name in names]


def _facts(value: str | Iterable[str]) -> tuple[str, ...]:
    facts = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(fact, str) for fact in facts):
        raise InputError("assume must be a LaTeX string or a list of them")
    return facts


def _check_options(encoding: str, jobs: int) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"there is no text encoding {encoding!r}; try utf-8, latin-1 or gb18030") from error
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"jobs must be a whole number from 1, not {jobs!r}")


def _inputs(
    names: list[str], stdin_path: Path, encoding: str, errors: list[str]
) -> Iterator[tuple[Path, bytes | None]]:
    """Each document once, with its text if that is not in a file. Adds to `errors` what cannot be listed."""
    seen: set[str] = set()
    for name in dict.fromkeys(names):
        if name == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            yield stdin_path, sys.stdin.buffer.read()
            continue
        try:
            found = documents_in([Path(name)], encoding)
        except Exception as error:
            errors.append(failure(name, error))
            continue
        for path in found:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                yield path, None


def without_included(tasks: Sequence[Task]) -> list[Task]:
    """A chapter is judged once, in its book, if both are given."""
    contents = [_files_in(task.document) for task in tasks]
    covered: set[str] = set()
    kept = []
    for index in sorted(range(len(tasks)), key=lambda index: -len(contents[index])):
        if os.path.realpath(tasks[index].document.path) not in covered:
            covered |= contents[index]
            kept.append(index)
    return [tasks[index] for index in sorted(kept)]


def _files_in(document: Document) -> set[str]:
    paths = {item.position.path for item in document.items if not isinstance(item, Formula)}
    paths |= {
        item.positions[0].path for item in document.items if isinstance(item, Formula) and item.positions
    }
    return {os.path.realpath(path) for path in paths | {document.path}}
