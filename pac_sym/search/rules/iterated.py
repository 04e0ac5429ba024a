"""A mean may be taken over some of its sources first."""

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import can_rescope, has
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.functions import random_symbols
from pac_sym.shapes import atoms, is_random, matched
from pac_sym.terms import EVERY, Sources, Symbol, Term, eq, expect, member, node, open_binder, shared, within
from pac_sym.theories.lemma import deduce
from pac_sym.theories.logic import applied, axiom_over, by_logic, parts
from pac_sym.theories.rewriting import by_equals

_IDEA = "Fubini’s theorem"
_MEANS = ("expect", "pr")


def value_of(mean: Term) -> Term:
    """The variable of which a mean or a probability is the mean."""
    return node("indicator", mean.args[0]) if mean.op == "pr" else mean.args[0]


def scoped(mean: Term, over: Sources) -> Term:
    return Term(mean.op, mean.args, over, mean.style)


def averaged(goal: Goal, inner: Term, over: Sources) -> Theorem | None:
    """That a mean or a probability over some sources has a mean, which is the same over them all."""
    value, both = value_of(inner), over if within(inner.data, over) else over | inner.data
    if inner.data == EVERY or (exists := goal.side(node("integrable", value, over=both))) is None:
        return None
    facts = [applied(parts(kernel.fubini(value, inner.data, both))[0], exists)]
    outer = [node("integrable", inner, over=both), expect(inner, both)]
    if inner.op == "pr":
        mean = axiom_over("expect_indicator", inner.data, A=inner.args[0])
        facts += [by_equals(term.with_args(expect(value, inner.data)), term, mean) for term in outer]
        facts.append(axiom_over("expect_indicator", both, A=inner.args[0]))
    facts += [kernel.rescope(term, over) for term in outer if both != over]
    return by_logic(scoped(outer[0], over) & eq(expect(inner, over), scoped(inner, both)), facts)


def as_one_mean(goal: Goal, mean: Term) -> Theorem | None:
    """`mean = other`, a single mean in place of a mean of means, over all sources if it can be."""
    same: Theorem | None = by_logic(eq(mean, mean))
    while same and (inner := (outer := same.statement.args[1]).args[0]).op == "expect":
        law = averaged(goal, inner, outer.data)
        same = law and by_logic(eq(mean, law.statement.args[1].args[1]), [same, law])
    if same and outer.data != EVERY and can_rescope(outer, EVERY):
        return by_logic(eq(mean, scoped(outer, EVERY)), [same, kernel.rescope(outer, EVERY)])
    return same


def _in_turn(goal: Goal, inner: Sources, cost: int) -> Theorem | None:
    """Prove the goal with its means taken over these sources first."""
    equations = []
    for atom in operators(goal.statement, *_MEANS):
        sources = shared(atom.args[0].sources, atom.data)
        is_mixed = shared(sources, inner) and not within(sources, inner) and within(inner, atom.data)
        if is_mixed and (law := averaged(goal, scoped(atom, inner), atom.data)):
            equations.append(by_logic(eq(atom, expect(scoped(atom, inner), atom.data)), [law]))
    return goal.rewritten(*equations, cost=cost) if equations else None


def _mixed(goal: Goal) -> list[frozenset[Symbol]]:
    """The random symbols of each mean of the goal that has several sources."""
    means = [a for a in operators(goal.statement, *_MEANS) if len(shared(a.args[0].sources, a.data)) > 1]
    return [random_symbols(goal.context.unfolded(atom.args[0]), EVERY) for atom in means]


@rule("expect pr", 27, _IDEA)
def some_sources_first(goal: Goal) -> Attempts:
    """Where the goal, or a fact, has a mean of the same variables over fewer sources."""
    if not (wanted := _mixed(goal)):
        return
    statements = [s for s in (goal.statement, *goal.context.by_statement) if has(s, *_MEANS)]
    inner = [
        part.data
        for statement in statements
        for part in statement.subterms()
        if part.op in _MEANS and part.sources
        if random_symbols(goal.context.unfolded(part.args[0]) if not part.loose else part.args[0], EVERY)
        in wanted
    ]
    for sources in dict.fromkeys(inner):
        yield _in_turn(goal, sources, 0)


@rule("expect pr", 66, _IDEA, safe=False)
def one_sample_first(goal: Goal) -> Attempts:
    """With the other sources held fixed, what is known for any fixed parameter applies to one sample."""
    if not (wanted := _mixed(goal)):
        return
    general = [s for s in goal.context.by_statement if s.op in ("forall", "independent")]
    samples = [
        random_symbols(
            goal.context.unfolded(part.args[-1])
            if not part.loose and part.op != "independent"
            else part.args[-1],
            EVERY,
        )
        for statement in general
        for part in statement.subterms()
        if part.op in (*_MEANS, "independent") and part.data == EVERY
    ]
    samples = [sample for sample in samples if sample and any(sample < symbols for symbols in wanted)]
    for sources in dict.fromkeys(frozenset().union(*(s.sources for s in sample)) for sample in samples):
        yield _in_turn(goal, sources, 1)


@rule("expect pr", 7, forward=True)
def held_fixed(goal: Goal) -> Attempts:
    """What holds for each fixed parameter holds at a random one, in means that leave it where it is."""
    for atom, _ in goal.aimed(*_MEANS):
        if not atom.sources or not goal.first_time("held fixed", atom):
            continue
        for fact in goal.context.facts:
            if fact.statement.op == "forall" and has(fact.statement, atom.op):
                yield from filter(None, [_at_random_value(goal, fact, atom)])


def _at_random_value(goal: Goal, fact: Theorem, atom: Term) -> Theorem | None:
    index, body = open_binder(fact.statement, goal.context.symbols | atom.symbols)
    domain, means = fact.statement.args[0], [a for a in atoms(body) if index in a.symbols and a.data == EVERY]
    values = (matched(scoped(mean, atom.data), index(), atom) for mean in means)
    value = next((value for value in values if value is not None and value.sources), None)
    if value is None or is_random(atom.data, value):
        return None
    if not all(
        mean.op in (*_MEANS, "integrable") and within(mean.args[0].sources, atom.data) for mean in means
    ):
        return None
    narrowed = [kernel.rescope(mean, atom.data) for mean in means]
    claim = outside(body, {mean: scoped(mean, atom.data) for mean in means})
    inside = kernel.assume(member(index(), domain))
    each = deduce(claim, [kernel.specialise(fact, index()), inside, *narrowed])
    return kernel.specialise(kernel.generalise(each, index, domain), value)
