"""Using what holds with probability 1: the facts that say so, and the laws of conditional means."""

from collections.abc import Iterator

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import has, mentions
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS, linear_in, occurs_outside, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.certainties import (
    MAX_RELATIONS,
    almost_surely,
    conditional_means,
    has_general_certainty,
    may_be_certain,
    relations_on,
    stated_certainties,
)
from pac_sym.search.rules.conditioning import for_each, worked_out
from pac_sym.search.rules.functions import determined
from pac_sym.search.rules.iterated import value_of
from pac_sym.shapes import EITHER, atoms, fingerprint, is_random
from pac_sym.terms import (
    EVERY,
    ONE,
    ZERO,
    Sources,
    Term,
    body_at,
    differentiate,
    eq,
    expect,
    fresh,
    node,
    substitute,
)
from pac_sym.theories.almost_sure import (
    almost,
    almost_included,
    event_of,
    is_certainty,
    jointly,
    surely,
)
from pac_sym.theories.conditioning import given_equal
from pac_sym.theories.lemma import deduce
from pac_sym.theories.logic import applied, axiom_over, by_logic, family, parts


@rule("pr", 2.8)
def from_like_certainties(goal: Goal) -> Attempts:
    """Facts of probability 1 about the very terms of the goal are tried alone, before any law."""
    if is_certainty(goal.statement):
        chance = goal.statement.args[0]
        yield _by_like_facts(goal, chance.args[0], chance.data)
    elif goal.statement.op != "lt" and {(side.op, side.data) for side in goal.statement.args} == {
        ("pr", EVERY)
    }:
        a, b = (side.args[0] for side in goal.statement.args)
        pairs = [(a, b), (b, a)][: 1 + (goal.statement.op == "eq")]
        found = [
            implied and applied(almost_included(A=x, B=y), implied)
            for x, y in pairs
            for implied in [_by_like_facts(goal, x >> y, EVERY)]
        ]
        yield by_logic(goal.statement, list(filter(None, found))) if all(found) else None


def _by_like_facts(goal: Goal, event: Term, over: Sources) -> Theorem | None:
    ours = {fingerprint(atom) for atom in atoms(event) if atom.sources}
    stated = [
        fact
        for fact in stated_certainties(goal, [event], over)
        if not ours.isdisjoint(map(fingerprint, atoms(event_of(fact))))
    ]
    proof = (
        stated
        and goal.at(event, goal.context.at_every_outcome(over).supposing(*map(event_of, stated))).close()
    )
    return surely(proof, stated, over) if proof else None


@rule("pr", 8)
def with_probability_one(goal: Goal) -> Attempts:
    """For a goal Pr[A] = 1 or Pr[A] = 0, however it is spelled."""
    chances = operators(goal.statement)
    if len(chances) != 1 or len(atoms(goal.statement)) > 1 or (chance := next(iter(chances))).op != "pr":
        return
    (event,), over = chance.args, chance.data
    if (
        {ZERO, ONE}.isdisjoint(goal.statement.args)
        or chance not in goal.statement.args
        or not may_be_certain(goal, event)
    ):
        return
    if ONE in goal.statement.args:
        yield _certain(goal, event, over)
    elif never := _certain(goal, ~event, over):
        yield goal.close(never, axiom_over("pr_complement", over, A=event))


def _certain(goal: Goal, event: Term, over: Sources, depth: int = 2) -> Theorem | None:
    is_conditional = has(event, "expect_given")
    if is_conditional and event.op == "le" and event.args[0].op == "abs":
        (value,), bound = event.args[0].args, event.args[1]
        sides = (value <= bound) & (-value <= bound)
        both = _certain(goal, sides, over, depth)
        return both and surely(deduce(event, [kernel.assume(sides)]), [both], over)
    if is_conditional and event.op == "and":
        first = _certain(goal, event.args[0], over, depth)
        second = first and _certain(goal, event.args[1], over, depth)
        return first and second and jointly(almost(event, over), [first, second])
    is_general = has_general_certainty(goal)
    if (is_conditional or is_general) and event.op == "forall" and not is_random(over, event.args[0]):
        index, body, context = goal.inside(event)
        each = _certain(goal.at(almost(body, over), context), body, over, depth)
        return each and for_each(goal, each, index, event.args[0])
    if found := almost_surely(goal, event, over, is_side=False):
        return found
    for given, inner in _inner_relations(goal, event, over, depth) if depth and event.op in RELATIONS else ():
        if found := _given_both_sides(goal, event, inner, given):
            return found
    return None


