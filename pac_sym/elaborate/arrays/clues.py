"""What the use and the spelling of a name suggest of its kind. `inference` weighs these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pac_sym.elaborate.arrays.names import (
    Name,
    base_of,
    factors_of,
    is_bold,
    is_capital,
    is_identity,
    is_usual_count,
    is_usual_factor,
    is_usual_matrix,
    is_usual_vector,
    name_of,
    stem_of,
    summands_of,
)
from pac_sym.elaborate.arrays.ranks import ARRAYS, Rank, Ranks, is_foreign, is_norm, is_turned, operation_of
from pac_sym.reading.formulas.opaque import DOTTED, ENTRY, GRADIENT, opaque_name
from pac_sym.terms import ZERO, Sort, Term, integer_literal

Clues = Iterator[tuple[Term, Rank]]
_OF_MATRICES = ("tr", "det", "rank")
_OF_ARRAYS = ("transposed", "adjoint", *_OF_MATRICES)
_BY_NOTATION: dict[str, Rank] = {"gradient": "vector", "hessian": "matrix", "diag": "other", "array": "other"}
_BY_NOTATION["Cov"] = "other"
_RANDOM_VECTORS = (*"UVWXYZ", "Phi", "Psi", "Theta")


def may_have_arrays(parts: Sequence[Term], names: Mapping[Name, Term]) -> bool:
    found = (
        array_operands(parts),
        by_indices(parts),
        by_notation(names),
        by_letters(parts, names, Ranks({})),
    )
    return any(next(each, None) is not None for each in found) or any(map(is_foreign, parts))


def array_operands(parts: Iterable[Term]) -> Iterator[Term]:
    for part in parts:
        if opaque_name(part).partition("_")[0] in ("inner", "tensor", "entrywise"):
            yield from part.args
        elif is_norm(part) or opaque_name(part) in _OF_ARRAYS:
            yield part.args[0]


def carriers(term: Term) -> Iterator[Name]:
    """The names that are no numbers if the term is none: of a product, the last that may be."""
    for part in summands_of(term):
        if name := name_of(part):
            yield name
        elif part.op == "pow" or opaque_name(part) == "transposed":
            yield from carriers(part.args[0])
        elif part.op == "mul":
            found = [names for factor in factors_of(part) if (names := list(carriers(factor)))]
            likely = [names for names in found if not all(map(is_usual_factor, names))]
            yield from (likely or found or [[]])[-1]


def may_pair(product: Term) -> bool:
    """Whether two of its factors may be vectors."""
    if product.op not in ("mul", "neg", "div"):
        return opaque_name(product) == "transposed"
    return product.style == DOTTED or any(map(may_pair, product.args[: 1 + (product.op == "mul")]))


def counts(parts: Iterable[Term]) -> Iterator[Name]:
    """The limits of sums, and dimensions."""
    for part in parts:
        if part.op == "range" or operation_of(part) == "space":
            yield from (name for arg in part.args for t in summands_of(arg) if (name := name_of(t)))


def beside_numerals(parts: Iterable[Term]) -> Iterator[tuple[Term, bool]]:
    """What stands where a vector cannot, and whether a matrix might: some write 1 − A for I − A."""
    for part in parts:
        if part.op in ("div", "pow"):
            yield part.args[1], False
        elif part.op in ("le", "lt", "eq", "add", "sub"):
            for side, other in (part.args, part.args[::-1]):
                if not other.symbols and other != ZERO:
                    yield side, part.op not in ("le", "lt")


def ordered_calls(parts: Sequence[Term]) -> Iterator[Term]:
    """The f(x) of f(x) ≤ f(y), whatever an example nearby makes of f."""
    paired = {n for part in parts if not is_norm(part) for t in array_operands([part]) for n in carriers(t)}
    sides = (side for part in parts if part.op in ("le", "lt") for side in part.args)
    calls = filter(_is_small_call, (term for side in sides for term in summands_of(side)))
    return (call for call in calls if not operation_of(call) and name_of(call) not in paired)


def small_arrays(operands: Iterable[Term], ranks: Ranks) -> Clues:
    """A small letter in a norm or under a transpose. Some write ‖f(u) − f(v)‖ for numbers."""
    for operand in operands:
        for part in summands_of(operand) if ranks.of(operand) in (None, "other") else ():
            name = name_of(part)
            is_plain = part.op == "symbol" and (part.style == "subscript" or not part.args)
            if name and is_plain and not is_capital(name):
                yield part, "vector"


def divisors_and_exponents(parts: Iterable[Term], ranks: Ranks) -> Iterator[Term]:
    return (p.args[1] for p in parts if p.op in ("div", "pow") and ranks.of(p.args[1]) is None)


def by_indices(parts: Iterable[Term]) -> Clues:
    """What has entries, as in (Ax)ᵢ, and the capital of ∇_A."""
    for part in parts:
        if opaque_name(part) == ENTRY:
            yield part.args[0], "number"
            is_matrix = len(part.args) > 3
            *factors, last = factors_of(part.args[1])
            yield from ((f, "matrix") for f in factors if name_of(f) and all(map(is_capital, carriers(f))))
            yield last if name_of(last) else part.args[1], "matrix" if is_matrix else "vector"
        elif opaque_name(part) == GRADIENT and opaque_name(part.args[0]) == "gradient":
            yield part.args[1], "matrix" if all(map(is_capital, carriers(part.args[1]))) else "vector"


def by_notation(names: Mapping[Name, Term]) -> Clues:
    for name, term in names.items():
        operation = operation_of(term)
        if rank := _BY_NOTATION.get("array" if operation.endswith("matrix") else operation):
            yield term, rank
        elif is_bold(name) and (term.op != "at" or term.args[0].op == "symbol"):
            yield term, "other" if is_capital(name) else "vector"


def large_arrays(parts: Iterable[Term], ranks: Ranks) -> Clues:
    """What a norm, a transpose or a trace holds. A capital may be a random vector as well as a matrix."""
    for part in parts:
        operation = opaque_name(part)
        if is_norm(part) or operation in _OF_ARRAYS:
            operand = part.args[0]
            names = list(carriers(operand))
            is_value = is_norm(part) and any(map(_is_small_call, summands_of(operand)))
            if ranks.of(operand) not in (None, "other") or is_value:
                continue
            if operation in (*_OF_MATRICES, "norm_F"):
                yield operand, "matrix"
            elif not all(map(is_capital, names)):
                yield operand, "vector"
            elif operation == "transposed" and not any(base_of(name) in _RANDOM_VECTORS for name in names):
                yield operand, "matrix"
            else:
                yield operand, "other"


def capitals_in_inner_products(parts: Iterable[Term], ranks: Ranks) -> Clues:
    for part in parts:
        if opaque_name(part) == "inner" and ranks.of_any(*part.args) in (None, "other"):
            is_vector = any(base_of(name) in _RANDOM_VECTORS for side in part.args for name in carriers(side))
            yield from ((side, "vector" if is_vector else "other") for side in part.args)


def usual_numbers(parts: Sequence[Term], names: Mapping[Name, Term], ranks: Ranks) -> Iterator[Term]:
    """What is ordered, raised, or put into a function of numbers, and the usual counts."""
    after_rows = {p.args[1] for p in parts if p.op == "mul" and is_turned(factors_of(p.args[0])[-1])}
    yield from (term for name, term in names.items() if is_usual_count(name) and term not in after_rows)
    for part in parts:
        if part.op in ("le", "lt") and ranks.of_any(*part.args) not in ARRAYS:
            yield from part.args
        elif part.op in ("exp", "log", "sqrt", "abs", "pow") and ranks.of(part.args[0]) is None:
            found = list(carriers(part.args[0]))
            if not any(map(is_capital, found)) or (part.op == "abs" and len(found) > 1):
                yield part.args[0]
        elif part.op == "member" and part.args[1].op in ("reals", "integers", "range"):
            yield part.args[0]
    yield from (term for term, _ in beside_numerals(parts) if ranks.of(term) is None)


def variants(names: Mapping[Name, Term], kinds: Mapping[Name, Rank]) -> Clues:
    """Beside a vector x, these are vectors too: x*, x̂, x′ and x_t."""
    stems: dict[str, list[tuple[int, Rank]]] = {}
    for name, rank in kinds.items():
        is_call = name in names and bool(name[1]) and names[name].style != "subscript"
        if rank != "number" and not (is_call and is_capital(name)):  # A(x + y) may be a product
            stems.setdefault(stem_of(name), []).append((name[1], rank))
    for name, term in names.items():
        for arity, rank in stems.get(stem_of(name), ()) if name not in kinds else ():
            is_indexed = term.style == "subscript" or not term.args or "upper" in name[0]
            is_entry = name[1] - arity == 2 or (name[1] - arity == 1 and arity > 0 and rank == "vector")
            is_entry |= base_of(name) == "sigma" and rank == "vector"  # one of the random signs
            if arity == name[1] or (is_indexed and not is_entry and rank != "foreign"):
                yield term, "other" if rank == "matrix" else rank


def by_letters(parts: Iterable[Term], names: Mapping[Name, Term], ranks: Ranks) -> Clues:
    """AB and I − A may be matrices, w · x an inner product, and a set is no number."""
    for part in parts:
        if part.op == "symbol" and part.sort is Sort.SET:
            name = part.data.name, part.data.arity
            if name in names:
                yield names[name], "foreign"
        elif part.op in ("add", "sub") and any(is_identity(side) and not side.args for side in part.args):
            if all(any(map(is_capital, carriers(side))) for side in part.args):
                yield part, "other"
        elif part.op == "mul":
            factors = [f for f in factors_of(part) if ranks.of(f) in (None, "other")]
            bases = dict.fromkeys(f for f in factors if _is_usual_matrix(f))
            if len({name_of(_unraised(f)) for f in bases}) > 1 or (len(bases) > 1 and _has_inverse(bases)):
                yield from ((_unraised(factor), "other") for factor in bases)
            points = [f for f in factors[-2:] if (found := name_of(f)) and is_usual_vector(found)]
            if len(set(points)) > 1 and part.style == DOTTED and not ranks.of_any(*points):
                yield from ((point, "vector") for point in points)


def beside_arrays(parts: Sequence[Term], ranks: Ranks) -> Clues:
    """The further factors of a product with an array, and a function of a matrix."""
    products = [part for part in parts if part.op == "mul"]
    # A capital that only ever stands before a bracket may be a projection, or any other map.
    multipliers = {
        name_of(factors_of(p.args[0])[-1]) for p in products if p.args[1].op not in ("add", "sub")
    } | {name_of(p.args[1]) for p in products}
    continued = {id(product.args[0]) for product in products}
    for product in (product for product in products if id(product) not in continued):
        factors = factors_of(product)
        known = [ranks.of(factor) for factor in factors]
        for place, factor in enumerate(factors) if any(rank in ARRAYS for rank in known) else ():
            names = list(carriers(factor))
            if known[place] is not None or not names:
                continue
            before = [rank for rank in known[:place] if rank in ARRAYS]
            is_awaited = bool(before) and before[-1] != "vector" and "vector" not in known[place:]
            is_last = factor is factors[-1] and factor.op != "pow" and not any(map(is_identity, factors))
            is_paired = may_pair(product) and known.count("vector") == 1 and "row" not in known
            is_paired &= not any(map(is_turned, factors)) and any(map(is_usual_vector, names))
            if all(map(is_capital, names)):
                yield factor, "other" if name_of(factor) in multipliers or not name_of(factor) else "foreign"
            elif is_paired or (is_awaited and (is_last or not all(map(is_usual_factor, names)))):
                yield factor, "vector"
    for part in parts:
        held = ranks.of_any(*part.args) if name_of(part) and ranks.of(part) is None else None
        if part.op == "symbol" and (held == "matrix" or (held == "other" and operation_of(part))):
            yield part, "other"


def _is_small_call(term: Term) -> bool:
    name = name_of(term)
    return name is not None and bool(term.args) and term.style != "subscript" and not is_capital(name)


def _unraised(term: Term) -> Term:
    return term.args[0] if term.op == "pow" and integer_literal(term.args[1]) is not None else term


def _is_usual_matrix(factor: Term) -> bool:
    name = name_of(_unraised(factor))
    return name is not None and is_usual_matrix(name)


def _has_inverse(factors: Iterable[Term]) -> bool:
    return any(factor.op == "pow" and integer_literal(factor.args[1]) == -1 for factor in factors)
