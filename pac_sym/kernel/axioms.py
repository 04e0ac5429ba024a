"""The axioms, as data. Any symbol in one may be replaced by a term, through the rule `instantiate`.

Capital X, Y, A and B may depend on any source of randomness; all other symbols are fixed. So the index set
of the union bound, or the constant in E[aX], cannot be replaced by something random.

Sums converge absolutely and integrals are Lebesgue's. `pair` is one-to-one, and range(a, b) holds the
integers between any two numbers. A tuple is a number that codes finitely many values, which `at` reads, and a
matrix is the tuple of its rows. E[X | Y] is one version of the conditional mean, chosen by the joint law.
"""

from collections.abc import Callable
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


a, b, c, i, j, k, n, s, t = map(variable, "abcijknst")
I, J, L = (Symbol(name, Sort.SET)() for name in "IJL")  # noqa: E741
f, g, h, u = Symbol("f", arity=1), Symbol("g", arity=1), Symbol("h", arity=1), Symbol("u", arity=2)
w, K = Symbol("w", arity=2), Symbol("K", Sort.SET, 1)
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
values, integral, has_integral, slope, smooth = (
    partial(_binder, op) for op in ("tuple", "integral", "has_integral", "derivative", "differentiable")
)
at, absolute, between, given, function_of = (
    partial(node, op) for op in ("at", "abs", "interval", "expect_given", "function_of")
)
_from_k, _from_a, _from_0 = those(k <= i, INTEGERS), those(a <= i, REALS), those(0 <= i, REALS)


def _all(index: Term, domain: Term, body: Term) -> Term:
    return bind("forall", index.data, domain, body)


def _almost(statement: Term) -> Term:
    return eq(pr(statement), 1)


def _are_inverse(first: Callable[[Term, Term], Term], second: Callable[[Term, Term], Term]) -> Term:
    entry = bind("sum", j.data, span(1, n), first(i, j) * second(j, k))
    return every(_all(k, span(1, n), eq(entry, indicator(eq(i, k)))), span(1, n))


_MATRIX = values(bind("tuple", j.data, span(1, n), u(i, j)), span(1, n))


