from sympy import Function, Ne, Sum, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("Occam’s razor")
m, i = symbols("m i", integer=True, positive=True)
delta, p = symbols("delta", positive=True), Function("p")
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h, g = SetSymbol("H"), Hypothesis("h"), Hypothesis("g")

proof.assume(delta < 1)
proof.assume(Countable(H), ForAll(h, H, p(h) > 0), meaning="A weight, fixed in advance")
proof.assume(Summable(h, H, p(h)), SumOver(h, H, p(h)) <= 1)
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")

width = sqrt((log(1 / p(h)) + log(1 / delta)) / (2 * m))
eps = proof.define("epsilon", h, width, meaning="A lighter hypothesis is allowed a larger error")
misleads = R(h) > R_hat(h) + eps(h)
with proof.fix(h, H):
    proof.say("This error is positive, because")
    proof.chain(p(h)).le(SumOver(g, H, p(g))).le(1)
    tail = proof.apply("hoeffding-risk", part=2, epsilon=eps(h))
    proof.chain(Pr(misleads)).le(tail.right).eq(delta * p(h))
proof.say("Each hypothesis has used up its own share of", delta, ":")
fails = proof.chain(Pr(Exists(h, H, misleads))).le(SumOver(h, H, Pr(misleads)))
fails.le(SumOver(h, H, delta * p(h))).eq(delta * SumOver(h, H, p(h)), why="linearity").le(delta)
proof.conclude(Pr(ForAll(h, H, R(h) <= R_hat(h) + width)) >= 1 - delta)
