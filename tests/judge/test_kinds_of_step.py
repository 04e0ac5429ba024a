"""One small document for each kind of step that the checker follows, and none follows its opposite."""

import re

import pytest
from judged_texts import step_after

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document

STEPS = [
    r"Let $Y\ge0$, $a>0$. Then \[ \mathbb{E}[Y\cdot 1_{\{Y\ge a\}}] \ge a\Pr[Y\ge a] \]",
    r"Let $s>0$. Then \[ \Pr[\sum_{i=1}^n (W_i-c) \ge nt] \le e^{-snt}\mathbb{E}[\exp(s\sum_{i=1}^n "
    r"(W_i-c))] \]",
    r"Let $t>0$ and $k>0$. Then \[ \Pr[|X-u|^k \ge t^k] \le t^{-k}\mathbb{E}[|X-u|^k] \]",
    r"Let $0\le W\le 1$ and $\mathbb{E}[W]=c$. Then \[ \mathbb{E}[W^2]-c^2 \le c-c^2 \]",
    r"\[ \Pr[A\cup B\cup C] \le \Pr[A]+\Pr[B]+\Pr[C] \]",
    r"\[ \Pr[A\cap B] \ge 1-\Pr[A^c]-\Pr[B^c] \]",
    r"Let $G$ be a finite set with $|G|\ge1$. Then \[ \mathbb{E}[\max_{g\in G} e^{Z_g}] \le \sum_{g\in "
    r"G}\mathbb{E}[e^{Z_g}] \]",
    r"Let $|G|\ge1$ and $s>0$. Then \[ \mathbb{E}[\exp(s\max_{g\in G} Z_g)] = \mathbb{E}[\max_{g\in G} "
    r"e^{sZ_g}] \]",
    r"Let $|G|\ge1$ and $M=\mathbb{E}[\max_{g\in G} Z_g]$. Then \[ e^{sM} \le \mathbb{E}[\exp(s\max_{g\in "
    r"G} Z_g)] \]",
    r"Let $|G|\ge1$ and $D=\max_{g\in G} |Z_g|$. Then \[ \Pr[D\ge t] = \Pr[\exists g\in G: |Z_g|\ge t] \]",
    r"\[ \sup_{g\in G}(a(g)+b(g)) \le \sup_{g\in G}a(g)+\sup_{g\in G}b(g) \]",
    r"\[ \sup_{g\in G}a(g)-\sup_{g\in G}b(g) \le \sup_{g\in G}(a(g)-b(g)) \]",
    r"\[ \sup_{g\in G}\mathbb{E}[Z_g] \le \mathbb{E}[\sup_{g\in G}Z_g] \]",
    r"\[ \mathbb{E}[\sup_{g\in G}\frac1n\sum_{i=1}^n Y_i(g(x_i)+c)] = \mathbb{E}[\frac1n\sum_{i=1}^n "
    r"Y_ic+\sup_{g\in G}\frac1n\sum_{i=1}^n Y_i g(x_i)] \]",
    r"Let $c>0$. Then \[ \sup_{g\in G} c\,a(g) = c\sup_{g\in G}a(g) \]",
    r"\[ \min_{g\in G}a(g)+\min_{g\in G}b(g) \le \min_{g\in G}(a(g)+b(g)) \]",
    r"Let $g_t\ge c>0$ for all $t$. Then \[ \exp(-2\sum_{t=1}^T g_t^2) \le \exp(-2c^2T) \]",
    r"Let $0<g_t<1/2$. Then \[ \prod_{t=1}^T\sqrt{1-4g_t^2} \le \prod_{t=1}^T\exp(-2g_t^2) \]",
    r"\[ \prod_{i=1}^n\frac{e^{sa_i}+e^{-sa_i}}{2} \le \prod_{i=1}^n e^{s^2a_i^2/2} \]",
    r"Let $0\le p_i\le1$. Then \[ \prod_{i=1}^n(p_ie^s+1-p_i) \le \prod_{i=1}^n\exp(p_i(e^s-1)) \]",
    r"Let $0\le p_i<1$ and $u=\sum_{i=1}^n p_i$. Then \[ \prod_{i=1}^n(1-p_i) \le e^{-u} \]",
    r"Let $\mathbb{E}[e^{sW_i}]\le e^{s^2/8}$. Then \[ e^{-snt}\prod_{i=1}^n\mathbb{E}[e^{sW_i}] \le "
    r"\exp(-snt+ns^2/8) \]",
    r"Let $\mathbb{E}[e^{sW_i}]\le e^{s^2c_i^2/8}$. Then \[ \prod_{i=1}^n\mathbb{E}[e^{sW_i}] \le "
    r"\exp(\frac{s^2}{8}\sum_{i=1}^n c_i^2) \]",
    r"Let $Z_t>0$. Then \[ (\prod_{t=1}^T Z_t)^{1/T} \le \frac1T\sum_{t=1}^T Z_t \]",
    r"\[ \mathbb{E}[e^{s\sum_{i=1}^n X_i}] = \mathbb{E}[\prod_{i=1}^n e^{sX_i}] \]",
    r"\[ \sum_{k=1}^K(\frac1k-\frac1{k+1}) = 1-\frac1{K+1} \]",
    r"\[ \sum_{t=1}^T(a_t-a_{t+1}) = a_1-a_{T+1} \]",
    r"\[ \sum_{t=1}^T(a_t-a_{t-1}) = a_T-a_0 \]",
    r"\[ \sum_{k=1}^n k = \frac{n(n+1)}2 \]",
    r"\[ \sum_{t=1}^T\frac1{\sqrt t} \le 2\sqrt T \]",
    r"\[ \sum_{t=1}^T\frac1t \le 1+\ln T \]",
    r"Let $0<r<1$. Then \[ \sum_{k=0}^{n-1}r^k = \frac{1-r^n}{1-r} \]",
    r"\[ \sum_{i=0}^2\binom mi = 1+m+\frac{m(m-1)}2 \]",
    r"\[ \sum_{i=1}^{n+1}a_i = \sum_{i=1}^n a_i+a_{n+1} \]",
    r"\[ \sum_{i=0}^{n}a_i = a_0+\sum_{i=1}^n a_i \]",
    r"Let $u_0=0$ and $u_k\le u_{k-1}+c$ for all $k$. Then \[ u_T \le Tc \]",
    r"Let $W_1=N$, $W_t>0$ and $W_{t+1}\le W_te^{-cl_t}$ for all $t$. Then \[ W_{T+1} \le "
    r"N\exp(-c\sum_{t=1}^T l_t) \]",
    r"\[ (\frac1n\sum_{i=1}^n a_i)^2 \le \frac1n\sum_{i=1}^n a_i^2 \]",
    r"\[ \mathbb{E}[|Y|] \le \sqrt{\mathbb{E}[Y^2]} \]",
    r"\[ \mathbb{E}[|Y|] \le (\mathbb{E}[Y^2])^{1/2} \]",
    r"\[ \sum_{i=1}^n a_ib_i \le \sqrt{\sum_{i=1}^n a_i^2}\sqrt{\sum_{i=1}^n b_i^2} \]",
    r"\[ \mathbb{E}[XY]^2 \le \mathbb{E}[X^2]\mathbb{E}[Y^2] \]",
    r"Let $Y>0$ and $\mathbb{E}[Y]>0$. Then \[ \mathbb{E}[\ln Y] \le \ln\mathbb{E}[Y] \]",
    r"Let $p_i\ge0$, $\sum_{i=1}^n p_i=1$ and $a_i\le c$. Then \[ \sum_{i=1}^n p_ia_i \le c \]",
    r"Let $p_i\ge0$ and $\sum_{i=1}^n p_i=1$. Then \[ \exp(\sum_{i=1}^n p_ia_i) \le \sum_{i=1}^n "
    r"p_ie^{a_i} \]",
    r"Let $u=\mathbb{E}[W]>0$ and $U=W/u$. Then \[ \mathbb{E}[(U-1)^2] = "
    r"\frac{\operatorname{Var}(W)}{u^2} \]",
    r"Let $\Pr[E_i]\le 1/n^2$ for all $i$. Then \[ \Pr[\bigcap_{i=1}^n E_i^c] \ge 1-\frac1n \]",
    r"Let $\Pr[E_i]\le 1/n^2$ for all $i$. Then \[ 1-\sum_{i=1}^n\Pr[E_i] \ge 1-\frac1n \]",
    r"Suppose $A\subseteq\bigcup_{j=1}^{2d}B_j$. Then \[ \Pr[A] \le \sum_{j=1}^{2d}\Pr[B_j] \]",
    r"Let $\Pr[Z_{a,s}>0]\le c$ for all $a$ and $s$ and $F=\bigcup_{a=1}^K\bigcup_{s=1}^T\{Z_{a,s}>0\}$. "
    r"Then \[ \Pr[F] \le KTc \]",
    r"Let $Z_1,\dots,Z_k$ be independent, $Z_j\in\{0,1\}$, $\Pr[Z_j=1]=p$ and $Y=\sum_{j=1}^k Z_j$. Then "
    r"\[ \Pr[Y-kp\ge k/4] \le \exp(-k/8) \]",
    r"Let $1\le d<m$ and $F=\sum_{i=0}^d\binom mi$. Then \[ (d/m)^dF \le \sum_{i=0}^d\binom mi(d/m)^i \]",
    r"\[ \Pr[\max_{g\in G} |\hat R(g)-R(g)| > \epsilon] \le 2|G|e^{-2n\epsilon^2} \]",
    r"\[ \Pr[\forall g\in G: |\hat R(g)-R(g)| \le \epsilon] \ge 1-2|G|e^{-2n\epsilon^2} \]",
    r"\[ |\sum_{i=1}^n a_i| \le \sum_{i=1}^n|a_i| \]",
    r"\[ |\mathbb{E}[Y]| \le \mathbb{E}[|Y|] \]",
    r"\[ \ln\prod_{i=1}^n e^{a_i} = \sum_{i=1}^n a_i \]",
    r"Let $a_i>0$. Then \[ \ln\prod_{i=1}^n a_i = \sum_{i=1}^n \ln a_i \]",
    r"Let $w_i>0$ and $j\in\{1,\dots,N\}$. Then \[ \ln\sum_{i=1}^N w_i \ge \ln w_j \]",
    r"\[ \max_{1\le i\le N} a_i \le \ln\sum_{i=1}^N e^{a_i} \]",
    r"\[ \operatorname{Var}(aY+b) = a^2\operatorname{Var}(Y) \]",
    r"\[ \mathbb{E}[(Y-c)^2] = \operatorname{Var}(Y)+(\mathbb{E}[Y]-c)^2 \]",
    r"\[ \Pr[A] \le \Pr[A\mid B]+\Pr[B^c] \]",
    r"\[ \Pr[A] = \Pr[A\mid B]\Pr[B]+\Pr[A\mid B^c]\Pr[B^c] \]",
    r"Let $X_1,\dots,X_n$ be independent and $\bar X=\frac1n\sum_{i=1}^n X_i$. Then \[ "
    r"\operatorname{Var}(\bar X) = \frac1{n^2}\sum_{i=1}^n\operatorname{Var}(X_i) \]",
    r"Let $X_1,\dots,X_n$ be i.i.d. with mean $\mu$ and variance $v$, $t>0$ and $\bar "
    r"X=\frac1n\sum_{i=1}^n X_i$. Then \[ \Pr[|\bar X-\mu|\ge t] \le \frac{v}{nt^2} \]",
    r"Let $X$ and $Y$ be independent. Then \[ \operatorname{Var}(X-Y) = "
    r"\operatorname{Var}(X)+\operatorname{Var}(Y) \]",
    r"Let $V_1,\dots,V_n$ be i.i.d. Bernoulli($p$). Then \[ \sum_{i=1}^n\operatorname{Var}(V_i) = np(1-p) "
    r"\]",
    r"Let $\sigma_1,\dots,\sigma_n$ be independent and uniform on $\{-1,1\}$. Then \[ "
    r"\mathbb{E}[(\sum_{i=1}^n\sigma_ia_i)^2] = \sum_{i=1}^n a_i^2 \]",
    r"\[ \sum_{k=1}^\infty 2^{-k} = 1 \]",
    r"Let $0<r<1$. Then \[ \sum_{k=0}^\infty r^k = \frac1{1-r} \]",
    r"\[ \sum_{i=1}^n\sum_{t=1}^T a_{i,t} = \sum_{t=1}^T\sum_{i=1}^n a_{i,t} \]",
    r"Let $W_1=N$ and $W_{t+1}=W_t(1-c_t)$ for all $t$. Then \[ W_{T+1} = N\prod_{t=1}^T(1-c_t) \]",
    r"Let $w_i>0$, $Z=\sum_{i=1}^n w_i$ and $p_i=w_i/Z$. Then \[ \sum_{i=1}^n p_i(1-cl_i) = "
    r"1-c\sum_{i=1}^n p_il_i \]",
    r"Let $Z_t>0$. Then \[ \ln\frac{Z_{T+1}}{Z_1} = \sum_{t=1}^T\ln\frac{Z_{t+1}}{Z_t} \]",
    r"\[ \|\mathbf{u}-c\mathbf{v}\|^2 = \|\mathbf{u}\|^2-2c\langle "
    r"\mathbf{u},\mathbf{v}\rangle+c^2\|\mathbf{v}\|^2 \]",
    r"\[ \|\mathbf{u}-\mathbf{w}\| \le \|\mathbf{u}-\mathbf{v}\|+\|\mathbf{v}-\mathbf{w}\| \]",
    r"Let $\|\mathbf{u}\|\le B$. Then \[ \langle\mathbf{u},\mathbf{v}\rangle \le B\|\mathbf{v}\| \]",
    r"\[ \sum_{t=1}^T\frac{a_t-a_{t+1}}{2c} + cT = \frac{a_1-a_{T+1}}{2c}+cT \]",
    r"Let $X_1,\dots,X_n$ be independent with values in $[-1,1]$ and mean zero, and $t>0$. Then \[ "
    r"\Pr[\frac1n\sum_{i=1}^n X_i\ge t] \le e^{-nt^2/2} \]",
    r"Let $p$ be the probability of heads. Then \[ p^2\le p \]",
    r"\[ \sup_{g\in G} (\sum_{j=1}^n g(z_j) - \sum_{j=1, j\ne i}^n g(z_j)) = \sup_{g\in G} g(z_i) \]",
    r"\[ \sum_{j=0}^\infty \frac{c^j}{j!} = 1 + \sum_{j=1}^\infty \frac{c^j}{j!} \]",
    r"\[ \sum_{j=1}^n e^{u_j + c} = e^c \sum_{j=1}^n e^{u_j} \]",
    r"Let $q > 0$. Then \[ \prod_{j=1}^n q e^{-q u_j} = q^n \exp(-q \sum_{j=1}^n u_j) \]",
    r"\[ \sum_{y\in\mathcal{Y}} \Pr[A \mid Y = y]\Pr[Y = y] = \Pr[A] \]",
    r"\[ \mathbb{E}[g(Y)] = \sum_{y\in\mathcal{Y}} g(y)\Pr[Y = y] \]",
    r"\[ \mathbb{E}[g(U)(V - \mathbb{E}[V \mid U])] = 0 \]",
    r"By independence, \[ \mathbb{E}[\prod_{j=1}^n e^{V_j}] = \prod_{j=1}^n \mathbb{E}[e^{V_j}] \]",
    r"\[ \mathbb{E}[(V - \mu)^2] = \mathbb{E}[V^2] - \mu^2 \]",
    r"\[ 0 + \sum_{j=1}^n (u_j - \bar u) = 0 \]",
    r"\[ u = c\sqrt{b^2 T} \le cb\sqrt{2T} \]",
    r"\[ 1 + c\int_a^1 \frac{du}{u} = 1 + c\ln(1/a) \]",
    r"\[ \mathbb{E}[g(Y)] = \sum_{y\in\mathcal{Y}} g(y) p(y) \]",
]
FOLLOWED = ("proved", "conditional")
REVERSED = {r"\le": ">", r"\ge": "<"}


