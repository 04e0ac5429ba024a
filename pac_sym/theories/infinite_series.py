"""Series: when they converge, and the values of the geometric, telescoping and exponential ones."""

from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume, congruence
from pac_sym.terms import (
    Sort,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    conjuncts,
    eq,
    exp,
    forall,
    is_integer,
    lift,
    log,
    member,
    node,
    substitute,
    variable,
)
from pac_sym.theories.domains import at_member, counting_up, for_each, included, membership, onwards
from pac_sym.theories.exponential import (
    exp_positive,
    log_exp,
    log_increasing,
    log_one,
    log_quotient,
    log_tangent,
)
from pac_sym.theories.integers import factorial_positive
from pac_sym.theories.lemma import axiom, deduce, lemma
from pac_sym.theories.logic import parts
from pac_sym.theories.ranges import next_term, sum_empty
from pac_sym.theories.series import only_term

c, d, i, k, m, n, r, t = map(variable, "cdikmnrt")
f, g = Symbol("f", arity=1), Symbol("g", arity=1)
I, J = (Symbol(name, Sort.SET)() for name in "IJ")  # noqa: E741
size, _FROM_K = partial(node, "abs"), onwards(k)


def _of(body: Term) -> Template:
    return Template((i.data,), body)


def _total(body: Term, domain: Term = _FROM_K) -> Term:
    return bind("sum", i.data, domain, body)


def _converges(body: Term, domain: Term = _FROM_K) -> Term:
    return bind("summable", i.data, domain, body)


def _up_to(last: Term) -> Term:
    return _total(f(i), node("range", k, last))


def _closed(x: Term, y: Term | int = 1) -> Theorem:
    return axiom("integer_closure", a=x, b=y)


@lemma("comparison test")
def series_dominated() -> Theorem:
    given = _converges(g(i), I) & forall(i.data, I, size(f(i)) <= size(g(i)))
    exists, below = parts(assume(given))
    steps = [
        exists,
        for_each(I, (size(f(i)) >= 0) & (size(f(i)) <= size(g(i))), at_member(below, i)),
        axiom("sum_dominated", f=_of(size(f(i))), g=_of(size(g(i)))),
        *(axiom("sum_absolute", f=_of(term)) for term in (f(i), g(i))),
    ]
    return kernel.discharge(given, deduce(_converges(f(i), I), steps))


@lemma("a part of a series converges")
def series_part() -> Theorem:
    steps = [
        for_each(J, size(f(i)) >= 0),
        axiom("sum_subset", f=_of(size(f(i)))),
        *(axiom("sum_absolute", I=domain) for domain in (I, J)),
    ]
    return deduce((_converges(f(i), J) & node("subset", I, J)) >> _converges(f(i), I), steps)


@lemma("shifting the index of a series")
def series_shifted() -> Theorem:
    given, later = is_integer(d) & eq(m, k + d), onwards(m)
    known = [assume(given), _closed(i, d)]
    steps = [
        for_each(_FROM_K, member(i + d, later) & eq(i + d - d, i), [*known, *membership(i + d, later)]),
        for_each(later, member(i - d, _FROM_K) & eq(i - d + d, i), [*known, *membership(i - d, _FROM_K)]),
        axiom("sum_reindex", I=_FROM_K, J=later, g=_of(i + d), h=_of(i - d)),
    ]
    claim = _converges(f(i + d)) & eq(_total(f(i + d)), _total(f(i), later))
    shifted = kernel.discharge(given, deduce(_converges(f(i), later) >> claim, steps))
    return deduce((given & _converges(f(i), later)) >> claim, [shifted])


@lemma("the rest of a series")
def series_rest() -> Theorem:
    given, later = is_integer(k) & eq(m, k + 1) & _converges(f(i)), onwards(m)
    steps = [
        assume(given),
        included(later, _FROM_K, [assume(given)]),
        series_part(I=later, J=_FROM_K),
        series_shifted(d=1),
        axiom("series_first"),
    ]
    claim = _converges(f(i), later) & eq(_total(f(i)), f(k) + _total(f(i), later))
    return kernel.discharge(given, deduce(claim, steps))


@lemma("a series is a partial sum and the rest")
def series_split() -> Theorem:
    given = is_integer(k) & is_integer(n) & (k <= m) & eq(m, n + 1) & _converges(f(i))

    def split(last: Term, following: Term) -> Term:
        rest = onwards(following)
        return _converges(f(i), rest) & eq(_total(f(i)), _up_to(last) + _total(f(i), rest))

    def respelled(last: Term, old: Term, new: Term) -> Theorem:
        return axiom("substitution", a=old, b=new, P=Template((t.data,), split(last, t)))

    base = [assume(given), _closed(k), sum_empty(n=k - 1), respelled(k - 1, k, k - 1 + 1)]
    step = [assume(given), _closed(c), series_rest(k=c + 1, m=c + 1 + 1), next_term(m=c + 1, n=c)]
    steps = [assume(given), _closed(k), counting_up(split(c, c + 1), k - 1, n, base, step, c.data)]
    return kernel.discharge(given, deduce(split(n, m), [*steps, respelled(n, n + 1, m)]))


