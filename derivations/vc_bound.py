from sympy import E, Eq, Implies, Ne, Rational, S, Sum, binomial, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The VC bound")
m, d, i = symbols("m d i", integer=True, positive=True)
delta, k = symbols("delta", positive=True), symbols("k", integer=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "D"), RandomVariable("y", "D")
H, h, sigma, indices = SetSymbol("H"), Hypothesis("h"), Sample("sigma", "sigma"), Indices(1, m)
A, a, v = SetSymbol("A", depends_on=xs), Hypothesis("a"), Sample("v")

proof.assume(delta < 1, d <= m)
proof.assume(In(Hypothesis("h_0"), H), meaning="The class is not empty")
proof.assume(IID((xs, ys), (x, y), m), meaning="The sample is i.i.d.")
are_signs = ForAll(h, H, ForAll(i, indices, In(h(xs[i]), {-1, 1})))
proof.assume(In(y, {-1, 1}), are_signs, meaning="Labels are signs")
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
labels = ForAll(h, H, ForAll(i, indices, Eq(v[h](i), h(xs[i]))))
proof.assume(labels, meaning="Each hypothesis gives the sample a vector of labels")
proof.assume(
    ForAll(h, H, In(v[h], A)),
    Finite(A),
    Card(A) >= 1,
    ForAll(a, A, ForAll(i, indices, In(a(i), {-1, 1}))),
    meaning="We collect these vectors in a set",
)
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]), meaning="Draw random signs")
fit, agreement = Sum(sigma[i] * h(xs[i]), (i, 1, m)) / m, Sum(sigma[i] * a(i), (i, 1, m)) / m
on_sample = Expect(Sup(h, H, fit), over=sigma)
rad = proof.define("Rad", Expect(on_sample), meaning="The Rademacher complexity")

BOOK = "Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning"
slack = sqrt(log(1 / delta) / (2 * m))
proof.cite(Pr(ForAll(h, H, R(h) <= R_hat(h) + rad + slack)) >= 1 - delta, f"{BOOK} (the Rademacher bound)")
proof.cite(Card(A) <= Sum(binomial(m, k), (k, 0, d)), f"{BOOK} (Sauer’s lemma)")

few = proof.apply("binomial-sum")
proof.chain(log(Card(A))).le(log(few.right)).eq(d * log(E * m / d))
with proof.fix(a, A):
    proof.say("Its entries are signs, so its 2-norm is", sqrt(m), ":")
    proof.have(Eq(Sum(a(i) ** 2, (i, 1, m)), m))
proof.say("We hold the sample fixed, and average over the signs.")
finite = proof.apply("massart", over=sigma, r=sqrt(m))
with proof.fix(h, H):
    proof.say("Only its labels matter:")
    proof.chain(fit).eq(agreement.subs(a, v[h])).le(Sup(a, A, agreement))
proof.say("So the class does no better than its labellings:")
proof.have(Sup(h, H, fit) <= Sup(a, A, agreement))
small = proof.chain(on_sample).le(finite.left).le(finite.right).le(sqrt(2 * d * log(E * m / d) / m))
proof.say("This holds for every sample, and so on average:")
proof.chain(rad).eq(Expect(on_sample)).le(small.right)
proof.conclude(Pr(ForAll(h, H, R(h) <= R_hat(h) + small.right + slack)) >= 1 - delta)

# These make Sauer’s lemma true as cited. No step needs them, so they come last and slow no search.
g, z, b, too_many = Hypothesis("g"), Hypothesis("z"), Hypothesis("b"), Indices(1, d + 1)
proof.assume(
    ForAll(a, A, Exists(h, H, Eq(a, v[h]))),
    ForAll(g, H, ForAll(h, H, Implies(ForAll(i, indices, Eq(g(xs[i]), h(xs[i]))), Eq(v[g], v[h])))),
    meaning="The set holds no other vectors, and holds each labelling once",
)
is_missed = ForAll(i, too_many, In(b(i), {-1, 1})) & ForAll(h, H, Exists(i, too_many, Ne(h(z(i)), b(i))))
proof.assume(
    ForAll(z, S.Reals, Exists(b, S.Reals, is_missed)),
    meaning="The VC dimension is bounded. On every list of one point more than the bound, the class misses "
    "some labelling",
)
