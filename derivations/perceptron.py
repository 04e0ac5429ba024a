from sympy import Eq, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The perceptron’s mistake bound")
M, t = symbols("M t", integer=True, nonnegative=True)
d, (gamma, r) = symbols("d", integer=True, positive=True), symbols("gamma r", positive=True)
u, w, x, y, mistakes = Vector("u", d), Vectors("w", d), Vectors("x", d), Sequence("y"), Indices(1, M)

proof.assume(ForAll(t, mistakes, In(y[t], {-1, 1}) & (Norm(x[t]) <= r)))
proof.assume(Norm(u) <= 1, ForAll(t, mistakes, y[t] * Inner(u, x[t]) >= gamma),
    meaning="Suppose that some direction separates these examples with a margin")
proof.assume(ForAll(t, mistakes, y[t] * Inner(w[t - 1], x[t]) <= 0),
    meaning="Suppose also that the perceptron errs on every one")
proof.assume(Eq(w[0], 0), ForAll(t, mistakes, Eq(w[t], w[t - 1] + y[t] * x[t])),
    meaning="Let it add each to its weights")

with proof.fix(t, mistakes):
    proof.say("A mistake turns the weights towards the separator:")
    proof.chain(Inner(u, w[t])).eq(Inner(u, w[t - 1]) + y[t] * Inner(u, x[t])).ge(Inner(u, w[t - 1]) + gamma)
    proof.say("It does not make them much longer:")
    length = proof.chain(Norm(w[t]) ** 2)
    length.eq(Norm(w[t - 1]) ** 2 + 2 * y[t] * Inner(w[t - 1], x[t]) + Norm(x[t]) ** 2)
    length.le(Norm(w[t - 1]) ** 2 + r**2)
proof.say("We add up over the mistakes.")
proof.have(Inner(u, w[M]) >= M * gamma)
proof.have(Norm(w[M]) ** 2 <= M * r**2)
proof.say("The first grows faster than the second allows:")
proof.chain(M * gamma).le(Inner(u, w[M])).le(Norm(u) * Norm(w[M])).le(r * sqrt(M))
proof.conclude(M <= r**2 / gamma**2)
