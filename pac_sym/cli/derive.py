"""The commands `derive` and `list`."""

import atexit
import gc
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from pac_sym.catalogue import built_in_files, title_of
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
        if not output.parent.is_dir():
            raise InputError(f"cannot write {output}: there is no folder {output.parent}")
        if output.resolve() in {Path(source).resolve() for source in sources}:
            raise InputError(f"the output {output} would overwrite a derivation")
    # The search makes many small objects and few cycles: collecting as often as Python does is a waste.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
    from pac_sym.api.load import documents

    with redirect_stdout(sys.stderr):  # what a file prints must not end up in the document
        document = documents(list(sources), layout)
    if output is None:
        click.echo(document, nl=False)
    else:
        _write(output, document)


def _format_for(output: Path | None) -> str:
    if output is not None and output.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"cannot tell the format from {output.name}: end it in {', '.join(_SUFFIXES)}, or give --format"
        )
    return _SUFFIXES[output.suffix.lower()] if output else "latex"


def _write(output: Path, document: str) -> None:
    try:
        # A regular file is replaced only when complete; a device such as /dev/stdout is written as it is.
        with click.open_file(
            output, "w", encoding="utf-8", atomic=output.is_file() or not output.exists()
        ) as file:
            file.write(document)
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror}") from error
    click.echo(f"Verified, and written to {output}", err=True)
