"""A mean as a series over the values of a variable, which are integers."""

from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume, at_every_outcome, congruence
from pac_sym.terms import (
    EVERY,
    INTEGERS,
    ONE,
    REALS,
    Symbol,
    Template,
    Term,
    always,
    bind,
    eq,
    exists,
    expect,
    forall,
    is_integer,
    node,
    pr,
    variable,
)
from pac_sym.theories.domains import (
    at_member,
    counting_up,
    for_each,
    included,
    membership,
    onwards,
    with_conditions,
)
from pac_sym.theories.infinite_series import series_dominated, series_split
from pac_sym.theories.integrals import integral_equal, integral_part
from pac_sym.theories.lemma import axiom, deduce, instance, lemma
from pac_sym.theories.logic import at_value, by_logic, granted, now
from pac_sym.theories.ranges import next_term, sum_empty

b, i, k, n, t = map(variable, "biknt")
f, g = Symbol("f", arity=1), Symbol("g", arity=1)
X, Y = (Symbol(name, sources=EVERY)() for name in "XY")
integrable, indicator = partial(node, "integrable"), partial(node, "indicator")
_VALUES, _LEVELS, _CHANCE = onwards(k), onwards(0, REALS), pr(eq(Y, i))
_VALUE, _COUNTS = f(Y), is_integer(k) & always(is_integer(Y) & (k <= Y))


def _of(body: Term) -> Template:
    return Template((i.data,), body)


def _total(body: Term, domain: Term = _VALUES) -> Term:
    return bind("sum", i.data, domain, body)


def _converges(body: Term) -> Term:
    return bind("summable", i.data, _VALUES, body)


def _is_mean(value: Term, mean: Term) -> Term:
    return integrable(value) & eq(expect(value), mean)


def _plus(first: Term, factor: Term, second: Term) -> list[Theorem]:
    """What gives the mean of first + factor·second."""
    return [axiom("expect_scale", a=factor, X=second), axiom("expect_add", X=first, Y=factor * second)]


@lemma("a variable whose truncations have bounded means has a mean")
def mean_from_truncations() -> Theorem:
    """Below the level at which it is cut, the truncation has the variable's tail."""
    each = forall(t.data, REALS, (0 < t) >> (expect(node("min", X, t)) <= b))
    given = always(X >= 0) & each
    signed, bounded = granted(given)
    cut, head = node("min", X, t + 1), node("interval", 0, t)
    tail, own, inside = pr(cut > i), pr(X > i), assume(0 <= t)
    below = [assume(i <= t)]
    same = [
        kernel.discharge(i <= t, at_every_outcome(deduce(first.args[0] >> second.args[0], below)))
        for first, second in ((tail, own), (own, tail))
    ]
    same += [axiom("pr_monotone", A=x.args[0], B=y.args[0]) for x, y in ((tail, own), (own, tail))]
    part = integral_part(I=head, J=_LEVELS, g=_of(tail), a=-1, c=t)
    steps = [
        at_every_outcome(deduce((0 <= cut) & (cut <= t + 1), [now(signed), inside])),
        at_every_outcome(deduce(cut >= 0, [now(signed), inside])),
        axiom("bounded_integrable", X=cut, a=0, b=t + 1),
        axiom("expect_tail", X=cut),
        *with_conditions(part, [*membership(i, head), *membership(i, _LEVELS)]),
        for_each(_LEVELS, tail >= 0, [axiom("pr_range", A=tail.args[0])]),
        *with_conditions(integral_equal(I=head, f=_of(tail), g=_of(own)), same),
        kernel.specialise(bounded, t + 1),
        inside,
    ]
    claim = bind("has_integral", i.data, head, own) & (bind("integral", i.data, head, own) <= b)
    steps = [
        for_each(_LEVELS, claim, [kernel.discharge(0 <= t, deduce(claim, steps))], t.data),
        for_each(_LEVELS, own >= 0, [axiom("pr_range", A=own.args[0])]),
        axiom("integral_bounded", f=_of(own), a=0),
        axiom("expect_tail"),
        signed,
    ]
    return kernel.discharge(given, deduce(integrable(X) & (expect(X) <= b), steps))


