from sympy import Abs, Ne, Sum, symbols

from pac_sym.derive import *

proof = Derivation("A uniform bound for a finite class")
m, i = symbols("m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h = SetSymbol("H"), Hypothesis("h")

proof.assume(delta < 1)
proof.assume(Finite(H), Card(H) >= 1)
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")

with proof.fix(h, H):
    tail = proof.apply("hoeffding-risk", part=3, epsilon=eps)
proof.say("We do not know which hypothesis will be used, so we pay for all of them:")
deviates = Abs(R_hat(h) - R(h)) >= eps
fails = proof.chain(Pr(Exists(h, H, deviates))).le(SumOver(h, H, Pr(deviates))).le(Card(H) * tail.right)
proof.say("We want this to be at most", delta, ".")
proof.choose_smallest(eps, fails.right <= delta)
proof.conclude(Pr(ForAll(h, H, R(h) <= R_hat(h) + eps)) >= 1 - delta)
