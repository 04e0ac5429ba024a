from sympy import Eq, Rational, S, exp, log, symbols

from pac_sym.derive import *

proof = Derivation("Hoeffding’s lemma")
a, b, lam, u = symbols("a b lam u", real=True)
X = RandomVariable("X")

proof.assume(Eq(Pr((a <= X) & (X <= b)), 1))
proof.assume(Eq(Expect(X), 0))
mgf, bound = Expect(exp(lam * X)), exp(lam**2 * (b - a) ** 2 / 8)

proof.say("The mean is at least", a, ":")
proof.chain(a).le(Expect(X)).eq(0)
proof.say("It is also at most", b, ":")
proof.chain(b).ge(Expect(X)).eq(0)
with proof.suppose(Eq(a, b)):
    proof.say("Then", X, "is 0 with probability 1, and")
    proof.chain(mgf).le(1).eq(bound, why="equal bounds")

with proof.suppose(a < b):
    p = proof.define("p", -a / (b - a))
    proof.have((0 <= p) & (p <= 1))
    phi = proof.define("phi", u, log(1 - p + p * exp(u)) - p * u)
    with proof.fix(u, S.Reals):
        q = p * exp(u) / (1 - p + p * exp(u))
        proof.say("This function and its slope vanish at 0.")
        proof.say("Its second derivative is", q, "times 1 minus that, and so")
        proof.taylor(phi(u), u, at=0, curvature=Rational(1, 4))
    proof.say("The exponential is convex, so between", a, "and", b, "it lies below its chord:")
    chord = (b - X) / (b - a) * exp(lam * a) + (X - a) / (b - a) * exp(lam * b)
    mean = proof.chain(mgf).le(Expect(chord)).eq((1 - p) * exp(lam * a) + p * exp(lam * b))
    mean.eq(exp(phi(lam * (b - a))), why="by definition").le(bound)
proof.say("In both cases,")
proof.conclude(mgf <= bound)
