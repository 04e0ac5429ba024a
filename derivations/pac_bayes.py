from sympy import Eq, Function, Implies, Lambda, Ne, S, Sum, exp, log, symbols

from pac_sym.derive import *

proof = Derivation("The PAC-Bayes bound")
m, i = symbols("m i", integer=True, positive=True)
lam, delta = symbols("lam delta", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h, P, Q = SetSymbol("H"), Hypothesis("h"), Function("P"), Hypothesis("Q")

proof.assume(delta < 1)
proof.assume(Finite(H), ForAll(h, H, P(h) > 0), Eq(SumOver(h, H, P(h)), 1),
    meaning="The prior")
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")

gap, moment = R(h) - R_hat(h), exp(lam**2 / (8 * m))
Z = proof.define("Z", SumOver(h, H, P(h) * exp(lam * gap)), meaning="This does not depend on the posterior")
with proof.fix(h, H):
    proof.have(Expect(exp(lam * gap)) <= moment)
proof.chain(Expect(Z)).eq(SumOver(h, H, P(h) * Expect(exp(lam * gap)))).le(moment)
proof.say("So it is seldom large:")
proof.chain(Pr(Z >= moment / delta)).le(delta * Expect(Z) / moment).le(delta)

is_posterior = ForAll(h, H, Q(h) >= 0) & Eq(SumOver(h, H, Q(h)), 1)
true, seen = SumOver(h, H, Q(h) * R(h)), SumOver(h, H, Q(h) * R_hat(h))
holds = true <= seen + (KL(Q, P, H) + log(1 / delta)) / lam + lam / (8 * m)
with proof.suppose(Z < moment / delta), proof.fix(Q, S.Reals, is_posterior):
    proof.say("We pay for the change from the prior to this posterior with their divergence:")
    paid = proof.apply("change-of-measure", Q=Lambda(h, Q(h)), f=Lambda(h, lam * gap))
    change = proof.chain(lam * (true - seen)).eq(paid.left, using=[]).le(KL(Q, P, H) + log(Z), using=paid)
    change.le(KL(Q, P, H) + log(1 / delta) + lam**2 / (8 * m))
    proof.have(holds)
proof.conclude(Pr(ForAll(Q, S.Reals, Implies(is_posterior, holds))) >= 1 - delta)
