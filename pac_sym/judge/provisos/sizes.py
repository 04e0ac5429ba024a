"""How large a step takes things to be where the text says so only in words: a norm, a value, a ratio."""

from collections.abc import Iterator, Sequence

from pac_sym.elaborate.arrays.ranks import is_norm
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, has_opaque, symbols_of
from pac_sym.judge.provisos.parts import Part, Proviso, parts_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.dimensions import dimension_of
from pac_sym.reading.formulas.opaque import opaque_name
from pac_sym.shapes import LARGER, atoms, factors
from pac_sym.terms import Symbol, Term, bind, body_at, fresh, lift, node, sqrt
from pac_sym.theories.domains import start_of

_RADII = ("B", "C", "D", "G", "L", "R", "X", "Lambda")
_DUAL = ("norm_starSign", "norm_star")


def of_sizes(step: Obligation, facts: Sequence[Fact]) -> Iterator[Proviso]:
    parts = list(parts_of(Part(step.claim), step.claim.symbols))
    yield from _ratios(parts)
    if step.claim.op == "le" and step.is_later_link:
        yield from _radii(step, facts)
        yield from _dual_norms(parts)
        yield from _values(step, parts)


def _ratios(parts: Sequence[Part]) -> Iterator[Proviso]:
    """That of a geometric series, if it is a product."""
    for part in (part for part in parts if part.term.op == "pow" and part.binders):
        (base, exponent), (index, domain) = part.term.args, part.binders[-1]
        if base.op == "mul" and exponent == index() and start_of(domain) is not None and not base.sources:
            yield part.throughout(node("abs", base) < 1), to_text(node("abs", base) < 1)


def is_a_square(term: Term) -> bool:
    """‖v‖², as it is written out."""
    is_of_coordinates = term.op == "sum" and dimension_of(term.args[0]) is not None
    return is_of_coordinates and term.args[1].op == "pow" and term.args[1].args[1] == lift(2)


def is_a_gradient(entry: Term) -> bool:
    """A coordinate of ∇f(x)."""
    return entry.op == "at" and opaque_name(entry.args[0]) == "gradient"


def _rising(part: Part, taken: frozenset[Symbol]) -> Iterator[Part]:
    """The squared norms with which the term grows."""
    for atom in (atom for atom, signs in atoms(part.term).items() if LARGER <= signs):
        if is_a_square(atom):
            yield Part(atom, part.binders)
        elif atom.op == "expect":
            yield from _rising(Part(atom.args[0], part.binders), taken)
        elif atom.op == "sum":
            index = fresh(atom.style or "i", taken)
            yield from _rising(
                Part(body_at(atom, index()), (*part.binders, (index, atom.args[0]))), taken | {index}
            )


def _radii(step: Obligation, facts: Sequence[Fact]) -> Iterator[Proviso]:
    """A norm gives way to a D or an R, and no formula bounds the one or by the other."""
    small, large = step.claim.args
    bounds = [
        f.said for f in facts if f.said.op in ("le", "lt") and f.is_setting and has_op(f.said, ("sum",))
    ]
    free = (
        large.symbols
        - small.symbols
        - symbols_of(bounds)
        - symbols_of(f.head for f in facts if f.head is not None)
    )
    radii = [s() for s in free if not s.arity and s.name in _RADII]
    kept = {part.term for part in _rising(Part(large), step.claim.symbols)}
    bounded = {atom for said in bounds for atom in atoms(said.args[0])}
    norms = [p for p in _rising(Part(small), step.claim.symbols) if p.term not in kept | bounded]
    gap = [p for p in norms if p.term in atoms(small) and LARGER == atoms(small)[p.term]] or norms
    is_gradient = any(is_a_gradient(part.term.args[1].args[0]) for part in gap[:1])
    if (
        len(radii) == 1
        and gap
        and small not in (gap[0].term, sqrt(gap[0].term))
        and (is_gradient or not has_opaque(gap[0].term))
    ):
        words = (
            f"the gradient has norm at most {to_text(radii[0])}"
            if is_gradient
            else to_text(sqrt(gap[0].term) <= radii[0])
        )
        for said in (gap[0].term <= radii[0] ** 2, radii[0] >= 0):
            yield gap[0].throughout(said), words


def _dual_norms(parts: Sequence[Part]) -> Iterator[Proviso]:
    """‖g‖* times a norm of v bounds ⟨g, v⟩."""
    for part in (part for part in parts if part.term.op == "mul"):
        duals = [x for x in factors(part.term) if opaque_name(x) in _DUAL and x.args[0].op == "tuple"]
        others = [x for x in factors(part.term) if x not in duals and _entries(x) is not None]
        if len(duals) == len(others) == 1 and (vector := _entries(others[0])) is not None:
            j = fresh("j", part.term.symbols)
            inner = bind("sum", j, vector.args[0], body_at(duals[0].args[0], j()) * body_at(vector, j()))
            yield (
                part.throughout(node("abs", inner) <= duals[0] * others[0]),
                "‖·‖* is the dual of the other norm",
            )


def _entries(norm: Term) -> Term | None:
    """The tuple of which it is a norm."""
    if norm.op == "sqrt" and is_a_square(total := norm.args[0]):
        return Term("tuple", (total.args[0], total.args[1].args[0]))
    return norm.args[0] if is_norm(norm) and len(norm.args) == 1 and norm.args[0].op == "tuple" else None


def _values(step: Obligation, parts: Sequence[Part]) -> Iterator[Proviso]:
    """The functions over which a supremum runs, at single points, where the bound has no supremum."""
    calls = [part for part in parts if part.term.op == "at" and len(part.binders) == 1]
    for part in calls if not has_op(step.claim.args[1], ("sup",)) else ():
        ((member, domain),), (function, point) = part.binders, part.term.args
        is_apt = function == member() and domain.op == "symbol" and member not in point.symbols
        if is_apt and not step.scope.declaration(domain.data.name).has_caveat:
            words = f"the functions in {symbol_text(domain.data.name)} have values in [0, 1]"
            yield part.throughout((0 <= part.term) & (part.term <= 1)), words
