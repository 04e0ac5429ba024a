"""Steps about existence, laws and conditioning: each true one is proved, and its false neighbour is not."""

import pytest
from derivation_files import write

import pac_sym
from pac_sym import kernel
from pac_sym.derive import _engine
from pac_sym.terms import EVERY, Symbol
from pac_sym.theories.almost_sure import almost, jointly

SETTING = """
X, Y, Z = (RandomVariable(name, "w") for name in "XYZ")
x, y, s, p = RandomVariable("x", "S"), RandomVariable("y", "T"), RandomVariable("s"), RandomVariable("p", "P")
U, V, D, W, signs = Sample("U"), Sample("V", "T"), Sample("D"), Sample("W"), Sample("sigma", "sigma")
j, k = symbols("j k", integer=True, positive=True)
c, lam = symbols("c lam", positive=True)
f, g, u = Function("f"), Function("g"), Symbol("u", real=True)
G, h, I = SetSymbol("G"), Hypothesis("h"), Indices(1, n)
E, AS = Expect, AlmostSurely
total = lambda term, last=n: Sum(term, (i, 1, last))
past = History(D, k - 1)
"""
UNIT = "ForAll(u, S.Reals, (0 <= f(u)) & (f(u) <= 1))"
UNIT2 = "ForAll(u, S.Reals, ForAll(t, S.Reals, (0 <= g(u, t)) & (g(u, t) <= 1)))"
CLASS = "Finite(G), Card(G) >= 1, ForAll(h, G, ForAll(u, S.Reals, (0 <= h(u)) & (h(u) <= 1)))"
GHOST = "IID(U, p, n), IID(V, p, n)"
SIGNS = "ForAll(i, I, In(signs[i], {-1, 1}))"
APART = "Independent(i, I, U[i])"
SMALL = "Abs(X) <= 1, Abs(Z) <= 1"
STEPS = "k <= n, ForAll(i, I, Abs(D[i]) <= c)"
FAIR = "ForAll(j, I, AS(Eq(E(D[j], given=History(D, j - 1)), 0)))"
MGF = "ForAll(j, I, AS(E(exp(lam * D[j]), given=History(D, j - 1)) <= exp(lam**2 * c**2 / 8)))"
WALK = "(M := proof.define('M', j, total(D[i], j)))"