def _given_both_sides(goal: Goal, event: Term, inner: Theorem, given: Term) -> Theorem | None:
    """Pr[event] = 1, by taking conditional means on both sides of a relation that has probability 1."""
    (x, z), over = event_of(inner).args, inner.statement.args[0].data
    if event_of(inner).op == "eq":
        compared = goal.use(given_equal(over, X=x, Z=z, Y=given), inner)
    else:
        law = axiom_over("given_monotone", over, X=x, Z=z, Y=given)
        compared = goal.use(law, jointly(almost(x <= z, over), [inner]))
    return compared and almost_surely(goal, event, over, compared, is_side=False)


@rule("pr", 63, "Jensen’s inequality", safe=False)
def conditional_tangent(goal: Goal) -> Attempts:
    """The tangent at a conditional mean is known from what is given, so it is as good as fixed."""
    if not is_certainty(goal.statement) or (event := goal.statement.args[0].args[0]).op != "le":
        return
    over = goal.statement.args[0].data
    straight = linear_in(event, lambda term: term.op == "expect_given")
    curves = [
        part
        for part in event.subterms()
        if part.op in ("exp", "log", "sqrt", "pow") and part.args[0].op == "expect_given"
        if occurs_outside(event, part) and not operators(part.args[-1] if part.op == "pow" else ONE)
    ]
    if len(curves) == 1 and straight:
        mean, z = curves[0].args[0], fresh("z", goal.context.symbols | event.symbols)
        slope = substitute(differentiate(outside(curves[0], {mean: z()}), z).slope, {z: mean})
        table = {other: other.args[0] for other in straight} | {
            curves[0]: curves[0] + slope * (mean.args[0] - mean)
        }
        inner = almost_surely(goal, outside(event, table), over, is_side=False)
        yield inner and _given_both_sides(goal, event, inner, mean.args[1])


def _inner_relations(goal: Goal, event: Term, over: Sources, depth: int) -> Iterator[tuple[Term, Theorem]]:
    """Relations whose conditional means may give the event: itself with more given, and known ones."""
    means = [mean for mean in linear_in(event, lambda term: term.op == "expect_given") if mean.data == over]
    for given in dict.fromkeys(mean.args[1] for mean in means):
        ours = [mean for mean in means if mean.args[1] == given]
        candidates = [outside(event, {mean: mean.args[0] for mean in ours})]
        stated = _stated_means(goal, [mean.args[0] for mean in ours], over)
        for finer in dict.fromkeys(mean.args[1] for mean in stated):
            if finer != given and determined(goal, given, finer, over):
                candidates.append(
                    outside(event, {mean: mean.with_args(mean.args[0], finer) for mean in ours})
                )
        for relation in candidates if event.op != "lt" else ():
            if inner := _certain(goal, relation, over, depth - 1):
                yield given, inner
        for mean in ours:
            yield from ((given, inner) for inner in relations_on(goal, mean.args[0], over))


def _stated_means(goal: Goal, values: list[Term], over: Sources) -> list[Term]:
    """The conditional means in the facts about these variables, or about the last terms of their sums."""
    values = [*values, *map(goal.context.unfolded, values)]
    sums = [a for value in values for a in operators(value, "sum") if a.args[0].op == "range"]
    values += [body_at(total, total.args[0].args[1]) for total in sums]
    return conditional_means(goal, list(map(event_of, stated_certainties(goal, values, over))), over)


