"""The command `check`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pac_sym.cli.running import collect_garbage_rarely, require_folder_for, show_error, write
from pac_sym.errors import InputError

if TYPE_CHECKING:
    from pac_sym.api.check import Report

_SUFFIXES = {".json": "json", ".html": "html", ".htm": "html"}
_SECONDS_BEFORE_BAR = 1.5


@click.command(short_help="Judge each step of the proofs in documents.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "json", "html", "github"]),
    help="Text (the default), JSON, one web page, or annotations for GitHub Actions.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the report here. The suffixes .json and .html pick the format.",
)
@click.option("--all", "all_steps", is_flag=True, help="List every step, not only those at fault.")
@click.option(
    "--explain",
    metavar="LINE",
    help="Show the declarations and facts behind the steps on this line. Also FILE:LINE and CELL:LINE.",
)
@click.option(
    "--strict", is_flag=True, help="Also fail on doubtful steps, typing slips and text that was left out."
)
@click.option("--complete", is_flag=True, help="Also fail unless every theorem is proved, and list the gaps.")
@click.option(
    "--certificate",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the kernel's proofs of the proved theorems here, for `pac-sym replay`.",
)
@click.option("--assume", multiple=True, metavar="FACT", help="A fact in LaTeX. May be repeated.")
@click.option(
    "--preamble",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    help="A file of macros. May be repeated.",
)
@click.option("--encoding", default="utf-8", show_default=True, metavar="NAME", help="Of the documents.")
@click.option(
    "--stdin-filename",
    default="<stdin>",
    metavar="PATH",
    help="The file that standard input stands for. Its suffix picks the markup.",
)
@click.option("--no-cache", is_flag=True, help="Neither read nor keep earlier verdicts.")
@click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: all cores]"
)
@click.pass_context
def check(
    context: click.Context,
    paths: tuple[str, ...],
    layout: str | None,
    output: Path | None,
    all_steps: bool,
    explain: str | None,
    strict: bool,
    complete: bool,
    certificate: Path | None,
    assume: tuple[str, ...],
    preamble: tuple[str, ...],
    encoding: str,
    stdin_filename: str,
    no_cache: bool,
    jobs: int | None,
) -> None:
    """Judge each step in LaTeX, Markdown, notebook and text files, as their authors wrote them.

    A PATH is a file, a folder, or - for standard input. Settings are read from [tool.pac-sym] in the
    nearest pyproject.toml.

    Exits with 1 if a step is refuted or an option asks for more, and with 2 if a file could not be checked.
    """
    if explain is not None and (output is not None or all_steps or layout not in (None, "text")):
        raise InputError("--explain prints text about one line, so it takes no --format, --output or --all")
    outputs = [path for path in (output, certificate) if path is not None]
    for path in outputs:
        require_folder_for(path)
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("the report and the certificate need a file each")
    collect_garbage_rarely()
    with _progress_bar() as progress:
        from pac_sym.api import check as api
        from pac_sym.render.reports import write_report
        from pac_sym.render.reports.explanation import Line, explanation
        from pac_sym.render.reports.wording import summary

        line = None if explain is None else Line.named(explain)
        report = api.check(
            paths,
            assume=assume,
            preamble=preamble,
            encoding=encoding,
            stdin_filename=stdin_filename,
            cache=not no_cache,
            jobs=jobs or os.cpu_count() or 1,
            progress=progress,
        )
    for error in dict.fromkeys(report.errors):
        show_error(error)
    read = {Path(path).resolve() for path in (*paths, *preamble, *(path for path, _ in report._sources))}
    for path in (path for path in outputs if path.resolve() in read):
        kind = "report" if path is output else "certificate"
        raise InputError(f"the {kind} {path} would overwrite a file that was checked")
    colour = False if os.environ.get("NO_COLOR") else None
    if line is not None:
        click.echo(explanation(report, line), nl=False, color=colour)
    elif output is None:
        text = write_report(report, layout or "text", all_steps=all_steps, complete=complete)
        click.echo(text, nl=False, color=colour)
    else:
        layout = layout or _SUFFIXES.get(output.suffix.lower(), "text")
        write(output, report.render(layout, all_steps=all_steps, complete=complete))
        click.echo(f"{summary(report)}\nThe report is in {output}", err=True)
    is_saved = certificate is None or _save_certificate(report, certificate)
    context.exit(
        2 if report.errors else 0 if is_saved and report.passed(strict=strict, complete=complete) else 1
    )


def _save_certificate(report: "Report", path: Path) -> bool:
    proved = sum(theorem.status == "proved" for theorem in report.theorems)
    if proved:
        write(path, report.certificate())
    click.echo(
        f"{path} holds the proofs of {proved} of {len(report.theorems)} theorems"
        if proved
        else f"No theorem is proved, so {path} was not written",
        err=True,
    )
    return bool(proved)


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    """A bar on standard error, which appears only at a terminal and once the run has proved long.

    Click's own hides the cursor, which would stay hidden after Ctrl-C.
    """
    due = time.monotonic() + _SECONDS_BEFORE_BAR
    shown = ""

    def advance(share: float) -> None:
        nonlocal shown
        bar = f"Checking [{'#' * int(30 * share):-<30}] {share:4.0%}"
        if bar != shown and time.monotonic() >= due and sys.stderr.isatty():
            shown = bar
            click.echo(f"\r{bar}", nl=False, err=True)

    try:
        yield advance
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)
