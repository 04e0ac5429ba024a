from sympy import Eq, exp, symbols

from pac_sym.derive import *

proof = Derivation("Hoeffding’s lemma for a sum")
i, lam = symbols("i lam", real=True)
J, X, a, b = SetSymbol("I"), Sample("X"), Sequence("a"), Sequence("b")

proof.assume(Finite(J), Independent(i, J, X[i]))
proof.assume(ForAll(i, J, Eq(Pr((a[i] <= X[i]) & (X[i] <= b[i])), 1)))
total, mean = SumOver(i, J, X[i]), Expect(X[i])
centred, spread = SumOver(i, J, X[i] - mean), SumOver(i, J, (b[i] - a[i]) ** 2)

with proof.fix(i, J):
    proof.say("Centring a term moves its range, and keeps its length.")
    term = proof.apply("hoeffding-lemma", X=X[i] - mean, a=a[i] - mean, b=b[i] - mean, lam=lam)
proof.say("The exponential of a sum is a product, and its factors are independent:")
mgf = proof.chain(Expect(exp(lam * centred))).eq(ProductOver(i, J, term.left))
mgf.le(ProductOver(i, J, term.right)).eq(exp(lam**2 * spread / 8))
proof.say("It remains to write it as a deviation from the mean:")
deviation = proof.have(Eq(centred, total - Expect(total))).right
proof.conclude(proof.chain(Expect(exp(lam * deviation))).eq(mgf.left).le(mgf.right))
