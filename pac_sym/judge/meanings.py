"""What the opaque notation of a document comes to in a random model."""

import math
from collections.abc import Callable
from functools import lru_cache

from pac_sym.elaborate.shapes import has_opaque
from pac_sym.models.trials.worlds import numbers_in
from pac_sym.models.values import Value
from pac_sym.reading.formulas.opaque import atom_kind, opaque_name
from pac_sym.reading.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.terms import Sort, Symbol, Term
from pac_sym.terms.term import SIGNATURES

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "erf")},
    **dict.fromkeys(("transposed", "adjoint"), float),
    "sign": lambda x: float((x > 0) - (x < 0)),
    "Gamma": math.gamma,
}
_NORMS: dict[str, Callable[[list[float]], float]] = {"norm_infty": max, "norm_1": sum}
_OPERATIONS = {
    **{f"{op}Of": op for op in ("add", "sub", "mul", "div", "neg", "pow", "abs", "sqrt", "exp", "log")},
    **dict.fromkeys(("times", "product", "inner", "dottedOf"), "mul"),
    "plus": "add",
    "minus": "sub",
    "over": "div",
    "equals": "eq",
    "atMost": "le",
    "below": "lt",
}


@lru_cache(maxsize=4_096)
def with_numbers(term: Term) -> Term:
    """With values of no known kind taken for numbers. What holds of all vectors holds of those too."""
    if not has_opaque(term):
        return term
    args = tuple(map(with_numbers, term.args))
    op = _OPERATIONS.get(opaque_name(term), "")
    is_alike = op and SIGNATURES[op] == (tuple(arg.sort for arg in args), term.sort)
    return Term(op, args) if is_alike else term.with_args(*args)


def meaning_of(symbol: Symbol) -> Callable[..., Value] | None:
    name = symbol.name.removesuffix(OPAQUE)
    if atom_kind(symbol) == "range" and symbol.sort is Sort.SET and not symbol.arity:
        return lambda: [1.0, 2.0, 3.0]
    if symbol.sort is not Sort.NUMBER or symbol.arity != 1 or not (is_opaque(symbol) or name == "Gamma"):
        return None
    if name.startswith("norm"):
        size = _NORMS.get(name, lambda entries: math.hypot(*entries))
        return lambda vector: size(list(map(abs, numbers_in(vector))))
    return _FUNCTIONS.get(name)
