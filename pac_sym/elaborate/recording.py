"""Turning what a formula says into a fact, with what it surely says kept apart from what it is taken to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pac_sym.elaborate.facts import Fact, Kind
from pac_sym.elaborate.shapes import (
    RELATIONS,
    for_all,
    has_opaque,
    head_of,
    is_bound,
    is_numerical_range,
    is_recurrence,
    is_subject,
    name_of,
    named_value,
    parameters_of,
    shown,
)
from pac_sym.latex import to_text
from pac_sym.latex.null_sets import up_to_null_sets
from pac_sym.shapes import is_numeric
from pac_sym.terms import Symbol, Term, always, conjuncts, fresh, is_variable, lift, substitute


@dataclass(frozen=True, slots=True)
class Said:
    """A statement, and how far it reaches."""

    claim: Term
    line: int
    quote: str
    variables: frozenset[Symbol] = frozenset()  # it is said for all values of these
    conditions: tuple[Term, ...] = ()  # that meet these
    indices: tuple[Symbol, ...] = ()  # and it is usually meant for all values of these
    is_definition: bool = False
    is_particular: bool = False  # about one outcome
    is_at_every_outcome: bool = False  # as an inclusion of events is, whatever its form


@dataclass(frozen=True, slots=True)
class Certainty:
    is_stated: bool
    at_every_outcome: bool = False
    indices: frozenset[Symbol] = frozenset()  # it surely holds for all values of these
    conditions: tuple[Term, ...] = ()  # that meet these
    is_confined: bool = False  # it is sure only for the arguments as written, and at this outcome


def is_new_name(claim: Term, facts: Sequence[Fact], is_inline: bool = False) -> bool:
    """Whether it gives a value to a name of which at most a range is known, or inline to its square."""
    is_of_a_square = claim.op == "eq" and claim.args[0].op == "pow" and claim.args[0].args[1] == lift(2)
    head = head_of(
        claim.with_args(claim.args[0].args[0], claim.args[1]) if is_of_a_square and is_inline else claim
    )
    return head is not None and not any(
        name_of(head) in fact.statement.symbols
        for fact in facts
        if fact.kind != "bound" and (fact.head is not None or not has_opaque(fact.said))
    )


def is_naming(claim: Term, facts: Sequence[Fact]) -> bool:
    """Whether it gives a new letter to a formula in plain numbers, as the end of "… = 1 − p = q" does."""
    return is_new_name(claim, facts) and is_numeric(claim) and bool(claim.args[1].symbols)


def is_new_update(claim: Term, facts: Sequence[Fact]) -> bool:
    """Whether it is the first recurrence for its sequence, and so the rule that defines it."""
    sequences = [
        sides[0].data
        for said in (claim, *(f.said for f in facts))
        if is_recurrence(said) and (sides := named_value(said))
    ]
    return is_recurrence(claim) and sequences.count(sequences[0]) == 1


def supposed(said: Said, certainty: Certainty) -> Fact:
    usual = _hypothesis(said, is_widened=True)
    if not certainty.is_stated:
        return replace(usual, guesses=(f"line {said.line} supposes {shown(said.claim, said.quote)}",))
    indices = tuple(index for index in said.indices if index in certainty.indices)
    limits = tuple(c for c in certainty.conditions if not c.symbols.isdisjoint(indices))
    is_particular = said.is_particular or not certainty.at_every_outcome
    narrow = replace(said, indices=indices, conditions=said.conditions + limits, is_particular=is_particular)
    if certainty.is_confined:
        narrow = Said(said.claim, said.line, said.quote, conditions=said.conditions, is_particular=True)
    certain = _hypothesis(narrow, is_widened=False)
    if certain.statement == usual.statement:
        return usual
    reach = [
        f"for every {to_text(index())}"
        for index in usual.variables
        if index not in certain.variables or limits
    ]
    reach += ["at every outcome"] * (usual.statement.op == "always" != certain.statement.op)
    extent = " and ".join(reach or ["beyond its stated range"])
    guess = f"line {said.line} holds {extent}: {shown(said.claim, said.quote)}"
    return replace(usual, guesses=(guess,), certain=certain)


def _hypothesis(said: Said, is_widened: bool) -> Fact:
    claim, head = said.claim, head_of(said.claim)
    variables = _variables(said)
    indices = [index for index in said.indices if index not in variables]
    is_identity = _is_identity(claim)
    is_range = claim.op != "eq" and all(map(_is_range, conjuncts(claim)))
    is_sure = (claim.op != "member" and is_identity and said.is_definition) or (
        not said.is_particular and (is_identity or is_range)
    )
    # The range of a loss ℓ(h, z) is meant for every z, though z is elsewhere a random point.
    points = {index: fresh(index.name, claim.symbols) for index in indices if index.sources}
    general = substitute(claim, {point: variable() for point, variable in points.items()})
    variables += [points.get(index, index) for index in indices]
    conditions = (
        tuple(map(_from_below, said.conditions)) if said.is_definition and is_widened else said.conditions
    )
    statement = for_all(variables, conditions, general if said.is_definition else up_to_null_sets(general))
    if statement.sources and (is_sure or said.is_at_every_outcome):
        statement = always(statement)
    kind: Kind = "definition" if said.is_definition else "bound" if is_bound(claim) else "condition"
    assuming = tuple(f"line {said.line} holds for every {to_text(index())}" for index in indices)
    return Fact(
        statement,
        kind,
        claim,
        said.line,
        head,
        assuming=assuming,
        variables=tuple(variables),
        conditions=said.conditions,
        quote=said.quote,
    )


def claimed(said: Said, facts: Sequence[Fact], is_hedged: bool, local_names: Collection[str] = ()) -> Fact:
    """A claim as it stands unproved. It may be cited at other indices, under the hypotheses in force."""
    claim, head = said.claim, head_of(said.claim)
    variables = _variables(said)
    is_range = bool(said.indices) and is_numerical_range(claim) and all(map(_is_range, conjuncts(claim)))
    statement = for_all(variables, said.conditions, up_to_null_sets(claim))
    is_identity = _is_identity(claim)
    if statement.sources and (
        ((is_identity or is_range) and not said.is_particular) or said.is_at_every_outcome
    ):
        statement = always(statement)
    parameters = {index for index in said.indices if not index.sources}
    # A bound that varies with its parameter was meant for any value of it. A bare number may not have been.
    if claim.op in RELATIONS and not is_hedged and not said.is_particular and head is None:
        parameters |= set(filter(is_variable, claim.args[0].symbols & claim.args[1].symbols))
    setting = [f for f in facts if f.is_setting and not f.statement.symbols.isdisjoint(claim.symbols)]
    return Fact(
        statement,
        "claim",
        claim,
        said.line,
        head,
        variables=tuple(variables),
        conditions=said.conditions,
        parameters=frozenset(parameters),
        # In Wₖ = FA and in S = mR̂(h), F, A and S depend on an index that they do not show.
        unindexed=frozenset(
            symbol
            for symbol in claim.symbols
            if not symbol.arity
            and symbol not in parameters
            and (symbol.name in local_names or (symbol() == head and symbol.sources))
        ),
        setting=frozenset(fact for fact in setting if fact.said != claim),
        quote=said.quote,
    )


def _is_identity(claim: Term) -> bool:
    """Whether it gives a random name a random value."""
    is_equation = head_of(claim) is not None or is_recurrence(claim)
    return is_equation and all(side.sources for side in named_value(claim) or claim.args)


def _variables(said: Said) -> list[Symbol]:
    # A bare "∀x > 0" gives the range of x. It does not say that every number is positive.
    is_range_only = is_bound(said.claim) and not any(map(is_subject, said.claim.symbols))
    variables = [] if is_range_only else in_name_order(said.variables)
    return variables + [
        v for v in (parameters_of(said.claim) if said.is_definition else []) if v not in variables
    ]


def _from_below(condition: Term) -> Term:
    """A formula that defines w(s) for s = 1, …, T is meant for larger s too."""
    is_index = condition.op == "member" and condition.args[1].op == "range"
    return condition.args[0] >= condition.args[1].args[0] if is_index else condition


def in_name_order(variables: frozenset[Symbol]) -> list[Symbol]:
    return sorted(filter(is_variable, variables), key=lambda variable: variable.name)


def _is_range(claim: Term) -> bool:
    """Whether it confines one random quantity by fixed ones, as 0 ≤ X, |X| ≤ c and X ∈ {0, 1} do."""
    if claim.op == "or":
        return all(side.op == "eq" and (_is_range(side) or _lists_a_value(side)) for side in claim.args)
    random = [side.args[0] if side.op == "abs" else side for side in claim.args if side.sources]
    return (
        claim.op in ("le", "lt", "eq")
        and len(random) == 1
        and random[0].op == "symbol"
        and not _has_hat(random[0])
    )


def _lists_a_value(equation: Term) -> bool:
    """As each part of h(x) ∈ {0, 1} does."""
    return equation.args[0].op == "at" and not equation.args[1].symbols


def _has_hat(term: Term) -> bool:
    """R̂(h) = 0 is an event, never the range of an estimate."""
    return "_hat" in term.data.name
