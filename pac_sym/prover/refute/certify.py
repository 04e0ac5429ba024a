"""The one place that decides whether a point is a counterexample."""

from collections.abc import Mapping, Sequence

from pac_sym.kernel import numbers
from pac_sym.prover.budget import Budget, Exhausted
from pac_sym.prover.refute.question import CONNECTIVES, RELATIONS
from pac_sym.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    body_at,
    definedness,
    eq,
    lift,
    substitute,
)

PRECISIONS = (128, 1024, 8192)
_MAX_TERMS = 2_000
_PROOF_WORK = 60


def is_counterexample(
    claim: Term, assumptions: Sequence[Term], point: Mapping[Term, Term], budget: Budget | None = None
) -> bool:
    """Whether the assumptions are certainly defined and true at the point, and the claim defined and false.

    Balls cannot show that two irrational sides are equal. Given a budget, a kernel proof of that is sought.
    """
    try:
        wanted = [instance(statement, point) for statement in (~claim, *assumptions)]
    except numbers.Undecided:
        return False
    wanted = [*map(definedness, wanted), *wanted]
    undecided = []
    for statement in wanted:
        holds = truth(statement)
        if holds is False:
            return False
        if holds is None:
            undecided.append(statement)
    # Definedness is among the statements, so t = t may be taken as true.
    return all(_follows(_without_ties(statement, budget), budget) for statement in undecided)


def instance(term: Term, point: Mapping[Term, Term]) -> Term:
    """The closed term at the point, with its sums and products written out."""
    closed = substitute(term, {variable.data: value for variable, value in point.items()})
    return _written_out(closed, _MAX_TERMS)


def truth(statement: Term) -> bool | None:
    for precision in PRECISIONS:
        holds = numbers.truth(statement, {}, precision)
        if holds is not None:
            return holds
    return None


def _written_out(term: Term, allowance: int) -> Term:
    if term.op not in ("sum", "prod") or term.args[0].op != "range":
        return term.with_args(*[_written_out(arg, allowance) for arg in term.args]) if term.args else term
    first, last = (_integer(_written_out(end, allowance)) for end in term.args[0].args)
    if not 0 <= last + 1 - first <= allowance:
        raise numbers.Undecided
    indices = range(first, last + 1)
    parts = [_written_out(body_at(term, lift(i)), allowance // len(indices)) for i in indices]
    return _joined("add", parts or [ZERO]) if term.op == "sum" else _joined("mul", parts or [ONE])


def _integer(term: Term) -> int:
    value = numbers.value(term, {}, PRECISIONS[0])
    if getattr(value, "q", None) != 1:
        raise numbers.Undecided
    return int(value.p)


def _joined(op: str, parts: list[Term]) -> Term:
    """A balanced tree, since terms have a limited depth."""
    half = len(parts) // 2
    return Term(op, (_joined(op, parts[:half]), _joined(op, parts[half:]))) if half else parts[0]


def _without_ties(statement: Term, budget: Budget | None) -> Term:
    """The statement with each relation between provably equal sides replaced by its truth value."""
    if statement.op in CONNECTIVES:
        return statement.with_args(*[_without_ties(part, budget) for part in statement.args])
    if statement.op in RELATIONS and truth(statement) is None:
        left, right = statement.args
        if _worked_out(left) == _worked_out(right) or _is_proved(eq(left, right), budget):
            return FALSE if statement.op == "lt" else TRUE
    return statement


def _worked_out(term: Term) -> object:
    """A form in which terms that differ only in how their rational parts are written are equal."""
    try:
        value = numbers.value(term, {}, PRECISIONS[0])
    except numbers.Undecided:
        return term
    if hasattr(value, "q"):
        return int(value.p), int(value.q)
    parts, one = [_worked_out(arg) for arg in term.args], (1, 1)
    if term.op == "mul" and one in parts:
        return parts[parts[0] == one]
    return parts[0] if term.op in ("div", "pow") and parts[1] == one else (term.op, *parts)


def _follows(statement: Term, budget: Budget | None) -> bool:
    holds = truth(statement)
    return _is_proved(statement, budget) if holds is None else holds


def _is_proved(statement: Term, budget: Budget | None) -> bool:
    if budget is None:
        return False
    from pac_sym.prover.real import prove_real

    try:
        theorem = prove_real(statement, [], budget.share(_PROOF_WORK), effort=1)
    except Exhausted:
        return False
    return theorem is not None and theorem.statement == statement and not theorem.hypotheses
