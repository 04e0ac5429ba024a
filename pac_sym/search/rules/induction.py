"""Induction: on the upper limit of a sum, along a recurrence, and where the base and the step are known."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import permutations, product
from typing import NamedTuple

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS, linear_in, operators, outside
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.rules.ranges import over_ranges, tidy, without_last
from pac_sym.search.rules.spelling import same
from pac_sym.search.universals import (
    COUNTER,
    Clause,
    Values,
    clauses,
    fits,
    instance,
    is_counter,
    least_of,
    plus,
    tidied,
)
from pac_sym.shapes import atoms, fingerprint, offset_of, operators_in, replace
from pac_sym.terms import (
    INTEGERS,
    REALS,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    conjunction,
    conjuncts,
    eq,
    forall,
    fresh,
    is_integer,
    is_variable,
    lift,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.induction import induction_between
from pac_sym.theories.logic import by_logic, cut
from pac_sym.theories.rewriting import substituted

_MAX_TRIED = 2


class _Recurring(NamedTuple):
    """A function that a clause has at several offsets of one index, in one place."""

    clause: Clause
    function: Symbol
    place: int
    first: Term | None  # the least argument of which the clause speaks
    order: int


@rule("sum prod", 72, "induction", safe=False)
def on_the_limit(goal: Goal) -> Attempts:
    return _on_the_limit(goal)


@rule("sum", 14.7, "induction")
def on_uneven_limits(goal: Goal) -> Attempts:
    """For sums of given terms that end at n and at n − 1, as under Pascal's rule."""
    sums = over_ranges(goal.statement)
    if len({total.args[0] for total in sums}) > 1 and len(sums) > 2 and _is_explicit(goal.statement):
        yield from _on_the_limit(goal)


@rule("sum", 14.8, "induction", safe=False)
def on_partial_sums(goal: Goal) -> Attempts:
    """For a sum whose terms have the partial sums of another, as in Σ bₜ/√(b₁ + … + bₜ) ≤ 2√(Σ bₜ)."""
    for outer, inner in permutations(over_ranges(goal.statement), 2):
        first, last = outer.args[0].args
        is_nested = outer.args[0] == inner.args[0] and "sum" in operators_in(outer.args[1])
        if is_nested and (n := _variable(last)) is not None and inner in body_at(outer, n()).subterms():
            yield _by_induction(goal, n, first, goal.statement, partial(_with_its_sign, inner))


def _with_its_sign(total: Term, step: Goal, k: Symbol) -> Theorem | None:
    before = total.with_args(node("range", total.args[0].args[0], k()), total.args[1])
    sign = step.prove(0 < before) or step.prove(0 <= before)
    if sign is None or None in (peeled := _peeled(step, k)):
        return None
    return step.at(step.statement, step.context.knowing(sign)).rewritten(*filter(None, peeled))


def _is_explicit(claim: Term) -> bool:
    return not any(symbol.arity for symbol in claim.symbols)


def _on_the_limit(goal: Goal) -> Attempts:
    for n, start in list(dict.fromkeys(_limits(goal)))[:_MAX_TRIED]:
        if goal.side(start <= n()) is None:  # the range may be empty
            start = plus(start, -1)
        yield _by_induction(goal, n, start, goal.statement, lambda step, k: step.close(*_peeled(step, k)))


@rule(f"{OPERATORS} symbol at", 17.7, "induction")
def along_a_recurrence(goal: Goal) -> Attempts:
    """With two rounds in the claim if the recurrence has three, and for every value of a second argument."""
    known = [found for clause in reversed(clauses(goal.context)) for found in _recurring(clause)]
    known = [each for each in known if goal.guesses or each.function not in goal.context.definitions]
    plans = {
        (n, start): (recurring, call) for recurring in known for n, start, call in _rounds(goal, recurring)
    }
    for (n, start), (recurring, call) in list(plans.items())[:_MAX_TRIED]:
        claim = goal.statement
        others = [
            x for x in known if x.clause == recurring.clause and x.function == call.data and x != recurring
        ]
        if others and (m := _variable(call.args[others[0].place])) not in (None, n):
            yield _for_every(goal, n, start, m, others[0])
        elif recurring.order > 1:
            both = _by_induction(
                goal, n, plus(start, 1), substitute(claim, {n: n() - 1}) & claim, partial(_along, recurring)
            )
            yield both and kernel.regroup(claim, both)
        else:
            yield _by_induction(goal, n, start, claim, partial(_along, recurring))


