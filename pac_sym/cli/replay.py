"""The command `replay`."""

import click

COMMANDS: list[click.Command] = []
