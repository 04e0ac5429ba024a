"""What independence and equal laws come to for the ranges and the test points that a step speaks of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.shapes import has_op, symbols_of
from pac_sym.latex import to_text
from pac_sym.reading.formulas.reading_types import SAMPLE
from pac_sym.shapes import replace as rewritten
from pac_sym.terms import (
    EVERY,
    FIXED,
    INTEGERS,
    PROBABILISTIC,
    REALS,
    Symbol,
    Term,
    bind,
    forall,
    node,
    open_binder,
)

_POINTS = ("x", "y", "z")
_INDEX = Symbol("i")
_TEST = frozenset({"a test point"})


def is_of_the_family(fact: Fact) -> bool:
    """Whether it says that a whole family is independent, or has one law. Only this file uses it."""
    said = fact.said
    is_like_the_first = said.op == "same_law" and said.args[0].symbols >= said.args[1].symbols
    return is_like_the_first or (said.op == "independent" and said.args[0] == INTEGERS)


def sample_facts(
    statements: Sequence[Term], known: Sequence[Fact], is_iid: bool, scope: Scope
) -> Iterator[Fact]:
    """`is_iid` says that the data points are independent draws from the law of the test point."""
    symbols = symbols_of(statements)
    parts = dict.fromkeys(part for statement in statements for part in statement.subterms())
    if not any(part.op in ("pr", "pr_given", "expect") for part in parts):
        return
    ranges = [part for part in parts if part.op == "range" and not part.loose]
    draws = [(_draw(fact), fact) for fact in known if is_of_the_family(fact)]
    draws = [(draw, fact) for draw, fact in draws if not symbols.isdisjoint(draw.symbols - {_INDEX})]
    points = sorted(
        (s for s in symbols if s.name in _POINTS and s.arity == 1 and s.sources), key=lambda s: s.name
    )
    if is_iid and 0 < len(points) <= 2 and not any(scope.declaration(point.name).is_free for point in points):
        terms = [point(_INDEX(), style="subscript") for point in points]
        draw = node("pair", *terms) if len(terms) == 2 else terms[0]
        text = f"the {to_text(draw)} are independent draws from the law of a test point"
        draws += [
            (draw, Fact(said, "convention", said, guesses=(text,)))
            for said in (bind("independent", _INDEX, INTEGERS, draw), node("same_law", draw, draw))
        ]
    made: set[Term] = set()
    for draw, fact in draws:
        if fact.said.op == "independent":
            found = [(bind("independent", _INDEX, domain, draw), domain) for domain in ranges]
        else:
            domain = REALS if fact.domain is None else fact.domain
            laws = (node("same_law", draw, copy) for copy in islice(_copies(draw, parts), 1))
            found = [
                (forall(_INDEX, each, law), each) for law in laws for each in dict.fromkeys((REALS, domain))
            ]
        for statement, domain in found:
            if statement not in made:
                made.add(statement)
                is_beyond = fact.domain not in (None, domain)
                guesses = (f"line {fact.line} holds beyond the end of its list",) * is_beyond
                support = frozenset({fact} if fact.line else ())
                yield Fact(
                    statement,
                    fact.kind,
                    statement,
                    fact.line,
                    None,
                    support,
                    fact.assuming,
                    quote=fact.quote,
                    guesses=guesses if fact.line else fact.guesses,
                )


def with_test_points_apart(statements: Sequence[Term]) -> Sequence[Term]:
    """A point that only lends its law to a sample gets a source of its own, as in the built-in theorems.

    It never meets another random name, so no statement can tell whether it is independent of them.
    """
    laws = (part for statement in statements for part in statement.subterms() if part.op == "same_law")
    points = {s for law in laws for s in law.args[1].symbols if s.sources and not s.arity}
    if not points:
        return statements
    table = {point(): replace(point, sources=_TEST)() for point in points}
    apart = [rewritten(statement, table) for statement in statements]
    for part in (part for statement in apart for part in statement.subterms()):
        is_partial = part.op in PROBABILISTIC and part.data != EVERY
        if part.sources > _TEST or (is_partial and any(arg.sources >= _TEST for arg in part.args)):
            return statements
    return statements if any(statement.sources == _TEST for statement in apart) else apart


def at_this_outcome(goal: Term, facts: Sequence[Term]) -> Sequence[Term]:
    """Where the goal takes no mean, each of its random names stands for its value at the current outcome.

    Many laws are for fixed limits and sets, and a letter such as m is often random elsewhere in a document.
    """
    taken = symbols_of([goal, *facts])
    values = {symbol: replace(symbol, sources=FIXED) for symbol in goal.symbols if symbol.sources}
    if (
        has_op(goal, PROBABILISTIC)
        or not taken.isdisjoint(values.values())
        or len({*values.values()}) < len(values)
    ):
        return [goal, *facts]

    def fixed(term: Term, is_asserted: bool) -> Term:
        if term.symbols.isdisjoint(values):
            return term
        if term.op == "always" and is_asserted:
            return fixed(term.args[0], True)
        if term.op in PROBABILISTIC:
            return term
        args = tuple(fixed(arg, is_asserted and term.op in ("and", "forall")) for arg in term.args)
        return Term(term.op, args, values.get(term.data, term.data), term.style)

    return [fixed(goal, False), *(fixed(fact, True) for fact in facts)]


def _draw(fact: Fact) -> Term:
    if fact.said.op == "same_law":
        return fact.said.args[0]
    index, body = open_binder(fact.said)
    return _each(body, lambda x: x.with_args(_INDEX()) if x.args == (index(),) else x)


def _copies(draw: Term, parts: dict[Term, None]) -> Iterator[Term]:
    """The test point of the same name, or else the first draw, if the step speaks of it."""
    plain = {part.data.name: part for part in parts if part.op == "symbol" and not part.args and part.sources}
    names = [x.data.name for x in (draw.args if draw.op == "pair" else (draw,))]
    # A capital X may well be the sum of the Xᵢ, unless it is drawn under its own Pr or E.
    if all(name in plain and (name.islower() or plain[name].sources != {SAMPLE}) for name in names):
        yield _each(draw, lambda x: plain[x.data.name])
    first = _each(draw, lambda x: x.data(1, style="subscript"))
    if any(x in parts for x in (first.args if first.op == "pair" else (first,))):
        yield first


def _each(draw: Term, change: Callable[[Term], Term]) -> Term:
    return draw.with_args(*map(change, draw.args)) if draw.op == "pair" else change(draw)
