"""Sums over any finite set: their signs, their restrictions, and the inequalities of norms."""

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import (
    REALS,
    TRUE,
    ZERO,
    Sort,
    Symbol,
    Template,
    Term,
    bind,
    eq,
    exists,
    forall,
    iff,
    member,
    node,
    sqrt,
    variable,
)
from pac_sym.theories.lemma import axiom, deduce, instance, lemma
from pac_sym.theories.logic import applied, by_logic, family, from_any_member, parts
from pac_sym.theories.rewriting import under

a, i, j, s = map(variable, "aijs")
f, g, h = (Symbol(name, arity=1)(i) for name in "fgh")
u, P = Symbol("u", arity=2), Symbol("P", Sort.TRUTH, 1)
I, J = (Symbol(name, Sort.SET)() for name in "IJ")  # noqa: E741
_FINITE = node("finite", I)


def _of(body: Term) -> Template:
    return Template((i.data,), body)


def _total(body: Term, domain: Term = I) -> Term:
    return bind("sum", i.data, domain, body)


def _each(claim: Term, *premises: Theorem) -> Theorem:
    return kernel.generalise(deduce(claim, [assume(member(i, I)), *premises]), i.data, I)


def _exist(*bodies: Term) -> list[Theorem]:
    return [axiom("finite_summable", f=_of(body)) for body in bodies]


def _closed(given: Term, theorem: Theorem) -> Theorem:
    """With the hypotheses, which are the parts of `given`, as its condition."""
    conclusion = theorem.statement
    for hypothesis in sorted(theorem.hypotheses, key=repr):
        theorem = kernel.discharge(hypothesis, theorem)
    return by_logic(given >> conclusion, [theorem])


@lemma("a sum of terms that are not negative is not negative")
def sum_not_negative() -> Theorem:
    steps = [*_exist(f, ZERO), axiom("sum_compare", f=_of(ZERO), g=_of(f)), axiom("sum_constant", a=0)]
    return deduce((_FINITE & forall(i.data, I, 0 <= f)) >> (0 <= _total(f)), steps)


@lemma("strictly smaller terms have a strictly smaller sum")
def strictly_smaller() -> Theorem:
    less, inhabited, gap = forall(i.data, I, f < g), exists(i.data, I, TRUE), g + -1 * f
    steps = [
        *_exist(f, g),
        axiom("sum_scale", a=-1),
        axiom("sum_add", f=_of(g), g=_of(-1 * f)),
        axiom("sum_term", f=_of(gap)),
        _each(gap >= 0, kernel.specialise(assume(less), i)),
        kernel.specialise(assume(less), a),
        assume(_FINITE),
        assume(member(a, I)),
    ]
    at_each = kernel.generalise(deduce(_total(f) < _total(g), steps), a.data, I)
    return _closed(_FINITE & inhabited & less, from_any_member(at_each, assume(inhabited)))


@lemma("a sum over a part of a set, by an indicator")
def sum_over_part() -> Theorem:
    part, described = (
        forall(i.data, REALS, iff(member(i, I), member(i, J) & P(i))),
        bind("setof", i.data, J, P(i)),
    )
    members = [kernel.specialise(assume(part), i), axiom("comprehension", a=i, I=J)]
    steps = [
        kernel.generalise(by_logic(iff(member(i, I), member(i, described)), members), i.data, REALS),
        axiom("same_set", J=described),
        kernel.extensionality(_total(f), _total(f, described)),
        *(axiom(name, I=J) for name in ("sum_restrict", "finite_summable")),
        assume(node("finite", J)),
    ]
    claim = eq(_total(f), _total(node("indicator", P(i)) * f, J))
    return _closed(node("finite", J) & part, by_logic(claim, steps))


