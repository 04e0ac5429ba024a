"""Sums and products over ranges of integers, and a sum in which one term counts."""

from operator import add, mul

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import (
    ONE,
    REALS,
    ZERO,
    Sort,
    Symbol,
    Template,
    Term,
    bind,
    eq,
    forall,
    is_integer,
    member,
    ne,
    node,
    substitute,
    variable,
)
from pac_sym.theories.induction import induction_between
from pac_sym.theories.lemma import axiom, deduce, lemma
from pac_sym.theories.logic import by_logic
from pac_sym.theories.sets import described_subset, same_set_as_itself

a, b, c, i, j, k, m, n, p, q = map(variable, "abcijkmnpq")
f, g, F = (Symbol(name, arity=1) for name in "fgF")
_INDICES, _JOIN = Symbol("I", Sort.SET)(), {"sum": add, "prod": mul}


def _of(body: Term) -> Template:
    return Template((i.data,), body)


def _up_to(op: str, last: Term, first: Term = k, function: Symbol = f) -> Term:
    return bind(op, i.data, node("range", first, last), function(i))


def _empty(op: str, value: Term, laws: list[Theorem]) -> Theorem:
    given, indices = is_integer(k) & is_integer(n) & eq(n + 1, k), node("range", k, n)
    absurd = [assume(given), assume(member(i, indices)), axiom("range", k=i, a=k, b=n)]
    premises = [
        assume(given),
        kernel.generalise(deduce(eq(value, f(i)), absurd), i.data, indices),
        axiom("range_finite", a=k, b=n),
        axiom("range_size", a=k, b=n),
        *laws,
    ]
    return kernel.discharge(given, deduce(eq(_up_to(op, n), value), premises))


@lemma("an empty sum is 0")
def sum_empty() -> Theorem:
    indices = node("range", k, n)
    laws = [
        axiom("sum_equal", I=indices, f=_of(ZERO), g=_of(f(i))),
        axiom("finite_summable", I=indices, f=_of(ZERO)),
        axiom("sum_constant", I=indices, a=0),
    ]
    return _empty("sum", ZERO, laws)


@lemma("an empty product is 1")
def product_empty() -> Theorem:
    indices = node("range", k, n)
    laws = [
        axiom("product_equal", I=indices, f=_of(ONE), g=_of(f(i))),
        axiom("product_constant", I=indices, a=1),
        kernel.congruence(ONE ** node("card", indices), ONE**0),
    ]
    return _empty("prod", ONE, laws)


def _peeled(op: str, law: str) -> Theorem:
    """The upper limit m may be n + 1 in any spelling."""
    join = _JOIN[op]
    shorter = Template((j.data,), eq(_up_to(op, m), join(_up_to(op, j), f(m))))
    steps = [axiom(law, n=m), axiom("substitution", a=m - 1, b=n, P=shorter)]
    given = is_integer(k) & is_integer(m) & (k <= m) & eq(m, n + 1)
    return deduce(given >> eq(_up_to(op, m), join(_up_to(op, n), f(m))), steps)


@lemma("the last term of a sum")
def next_term() -> Theorem:
    return _peeled("sum", "sum_last")


@lemma("the last factor of a product")
def next_factor() -> Theorem:
    return _peeled("prod", "product_last")


EMPTY, NEXT = {"sum": sum_empty, "prod": product_empty}, {"sum": next_term, "prod": next_factor}
_RANGE, _LIMITS = node("range", k, n), is_integer(k) & is_integer(n) & (k <= n + 1)


def _closed(*pairs: tuple[Term, Term | int]) -> list[Theorem]:
    return [axiom("integer_closure", a=x, b=y) for x, y in pairs]


def _by_terms(given: Term, each: Term, claim: Term, base: list[Theorem], step: list[Theorem]) -> Theorem:
    """A claim about m, at n: from the empty range, by adding the term m + 1, at which `each` holds."""
    every, known = forall(i.data, _RANGE, each), [assume(given), *_closed((k, 1), (m, 1))]
    added = [kernel.specialise(assume(every), m + 1), axiom("range", k=m + 1, a=k, b=n)]
    law = induction_between(a=k - 1, b=n, P=Template((m.data,), claim))
    before = is_integer(m) & (k - 1 <= m) & (m + 1 <= n) & claim
    onwards = deduce(before >> substitute(claim, {m.data: m + 1}), [*known, *added, *step])
    first = deduce(substitute(claim, {m.data: k - 1}), [*known, *base])
    last = deduce(law.statement.args[1], [*known, law, first, kernel.generalise(onwards, m.data, REALS)])
    return by_logic(
        (given & every) >> last.statement, [kernel.discharge(given, kernel.discharge(every, last))]
    )