def _by_induction(
    goal: Goal, n: Symbol, start: Term, claim: Term, onwards: Callable[[Goal, Symbol], Theorem | None]
) -> Theorem | None:
    if (
        is_counter(goal.context, n())
        or n in start.symbols
        or goal.side(is_integer(n()) & (start <= n())) is None
    ):
        return None
    k = fresh("k", goal.context.symbols | claim.symbols)
    if (first := _neatly(goal, substitute(claim, {n: start}))) is None:
        return None
    goal.note_progress()
    given = _before(k, start, n(), substitute(claim, {n: k()}))
    if (step := onwards(goal.at(substitute(claim, {n: k() + 1}), goal.context.supposing(given)), k)) is None:
        return None
    law = induction_between(a=start, b=n(), P=Template((n,), claim))
    return goal.use(law, first, kernel.generalise(kernel.discharge(given, step), k, REALS))


def _before(k: Symbol, start: Term, end: Term, claim: Term) -> Term:
    return is_integer(k()) & (start <= k()) & (k() + 1 <= end).styled(COUNTER) & claim


def _neatly(goal: Goal, claim: Term) -> Theorem | None:
    """The claim, by way of its spelling with a(1) for a(0 + 1)."""
    proof = goal.prove(tidied(claim), cost=goal.guesses)
    if proof is None or proof.statement == claim:
        return proof
    return (link := same(goal, claim, proof.statement)) and by_logic(claim, [proof, link])


def _peeled(step: Goal, k: Symbol) -> list[Theorem | None]:
    """Each sum that has grown gives up its last term."""
    longer = [atom for atom in over_ranges(step.statement) if k() + 1 in atom.args[0].args[1].subterms()]
    return [without_last(step, atom, outside(atom.args[0].args[1], {k() + 1: k()})) for atom in longer]


def _by_search(step: Goal, k: Symbol) -> Theorem | None:
    """A weight such as γ^(k + 1 − t) gives up a factor γ, so that its sum is that of the hypothesis."""
    if step.statement.op not in RELATIONS or None in (peeled := _peeled(step, k)) or not peeled:
        return step.prove(step.statement)
    equations = list(filter(None, peeled))
    for rest in [equation.statement.args[1].args[0] for equation in equations]:
        before = rest.with_args(rest.args[0], replace(rest.args[1], {k() + 1: k()}))
        powers = (
            x for x in rest.subterms() if x.op == "pow" and k in x.args[1].symbols and not x.args[0].loose
        )
        equations += filter(
            None, (step.prove(eq(rest, power.args[0] * before)) for power in list(powers)[:1])
        )
    return step.rewritten(*equations)


def _along(recurring: _Recurring, step: Goal, k: Symbol) -> Theorem | None:
    if step.statement.op == "and":  # the first half was supposed
        earlier, later = step.statement.args
        halves = [_neatly(step, earlier), _along(recurring, step.at(later), k)]
        return None if None in halves else kernel.regroup(step.statement, *filter(None, halves))
    return _through(step, recurring, k) or _by_search(step, k)


def _for_every(goal: Goal, n: Symbol, start: Term, m: Symbol, second: _Recurring) -> Theorem | None:
    """The step has two cases: m is least, or else the bound is shown to obey the recurrence."""
    least = lift(0) if second.first is None else second.first
    claim = forall(m, bind("setof", m, INTEGERS, least <= m()), goal.statement)
    fact = goal.context.by_statement[second.clause.fact]

    def onwards(step: Goal, k: Symbol) -> Theorem | None:
        j, body, context = step.inside(step.statement)
        at_least, above = eq(least, j()), is_integer(j()) & (plus(least, 1) <= j())
        edge = _neatly(step, substitute(body, {j: least}))
        inner = edge and _through(step.at(body, context.supposing(above)), second, k, fact)
        cases = inner and step.side(at_least | above, context)
        if not (edge and inner and cases):
            return None
        edge = kernel.discharge(at_least, substituted(kernel.assume(at_least), Template((j,), body), edge))
        each = by_logic(body, [cases, edge, kernel.discharge(above, inner)])
        return kernel.generalise(each, j, step.statement.args[0])

    every = _by_induction(goal.at(claim, _without(goal.context, fact.statement)), n, start, claim, onwards)
    return every and goal.use(kernel.specialise(every, m()))


