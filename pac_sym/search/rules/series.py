"""Series: their values, their parts, and bounds on them. Also the binomial theorem."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import antiderivative, antidifference, cancelled, is_explicit
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.linear import as_one_sum
from pac_sym.search.rules.peeling import split_fraction
from pac_sym.search.totals import Total, established
from pac_sym.shapes import (
    LARGER,
    SMALLER,
    fingerprint,
    linear_parts,
    offset_of,
    operators_in,
    product,
    replace,
    shifted,
)
from pac_sym.terms import (
    ONE,
    ZERO,
    Template,
    Term,
    bind,
    eq,
    exp,
    integer_literal,
    lift,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.domains import onwards, start_of
from pac_sym.theories.infinite_series import (
    even_terms,
    exponential_series,
    geometric_series,
    series_below_telescoping,
    series_rest,
    series_shifted,
    series_split,
    telescoping_series,
)
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, family, parts
from pac_sym.theories.ranges import next_term, sum_empty
from pac_sym.theories.series import binomial_theorem

_FEW = 4  # terms that are written out
_KEPT = (0, 1, 3, 9)  # numbers of terms that a bound keeps exactly


def _series(goal: Goal, purpose: str) -> Iterator[tuple[Total, Term]]:
    """Each series among the targets whose terms are explicit, with its first index."""
    for atom, _ in goal.aimed("sum", "summable"):
        start = start_of(atom.args[0])
        if start is not None and goal.first_time(purpose, atom):
            total = Total(goal, atom)
            if is_explicit(total.body, total.index):
                yield total, start


@rule("sum summable", 38, "geometric series", forward=True)
def geometric(goal: Goal) -> Attempts:
    for total, start in _series(goal, "geometric"):
        if (ratio := _ratio(total, total.body)) is not None:
            yield _settled(total, geometric_series(k=start, r=ratio, f=total.family(total.body)))


@rule("sum summable", 38, "exponential series", forward=True)
def exponential(goal: Goal) -> Attempts:
    for total, start in _series(goal, "exponential"):
        count, terms = node("factorial", total.index()), total.family(total.body)
        ratio = _ratio(total, outside(total.body, {count: ONE})) if count in total.body.subterms() else None
        first = integer_literal(start)
        if ratio is not None and first is not None and 0 <= first <= _FEW:
            goal.view.add(*(series_rest(k=k, m=k + 1, f=terms) for k in range(first)))
            yield _settled(total, exponential_series(r=ratio, f=terms))


@rule("sum summable", 39, "telescoping", forward=True)
def telescoping(goal: Goal) -> Attempts:
    for total, start in _series(goal, "telescoping"):
        is_plain = len(pieces := total.pieces()) > 1 or pieces[0][1] == total.body
        if is_plain and (rest := antidifference(total.body, total.index)) is not None:
            rate = substitute(cancelled(rest / total.body), {total.index: start + 1})
            law = telescoping_series(k=start, c=rate, f=total.family(total.body), g=total.family(rest))
            yield _settled(total, law)


def _settled(total: Total, law: Theorem) -> Theorem | None:
    """A series whose value is known needs no more work."""
    if theorem := established(total.goal, law):
        total.goal.targets.pop(total.value, None)
    return theorem


def _ratio(total: Total, term: Term) -> Term | None:
    """That of each term to the one before, if the index stands only in linear exponents."""
    if not total.varies(term):
        return ONE
    if term.op in ("exp", "pow") and total.varies(term.args[-1]):
        slopes = {core: a for a, core in linear_parts(term.args[-1], total.varies)}
        if slopes.keys() - {ONE} != {total.index()} or (term.op == "pow" and total.varies(term.args[0])):
            return None
        slope, base = slopes[total.index()], term.args[0]
        return exp(slope) if term.op == "exp" else base if slope == ONE else base**slope
    ratios = [_ratio(total, arg) for arg in term.args if term.op in ("neg", "mul", "div", "pow", "sqrt")]
    match term.op, ratios:
        case "neg" | "mul", [Term() as a, *rest] if None not in rest:
            return product([a, *(b for b in rest if b is not None)])
        case "div", [Term() as a, Term() as b]:
            return a / b
        case "pow" | "sqrt", [Term() as a, *_]:
            return term.with_args(a, *term.args[1:])
    return None


@rule("sum", 40, forward=True)
def simpler_series(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("sum"):
        is_new = start_of(atom.args[0]) is not None and goal.first_time("simpler series", atom)
        if is_new and (whole := Total(goal, atom).by_linearity()):
            goal.aim_at(whole.statement.args[1].args[1], signs)
            yield whole


@rule("sum", 16.4, "the odd terms vanish")
def without_odd_terms(goal: Goal) -> Attempts:
    """A series whose index is doubled throughout, set against others from 0."""
    for even, other in (goal.statement.args, goal.statement.args[::-1]):
        series = [total for total in operators(other, "sum") if total.args[0] == onwards(0)]
        if series and any(map(_is_doubled, operators(even, "sum"))) and not any(map(_is_doubled, series)):
            whole = as_one_sum(goal, other, series[0])
            law = whole and goal.use(even_terms(f=family(whole.statement.args[0])), whole)
            if whole and law and (halved := goal.use(parts(law)[1], cost=goal.guesses)):
                inner = goal.at(goal.statement, goal.context.knowing(law))
                yield inner.via(outside(goal.statement, {other: halved.statement.args[0]}), whole, halved)


@rule("summable", 37)
def of_the_even_terms(goal: Goal) -> Attempts:
    if _is_doubled(goal.statement):
        index, body, _ = goal.inside(goal.statement)
        terms = replace(body, {2 * index(): index()})
        if substitute(terms, {index: 2 * index()}) == body:
            yield (law := established(goal, even_terms(f=Template((index,), terms)))) and parts(law)[0]


def _is_doubled(term: Term) -> bool:
    is_series = term.op in ("sum", "summable") and term.args[0] == onwards(0)
    return is_series and 2 * Term("bound", (), 0) in term.args[1].subterms()


@rule("expect", 13.5)
def mean_of_a_series(goal: Goal) -> Attempts:
    for mean in operators(goal.statement, "expect"):
        total = mean.args[0]
        if total.op == "sum" and start_of(total.args[0]) is not None and not total.args[0].sources:
            law = goal.use(axiom_over("expect_series", mean.data, I=total.args[0], X=family(total)))
            if law:
                inner = goal.at(goal.statement, goal.context.knowing(law))
                yield inner.rewritten(parts(law)[-1])


@rule("sum summable", 10, forward=True)
def other_starts(goal: Goal) -> Attempts:
    """Relate two series that start at different places: by their first terms, or by a shift of the index."""
    ours = [atom for atom, _ in goal.aimed("sum", "summable") if start_of(atom.args[0]) is not None]
    known = [atom for op in ("sum", "summable") for atom in goal.view.known_atoms(op)] if ours else []
    found = {atom.args: atom for atom in (*ours, *known) if start_of(atom.args[0]) is not None}
    for first, second in permutations(found.values(), 2):
        if not {first.args, second.args}.isdisjoint(atom.args for atom in ours) and goal.first_time(
            "starts", *map(fingerprint, (*first.args, *second.args))
        ):
            yield from _from_one_to_another(goal, first, second)


def _from_one_to_another(goal: Goal, first: Term, second: Term) -> Attempts:
    k, m = (atom.args[0].args[1].args[0] for atom in (first, second))
    (base, low), (other, high), terms = offset_of(k), offset_of(m), family(second)
    if first.args[1] == second.args[1] and k != m:
        if base == other and 0 < high - low <= _FEW:
            starts = [k, *(shifted(base, offset) for offset in range(low + 1, high)), m]
            laws = [series_rest(k=a, m=b, f=terms) for a, b in pairwise(starts)]
            if theorem := goal.use(laws[0]):
                goal.view.add(*laws[1:])
                yield theorem
        else:
            yield goal.use(series_split(k=k, m=m, n=shifted(other, high - 1), f=terms))
    elif k != m:
        law = series_shifted(k=k, m=m, d=lift(high - low) if base == other else m - k, f=terms)
        moved = law.statement.args[1].args[0]
        if fingerprint(moved.args[1]) == fingerprint(first.args[1]) and (theorem := goal.use(law)):
            goal.aim_at(theorem.statement, LARGER | SMALLER)
            yield theorem


@rule("sum summable", 48, "comparison with an integral", forward=True)
def by_an_integral(goal: Goal) -> Attempts:
    """A convex term is at most its integral from i − ½ to i + ½, and a falling one that from i − 1 to i."""
    for total, start in _series(goal, "by an integral"):
        is_bound = SMALLER <= goal.targets.get(total.value, LARGER)
        is_steep = any(
            part.op in ("exp", "pow") and total.varies(part.args[-1]) for part in total.body.subterms()
        )
        if is_steep or not (is_bound or goal.statement == total.exists(total.body)):
            continue
        if total.pieces() != [(ONE, total.body)] or (area := antiderivative(total.body, total.index)) is None:
            continue
        terms, (base, offset) = total.family(total.body), offset_of(start)
        for lag in (ONE / 2, ONE):
            rest = total.family(-substitute(area, {total.index: total.index() - lag}))
            for kept in _KEPT if is_bound else (1,):
                last = shifted(base, offset + kept - 1)
                lemma = established(goal, series_below_telescoping(k=start, n=last, f=terms, g=rest))
                if lemma:
                    goal.view.add(*_written_out(total, start, kept if is_bound else 0))
                    yield lemma
                elif kept:
                    break
            else:
                break


def _written_out(total: Total, start: Term, count: int) -> list[Theorem]:
    """What gives the sum of the first few terms."""
    (base, offset), terms = offset_of(start), total.family(total.body)
    lasts = [shifted(base, offset + k) for k in range(-1, count)]
    laws = [next_term(f=terms, k=start, m=m, n=n) for n, m in pairwise(lasts)]
    return list(filter(None, map(total.goal.use, [sum_empty(f=terms, k=start, n=lasts[0]), *laws])))


@rule("sum", 76, safe=False, forward=True)
def whole_series(goal: Goal) -> Attempts:
    """A bound on a sum that does not depend on its upper limit is a bound on the series."""
    for atom, signs in operators(goal.statement, "sum").items():
        if signs != SMALLER or atom.args[0].op != "range" or not goal.first_time("whole series", atom):
            continue
        (first, last), (index, body) = atom.args[0].args, open_binder(atom)
        if last.symbols & body.symbols and (turned := _from_the_end(goal, atom)):
            yield goal.rewritten(turned)
        rest = outside(goal.statement, {atom: first}).symbols | body.symbols
        law = axiom("sum_subset", I=atom.args[0], J=onwards(first), f=family(atom))
        is_apt = last.symbols and rest.isdisjoint(last.symbols) and is_explicit(body, index)
        if is_apt and (lemma := established(goal, law)):
            goal.aim_at(lemma.statement.args[1].args[1], signs)
            yield lemma


def _from_the_end(goal: Goal, total: Term) -> Theorem | None:
    """Σ f(n − i) = Σ f(i), if that leaves no n in the terms."""
    (first, last), (index, body) = total.args[0].args, open_binder(total)
    if not is_explicit(body, index) or "pow" not in operators_in(body):
        return None
    mirrored = substitute(body, {index: first + last - index()})
    neat = replace(
        mirrored,
        {x: cancelled(x) for x in mirrored.subterms() if x.op in ("add", "sub") and index in x.symbols},
    )
    if last.symbols & neat.symbols:
        return None
    return goal.prove(eq(total, bind("sum", index, total.args[0], neat)))


@rule("sum", 74, safe=False)
def first_terms(goal: Goal) -> Attempts:
    """A series of terms that are not negative is at least the sum of its first few."""
    for atom, signs in operators(goal.statement, "sum").items():
        start = start_of(atom.args[0])
        if start is not None and signs == LARGER and goal.guesses:
            base, offset = offset_of(start)
            few = node("range", start, shifted(base, offset + _FEW))
            law = axiom("sum_subset", I=few, J=atom.args[0], f=family(atom))
            lemma = (both := goal.use(law, cost=1)) and parts(both)[1]
            yield lemma and goal.via(outside(goal.statement, {atom: lemma.statement.args[0]}), lemma, cost=1)


@rule("sum", 58, safe=False, forward=True)
def binomial_expansion(goal: Goal) -> Attempts:
    """Σ C(n, i) aⁱ bⁿ⁻ⁱ = (a + b)ⁿ, with any constant factor. C(n, i) may be written in factorials."""
    for atom, _ in goal.aimed("sum"):
        domain = atom.args[0]
        if domain.op != "range" or domain.args[0] != ZERO or not goal.first_time("binomial", atom):
            continue
        total, n = Total(goal, atom), domain.args[1]
        index, (above, below) = total.index, split_fraction(total.body)
        is_spelled = all(node("factorial", k) in below for k in (index(), n - index()))
        if node("binomial", n, index()) not in above and not is_spelled:
            continue
        falling = [x for x in above if x.op == "pow" and x.args[1] == n - index()]
        ratios = [_ratio(total, x) for x in above if x not in falling and x.op != "binomial"]
        a, b = product([x for x in ratios if x is not None]), product([x.args[0] for x in falling])
        if index in b.symbols or (expanded := goal.use(binomial_theorem(a=a, b=b, n=n))) is None:
            continue
        top, bottom = (product([x for x in side if index not in x.symbols]) for side in (above, below))
        if is_spelled and node("binomial", n, index()) not in above:
            bottom = product([bottom, node("factorial", n)])
        whole = product([top if bottom == ONE else top / bottom, expanded.statement.args[0]])
        if whole == atom:
            yield expanded
        elif equal := goal.prove(eq(atom, whole), cost=1):
            goal.view.add(equal)
            yield expanded
