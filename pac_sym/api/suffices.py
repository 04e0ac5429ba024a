"""`suffices`: a user's own function, held against a theorem."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import sympy

from pac_sym.api.prove import Status, _checked_timeout, _sympy_number
from pac_sym.api.solve import Source, record_of
from pac_sym.claims.decide import Open, Refuted
from pac_sym.errors import InputError
from pac_sym.export import sources, sufficiency
from pac_sym.export.sufficiency import Finding
from pac_sym.export.typesetting import Typeset, typeset
from pac_sym.latex import relation_parts, to_text, verified_latex
from pac_sym.numeric.reading import require_guarantees
from pac_sym.numeric.values import rounded
from pac_sym.numeric.working import unproved_note
from pac_sym.render.bounds import merged_bounds
from pac_sym.shapes import replace
from pac_sym.symbolic import to_sympy
from pac_sym.terms import Term, eq, is_integer

_ORDER = ("refuted", "unknown", "proved")


def suffices(
    function: Any,
    theorem: Source,
    *,
    unknown: str | None = None,
    names: Mapping[str, str] | None = None,
    given: str | Iterable[str] = (),
    part: int | str | None = None,
    timeout: float = 5.0,
) -> "Sufficiency":
    """Prove or refute that what `function` returns meets the conditions of `theorem`, for all arguments.

    `function` is a function, its source, or "FILE.py:NAME". It is read, and never called. `names` maps its
    parameters to the theorem's keys where they differ, and `given` narrows their range, in LaTeX.
    """
    seconds, source = _checked_timeout(timeout), sources.find(function)
    facts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(fact, str) for fact in facts):
        raise InputError("given must be a LaTeX string or a list of them")
    guarantees = require_guarantees(record_of(theorem), part)
    questions = sufficiency.questions(source, guarantees, unknown, names or {}, facts)
    return Sufficiency(source.definition.name, [sufficiency.judge(q, seconds) for q in questions], seconds)


class Sufficiency:
    """What `suffices` found. It is true only if proved, and `str` tells it in a few lines."""

    def __init__(self, name: str, findings: Sequence[Finding], seconds: float) -> None:
        self._name, self._findings, self._seconds = name, findings, seconds
        self._finding = min(findings, key=lambda finding: _ORDER.index(finding.status))
        self._question = self._finding.question

    @property
    def status(self) -> Status:
        return self._finding.status

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """When refuted: exact SymPy numbers, by the function's own names for its parameters."""
        if not isinstance(self._finding.decision, Refuted):
            return None
        own = {x: name for name, x in self._question.arguments.items()}
        point = self._finding.decision.counterexample.point
        return {own.get(x, x.data.name): _sympy_number(value) for x, value in point.items()}

    @property
    def expression(self) -> Any:
        """What the function returns, in the symbols that `Bound.sample_size` uses."""
        value, facts = self._question.formula.value, self._question.assumptions
        kinds = {symbol: "integer" if is_integer(symbol()) in facts else "real" for symbol in value.symbols}
        return to_sympy(value, {s: sympy.Symbol(s.name, **{kind: True}) for s, kind in kinds.items()})

    def latex(self) -> str:
        """The function's formula, as latexify prints it if that reads back correctly."""
        return self._typeset.latex

    @cached_property
    def _typeset(self) -> Typeset:
        question = self._question
        keys = [x.data.name for x in question.arguments.values()]
        return typeset(question.unknown.data.name, keys, question.formula.value)

    @cached_property
    def _suggestion(self) -> Term | None:
        return None if self else sufficiency.suggestion(self._finding, self._seconds)

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        return f"<Sufficiency {self._headline()}>"

    def __str__(self) -> str:
        question = self._question
        lines = [self._headline(), f"it returns {to_text(question.formula.value)}", *self._reasons()]
        if self._suggestion is not None:
            lines.append(f"It is proved if you also assume {to_text(self._suggestion)}.")
        lines += unproved_note(question.guarantee.record)
        printer = "latexify" if self._typeset.by_latexify else "LaTeX"
        return "\n  ".join([*lines, f"{printer}: {self.latex()}"])

    def _headline(self) -> str:
        verb = {"proved": "is", "refuted": "is not", "unknown": "could not be shown to be"}[self.status]
        record = self._question.guarantee.record
        labels = [f.question.guarantee.label for f in self._findings if f.status == self.status]
        parts = f" ({', '.join(dict.fromkeys(labels))})" if any(labels) else ""
        proviso = ", which rests on unproved statements" if record.gaps else ""
        return f"{self.status}: {self._name} {verb} enough for {record.name}{parts}{proviso}"

    def _reasons(self) -> Iterator[str]:
        question, condition, decision = self._question, self._finding.condition, self._finding.decision
        if condition is None:
            yield f"whenever {', '.join(map(to_text, merged_bounds(question.assumptions))) or 'it is called'}"
        elif isinstance(decision, Refuted):
            point = decision.counterexample.point
            value = rounded(replace(question.value, point), 12 if question.is_whole else 6)
            assert value is not None  # the counterexample was certified on it
            yield f"at {_listed(point)} that gives {to_text(eq(question.unknown, value))}"
            right = sides[2] if (sides := relation_parts(condition)) else condition
            near = rounded(replace(replace(right, {question.unknown: question.value}), point), 6)
            ending = f" ≈ {to_text(near)}" if near is not None and right.symbols and right.args else ""
            yield f"but the theorem needs {to_text(condition)}{ending}"
        elif isinstance(decision, Open) and decision.undefined_at:
            yield f"at {_listed(decision.undefined_at.point)} a formula has no value"
            yield f"it needs {to_text(decision.undefined_at.claim)}"
        else:
            yield f"neither proved nor refuted: {to_text(condition)}"


def _listed(point: Mapping[Term, Term]) -> str:
    return ", ".join(to_text(eq(x, value)) for x, value in point.items())


def as_data(result: Sufficiency) -> dict[str, Any]:
    question, decision = result._question, result._finding.decision
    point = decision.counterexample.point if isinstance(decision, Refuted) else None
    return {
        "function": result._name,
        "name": question.guarantee.record.name,
        "for": question.unknown.data.name,
        "status": result.status,
        "latex": result.latex(),
        "assuming": list(map(verified_latex, question.assumptions)),
        "counterexample": point and {x.data.name: verified_latex(value) for x, value in point.items()},
        "suggestion": None if result._suggestion is None else verified_latex(result._suggestion),
        "unproved": [verified_latex(gap.hypotheses[0]) for gap in question.guarantee.record.gaps],
    }
