"""Reports on checked documents, for terminals, browsers and programs. Private."""

from pac_sym.errors import InputError
from pac_sym.render.reports import data, github, terminal
from pac_sym.render.reports.results import Results


def write_report(results: Results, format: str, *, all_steps: bool = False, complete: bool = False) -> str:
    match format:
        case "text":
            return terminal.report(results, all_steps=all_steps, complete=complete)
        case "github":
            return github.report(results, all_steps=all_steps, complete=complete)
        case "json":
            return data.report(results)
        case "html":
            from pac_sym.render.reports import page  # latex2mathml loads its symbol table on import

            return page.report(results)
    raise InputError(f"there is no format {format!r}; the formats are text, json, html, github")
