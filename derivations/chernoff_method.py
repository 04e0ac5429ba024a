from sympy import S, exp, symbols

from pac_sym.derive import *

proof = Derivation("The Chernoff method")
lam, eps, v = symbols("lam epsilon v", positive=True)
t, s, X = symbols("t", real=True), symbols("s", real=True), RandomVariable("X")

with proof.suppose(Integrable(exp(lam * X))):
    proof.say("The exponential keeps the event, and gives a variable that is never negative:")
    tail = proof.chain(Pr(X >= t)).eq(Pr(exp(lam * X) >= exp(lam * t)))
    proof.conclude(tail.le(exp(-lam * t) * Expect(exp(lam * X))))

proof.section("Sub-Gaussian variables")
sub_gaussian = ForAll(s, S.Reals, Integrable(exp(s * X)) & (Expect(exp(s * X)) <= exp(v * s**2 / 2)))
exponent = v * lam**2 / 2 - lam * eps
with proof.suppose(sub_gaussian):
    proof.say("The same argument bounds each tail:")
    upper = proof.chain(Pr(X >= eps)).le(exp(-lam * eps) * Expect(exp(lam * X))).le(exp(exponent))
    lower = proof.chain(Pr(X <= -eps)).le(exp(-lam * eps) * Expect(exp(-lam * X))).le(exp(exponent))
proof.say("We are free to pick", lam, ", so we make the exponent as small as we can:")
best = proof.minimise(lam, exponent)
with proof.suppose(sub_gaussian):
    proof.conclude(upper.left <= exp(best.right), lower.left <= exp(best.right))
