"""Using what holds with probability 1: the facts that say so, and the laws of conditional means."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import can_rescope, has, holding, mentions
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS, linear_in, occurs_outside, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.bounds import guess_range
from pac_sym.search.rules.conditioning import for_each, worked_out
from pac_sym.search.rules.functions import determined
from pac_sym.search.rules.iterated import value_of
from pac_sym.search.rules.spelling import same
from pac_sym.shapes import EITHER, atoms, fingerprint, is_random, linear_parts, matched
from pac_sym.terms import (
    BINDERS,
    EVERY,
    ONE,
    PROBABILISTIC,
    ZERO,
    Sort,
    Sources,
    Term,
    body_at,
    conjunction,
    conjuncts,
    differentiate,
    eq,
    expect,
    fresh,
    lift,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.almost_sure import (
    all_of,
    almost,
    almost_included,
    event_of,
    is_certainty,
    jointly,
    surely,
)
from pac_sym.theories.conditioning import given_bounds, given_equal
from pac_sym.theories.lemma import deduce
from pac_sym.theories.logic import applied, axiom_over, by_logic, family, parts

_MAX_RELATIONS = 3


def may_be_certain(goal: Goal, subject: Term) -> bool:
    """A quick test of whether anything holds with probability 1 that may not hold at every outcome."""
    return has(goal.context.unfolded(subject), "expect_given") or any(
        map(_tells_certainty, goal.context.by_statement)
    )


def certainty(goal: Goal, subject: Term, over: Sources) -> Theorem | None:
    """Pr[A] = 1, where A joins all that is known with probability 1 about the subject's random symbols."""
    if not may_be_certain(goal, subject):
        return None
    near = goal.at(subject, goal.context.at_every_outcome(over))
    means, subject = conditional_means(near, [subject], over), goal.context.unfolded(subject)
    found = [law for mean in means for law in _laws(near, mean)]
    stated = stated_certainties(near, [subject, *map(event_of, found)], over)
    others = [
        mean for mean in conditional_means(goal, list(map(event_of, stated)), over) if mean not in means
    ]
    found += [*stated, *filter(None, (worked_out(near, mean) for mean in others))]
    found += _termwise(near, subject, over)
    means = conditional_means(goal, [*means, *map(event_of, found)], over)
    found += filter(None, (_as_one(near, *pair) for pair in combinations(means, 2)))
    return all_of(found) if found else None


def stated_ranges(goal: Goal, subject: Term, over: Sources) -> Theorem | None:
    """Like `certainty`, from the facts with no conditional mean alone. That takes far less work."""
    subject = goal.context.unfolded(subject)
    if not may_be_certain(goal, subject) or has(subject, "expect_given"):
        return None
    near = goal.at(subject, goal.context.at_every_outcome(over).without("expect_given"))
    found = [*stated_certainties(near, [subject], over), *_termwise(near, subject, over, stated_ranges)]
    return all_of(found) if found else None


def conditional_means(goal: Goal, terms: list[Term], over: Sources) -> list[Term]:
    """The outermost ones, also in what names stand for."""
    found: list[Term] = []
    for atom in (atom for term in terms for atom in atoms(term)):
        if (meaning := goal.context.meaning(atom)) is not None:
            found += conditional_means(goal, [meaning], over)
        elif (atom.op, atom.data) == ("expect_given", over):
            found.append(atom)
    return list(dict.fromkeys(found))


def stated_certainties(goal: Goal, subjects: list[Term], over: Sources) -> list[Theorem]:
    """The facts Pr[A] = 1 that share a random symbol with the subjects, or with another such fact."""
    if not any(map(_tells_certainty, goal.context.by_statement)):
        return []
    near = goal.at(
        conjunction([eq(s, s) if s.sort is Sort.NUMBER else s for s in subjects]),
        goal.context.at_every_outcome(over),
    )
    random = {symbol for subject in subjects for symbol in subject.symbols if symbol.sources}

    def is_apt(statement: Term) -> bool:
        return is_certainty(statement) and bool(
            random & (statement.symbols | near.context.unfolded(statement).symbols)
        )

    draws = frozenset().union(*(_draws(near.context.unfolded(subject)) for subject in subjects))

    def is_near(statement: Term) -> bool:
        """A general fact has instances at the neighbouring indices too, which are costly to rule out."""
        return is_apt(statement) and not (
            draws and draws.isdisjoint(_draws(near.context.unfolded(statement)))
        )

    facts = [*holding(near, is_near), *(fact for fact in near.context.facts if is_apt(fact.statement))]
    random |= {symbol for fact in facts for symbol in fact.statement.symbols if symbol.sources}
    facts += [fact for fact in near.context.facts if is_apt(fact.statement)]
    return list(filter(None, (_over(fact, over) for fact in {f.statement: f for f in facts}.values())))


@lru_cache(maxsize=5_000)
def _draws(term: Term) -> frozenset[int]:
    """Its random names at their indices, up to algebra. What is merely given does not count."""
    if not term.symbols or (term.op == "symbol" and term.data.sources):
        return frozenset([fingerprint(term)] if term.symbols and not term.loose else [])
    return frozenset().union(*map(_draws, term.args[: 1 if term.op == "expect_given" else None]))


def _over(certain: Theorem, over: Sources) -> Theorem | None:
    if (chance := certain.statement.args[0]).data == over:
        return certain
    if not can_rescope(chance, over):
        return None
    return by_logic(almost(event_of(certain), over), [certain, kernel.rescope(chance, over)])


