"""The command line. Each command imports the engine only when it runs, so that help is quick."""

import io
import sys
from typing import Any

import click

from pac_sym.cli import export, numbers, replay
from pac_sym.cli.check import check
from pac_sym.cli.derive import derive, list_derivations
from pac_sym.cli.lsp import lsp
from pac_sym.cli.prove import prove
from pac_sym.cli.running import exiting_on_system_errors, show_error
from pac_sym.errors import DerivationError, PacSymError


class _Commands(click.Group):
    # Click exits with 1 on a closed pipe, so system errors are caught within its `main` as well as around it.
    def main(self, *args: Any, **options: Any) -> Any:
        with exiting_on_system_errors():
            return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exiting_on_system_errors():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # formulas are Unicode, whatever the locale says
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        with exiting_on_system_errors():
            try:
                return super().invoke(ctx)
            except PacSymError as error:
                show_error(error)
                ctx.exit(1 if isinstance(error, DerivationError) else 2)


@click.group(
    cls=_Commands,
    commands=[
        check,
        derive,
        list_derivations,
        lsp,
        prove,
        *export.COMMANDS,
        *numbers.COMMANDS,
        *replay.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pac-sym")
def main() -> None:
    """Verified derivations of learning theory.

    Exit codes: 0 for success, 1 for a mathematical finding, 2 for input that cannot be used or output
    that cannot be written.
    """
