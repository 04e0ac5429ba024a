import operator
from fractions import Fraction

import mpmath
import pytest
from finite_random_terms import on_random_generators
from flint import arb, ctx, fmpq

from pac_sym.kernel import numbers
from pac_sym.terms import (
    FALSE,
    ONE,
    PI,
    TRUE,
    ZERO,
    eq,
    exp,
    iff,
    is_integer,
    lift,
    log,
    node,
    number,
    sqrt,
    variable,
)

x = variable("x")
UNARY = {"neg": operator.neg, "abs": abs, "exp": mpmath.exp, "log": mpmath.log, "sqrt": mpmath.sqrt}
BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": mpmath.power,
    "min": min,
    "max": max,
}
TOWER = lift(9) ** (lift(9) ** 9)
UNDEFINED = 1 / ZERO > 0


def random_term(random, depth):
    if depth == 0:
        return random.choice([PI, *[number(Fraction(random.randint(-4, 9), random.randint(1, 3)))] * 4])
    op = random.choice([*UNARY, *BINARY])
    if op in UNARY:
        return node(op, random_term(random, depth - 1))
    return node(op, random_term(random, depth - 1), random_term(random, random.randrange(min(depth, 2))))


def by_mpmath(term):
    if not term.args:
        return +mpmath.pi if term == PI else mpmath.mpf(term.data)
    return (UNARY | BINARY)[term.op](*map(by_mpmath, term.args))


def test_every_enclosure_holds_the_value_that_mpmath_finds():
    compared = []

    @on_random_generators(10)
    def check(random):
        for _ in range(100):
            term = random_term(random, 3)
            try:
                enclosure = numbers.value(term, {}, 64)
            except numbers.Undecided:
                continue
            with mpmath.workprec(600), ctx.workprec(600):
                expected = arb(mpmath.nstr(by_mpmath(term), 170))
                slack = arb(0, 1) * (1 + abs(expected)) / 10**60
                assert arb(enclosure).overlaps(expected + slack), term
            compared.append(term)

    check()
    assert len(compared) > 600


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (ZERO**0, 1),
        (ZERO ** (ONE / 2), 0),
        (lift(-2) ** -3, fmpq(-1, 8)),
        (lift(-1) ** (lift(10) ** 30 + 1), -1),
        ((lift(8) / 27) ** (lift(-2) / 3), fmpq(9, 4)),
        (sqrt(lift(9) / 4), fmpq(3, 2)),
        (exp(0) + log(1), 1),
        (node("floor", -PI), -4),
        (node("ceil", lift(-7) / 2), -3),
        (node("floor", 1 / TOWER), 0),
        (node("factorial", 20), int(mpmath.factorial(20))),
        (node("binomial", 30, 12), int(mpmath.binomial(30, 12))),
        (node("binomial", 3, 4) + node("binomial", 3, -1), 0),
        (node("indicator", PI > 3), 1),
    ],
    ids=repr,
)
def test_exact_values(term, expected):
    value = numbers.value(term, {}, 64)
    assert isinstance(value, fmpq)
    assert value == expected


def test_large_factorials_and_binomials_are_enclosed():
    for term, expected in [
        (node("factorial", 5000), mpmath.factorial(5000)),
        (node("binomial", 10**5, 40_000), mpmath.binomial(10**5, 40_000)),
    ]:
        assert abs(numbers.value(term, {}, 128) / arb(str(expected)) - 1) < 1e-12


@pytest.mark.parametrize(
    "term",
    [
        1 / ZERO,
        0 * (1 / ZERO),
        (1 / ZERO) ** 0,
        ZERO**-1,
        log(0),
        sqrt(-1),
        lift(-8) ** (ONE / 3),
        1 / (PI - PI),
        sqrt(PI - PI),
        node("factorial", -1),
        node("factorial", ONE / 2),
        node("binomial", -1, 0),
        node("indicator", eq(exp(log(2)), 2)),
        x,
    ],
    ids=repr,
)
def test_a_term_that_may_be_undefined_has_no_value(term):
    with pytest.raises(numbers.Undecided):
        numbers.value(term, {}, 64)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        (eq(exp(log(2)), 2), None),
        (exp(log(2)) <= 2, None),
        (exp(log(2)) < 2, None),
        (eq(1 + 1 / lift(2) ** 500, 1), False),
        (eq(PI + 1 / lift(2) ** 500, PI), None),
        (is_integer(sqrt(2) ** 2), None),
        (is_integer(sqrt(2)), False),
        (UNDEFINED | TRUE, True),
        (UNDEFINED & FALSE, False),
        (FALSE >> UNDEFINED, True),
        (UNDEFINED >> FALSE, None),
        (~UNDEFINED, None),
        (iff(UNDEFINED, UNDEFINED), None),
        (TOWER > 0, True),
        (lift(9) ** TOWER > 0, None),
        (is_integer(TOWER), None),
        (lift(2) ** (1 / lift(10) ** 30) > 1, True),
        (((lift(2) ** 40_000) ** 40_000) ** 40_000 > 1, True),
        (exp(exp(exp(exp(5)))) > 0, None),
    ],
    ids=repr,
)
def test_only_certain_truth_values_are_reported(statement, expected):
    assert numbers.truth(statement, {}, 128) is expected


def test_a_ball_is_compared_as_a_whole():
    unit = {x: arb(0, 1)}
    verdicts = [numbers.truth(claim, unit, 64) for claim in (x < 2, x < 0, eq(x, 0), x > 2, x**3 < 2)]
    assert verdicts == [True, None, None, False, True]
