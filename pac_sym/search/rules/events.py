"""Probabilities, through their events: inclusion, the union bound, disjoint cases, the complement."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.shapes import EITHER, LARGER, SMALLER, Signs, atoms, likeness
from pac_sym.terms import ONE, Sources, Term, always, eq, exists, forall, open_binder, pr
from pac_sym.theories.logic import axiom_over, by_logic, family

_MAX_COMPARED = 8


@rule("pr", 12)
def inclusion(goal: Goal) -> Attempts:
    left, right = goal.statement.args
    if not (left.op == right.op == "pr" and left.data == right.data and goal.statement.op != "lt"):
        return
    (a,), (b,), over = left.args, right.args, left.data
    pairs = [(a, b), (b, a)] if goal.statement.op == "eq" else [(a, b)]
    rules = []
    for smaller, larger in pairs:
        if (implied := goal.prove(always(smaller >> larger, over))) is None:
            return
        rules.append(kernel.modus_ponens(axiom_over("pr_monotone", over, A=smaller, B=larger), implied))
    yield by_logic(goal.statement, rules)


@rule("pr_given", 12)
def inclusion_given(goal: Goal) -> Attempts:
    """Under one condition, events need be compared only where it holds."""
    left, right = goal.statement.args
    if left.op == right.op == "pr_given" and (left.data, left.args[1]) == (right.data, right.args[1]):
        joint = (pr(side.args[0] & side.args[1], side.data) for side in (left, right))
        yield goal.via(goal.statement.with_args(*joint))


@rule("pr", 11, "union bound")
def union_bound(goal: Goal) -> Attempts:
    for atom in _to_be_bounded(goal):
        (event,), over = atom.args, atom.data
        if event.op == "exists":
            bound = goal.use(axiom_over("union_bound", over, I=event.args[0], A=family(event)))
            yield bound and goal.via(outside(goal.statement, {atom: bound.statement.args[1]}), bound)
        elif event.op == "or":
            a, b = event.args
            law = axiom_over("pr_additive", over, A=a, B=b)
            yield goal.via(outside(goal.statement, {atom: pr(a, over) + pr(b, over)}), law)


@rule("pr", 60, safe=False)
def larger_event(goal: Goal) -> Attempts:
    for atom in _to_be_bounded(goal):
        (event,), over = atom.args, atom.data
        for cover in dict.fromkeys(_covers(goal, event, atom)):
            if cover != event and (implied := goal.prove(always(event >> cover, over), cost=1)):
                bound = kernel.modus_ponens(axiom_over("pr_monotone", over, A=event, B=cover), implied)
                yield goal.via(outside(goal.statement, {atom: pr(cover, over)}), bound, cost=1)


@rule("pr", 71, safe=False)
def complement(goal: Goal) -> Attempts:
    """A good event is likely because the bad one is not."""
    chances = operators(goal.statement, "pr")
    for atom, signs in chances.items():
        (event,), over = atom.args, atom.data
        if (signs == LARGER and len(chances) == 1) or event.op == "not":
            opposite = _negated(event)
            same = goal.prove(eq(pr(~event, over), pr(opposite, over)), cost=1)
            law = axiom_over("pr_complement", over, A=event)
            equation = same and goal.at(eq(atom, 1 - pr(opposite, over)), goal.context).close(same, law)
            if equation and event.op == "forall" and goal.context.has_independence:
                goal.note_progress()  # a union bound and a tail bound are likely to follow
            yield equation and goal.rewritten(equation, cost=int(event.op == "not"))


@rule("pr_given", 32)
def total_probability(goal: Goal) -> Attempts:
    """Also for a fact about Pr[B | A], where the goal has Pr[A | B]: that is Bayes' rule."""
    lemmas = []
    ours = operators(goal.statement, "pr_given")
    stated = [
        atom
        for atom in goal.view.known_atoms("pr_given")
        if any(atom.args == each.args[::-1] for each in ours)
    ]
    for atom in (*ours, *stated):
        (a, b), over = atom.args, atom.data
        if atom in stated:
            lemmas.append(goal.prove(eq(pr(a & b, over), pr(b & a, over))))
            lemmas += [axiom_over("conditional", over, A=a, B=side) for side in (b, _negated(b))]
        b = b.args[0] if b.op == "not" else b
        inside, beyond = pr(a & b, over), pr(a & ~b, over)
        laws = (eq(pr(a, over), inside + beyond), inside <= pr(b, over), beyond <= pr(~b, over))
        lemmas += [*map(goal.prove, laws), axiom_over("pr_complement", over, A=b)]
    yield goal.close(*lemmas) if lemmas else None


