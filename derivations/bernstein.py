from sympy import Eq, Product, S, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("Bernstein’s inequality")
n, i = symbols("n i", integer=True, positive=True)
b, v, t, lam = symbols("b v t lam", positive=True)
X, indices, u = Sample("X"), Indices(1, n), symbols("u", real=True)

proof.assume(Independent(i, indices, X[i]))
proof.assume(ForAll(i, indices, Integrable(X[i] ** 2)))
proof.assume(ForAll(i, indices, Eq(Expect(X[i]), 0) & (X[i] <= b)))
proof.assume(Sum(Expect(X[i] ** 2), (i, 1, n)) <= v)
total = Sum(X[i], (i, 1, n))

with proof.fix(u, S.Reals):
    proof.say("We first compare the exponential with a parabola. This function and its slope vanish at 0:")
    proof.taylor((1 - u / 3) * (exp(u) - 1 - u), u, at=0, curvature=1)
g = lam**2 / (2 * (1 - lam * b / 3))
with proof.suppose(lam * b < 3):
    with proof.fix(i, indices):
        proof.say("We use this at", lam * X[i], ", which is at most", lam * b, ":")
        proof.have(exp(lam * X[i]) <= 1 + lam * X[i] + g * X[i] ** 2)
        term = proof.chain(Expect(exp(lam * X[i]))).le(1 + g * Expect(X[i] ** 2))
        term.le(exp(g * Expect(X[i] ** 2)))
    proof.say("The exponential of a sum is a product, and its factors are independent:")
    mgf = proof.chain(Expect(exp(lam * total))).eq(Product(term.left, (i, 1, n)))
    mgf.le(Product(term.right, (i, 1, n))).le(exp(g * v))
    proof.chain(Pr(total >= t)).le(exp(-lam * t) * mgf.left).le(exp(g * v - lam * t))
proof.choose(lam, t / (v + b * t / 3))
proof.conclude(Pr(total >= t) <= exp(-(t**2) / (2 * (v + b * t / 3))))
