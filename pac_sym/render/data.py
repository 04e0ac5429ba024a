"""JSON, for scripts."""

import json
from collections.abc import Sequence

from pac_sym.derive._record import Record
from pac_sym.latex import verified_latex
from pac_sym.terms import conjunction


def document(records: Sequence[Record]) -> str:
    return json.dumps({"derivations": list(map(_derivation, records))}, indent=2) + "\n"


def _derivation(record: Record) -> dict[str, object]:
    unproved = {h for gap in record.gaps for h in (gap.origin or gap).hypotheses}
    return {
        "name": record.name,
        "title": record.title,
        "statement": verified_latex(conjunction(conclusion.statement for conclusion in record.conclusions)),
        "assumptions": [
            verified_latex(statement) for item in record.setting for statement in item.statements
        ],
        "axioms": sorted(record.axioms),
        "unproved": [verified_latex(gap.statement) for gap in record.gaps],
        "steps": [
            {
                "latex": verified_latex(step.statement),
                "rule": step.reason.method,
                "line": step.place.line,
                "rests_on_unproved": not unproved.isdisjoint(step.theorem.hypotheses),
            }
            for step in record.steps
        ],
    }
