"""Rows that most lecture notes on learning and optimisation have, and their false neighbours."""

import pytest
from judged_texts import step_after

FOLLOWED = ("proved", "conditional")
SIGNS = r"Let $\sigma_i$ be independent Rademacher variables."
WEIGHTS = r"Let $p_i\ge0$ with $\sum_{i=1}^Np_i=1$."
CONJUGATE, ORDERED = r"Let $p,q>1$ with $1/p+1/q=1$.", r"Let $0<r<s$."
INDEPENDENT = r"Let $X_1,\dots,X_n$ be independent."
AVERAGE, GHOST = r"\frac1n\sum_{i=1}^n f(z_i)", r"\frac1n\sum_{i=1}^n f(z_i')"
BEST = r"\sup_{f\in F}\frac1n\sum_{i=1}^n\sigma_i f(z_i)"
MOMENTS = r"(\mathbb{E}[|X|^p])^{1/p}(\mathbb{E}[|Y|^q])^{1/q}"
# For each: the words before, the two sides with their sign, and the edit that makes the second false.
ROWS = {
    "a ghost sample": (
        "",
        rf"\sup_{{f\in F}}({AVERAGE}-\mathbb{{E}}_{{z_1',\dots,z_n'}}[{GHOST}])",
        rf"=\sup_{{f\in F}}(\mathbb{{E}}_{{z_1',\dots,z_n'}}[{AVERAGE}-{GHOST}])",
        ("-", "+"),
    ),
    "random signs on a constant": (
        SIGNS,
        rf"\mathbb{{E}}_\sigma[\frac1n\sum_{{i=1}}^n\sigma_i c+{BEST}]",
        rf"=\mathbb{{E}}_\sigma[{BEST}]",
        ("=", "=c+"),
    ),
    "a constant on each value": (
        r"Let $K\in\{1,2,3,4\}$.",
        r"\sum_{m=1}^4\frac1{16}P[K=m]",
        r"=\frac1{16}",
        ("16", "4"),
    ),
    "a series over the values": ("", r"\sum_{k\ge0}ck\Pr[Y=k]", r"=c\,\mathbb{E}[Y]", ("[Y]", "[Y^2]")),
    "a generating function": (
        "",
        r"\mathbb{E}[e^{sY}]",
        r"=\sum_{k=0}^\infty e^{sk}\Pr[Y=k]",
        ("sk", "2sk"),
    ),
    "one term of a series": (
        r"Let $Z_k\ge0$ for all $k$.",
        r"\sum_{k\ge0}\mathbb{E}[Z_k]\Pr[Y=k]",
        r"\ge\mathbb{E}[Z_m]\Pr[Y=m]",
        (r"\Pr[Y=m]", ""),
    ),
    "two norms": ("", r"\|u\|_2^2", r"\le\|u\|_1^2", ("^2", "")),
    "a sum of roots": (
        r"Let $b_i\ge0$.",
        r"\sqrt{\sum_{i=1}^nb_i}",
        r"\le\sum_{i=1}^n\sqrt{b_i}",
        (r"\sqrt", ""),
    ),
    "a ball of the dual norm": (
        "",
        r"\sup_{\|w\|_1\le B}\langle w,v\rangle",
        r"\le B\|v\|_\infty",
        ("B", ""),
    ),
    "the longest vector": (
        "",
        r"(\sum_{j=1}^m\|u_j\|^2)^{1/2}",
        r"\le\sqrt m\max_{1\le j\le m}\|u_j\|",
        (r"\sqrt m", ""),
    ),
    "a difference of norms": (
        r"Let $u,v\in\mathbb{R}^d$.",
        r"|\|u\|_2-\|v\|_2|",
        r"\le\|u-v\|_2",
        (r"\le", "="),
    ),
    "an average and the largest": (
        WEIGHTS,
        r"\sum_{i=1}^Np_ix_i",
        r"\le\max_{1\le i\le N}x_i",
        ("max", "min"),
    ),
    "an average and the least": (WEIGHTS, r"\sum_{i=1}^Np_ix_i", r"\ge\min_{1\le i\le N}x_i", ("min", "max")),
    "a soft maximum with a rate": (
        r"Let $\eta>0$.",
        r"\frac1\eta\ln\sum_{i=1}^Ne^{\eta x_i}",
        r"\le\max_{1\le i\le N}x_i+\frac{\ln N}\eta",
        ("+", "-"),
    ),
    "Hölder for means": (CONJUGATE, r"\mathbb{E}[|XY|]", rf"\le{MOMENTS}", ("{1/q}", "{1/p}")),
    "Hölder for the size of a mean": (CONJUGATE, r"|\mathbb{E}[XY]|", rf"\le{MOMENTS}", ("|^q", "|")),
    "Hölder for sums": (
        CONJUGATE,
        r"\sum_{i=1}^n|u_iv_i|",
        r"\le(\sum_{i=1}^n|u_i|^p)^{1/p}(\sum_{i=1}^n|v_i|^q)^{1/q}",
        ("{1/q}", "{1/p}"),
    ),
    "moments in order": (
        ORDERED,
        r"(\mathbb{E}[|X|^r])^{1/r}",
        r"\le(\mathbb{E}[|X|^s])^{1/s}",
        ("1/s", "1/r"),
    ),
    "power means in order": (
        ORDERED,
        r"(\sum_{i=1}^n|x_i|^r)^{1/r}",
        r"\le n^{1/r-1/s}(\sum_{i=1}^n|x_i|^s)^{1/s}",
        ("n^{1/r-1/s}", ""),
    ),
    "a power of a power": (r"Let $p>1$.", r"(|x|^p)^{1/p}", "=|x|", ("|x|", "|x|^p")),
    "the size of a signed sum": (
        SIGNS,
        r"\mathbb{E}[|\sum_{i=1}^n\sigma_ic_i|]",
        r"\le\sqrt{\sum_{i=1}^nc_i^2}",
        (r"\le", r"\le\frac12"),
    ),
    "the norm of a signed sum": (
        SIGNS,
        r"\mathbb{E}_\sigma[\|\sum_{i=1}^n\sigma_ix_i\|_2]",
        r"\le\sqrt{\sum_{i=1}^n\|x_i\|_2^2}",
        (r"\le", r"\le\frac12"),
    ),
    "the largest of a sample": (
        INDEPENDENT,
        r"\Pr[\max_{1\le i\le n}X_i\le t]",
        r"=\prod_{i=1}^n\Pr[X_i\le t]",
        (r"\le", ">"),
    ),
    "the least of a sample": (
        INDEPENDENT,
        r"\Pr[\min_{1\le i\le n}X_i>t]",
        r"=\prod_{i=1}^n\Pr[X_i>t]",
        (">", r"\ge"),
    ),
    "nested ranges": (
        r"Let $l\ge1$ and $b_{t,p,q}\ge0$ for all $t,p,q$.",
        r"\sum_{t=1}^{T-1}\sum_{p=1}^{t-1}\sum_{q=l}^{t-1}b_{t,p,q}",
        r"\le\sum_{t=1}^T\sum_{p=1}^t\sum_{q=1}^tb_{t,p,q}",
        ("p=1", "p=2"),
    ),
    "a sum of Poisson variables": (
        "",
        r"\sum_{i=0}^k\frac{e^{-\lambda}\lambda^i}{i!}\frac{e^{-\mu}\mu^{k-i}}{(k-i)!}",
        r"=\frac{e^{-\lambda-\mu}(\lambda+\mu)^k}{k!}",
        ("k!", "k"),
    ),
    "a binomial generating function": (
        "",
        r"\sum_{k=0}^n\binom nkp^k(1-p)^{n-k}e^{sk}",
        "=(1-p+pe^s)^n",
        ("pe^s", "e^s"),
    ),
    "a ratio of factorials": (
        "",
        r"\frac{(2m-l)!}{(2m)!}\cdot\frac{m!}{(m-l)!}",
        r"=\prod_{i=0}^{l-1}\frac{m-i}{2m-i}",
        ("2m-i", "2m"),
    ),
    "a geometric sum backwards": (
        r"Let $0<\rho<1$.",
        r"\sum_{s=0}^{t-1}\rho^{t-1-s}",
        r"\le\frac1{1-\rho}",
        (r"\frac1", r"\frac\rho"),
    ),
    "the error of boosting": (
        r"Let $0\le\gamma\le\gamma_t\le1/2$ for all $t$.",
        r"\prod_{t=1}^T\sqrt{1-4\gamma_t^2}",
        r"\le e^{-2\gamma^2T}",
        ("-2", "-4"),
    ),
    "adaptive steps": (
        r"Let $b_t>0$ for all $t$.",
        r"\sum_{t=1}^T\frac{b_t}{\sqrt{\sum_{s=1}^tb_s}}",
        r"\le2\sqrt{\sum_{t=1}^Tb_t}",
        ("2", ""),
    ),
    "a constant beside each function": (
        SIGNS,
        r"\mathbb{E}_\sigma[\sup_{f\in F}\frac1n\sum_{i=1}^n\sigma_i (f(z_i)+c)]",
        rf"=\mathbb{{E}}_\sigma[{BEST}]",
        (r"\frac1n", r"\frac2n"),
    ),
    "labels beside random signs": (
        rf"{SIGNS} Let $y_i\in\{{-1,1\}}$.",
        r"\mathbb{E}_\sigma[\sup_{f\in F}\frac1n\sum_{i=1}^n\sigma_i y_i f(z_i)]",
        rf"=\mathbb{{E}}_\sigma[{BEST}]",
        (r"\sigma_i", "y_i"),
    ),
    "a random walk": (SIGNS, r"\mathbb{E}_\sigma[|\sum_{i=1}^n\sigma_i|]", r"\le\sqrt{n}", ("{n}", "{n/2}")),
    "a product of complements": (
        r"Let $0\le x_i\le1$ for all $i$.",
        r"\prod_{i=1}^n(1-x_i)",
        r"\ge1-\sum_{i=1}^nx_i",
        ("x_i", "x_i^2"),
    ),
    "a recurrence at a numeral": (r"Let $a_1=1$ and $a_{n+1}=2a_n+1$.", "a_4", "=15", ("15", "16")),
    "harmonic numbers": ("", r"\sum_{i=m+1}^k\frac1i", "=H_k-H_m", ("H_m", "H_{m+1}")),
    "a maximum up to n": ("", r"\Pr[\max_{i\le n}X_i>t]", r"\le\sum_{i=1}^n\Pr[X_i>t]", (">", "<")),
    "a potential": (
        r"Let $b_t\ge0$ for all $t$.",
        r"\sum_{t=1}^T\frac{b_t}{1+\sum_{s=1}^tb_s}",
        r"\le\ln(1+\sum_{t=1}^Tb_t)",
        ("1+", ""),
    ),
    "a log-likelihood": (
        "",
        r"\arg\max_\theta\prod_{i=1}^np(x_i,\theta)",
        r"=\arg\max_\theta\sum_{i=1}^n\ln p(x_i,\theta)",
        ("max", "min"),
    ),
    "an objective without its constants": (
        r"Let $s>0$.",
        r"\arg\min_\theta\sum_{i=1}^n\frac{(y_i-g(\theta,i))^2}{2s}+n\ln s",
        r"=\arg\min_\theta\sum_{i=1}^n(y_i-g(\theta,i))^2",
        ("min", "max"),
    ),
    "no shared birthday": (
        "",
        r"\prod_{i=1}^{k}(1-\frac in)",
        r"\le\prod_{i=1}^{k}e^{-i/n}",
        ("-i", "-2i"),
    ),
    "a sum without one term": (
        "",
        r"\sum_{j=1}^nb_j",
        r"=b_i+\sum_{j\ne i}^nb_j",
        ("b_i", "2b_i"),
    ),
    "Hölder twice, with exponents that no words tie": (
        "",
        r"\mathbb{E}[|U||Z|]+\mathbb{E}[|V||Z|]",
        r"\le\mathbb{E}[|U|^r]^{1/r}\mathbb{E}[|Z|^s]^{1/s}+\mathbb{E}[|V|^r]^{1/r}\mathbb{E}[|Z|^s]^{1/s}",
        ("+", "-"),
    ),
    "a tail below the usual name of the mean": (
        "By Chernoff's bound,",
        r"\Pr[N<\mu/2]",
        r"\le e^{-\mu/8}",
        ("/8", ""),
    ),
    "draws without replacement": (
        "",
        r"\prod_{j=0}^{k-1}\frac{n-j}{3n-j}",
        r"\le\prod_{j=0}^{k-1}\frac13",
        ("13", "14"),
    ),
    "the best direction": ("", r"\sup_{\|u\|_2\le C}\langle u,g\rangle", r"=C\|g\|_2", ("C", "2C")),
    "the best direction for random signs": (
        "",
        r"\mathbb{E}_\sigma[\sup_{\|u\|_2\le C}\langle u,\sum_{i=1}^n\sigma_ig_i\rangle]",
        r"=C\,\mathbb{E}_\sigma[\|\sum_{i=1}^n\sigma_ig_i\|_2]",
        ("_2]", "_2^2]"),
    ),
    "a known factor beside a constant": (
        "",
        r"\mathbb{E}[\mathbb{E}[e^{s(M_k-c)}\mid\mathcal{F}_{k-1}]]",
        r"=\mathbb{E}[e^{s(M_{k-1}-c)}\mathbb{E}[e^{s(M_k-M_{k-1})}\mid\mathcal{F}_{k-1}]]",
        ("-c", "+c"),
    ),
    "the mean of a series": (
        r"Let $X\in[0,1]$ be a random variable.",
        r"\mathbb{E}[\sum_{k=0}^\infty\frac{X^k}{k!}]",
        r"=\sum_{k=0}^\infty\frac{\mathbb{E}[X^k]}{k!}",
        (r"\mathbb{E}[X^k]", r"\mathbb{E}[X]^k"),
    ),
    "the even terms of a series": (
        "",
        r"\sum_{k=0}^\infty\frac{t^k}{k!}+\sum_{k=0}^\infty\frac{(-t)^k}{k!}",
        r"=2\sum_{k=0}^\infty\frac{t^{2k}}{(2k)!}",
        ("2", ""),
    ),
    "a sum under any norm": (
        "",
        r"\|\sum_{i=1}^n v_i\|_{L_2(Q)}",
        r"\le\sum_{i=1}^n\|v_i\|_{L_2(Q)}",
        (r"\le", r"\le\frac1n"),
    ),
    "exponents that are equal": (
        CONJUGATE,
        r"\mathbb{E}[|X|^{(p-1)q}]",
        r"=\mathbb{E}[|X|^p]",
        ("^p", "^q"),
    ),
    "means whose subscripts show an index": (
        SIGNS,
        r"\mathbb{E}_{z_i}[\mathbb{E}_{\sigma_i}[\sup_{f\in F}\sum_{i=1}^n\sigma_i(f(z_i)+f(z_i)^2)]]",
        r"\le\mathbb{E}_{z_i,\sigma_i}[\sup_{f\in F}\sum_{i=1}^n\sigma_if(z_i)"
        r"+\sup_{f\in F}\sum_{i=1}^n\sigma_if(z_i)^2]",
        (r"+\sup", r"-\sup"),
    ),
}


@pytest.mark.parametrize("name", ROWS)
def test_the_row_is_followed(name):
    words, left, right, _ = ROWS[name]
    step = step_after(words, rf"\Xi = {left} {right}")
    assert step.status in FOLLOWED and not step.rests_on_unproved


@pytest.mark.thorough
@pytest.mark.parametrize("name", ROWS)
def test_its_false_neighbour_is_not(name):
    words, left, right, (old, new) = ROWS[name]
    assert old in right
    assert step_after(words, rf"\Xi = {left} {right.replace(old, new, 1)}").status not in FOLLOWED
