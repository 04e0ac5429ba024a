"""Right steps that fail in small random models, because those are not what the author means."""

import pytest
from judged_texts import findings

RIGHT = [
    # counts
    r"Let $T$ be the horizon. Then \[ a = \lfloor T/2 \rfloor + \lceil T/2 \rceil = T \]",
    r"Let $T$ be the horizon. Then \[ R \le \sqrt{T+1} \le \sqrt{2T} \]",
    r"There are $K$ arms. Then \[ a = K - \lfloor K/2 \rfloor = \lceil K/2 \rceil \]",
    # a symmetric law
    r"Let $Z \sim N(0,1)$. Then \[ q = P(Z \le -t) = 1 - P(Z \le t) \]",
    r"Let $Z \sim N(0,1)$. Then \[ q = E[e^{-\lambda Z}] = E[e^{\lambda Z}] \]",
    r"Let $Z \sim \mathcal{N}(0,1)$ and $t > 0$. Then \begin{align} P(|Z| \ge t) &= P(Z \ge t) + "
    r"P(Z \le -t) \\ &= 2P(Z \ge t) \end{align}",
    r"Let $X \sim \mathrm{Laplace}(0,b)$. Then \[ q = P(X \le -t) = P(X \ge t) \]",
    # a range that is not said
    r"By a union bound, \[ q \le \sum_{k} \delta 2^{-k} = \delta \]",
    r"The Bernoulli variance is at most \[ m = \max_p p(1-p) = \frac14 \]",
    r"For a sample of size $n$, \[ m = \frac1n \sum_i (x_i - \mu) = \frac1n\sum_i x_i - \mu \]",
    r"Integrating by parts, \[ Z = \int x^2 e^{-x^2/2} dx = \int e^{-x^2/2} dx \]",
    # large and small values
    r"For all sufficiently large $n$, \[ a = n^{10} \le 2^n \]",
    r"We get \[ R \le 4\sqrt{n} + 10 \le 5\sqrt{n} \] for all sufficiently large $n$.",
    r"For $\epsilon$ small enough, \[ q \le 100\epsilon^2 \le \epsilon \]",
    # norms
    r"For any matrix $A$, \[ s = \|A^T A\|_2 = \|A\|_2^2 \]",
    r"Let $A$ be a symmetric matrix. Then \[ s = \|A^2\| = \|A\|^2 \]",
    r"Let $x \in \mathbb{R}^n$. Then \[ s = \|2x\|_0 = \|x\|_0 \]",
    # limits and series
    r"We have \[ m = \sum_{k=0}^\infty \binom{k}{20} 2^{-k} = 2 \]",
    r"We have \[ m = \lim_{n\to\infty} \frac{\lfloor nx \rfloor}{n} = x \]",
    r"Let $a,b > 0$. Balancing the two terms, \[ m = \min_{h > 0} \max\left(a h, "
    r"\frac{b}{h}\right) = \sqrt{ab} \]",
    r"We have \[ m = \sum_{k=1}^\infty k (0.99)^{k-1} (0.01) = 100 \]",
    # weights
    r"Let $p$ be a probability vector. Then \[ v = \sum_{i=1}^n p_i (1 - p_i) = 1 - \sum_{i=1}^n "
    r"p_i^2 \]",
    r"Let $p \in \Delta_n$. Then \[ v = \sum_{i=1}^n p_i (1 - \eta \ell_i) = 1 - \eta \sum_{i=1}^n "
    r"p_i \ell_i \]",
    # a random count
    r"Let $X_1, X_2, \dots$ be i.i.d. and independent of $N$. Then \[ m = E\left[\sum_{i=1}^N "
    r"X_i\right] = E[N] E[X_1] \]",
    # a mean without brackets
    r"Let $\sigma_i$ be Rademacher variables. Then \[ R = E \sup_{f \in F} \sum_{i=1}^n -\sigma_i "
    r"f(x_i) = E \sup_{f \in F} \sum_{i=1}^n \sigma_i f(x_i) \]",
    r"Conditioning on the past, \[ v = E_t[\|x_t - \eta g_t\|^2] = \|x_t\|^2 - 2\eta \langle x_t, "
    r"E_t[g_t]\rangle + \eta^2 E_t\|g_t\|^2 \]",
]
WRONG = [
    r"Let $N$ be a random variable with values in the natural numbers, and $0<p<1$. Then \[ m = \sum_{k=0}^N "
    r"\binom{N}{k} p^k (1-p)^{N-k} 2^k = \sum_{k=0}^N \binom{N}{k} (2p)^k (1-p)^{N} \]",
    r"Let $Z \sim N(m,1)$. Then \[ q = E[(Z + c)^2] = E[Z^2] + 2c E[Z] + 3c^2 \]",
    r"Let $T$ be the horizon. Then \[ R \le 1 + 2\sqrt{T} = 2(1 + \sqrt{T}) \]",
    r"Let $A \in \mathbb{R}^{m \times n}$. Then \[ L = \|A^\top A\|_2 = 2\|A\|_2^2 \]",
    r"We have \[ m = \sum_{k=1}^\infty k (0.5)^{k-1} = 3 \]",
    r"The risk is below $1 - e^{-n}$, so $1 - c \ge 1 - e^{-n} \Rightarrow e^{-n} \le c$.",
]


@pytest.mark.parametrize("text", RIGHT)
def test_it_raises_no_alarm(text):
    assert findings(text).steps[-1].status not in ("refuted", "doubtful")


@pytest.mark.parametrize("text", WRONG)
def test_a_slip_of_the_same_kind_is_still_found(text):
    assert findings(text).steps[-1].status in ("refuted", "doubtful")
