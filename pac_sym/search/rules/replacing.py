"""Putting something else in the place of a name or an operator: its meaning, its value or a known bound."""

from collections.abc import Iterator

from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.conversion import converted
from pac_sym.search.facts import has
from pac_sym.search.goal import Goal
from pac_sym.search.operators import (
    RELATIONS,
    is_frozen,
    linear_in,
    occurs_outside,
    operators,
    outside,
)
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.rules.tuples import with_entries_read
from pac_sym.search.universals import clauses
from pac_sym.shapes import atoms, is_parameter, likeness, operators_in, replace
from pac_sym.terms import ONE, PROBABILISTIC, ZERO, Template, Term, eq, fresh, is_variable
from pac_sym.theories.logic import by_logic, parts
from pac_sym.theories.rewriting import in_turn, substituted

_MAX_FACTS = 3


@rule("symbol", 3.5)
def name_against_its_kind(goal: Goal) -> Attempts:
    """A name for a mean or a supremum, set equal to another that is written out, is written out first."""
    for name, other in (goal.statement.args, goal.statement.args[::-1]) if goal.statement.op == "eq" else ():
        meaning = goal.context.meaning(name)
        if meaning is not None and meaning.op == other.op in ("expect", "sup"):
            yield (equation := goal.side(eq(name, meaning))) and goal.rewritten(equation)


@rule("symbol", -3)
def explicit_sums(goal: Goal) -> Attempts:
    """Names for sums of explicit terms need only the facts about numbers, whatever else is supposed."""
    context, calls = goal.context, [atom for atom in atoms(goal.statement) if not is_parameter(atom)]
    meanings = [context.meaning(call) for call in calls] if goal.statement.op in RELATIONS else []
    if meanings and all(
        x is not None and x.op == "sum" and all(map(is_variable, x.symbols)) for x in meanings
    ):
        laws = [context.unfolding(call) for call in calls]
        if None not in laws and not goal.guesses:
            yield goal.at(goal.statement, context.about_numbers).rewritten(*filter(None, laws))


@rule("symbol", 10.5)
def rearranged(goal: Goal) -> Attempts:
    """An equation in names at vectors is written out whole, and owes nothing to bounds at every vector."""

    def is_name(term: Term) -> bool:
        return term.op == "symbol" and term.data in goal.context.definitions and "tuple" in operators_in(term)

    def step(inner: Goal, name: Term) -> Theorem | None:
        if (meaning := inner.context.meaning(name)) is None or not (same := inner.side(eq(name, meaning))):
            return None
        read = in_turn(same, *filter(None, [with_entries_read(inner, meaning)]))
        return in_turn(read, *filter(None, [converted(inner, read.statement.args[1], is_name, step)]))

    calls = [atom for atom in atoms(goal.statement) if is_name(atom) and not is_frozen(atom)]
    if goal.statement.op != "eq" or len(calls) < 3:
        return
    idle = {
        x.fact for x in clauses(goal.context) if x.body.op in ("le", "lt") and "tuple" in operators_in(x.body)
    }
    context = goal.context
    facts, local = (
        tuple(f for f in group if f.statement not in idle) for group in (context.facts, context.local)
    )
    narrow = goal.at(goal.statement, Context(facts, local))
    if equations := list(filter(None, (step(narrow, call) for call in calls))):
        yield narrow.rewritten(*equations)


@rule("sum prod sup", 5.5, forward=True)
def supposed_values(goal: Goal) -> Attempts:
    """In the case K = m, a sum with K in its terms is the sum with m."""
    cases = (part for fact in goal.context.local for part in parts(fact) if part.statement.op == "eq")
    for case in (case for case in cases if case.statement.args[0].op == "symbol"):
        name, value = case.statement.args
        for atom in list(goal.view.seen) if not name.args and not value.args else ():
            if (
                atom.op in ("sum", "prod", "sup")
                and name.data in atom.symbols
                and not has(atom, *PROBABILISTIC)
            ):
                hole = fresh("z", atom.symbols | value.symbols)
                pattern = Template((hole,), eq(atom, replace(atom, {name: hole()})))
                if replace(atom, {name: value}) in goal.view.seen and goal.first_time("value", atom, name):
                    yield substituted(case, pattern, by_logic(eq(atom, atom)))


