from sympy import Abs, Ne, Sum, symbols

from pac_sym.derive import *

proof = Derivation("Empirical risk minimisation on a finite class")
m, i = symbols("m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h, h_S = SetSymbol("H"), Hypothesis("h"), Hypothesis("h_S", depends_on=xs)

proof.assume(delta < 1)
proof.assume(Finite(H), Card(H) >= 1)
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
proof.assume(In(h_S, H), ForAll(h, H, R_hat(h_S) <= R_hat(h)),
    meaning="Suppose that the learner minimises the empirical risk")

deviates = Abs(R_hat(h) - R(h)) >= eps / 2
proof.say("If every estimate is close, then the minimiser is nearly the best.")
with proof.suppose(ForAll(h, H, ~deviates)), proof.fix(h, H):
    proof.chain(R(h_S)).le(R_hat(h_S) + eps / 2).le(R_hat(h) + eps / 2).le(R(h) + eps)

proof.say("It remains to bound the chance that some estimate is off.")
with proof.fix(h, H):
    tail = proof.apply("hoeffding-risk", part=3, epsilon=eps / 2)
proof.say("Over the whole class,")
fails = proof.chain(Pr(Exists(h, H, R(h_S) > R(h) + eps))).le(Pr(Exists(h, H, deviates)))
fails.le(SumOver(h, H, Pr(deviates))).le(Card(H) * tail.right)
with proof.suppose(proof.solve_for(m, fails.right <= delta)):
    proof.conclude(Pr(ForAll(h, H, R(h_S) <= R(h) + eps)) >= 1 - delta)
