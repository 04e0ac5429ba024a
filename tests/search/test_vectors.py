"""Steps about vectors and matrices, which reach the search in coordinates."""

import pytest
from single_steps import check_step, derive, true_and_false

# For each: what comes before, the true step, and the edit that makes it false.
CASES = {
    "linearity": ("", "Eq(Inner(u, c * v - z), c * Inner(v, u) - Inner(z, u))", ("- Inner", "+ Inner")),
    "square of a sum": (
        "",
        "Eq(Norm(u + v) ** 2, Norm(u) ** 2 + 2 * Inner(u, v) + Norm(v) ** 2)",
        ("2 *", ""),
    ),
    "a gradient step": (
        "",
        "Eq(Inner(v, z - u), "
        "(Norm(z - u) ** 2 - Norm(z - eta * v - u) ** 2) / (2 * eta) + eta * Norm(v) ** 2 / 2)",
        ("+ eta", "- eta"),
    ),
    "an update in an inner product": (
        "ForAll(t, R, Eq(w[t + 1], w[t] + y[t] * x[t]))",
        "ForAll(t, R, Eq(Inner(u, w[t + 1]), Inner(u, w[t]) + y[t] * Inner(u, x[t])))",
        ("y[t] *", ""),
    ),
    "an update and a margin": (
        "ForAll(t, R, Eq(w[t + 1], w[t] + y[t] * x[t])), ForAll(t, R, y[t] * Inner(x[t], u) >= gamma)",
        "ForAll(t, R, Inner(u, w[t + 1]) >= Inner(u, w[t]) + gamma)",
        ("+ gamma", "+ 2 * gamma"),
    ),
    "an update in a norm": (
        "ForAll(t, R, Eq(w[t + 1], w[t] + y[t] * x[t])), "
        "ForAll(t, R, In(y[t], {-1, 1}) & (Norm(x[t]) <= B) & (y[t] * Inner(w[t], x[t]) <= 0))",
        "ForAll(t, R, Norm(w[t + 1]) ** 2 <= Norm(w[t]) ** 2 + B**2)",
        ("B**2", "B"),
    ),
    "an update stated backwards": (
        "ForAll(t, R, Eq(w[t], w[t - 1] - eta * x[t]))",
        "ForAll(t, Indices(0, T - 1), Eq(Norm(w[t + 1] - w[t]), eta * Norm(x[t + 1])))",
        ("x[t + 1]", "x[t]"),
    ),
    "an update in a function": ("Eq(z, u - eta * v)", "Eq(f(z + eta * v), f(u))", ("+ eta", "- eta")),
    "an update unrolled": (
        "ForAll(t, R, Eq(w[t + 1], w[t] + y[t] * x[t])), Eq(w[1], 0)",
        "Eq(w[T + 1], SumOver(t, R, y[t] * x[t]))",
        ("T + 1", "T"),
    ),
    "margins add up": (
        "Eq(w[1], 0), ForAll(t, R, Inner(u, w[t + 1]) >= Inner(u, w[t]) + gamma)",
        "Inner(u, w[T + 1]) >= T * gamma",
        ("T *", "2 * T *"),
    ),
    "distances telescope": (
        "Eq(w[1], 0), Norm(u) <= B",
        "Sum(Norm(w[t] - u) ** 2 - Norm(w[t + 1] - u) ** 2, (t, 1, T)) <= B**2",
        ("B**2", "B"),
    ),
    "a norm from its square": ("Inner(u, u) <= T * B**2", "Norm(u) <= B * sqrt(T)", ("sqrt(T)", "1")),
    "homogeneity": ("", "Eq(Norm(c * v), Abs(c) * Norm(v))", ("Abs(c)", "c")),
    "a unit vector": ("Norm(v) > 0", "Eq(Norm(v / Norm(v)), 1)", (", 1)", ", 2)")),
    "Cauchy–Schwarz": ("", "Abs(Inner(u, v)) <= Norm(u) * Norm(v)", ("<=", "<")),
    "Cauchy–Schwarz with bounds": (
        "Norm(v) <= G, Norm(z - u) <= B",
        "Inner(v, u - z) <= G * B",
        ("G * B", "G"),
    ),
    "Cauchy–Schwarz with a unit vector": (
        "Eq(Norm(u), 1)",
        "Inner(u, w[T + 1]) <= Norm(w[T + 1])",
        ("<=", ">="),
    ),
    "triangle": ("", "Norm(u + v) <= Norm(u) + Norm(v)", ("<=", ">=")),
    "triangle through a point": ("", "Norm(u - v) <= Norm(u - z) + Norm(z - v)", ("+ Norm", "- Norm")),
    "triangle with bounds": ("Norm(u) <= B, Norm(v) <= B", "Norm(u - v) <= 2 * B", ("2 *", "")),
    "triangle for many": ("", "Norm(SumOver(t, R, x[t])) <= Sum(Norm(x[t]), (t, 1, T))", ("<=", ">=")),
    "Young": ("", "Inner(u, v) <= Norm(u) ** 2 / (2 * eta) + eta * Norm(v) ** 2 / 2", ("2 * eta", "4 * eta")),
    "Hölder": ("", "Inner(u, v) <= Norm(u, 1) * Norm(v, oo)", ("u, 1", "u, oo")),
    "a coordinate": ("", "Abs(u[1]) <= Norm(u)", ("<=", ">=")),
    "a sum of vectors": (
        "",
        "Eq(Inner(u, SumOver(t, R, x[t]) / T), Sum(Inner(x[t], u), (t, 1, T)) / T)",
        (") / T)", "))"),
    ),
    "the norm of a sum": (
        "",
        "Eq(Norm(SumOver(t, R, x[t])) ** 2, Sum(Sum(Inner(x[s], x[t]), (s, 1, T)), (t, 1, T)))",
        ("x[s]", "x[t]"),
    ),
    "transpose of a product": ("", "Eq((A * M).T, M.T * A.T)", ("M.T * A.T", "A.T * M.T")),
    "associativity": ("", "Eq((A * M) * Q, A * (M * Q))", ("M * Q", "Q * M")),
    "adjoint": ("", "Eq(Inner(A * u, v), Inner(u, A.T * v))", ("A.T", "A")),
    "a Gram matrix": ("", "u.T * (A.T * A) * u >= 0", ("A.T", "A")),
    "least squares": (
        "",
        "Eq(Norm(A * u - v) ** 2, u.T * A.T * A * u - 2 * v.T * A * u + Norm(v) ** 2)",
        ("v.T * A", "v.T * A.T"),
    ),
    "trace": ("", "Eq(Trace(A * M * Q).doit(), Trace(Q * A * M).doit())", ("Q * A", "Q.T * A")),
    "identity": ("", "Eq((A + c * Identity(d)) * u, A * u + c * u)", ("c * u", "u")),
    "a symmetric matrix": ("Eq(A.T, A)", "Eq(Inner(u, A * v), Inner(v, A * u))", ("v, A * u", "u, A * u")),
    "an orthogonal matrix": ("Eq(Q.T * Q, Identity(d))", "Eq(Norm(Q * u), Norm(u))", ("Q * u", "A * u")),
    "an eigenvector": ("Eq(A * u, c * u)", "Eq(u.T * A * A * u, c**2 * Norm(u) ** 2)", ("c**2", "c")),
    "inverse": ("Invertible(A)", "Eq(A * A**-1, Identity(d))", ("A *", "A.T *")),
    "inverse cancels": ("Invertible(A)", "Eq(A**-1 * (A * u), u)", ("(A *", "(M *")),
    "solving": ("Invertible(A), Eq(A * u, v)", "Eq(u, A**-1 * v)", ("A**-1", "A")),
    "ridge": (
        "K = A.T * A + eta * Identity(d)\nproof.assume(Invertible(K), Eq(u, K**-1 * (A.T * v)))",
        "Eq(A.T * (A * u - v) + eta * u, 0)",
        ("+ eta", "- eta"),
    ),
    "inverse of a product": (
        "Invertible(A), Invertible(M)",
        "Eq((A * M) ** -1, M**-1 * A**-1)",
        ("M**-1 * A**-1", "A**-1 * M**-1"),
    ),
    "inverse of a transpose": ("Invertible(A)", "Eq(A.T**-1, (A**-1).T)", ("(A**-1).T", "A**-1")),
    "parallelogram": (
        "",
        "Eq(Norm(u + v) ** 2 + Norm(u - v) ** 2, 2 * Inner(u, u) + 2 * Norm(v) ** 2)",
        ("2 * Inner", "Inner"),
    ),
    "a square of two": (
        "",
        "Norm(u + v) ** 2 <= 2 * Norm(u) ** 2 + 2 * Norm(v) ** 2",
        ("2 * Norm(u)", "Norm(u)"),
    ),
    "one round of descent": (
        "ForAll(t, R, Eq(w[t + 1], w[t] - eta * x[t])), ForAll(t, R, Norm(x[t]) <= G)",
        "ForAll(t, R, Inner(x[t], w[t] - u) <= "
        "(Norm(w[t] - u) ** 2 - Norm(w[t + 1] - u) ** 2) / (2 * eta) + eta * G**2 / 2)",
        ("G**2 / 2", "G**2 / 4"),
    ),
    "the perceptron’s norm": (
        "Eq(w[0], 0), ForAll(t, R, Norm(w[t]) ** 2 <= Norm(w[t - 1]) ** 2 + B**2)",
        "Norm(w[T]) <= B * sqrt(T)",
        ("sqrt(T)", "1"),
    ),
    "a contraction of vectors": (
        "ForAll(t, S.Naturals0, Norm(w[t + 1] - u) <= gamma * Norm(w[t] - u))",
        "Norm(w[n] - u) <= gamma**n * Norm(w[0] - u)",
        ("w[0]", "w[1]"),
    ),
    "a convex combination": (
        "gamma <= 1, Norm(u) <= B, Norm(v) <= B",
        "Norm(gamma * u + (1 - gamma) * v) <= B",
        ("<= B", "<= B / 2"),
    ),
    "the reverse triangle": ("", "Abs(Norm(u) - Norm(v)) <= Norm(v - u)", ("<=", ">=")),
    "an average of bounded vectors": (
        "ForAll(t, R, Norm(x[t]) <= G)",
        "Norm(SumOver(t, R, x[t]) / T) <= G",
        ("<= G", "<= G / T"),
    ),
    "a linear function is Lipschitz": (
        "Norm(z) <= G",
        "Abs(Inner(z, u) - Inner(z, v)) <= G * Norm(u - v)",
        ("G *", ""),
    ),
    "the sum of the coordinates": ("", "Norm(u, 1) <= sqrt(d) * Norm(u)", ("sqrt(d) *", "")),
    "a regularised Gram matrix": (
        "",
        "u.T * (A.T * A + eta * Identity(d)) * u >= eta * Norm(u) ** 2",
        (">= eta", ">= 2 * eta"),
    ),
    "rectangular matrices": (
        'X, Y = RealMatrix("X", n, d), RealMatrix("Y", d, n)\nproof.assume(n >= d)',
        "Eq(Trace(X * Y).doit(), Trace(Y * X).doit())",
        ("Y * X", "2 * Y * X"),
    ),
    "the normal equations": (
        'X, q = RealMatrix("X", n, d), Vector("q", n)\nproof.assume(Invertible(X.T * X), '
        "Eq(X.T * X * u, X.T * q))",
        "Eq(u, (X.T * X) ** -1 * X.T * q)",
        ("Eq(u", "Eq(-u"),
    ),
    "the hat matrix": (
        'X = RealMatrix("X", n, d)\nproof.assume(Invertible(X.T * X))\nP = X * (X.T * X) ** -1 * X.T',
        "Eq(P * X, X)",
        (", X)", ", -X)"),
    ),
    "a right inverse": ("Eq(A * M, Identity(d))", "Eq(A**-1, M)", (", M)", ", M.T)")),
    "the inverse of a multiple": ("Invertible(A)", "Eq((eta * A) ** -1, A**-1 / eta)", ("/ eta", "* eta")),
    "the resolvent identity": (
        "Invertible(A), Invertible(M)",
        "Eq(A**-1 - M**-1, A**-1 * (M - A) * M**-1)",
        ("M - A", "A - M"),
    ),
    "an update in plain sums": (
        "ForAll(j, Indices(1, n), Eq(p[j], a[j] - eta * b[j]))",
        "Eq(Sum(p[j] ** 2, (j, 1, n)), "
        "Sum(a[j] ** 2, (j, 1, n)) - 2 * eta * Sum(a[j] * b[j], (j, 1, n)) + eta**2 * Sum(b[j] ** 2, "
        "(j, 1, n)))",
        ("eta**2", "eta"),
    ),
    "an update as a difference": (
        "ForAll(t, R, Eq(w[t + 1] - w[t], -eta * x[t]))",
        "Eq(Inner(u, w[T + 1] - w[1]), -eta * Sum(Inner(u, x[t]), (t, 1, T)))",
        ("-eta", "eta"),
    ),
    "bounds put together": (
        "Inner(u, z) >= T * gamma, Norm(u) <= 1, Norm(z) ** 2 <= T * B**2",
        "T * gamma <= sqrt(T) * B",
        ("sqrt(T)", "1"),
    ),
    "a triangle of three": ("", "Norm(u + v + z) <= Norm(u) + Norm(v) + Norm(z)", ("+ Norm(z)", "")),
    "the trace of a Gram matrix": ("", "Trace(A.T * A).doit() >= 0", ("A.T", "A")),
    "similar matrices": ("Invertible(Q)", "Eq(Trace(Q**-1 * A * Q).doit(), Trace(A).doit())", ("Q**-1", "Q")),
    "the inverse of an inverse": ("Invertible(A)", "Eq((A**-1) ** -1 * u, A * u)", ("A * u", "A.T * u")),
    "a symmetric inverse": (
        "Invertible(A), Eq(A, A.T)",
        "Eq(Inner(A**-1 * u, A * v), Inner(u, v))",
        ("u, v)", "u, u)"),
    ),
    "Cauchy–Schwarz with a matrix": ("", "Inner(u, A * v) <= Norm(A.T * u) * Norm(v)", ("A.T", "A")),
    "outer products": (
        "",
        "Eq(u.T * SumOver(t, R, x[t] * x[t].T) * u, Sum(Inner(u, x[t]) ** 2, (t, 1, T)))",
        ("** 2", ""),
    ),
    "a projection": ("Eq(A * A, A), Eq(A, A.T)", "Eq(Inner(A * u, u - A * u), 0)", ("u - A", "u + A")),
    "bounded terms among other sums": (
        "ForAll(t, R, Norm(x[t]) <= G)",
        "Norm(u) ** 2 + eta * Sum(Norm(x[t]) ** 2, (t, 1, T)) <= 2 * Norm(u) ** 2 + eta * T * G**2",
        ("T *", ""),
    ),
    "orthogonal vectors": (
        "ForAll(s, R, ForAll(t, R, Implies(Ne(s, t), Eq(Inner(x[s], x[t]), 0))))",
        "Eq(Sum(Sum(Inner(x[s], x[t]), (t, 1, T)), (s, 1, T)), Sum(Norm(x[s]) ** 2, (s, 1, T)))",
        ("** 2", ""),
    ),
}


