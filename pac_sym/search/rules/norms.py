"""Comparing norms: a sum against its largest term or the square of a sum, and Hölder's inequality."""

from itertools import permutations
from itertools import product as pairs

from pac_sym import kernel
from pac_sym.arithmetic import prove_real
from pac_sym.kernel import Theorem
from pac_sym.search.finishing import LAWS
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import cancelled
from pac_sym.search.operators import count_of, occurs_outside, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.cauchy_schwarz import square_of
from pac_sym.search.rules.coordinates import is_written_out
from pac_sym.search.rules.linear import from_each
from pac_sym.search.totals import established
from pac_sym.shapes import LARGER, SMALLER, factors, fingerprint, product
from pac_sym.terms import (
    ONE,
    REALS,
    Template,
    Term,
    bind,
    body_at,
    eq,
    fresh,
    integer_literal,
    node,
    open_binder,
    sqrt,
)
from pac_sym.theories.domains import membership
from pac_sym.theories.finite_sums import parallel_vectors, scale_to, square_of_total
from pac_sym.theories.hoelder import best_weight, young
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.powers import power_increasing

_HALF = ONE / 2
_FOR_POWERS = 100  # units of work


@rule("sup", 17.8)
def below_the_largest(goal: Goal) -> Attempts:
    """Σ w·g(x) ≤ g(max x)·Σ w, likewise for the least x, and Σ wx ≤ max|x|·Σ|w|."""
    found = operators(goal.statement, "sum", "sup") if goal.statement.op != "eq" else {}
    tops = [atom for atom, signs in found.items() if atom.op == "sup" and signs != SMALLER]
    for total, top in pairs([atom for atom in found if atom.op == "sum"], tops):
        is_least = top.args[1].op == "neg"
        is_apt = total.args[0] == top.args[0] and found[total] != (SMALLER if is_least else LARGER)
        if not is_apt or (bound := _by_the_top(goal, total, top)) is None:
            continue
        if (claim := bound <= total if is_least else total <= bound) != goal.statement:
            sign = goal.prove(0 <= top) if top.args[1].op in ("abs", "sqrt") else None
            yield goal.via(claim, *filter(None, [sign, goal.side(0 <= total)]))


def _by_the_top(goal: Goal, total: Term, top: Term) -> Term | None:
    index, body, context = goal.inside(total)
    size = body_at(top, index())
    table = {size: top}
    if size.op in ("abs", "sqrt", "neg"):
        table[size.args[0]] = {"abs": top, "sqrt": top**2, "neg": -top}[size.op]
    bounded = [outside(factor, table) for factor in factors(body)]
    weights = [factor for factor in bounded if index in factor.symbols]
    if product(bounded) == product(factors(body)) or any(occurs_outside(w, top) for w in weights):
        return None
    weight = product(weights)
    if weights and size.op == "abs" and not goal.side(0 <= weight, context):
        weight = node("abs", weight)
    mass = bind("sum", index, total.args[0], weight) if weights else count_of(total.args[0])
    return product([*(factor for factor in bounded if factor not in weights), mass])


@rule("sup", 17.9)
def along_the_vector(goal: Goal) -> Attempts:
    """Among the w with ‖w‖ ≤ B, a multiple of v has ⟨w, v⟩ = B‖v‖."""
    for top, signs in operators(goal.statement, "sup").items() if goal.statement.op != "eq" else ():
        ball, total = top.args
        if signs != LARGER or ball.op != "setof" or ball.args[1].op != "le" or total.op != "sum":
            continue
        radius, coordinates = ball.args[1].args[1], total.args[0]
        w, product_with_w = open_binder(top, goal.context.symbols | goal.statement.symbols)
        j, summand, _ = goal.inside(product_with_w)
        entry, others = node("at", w(), j()), factors(summand)
        length = sqrt(bind("sum", j, coordinates, entry**2))
        if entry not in others or radius.loose or body_at(ball, w()).args[0] != length:
            continue
        others.remove(entry)
        if w in (v := product(others)).symbols:
            continue
        scale = scale_to(radius, sqrt(bind("sum", j, coordinates, v**2)))
        best = bind("tuple", j, coordinates, scale * v)
        law = parallel_vectors(
            I=coordinates,
            a=radius,
            f=Template((j,), v),
            g=family(body_at(top, best)),
            h=Template((j,), node("at", best, j())),
        )
        if values := established(goal, law):
            goal.note_progress()
            upper = axiom("sup_upper", I=ball, f=family(top), a=best)
            below = goal.use(upper, values, *membership(best, ball))
            yield below and goal.close(below, values)


