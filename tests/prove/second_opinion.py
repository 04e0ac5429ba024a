"""Evaluation of terms with fractions and mpmath. It shares no code with the kernel's own."""

import math
from fractions import Fraction

import mpmath


class Undefined(Exception):
    pass


class Unclear(Exception):
    """Rounding or sheer size hides the answer."""


def holds(statement, point, digits=60, ties_are_equal=False):
    with mpmath.workdps(digits):
        return _Evaluation(point, ties_are_equal).truth(statement)


def _real(x):
    return mpmath.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


class _Evaluation:
    def __init__(self, point, ties_are_equal):
        self.point, self.ties_are_equal = point, ties_are_equal

    def truth(self, statement):
        match statement.op, statement.args:
            case "true" | "false", _:
                return statement.op == "true"
            case "not", (a,):
                return not self.truth(a)
            case "and", (a, b):
                return self.unless(a, False, b, False)
            case "or", (a, b):
                return self.unless(a, True, b, True)
            case "implies", (a, b):
                return self.unless(~a, True, b, True)
            case "iff", (a, b):
                return self.truth(a) == self.truth(b)
            case "member", (a, _):
                x = self.value(a)
                return self.compare(x, self.floor(x)) == 0
        sign = self.compare(*map(self.value, statement.args))
        return {"eq": sign == 0, "le": sign <= 0, "lt": sign < 0}[statement.op]

    def unless(self, first, decisive, second, result):
        """Either side can settle a connective, even if the other has no value."""
        try:
            return result if self.truth(first) == decisive else self.truth(second)
        except Undefined:
            if self.truth(second) == decisive:
                return result
            raise

    def compare(self, x, y):
        if isinstance(x, Fraction) and isinstance(y, Fraction):
            return (x > y) - (x < y)
        x, y = _real(x), _real(y)
        if abs(x - y) > (1 + abs(x)) * mpmath.mpf(10) ** (-mpmath.mp.dps * 2 // 3):
            return 1 if x > y else -1
        if self.ties_are_equal:
            return 0
        raise Unclear

    def sign(self, x):
        return self.compare(x, Fraction(0))

    def floor(self, x):
        if isinstance(x, Fraction):
            return Fraction(math.floor(x))
        if abs(x) > 10 ** (mpmath.mp.dps // 4):
            raise Unclear
        nearest = Fraction(int(mpmath.nint(x)))
        return nearest - (self.compare(x, nearest) < 0)

    def value(self, term):
        if term.op == "symbol":
            given = self.point[term]
            return given if isinstance(given, Fraction) else self.value(given)
        if term.op in ("num", "pi"):
            return Fraction(term.data) if term.op == "num" else +mpmath.pi
        x, *rest = map(self.value, term.args)
        return self.binary(term.op, x, *rest) if rest else self.unary(term.op, x)

    def unary(self, op, x):
        match op:
            case "neg":
                return -x
            case "abs":
                return abs(x)
            case "floor":
                return self.floor(x)
            case "ceil":
                return -self.floor(-x)
            case "sqrt":
                return self.power(x, Fraction(1, 2))
            case "exp":
                if abs(x) > 10**12:
                    raise Unclear
                return Fraction(1) if isinstance(x, Fraction) and x == 0 else mpmath.exp(_real(x))
            case "log" if self.sign(x) > 0:
                return Fraction(0) if isinstance(x, Fraction) and x == 1 else mpmath.log(_real(x))
            case "factorial" if x >= 0 and x == self.floor(x):
                return Fraction(math.factorial(int(x))) if x < 500 else mpmath.factorial(_real(x))
        raise Undefined

    def binary(self, op, x, y):
        if op == "pow":
            return self.power(x, y)
        if op == "binomial":
            if x < 0 or x != self.floor(x) or y != self.floor(y):
                raise Undefined
            if x > 10**4:
                raise Unclear
            return Fraction(math.comb(int(x), int(y)) if y >= 0 else 0)
        if op in ("min", "max"):
            below = x < y if type(x) is type(y) else _real(x) < _real(y)
            return x if below == (op == "min") else y
        if op == "div" and self.sign(y) == 0:
            raise Undefined
        if type(x) is not type(y):
            x, y = _real(x), _real(y)
        return x + y if op == "add" else x - y if op == "sub" else x * y if op == "mul" else x / y

    def power(self, x, y):
        sign = self.sign(x)
        if sign == 0:
            if self.sign(y) < 0:
                raise Undefined
            return Fraction(self.sign(y) == 0)
        if sign < 0:
            whole = self.floor(y)
            if self.compare(y, whole):
                raise Undefined
            return self.power(-x, whole) * (-1 if whole % 2 else 1)
        if isinstance(x, Fraction) and isinstance(y, Fraction) and abs(y) < 200:
            root = x if y.denominator == 1 else Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
            if x == 1 or (y.denominator <= 2 and root**y.denominator == x):
                return root**y.numerator if x != 1 else x
        return self.unary("exp", _real(y) * mpmath.log(_real(x)))