@lemma("exchanging the order of summation")
def sums_exchanged() -> Theorem:
    """The inner ranges K(i) and L(j) may depend on the outer index, if both sums have the same pairs."""
    row, column = (Symbol(name, Sort.SET, 1) for name in "KL")
    in_row, in_column = member(j, row(i)), member(i, column(j))
    pairs = iff(member(i, I) & in_row, member(j, J) & in_column)
    given = _FINITE & node("finite", J) & forall(i.data, REALS, forall(j.data, REALS, pairs))
    at_pair = assume(given.args[1])
    for index in (i, j):
        at_pair = kernel.specialise(at_pair, index)
        at_pair = kernel.modus_ponens(at_pair, by_logic(member(index, REALS)))
    entry = node("indicator", in_row) * u(i, j)

    def spread(inner: Term, whole: Term, part: Term, *inside: Theorem) -> Theorem:
        """The sum over a row or a column is that of `entry` over the whole."""
        is_in = member(inner, part)
        same = by_logic(iff(is_in, member(inner, whole) & in_row), [at_pair, *inside])
        terms, test = (Template((inner.data,), body) for body in (u(i, j), in_row))
        law = sum_over_part(I=part, J=whole, f=terms, P=test)
        return applied(law, assume(node("finite", whole)), kernel.generalise(same, inner.data, REALS))

    by_rows = under("sum", [(i.data, I)], spread(j, J, row(i), assume(member(i, I))))
    by_columns = under("sum", [(j.data, J)], spread(i, I, column(j), assume(member(j, J))))
    swap = axiom("sum_swap", u=Template((i.data, j.data), entry))
    claim = eq(by_rows.statement.args[0], by_columns.statement.args[0])
    return _closed(given, by_logic(claim, [by_rows, by_columns, swap, assume(given.args[0])]))


@lemma("Cauchy–Schwarz inequality", is_idea=True)
def cauchy_schwarz() -> Theorem:
    """For terms with h² ≤ fg. Then 2sh ≤ s²f + g at every s, and so it is with the sums."""
    given = forall(i.data, I, (0 <= f) & (0 <= g) & (h**2 <= f * g))
    at_member, (first, second, mixed) = kernel.specialise(assume(given), i), map(_total, (f, g, h))
    steps = [
        assume(_FINITE),
        *_exist(f, g, h),
        axiom("sum_scale", a=s**2),
        axiom("sum_scale", a=2 * s, f=_of(h)),
        axiom("sum_add", f=_of(s**2 * f)),
        axiom("sum_compare", f=_of(2 * s * h), g=_of(s**2 * f + g)),
        _each(2 * s * h <= s**2 * f + g, at_member),
    ]
    parabola = deduce(2 * s * mixed <= s**2 * first + second, steps)
    signs = [
        deduce(0 <= _total(x), [assume(_FINITE), sum_not_negative(f=_of(x)), _each(0 <= x, at_member)])
        for x in (f, g)
    ]
    points = [instance(parabola, s=point) for point in (mixed / first, (second + 1) / (2 * mixed))]
    claim = (0 <= first) & (0 <= second) & (mixed**2 <= first * second)
    return _closed(_FINITE & given, deduce(claim, [*signs, *points]))


@lemma("a sum of squares is at most the square of the sum of the sizes")
def square_of_total() -> Theorem:
    """Each term g is at most the sum, so g² is at most g times the sum."""
    given, total = forall(i.data, I, (0 <= g) & (f <= g**2)), _total(g)
    at_member = kernel.specialise(assume(given), i)
    known = [assume(_FINITE), *_exist(f, g), _each(g >= 0, at_member)]
    steps = [
        _each(f <= total * g, at_member, *known, axiom("sum_term", f=_of(g), a=i)),
        axiom("sum_scale", a=total, f=_of(g)),
        axiom("sum_compare", g=_of(total * g)),
        sum_not_negative(f=_of(g)),
    ]
    return _closed(_FINITE & given, deduce((0 <= total) & (_total(f) <= total**2), [*known, *steps]))


def scale_to(length: Term, size: Term) -> Term:
    """What gives a vector of this size that length, unless it is 0."""
    return length / (size + node("indicator", eq(size, 0)))


