"""Facts about every index, taken apart, and used at given indices."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.goal import Goal
from pac_sym.shapes import offset_of, shifted
from pac_sym.terms import INTEGERS, Symbol, Term, body_at, conjuncts, member, open_binder

Values = dict[Symbol, Term]
COUNTER = "counter"  # the style of k + 1 ≤ n, or of the ℤ of k ∈ ℤ, in the step of an induction


class Clause(NamedTuple):
    """One conjunct of a fact, beneath its quantifiers and conditions."""

    fact: Term
    path: tuple[int, ...]  # the argument that is taken at each connective
    binders: tuple[tuple[Symbol, Term], ...]
    body: Term

    @property
    def variables(self) -> set[Symbol]:
        return {index for index, _ in self.binders}


def clauses(context: Context) -> list[Clause]:
    return [clause for fact in context.by_statement if fact.op == "forall" for clause in clauses_of(fact)]


@lru_cache(maxsize=5_000)
def clauses_of(fact: Term) -> tuple[Clause, ...]:
    """The variables have names that no other symbol has."""

    def walk(clause: Clause) -> Iterator[Clause]:
        _, path, binders, body = clause
        if body.op == "forall":
            index, inner = open_binder(body.styled(f"#v{len(binders)}"), fact.symbols)
            yield from walk(Clause(fact, (*path, 1), (*binders, (index, body.args[0])), inner))
        elif body.op == "implies":
            yield from walk(Clause(fact, (*path, 1), binders, body.args[1]))
        elif body.op == "and":
            for position, part in enumerate(body.args):
                yield from walk(Clause(fact, (*path, position), binders, part))
        else:
            yield clause

    return tuple(walk(Clause(fact, (), (), fact)))


def conditions_of(clause: Clause) -> list[Term]:
    """What its variables must meet, the memberships last."""
    found, body, variables = list[Term](), clause.fact, iter(clause.binders)
    for position in clause.path:
        found += conjuncts(body.args[0]) if body.op == "implies" else []
        body = body_at(body, next(variables)[0]()) if body.op == "forall" else body.args[position]
    return [*found, *(member(index(), domain) for index, domain in clause.binders)]


def instance(
    goal: Goal,
    clause: Clause,
    values: Mapping[Symbol, Term],
    fact: Theorem | None = None,
    is_side: bool = True,
) -> Theorem | None:
    """The body at these values, if they lie in the domains and meet the conditions."""
    theorem: Theorem | None = fact or goal.context.by_statement[clause.fact]
    remaining = (values[index] for index, _ in clause.binders)
    for position in clause.path:
        if theorem is None:
            break
        if theorem.statement.op == "and":
            theorem = kernel.regroup(theorem.statement.args[position], theorem)
        else:
            is_domain = theorem.statement.op == "forall"
            law = kernel.specialise(theorem, next(remaining)) if is_domain else theorem
            met = (goal.side if is_side or is_domain else goal.prove)(law.statement.args[0])
            theorem = met and kernel.modus_ponens(law, met)
    return theorem


def least_of(domain: Term) -> Term | None:
    """The first member of a range, or of the integers from some number on."""
    if domain.op == "range":
        return domain.args[0]
    if domain.op == "setof" and domain.args[0] == INTEGERS and domain.args[1].op == "le":
        first, index = domain.args[1].args
        return first if index.op == "bound" and not first.loose else None
    return None


def is_counter(context: Context, term: Term) -> bool:
    """Whether the term has the variable of an induction that is under way. That needs no second one."""
    counters = (fact.statement.args[0] for fact in context.local if COUNTER in _styles(fact.statement))
    return any(counter.symbols & term.symbols for counter in counters)


def _styles(statement: Term) -> list[str]:
    return [part.style for part in (statement, *statement.args[-1:])]


def plus(term: Term, step: int) -> Term:
    """t for (t − 1) + 1."""
    base, offset = offset_of(term)
    return shifted(base, offset + step)


def tidied(term: Term) -> Term:
    """With t for each t + 1 − 1 in it."""
    term = term.with_args(*map(tidied, term.args)) if term.args else term
    return plus(term, 0) if term.op in ("add", "sub") else term


def fits(pattern: Term, term: Term, variables: set[Symbol], values: Values) -> bool:
    """Whether the pattern is the term at some values, which are added. t + 1 fits n at t = n − 1."""
    base, offset = offset_of(pattern)
    if base is not None and base.op == "symbol" and base.data in variables:
        return not term.loose and values.setdefault(base.data, plus(term, -offset)) == plus(term, -offset)
    if (pattern.op, pattern.data) != (term.op, term.data):
        return False
    for args in (term.args, term.args[::-1]) if pattern.op == "and" else (term.args,):  # SymPy sorts these
        found = dict(values)
        if all(fits(*pair, variables, found) for pair in zip(pattern.args, args, strict=False)):
            values.update(found)
            return True
    return False
