from sympy import Eq, Ne, Product, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("Consistent learners on a finite class")
m, i = symbols("m i", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
H, xs, x = SetSymbol("H"), Sample("x"), RandomVariable("x")
h, c, h_S = Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)

proof.assume(delta < 1)
proof.assume(Finite(H), Card(H) >= 1)
proof.assume(IID(xs, x, m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target")
mistakes = Sum(Indicator(Ne(h(xs[i]), c(xs[i]))), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
proof.assume(In(h_S, H) | Eq(h_S, c), meaning="The learner returns the target or a member of the class")
proof.assume(Eq(R_hat(h_S), 0), meaning="What it returns fits the sample")

B = proof.define("B", SetOf(h, H, R(h) > eps), meaning="Call these hypotheses bad")
with proof.fix(h, B):
    proof.say("It fits the sample only if it is right on every example:")
    fits = proof.chain(Pr(Eq(R_hat(h), 0))).eq(Pr(ForAll(i, Indices(1, m), Eq(h(xs[i]), c(xs[i])))))
    fits.eq(Product(Pr(Eq(h(xs[i]), c(xs[i]))), (i, 1, m))).eq((1 - R(h)) ** m)
    fits.le((1 - eps) ** m).le(exp(-m * eps))
proof.say("The target is never bad, since")
proof.have(Eq(R(c), 0))
proof.say("So the learner fails only if some bad hypothesis fits the sample:")
fails = proof.chain(Pr(R(h_S) > eps)).le(Pr(Exists(h, B, Eq(R_hat(h), 0))))
fails.le(SumOver(h, B, Pr(Eq(R_hat(h), 0)))).le(Card(B) * exp(-m * eps)).le(Card(H) * exp(-m * eps))

with proof.suppose(proof.solve_for(m, fails.right <= delta)):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
proof.choose_smallest(eps, fails.right <= delta)
proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
