"""A derivation with vectors: what it declares, and that every format and language can print it."""

import pytest
from derivation_files import write
from typesetting import compiled, document, needs_tex

import pac_sym
from pac_sym.errors import InputError

NAMES = """
d, k = symbols("d k", integer=True, positive=True)
u, v, w, A, W = Vector("u", d), Vector("v", d), Vectors("w", d), RealMatrix("A", d, d), VectorSet("W", d)
f, g, p, q, H, X = *map(Function, "fgpq"), SetSymbol("H"), Sample("X")
"""
BODY = r"""
proof.assume(Norm(u) <= eps, Convex(f, on=W), Lipschitz(g, delta), Invertible(A), Eq(w[1], A * u))
proof.assume(Differentiable(g, a), FunctionOf(X[k], History(X, k)), AlmostSurely(X[1] > 0))
proof.define("R", v, Norm(v - u) ** 2)
proof.say("Recall", KL(q, p, H), "and", Integral(g(t), (t, 0, oo)), ".")
with proof.fix(v, VectorSpace(d)):
    proof.chain(diff(g(a), a) + Inner(u, v)).le(r"g'(a) + \langle u, v\rangle + d")
proof.conclude(r"\|u\| \le 2\epsilon")
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return str(write(tmp_path_factory.mktemp("vectors"), NAMES + BODY))


def test_the_page_says_what_is_a_vector(source):
    text = " ".join(document([source], "text").split())
    assert "Let u, w_i ∈ ℝ^d, A ∈ ℝ^{d × d} and W ⊆ ℝ^d," in text
    assert "The KL divergence of q is taken over H." in text
    assert "For every v ∈ ℝ^d, define R(v) = ‖v − u‖²" in text
    assert "Fix v ∈ ℝ^d." in text


@pytest.mark.parametrize(("lang", "words"), [("en", "convex"), ("th", "ฟังก์ชันนูน"), ("zh", "凸函数")])
@pytest.mark.parametrize("format", ["latex", "beamer", "markdown", "html", "text"])
def test_the_words_in_formulas_are_translated(source, format, lang, words):
    page = document([source], format, lang=lang)
    assert words in page
    assert lang == "en" or not any(word in page for word in ("Lipschitz", "almost", "invertible", "exists"))


@needs_tex
def test_the_page_compiles(source, tmp_path):
    assert "the Euclidean norm of" in compiled(tmp_path, document([source, "chebyshev"], "latex"))


def test_a_theorem_keeps_its_vectors_when_it_is_applied(source, tmp_path):
    write(tmp_path, NAMES + "proof.assume(Norm(u) <= 1)\nproof.conclude(Norm(u) <= 2)", "first.py")
    body = 'proof.assume(Norm(w[k]) <= 1)\nproof.conclude(proof.apply("first.py", u=w[k]))'
    assert "‖w_k‖ ≤ 2" in document([str(write(tmp_path, NAMES + body))], "text")


def test_latex_can_declare_a_vector(tmp_path):
    body = r'proof.assume(r"z \in \mathbb{R}^N", r"\|z\| \le 1"); proof.conclude(r"\|z\| \le 2")'
    assert "z ∈ ℝ^N" in document([str(write(tmp_path, body))], "text")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('proof.say(Norm(u), Norm(Vector("u", n)))', "u is a vector of dimension d, so it cannot be"),
        ("proof.say(f(u), f(0))", "f is applied to a vector of dimension d and to a number"),
        ("proof.say(f(u)); proof.assume(Convex(f))", "say on what set"),
        ("proof.assume(Lipschitz(f, 1)); proof.say(f(u))", "say on what set"),
        ("proof.say(KL(q, p, H), KL(q, p, Indices(1, n)))", "is taken over H and over"),
    ],
)
def test_a_name_keeps_its_sort(tmp_path, body, message):
    with pytest.raises(InputError, match=message):
        pac_sym.load(write(tmp_path, NAMES + body))