def _laws(goal: Goal, mean: Term) -> Iterator[Theorem]:
    """Its value, and the bounds that the conditional means in that have from their variables."""
    over, value = mean.data, worked_out(goal, mean)
    yield from filter(None, [value])
    for each in conditional_means(goal, [event_of(value).args[1]], over) if value else [mean]:
        x, given = each.args
        is_signed = x.op in ("exp", "abs") or (x.op == "pow" and x.args[1] == lift(2))
        ends = None if has(x, "exp") else guess_range(goal, x, over)  # slow to prove for an exponential
        for side, end in enumerate(ends or ((ZERO,) if is_signed else ())):
            yield from filter(None, [goal.use(parts(given_bounds(over, X=x, Y=given, a=end))[side])])


def _has_general_certainty(goal: Goal) -> bool:
    return any(s.op == "forall" and _tells_certainty(s) for s in goal.context.by_statement)


def _termwise(
    goal: Goal,
    subject: Term,
    over: Sources,
    about: Callable[[Goal, Term, Sources], Theorem | None] = certainty,
) -> Iterator[Theorem]:
    """What is certain about each term of a finite sum, product or supremum."""
    is_general = _has_general_certainty(goal)
    for atom in atoms(subject):
        is_apt = atom.op in BINDERS and is_random(over, atom) and not is_random(over, atom.args[0])
        if is_apt and (is_general or has(atom, "expect_given")):
            index, body, context = goal.inside(atom)
            each = about(goal.at(body, context), body, over)
            yield from filter(None, [each and for_each(goal, each, index, atom.args[0])])


def _as_one(goal: Goal, first: Term, second: Term) -> Theorem | None:
    """Two conditional means of one variable are equal if each given determines the other."""
    (x, y), (z, w), over = first.args, second.args, first.data
    if fingerprint(first) == fingerprint(second):
        spelling = same(goal, first, second)
        return spelling and surely(spelling, [], over)
    if (
        x != z
        or not (finer := determined(goal, w, y, over))
        or not (known := determined(goal, first, w, over))
    ):
        return None
    exists = goal.use(axiom_over("tower", over, X=x, Y=y))
    nested = exists and goal.use(axiom_over("tower_nested", over, X=x, Y=y, Z=w), finer)
    if not exists or not nested:
        return None
    constant = applied(axiom_over("given_constant", over, X=first, Y=w), exists, known)
    return jointly(almost(eq(first, second), over), [nested, constant])


def almost_surely(
    goal: Goal, event: Term, over: Sources, *also: Theorem, is_side: bool = True
) -> Theorem | None:
    """Pr[event] = 1, from what holds at every outcome or with probability 1, and the certainties `also`."""
    subject = conjunction([event, *map(event_of, also)])
    certain = [*also, *filter(None, [certainty(goal, subject, over)])]
    context = goal.context.at_every_outcome(over).supposing(*map(event_of, certain))
    proof = goal.side(event, context) if is_side else goal.prove(event, context)
    return proof and surely(proof, certain, over)


def relations_on(goal: Goal, value: Term, over: Sources) -> list[Theorem]:
    """Pr[relation] = 1, for known relations that are linear in the value's variables and in others."""
    varies = partial(is_random, over)
    cores = [core for _, core in linear_parts(value, varies) if core != ONE]
    near = goal.at(value, goal.context.at_every_outcome(over))

    def is_apt(relation: Term) -> bool:
        if relation.op not in RELATIONS or near.context.meaning(relation.args[0]) is not None:
            return False
        found = {
            fingerprint(core)
            for side in relation.args
            for _, core in linear_parts(side, varies)
            if core != ONE
        }
        return len(found) > 1 and not found.isdisjoint(map(fingerprint, cores))

    instances = (fact for core in cores for fact in _instances(near, core) if is_apt(fact.statement))
    found = [surely(fact, [], over) for fact in (*holding(near, is_apt), *instances)]
    for certain in stated_certainties(near, [value], over):
        found += [
            jointly(almost(part, over), [certain]) for part in conjuncts(event_of(certain)) if is_apt(part)
        ]
    return found[:_MAX_RELATIONS]


def _instances(goal: Goal, value: Term) -> Iterator[Theorem]:
    """Of the inequalities between numbers that have the value's form on one side."""
    for fact in goal.context.facts:
        if fact.statement.op == "forall" and value.args and not has(fact.statement, *PROBABILISTIC):
            index, body = open_binder(fact.statement, value.symbols)
            relation = body.args[1] if body.op == "implies" else body
            for side in relation.args if relation.op in ("le", "lt") else ():
                if side != index() and (at := matched(side, index(), value)) is not None and at.sources:
                    instance = goal.use(kernel.specialise(fact, at))
                    yield from filter(
                        None, [instance and goal.use(instance) if body.op == "implies" else instance]
                    )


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
    is_general = _has_general_certainty(goal)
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
        for given in list(dict.fromkeys(mean.args[1] for mean in known))[:_MAX_RELATIONS]:
            unknown = {mean: x for mean, x in values.items() if not determined(goal, x, given, over)}
            if shown or any(
                _leads_to(goal, node("expect_given", x, given, over=over), known) for x in unknown.values()
            ):
                equations = list(filter(None, (_given_first(goal, mean, given) for mean in unknown)))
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


@lru_cache(maxsize=5_000)
def _tells_certainty(statement: Term) -> bool:
    return any(map(is_certainty, statement.subterms()))