def verdict(text):
    return judge(read_document("note.tex", text=text.encode()), Settings()).steps[-1]


@pytest.mark.parametrize("text", STEPS)
def test_it_is_followed(text):
    step = verdict(text)
    assert step.status in FOLLOWED and not step.rests_on_unproved


@pytest.mark.parametrize("text", [text for text in STEPS if re.search(r" \\[lg]e .*\\]$", text)][::3])
@pytest.mark.thorough
def test_its_negation_is_not(text):
    sign = list(re.finditer(r" (\\[lg]e) ", text))[-1]
    assert verdict(text[: sign.start(1)] + REVERSED[sign[1]] + text[sign.end(1) :]).status not in FOLLOWED


def test_a_copy_of_the_sample_is_not_taken_to_be_independent_of_it():
    setting = r"Let $x_1, \dots, x_n$ be i.i.d. copies of $x$. Then "
    assert verdict(setting + r"\[ \mathbb{E}[x_1] = \mathbb{E}[x] \]").status in FOLLOWED
    assert verdict(setting + r"\[ \mathbb{E}[x x_1] = \mathbb{E}[x]\mathbb{E}[x_1] \]").status not in FOLLOWED


def test_a_random_limit_is_a_number_at_each_outcome_but_not_under_a_mean():
    setting = r"Let $N$ be a random variable with $N \in \mathbb{N}$. Then "
    assert verdict(setting + r"\[ \sum_{i=1}^N (i-1) = \frac{N(N-1)}{2} \]").status in FOLLOWED
    assert verdict(setting + r"\[ \mathbb{E}[\sum_{i=1}^N 1] = N \]").status not in FOLLOWED


@pytest.mark.parametrize(("slope", "is_right"), [("3c", True), ("c", False)])
def test_a_function_is_differentiated_with_the_arguments_of_its_definition(slope, is_right):
    text = r"Define $\psi(c, s) = c e^{3s}$. Then "
    text += rf"\[ \frac{{\partial\psi}}{{\partial s}} = {slope} e^{{3s}} \]"
    assert verdict(text).status in (FOLLOWED if is_right else ("refuted", "doubtful"))


@pytest.mark.parametrize(
    ("words", "status"),
    [("The variance is defined as follows:", "assumed"), ("Define it as before, so that", "conditional")],
)
def test_the_definition_of_a_known_sign_is_no_step(words, status):
    assert step_after(words, r"\operatorname{Var}(X) = E[(X - E[X])^2]").status == status
