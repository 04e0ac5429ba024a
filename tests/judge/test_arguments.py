"""What an argument supposed along the way does not prove its later steps, nor refute them."""

import pytest
from judged_texts import findings

import pac_sym

# A case, a converse, a contradiction or a new condition has ended the hypothesis.
ENDED = [
    r"\begin{enumerate} \item Let $x > 0$. Minimise $x + 1/x$. \item Simplify. We have \[ \sqrt{x^2} = x "
    r"\] \end{enumerate}",
    r"\begin{itemize} \item Uniform weights: let $w = 1/n$. \item Other weights: we have \[ nw = 1 \] "
    r"\end{itemize}",
    r"\begin{questions} \question Let $y = 2x$. Then $y^2 = 4x^2$. \question Let $x + y = 6$. Then \[ x = "
    r"2 \] \end{questions}",
    r"Let $X \sim N(0,1)$. Under the alternative, \[ E[X+1] = 1 \]",
    r"We want $ab \le c$. We have \[ ab - c \le 0 \]",
    r"Let $x \ge 0$. Then $|x| = x$. Now let $x < 0$. Then $|x| = -x$. In both cases \[ |x| + x = 0 \]",
    r"Suppose $a \le b$. Then $\max(a,b) = b$. Similarly, \[ \max(a,b) - b = 0 \quad \text{for } a \ge b "
    r"\]",
    r"Let $a \ge b$. Then $a - b \ge 0$. If the order is reversed, \[ |a - b| = a - b \]",
    r"Suppose $x > 1$. Then $x^2 > 1$. $\bot$ Hence \[ x^3 > 1 \]",
    r"Suppose $x > 1$. Then $x^2 > 1$ \lightning. Hence \[ x^3 > 1 \]",
    r"\section{Squared loss} Let $\ell(z) = z^2$. \section{Hinge loss} We have \[ \ell(-z) = \ell(z) \]",
    r"Let $x > 0$. Set $x \mathrel{-}= 1$. Then \[ |x| = x \]",
    r"Let $x$ be real. \sout{Assume $x > 0$.} Then \[ |x| = x \]",
    r"Initially \[ s = 2n. \] When the loop ends, \[ s - n = n \]",
    r"Let $f$ be convex. For concave $f$ we have \[ f((x+y)/2) \le (f(x)+f(y))/2 \]",
    r"Lemma. Let $x > 0$. Then $|x| = x$.¶Proof. Clear.¶We now turn to the general situation. We have \[ "
    r"\sqrt{x^2} = x \]",
    r"\begin{theorem} Let $x \ge 1$. Then $x^2 \ge x$. \end{theorem} \begin{proof} For $x \le 1$ we have "
    r"\[ x^2 \ge x \] \end{proof}",
    r"\begin{theorem} Suppose $x \ge 1$. Then $x^2 \ge x$. Suppose $x \le 0$. Then $x^3 \le 0$. "
    r"\end{theorem} \begin{proof} For the second claim, \[ x^3 \ge 1 \] \end{proof}",
    r"\begin{theorem}\label{a} $x^2 \ge 0$. \end{theorem} \begin{lemma} Let $x > 0$. Then $|x| = x$. "
    r"\end{lemma} \begin{proof} (of Theorem \ref{a}) We have \[ \sqrt{x^2} = x \] \end{proof}",
    r"Let $f$ be a function on $[0,1]$. Then \[ \|f\|_\infty \le \|f\|_2 \]",
    r"The adjusted coefficient satisfies \[ R^2_{\text{adj}} \ge 0 \]",
    r"\begin{enumerate} \item Let $y = 2x$. Then $y^2 = 4x^2$. \item Let $x + y = 3$. Then \[ x = 1 \] "
    r"\end{enumerate}",
    r"Suppose $m = n$. Then $m + n = 2n$. Otherwise \[ mn = n^2 \]",
    r"Suppose for contradiction that $a = b$. Then $a - b = 0$, a contradiction. Hence \[ a^2 = b^2 \]",
    r"Suppose that $m = 2k$. Then $m^2 = 4k^2$, contradicting the assumption. Hence \[ m + 1 = 2k + 1 \]",
    r"($\Rightarrow$) Suppose $a = b$. Then $a^2 = b^2$.¶($\Leftarrow$) Suppose $a^2 = b^2$. Then \[ a - "
    r"b = 0 \]",
    r"\textbf{Problem 1.} Let $y = 2x$. Then $y^2 = 4x^2$.¶\textbf{Problem 2.} Suppose $x + y = 6$. Then "
    r"\[ 3x = 6 \]",
    r"Angenommen $a = b$. Dann gilt $a - b = 0$. Das ist ein Widerspruch. Also gilt \[ a^2 = b^2 \]",
    r"Let $k = n + 1$. Then $k - 1 = n$.¶For $k = 1,\dots,n$ we have \[ k > n \]",
    r"Initially $W = n$. At the end of the algorithm, \[ W^2 = n^2 \]",
    r"Let $x \ge 1$. Then $x^2 \ge x$. If $x \le 1$, then \[ x^2 \ge x \]",
    r"Let $x$ be positive. Then $|x| = x$. For real $x$ we have \[ |x| = x \]",
    r"Let $X \sim N(0,1)$. Then $E[X] = 0$. If $X$ has mean $\mu$, then \[ E[X+1] = 1 \]",
    r"Let $f$ be convex. Then $f((x+y)/2) \le (f(x)+f(y))/2$. If $f$ is concave, then \[ f((x+y)/2) \le "
    r"(f(x)+f(y))/2 \]",
    r"Let $A,B$ be disjoint events. Then $\Pr[A \cup B] = \Pr[A] + \Pr[B]$. If $A$ and $B$ are "
    r"independent, then \[ \Pr[A \cup B] = \Pr[A] + \Pr[B] \]",
    r"Either $x > 1$ or $y > 1$. Suppose $x > 1$. Then $x^2 + y^2 > 1$. Suppose $y > 1$. Then \[ x^2 + "
    r"y^2 > 2 \]",
    r"Let $x$ be real. For $x = 0$ the result is easy. We have \[ x^2 = x \]",
    r"Let $a,b$ be real. Suppose $a = b$. Then we are done. So \[ (a-b)^2 = 0 \]",
    r"Let $x$ be real. We have $x^2 \ge x$ for $x \ge 1$. Also \[ x^3 \ge 1 \]",
    r"Let $x > 1$. Then $x^2 > 1$. For the converse, let $x^2 > 1$. Then \[ x - 1 > 0 \]",
    r"Let $x > 1$. Then $x^2 > 1$. This is a contradiction. Hence \[ x > 0 \]",
    r"Let $x \ge 0$. Then $|x| = x$. Applying this with $x = a - b$ gives \[ |a-b| = a-b \]",
    r"Let $y = 2x$. Then $y^2 = 4x^2$. Conversely, let $y^2 = 4x^2$. Then \[ y - 2x = 0 \]",
    r"Let $q = 1-p$. Then $p + q = 1$. Without this restriction, \[ p^2 + pq = p \]",
    r"Let $x \in [0,1]$. Then $x^2 \le x$. On $[1,2]$ we have \[ x^2 - x \le 0 \]",
    r"Let $n \ge 4$. Then $n^2 \ge 4n$. For small values, \[ n^2 - 4n \ge 0 \]",
    r"Assume $x \ge 1$. Then $x^2 \ge x$. Assume $x < 1$. Then $x - 1 < 0$. So we always have \[ x < 2 "
    r"\]",
]
# The formula is a goal, or is only spoken of.
NEVER_GRANTED = [
    r"The induction hypothesis is \[ T(n) = 2^n - 1. \] Therefore \[ T(n+1) = 2^{n+1}-1 \]",
    r"Let $P(n)$ be the statement $a_n = 2^n$. Then \[ a_{n+1} = 2^{n+1} \]",
    r"It remains to be seen that \[ y = x^2 + 1. \] We have \[ y - 1 = x^2 \]",
    r"We use induction on $n$. Assume the result for $k$: \[ S_k = k^2. \] Then \[ S_{k+1} = (k+1)^2 \]",
    r"We prove by induction that \[ a_n = 3^n. \] We have \[ a_{n+1} = 3 a_n \]",
    r"Let $H_0$ be the hypothesis $\mu = \mu_0$. Then \[ \mu - \mu_0 = 0 \]",
    r"Consider the equation $f(x) = 2x$. We have \[ f(0) = 0 \]",
    r"\begin{lemma} The variance is \[ V = np(1-p). \] \end{lemma} \begin{proof} We have \[ V + np^2 = "
    r"np \] \end{proof}",
    r"We need $a \le b$. Indeed, \[ a - b \le 0 \]",
    r"We need $x > 0$. Clearly \[ x + 1 > 1 \]",
    r"Derive the formula \[ S_n = n^2. \] We have \[ S_{n+1} - S_n = 2n+1 \]",
    r"We use induction. Let $S_k = k^2$. Then \[ S_{k+1} = (k+1)^2 \]",
]
# It is said of some arguments, indices or outcomes only.
NARROW = [
    r"Let $x \in [0,1]$. The density is \[ f(x) = 2x. \] Hence \[ f(3) = 6 \]",
    r"On $[0,1]$ the density is \[ f(x) = 2x. \] Hence \[ f(3) = 6 \]",
    r"Let $s_n = \sum_{k=1}^n a_k$. We use induction on $k$. Suppose $a_k > 0$. Then \[ a_{k+1} > 0 \]",
    r"Case 1. Suppose $a_i \ge 0$. Then \[ \sum_{i=1}^n |a_i| = \sum_{i=1}^n a_i \]",
    r"Suppose for contradiction that $a_i > 1$. Then \[ \sum_{i=1}^n a_i \ge n \]",
    r"For every $x$, choose $c$ with $f(x) \le c$. Then \[ f(0) + f(1) \le 2c \]",
    r"For each $i$, let $d = x_i - y_i$. Then \[ \sum_{i=1}^n (x_i - y_i)^2 = n d^2 \]",
    r"Let $p = \Pr[A_i]$. Then \[ \sum_{i=1}^n \Pr[A_i] = np \]",
    r"Let $X$ be a random variable with $\Pr[X > 1] \le \delta$. Assume that $X \le 1$. Then \[ \Pr[X > "
    r"2] = 0 \]",
    r"Let $X$ be a random variable. There are two cases. First suppose $X \ge t$. Then \[ \Pr[X \ge t] = "
    r"1 \]",
    r"Let $n \ge 0$ and suppose $a_i > 0$ for all $i$. Then \[ \sum_{i=1}^n a_i > 0 \]",
]
# It belongs to another example, theorem or part.
OF_ANOTHER_PLACE = [
    r"\begin{example} Let $f(x) = x^2$. Then $f(2) = 4$. \end{example} In general, \[ f(-x) = f(x) \]",
    r"\section{Squares} Let $f(x) = x^2$. \section{Convexity} Suppose $f$ is convex. Then \[ f(0) = 0 \]",
    r"\begin{exercise} Let $f(x) = 2x$. \end{exercise} \begin{exercise} Suppose $f(1) = 2$. Then \[ f(2) "
    r"= 4 \] \end{exercise}",
    r"Case 1: $x \ge 0$. Define $g(x) = x$. Case 2: $x < 0$. Then \[ g(x) - x = 0 \]",
    r"\begin{theorem}\label{a} Let $x$ be real. Then $x^2 \ge 0$. \end{theorem} \begin{lemma} Let $x > "
    r"0$. Then $|x| = x$. \end{lemma} \begin{proof}[Proof of Theorem \ref{a}] We have \[ |x| = x \] "
    r"\end{proof}",
    r"\begin{theorem} Let $x$ be real. Then $x^2 \ge 0$. \end{theorem} \begin{lemma} Let $x > 0$. Then "
    r"$|x| = x$. \end{lemma} \begin{proof}[Proof of the theorem] We have \[ |x| = x \] \end{proof}",
    r"\begin{theorem} Let $x$ be real. Then $x^2 \ge 0$. If moreover $x > 1$, then $x^2 > x$. "
    r"\end{theorem} \begin{proof} For the first part, \[ x^2 > 1 \] \end{proof}",
    r"\begin{theorem} If $x > 1$ then $x^2 > 1$. The converse holds for positive numbers. \end{theorem} "
    r"\begin{proof} Conversely, suppose $x^2 > 1$. Then \[ x - 1 > 0 \] \end{proof}",
    r"\begin{lemma} Let $x > 0$. Then $|x| = x$. \end{lemma} We now prove the theorem. \begin{proof} "
    r"We have \[ \sqrt{x^2} = x \] \end{proof}",
    r"\begin{lemma} Let $x > 0$. Then $|x| = x$. \end{lemma} \begin{proof}[Proof of the main result] "
    r"We have \[ \sqrt{x^2} = x \] \end{proof}",
    r"\begin{theorem} If $x^2 > 1$, then $x > 1$. \end{theorem} \begin{proof} We prove the "
    r"contrapositive. Suppose $x \le 1$. Then \[ x < -1 \] \end{proof}",
]
# The name has been given a new value, or one that depends on the data.
CHANGED = [
    r"Let $x > 0$. Set $x \gets x - 1$. Then \[ |x| = x \]",
    r"Let $x > 0$. Set $x := x - 1$. Then \[ |x| = x \]",
    r"Let $L = w^2$. We update $w \leftarrow w - \eta g$. Then \[ L - w^2 = 0 \]",
    r"Let $X$ be a random variable with mean $0$. After seeing the data we choose $\lambda$. Then \[ "
    r"E[\lambda X] = 0 \]",
    r"Let $X_1,\dots,X_n$ be i.i.d. with mean $\mu$. The sample size is random. Then \[ E[\sum_{i=1}^n "
    r"X_i] = n\mu \]",
    r"Let $k > 0$. Set $k \gets 0$. Then \[ k + 1 > 1 \]",
    r"Let $x > 0$. Substitute $x \to -x$. Then \[ |x| = x \]",
]
RIGHT = [
    r"Let $n$ be a whole number. Then \[ |n| = n \]",
    r"Let $x > 0$. Then $x^2 > x$ $(x > 1)$.",
    r"Let $X$ be a random variable. Suppose $X \ge 0$. Then $|X| = X$. On the complement, \[ |X| = -X \]",
    r"Let $n = 10$ and $p = 0.5$. Then $np = 5$. With twice as many trials, \[ np = 10 \]",
    r"Absorbing constants into $C$, \[ q \le 2C\sqrt{d/n} \le C\sqrt{d/n} \]",
    r"Let $f : [0,1] \to \mathbb{R}$ be continuous. Then \[ s = \|f\|_1 \le \|f\|_2 \]",
    r"Suppose $x \ge 0$. Then $|x| = x$. Otherwise \[ |x| = -x \]",
    r"Let $a \le b$. Then $\max(a,b) = b$. In the other case \[ \max(a,b) = a \]",
    r"\begin{theorem}\label{a} Let $x<0$. Then $|x| = -x$. \end{theorem} \begin{lemma} Let $x > 0$. Then "
    r"$|x| = x$. \end{lemma} \begin{proof}[Proof of Theorem \ref{a}] We have \[ |x| + x = 0 \] "
    r"\end{proof}",
    r"Initially $s = n$. After one step, \[ s + 1 = n \]",
    r"Let $x = 1$. Update $x \leftarrow x + 1$. Then \[ x^2 = 4 \]",
    r"Let $f(x) = x^2$. Consider the equation $f(x) = 2x$. We have \[ f(3) = 9 \]",
    r"Let $x_{t+1} = x_t - \eta g_t$. For gradient ascent, \[ x_{t+1} = x_t + \eta g_t \]",
    r"For $x \ge 0$ let $f(x) = x$. For $x < 0$ let $f(x) = -x$. Then \[ f(2) = 2 \]",
    r"Let $p = 1/2$. Then $p(1-p) = 1/4$. For a biased coin, \[ p(1-p) < 1/4 \]",
    r"Let $c > 0$. Then $c/2 > 0$. If the set is empty, we are done. Otherwise \[ c/2 < c \]",
]
STILL_IN_FORCE = [
    r"We want $2x \le c$. Hence \[ 4x \le 2c \]",
    r"\section{Risk} Let $L(w) = (w - y)^2$. \section{Symmetry} We have \[ L(y + 1) = L(y - 1) \]",
    r"Let $x > 0$. Then $|x| = x$. Hence \[ x^3 > 0 \]",
    r"Let $t = 2s + 1$. If $t > 3$, then \[ t - 1 = 2s \]",
    r"For $t > 0$ we have $t + 1 > 1$. Hence \[ t^3 > 0 \]",
    r"Let $f(x) = x^2$. Then $f(1) = 1$.¶Suppose $u > 0$. Then \[ f(u) > 0 \]",
    r"Let $x > 0$ and $y > 1$. Then $xy > x$. If $z > 0$, then \[ xz > 0 \]",
    r"\begin{theorem}\label{a} Let $x<0$. Then $|x| = -x$. \end{theorem} \begin{lemma} Let $x > 0$. Then "
    r"$|x| = x$. \end{lemma} \begin{proof}[Proof of Theorem \ref{a}] We have \[ |x| + x = 0 \] "
    r"\end{proof}",
]


