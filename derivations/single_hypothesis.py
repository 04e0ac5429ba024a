from sympy import Abs, Ne, Sum, symbols

from pac_sym.derive import *

proof = Derivation("The risk of a single hypothesis")
m, i = symbols("m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
h = Hypothesis("h")

proof.assume(delta < 1)
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk of a hypothesis that is fixed in advance")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="Its empirical risk")

tail = proof.apply("hoeffding-risk", part=3, epsilon=eps)
proof.say("We want this to be at most", delta, ".")
proof.choose_smallest(eps, tail.right <= delta)
proof.say("The risk can exceed its estimate by more than", eps, "only if the two differ by that much:")
proof.chain(Pr(R(h) > R_hat(h) + eps)).le(Pr(Abs(R_hat(h) - R(h)) >= eps)).le(delta)
proof.conclude(Pr(R(h) <= R_hat(h) + eps) >= 1 - delta)
