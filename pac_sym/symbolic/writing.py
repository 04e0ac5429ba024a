"""Term → SymPy. Arithmetic is evaluated as SymPy usually does; relations are left as they stand."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import sympy

from pac_sym.latex.abbreviations import variance_argument
from pac_sym.symbolic.nodes import Head, make_node
from pac_sym.symbolic.symbols import FunctionSymbol, function_symbol
from pac_sym.terms import BINDERS, EVERY, Sort, Symbol, Term, is_variable, open_binder

_MAX_BITS = 20_000  # of a number that SymPy may work out
_MAX_FACTORIAL = 1_000
_CONSTANTS = {
    "pi": sympy.pi,
    "true": sympy.true,
    "false": sympy.false,
    "reals": sympy.S.Reals,
    "integers": sympy.S.Integers,
}
_FUNCTIONS = {
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "log": sympy.log,
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "pow": sympy.Pow,
    "min": sympy.Min,
    "max": sympy.Max,
}
_CONNECTIVES = {"and": sympy.And, "or": sympy.Or, "implies": sympy.Implies, "iff": sympy.Equivalent}


def to_sympy(term: Term, known: Mapping[Symbol, Any] = MappingProxyType({})) -> Any:
    """The SymPy object for `term`. A symbol that is not `known` becomes a real one.

    What SymPy would take too long to work out (9^9^9), or would turn into something that is not a real
    number (1/0, √-1), becomes a node that it leaves alone.
    """
    sequences = {part.data for part in term.subterms() if part.op == "symbol" and part.style == "subscript"}
    return _convert(
        term, {**{symbol: function_symbol(symbol) for symbol in sequences if symbol.arity}, **known}
    )


def _convert(term: Term, known: Mapping[Symbol, Any]) -> Any:
    op = term.op
    if op == "num":
        return sympy.Integer(term.data)
    if op in _CONSTANTS:
        return _CONSTANTS[op]
    if op == "bound":
        return sympy.Symbol(f"#{term.data}", real=True)
    if op in BINDERS:
        return _binder(term, known)
    if op in ("mul", "div", "neg"):
        # All at once, because SymPy distributes a number over a sum when they are the only two factors.
        return sympy.Mul(*_factors(term, known))
    if op == "not" and term.args[0].op == "eq":
        return sympy.Ne(*(_convert(side, known) for side in term.args[0].args), evaluate=False)
    if term.style == "variance" and (value := variance_argument(term)) is not None:
        return make_node(op, _convert(value, known), over=term.data, style="variance")
    args = [_convert(arg, known) for arg in term.args]
    if op == "symbol":
        return _applied(term, args, known)
    if op in ("add", "sub"):
        return args[0] + args[1] if op == "add" else args[0] - args[1]
    if op in _FUNCTIONS:
        return _function(op, args)
    if op == "eq":
        return sympy.Eq(*args, evaluate=False)
    if op in ("le", "lt"):
        relation = (sympy.Le if op == "le" else sympy.Lt)(*args, evaluate=False)
        return relation.reversed if term.style == "reversed" else relation
    if op == "not":
        return sympy.Not(args[0], evaluate=False)
    if op in _CONNECTIVES:
        return _CONNECTIVES[op](*args)
    return make_node(op, *args, over=EVERY if term.data is None else term.data)


def _applied(term: Term, args: list[Any], known: Mapping[Symbol, Any]) -> Any:
    symbol = term.data
    if symbol in known:
        face = known[symbol]
    elif is_variable(symbol):
        face = sympy.Symbol(symbol.name, real=True)
    elif symbol.sort is Sort.NUMBER and not symbol.sources:
        face = sympy.Function(symbol.name, real=True)
    else:
        face = function_symbol(symbol)
    if not args:
        return face
    return (
        face[tuple(args)] if term.style == "subscript" and isinstance(face, FunctionSymbol) else face(*args)
    )


def _binder(term: Term, known: Mapping[Symbol, Any]) -> Any:
    faces = [known[symbol] for symbol in term.symbols if symbol in known]
    in_use = [
        Symbol(free.name) for face in faces if isinstance(face, sympy.Basic) for free in face.free_symbols
    ]
    variable, body = open_binder(term, in_use)
    domain = _convert(term.args[0], known)
    is_series = term.op in ("sum", "prod") and term.args[0].op == "range"
    index = sympy.Symbol(variable.name, **{"integer" if is_series else "real": True})
    inner = _convert(body, {**known, variable: index})
    if is_series:
        return (sympy.Sum if term.op == "sum" else sympy.Product)(inner, (index, *domain.operands))
    return make_node(term.op, index, domain, inner, over=EVERY if term.data is None else term.data)


def _factors(term: Term, known: Mapping[Symbol, Any]) -> list[Any]:
    if term.op == "neg":
        return [sympy.S.NegativeOne, *_factors(term.args[0], known)]
    if term.op not in ("mul", "div"):
        return [_convert(term, known)]
    left, right = (_factors(side, known) for side in term.args)
    if term.op == "mul":
        return left + right
    inverses = [sympy.Pow(factor, -1) for factor in right]
    if any(inverse.has(sympy.zoo) for inverse in inverses):
        return [make_node("div", sympy.Mul(*left), sympy.Mul(*right))]
    return left + inverses


def _function(op: str, args: list[Any]) -> Any:
    if not _is_costly(op, args):
        try:
            value = _FUNCTIONS[op](*args)
        except (ValueError, TypeError, ArithmeticError):  # SymPy could not compare or round the arguments
            return make_node(op, *args)
        is_real = not value.has(
            sympy.I, sympy.zoo, sympy.nan, sympy.oo, -sympy.oo, sympy.im, sympy.arg, sympy.gamma
        )
        if is_real and not (value.is_number and value.is_extended_real is False):
            return value
    return make_node(op, *args)


def _is_costly(op: str, args: list[Any]) -> bool:
    if op in ("factorial", "binomial"):
        return any(_largest(arg) > _MAX_FACTORIAL for arg in args)
    if op in ("floor", "ceil"):
        return _exceeds(args[0], 2**_MAX_BITS)
    if op == "exp":  # exp(n·ln 3) is worked out as 3^n
        is_tower = not args[0].is_Rational and _exceeds(args[0], _MAX_BITS)
        return is_tower or (args[0].has(sympy.log) and _largest(args[0]) > _MAX_BITS)
    if op == "pow" and args[1].is_number and not args[0].is_Symbol:
        return _largest(args[0]).bit_length() * _largest(args[1]) > _MAX_BITS or _exceeds(args[1], _MAX_BITS)
    return False


def _exceeds(expr: Any, limit: int) -> bool:
    size = abs(expr.evalf(3)) if expr.is_number else sympy.S.Zero
    return bool(not size.is_Number or size > limit)


def _largest(expr: Any) -> int:
    if isinstance(expr, Head):
        return 1
    if expr.is_Rational:
        return int(max(abs(expr.p), expr.q))
    return max(map(_largest, expr.args), default=1)