SUM, STEPS = 'q = proof.define("q", u + v)', 'q = proof.define("q", t, w[t] - eta * x[t])'
CASES |= {
    "a name in an inner product": (SUM, "Eq(Inner(q, u), Inner(u, u) + Inner(v, u))", ("+", "-")),
    "a name in a norm": (SUM, "Norm(q) <= Norm(u) + Norm(v)", ("+ Norm(v)", "")),
    "a name as an argument": (SUM, "Eq(f(q), f(v + u))", ("+", "-")),
    "a name in an equation": (SUM, "Eq(q - v, u)", ("-", "+")),
    "a name within a name": (f'{SUM}\no = proof.define("o", 2 * q - v)', "Eq(o, 2 * u + v)", ("+", "-")),
    "a fact about a name": (f"{SUM}\nproof.assume(Norm(q) <= 1)", "Norm(u + v) <= 1", ("+", "-")),
    "a name in a fact and a goal": (
        f"{SUM}\nproof.assume((Norm(q) <= 1) & (Norm(z) <= B))",
        "Inner(q, z) <= B",
        ("B", "1"),
    ),
    "a name for a matrix": ('N = proof.define("N", A + M)', "Eq(N * u, A * u + M * u)", ("M", "M.T")),
    "a name for a sequence": (
        STEPS,
        "Eq(Sum(Inner(q[t], u), (t, 1, T)), Sum(Inner(w[t], u) - eta * Inner(x[t], u), (t, 1, T)))",
        ("- eta", "+ eta"),
    ),
    "a name for a sequence of arguments": (STEPS, "Eq(f(q[T]), f(w[T] - eta * x[T]))", ("q[T]", "q[1]")),
    "a fact about a name for a sequence": (
        f"{STEPS}\nproof.assume(ForAll(t, R, Norm(q[t]) <= B))",
        "Norm(w[T] - eta * x[T]) <= B",
        ("- eta", "+ eta"),
    ),
    "a name in a recurrence": (
        f"{STEPS}\nproof.assume(ForAll(t, R, Eq(w[t + 1], q[t])))",
        "ForAll(t, R, Eq(Inner(w[t + 1], u), Inner(w[t], u) - eta * Inner(x[t], u)))",
        ("- eta", "+ eta"),
    ),
}


