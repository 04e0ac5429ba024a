from sympy import Implies, S, exp, symbols

from pac_sym.derive import *

proof = Derivation("The Chernoff method")
lam, eps, v = symbols("lam epsilon v", positive=True)
t, s, X = symbols("t", real=True), symbols("s", real=True), RandomVariable("X")

with proof.suppose(Integrable(exp(lam * X))):
    proof.say("The exponential keeps the event, and gives a variable that is never negative:")
    tail = proof.chain(Pr(X >= t)).eq(Pr(exp(lam * X) >= exp(lam * t)))
    proof.conclude(tail.le(exp(-lam * t) * Expect(exp(lam * X))))

proof.section("Sub-Gaussian variables")
light_above, light_below = (
    ForAll(s, S.Reals, Implies(s > 0, Integrable(growth) & (Expect(growth) <= exp(v * s**2 / 2))))
    for growth in (exp(s * X), exp(-s * X))
)
exponent = v * lam**2 / 2 - lam * eps
with proof.suppose(light_above):
    proof.say("The same argument bounds the upper tail:")
    upper = proof.chain(Pr(X >= eps)).le(exp(-lam * eps) * Expect(exp(lam * X))).le(exp(exponent))
with proof.suppose(light_below):
    proof.say("It bounds the lower tail too:")
    lower = proof.chain(Pr(X <= -eps)).le(exp(-lam * eps) * Expect(exp(-lam * X))).le(exp(exponent))
proof.say("We are free to pick", lam, ", so we make the exponent as small as we can:")
best = proof.minimise(lam, exponent)
with proof.suppose(light_above):
    proof.conclude(upper.left <= exp(best.right))
with proof.suppose(light_below):
    proof.conclude(lower.left <= exp(best.right))