def _to_be_bounded(goal: Goal) -> list[Term]:
    return [atom for atom, signs in operators(goal.statement, "pr").items() if signs == SMALLER][:1]


def _covers(goal: Goal, event: Term, atom: Term) -> Iterator[Term]:
    """Events that may contain this one: by a fact, by the other side of the goal, or by its own form."""
    for fact in goal.context.by_statement:
        if fact.op == "always" and fact.args[0].op in ("implies", "iff") and fact.args[0].args[0] == event:
            yield fact.args[0].args[1]
    written = goal.context.unfolded(event)
    if written.op in ("le", "lt") and written.args[1].op == "sup":
        index, body = open_binder(written.args[1], written.symbols)
        yield exists(index, written.args[1].args[0], written.with_args(written.args[0], body))
    for total in operators(goal.statement, "sum") if event.op != "exists" else ():
        index, body = open_binder(total, goal.statement.symbols)
        if body.op == "pr" and body.data == atom.data:
            yield exists(index, total.args[0], body.args[0])


def _negated(event: Term) -> Term:
    match event.op, event.args:
        case "not", (inner,):
            return inner
        case "le" | "lt", (left, right):
            return right < left if event.op == "le" else right <= left
        case "and" | "or", (first, second):
            return Term("or" if event.op == "and" else "and", (_negated(first), _negated(second)))
        case "implies", (condition, conclusion):
            return condition & _negated(conclusion)
        case "forall" | "exists", (domain, _):
            index, body = open_binder(event)
            return (exists if event.op == "forall" else forall)(index, domain, _negated(body))
    return ~event


def same_event(first: Term, second: Term, over: Sources) -> list[Theorem]:
    """Pr[A] ≤ Pr[B] and Pr[B] ≤ Pr[A], for events that are propositionally the same."""
    return [
        kernel.modus_ponens(
            axiom_over("pr_monotone", over, A=a, B=b), kernel.at_every_outcome(by_logic(a >> b), over)
        )
        for a, b in ((first, second), (second, first))
    ]


@rule("pr", 81, safe=False, forward=True)
def across_the_goal(goal: Goal) -> Attempts:
    """Compare the two probabilities of a goal, or one probability with the several on the other side."""
    targets = goal.aimed("pr")
    if len(targets) == 2:
        yield from _compare(goal, *targets[0], *targets[1])
    for side in goal.statement.args if goal.statement.op in ("eq", "le", "lt") else ():
        pieces = [piece for piece in atoms(side) if piece.op == "pr"]
        wholes = [(atom, signs) for atom, signs in targets if atom not in pieces]
        if len(pieces) >= 2 and len(wholes) == 1:
            yield from _split(goal, *wholes[0], pieces)


@rule("pr", 7, forward=True)
def against_a_twin(goal: Goal) -> Attempts:
    """Compare with a probability in the same symbols that a fact bounds. That needs no guess."""
    for atom, signs in operators(goal.statement, "pr").items() if "pr" in goal.context.operators else ():
        twins = [other for other in goal.view.known_atoms("pr") if other.symbols == atom.symbols]
        for other in [twin for twin in twins if twin not in goal.targets and signs != EITHER][-2:]:
            yield from _compare(goal, atom, signs, other, EITHER, cost=0)


@rule("pr", 84, safe=False, forward=True)
def against_facts(goal: Goal) -> Attempts:
    """Compare with the probabilities that the facts speak of, the most alike first."""
    pairs = [
        (atom, signs, other)
        for atom, signs in goal.aimed("pr")
        for other in goal.view.known_atoms("pr")
        if other != atom and other.args[0].sources & atom.args[0].sources
    ]
    pairs.sort(
        key=lambda pair: (
            not _are_opposite(pair[0].args[0], pair[2].args[0]),
            -likeness(pair[0], pair[2]),
            pair[0].depth + pair[2].depth,
        )
    )
    unordered = {frozenset({atom, other}): (atom, signs, other) for atom, signs, other in pairs}
    for atom, signs, other in list(unordered.values())[:_MAX_COMPARED]:
        yield from _compare(goal, atom, signs, other, goal.targets.get(other, EITHER))


