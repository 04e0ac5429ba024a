from sympy import Eq, Ne, Sum, log, symbols

from pac_sym.derive import *

proof = Derivation("Learning k-term DNF formulas")
n, k, m, i = symbols("n k m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
H, xs, x = SetSymbol("H"), Sample("x"), RandomVariable("x")
h, c, h_S = Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)

proof.assume(delta < 1)
proof.assume(
    Finite(H),
    Card(H) <= 3 ** (n * k),
    In(c, H),
    meaning="Suppose that the class holds the target, and that in each term each variable is plain, "
    "negated or absent",
)
proof.assume(IID(xs, x, m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target")
mistakes = Sum(Indicator(Ne(h(xs[i]), c(xs[i]))), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
proof.assume(In(h_S, H), Eq(R_hat(h_S), 0), meaning="The learner’s output fits the sample")

enough = proof.apply("consistent-finite", part=1, epsilon=eps)
proof.say("It remains to put in the size of the class:")
size = proof.chain(enough.condition.rhs).le((log(3 ** (n * k)) + log(1 / delta)) / eps)
size.eq((n * k * log(3) + log(1 / delta)) / eps)
with proof.suppose(m >= size.right):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
