"""Seeded claims near the border of truth: known inequalities at random arguments, often slightly spoilt."""

from fractions import Fraction

from pac_sym.terms import eq, exp, iff, is_integer, lift, log, ne, node, number, sqrt, variable

x, y, n = VARIABLES = tuple(map(variable, "xyn"))
half = number(Fraction(1, 2))

# Each takes two terms, and gives a true claim followed by its assumptions.
LAWS = [
    lambda a, b: (1 + a <= exp(a),),
    lambda a, b: (log(a) <= a - 1, a > 0),
    lambda a, b: (a / (1 + a) <= log(1 + a), a > -1),
    lambda a, b: (eq(exp(a + b), exp(a) * exp(b)),),
    lambda a, b: (eq(log(a * b), log(a) + log(b)), a > 0, b > 0),
    lambda a, b: (eq(exp(log(a)), a), a > 0),
    lambda a, b: (log(a) < log(b), a > 0, a < b),
    lambda a, b: (iff(exp(-a) <= b, log(1 / b) <= a), b > 0),
    lambda a, b: ((1 - a) ** n <= exp(-a * n), a <= 1, n >= 1, is_integer(n)),
    lambda a, b: (a**b <= 1, a >= 0, a <= 1, b >= 0),
    lambda a, b: (eq(a ** (b + 1), a**b * a), a > 0),
    lambda a, b: (2 * a * b <= a**2 + b**2,),
    lambda a, b: (a * (1 - a) <= half / 2,),
    lambda a, b: (2 <= a + 1 / a, a > 0),
    lambda a, b: (eq(a * b / a, b), ne(a, 0)),
    lambda a, b: (1 / b <= 1 / a, a > 0, a <= b),
    lambda a, b: (sqrt(a + b) <= sqrt(a) + sqrt(b), a >= 0, b >= 0),
    lambda a, b: (eq(sqrt(a**2), a), a >= 0),
    lambda a, b: (eq(sqrt(a) ** 2, a), a >= 0),
    lambda a, b: ((a**2 <= b) >> (a <= sqrt(b)), b >= 0),
    lambda a, b: (node("abs", a + b) <= node("abs", a) + node("abs", b),),
    lambda a, b: (node("min", a, b) <= (a + b) / 2,),
    lambda a, b: (node("max", a, b) <= a + b, a >= 0, b >= 0),
    lambda a, b: (node("ceil", a) < a + 1,),
    lambda a, b: (node("floor", a) <= a,),
    lambda a, b: (iff(a <= n, node("ceil", a) <= n), is_integer(n)),
    lambda a, b: (n <= n**2, is_integer(n)),
    lambda a, b: (node("floor", a) + 1 <= n, is_integer(n), a < n),
    lambda a, b: (n + 1 <= 2**n, is_integer(n), n >= 0),
    lambda a, b: (1 <= node("factorial", n), is_integer(n), n >= 0),
    lambda a, b: (eq(node("binomial", n, 2), n * (n - 1) / 2), is_integer(n), n >= 0),
    lambda a, b: (exp(-a) <= 1 - a / 2, a >= 0, a <= 1),
    lambda a, b: (eq(2 * y, 2 * a), eq(y, a)),
]


def random_term(random, depth):
    if depth == 0:
        return random.choice([x, x, x, y, y, y, n, lift(1), lift(2), half])
    op = random.choice(["add", "sub", "mul", "div", "neg", "exp", "log", "sqrt", "abs", "square"])
    first = random_term(random, depth - 1)
    if op in ("add", "sub", "mul", "div"):
        return node(op, first, random_term(random, 0))
    return first**2 if op == "square" else node(op, first)


def spoilt(relation, random):
    """The relation made strict or weak, turned round, or with one side moved by very little."""
    if relation.op not in ("eq", "le", "lt"):
        if relation.op in ("iff", "implies"):
            return relation.with_args(relation.args[0], spoilt(relation.args[1], random))
        return relation
    left, right = relation.args
    small = number(Fraction(random.choice((1, -1)), 10 ** random.choice((0, 1, 3, 9, 20))))
    return random.choice(
        [
            node("lt" if relation.op == "le" else "le", left, right),
            node("lt" if relation.op == "le" else "le", left, right),
            relation.with_args(left + small, right),
            relation.with_args(left, right * (1 + small)),
            relation.with_args(right, left),
        ]
    )


def random_claim(random):
    """A claim and its assumptions."""
    a, b = (random_term(random, random.choice((0, 0, 1))) for _ in range(2))
    claim, *given = random.choice(LAWS)(a, b)
    change = random.choice(("nothing", "nothing", "claim", "claim", "assumption", "drop", "unrelated"))
    if change == "claim":
        claim = spoilt(claim, random)
    elif change == "unrelated":
        claim = node(random.choice(("le", "lt")), random_term(random, 2), random_term(random, 1))
    elif given and change != "nothing":
        dropped = given.pop(random.randrange(len(given)))
        given += [spoilt(dropped, random)] if change == "assumption" else []
    return claim, given


_TINY = Fraction(1, 10**25)
_EDGES = [Fraction(k) for k in (0, 0, 1, 1, -1, 2, -2, 3, 4)] + [
    Fraction(1, 2),
    Fraction(-1, 2),
    Fraction(1, 4),
]


def random_point(random):
    """Mostly on, or a hair away from, the places where these claims turn."""

    def coordinate():
        nudge = random.choice((0, 0, 0, 0, _TINY, -_TINY, Fraction(random.randint(-999, 999), 200)))
        return random.choice(_EDGES) + nudge

    point = {name: coordinate() for name in VARIABLES}
    if random.random() < 0.7:
        point[n] = Fraction(random.randint(-2, 6))
    if random.random() < 0.15:
        point[y] = point[x]
    return point
