"""The command `replay`."""

from typing import BinaryIO

import click

from pac_sym.cli.running import collect_garbage_rarely
from pac_sym.errors import InputError

_MOST_SECONDS = 86_400


def _seconds(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if not 0 < value <= _MOST_SECONDS:  # click's own ranges let nan through
        raise click.BadParameter(f"give more than 0 and at most {_MOST_SECONDS} seconds")
    return value


@click.command(short_help="Check a saved proof again, with the kernel alone.")
@click.argument("file", type=click.File("rb"))
@click.option("--format", "layout", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--solver", type=click.Choice(["cvc5"]), help="Have a second solver confirm each arithmetic gate."
)
@click.option(
    "--timeout",
    default=60.0,
    callback=_seconds,
    show_default=True,
    metavar="S",
    help="Seconds for the kernel.",
)
@click.option(
    "--gate-timeout",
    default=2.0,
    callback=_seconds,
    show_default=True,
    metavar="S",
    help="Seconds for the second solver, for each gate.",
)
@click.pass_context
def replay(
    context: click.Context,
    file: BinaryIO,
    layout: str,
    solver: str | None,
    timeout: float,
    gate_timeout: float,
) -> None:
    """Check the certificate FILE, and print the statements, hypotheses and axioms that the kernel finds.

    `pac-sym derive NAME --certificate FILE` saves one. A certificate is data: nothing in it is run.

    Exits with 1 if the proof does not check or the second solver disagrees, and with 2 if the file cannot be
    used.
    """
    collect_garbage_rarely()
    from pac_sym.certificates import report, second_solver, wording

    if solver:
        second_solver.require_cvc5()
    try:
        found = report.report_on(file, timeout, with_gates=bool(solver))
    except OSError as error:
        raise InputError(f"cannot read {click.format_filename(file.name)}: {error.strerror}") from error
    opinion = second_solver.opinion_of(found.gates, gate_timeout) if solver else None
    click.echo((wording.as_text if layout == "text" else wording.as_json)(found, opinion))
    context.exit(1 if opinion and opinion.disputed else 0)


COMMANDS: list[click.Command] = [replay]
