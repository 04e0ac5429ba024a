"""A mean, a supremum or a series exists if its terms are made from those of others that are known to."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import islice
from operator import add

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import holding
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import cancelled
from pac_sym.search.operators import without_terms_in
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.totals import Total
from pac_sym.shapes import is_random
from pac_sym.terms import ONE, ZERO, Symbol, Term, always, body_at, eq
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, by_logic, family
from pac_sym.theories.suprema import bounded_by

_MAX_KNOWN, _MAX_PARTS = 2, 3


@rule("integrable", 1.5)
def like_a_known_mean(goal: Goal) -> Attempts:
    (value,), over = goal.statement.args, goal.statement.data
    varies = partial(is_random, over)
    for known in _alike(goal, lambda term: frozenset(s for s in term.symbols if varies(s(*[ONE] * s.arity)))):
        (other,) = known.statement.args
        k = _ratio(value, other, varies)
        shift = _shift(_of_the_terms(goal, value), _of_the_terms(goal, other), k)
        plain = _scaled(k, other) if shift == ZERO or varies(shift) else _scaled(k, other) + shift
        if same := goal.prove(always(eq(value, plain), over)):
            laws = [
                axiom_over("expect_scale", over, a=k, X=other),
                axiom_over("expect_equal", over, X=value, Y=plain),
            ]
            if not varies(shift):
                laws += [
                    axiom_over("expect_constant", over, a=shift),
                    axiom_over("expect_add", over, X=_scaled(k, other), Y=shift),
                ]
            yield by_logic(goal.statement, [known, same, *laws])


def _of_the_terms(goal: Goal, top: Term) -> Term | None:
    """What all the terms of a supremum have added."""
    if top.op != "sup":
        return None
    index, body, _ = goal.inside(top)
    return without_terms_in(body, index)


def _shift(ours: Term | None, theirs: Term | None, k: Term) -> Term:
    if theirs is None or (ours == theirs and k == ONE):
        return ZERO if ours is None or theirs is not None else ours
    return -_scaled(k, theirs) if ours is None else ours - _scaled(k, theirs)


@rule("bounded_above", 1.5)
def like_a_known_supremum(goal: Goal) -> Attempts:
    index, body, context = goal.inside(goal.statement)
    domain = goal.statement.args[0]
    for known in _alike(goal, _functions):
        other, top = body_at(known.statement, index()), Term("sup", known.statement.args)
        k = _ratio(body, other, lambda term: index in term.symbols)
        shift = _shift(without_terms_in(body, index), without_terms_in(other, index), k)
        plain = _scaled(k, other) if shift == ZERO else _scaled(k, other) + shift
        if (sign := goal.side(k >= 0)) and (same := goal.prove(eq(body, plain), context)):
            bound, upper = k * top + shift, axiom("sup_upper", I=domain, f=family(top), a=index())
            each = goal.at(body <= bound, context).algebra(
                body <= bound, [same, sign, upper, known, *context.local]
            )
            yield each and _from_a_bound(goal, index, each)


@rule("bounded_above", 1.6)
def below_known_suprema(goal: Goal) -> Attempts:
    """As |f + g| is, by |f| and |g|."""
    index, body, context = goal.inside(goal.statement)
    domain, ours = goal.statement.args[0], _functions(goal.statement)
    stated = (fact for fact in goal.context.by_statement if fact.op == "bounded_above")
    known = [fact for fact in stated if fact.args[0] == domain and not ours.isdisjoint(_functions(fact))]
    if goal.level < 0 or not 0 < len(known) <= _MAX_PARTS:
        return
    tops = [Term("sup", fact.args) for fact in known]
    if below := goal.prove(body <= reduce(add, (body_at(top, index()) for top in tops)), context):
        uppers = [axiom("sup_upper", I=domain, f=family(top), a=index()) for top in tops]
        facts = [below, *uppers, *map(goal.context.by_statement.__getitem__, known), *context.local]
        each = goal.algebra(body <= reduce(add, tops), facts)
        yield each and _from_a_bound(goal, index, each)


def _from_a_bound(goal: Goal, index: Symbol, each: Theorem) -> Theorem | None:
    """That the terms are bounded above, from a bound on the one at the index."""
    domain = goal.statement.args[0]
    law = bounded_by(I=domain, f=family(goal.statement), b=each.statement.args[1])
    both = goal.use(law, kernel.generalise(each, index, domain))
    return both and kernel.regroup(goal.statement, both)


@rule("summable", 1.5)
def like_a_known_series(goal: Goal) -> Attempts:
    for known in _alike(goal, _functions):
        total = Total(goal, goal.statement)
        other = body_at(known.statement, total.index())
        k = _ratio(total.body, other, total.varies)
        scaled = axiom("sum_scale", I=total.domain, a=k, f=total.family(other))
        if same := total.everywhere(eq(k * other, total.body)):
            yield by_logic(goal.statement, [known, scaled, same, total.law("equal", k * other, total.body)])


def _functions(term: Term) -> frozenset[object]:
    return frozenset(symbol for symbol in term.symbols if symbol.arity)


def _alike(goal: Goal, subjects: Callable[[Term], frozenset[object]]) -> Iterator[Theorem]:
    """The facts of the goal's kind that are about the same things, over the same set."""
    claim = goal.statement

    def is_alike(fact: Term) -> bool:
        is_of_its_kind = (fact.op, fact.data, fact.args[:-1]) == (claim.op, claim.data, claim.args[:-1])
        return is_of_its_kind and subjects(fact) == subjects(claim)

    stated = [theorem for fact, theorem in reversed(goal.context.by_statement.items()) if is_alike(fact)]
    return islice(stated or holding(goal, is_alike), _MAX_KNOWN * (goal.level >= 0))


def _ratio(term: Term, other: Term, varies: Callable[[Term], bool]) -> Term:
    first, second = _factor(term, varies), _factor(other, varies)
    return ONE if first == second else cancelled(first / second)


def _factor(term: Term, varies: Callable[[Term], bool]) -> Term:
    """The constant that multiplies the term, or each term of its sums and suprema."""
    if not varies(term) and not term.loose:
        return term
    if term.op in ("mul", "div"):
        first, second = (_factor(arg, varies) for arg in term.args)
        return first if second == ONE else term.with_args(first, second)
    return _factor(term.args[-1], varies) if term.op in ("sum", "sup", "abs") else ONE


def _scaled(k: Term, term: Term) -> Term:
    return term if k == ONE else k * term
