from sympy import Eq, Product, Sum, exp, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The regret of Hedge")
T, N, t, i, k = symbols("T N t i k", integer=True, positive=True)
eta, loss, w = symbols("eta", positive=True), Sequence("ell"), Sequence("w")
rounds, experts = Indices(1, T), Indices(1, N)

proof.assume(N >= 2)
proof.assume(ForAll(t, rounds, ForAll(i, experts, (0 <= loss[t, i]) & (loss[t, i] <= 1))),
    meaning="The losses of the experts")
is_updated = ForAll(t, rounds, ForAll(i, experts, Eq(w[t + 1, i], w[t, i] * exp(-eta * loss[t, i]))))
proof.assume(ForAll(i, experts, Eq(w[1, i], 1)), is_updated, meaning="Let their weights fall with each loss")
W = proof.define("W", t, Sum(w[t, i], (i, 1, N)), meaning="The total weight")
L = proof.define("L", t, Sum(w[t, i] * loss[t, i], (i, 1, N)) / W(t),
    meaning="The loss of Hedge")

with proof.fix(i, experts), proof.induction(t, w[t, i] > 0, start=1, until=T + 1):
    proof.say("The weights stay positive.")
with proof.fix(t, rounds):
    proof.have(W(t) > 0)
    proof.have((0 <= L(t)) & (L(t) <= 1))
    proof.say("The exponential lies below its chord, and so")
    step = proof.chain(W(t + 1)).eq(Sum(w[t, i] * exp(-eta * loss[t, i]), (i, 1, N)))
    step.le(Sum(w[t, i] * (1 - loss[t, i] + loss[t, i] * exp(-eta)), (i, 1, N)))
    step.eq(W(t) * (1 - L(t) + L(t) * exp(-eta))).le(W(t) * exp(eta**2 / 8 - eta * L(t)))
paid, best = Sum(L(t), (t, 1, T)), Sum(loss[t, k], (t, 1, T))
bound = log(N) / eta + eta * T / 8
proof.say("The total weight starts at", N, ", so")
last = proof.chain(W(T + 1)).le(W(1) * Product(exp(eta**2 / 8 - eta * L(t)), (t, 1, T)))
last.eq(N * exp(eta**2 * T / 8 - eta * paid))
with proof.fix(k, experts):
    proof.say("It ends above this expert’s weight:")
    proof.chain(exp(-eta * best)).eq(w[T + 1, k]).le(W(T + 1)).le(last.right)
    proof.say("Taking logarithms,")
    proof.have(paid - best <= bound)
proof.minimise(eta, bound)
proof.conclude(ForAll(k, experts, paid - best <= sqrt(T * log(N) / 2)))
