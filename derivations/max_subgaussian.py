from sympy import Abs, S, Sum, exp, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The maximum of sub-Gaussian variables")
n, i = symbols("n i", integer=True, positive=True)
sigma, lam = symbols("sigma lam", positive=True)
X, indices, s = Sample("X"), Indices(1, n), symbols("s", real=True)

is_light = Integrable(exp(s * X[i])) & (Expect(exp(s * X[i])) <= exp(s**2 * sigma**2 / 2))
proof.assume(ForAll(i, indices, ForAll(s, S.Reals, is_light)),
    meaning="Suppose that each is sub-Gaussian, though they may depend on each other")
largest, soft = Sup(i, indices, X[i]), Sum(exp(lam * X[i]), (i, 1, n))

with proof.fix(i, indices):
    proof.have(Abs(X[i]) <= exp(X[i]) + exp(-X[i]))
    proof.have(Integrable(X[i]))
proof.say("The largest is at most the sum of their sizes, so")
proof.conclude(Integrable(largest))
with proof.fix(lam, S.Reals):
    proof.say("The largest of some positive numbers is at most their sum:")
    proof.have(exp(lam * largest) <= soft)
    moment = proof.chain(exp(lam * Expect(largest))).le(Expect(exp(lam * largest))).le(Expect(soft))
    moment.eq(Sum(Expect(exp(lam * X[i])), (i, 1, n))).le(n * exp(lam**2 * sigma**2 / 2))
    proof.say("Taking logarithms,")
    proof.have(Expect(largest) <= log(n) / lam + lam * sigma**2 / 2)
proof.say("We pick", lam, "so as to make the two terms equal, or take a limit if the first is 0:")
proof.conclude(Expect(largest) <= sigma * sqrt(2 * log(n)))