def _through(goal: Goal, recurring: _Recurring, k: Symbol, fact: Theorem | None = None) -> Theorem | None:
    """Put the recurrence in the place of the function, and the hypothesis's bounds in the place of that."""
    clause, variables = recurring.clause, recurring.clause.variables
    calls = [side for side in goal.statement.args if side.data == recurring.function]
    for call, (latest, _) in product(
        calls, permutations(clause.body.args) if clause.body.op in RELATIONS else ()
    ):
        values: Values = {}
        if not fits(latest, call, variables, values) or len(values) < len(variables):
            continue
        if (unfolded := instance(goal, clause, values, fact)) is None:
            continue
        neat = tidy(goal, unfolded)
        value = neat.statement.args[1 - clause.body.args.index(latest)]
        earlier = [atom for atom in atoms(value) if atom.data == recurring.function]
        known = {x: bound for x in earlier if (bound := _supposed(goal, x, k))}
        position = 1 - goal.statement.args.index(call)
        bounds = {x: bound.statement.args[position] for x, bound in known.items()}
        if not earlier or len(known) < len(earlier):
            continue
        claim = outside(goal.statement, {call: outside(value, bounds)})
        same_call = kernel.congruence(call, tidied(call))
        link = goal.at(goal.statement, _without(goal.context, clause.fact)).close(
            kernel.assume(claim), neat, same_call, *known.values()
        )
        proof = link and _by_search(goal.at(claim), k)
        return link and proof and cut(link, proof)
    return None


def _supposed(goal: Goal, call: Term, k: Symbol) -> Theorem | None:
    """What the hypothesis of the induction says of the call."""
    for fact in (x for x in reversed(goal.context.local) if k in x.statement.symbols):
        if fact.statement.op == "forall":
            index, body = open_binder(fact.statement, call.symbols)
            values: Values = {}
            is_apt = any(fits(tidied(side), call, {index}, values) for side in body.args) and values
            found = goal.use(kernel.specialise(fact, values[index])) if is_apt else None
        else:
            found = fact if fact.statement.op in RELATIONS else None
        if found and call in tidied(found.statement).args:
            return tidy(goal, found)
    return None


def _without(context: Context, fact: Term) -> Context:
    """Its instances would be many, and the one that is needed is at hand."""
    return Context(tuple(x for x in context.facts if x.statement != fact), context.local)


def _variable(term: Term) -> Symbol | None:
    """n, for n + 1."""
    base, _ = offset_of(term)
    return base.data if base is not None and base.op == "symbol" and is_variable(base.data) else None


def _limits(goal: Goal) -> Iterator[tuple[Symbol, Term]]:
    """Each variable that counts terms, with its least useful value."""
    for atom in over_ranges(goal.statement):
        first, last = atom.args[0].args
        if (n := _variable(last)) is not None and _is_closed_form(goal.statement, n):
            yield n, plus(first, -offset_of(last)[1])


def _is_closed_form(claim: Term, n: Symbol) -> bool:
    """Whether no summand or event has n, and n is on both sides unless the terms are written out."""
    found = operators(claim)
    is_inside = any(atom.op not in ("sum", "prod") or n in atom.args[1].symbols for atom in found)
    is_linear = set(linear_in(claim, found.__contains__)) == set(found)
    return (
        is_linear and not is_inside and (_is_explicit(claim) or all(n in side.symbols for side in claim.args))
    )


@lru_cache(maxsize=5_000)
def _recurring(clause: Clause) -> list[_Recurring]:
    found = []
    for index, domain in clause.binders:
        offsets: dict[tuple[Symbol, int], set[int]] = {}
        for call in (part for part in clause.body.subterms() if part.op == "symbol"):
            for place, (base, offset) in enumerate(map(offset_of, call.args)):
                if base == index():
                    offsets.setdefault((call.data, place), set()).add(offset)
        least = least_of(domain)
        found += [
            _Recurring(
                clause,
                function,
                place,
                None if least is None else plus(least, min(steps)),
                max(steps) - min(steps),
            )
            for (function, place), steps in offsets.items()
            if len(steps) > 1
        ]
    return found


