"""What is known with probability 1 about a term, for the rules that reason almost surely."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import can_rescope, has, holding
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS
from pac_sym.search.rules.bounds import guess_range
from pac_sym.search.rules.conditioning import for_each, worked_out
from pac_sym.search.rules.functions import determined
from pac_sym.search.rules.spelling import same
from pac_sym.shapes import atoms, fingerprint, is_random, linear_parts, matched
from pac_sym.terms import (
    BINDERS,
    ONE,
    PROBABILISTIC,
    ZERO,
    Sort,
    Sources,
    Term,
    conjunction,
    conjuncts,
    eq,
    lift,
    open_binder,
)
from pac_sym.theories.almost_sure import (
    all_of,
    almost,
    event_of,
    is_certainty,
    jointly,
    surely,
)
from pac_sym.theories.conditioning import given_bounds
from pac_sym.theories.logic import applied, axiom_over, by_logic, parts

MAX_RELATIONS = 3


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


def has_general_certainty(goal: Goal) -> bool:
    return any(s.op == "forall" and _tells_certainty(s) for s in goal.context.by_statement)


def _termwise(
    goal: Goal,
    subject: Term,
    over: Sources,
    about: Callable[[Goal, Term, Sources], Theorem | None] = certainty,
) -> Iterator[Theorem]:
    """What is certain about each term of a finite sum, product or supremum."""
    is_general = has_general_certainty(goal)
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
    return found[:MAX_RELATIONS]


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


@lru_cache(maxsize=5_000)
def _tells_certainty(statement: Term) -> bool:
    return any(map(is_certainty, statement.subterms()))
