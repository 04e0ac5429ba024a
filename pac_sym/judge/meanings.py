"""What the opaque notation of a document comes to in a random model."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from flint import acb_mat, arb_mat

from pac_sym.elaborate.arrays.names import is_identity
from pac_sym.elaborate.shapes import has_op, has_opaque
from pac_sym.models.trials import limits
from pac_sym.models.trials.worlds import numbers_in
from pac_sym.models.values import Tuple, Value, require
from pac_sym.reading.formulas.opaque import LIMITS, atom_kind, opaque, opaque_name
from pac_sym.reading.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.terms import ONE, REALS, Sort, Symbol, Term
from pac_sym.terms.term import SIGNATURES

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "erf")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sin", "cos", "tan")},
    "cot": lambda x: 1 / math.tan(x),
    "sec": lambda x: 1 / math.cos(x),
    "csc": lambda x: 1 / math.sin(x),
    "coth": lambda x: 1 / math.tanh(x),
    "transposed": float,
    "adjoint": lambda x: x.conjugate(),
    "sign": lambda x: float((x > 0) - (x < 0)),
    "Gamma": math.gamma,
}
_NORMS: dict[str, Callable[[list[float]], float]] = {"norm_infty": max, "norm_1": sum}
_OPERATIONS = {
    **{f"{op}Of": op for op in ("add", "sub", "mul", "div", "neg", "pow", "abs", "sqrt", "exp", "log")},
    **dict.fromkeys(("times", "product", "inner", "dottedOf", "tensor"), "mul"),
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
    if term.op == "symbol" and (kind := atom_kind(term.data)) in LIMITS and args[1].op == "sum":
        if has_op(args[1], ("floor", "ceil")):  # the points at which a limit is sought may all be round
            return term
        return opaque(kind, args[0], Term("tuple", (REALS, args[1].args[1]), None, args[1].style))
    op = _OPERATIONS.get(opaque_name(term), "")
    is_alike = op and SIGNATURES[op] == (tuple(arg.sort for arg in args), term.sort)
    if not is_alike:
        return term.with_args(*args)
    return Term(op, tuple(ONE if is_identity(arg) else arg for arg in args))


def is_standard(symbol: Symbol) -> bool:
    """Whether it is a function that tests compute as the author means it. A named norm may be any."""
    is_own = symbol.name.startswith(("norm_", "inner_")) and not symbol.name.startswith("norm_2_opaque")
    return symbol.sort is Sort.NUMBER and not is_own and meaning_of(symbol) is not None


def meaning_of(symbol: Symbol) -> Callable[..., Value] | None:
    name = symbol.name.removesuffix(OPAQUE)
    if atom_kind(symbol) == "range" and symbol.sort is Sort.SET and not symbol.arity:
        return lambda: [1.0, 2.0, 3.0]
    if name == "imaginary" and is_opaque(symbol):
        return lambda: 1j
    if name in LIMITS:
        return partial(_limit, LIMITS.index(name))
    if name.startswith("inner_") and is_opaque(symbol):
        return lambda *sides: math.fsum(map(math.prod, zip(*map(numbers_in, sides), strict=True)))
    if (name, symbol.arity) == ("norm", 2) and is_opaque(symbol):
        return _p_norm
    if name == "det" and symbol.arity == 1:
        return _determinant
    if symbol.sort is not Sort.NUMBER or symbol.arity != 1 or not (is_opaque(symbol) or name == "Gamma"):
        return None
    if name.startswith("norm"):
        return partial(_norm, name)
    return _FUNCTIONS.get(name)


def _limit(kind: int, point: float, function: limits.Function) -> float:
    """The kind is a place in `LIMITS`."""
    if kind > 2:
        return limits.limit(lambda step: function((1 if kind == 3 else -1) / step))
    return limits.limit_at(function, point, ((1, -1), (1,), (-1,))[kind])


def _norm(name: str, array: Value) -> float:
    """Of a matrix, only one that is marked as the Frobenius or the spectral norm is known."""
    is_matrix = isinstance(array, Tuple) and isinstance(array.entries[0][1], Tuple)
    mark = name.partition("_")[2]
    if is_matrix and mark in ("2", "op"):
        matrix = arb_mat([[x for _, x in row.entries] for _, row in array.entries])
        squares = acb_mat(matrix.transpose() * matrix).eig(algorithm="approx")
        return math.sqrt(max(float(square.real) for square in squares))
    require(mark != "0" and (not is_matrix or mark == "F"))
    return _NORMS.get(name, lambda entries: math.hypot(*entries))(list(map(abs, numbers_in(array))))


def _p_norm(vector: Value, index: Value) -> float:
    """An index that is no exponent, such as a matrix, gives the Euclidean norm."""
    power = index if isinstance(index, float) else 2.0
    require(power >= 1)
    return float(math.fsum(abs(x) ** power for x in numbers_in(vector)) ** (1 / power))


def _determinant(matrix: Value) -> float:
    if not isinstance(matrix, Tuple):
        return float(matrix)
    return float(arb_mat([[x for _, x in row.entries] for _, row in matrix.entries]).det())
