from sympy import Eq, Function, Implies, Ne, Product, exp, symbols

from pac_sym.derive import *

proof = Derivation("Learning axis-aligned rectangles")
m, i, j = symbols("m i j", integer=True, positive=True)
eps, delta = symbols("epsilon delta", positive=True)
xs, x, depth, width = Sample("x"), RandomVariable("x"), Function("d"), Sequence("w")
h, c, h_S = Hypothesis("h"), Hypothesis("c"), Hypothesis("h_S", depends_on=xs)
sides, sample = Indices(1, 4), Indices(1, m)

proof.assume(delta < 1)
proof.assume(IID(xs, x, m))
R = proof.define("R", h, Pr(Ne(h(x), c(x))), meaning="The risk, against the target rectangle")
outside = Exists(j, sides, ForAll(i, sample, Implies(Eq(c(xs[i]), 1), depth(j, x) < depth(j, xs[i]))))
proof.assume(
    Implies(Ne(h_S(x), c(x)), Eq(c(x), 1) & outside),
    meaning="Measure a point’s distance from each side of the target. Suppose that the learner returns the "
    "tightest rectangle around the positive examples, so it errs only on a point of the target that is "
    "nearer to some side than they all are",
)
strip, open_strip = Eq(c(x), 1) & (depth(j, x) <= width[j]), Eq(c(x), 1) & (depth(j, x) < width[j])
is_heavy = Pr(Eq(c(x), 1)) > eps
proof.assume(
    Implies(is_heavy, ForAll(j, sides, (Pr(open_strip) <= eps / 4) & (eps / 4 <= Pr(strip)))),
    meaning="Let a strip along each side be just wide enough to weigh a quarter "
    "of the tolerated error, unless the target is too light",
)

error = Pr(Ne(h_S(x), c(x)), over=x)
with proof.suppose(~is_heavy):
    proof.say("All errors lie in the target, so the learner cannot fail:")
    proof.chain(R(h_S)).eq(error).le(Pr(Eq(c(x), 1))).le(eps)
    proof.have(Eq(Pr(R(h_S) > eps), 0))
misses = ~strip.subs(x, xs[i])
missed = ForAll(i, sample, misses)
with proof.suppose(is_heavy):
    with proof.suppose(ForAll(j, sides, Exists(i, sample, ~misses))):
        proof.say("Each strip holds an example, so every error lies inside a strip:")
        risk = proof.chain(R(h_S)).eq(error).le(Pr(Exists(j, sides, open_strip)))
        risk.le(SumOver(j, sides, Pr(open_strip))).le(eps)
    with proof.fix(j, sides):
        proof.say("The sample misses this strip only if each example does:")
        miss = proof.chain(Pr(missed)).eq(Product(Pr(misses), (i, 1, m))).eq((1 - Pr(strip)) ** m)
        miss.le(exp(-m * eps / 4))
    proof.say("So the learner fails only if one of the four strips is missed:")
    fails = proof.chain(Pr(R(h_S) > eps)).le(Pr(Exists(j, sides, missed))).le(SumOver(j, sides, Pr(missed)))
    fails.le(4 * miss.right)
with proof.suppose(proof.solve_for(m, fails.right <= delta)):
    proof.conclude(Pr(R(h_S) <= eps) >= 1 - delta)
