"""A name that the text leaves open has its usual meaning, as a need. It never has another."""

import pytest
from judged_texts import step_after

SIGNED = r"\mathbb{E}_\sigma[\sup_{g\in G}\sum_{i=1}^m\sigma_ig(z_i)]"
# For each: the words before, the two sides, a part of the need, and the edit that makes the second false.
ROWS = {
    "Rademacher complexity": (
        "",
        rf"\frac3m{SIGNED}",
        r"=3\hat{\mathfrak{R}}_S(G)",
        "Rademacher",
        ("3", "6"),
    ),
    "total variation": ("", r"\sum_u|p(u)-q(u)|", "=2d_{TV}(p,q)", "total variation", ("2", "")),
    "Bernoulli laws": (
        "",
        r"KL(Ber(a)\|Ber(b))",
        r"=a\ln\frac ab+(1-a)\ln\frac{1-a}{1-b}",
        "Bernoulli",
        ("+", "-"),
    ),
    "copies of a law": (
        "",
        r"2KL(P^{\otimes m}\|Q^{\otimes m})",
        r"=2m\,KL(P\|Q)",
        "independent draws",
        (r"P\|Q", r"Q\|P"),
    ),
    "listed chances": ("", r"H(\frac12,\frac14,\frac18,\frac18)", r"=\frac74", "in bits", ("7", "9")),
    "a least value": ("", r"\frac12(f(x)-f^\star)", r"\le f(x)-f^\star", "least", (r"\le", r"\le\frac14")),
    "a dual norm": ("", r"2\langle g,u\rangle", r"\le2\|g\|_*\|u\|", "dual", ("2", "")),
    "a Lipschitz constant": (
        "",
        r"\sum_{i=1}^n|\psi(u_i)-\psi(v_i)|",
        r"\le L\sum_{i=1}^n|u_i-v_i|",
        "Lipschitz",
        ("|u_i-v_i|", "|u_i+v_i|"),
    ),
    "a bit that names its event": (
        r"Let $Y\in\{0,1\}$ be a random variable with $\Pr[Y]=q$.",
        r"\mathbb{E}[e^{sY}]",
        "=qe^s+1-q",
        "Y = 1",
        ("1-q", "1+q"),
    ),
    "a radius": ("", r"\sum_{t=1}^T\|g_t\|^2", r"\le TG^2", "≤ G", ("T", "")),
    "the values of a class": (
        "",
        r"\sup_{g\in G}\frac{g(z)-g(u)}m",
        r"\le\frac1m",
        "[0, 1]",
        ("1m", "1{2m}"),
    ),
    "a formula at other points": (
        r"\section{One} At the start, $\phi(u)=u^2+1$. \section{Two}",
        r"\phi(a)-\phi(b)",
        "=a^2-b^2",
        "line 1",
        ("-", "+"),
    ),
    "a lemma at other vectors": (
        r"Suppose that $\|Av\|_2^2\le c\|v\|_2^2$.",
        r"2\|A(x-y)\|_2^2",
        r"\le2c\|x-y\|_2^2",
        "at another v",
        ("x-y", "x+y"),
    ),
    "the law of a mean": (
        "",
        r"\sum_u p(u)\sqrt{q(u)/p(u)}",
        r"=\mathbb{E}_p[\sqrt{q(U)/p(U)}]",
        "the law",
        (r"q(U)/p(U)", "p(U)/q(U)"),
    ),
    "a change of measure": (
        "",
        r"\mathbb{E}_{w\sim\rho}[g(w)\frac{\pi(w)}{\rho(w)}]",
        r"=\mathbb{E}_{w\sim\pi}[g(w)]",
        "the law",
        (r"\pi", r"\rho"),
    ),
    "a ghost sample": (
        "",
        r"\mathbb{E}[\sup_{g\in G}\sum_{i=1}^m(g(Z_i')-g(Z_i))]",
        r"=\mathbb{E}[\sup_{g\in G}\sum_{i=1}^m\sigma_i(g(Z_i')-g(Z_i))]",
        "the same law",
        ("-g", "+g"),
    ),
    "opposite signs": (
        "",
        SIGNED.replace(r"\sigma_i", r"-\sigma_i"),
        f"={SIGNED}",
        "fair signs",
        ("=", "=-"),
    ),
}


@pytest.mark.parametrize("name", ROWS)
def test_the_meaning_is_a_need(name):
    words, left, right, need, _ = ROWS[name]
    step = step_after(words, rf"\Xi = {left} {right}")
    assert step.status == "conditional"
    assert any(need in each for each in step.needs)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ROWS)
def test_no_meaning_makes_its_false_neighbour_follow(name):
    words, left, right, _, (old, new) = ROWS[name]
    assert old in right
    step = step_after(words, rf"\Xi = {left} {right.replace(old, new, 1)}")
    assert step.status not in ("proved", "conditional")


def test_the_ratio_of_a_series_is_taken_to_be_small():
    step = step_after("Then", r"\sum_{k=0}^\infty(b\lambda)^k = \frac1{1-b\lambda}")
    assert step.needs == ("|bλ| < 1",)


@pytest.mark.parametrize(("factor", "status"), [("W", "conditional"), ("W^2", "unknown")])
def test_a_normaliser_is_the_sum_of_the_weights(factor, status):
    step = rf"\Xi = \sum_{{i=1}}^N w_i(1-c_i) = {factor}(1-\sum_{{i=1}}^N q_ic_i)"
    assert step_after("Put $q_i=w_i/W$.", step).status == status
