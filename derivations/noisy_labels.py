from sympy import Eq, Ne, Rational, Sum, symbols

from pac_sym.derive import *

proof = Derivation("Learning a finite class from noisy labels")
m, i = symbols("m i", integer=True, positive=True)
eps, eps1, delta = symbols("epsilon epsilon_prime delta", positive=True)
eta, eta1 = symbols("eta eta_prime", real=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h, c, h_S = SetSymbol("H"), Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)
class_share, target_share = delta / 2, delta / 2

proof.assume(delta < 1, eta > 0, eta <= eta1, eta1 < Rational(1, 2))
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

d = proof.define("d", h, Pr(Ne(h(x), y)), meaning="The rate estimates the chance of a disagreement")
proof.section("The noise leaves a margin")
with proof.fix(h, H):
    proof.say("It disagrees with a clean label when it is wrong, and with a flipped one when it is right:")
    noisy = proof.chain(d(h)).eq(r"\Pr[h(x) \ne c(x) \land \xi = 0] + \Pr[h(x) = c(x) \land \xi = 1]")
    noisy.eq(R(h) * (1 - eta) + (1 - R(h)) * eta).eq(eta + R(h) * (1 - 2 * eta))
proof.say("The target has no risk:")
riskless = proof.have(Eq(R(c), 0))
proof.have(Eq(d(c), eta), using=[noisy, riskless])
with proof.fix(h, H, R(h) > eps):
    proof.say("Such a bad hypothesis disagrees more often than the target does:")
    margin = proof.chain(d(h) - d(c)).eq(R(h) * (1 - 2 * eta))
    margin.gt(eps * (1 - 2 * eta)).ge(eps * (1 - 2 * eta1))

proof.section("The estimates are close")
flattered, slandered = d(h) - d_hat(h) > eps1, d_hat(c) - d(c) > eps1
proof.say("The sample can mislead in two ways. First, some hypothesis may look better than it is.")
with proof.fix(h, H):
    tail = proof.apply("hoeffding-risk", part=2, R=d, R_hat=d_hat, epsilon=eps1)
proof.say("Over the whole class,")
class_tail = proof.chain(Pr(Exists(h, H, flattered))).le(SumOver(h, H, Pr(flattered)))
class_tail.le(Card(H) * tail.right)
proof.say("Second, the target may look worse than it is.")
tail = proof.apply("hoeffding-risk", part=1, R=d, R_hat=d_hat, epsilon=eps1, h=c)
target_tail = proof.have(Pr(slandered) <= tail.right, using=tail)

proof.section("Close estimates keep the margin")
close = ForAll(h, H, ~flattered), ~slandered
with proof.suppose(close), proof.fix(h, H, R(h) > eps):
    gap = proof.chain(d_hat(h) - d_hat(c)).ge(d(h) - d(c) - 2 * eps1)
    gap.gt(margin.right - 2 * eps1, using=margin)
proof.say("The last inequality is strict, so it is enough that its right side is not negative.")
proof.choose_largest(eps1, gap.right >= 0)
with proof.suppose(close):
    proof.say("No bad hypothesis can then beat the target, or even tie with it, so the minimiser is good:")
    proof.have(R(h_S) <= eps, using=gap)

proof.section("The sample size")
proof.say("We allow a probability of", class_share, "for the class, and", target_share, "for the target.")
with proof.suppose(proof.solve_for(m, class_tail.right <= class_share, target_tail.right <= target_share)):
    proof.say("The learner fails only if the sample misleads in one of the two ways:")
    fails = proof.chain(Pr(R(h_S) > eps)).le(class_tail.left + target_tail.left)
    fails.le(class_tail.right + target_tail.right).le(delta)
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
