"""That a variable has a mean because others do, and the means of both sides of a known bound."""

from functools import partial, reduce

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import has, holding
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS, occurs_outside, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.certainties import almost_surely, relations_on, stated_certainties
from pac_sym.search.rules.existence import size_bound, stated_top
from pac_sym.search.rules.functions import random_symbols
from pac_sym.shapes import EITHER, atoms, factors, fingerprint, is_random, linear_parts, product, summands
from pac_sym.terms import (
    ONE,
    REALS,
    TRUE,
    ZERO,
    Sources,
    Template,
    Term,
    conjuncts,
    eq,
    exists,
    exp,
    expect,
    fresh,
    node,
)
from pac_sym.theories.almost_sure import event_of, surely
from pac_sym.theories.domination import (
    between_means,
    bounded_multiple,
    mean_from_exponentials,
    mean_of_largest,
)
from pac_sym.theories.lemma import axiom, deduce
from pac_sym.theories.logic import axiom_over, by_logic, family, from_any_member
from pac_sym.theories.means import almost_equal, almost_monotone

_MAX_BOUNDS = 4


@rule("integrable", 49, forward=True)
def dominated(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("integrable"):
        (value,), over = atom.args, atom.data
        if 1 in signs and is_random(over, value) and goal.first_time("dominated", atom):
            near = goal.at(value, goal.context.at_every_outcome(over))
            for way in (
                _by_cases,
                _between_a_term_and_the_top,
                _bounded_factor,
                _by_stated_bounds,
                _by_known_means,
                _by_exponentials,
                _unfolded,
            ):
                if theorem := way(near, value, over):
                    yield theorem
                    break


def _between(goal: Goal, value: Term, low: Term, high: Term, over: Sources) -> Theorem | None:
    law = between_means(over, X=value, Y=low, Z=high)
    inside = almost_surely(goal, conjuncts(law.statement.args[0])[0].args[0].args[0], over)
    return inside and goal.use(law, inside)


def _by_cases(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """An absolute value, a least or a largest is one of finitely many variables."""
    if value.op == "abs" and (found := goal.use(axiom_over("expect_absolute", over, X=value.args[0]))):
        return found
    choices = (p for p in value.subterms() if p.op in ("abs", "min", "max", "sup") and is_random(over, p))
    if (choice := next((part for part in choices if occurs_outside(value, part)), None)) is None:
        return None
    z = fresh("z", goal.context.symbols | value.symbols)
    if choice.op == "sup":
        around = Template((z,), outside(value, {choice: z()}))
        is_fixed = not is_random(over, choice.args[0])
        return (
            goal.use(mean_of_largest(over, I=choice.args[0], X=family(choice), U=around))
            if is_fixed
            else None
        )
    cases = (choice.args[0], -choice.args[0]) if choice.op == "abs" else choice.args
    ends = [outside(value, {choice: case}) for case in cases]
    steps = [deduce(eq(choice, cases[0]) | eq(choice, cases[1]))]
    for case, end in zip(cases, ends, strict=True):
        steps.append(
            axiom("substitution", a=case, b=choice, P=Template((z,), eq(outside(value, {choice: z()}), end)))
        )
    law = between_means(over, X=value, Y=ends[0], Z=ends[1])
    inside = by_logic(conjuncts(law.statement.args[0])[0].args[0].args[0], steps)
    return goal.use(law, surely(inside, [], over))


def _between_a_term_and_the_top(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """A supremum lies between its term at any member and what bounds all its terms."""
    if value.op != "sup" or is_random(over, value.args[0]) or (top := stated_top(goal, value)) is None:
        return None
    index, body, context = goal.inside(value)
    inner = goal.at(value, context.knowing(top))
    each = _between(inner, value, body, top.statement.args[1].args[1], over)
    inhabited = each and goal.side(exists(index, value.args[0], TRUE))
    return each and inhabited and from_any_member(kernel.generalise(each, index, value.args[0]), inhabited)


def _bounded_factor(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    pieces = [*factors(value.args[0]), 1 / value.args[1]] if value.op == "div" else factors(value)
    if sum(is_random(over, piece) for piece in pieces) < 2:
        return None
    for position, piece in enumerate(pieces):
        if is_random(over, piece) and (bound := size_bound(goal, piece, over)):
            rest = product(pieces[:position] + pieces[position + 1 :])
            law = bounded_multiple(over, X=rest, Y=value, Z=piece, a=event_of(bound).args[1])
            return goal.use(law, bound)
    return None


def _by_stated_bounds(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    events = (event_of(certain) for certain in stated_certainties(goal, [value], over))
    ours = {fingerprint(value), fingerprint(node("abs", value))}

    def is_near(side: Term) -> bool:
        """Whether it is the distance from the value to something else."""
        return side.op == "abs" and side.args[0].op == "sub" and value in side.args[0].args

    stated = holding(
        goal,
        lambda fact: (
            fact.op in RELATIONS
            and (not ours.isdisjoint(map(fingerprint, fact.args)) or is_near(fact.args[0]))
        ),
    )
    facts = [*(fact.statement for fact in stated), *(part for event in events for part in conjuncts(event))]
    lows: list[Term] = []
    highs: list[Term] = []
    for smaller, larger in (fact.args for fact in facts if fact.op in RELATIONS):
        if fingerprint(smaller) == fingerprint(node("abs", value)):
            lows.insert(0, -larger)
            highs.insert(0, larger)
        elif fingerprint(value) in (fingerprint(smaller), fingerprint(larger)):
            is_upper = fingerprint(value) == fingerprint(smaller)
            (highs if is_upper else lows).append(larger if is_upper else smaller)
        elif is_near(smaller):
            other = smaller.args[0].args[smaller.args[0].args[0] == value]
            lows.append(other - larger)
            highs.append(other + larger)
        elif value in summands(larger) and value not in atoms(rest := outside(larger, {value: ZERO})):
            lows += [smaller - rest] * (fingerprint(larger) == fingerprint(rest + value))
    ends = [(low, high) for low in lows for high in highs] or [(end, -end) for end in (*highs, *lows)]
    found = (_between(goal, value, low, high, over) for low, high in ends[:_MAX_BOUNDS])
    return next(filter(None, found), None)


def _by_known_means(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """As |X| ≤ 1 + X² and |XY| ≤ X² + Y² show."""
    symbols = random_symbols(value, over)
    known = [
        atom.args[0]
        for atom in goal.view.known_atoms("integrable")
        if atom.data == over and atom.args[0] != value and is_random(over, atom.args[0])
        if random_symbols(atom.args[0], over) <= symbols
    ]
    known = [
        other
        for other in known
        if not has(other, "sum", "sup", "expect_given") or occurs_outside(other, value)
    ]
    if not known or not symbols <= frozenset().union(*(other.symbols for other in known)):
        return None
    known = sorted(known, key=lambda other: -other.depth)[:_MAX_BOUNDS]
    shifts = [
        a
        for other in known
        for a, core in linear_parts(other.args[0] if other.op == "pow" else other, partial(is_random, over))
        if core == ONE or (other.op != "pow" and a.symbols)
    ]
    bound = 2 * reduce(Term.__add__, [*(node("abs", other) for other in known), *(a**2 for a in shifts)], ONE)
    return _between(goal, value, -bound, bound, over)


def _by_exponentials(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """From the means of e^(aX) and e^(−aX), or of the first alone if X has the sign of a."""
    stated = [
        fact
        for fact in goal.context.facts
        if has(fact.statement, "integrable") and has(fact.statement, "exp")
    ]
    if not stated or has(value, "exp"):
        return None
    general = [
        fact
        for fact in (*stated, *goal.known)
        if fact.statement.op == "forall" and fact.statement.args[0] == REALS
    ]
    instances = (
        goal.use(kernel.specialise(fact, at))
        for fact in general
        for at in (ONE, -ONE)
        if has(fact.statement, "exp")
    )
    near = goal.at(value, goal.context.knowing(*filter(None, instances)))
    powers = [a.args[0].args[0] for a in near.view.known_atoms("integrable") if a.args[0].op == "exp"]
    for y in powers:
        (a, core), *others = linear_parts(y, partial(is_random, over))
        if core != value or others:
            continue
        opposite = next((z for z in powers if fingerprint(y + z) == 0), None)
        if opposite is None:
            found = _between(near, value, ZERO, exp(y) / a, over)
        else:
            found = near.use(mean_from_exponentials(over, X=value, Y=y, Z=opposite, a=a))
        if found:
            return found
    return None


def _unfolded(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    meaning = goal.context.unfolded(value)
    return goal.use(axiom_over("expect_equal", over, X=value, Y=meaning)) if meaning != value else None


@rule("expect", 50, "taking means on both sides", forward=True)
def means_of_both_sides(goal: Goal) -> Attempts:
    for atom, _ in goal.aimed("expect"):
        if atom not in atoms(goal.statement) or not goal.first_time("both sides", atom):
            continue
        for certain in relations_on(goal, atom.args[0], atom.data):
            if goal.first_time("mean of", certain.statement):
                yield _means(goal, certain, atom.data)


def _means(goal: Goal, certain: Theorem, over: Sources) -> Theorem | None:
    relation = event_of(certain)
    (x, y), law = relation.args, almost_equal if relation.op == "eq" else almost_monotone
    compared = law(over, A=relation, X=x, Y=y)
    implied = kernel.at_every_outcome(by_logic(compared.statement.args[0].args[0]), over)
    if means := goal.use(kernel.modus_ponens(compared, implied), certain):
        for side in (x, y):
            goal.aim_at(expect(side, over), EITHER)
    return means
