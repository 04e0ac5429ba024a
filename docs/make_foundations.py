"""Write reference/foundations.md from the kernel's table of axioms and the built-in theorems.

usage: python docs/make_foundations.py
"""

from itertools import groupby
from pathlib import Path

from pac_sym.catalogue import built_in_files
from pac_sym.certificates.display import Display
from pac_sym.derive._loading import load
from pac_sym.kernel import AXIOMS
from pac_sym.latex import to_text
from pac_sym.record import Display as Shown
from pac_sym.record import Record

PAGE = Path(__file__).parent / "reference" / "foundations.md"
INTRODUCTION = """\
# Foundations

<!-- Written by `python docs/make_foundations.py`. Edit that, not this page. -->

A built-in theorem rests on its printed hypotheses, on the [kernel's rules](trust.md#the-rules), which include
the algebra of real numbers, and on what this page lists.
"""
ABOUT_AXIOMS = """\
The notation is that of [`replay`](trust.md#the-notation). Any symbol may be replaced by a term.
`X`, `Y`, `Z`, `W`, `A` and `B` may be random; every other symbol is fixed.
"""


def page() -> str:
    records = [load(name) for name in built_in_files()]
    return "\n".join([INTRODUCTION, *_cited(records), *_axioms(), *_theorems(records)])


def _cited(records: list[Record]) -> list[str]:
    items = [
        f"- `{record.name}` {f'cites {gap.source}' if gap.is_cited else 'leaves to do'}:\n"
        f"  `{to_text(gap.statement)}`\n"
        for record in records
        for gap in record.gaps
    ]
    lead = "These are not proved. Each is a hypothesis of the theorem that uses it.\n" if items else "None.\n"
    return ["## Cited results\n", lead, *items]


def _axioms() -> list[str]:
    blocks = [f"## The {len(AXIOMS)} axioms\n", ABOUT_AXIOMS]
    for (topic, source), axioms in groupby(AXIOMS.values(), lambda axiom: (axiom.topic, axiom.source)):
        rows = [
            (f"`{axiom.name}`", axiom.title, f"`{Display([axiom.statement]).text(axiom.statement)}`")
            for axiom in axioms
        ]
        table = "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n" for row in rows)
        blocks += [f"### {topic.capitalize()}\n", f"See {source}.\n"]
        blocks.append(f"| name | title | statement |\n|---|---|---|\n{table}")
    return blocks


def _theorems(records: list[Record]) -> list[str]:
    by_title = {record.title: record for record in records}
    rows = ""
    for record in records:
        shown = [entry for entry in record.entries if isinstance(entry, Shown)]
        applied = [by_title[entry.subject] for entry in shown if entry.kind == "apply"]
        names = ", ".join(sorted({f"`{other.name}`" for other in applied}))
        further = set(record.axioms).difference(*(other.axioms for other in applied))
        cited = " (with [cited results](#cited-results))" if record.gaps else ""
        rows += f"| `{record.name}`{cited} | {names} | {', '.join(sorted(further))} |\n"
    return [
        "## What each theorem rests on\n",
        "The axioms of applied theorems are not repeated. `derive --format json` lists all that are used.\n",
        f"| theorem | applies | further axioms |\n|---|---|---|\n{rows}",
    ]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
