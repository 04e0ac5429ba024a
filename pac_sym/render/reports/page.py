"""The report as one web page. It loads nothing and runs no script: filters and folds are CSS and HTML."""

import html
from collections import Counter

from pac_sym.judge.findings import Finding
from pac_sym.reading.document import Notice, Position
from pac_sym.render.reports.mathml import typeset
from pac_sym.render.reports.results import FileResults, Results, entries, source_line
from pac_sym.render.reports.terminal import excerpt
from pac_sym.render.reports.wording import location, notes, printable, summary, to_check_by_hand

# The class of an entry: its hue, and what it means.
_KINDS = {
    "refuted": (0, "False: a counterexample fits everything the document says"),
    "doubtful": (30, "Probably a slip, though another reading might save it"),
    "warning": (48, "A fault in the text, such as a typing slip"),
    "unread": (290, "Not understood"),
    "unknown": (220, "Read, but neither proved nor refuted"),
    "conditional": (85, "Derived, but only from claims or guesses that it lists as its needs"),
    "proved": (145, "The kernel derived it from what the document states or shows"),
    "assumed": (190, "A definition, hypothesis, choice, or the statement of a theorem"),
}
_FORMULAS = ("fix", "likely fix", "remaining")
_STYLE = """
:root { color-scheme: light dark; --ink: 27%; --wash: 94%; --rule: #8884; }
@media (prefers-color-scheme: dark) { :root { --ink: 75%; --wash: 16%; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0; }
h2 { font-size: 1.05rem; margin: 2rem 0 .5rem; }
h2, p, dd, code { overflow-wrap: anywhere; }
nav { position: sticky; top: 0; z-index: 1; background: Canvas; padding: .6rem 0;
  display: flex; flex-wrap: wrap; gap: .4rem; border-bottom: 1px solid var(--rule); }
label, .badge { color: hsl(var(--hue) 80% var(--ink)); background: hsl(var(--hue) 70% var(--wash));
  border-radius: .4rem; padding: .15rem .55rem; font-size: .85rem; font-weight: 600; }
label, summary { cursor: pointer; }
details { border-left: 4px solid hsl(var(--hue) 65% 48%); border-bottom: 1px solid var(--rule); }
summary { display: grid; grid-template-columns: 1rem 5rem 7.5rem minmax(0, 1fr); gap: .6rem;
  align-items: center; padding: .35rem .6rem; }
summary::before { content: "▸"; opacity: .6; }
[open] > summary::before { content: "▾"; }
summary:hover { background: #8881; }
.badge { text-align: center; line-height: 1.25; }
.place, dt { opacity: .7; font-size: .85rem; }
.step { overflow: auto hidden; padding: .3rem 0; }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; font-size: 1.15rem; }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .3rem .5rem; align-items: baseline;
  margin: 0; padding: .2rem .6rem .8rem 2.1rem; }
dd { margin: 0; }
dd .step { padding: .15rem 0; }
aside ul { list-style: none; padding: 0; font-size: .85rem; line-height: 1.9; }
.error { color: hsl(0 80% var(--ink)); }
@media (max-width: 40rem) {
  summary .step { grid-column: 1 / -1; }
  dl { grid-template-columns: minmax(0, 1fr); padding-left: .6rem; }
}
""" + "".join(
    f".{kind} {{ --hue: {hue}; }}\nbody:has(#{kind}:not(:checked)) details.{kind} {{ display: none; }}\n"
    for kind, (hue, _) in _KINDS.items()
)


def report(results: Results) -> str:
    counts = Counter(_kind(entry) for file in results.files for entry in entries(file))
    filters = [
        f'<label class="{kind}" title="{meaning}">'
        f'<input type="checkbox" id="{kind}" checked> {kind} {counts[kind]}</label>'
        for kind, (_, meaning) in _KINDS.items()
        if counts[kind]
    ]
    legend = [
        f'<li class="{kind}"><span class="badge">{kind}</span> {meaning}</li>'
        for kind, (_, meaning) in _KINDS.items()
        if counts[kind]
    ]
    subject = f": {results.files[0].path}" if len(results.files) == 1 else ""
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
        """style-src 'unsafe-inline'">""",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>pac-sym check{_text(subject)}</title><style>{_STYLE}</style></head><body>",
        f"<h1>pac-sym check</h1><p>{summary(results)}. Click a step for its reason.</p>",
        *(f'<p class="error">{_text(error)}</p>' for error in results.errors),
        f'<nav aria-label="Statuses to show">{"".join(filters)}</nav>',
        f"<aside><ul>{''.join(legend)}</ul></aside><main>",
        _by_hand(results),
        *(_section(results, file) for file in results.files),
        "</main></body></html>\n",
    ]
    return "\n".join(lines)


def _by_hand(results: Results) -> str:
    rows = (
        f"<li>{_text(location(step.position))}: {_text(step.reason)}"
        f'<div class="step">{typeset(step.remaining or step.source)}</div></li>'
        for step in to_check_by_hand(results)
    )
    return (
        f"<section><h2>To check by hand first</h2><ol>{items}</ol></section>"
        if (items := "".join(rows))
        else ""
    )


def _section(results: Results, file: FileResults) -> str:
    rows = "\n".join(_row(results, entry) for entry in entries(file)) or "<p>No steps were found.</p>"
    return f"<section><h2>{_text(file.path)}</h2>\n{rows}</section>"


def _row(results: Results, entry: Finding | Notice) -> str:
    kind = _kind(entry)
    if isinstance(entry, Notice):
        headline, facts = _text(entry.message), [("code", _text(entry.code))]
    else:
        headline, facts = typeset(entry.source), [("reason", _text(entry.reason))]
        facts += [
            (label, _formula(text) if label in _FORMULAS else _text(text)) for label, text in notes(entry)
        ]
    if (line := source_line(results, entry.position)) is not None:
        facts.append(("source", f"<code>{_text(excerpt(line, entry.position.column)[0])}</code>"))
    return (
        f'<details class="{kind}"{" open" * (kind in ("refuted", "doubtful"))}><summary>'
        f'<span class="place">{_place(entry.position)}</span><span class="badge">{kind}</span>'
        f'<span class="step">{headline}</span></summary>'
        f"<dl>{''.join(f'<dt>{label}</dt><dd>{markup}</dd>' for label, markup in facts)}</dl></details>"
    )


def _formula(latex: str) -> str:
    return f'<div class="step">{typeset(latex)}</div><code>{_text(latex)}</code>'


def _kind(entry: Finding | Notice) -> str:
    return "warning" if isinstance(entry, Notice) else entry.status


def _place(position: Position) -> str:
    return f"{'' if position.cell is None else f'cell {position.cell}, '}line {position.line}"


def _text(text: str) -> str:
    return html.escape(printable(text))
