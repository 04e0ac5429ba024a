"""Which names are vectors or matrices, and the rewrite that keeps real arithmetic away from them."""

from collections.abc import Iterable, Iterator

from pac_sym.checker.formulas.customs import Key, key_of
from pac_sym.checker.formulas.opaque import ON_VECTORS, opaque, opaque_name
from pac_sym.terms import Sort, Symbol, Term

_GIVE_VECTORS = {*ON_VECTORS.values(), "transposed", "gradient", "zeroVector", "onesVector"} - {"absOf"}
_PASS_NUMBERS_ON = ("add", "sub", "neg", "mul", "div", "pow", "expect", "sum")


def shown_vectors(terms: Iterable[Term]) -> set[Key]:
    """The names that stand in a norm, an inner product or a transpose."""
    found: set[Key] = set()
    for part in (part for term in terms for part in term.subterms()):
        if (name := opaque_name(part)).startswith(("norm", "inner", "transposed")):
            for argument in part.args[: 2 if name == "inner" else 1]:
                found.update(map(key_of, _vector_names(argument)))
    return found


def shown_numbers(terms: Iterable[Term]) -> set[Key]:
    """The names that are compared, or stand in an exponent or a denominator."""
    found: set[Key] = set()
    for part in (part for term in terms for part in term.subterms()):
        if part.op in ("le", "lt", "exp", "log", "div", "pow"):
            for argument in part.args[part.op in ("div", "pow") :]:
                found.update(map(key_of, _number_names(argument)))
    return found


def _vector_names(term: Term) -> Iterator[Symbol]:
    name = opaque_name(term)
    if term.op == "symbol" and not name:
        yield term.data
    elif name in ("plus", "minus", "negated", "times"):
        for part in term.args[name == "times" :]:
            yield from _vector_names(part)


def _number_names(term: Term) -> Iterator[Symbol]:
    if term.op == "symbol":
        yield term.data
    elif term.op in _PASS_NUMBERS_ON and not (term.op == "mul" and _has_transpose(term)):
        for part in term.args:
            yield from _number_names(part)


def _has_transpose(product: Term) -> bool:
    if product.op == "mul" or opaque_name(product) == "times":
        return any(map(_has_transpose, product.args))
    return opaque_name(product) == "transposed"


def with_vectors(term: Term, vectors: frozenset[Key]) -> Term:
    """Replace each operation that has a vector or matrix operand by an opaque one."""

    def is_vector(term: Term) -> bool:
        if term.op != "symbol":
            return term.op in ("sum", "expect") and is_vector(term.args[-1])
        if name := opaque_name(term):
            return name in _GIVE_VECTORS or "matrix_" in name or name.startswith("array_")
        return term.sort is Sort.NUMBER and ("_bold" in term.data.name or key_of(term.data) in vectors)

    def walk(term: Term) -> Term:
        if not term.args:
            return term
        args = tuple(map(walk, term.args))
        if term.op in ON_VECTORS and any(map(is_vector, args)):
            return opaque(ON_VECTORS[term.op], *args)
        if term.op in ("le", "lt") and all(map(is_vector, args)) and not any(map(_has_transpose, args)):
            # Vectors are only partly ordered: from "not u ≤ v" nothing follows.
            return opaque("below" if term.op == "lt" else "atMost", *args, sort=Sort.TRUTH)
        is_same = all(new is old for new, old in zip(args, term.args, strict=True))
        return term if is_same else term.with_args(*args)

    return walk(term)
