from sympy import Eq, Product, Rational, S, Sum, exp, log, sqrt, symbols

from pac_sym.derive import *

proof = Derivation("Massart’s lemma")
m, i = symbols("m i", integer=True, positive=True)
lam, r = symbols("lam", positive=True), symbols("r", nonnegative=True)
A, a, sigma, indices = SetSymbol("A"), Hypothesis("a"), Sample("sigma", "sigma"), Indices(1, m)

proof.assume(Finite(A), Card(A) >= 1)
square = Sum(a(i) ** 2, (i, 1, m))
proof.assume(ForAll(a, A, sqrt(square) <= r), meaning="The members are vectors of bounded norm")
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))

agreement = Sum(sigma[i] * a(i), (i, 1, m)) / m
best, soft = Sup(a, A, agreement), SumOver(a, A, exp(lam * agreement))
with proof.fix(lam, S.Reals):
    with proof.fix(a, A):
        with proof.fix(i, indices):
            proof.say("The sign is centred:")
            proof.have(Eq(Expect(sigma[i]), 0))
            term = proof.apply("hoeffding-lemma", X=sigma[i], a=-1, b=1, lam=lam * a(i) / m)
        proof.say("The exponential of a sum is a product, and its factors are independent:")
        mgf = proof.chain(Expect(exp(lam * agreement))).eq(Product(term.left, (i, 1, m)))
        mgf.le(Product(term.right, (i, 1, m))).eq(exp(lam**2 * square / (2 * m**2)))
        mgf.le(exp(lam**2 * r**2 / (2 * m**2)))
    proof.say("The largest of some positive numbers is at most their sum:")
    proof.have(exp(lam * best) <= soft)
    proof.say("This bounds the mean of the largest:")
    moment = proof.chain(exp(lam * Expect(best))).le(Expect(exp(lam * best)), why="Jensen’s inequality")
    moment.le(Expect(soft)).eq(SumOver(a, A, mgf.left)).le(Card(A) * mgf.right)
    proof.say("Taking logarithms,")
    proof.have(Expect(best) <= log(Card(A)) / lam + lam * r**2 / (2 * m**2))
proof.say("We pick", lam, "so as to make the two terms equal, or take a limit if one of them is 0:")
proof.conclude(Expect(best) <= r * sqrt(2 * log(Card(A))) / m)