@rule("symbol", 21)
def definitions(goal: Goal) -> Attempts:
    """Unfold the names that stand for an operator."""
    left, right = map(atoms, goal.statement.args)
    equations: dict[Term, Theorem | None] = {}
    meanings = (goal.context.meaning(name) for name in (*left, *right))
    inner = {
        s for meaning in meanings if meaning is not None and meaning.op == "sup" for s in meaning.symbols
    }
    for name in (*left, *right):
        if name.op != "symbol" or (name in left and name in right and not operators(goal.statement)):
            continue
        if is_frozen(name) or name.data in inner:  # the other name's meaning may have to be compared with it
            continue
        if (meaning := goal.context.meaning(name)) is not None and _leads_on(goal, meaning):
            equations[name] = goal.side(eq(name, meaning))
        elif fact := next(
            (fact for fact in goal.known if _names_an_operator(goal, fact.statement, name)), None
        ):
            sides = fact.statement.args
            equations[name] = by_logic(eq(name, sides[1 - sides.index(name)]), [fact])
    if known := list(filter(None, equations.values())):
        yield goal.rewritten(*known)


def _names_an_operator(goal: Goal, statement: Term, name: Term) -> bool:
    """As Pr[Z = 1] = p does, in a goal that has an operator on the same things."""
    if statement.op != "eq" or name not in statement.args:
        return False
    meaning = statement.args[1 - statement.args.index(name)]
    subjects = {symbol for symbol in meaning.symbols if symbol.arity or symbol.sources}
    is_alike = any(not subjects.isdisjoint(atom.symbols) for atom in operators(goal.statement))
    if meaning.op == "card" and meaning.args[0].op == "setof":
        return any(total.args[0] == meaning.args[0].args[0] for total in operators(goal.statement, "sum"))
    return meaning in operators(meaning) and is_alike and meaning not in operators(goal.statement)


@rule(f"{OPERATORS} symbol", 65, safe=False)
def facts(goal: Goal) -> Attempts:
    if not goal.guesses:
        return
    options: list[tuple[float, int, int, Theorem, Term, Term]] = []
    for fact, old, new in _replacements(goal):
        claim = outside(goal.statement, {old: new})
        if operators(claim):  # arithmetic has already tried what leaves none
            options.append(
                (-likeness(*claim.args), len(operators(claim)), len(options), fact, claim, eq(old, new))
            )
    for *_, fact, claim, equation in sorted(options)[:_MAX_FACTS]:
        if fact.statement.op == "eq":
            yield goal.rewritten(by_logic(equation, [fact]), cost=1)
        else:
            yield goal.via(claim, fact, cost=1)


@rule("sum", 22)
def weights(goal: Goal) -> Attempts:
    """Against a weighted sum, a constant is that constant times the sum of the weights."""
    sums = linear_in(goal.statement, _is_sum)
    known = {fact.statement: fact for fact in (*goal.context.facts, *goal.known)} if sums else {}
    for fact in known:
        total = next(
            (side for side in fact.args if side.op == "sum" and side.args[0] == sums[0].args[0]), None
        )
        if fact.op in ("eq", "le") and ONE in fact.args and total is not None and total not in sums:
            weighted = goal.statement.with_args(*(_weighted(side, total) for side in goal.statement.args))
            if weighted != goal.statement and not any(
                map(operators, operators(weighted).keys() - {*sums, total})
            ):
                yield goal.via(weighted, known[fact])


def _is_sum(term: Term) -> bool:
    return term.op == "sum"


def _weighted(term: Term, total: Term) -> Term:
    if not linear_in(term, _is_sum):
        return term if term == ZERO else term * total
    if term.op in ("add", "sub"):
        return term.with_args(*(_weighted(arg, total) for arg in term.args))
    if _is_sum(term):
        return term
    return term.with_args(*(_weighted(arg, total) if linear_in(arg, _is_sum) else arg for arg in term.args))


def _leads_on(goal: Goal, meaning: Term) -> bool:
    deeper = (goal.context.meaning(atom) for atom in atoms(meaning))
    is_count = meaning.op == "card" and meaning.args[0].op == "setof"
    return (
        is_count
        or bool(operators(meaning))
        or any(inner is not None and _leads_on(goal, inner) for inner in deeper)
    )


def _replacements(goal: Goal) -> Iterator[tuple[Theorem, Term, Term]]:
    wanted = atoms(goal.statement)
    for fact in goal.known:
        statement = fact.statement
        for position, old in enumerate(statement.args if statement.op in RELATIONS else ()):
            new = statement.args[1 - position]
            if (
                not old.symbols
                or is_frozen(old)
                or not operators(statement)
                or not occurs_outside(goal.statement, old)
            ):
                continue
            if statement.op == "eq":
                is_folding = goal.context.meaning(new) == old and not occurs_outside(goal.statement, new)
                if goal.context.meaning(old) != new and not is_folding:
                    yield fact, old, new
            elif new.symbols and wanted.get(old) == frozenset({2 * position - 1}):
                yield fact, old, new
