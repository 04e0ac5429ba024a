from sympy import Eq, Implies, Ne, Piecewise, S, Sum, binomial, symbols

from pac_sym.derive import *

proof = Derivation("Sauer’s lemma")
m, d = symbols("m d", integer=True, nonnegative=True)
k, n, i, j = symbols("k n i j", integer=True)
A, (a, b, s, z, y), signs = SetSymbol("A"), map(Hypothesis, "abszy"), {-1, 1}

proof.assume(ForAll(a, A, ForAll(i, Indices(1, m), In(a(i), signs))),
    meaning="Suppose that each member labels the same points")
agree, places = ForAll(i, Indices(1, k), Eq(a(i), b(i))), Indices(1, n)
proof.assume(ForAll(a, A, ForAll(b, A, Implies(agree.subs(k, m), Eq(a, b)))),
    meaning="Suppose also that no two label them alike")
listed, labels = ForAll(j, places, In(z(j), Indices(1, k))), ForAll(j, places, In(y(j), signs))
errs = Exists(j, places, Ne(a(z(j)), y(j)))
unshattered = ForAll(z, S.Reals, Implies(listed, Exists(y, S.Reals, labels & ForAll(a, A, errs))))
proof.assume(unshattered.subs({k: m, n: d + 1}),
    meaning="Suppose that they miss some labelling of every list of one point more than the VC dimension")
finite = proof.apply("labellings")

held = Eq(s(a), 1)
size = proof.define("N", s, SumOver(a, A, Indicator(held)),
    meaning="We give a subset by its indicator, and count its members")
is_apart = ForAll(a, A, ForAll(b, A, Implies(held & Eq(s(b), 1) & agree, Eq(a, b))))
apart = proof.define("Apart", s, k, is_apart, meaning="They may differ already on the first points")
misses = proof.define("Misses", s, z, y, n, ForAll(a, A, Implies(held, errs)),
    meaning="They may all miss a labelling of a list")
is_small = ForAll(z, S.Reals, Implies(listed, Exists(y, S.Reals, labels & misses(s, z, y, n))))
small = proof.define("Small", s, k, n, is_small, meaning="They may shatter no list of some length")
is_twin = Eq(s(b), 1) & Eq(b(k + 1), -1) & agree
twin = proof.define("Twin", s, k, a, held & Eq(a(k + 1), 1) & Exists(b, A, is_twin),
    meaning="A member may have a twin, which differs first on the next point")
p = proof.define("p", s, k, TupleOf(a, A, Indicator(twin(s, k, a))),
    meaning="One part holds these members")(s, k)
q = proof.define("q", s, k, TupleOf(a, A, Indicator(held & ~twin(s, k, a))),
    meaning="The other holds the rest")(s, k)
Phi = proof.define("Phi", k, n, Sum(binomial(k, i), (i, 0, n - 1)), meaning="This sum will bound the count")
with proof.fix(k, S.Naturals0), proof.fix(n, S.Naturals):
    pascal = proof.have(Eq(Phi(k, n) + Phi(k, n - 1), Phi(k + 1, n)) & (Phi(0, n) >= 1), using=[])
with proof.fix(s, S.Reals):
    with proof.fix(k, S.Naturals0), proof.fix(n, S.Naturals0, n < 1, small(s, k, n)):
        with proof.obtain(y, S.Reals, labels, misses(s, s, y, n)):
            empty = proof.chain(size(s)).eq(0, using=finite).le(Phi(k, n), using=[])
    with proof.suppose(apart(s, 0)):
        with proof.fix(b, A, Eq(s(b), 1)):
            one = proof.chain(size(s)).le(SumOver(a, A, Indicator(Eq(a, b))), using=finite)
            one.eq(1, using=finite)
        with proof.suppose(ForAll(a, A, ~held)):
            none = proof.have(Eq(size(s), 0), using=finite)
        single = proof.have(size(s) <= 1, using=[one, none])
claim = Implies(apart(s, k) & small(s, k, n), size(s) <= Phi(k, n))
with proof.induction(k, ForAll(n, S.Naturals0, ForAll(s, S.Reals, claim)), until=m):
    with proof.fix(n, S.Naturals0, n >= 1), proof.fix(s, S.Reals, apart(s, k + 1), small(s, k + 1, n)):
        with proof.fix(a, A, held), proof.fix(b, A, Eq(s(b), 1), agree):
            with proof.suppose(Eq(a(k + 1), b(k + 1))):
                same = proof.have(Eq(a, b), using=[])
            with proof.suppose(Eq(a(k + 1), 1), Eq(b(k + 1), -1)):
                split = proof.have(twin(s, k, a), using=[])
        proof.say("So the first points tell the members of each part apart:")
        parts = [proof.have(apart(p, k) & apart(q, k), using=[finite, same, split])]
        longer = TupleOf(j, places, Piecewise((z(j), j < n), (k + 1, True)))
        shorter, is_missed = listed.subs(n, n - 1), misses(s, longer, y, n)
        with proof.fix(z, S.Reals, shorter), proof.obtain(y, S.Reals, labels, is_missed):
            with proof.fix(a, A, held, ~errs.subs(n, n - 1)):
                last = proof.have(Ne(a(k + 1), y(n)), using=[])
            with proof.fix(a, A, twin(s, k, a)), proof.obtain(b, A, is_twin):
                proof.say("One of the two has the last label, and they agree on the others. So")
                last = proof.have(errs.subs(n, n - 1), using=last)
            proof.have(misses(p, z, y, n - 1), using=[finite, last])
            found = proof.have(Exists(y, S.Reals, (labels & misses(p, z, y, n)).subs(n, n - 1)))
        parts += [proof.have(small(p, k, n - 1) & small(q, k, n), using=[finite, found])]
        count = proof.chain(size(s)).eq(size(q) + size(p), using=finite)
        proof.have((size(q) <= Phi(k, n)) & (size(p) <= Phi(k, n - 1)), using=parts)
        count.le(Phi(k, n) + Phi(k, n - 1)).eq(Phi(k + 1, n), using=pascal)
whole = TupleOf(a, A, 1)
proof.have(apart(whole, m) & small(whole, m, d + 1), using=finite)
total = proof.chain(Card(A)).eq(size(whole), using=finite).le(Phi(m, d + 1))
total.eq(Sum(binomial(m, i), (i, 0, d)), using=[])
proof.conclude(Finite(A) & total.statement)
with proof.suppose(1 <= d, d <= m):
    few = proof.apply("binomial-sum")
    proof.conclude(proof.chain(Card(A)).le(few.right, using=[total, few]))
