from sympy import Eq, Function, exp, log

from pac_sym.derive import *

proof = Derivation("A change of measure")
H, h, P, Q, f = SetSymbol("H"), Hypothesis("h"), Function("P"), Function("Q"), Function("f")

proof.assume(Finite(H), ForAll(h, H, P(h) > 0), Eq(SumOver(h, H, P(h)), 1))
proof.assume(ForAll(h, H, Q(h) >= 0), Eq(SumOver(h, H, Q(h)), 1))
Z = proof.define("Z", SumOver(h, H, P(h) * exp(f(h))))
proof.have(Z > 0)
ratio = P(h) * exp(f(h)) / Z
with proof.fix(h, H, Q(h) > 0):
    proof.say("A logarithm lies below its tangent at 1:")
    gap = proof.chain(Q(h) * (f(h) - log(Q(h) / P(h)) - log(Z))).eq(Q(h) * log(ratio / Q(h)))
    gap.le(ratio - Q(h))
proof.say("Where the new weight is 0, the last of these is positive. So we may add up over the whole set:")
proof.chain(SumOver(h, H, Q(h) * f(h)) - KL(Q, P, H) - log(Z)).le(SumOver(h, H, gap.right)).eq(0)
proof.conclude(SumOver(h, H, Q(h) * f(h)) <= KL(Q, P, H) + log(Z))
