"""Unrolling F(t + 1) ≤ r·F(t) + b to a sum, a product or a power."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.normal_form import value_of
from pac_sym.search.operators import RELATIONS, occurs_outside, operators, outside
from pac_sym.search.polynomials import TooLarge, polynomial, spelled
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.rules.coordinates import normal_forms
from pac_sym.search.rules.evaluation import simplified
from pac_sym.search.rules.products import factored
from pac_sym.search.rules.ranges import tidy
from pac_sym.search.rules.spelling import same
from pac_sym.search.rules.telescoping import added_up, is_next
from pac_sym.search.universals import (
    Clause,
    Values,
    clauses,
    fits,
    instance,
    is_counter,
    least_of,
    plus,
)
from pac_sym.shapes import atoms, fingerprint, is_numeric, linear_parts, offset_of, operators_in
from pac_sym.terms import (
    ONE,
    ZERO,
    Sort,
    Symbol,
    Template,
    Term,
    body_at,
    eq,
    exp,
    fresh,
    lift,
    member,
    node,
    own_condition,
    substitute,
)
from pac_sym.theories.exponential import exp_positive, exp_tangent
from pac_sym.theories.ranges import telescoping_product, unrolled_product

_MAX_TRIED, _MAX_UNROLLED = 2, 12


class _Recurrence(NamedTuple):
    clause: Clause
    counter: Symbol
    domain: Term
    potential: Term  # F, at the counter
    ratio: Term
    addend: Term
    sign: int  # −1 for a lower bound


@rule(f"{OPERATORS} symbol at", 17.5, "unrolling the recurrence")
def unrolled(goal: Goal) -> Attempts:
    for recurrence in filter(None, map(_affine, reversed(clauses(goal.context)))):
        for others, rounds in list(_stretches(goal, recurrence))[:_MAX_TRIED]:
            if is_counter(goal.context, rounds) or not goal.side(rounds.args[0] <= rounds.args[1] + 1):
                continue
            if recurrence.ratio == ONE:
                lemmas = added_up(goal, recurrence.clause, others, rounds)
            else:
                lemmas = _multiplied(goal, recurrence, others, rounds)
            if lemmas:
                goal.note_progress()
                sums = [
                    x
                    for term in (goal.statement, *(y.statement for y in lemmas))
                    for x in atoms(term)
                    if x.op == "sum"
                ]
                goal.view.add(*normal_forms(goal, list(dict.fromkeys(sums)), lemmas), *lemmas[1:])
                yield lemmas[0]


@rule("symbol", 17.4, "unrolling the recurrence")
def at_numerals(goal: Goal) -> Attempts:
    """a(3) from a(n + 1) = …, step by step from the first values that the facts give."""
    known = [fact for fact in goal.context.facts if fact.statement.op == "eq"]
    for clause in (each for each in clauses(goal.context) if each.body.op == "eq" and len(each.binders) == 1):
        (head, value), ((counter, _),) = clause.body.args, clause.binders
        base, offset = offset_of(head.args[0]) if head.op == "symbol" and len(head.args) == 1 else (None, 0)
        if base != counter() or head.data not in value.symbols:
            continue
        given = _numerals(head.data, [fact.statement.args[0] for fact in known]).values()
        last = max(_numerals(head.data, [goal.statement]).values(), default=0)
        steps = range(max(given, default=last) + 1, last + 1)
        if 0 < len(steps) <= _MAX_UNROLLED:
            lemmas = list(filter(None, (instance(goal, clause, {counter: lift(k - offset)}) for k in steps)))
            calls = _numerals(head.data, [lemma.statement for lemma in lemmas])
            spellings = [kernel.congruence(x, x.with_args(lift(k))) for x, k in calls.items()]
            yield goal.algebra(goal.statement, [*lemmas, *spellings, *known])


def _numerals(sequence: Symbol, terms: list[Term]) -> dict[Term, int]:
    """Its members whose index is a number, each with that number."""
    places = {x: offset_of(x.args[0]) for term in terms for x in atoms(term) if x.data == sequence}
    return {x: offset for x, (base, offset) in places.items() if base is None}


@lru_cache(maxsize=5_000)
def _affine(clause: Clause) -> _Recurrence | None:
    body = clause.body
    if body.op not in RELATIONS:
        return None
    terms = [
        x for side in body.args for x in side.subterms() if x.sort is Sort.NUMBER and occurs_outside(side, x)
    ]
    terms = [x for x in terms if any(symbol.arity for symbol in x.symbols)]
    now, then = Symbol("#now")(), Symbol("#then")()
    for counter, domain in clause.binders:
        pairs = ((x, y) for x in terms for y in terms if is_next(counter, x, y))
        for early, late in sorted(pairs, key=lambda pair: -pair[0].depth):
            gap = outside(body.args[0] - body.args[1], {early: now, late: then})
            try:
                parts = {
                    x: polynomial(a)
                    for a, x in linear_parts(gap, lambda x: bool({now.data, then.data} & x.symbols))
                }
            except TooLarge:
                continue
            is_scaled = parts.keys() == {now, then} and len(parts[then]) == 1 and () not in parts[then]
            if is_scaled and body.op == "eq":  # as in Z(t)·D(t + 1) = r·D(t)
                sign = 1 if min(parts[then].values()) > 0 else -1
                above, below = (
                    spelled({m: k * c for m, c in parts[x].items()}) for x, k in ((now, -sign), (then, sign))
                )
                if early.op == "symbol" and early.data not in (above * below).symbols:
                    return _Recurrence(clause, counter, domain, early, above / below, ZERO, 1)
            if {now, then} <= parts.keys() <= {now, then, ONE} and parts[then].keys() == {()}:
                scale = parts[then][()]
                ratio, addend = (
                    spelled({m: -c / scale for m, c in parts.get(x, {}).items()}) for x in (now, ONE)
                )
                is_given = not any(
                    x.data == early.data and x.op == "symbol" for x in (ratio + addend).subterms()
                )
                if is_given and (ratio == ONE or addend == ZERO or counter not in (ratio + addend).symbols):
                    return _Recurrence(clause, counter, domain, early, ratio, addend, 1 if scale > 0 else -1)
    return None


def _stretches(goal: Goal, recurrence: _Recurrence) -> Iterator[tuple[Values, Term]]:
    """The values of the other variables, and the rounds that lead to the potential in the goal."""
    clause, counter, domain, potential, *_ = recurrence
    variables = clause.variables

    def uses(statement: Term) -> Iterator[tuple[Values, Term]]:
        for part in statement.subterms() if potential.symbols - variables <= statement.symbols else ():
            values: Values = {}
            if not part.loose and fits(potential, part, variables, values) and len(values) == len(variables):
                yield values, values.pop(counter)

    found = list(uses(goal.statement))
    if goal.guesses < 2 and goal.statement.op in RELATIONS:  # a round on both sides needs no earlier ones
        left, right = ([last for _, last in uses(side)] for side in goal.statement.args)
        found = [] if set(left) == set(right) else found
    if (
        not found
        and goal.guesses
        and is_numeric(goal.statement)
        and len(variables) == 1
        and domain.op == "range"
        and domain.symbols & goal.statement.symbols
    ):
        yield {}, domain
    for others, last in found:
        base, offset = offset_of(last)
        starts = [value for values, value in found if values == others and value != last]
        if base is None or any(
            offset_of(start)[0] == base and abs(offset_of(start)[1] - offset) == 1 for start in starts
        ):
            continue
        stated = (
            value
            for fact in goal.context.by_statement
            for _, value in uses(fact)
            if offset_of(value)[0] is None
        )
        for first in dict.fromkeys([*starts] if starts else [least_of(domain), *stated]):
            if first is not None:
                yield others, node("range", first, plus(last, -1))


def _wants_exp(goal: Goal, ratio: Term) -> bool:
    """Whether the factor 1 + x is to be weakened to eˣ, because x varies and the goal has no product."""
    inside = operators_in(goal.statement)
    return (
        ratio.op in ("add", "sub")
        and any(x.arity for x in ratio.symbols)
        and "exp" in inside
        and "prod" not in inside
    )


def _multiplied(goal: Goal, recurrence: _Recurrence, others: Values, rounds: Term) -> list[Theorem]:
    """F(n + 1) ≤ Πr · F(k), where F is measured from the fixed point of the recurrence."""
    index = fresh("t", goal.context.symbols | goal.statement.symbols)
    values = {**others, recurrence.counter: index()}
    inner = goal.at(goal.statement, goal.context.supposing(member(index(), rounds)))
    potential, ratio, addend = (substitute(term, values) for term in recurrence[3:6])
    if addend != ZERO:
        potential = potential - addend / spelled(polynomial(1 - ratio))
    hints = []
    if (
        addend == ZERO
        and recurrence.sign > 0
        and recurrence.clause.body.op != "eq"
        and _wants_exp(goal, ratio)
    ):
        exponent = spelled(polynomial(ratio - 1))
        ratio, hints = exp(exponent), [exp_tangent(a=exponent), exp_positive(a=exponent)]
    limits: dict[str, Term | Template] = {
        "k": rounds.args[0],
        "n": rounds.args[1],
        "f": Template((index,), ratio),
    }
    if recurrence.clause.body.op == "eq":
        law = telescoping_product(**limits, g=Template((index,), ONE), F=Template((index,), potential))
    else:
        law = unrolled_product(
            **limits, F=Template((index,), potential if recurrence.sign > 0 else -potential)
        )
    if (fact := instance(inner, recurrence.clause, values)) is None:
        return []
    each = inner.side(body_at(law.statement.args[0].args[1], index()), inner.context.knowing(fact, *hints))
    if (bound := each and goal.use(law, kernel.generalise(each, index, rounds))) is None:
        return []
    if recurrence.clause.body.op == "eq":
        ones, last = value_of(bound).args
        bound = (
            goal.algebra(eq(last, bound.statement.args[0]), filter(None, [bound, goal.side(eq(ones, 1))]))
            or bound
        )
    neat = tidy(goal, bound)
    whole = next(atom for atom in atoms(neat.statement) if atom.op == "prod")
    split = factored(goal, whole, list(operators(goal.statement, "prod")))
    rewrite = simplified(goal, value_of(split) if split else whole)
    closed = outside(neat.statement, {whole: rewrite.value})
    divisor = split and goal.side(own_condition(value_of(split)))
    return [
        goal.algebra(closed, filter(None, [neat, split, *rewrite.facts])) or neat,
        *filter(None, [divisor, *_same_exponentials(goal, closed)]),
    ]


def _same_exponentials(goal: Goal, closed: Term) -> Iterator[Theorem | None]:
    """The goal's, in another spelling. With those equated, algebra is enough."""
    ours, theirs = (
        {x: None for x in t.subterms() if x.op == "exp" and not x.loose} for t in (closed, goal.statement)
    )
    return (same(goal, x, y) for x in ours for y in theirs if x != y and fingerprint(x) == fingerprint(y))
