from sympy import Abs, Eq, Function, Implies, Lambda, Ne, Piecewise, S, Sum, exp, symbols

from pac_sym.derive import *

proof = Derivation("McDiarmid’s inequality")
n, i, k = symbols("n i k", integer=True, positive=True)
t, (z, w), (u, v) = symbols("t", positive=True), symbols("z w", real=True), map(Hypothesis, "uv")
X, Z, f, c, places = Sample("X"), SetSymbol("Z"), Function("f"), Sequence("c"), Indices(1, n)

proof.assume(Independent(i, places, X[i]), ForAll(i, places, In(X[i], Z)))
differ = ForAll(i, places, In(u(i), Z) & In(v(i), Z) & Implies(Ne(i, k), Eq(u(i), v(i))))
is_stable = ForAll(u, S.Reals, ForAll(v, S.Reals, Implies(differ, Abs(f(u) - f(v)) <= c[k])))
proof.assume(ForAll(k, places, (c[k] > 0) & is_stable),
    meaning="Suppose that a change of one input moves the function by a bounded amount")
value = f(History(X, n))
proof.assume(Integrable(value))

mixed = TupleOf(i, places, Piecewise((u(i), i < k), (z, Eq(i, k)), (X[i], True)))
Y = proof.define("Y", k, u, z, f(mixed), meaning="We fix the first few inputs, and leave the others random")
g = proof.define("g", k, u, z, Expect(Y(k, u, z)), meaning="Then we take the mean")
U = proof.define("U", k, u, Sup(w, Z, g(k, u, w)),
    meaning="We also take its supremum over the last fixed input")
is_valid = ForAll(i, Indices(1, k - 1), In(u(i), Z))
with proof.fix(u, S.Reals):
    with proof.fix(z, Z):
        proof.say("These means exist, since we can fix the inputs one at a time.")
        proof.have(Abs(Y(1, u, z) - value) <= c[1])
    with proof.induction(k, ForAll(z, Z, Implies(is_valid, Integrable(Y(k, u, z)))), start=1, until=n):
        with proof.fix(z, Z, is_valid.subs(k, k + 1)):
            proof.have(Abs(Y(k + 1, u, z) - Y(k, u, u(k))) <= c[k + 1])
with proof.fix(k, places), proof.fix(u, S.Reals, is_valid), proof.fix(z, Z):
    with proof.fix(w, Z):
        proof.have(Abs(Y(k, u, w) - Y(k, u, z)) <= c[k], using=[])
        close = proof.have(g(k, u, w) <= g(k, u, z) + c[k])
    near = proof.have((U(k, u) - c[k] <= g(k, u, z)) & (g(k, u, z) <= U(k, u)), using=close)

M = proof.define("M", k, Expect(value, given=History(X, k)), meaning="Now we reveal the inputs in turn")
past, step = History(X, k - 1), M(k) - M(k - 1)
now, low = g(k, past, X[k]), U(k, past) - c[k] - M(k - 1)
with proof.fix(k, places):
    inside = proof.have((U(k, past) - c[k] <= now) & (now <= U(k, past)), using=near)
    proof.say("The later inputs are independent of those revealed, so")
    frozen = proof.have(AlmostSurely(Eq(M(k), now)), using=[])
    proof.say("So the steps are bounded martingale differences:")
    bounded = proof.have(AlmostSurely((low <= step) & (step <= low + c[k])), using=[inside, frozen])
    proof.have(Eq(Expect(step, given=past), 0), using=[])
tails = proof.apply("azuma", D=Lambda(k, step), A=Lambda(k, low), F=Lambda(k, History(X, k)), t=t)
total, deviation, spread = Sum(step, (k, 1, n)), value - Expect(value), Sum(c[i] ** 2, (i, 1, n))
proof.say("They add up to the deviation from the mean:")
ends = [proof.have(Eq(total, M(n) - M(0)), using=[])]
ends += [proof.have(AlmostSurely(Eq(M(n), value) & Eq(M(0), Expect(value))), using=[])]
for side in (1, -1):
    tail = proof.chain(Pr(side * deviation >= t)).eq(Pr(side * total >= t), using=ends)
    proof.conclude(tail.le(exp(-2 * t**2 / spread), using=tails))
