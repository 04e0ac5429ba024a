"""A relation that is linear in means, or in sums, holds if it holds at each outcome, or for each term."""

from __future__ import annotations

from itertools import permutations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.linearity import Mean, MissingCondition, Sum, range_of
from pac_sym.search.operators import RELATIONS, count_of, linear_in, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.values import runs_over_values
from pac_sym.shapes import (
    LARGER,
    SMALLER,
    atoms,
    fingerprint,
    is_random,
    matched,
    operators_in,
)
from pac_sym.terms import (
    ONE,
    ZERO,
    Sort,
    Term,
    body_at,
    eq,
    member,
)
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import family, parts


@rule("pr expect sum", 26)
def pointwise(goal: Goal) -> Attempts:
    """This is also the inequalities of Markov, Chebyshev and Chernoff, and the union bound for few events."""
    found = linear_in(goal.statement, lambda atom: range_of(atom) is not None)
    for over in dict.fromkeys(filter(None, map(range_of, found))):
        kinds = {atom.op for atom in found}
        is_two_sided = all(operators(side) for side in goal.statement.args) or {ZERO, ONE} & set(
            goal.statement.args
        )
        has_values = any(map(runs_over_values, found))
        is_union_bound = kinds >= {"pr", "sum"} and not has_values
        is_apt = is_two_sided or has_values or kinds == {"expect"}
        if goal.statement.op != "lt" and not is_union_bound and is_apt:
            yield Mean(goal, over).prove()


@rule("expect symbol", 6.5)
def from_a_pointwise_fact(goal: Goal) -> Attempts:
    """Where a fact relates the very variables whose means the goal compares, that comes before all else."""
    meanings = {name: goal.context.meaning(name) for name in atoms(goal.statement)}
    named = {name: mean for name, mean in meanings.items() if mean is not None and mean.op == "expect"}
    claim = outside(goal.statement, named)
    means = linear_in(claim, lambda atom: atom.op == "expect")
    wanted = {atom for mean in means for atom in atoms(mean.args[0]) if atom.sources}
    if claim.op == "lt" or len(wanted) < 2:
        return
    facts = (fact for fact in goal.context.by_statement if fact.op in RELATIONS and fact.sources)
    if any(wanted <= atoms(fact).keys() for fact in facts) or _has_an_instance(goal, means):
        equations = [goal.side(eq(name, mean)) for name, mean in named.items()]
        proof = Mean(goal.at(claim), means[0].data).prove()
        yield goal.close(proof, *equations) if named else proof


def _has_an_instance(goal: Goal, means: list[Term]) -> bool:
    """Whether a fact for every outcome and index has the arguments of two means, at some index."""
    sides = {mean.args[0] for mean in means}
    surely = (fact.args[0] for fact in goal.context.by_statement if fact.op == "always" and len(sides) == 2)
    indices = [s() for s in goal.statement.symbols if not s.arity and s.sort is Sort.NUMBER]
    general = (fact for fact in surely if fact.op == "forall")
    return any(sides <= set(body_at(fact, index).subterms()) for fact in general for index in indices)


@rule("expect", 20.2, forward=True)
def in_known_means(goal: Goal) -> Attempts:
    """The mean of a combination of terms whose own means the goal has. It need not look inside them."""
    means = operators(goal.statement, "expect") if goal.statement.op in RELATIONS else {}
    for mean in means:
        random = (atom for atom in atoms(mean.args[0]) if is_random(mean.data, atom))
        inner = {atom: mean.with_args(atom) for atom in random if atom.sort is Sort.NUMBER}
        is_apt = len(inner) > 1 and any(map(operators, inner)) and goal.first_time("known means", mean)
        if is_apt and {*map(fingerprint, inner.values())} <= {
            *map(fingerprint, (*means, *goal.view.known_atoms("expect")))
        }:
            yield Mean(goal.at(eq(mean, outside(mean.args[0], inner))), mean.data).prove()


@rule("sum", 7.5)
def from_a_termwise_fact(goal: Goal) -> Attempts:
    """Likewise where a fact for each index has all the terms of the sums, and some of them are sums too."""
    sums = linear_in(goal.statement, lambda atom: atom.op == "sum")
    if len(sums) < 2 or len({total.args[0] for total in sums}) > 1 or goal.statement.op != "le":
        return
    index, _, _ = goal.inside(sums[0])
    wanted = {atom for total in sums for atom in operators(body_at(total, index()))}
    for fact in (fact for fact in goal.context.by_statement if fact.op == "forall" and wanted):
        each = body_at(fact, index())
        if wanted <= atoms(each.args[1] if each.op == "implies" else each).keys():
            yield Sum(goal, sums[0]).prove()
            return


@rule("sum", 19)
def termwise(goal: Goal) -> Attempts:
    found = linear_in(goal.statement, lambda atom: atom.op == "sum")
    if (
        len({atom.args[0] for atom in found}) == 1
        and not _is_a_row(goal, found)
        and (goal.guesses > 1 or not _counts_a_part(goal, found))
        and not operators(goal.statement, "pr")
        and (len(found) > 1 or not operators(goal.statement, "prod"))
    ):
        yield Sum(goal, found[0]).prove()


