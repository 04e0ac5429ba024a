"""The axioms, as data. Any symbol in one may be replaced by a term, through the rule `instantiate`.

Capital X, Y, A and B may depend on any source of randomness; all other symbols are fixed. So the index set
of the union bound, or the constant in E[aX], cannot be replaced by something random.

Sums converge absolutely, `pair` is one-to-one, and range(a, b) holds the integers between any two numbers.
"""

from dataclasses import dataclass
from functools import partial
from types import MappingProxyType

from pac_sym.terms import (
    EVERY,
    INTEGERS,
    REALS,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    eq,
    exp,
    expect,
    iff,
    is_integer,
    log,
    member,
    ne,
    node,
    pr,
    variable,
)


@dataclass(frozen=True, slots=True)
class Axiom:
    name: str
    topic: str
    title: str
    statement: Term  # an implication where there are side conditions
    source: str  # a textbook that covers it


a, b, i, k, n, t = map(variable, "abiknt")
I, J = (Symbol(name, Sort.SET)() for name in "IJ")  # noqa: E741
f, g, u = Symbol("f", arity=1), Symbol("g", arity=1), Symbol("u", arity=2)
v, P = Symbol("v", arity=3), Symbol("P", Sort.TRUTH, 1)
X, Y, Z, W = (Symbol(name, sources=EVERY)() for name in "XYZW")
A, B = (Symbol(name, Sort.TRUTH, sources=EVERY)() for name in "AB")
X_i, Y_i = (Symbol(name, arity=1, sources=EVERY)(i, style="subscript") for name in "XY")
A_i = Symbol("A", Sort.TRUTH, 1, EVERY)(i, style="subscript")
finite, countable, size, integrable, indicator, pair, same_law, independent_of, span, factorial = (
    partial(node, op)
    for op in (
        *("finite", "countable", "card", "integrable", "indicator"),
        *("pair", "same_law", "independent_of", "range", "factorial"),
    )
)


def _binder(op: str, body: Term, domain: Term = I) -> Term:
    return bind(op, i.data, domain, body)


every, some, total, product, supremum, summable, independent, those = (
    partial(_binder, op)
    for op in ("forall", "exists", "sum", "prod", "sup", "summable", "independent", "setof")
)
_from_k = those(k <= i, INTEGERS)

