"""What a name stands for follows from how the document uses it."""

import pytest
from formulas.formula_samples import claims, formula, links, prose

from pac_sym.latex import to_latex, to_text
from pac_sym.reading.document import Boundary, Position
from pac_sym.reading.formulas.reading_types import is_opaque

SECTION = Boundary("section", True, Position("sample.tex", 1, 1))


def random_names(*parts):
    return {symbol.name for link in links(*parts) for symbol in link.claim.symbols if symbol.sources}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["E[W] = W"], {"W"}),
        (["E[t] = t"], {"t"}),
        ([r"\Pr[W > t + \epsilon] \le \delta"], {"W"}),
        ([r"\Pr[\hat R(h) > R(h)] \le \delta"], {"R_hat"}),
        ([r"R(h_S) \le R(\hat h) + R(h^*)"], {"h_S", "h_hat"}),
        ([r"g = \arg\min_{h \in H} \hat R(h)", "R(g) > 0"], {"g"}),
        ([r"h^* = \arg\min_{h \in H} \hat R(h)", "R(h^*) > 0"], {"h_star"}),
        ([r"h^* \in \arg\min_{h \in H} L_D(h)", r"\Pr[L_S(h^*) > 0] = 0"], {"L_S"}),
        (["E[W] = 0", "q = W + 1", "q > 0"], {"q"}),
        (["E[W] = 0", "W = 2U", "U > 0"], {"U"}),
        (["M = E[W]", r"\Pr[W > 2M] < 1"], {"W"}),
        ([prose("For a constant"), formula("C", is_display=False), "E[CW] = 1"], {"W"}),
        ([prose("For a random variable"), formula("b", is_display=False), "E[bW] = 1"], {"W", "b"}),
        ([r"E[\theta_t W] = 1"], {"W", "theta"}),
        ([r"\Pr[x > 0] = 1", "g(x) = x^2"], set()),
        (["E[g_t W] = 1"], {"W", "g"}),
        (["E[p_t(i) W] = 1"], {"W", "p"}),
        ([r"\hat L(h) = \min_{f \in H} \hat L(f)", "L(h) > 0"], {"h"}),
        ([r"\arg\min_{f \in H} \hat L(f) = h", "L(h) > 0"], {"h"}),
        ([r"\forall X: E[X] = X"], {"X"}),
        (["t > 0", SECTION, r"\Pr[t > 1] = 0", SECTION, r"\Pr[W > t] = 0"], {"W"}),
    ],
)
def test_which_names_are_random(parts, expected):
    assert random_names(*parts) == expected


def test_caution_is_told_from_certainty():
    (link,) = links("E[W] = 0", "E[CW] = 0")
    assert {symbol.name for symbol in link.presumed_random} == {"C"}


def test_a_subscript_that_covers_everything_changes_nothing():
    (link,) = links(r"\Pr_{S \sim D^m}[\hat R(h) > t] = \Pr[\hat R(h) > t]")
    assert link.left == link.right


@pytest.mark.parametrize(
    "text", [r"\mathbb{E}_\sigma[\sum_{i=1}^m \sigma_i x_i] = 0", r"\Pr_{x \sim D}[h_S(x) \ne 1] = 0"]
)
def test_a_partial_mean_still_depends_on_the_sample(text):
    assert links(text)[0].left.sources == {"S"}


def test_means_under_two_laws_differ():
    (link,) = links(r"\mathbb{E}_{x \sim P}[g(x)] = \mathbb{E}_{x \sim Q}[g(x)]")
    assert link.left != link.right


def test_a_mean_under_a_parameter_averages_the_estimate():
    (link,) = links(r"\mathbb{E}_\theta[\hat\theta] = \hat\theta")
    assert link.left.data <= link.right.sources


def test_hypotheses_functions_and_products():
    context = r"R(h) < 1"
    assert links(context, "h(x) = 1")[0].left.op == "at"
    assert links("w(t) > 0", "w(t+1) = 1")[0].left.op == "symbol"
    assert links("w + 1 > 0", "w(t+1) = 1")[0].left.op == "mul"


def test_bars_of_a_set_are_its_size():
    (link,) = links(r"u \in K", "|K| = |u|")
    assert (link.left.op, link.right.op) == ("card", "abs")


def test_a_bound_index_never_hides_in_a_label():
    assert links(r"\sum_{i=1}^n a_{ir} = 1")[0].left.args[1].loose
    assert not links(r"\sum_{n=1}^N E_{in} = 1")[0].left.args[1].loose


def test_fonts_make_one_name_only_where_they_play_one_role():
    (same,) = links(r"\mathcal{L}(h) > 0", r"\widehat{\mathcal L}(h) = L(h)")
    assert same.left.data.name == "L_hat"
    (apart,) = links(r"\mathcal{L}(h) = L(h)")
    assert apart.left != apart.right


def test_vectors_take_no_real_arithmetic():
    (link,) = links(r"u \in \mathbb{R}^d", "u^2 = 1")
    assert is_opaque(link.left.data) and not link.refutable


