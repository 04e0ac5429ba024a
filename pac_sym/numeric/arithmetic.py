"""Python's arithmetic, read from a syntax tree into a term. Nothing is evaluated."""

import ast
from collections.abc import Callable
from decimal import Decimal
from functools import reduce

from pac_sym.errors import InputError
from pac_sym.latex import abbreviations
from pac_sym.terms import PI, Term, exp, lift, log, node, sqrt

_MAX_DIGITS = 1_000
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
CONSTANTS = {"e": exp(1), "pi": PI}
FUNCTIONS: dict[tuple[str, int], Callable[..., Term]] = {
    ("log", 1): log,
    ("log", 2): lambda x, base: abbreviations.logarithm(base, x),
    ("log2", 1): lambda x: abbreviations.logarithm(lift(2), x),
    ("log10", 1): lambda x: abbreviations.logarithm(lift(10), x),
    ("log1p", 1): lambda x: log(1 + x),
    ("exp", 1): exp,
    ("expm1", 1): lambda x: exp(x) - 1,
    ("sqrt", 1): sqrt,
    ("pow", 2): Term.__pow__,
    ("ceil", 1): lambda x: node("ceil", x),
    ("floor", 1): lambda x: node("floor", x),
    ("abs", 1): lambda x: node("abs", x),
    ("factorial", 1): lambda n: node("factorial", n),
    ("comb", 2): lambda n, k: node("binomial", n, k),
}
FUNCTION_NAMES = frozenset({"min", "max", *(name for name, _ in FUNCTIONS)})


class Unreadable(InputError):
    """Code that is not plain arithmetic, and the node at which that shows."""

    def __init__(self, message: str, place: ast.AST) -> None:
        super().__init__(message)
        self.line: int = getattr(place, "lineno", 1)


def decimal(value: Decimal) -> Term:
    """The number as it would be written: 0.05, or 3·10⁻³⁰ where that is shorter."""
    sign, places, exponent = value.as_tuple()
    if not isinstance(exponent, int) or len(places) > _MAX_DIGITS:
        raise InputError(f"a number must be finite, with at most {_MAX_DIGITS} digits")
    return -scaled(_whole(places), exponent) if sign else scaled(_whole(places), exponent)


def scaled(digits: int, exponent: int) -> Term:
    """digits·10^exponent"""
    if not digits:
        return lift(0)
    while digits % 10 == 0:
        digits, exponent = digits // 10, exponent + 1
    order = len(str(digits)) - 1 + exponent
    if 0 <= exponent < 6:
        return lift(digits * 10**exponent)
    if exponent < 0 and order >= -5:
        text = str(digits).rjust(1 - exponent, "0")
        return abbreviations.decimal(text[:exponent], text[exponent:])
    power = lift(10) ** order
    return power if digits == 1 else scaled(digits, exponent - order) * power


def _whole(places: tuple[int, ...]) -> int:
    return int("".join(map(str, places)))


class Arithmetic:
    """Reads expressions of `source`. A subclass says what the names stand for."""

    def __init__(self, source: str) -> None:
        self.source = source

    def named(self, name: ast.expr) -> Term:
        if isinstance(name, ast.Name) and name.id in CONSTANTS:
            return CONSTANTS[name.id]
        raise self.unsupported(name)

    def called(self, call: ast.Call) -> Term:
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        return self.applied("log" if name == "ln" else name, call)

    def applied(self, name: str, call: ast.Call) -> Term:
        count = len(call.args)
        if call.keywords or not ((name, count) in FUNCTIONS or (name in ("min", "max") and count > 1)):
            raise self.unsupported(call)
        arguments = [self.term(argument) for argument in call.args]
        if name in ("min", "max"):
            return reduce(lambda first, second: node(name, first, second), arguments)
        return FUNCTIONS[name, count](*arguments)

    def term(self, code: ast.expr) -> Term:
        match code:
            case ast.Constant(value=int() as whole) if not isinstance(whole, bool):
                return lift(whole) if whole < 10**_MAX_DIGITS else decimal(Decimal(whole))
            case ast.Constant(value=float()):  # by its digits, so that 0.1 is a tenth and 1e-400 is not 0
                digits, _, exponent = self.written(code).lower().replace("_", "").partition("e")
                _, places, shift = Decimal(digits).as_tuple()
                if len(places) + len(exponent) > _MAX_DIGITS:
                    raise Unreadable(f"a number can have at most {_MAX_DIGITS} digits", code)
                return scaled(_whole(places), int(shift) + int(exponent or 0))
            case ast.Name() | ast.Attribute():
                return self.named(code)
            case ast.Call():
                return self.called(code)
            case ast.UnaryOp(op=ast.USub()):
                return -self.term(code.operand)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.term(code.operand)
            case ast.BinOp(op=ast.FloorDiv()):
                return node("floor", self.term(code.left) / self.term(code.right))
            case ast.BinOp(op=ast.BitXor()):
                raise Unreadable("in Python ^ is not a power: write **", code)
            case ast.BinOp() if type(code.op) in _OPERATORS:
                left, op, right = self.term(code.left), _OPERATORS[type(code.op)], self.term(code.right)
                return exp(right) if op == "pow" and left == CONSTANTS["e"] else node(op, left, right)
        raise self.unsupported(code)

    def written(self, code: ast.AST) -> str:
        return ast.get_source_segment(self.source, code) or ast.unparse(code)

    def unsupported(self, code: ast.AST) -> Unreadable:
        return Unreadable(
            f"`{self.written(code).splitlines()[0]:.60}` is not arithmetic that can be read", code
        )