def _inverse(row: Term, column: Term) -> Term:
    return at(at(node("inverse", n, _MATRIX), row), column)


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
    ("pigeonhole", "The pigeonhole principle",
     (finite(J) & every(member(f(i), J) & _all(j, I, eq(f(i), f(j)) >> eq(i, j))))
     >> (finite(I) & (size(I) <= size(J)))),
    ("finite_countable", "A finite set is countable", finite(I) >> countable(I)),
    ("integers_countable", "The integers are countable", countable(INTEGERS)),
    ("subset_countable", "A subset of a countable set",
     (countable(J) & node("subset", I, J)) >> countable(I)),
    ("tuple_entry", "An entry of a tuple", (finite(I) & member(a, I)) >> eq(at(values(f(i)), a), f(a))),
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
    ("series_bounded", "A series whose partial sums are bounded",
     (is_integer(k) & every(f(i) >= 0, _from_k) & _all(n, _from_k, total(f(i), span(k, n)) <= b))
     >> (summable(f(i), _from_k) & (total(f(i), _from_k) <= b))),
    ("sum_absolute", "Sums converge absolutely", iff(summable(f(i)), summable(absolute(f(i))))),
    ("sum_restrict", "A sum over some of the indices",
     summable(f(i)) >> (summable(f(i), those(P(i))) & summable(indicator(P(i)) * f(i))
                        & eq(total(f(i), those(P(i))), total(indicator(P(i)) * f(i))))),
    ("sum_reindex", "A change of index",
     (summable(f(i), J) & every(member(g(i), J) & eq(h(g(i)), i))
      & every(member(h(i), I) & eq(g(h(i)), i), J))
     >> (summable(f(g(i))) & eq(total(f(g(i))), total(f(i), J)))),
    ("exp_series", "The exponential series",
     summable(a**i / factorial(i), those(0 <= i, INTEGERS))
     & eq(total(a**i / factorial(i), those(0 <= i, INTEGERS)), exp(a))),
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
    ("expect_series", "The mean of a series",
     (countable(I) & every(integrable(X_i)) & summable(expect(absolute(X_i))) & always(summable(X_i)))
     >> (integrable(total(X_i)) & summable(expect(X_i)) & eq(expect(total(X_i)), total(expect(X_i))))),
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
    ("expect_absolute", "A mean exists absolutely", integrable(X) >> integrable(absolute(X))),
    ("expect_dominated", "A dominated variable has a mean",
     (always(absolute(X) <= Y) & integrable(Y)) >> integrable(X)),
    ("expect_tail", "A mean is the integral of its tail",
     always(X >= 0) >> (iff(integrable(X), has_integral(pr(X > i), _from_0))
                        & (integrable(X) >> eq(expect(X), integral(pr(X > i), _from_0))))),
    ("expect_density", "A mean against a density",
     (every(g(i) >= 0, REALS) & has_integral(g(i), REALS) & has_integral(f(i) * g(i), REALS)
      & _all(s, REALS, _all(t, REALS, (s <= t) >> eq(pr((s <= X) & (X <= t)),
                                                     integral(g(i), between(s, t))))))
     >> (integrable(f(X)) & eq(expect(f(X)), integral(f(i) * g(i), REALS)))),
]
_LAWS = [
    ("function_of", "A function of a variable", always(eq(X, f(Y))) >> function_of(X, Y)),
    ("function_of_both", "A function of two known variables",
     (function_of(X, Y) & function_of(Z, Y)) >> function_of(u(X, Z), Y)),
    ("function_of_function", "A function of a function",
     (function_of(X, Y) & function_of(Y, Z)) >> function_of(X, Z)),
    ("function_of_pair", "The components of a pair", function_of(X, pair(X, Y)) & function_of(Y, pair(X, Y))),
    ("function_of_tuple", "A tuple of known variables",
     (finite(I) & every(function_of(X_i, Y))) >> function_of(values(X_i), Y)),
    ("independent_functions", "Functions of independent variables",
     (independent(X_i) & every(function_of(Y_i, X_i))) >> independent(Y_i)),
    ("independent_of_functions", "Functions of two independent variables",
     (independent_of(X, Y) & function_of(Z, X) & function_of(W, Y))
     >> (independent_of(Z, W) & independent_of(W, Z))),
    ("independent_blocks", "Disjoint blocks are independent",
     (independent(X_i) & _all(j, J, finite(K(j)) & every(member(u(j, i), I), K(j)))
      & _all(j, J, _all(k, J, _all(s, K(j), _all(t, K(k), eq(u(j, s), u(k, t)) >> eq(j, k))))))
     >> bind("independent", j.data, J, values(X_i.with_args(u(j, i)), K(j)))),
    ("independent_of_blocks", "Two disjoint blocks are independent",
     (independent(X_i) & finite(J) & finite(L)
      & every(member(i, I) & ~member(i, L), J) & every(member(i, I), L))
     >> independent_of(values(X_i, J), values(X_i, L))),
    ("independent_side_by_side", "Two independent samples, paired",
     (finite(I) & independent(X_i) & independent(Y_i) & independent_of(values(X_i), values(Y_i)))
     >> independent(pair(X_i, Y_i))),
    ("same_law_equivalence", "Having one law is an equivalence",
     same_law(X, X) & ((same_law(X, Z) & same_law(Y, Z)) >> same_law(X, Y))),
    ("same_law_thresholds", "A distribution function determines the law",
     every(eq(pr(X <= i), pr(Y <= i)), REALS) >> same_law(X, Y)),
    ("same_law_joint", "The law of an independent pair",
     (independent_of(X, Y) & independent_of(Z, W) & same_law(X, Z) & same_law(Y, W))
     >> same_law(pair(X, Y), pair(Z, W))),
    ("same_law_samples", "The law of an independent sample",
     (finite(I) & independent(X_i) & independent(Y_i) & every(same_law(X_i, Y_i)))
     >> same_law(values(X_i), values(Y_i))),
]
_CONDITIONING = [
    ("given_known", "A conditional mean is a function of what is given", function_of(given(X, Y), Y)),
    ("tower", "The tower rule",
     integrable(X) >> (integrable(given(X, Y)) & eq(expect(given(X, Y)), expect(X)))),
    ("tower_nested", "The tower rule, for less that is given",
     (integrable(X) & function_of(Z, Y)) >> _almost(eq(given(given(X, Y), Z), given(X, Z)))),
    ("given_constant", "The conditional mean of what is known",
     (integrable(X) & function_of(X, Y)) >> _almost(eq(given(X, Y), X))),
    ("given_factor", "Taking out what is known",
     (integrable(X) & integrable(Z * X) & function_of(Z, Y))
     >> _almost(eq(given(Z * X, Y), Z * given(X, Y)))),
    ("given_add", "Conditional means add",
     (integrable(X) & integrable(Z)) >> _almost(eq(given(X + Z, Y), given(X, Y) + given(Z, Y)))),
    ("given_sum", "The conditional mean of a finite sum",
     (finite(I) & every(integrable(X_i))) >> _almost(eq(given(total(X_i), Y), total(given(X_i, Y))))),
    ("given_monotone", "Monotonicity of the conditional mean",
     (integrable(X) & integrable(Z) & _almost(X <= Z)) >> _almost(given(X, Y) <= given(Z, Y))),
    ("given_independent", "Holding fixed what is given",
     (independent_of(X, Y) & integrable(u(X, Y))
      & every(integrable(u(X, i)) >> eq(expect(u(X, i)), g(i)), REALS))
     >> _almost(eq(given(u(X, Y), Y), g(Y)))),
]
_AB = between(a, b)
_CALCULUS = [
    ("interval", "Members of an interval", iff(member(t, _AB), (a <= t) & (t <= b))),
    ("integral_add", "Integrals add",
     (has_integral(f(i)) & has_integral(g(i)))
     >> (has_integral(f(i) + g(i)) & eq(integral(f(i) + g(i)), integral(f(i)) + integral(g(i))))),
    ("integral_scale", "A factor leaves an integral",
     has_integral(f(i)) >> (has_integral(a * f(i)) & eq(integral(a * f(i)), a * integral(f(i))))),
    ("integral_compare", "Monotonicity of the integral",
     (has_integral(f(i)) & has_integral(g(i)) & every(f(i) <= g(i))) >> (integral(f(i)) <= integral(g(i)))),
    ("integral_dominated", "A dominated function has an integral",
     (has_integral(g(i)) & every(absolute(f(i)) <= absolute(g(i)))) >> has_integral(f(i))),
    ("integral_split", "Splitting an integral",
     (every(member(i, J) | member(i, L)) & every(member(i, I) & (i <= c), J)
      & every(member(i, I) & (c <= i), L))
     >> (iff(has_integral(f(i)), has_integral(f(i), J) & has_integral(f(i), L))
         & (has_integral(f(i)) >> eq(integral(f(i)), integral(f(i), J) + integral(f(i), L))))),
    ("integral_substitute", "A linear change of variable",
     (has_integral(f(i)) & ne(a, 0) & every(iff(member(i, J), member(a * i + b, I)), REALS))
     >> (has_integral(f(a * i + b), J) & eq(absolute(a) * integral(f(a * i + b), J), integral(f(i))))),
    ("integral_bounded", "An integral to infinity whose parts are bounded",
     (every(f(i) >= 0, _from_a)
      & _all(t, _from_a, has_integral(f(i), between(a, t)) & (integral(f(i), between(a, t)) <= b)))
     >> (has_integral(f(i), _from_a) & (integral(f(i), _from_a) <= b))),
    ("integral_smooth", "A differentiable function has an integral",
     _all(t, _AB, smooth(f(i), t)) >> has_integral(f(i), _AB)),
    ("fundamental_theorem", "The fundamental theorem of calculus",
     ((a <= b) & has_integral(g(i), _AB) & _all(t, _AB, smooth(f(i), t) & eq(slope(f(i), t), g(t))))
     >> eq(integral(g(i), _AB), f(b) - f(a))),
    ("derivative_limit", "The derivative as a limit",
     (smooth(f(i), a) & (c > 0))
     >> bind("exists", s.data, REALS, (s > 0) & every(
         (absolute(i - a) < s) >> (absolute(f(i) - f(a) - slope(f(i), a) * (i - a)) <= c * absolute(i - a)),
         REALS))),
    ("derivative_local", "A derivative depends only on the values nearby",
     ((c > 0) & smooth(g(i), a) & every((absolute(i - a) < c) >> eq(f(i), g(i)), REALS))
     >> (smooth(f(i), a) & eq(slope(f(i), a), slope(g(i), a)))),
    ("derivative_sum", "The derivative of a finite sum",
     (finite(J) & _all(j, J, smooth(u(j, i), a)))
     >> (smooth(bind("sum", j.data, J, u(j, i)), a)
         & eq(slope(bind("sum", j.data, J, u(j, i)), a), bind("sum", j.data, J, slope(u(j, i), a))))),
]
_MATRICES = [
    ("invertible", "A matrix with a right inverse is invertible",
     (is_integer(n) & _are_inverse(u, w)) >> node("invertible", n, _MATRIX)),
    ("inverse", "The inverse of a matrix",
     (is_integer(n) & node("invertible", n, _MATRIX))
     >> (_are_inverse(u, _inverse) & _are_inverse(_inverse, u))),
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
        ("laws", _LAWS, "Kallenberg, Foundations of Modern Probability"),
        ("conditioning", _CONDITIONING, "Williams, Probability with Martingales"),
        ("calculus", _CALCULUS, "Rudin, Real and Complex Analysis"),
        ("matrices", _MATRICES, "Axler, Linear Algebra Done Right"),
    ]
    for name, title, statement in rows
})
# fmt: on
