from sympy import Abs, Eq, Function, Implies, Lambda, Ne, Rational, S, Sum, exp, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The Rademacher bound")
m, i, k = symbols("m i k", integer=True, positive=True)
t, delta = symbols("t delta", positive=True)
zs, z, sigma, indices = Sample("z"), RandomVariable("Z", "D"), Sample("sigma", "sigma"), Indices(1, m)
H, (h, u, v), loss = SetSymbol("H"), map(Hypothesis, "huv"), Function("ell")

proof.assume(delta < 1)
proof.assume(In(Hypothesis("h_0"), H))
proof.assume(ForAll(h, H, ForAll(u, S.Reals, (0 <= loss(h, u)) & (loss(h, u) <= 1))))
proof.assume(IID(zs, z, m))
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))
true, seen = Expect(loss(h, z)), Sum(loss(h, zs[i]), (i, 1, m)) / m
rad = Expect(Sup(h, H, Sum(sigma[i] * loss(h, zs[i]), (i, 1, m)) / m))

gap = true - Sum(loss(h, u(i)), (i, 1, m)) / m
Phi = proof.define("Phi", u, Sup(h, H, gap), meaning="The largest gap on a sample")
differ = ForAll(i, indices, Implies(Ne(i, k), Eq(u(i), v(i))))
with proof.fix(k, indices), proof.fix(u, S.Reals), proof.fix(v, S.Reals, differ):
    with proof.fix(h, H):
        change = proof.chain(Abs(gap - gap.subs(u, v))).eq(Abs(loss(h, v(k)) - loss(h, u(k))) / m).le(1 / m)
    proof.say("No gap moves by more, and so neither does the largest:")
    proof.have(Abs(Phi(u) - Phi(v)) <= change.right)
largest = Phi(History(zs, m))
tail = proof.apply("mcdiarmid", part=1, X=zs, Z=S.Reals, f=Phi, c=Lambda(k, 1 / m), n=m, t=t)
ghost = proof.apply("symmetrisation")
proof.chain(Expect(largest)).eq(ghost.left).le(2 * rad)
fails = proof.chain(Pr(Exists(h, H, true > seen + 2 * rad + t))).le(tail.left).le(exp(-2 * m * t**2))
proof.choose_smallest(t, fails.right <= delta)
proof.conclude(Pr(ForAll(h, H, true <= seen + 2 * rad + sqrt(log(1 / delta) / (2 * m)))) >= 1 - delta)
