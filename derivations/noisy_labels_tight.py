from sympy import Eq, Ne, Product, Rational, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("Learning from noisy labels, at the fast rate")
m, i = symbols("m i", integer=True, positive=True)
eps, delta, lam = symbols("epsilon delta lam", positive=True)
eta, eta1 = symbols("eta eta_prime", real=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h, c, h_S = SetSymbol("H"), Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)

proof.assume(delta < 1, eta >= 0, eta <= eta1, eta1 > 0, eta1 < Rational(1, 2))
proof.assume(Finite(H), In(c, H), meaning="The class holds the target")
proof.assume(In(y, {0, 1}), ForAll(h, H, In(h(x), {0, 1})), meaning="The labels are binary")
xi = proof.define("xi", Indicator(Ne(y, c(x))), meaning="The noise, which tells whether the label is flipped")
proof.assume(Eq(Pr(Eq(xi, 1)), eta), IndependentOf(xi, x))
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
d_hat = proof.define("d_hat", h, mistakes / m, meaning="The rate of disagreement with the sample")
proof.assume(In(h_S, H), ForAll(h, H, d_hat(h_S) <= d_hat(h)),
    meaning="Suppose that the learner minimises this rate")

u, v = symbols("u v", real=True)
lead = Indicator(Ne(c(u), v)) - Indicator(Ne(h(u), v))
Z = proof.define("Z", h, u, v, lead, meaning="We score a hypothesis against the target, example by example")
factor = (1 - eta1) * exp(-lam) + eta1 * exp(lam)
proof.section("One example")
with proof.fix(h, H):
    loses, wins = (Ne(h(x), c(x)) & Eq(xi, flip) for flip in (0, 1))
    proof.say("Where it differs from the target, it scores −1 on a clean label:")
    proof.have(Eq(Pr(loses), R(h) * (1 - eta)))
    proof.say("It scores 1 there on a flipped label:")
    proof.have(Eq(Pr(wins), R(h) * eta))
    proof.say("Elsewhere it scores 0. So")
    cases = 1 + (exp(-lam) - 1) * Indicator(loses) + (exp(lam) - 1) * Indicator(wins)
    one = proof.chain(Expect(exp(lam * Z(h, x, y)))).eq(Expect(cases), why="by cases")
    one.eq(1 - R(h) * (1 - factor.subs(eta1, eta))).le(1 - R(h) * (1 - factor))
proof.say("We pick", lam, "so as to make this as small as we can:")
margin = 1 - proof.minimise(lam, factor).right

proof.section("The whole sample")
B = proof.define("B", SetOf(h, H, R(h) > eps), meaning="Call these hypotheses bad")
ties, score = d_hat(h) <= d_hat(c), Z(h, xs[i], ys[i])
with proof.fix(h, B):
    proof.chain(one.left).le(1 - eps * margin).le(exp(-eps * margin))
    tail = proof.apply("chernoff-method", part=1, X=Sum(score, (i, 1, m)), t=0)
    proof.say("That bounds the chance that it ties with the target, or beats it:")
    bad = proof.chain(Pr(ties)).eq(tail.left).le(tail.right).eq(Product(Expect(exp(lam * score)), (i, 1, m)))
    bad.eq(one.left**m).le(exp(-m * eps * margin))
proof.say("The learner fails only if some bad hypothesis does so:")
fails = proof.chain(Pr(R(h_S) > eps)).le(Pr(Exists(h, B, ties))).le(SumOver(h, B, Pr(ties)))
fails.le(Card(B) * bad.right).le(Card(H) * bad.right)
with proof.suppose(proof.solve_for(m, fails.right <= delta)):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
