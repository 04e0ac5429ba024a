"""The commands `derive` and `list`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from pac_sym.catalogue import built_in_files, title_of
from pac_sym.cli.running import collect_garbage_rarely, require_folder_for, write
from pac_sym.errors import InputError

_SUFFIXES = {".tex": "latex", ".txt": "text", ".json": "json"}


@click.command("list", short_help="List the built-in derivations.")
@click.option("--format", "layout", type=click.Choice(["text", "json"]), default="text", show_default=True)
def list_derivations(layout: str) -> None:
    """List the built-in derivations, by name and title."""
    titles = {name: title_of(path) for name, path in built_in_files().items()}
    if layout == "json":
        click.echo(json.dumps([{"name": name, "title": title} for name, title in titles.items()], indent=2))
    else:
        click.echo("\n".join(f"{name:<{max(map(len, titles))}}  {title}" for name, title in titles.items()))


@click.command(short_help="Verify derivations and write them out.")
@click.argument("sources", nargs=-1, required=True, metavar="NAME|FILE.py...")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["latex", "fragment", "text", "json"]),
    help="A complete LaTeX document (the default), LaTeX to \\input, plain text, or JSON.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here. The suffix picks the format.",
)
def derive(sources: tuple[str, ...], layout: str | None, output: Path | None) -> None:
    """Verify each built-in theorem or derivation file, and write the theorems with their proofs.

    A derivation file is a Python program, and is run. Exits with 1 if a step does not go through.
    """
    layout = layout or _format_for(output)
    if output is not None:
        require_folder_for(output)
        if output.resolve() in {Path(source).resolve() for source in sources}:
            raise InputError(f"the output {output} would overwrite a derivation")
    collect_garbage_rarely()
    from pac_sym.api.load import documents

    with redirect_stdout(sys.stderr):  # what a file prints must not end up in the document
        document = documents(list(sources), layout)
    if output is None:
        click.echo(document, nl=False)
    else:
        write(output, document)
        click.echo(f"Verified, and written to {output}", err=True)


def _format_for(output: Path | None) -> str:
    if output is not None and output.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"cannot tell the format from {output.name}: end it in {', '.join(_SUFFIXES)}, or give --format"
        )
    return _SUFFIXES[output.suffix.lower()] if output else "latex"