@lemma("a sum of integers is an integer")
def sum_of_integers() -> Theorem:
    def whole(value: Term, total: Term) -> Theorem:
        return kernel.congruence(is_integer(value), is_integer(total))

    before, after = _up_to("sum", m), _up_to("sum", m + 1)
    base = [sum_empty(n=k - 1), whole(ZERO, _up_to("sum", k - 1))]
    step = [next_term(m=m + 1, n=m), *_closed((before, f(m + 1))), whole(before + f(m + 1), after)]
    return _by_terms(_LIMITS, is_integer(f(i)), is_integer(before), base, step)


def _joined(op: str) -> Theorem:
    """The terms g from k to n are the terms f from p + 1 to q, so they continue those from b to p."""

    def claim(last: Term, end: Term) -> Term:
        return eq(_up_to(op, end, b), _JOIN[op](_up_to(op, p, b), _up_to(op, last, k, g)))

    def respelled(last: Term, old: Term, new: Term) -> Theorem:
        return axiom("substitution", a=old, b=new, P=Template((j.data,), claim(last, j)))

    given = _LIMITS & is_integer(b) & is_integer(c) & (b <= k + c) & eq(p + 1, k + c) & eq(q, n + c)
    base = [EMPTY[op](f=_of(g(i)), n=k - 1), respelled(k - 1, p, k - 1 + c)]
    step = [NEXT[op](f=_of(g(i)), m=m + 1, n=m), NEXT[op](k=b, m=m + 1 + c, n=m + c), *_closed((m + 1, c))]
    law = _by_terms(given, eq(g(i), f(i + c)), claim(m, m + c), base, step)
    return deduce(law.statement.args[0] >> claim(n, q), [law, respelled(n, n + c, q)])


@lemma("splitting a sum, with a shift of the index")
def joined_sums() -> Theorem:
    return _joined("sum")


@lemma("splitting a product, with a shift of the index")
def joined_products() -> Theorem:
    return _joined("prod")


def _telescoping(op: str) -> Theorem:
    join = _JOIN[op]
    claim = eq(join(_up_to(op, m), F(k)), join(_up_to(op, m, k, g), F(m + 1)))
    base = [EMPTY[op](f=_of(h(i)), n=k - 1) for h in (f, g)] + [kernel.congruence(F(k - 1 + 1), F(k))]
    step = [NEXT[op](f=_of(h(i)), m=m + 1, n=m) for h in (f, g)]
    return _by_terms(_LIMITS, eq(join(f(i), F(i)), join(g(i), F(i + 1))), claim, base, step)


@lemma("a telescoping sum")
def telescoping_sum() -> Theorem:
    return _telescoping("sum")


@lemma("a telescoping product")
def telescoping_product() -> Theorem:
    return _telescoping("prod")


@lemma("a product of products")
def product_of_products() -> Theorem:
    claim = eq(_up_to("prod", m), _up_to("prod", m, k, g) * _up_to("prod", m, k, F))
    base = [product_empty(f=_of(h(i)), n=k - 1) for h in (f, g, F)]
    step = [next_factor(f=_of(h(i)), m=m + 1, n=m) for h in (f, g, F)]
    return _by_terms(_LIMITS, eq(f(i), g(i) * F(i)), claim, base, step)


@lemma("Weierstrass’s product inequality", is_idea=True)
def product_of_complements() -> Theorem:
    """1 − Σ(1 − x) ≤ ∏x for factors in [0, 1]."""
    whole, gaps = _up_to("prod", m), _up_to("sum", m, k, g)
    claim = (0 <= gaps) & (1 - gaps <= whole)
    base = [product_empty(n=k - 1), sum_empty(f=_of(g(i)), n=k - 1)]
    step = [next_factor(m=m + 1, n=m), next_term(f=_of(g(i)), m=m + 1, n=m)]
    return _by_terms(_LIMITS, (0 <= f(i)) & (f(i) <= 1) & (1 - f(i) <= g(i)), claim, base, step)


