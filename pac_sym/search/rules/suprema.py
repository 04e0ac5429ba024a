"""A supremum is at least each of its terms, at most what bounds them all, and on a finite set one of them."""

from collections.abc import Callable
from itertools import permutations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import cancelled, is_explicit, zero_of
from pac_sym.search.operators import RELATIONS, linear_in, operators, outside, without_terms_in
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.totals import established
from pac_sym.shapes import LARGER, SMALLER, atoms, linear_parts, matched, product
from pac_sym.terms import (
    ONE,
    REALS,
    TRUE,
    ZERO,
    Symbol,
    Template,
    Term,
    TermError,
    always,
    body_at,
    differentiate,
    eq,
    exists,
    fresh,
    log,
    member,
    node,
    open_binder,
)
from pac_sym.theories.exponential import exp_increasing, exp_positive
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import at_value, by_logic, family, from_any_member
from pac_sym.theories.rewriting import substituted
from pac_sym.theories.sets import has_a_member
from pac_sym.theories.suprema import attained, bounded_by, from_example, least_bound

_MAX_MEMBERS = 3


@rule("sup", 15.5)
def equal_terms(goal: Goal) -> Attempts:
    left, right = goal.statement.args
    if goal.statement.op == "eq" and left.op == right.op == "sup" and left.args[0] == right.args[0]:
        yield by_arguments(goal, left, right, lambda inner, a, b: inner.prove(eq(a, b)))


@rule("expect", 15.4)
def means_of_equal_suprema(goal: Goal) -> Attempts:
    """Suprema in the same variables are more easily seen to be equal than to have means."""
    left, right = goal.statement.args
    is_apt = (
        goal.statement.op == "eq" and (left.op, left.data) == (right.op, right.data) and left.op == "expect"
    )
    if (
        is_apt
        and left.args[0].op == right.args[0].op == "sup"
        and left.args[0].sources == right.args[0].sources
    ):
        yield by_arguments(goal, left, right, lambda inner, a, b: inner.prove(eq(a, b)))


@rule("expect", 15.3)
def shifted_suprema(goal: Goal) -> Attempts:
    """E sup (k·x + b) is k·E sup x + E b, where b is the same for all the terms."""
    means = [mean for mean in operators(goal.statement, "expect") if mean.args[0].op == "sup"]
    if len(means) != 2 or means[0].args[0].args[0] != means[1].args[0].args[0]:
        return
    gap = goal.statement.args[0] - goal.statement.args[1]
    weights = {core: a for a, core in linear_parts(gap, lambda term: not set(means).isdisjoint(atoms(term)))}
    for mean, other in permutations(means) if weights.keys() >= set(means) else ():
        index, body, _ = goal.inside(top := mean.args[0])
        shift = without_terms_in(body, index)
        if (
            shift is not None
            and shift.sources
            and without_terms_in(body_at(other.args[0], index()), index) is None
        ):
            value = product([cancelled(-weights[other] / weights[mean]), other.args[0]]) + shift
            each = goal.prove(always(eq(top, value), mean.data))
            law = kernel.extensionality(mean, mean.with_args(value))
            yield each and goal.rewritten(kernel.modus_ponens(law, each))


@rule("sup", 16)
def both_directions(goal: Goal) -> Attempts:
    left, right = goal.statement.args
    if goal.statement.op == "eq" and operators(goal.statement, "sup"):
        both = goal.prove((left <= right) & (right <= left))
        yield both and by_logic(goal.statement, [both])


@rule("sup", 17)
def every_term(goal: Goal) -> Attempts:
    """Where a smaller supremum would help, prove the goal for each of its terms."""
    atom = next((a for a, signs in operators(goal.statement, "sup").items() if signs == SMALLER), None)
    if atom is None or goal.statement.op == "eq":
        return
    index, body, context = goal.inside(atom)
    domain, claim = atom.args[0], outside(goal.statement, {atom: body})
    if goal.statement.op == "le" and atom in linear_in(goal.statement, atom.__eq__):
        parts = {
            core: a for a, core in linear_parts(goal.statement.args[0] - goal.statement.args[1], _has(atom))
        }
        if parts.keys() <= {atom, ONE} and (positive := goal.side(parts[atom] > 0)):
            bound = -parts.get(ONE, ZERO) / parts[atom]
            each = goal.prove(claim, context)
            below = each and _rearranged(goal.at(body <= bound, context), each, positive)
            law = least_bound(I=domain, f=family(atom), b=bound)
            least = below and goal.use(law, kernel.generalise(below, index, domain))
            yield least and _rearranged(goal, least, positive)
            return
    if (example := goal.use(attained(I=domain, f=family(atom)))) and (each := goal.prove(claim, context)):
        reached = body_at(example.statement, index())
        hole = fresh("z", claim.symbols | goal.statement.symbols)
        pattern = Template((hole,), outside(goal.statement, {atom: hole()}))
        at_top = kernel.discharge(reached, substituted(kernel.assume(reached), pattern, each))
        yield from_example(example, kernel.generalise(at_top, index, domain))


def _rearranged(goal: Goal, *lemmas: Theorem) -> Theorem | None:
    """Algebra is mostly enough, and far cheaper than arithmetic with all the facts."""
    return goal.algebra(goal.statement, lemmas) or goal.close(*lemmas)


