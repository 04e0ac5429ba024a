from sympy import Eq, Function, Rational, S, Sum, symbols

from pac_sym.derive import *

proof = Derivation("Symmetrisation")
m, i = symbols("m i", integer=True, positive=True)
zs, ws, z, sigma = Sample("z"), Sample("w", "T"), RandomVariable("Z", "D"), Sample("sigma", "sigma")
H, h, loss = SetSymbol("H"), Hypothesis("h"), Function("ell")
u, indices = symbols("u", real=True), Indices(1, m)

proof.assume(In(Hypothesis("h_0"), H))
proof.assume(ForAll(h, H, ForAll(u, S.Reals, (0 <= loss(h, u)) & (loss(h, u) <= 1))))
proof.assume(IID(zs, z, m))
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))
proof.assume(IID(ws, z, m), meaning="Draw a ghost sample")


def mean(term):
    return Sum(term, (i, 1, m)) / m


def best(term):
    return Expect(Sup(h, H, mean(term)))


seen, ghost = loss(h, zs[i]), loss(h, ws[i])
with proof.fix(h, H):
    proof.say("The ghost sample is unbiased:")
    gap = proof.have(Eq(Expect(loss(h, z)) - mean(seen), Expect(mean(ghost - seen), over=ws)))
proof.say("A supremum of means is at most the mean of the supremum:")
worst = proof.chain(Expect(Sup(h, H, gap.left))).eq(Expect(Sup(h, H, gap.right))).le(best(ghost - seen))
proof.say("Exchanging a point with its ghost keeps the law, and changes the sign of one term:")
worst.eq(best(sigma[i] * (ghost - seen))).le(best(sigma[i] * ghost) + best(-sigma[i] * seen))
proof.conclude(worst.eq(2 * best(sigma[i] * seen)))
