"""The top of the page: the counts, the findings, the steps to check by hand first, and the theorems."""

from collections import Counter
from collections.abc import Sequence

from pac_sym.judge.findings import Finding, Status
from pac_sym.reading.document import Notice
from pac_sym.render.reports.contents import Contents
from pac_sym.render.reports.formulas import escaped
from pac_sym.render.reports.marks import (
    KINDS,
    Entry,
    as_typed,
    badge,
    facts,
    formula,
    gravity,
    kind_of,
    note,
    sentence,
)
from pac_sym.render.reports.wording import counted, notes, to_check_by_hand

_FAULTS = ("refuted", "doubtful", "warning")
_OTHERS: tuple[Status, ...] = ("conditional", "unknown", "unread", "assumed")
_OF_A_FAULT = ("counterexample", "change", "fix", "likely fix")
_FINDINGS_SHOWN, _THEOREMS_SHOWN = 3, 6


def overview(contents: Contents) -> str:
    results = contents.results
    found = [entry for mark in contents.marks.values() for entry in mark.entries]
    faults = sorted((entry for entry in found if kind_of(entry) in _FAULTS), key=gravity)
    theorems = [
        f'<li>{badge(theorem.status)} <a href="#{anchor}">{escaped(contents.name(theorem))}</a></li>'
        for anchor, theorem in sorted(contents.theorems, key=lambda listed: listed[1].status != "refuted")
    ]
    files = [
        f'<li><a href="#d{number}">{escaped(path)}</a></li>'
        for number, (path, _, _) in enumerate(contents.documents, 1)
    ]
    return "\n".join(
        [
            f'<p class="headline">{_headline(contents)}</p>',
            *(
                f'<p class="error">{badge("refuted", "not checked")} {escaped(error)}</p>'
                for error in results.errors
            ),
            _legend(Counter(map(kind_of, found))),
            _part("Findings", [_fault(contents, entry) for entry in faults], _FINDINGS_SHOWN),
            _part(
                "To check by hand first",
                [_doubt(contents, step) for step in to_check_by_hand(results)],
                _FINDINGS_SHOWN,
            ),
            _part("Theorems", theorems, _THEOREMS_SHOWN, "short"),
            _part("Documents", files, _THEOREMS_SHOWN, "short") * (len(files) > 1),
        ]
    )


def _headline(contents: Contents) -> str:
    """It never says that all is well: most steps of most documents are left undecided."""
    results = contents.results
    counts = results.counts
    if not results.steps:
        return "No steps were found."
    faults = " and ".join(f"{counts[kind]} {kind}" for kind in ("refuted", "doubtful") if counts[kind])
    text = f"{counted(len(results.steps), 'step')}: <b>{faults or 'none refuted'}</b>"
    text += f", {counts['proved']}&nbsp;proved"
    text += "".join(f", {counts[kind]}&nbsp;{kind}" for kind in _OTHERS if counts[kind]) + "."
    if theorems := results.theorems:
        proved = sum(theorem.status == "proved" for theorem in theorems)
        refuted = sum(theorem.status == "refuted" for theorem in theorems)
        text += f"<br>{proved} of {counted(len(theorems), 'theorem')} proved"
        text += f", <b>{refuted}&nbsp;refuted</b>." if refuted else "."
    return text


def _legend(counts: Counter[str]) -> str:
    kinds = [kind for kind in KINDS if counts[kind]]
    if not kinds:
        return ""
    boxes = "".join(
        f'<label title="{KINDS[kind].meaning}"><input type="checkbox" id="show-{kind}" checked>'
        f"{badge(kind, _counted(counts[kind], kind))}</label>"
        for kind in kinds
    )
    meanings = "".join(f"<dt>{badge(kind)}</dt><dd>{KINDS[kind].meaning}</dd>" for kind in kinds)
    quiet = "Assumed: a definition, hypothesis, choice, or the statement of a theorem."
    return (
        f'<div class="legend" role="group" aria-label="Marks to show">{boxes}</div>'
        "<details><summary>What the marks mean. Click one in the text for its reason.</summary>"
        f"<dl>{meanings}<dt>no mark</dt><dd>{quiet}</dd></dl></details>"
    )


def _counted(number: int, kind: str) -> str:
    return counted(number, kind) if kind == "warning" else f"{number} {kind}"


def _part(title: str, items: Sequence[str], shown: int, kind: str = "") -> str:
    if not items:
        return ""
    shown += len(items) == shown + 1  # a fold for one item would save nothing
    first, rest = (f'<ul class="{kind}">{"".join(part)}</ul>' for part in (items[:shown], items[shown:]))
    fold = f"<details><summary>{len(items) - shown} more</summary>{rest}</details>" * (len(items) > shown)
    return f"<section><h2>{title}</h2>{first}{fold}</section>"


def _fault(contents: Contents, entry: Entry) -> str:
    kind = kind_of(entry)
    head = f"{badge(kind)} {contents.link(entry.position)}"
    if isinstance(entry, Notice):
        return f'<li class="{kind}"><p>{head} {sentence(entry.message)}</p></li>'
    rows = as_typed(contents.results, entry) if entry.token else []
    rows += [(label, note(label, text)) for label, text in notes(entry) if label in _OF_A_FAULT]
    return (
        f'<li class="{kind}"><p>{head} {sentence(entry.reason)}</p>{formula(entry.source)}{facts(rows)}</li>'
    )


def _doubt(contents: Contents, step: Finding) -> str:
    head = f"{contents.link(step.position)} {sentence(step.reason.rpartition('; ')[2])}"
    return (
        f'<li class="unknown"><p>{badge("unknown")} {head}</p>{formula(step.remaining or step.source)}</li>'
    )
