from sympy import Eq, S, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("Azuma’s inequality")
n, i = symbols("n i", integer=True, positive=True)
t, lam, k = symbols("t", positive=True), symbols("lam", real=True), symbols("k", integer=True)
D, A, F, c, steps = Sample("D"), Sample("A"), Sample("F"), Sequence("c"), Indices(1, n)

proof.assume(ForAll(i, steps, FunctionOf(F[i - 1], F[i]) & FunctionOf(D[i], F[i])),
    meaning="Suppose that each history determines the latest step and the history before")
proof.assume(ForAll(i, steps, Integrable(D[i])))
proof.assume(ForAll(i, steps, AlmostSurely(Eq(Expect(D[i], given=F[i - 1]), 0))),
    meaning="The steps are martingale differences")
is_inside = FunctionOf(A[i], F[i - 1]) & AlmostSurely((A[i] <= D[i]) & (D[i] <= A[i] + c[i]))
proof.assume(ForAll(i, steps, (c[i] > 0) & is_inside),
    meaning="Suppose also that each step lies in an interval that the past determines")
M, spread = Sum(D[i], (i, 1, k)), Sum(c[i] ** 2, (i, 1, k))

with proof.fix(i, steps):
    proof.apply("conditional-hoeffding", part=1, X=D[i], A=A[i], F=F[i - 1], c=c[i])
with proof.fix(lam, S.Reals):
    with proof.induction(k, Expect(exp(lam * M)) <= exp(lam**2 * spread / 8), until=n):
        proof.apply("conditional-hoeffding", part=2, X=D[k + 1], A=A[k + 1], F=F[k], c=c[k + 1], lam=lam)
        proof.say("The sum so far is known from the past, so it leaves the conditional mean:")
        mgf = proof.chain(Expect(exp(lam * M.subs(k, k + 1))))
        mgf.eq(Expect(exp(lam * M) * Expect(exp(lam * D[k + 1]), given=F[k])))
        mgf.le(exp(lam**2 * c[k + 1] ** 2 / 8) * Expect(exp(lam * M)))
    total, whole = M.subs(k, n), spread.subs(k, n)
    proof.say("So the whole sum is sub-Gaussian:")
    proof.have(Expect(exp(lam * total)) <= exp(lam**2 * whole / 8))
proof.apply("chernoff-method", part=(2, 3), X=total, v=whole / 4, epsilon=t)
proof.conclude(Pr(total >= t) <= exp(-2 * t**2 / whole), Pr(total <= -t) <= exp(-2 * t**2 / whole))
