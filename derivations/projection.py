from sympy import Interval, symbols

from pac_sym.derive import *

proof = Derivation("A projection brings no point further")
d, s = symbols("d", integer=True, positive=True), symbols("s", real=True)
W, (a, b, p, u, v) = VectorSet("W", d), (Vector(name, d) for name in "abpuv")

is_convex = ForAll(a, W, ForAll(b, W, ForAll(s, Interval(0, 1), In(s * a + (1 - s) * b, W))))
proof.assume(is_convex, In(u, W))
proof.assume(In(p, W), ForAll(a, W, Norm(p - v) <= Norm(a - v)),
    meaning="Let the projection be the nearest member of the set")

with proof.fix(s, Interval(0, 1)):
    proof.say("A step from the projection towards the point stays in the set, and so comes no nearer:")
    proof.have(In(s * u + (1 - s) * p, W))
    step = proof.chain(Norm(p - v) ** 2).le(Norm(s * u + (1 - s) * p - v) ** 2)
    step.eq(Norm(p - v) ** 2 + 2 * s * Inner(p - v, u - p) + s**2 * Norm(u - p) ** 2)
proof.say("The step may be as short as we like, so")
proof.have(Inner(p - v, u - p) >= 0)
far = proof.chain(Norm(v - u) ** 2).eq(Norm(p - v) ** 2 + 2 * Inner(p - v, u - p) + Norm(p - u) ** 2)
proof.conclude(far.ge(Norm(p - u) ** 2))
