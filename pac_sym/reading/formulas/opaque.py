"""Symbols for what terms cannot express."""

from collections.abc import Iterable
from hashlib import sha256

from pac_sym.reading.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.terms import Sort, Symbol, Term, node

DOTTED = "dotted"  # the style of a product that may be an inner product, u · v
AFTER_CALL = "after call"  # the style of the power in A(B + C)², which may be that of the bracket alone
BRACKET = "bracket"  # ⟨u | v⟩, which is an inner product only by a guess
# The kinds of atom for a limit at a point, from above or below it, at ∞ and at −∞.
LIMITS = ("limitAt", "limitAbove", "limitBelow", "limitUp", "limitDown")
# Functions of an atom, a variable and a body. The parser offers the last two, and elaboration decides.
DERIVED, ANTIDERIVED, GRADIENT = "derived", "antiderived", "gradientOf"
CUSTOMARY = "customary"  # of a name, and of the formula that it usually stands for
COPIES = "copies"  # of a law and a count, as in P^{⊗n}
JOINT_ENTROPY = "jointEntropy"  # of variables, in the order of their names
ENTRY = "entryOf"  # of an atom such as (AB)ᵢⱼ, its array and its indices
_OFFERS = (DERIVED, ANTIDERIVED, CUSTOMARY)
LISTED = "listed"  # begins the name of a matrix that is given by its atom and its entries
_USES = " uses "


def opaque(name: str, *arguments: Term, sort: Sort = Sort.NUMBER) -> Term:
    """A fixed function whose value depends on its arguments alone."""
    return Symbol(name + OPAQUE, sort, len(arguments))(*arguments)


def opaque_name(term: Term) -> str:
    """The name that `opaque` was given, or "" if the term is of another kind."""
    is_named = term.op == "symbol" and is_opaque(term.data)
    return str(term.data.name.removesuffix(OPAQUE)) if is_named else ""


def atom(
    kind: str, spelling: str, *arguments: Term, sort: Sort = Sort.NUMBER, functions: Iterable[str] = ()
) -> Term:
    """A piece of notation taken whole. Two atoms are one only if they are spelled alike.

    The functions and sequences that it speaks of cannot be arguments, so its style lists them.
    """
    number = int.from_bytes(sha256(spelling.encode(errors="replace")).digest()[:5])
    symbol = Symbol(f"{kind}_{number}{OPAQUE}", sort, len(arguments))
    return symbol(*arguments, style="".join(f"{_USES}{name}" for name in sorted(functions)))


def carrying(whole: Term, *parts: Term) -> Term:
    """The atom with these further arguments in front, which its others already determine."""
    return Symbol(whole.data.name, whole.sort, len(parts) + len(whole.args))(
        *parts, *whole.args, style=whole.style
    )


def without_parts(term: Term) -> Term:
    """With whatever was offered in parts as it is taken whole."""
    if not any(symbol.name.startswith(_OFFERS) for symbol in term.symbols):
        return term
    if opaque_name(term) in _OFFERS:
        return without_parts(term.args[0])
    return term.with_args(*map(without_parts, term.args))


def listed(whole: Term, rows: int, entries: list[Term]) -> Term:
    return opaque(f"{LISTED}{rows}x{len(entries) // rows}", whole, *entries)


def extent_of(term: Term) -> tuple[int, ...]:
    """The rows and the columns of a `listed` matrix, and nothing for any other term."""
    name = opaque_name(term)
    return tuple(map(int, name.removeprefix(LISTED).split("x"))) if name.startswith(LISTED) else ()


def functions_in(term: Term) -> list[Symbol]:
    """Those that an atom speaks of. Their number of arguments is not known."""
    return [Symbol(name, Sort.NUMBER, 1) for name in term.style.split(_USES)[1:]]


def atom_kind(symbol: Symbol) -> str | None:
    kind, _, number = symbol.name.removesuffix(OPAQUE).partition("_")
    return kind if is_opaque(symbol) and number.isdigit() and not kind.startswith("norm") else None


def real_space(*dimensions: Term) -> Term:
    """ℝᵈ, or ℝⁿˣᵈ."""
    return atom("space", "real", *dimensions, sort=Sort.SET)


def dimensions_of(space: Term) -> tuple[Term, ...]:
    """Those of a `real_space`, and none for any other term."""
    return space.args if space.op == "symbol" and space == real_space(*space.args) else ()


def norm(subscript: str, vector: Term) -> Term:
    return opaque(f"norm_{subscript}" if subscript else "norm", vector)


def tupled(parts: list[Term]) -> Term:
    return parts[0] if len(parts) == 1 else node("pair", parts[0], tupled(parts[1:]))


def is_unsaid_range(domain: Term) -> bool:
    """Whether it stands for what an index runs through, where the formula does not say."""
    return domain.op == "symbol" and atom_kind(domain.data) == "range"
