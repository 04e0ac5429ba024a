"""The conditions of the rule that a step plainly applies, where the text does not state them.

They are offered only to a step that the stated facts neither prove nor put in doubt.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.qualities import of_numbers
from pac_sym.elaborate.shapes import (
    for_all,
    has_op,
    has_opaque,
    is_bound,
    is_probabilistic,
    symbols_of,
)
from pac_sym.judge.provisos.citations import MEANS, cited
from pac_sym.judge.provisos.densities import of_densities
from pac_sym.judge.provisos.functions import earlier_values, of_functions
from pac_sym.judge.provisos.gradients import of_gradients
from pac_sym.judge.provisos.parts import (
    Proviso,
    ghosts_in,
    guesses,
    signs_in,
    variables_in,
    with_a_range,
)
from pac_sym.judge.provisos.sizes import of_sizes
from pac_sym.judge.provisos.tails import of_tails
from pac_sym.judge.selection import bearing_on
from pac_sym.latex import symbol_text, to_text
from pac_sym.reading.formulas.opaque import atom_kind
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import factors, fingerprint, is_numeric, offset_of
from pac_sym.terms import (
    BINDERS,
    EVERY,
    INTEGERS,
    ONE,
    Sort,
    Symbol,
    Term,
    TermError,
    always,
    bind,
    body_at,
    conjuncts,
    eq,
    expect,
    forall,
    fresh,
    integer_literal,
    is_variable,
    node,
)
from pac_sym.theories.domains import start_of

_MAX_LAPSED = 3


def of_means(step: Obligation, facts: Sequence[Fact], known: Sequence[Fact]) -> list[Fact]:
    """`facts` bear on the step, and `known` are all those in force."""
    goal = step.goal()
    meanings = [fact.said for fact in facts if fact.head is not None and fact.head.symbols <= goal.symbols]
    index = fresh("i", symbols_of([goal, *meanings]))
    parts = list(dict.fromkeys(part for term in (goal, *meanings) for part in term.subterms()))
    found: list[Proviso] = []
    of_chance = (
        _signs(step, facts),
        _independence(parts, index, step.is_hinted) if step.speaks_of_independence else (),
        of_tails(step, facts, index),
        _random_signs([goal, *meanings], facts, index),
        _histories(goal, index),
        _series(parts, index),
        _bits(parts, facts, index),
        _moments(parts, facts, index),
        _at_every_outcome(goal, facts),
        _lapsed(step, known),
    )
    for offered in (
        of_densities(goal),
        of_sizes(step, facts),
        *(of_chance if is_probabilistic(goal) else ()),
    ):
        with suppress(TermError):
            found += offered
    own = {fingerprint(goal), fingerprint(step.claim)}
    if step.claim.op == "eq":
        own.add(fingerprint(step.claim.with_args(*step.claim.args[::-1])))
    # That a cited result applies is one thing to check, and what it then says is the step.
    found = [(said, text) for said, text in found if fingerprint(said) not in own]
    return [
        *guesses(found),
        *of_functions(step, known),
        *of_gradients(step, known),
        *earlier_values(step, known),
        *cited(step, known),
    ]


def _signs(step: Obligation, facts: Sequence[Fact]) -> Iterator[Proviso]:
    """The λ of e^(λX) and the level t of a tail are positive, if the text gives them no range."""
    parts = list(step.claim.subterms())
    events = [p.args[0] for p in parts if p.op == "pr" and p.args[0].op in ("le", "lt")]
    scaled = {p.args[p.op == "div"] for p in parts if p.op in ("div", "pow")}
    scaled |= {p.args[0] for p in scaled if p.op == "pow"}
    names = [side for event in events for side in event.args if side in scaled]
    if has_op(step.claim, ("pr", "sup")):
        names += (f for p in parts if p.op == "exp" and p.sources for f in factors(p.args[0]))
    ranged = [f.said for f in facts if is_numeric(f.said) or is_bound(f.said)]
    for x in names:
        if x.op == "symbol" and is_variable(x.data) and not any(x.data in said.symbols for said in ranged):
            declaration = step.scope.declaration(x.data.name)
            if not (declaration.is_free or declaration.is_arbitrary):
                yield x > 0, to_text(x > 0)


def _independence(parts: Sequence[Term], index: Symbol, is_hinted: bool) -> Iterator[Proviso]:
    """Of the terms of a sum or a product; and of two factors under a mean, if the author gives a reason."""
    for part in parts:
        if part.op in ("sum", "prod", "forall") and not part.args[0].loose and not part.args[0].sources:
            found = variables_in(body_at(part, index()))
            members = [x for x in found if index in x.symbols]
            if 0 < len(members) <= 2 and members == found and not any(x.loose for x in members):
                if all(x.sort is Sort.NUMBER and x.args == (index(),) for x in members):
                    draw = node("pair", *members) if len(members) == 2 else members[0]
                    text = f"the {to_text(draw)} are independent"
                    yield bind("independent", index, part.args[0], draw), text
                elif [x.sort for x in members] == [Sort.TRUTH]:
                    text = f"the events {to_text(members[0])} are independent"
                    yield bind("independent", index, part.args[0], node("indicator", members[0])), text
        elif is_hinted and part.op in ("expect", "pr") and not part.loose and part.data == EVERY:
            body = part.args[0]
            pieces = conjuncts(body) if part.op == "pr" else factors(body)
            groups = sorted(filter(None, map(variables_in, pieces)), key=len)
            is_closed = not any(x.loose for group in groups for x in group)
            if len(groups) == 2 and set(groups[0]).isdisjoint(groups[1]) and is_closed:
                first, second = map(_jointly, groups)
                text = " is independent of ".join(", ".join(map(to_text, group)) for group in groups)
                yield node("independent_of", first, second), text


def _random_signs(terms: Sequence[Term], facts: Sequence[Fact], index: Symbol) -> Iterator[Proviso]:
    """Random σᵢ in a sum, if the text gives them no range, or only that of signs. Then z′ is a copy of z."""
    signed = symbols_of(fact.said for fact in facts if _is_a_sign(fact.said))
    signs = {symbol for term in terms for symbol in signs_in(term)} - (with_a_range(facts) - signed)
    totals = (p for term in terms for p in term.subterms() if p.op == "sum" and p.args[0].op == "range")
    found = (
        (t.args[0], s) for t in totals if not t.args[0].loose for s in sorted(signs & t.symbols, key=repr)
    )
    for domain, symbol in islice(found, 1):
        x = symbol(index(), style="subscript")
        text = f"the {to_text(x)} are independent fair signs"
        for said in of_numbers(frozenset({"signs"}), [x]):
            said = for_all([index], [], said)
            yield always(said) if said.sources else said, text
        yield bind("independent", index, domain, x), text
        for pair in ghosts_in(terms[0]).items():
            copy, z = (sample(index(), style="subscript") for sample in pair)
            text = f"the {to_text(z)} are independent, and so are the {to_text(copy)}, with the same law"
            yield from ((bind("independent", index, domain, each), text) for each in (z, copy))
            yield forall(index, domain, node("same_law", z, copy)), text


def _is_a_sign(said: Term) -> bool:
    return said.op == "or" and {integer_literal(case.args[-1]) for case in said.args} == {1, -1}


def _series(parts: Sequence[Term], index: Symbol) -> Iterator[Proviso]:
    """What lets a mean be taken term by term."""
    for mean in (part for part in parts if part.op == "expect" and not part.loose):
        if (total := mean.args[0]).op == "sum" and start_of(total.args[0]) is not None:
            size = mean.with_args(node("abs", body_at(total, index())))
            words = "the means of the absolute values of the terms have a finite sum"
            yield bind("summable", index, total.args[0], size), words


def _bits(parts: Sequence[Term], facts: Sequence[Fact], index: Symbol) -> Iterator[Proviso]:
    """An X of which Pr[X = 1] is given is 0 or 1."""
    chances = (side for f in facts if f.said.op == "eq" for side in f.said.args if side.op == "pr")
    tests = {x.args[0].args[0].data for x in chances if x.args[0].op == "eq" and x.args[0].args[1] == ONE}
    averaged = {x.data for part in parts if part.op == "expect" for x in variables_in(part.args[0])}
    for symbol in sorted(tests & averaged - with_a_range(facts), key=repr):
        x = symbol(*[index()] * symbol.arity, style="subscript" * symbol.arity)
        yield always(for_all([index][: symbol.arity], [], eq(x, 0) | eq(x, 1))), f"{to_text(x)} is 0 or 1"


def _jointly(variables: Sequence[Term]) -> Term:
    first = node("indicator", variables[0]) if variables[0].sort is Sort.TRUTH else variables[0]
    return node("pair", first, _jointly(variables[1:])) if variables[1:] else first


def _histories(goal: Term, index: Symbol) -> Iterator[Proviso]:
    """What a step takes out of a mean given the history up to some time is known by then."""
    means = [part for part in goal.subterms() if part.op == "expect_given" and not part.loose]
    for mean in means:
        value, given = mean.args
        if (time := _time_of(given)) is None:
            continue
        inside = {x.data for x in variables_in(value)}
        base, offset = offset_of(time)
        for x, last in _beside_means(goal):
            own, shift = offset_of(last)
            if x.data not in inside or own != base or x == value:
                continue
            name = "the past" if has_opaque(given) else to_text(given)
            # An iterate is computed before the round that has its index.
            if shift <= offset + x.data.name[0].islower():
                each = x.with_args(*(index() if arg.loose or arg == last else arg for arg in x.args))
                known = node("function_of", each, given, over=mean.data)
                text = f"{symbol_text(x.data.name)} up to time {to_text(last)} is known, given {name}"
                if x.loose:
                    yield forall(index, INTEGERS, (index() <= last) >> known), text
                else:
                    yield node("function_of", x, given, over=mean.data), text


def _time_of(given: Term) -> Term | None:
    """The k of Fₖ, of Eₖ and of X₁, …, Xₖ."""
    if given.op == "tuple" and given.args[0].op == "range":
        return given.args[0].args[1]
    is_history = given.op == "symbol" and len(given.args) == 1
    is_history = is_history and (atom_kind(given.data) == "past" or given.data.name[0] in "FGH")
    return given.args[0] if is_history else None


def _beside_means(term: Term, last: Term | None = None) -> Iterator[tuple[Term, Term]]:
    """The members of random sequences outside conditional means, each with the last time that it has."""
    if term.op == "expect_given":
        return
    if term.op == "symbol" and term.data.sources and term.args and not term.args[0].sources:
        time = term.args[0]
        if not term.loose:
            yield term, time
        elif last is not None and len(term.args) == 1 and not time.args:
            yield term, last
    if term.op in BINDERS:
        is_timed = term.args[0].op == "range" and not term.args[0].loose
        last = term.args[0].args[1] if is_timed else last
    for arg in term.args:
        yield from _beside_means(arg, last)


def _moments(parts: Sequence[Term], facts: Sequence[Fact], index: Symbol) -> Iterator[Proviso]:
    """μ and σ² are the mean and the variance of the one variable, and μ_X is the mean of X."""
    found = (x for part in parts if part.op == "expect" for x in variables_in(part.args[0]))
    variables = {x.data for x in found if x.sort is Sort.NUMBER and len(x.args) < 2}
    tied = symbols_of(fact.said for fact in facts if fact.said.op == "eq" and fact.is_setting)
    for name in (p for p in parts if p.op == "symbol" and not p.sources and p.data not in tied):
        spelling = spelling_for(name.data.name)
        own = [x for x in variables if spelling.subscripts in ((), (x.name,))]
        if spelling.base in ("mu", "sigma") and len(own) == 1 and len(name.args) <= own[0].arity:
            x, value = (s(*[index()] * s.arity, style="subscript" * s.arity) for s in (own[0], name.data))
            said = (
                eq(expect(x), value) if spelling.base == "mu" else eq(expect((x - expect(x)) ** 2), value**2)
            )
            yield for_all([index] * len(x.args), [], said), to_text(said)


def _at_every_outcome(goal: Term, facts: Sequence[Fact]) -> Iterator[Proviso]:
    """A formula or a range that was claimed for a variable, in a step about the mean of that variable.

    So does what describes a learner: where its output lies, and how that fares on the sample.
    """
    outputs = {x.data for part in goal.subterms() if part.op == "symbol" for x in part.args if x.sources}
    meanings = (f.said for f in facts if f.head is not None and not f.head.symbols.isdisjoint(goal.symbols))
    random = {symbol for symbol in symbols_of([goal, *meanings]) if symbol.sources}
    for fact in (fact for fact in facts if not random.isdisjoint(fact.said.symbols)):
        is_apt = fact.kind == "claim" and (fact.head is not None or is_bound(fact.said))
        if fact.is_hypothesis and not outputs.isdisjoint(fact.said.symbols):
            is_apt = fact.said.op == "member" or any(s.sources for s in fact.said.symbols - outputs)
        if is_apt and fact.may_hold_always and fact.statement.sources and not goal.sources:
            yield always(fact.statement), f"line {fact.line} holds at every outcome: {fact.text}"


def _lapsed(step: Obligation, known: Sequence[Fact]) -> Iterator[Proviso]:
    """The values that an earlier part of the text gave the means of the step's variables."""
    named = {fact.head for fact in known if fact.head is not None}
    values = [
        fact
        for fact in step.scope.lapsed
        if fact.said.op == "eq" and fact.head not in named and has_op(fact.said, MEANS)
    ]
    for fact in bearing_on([step.claim], values)[-_MAX_LAPSED:]:
        yield fact.statement, f"line {fact.line} still holds: {fact.text}"