@rule("sum", 13.2)
def sum_of_squares(goal: Goal) -> Attempts:
    """Σx² ≤ (Σ|x|)²."""
    sums = operators(goal.statement, "sum") if goal.statement.op != "eq" else {}
    for small, large in permutations(filter(is_written_out, sums), 2):
        is_apt = small.args[0] == large.args[0] and small in operators(goal.statement.args[0])
        if is_apt and fingerprint(small.args[1]) == fingerprint(square_of(large.args[1])):
            law = square_of_total(I=small.args[0], f=family(small), g=family(large))
            yield (bound := goal.use(law)) and goal.close(bound)


@rule("expect sum", 13.3)
def hoelder(goal: Goal) -> Attempts:
    """T[h] ≤ T[f]ˢ·T[g]ᵗ for a sum or a mean T, where h ≤ fˢgᵗ and s + t = 1. One of f and g may be 1."""
    small, large = map(_powers, goal.statement.args) if goal.statement.op == "le" else ({}, {})
    if len(small) != 1 or len(large) not in (1, 2) or all(map(_is_plain, (small | large).values())):
        return
    ((mixed, root),) = small.items()
    if (size := goal.statement.args[0]).op == "abs":
        larger = mixed.with_args(*mixed.args[:-1], node("abs", mixed.args[-1]))
        yield (first_step := goal.prove(size <= larger)) and goal.via(
            larger <= goal.statement.args[1], first_step
        )
        return
    unit = mixed.with_args(*mixed.args[:-1], ONE)
    if mixed in large or any(x.with_args(*x.args[:-1], ONE) != unit for x in large):
        return
    shares = [power if root == ONE else cancelled(power / root) for power in large.values()]
    (first, second), (s, t) = [*large, unit][:2], [*shares, 1 - shares[0]][:2]
    if not goal.side((0 < s) & (0 < t) & eq(s + t, 1)):
        return
    if bound := _bound(goal, mixed, first, second, s, t):
        claims = [0 <= first, 0 <= second, *([0 <= mixed] if root != ONE else [])]
        if second == unit:
            claims.append(eq(unit, ONE if unit.op == "expect" else count_of(unit.args[0])))
        rooted = [power_increasing(a=mixed, b=bound.statement.args[1], c=root)] if root != ONE else []
        lemmas = [*filter(None, map(goal.prove, claims)), *rooted, bound]
        # Only a positive base has a logarithm, by which arithmetic multiplies the powers out.
        cases = [_by_laws(goal.at(case >> goal.statement), *lemmas) for case in (first <= 0, 0 < first)]
        yield None if None in cases else by_logic(goal.statement, list(filter(None, cases)))


def _by_laws(goal: Goal, *lemmas: Theorem) -> Theorem | None:
    """With no test in floats first, where a power of a power underflows."""
    return prove_real(goal.statement, [*goal.known, *lemmas], goal.search.budget.share(_FOR_POWERS), LAWS)


def _powers(side: Term, exponent: Term = ONE) -> dict[Term, Term]:
    """The sums and means among the factors, each with its exponent."""
    if side.op in ("sum", "expect"):
        return {side: exponent}
    if side.op in ("pow", "sqrt"):
        return _powers(side.args[0], product([exponent, side.args[1] if side.op == "pow" else _HALF]))
    parts = side.args if side.op in ("mul", "abs") else ()
    return {total: power for part in parts for total, power in _powers(part, exponent).items()}


def _is_plain(exponent: Term) -> bool:
    """Cauchy–Schwarz is enough for these."""
    return exponent == _HALF or integer_literal(exponent) in (1, 2)


def _bound(goal: Goal, mixed: Term, first: Term, second: Term, s: Term, t: Term) -> Theorem | None:
    x = fresh("weight", goal.context.symbols | goal.statement.symbols)
    law = best_weight(a=first, b=second, c=mixed, s=s, t=t)
    if (conditional := established(goal, law)) is None:
        return None
    claim = body_at(conditional.statement.args[0], x())

    if mixed.op == "sum":
        index, _, context = goal.inside(mixed)
        h, f, g = (body_at(total, index()) for total in (mixed, first, second))
    else:
        context = goal.context.at_every_outcome(mixed.data)
        h, f, g = (mean.args[0] for mean in (mixed, first, second))
    inner = goal.at(outside(claim, {mixed: h, first: f, second: g}), context)
    weighted = inner.use(young(a=f, b=g, s=s, t=t, x=x()))
    below = weighted and _by_laws(inner.at(h <= f**s * g**t))
    if below:
        goal.note_progress()
    each = weighted and below and by_logic(inner.statement, [weighted, below])
    every = each and from_each(goal.at(claim), mixed, each)
    return every and kernel.modus_ponens(conditional, kernel.generalise(every, x, REALS))
