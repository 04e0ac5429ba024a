"""The command `lsp`."""

import click


@click.command(short_help="Serve an editor, which then marks slips as you type.")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # VS Code's clients add it
def lsp() -> None:
    """Run the language server for LaTeX and Markdown, on standard input and output.

    An editor starts this. It gives the findings of `check` for the text as it stands, saved or not.
    """
    from pac_sym.editor.server import serve

    serve()
