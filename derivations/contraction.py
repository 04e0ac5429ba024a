from sympy import Abs, Eq, Function, Rational, Sum, symbols

from pac_sym.derive import *

proof = Derivation("The contraction lemma")
m, i, k = symbols("m i k", integer=True, positive=True)
L, B = symbols("L B", positive=True)
H, (h, g), phi, x = SetSymbol("H"), map(Hypothesis, "hg"), Function("phi"), Sequence("x")
sigma, indices = Sample("sigma", "sigma"), Indices(1, m)

proof.assume(In(Hypothesis("h_0"), H), ForAll(h, H, ForAll(i, indices, Abs(h(x[i])) <= B)))
proof.assume(Lipschitz(phi, L))
is_uniform = In(sigma[i], {-1, 1}) & Eq(Pr(Eq(sigma[i], 1)), Rational(1, 2))
proof.assume(ForAll(i, indices, is_uniform), Independent(i, indices, sigma[i]))
old, new = sigma[i] * phi(h(x[i])), sigma[i] * L * h(x[i])

with proof.fix(h, H), proof.fix(i, indices):
    proof.say("All the suprema below are finite, because")
    proof.have(Abs(phi(h(x[i]))) <= Abs(phi(0)) + L * B)
r = proof.define("r", k, Expect(Sup(h, H, Sum(new, (i, 1, k)) + Sum(old, (i, k + 1, m)))),
    meaning="We replace the function in one term after another")
rest = proof.define("U", k, h, Sum(new, (i, 1, k - 1)) + Sum(old, (i, k + 1, m)),
    meaning="Meanwhile the other terms stay as they are")
up, down = (Sup(h, H, rest(k, h) + sign * old.subs(i, k)) for sign in (1, -1))
new_up, new_down = (Sup(h, H, rest(k, h) + sign * new.subs(i, k)) for sign in (1, -1))
with proof.fix(k, indices):
    with proof.fix(h, H), proof.fix(g, H):
        both, apart = rest(k, h) + rest(k, g), h(x[k]) - g(x[k])
        pair = proof.chain(both + sigma[k] * (phi(h(x[k])) - phi(g(x[k])))).le(both + L * Abs(apart))
        proof.say("Whichever is larger at this point, the right side has one term of each supremum:")
        pair.le(new_up + new_down)
    proof.have(up + down <= new_up + new_down)
    proof.say("This sign is as likely to be either, whatever the others are:")
    step = proof.chain(r(k - 1)).eq(Expect(up)).eq((Expect(up) + Expect(down)) / 2)
    step.le((Expect(new_up) + Expect(new_down)) / 2).eq(Expect(new_up)).eq(r(k))
before, after = (Expect(Sup(h, H, Sum(term, (i, 1, m)) / m)) for term in (old, sigma[i] * h(x[i])))
proof.conclude(proof.chain(before).eq(r(0) / m).le(r(m) / m).eq(L * after))
