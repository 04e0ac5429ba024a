"""Symbols for what terms cannot express."""

from hashlib import sha256

from pac_sym.checker.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.terms import Sort, Symbol, Term, node

ON_VECTORS = {"add": "plus", "sub": "minus", "mul": "times", "div": "over", "neg": "negated", "pow": "power"}
ON_VECTORS |= {op: op + "Of" for op in ("sqrt", "exp", "log", "abs", "min", "max")}


def opaque(name: str, *arguments: Term, sort: Sort = Sort.NUMBER) -> Term:
    """A fixed function whose value depends on its arguments alone."""
    return Symbol(name + OPAQUE, sort, len(arguments))(*arguments)


def opaque_name(term: Term) -> str:
    """The name that `opaque` was given, or "" if the term is of another kind."""
    is_named = term.op == "symbol" and is_opaque(term.data)
    return str(term.data.name.removesuffix(OPAQUE)) if is_named else ""


def atom(kind: str, spelling: str, *arguments: Term, sort: Sort = Sort.NUMBER) -> Term:
    """A piece of notation taken whole. Two atoms are one only if they are spelled alike."""
    number = int.from_bytes(sha256(spelling.encode(errors="replace")).digest()[:5])
    return opaque(f"{kind}_{number}", *arguments, sort=sort)


def atom_kind(symbol: Symbol) -> str | None:
    kind, _, number = symbol.name.removesuffix(OPAQUE).partition("_")
    return kind if is_opaque(symbol) and number.isdigit() and not kind.startswith("norm") else None


def as_vector(term: Term) -> Term:
    """The term with no real arithmetic left at its top, for a place where a vector stands."""
    if term.op in ON_VECTORS and term.symbols:
        if term.op in ("add", "sub", "neg"):
            return opaque(ON_VECTORS[term.op], *map(as_vector, term.args))
        if term.op == "mul":
            return opaque("times", term.args[0], as_vector(term.args[1]))
        return opaque(ON_VECTORS[term.op], as_vector(term.args[0]), *term.args[1:])
    if term.op == "sum":
        return term.with_args(term.args[0], as_vector(term.args[1]))
    return term


def norm(subscript: str, vector: Term) -> Term:
    return opaque(f"norm_{subscript}" if subscript else "norm", as_vector(vector))


def tupled(parts: list[Term]) -> Term:
    return parts[0] if len(parts) == 1 else node("pair", parts[0], tupled(parts[1:]))
