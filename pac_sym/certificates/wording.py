"""A report, as text or as JSON."""

import json
import textwrap
from dataclasses import asdict
from typing import Any

from pac_sym.certificates.report import FoundSymbol, FoundTheorem, Report
from pac_sym.certificates.second_solver import Opinion

_WIDTH = 100
_MOST_PLACES = 10


def as_json(report: Report, opinion: Opinion | None) -> str:
    document: dict[str, Any] = {"theorems": list(map(asdict, report.theorems)), "steps": report.steps}
    if opinion is not None:
        document["solver"] = {
            "name": "cvc5",
            "confirmed": len(opinion.confirmed),
            "undecided": len(opinion.undecided),
            "disputed": len(opinion.disputed),
            "undecided_steps": opinion.undecided,
            "disputed_steps": opinion.disputed,
        }
    return json.dumps(document, indent=2, ensure_ascii=False)


def as_text(report: Report, opinion: Opinion | None) -> str:
    lines = []
    for number, theorem in enumerate(report.theorems, 1):
        lines += [f"Theorem {number} of {len(report.theorems)}", *_theorem(theorem), ""]
    lines.append(f"The kernel checked {_counted(report.steps, 'step')}.")
    if any(theorem.hypotheses for theorem in report.theorems):
        lines.append(
            "Hypotheses are assumed, not proved. Whatever a proof cites or leaves to do is among them."
        )
    return "\n".join(lines + (_opinion(opinion) if opinion else []))


def _theorem(theorem: FoundTheorem) -> list[str]:
    groups: dict[str, list[str]] = {}
    for symbol in theorem.symbols:
        groups.setdefault(_description(symbol), []).append(symbol.name)
    sections = {
        "Symbols": [f"{description}: {', '.join(names)}" for description, names in sorted(groups.items())],
        "Hypotheses": theorem.hypotheses,
        "Statement": [theorem.statement],
        "Axioms": textwrap.wrap(", ".join(theorem.axioms), _WIDTH - 4),
    }
    lines = []
    for heading, rows in sections.items():
        lines += [f"  {heading}:{'' if rows else ' none'}", *(f"    {row}" for row in rows)]
    if len({source for symbol in theorem.symbols for source in symbol.sources}) > 1:
        lines.append("  Different sources of randomness are assumed to be independent.")
    if theorem.contradictory:
        lines.append("  Warning: the hypotheses contradict each other, so this theorem says nothing.")
    return lines


def _description(symbol: FoundSymbol) -> str:
    if not symbol.sources:
        return f"fixed {symbol.kind}s"
    sources = "every source" if symbol.sources == ["*"] else ", ".join(symbol.sources)
    return f"random {symbol.kind}s, from {sources}"


def _opinion(opinion: Opinion) -> list[str]:
    total = len(opinion.confirmed) + len(opinion.undecided) + len(opinion.disputed)
    lines = [
        f"cvc5 confirmed {len(opinion.confirmed):,} of {_counted(total, 'arithmetic gate')}, "
        f"and could not decide {len(opinion.undecided):,}{_places(opinion.undecided)}."
    ]
    if opinion.disputed:
        lines.append(
            f"cvc5 DISAGREES with the kernel on {len(opinion.disputed):,}{_places(opinion.disputed)}. "
            "One of them has a fault: do not rely on this proof."
        )
    return lines


def _places(steps: list[int]) -> str:
    shown = [f"steps[{step}]" for step in steps[:_MOST_PLACES]] + ["…"] * (len(steps) > _MOST_PLACES)
    return f" ({', '.join(shown)})" if steps else ""


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
