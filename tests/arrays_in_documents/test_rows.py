"""Rows about vectors and matrices: the true ones are proved, and their false neighbours are not."""

import pytest
from arrays_in_documents.array_rows import is_proved, is_refuted

SQUARE = r"X, Y \in \mathbb{R}^{d \times d} ;; "
STEP = r"w_{t+1} = w_t - \eta g_t ;; "
EXPANDED = r"\|w_t - u\|^2 - 2\eta \langle g_t, w_t - u \rangle + \eta^2 \|g_t\|^2"
HAT = r"H = X(X^\top X)^{-1}X^\top ;; "

# For each: the formulas, and the edit that makes the last of them false.
ROWS = {
    "a step of descent": (STEP + r"\|w_{t+1} - u\|^2 = " + EXPANDED, ("- 2", "+ 2")),
    "an update from an earlier section": (STEP + r"§ \|w_{t+1} - u\|^2 = " + EXPANDED, ("eta^2", "eta")),
    "a projected step": (
        r"\|z - u\| \le \|w_t - \eta g_t - u\| ;; \|z - u\|^2 \le " + EXPANDED,
        (r"+ \eta^2", r"- \eta^2"),
    ),
    "an update under a mean": (
        STEP + r"\mathbb{E}[\|w_{t+1}\|^2] = \mathbb{E}[\|w_t - \eta g_t\|^2]",
        ("w_t -", "w_t +"),
    ),
    "the descent lemma": (
        r"z = x - \frac{1}{\beta} \nabla f(x) ;; \nabla f(x)^T (z - x) + \frac{\beta}{2} \|z - x\|^2"
        r" = -\frac{1}{2\beta} \|\nabla f(x)\|^2",
        ("= -", "= "),
    ),
    "a mistake of the perceptron": (
        r"\vec v' = \vec v + s \vec x ;; s (\vec v \cdot \vec x) \le 0 ;; s^2 = 1 ;;"
        r"\|\vec v'\|^2 \le \|\vec v\|^2 + \|\vec x\|^2",
        (r"+ \|", r"- \|"),
    ),
    "a factor after the dot": (r"\mathbf{a} \cdot c\mathbf{b} = c\mathbf{a} \cdot \mathbf{b}", ("= c", "= ")),
    "residuals": (
        r"(y - Xw)^\top (y - Xw) = y^\top y - 2w^\top X^\top y + w^\top X^\top X w",
        ("- 2", "- "),
    ),
    "the normal equations solved": (
        r"X^\top (Xw - y) + \lambda w = 0 ;; w = (X^\top X + \lambda I)^{-1} X^\top y",
        ("w =", "-w ="),
    ),
    "the error of least squares": (
        r"y = X\beta + z ;; \hat\beta = (X^\top X)^{-1} X^\top y ;;"
        r"\hat\beta = \beta + (X^\top X)^{-1} X^\top z",
        ("+", "-"),
    ),
    "the hat matrix": (
        r"X \in \mathbb{R}^{n \times d} ;; " + HAT + r"\operatorname{tr}(H) = d",
        ("= d", "= n"),
    ),
    "an update inside a residual": (
        r"r_k = b - Ax_k ;; r_{k+1} = b - Ax_{k+1} ;; x_{k+1} = x_k + c\mathbf{p} ;;"
        r"r_{k+1} = r_k - cA\mathbf{p}",
        ("- c", "+ c"),
    ),
    "the gradient of a quadratic": (
        r"\nabla f(x) = Ax ;; \nabla f(y) = Ay ;; \nabla f(x) - \nabla f(y) = A(x - y)",
        ("x - y", "y - x"),
    ),
    "a gap from two bounds": (
        r"f(w) - f(u) \le \langle g, w - u \rangle ;; \|g\| \le G ;; \|w - u\| \le D ;; f(w) - f(u) \le GD",
        ("GD", "G"),
    ),
    "Cauchy–Schwarz": (r"|\langle u, v \rangle| \le \|u\| \|v\|", (r"\le", r"\ge")),
    "the triangle": (r"\|u + v\| \le \|u\| + \|v\|", (r"\le", "=")),
    "Hölder": (r"\langle u, v \rangle \le \|u\|_1 \|v\|_\infty", ("_1", r"_\infty")),
    "a transpose": (r"(AB)^\top = B^\top A^\top", (r"B^\top A", r"A^\top B")),
    "a transpose typed as a power": ("(A + B)^T = A^T + B^T", ("+ B^T", "+ B")),
    "a trace": (r"\operatorname{tr}(ABC) = \operatorname{tr}(BCA)", ("BCA", "BAC")),
    "an inverse": ("A^{-1}A = I", ("= I", "= 2I")),
    "a square of a sum": (SQUARE + "§ (X + Y)^2 = X^2 + XY + YX + Y^2", ("XY + YX", "2XY")),
    "a bracket that is no argument": (
        SQUARE + r"X(X + Y)^\top = XX^\top + XY^\top",
        ("X(X + Y)", "(X(X + Y))"),
    ),
    "Frobenius": (r"\|A\|_F^2 = \operatorname{tr}(A^\top A)", ("_F", "")),
    "a variance": (
        r"\mu = \mathbb{E}[Z] ;; \mathbb{E}[\|Z - \mu\|^2] = \mathbb{E}[\|Z\|^2] - \|\mu\|^2",
        (r"- \|", r"+ \|"),
    ),
    "a centred sample": (
        r"\bar x = \frac{1}{n} \sum_{i=1}^n x_i ;; \bar x \in \mathbb{R}^p ;;"
        r"\sum_{i=1}^n (x_i - \bar x) = 0",
        ("-", "+"),
    ),
    "coordinates": (r"\mathbf{w}^\top \mathbf{x} = \sum_{j=1}^d w_j x_j", ("w_j x_j", "w_j w_j")),
    "roots of coordinates": (
        r"p, q \in \mathbb{R}^k ;; \|\sqrt{p} - \sqrt{q}\|_2^2 = \sum_{i=1}^k (\sqrt{p_i} - \sqrt{q_i})^2",
        (r"\sqrt{p} - \sqrt{q}", r"\sqrt{p - q}"),
    ),
    "a product by entries": (
        r"\langle x \odot y, z \rangle = \langle x, y \odot z \rangle",
        ("x, y", "x, x"),
    ),
    "entries": (
        r"A \in \mathbb{R}^{n \times n} ;; u^\top A v = \sum_{i=1}^n \sum_{j=1}^n A_{ij} u_i v_j",
        ("A_{ij}", "A_{ji}"),
    ),
    "an eigenvector": (r"Av = \lambda v ;; \|v\| = 1 ;; v^\top A v = \lambda", (r"\lambda", r"\lambda^2")),
    "an equal argument": (r"z = u - v ;; \|v\| \le 1 ;; f(z + v) = f(u)", ("+", "-")),
    "the triangle of any norm": (r"\|u - v\|_* \le \|u - z\|_* + \|z - v\|_*", ("+", "-")),
    "a multiple in any norm": (r"\|\eta u\|_* = |\eta| \|u\|_*", (r"|\eta|", r"\eta")),
}


