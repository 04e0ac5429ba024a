from sympy import Eq, Function, Min, Ne, Rational, symbols

from pac_sym.derive import *

proof = Derivation("The Bayes error")
x, y, u = RandomVariable("x", "D"), RandomVariable("y", "D"), symbols("u", real=True)
h, eta = Hypothesis("h"), Function("eta")

proof.assume(In(y, {0, 1}), In(h(x), {0, 1}))
proof.assume((0 <= eta(x)) & (eta(x) <= 1), Eq(Pr(Eq(y, 1), given=x), eta(x)),
    meaning="The chance of the label 1")
bayes = proof.define("h_star", u, Indicator(eta(u) >= Rational(1, 2)),
    meaning="The Bayes classifier, which predicts the likelier label")
error = Expect(Min(eta(x), 1 - eta(x)))


def risk(label):
    wrong = proof.chain(Pr(Ne(label, y))).eq(Expect(label + (1 - 2 * label) * Indicator(Eq(y, 1))))
    return wrong.eq(Expect(label + (1 - 2 * label) * eta(x)))


proof.say("A prediction is known once the point is, so we may average over the label first.")
proof.conclude(risk(bayes(x)).eq(error))
proof.say("Any other classifier pays", eta(x), "or", 1 - eta(x), "at each point too:")
proof.conclude(risk(h(x)).ge(error))
proof.conclude(Pr(Ne(bayes(x), y)) <= Pr(Ne(h(x), y)))
