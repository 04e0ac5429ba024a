"""Random formulas for the symbols of an axiom: functions, sequences and infinite sets.

A recipe makes the side conditions likely, and never certain, so that an axiom that lacks one can be caught.
Whether they hold is left to the evaluator.
"""

from fractions import Fraction

from pac_sym.terms import INTEGERS, ONE, REALS, ZERO, bind, eq, exp, expect, lift, node, number, variable

x, y = variable("x"), variable("y")  # a formula's first and second argument
_HALF = ONE / 2


def small(random):
    return number(random.choice([-2, -1, 0, 1, 1, 2, 3, Fraction(1, 2), Fraction(-3, 2)]))


def polynomial(random):
    return small(random) + random.choice([ZERO, x, x, x**2, x**3 - x]) * small(random)


def stretch(random):
    return node("indicator", (small(random) - 1 <= x) & (x <= small(random) + 2))


def function(random):
    return random.choice(
        [
            polynomial(random),
            polynomial(random) * stretch(random),
            polynomial(random) * stretch(random) + small(random) * stretch(random),
            polynomial(random) * exp(-node("abs", x)),
            small(random) * exp(-x),
            node("abs", x - small(random)),
        ]
    )


def smooth(random):
    return random.choice([polynomial(random), polynomial(random) * exp(-x), x * polynomial(random)])


def sequence(random):
    ratio = random.choice([_HALF, _HALF, _HALF, ONE / 3, ONE / 3, -_HALF, ONE, lift(2)])
    tail = random.choice([small(random), ONE, x**2, x - 2]) * ratio**x
    return tail + random.choice([ZERO, ZERO, small(random) * stretch(random)])


def those(condition, numbers=REALS):
    return bind("setof", x.data, numbers, condition)


def region(random):
    low = small(random)
    bounded = node("interval", low, low + random.randint(0, 3))
    return random.choice([bounded, bounded, bounded, those(low <= x), those(x <= low), REALS])


def mostly(random, usual, other):
    return usual if random.random() < 0.8 else other


def with_x(value, formula):
    return value if formula == x else formula.with_args(*(with_x(value, arg) for arg in formula.args))


def series(random, *_):
    f, first = sequence(random), random.randint(-1, 2)
    return {
        "f": f,
        "g": random.choice([f, 2 * f, f + _HALF**x, sequence(random)]),
        "I": those(first <= x, INTEGERS),
        "J": those(first - random.randint(-1, 2) <= x, INTEGERS),
        "P": random.choice([x > small(random), x <= small(random), ~eq(x, 2)]),
        "b": 5 * small(random),
        "k": mostly(random, lift(first), _HALF),
    }


def shifted_series(random, *_):
    first, step = random.randint(-1, 2), random.randint(-2, 2)
    return {
        "f": sequence(random),
        "g": x + step,
        "h": mostly(random, x - step, x),
        "I": those(first <= x, INTEGERS),
        "J": those(first + step + mostly(random, 0, random.choice([-1, 1])) <= x, INTEGERS),
    }


def integrals(random, *_):
    f = function(random)
    g = random.choice([f, 2 * f, f + stretch(random), function(random)])
    return {"f": f, "g": g, "I": region(random), "b": 3 * small(random)}


def split(random, *_):
    whole, cut = region(random), small(random)
    left, right = (cut + random.choice([0, 0, 0, -1, 1]) for _ in range(2))
    below, above = (mostly(random, whole, REALS) for _ in range(2))
    sides = {"J": those(x <= left, below), "L": those(random.choice([right <= x, right < x]), above)}
    return {"f": function(random), "I": whole, "c": cut, **sides}


def substitution(random, *_):
    whole, a, b = region(random), small(random), lift(random.randint(-1, 2))
    inside = mostly(random, those(node("member", a * x + b, whole)), whole)
    return {"f": function(random), "I": whole, "J": inside, "a": a, "b": b}


def primitive(random, *_):
    f = random.choice([smooth(random), smooth(random), function(random), small(random) + 1 / x**2])
    slope = bind("derivative", y.data, x, with_x(y, f))
    return {"f": f, "g": mostly(random, slope, polynomial(random))}


def curve(random, *_):
    a = small(random)
    return {"a": a, "f": random.choice([smooth(random), function(random), node("abs", x - a)])}


def nearby(random, *_):
    g, a = smooth(random), small(random)
    far = node("indicator", (x - a) ** 2 >= random.choice([1, 4, 9]))
    return {"g": g, "a": a, "f": g + mostly(random, far, x - a) * polynomial(random)}


def smooth_family(random, *_):
    return {"u": x * with_x(y, smooth(random)) + y ** (x + 1)}


def density(random, *_):
    """X is a rising function of a uniform x, with one slope on each half of [0, 1]."""
    low, first, second = lift(random.randint(-3, 1)), random.randint(1, 3), random.randint(1, 3)
    middle, high = low + _HALF * first, low + _HALF * (first + second)
    left, right = (node("indicator", (a <= x) & (x < b)) for a, b in ((low, middle), (middle, high)))
    return {
        "X": low + first * node("min", x, _HALF) + second * node("max", x - _HALF, 0),
        "g": mostly(random, left / first + right / second, left),
        "f": random.choice([polynomial(random), polynomial(random) * stretch(random)]),
    }


def blocks(random, *_):
    return {"u": random.choice([x, y, y, y, 2 - y, ONE])}


def frozen_mean(random, symbols, over):
    return {"g": mostly(random, expect(symbols["u"](symbols["X"](), x), over), x)}


def relabelling(random, *_):
    return {"g": random.choice([x, 2 - x, node("min", x, 1)]), "h": random.choice([x, 2 - x])}


def placing(random, *_):
    return {"f": random.choice([x, 2 - x, node("min", x, 1), node("abs", x - 1), ONE])}


def right_inverse(random, symbols, over):
    size = lift(random.randint(1, 3))
    rows = node("range", 1, size)
    matrix = bind("tuple", x.data, rows, bind("tuple", y.data, rows, symbols["u"](x, y)))
    return {"n": size, "w": node("at", node("at", node("inverse", size, matrix), x), y)}
