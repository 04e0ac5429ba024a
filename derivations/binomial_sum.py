from sympy import E, Sum, binomial, exp, symbols

from pac_sym.derive import *

proof = Derivation("A sum of binomial coefficients")
m, d = symbols("m d", integer=True, positive=True)
i = symbols("i", integer=True)

proof.assume(d <= m)
total, weighted = Sum(binomial(m, i), (i, 0, d)), binomial(m, i) * (d / m) ** i

proof.say("Powers of", d / m, "decrease, and the terms that we then add complete a binomial expansion:")
scaled = proof.chain((d / m) ** d * total).eq(Sum(binomial(m, i) * (d / m) ** d, (i, 0, d)))
scaled.le(Sum(weighted, (i, 0, d))).le(Sum(weighted, (i, 0, m)), why="more terms")
scaled.eq((1 + d / m) ** m, why="binomial theorem").le(exp(d))
proof.conclude(total <= (E * m / d) ** d)
