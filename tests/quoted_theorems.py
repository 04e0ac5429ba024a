"""For each theorem of the second term, a passage that uses it. «right|wrong» marks where it is misquoted."""

SAMPLE = (
    r"Let $(x_1, y_1), \dots, (x_n, y_n)$ be i.i.d. copies of $(x, y)$. Define $L(h) = \Pr[h(x) \ne y]$ and "
    r"$\hat L(h) = \frac1n \sum_{i=1}^n \mathbb{1}[h(x_i) \ne y_i]$, and let $0 < \delta < 1$. "
)
SIGNS = (
    r"Let $s_1, \dots, s_n$ be independent random variables with $s_i \in \{-1, 1\}$ and "
    r"$\Pr[s_i = 1] = 1/2$. "
)
PASSAGES = {
    "bayes-error": r"""
        Let $X$ and $Y$ be random variables with $Y \in \{0, 1\}$, and let $p(X) = \Pr[Y = 1 \mid X]$.
        Let $g(X) \in \{0, 1\}$. No classifier does better than the Bayes error:
        $$\Pr[g(X) \ne Y] \ge «|2»\mathbb{E}[\min(p(X), 1 - p(X))].$$""",
    "bernstein": r"""
        Let $Y_1, \dots, Y_k$ be independent random variables with $\mathbb{E}[Y_i] = 0$,
        $\mathbb{E}[Y_i^2] \le \sigma^2$ and $|Y_i| \le M$, where $M > 0$ and $\sigma > 0$. Let $a > 0$.
        By Bernstein's inequality,
        $$\Pr\Big[\sum_{i=1}^k Y_i \ge a\Big] \le \exp\Big(-\frac{a^2}{«2|»k\sigma^2 + 2Ma/3}\Big).$$""",
    "max-subgaussian": r"""
        Let $Y_1, \dots, Y_k$ be random variables with $\mathbb{E}[e^{uY_i}] \le e^{u^2 b^2/2}$ for all $u$,
        where $b > 0$. For the maximum of sub-Gaussian variables,
        $$\mathbb{E}\Big[\max_{1 \le i \le k} Y_i\Big] \le b\sqrt{«2|»\ln k}.$$""",
    "median-of-means": r"""
        Let $0 < \delta < 1$, $s > 0$ and $k \ge 8 \ln(1/\delta)$. Let the random variable $\hat\mu$ be the
        median of means of $k$ blocks, each of size $b$. The draws are independent, with mean $\mu$. Their
        standard deviation is $s$. For the median of means,
        $$\Pr\Big[|\hat\mu - \mu| \le \frac{«2|»s}{\sqrt{b}}\Big] \ge 1 - \delta.$$""",
    "azuma": r"""
        Let the random variables $V_1, \dots, V_k$ be martingale differences, each in an interval of length
        $b_i$ that the past determines. Let $a > 0$. By Azuma's inequality,
        $$\Pr\Big[\sum_{i=1}^k V_i \ge a\Big] \le \exp\Big(-\frac{«2|4»a^2}{\sum_{i=1}^k b_i^2}\Big).$$""",
    "mcdiarmid": r"""
        Let $Y_1, \dots, Y_k$ be independent random variables, and let $g$ have bounded differences $b_i$.
        Let $a > 0$. By McDiarmid's inequality,
        $$\Pr[g(Y_1, \dots, Y_k) - \mathbb{E}[g(Y_1, \dots, Y_k)] \ge a]
        \le \exp\Big(-\frac{«2|4»a^2}{\sum_{i=1}^k b_i^2}\Big).$$""",
    "holdout": SAMPLE + r"""
        Let $g$ be a fixed hypothesis. By hold-out validation,
        $$\Pr\Big[|L(g) - \hat L(g)| \le \sqrt{\frac{\ln(2/\delta)}{«2|4»n}}\Big] \ge 1 - \delta.$$""",
    "srm": SAMPLE + r"""
        Let each $G_j$ be a finite set. For structural risk minimisation,
        $$\Pr\Big[\forall j \in \{1, 2, \dots\}: \forall h \in G_j: L(h) \le \hat L(h)
        + \sqrt{\frac{\ln|G_j| + \ln(2^j/\delta)}{«2|4»n}}\Big] \ge 1 - \delta.$$""",
    "pac-bayes": SAMPLE + r"""
        Let $G$ be a finite set, $\pi(h) > 0$ for all $h \in G$, $\sum_{h \in G} \pi(h) = 1$, and $\beta > 0$.
        By the PAC-Bayes bound, with probability at least $1 - \delta$, for every posterior $\rho$,
        $$\sum_{h \in G} \rho(h) L(h) \le \sum_{h \in G} \rho(h) \hat L(h)
        + \frac{\mathrm{KL}(\rho \| \pi) + \ln(1/\delta)}{\beta} + \frac{\beta}{«8|16»n}.$$""",
    "rademacher-bound": SIGNS + r"""
        Let $u_1, \dots, u_n$ be i.i.d. copies of $U$, and let $0 < \delta < 1$. Let $0 \le g(u) \le 1$
        for all $g \in G$ and all $u$. By the Rademacher bound,
        with probability at least $1 - \delta$, for all $g \in G$,
        $$\mathbb{E}[g(U)] \le \frac1n \sum_{i=1}^n g(u_i)
        + «2|»\mathbb{E}\Big[\sup_{f \in G} \frac1n \sum_{i=1}^n s_i f(u_i)\Big]
        + \sqrt{\frac{\ln(1/\delta)}{2n}}.$$""",
    "contraction": SIGNS + r"""
        Let $\psi$ be $K$-Lipschitz, with $K > 0$. By the contraction lemma,
        $$\mathbb{E}\Big[\sup_{g \in G} \frac1n \sum_{i=1}^n s_i \psi(g(u_i))\Big]
        \le «K|\frac{K}{2}» \mathbb{E}\Big[\sup_{g \in G} \frac1n \sum_{i=1}^n s_i g(u_i)\Big].$$""",
    "linear-rademacher": SIGNS + r"""
        Let $u_1, \dots, u_n \in \mathbb{R}^p$ with $\|u_i\| \le R$, and let $V \subseteq \mathbb{R}^p$ with
        $\|v\| \le B$ for all $v \in V$, where $R > 0$ and $B > 0$.
        The Rademacher complexity of linear predictors is
        $$\mathbb{E}\Big[\sup_{v \in V} \frac1n \sum_{i=1}^n s_i \langle v, u_i \rangle\Big]
        \le \frac{BR}{«\sqrt{n}|n»}.$$""",
    "sauer": r"""
        Let $G$ be the set of labellings of $n$ points by a class of VC dimension $k$. By Sauer's lemma,
        $$|G| \le \sum_{j=«0|1»}^k \binom{n}{j}.$$""",
    "vc-bound": SAMPLE + r"""
        Let $G$ have VC dimension $k \le n$. By the VC bound, with probability at least $1 - \delta$,
        for all $h \in G$,
        $$L(h) \le \hat L(h) + \sqrt{\frac{«2|»k \ln(en/k)}{n}} + \sqrt{\frac{\ln(1/\delta)}{2n}}.$$""",
    "perceptron": r"""
        Let the points have norm at most $R > 0$ and margin $\rho > 0$, and let $K$ be the number of mistakes.
        By the perceptron's mistake bound,
        $$K \le \frac{R^2}{«|2»\rho^2}.$$""",
    "hedge": r"""
        Let there be $K \ge 2$ experts and $n \ge 1$ rounds, and let $R$ be the regret of Hedge. Then
        $$R \le \sqrt{\frac{n \ln K}{«2|8»}}.$$""",
    "online-gradient-descent": r"""
        Let the set have diameter $B > 0$, and let the gradients be bounded by $L > 0$.
        Online gradient descent has, after $n \ge 1$ rounds,
        $$\sum_{s=1}^n (c_s(v_s) - c_s(v)) \le «BL|\frac{BL}{2}»\sqrt{n}.$$""",
    "ucb": r"""
        The rewards are independent. Let arm $j$ have the gap $d_j$.
        After $n \ge 2$ rounds, the regret $R$ of UCB satisfies
        $$R \le \sum_{j : d_j > 0} \Big(\frac{«8|2»\ln n}{d_j} + 2d_j\Big).$$""",
}  # fmt: skip