def last_status(text):
    return findings(text.replace("¶", "\n\n")).steps[-1].status


@pytest.mark.parametrize("text", [*ENDED, *NEVER_GRANTED, *NARROW, *OF_ANOTHER_PLACE, *CHANGED])
def test_it_is_not_proved(text):
    assert last_status(text) != "proved"


@pytest.mark.parametrize("text", RIGHT)
def test_it_raises_no_alarm(text):
    assert last_status(text) not in ("refuted", "doubtful")


@pytest.mark.parametrize("text", STILL_IN_FORCE)
def test_it_is_proved(text):
    assert last_status(text) == "proved"


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        (r"Let $x \ge 0$. Then $|x| = x$. If $x \le 0$, then $|x| = x$.", "open"),
        (r"Let $x > 0$. Then $|x| = x$. For real $x$ we have $\sqrt{x^2} = x$.", "open"),
        (r"Let $X \sim N(0,1)$. If $X \ge 1$, then $\Pr[X \ge 1] = 1$.", "open"),
        (r"Let $x > 1$ (respectively $x < 0$). Then $x^3 > 1$.", "open"),
        (r"Let $x \ge 0$. Then $|x| = x$. Moreover, if $x \le 1$, then $x^2 \le x$.", "proved"),
    ],
)
def test_a_claim_of_a_theorem_has_only_the_conditions_that_are_surely_meant(statement, status):
    text = rf"\begin{{theorem}} {statement} \end{{theorem}} \begin{{proof}} Clear. \end{{proof}}"
    assert findings(text).theorems[-1].status == status


@pytest.mark.parametrize(
    ("before", "statement"),
    [
        (r"Let $f(x) = x^2$. Then $f(2) = 4$.¶", r"Suppose $f(1) = 1$. Then $f(2) = 4$."),
        (r"The closed form is \[ T_n = 2^n - 1, \] as the next theorem shows.", r"$T_{n+1} = 2T_n + 1$."),
    ],
)
def test_a_theorem_does_not_rest_on_an_example_or_on_its_own_announcement(before, statement):
    text = rf"{before} \begin{{theorem}} {statement} \end{{theorem}} \begin{{proof}} Clear. \end{{proof}}"
    assert findings(text).theorems[-1].status == "open"


def test_struck_out_words_suppose_nothing(tmp_path):
    (path := tmp_path / "notes.md").write_text("Let $x$ be real. ~~Assume $x > 0$.~~ Then $$|x| = x$$")
    assert [step.status for step in pac_sym.check(path, cache=False).steps] == ["unknown"]
