from sympy import Eq, Rational, Sum, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The Rademacher complexity of linear predictors")
m, d, i = symbols("m d i", integer=True, positive=True)
r, Lam = symbols("r Lambda", positive=True)
W, w, x = VectorSet("W", d), Vector("w", d), Vectors("x", d)
sigma, indices = Sample("sigma", "sigma"), Indices(1, m)

proof.assume(In(Vector("w_0", d), W), ForAll(w, W, Norm(w) <= Lam))
proof.assume(ForAll(i, indices, Norm(x[i]) <= r))
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))
fit, walk = Sum(sigma[i] * Inner(w, x[i]), (i, 1, m)) / m, SumOver(i, indices, sigma[i] * x[i])

with proof.fix(w, W):
    proof.say("No weights do better than those that point along the signed sum:")
    proof.chain(fit).eq(Inner(w, walk) / m).le(Norm(w) * Norm(walk) / m).le(Lam * Norm(walk) / m)
proof.say("The signs are independent and centred, so the cross terms vanish:")
square = proof.chain(Expect(Norm(walk) ** 2)).eq(Sum(Norm(x[i]) ** 2, (i, 1, m))).le(m * r**2)
rad = proof.chain(Expect(Sup(w, W, fit))).le(Lam * Expect(Norm(walk)) / m).le(Lam * sqrt(square.left) / m)
proof.conclude(rad.le(r * Lam / sqrt(m)))
