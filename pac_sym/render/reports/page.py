"""The report as one web page: the documents themselves, with a mark on each step.

It loads nothing and runs no script: reasons are popovers, and filters and folds are CSS and HTML.
"""

from pac_sym.judge.findings import Finding
from pac_sym.render.reports.article import Article, verdict_apart
from pac_sym.render.reports.contents import Contents
from pac_sym.render.reports.formulas import escaped, typeset
from pac_sym.render.reports.marks import Mark, sentence
from pac_sym.render.reports.overview import overview
from pac_sym.render.reports.results import Results
from pac_sym.render.reports.style import STYLE
from pac_sym.render.reports.wording import counted, location


def report(results: Results) -> str:
    contents = Contents(results)
    paths = [path for path, _, _ in contents.documents] or [file.path for file in results.files]
    subject = escaped(paths[0]) if len(paths) == 1 else counted(len(paths), "document")
    articles = [
        f'<article id="d{number}" lang="">'
        + f'<p class="file">{escaped(path)}</p>' * (len(paths) > 1)
        + f"{Article(contents, path, indices, numbering).written()}</article>"
        for number, (path, indices, numbering) in enumerate(contents.documents, 1)
    ]
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
        """style-src 'unsafe-inline'">""",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>pac-sym check: {subject}</title><style>{STYLE}</style></head><body>",
        f'<header id="top"><h1><span>pac-sym check</span> {subject}</h1>{overview(contents)}</header><main>',
        *articles,
        _elsewhere(contents),
        "</main>",
        '<a class="up" href="#top" aria-label="Back to the findings" title="Back to the findings">↑</a>',
        *(mark.popover(results) for mark in contents.marks.values()),
        "</body></html>\n",
    ]
    return "\n".join(lines)


def _elsewhere(contents: Contents) -> str:
    """What was found in files of which no text is shown, such as those of macros."""
    parts = [_unplaced(mark) for _, mark in contents.marks_at.get(None, ())]
    parts += [verdict_apart(contents, *theorem) for theorem in contents.theorems_at.get(None, ())]
    return f"<article><h2>Outside the text</h2>{''.join(parts)}</article>" if parts else ""


def _unplaced(mark: Mark) -> str:
    entry = mark.entries[0]
    shown = typeset(entry.source, is_display=False) if isinstance(entry, Finding) else sentence(entry.message)
    return f'<p><span class="aside">{escaped(location(entry.position))}</span> {shown}{mark.button()}</p>'