@pytest.mark.parametrize("name", ROWS)
def test_the_row_is_proved_and_its_false_neighbour_is_not(name):
    text, edit = ROWS[name]
    before, mark, last = text.rpartition(";;")
    assert edit[0] in last
    assert is_proved(text)
    assert not is_proved(before + mark + last.replace(*edit, 1), work=200)


@pytest.mark.parametrize(
    "text",
    [
        "AB = BA",
        "(I - G)(I - H) = (I - H)(I - G)",
        r"X^\top Y = Y^\top X",
        r"\langle Rx, y \rangle = \langle x, Ry \rangle",
        r"U^\top U = I ;; UU^\top = I",
        r"S \succeq 0 ;; T \succeq 0 ;; ST = TS",
        r"G = xx^\top § H = yy^\top § GH = HG",
        r"S = \mathrm{Cov}(X) ;; T = \mathrm{Cov}(Y) ;; ST = TS",
        r"x, y \in \mathbb{R}^d ;; S = \mathrm{Var}(x) ;; T = \mathrm{Var}(y) ;; ST = TS",
        SQUARE + "f(X) f(Y) = f(Y) f(X)",
        SQUARE + "§ e^{X + Y} = e^X e^Y",
        SQUARE + "§ (1 - X)(1 - Y) = (1 - Y)(1 - X)",
        SQUARE + r"§ 0 \le X ;; X \le Y ;; X^2 \le Y^2",
        SQUARE + r"\sqrt{XY} = \sqrt{X} \sqrt{Y}",
        r"x, y \in \mathbb{R}^n ;; |x \cdot y| = |x| |y|",
        r"x \in \mathbb{R}^n ;; \|x^2\| = \|x\|^2",
        r"x \in \mathbb{R}^n ;; (x_i \cdot x_j)^2 = (x_i \cdot x_i)(x_j \cdot x_j)",
        r"\|u\|_*^2 = \langle u, u \rangle",
        r"\|2u\|_0 = 2\|u\|_0",
        r"\|u + v\|_p \le \|u\|_p + \|v\|_p",
        r"\langle A, B \rangle \le \|A\|_2 \|B\|_2",
        r"u, v \in \mathbb{C}^n ;; \langle u, v \rangle = \langle v, u \rangle",
        r"\|u\| \le 1 ;; \Pi_K(u + v) - \Pi_K(u - v) = \Pi_K(v + v)",
        r"a \in A ;; A - A = 0",
    ],
)
@pytest.mark.thorough
def test_laws_of_numbers_and_of_the_euclidean_norm_are_not_lent_to_other_things(text):
    assert not is_proved(text, work=200)


