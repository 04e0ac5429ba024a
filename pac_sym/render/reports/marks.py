"""The marks of the page, and what a click on one shows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pac_sym.judge.findings import Finding
from pac_sym.reading.document import Notice, Position
from pac_sym.render.reports.formulas import escaped, typeset
from pac_sym.render.reports.results import Results, entries, source_line
from pac_sym.render.reports.terminal import excerpt
from pac_sym.render.reports.wording import location, notes

Entry = Finding | Notice


class Kind(NamedTuple):
    glyph: str  # so that no mark relies on its colour
    hue: int
    meaning: str


# The gravest first.
KINDS = {
    "refuted": Kind("✗", 0, "False: a counterexample fits everything the document says."),
    "doubtful": Kind("!", 26, "Probably a slip, though another reading might save it."),
    "warning": Kind("△", 44, "A fault in the text, such as a typing slip."),
    "unknown": Kind("?", 220, "Read, but neither proved nor refuted. It may be right or wrong."),
    "unread": Kind("…", 285, "Not understood, so not checked."),
    "conditional": Kind(
        "if", 182, "Derived, but only from the claims or guesses that it lists as its needs."
    ),
    "proved": Kind("✓", 140, "The kernel derived it from what the document states or shows."),
}
_FORMULAS = ("fix", "likely fix", "remaining")
_QUOTED = re.compile(r"`([^`]+)`")
_BEFORE_TOKEN = 60  # characters


def kind_of(entry: Entry) -> str:
    return "warning" if isinstance(entry, Notice) else entry.status


@dataclass(frozen=True)
class Mark:
    """For all that was found at one position, the gravest first."""

    anchor: str
    entries: Sequence[Entry]

    def button(self, sign: str = "") -> str:
        kind = kind_of(self.entries[0])
        label = f"{sign} {kind}, {place(self.entries[0].position)}".strip()
        return (
            f'<button id="{self.anchor}" class="mark {kind}{" alone" * (not sign)}" '
            f'popovertarget="{self.anchor}-why" aria-label="{escaped(label)}" title="{kind}">'
            f"{escaped(sign)}</button>"
        )

    def popover(self, results: Results) -> str:
        close = f'<button class="close" popovertarget="{self.anchor}-why" aria-label="Close">×</button>'
        cards = "".join(card(results, entry) for entry in self.entries)
        return f'<div id="{self.anchor}-why" popover>{close}{cards}</div>'


def marks_of(results: Results) -> dict[Position, Mark]:
    """Definitions and hypotheses have none."""
    found: dict[Position, list[Entry]] = {}
    for file in results.files:
        for entry in entries(file):
            if kind_of(entry) in KINDS:
                found.setdefault(entry.position, []).append(entry)
    return {
        position: Mark(f"m{number}", sorted(here, key=gravity))
        for number, (position, here) in enumerate(found.items(), 1)
    }


def gravity(entry: Entry) -> int:
    return list(KINDS).index(kind_of(entry))


def badge(kind: str, words: str = "") -> str:
    return f'<span class="badge {kind}">{words or kind}</span>'


def place(position: Position) -> str:
    return f"{'' if position.cell is None else f'cell {position.cell}, '}line {position.line}"


def sentence(text: str) -> str:
    """The checker's words, in which backticks hold the author's LaTeX."""
    return _QUOTED.sub(r"<code>\1</code>", escaped(text))


def formula(latex: str) -> str:
    return f'<div class="step">{typeset(latex)}</div>'


def facts(rows: Iterable[tuple[str, str]]) -> str:
    """Labels, each with its HTML. One that repeats is given once."""
    parts, last = [], ""
    for label, markup in rows:
        parts.append(f"<dt>{label}</dt>" * (label != last) + f"<dd>{markup}</dd>")
        last = label
    return f"<dl>{''.join(parts)}</dl>" if parts else ""


def card(results: Results, entry: Entry) -> str:
    kind = kind_of(entry)
    head = f'<p>{badge(kind)} <span class="place">{escaped(location(entry.position))}</span></p>'
    if isinstance(entry, Notice):
        body, rows = f"<p>{sentence(entry.message)}</p>", [("code", escaped(entry.code))]
    else:
        body = f"{formula(entry.source)}<p>{sentence(entry.reason)}</p>"
        rows = [(label, note(label, text, with_latex=True)) for label, text in notes(entry)]
    if kind not in ("proved", "conditional", "unknown"):
        rows += as_typed(results, entry)
    return f'<section class="entry {kind}">{head}{body}{facts(rows)}</section>'


def note(label: str, text: str, *, with_latex: bool = False) -> str:
    if label not in _FORMULAS:
        return sentence(text)
    return formula(text) + f'<code class="copy">{escaped(text)}</code>' * (
        with_latex and label != "remaining"
    )


def as_typed(results: Results, entry: Entry) -> list[tuple[str, str]]:
    """The line of the source, with the tokens that are probably wrong picked out."""
    token = entry.token if isinstance(entry, Finding) else None
    start = token.position if token else entry.position
    if (line := source_line(results, start)) is None:
        return []
    if token is None:
        return [("source", f"<code>{escaped(excerpt(line, start.column)[0])}</code>")]
    first, last = start.column - 1, token.end.column if token.end.line == start.line else len(line)
    before, after = line[:first].lstrip(), line[last:].rstrip()
    before = "…" * (len(before) > _BEFORE_TOKEN) + before[-_BEFORE_TOKEN:]
    after = after[:_BEFORE_TOKEN] + "…" * (len(after) > _BEFORE_TOKEN)
    return [
        ("source", f"<code>{escaped(before)}<mark>{escaped(line[first:last])}</mark>{escaped(after)}</code>")
    ]