# fmt: off
_LOGIC = [
    ("substitution", "Equals may be substituted", (eq(a, b) & P(a)) >> P(b)),
    ("exists", "The meaning of “there is”", iff(some(P(i)), ~every(~P(i)))),
    ("comprehension", "Members of a described set", iff(member(a, those(P(i))), member(a, I) & P(a))),
    ("subset", "The meaning of a subset", iff(node("subset", I, J), every(member(i, J)))),
    ("same_set", "Equality of sets",
     iff(node("same_set", I, J), every(iff(member(i, I), member(i, J)), REALS))),
    ("always", "What always holds, holds now", always(A) >> A),
]
_COUNTING = [
    ("range", "Members of a range", iff(member(k, span(a, b)), is_integer(k) & (a <= k) & (k <= b))),
    ("range_finite", "A range is finite", finite(span(a, b))),
    ("range_size", "The size of a range",
     (is_integer(a) & is_integer(b) & (a <= b + 1)) >> eq(size(span(a, b)), b - a + 1)),
    ("size", "A size is a natural number", finite(I) >> (is_integer(size(I)) & (size(I) >= 0))),
    ("subset_size", "A subset is no larger",
     (finite(J) & node("subset", I, J)) >> (finite(I) & (size(I) <= size(J)))),
    ("remove_one", "Removing one member",
     (finite(I) & member(a, I) & node("same_set", J, those(ne(i, a))))
     >> (finite(J) & eq(size(J), size(I) - 1))),
    ("finite_countable", "A finite set is countable", finite(I) >> countable(I)),
]
_INTEGERS = [
    ("integer_closure", "Integers are closed under +, − and ×",
     (is_integer(a) & is_integer(b))
     >> (is_integer(a + b) & is_integer(a - b) & is_integer(a * b) & is_integer(-a))),
    ("integer_gap", "No integer lies between two neighbours",
     (is_integer(a) & is_integer(b) & (a < b)) >> (a + 1 <= b)),
    ("induction", "Induction",
     (is_integer(k) & P(k) & every((is_integer(i) & (k <= i) & P(i)) >> P(i + 1), REALS))
     >> every((is_integer(i) & (k <= i)) >> P(i), REALS)),
    ("floor", "The floor",
     is_integer(node("floor", a)) & (node("floor", a) <= a) & (a < node("floor", a) + 1)),
    ("ceiling", "The ceiling",
     is_integer(node("ceil", a)) & (a <= node("ceil", a)) & (node("ceil", a) < a + 1)),
    ("factorial", "The factorial",
     (is_integer(n) & (n >= 0)) >> (eq(factorial(0), 1) & eq(factorial(n + 1), (n + 1) * factorial(n)))),
    ("binomial", "Binomial coefficients",
     (is_integer(n) & is_integer(k) & (k >= 0) & (k <= n))
     >> eq(node("binomial", n, k) * factorial(k) * factorial(n - k), factorial(n))),
    ("binomial_outside", "Binomial coefficients out of range",
     (is_integer(n) & is_integer(k) & (n >= 0) & ((k < 0) | (k > n))) >> eq(node("binomial", n, k), 0)),
]
_ANALYSIS = [
    ("exp_add", "The exponential of a sum", eq(exp(a + b), exp(a) * exp(b))),
    ("exp_tangent", "The exponential lies above its tangent", 1 + a <= exp(a)),
    ("exp_log", "The logarithm inverts the exponential", (a > 0) >> eq(exp(log(a)), a)),
    ("power", "Powers of a positive base", (a > 0) >> eq(a**b, exp(b * log(a)))),
    ("power_of_zero", "Powers of zero", (b > 0) >> eq(0**b, 0)),
    ("power_step", "Integer powers",
     (is_integer(n) & (ne(a, 0) | (n >= 0))) >> eq(a ** (n + 1), a**n * a)),
]
_SUMS = [
    ("finite_summable", "A finite sum exists", finite(I) >> summable(f(i))),
    ("sum_add", "Sums add",
     (summable(f(i)) & summable(g(i)))
     >> (summable(f(i) + g(i)) & eq(total(f(i) + g(i)), total(f(i)) + total(g(i))))),
    ("sum_scale", "A factor leaves a sum",
     summable(f(i)) >> (summable(a * f(i)) & eq(total(a * f(i)), a * total(f(i))))),
    ("sum_equal", "Sums of equal terms",
     (summable(f(i)) & every(eq(f(i), g(i)))) >> (summable(g(i)) & eq(total(f(i)), total(g(i))))),
    ("sum_compare", "Termwise comparison",
     (summable(f(i)) & summable(g(i)) & every(f(i) <= g(i))) >> (total(f(i)) <= total(g(i)))),
    ("sum_dominated", "The comparison test",
     (summable(g(i)) & every((f(i) >= 0) & (f(i) <= g(i)))) >> summable(f(i))),
    ("sum_constant", "A sum of a constant", finite(I) >> eq(total(a), size(I) * a)),
    ("sum_term", "A sum of non-negative terms bounds each",
     (summable(f(i)) & every(f(i) >= 0) & member(a, I)) >> (f(a) <= total(f(i)))),
    ("sum_subset", "More non-negative terms give a larger sum",
     (summable(f(i), J) & node("subset", I, J) & every(f(i) >= 0, J))
     >> (summable(f(i)) & (total(f(i)) <= total(f(i), J)))),
    ("sum_last", "The last term of a sum",
     (is_integer(k) & is_integer(n) & (k <= n))
     >> eq(total(f(i), span(k, n)), total(f(i), span(k, n - 1)) + f(n))),
    ("series_first", "The first term of a series",
     (is_integer(k) & summable(f(i), _from_k))
     >> (summable(f(i + 1), _from_k) & eq(total(f(i), _from_k), f(k) + total(f(i + 1), _from_k)))),
    ("sum_swap", "Two finite sums commute",
     (finite(I) & finite(J))
     >> eq(total(bind("sum", k.data, J, u(i, k))), bind("sum", k.data, J, total(u(i, k))))),
    ("product_last", "The last factor of a product",
     (is_integer(k) & is_integer(n) & (k <= n))
     >> eq(product(f(i), span(k, n)), product(f(i), span(k, n - 1)) * f(n))),
    ("product_equal", "Products of equal factors",
     (finite(I) & every(eq(f(i), g(i)))) >> eq(product(f(i)), product(g(i)))),
    ("product_compare", "Factorwise comparison",
     (finite(I) & every((f(i) >= 0) & (f(i) <= g(i)))) >> (product(f(i)) <= product(g(i)))),
    ("product_constant", "A product of a constant", finite(I) >> eq(product(a), a ** size(I))),
    ("product_exp", "A product of exponentials", finite(I) >> eq(product(exp(f(i))), exp(total(f(i))))),
    ("finite_bounded", "Finitely many numbers are bounded", finite(I) >> _binder("bounded_above", f(i))),
    ("sup_upper", "A supremum is an upper bound",
     (_binder("bounded_above", f(i)) & member(a, I)) >> (f(a) <= supremum(f(i)))),
    ("sup_least", "A supremum is the least upper bound",
     (member(a, I) & every(f(i) <= b)) >> (_binder("bounded_above", f(i)) & (supremum(f(i)) <= b))),
]
_PROBABILITY = [
    ("pr_range", "A probability lies in [0, 1]", (0 <= pr(A)) & (pr(A) <= 1)),
    ("pr_certain", "A sure event", always(A) >> eq(pr(A), 1)),
    ("pr_complement", "The complement", eq(pr(~A), 1 - pr(A))),
    ("pr_additive", "Additivity", eq(pr(A | B) + pr(A & B), pr(A) + pr(B))),
    ("pr_monotone", "Monotonicity of probability", always(A >> B) >> (pr(A) <= pr(B))),
    ("union_bound", "The union bound",
     (countable(I) & summable(pr(A_i))) >> (pr(some(A_i)) <= total(pr(A_i)))),
    ("conditional", "Conditional probability",
     eq(node("pr_given", A, B) * pr(B), pr(A & B)) & (eq(pr(B), 0) >> eq(node("pr_given", A, B), 0))),
    ("independent_map", "Functions of independent variables", independent(X_i) >> independent(u(i, X_i))),
    ("independent_pairs", "Functions of independent pairs",
     independent(pair(X_i, Y_i)) >> independent(v(i, X_i, Y_i))),
    ("independent_members", "Two members of an independent family",
     (independent(X_i) & member(a, I) & member(b, I) & ne(a, b))
     >> independent_of(X_i.with_args(a), X_i.with_args(b))),
    ("independent_events", "Independent events",
     (finite(I) & independent(indicator(A_i))) >> eq(pr(every(A_i)), product(pr(A_i)))),
    ("independent_product", "The mean of an independent product",
     (finite(I) & independent(X_i) & every(integrable(X_i)))
     >> (integrable(product(X_i)) & eq(expect(product(X_i)), product(expect(X_i))))),
    ("independent_of_map", "Functions of two independent variables",
     independent_of(X, Y) >> independent_of(f(X), g(Y))),
    ("independent_of_events", "Two independent events",
     independent_of(indicator(A), indicator(B)) >> eq(pr(A & B), pr(A) * pr(B))),
    ("independent_of_product", "The mean of a product of two independent variables",
     (independent_of(X, Y) & integrable(X) & integrable(Y))
     >> (integrable(X * Y) & eq(expect(X * Y), expect(X) * expect(Y)))),
    ("same_law_map", "Functions of variables with one law", same_law(X, Y) >> same_law(f(X), f(Y))),
    ("same_law_pairs", "Functions of pairs with one law",
     same_law(pair(X, Y), pair(Z, W)) >> same_law(u(X, Y), u(Z, W))),
    ("same_law_events", "Events with one law", same_law(indicator(A), indicator(B)) >> eq(pr(A), pr(B))),
    ("same_law_mean", "Variables with one law have one mean",
     (same_law(X, Y) & (integrable(X) | integrable(Y)))
     >> (integrable(X) & integrable(Y) & eq(expect(X), expect(Y)))),
    ("bounded_integrable", "A bounded variable has a mean", always((a <= X) & (X <= b)) >> integrable(X)),
    ("expect_constant", "The mean of a constant", integrable(a) & eq(expect(a), a)),
    ("expect_add", "Means add",
     (integrable(X) & integrable(Y)) >> (integrable(X + Y) & eq(expect(X + Y), expect(X) + expect(Y)))),
    ("expect_scale", "A fixed factor leaves a mean",
     integrable(X) >> (integrable(a * X) & eq(expect(a * X), a * expect(X)))),
    ("expect_sum", "The mean of a finite sum",
     (finite(I) & every(integrable(X_i)))
     >> (integrable(total(X_i)) & eq(expect(total(X_i)), total(expect(X_i))))),
    ("expect_equal", "Equal variables have equal means",
     (always(eq(X, Y)) & integrable(Y)) >> (integrable(X) & eq(expect(X), expect(Y)))),
    ("expect_almost_equal", "An event of probability 0 does not change a mean",
     (eq(pr(eq(X, Y)), 1) & integrable(Y)) >> (integrable(X) & eq(expect(X), expect(Y)))),
    ("expect_monotone", "Monotonicity of the mean",
     (always(X <= Y) & integrable(X) & integrable(Y)) >> (expect(X) <= expect(Y))),
    ("expect_indicator", "The mean of an indicator",
     integrable(indicator(A)) & eq(expect(indicator(A)), pr(A))),
    ("markov", "Markov’s inequality",
     (always(X >= 0) & integrable(X) & (t > 0)) >> (pr(X >= t) <= expect(X) / t)),
]

_CONCRETE = "Graham, Knuth and Patashnik, Concrete Mathematics"
_RUDIN = "Rudin, Principles of Mathematical Analysis"
AXIOMS = MappingProxyType({
    name: Axiom(name, topic, title, statement, source)
    for topic, rows, source in [
        ("logic", _LOGIC, "Enderton, A Mathematical Introduction to Logic"),
        ("counting", _COUNTING, "Halmos, Naive Set Theory"),
        ("integers", _INTEGERS, _CONCRETE),
        ("analysis", _ANALYSIS, _RUDIN),
        ("sums", _SUMS, _RUDIN),
        ("probability", _PROBABILITY, "Billingsley, Probability and Measure"),
    ]
    for name, title, statement in rows
})
# fmt: on