@rule("pr", 91, safe=False, forward=True)
def covered_by_two_facts(goal: Goal) -> Attempts:
    """Bound a probability by those of two events about which something has been proved."""
    bounded = [
        known.args[0]
        for known in goal.context.by_statement
        if known.op in ("le", "lt") and known.args[0].op == "pr"
    ]
    for atom, signs in goal.aimed("pr"):
        others = sorted(
            dict.fromkeys(b for b in bounded if b != atom), key=lambda other: -likeness(atom, other)
        )
        for two in list(combinations(others, 2))[:_MAX_COMPARED] if signs == SMALLER else ():
            yield from _split(goal, atom, SMALLER, list(two))


@rule("pr", 3, forward=True)
def almost_sure(goal: Goal) -> Attempts:
    """For a goal Pr[A] = 1: that A always holds, or an event with the same law does."""
    is_sought = (
        goal.statement.op == "eq" and goal.statement.args[0].op == "pr" and goal.statement.args[1] == ONE
    )
    for atom, _ in goal.aimed("pr") if is_sought else ():
        if goal.first_time("sure", atom, 1):
            yield from filter(None, [goal.use(axiom_over("pr_certain", atom.data, A=atom.args[0]))])


def _are_opposite(first: Term, second: Term) -> bool:
    is_reversed = {first.op, second.op} == {"le", "lt"} and first.args == second.args[::-1]
    return is_reversed or first == ~second or second == ~first


def _implied(goal: Goal, smaller: Term, larger: Term, over: Sources, cost: int = 1) -> Theorem | None:
    if not goal.first_time("implied", smaller, larger, over, cost):
        return None
    return goal.use(axiom_over("pr_monotone", over, A=smaller, B=larger), cost=cost)


def _compare(
    goal: Goal, first: Term, signs: Signs, second: Term, others: Signs, cost: int = 1
) -> Iterator[Theorem]:
    """Try A ⇒ B and B ⇒ A, and the same with the complement of B, as far as each could help."""
    if first.data != second.data:
        return
    (a,), (b,), over = first.args, second.args, first.data
    straight = [(a, b)] * (-1 in signs and 1 in others) + [(b, a)] * (1 in signs and -1 in others)
    crossed = [(a, ~b)] * (-1 in signs and -1 in others) + [(~b, a)] * (1 in signs and 1 in others)
    looks_opposite = (
        (a.op == "not") != (b.op == "not") or {a.op, b.op} == {"forall", "exists"} or _are_opposite(a, b)
    )
    for attempts in (crossed, straight) if looks_opposite else (straight, crossed):
        found = [
            theorem
            for smaller, larger in attempts
            if (theorem := _implied(goal, smaller, larger, over, cost))
        ]
        if found:
            complement = [axiom_over("pr_complement", over, A=b)] if attempts is crossed else []
            goal.view.add(*complement, *found[:-1])
            yield found[-1]
            return


def _split(goal: Goal, whole: Term, signs: Signs, pieces: list[Term]) -> Iterator[Theorem]:
    """An event within a union is no likelier than its pieces together; conversely if they are disjoint."""
    (event,), over = whole.args, whole.data
    if any(piece.data != over for piece in pieces):
        return
    events = [piece.args[0] for piece in pieces]
    steps = [(reduce(Term.__or__, events[:k]), events[k]) for k in range(1, len(events))]
    union = steps[-1][0] | steps[-1][1]
    facts = [axiom_over("pr_additive", over, A=a, B=b) for a, b in steps]
    if -1 in signs:
        if (covered := _implied(goal, event, union, over)) is None:
            return
        goal.view.add(*facts)
        yield covered
    if 1 in signs and (inside := _implied(goal, union, event, over)):
        for a, b in steps:
            if (apart := goal.prove(always(~(a & b), over), cost=1)) is None:
                return
            facts.append(kernel.modus_ponens(axiom_over("pr_certain", over, A=~(a & b)), apart))
            facts.append(axiom_over("pr_complement", over, A=a & b))
        goal.view.add(*facts)
        yield inside
