from sympy import Abs, Eq, S, exp, symbols

from pac_sym.derive import *

proof = Derivation("Hoeffding’s lemma, given the past")
c, (lam, a, x) = symbols("c", positive=True), symbols("lam a x", real=True)
X, A, F = (RandomVariable(name, "S") for name in "XAF")

proof.assume(Integrable(X))
proof.assume(Eq(Expect(X, given=F), 0))
proof.assume(FunctionOf(A, F), AlmostSurely((A <= X) & (X <= A + c)),
    meaning="The variable lies in an interval that the past determines")

proof.say("So does its conditional mean, and hence")
proof.have((A <= Expect(X, given=F)) & (Expect(X, given=F) <= A + c))
proof.conclude(proof.have(AlmostSurely(Abs(X) <= c)))
height = proof.define("u", a, (1 + a / c) * exp(lam * a) - a / c * exp(lam * (a + c)),
    meaning="A chord of the exponential has this height at 0")
slope = proof.define("s", a, (exp(lam * (a + c)) - exp(lam * a)) / c, meaning="It has this slope")
bound = exp(lam**2 * c**2 / 8)
with proof.fix(a, S.Reals, -c <= a, a <= 0):
    with proof.fix(x, S.Reals, a <= x, x <= a + c):
        proof.have(exp(lam * x) <= height(a) + slope(a) * x)
    proof.have(height(a) <= bound)
proof.have(AlmostSurely(exp(lam * X) <= bound + slope(A) * X))
proof.conclude(proof.chain(Expect(exp(lam * X), given=F)).le(bound + slope(A) * Expect(X, given=F)).eq(bound))
