"""Symbols for what terms cannot express, and the rewrite that keeps real arithmetic away from vectors."""

from collections.abc import Callable
from hashlib import sha256

from pac_sym.check.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.terms import Sort, Symbol, Term, node

_ON_VECTORS = {"add": "plus", "sub": "minus", "mul": "times", "div": "over", "neg": "negated", "pow": "power"}
_ON_VECTORS |= {op: op + "Of" for op in ("sqrt", "exp", "log", "abs", "min", "max")}
_GIVE_VECTORS = {name + OPAQUE for name in (*_ON_VECTORS.values(), "transposed", "gradient")} - {
    "absOf" + OPAQUE
}


def opaque(name: str, *arguments: Term, sort: Sort = Sort.NUMBER) -> Term:
    """A fixed function whose value depends on its arguments alone."""
    return Symbol(name + OPAQUE, sort, len(arguments))(*arguments)


def atom(kind: str, spelling: str, *arguments: Term, sort: Sort = Sort.NUMBER) -> Term:
    """A piece of notation taken whole. Two atoms are one only if they are spelled alike."""
    number = int.from_bytes(sha256(spelling.encode(errors="replace")).digest()[:5])
    return opaque(f"{kind}_{number}", *arguments, sort=sort)


def atom_kind(symbol: Symbol) -> str | None:
    kind, _, number = symbol.name.removesuffix(OPAQUE).partition("_")
    return kind if is_opaque(symbol) and number.isdigit() and not kind.startswith("norm") else None


def as_vector(term: Term) -> Term:
    """The term with no real arithmetic left at its top, for a place where a vector stands."""
    if term.op in _ON_VECTORS and term.symbols:
        if term.op in ("add", "sub", "neg"):
            return opaque(_ON_VECTORS[term.op], *map(as_vector, term.args))
        if term.op == "mul":
            return opaque("times", term.args[0], as_vector(term.args[1]))
        return opaque(_ON_VECTORS[term.op], as_vector(term.args[0]), *term.args[1:])
    if term.op == "sum":
        return term.with_args(term.args[0], as_vector(term.args[1]))
    return term


def vector_names(term: Term) -> list[Symbol]:
    """The names that must be vectors if the term is one."""
    if term.op != "symbol":
        return []
    if not is_opaque(term.data):
        return [term.data]
    name = term.data.name.removesuffix(OPAQUE)
    parts = term.args if name in ("plus", "minus", "negated") else term.args[-1:] if name == "times" else ()
    return [symbol for part in parts for symbol in vector_names(part)]


def with_vectors(term: Term, is_vector_name: Callable[[Symbol], bool]) -> Term:
    """Replace each operation that has a vector or matrix operand by an opaque one."""

    def is_vector(term: Term) -> bool:
        if term.op == "symbol":
            return term.data.name in _GIVE_VECTORS or is_vector_name(term.data)
        if term.op == "bound":
            return False
        return term.op in ("sum", "expect") and is_vector(term.args[-1])

    def is_scalar_product(left: Term) -> bool:
        while left.op == "symbol" and left.data.name == "times" + OPAQUE:
            if is_scalar_product(left.args[1]):
                return True
            left = left.args[0]
        return left.op == "symbol" and left.data.name == "transposed" + OPAQUE

    def walk(term: Term) -> Term:
        if not term.args:
            return term
        args = [walk(arg) for arg in term.args]
        if term.op in _ON_VECTORS and any(map(is_vector, args)):
            return opaque(_ON_VECTORS[term.op], *args)
        if term.op in ("le", "lt") and any(map(is_vector, args)):
            # Vectors are only partly ordered: from "not u ≤ v" nothing follows.
            if not any(is_scalar_product(arg) for arg in args):
                return opaque("below" if term.op == "lt" else "atMost", *args, sort=Sort.TRUTH)
        return term.with_args(*args)

    return walk(term)


def norm(subscript: str, vector: Term) -> Term:
    return opaque(f"norm_{subscript}" if subscript else "norm", as_vector(vector))


def tupled(parts: list[Term]) -> Term:
    return parts[0] if len(parts) == 1 else node("pair", parts[0], tupled(parts[1:]))