@lemma("the even terms of a series")
def even_terms() -> Theorem:
    naturals, half = onwards(0), node("floor", i / 2)
    given, is_odd_zero = _converges(f(i), naturals), forall(i.data, naturals, eq(f(2 * i + 1), 0))
    is_even = is_integer(i / 2)
    evens = bind("setof", i.data, naturals, is_even)
    whole = [axiom("floor", a=i / 2), _closed(half, half), _closed(half + half, 1)]
    gaps = [axiom("integer_gap", a=half + half, b=i), axiom("integer_gap", a=half + half + 1, b=i)]
    parity = deduce(is_integer(i) >> (eq(i / 2, half) | eq(i, 2 * half + 1)), [*whole, *gaps])
    equal = [congruence(f(i), f(2 * half + 1)), congruence(is_even, is_integer(half))]
    equal += [axiom("integer_gap", a=-1, b=half), _closed(lift(1))]
    kept = node("indicator", is_even) * f(i)
    doubled = [
        congruence(is_integer(2 * i), is_integer(i + i)),
        congruence(is_integer(2 * i / 2), is_integer(i)),
    ]
    same = for_each(
        naturals, eq(kept, f(i)), [parity, whole[0], *equal, *at_member(assume(is_odd_zero), half)]
    )
    steps = [
        axiom("sum_restrict", I=naturals, P=_of(is_even)),
        kernel.discharge(is_odd_zero, same),
        axiom("sum_equal", I=naturals, f=_of(kept), g=_of(f(i))),
        for_each(
            naturals,
            member(2 * i, evens) & eq(2 * i / 2, i),
            [_closed(i, i), *doubled, *membership(2 * i, evens), *membership(2 * i, naturals)],
        ),
        for_each(
            evens,
            member(i / 2, naturals) & eq(2 * (i / 2), i),
            [*membership(i, naturals), *membership(i / 2, naturals)],
        ),
        axiom("sum_reindex", I=naturals, J=evens, g=_of(2 * i), h=_of(i / 2)),
    ]
    value = eq(_total(f(2 * i), naturals), _total(f(i), naturals))
    return deduce(given >> (_converges(f(2 * i), naturals) & (is_odd_zero >> value)), steps)


@lemma("comparison with a telescoping series")
def series_below_telescoping() -> Theorem:
    """The terms up to the n-th are kept as they are."""
    falling = forall(i.data, onwards(n + 1), (g(i) >= 0) & (f(i) <= g(i) - g(i + 1)))
    given = is_integer(k) & is_integer(n) & (k <= n + 1) & forall(i.data, _FROM_K, f(i) >= 0) & falling
    *_, signed, falls = known = parts(assume(given))
    bound, head, shorter = _up_to(n) + g(n + 1), node("range", k, n), node("range", k, t)
    step = [*known, _closed(i), *at_member(falls, i + 1), next_term(m=i + 1, n=i)]
    beyond = counting_up(_up_to(i) + g(i + 1) <= bound, n, t, [], step)
    within = [
        kernel.discharge(t <= n, included(shorter, head, [assume(t <= n)])),
        for_each(head, f(i) >= 0, at_member(signed, i)),
        axiom("range_finite", a=k, b=n),
        axiom("finite_summable", I=head),
        axiom("sum_subset", I=shorter, J=head),
    ]
    ends = [_closed(t), _closed(n), *at_member(falls, t + 1, n + 1)]
    bounded = for_each(_FROM_K, _up_to(t) <= bound, [*known, beyond, *within, *ends], t.data)
    claim = _converges(f(i)) & (_total(f(i)) <= bound)
    return kernel.discharge(given, deduce(claim, [*known, bounded, axiom("series_bounded", b=bound)]))


def _telescopes(term: Term, rest: Term, premises: list[Theorem]) -> Theorem:
    """That the series of the term converges, to at most the rest at k."""
    law = series_below_telescoping(f=_of(term), g=_of(rest), n=k - 1)
    conditions = [
        for_each(part.args[0], body_at(part, i), premises) for part in conjuncts(law.statement.args[0])[-2:]
    ]
    ends = [
        kernel.instantiate(congruence(g(k - 1 + 1), g(k)), {g: _of(rest)}),
        sum_empty(f=_of(term), n=k - 1),
    ]
    claim = is_integer(k) >> (_converges(term) & (_total(term) <= substitute(rest, {i.data: k})))
    return deduce(claim, [law, *conditions, *ends, _closed(k)])


