from sympy import Abs, Ne, Sum, symbols

from pac_sym.derive import *

proof = Derivation("Hold-out validation")
n, i = symbols("n i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
xs, ys, x, y = Sample("x", "V"), Sample("y", "V"), RandomVariable("x", "D"), RandomVariable("y", "D")
h, h_S = Hypothesis("h"), Hypothesis("h_S", depends_on="S")

proof.assume(delta < 1)
proof.assume(IID((xs, ys), (x, y), n), meaning="The held-out sample, which the learner never sees")
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, n))
R_hat = proof.define("R_hat", h, mistakes / n, meaning="The held-out error")
gap = Abs(R_hat(h_S) - R(h_S))

proof.say("Once the training sample is given, the learned hypothesis is fixed.")
tail = proof.apply("hoeffding-risk", part=3, h=h_S, m=n, epsilon=eps, over=(xs, x))
proof.say("This holds for every training sample, and so on average:")
fails = proof.chain(Pr(gap >= eps)).eq(Expect(tail.left)).le(tail.right)
with proof.suppose(proof.solve_for(n, fails.right <= delta)):
    proof.conclude(Pr(gap <= eps) >= 1 - delta)
proof.choose_smallest(eps, fails.right <= delta)
proof.conclude(Pr(gap <= eps) >= 1 - delta)
