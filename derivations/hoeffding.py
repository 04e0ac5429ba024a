from sympy import Eq, S, exp, symbols

from pac_sym.derive import *

proof = Derivation("Hoeffding’s inequality")
t, (i, lam) = symbols("t", positive=True), symbols("i lam", real=True)
J, X, a, b = SetSymbol("I"), Sample("X"), Sequence("a"), Sequence("b")

proof.assume(Finite(J), Independent(i, J, X[i]))
proof.assume(ForAll(i, J, Eq(Pr((a[i] <= X[i]) & (X[i] <= b[i])), 1)))
spread = SumOver(i, J, (b[i] - a[i]) ** 2)
proof.assume(spread > 0)
total, mean = SumOver(i, J, X[i]), Expect(X[i])
centred = SumOver(i, J, X[i] - mean)

with proof.fix(lam, S.Reals):
    with proof.fix(i, J):
        proof.say("Centring a term moves its range, and keeps its length.")
        term = proof.apply("hoeffding-lemma", X=X[i] - mean, a=a[i] - mean, b=b[i] - mean, lam=lam)
    proof.say("The exponential of a sum is a product, and its factors are independent:")
    mgf = proof.chain(Expect(exp(lam * centred))).eq(ProductOver(i, J, term.left))
    mgf.le(ProductOver(i, J, term.right)).eq(exp(lam**2 * spread / 8))
proof.say("So the centred sum is sub-Gaussian.")
proof.apply("chernoff-method", part=(2, 3), X=centred, v=spread / 4, epsilon=t)
proof.say("It remains to write it as a deviation from the mean:")
deviation = proof.have(Eq(centred, total - Expect(total))).right
proof.conclude(Pr(deviation >= t) <= exp(-2 * t**2 / spread), Pr(deviation <= -t) <= exp(-2 * t**2 / spread))
