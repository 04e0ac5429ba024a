"""Where a small model only stands in for what the author means, so that a failed test says nothing."""

from collections.abc import Sequence

from pac_sym.elaborate.arrays.guesses import OF_VECTORS, guesses_in
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import arguments_in, symbols_of
from pac_sym.judge.testing import Tested
from pac_sym.models.trials.evaluation import calls_on
from pac_sym.reading.formulas.opaque import is_unsaid_range
from pac_sym.terms import Term


def is_unlike_its_models(step: Obligation, tested: Tested) -> bool:
    declarations = [step.scope.declaration(symbol.name) for symbol in step.claim.symbols]
    if tested.holds_if_symmetric and any(each.has_law for each in declarations):
        return True
    return any(map(_has_unsaid_range, step.claim.subterms()))


def is_in_a_named_set(claim: Term, facts: Sequence[Fact]) -> bool:
    """As the pᵢ are after p ∈ Δₙ. The set may tie them to each other."""
    members = (f.said.args for f in facts if f.said.op == "member" and f.said.args[1].op == "symbol")
    names = {member.data.name for member, _ in members if member.op == "symbol" and not member.args}
    summed = (part.args[1] for part in claim.subterms() if part.op == "sum")
    return any(call.symbols and _name_of(call) in names for body in summed for call in calls_on(body))


def has_a_free_constant(step: Obligation) -> bool:
    """A C with no value, of which unread words speak, may stand for another constant on each side."""
    sides = [side.symbols for side in step.sides]
    valued = symbols_of(fact.head for fact in step.scope.facts if fact.head is not None)
    valued |= set(arguments_in(step.claim))  # the c of size(c) is no factor
    return any(
        symbol.name in "Cc" and not symbol.arity and step.scope.declaration(symbol.name).is_talked_of
        for symbol in (frozenset.intersection(*sides) - valued if sides else ())
    )


def takes_a_function_for_a_vector(step: Obligation) -> bool:
    """Norms of functions are not in the order that those of vectors are."""
    declarations = {symbol.name: step.scope.declaration(symbol.name) for symbol in step.claim.symbols}
    return any(guess.endswith(OF_VECTORS) for guess in guesses_in(step.claim)) and any(
        (each.kind is not None and each.kind.value == "function") or (name in "fg" and each.is_described)
        for name, each in declarations.items()
    )


def _name_of(call: Term) -> str:
    head = call.args[0] if call.op == "at" else call
    return str(head.data.name) if head.op == "symbol" else ""


def _has_unsaid_range(term: Term) -> bool:
    """As in maxₚ p(1 − p), whose value depends on what p runs through."""
    if term.op not in ("sum", "prod", "sup", "integral"):
        return False
    domain = term.args[0].args[0] if term.args[0].op == "setof" else term.args[0]
    return is_unsaid_range(domain) and bool(term.args[1].loose) and next(calls_on(term.args[1]), None) is None
