"""Tail probabilities: by a moment that is known, and by Hoeffding's inequality."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.shapes import SMALLER, has_functions, is_random, linear_parts, replace
from pac_sym.terms import EVERY, ONE, REALS, ZERO, Sources, Term, always, eq, expect, forall, fresh, node, pr
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, family

_MAX_MOMENTS = 3


@dataclass(frozen=True, slots=True)
class Threshold:
    """An event that says slope·value + offset ≥ 0, for a fixed slope and offset."""

    value: Term
    slope: Term
    offset: Term

    @property
    def level(self) -> Term:
        return -self.offset if self.slope == ONE else -self.offset / self.slope


def threshold_of(event: Term) -> Threshold | None:
    pieces = {core: a for a, core in linear_parts(event.args[1] - event.args[0], partial(is_random, EVERY))}
    offset = pieces.pop(ONE, ZERO)
    return Threshold(*next(iter(pieces.items())), offset) if len(pieces) == 1 else None


def tails_in(goal: Goal) -> list[Term]:
    """The chances of inequalities that are to be bounded above."""
    chances = [atom for atom, signs in operators(goal.statement, "pr").items() if signs == SMALLER]
    return [atom for atom in chances if atom.args[0].op in ("le", "lt") and atom.data == EVERY]


@rule("pr", 7.5)
def isolated(goal: Goal) -> Attempts:
    """Pr[c·Y ≥ t] is Pr[Y ≥ t/c]. The rules for a supremum or an absolute value look for that form."""
    for atom in tails_in(goal):
        (event,) = atom.args
        found = threshold_of(event)
        if found and found.value.op in ("sup", "abs") and found.value not in event.args:
            plain = pr(event.with_args(found.level, found.value))
            compared = goal.side(found.slope > 0) and goal.prove(atom <= plain)
            yield compared and goal.via(outside(goal.statement, {atom: plain}), compared)


@rule("pr", 34)
def both_tails(goal: Goal) -> Attempts:
    for atom in tails_in(goal):
        (event,) = atom.args
        is_cited = any(
            other.args[0].op in ("le", "lt") and other.args[0].args[1].op != "abs"
            for other in goal.view.known_atoms("pr")
        )
        if (
            event.args[1].op == "abs"
            and (is_cited or _is_exponential(goal.statement))
            and not operators(goal.statement, "expect")
        ):
            level, value = event.args[0], event.args[1].args[0]
            both = pr(event.with_args(level, value)) + pr(event.with_args(level, -value))
            split = goal.prove(atom <= both)
            yield split and goal.via(outside(goal.statement, {atom: both}), split)


@rule("pr", 64, "Markov’s inequality", safe=False)
def markov(goal: Goal) -> Attempts:
    """Pr[Y ≥ t] ≤ E[φ(Y)]/φ(t), for each mean of the form E[φ(Y)] that is in view."""
    for atom in tails_in(goal)[:1] if goal.guesses else ():
        for value, level, lemmas in list(_moments(goal, atom.args[0]))[:_MAX_MOMENTS]:
            bound = expect(value) / level
            is_sum = operators(goal.context.unfolded(value), "sum") and value.op in ("symbol", "sum")
            signed = goal.prove(always(value >= 0), cost=goal.guesses) if is_sum else None
            context = goal.context.knowing(*lemmas, *filter(None, [signed]))
            if (positive := goal.prove(level > 0, context, cost=1)) and (
                lemma := _below(goal.at(atom <= bound, context.knowing(positive)), positive)
            ):
                if goal.context.has_independence:
                    goal.note_progress()  # the moment may be that of a sum
                yield goal.via(
                    outside(goal.statement, {atom: bound}), lemma, positive, cost=int(level.op != "pow")
                )


def _below(goal: Goal, positive: Theorem) -> Theorem | None:
    """A mean within the level would be taken for one more term under the mean, so the level gets a name."""
    chance, bound = goal.statement.args
    (level, value), t = chance.args[0].args, fresh("t", goal.context.symbols | goal.statement.symbols)
    if not operators(level) or level.sources or bound.args[0] != expect(value):
        return goal.prove(goal.statement, cost=goal.guesses)
    named = (t() > 0) >> (pr(chance.args[0].with_args(t(), value)) <= expect(value) / t())
    general = goal.prove(named, cost=goal.guesses)
    law = general and kernel.specialise(kernel.generalise(general, t, REALS), level)
    return law and goal.algebra(goal.statement, [law, positive])


def _moments(goal: Goal, event: Term) -> Iterator[tuple[Term, Term, list[Theorem]]]:
    """A function of the event's variable, its value at the threshold, and what it takes to see that."""
    level, value = event.args
    known = [
        atom.args[0]
        for atom in goal.view.known_atoms("expect")
        if atom.data == EVERY and atom.args[0].sources
    ]
    if value.op == "abs" and not level.sources:
        if centred := threshold_of(ZERO <= value.args[0]):
            mean = expect(centred.value)
            square = (centred.value - mean) ** 2
            is_variance = square in known and square != value.args[0] ** 2
            if is_variance and (centre := goal.prove(eq(mean, centred.level), cost=1)):
                yield square, (level / centred.slope) ** 2, [centre]
        yield value.args[0] ** 2, level**2, []
    if found := threshold_of(event):
        for other in known:
            at_level = replace(other, {found.value: found.level})
            if not at_level.sources:
                yield other, at_level, []
        if not level.sources and value.op == "exp":
            yield value, level, []


