"""On random claims, every proof that the search plans is accepted by the kernel, and is of something true."""

import random

import pytest
from flint import fmpq
from real_claims import proof_of

from pac_sym.kernel import numbers
from pac_sym.terms import definedness, eq, is_integer, lift, ne, node, variable

x, y, n = map(variable, "xyn")
UNARY = ["exp", "log", "sqrt", "abs", "floor", "ceil", "neg"]
BINARY = ["add", "add", "sub", "mul", "mul", "div", "min", "max"]


def random_term(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([x, x, y, n, lift(rng.randint(0, 3)), node("factorial", n), node("binomial", n, 2)])
    a, b = random_term(rng, depth - 1), random_term(rng, depth - 1)
    power = a ** rng.choice([2, 3, -1, n, y, lift(1) / 3])
    return rng.choice([node(rng.choice(UNARY), a), node(rng.choice(BINARY), a, b), power])


@pytest.mark.thorough
def test_planned_proofs_go_through():
    proved = 0
    for seed in range(160):
        rng = random.Random(seed)
        facts = [is_integer(n), n >= rng.randint(0, 2)]
        for v in (x, y):
            facts += rng.choice([[v > 0], [v >= 1], [v >= 0, v <= 1], [v < 0], [ne(v, 0)], []])
        left, right = random_term(rng, 3), random_term(rng, 2)
        facts.append(definedness(left <= right))
        draws = [{v: fmpq(rng.randint(-8, 16), 1 if v is n else 8) for v in (x, y, n)} for _ in range(60)]
        points = [p for p in draws if all(numbers.truth(fact, p, 64) for fact in facts)]
        for goal in (eq(left, right), left < right, right <= left):
            plausible = all(numbers.truth(goal, point, 64) is not False for point in points)
            if (plausible or seed % 8 == 0) and proof_of(goal, facts, work=60):
                assert plausible, goal
                proved += 1
    assert proved > 40
