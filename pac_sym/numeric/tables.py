"""A simulation's results, as a table and as data."""

from typing import Any

from pac_sym.latex import to_text, verified_latex
from pac_sym.numeric.simulation import Experiment, Row
from pac_sym.numeric.values import as_float
from pac_sym.numeric.working import digits_of, plain, unproved_note
from pac_sym.terms import eq


def enough(experiment: Experiment) -> Row | None:
    """The smallest size down to which the whole interval stays within the bound that was asked for."""
    first, found = experiment.rows[0], None
    allowed = 0.0 if first.bound is None else as_float(first.bound) or 0.0
    for row in experiment.rows:
        if row.high > allowed:
            break
        found = row
    return found


def as_text(experiment: Experiment) -> str:
    guarantee, first = experiment.guarantee, experiment.rows[0]
    size = to_text(experiment.size)
    values = ", ".join(to_text(eq(x, value)) for x, value in experiment.values.items())
    event = experiment.event
    failure = to_text(event.args[0]) if event.op == "not" else f"{to_text(event)} fails"
    table = [(size, "bound", "observed", "95% interval")] + [
        (
            str(row.size),
            "none" if row.bound is None else digits_of(row.bound),
            f"{row.rate:.4f}",
            f"{row.low:.4f} to {row.high:.4f}",
        )
        for row in experiment.rows
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        f"{guarantee.record.name}{f' ({guarantee.label})' if guarantee.label else ''}, at {values}",
        f"  learner: {experiment.learner}",
        f"  how often {failure}, in {first.trials} runs with seed {experiment.seed}:",
        *(
            "  " + "".join(cell.rjust(width + 2) for cell, width in zip(row, widths, strict=True))
            for row in table
        ),
    ]
    if (row := enough(experiment)) is None:
        lines.append("  There are too few runs to show a rate below the bound: raise --trials.")
    elif row is experiment.rows[-1]:
        lines.append("  This instance is too easy to show how loose the bound is.")
    elif row is not first:
        times = first.size / row.size
        lines.append(
            f"  Here {size} = {row.size} was enough: the theorem asks for {times:.0f} times as many."
        )
    lines += [f"  Not checked on this instance: {to_text(statement)}" for statement in experiment.unchecked]
    return "\n".join(lines + [f"  {note}" for note in unproved_note(guarantee.record)])


def as_data(experiment: Experiment) -> dict[str, Any]:
    guarantee, row = experiment.guarantee, enough(experiment)
    return {
        "name": guarantee.record.name,
        "part": guarantee.part + 1,
        "learner": str(experiment.learner),
        "given": {guarantee.key_of(x): verified_latex(value) for x, value in experiment.values.items()},
        "success": verified_latex(experiment.event),
        "seed": experiment.seed,
        "trials": experiment.rows[0].trials,
        "rows": [
            {
                "m": row.size,
                "bound": None if row.bound is None else plain(row.bound),
                "failures": row.failures,
                "rate": row.rate,
                "interval": [row.low, row.high],
            }
            for row in experiment.rows
        ],
        "enough": None if row is None else row.size,
        "unchecked": list(map(verified_latex, experiment.unchecked)),
        "unproved": [verified_latex(gap.hypotheses[0]) for gap in guarantee.record.gaps],
    }
