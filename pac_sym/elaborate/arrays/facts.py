"""What is true by the meaning of the notation, and is not shown by a typed term."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations, permutations
from itertools import product as pairs

from pac_sym.elaborate.arrays.names import parts_of
from pac_sym.elaborate.arrays.ranks import is_norm
from pac_sym.latex.arrays import new_variable
from pac_sym.latex.dimensions import dimension_of
from pac_sym.reading.formulas.opaque import opaque_name
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.search.polynomials import TooLarge, polynomial
from pac_sym.shapes import factors, product, summands
from pac_sym.terms import REALS, Symbol, Term, always, bind, body_at, eq, is_integer, node

_MAX_NORMS = 8
_INDICES = (new_variable(), new_variable())


def facts_about(terms: Iterable[Term]) -> list[Term]:
    """That each dimension is a positive integer, and the laws of the opaque norms in these terms."""
    parts = list(parts_of(terms))
    sizes = [size for part in parts if (size := dimension_of(part)) is not None and size.symbols]
    facts = [fact for size in sizes if not size.loose for fact in (is_integer(size), size >= 1)]
    norms = list(dict.fromkeys(filter(is_norm, parts)))
    facts += [_never_negative(norm.data) if norm.loose else norm >= 0 for norm in norms]
    # ‖·‖₀ is no norm, and ‖·‖_p is none for p < 1.
    true_norms = [n for n in norms if not n.loose and len(n.args) == 1 and opaque_name(n) != "norm_0"]
    facts += _whole_arguments(parts)
    facts += _of_sums(parts, norms)
    facts += _laws(true_norms[:_MAX_NORMS])
    return [always(fact) if fact.sources else fact for fact in dict.fromkeys(facts)]


def _whole_arguments(parts: list[Term]) -> Iterator[Term]:
    """Where a function takes vectors, an argument whose rank no formula shows is a vector too."""
    calls = [
        part for part in parts if part.op == "symbol" and len(part.args) == 1 and not is_opaque(part.data)
    ]
    domains = {call.data: call.args[0].args[0] for call in calls if call.args[0].op == "tuple"}
    for call in calls:
        (point,), domain = call.args, domains.get(call.data)
        is_name = point.op == "symbol" or (point.op == "pow" and point.args[0].op == "symbol")
        if domain is not None and is_name and not point.loose and not domain.loose:
            yield eq(bind("tuple", _INDICES[0], domain, node("at", point, _INDICES[0]())), point)


def _never_negative(norm: Symbol) -> Term:
    variables = [new_variable() for _ in range(norm.arity)]
    statement = norm(*(variable() for variable in variables)) >= 0
    for variable in variables:
        statement = bind("forall", variable, REALS, statement).styled("v")
    return statement


def _laws(norms: list[Term]) -> Iterator[Term]:
    """Homogeneity and the triangle inequality, among the norms in view."""
    groups: dict[tuple[Symbol, tuple[Term, ...]], dict[Term, Term]] = {}
    for norm in norms:
        entry, domains = norm.args[0], list[Term]()
        while entry.op == "tuple" and len(domains) < len(_INDICES):
            domains.append(entry.args[0])
            entry = body_at(entry, _INDICES[len(domains) - 1]())
        groups.setdefault((norm.data, tuple(domains)), {})[norm] = entry
    for (_, shape), entries in groups.items():
        for first, second in permutations(entries, 2) if shape else ():
            scale = product([f for f in factors(entries[first]) if f.symbols.isdisjoint(_INDICES)])
            if any(_is_zero(entries[first] - sign * scale * entries[second]) for sign in (1, -1)):
                yield eq(first, node("abs", scale) * second)
        for a, b, c in combinations(entries, 3):
            if any(_is_zero(entries[a] + s * entries[b] + t * entries[c]) for s in (1, -1) for t in (1, -1)):
                yield from (a <= b + c, b <= a + c, c <= a + b)


def _of_sums(parts: list[Term], norms: list[Term]) -> Iterator[Term]:
    """The triangle inequality for a sum of norms, against the norm of a multiple of the sum."""
    index, j = _INDICES
    totals = (p for p in parts if p.op == "sum" and not p.loose and is_norm(p.args[1]))
    for total, whole in pairs(totals, (n for n in norms if not n.loose and opaque_name(n) != "norm_0")):
        each = body_at(total, index())
        if (each.data, each.args[1:]) == (whole.data, whole.args[1:]) and whole.args[0].op == "tuple":
            (domain, _), entry = whole.args[0].args, body_at(whole.args[0], j())
            if each.args[0].op == "tuple" and each.args[0].args[0] == domain:
                scale = product([f for f in factors(next(summands(entry))) if j not in f.symbols])
                added = bind("sum", index, total.args[0], body_at(each.args[0], j()))
                yield bind("forall", j, domain, eq(entry, scale * added)) >> (
                    whole <= node("abs", scale) * total
                )


def _is_zero(term: Term) -> bool:
    try:
        return all(value == Fraction(0) for value in polynomial(term).values())
    except TooLarge:
        return False
