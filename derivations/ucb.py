from sympy import Eq, Implies, Ne, S, Sum, ceiling, exp, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The regret of UCB")
T, K, s, i = symbols("T K s i", integer=True, positive=True)
a, b, o = symbols("a b a_star", real=True)
t = symbols("t", integer=True, nonnegative=True)
X, A, mu, arms, rounds = Sample("X"), Sample("A"), Sequence("mu"), Indices(1, K), Indices(1, T)

proof.assume(T >= 2)
is_reward = (0 <= X[a, i]) & (X[a, i] <= 1) & Eq(Expect(X[a, i]), mu[a])
proof.assume(ForAll(a, arms, Independent(i, rounds, X[a, i]) & ForAll(i, rounds, is_reward)),
    meaning="Suppose that each arm holds a stack of rewards")
proof.assume(In(o, arms), ForAll(a, arms, mu[a] <= mu[o]), meaning="The best arm")
gap = proof.define("Delta", a, mu[o] - mu[a], meaning="The gap of an arm")
N = proof.define("N", a, t, Sum(Indicator(Eq(A[i], a)), (i, 1, t)), meaning="Its number of pulls so far")
bonus = proof.define("beta", s, sqrt(2 * log(T) / s), meaning="Its bonus after some pulls")
U = proof.define("U", a, s, Sum(X[a, i], (i, 1, s)) / s + bonus(s), meaning="Its index then")
is_best = Implies(N(a, t) >= 1, ForAll(b, arms, (N(b, t) >= 1) & (U(b, N(b, t)) <= U(a, N(a, t)))))
is_pulled = ForAll(a, arms, Implies(Eq(A[t + 1], a), is_best))
proof.assume(ForAll(s, rounds, In(A[s], arms)), meaning="The arm that is pulled")
proof.assume(ForAll(t, Indices(0, T - 1), is_pulled),
    meaning="Suppose that UCB pulls each arm once, and then always one of the largest index")

worse, budget = SetOf(a, arms, gap(a) > 0), 8 * log(T) / gap(a) ** 2
u = proof.define("u", a, ceiling(budget), meaning="This many pulls should show that an arm is worse")
mean, low, high = Sum(X[a, i], (i, 1, s)) / s, Exists(s, rounds, U(o, s) <= mu[o]), U(a, u(a)) > mu[o]
with proof.fix(a, arms), proof.fix(s, rounds):
    proof.say("An average is seldom off by its bonus:")
    over, under = (proof.chain(Pr(side * (mean - mu[a]) >= bonus(s))) for side in (1, -1))
    for tail in (over, under):
        tail.le(exp(-2 * s * bonus(s) ** 2), using=[]).eq(1 / T**4, using=[])
proof.say("So the index of the best arm seldom falls to its mean:")
seldom = proof.chain(Pr(low)).le(Sum(under.left.subs(a, o), (s, 1, T)), using=[]).le(1 / T**3)
with proof.fix(a, arms), proof.fix(t, Indices(0, T)):
    counts = proof.have(In(N(a, t), Indices(0, t)), using=[])
with proof.fix(a, worse):
    enough = proof.have(In(u(a), S.Naturals) & (2 * bonus(u(a)) <= gap(a)), using=[])
    with proof.suppose(~low, ~high), proof.induction(t, N(a, t) <= u(a), until=T):
        counted = Eq(N(a, t + 1), N(a, t) + Indicator(Eq(A[t + 1], a)))
        proof.have(counted & In(N(a, t), S.Integers), using=counts)
        with proof.suppose(Eq(N(a, t), u(a))):
            proof.say("The best arm is then untried, or has a larger index. So")
            proof.have(Ne(A[t + 1], a), using=[counts, enough])
    few = proof.have(N(a, T) <= u(a) + T * Indicator(low | high))
    with proof.suppose(u(a) <= T):
        rare = proof.chain(Pr(high)).le(over.left.subs(s, u(a)), using=enough)
        rare.le(1 / T**4, using=[over, enough])
        pulls = proof.chain(Expect(N(a, T))).le(u(a) + T * Pr(low | high), using=few)
        pulls.le(u(a) + T * (Pr(low) + Pr(high)), using=[]).le(u(a) + 1, using=[seldom, rare])
    proof.say("Otherwise it is enough that")
    at_most = proof.have(Expect(N(a, T)) <= T, using=counts)
    each = proof.chain(Expect(N(a, T))).le(u(a) + 1, using=[pulls, at_most]).le(budget + 2, using=[])
proof.say("Each pull of a worse arm costs its gap:")
lost = proof.chain(Sum(gap(A[s]), (s, 1, T)))
lost.eq(Sum(SumOver(a, arms, gap(a) * Indicator(Eq(A[s], a))), (s, 1, T)), using=[])
lost.eq(SumOver(a, arms, gap(a) * N(a, T)), using=[]).eq(SumOver(a, worse, gap(a) * N(a, T)), using=[])
regret = proof.chain(Expect(lost.left)).eq(Expect(lost.right), using=lost)
regret.eq(SumOver(a, worse, gap(a) * Expect(N(a, T))), using=counts)
proof.conclude(regret.le(SumOver(a, worse, 8 * log(T) / gap(a) + 2 * gap(a)), using=each))
