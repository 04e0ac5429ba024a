import pytest
from finite_random_terms import on_random_generators
from flint import fmpq

from pac_sym.kernel import numbers
from pac_sym.terms import ONE, ZERO, conjunction, differentiate, lift, log, ne, node, sqrt, variable

x, y = variable("x"), variable("y")
STEP = fmpq(1, 2**100)


def random_function(random, depth):
    if depth == 0:
        return random.choice([x, x, x, y, lift(random.randint(-1, 3))])
    op = random.choice(["neg", "exp", "log", "sqrt", "add", "sub", "mul", "div", "pow", "integer power"])
    inner = random_function(random, depth - 1)
    if op == "integer power":
        return inner ** random.randint(-2, 3)
    if op in ("neg", "exp", "log", "sqrt"):
        return node(op, inner)
    return node(op, *random.sample([inner, random_function(random, random.randrange(depth))], 2))


def test_the_slope_matches_a_difference_quotient_wherever_the_conditions_hold():
    compared = []

    @on_random_generators(10)
    def check(random):
        for _ in range(80):
            function = random_function(random, 3)
            derivative = differentiate(function, x.data)
            point = {x: fmpq(random.randint(-4, 6), 4), y: fmpq(3, 2)}
            if not numbers.truth(conjunction(derivative.continuous + derivative.differentiable), point, 400):
                continue
            try:
                left, right = (numbers.value(function, point | {x: point[x] + h}, 400) for h in (-STEP, STEP))
            except numbers.Undecided:  # a part that does not vary with x is undefined
                continue
            slope = numbers.value(derivative.slope, point, 400)
            assert abs((right - left) / (2 * STEP) - slope) < (1 + abs(slope)) / 10**10, function
            compared.append(function)

    check()
    assert len(compared) > 400


@pytest.mark.parametrize(
    ("function", "continuous", "differentiable"),
    [
        (x**3, (), ()),
        (x**-1, (ne(x, 0),), ()),
        (y / x, (ne(x, 0),), ()),
        (0 * log(x), (x > 0,), ()),
        (sqrt(x), (x >= 0,), (x > 0,)),
        (x**y, ((x > 0) | ((x >= 0) & (y > 0)),), (x > 0,)),
        # 0^x jumps at x = 0.
        (y**x, ((y > 0) | ((y >= 0) & (x > 0)),), (y > 0,)),
    ],
    ids=repr,
)
def test_the_side_conditions(function, continuous, differentiable):
    derivative = differentiate(function, x.data)
    assert (derivative.continuous, derivative.differentiable) == (continuous, differentiable)


def test_a_part_without_the_variable_is_a_constant():
    assert differentiate(node("floor", y), x.data).slope == ZERO
    assert differentiate(x + node("abs", y), x.data).slope == ONE
