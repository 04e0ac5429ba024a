from sympy import Abs, Eq, Rational, Sum, exp, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("The median of means")
n, k, i, j = symbols("n k i j", integer=True, positive=True)
sigma, delta = symbols("sigma delta", positive=True)
mu, blocks = symbols("mu", real=True), Indices(1, k)
xs, X, M = Sample("X"), RandomVariable("X"), RandomVariable("M", "S")

proof.assume(delta < 1)
proof.assume(IID(xs, X, n * k))
proof.assume(Integrable(X**2))
proof.assume(Eq(Expect(X), mu), Var(X) <= sigma**2)
Z = proof.define("Z", j, Sum(xs[(j - 1) * n + i], (i, 1, n)) / n,
    meaning="The means of the blocks")
above, below = (Sum(Indicator(side), (j, 1, k)) >= k / 2 for side in (Z(j) >= M, Z(j) <= M))
proof.assume(above, below, meaning="Let the estimate be a median of these means")

eps = 2 * sigma / sqrt(n)
is_far = Abs(Z(j) - mu) > eps
with proof.fix(j, blocks):
    proof.say("One average is seldom far from the mean:")
    proof.have(Eq(Expect(Z(j)), mu))
    proof.have(Var(Z(j)) <= sigma**2 / n)
    proof.chain(Pr(is_far)).le(Var(Z(j)) / eps**2).le(Rational(1, 4))
B = proof.define("B", Sum(Indicator(is_far), (j, 1, k)), meaning="Count the averages that are far")
proof.have(Independent(j, blocks, Z(j)))
proof.chain(Expect(B)).eq(Sum(Pr(is_far), (j, 1, k))).le(k / 4)
proof.say("If the median is far, so is every average on one side of it:")
fails = proof.chain(Pr(Abs(M - mu) > eps)).le(Pr(B >= k / 2))
fails.le(Pr(B - Expect(B) >= k / 4)).le(exp(-k / 8))
with proof.suppose(proof.solve_for(k, fails.right <= delta)):
    proof.conclude(Pr(Abs(M - mu) <= eps) >= 1 - delta)