@lemma("geometric series")
def geometric_series() -> Theorem:
    given = is_integer(k) & (size(r) < 1) & forall(i.data, _FROM_K, eq(f(i + 1), r * f(i)))
    *_, ratio = known = parts(assume(given))
    rest = size(f(i)) / (1 - size(r))
    steps = [
        *known,
        _telescopes(size(f(i)), rest, [*known, *at_member(ratio, i)]),
        axiom("sum_absolute", I=_FROM_K),
        axiom("sum_scale", I=_FROM_K, a=r),
        axiom("series_first"),
        axiom("sum_equal", I=_FROM_K, f=_of(f(i + 1)), g=_of(r * f(i))),
    ]
    again = deduce(_converges(f(i)) & eq(_total(f(i)), f(k) + r * _total(f(i))), steps)
    return kernel.discharge(
        given, deduce(_converges(f(i)) & eq(_total(f(i)), f(k) / (1 - r)), [again, *known])
    )


@lemma("telescoping")
def telescoping_series() -> Theorem:
    """The last condition makes g tend to 0: if it did not, f would lie above a harmonic series."""
    differences = forall(i.data, _FROM_K, (f(i) >= 0) & (g(i) >= 0) & eq(f(i), g(i) - g(i + 1)))
    vanishing = forall(i.data, onwards(k + 1), g(i) <= c * (i - k) * f(i))
    given = is_integer(k) & (c >= 0) & differences & vanishing
    *_, differ, vanishes = known = parts(assume(given))
    whole = _total(f(i))
    at_most = deduce(
        _converges(f(i)) & (whole <= g(k)), [*known, _telescopes(f(i), g(i), at_member(differ, i))]
    )
    lost, place, signed = g(k) - whole, i + 1 - k, for_each(_FROM_K, f(i) >= 0, at_member(differ, i))

    def below_whole(last: Term) -> Theorem:
        head = node("range", k, last)
        steps = [included(head, _FROM_K, [], t.data), axiom("sum_subset", I=head, J=_FROM_K), signed, at_most]
        return deduce(_up_to(last) <= whole, steps)

    after = i + 1 + 1 - k
    growth = [log_quotient(a=after, b=place), log_tangent(a=after / place)]
    slow = deduce((k <= i) >> (place * (log(after) - log(place)) <= 1), growth)
    gain = (k <= i) & (0 <= lost) & (lost <= c * place * f(i + 1)) & eq(_up_to(i + 1), _up_to(i) + f(i + 1))
    gain &= lost * log(place) <= c * _up_to(i)
    step = [*known, at_most, _closed(i), below_whole(i), next_term(m=i + 1, n=i)]
    step += [*at_member(differ, i + 1), *at_member(vanishes, i + 1)]
    step.append(deduce(gain >> (lost * log(after) <= c * _up_to(i + 1)), [slow]))
    base = [*known, only_term(), *at_member(differ, k), log_one(), congruence(log(k + 1 - k), log(1))]
    reach = exp(c * whole / lost)
    last = k + node("ceil", reach)
    claim = eq(_up_to(i) + g(i + 1), g(k)) & (lost * log(place) <= c * _up_to(i))
    facts = [*known, axiom("ceiling", a=reach), exp_positive(a=reach.args[0]), _closed(k, last.args[1])]
    facts += [counting_up(claim, k, last, base, step), log_exp(a=reach.args[0])]
    far = log(last + 1 - k)
    both = (lost * far <= c * _up_to(last)) & (reach.args[0] < far)
    too_far = deduce(both, [*facts, log_increasing(a=reach, b=far.args[0])])
    exact = deduce(eq(whole, g(k)), [too_far, below_whole(last), at_most, known[1]])
    return kernel.discharge(given, deduce(_converges(f(i)) & exact.statement, [at_most, exact]))


@lemma("exponential series")
def exponential_series() -> Theorem:
    naturals, factorial = onwards(0), partial(node, "factorial")
    given = forall(i.data, naturals, eq((i + 1) * f(i + 1), r * f(i)))
    term = r**i / factorial(i)
    step = [*at_member(assume(given), i), axiom("factorial", n=i), axiom("power_step", a=r, n=i)]
    base = [axiom("factorial", n=0)]
    solved = counting_up(eq(f(i) * factorial(i), f(0) * r**i), lift(0), n, base, step)
    steps = [
        for_each(naturals, eq(f(0) * (r**n / factorial(n)), f(n)), [solved, factorial_positive()], n.data),
        axiom("exp_series", a=r),
        axiom("sum_scale", I=naturals, a=f(0), f=_of(term)),
        axiom("sum_equal", I=naturals, f=_of(f(0) * term), g=_of(f(i))),
    ]
    claim = _converges(f(i), naturals) & eq(_total(f(i), naturals), f(0) * exp(r))
    return kernel.discharge(given, deduce(claim, steps))
