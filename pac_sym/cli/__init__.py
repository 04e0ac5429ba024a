"""The command line. Each command imports the engine only when it runs, so that help is quick."""

import io
import sys
from typing import Any

import click

from pac_sym.cli import export, numbers, replay
from pac_sym.cli.check import check
from pac_sym.cli.derive import derive, list_derivations
from pac_sym.cli.prove import prove
from pac_sym.cli.running import show_error
from pac_sym.errors import DerivationError, PacSymError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # formulas are Unicode, whatever the locale says
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except PacSymError as error:
            show_error(error)
            ctx.exit(1 if isinstance(error, DerivationError) else 2)


@click.group(
    cls=_Commands,
    commands=[check, derive, list_derivations, prove, *export.COMMANDS, *numbers.COMMANDS, *replay.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pac-sym")
def main() -> None:
    """Verified derivations of learning theory.

    Exit codes: 0 for success, 1 for a mathematical finding, 2 for input that cannot be used.
    """
