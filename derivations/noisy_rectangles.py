from sympy import Eq, Function, Implies, Ne, Product, exp, symbols

from pac_sym.derive import *

proof = Derivation("Learning rectangles when positive labels may be flipped")
m, i, j = symbols("m i j", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
eta, eta1 = symbols("eta eta_prime", real=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "D"), RandomVariable("y", "D")
h, c, h_S = Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)
xi, depth, width = RandomVariable("xi", "D"), Function("d"), Sequence("w")
sides, sample = Indices(1, 4), Indices(1, m)

proof.assume(delta < 1, eta >= 0, eta <= eta1, eta1 < 1)
proof.assume(Eq(Pr(Eq(xi, 1)), eta), IndependentOf(xi, x))
proof.assume(Eq(y, Indicator(Eq(c(x), 1) & Ne(xi, 1))), meaning="The noise flips positive labels only")
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target rectangle")
outside = Exists(j, sides, ForAll(i, sample, Implies(Eq(ys[i], 1), depth(j, x) < depth(j, xs[i]))))
proof.assume(
    Implies(Ne(h_S(x), c(x)), Eq(c(x), 1) & outside),
    meaning="Measure a point’s distance from each side of the target. Suppose that the learner returns the "
    "tightest rectangle around the examples labelled 1, so it errs only on a point of the target that is "
    "nearer to some side than they all are",
)
strip, open_strip = Eq(c(x), 1) & (depth(j, x) <= width[j]), Eq(c(x), 1) & (depth(j, x) < width[j])
is_heavy = Pr(Eq(c(x), 1)) > eps
proof.assume(
    Implies(is_heavy, ForAll(j, sides, (Pr(open_strip) <= eps / 4) & (eps / 4 <= Pr(strip)))),
    meaning="Let a strip along each side be just wide enough to weigh a quarter "
    "of the tolerated error, unless the target is too light",
)

error, hit = Pr(Ne(h_S(x), c(x)), over=x), Eq(y, 1) & (depth(j, x) <= width[j])
with proof.suppose(~is_heavy):
    proof.say("All errors lie in the target, so the learner cannot fail:")
    proof.chain(R(h_S)).eq(error).le(Pr(Eq(c(x), 1))).le(eps)
    proof.have(Eq(Pr(R(h_S) > eps), 0))
misses = ~hit.subs({x: xs[i], y: ys[i]})
missed = ForAll(i, sample, misses)
with proof.suppose(is_heavy):
    with proof.suppose(ForAll(j, sides, Exists(i, sample, ~misses))):
        proof.say("Each strip holds an example labelled 1, so every error lies inside a strip:")
        risk = proof.chain(R(h_S)).eq(error).le(Pr(Exists(j, sides, open_strip)))
        risk.le(SumOver(j, sides, Pr(open_strip))).le(eps)
    with proof.fix(j, sides):
        proof.say("An example counts if it falls into this strip and keeps its label:")
        chance = proof.chain(Pr(hit)).eq(Pr(strip & Ne(xi, 1))).eq(Pr(strip) * Pr(Ne(xi, 1)))
        chance.eq((1 - eta) * Pr(strip)).ge((1 - eta1) * eps / 4)
        proof.say("The chance that none does is")
        miss = proof.chain(Pr(missed)).eq(Product(Pr(misses), (i, 1, m))).eq((1 - Pr(hit)) ** m)
        miss.le(exp(-m * chance.right))
    proof.say("So the learner fails only if one of the four strips is missed:")
    fails = proof.chain(Pr(R(h_S) > eps)).le(Pr(Exists(j, sides, missed))).le(SumOver(j, sides, Pr(missed)))
    fails.le(4 * miss.right)
with proof.suppose(proof.solve_for(m, fails.right <= delta)):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
