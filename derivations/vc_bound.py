from sympy import E, Eq, Implies, Lambda, Ne, Rational, S, Sum, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The VC bound")
m, d, i = symbols("m d i", integer=True, positive=True)
delta, k = symbols("delta", positive=True), symbols("k", integer=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "D"), RandomVariable("y", "D")
H, h, sigma, indices = SetSymbol("H"), Hypothesis("h"), Sample("sigma", "sigma"), Indices(1, m)
A, a, v = SetSymbol("A", depends_on=xs), Hypothesis("a"), Sample("v")

proof.assume(delta < 1, d <= m)
proof.assume(In(Hypothesis("h_0"), H))
proof.assume(IID((xs, ys), (x, y), m))
are_signs = ForAll(h, H, ForAll(i, indices, In(h(xs[i]), {-1, 1})))
proof.assume(In(y, {-1, 1}), are_signs)
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")
labels = ForAll(h, H, ForAll(i, indices, Eq(v[h](i), h(xs[i]))))
proof.assume(labels, meaning="The labels that a hypothesis gives the sample")
proof.assume(ForAll(h, H, In(v[h], A)), ForAll(a, A, ForAll(i, indices, In(a(i), {-1, 1}))),
    meaning="Let a set collect these vectors")
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))
g, z, b, too_many = Hypothesis("g"), Hypothesis("z"), Hypothesis("b"), Indices(1, d + 1)
is_once = ForAll(g, H, ForAll(h, H, Implies(ForAll(i, indices, Eq(g(xs[i]), h(xs[i]))), Eq(v[g], v[h]))))
proof.assume(ForAll(a, A, Exists(h, H, Eq(a, v[h]))), is_once,
    meaning="Suppose that it holds no others, and holds each labelling once")
is_missed = ForAll(i, too_many, In(b(i), {-1, 1})) & ForAll(h, H, Exists(i, too_many, Ne(h(z(i)), b(i))))
proof.assume(ForAll(z, S.Reals, Exists(b, S.Reals, is_missed)),
    meaning="Suppose that the class misses some labelling of every list of one point more than the "
    "VC dimension")

u, w, j = *symbols("u w", real=True), symbols("j", integer=True)
loss = Lambda((h, (u, w)), Indicator(Ne(h(u), w)))
general = proof.apply("rademacher-bound", z=(xs, ys), Z=(x, y), ell=loss)

proof.section("The labellings are few")
with proof.fix(a, A), proof.obtain(h, H, Eq(a, v[h])):
    proof.have(ForAll(i, indices, Eq(a(i), h(xs[i]))))
points, listed = TupleOf(j, too_many, xs[z(j)]), ForAll(j, too_many, In(z(j), indices))
with proof.fix(z, S.Reals, listed), proof.obtain(b, S.Reals, is_missed.subs(z, points)):
    missed = proof.have(ForAll(a, A, Exists(j, too_many, Ne(a(z(j)), b(j)))))
    proof.have(Exists(b, S.Reals, ForAll(j, too_many, In(b(j), {-1, 1})) & missed.statement))
proof.apply("sauer", part=1)
few = proof.apply("binomial-sum")
proof.have(In(v[Hypothesis("h_0")], A))
size = proof.chain(log(Card(A))).le(log(few.right)).eq(d * log(E * m / d))

proof.section("So they fit noise badly")
best = Sup(h, H, Sum(sigma[i] * Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m)) / m)
are_labels = ForAll(i, indices, In(ys[i], {-1, 1}))
with proof.suppose(are_labels):
    proof.say("We hold the sample fixed, and average over the signs.")
    finite = proof.apply("labelling-complexity", over=sigma)
    small = proof.chain(finite.left).le(finite.right).le(sqrt(2 * d * log(E * m / d) / m), using=size)
with proof.fix(i, indices):
    proof.have(AlmostSurely(In(ys[i], {-1, 1})))
proof.have(AlmostSurely(are_labels))
proof.say("So this holds for almost every sample, and on average:")
proof.chain(2 * Expect(best)).eq(Expect(small.left)).le(small.right)
slack = sqrt(log(1 / delta) / (2 * m))
holds = proof.chain(Pr(ForAll(h, H, R(h) <= R_hat(h) + small.right + slack))).ge(general.left)
proof.conclude(holds.ge(1 - delta))
