"""The conditions for +∞, against floating-point arithmetic, in which ∞ − ∞ and 0 · ∞ are not numbers."""

import math
import operator
import random

import pytest

from pac_sym.terms import (
    EVERY,
    REALS,
    TRUE,
    Symbol,
    Term,
    bind,
    definedness,
    eq,
    expect,
    lift,
    node,
    real_or_infinite,
    up_to_infinity,
    variable,
)

x = variable("x")
X, Y, Z = (Symbol(name, sources=EVERY)() for name in "XYZ")
NOTHING, HALF_LINE = (bind("setof", x.data, REALS, said) for said in (x < x, x > 0))
# Each has its value, and the truth of each kind of statement that a condition makes about it.
LEAVES = {
    expect(X): (math.inf, {"integrable": False, "always": True}),
    expect(Y): (2.0, {"integrable": True, "always": True}),
    expect(Z): (math.nan, {"integrable": False, "always": False}),
    bind("sup", x.data, REALS, x): (math.inf, {"bounded_above": False, "exists": True}),
    bind("sup", x.data, HALF_LINE, -x): (0.0, {"bounded_above": True, "exists": True}),
    bind("sup", x.data, NOTHING, 2 * x): (-math.inf, {"bounded_above": True, "exists": False}),
}
UNARY = {"neg": operator.neg, "abs": abs, "exp": math.exp, "sqrt": math.sqrt, "log": math.log}
BINARY = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
BINARY |= {"max": max, "min": min, "pow": math.pow}
RELATIONS = {"le": operator.le, "lt": operator.lt, "eq": operator.eq}


def value(term):
    if term in LEAVES or term.op == "num":
        return LEAVES[term][0] if term in LEAVES else float(term.data)
    values = [value(arg) for arg in term.args]
    try:
        return math.nan if any(map(math.isnan, values)) else (UNARY | BINARY)[term.op](*values)
    except (ValueError, ZeroDivisionError):
        return math.nan


def holds(said):
    match said.op, said.args:
        case "true" | "forall", _:  # the terms of each supremum are defined
            return True
        case "and" | "or", parts:
            return (all if said.op == "and" else any)(map(holds, parts))
        case "not", (inner,):
            return not holds(inner)
        case "implies", (first, second):
            return not holds(first) or holds(second)
        case "member", (number, _):
            return value(number).is_integer()
        case "le" | "lt" | "eq", sides:
            return RELATIONS[said.op](*map(value, sides))
    is_about = lambda leaf: leaf.args[0] in said.subterms() and (leaf.op == "sup") != bool(said.data)  # noqa: E731
    leaves = (
        leaf for leaf in LEAVES if (leaf.args[0] == said.args[0] if leaf.op == "sup" else is_about(leaf))
    )
    return LEAVES[next(leaves)][1][said.op]


def random_term(chance, depth):
    if not depth or chance.random() < 0.2:
        return chance.choice([*LEAVES, expect(X), lift(0), lift(2), -lift(1)])
    op = chance.choice([*UNARY, *BINARY])
    return Term(op, tuple(random_term(chance, depth - 1) for _ in range(1 + (op in BINARY))))


def test_a_term_that_meets_the_condition_is_infinite_just_where_it_is_not_defined():
    chance, infinite = random.Random(0), 0
    for term in (random_term(chance, 2) for _ in range(4000)):
        if holds(real_or_infinite(term)):
            assert math.isfinite(value(term)) if holds(definedness(term)) else value(term) == math.inf, term
            infinite += value(term) == math.inf
    assert infinite > 200


@pytest.mark.parametrize("op", ["le", "eq"])
def test_the_statement_about_real_numbers_gives_the_comparison(op):
    chance, infinite = random.Random(1), 0
    for sides in ([random_term(chance, 1) for _ in "ab"] for _ in range(3000)):
        said = up_to_infinity(node(op, *sides), is_left_real=chance.random() < 0.5)
        if said is not None and holds(said):
            assert RELATIONS[op](*map(value, sides)), sides
            infinite += value(sides[1]) == math.inf
    assert infinite > 20


def test_only_a_weak_comparison_with_a_side_that_may_be_infinite_has_such_a_reading():
    assert up_to_infinity(expect(X) < expect(X) + 1) is None
    assert up_to_infinity(eq(x, 2 * x)) is None
    assert up_to_infinity(TRUE) is None