@pytest.mark.parametrize(
    ("fact", "claim", "false"),
    [
        (r"f(x) = \|x\|^2", r"f(u + v) = f(u) + f(v) + 2u^\top v", "f(u + v) = f(u) + f(v)"),
        (r"|f(x) - f(y)| \le G\|x - y\|", r"f(w + v) \le f(w) + G\|v\|", r"f(w + 2v) \le f(w) + G\|v\|"),
    ],
)
def test_a_fact_about_every_vector_holds_at_a_sum(fact, claim, false):
    assert is_proved(f"{fact} ;; {claim}", for_all="xy")
    assert not is_proved(f"{fact} ;; {false}", work=200, for_all="xy")


def test_the_inverse_of_a_gram_matrix_is_symmetric():
    assert is_proved(HAT + r"H^\top = H", work=2_000)
    assert not is_proved(r"H = XA^{-1}X^\top ;; H^\top = H")


def test_a_norm_that_the_text_defines_has_the_triangle_inequality_but_no_inner_product():
    assert is_proved(r"\|u + v\| \le \|u\| + \|v\|", is_norm_other=True)
    assert not is_proved(r"\|u\|^2 = \langle u, u \rangle", is_norm_other=True)


def test_values_of_an_unknown_kind_distribute_but_do_not_commute():
    called = dict.fromkeys([("a", 0), ("b", 0), ("c", 0)], "other")
    assert is_proved("(a + b)c = ac + bc", called=called)
    assert not is_proved("ab = ba", called=called)
    assert not is_proved(r"(a \cdot b) \cdot c = a \cdot (b \cdot c)", called=called)
    assert not is_refuted("ab = ba", called=called)


@pytest.mark.parametrize("text", [SQUARE + "XY = YX", r"\|u + v\|^2 = \|u\|^2 + \|v\|^2"])
def test_small_arrays_refute_what_is_false(text):
    assert is_refuted(text)


@pytest.mark.parametrize(
    "text",
    [
        r"\|x\|_1 \le \sqrt{d} \|x\|_2",
        r"\|x\|^2 = x_1^2 + x_2^2",
        r"\|x\| \le 1 ;; x = 0 ;; x_1 = 0",
        r"\langle Lx, y \rangle = \langle x, Ly \rangle",
        r"\|w\| \le 1 ;; w \in K ;; u = w ;; u \in K",
        r"x, y \in \mathbb{R}^d ;; x = 0 ;; y = 0 ;; f(x) = f(y)",
    ],
)
def test_what_the_words_may_make_true_is_not_refuted(text):
    assert not is_refuted(text)
