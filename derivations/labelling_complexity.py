from sympy import Eq, Lambda, Ne, Rational, Sum, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("Few labellings fit noise badly")
m, i = symbols("m i", integer=True, positive=True)
H, A, h, h_0, a = SetSymbol("H"), SetSymbol("A"), *map(Hypothesis, ("h", "h_0", "a"))
x, y, v, sigma, indices = *map(Sequence, "xyv"), Sample("sigma", "sigma"), Indices(1, m)

proof.assume(In(h_0, H))
proof.assume(ForAll(i, indices, In(y[i], {-1, 1})))
labels = In(v[h], A) & ForAll(i, indices, Eq(v[h](i), h(x[i])))
proof.assume(Finite(A), ForAll(h, H, labels),
    meaning="Suppose that the set holds every labelling by the class")
proof.assume(ForAll(a, A, ForAll(i, indices, In(a(i), {-1, 1}))))
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))

tau = -y[i] * sigma[i]
errors, noise, agreement = (
    Sum(term, (i, 1, m)) / m for term in (sigma[i] * Indicator(Ne(h(x[i]), y[i])), sigma[i], tau * a(i))
)
proof.have(In(v[h_0], A))
with proof.fix(h, H):
    proof.say("A mistake is a product of two signs that is negative:")
    proof.chain(2 * errors - noise).eq(agreement.subs(a, v[h])).le(Sup(a, A, agreement))
proof.have(2 * Sup(h, H, errors) <= noise + Sup(a, A, agreement))
with proof.fix(i, indices):
    proof.say("A fixed label leaves a random sign as random as it was:")
    proof.have(In(tau, {-1, 1}) & Eq(Pr(Eq(tau, 1)), Rational(1, 2)))
proof.have(ForAll(a, A, Eq(Sum(a(i) ** 2, (i, 1, m)), m)))
finite = proof.apply("massart", sigma=Lambda(i, tau), r=sqrt(m))
complexity = proof.chain(2 * Expect(Sup(h, H, errors))).le(Expect(noise) + finite.left).eq(finite.left)
proof.conclude(complexity.le(sqrt(2 * log(Card(A)) / m)))