@rule("sup", 18)
def one_term(goal: Goal) -> Attempts:
    """Where a larger supremum would help, put its term at a known member in its place."""
    larger = [atom for atom, signs in operators(goal.statement, "sup").items() if signs == LARGER]
    if not larger or goal.statement.op == "eq":
        return
    domain = larger[0].args[0]
    known = [
        fact for fact in goal.context.by_statement if fact.op == "member" and fact.args[0].op == "symbol"
    ]
    recent = [fact.statement for fact in reversed(goal.context.local) if fact.statement in known]
    index, body, _ = goal.inside(larger[0])
    shown = (matched(body, index(), side) for side in goal.statement.args)
    values = [*(value for value in shown if value is not None), *(fact.args[0] for fact in (*recent, *known))]
    values[:0] = _stationary(domain, index, body)
    if not values and len(larger) > 1:
        yield _at_any_member(goal, larger[0])
    for value in list(dict.fromkeys(values))[:_MAX_MEMBERS]:
        if goal.side(member(value, domain)) is None:
            continue
        lemmas = {
            atom: lemma
            for atom in larger
            if (lemma := goal.use(axiom("sup_upper", I=atom.args[0], f=family(atom), a=value)))
        }
        table = {atom: lemma.statement.args[0] for atom, lemma in lemmas.items()}
        yield goal.via(outside(goal.statement, table), *lemmas.values()) if table else None


@rule("bounded_above", 46)
def highest_point(goal: Goal) -> Attempts:
    index, body, _ = goal.inside(goal.statement)
    for point in _stationary(domain := goal.statement.args[0], index, body):
        top = body_at(goal.statement, point)
        bounded = established(goal, bounded_by(I=domain, f=family(goal.statement), b=top))
        yield bounded and kernel.regroup(goal.statement, bounded)


def _stationary(domain: Term, index: Symbol, body: Term) -> list[Term]:
    """Where an explicit function of a real number has the slope 0."""
    is_real = domain.op in ("reals", "interval") or (domain.op == "setof" and domain.args[0] == REALS)
    if not is_real or not is_explicit(body, index):
        return []
    while body.op in ("neg", "exp", "sqrt"):
        body = body.args[0]
    try:
        point = zero_of(differentiate(body, index).slope, index)
    except TermError:
        return []
    return [] if point is None else [point]


def _at_any_member(goal: Goal, top: Term) -> Theorem | None:
    index, _, context = goal.inside(top)
    domain = top.args[0]
    has_one = goal.side(exists(index, domain, TRUE))
    each = has_one and goal.search.in_a_case(goal.statement, context, goal.guesses)
    return has_one and each and from_any_member(kernel.generalise(each, index, domain), has_one)


@rule("sup", 16.5)
def out_of_an_exponent(goal: Goal) -> Attempts:
    """With the logarithms of both sides, a supremum in an exponent is open to its terms."""
    for place, side in enumerate(goal.statement.args if goal.statement.op == "le" else ()):
        wanted = LARGER if place == 0 else SMALLER
        if side.op == "exp" and wanted in operators(side.args[0], "sup").values():
            other = goal.statement.args[1 - place]
            sides = (side.args[0], log(other))
            claim = goal.statement.with_args(*(sides[::-1] if place else sides))
            laws = axiom("exp_log", a=other), exp_increasing(a=claim.args[0], b=claim.args[1])
            sign = exp_positive(a=side.args[0])
            yield goal.via((other > 0) >> claim if place else (other > 0) & claim, *laws, sign)


@rule("sup", 6, forward=True)
def terms_of_suprema(goal: Goal) -> Attempts:
    """A tactic, for suprema that stand in facts and events."""
    own = operators(goal.statement, "sup") if goal.statement.op in RELATIONS else {}
    stated = {atom for fact in goal.view.facts for atom in atoms(fact)} if own else set()
    yield from _terms(goal, [atom for atom in goal.view.seen if atom not in own or atom in stated])


@rule("sup", 18.2, forward=True)
def terms_of_its_own(goal: Goal) -> Attempts:
    """The rules that take the goal's own suprema apart are quicker, and so come first."""
    yield from _terms(goal, list(goal.view.seen))


def _terms(goal: Goal, seen: list[Term]) -> Attempts:
    for atom in [atom for atom in seen if atom.op == "sup" and goal.first_time("terms", atom)]:
        domain = atom.args[0]
        index, _ = open_binder(atom, goal.context.symbols)
        law = axiom("sup_upper", I=domain, f=family(atom), a=index())
        if bounded := goal.side(Term("bounded_above", atom.args)):
            each = by_logic(law.statement.args[1], [law, bounded, kernel.assume(member(index(), domain))])
            yield kernel.generalise(each, index, domain)
        if example := goal.use(attained(I=domain, f=family(atom))):
            yield example
        for fact in list(goal.view.facts) if not example else ():
            if fact.op == "lt" and fact.args[1] == atom:
                yield least_bound(I=domain, f=family(atom), b=fact.args[0])


def _has(atom: Term) -> Callable[[Term], bool]:
    return lambda term: atom in atoms(term)


@rule("exists", 40, forward=True)
def inhabited(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("exists"):
        if atom.args[1] == TRUE and 1 in signs and goal.first_time("inhabited", atom):
            domain = atom.args[0]
            if domain.op in ("range", "reals"):
                yield goal.use(at_value(atom, domain.args[0] if domain.args else ZERO))
            elif domain.op == "setof" and domain.args[1].op in ("le", "lt"):
                low, high = domain.args[1].args
                if "bound" in (low.op, high.op) and not (low.loose and high.loose):
                    yield goal.use(at_value(atom, high - 1 if low.loose else low + 1))
            else:
                yield has_a_member(I=domain)
                yield axiom("integer_gap", a=0, b=node("card", domain))
