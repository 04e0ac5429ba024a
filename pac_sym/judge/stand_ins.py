"""Where a small model only stands in for what the author means, so that a failed test says nothing."""

from collections.abc import Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.judge.testing import Tested
from pac_sym.models.trials.evaluation import calls_on
from pac_sym.reading.formulas.opaque import atom_kind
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


def _name_of(call: Term) -> str:
    head = call.args[0] if call.op == "at" else call
    return str(head.data.name) if head.op == "symbol" else ""


def _has_unsaid_range(term: Term) -> bool:
    """As in maxₚ p(1 − p), whose value depends on what p runs through."""
    if term.op not in ("sum", "prod", "sup", "integral"):
        return False
    domain = term.args[0].args[0] if term.args[0].op == "setof" else term.args[0]
    is_unsaid = domain.op == "symbol" and atom_kind(domain.data) == "range"
    return is_unsaid and bool(term.args[1].loose) and next(calls_on(term.args[1]), None) is None