@pytest.mark.parametrize("name", CASES)
@true_and_false
def test_the_step_is_proved_and_its_false_neighbour_is_not(tmp_path, monkeypatch, name, is_true):
    check_step(tmp_path, monkeypatch, is_true, *CASES[name])


PERCEPTRON = """
proof.assume(Eq(Norm(u), 1), Eq(w[1], 0), ForAll(t, R, Eq(w[t + 1], w[t] + y[t] * x[t])))
proof.assume(ForAll(t, R, In(y[t], {-1, 1}) & (Norm(x[t]) <= B) & (y[t] * Inner(u, x[t]) >= gamma)))
proof.assume(ForAll(t, R, y[t] * Inner(w[t], x[t]) <= 0))
with proof.fix(t, R):
    proof.have(Inner(u, w[t + 1]) >= Inner(u, w[t]) + gamma)
    proof.have(Norm(w[t + 1]) ** 2 <= Norm(w[t]) ** 2 + B**2)
proof.have(Norm(w[T + 1]) ** 2 <= T * B**2)
proof.chain(T * gamma).le(Inner(u, w[T + 1])).le(Norm(w[T + 1])).le(B * sqrt(T))
"""


def test_each_step_of_a_whole_proof_finds_its_facts_among_the_others(tmp_path):
    assert len(derive(tmp_path, PERCEPTRON, "T <= B**2 / gamma**2").conclusions) == 1
