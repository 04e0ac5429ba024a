"""What the names of some statements are used for, which says what values a random model should give them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pac_sym.models.arithmetics import OPERATIONS
from pac_sym.models.trials.constraints import applied, counts_in
from pac_sym.terms import INTEGERS, PROBABILISTIC, REALS, Symbol, Term

_EVENTS = ("pr", "pr_given", "indicator", "expect_given")
_USUAL_INTEGERS, _USUAL_SIGNS = frozenset("dijklmnKMNT"), ("sigma", "epsilon", "xi")
_COORDINATES = "coordinates"  # the style of the range of an array's indices


@dataclass(frozen=True, slots=True)
class Roles:
    sources: list[str]
    counts: set[Symbol]  # all integers
    limits: set[Symbol]  # those that end a range
    starts: set[Symbol]  # those that only begin one
    dimensions: set[Symbol]
    labels: set[Symbol]  # an event asks whether they equal something, so they take few values
    are_coordinates_labels: bool  # as the h(x) of a bound h
    fading: set[Symbol]  # functions that are summed or integrated to infinity
    coefficients: set[Symbol]  # taken out of a mean, and so not random after all
    variables: dict[Symbol, int]  # a place for each random capital, so that they can be independent
    signs: set[Symbol]  # families that are usually independent random signs
    is_scalar: bool  # an array is added or multiplied as a number is
    has_limit: bool

    @classmethod
    def of(cls, goal: Term, facts: Sequence[Term], integers: Collection[Symbol]) -> "Roles":
        parts = list(dict.fromkeys(part for term in (goal, *facts) for part in term.subterms()))
        ranges = [part for part in parts if part.op == "range"]
        limits = {symbol for part in ranges for symbol in part.args[1].symbols}
        limits |= {symbol for part in parts if part.op == "binomial" for symbol in part.args[0].symbols}
        indexed = (part for part in parts if part.style == "subscript" or part.op == "at")
        indices = (
            arg for p in indexed for arg in p.args[p.op == "at" :] if arg.op in ("symbol", "add", "sub")
        )
        events = (inner for part in parts if part.op in _EVENTS for inner in part.args[0].subterms())
        compared = [side for event in events if event.op == "eq" for side in event.args]
        # The j of 1[k = j] under a sum is meant to be one of its indices.
        picked = [e for e in parts if e.op == "eq" and e.args[0].op == "bound" and e.args[1].op == "symbol"]
        given = (s for part in parts if part.op == "expect_given" for s in part.args[1].symbols if s.sources)
        is_rounded = any(part.op in ("floor", "ceil") for part in parts)
        integers = {*integers, *(s for s in goal.symbols if is_rounded and s.name in _USUAL_INTEGERS)}
        capitals = (s for s in goal.symbols if s.sources and not s.arity and s.name[0].isupper())
        endless = (p.args[1] for p in parts if p.op in ("sum", "integral") and is_endless(p.args[0]))
        return cls(
            sorted({source for part in parts if part.op == "symbol" for source in part.data.sources}),
            counts_in([goal, *facts])
            | {*integers, *(s for i in indices for s in i.symbols if not (s.sources or s.arity))},
            limits,
            {symbol for part in (*(r.args[0] for r in ranges), *picked) for symbol in part.symbols} - limits,
            {symbol for part in ranges if part.style == _COORDINATES for symbol in part.symbols},
            {*given, *(symbol for side in compared for symbol in _added_up(side))},
            any(side.op == "at" for side in compared),
            {p.data for body in endless for p in body.subterms() if p.op == "symbol" and p.loose},
            set(_outside_means(goal)) if len(goal.args) == 2 and any(map(_is_a_mean, goal.args)) else set(),
            {symbol: place for place, symbol in enumerate(sorted(capitals, key=repr))},
            {s for s in goal.symbols if s.sources and s.arity and s.name in _USUAL_SIGNS},
            any(
                p.op in (*OPERATIONS, "eq") and any(arg.op == "tuple" for arg in p.args)
                for p in goal.subterms()
            ),
            any(part.op == "tuple" and part.args[0] == REALS for part in parts),
        )


def is_endless(domain: Term) -> bool:
    return domain in (REALS, INTEGERS) or (domain.op == "setof" and is_endless(domain.args[0]))


def _added_up(term: Term) -> Iterator[Symbol]:
    if call := applied(term):
        yield call[0][0]
    elif term.op in ("add", "sub", "sum"):
        yield from (symbol for arg in term.args[term.op == "sum" :] for symbol in _added_up(arg))


def _is_a_mean(side: Term) -> bool:
    return not side.sources and any(symbol.sources for symbol in side.symbols)


def _outside_means(term: Term) -> Iterator[Symbol]:
    if term.sources and term.op not in PROBABILISTIC:
        yield from [term.data] if term.op == "symbol" and term.data.name[0].islower() else ()
        yield from (symbol for arg in term.args for symbol in _outside_means(arg))