@lemma("a recurrence, unrolled to a product")
def unrolled_product() -> Theorem:
    claim = F(m + 1) <= _up_to("prod", m) * F(k)
    base = [product_empty(n=k - 1), kernel.congruence(F(k - 1 + 1), F(k))]
    each = (0 <= f(i)) & (F(i + 1) <= f(i) * F(i))
    return _by_terms(_LIMITS, each, claim, base, [next_factor(m=m + 1, n=m)])


@lemma("a sum in the reverse order")
def reversed_sum() -> Theorem:
    given, mirrored = is_integer(c) & eq(p, c - n) & eq(q, c - k), node("range", p, q)

    def into(source: Term, target: Term) -> Theorem:
        ranges = [axiom("range", k=x, a=d.args[0], b=d.args[1]) for x, d in ((i, source), (c - i, target))]
        premises = [assume(given), assume(member(i, source)), *ranges, *_closed((c, i))]
        return kernel.generalise(deduce(member(c - i, target) & eq(c - (c - i), i), premises), i.data, source)

    steps = [
        axiom("sum_reindex", I=mirrored, J=_RANGE, g=_of(c - i), h=_of(c - i)),
        *(kernel.discharge(given, into(*pair)) for pair in ((mirrored, _RANGE), (_RANGE, mirrored))),
        axiom("finite_summable", I=_RANGE),
        axiom("range_finite", a=k, b=n),
    ]
    return deduce(given >> eq(_up_to("sum", n), bind("sum", i.data, mirrored, f(c - i))), steps)


@lemma("a sum in which all terms but one vanish")
def one_term_counts() -> Theorem:
    """The other indices are one fewer, so the indicator of this one sums to 1."""
    vanishing = forall(i.data, _INDICES, ne(i, a) >> eq(f(i), 0))
    given = node("finite", _INDICES) & member(a, _INDICES) & vanishing
    here, elsewhere = node("indicator", eq(i, a)), node("indicator", ne(i, a))
    others = bind("setof", i.data, _INDICES, ne(i, a))
    inside = [assume(member(i, others)), axiom("comprehension", a=i, I=_INDICES, P=_of(ne(i, a)))]
    named = [
        kernel.specialise(assume(vanishing), i),
        assume(member(i, _INDICES)),
        kernel.congruence(f(i), f(a)),
    ]

    def each(statement: Term, premises: list[Theorem], domain: Term = _INDICES) -> Theorem:
        return kernel.generalise(deduce(statement, premises), i.data, domain)

    counting = [
        assume(given),
        kernel.modus_ponens(described_subset(others, others), same_set_as_itself(others)),
        same_set_as_itself(others),
        axiom("remove_one", J=others),
        *(axiom("finite_summable", f=_of(body)) for body in (here, elsewhere)),
        *(each(body >= 0, []) for body in (here, elsewhere)),
        axiom("sum_term", f=_of(here)),
        axiom("sum_subset", I=others, J=_INDICES, f=_of(elsewhere)),
        each(eq(elsewhere, 1), inside, others),
        axiom("sum_equal", I=others, f=_of(elsewhere), g=_of(ONE)),
        axiom("sum_add", f=_of(here), g=_of(elsewhere)),
        each(eq(here + elsewhere, 1), []),
        axiom("sum_equal", f=_of(here + elsewhere), g=_of(ONE)),
        *(axiom("sum_constant", I=domain, a=1) for domain in (others, _INDICES)),
    ]
    premises = [
        assume(given),
        deduce(eq(bind("sum", i.data, _INDICES, here), 1), counting),
        axiom("finite_summable", f=_of(here)),
        axiom("sum_scale", a=f(a), f=_of(here)),
        each(eq(f(a) * here, f(i)), named),
        axiom("sum_equal", f=_of(f(a) * here), g=_of(f(i))),
    ]
    conclusion = eq(bind("sum", i.data, _INDICES, f(i)), f(a))
    return deduce(
        given >> conclusion,
        [kernel.discharge(vanishing, kernel.discharge(given, deduce(conclusion, premises)))],
    )