def _up_to(last: Term, value: Term = _VALUE) -> Term:
    return value * indicator(Y <= last)


def _over_first_values() -> Theorem:
    """k, Y integers ⊢ E[f(Y)·1[Y ≤ n]] = Σ f(i)·Pr[Y = i], up to any integer n ≥ k − 1."""
    whole, counts = granted(_COUNTS)
    term, reached = _of(f(i) * _CHANCE), indicator(eq(Y, t + 1))
    grown = _up_to(t) + f(t + 1) * reached
    gap = [now(counts), axiom("integer_gap", a=t, b=Y), congruence(f(Y), f(t + 1)), assume(is_integer(t))]
    base = [
        whole,
        axiom("integer_closure", a=k, b=1),
        sum_empty(f=term, n=k - 1),
        at_every_outcome(deduce(eq(_up_to(k - 1), 0), [now(counts)])),
        axiom("expect_equal", X=_up_to(k - 1), Y=0),
        axiom("expect_constant", a=0),
    ]
    step = [
        whole,
        axiom("integer_closure", a=t, b=1),
        next_term(f=term, m=t + 1, n=t),
        kernel.discharge(is_integer(t), at_every_outcome(deduce(eq(_up_to(t + 1), grown), gap))),
        axiom("expect_equal", X=_up_to(t + 1), Y=grown),
        axiom("expect_indicator", A=reached.args[0]),
        *_plus(_up_to(t), f(t + 1), reached),
    ]
    claim = _is_mean(_up_to(t), _total(term.body, node("range", k, t)))
    counted = counting_up(claim, k - 1, n, base, step, t.data)
    return deduce((is_integer(n) & (k - 1 <= n)) >> counted.statement.args[1], [counted, *base[:2]])