@lemma("Cauchy–Schwarz is an equation for parallel vectors")
def parallel_vectors() -> Theorem:
    """h is f, scaled to the length a."""
    squares = _total(f**2)
    scale = scale_to(a, size := sqrt(squares))
    given = (0 <= a) & forall(i.data, I, eq(h, scale * f) & eq(g, h * f))
    sign, each = parts(assume(given))
    at_member, known = kernel.specialise(each, i), [assume(_FINITE), *_exist(f**2)]
    steps = [*known, sign, _each(f**2 >= 0), sum_not_negative(f=_of(f**2))]
    sums = []
    for term, factor in ((h**2, scale**2), (g, scale)):
        laws = [
            _each(eq(factor * f**2, term), at_member),
            axiom("sum_scale", a=factor, f=_of(f**2)),
            axiom("sum_equal", f=_of(factor * f**2), g=_of(term)),
        ]
        sums.append(deduce(eq(_total(term), factor * squares), [*known, *laws]))
    claim = (sqrt(_total(h**2)) <= a) & eq(_total(g), a * size)
    return _closed(_FINITE & given, deduce(claim, [*sums, sign, deduce(0 <= squares, steps)]))


@lemma("|√x − √y| ≤ √(x + 2z + y) ≤ √x + √y for z² ≤ xy")
def third_side() -> Theorem:
    """The triangle inequality, with s = ‖u ± v‖², x = ‖u‖², y = ‖v‖² and z = ⟨u, v⟩."""
    x, y, z = map(variable, "xyz")
    given = (eq(s, x + 2 * z + y) | eq(s, x - 2 * z + y)) & (0 <= x) & (0 <= y) & (z**2 <= x * y)
    size = deduce(node("abs", z) <= sqrt(x) * sqrt(y), [assume(given)])
    above = deduce((0 <= s) & (sqrt(s) <= sqrt(x) + sqrt(y)), [assume(given), size])
    below = deduce(node("abs", sqrt(x) - sqrt(y)) <= sqrt(s), [assume(given), size])
    return kernel.discharge(given, kernel.regroup(above.statement & below.statement, above, below))


@lemma("the triangle inequality for a sum of vectors")
def norm_of_sum() -> Theorem:
    """With S for the sum of the vectors uᵢ: ‖S‖² = Σ⟨S, uᵢ⟩ ≤ ‖S‖ Σ‖uᵢ‖."""

    def across(body: Term) -> Term:
        return bind("sum", j.data, J, body)

    def at_each(theorem: Theorem) -> Theorem:
        return kernel.generalise(theorem, j.data, J)

    finite, entry = [assume(_FINITE), assume(node("finite", J))], u(i, j)
    total = _total(entry)
    square, own, mixed = across(total**2), across(entry**2), across(total * entry)
    law = cauchy_schwarz(I=J, f=family(square), g=family(own), h=family(mixed))
    terms = at_each(deduce((0 <= total**2) & (0 <= entry**2) & ((total * entry) ** 2 <= total**2 * entry**2)))
    bound = by_logic(law.statement.args[1], [law, terms, *finite])
    scaled = [*finite, *_exist(entry), axiom("sum_scale", a=total, f=_of(entry))]
    steps = [
        *finite,
        at_each(deduce(eq(total**2, _total(total * entry)), scaled)),
        kernel.extensionality(square, across(_total(total * entry))),
        axiom("sum_swap", u=Template((i.data, j.data), total * entry)),
        _each(mixed <= sqrt(square) * sqrt(own), bound),
        *_exist(mixed, sqrt(own)),
        axiom("sum_scale", a=sqrt(square), f=_of(sqrt(own))),
        axiom("sum_compare", f=_of(mixed), g=_of(sqrt(square) * sqrt(own))),
    ]
    norms = _total(sqrt(own))
    facts = [
        by_logic(square <= sqrt(square) * norms, steps),
        by_logic(0 <= norms, [*finite, sum_not_negative(f=_of(sqrt(own))), _each(0 <= sqrt(own), bound)]),
        by_logic(0 <= square, [bound]),
    ]
    return _closed(_FINITE & node("finite", J), deduce(sqrt(square) <= norms, facts))
