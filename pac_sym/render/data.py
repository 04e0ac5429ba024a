"""JSON, for scripts."""

import json
from collections.abc import Sequence

from pac_sym.latex.notation import STANDARD, Notation
from pac_sym.record import Record
from pac_sym.render.randomness import random_symbols
from pac_sym.terms import conjunction


def document(records: Sequence[Record], notation: Notation | None) -> str:
    derivations = [_derivation(record, notation or STANDARD) for record in records]
    return json.dumps({"derivations": derivations}, indent=2) + "\n"


def _derivation(record: Record, notation: Notation) -> dict[str, object]:
    stated = [h for item in (*record.setting, *record.gaps) for h in item.hypotheses]
    proved = [part.statement for part in (*record.conclusions, *record.steps)]
    notation.check([*stated, *proved, *(term for step in record.steps for term in step.given)], record.name)
    unproved = {h for gap in record.gaps for h in (gap.origin or gap).hypotheses}
    return {
        "name": record.name,
        "title": record.title,
        "statement": notation.latex(conjunction(conclusion.statement for conclusion in record.conclusions)),
        "assumptions": [notation.latex(h) for item in record.setting for h in item.hypotheses],
        "random": [
            {"sources": sorted(sources), "symbols": list(map(notation.latex, terms))}
            for sources, terms in random_symbols(record).items()
        ],
        "axioms": sorted(record.axioms),
        "unproved": [notation.latex(gap.hypotheses[0]) for gap in record.gaps],
        "steps": [
            {
                "latex": notation.latex(step.statement),
                "rule": step.reason.method,
                "given": list(map(notation.latex, step.given)),
                "line": step.place.line,
                "rests_on_unproved": not unproved.isdisjoint(step.theorem.hypotheses),
            }
            for step in record.steps
        ],
    }
