"""Judging a step whose names all have values, by the digits that it shows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.judge.rounded_inputs import PRECISION
from pac_sym.judge.rounding import Rounded, rounded
from pac_sym.kernel.numbers import Undecided, compare, value, working_precision
from pac_sym.shapes import replace as rewritten
from pac_sym.terms import Term

_ROUNDS = 4  # of names that are given by other names


def by_digits(step: Obligation, facts: Sequence[Fact]) -> tuple[Rounded, list[Fact]] | None:
    """With the facts that gave the values. A line is wrong only if it is so under every reading."""
    if step.arrow:
        return None
    values = {
        fact.head: fact
        for fact in facts
        if fact.head is not None and fact.said.op == "eq" and not fact.variables and fact.said != step.claim
    }
    closed, used = _with_values(step.claim, values)
    if (first := rounded(closed, step.sign == "about")) is None:
        return None
    for other in step.alternatives if first.verdict in ("wrong", "rounded up") else ():
        closed = _with_values(other, values)[0]
        ruling = rounded(closed, step.sign == "about")
        if ruling.verdict != "wrong" if ruling else not _is_false(closed):
            return replace(first, verdict="unclear"), used
    return first, used


def _is_false(claim: Term) -> bool:
    with suppress(Undecided), working_precision(PRECISION):
        sides = [value(side, {}, PRECISION) for side in claim.args if not claim.symbols]
        return bool(sides) and compare(claim.op, *sides) is False
    return False


def _with_values(claim: Term, values: dict[Term, Fact]) -> tuple[Term, list[Fact]]:
    used: list[Fact] = []
    for _ in range(_ROUNDS):
        present = [values[part] for part in dict.fromkeys(claim.subterms()) if part in values]
        claim = (
            rewritten(claim, {fact.said.args[0]: fact.said.args[1] for fact in present}) if present else claim
        )
        used += present
    return claim, list(dict.fromkeys(used))
