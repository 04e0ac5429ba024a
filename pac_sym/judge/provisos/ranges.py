"""What a step takes for granted about the sets that its sums and suprema run over."""

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, has_opaque
from pac_sym.judge.provisos.parts import Part, guess, parts_of
from pac_sym.latex import to_text
from pac_sym.reading.formulas.opaque import is_unsaid_range
from pac_sym.terms import REALS, Term, forall, fresh, member, node


def left_out_indices(step: Obligation) -> list[Fact]:
    """That the i of a sum over j ≠ i is one of the j."""
    found: list[Fact] = []
    for part in parts_of(Part(step.claim), step.claim.symbols):
        domain = part.term.args[0] if part.term.op in ("sum", "prod") else part.term
        if (
            domain.op == "setof"
            and domain.args[0].op == "range"
            and (left_out := _left_out(domain)) is not None
        ):
            said = member(left_out, domain.args[0])
            is_evident = dict(part.binders).get(left_out.data) == domain.args[0]
            found += [guess(part.throughout(said), to_text(said))] * (not is_evident)
    return found


def _left_out(domain: Term) -> Term | None:
    """The i of a sum over j ≠ i."""
    test = domain.args[1]
    sides = test.args[0].args if test.op == "not" and test.args[0].op == "eq" else ()
    return next((side for side in sides if side.op == "symbol" and not side.loose), None)


def finite_ranges(claim: Term) -> list[Fact]:
    """That a sum over a named set has finitely many terms."""
    summed = (part.args[0] for part in claim.subterms() if part.op == "sum")
    domains = (domain.args[0] if domain.op == "setof" else domain for domain in summed)
    named = (
        domain for domain in domains if domain.op == "symbol" and not domain.args and not has_opaque(domain)
    )
    return [guess(Part(d).throughout(node("finite", d)), f"{to_text(d)} is finite") for d in named]


def whole_spaces(claim: Term) -> list[Fact]:
    """That a supremum with a condition and no range, as over ‖w‖ ≤ B, leaves out no point that meets it."""
    tops = (p for p in claim.subterms() if p.op == "sup" and p.args[0].op == "setof")
    ranges = (top.args[0].args[0] for top in tops if has_op(top.args[0], ("sqrt",)))
    point = fresh("w", claim.symbols)
    return [
        guess(
            forall(point, REALS, member(point(), whole)),
            "each supremum runs over all that meets its condition",
        )
        for whole in ranges
        if is_unsaid_range(whole) and not whole.loose
    ]
