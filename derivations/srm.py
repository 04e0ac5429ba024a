from sympy import Ne, S, Sum, log, oo, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("Structural risk minimisation")
m, i, k = symbols("m i k", integer=True, positive=True)
delta = symbols("delta", positive=True)
xs, ys, x, y = Sample("x"), Sample("y"), RandomVariable("x", "test"), RandomVariable("y", "test")
H, h = SetSymbol("H"), Hypothesis("h")

proof.assume(delta < 1)
proof.assume(ForAll(k, S.Naturals, Finite(H[k]) & (Card(H[k]) >= 1)))
proof.assume(IID((xs, ys), (x, y), m))
R = proof.define("R", h, Pr(Ne(h(x), y)), meaning="The risk")
mistakes = Sum(Indicator(Ne(h(xs[i]), ys[i])), (i, 1, m))
R_hat = proof.define("R_hat", h, mistakes / m, meaning="The empirical risk")

width = sqrt((log(Card(H[k])) + log(2**k / delta)) / (2 * m))
eps = proof.define("epsilon", k, width, meaning="A later class is allowed a larger error")
misleads = R(h) > R_hat(h) + eps(k)
with proof.fix(k, S.Naturals):
    with proof.fix(h, H[k]):
        tail = proof.apply("hoeffding-risk", part=2, epsilon=eps(k))
        one = proof.chain(Pr(misleads)).le(tail.right).eq(delta / (2**k * Card(H[k])))
    proof.say("So this class uses up its own share of", delta, ":")
    share = proof.chain(Pr(Exists(h, H[k], misleads))).le(SumOver(h, H[k], one.left)).le(delta / 2**k)
proof.say("The shares add up to the whole:")
fails = proof.chain(Pr(Exists(k, S.Naturals, Exists(h, H[k], misleads)))).le(Sum(share.left, (k, 1, oo)))
fails.le(Sum(share.right, (k, 1, oo))).eq(delta)
proof.conclude(Pr(ForAll(k, S.Naturals, ForAll(h, H[k], R(h) <= R_hat(h) + width))) >= 1 - delta)
