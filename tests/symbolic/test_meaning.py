"""Conversion keeps the value of an expression, and the set of points at which it has one."""

import math
import random
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from random_terms import random_term

from pac_sym.latex import parse
from pac_sym.symbolic import from_sympy, sympy_symbols, to_sympy
from pac_sym.terms import Symbol, Term

x, y = sympy.symbols("x y", real=True)
p = sympy.Symbol("p", positive=True)
HALF = sympy.Rational(1, 2)
EXPONENTS = [-2, -1, -HALF, -HALF, HALF, HALF, HALF, 2, 3 * HALF, HALF / 2, -HALF / 2, y, -y]
POINTS = [Fraction(value) for value in ("-2", "-1/2", "0", "1", "3")]


def power(base, exponent):
    if (base < 0 and exponent != int(exponent)) or (base == 0 and exponent < 0):
        raise ValueError
    return base**exponent


OPERATORS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "neg": lambda a: -a,
    "pow": power,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "abs": abs,
}
FUNCTIONS = {
    sympy.Add: lambda *args: sum(args),
    sympy.Mul: lambda *args: math.prod(args),
    sympy.Pow: power,
    sympy.exp: math.exp,
    sympy.log: math.log,
    sympy.Abs: abs,
}


def value_of(tree, point):
    """The real value of a term or of a SymPy expression, node by node."""
    if isinstance(tree, Term):
        if tree.op in ("num", "symbol"):
            return Fraction(tree.data) if tree.op == "num" else point[tree.data.name]
        function = OPERATORS[tree.op]
    elif tree.is_Atom:
        return (
            point[tree.name] if tree.is_Symbol else Fraction(tree.p, tree.q) if tree.is_Rational else math.e
        )
    else:
        function = FUNCTIONS[type(tree)]
    return function(*(value_of(arg, point) for arg in tree.args))


def value_or_none(tree, point):
    try:
        return float(value_of(tree, point))
    except (ValueError, ZeroDivisionError):
        return None


def expression(rng, depth, evaluate):
    if not depth:
        return rng.choice([x, y, x, y, p, p, sympy.Integer(2), sympy.Integer(-3), HALF])
    parts = [expression(rng, rng.randrange(depth), evaluate) for _ in range(3)]
    kind = rng.choice([sympy.Add, sympy.Mul, sympy.Mul, sympy.Pow, sympy.Pow, sympy.log, sympy.exp, "roots"])
    if kind == "roots":
        roots = [sympy.Pow(part, rng.choice([HALF, -HALF]), evaluate=evaluate) for part in parts]
        return sympy.Mul(HALF, *roots, evaluate=evaluate)
    if kind is sympy.Pow:
        return sympy.Pow(parts[0], rng.choice(EXPONENTS), evaluate=evaluate)
    return kind(*parts[: rng.randint(2, 3) if kind in (sympy.Add, sympy.Mul) else 1], evaluate=evaluate)


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**6), st.booleans())
def test_value_and_domain_survive(seed, evaluate):
    expr = expression(random.Random(seed), 2, evaluate)
    if expr.has(sympy.I, sympy.zoo, sympy.nan, sympy.pi):
        return
    term = from_sympy(expr)
    for point in ({"x": a, "y": b, "p": Fraction(3, 2)} for a in POINTS for b in POINTS):
        assert value_or_none(term, point) == pytest.approx(value_or_none(expr, point)), (expr, point)


def test_to_sympy_is_total():
    rng = random.Random(0)
    for _ in range(400):
        converted = to_sympy(random_term(rng, rng.randint(1, 4)))
        assert isinstance(converted, sympy.Basic)
        assert "Head" not in str(converted)


def test_to_sympy_gives_back_the_authors_expression():
    m = sympy.Symbol("m", positive=True, integer=True)
    expr = m >= 2 * (sympy.log(x) + sympy.log(2 / p)) / (y**2 * (1 - 2 * x) ** 2)
    assert to_sympy(from_sympy(expr), sympy_symbols(expr)) == expr


def test_to_sympy_does_not_distribute_a_factor_of_a_fraction():
    assert str(to_sympy(parse(r"\frac{2(a+b)}{c}"))) == "2*(a + b)/c"


def test_to_sympy_keeps_a_relation_that_assumptions_would_settle():
    assert to_sympy(parse("p > 0"), {Symbol("p"): p}) == sympy.Gt(p, 0, evaluate=False)


def test_an_unknown_symbol_is_real():
    assert to_sympy(parse("x")) == x


@pytest.mark.parametrize(
    "text",
    [
        "9^{9^{9^9}}",
        "2 \\cdot 9^{387420489} + 1",
        "(2x)^{1000000000}",
        "1000000000!",
        r"\binom{1000000000}{500000000}",
        r"\exp(1000000000 \ln 3)",
        r"\lfloor e^{1000000000} \rfloor",
        r"\lfloor e^{e^{e^{10}}} \rfloor",
        r"\frac{1}{0}",
        r"\sqrt{-1}",
        r"\ln 0",
    ],
)
def test_what_sympy_should_not_work_out_is_left_alone(text):
    term = parse(text)
    back = from_sympy(to_sympy(term))
    assert {part.op for part in back.subterms()} == {part.op for part in term.subterms()}
