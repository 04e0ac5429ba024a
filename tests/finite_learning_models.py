"""The hypotheses of the standard learning models, as raw terms."""

from pac_sym.terms import (
    ONE,
    REALS,
    Sort,
    Symbol,
    always,
    bind,
    eq,
    forall,
    is_integer,
    member,
    ne,
    node,
    pr,
    variable,
)

TEST_POINT, SAMPLE = frozenset({"x"}), frozenset({"S"})
m, n, eps, delta, eta, eta_prime, h, c, g, i = map(
    variable, ["m", "n", "eps", "delta", "eta", "eta_prime", "h", "c", "g", "i"]
)
H = Symbol("H", Sort.SET)()
x, y, xi = (Symbol(name, sources=TEST_POINT)() for name in ("x", "y", "xi"))
x_i, y_i = (Symbol(name, arity=1, sources=SAMPLE)(i) for name in "xy")
h_S = Symbol("h_S", sources=SAMPLE)()
R, d = Symbol("R", arity=1), Symbol("d", arity=1)
R_hat, d_hat = (Symbol(name, arity=1, sources=SAMPLE) for name in ("R_hat", "d_hat"))
INDICES = node("range", 1, m)


def at(hypothesis, point):
    return node("at", hypothesis, point)


def binary(label):
    return always(eq(label, 0) | eq(label, 1))


def frequency(event):
    return bind("sum", i.data, INDICES, node("indicator", event)) / m


def for_all_reals(statement):
    return forall(g.data, REALS, statement)


def drawn(copy, original):
    return [
        bind("independent", i.data, INDICES, copy),
        forall(i.data, INDICES, node("same_law", copy, original)),
    ]


BASICS = [
    is_integer(m),
    m >= 1,
    0 < eps,
    eps < 1,
    node("finite", H),
    member(h, H),
    forall(g.data, H, binary(at(g, x))),
    for_all_reals(eq(R(g), pr(ne(at(g, x), at(c, x))))),
]
NOISELESS = [
    *BASICS,
    *drawn(x_i, x),
    always(for_all_reals(eq(R_hat(g), frequency(ne(at(g, x_i), at(c, x_i)))))),
]
CONSISTENT = [*NOISELESS, member(c, H), always(member(h_S, H)), always(eq(R_hat(h_S), 0))]
ERM = [*NOISELESS, always(member(h_S, H)), always(forall(g.data, H, R_hat(h_S) <= R_hat(g)))]
NOISY = [
    *BASICS,
    member(c, H),
    binary(y),
    always(eq(xi, node("indicator", ne(y, at(c, x))))),
    node("independent_of", x, xi),
    eq(pr(ne(y, at(c, x))), eta),
    0 < eta,
    eta <= eta_prime,
    eta_prime < ONE / 2,
    for_all_reals(eq(d(g), pr(ne(at(g, x), y)))),
    *drawn(node("pair", x_i, y_i), node("pair", x, y)),
    always(for_all_reals(eq(d_hat(g), frequency(ne(at(g, x_i), y_i))))),
    always(member(h_S, H)),
    always(forall(g.data, H, d_hat(h_S) <= d_hat(g))),
]
