"""Shorthands that build terms and take them apart."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from pac_sym.terms.substitution import bind
from pac_sym.terms.term import EVERY, PROBABILISTIC, Sources, Symbol, Term, lift

TRUE, FALSE, PI = Term("true"), Term("false"), Term("pi")
REALS, INTEGERS = Term("reals"), Term("integers")
ZERO, ONE = lift(0), lift(1)


def node(op: str, *args: Term | int, over: Sources = EVERY, style: str = "") -> Term:
    return Term(op, tuple(map(lift, args)), over if op in PROBABILISTIC else None, style)


def variable(name: str) -> Term:
    return Symbol(name)()


def number(value: int | Fraction) -> Term:
    if value.denominator == 1:
        return lift(value.numerator)
    size = lift(abs(value.numerator)) / value.denominator
    return size if value > 0 else -size


def integer_literal(term: Term) -> int | None:
    """The value of a numeral such as 3 or -3."""
    if term.op == "neg" and term.args[0].op == "num":
        return -int(term.args[0].data)
    return int(term.data) if term.op == "num" else None


def eq(left: Term | int, right: Term | int) -> Term:
    return node("eq", left, right)


def ne(left: Term | int, right: Term | int) -> Term:
    return ~eq(left, right)


def iff(left: Term, right: Term) -> Term:
    return node("iff", left, right)


def exp(argument: Term | int) -> Term:
    return node("exp", argument)


def log(argument: Term | int) -> Term:
    return node("log", argument)


def sqrt(argument: Term | int) -> Term:
    return node("sqrt", argument)


def member(element: Term | int, collection: Term) -> Term:
    return node("member", element, collection)


def is_integer(term: Term) -> Term:
    return member(term, INTEGERS)


def forall(index: Symbol, domain: Term, body: Term) -> Term:
    return bind("forall", index, domain, body)


def exists(index: Symbol, domain: Term, body: Term) -> Term:
    return bind("exists", index, domain, body)


def pr(event: Term, over: Sources = EVERY) -> Term:
    return node("pr", event, over=over)


def expect(value: Term, over: Sources = EVERY) -> Term:
    return node("expect", value, over=over)


def always(statement: Term, over: Sources = EVERY) -> Term:
    return node("always", statement, over=over)


def conjunction(parts: Iterable[Term]) -> Term:
    """The conjunction of the distinct parts, leaving out `true`."""
    kept = [part for part in dict.fromkeys(parts) if part != TRUE]
    return reduce(Term.__and__, kept) if kept else TRUE


def conjuncts(statement: Term) -> list[Term]:
    if statement.op == "and":
        return [part for side in statement.args for part in conjuncts(side)]
    return [] if statement == TRUE else [statement]