@rule("pr", 86, safe=False, forward=True)
def almost_inclusion(goal: Goal) -> Attempts:
    """An event is no likelier than one that it implies with probability 1."""
    for atom, signs in goal.aimed("pr"):
        others = [o for o in goal.view.known_atoms("pr") if o != atom and o.data == atom.data]
        for other in others if may_be_certain(goal, atom.args[0]) else ():
            if almost(other.args[0], other.data) in goal.context.by_statement:
                continue
            for sign in sorted(signs):
                a, b = (atom.args[0], other.args[0])[::-sign]
                if goal.first_time("almost implied", a, b) and (
                    implied := almost_surely(goal, a >> b, atom.data)
                ):
                    yield applied(almost_included(atom.data, A=a, B=b), implied)


@rule("expect pr", 25.5, "tower rule")
def tower(goal: Goal) -> Attempts:
    """Take each mean given what the goal or a fact gives first. What is left is to compare the outcomes."""
    if not has(goal.statement, "expect_given") and not mentions(goal, "expect_given"):
        return
    means = list(operators(goal.statement, "expect", "pr"))
    plain = [mean for mean in means if not has(goal.context.unfolded(mean), "expect_given")]
    if (
        len(means) == len(plain) == 1
        and (total := plain[0].args[0]).op == "sum"
        and not total.args[0].sources
    ):
        # Each term may have a history of its own.
        split = goal.use(axiom_over("expect_sum", plain[0].data, I=total.args[0], X=family(total)))
        yield split and goal.rewritten(parts(split)[1])
    for over in dict.fromkeys(mean.data for mean in plain):
        values = {mean: value_of(mean) for mean in plain if mean.data == over}
        shown = conditional_means(goal, [mean.args[0] for mean in means], over)
        known = shown or _stated_means(goal, list(values.values()), over)
        for given in list(dict.fromkeys(mean.args[1] for mean in known))[:MAX_RELATIONS]:
            unknown = {mean: x for mean, x in values.items() if not determined(goal, x, given, over)}
            if shown or any(
                _leads_to(goal, node("expect_given", x, given, over=over), known) for x in unknown.values()
            ):
                equations = list(filter(None, (_given_first(goal, mean, given) for mean in unknown)))
                if equations and shown:
                    goal.note_progress()
                yield goal.rewritten(*equations) if equations else None


@rule("expect", 25.7, "tower rule")
def residuals(goal: Goal) -> Attempts:
    """A product with a factor such as Y − E[Y | X] is best averaged given X first."""
    for mean, signs in operators(goal.statement, "expect").items():
        shown = conditional_means(goal, [mean.args[0]], mean.data) if mean.args[0].op == "mul" else []
        if shown and (signs != EITHER or sum(mean in atoms(side) for side in goal.statement.args) == 1):
            given = shown[0].args[1]
            if not determined(goal, mean.args[0], given, mean.data):
                vanishes = eq(expect(node("expect_given", mean.args[0], given, over=mean.data), mean.data), 0)
                zero = goal.is_enough(eq(mean, 0)) and goal.prove(vanishes)
                yield goal.close(zero, _given_first(goal, mean, given)) if zero else None


def _leads_to(goal: Goal, mean: Term, known: list[Term]) -> bool:
    value = worked_out(goal, mean)
    reached = conditional_means(goal, [event_of(value) if value else mean], mean.data)
    return not set(map(fingerprint, reached)).isdisjoint(map(fingerprint, known))


def _given_first(goal: Goal, mean: Term, given: Term) -> Theorem | None:
    law = goal.use(axiom_over("tower", mean.data, X=value_of(mean), Y=given))
    event = [axiom_over("expect_indicator", mean.data, A=mean.args[0])] if mean.op == "pr" else []
    return law and by_logic(eq(mean, law.statement.args[1].args[0]), [law, *event])