def _is_exponential(claim: Term) -> bool:
    """Whether the bound may be an exponential one. A bare δ may be set equal to one."""
    return has_functions(claim) or any(
        side.op == "symbol" or (side.op == "div" and side.args[0].op == "symbol" and not side.args[1].symbols)
        for side in claim.args
    )


@rule("pr", 85, safe=False, forward=True)
def every_term_vanishes(goal: Goal) -> Attempts:
    """Pr[c·ΣXᵢ = 0] ≤ ∏ Pr[Xᵢ = 0] ≤ (1 − μ)ⁿ, where each Xᵢ has the mean μ."""
    for atom, signs in goal.aimed("pr"):
        (event,), over = atom.args, atom.data
        if event.op != "eq" or event.args[1] != ZERO or -1 not in signs:
            continue
        parts = linear_parts(goal.context.unfolded(event.args[0]), partial(is_random, over))
        if len(parts) == 1 and parts[0][1].op == "sum" and goal.first_time("vanishes", atom):
            yield from _bounded(goal, event, parts[0][1], over)


def _bounded(goal: Goal, event: Term, total: Term, over: Sources) -> Attempts:
    domain = total.args[0]
    index, term, context = goal.inside(total)
    inner = goal.at(term, context)
    vanishes, mean = eq(term, 0), expect(term, over)
    every = forall(index, domain, vanishes)
    values = [fact.args[1] for fact in _facts_on(inner, mean) if index not in fact.args[1].symbols]
    if (
        not values
        or (product := goal.use(axiom_over("independent_events", over, I=domain, A=family(every)))) is None
    ):
        return
    sure = inner.context.at_every_outcome(over)
    single = goal.at(term, sure).use(axiom("sum_term", I=domain, f=family(total), a=index()))
    implied = single and goal.side(event >> vanishes, sure.knowing(single))
    hit = node("indicator", vanishes)
    below = inner.use(axiom_over("expect_monotone", over, X=hit, Y=1 - term))
    if implied is None or below is None:
        return
    each = kernel.generalise(kernel.modus_ponens(implied, kernel.assume(event)), index, domain)
    inclusion = kernel.at_every_outcome(kernel.discharge(event, each), over)
    known = inner.context.knowing(below, axiom_over("expect_indicator", over, A=vanishes))
    rest = goal.side(eq(expect(1 - term, over), 1 - mean), inner.context)
    chance = rest and goal.side(pr(vanishes, over) <= 1 - values[0], known.knowing(rest))
    if chance is None:
        return
    context = goal.context.knowing(kernel.generalise(chance, index, domain))
    count = domain.args[1] if domain.op == "range" else node("card", domain)
    if power := goal.prove(product.statement.args[1] <= (1 - values[0]) ** count, context):
        goal.view.add(
            product, kernel.modus_ponens(axiom_over("pr_monotone", over, A=event, B=every), inclusion)
        )
        yield power


def _facts_on(goal: Goal, mean: Term) -> list[Term]:
    near = goal.at(mean).view
    facts = [*near.facts, *(fact.statement for fact in near.detached())]
    return [fact for fact in facts if fact.op == "eq" and fact.args[0] == mean]
