"""JSON, for scripts."""

import json
from collections.abc import Sequence

from pac_sym.derive._record import Record
from pac_sym.latex import verified_latex
from pac_sym.render.statement import random_symbols
from pac_sym.terms import conjunction


def document(records: Sequence[Record]) -> str:
    return json.dumps({"derivations": list(map(_derivation, records))}, indent=2) + "\n"


def _derivation(record: Record) -> dict[str, object]:
    unproved = {h for gap in record.gaps for h in (gap.origin or gap).hypotheses}
    return {
        "name": record.name,
        "title": record.title,
        "statement": verified_latex(conjunction(conclusion.statement for conclusion in record.conclusions)),
        "assumptions": [verified_latex(h) for item in record.setting for h in item.hypotheses],
        "random": [
            {"sources": sorted(sources), "symbols": list(map(verified_latex, terms))}
            for sources, terms in random_symbols(record).items()
        ],
        "axioms": sorted(record.axioms),
        "unproved": [verified_latex(gap.hypotheses[0]) for gap in record.gaps],
        "steps": [
            {
                "latex": verified_latex(step.statement),
                "rule": step.reason.method,
                "given": list(map(verified_latex, step.given)),
                "line": step.place.line,
                "rests_on_unproved": not unproved.isdisjoint(step.theorem.hypotheses),
            }
            for step in record.steps
        ],
    }
