"""Equations between arrays, which are statements about all coordinates."""

from pac_sym.latex.dimensions import dimension_of, indexed
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import Term


def definition_in(claim: Term) -> Term | None:
    """The array on the left of w_{t+1} = … or A = …, as a symbol with its arguments."""
    binders, equation = _opened(claim)
    if not binders or equation.op != "eq":
        return None
    name, indices = indexed(equation.args[0], len(binders))
    is_whole = indices == tuple(Term("bound", (), k) for k in reversed(range(len(binders))))
    return name if is_whole and name.op == "symbol" and not name.loose and not is_opaque(name.data) else None


def ends_equated(first: Term, last: Term, side: int = 1) -> Term | None:
    """From the typed claims A = B and Y = Z, A = Z; or A = Y, for side 0. None for unlike arrays."""
    (binders, start), (others, end) = _opened(first), _opened(last)
    is_alike = [binder.args[0] for binder in binders] == [binder.args[0] for binder in others]
    if not binders or not is_alike or (start.op, end.op) != ("eq", "eq"):
        return None
    claim = start.with_args(start.args[0], end.args[side])
    for binder in reversed(binders):
        claim = binder.with_args(binder.args[0], claim)
    return claim


def _opened(claim: Term) -> tuple[list[Term], Term]:
    binders = []
    while claim.op == "forall" and dimension_of(claim.args[0]) is not None:
        binders.append(claim)
        claim = claim.args[1]
    return binders, claim
