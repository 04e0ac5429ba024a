"""Turning what a formula says into a fact, and no more than it says."""

from collections.abc import Sequence

from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.facts import Fact, Kind
from pac_sym.checker.judge.proving import is_existence
from pac_sym.checker.judge.shapes import (
    arguments_in,
    for_all,
    head_of,
    is_bound,
    is_subject,
    name_of,
    parameters_of,
)
from pac_sym.checker.judge.step import Step, Verdict
from pac_sym.terms import Symbol, Term, always, conjuncts, is_variable


def is_new_name(claim: Term, facts: Sequence[Fact]) -> bool:
    """Whether the claim gives a value to a name of which at most a range is known."""
    head = head_of(claim)
    return head is not None and not any(
        name_of(head) in fact.statement.symbols for fact in facts if fact.kind != "bound"
    )


def stated(
    step: Step, conventions: Conventions, is_supposed: bool, is_definition: bool, is_particular: bool
) -> Fact:
    """A hypothesis, or an unproved claim. What may be about one outcome or one index is not extended."""
    claim, head = step.claim, head_of(step.claim)
    # A bare "∀x > 0" gives the range of x. It does not say that every number is positive.
    is_range_only = is_bound(claim) and not any(map(is_subject, claim.symbols))
    variables = [] if is_range_only else _ordered(step.variables)
    parameters = parameters_of(claim) if is_definition else []
    indices = [] if is_particular or not is_supposed else conventions.indices_in(claim)
    indices = [index for index in indices if index not in (*variables, *parameters)]
    variables += [variable for variable in (*parameters, *indices) if variable not in variables]
    is_identity = head is not None and all(side.sources for side in claim.args)
    is_range = is_supposed and claim.op != "eq" and all(map(_is_range, conjuncts(claim)))
    is_sure = (is_identity and is_definition and is_supposed) or (
        not is_particular and (is_identity or is_range)
    )
    is_sure = is_sure or step.is_inclusion
    statement = for_all(variables, step.conditions, claim)
    if claim.sources and is_sure:
        statement = always(statement)
    kind: Kind = "definition" if is_definition else "bound" if is_bound(claim) else "condition"
    assuming = tuple(f"line {step.position.line} holds for every {index.name}" for index in indices)
    return Fact(
        statement, kind if is_supposed else "claim", claim, step.position.line, head, assuming=assuming
    )


def result(step: Step, verdict: Verdict) -> Fact:
    """A proved step holds for every argument, and at every outcome, that meets the facts which it used."""
    goal = step.goal()
    general = [v for v in arguments_in(goal) if v.name not in ("m", "n") and v not in step.variables]
    variables = [*_ordered(step.variables), *general]
    # A fact without a line is a convention, or a condition of the step itself.
    own = [
        fact
        for fact in verdict.used
        if fact.kind == "condition" and fact.line is None and fact.said in step.conditions
    ]
    local = [fact for fact in verdict.used if fact in own or not fact.statement.symbols.isdisjoint(variables)]
    conditions = [fact.statement for fact in local] + [c for c in verdict.granted if not is_existence(c)]
    statement = for_all(variables, conditions, goal)
    kept = [fact for fact in verdict.used if fact not in local]
    if statement.sources and not any(fact.statement.sources for fact in kept):
        statement = always(statement)
    support = frozenset(base for fact in kept for base in (fact.support if fact.kind == "result" else [fact]))
    return Fact(statement, "result", goal, step.position.line, None, support, verdict.finding.assuming)


def _ordered(variables: frozenset[Symbol]) -> list[Symbol]:
    return sorted(filter(is_variable, variables), key=lambda variable: variable.name)


def _is_range(claim: Term) -> bool:
    """Whether it confines one random quantity by fixed ones, as 0 ≤ X, |X| ≤ c and X ∈ {0, 1} do."""
    if claim.op == "or":
        return all(side.op == "eq" and _is_range(side) for side in claim.args)
    random = [side.args[0] if side.op == "abs" else side for side in claim.args if side.sources]
    return (
        claim.op in ("le", "eq") and len(random) == 1 and random[0].op == "symbol" and not _has_hat(random[0])
    )


def _has_hat(term: Term) -> bool:
    """R̂(h) = 0 is an event, never the range of an estimate."""
    return "_hat" in term.data.name
