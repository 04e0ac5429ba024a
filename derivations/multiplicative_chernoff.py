from sympy import Product, S, Sum, exp, log, symbols

from pac_sym.derive import *

proof = Derivation("The multiplicative Chernoff bounds")
m, i = symbols("m i", integer=True, positive=True)
(gamma, lam), s, X = symbols("gamma lam", positive=True), symbols("s", real=True), Sample("X")

proof.assume(gamma <= 1)
proof.assume(Independent(i, Indices(1, m), X[i]))
proof.assume(ForAll(i, Indices(1, m), (0 <= X[i]) & (X[i] <= 1)))
total = proof.define("S", Sum(X[i], (i, 1, m)))
mu = proof.define("mu", Expect(total))

proof.say("The mean is not negative:")
proof.chain(mu).eq(Sum(Expect(X[i]), (i, 1, m))).ge(0)
with proof.fix(s, S.Reals):
    with proof.fix(i, Indices(1, m)):
        proof.say("The exponential is convex, so between 0 and 1 it lies below its chord:")
        term = proof.chain(Expect(exp(s * X[i]))).le(Expect(1 - X[i] + X[i] * exp(s)))
        term.eq(1 + (exp(s) - 1) * Expect(X[i])).le(exp((exp(s) - 1) * Expect(X[i])))
    proof.say("The exponential of a sum is a product, and its factors are independent:")
    mgf = proof.chain(Expect(exp(s * total))).eq(Product(term.left, (i, 1, m)))
    mgf.le(Product(term.right, (i, 1, m))).eq(exp(mu * (exp(s) - 1)))

proof.section("The lower tail")
tail = proof.apply("chernoff-method", part=1, X=-total, t=-(1 - gamma) * mu, lam=gamma)
proof.say("We also need the exponential to second order:")
proof.have(exp(-gamma) <= 1 - gamma + gamma**2 / 2)
lower = proof.chain(Pr(total <= (1 - gamma) * mu)).le(tail.right)
lower.le(exp(mu * (exp(-gamma) - 1 + gamma * (1 - gamma)))).le(exp(-mu * gamma**2 / 2))

proof.section("The upper tail")
tail = proof.apply("chernoff-method", part=1, X=total, t=(1 + gamma) * mu, lam=lam)
exponent = exp(lam) - 1 - lam * (1 + gamma)
upper = proof.chain(tail.left).le(tail.right).le(exp(mu * exponent))
proof.say("We pick", lam, "so as to make the exponent as small as we can:")
best = proof.minimise(lam, exponent)
proof.say("To simplify this, we compare two functions that agree at 0, of which the first grows faster:")
proof.have(log(1 + gamma) >= 2 * gamma / (2 + gamma))
proof.chain(best.right).le(-(gamma**2) / (2 + gamma)).le(-(gamma**2) / 3)
proof.conclude(lower, tail.left <= exp(-mu * gamma**2 / 3))
