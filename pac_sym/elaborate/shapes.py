"""The shapes of statements that decide how they are treated."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pac_sym.elaborate.arrays import definition_in
from pac_sym.latex import to_text
from pac_sym.reading.formulas.reading_types import BARE_LOG, is_opaque
from pac_sym.reuse import kept_by_identity
from pac_sym.shapes import atoms, is_parameter, offset_of
from pac_sym.terms import (
    ONE,
    PROBABILISTIC,
    REALS,
    ZERO,
    Sort,
    Symbol,
    Term,
    conjunction,
    conjuncts,
    forall,
    is_variable,
    log,
)

RELATIONS = ("eq", "le", "lt")


def symbols_of(terms: Iterable[Term]) -> frozenset[Symbol]:
    return frozenset().union(*(term.symbols for term in terms))


@kept_by_identity
def subterms_of(term: Term) -> tuple[Term, ...]:
    """For the formulas of a document, which each of its steps goes through again."""
    return tuple(term.subterms())


def has_op(term: Term, ops: Iterable[str]) -> bool:
    return not _ops_in(term).isdisjoint(ops)


@lru_cache(maxsize=8_192)
def _ops_in(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in subterms_of(term))


def has_opaque(term: Term) -> bool:
    return any(map(is_opaque, term.symbols))


@kept_by_identity
def shown(statement: Term, source: str) -> str:
    """As plain text. What is opaque has no spelling but the author's."""
    return " ".join(source.split()) if source and has_opaque(statement) else to_text(statement)


def is_probabilistic(term: Term) -> bool:
    return has_op(term, PROBABILISTIC - {"always"})


def is_named(statement: Term) -> bool:
    """Whether it is about named quantities, with no probability, mean, sum or quantifier written out."""
    return all(atom.op in ("symbol", "card") for atom in atoms(statement))


def is_subject(symbol: Symbol) -> bool:
    """Whether the symbol is a function, an event or a random variable, rather than a parameter."""
    return bool(symbol.arity or symbol.sources) or symbol.sort is Sort.TRUTH


def is_bound(statement: Term) -> bool:
    """Whether it only confines single quantities, as 0 < x, x ≤ y, x ≠ 0 and x ∈ A do."""

    def confines(part: Term) -> bool:
        if part.op in ("not", "or"):
            return all(confines(arg) or (arg.op == "eq" and _is_plain(arg)) for arg in part.args)
        return part.op in ("member", "subset") or (part.op in ("le", "lt") and _is_plain(part))

    return all(map(confines, conjuncts(statement)))


def is_numerical_range(statement: Term) -> bool:
    """Whether it confines one quantity by numerals alone."""
    relations = [part for part in subterms_of(statement) if part.op in RELATIONS]
    return is_bound(statement) and all(any(not side.symbols for side in r.args) for r in relations)


def is_usual_range(statement: Term) -> bool:
    """0 ≤ ℓ ≤ 1 and p > 0 say what a function is like. f < 0 and R > 0.1 single out a point."""

    def is_usual(part: Term) -> bool:
        if part.op == "lt":
            return part.args[0] == ZERO and not any(
                s.name in ("R", "L", "err", "f", "g") for s in part.symbols
            )
        return part.op == "or" or (part.op == "le" and (part.args[0] in (ZERO, -ONE) or part.args[1] == ONE))

    return is_numerical_range(statement) and all(map(is_usual, conjuncts(statement)))


def is_value(statement: Term) -> bool:
    """As ‖u‖ = 1 is."""
    return statement.op == "eq" and _is_plain(statement)


def named_value(statement: Term) -> tuple[Term, Term] | None:
    """The sides of an equation with a name on its left. Of arrays, the name and a coordinate of the value."""
    if (name := definition_in(statement)) is not None:
        while statement.op == "forall":
            statement = statement.args[1]
        return name, statement.args[1]
    is_named_left = (
        statement.op == "eq" and statement.args[0].op == "symbol" and not has_opaque_head(statement.args[0])
    )
    return (statement.args[0], statement.args[1]) if is_named_left else None


def is_recurrence(statement: Term) -> bool:
    """Whether it gives a function at one argument from its value at a neighbouring one."""
    if (sides := named_value(statement)) is None:
        return False
    head, value = sides
    earlier = [p for p in subterms_of(value) if p.data == head.data and p.args != head.args]
    return any(
        offset_of(a)[0] == offset_of(b)[0] and a != b
        for p in earlier
        for a, b in zip(p.args, head.args, strict=True)
    )