def from_each(goal: Goal, example: Term, each: Theorem) -> Theorem | None:
    """The goal, from its relation for each term or at each outcome, as the example is a sum or a mean."""
    linear = Sum(goal, example) if example.op == "sum" else Mean(goal, example.data)
    return linear.prove(each)


def as_one_sum(goal: Goal, term: Term, example: Term) -> Theorem | None:
    """That a sum over the domain of the example exists and equals the term, which is linear in such sums."""
    try:
        return Sum(goal, example).lifted(term)[1]
    except MissingCondition:
        return None


@rule("sum", 18.7, safe=False)
def against_a_known_sum(goal: Goal) -> Attempts:
    """Where a fact bounds another sum over the same set, it may be enough to compare the two."""
    sums = operators(goal.statement, "sum")
    if len(sums) != 1 or goal.statement.op == "eq":
        return
    ((total, signs),) = sums.items()
    for fact in reversed(goal.context.facts):
        for other, direction in (
            operators(fact.statement, "sum").items() if fact.statement.op in ("le", "lt") else ()
        ):
            if other != total and other.args[0] == total.args[0] and direction == signs:
                yield goal.via(other <= total if signs == LARGER else total <= other, fact, cost=1)


def _counts_a_part(goal: Goal, sums: list[Term]) -> bool:
    """Whether it says that some share of the events occur, which is not to say that each does."""
    least, total = goal.statement.args
    is_count = goal.statement.op != "eq" and sums == [total] and total.args[1].op == "indicator"
    return is_count and bool(least.symbols) and fingerprint(least) != fingerprint(count_of(total.args[0]))


def _is_a_row(goal: Goal, sums: list[Term]) -> bool:
    """Whether the goal sets one sum, with an outer index in its means, equal to a single term."""
    indices = {fact.statement.args[0] for fact in goal.context.local if fact.statement.op == "member"}
    means = [part for part in sums[0].subterms() if part.op == "expect" and part.loose]
    return (
        len(sums) == 1
        and goal.statement.op == "eq"
        and any(i.symbols <= m.symbols for i in indices for m in means)
    )


@rule("sum", 24)
def one_summand(goal: Goal) -> Attempts:
    """A sum of terms that are not negative is at least its term at an index of which the goal speaks."""
    for atom, signs in operators(goal.statement, "sum").items():
        others = [
            other
            for other in atoms(goal.statement)
            if other != atom and (other.op != "sum" or other.args[0] != atom.args[0])
        ]
        arguments = dict.fromkeys(arg for other in others for arg in _arguments(other))
        is_explicit = not any(symbol.arity for symbol in atom.symbols)
        if atom.args[0].op == "range" and is_explicit and len(operators(goal.statement)) == 1:
            arguments = {atom.args[0].args[0]: None}
        members = [a for a in arguments if signs == LARGER and goal.side(member(a, atom.args[0]))]
        for value in members[:1]:
            law = axiom("sum_term", I=atom.args[0], f=family(atom), a=value)
            signed = goal.prove(law.statement.args[0].args[0].args[1])
            lemma = signed and goal.use(law, signed)
            yield lemma and goal.via(outside(goal.statement, {atom: lemma.statement.args[0]}), lemma)


@rule("symbol at", 4.6)
def term_of_a_named_sum(goal: Goal) -> Attempts:
    """A weight is at most the total that a definition or a fact gives the weights."""
    meanings = (
        goal.context.meaning(name) for name, signs in atoms(goal.statement).items() if signs == LARGER
    )
    stated = (fact.args[0] for fact in goal.context.by_statement if fact.op in RELATIONS)
    for total in (*meanings, *(stated if goal.guesses else ())):
        if total is not None and total.op == "sum" and total.args[1].op in ("symbol", "at"):
            index, body, _ = goal.inside(total)
            for atom in atoms(goal.statement):
                if (value := matched(body, index(), atom)) is not None:
                    law = axiom("sum_term", I=total.args[0], f=family(total), a=value)
                    met = goal.prove(law.statement.args[0])
                    yield met and kernel.modus_ponens(law, met)


@rule("sum", 14.9)
def more_terms(goal: Goal) -> Attempts:
    """A sum over a larger set, of terms that are not negative, is at least as large."""
    sums = operators(goal.statement, "sum")
    for smaller, larger in permutations(sums, 2):
        if (
            (sums[smaller], sums[larger]) == (SMALLER, LARGER)
            and smaller.args[0] != larger.args[0]
            and (smaller.args[0].op == "range") <= (larger.args[0].op != "symbol")
        ):
            law = axiom("sum_subset", I=smaller.args[0], J=larger.args[0], f=family(larger))
            met = goal.prove(law.statement.args[0])
            for exists, lemma in [parts(kernel.modus_ponens(law, met))] if met else ():
                if "sum" in operators_in(smaller.args[1]):  # each level is as much work again
                    goal.note_progress()
                fewer = goal.at(goal.statement, goal.context.knowing(exists))
                yield fewer.via(outside(goal.statement, {larger: lemma.statement.args[0]}), lemma)


def _arguments(term: Term) -> list[Term]:
    calls = (part for part in term.subterms() if part.op in ("symbol", "at"))
    return [arg for call in calls for arg in call.args if arg.op == "symbol" and not arg.args]