@lemma("the mean of a function that is not negative, as a series")
def mean_of_positive_values() -> Theorem:
    """What lies beyond n adds at most t·Pr[Y > n] to the mean of min(f(Y), t), and that chance tends to 0."""
    term, head = f(i) * _CHANCE, node("range", k, n)
    given = _COUNTS & forall(i.data, _VALUES, f(i) >= 0) & _converges(term)
    whole, counts, signed, converges = known = granted(given)
    over_first, counted = kernel.discharge(_COUNTS, _over_first_values()), by_logic(_COUNTS, known)
    first = kernel.modus_ponens(over_first, counted)
    at_y = [now(counts), *at_member(signed, Y)]
    chance = axiom("pr_range", A=eq(Y, i))

    def below(value: Term, terms: Term, partial_mean: Theorem) -> list[Theorem]:
        """What bounds the series of the terms by the mean of the value, if it has one."""
        each = [at_every_outcome(deduce(_up_to(n, value) <= value, at_y)), partial_mean]
        each += [axiom("expect_monotone", X=_up_to(n, value), Y=value), assume(integrable(value))]
        bounded = for_each(_VALUES, _total(terms, head) <= expect(value), each, n.data)
        signs = for_each(_VALUES, terms >= 0, [chance, *at_member(signed, i)])
        law = axiom("series_bounded", f=_of(terms), b=expect(value))
        return [kernel.discharge(integrable(value), bounded), signs, law]

    of_one = kernel.modus_ponens(instance(over_first, f=_of(ONE)), counted)
    unit, later = ONE * _CHANCE, onwards(n + 1)
    *_, unit_signs, _ = ones = below(ONE, unit, of_one)
    summed = deduce(_converges(unit), [*ones, whole, axiom("expect_constant", a=1)])
    some, cut, mass = exists(i.data, later, eq(Y, i)), node("min", f(Y), t), _total(unit)
    counter = [assume(is_integer(n) & (k <= n)), axiom("integer_closure", a=n, b=1)]
    beyond = [*at_y, *counter, axiom("integer_gap", a=n, b=Y), *membership(Y, later), at_value(some, Y)]
    positive = assume(0 < t)
    larger = _up_to(n) + t * indicator(some)
    rest = [
        *counter,
        whole,
        summed,
        series_split(f=_of(unit), m=n + 1),
        *with_conditions(axiom("sum_equal", I=later, f=_of(unit), g=_of(_CHANCE)), []),
        included(later, INTEGERS, []),
        axiom("integers_countable"),
        axiom("subset_countable", I=later, J=INTEGERS),
        axiom("union_bound", I=later, A=_of(eq(Y, i))),
    ]
    *_, signs, _ = above = below(f(Y), term, first)
    means = [
        *counter,
        first,
        converges,
        signs,
        included(head, _VALUES, []),
        axiom("sum_subset", I=head, J=_VALUES, f=_of(term)),
        at_every_outcome(deduce((0 <= cut) & (cut <= t), [*at_y, positive])),
        axiom("bounded_integrable", X=cut, a=0, b=t),
        at_every_outcome(deduce(cut <= larger, [*beyond, positive])),
        axiom("expect_monotone", X=cut, Y=larger),
        axiom("expect_indicator", A=some),
        *_plus(_up_to(n), t, indicator(some)),
    ]
    room = mass + (_total(term) - expect(cut)) / t
    both = [
        deduce(pr(some) <= mass - _total(unit, head), rest),
        deduce(expect(cut) <= _total(term) + t * pr(some), means),
    ]
    at_n = kernel.discharge(counter[0].statement, deduce(_total(unit, head) <= room, [*both, positive]))
    steps = [whole, unit_signs, for_each(_VALUES, at_n.statement.args[1], [at_n], n.data), positive]
    at_level = deduce(expect(cut) <= _total(term), [*steps, axiom("series_bounded", f=_of(unit), b=room)])
    steps = [
        kernel.generalise(kernel.discharge(0 < t, at_level), t.data, REALS),
        at_every_outcome(deduce(f(Y) >= 0, at_y)),
        mean_from_truncations(X=f(Y), b=_total(term)),
    ]
    return kernel.discharge(given, deduce(_is_mean(f(Y), _total(term)), [*steps, *above, whole]))


@lemma("a mean as a sum over the values", is_idea=True)
def mean_over_values() -> Theorem:
    """By the parts of f above and below 0."""
    given = _COUNTS & forall(i.data, _VALUES, eq(g(i), f(i) * _CHANCE)) & _converges(g(i))
    *_, spelled, _ = steps = granted(given)
    at_i = [*at_member(spelled, i), axiom("pr_range", A=eq(Y, i))]

    def parts_of(x: Term) -> tuple[Term, Term]:
        return node("max", f(x), 0), node("max", -f(x), 0)

    for part in parts_of(i):
        steps += with_conditions(mean_of_positive_values(f=_of(part)), [])
        steps += with_conditions(series_dominated(I=_VALUES, f=_of(part * _CHANCE)), at_i)
    (up, down), (high, low) = (part * _CHANCE for part in parts_of(i)), parts_of(Y)
    steps += [
        axiom("sum_scale", I=_VALUES, a=-1, f=_of(down)),
        axiom("sum_add", I=_VALUES, f=_of(up), g=_of(-1 * down)),
        *with_conditions(axiom("sum_equal", I=_VALUES, f=_of(up + -1 * down)), at_i),
        *_plus(high, -ONE, low),
        at_every_outcome(deduce(eq(f(Y), high + -ONE * low))),
        axiom("expect_equal", X=f(Y), Y=high + -ONE * low),
    ]
    return kernel.discharge(given, deduce(_is_mean(f(Y), _total(g(i))), steps))