# The assumptions and the claim; then what is put for what, to make it false.
EXISTENCE = {
    "between 0 and another": ("0 <= X, X <= Y, Integrable(Y)", "E(X) <= E(Y)", ("0 <= X, ", "")),
    "a bound on the size": ("Integrable(Y), 2 * Y + 1 >= Abs(X)", "E(X) <= 2 * E(Y) + 1", ("Abs(X)", "X")),
    "dominated with probability 1": (
        "Integrable(Y), AS(Abs(X) <= Y)",
        "E(Y) >= E(X)",
        ("AS(Abs(X) <= Y)", "Pr(Abs(X) <= Y) >= 1 - eps"),
    ),
    "an absolute value": (
        "Integrable(X), Integrable(Y)",
        "E(Abs(X - Y)) <= E(Abs(X)) + E(Abs(Y))",
        (") + E", ") - E"),
    ),
    "a larger of two": (
        "Integrable(X), Integrable(Y)",
        "E(Max(X, Y)) + E(Min(X, Y)) <= E(X + Y)",
        (", Integrable(Y)", ""),
    ),
    "a largest of many": ("ForAll(i, I, Integrable(U[i]))", "E(U[1]) <= E(Sup(i, I, U[i]))", ("<=", ">=")),
    "a function of a largest": (
        "ForAll(i, I, Integrable(exp(lam * U[i])))",
        "E(exp(lam * Sup(i, I, U[i]))) <= E(total(exp(lam * U[i])))",
        ("Integrable(exp(lam * U[i]))", "Integrable(U[i])"),
    ),
    "a bounded factor": (
        "Integrable(X), Abs(Y) <= c",
        "E(X * Y) <= c * E(Abs(X))",
        ("Abs(Y) <= c", "Integrable(Y)"),
    ),
    "a truncation": (
        "Integrable(X)",
        "Eq(E(X), E(X * Indicator(X > t)) + E(X * Indicator(X <= t)))",
        ("X <= t", "X < t"),
    ),
    "from a square": (
        "Integrable(X**2)",
        "Eq(Var(X), E(X**2) - E(X) ** 2)",
        ("Integrable(X**2)", "Integrable(X)"),
    ),
    "from a variance": (
        "Integrable(X), Integrable((X - E(X)) ** 2)",
        "Integrable(X**2)",
        ("e(X**2)", "e(X**3)"),
    ),
    "from two squares": (
        "Integrable(X**2), Integrable(Y**2)",
        "2 * E(X * Y) <= E(X**2) + E(Y**2)",
        ("Integrable(Y**2)", "Integrable(Y)"),
    ),
    "from exponential moments": (
        "ForAll(i, I, ForAll(u, S.Reals, Integrable(exp(u * U[i]))))",
        "Integrable(Sup(i, I, U[i]))",
        ("u * U", "u**2 * U"),
    ),
    "each bounded with probability 1": (
        "ForAll(i, I, AS(Abs(D[i]) <= c))",
        "E(exp(lam * total(D[i]))) >= 0",
        ("Abs(D[i])", "-D[i]"),
    ),
    "means of a bound": (
        "Abs(X) <= 1, Eq(E(X), 0), exp(lam * X) <= 1 + lam * X + c * X**2",
        "E(exp(lam * X)) <= 1 + c * E(X**2)",
        ("Eq(E(X), 0), ", ""),
    ),
    "means of a bound, moved across": (
        SMALL + ", Abs(Y) <= 1, X - 2 * Y <= Z, E(Z) <= a, E(Y) <= b",
        "a + 2 * b >= E(X)",
        ("2 * b", "b"),
    ),
    "means of a bound for all numbers": (
        "Abs(X) <= 1, Eq(E(X), 0), E(X**2) <= c, ForAll(u, S.Reals, Implies(u <= 1, exp(u) <= 1 + u + u**2))",
        "E(exp(X)) <= 1 + c",
        ("1 + c", "1 + c / 2"),
    ),
}
LAWS = {
    "a function of a history": (
        "k <= n",
        "FunctionOf(exp(total(D[i] ** 2, k)), History(D, n))",
        ("k <= n", "k <= n + 1"),
    ),
    "a function of three": ("", "FunctionOf(X * Y + Z, (X, Y, Z))", ("(X, Y, Z))", "(X, Y))")),
    "a function by facts": (
        "ForAll(j, I, FunctionOf(W[j], History(D, j - 1)))",
        "FunctionOf(total(W[i] * D[i]), History(D, n))",
        ("History(D, n)", "History(D, n - 1)"),
    ),
    "an index of a block": ("i <= n, j <= k", "In((j - 1) * n + i, Indices(1, n * k))", ("(j - 1)", "j")),
    "blocks": (
        "IID(U, p, n * k)",
        "Independent(j, Indices(1, k), total(U[(j - 1) * n + i]))",
        ("total(U[(j - 1) * n + i])", "total(U[j - 1 + i])"),
    ),
    "blocks from 0, by name": (
        "IID(U, p, n * k)",
        "Independent(v := Symbol('v', integer=True), Indices(0, k - 1), proof.define('B', v, "
        "Sum(U[r := Symbol('r', integer=True)], (r, v * n + 1, v * n + n)) / n)(v) ** 2)",
        ("v * n + 1,", "1,"),
    ),
    "neighbours": (
        "IID(U, p, 2 * n)",
        "Independent(j, I, U[2 * j] - U[2 * j - 1])",
        ("U[2 * j] - U[2 * j - 1]", "U[j + 1] - U[j]"),
    ),
    "a subfamily": (APART + ", k <= n", "Independent(i, Indices(1, k), U[i] ** 2)", ("k <= n", "k >= n")),
    "two samples side by side": (
        APART + ", Independent(i, I, signs[i])",
        "Independent(i, I, signs[i] * f(U[i]))",
        ("signs[i] *", "signs[1] *"),
    ),
    "a draw and its past": (APART + ", k <= n", "IndependentOf(U[k], History(U, k - 1))", ("k - 1))", "k))")),
    "a product with the past": (
        APART + ", k <= n, ForAll(i, I, Abs(U[i]) <= 1)",
        "Eq(E(U[k] * total(U[i], k - 1)), E(U[k]) * E(total(U[i], k - 1)))",
        ("k - 1", "k"),
    ),
    "two halves": (
        "IID(U, p, 2 * n)",
        "Eq(Pr((total(U[i]) > a) & (total(U[n + i]) > b)), Pr(total(U[i]) > a) * Pr(total(U[n + i]) > b))",
        ("n + i", "1 + i"),
    ),
    "a ghost sample": (
        GHOST,
        "Eq(Pr(total(U[i]) >= 1), Pr(total(V[i]) >= 1))",
        ("IID(V, p, n)", "ForAll(i, I, SameLaw(V[i], p))"),
    ),
    "a ghost sample under a supremum": (
        f"{GHOST}, {CLASS}, E(Sup(h, G, total(h(U[i])) / n)) <= a",
        "E(Sup(h, G, total(h(V[i])) / n)) <= a",
        ("IID(V, p, n)", "IID(V, x, n)"),
    ),
    "labelled samples": (
        "IID((U, W), (X, Y), n), IID((V, V2 := Sample('Q', 'T')), (X, Y), n)",
        "Pr(total(Indicator(Ne(h(U[i]), W[i]))) > t) <= Pr(total(Indicator(Ne(h(V[i]), V2[i]))) > t)",
        ("Ne(h(V[i]), V2[i])", "Ne(h(V2[i]), V[i])"),
    ),
    "the second half": ("IID(U, p, 2 * n)", "SameLaw(total(U[i]), total(U[n + i]))", ("U[n + i]", "U[n]")),
    "an exchange": ("SameLaw(x, y)", "Eq(Pr(x > y), Pr(y > x))", ("SameLaw(x, y)", "SameLaw(x**2, y**2)")),
    "an exchange in a sample": (
        "IID(U, p, n), n >= 2, " + UNIT2,
        "Eq(E(g(U[1], U[2])), E(g(U[2], U[1])))",
        ("g(U[2], U[1])", "g(U[2], U[2])"),
    ),
    "a sign": (
        "SameLaw(x, y), In(s, {-1, 1})",
        "Eq(Pr(s * (x - y) >= 1), Pr(x - y >= 1))",
        ("{-1, 1}", "{0, 1}"),
    ),
    "a sign on a symmetric variable": (
        "SameLaw(x, -x), In(s, {-1, 1})",
        "Pr(x > t) >= Pr(s * x > t)",
        ("SameLaw(x, -x), ", ""),
    ),
    "signs under a supremum": (
        f"{GHOST}, {CLASS}, {SIGNS}",
        "Eq(E(Sup(h, G, total(h(V[i]) - h(U[i])) / n)), E(Sup(h, G, "
        "total(signs[i] * (h(V[i]) - h(U[i]))) / n)))",
        ("IID(V, p, n)", "IID(V, x, n)"),
    ),
    "signs in an event": (
        f"{GHOST}, {SIGNS}",
        "Eq(Pr(Exists(h, G, Abs(total(signs[i] * (h(U[i]) - h(V[i])))) > eps)), Pr(Exists(h, G, "
        "Abs(total(h(U[i]) - h(V[i]))) > eps)))",
        (" - h(V", " + h(V"),
    ),
    "opposite signs": (
        f"{GHOST}, {CLASS}, {SIGNS}, Independent(i, I, signs[i]), ForAll(i, I, SameLaw(signs[i], -signs[i]))",
        "Eq(E(Sup(h, G, total(-signs[i] * h(U[i])))), E(Sup(h, G, total(signs[i] * h(V[i])))))",
        (", ForAll(i, I, SameLaw(signs[i], -signs[i]))", ""),
    ),
    "a second moment": (
        f"{APART}, ForAll(i, I, Integrable(U[i] ** 2) & Eq(E(U[i]), 0) & Eq(E(U[i] ** 2), 1))",
        "Eq(E(total(U[i]) ** 2), n)",
        ("Eq(E(U[i]), 0) & ", ""),
    ),
}
SOURCES = {
    "a mean in turn": (UNIT2, "Eq(E(E(g(x, y), over=y)), E(g(x, y)))", ("E(g(x, y)))", "E(g(y, x)))")),
    "the other order": (
        UNIT2,
        "Eq(E(E(g(x, y), over=y), over=x), E(E(g(x, y), over=x), over=y))",
        ("g(x, y), over=x", "g(x, x), over=x"),
    ),
    "a probability in turn": (
        "",
        "Eq(Pr(x > y), E(Pr(x > y, over=x)))",
        ("Pr(x > y, over", "Pr(x >= y, over"),
    ),
    "a bound at each outcome": (
        "Pr(g(x, y) > eps, over=y) <= delta",
        "Pr(g(x, y) > eps) <= delta",
        ("eps) <= delta", "eps) < delta"),
    ),
    "a factor outside": (
        UNIT2 + ", " + UNIT,
        "Eq(E(f(x) * E(g(x, y), over=y)), E(f(x) * g(x, y)))",
        ("f(x)", "f(y)"),
    ),
    "a supremum of means": (
        CLASS,
        "E(Sup(h, G, E(h(y) - h(x), over=y))) <= E(Sup(h, G, h(y) - h(x)))",
        ("))) <= E", "))) >= E"),
    ),
    "each fixed parameter": (
        "ForAll(u, S.Reals, Pr(g(u, y) > eps) <= delta)",
        "Pr(g(x, y) > eps) <= delta",
        ("g(x, y)", "g(y, y)"),
    ),
    "independence over one source": (
        "Independent(i, I, V[i])",
        "Eq(Pr(ForAll(i, I, V[i] > x), over=V), Product(Pr(V[i] > x, over=V), (i, 1, n)))",
        (", over=V", ""),
    ),
    "a law over one source": (
        "IID(V, p, n), " + UNIT2,
        "Eq(E(total(g(x, V[i])) / n, over=V), E(g(x, p), over=p))",
        ("g(x, p)", "g(p, x)"),
    ),
}
CONDITIONING = {
    "the tower rule": (SMALL, "Eq(E(E(X, given=Y)), E(X))", ("E(X))", "E(Z))")),
    "a conditional probability": (
        "",
        "Eq(Pr(X > 0), E(Pr(X > 0, given=Y)))",
        ("Pr(X > 0), E", "Pr(Y > 0), E"),
    ),
    "a bound on a conditional probability": (
        "AS(Pr(X > 0, given=Y) <= delta)",
        "Pr((X > 0) & (Y > 1)) <= delta * Pr(Y > 1)",
        ("Y > 1", "Z > 1"),
    ),
    "nested": (
        SMALL,
        "AS(Eq(E(E(X, given=(Y, Z)), given=Y), E(X, given=Y)))",
        ("E(X, given=Y)))", "E(X, given=Z)))"),
    ),
    "along a history": (
        "Integrable(D[n]), j <= k",
        "AS(Eq(E(D[n], given=History(D, j)), E(E(D[n], given=History(D, k)), given=History(D, j))))",
        ("j <= k", "j >= k"),
    ),
    "what is known": (
        SMALL + ", " + UNIT,
        "AS(Eq(E(X * f(Y), given=Y), f(Y) * E(X, given=Y)))",
        ("f(Y)", "f(Z)"),
    ),
    "what is known, in a mean": (SMALL, "Eq(E(Z * E(X, given=Z)), E(X * Z))", ("given=Z", "given=Y")),
    "linearity": (
        "Integrable(X), Integrable(Z)",
        "AS(Eq(E(a * X - Z / 2 + b, given=Y), a * E(X, given=Y) - E(Z, given=Y) / 2 + b))",
        ("/ 2 + b))", "/ 2))"),
    ),
    "a sum": (
        "ForAll(i, I, Integrable(U[i]))",
        "AS(Eq(E(total(U[i]), given=x), total(E(U[i], given=x))))",
        ("total(E(U[i], given=x))", "total(E(U[i]))"),
    ),
    "monotonicity": (SMALL, "AS(E(1 + X, given=Y) <= E(exp(X), given=Y))", ("1 + X", "2 + X")),
    "bounds": ("a <= X, X <= b", "AS((a <= E(X, given=Y)) & (E(X, given=Y) <= b))", ("<= b))", "< b))")),
    "a size": ("Integrable(X)", "AS(Abs(E(X, given=Y)) <= E(Abs(X), given=Y))", ("E(Abs(X), ", "E(X, ")),
    "a variance": (
        SMALL,
        "AS(Eq(Var(X, given=Y), E(X**2, given=Y) - E(X, given=Y) ** 2))",
        ("- E(X, given=Y)", "- E(X)"),
    ),
    "an independent draw": (
        APART + ", k <= n, Integrable(U[k])",
        "AS(Eq(E(U[k], given=History(U, k - 1)), E(U[k])))",
        ("k - 1", "k"),
    ),
    "holding a source fixed": (
        UNIT2,
        "AS(Eq(E(g(x, y), given=x), E(g(x, y), over=y)))",
        ("over=y", "over=x"),
    ),
    "the risk of what is known": (
        f"IID(D, p, n), k <= n, {UNIT2}, FunctionOf(W[k], past)",
        "AS(Eq(E(g(W[k], D[k]), given=past), proof.define('R', u, E(g(u, p)))(W[k])))",
        ("FunctionOf(W[k], past)", "FunctionOf(W[k], History(D, k))"),
    ),
    "a martingale": (
        f"{STEPS}, {FAIR}",
        "AS(Eq(E(total(D[i], k), given=past), total(D[i], k - 1)))",
        (", " + FAIR, ""),
    ),
    "its mean": (f"{STEPS}, {FAIR}", "Eq(E(total(D[i])), 0)", (", " + FAIR, "")),
    "less of the past": (
        f"{STEPS}, {FAIR}, m < k",
        "AS(Eq(E(D[k], given=History(D, m)), 0))",
        ("m < k", "m <= k"),
    ),
    "orthogonal steps": (f"{STEPS}, {FAIR}, m < k", "Eq(E(D[m] * D[k]), 0)", ("m < k", "m <= k")),
    "its square": (
        f"{STEPS}, {FAIR}",
        f"Eq(E({WALK}(k) ** 2), E(M(k - 1) ** 2) + E(D[k] ** 2))",
        (", " + FAIR, ""),
    ),
    "peeling a step off": (
        STEPS,
        f"Eq(E(exp(lam * {WALK}(k))), E(exp(lam * M(k - 1)) * E(exp(lam * D[k]), given=past)))",
        ("given=past", "given=Y"),
    ),
    "peeling a step off, given the sum": (
        STEPS,
        f"Eq(E(exp(lam * {WALK}(k))), E(exp(lam * M(k - 1)) * E(exp(lam * D[k]), given=M(k - 1))))",
        ("given=M(k - 1)", "given=Y"),
    ),
    "bounding the step": (
        f"{STEPS}, {MGF}",
        f"E(exp(lam * {WALK}(k - 1)) * E(exp(lam * D[k]), "
        f"given=past)) <= exp(lam**2 * c**2 / 8) * E(exp(lam * M(k - 1)))",
        ("/ 8) * E", "/ 9) * E"),
    ),
    "both at once": (
        f"{STEPS}, {MGF}",
        "E(exp(lam * total(D[i], k))) <= exp(lam**2 * c**2 / 8) * E(exp(lam * total(D[i], k - 1)))",
        ("/ 8) * E", "/ 9) * E"),
    ),
    "conditional means of a bound": (
        SMALL + ", AS(Eq(E(X, given=Y), 0)), exp(X) <= 1 + X + X**2",
        "AS(E(exp(X), given=Y) <= 1 + E(X**2, given=Y))",
        ("<= 1 + E", "<= E"),
    ),
    "two certain facts": ("AS(X <= Y), AS(Y <= Z)", "Eq(Pr(X > Z), 0)", ("X > Z", "X >= Z")),
    "an event implied with probability 1": (
        "AS(X <= Y), Pr(Y > t) <= delta",
        "Pr(X > t) <= delta",
        ("X <= Y", "X >= Y"),
    ),
    "certain at each index": ("ForAll(i, I, AS(U[i] <= c))", "AS(total(U[i]) <= n * c)", ("n * c", "c")),
}
BLOCK = "proof.define('B', m, total(U[(m - 1) * n + i]) / n)(j)"
ADAPTED = "ForAll(j, I, FunctionOf(W[j], History(D, j - 1)))"
TOGETHER = {
    "a mean from one exponential": (
        "Integrable(exp(lam * X)), X >= 0",
        "lam * E(X) <= E(exp(lam * X))",
        (", X >= 0", ""),
    ),
    "a mean of a copy": ("SameLaw(X, Y), Integrable(X)", "Integrable(Y)", ("SameLaw(X, Y)", "SameLaw(X, Z)")),
    "the next draw": (
        APART + ", k < n, ForAll(i, I, Abs(U[i]) <= 1)",
        "Eq(E(exp(total(U[i], k)) * exp(U[k + 1])), E(exp(total(U[i], k))) * E(exp(U[k + 1])))",
        ("U[k + 1]", "U[k]"),
    ),
    "the error of an average": (
        "IID(U, p, n), Integrable(p**2), Eq(E(p), a), Eq(Var(p), c)",
        "Eq(E((total(U[i]) / n - a) ** 2), c / n)",
        ("Eq(E(p), a), ", ""),
    ),
    "the variance of a block": (
        "IID(U, p, n * k), Integrable(p**2), Var(p) <= c, j <= k",
        f"Var({BLOCK}) <= c / n",
        ("c / n", "c / n**2"),
    ),
    "a count of bad blocks": (
        "IID(U, p, n * k)",
        f"Pr((bad := Sum(Indicator({BLOCK} > eps), (j, 1, k))) - E(bad) >= k / 4) <= exp(-k / 8)",
        ("k / 8", "k / 7"),
    ),
    "a tail over one source": (
        "IID(V, p, n)",
        "Pr((error := total(Indicator(Ne(g(x, V[i]), 0))) / n) - E(error, over=V) >= eps, "
        "over=V) <= exp(-2 * n * eps**2)",
        (", over=V", ""),
    ),
    "a transform of a martingale": (
        f"ForAll(i, I, (Abs(D[i]) <= c) & (Abs(W[i]) <= c)), {ADAPTED}, {FAIR}",
        "Eq(E(total(W[i] * D[i])), 0)",
        ("W[j], History(D, j - 1)", "W[j], History(D, j)"),
    ),
    "a recurrence": (
        "Abs(W[k]) <= 1, Abs(D[k]) <= 1, FunctionOf(W[k], past), Eq(W[k + 1], W[k] - c * D[k]), "
        "Integrable(W[k + 1]), Eq(E(D[k], given=past), 0)",
        "Eq(E(W[k + 1], given=past), W[k])",
        ("FunctionOf(W[k], past), ", ""),
    ),
    "the same given in two orders": (
        "Integrable(X)",
        "Eq(E(X, given=(Y, Z)), E(X, given=(Z, Y)))",
        ("(Z, Y)", "Z"),
    ),
    "the total variance": (
        SMALL,
        "Eq(Var(X), E(Var(X, given=Y)) + Var(E(X, given=Y)))",
        (" + Var(E", " - Var(E"),
    ),
    "Jensen for a square": (SMALL, "E(X, given=Y) ** 2 <= E(X**2, given=Y)", ("** 2 <=", "** 2 >=")),
    "Jensen for an exponential": (SMALL, "E(exp(X), given=Y) >= exp(E(X, given=Y))", (">=", "<=")),
}
CASES = EXISTENCE | LAWS | SOURCES | CONDITIONING | TOGETHER


@pytest.fixture(autouse=True)
def with_little_work(monkeypatch):
    monkeypatch.setattr(_engine, "diagnose", lambda *_: [])
    monkeypatch.setattr(_engine, "_STEP_WORK", 1_000)


def source(name):
    return "proof.assume({})\nproof.conclude({})".format(*CASES[name])


@pytest.mark.parametrize("name", CASES)
def test_the_true_step_is_proved(tmp_path, name):
    assert len(pac_sym.load(write(tmp_path, SETTING + source(name))).conclusions) == 1


@pytest.mark.parametrize("name", CASES)
@pytest.mark.thorough
def test_the_false_neighbour_is_not(tmp_path, name):
    with pytest.raises(pac_sym.DerivationError, match=r"does not go through|may be undefined"):
        pac_sym.load(write(tmp_path, SETTING + source(name).replace(*CASES[name][2])))


def test_links_that_hold_almost_surely_join():
    x, y, z = (Symbol(name, sources=EVERY)() for name in "xyz")
    links = [kernel.assume(statement) for statement in (almost(x <= y), almost(y < z))]
    assert jointly(almost(x < z), links).hypotheses == {link.statement for link in links}
    with pytest.raises(kernel.Refusal):
        jointly(almost(x < y), links)
