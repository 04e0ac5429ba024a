"""A proof by induction: the base case, a block for the step, and the conclusion."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from pac_sym import kernel
from pac_sym.derive._chain import Fact
from pac_sym.derive._engine import Engine
from pac_sym.derive._ledger import Scope
from pac_sym.kernel import Theorem
from pac_sym.latex import to_text
from pac_sym.record import Display, Prose
from pac_sym.search.universals import COUNTER, tidied
from pac_sym.symbolic import from_sympy
from pac_sym.terms import (
    FALSE,
    INTEGERS,
    REALS,
    TRUE,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    conjunction,
    forall,
    fresh,
    member,
    node,
    substitute,
)
from pac_sym.theories.induction import induction_between
from pac_sym.theories.lemma import deduce


@contextmanager
def induction(
    engine: Engine,
    counter: Symbol,
    claim: Term,
    first: Term,
    last: Term | None,
    block: Callable[[Scope], AbstractContextManager[None]],
) -> Iterator[Fact]:
    t = counter()
    engine.entries.append(Prose(("We use induction on", t, ". The base case is")))
    base = _case(engine, substitute(claim, {counter: first}), "the base case does not go through")
    limits = [t >= first] if last is None else [t >= first, t <= _tidy(engine, last - 1)]
    scope = Scope(counter, INTEGERS.styled(COUNTER), (*limits, claim))
    with block(scope):
        yield Fact(engine, claim)
        onwards = _case(engine, substitute(claim, {counter: t + 1}), "the induction step does not go through")
    domain = bind("setof", counter, INTEGERS, t >= first) if last is None else node("range", first, last)
    inside = engine.ledger.context().supposing(member(t, domain))
    k = fresh("k", inside.symbols | claim.symbols)
    law = induction_between(a=first, b=t, P=Template((k,), substitute(claim, {counter: k()})))
    ends, steps = law.statement.args[0].args
    premises = [kernel.specialise(scope.closed(onwards), k())]
    if last is not None:
        bounded = (t <= last) & (last - 1 <= limits[1].args[1])
        premises.append(
            engine.require(bounded, inside, "induction must end at an integer", f"end: {to_text(last)}")
        )
    each = kernel.generalise(deduce(body_at(steps, k()), premises), k, REALS)
    start = engine.require(
        ends, inside.knowing(base), "induction must start at an integer", f"start: {to_text(first)}"
    )
    reached = kernel.modus_ponens(law, kernel.regroup(law.statement.args[0], start, each))
    whole = kernel.generalise(reached, counter, domain)
    step = engine.step(forall(counter, domain, claim), proof=whole)
    reason = replace(step.reason, method="induction", title="induction", results=())
    engine.show(Display("claim", [replace(step, reason=reason)], []))
    within = engine.ledger.context().supposing(member(t, INTEGERS), conjunction(limits))
    holds = engine.require(member(t, domain), within, "induction must end at an integer")
    supposed = kernel.regroup(
        conjunction(scope.conditions),
        *within.local,
        kernel.modus_ponens(kernel.specialise(step.theorem, t), holds),
    )
    # The block's results no longer need the claim as a condition, which a later search would try to prove.
    for key, result in scope.results.items():
        free = kernel.modus_ponens(kernel.discharge(supposed.statement, result), supposed)
        engine.ledger.record(key, Scope(counter, INTEGERS, tuple(limits)).closed(free))


def _case(engine: Engine, statement: Term, headline: str) -> Theorem:
    """It is shown as a person would write it, with n for n − 1 + 1, unless the author has just shown it."""
    tidy, context = _tidy(engine, statement), engine.ledger.context()
    step = engine.step(tidy, proof=engine.require(tidy, context, headline, f"step: {to_text(tidy)}"))
    if tidy not in context.by_statement or not isinstance(engine.entries[-1], Display):
        engine.show(Display("claim", [step], []))
    return engine.require(statement, context.knowing(step.theorem), headline, f"step: {to_text(statement)}")


def _tidy(engine: Engine, term: Term) -> Term:
    tidy = from_sympy(engine.to_sympy(tidied(term)))
    return term if tidy in (TRUE, FALSE) else tidy
