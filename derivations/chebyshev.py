from sympy import Abs, symbols

from pac_sym.derive import *

proof = Derivation("Chebyshev’s inequality")
t, X = symbols("t", positive=True), RandomVariable("X")

proof.assume(Integrable(X))
deviation = X - Expect(X)
proof.assume(Integrable(deviation**2))

proof.say("Squaring keeps the event, and gives a variable that is never negative:")
tail = proof.chain(Pr(Abs(deviation) >= t)).eq(Pr(deviation**2 >= t**2)).le(Var(X) / t**2)
proof.conclude(tail, Pr(Abs(deviation) < t) >= 1 - tail.right)
