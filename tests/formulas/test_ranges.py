"""Sums over conditions, optimisers, divergences, binomials and remainders."""

import pytest
from formulas.formula_samples import claims, links, reading
from formulas.provability import proved

from pac_sym.latex import to_text


@pytest.mark.parametrize(
    "text",
    [
        r"\sum_{i: y_i = 1} (a_i + b_i) = \sum_{i | y_i = 1} a_i + \sum_{y_i = 1} b_i",
        r"\sum_{i: y_i > 0} a_i = \sum_i a_i 1[y_i > 0]",
        r"\sum_{i<j} (a_i + a_j) b_j = \sum_{i<j} a_i b_j + \sum_{i<j} a_j b_j",
        r"\sum_{j \ne i} a_i b_j = a_i \sum_{j \ne i} b_j",
        r"\sum_{i=1}^n \sum_{j \ne i} a_j = \sum_{i=1}^n (\sum_{j=1}^n a_j - a_i)",
        r"\sum_{1 \le i < j \le n} a_{ij} = \sum_{i=1}^n \sum_{j=i+1}^n a_{ij}",
        r"\sum_{\substack{j=1 \\ j \ne i}}^n 3a_j = 3\sum_{j=1, j \ne i}^n a_j",
        r"\sum_{(x, y) \in K} 3f(x, y) = 3\sum_{(x, y) \in K} f(x, y)",
        r"\sum_{k \text{ even}} 3a_k = 3\sum_{k \text{ even}} a_k",
        r"\sum_{x'} 3f(x') = 3\sum_{\text{all } x} f(x)",
        r"\sum_{z^{(i)}} 3f(z^{(i)}) = 3\sum_{z^{(i)}} f(z^{(i)})",
        r"\sum_{k=-\infty}^{\infty} 3a_k = 3\sum_{k \in \mathbb Z} a_k",
        r"\sum_{s \in \{-1, 1\}} (c + s) = 2c",
        r"\arg\max_c f(c) = \arg\min_c (1 - 3f(c))",
        r"\sum_x p(x) \ln p(x) - \sum_x p(x) \ln q(x) = D_{KL}(p \| q) = H(p, q) - H(p)",
        r"\left(\begin{array}{c} n \\ k \end{array}\right) = \left({n \atop k}\right) = {}^nC_k",
        r"\begin{pmatrix} 6 \\ 2 \end{pmatrix} = 15",
        r"1 + 1 = 0 \pmod 2",
        r"3^4 = 81 \equiv 1 \mod 10",
        r"6 \cdot 5 \equiv 9 \equiv 2 \quad (\text{mod } 7)",
        r"23 \bmod 7 = 2",
        r"5 \not\equiv 1 \pmod 3",
        r"k + 3n \equiv k \pmod n",
    ],
)
def test_what_holds_by_algebra_and_linearity_is_proved(text):
    assert set(proved(text)) == {True}


@pytest.mark.parametrize(
    "text",
    [
        r"\sum_{y_i = 1} a_i = a_i",
        r"\sum_{j \ne i} a_j = \sum_j a_j",
        r"\sum_{i<j} a_i b_j = \sum_{i<j} a_j b_i",
        r"c_j = \sum_{i \ne j} a_i b_j = \sum_{i \ne j} a_j b_i",
        r"\sum_i a_i = \sum_j a_j",
        r"\sum_{d | n} a_d (\sum_{d | n} a_d - \sum_d a_d) = 0",
        r"\arg\min_w f(w) = \arg\max_w f(w)",
        r"\arg\min_w (L + w^2) = \arg\min_w w^2",
        r"\begin{pmatrix} n \\ 0 \end{pmatrix} = \begin{pmatrix} m \\ 0 \end{pmatrix}",
        r"1 + 1 = 1 \pmod 2",
        r"23 \mod 7 = 9",
    ],
)
@pytest.mark.thorough
def test_what_is_false_is_not_proved(text):
    assert set(proved(text)) == {False}


def test_an_equation_before_a_congruence_is_exact():
    assert proved(r"3^4 = 91 \equiv 1 \pmod{10}") == [False, True]


def test_a_congruence_is_of_integers():
    (statement,) = reading(r"k^2 \equiv k \pmod 2").statements
    assert list(map(to_text, statement.conditions)) == ["k ∈ ℤ"]


def test_the_operator_after_an_equation_may_be_meant_as_a_congruence():
    (link,) = links(r"9 = 23 \bmod 7")
    assert [to_text(each.left) for each in (link, *link.alternatives)] == ["9", "9 − 7⌊9/7⌋"]


@pytest.mark.parametrize(
    "parts",
    [
        [r"2^{-1} \equiv 3 \pmod 5"],
        [r"\begin{pmatrix} 2 \\ 1 \end{pmatrix} + \begin{pmatrix} 4 \\ 3 \end{pmatrix} = v"],
        [r"\int p(x) \ln q(x) dx < 0", r"\sum_{x=1}^n p(x) q(x) < 1", r"KL(p \| q) > 0"],
        [r"\sum_{x=1}^n p(x) \log_2 q(x) < 0", r"KL(p \| q) > 0"],
    ],
)
def test_what_has_another_meaning_stays_opaque(parts):
    assert not links(*parts)[0].refutable


@pytest.mark.parametrize(
    "written",
    [
        r"\color[rgb]{1,0,0} u + \bbox[yellow]{v}",
        r"\underline{\cancelto{0}{u} + v}",
        r"\fbox{$u$} + \colorbox{red}{$v$} \checkmark",
        r"\underbracket{u}_{\ge 0} + \boxed{v}",
    ],
)
def test_decoration_changes_nothing(written):
    assert claims(f"q = {written}") == ["q = u + v"]


@pytest.mark.parametrize("sign", [r"\xlongequal{(b)}", "=^{(b)}", r"=_{\text{(b)}}"])
def test_a_reason_may_stand_on_its_sign(sign):
    (link,) = links(f"u {sign} v")
    assert to_text(link.claim) == "u = v" and "(b)" in link.reason


def test_the_steps_after_an_assignment_are_read():
    assert claims(r"w \leftarrow w - 2w = -w") == ["w − 2w = −w"]
