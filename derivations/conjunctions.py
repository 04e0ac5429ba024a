from sympy import Eq, Ne, Sum, log, symbols

from pac_sym.derive import *

proof = Derivation("Learning conjunctions")
n, m, i = symbols("n m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
C, xs, x = SetSymbol("C"), Sample("x"), RandomVariable("x")
h, c, h_S = Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)

proof.assume(delta < 1)
proof.assume(
    Finite(C),
    Eq(Card(C), 3**n + 1),
    In(c, C),
    meaning="Suppose that the class holds the target, and consists of the conjunctions, in which each "
    "variable is plain, negated or absent, and of one that is always false",
)
proof.assume(IID(xs, x, m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target")
mistakes = Sum(Indicator(Ne(h(xs[i]), c(xs[i]))), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
proof.assume(In(h_S, C), Eq(R_hat(h_S), 0), meaning="The learner’s output fits the sample")

H = proof.define(
    "H", SetOf(h, C, Ne(h, c)), meaning="The target cannot be bad, so we need only count the others"
)
proof.say("Leaving it out makes up for the always-false conjunction:")
proof.have(Eq(Card(H), 3**n))
enough = proof.apply("consistent-finite", part=1, epsilon=eps)
proof.say("It remains to put in the size of the class:")
size = proof.chain(enough.condition.rhs).eq((n * log(3) + log(1 / delta)) / eps)
with proof.suppose(m >= size.right):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