def _is_plain(relation: Term) -> bool:
    return all(side.op in ("symbol", "card") or not side.symbols for side in relation.args)


def head_of(statement: Term) -> Term | None:
    """The name that an equation gives a value: x in x = …, f(x) in f(x) = …, or |H| in |H| = …."""
    sides = statement.args if statement.op in ("eq", "iff", "same_set") else named_value(statement)
    if sides is None:
        return None
    head, body = sides
    if head.op == "card" and is_parameter(head):
        return head if head.symbols.isdisjoint(body.symbols) else None
    is_name = head.op == "symbol" and not is_opaque(head.data) and head.data not in body.symbols
    return head if is_name else None


def is_numerical_value(statement: Term) -> bool:
    head = head_of(statement)
    return (
        head is not None
        and statement.op == "eq"
        and head.op == "symbol"
        and not head.args
        and not statement.args[1].symbols
    )


def name_of(head: Term) -> Symbol:
    symbol: Symbol = head.args[0].data if head.op == "card" else head.data
    return symbol


def parameters_of(statement: Term) -> list[Symbol]:
    """x and y, if the statement has the form of a definition f(x, y) = … that uses one of them."""
    head = head_of(statement)
    if head is None or head.op != "symbol":
        return []
    names = [arg.data for arg in head.args if arg.op == "symbol" and is_variable(arg.data)]
    value = (named_value(statement) or statement.args)[1]
    is_general = len(set(names)) == len(head.args) and not value.symbols.isdisjoint(names)
    return names if is_general else []


def arguments_in(statement: Term) -> list[Symbol]:
    """The free variables that stand as an argument or a subscript of a function, as k does in f(k + 1)."""
    calls = (
        part for part in subterms_of(statement) if part.op in ("symbol", "at") and not has_opaque_head(part)
    )
    bases = (offset_of(arg)[0] for call in calls for arg in call.args[call.op == "at" :])
    found = (base.data for base in bases if base is not None and base.op == "symbol")
    return list(dict.fromkeys(filter(is_variable, found)))


def has_opaque_head(term: Term) -> bool:
    return term.op == "symbol" and is_opaque(term.data)


def for_all(variables: Iterable[Symbol], conditions: Iterable[Term], statement: Term) -> Term:
    """A condition of the form x ∈ A becomes the domain of x."""
    variables, rest = list(variables), [part for condition in conditions for part in conjuncts(condition)]
    domains = {}
    for variable in variables:
        for part in rest:
            if (
                part.op == "member"
                and part.args[0] == variable()
                and part.args[1].symbols.isdisjoint(variables)
            ):
                domains[variable] = part.args[1]
                rest.remove(part)
                break
    result = conjunction(rest) >> statement if rest else statement
    for variable in reversed(variables):
        result = forall(variable, domains.get(variable, REALS), result)
    return result


def in_base(term: Term, base: int | None) -> Term:
    """The term with each `log` that names no base taken to this base."""
    if base is None or not term.args:
        return term
    result = term.with_args(*(in_base(arg, base) for arg in term.args))
    if term.op == "log" and term.style == BARE_LOG:
        return (log(result.args[0]) / log(base)).styled("log_base")
    return result


def matching(
    pattern: Term, term: Term, variables: frozenset[Symbol], is_loose: bool = False
) -> dict[Symbol, Term] | None:
    """The values of the variables at which the pattern is the term. Only if `is_loose` may they be bound."""
    is_variable_itself = pattern.op == "symbol" and pattern.data in variables
    if not is_variable_itself and not (pattern.op == term.op and pattern.symbols - variables <= term.symbols):
        return None
    values: dict[Symbol, Term] = {}

    def fits(left: Term, right: Term) -> bool:
        if left.op == "symbol" and left.data in variables:
            is_value = right.sort is Sort.NUMBER and (is_loose or not right.loose)
            return is_value and (values.setdefault(left.data, right) == right or is_loose)
        return (left.op, left.data) == (right.op, right.data) and all(map(fits, left.args, right.args))

    return values if fits(pattern, term) else None


def size(term: Term) -> int:
    return 1 + sum(map(size, term.args))


def places(term: Term, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Term]]:
    """Each occurrence of a subterm, outermost first, with the positions that lead to it."""
    yield path, term
    for position, arg in enumerate(term.args):
        yield from places(arg, (*path, position))


def replaced_at(term: Term, path: tuple[int, ...], value: Term) -> Term:
    if not path:
        return value
    args = list(term.args)
    args[path[0]] = replaced_at(args[path[0]], path[1:], value)
    return term.with_args(*args)
