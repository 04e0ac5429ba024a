from sympy import Abs, Ne, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("The empirical risk concentrates")
m, i = symbols("m i", integer=True, positive=True)
eps = symbols("epsilon", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
h = Hypothesis("h")

proof.assume(IID((xs, ys), (x, y), m))
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk of a hypothesis that is fixed in advance")
R_hat = proof.define("R_hat", h, mistakes / m, meaning="Its empirical risk")

proof.say("Each example has the law of the test point, so the empirical risk is unbiased:")
mean = proof.chain(Expect(R_hat(h))).eq(Sum(Expect(Indicator(Ne(h(xs[i]), ys[i]))), (i, 1, m)) / m)
mean.eq(Sum(Pr(Ne(h(xs[i]), ys[i])), (i, 1, m)) / m).eq(R(h))

S = proof.define("S_m", mistakes, meaning="Count the mistakes")
proof.say("This is a sum of", m, "independent terms, each between 0 and 1, and its mean is")
proof.chain(Expect(S)).eq(m * Expect(R_hat(h))).eq(m * R(h))
proof.say("A deviation of", eps, "in the empirical risk is a deviation of", m * eps, "in the sum:")
upper = proof.chain(Pr(R_hat(h) - R(h) >= eps)).eq(Pr(S - Expect(S) >= m * eps))
upper.le(r"\exp\left(-\frac{2(m\epsilon)^2}{\sum_{i=1}^m (1-0)^2}\right)").eq(exp(-2 * m * eps**2))
proof.say("The lower tail goes the same way:")
lower = proof.chain(Pr(R_hat(h) - R(h) <= -eps)).eq(Pr(S - Expect(S) <= -m * eps)).le(exp(-2 * m * eps**2))
proof.say("A deviation in either direction lies in one of the two tails:")
both = proof.chain(Pr(Abs(R_hat(h) - R(h)) >= eps)).le(upper.left + lower.left).le(upper.right + lower.right)

proof.conclude(upper, lower, both)
