"""An answer with its working: as text, as LaTeX and as data."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from pac_sym.latex import relation_parts, to_text, verified_latex
from pac_sym.numeric.arithmetic import scaled
from pac_sym.numeric.solving import Answer
from pac_sym.numeric.values import as_float, evaluated, holds, rounded
from pac_sym.record import Record
from pac_sym.render.bounds import merged_bounds
from pac_sym.shapes import replace
from pac_sym.terms import Term, eq

_SHOWN_DIGITS = 6
_APPROXIMATELY = {False: r"\approx", True: "="}  # by whether the digits are exact


def unproved_note(record: Record) -> list[str]:
    """What must be said beside any result of a theorem that is not proved in full."""
    kinds = [f"cited from {gap.source}" if gap.is_cited else "left to do" for gap in record.gaps]
    return [
        f"{record.name} rests on a statement that is not proved ({kind}): {to_text(gap.statement)}"
        for gap, kind in zip(record.gaps, kinds, strict=True)
    ]


def as_text(answers: Sequence[Answer]) -> str:
    answer, *others = answers
    guarantee = answer.guarantee
    rows = [(f"part ({guarantee.label})" if guarantee.label else "theorem", to_text(guarantee.statement))]
    for goal in answer.goals:
        left, _, right = _sides(goal)
        checked = to_text(replace(goal, answer.point))
        near = _near(replace(right, answer.point), replace(left, answer.point)) if right.args else None
        if near is not None:
            checked += f" {'=' if holds(eq(replace(right, answer.point), near)) else '≈'} {to_text(near)}"
        rows.append(("certified", checked))
    if answer.beaten is not None:
        rows.append(("tight", f"the bound fails at {to_text(eq(answer.unknown, answer.beaten))}"))
    loose = (tuple(c.statement for c in group) for group in answer.problem.loose)
    for bounds in (*answer.problem.conditions.tied, *loose):
        shown = (to_text(replace(bound, answer.point)) for bound in merged_bounds(list(bounds)))
        rows.append(("for any", ", ".join(shown)))
    rows += [(f"part ({o.guarantee.label or 'also'})", to_text(eq(o.unknown, o.value))) for o in others]
    rows += [("note", note) for note in _notes(answer)]
    rows += [("unproved", note) for note in unproved_note(guarantee.record)]
    lines = [f"  {head + ':':<11}{text}" for head, text in rows]
    return "\n".join([to_text(eq(answer.unknown, answer.value)), *lines])


def _notes(answer: Answer) -> Iterator[str]:
    guarantee = answer.guarantee
    is_accuracy = answer.unknown == guarantee.accuracy and guarantee.key_of(answer.unknown) == "epsilon"
    if is_accuracy and holds(answer.value >= 1):
        yield "an error of 1 or more says nothing about a risk"
    if guarantee.failure in answer.point and holds(answer.point[guarantee.failure] >= 1):
        yield "a failure probability of 1 or more promises nothing"
    if not answer.is_best:
        better = "smaller" if answer.is_smallest else "larger"
        yield f"a {better} {to_text(answer.unknown)} may also do: not all could be ruled out"
    for statement in guarantee.unchecked:
        yield f"assumed, and not checked: {to_text(statement)}"


def _sides(goal: Term) -> tuple[Term, str, Term]:
    parts = relation_parts(goal)
    assert parts is not None  # a goal is an inequality
    return parts


def _near(formula: Term, other: Term) -> Term | None:
    """The formula's value, with enough digits to be told from the other side."""
    digits = max(_SHOWN_DIGITS, len(str(other.data)) + 2 if other.op == "num" and other.data < 10**120 else 0)
    while (
        digits < 60
        and rounded(formula, digits) == rounded(other, digits)
        and holds(eq(formula, other)) is False
    ):
        digits += 2
    if (near := rounded(formula, digits)) is None:
        return None
    return None if near == formula else near


def as_latex(answer: Answer) -> str:
    """Formula, substitution and value, for amsmath. Each formula has been read back."""
    lines = []
    for goal in answer.goals:
        left, sign, right = _sides(goal)
        lines.append(f"{verified_latex(left)} &{sign} {verified_latex(right)}")
        values = replace(right, answer.point)
        near = _near(values, replace(left, answer.point)) if right.args else None
        if values != right:
            lines.append(f"&= {verified_latex(values)}")
        if near is not None:
            lines.append(f"&{_APPROXIMATELY[bool(holds(eq(values, near)))]} {verified_latex(near)}")
    given = ", ".join(f"${verified_latex(eq(x, value))}$" for x, value in answer.problem.given.items())
    body = " \\\\\n".join(f"  {line}" for line in lines)
    result = f"holds for ${verified_latex(eq(answer.unknown, answer.value))}$"
    proviso = ". The theorem rests on statements that are not proved" if answer.guarantee.record.gaps else ""
    lead = f"With {given}, the condition" if given else "The condition"
    return f"{lead}\n\\begin{{align*}}\n{body}\n\\end{{align*}}\n{result}{proviso}.\n"


def plain(value: Term) -> int | float | str:
    """An int or a float; or the digits, if a float would round them, perhaps to the unsafe side."""
    if value.op == "num":
        return int(value.data)
    near, digits = as_float(value), digits_of(value)
    return near if near is not None and Decimal(repr(near)) == Decimal(digits) else digits


def digits_of(value: Term) -> str:
    """A number of the search's grid, as programs read it: 0.0679 or 1.23e-500."""
    if value.op not in ("mul", "pow"):
        return to_text(value)
    mantissa, power = value.args if value.op == "mul" else (scaled(1, 0), value)
    return f"{to_text(mantissa)}e{evaluated(power.args[1])}"


def as_data(answers: Sequence[Answer]) -> dict[str, Any]:
    answer = answers[0]
    guarantee = answer.guarantee
    return {
        "name": guarantee.record.name,
        "part": guarantee.part + 1,
        "for": guarantee.key_of(answer.unknown),
        "value": plain(answer.value),
        "exact": digits_of(answer.value),
        "rounded": "up" if answer.is_smallest else "down",
        "tight": answer.beaten is not None,
        "best": answer.is_best,
        "given": {guarantee.key_of(x): verified_latex(value) for x, value in answer.problem.given.items()},
        "statement": verified_latex(guarantee.statement),
        "latex": as_latex(answer),
        "unproved": [verified_latex(gap.hypotheses[0]) for gap in guarantee.record.gaps],
    }
