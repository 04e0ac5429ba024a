"""Bounds on the absolute value of a compound term, from bounds on those of its parts."""

from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import (
    EVERY,
    Sort,
    Symbol,
    Template,
    Term,
    always,
    bind,
    exp,
    expect,
    member,
    node,
    variable,
)
from pac_sym.theories.exponential import exp_increasing, exp_positive
from pac_sym.theories.lemma import axiom, deduce, lemma
from pac_sym.theories.logic import here

a, b, x, y = map(variable, "abxy")
i = Symbol("i")
f, g = (Symbol(name, arity=1)(i()) for name in "fg")
I = Symbol("I", Sort.SET)()  # noqa: E741
size = partial(node, "abs")
_both = (size(x) <= a) & (size(y) <= b)


def _each(claim: Term, *premises: Theorem) -> Theorem:
    return kernel.generalise(deduce(claim, [assume(member(i(), I)), *premises]), i, I)


@lemma("|x| ≤ |x|")
def size_of_itself() -> Theorem:
    return deduce(size(x) <= size(x))


@lemma("|x| ≤ max(−a, b) on [a, b]")
def size_between() -> Theorem:
    return deduce(((a <= x) & (x <= b)) >> (size(x) <= node("max", -a, b)))


@lemma("|x ± y| ≤ |x| + |y|")
def size_of_sum() -> Theorem:
    combined = (x + y, x - y, node("min", x, y), node("max", x, y), -x, size(x))
    bounds = [size(term) <= a + b for term in combined]
    return deduce(_both >> (bounds[0] & bounds[1] & bounds[2] & bounds[3] & bounds[4] & bounds[5]))


@lemma("|xy| = |x||y|")
def size_of_product() -> Theorem:
    return kernel.arithmetic(_both >> (size(x * y) <= a * b), strategy="nlsat")


@lemma("|x/y| = |x|/|y|")
def size_of_quotient() -> Theorem:
    return kernel.arithmetic(
        ((size(x) <= a) & (size(y) > 0)) >> (size(x / y) <= a / size(y)), strategy="nlsat"
    )


@lemma("|eˣ| ≤ e^|x|")
def size_of_exp() -> Theorem:
    return deduce((size(x) <= a) >> (size(exp(x)) <= exp(a)), [exp_positive(a=x), exp_increasing(a=x, b=a)])


@lemma("√x ≤ 1 + x")
def size_of_root() -> Theorem:
    return kernel.arithmetic(
        ((size(x) <= a) & (x >= 0)) >> (size(node("sqrt", x)) <= 1 + a), strategy="nlsat"
    )


@lemma("the triangle inequality for a finite sum")
def size_of_total() -> Theorem:
    given = bind("forall", i, I, size(f) <= g)
    at_member = kernel.specialise(assume(given), i())
    low, term, high = (Template((i,), body) for body in (-1 * g, f, g))
    steps = [axiom("finite_summable", f=body) for body in (term, high)]
    steps += [axiom("sum_scale", a=-1, f=high), _each(-1 * g <= f, at_member), _each(f <= g, at_member)]
    steps += [axiom("sum_compare", f=low, g=term), axiom("sum_compare", f=term, g=high)]
    claim = size(bind("sum", i, I, f)) <= bind("sum", i, I, g)
    return kernel.discharge(given, deduce(node("finite", I) >> claim, steps))


@lemma("a supremum of bounded terms is bounded")
def size_of_supremum() -> Theorem:
    given = bind("forall", i, I, size(f) <= b)
    steps = [axiom("sup_least"), axiom("sup_upper"), kernel.specialise(assume(given), a)]
    steps.append(_each(f <= b, kernel.specialise(assume(given), i())))
    claim = bind("bounded_above", i, I, f) & (size(bind("sup", i, I, f)) <= b)
    return kernel.discharge(given, deduce(member(a, I) >> claim, steps))


@lemma("a bounded variable has a bounded mean")
def size_of_mean() -> Theorem:
    value = Symbol("X", sources=EVERY)()
    given = always(size(value) <= b)
    now = kernel.modus_ponens(here(given), assume(given))
    sides = (-b <= value, value <= b)
    steps = [kernel.at_every_outcome(deduce(claim, [now])) for claim in (*sides, sides[0] & sides[1])]
    steps += [
        axiom("bounded_integrable", a=-b),
        axiom("expect_constant", a=b),
        axiom("expect_constant", a=-b),
    ]
    steps += [axiom("expect_monotone", X=-b, Y=value), axiom("expect_monotone", Y=b)]
    return kernel.discharge(given, deduce(node("integrable", value) & (size(expect(value)) <= b), steps))
