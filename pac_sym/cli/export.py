"""The command `export`."""

import click

COMMANDS: list[click.Command] = []
