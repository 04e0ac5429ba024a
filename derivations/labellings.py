from sympy import Eq, Implies, Sum, symbols

from pac_sym.derive import *

proof = Derivation("There are finitely many labellings")
m, k, i = symbols("m", integer=True, nonnegative=True), *symbols("k i", integer=True)
A, (a, b) = SetSymbol("A"), map(Hypothesis, "ab")

proof.assume(ForAll(a, A, ForAll(i, Indices(1, m), In(a(i), {-1, 1}))),
    meaning="Suppose that each member labels the same points")
agree = ForAll(i, Indices(1, k), Eq(a(i), b(i)))
proof.assume(ForAll(a, A, ForAll(b, A, Implies(agree.subs(k, m), Eq(a, b)))),
    meaning="Suppose also that no two label them alike")

c = proof.define("c", a, k, Sum(Indicator(Eq(a(i), 1)) * 2 ** (i - 1), (i, 1, k)),
    meaning="We read the first labels as a binary number")
with proof.fix(a, A), proof.induction(k, In(c(a, k), Indices(0, 2**k - 1)), until=m):
    proof.have(Eq(c(a, k + 1), c(a, k) + Indicator(Eq(a(k + 1), 1)) * 2**k))
with proof.fix(a, A), proof.fix(b, A):
    with proof.induction(k, Implies(Eq(c(a, k), c(b, k)), agree), until=m):
        proof.say("The last digit outweighs all the others, so equal numbers have it in common.")
    proof.have(Implies(Eq(c(a, m), c(b, m)), Eq(a, b)))
proof.conclude(Finite(A) & (Card(A) <= 2**m))
