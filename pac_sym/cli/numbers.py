"""The commands `solve`, `plot` and `simulate`."""

import click

COMMANDS: list[click.Command] = []
