"""The report as JSON, for programs."""

import json
from typing import Any

from pac_sym.judge.findings import Culprit, Finding, TheoremFinding
from pac_sym.reading.document import Notice, Position
from pac_sym.render.reports.results import Results


def report(results: Results) -> str:
    files = [
        {
            "path": file.path,
            "steps": [_step(step) for step in file.steps],
            "theorems": [_theorem(theorem) for theorem in file.theorems],
            "warnings": [_warning(notice) for notice in file.warnings],
        }
        for file in results.files
    ]
    return json.dumps({"files": files, "errors": results.errors, "summary": results.counts}, indent=2) + "\n"


def _step(step: Finding) -> dict[str, Any]:
    optional = {
        "assuming": step.assuming,
        "uses": step.uses,
        "needs": step.needs,
        "rests_on_unproved": step.rests_on_unproved,
        "counterexample": dict(step.counterexample),
        "details": step.details,
        "fix": step.fix,
        "likely_fix": step.likely_fix,
        "token": step.token and _token(step.token),
        "remaining": step.remaining,
        "concern": step.concern,
    }
    return {
        **_place(step.position),
        "source": step.source,
        "status": step.status,
        "reason": step.reason,
        **{name: value for name, value in optional.items() if value},
    }


def _theorem(theorem: TheoremFinding) -> dict[str, Any]:
    return {
        **_place(theorem.position),
        "title": theorem.title,
        "status": theorem.status,
        "reason": theorem.reason,
        "gaps": list(dict.fromkeys(gap.line for gap in theorem.gaps)),
        "hypotheses": theorem.hypotheses,
        "conclusions": theorem.conclusions,
    }


def _token(token: Culprit) -> dict[str, Any]:
    extent = {"end_line": token.end.line, "end_column": token.end.column, "text": token.text}
    return (
        _place(token.position)
        | extent
        | ({} if token.replacement is None else {"replacement": token.replacement})
    )


def _warning(notice: Notice) -> dict[str, Any]:
    return {**_place(notice.position), "code": notice.code, "message": notice.message}


def _place(position: Position) -> dict[str, int]:
    cell = {} if position.cell is None else {"cell": position.cell}
    return {**cell, "line": position.line, "column": position.column}
