from sympy import Interval, Sum, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("Online gradient descent")
T, d, t = symbols("T d t", integer=True, positive=True)
(eta, D, G), s = symbols("eta D G", positive=True), symbols("s", real=True)
W, (a, b, u), rounds = VectorSet("W", d), (Vector(name, d) for name in "abu"), Indices(1, T)
w, g, f = Vectors("w", d), Vectors("g", d), Sequence("f")

is_convex = ForAll(a, W, ForAll(b, W, ForAll(s, Interval(0, 1), In(s * a + (1 - s) * b, W))))
proof.assume(is_convex, In(u, W), In(w[1], W),
    meaning="The comparator and the first iterate")
proof.assume(Norm(w[1] - u) <= D)
is_below = ForAll(a, W, f[t](a) >= f[t](w[t]) + Inner(g[t], a - w[t]))
proof.assume(ForAll(t, rounds, is_below & (Norm(g[t]) <= G)),
    meaning="Suppose that each loss has a bounded subgradient at the iterate")
stepped = w[t] - eta * g[t]
is_nearest = In(w[t + 1], W) & ForAll(a, W, Norm(w[t + 1] - stepped) <= Norm(a - stepped))
proof.assume(ForAll(t, rounds, is_nearest),
    meaning="Let each step go against the subgradient, and be projected onto the set")

loss, drop = f[t](w[t]) - f[t](u), (Norm(w[t] - u) ** 2 - Norm(w[t + 1] - u) ** 2) / (2 * eta)
with proof.fix(t, rounds):
    proof.apply("projection", p=w[t + 1], v=stepped)
    near = proof.chain(Norm(w[t + 1] - u) ** 2).le(Norm(stepped - u) ** 2)
    near.eq(Norm(w[t] - u) ** 2 - 2 * eta * Inner(g[t], w[t] - u) + eta**2 * Norm(g[t]) ** 2)
    proof.say("So a round with a large regret brings the iterate nearer to the comparator:")
    proof.chain(loss).le(Inner(g[t], w[t] - u)).le(drop + eta * G**2 / 2)
regret = proof.chain(Sum(loss, (t, 1, T))).le(Sum(drop + eta * G**2 / 2, (t, 1, T)))
regret.eq((Norm(w[1] - u) ** 2 - Norm(w[T + 1] - u) ** 2) / (2 * eta) + eta * T * G**2 / 2)
regret.le(D**2 / (2 * eta) + eta * T * G**2 / 2)
proof.minimise(eta, regret.right)
proof.conclude(regret.left <= D * G * sqrt(T))