def _rounds(goal: Goal, recurring: _Recurring) -> Iterator[tuple[Symbol, Term, Term]]:
    """Each variable at which the goal takes the function, with where that may start, and the call."""

    def calls(statement: Term) -> list[Term]:
        return [
            x
            for x in statement.subterms()
            if x.data == recurring.function and not x.args[recurring.place].loose
        ]

    rounds = {call.args[recurring.place]: call for call in calls(goal.statement)}
    for last, call in rounds.items():
        if (n := _variable(last)) is None or (
            not goal.guesses and {plus(last, 1), plus(last, -1)} & rounds.keys()
        ):
            continue
        is_shared = all(call in side.subterms() for side in goal.statement.args)
        if (is_shared and goal.guesses < 2) or (call.loose and not goal.guesses):
            continue  # such a claim is nearly always about that round alone
        names = (
            x for x in goal.statement.subterms() if x.op == "symbol" and x.data in goal.context.definitions
        )
        if any(n in goal.context.definitions[x.data].body.symbols for x in names):
            continue  # the claim at another n would still have this n inside the name
        stated = (x.args[recurring.place] for fact in goal.context.by_statement for x in calls(fact))
        starts = [
            *(x for x in rounds if n not in x.symbols),
            recurring.first,
            *(x for x in stated if not x.symbols),
        ]
        yield from ((n, plus(start, -offset_of(last)[1]), call) for start in starts if start is not None)


@rule(f"{OPERATORS} symbol at member", 8, "induction")
def from_a_known_step(goal: Goal) -> Attempts:
    """A fact says that P(k) gives P(k + 1). That is used at each value where P speaks of the goal's terms."""
    for fact in goal.context.by_statement:
        if (
            fact.op != "forall"
            or (claim := _passed_on(fact)) is None
            or (start := least_of(fact.args[0])) is None
        ):
            continue
        (index,), body = claim.parameters, claim.body
        variables = sorted((s for s in goal.statement.symbols if is_variable(s)), key=lambda s: s.name)
        ends = {
            end: tidied(substitute(body, {index: end}))
            for n in variables
            if not is_counter(goal.context, n())
            for end in (n(), n() + 1, n() - 1)
        }
        wanted = [end for end, statement in ends.items() if _speaks_of(statement, goal.statement, end)]
        for end in wanted[:_MAX_TRIED]:
            law = induction_between(a=start, b=end, P=claim)
            if goal.side(conjunction(conjuncts(law.statement.args[0])[:3])) and (
                first := _neatly(goal, substitute(body, {index: start}))
            ):
                step = _known_step(goal, fact, claim, start, end)
                if result := step and goal.use(law, first, step):
                    yield tidy(goal, result)


@lru_cache(maxsize=5_000)
def _passed_on(fact: Term) -> Template | None:
    """P, for a fact that has P(k) among its conditions and P(k + 1) among its conclusions."""
    if fact.args[1].op != "implies":
        return None
    index, body = open_binder(fact)
    conditions = []
    while body.op == "implies":
        conditions += conjuncts(body.args[0])
        body = body.args[1]
    shown = set(map(fingerprint, conjuncts(body)))
    kept = [
        x
        for x in conditions
        if index in x.symbols and fingerprint(substitute(x, {index: index() + 1})) in shown
    ]
    return Template((index,), conjunction(kept)) if kept else None


def _speaks_of(statement: Term, subject: Term, end: Term) -> bool:
    ours, theirs = (
        {x for x in term.subterms() if x.args and x.symbols >= end.symbols and x.op not in ("add", "sub")}
        for term in (statement, subject)
    )
    return bool(ours & theirs) or any(
        end in x.args and any(y.data == x.data and end in y.args for y in theirs)
        for x in ours
        if x.op == "symbol"
    )


def _known_step(goal: Goal, fact: Term, claim: Template, start: Term, end: Term) -> Theorem | None:
    k = fresh("k", goal.context.symbols | goal.statement.symbols)
    now, then = (substitute(claim.body, {claim.parameters[0]: value}) for value in (k(), k() + 1))
    given = _before(k, start, end, now)
    step = goal.at(then, goal.context.supposing(given))
    theorem: Theorem | None = kernel.specialise(goal.context.by_statement[fact], k())
    while theorem and theorem.statement.op == "implies":
        theorem = step.use(theorem)
    if theorem is None:
        return None
    shown = {fingerprint(part): part for part in conjuncts(theorem.statement)}
    links = [same(step, part, shown[fingerprint(part)]) for part in conjuncts(then)]
    if None in links:
        return None
    return kernel.generalise(
        kernel.discharge(given, by_logic(then, [theorem, *filter(None, links)])), k, REALS
    )
