"""Where a general fact is worth using, and its instance there."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import lru_cache, reduce

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.shapes import (
    atoms,
    fingerprint,
    offset_of,
    operators_in,
)
from pac_sym.terms import (
    REALS,
    DependenceError,
    Symbol,
    Term,
    body_at,
    eq,
    member,
    open_binder,
    shared,
)
from pac_sym.theories.logic import axiom_over, by_logic

_INDEX = Symbol("#index")
Place = tuple[Hashable, int]  # a function, and a position among its arguments


@lru_cache(maxsize=5_000)
def defined_by(fact: Term) -> Symbol | None:
    """The f of ∀x ∀y: f(x, y) = …"""
    count = 0
    while fact.op == "forall" and fact.args[0] == REALS:
        fact, count = fact.args[1], count + 1
    if (
        fact.op not in ("eq", "iff")
        or (head := fact.args[0]).op != "symbol"
        or head.data in fact.args[1].symbols
    ):
        return None
    is_whole = head.args == tuple(Term("bound", (), k) for k in reversed(range(count)))
    return head.data if is_whole else None


@lru_cache(maxsize=5_000)
def at_call(definition: Theorem, call: Term) -> tuple[Theorem, ...]:
    *first, last = call.args
    try:
        return (specialised(definition := reduce(specialised, first, definition), last),)
    except DependenceError:
        return tuple(by_own_sources(definition, last)) if definition.statement.args[1].op == "eq" else ()


@lru_cache(maxsize=50_000)
def is_like(pattern: Term, call: Term, position: int) -> bool:
    """Whether the two calls agree in the other arguments, as far as both give them."""
    return all(
        k == position
        or ours.loose
        or theirs.loose
        or _INDEX in ours.symbols
        or fingerprint(ours) == fingerprint(theirs)
        for k, (ours, theirs) in enumerate(zip(pattern.args, call.args, strict=True))
    )


def is_shifted_twice(value: Term) -> bool:
    """As k − 1 − 1 is. A recurrence would otherwise be unrolled without end."""
    return bool(offset_of(value)[1] and value.args and offset_of(value.args[0])[1] and value.args[0].args)


@lru_cache(maxsize=5_000)
def specialised(fact: Theorem, value: Term) -> Theorem:
    instance = kernel.specialise(fact, value)
    condition = instance.statement.args[0]
    return kernel.modus_ponens(instance, _is_real(value)) if condition.args[1].op == "reals" else instance


def by_own_sources(definition: Theorem, value: Term) -> Iterator[Theorem]:
    """R(h) = Pr[…] holds at a learned h too, once Pr ranges over the test point alone."""
    index, body = open_binder(definition.statement, (s for h in definition.hypotheses for s in h.symbols))
    if definition.statement.args[0] == REALS and body.op == "eq" and body.args[1].op in ("pr", "expect"):
        narrowed = kernel.rescope(body.args[1], shared(body.args[1].args[0].sources, body.args[1].data))
        equation = eq(body.args[0], narrowed.statement.args[1])
        each = by_logic(equation, [specialised(definition, index()), narrowed])
        try:
            yield specialised(kernel.generalise(each, index, REALS), value)
        except DependenceError:  # h may depend on the test point, but R(h) is a probability all the same
            if (chance := equation.args[1]).op == "pr" and "pr" not in operators_in(body.args[0]):
                within = axiom_over("pr_range", chance.data, A=chance.args[0])
                bounds = by_logic((body.args[0] >= 0) & (body.args[0] <= 1), [each, within])
                yield specialised(kernel.generalise(bounds, index, REALS), value)


@lru_cache(maxsize=5_000)
def patterns_of(quantified: Term) -> tuple[Term, tuple[Term, ...]]:
    """The bound variable, and the atoms in which it occurs only within larger arguments, as in f(k + 1)."""
    index, body = open_binder(quantified)
    while body.op == "always":
        body = body.args[0]
    direct = [
        atom for atom in atoms(body) if any(call.args[k] == index() for (_, k), call in arguments(atom))
    ]
    return index(), tuple(
        atom for atom in atoms(body) if index in atom.symbols and atom.args and atom not in direct
    )


@lru_cache(maxsize=1_000)
def _is_real(value: Term) -> Theorem:
    return kernel.arithmetic(member(value, REALS))


def _slots(term: Term) -> Iterator[Place]:
    if term.op in ("symbol", "at"):
        yield from ((term.data or "at", position) for position in range(len(term.args)))
    elif term.op == "member" and term.args[1].op not in ("reals", "integers"):
        yield term.args[1], 0


@lru_cache(maxsize=20_000)
def arguments(statement: Term) -> tuple[tuple[Place, Term], ...]:
    """Each place at which a complete term stands as an argument, with the call."""
    return tuple(
        (place, term)
        for term in statement.subterms()
        for place in _slots(term)
        if not term.args[place[1]].loose
    )


@lru_cache(maxsize=5_000)
def places_of(quantified: Term) -> tuple[tuple[Place, Term | None], ...]:
    """The calls with the bound variable as an argument. What stands there in a like call is worth trying."""
    body = body_at(quantified, _INDEX())
    inner = body
    while inner.op == "forall" and inner.args[0] == REALS:
        inner = inner.args[1]
    if quantified.args[0] == REALS and inner.op in ("eq", "iff") and _INDEX in inner.args[0].symbols:
        body = inner.args[0]  # a definition is read from the left
    places = [(place, call) for place, call in arguments(body) if call.args[place[1]] == _INDEX()]
    while inner.op in ("forall", "implies"):
        inner = inner.args[1]
    if inner.op == "exists" and quantified.args[0] == REALS:
        places = [(place, call) for place, call in places if place != ("at", 0)]
    elif any(call.op == "symbol" and _INDEX() in call.args for _, call in arguments(inner)):
        # Any u(i) would bring in all that is known of every u, though it speaks of other things.
        places = [(place, call) for place, call in places if place != ("at", 0) or call in inner.subterms()]
    return tuple(places) or (((quantified.args[0], 0), None),)