def test_a_later_section_may_use_the_letter_for_a_number():
    assert claims(r"\|u\| = 1", SECTION, r"1 + u \le e^u") == ["1 + u ≤ e^u"]


def test_two_orders_of_growth_are_not_equal():
    (link,) = links("O(n) = O(n)")
    assert link.left != link.right


def test_a_probability_given_a_variable_is_random():
    assert links(r"\Pr[A \mid X] = 0")[0].left.sources


def test_a_sign_after_an_operator_starts_its_term():
    (link,) = links(r"\sum_{i=1}^n u_i + \sum_{i=1}^n -v_i = \mathbbm{1}\{W > 0\}")
    assert [link.left.args[0].op, link.left.args[1].op, link.right.op] == ["sum", "sum", "indicator"]


@pytest.mark.parametrize("sign", ["=", r"\in"])
def test_an_argmin_is_optimal(sign):
    (claim,) = claims(rf"g {sign} \arg\min_{{h \in H}} \hat R(h)")
    assert "g ∈ H" in claim and "∀h ∈ H: R̂(g) ≤ R̂(h)" in claim


@pytest.mark.parametrize("text", [r"\sup_{f \in F} E[f] = 0", r"E_t[\hat x_t] = 0", r"\sup_A \Pr[A] = 1"])
def test_a_mean_of_what_terms_keep_fixed_is_opaque(text):
    assert not {"expect", "pr"} & {part.op for part in links(text)[0].left.subterms()}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([r"\hat\mu_i(t-1) = 0"], "mu_hat(i, sub(t, 1))"),
        (["Q + 1 > 0", r"Q^\pi(s, a) = 0"], "Q_upPi(s, a)"),
        ([r"W^{t+1} = W^t"], "W_upper_upper(add(t, 1))"),
        ([r"1 - r > 0", r"r^{t+1} = r^t"], "pow(r, add(t, 1))"),
        ([r"\forall n: S_n = 0"], "S(n)"),
        ([r"x_* = 0"], "x_star"),
        ([r"\operatorname{sgn} u = 0"], "sign_opaque(u)"),
        ([r"D(p || q) - D(q || p) = 0"], "sub(D(p, q), D(q, p))"),
        ([r"{\rm err}(h) = 0"], "err(h)"),
        ([r"\log(n)^2 = 0"], "pow(log(n), 2)"),
        ([r"N + \mathrm{dim} > 0", r"N^{\mathrm{dim}} = 0"], "pow(N, dim)"),
        (["A + B > 0", r"\Pr[B] > 0", r"\Pr[A \mid B] = 0"], "pr_given(A, B)"),
    ],
)
def test_what_a_spelling_stands_for(parts, expected):
    assert repr(links(*parts)[0].left) == expected


@pytest.mark.parametrize("text", [r"C_n^k = 1", r"x = x^+ - x^-", r"(f + g)(x) = 1", r"\phi = \varphi"])
def test_notation_with_a_meaning_of_its_own_is_never_refuted(text):
    assert not links(text)[0].refutable


def test_a_union_after_a_membership_joins_sets():
    assert links(r"\Pr[X \in A \cup B] = 0")[0].left.args[0].op == "member"


def test_an_order_of_growth_depends_on_its_variable():
    assert "n" in {symbol.name for symbol in links("q = O(n)")[0].right.symbols}


def test_the_error_of_a_learned_hypothesis_is_random_under_another_probability():
    assert links(r"\Pr[\Pr[\hat h(X) \ne Y] > t] = 0")[0].left.args[0].args[1].sources
    variance = links(r"E[\hat f(x) - E[\hat f(x)]] = 0")[0].left.args[0]
    assert variance.args[1].op == "expect"


def test_letters_and_brackets_in_another_role():
    assert links("A = [n]")[0].claim.op == "same_set"
    assert links("e > 0", "e + 1 = 2")[0].left.symbols
    assert links("K(k + 1) = 2")[0].left.op == "mul"
    assert links("N + 1 > 0", r"N^{\mathcal F}(2n) = 2")[0].left.op == "symbol"


@pytest.mark.parametrize(
    ("written", "text", "latex"),
    [
        (r"x^{(i)} y_j^{(i)}", "x^{(i)}y_j^{(i)}", "x^{(i)}y_j^{(i)}"),
        (r"(x^{(i)})^2", "(x^{(i)})²", "(x^{(i)})^2"),
        (r"f^{(k)}(x, y)", "f^{(k)}(x, y)", "f^{(k)}(x, y)"),
        (r"x_{\mathrm{upper}}(a, b)", "x_upper(a, b)", r"x_{\mathrm{upper}}(a, b)"),
    ],
)
def test_an_upper_index_is_shown_where_it_was_written(written, text, latex):
    term = links(f"{written} = 0")[0].left
    assert (to_text(term), to_latex(term)) == (text, latex)


def test_a_name_in_a_subscript_keeps_its_marks():
    assert to_text(links(r"R_{S'} + L_{\hat\theta} = 0")[0].left) == "R_S′ + L_θ̂"
