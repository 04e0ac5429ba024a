"""Guessing what the symbols of a theorem stand for, so that a term of it means what a term of the goal does.

What is random must match by its form, up to the algebra of sums and constant factors. What is fixed need not:
it gives an equation, which is solved for a symbol or left to the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import permutations

from pac_sym.search.fractions import cancelled, looks_negative, solved
from pac_sym.shapes import fingerprint, linear_parts, product
from pac_sym.terms import (
    AT_A_POINT,
    BINDERS,
    EVERY,
    ONE,
    PROBABILISTIC,
    ZERO,
    Sort,
    Sources,
    Symbol,
    Template,
    Term,
    TermError,
    body_at,
    shared,
)
from pac_sym.theories.logic import as_template

_LINEAR = ("add", "sub", "neg", "mul", "div")
_MAX_PARTS = 3
MARK = "?"  # begins the names of a theorem's symbols, which keeps them apart from the goal's
_BOUND = "#bound"


def is_open(symbol: Symbol) -> bool:
    return symbol.name.startswith(MARK)


@dataclass(frozen=True)
class Match:
    values: Mapping[Symbol, Template] = field(default_factory=dict)
    equations: tuple[tuple[Term, Term], ...] = ()  # between a fixed term of the theorem and one of the goal
    names: frozenset[Symbol] = frozenset()  # the theorem's defined symbols, which match only symbols
    over: Sources = EVERY  # what the goal's operator ranges over; other sources are as good as fixed

    def is_random(self, term: Term) -> bool:
        return bool(term.sources if any(map(is_open, term.symbols)) else shared(term.sources, self.over))

    def varies(self, term: Term) -> bool:
        return self.is_random(term) or any(map(_is_bound, term.symbols))

    def unknowns(self, term: Term) -> set[Symbol]:
        return {symbol for symbol in term.symbols if is_open(symbol) and symbol not in self.values}

    def of(self, term: Term) -> Term:
        """The term with the values so far. This is a guess, with none of substitution's guards."""
        if term.symbols.isdisjoint(self.values):
            return term
        args = [self.of(arg) for arg in term.args]
        if term.op != "symbol" or term.data not in self.values:
            return Term(term.op, tuple(args), self.over if term.data == EVERY else term.data, term.style)
        template = self.values[term.data]
        return _filled(template.body, dict(zip(template.parameters, args, strict=True)), 0)

    def with_value(self, symbol: Symbol, value: Term, *parameters: Symbol) -> Match:
        return replace(self, values={**self.values, symbol: Template(parameters, value)})

    def equating(self, pattern: Term, term: Term) -> Match:
        return replace(self, equations=(*self.equations, (pattern, term)))

    def solving(self, valued: Callable[[Term], Term]) -> Match:
        """With each symbol that an equation gives. `valued` puts known values in the place of operators."""
        for pattern, term in self.equations:
            if self.unknowns(pattern) and (found := _solution(self, self.of(pattern), term, valued)):
                return found.solving(valued)
        return self


def matches(pattern: Term, term: Term, match: Match, depth: int = 0) -> Iterator[Match]:
    if pattern.sort is not term.sort:
        return
    if pattern.op == "symbol" and pattern.data in match.unknowns(pattern):
        yield from _symbol(pattern, term, match, depth)
    elif pattern.op == "symbol" and pattern.data in match.values and not match.unknowns(pattern):
        if fingerprint(match.of(pattern)) == fingerprint(term):
            yield match
    elif pattern.sort is Sort.NUMBER and not (match.varies(pattern) or match.varies(term)):
        yield match.equating(pattern, term)
    elif {pattern.op, term.op} <= {"le", "lt"} and (match.varies(pattern) or match.varies(term)):
        ours, theirs = (relation.args[1] - relation.args[0] for relation in (pattern, term))
        yield from _linear(ours, theirs, match, depth, True)
    else:
        yield from _by_form(pattern, term, match, depth)
        if pattern.op in _LINEAR or (term.op in _LINEAR and pattern.op not in ("num", "symbol")):
            yield from _linear(pattern, term, match, depth, False)


def _by_form(pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
    is_known = pattern.op == "symbol" and pattern.data in match.values
    if is_known and not is_open((head := match.values[pattern.data].body).data or pattern.data):
        pattern = (
            Term("symbol", pattern.args, head.data)
            if head.op == "symbol" and len(head.args) == len(pattern.args)
            else pattern
        )
    if pattern.op != term.op or (pattern.op not in PROBABILISTIC and pattern.data != term.data):
        return
    if pattern.op in BINDERS and pattern.op not in AT_A_POINT:
        index = Symbol(f"{_BOUND}{depth}")()
        try:
            bodies = body_at(pattern, index), body_at(term, index)
        except TermError:
            return
        for found in matches(pattern.args[0], term.args[0], match, depth):
            yield from matches(*bodies, found, depth + 1)
    else:
        yield from _each(list(zip(pattern.args, term.args, strict=True)), match, depth)
        if pattern.op in ("eq", "and", "or"):
            yield from _each(list(zip(pattern.args, term.args[::-1], strict=True)), match, depth)


def _each(pairs: list[tuple[Term, Term]], match: Match, depth: int) -> Iterator[Match]:
    if not pairs:
        yield match
    for found in matches(*pairs[0], match, depth) if pairs else ():
        yield from _each(pairs[1:], found, depth)


def _symbol(pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
    symbol, bound = pattern.data, {s for s in term.symbols if _is_bound(s)}
    parameters = [arg.data for arg in pattern.args if arg.op == "symbol" and _is_bound(arg.data)]
    is_named = term.op == "symbol" and len(term.args) == symbol.arity and not _is_bound(term.data)
    if symbol in match.names or len(set(parameters)) < symbol.arity:
        if is_named and bool(shared(term.data.sources, match.over)) == bool(symbol.sources):
            template = as_template(symbol, term.data, term.style)
            found = match.with_value(symbol, template.body, *template.parameters)
            yield from _each(list(zip(pattern.args, term.args, strict=True)), found, depth)
    elif bound <= set(parameters) and (symbol.sources or not match.is_random(term)):
        own = [Symbol(f"#{position}") for position in range(symbol.arity)]
        yield match.with_value(
            symbol, _filled(term, {p: q() for p, q in zip(parameters, own, strict=True)}, 0), *own
        )


def _linear(pattern: Term, term: Term, match: Match, depth: int, up_to_scale: bool) -> Iterator[Match]:
    """Both as a constant and multiples of what varies. Between inequalities, only their ratios matter."""
    ours, theirs = ({core: a for a, core in linear_parts(side, match.varies)} for side in (pattern, term))
    offset, other = ours.pop(ONE, None), theirs.pop(ONE, ZERO)
    if not ours or not theirs or len(ours) > _MAX_PARTS or [pattern, term] == [*ours, *theirs]:
        return
    (core, slope), *rest = ours.items()
    if (
        not rest
        and core.op == "symbol"
        and core.data in match.unknowns(core)
        and core.data not in match.names
    ):
        # A lone variable takes all that varies, and the constant too if the theorem has no place for one.
        scale = slope if len(theirs) > 1 or not match.unknowns(slope) else next(iter(theirs.values()))
        scale = scale if not match.unknowns(scale) else ONE
        terms = [product([cancelled(a / match.of(scale)), x]) for x, a in theirs.items()]
        terms += [cancelled(other / match.of(scale))] * (offset is None and other != ZERO)
        theirs, other = {reduce(Term.__add__, terms): match.of(scale)}, ZERO if offset is None else other
    for cores in permutations(theirs) if len(theirs) == len(ours) else ():
        unit, base = (slope, theirs[cores[0]]) if up_to_scale else (ONE, ONE)
        if looks_negative(unit) != looks_negative(base):
            continue
        pairs = [(a / unit, theirs[x] / base) for a, x in zip(ours.values(), cores, strict=True)]
        if any(looks_negative(a) != looks_negative(b) and not match.unknowns(a) for a, b in pairs):
            continue
        for found in _each(list(zip(ours, cores, strict=True)), match, depth):
            for a, b in (*pairs, ((ZERO if offset is None else offset) / unit, other / base)):
                found = found.equating(a, b)
            yield found


def _solution(match: Match, pattern: Term, term: Term, valued: Callable[[Term], Term]) -> Match | None:
    """A value for one unknown: by algebra, or else from where it stands in terms of one form."""
    unknown, *others = match.unknowns(pattern)
    if pattern.op == "symbol" and pattern.data == unknown and not pattern.args:
        return match.with_value(unknown, term)
    if not others and not unknown.arity and unknown.sort is Sort.NUMBER and not unknown.sources:
        value = solved(pattern, term, unknown())
        if value is not None:
            return match.with_value(unknown, cancelled(valued(value)))
    for part in _functions(pattern, match):
        for other in (other for other in term.subterms() if other.op == part.op and not other.loose):
            for found in (
                _symbol(part, other, match, 0)
                if part.data in match.unknowns(part)
                else _by_form(part, other, match, 0)
            ):
                if len(
                    (
                        found := replace(found, equations=found.equations[len(match.equations) :]).solving(
                            valued
                        )
                    ).values
                ) > len(match.values):
                    return replace(found, equations=(*match.equations, *found.equations))
    return None


def _functions(pattern: Term, match: Match) -> Iterator[Term]:
    """The outermost parts that have unknowns, and are no sums or products."""
    if pattern.op in _LINEAR:
        yield from (part for arg in pattern.args for part in _functions(arg, match))
    elif pattern.args and match.unknowns(pattern):
        yield pattern


def _is_bound(symbol: Symbol) -> bool:
    return symbol.name.startswith(_BOUND)


def _filled(term: Term, values: Mapping[Symbol, Term], level: int) -> Term:
    """Put terms, which may be loose, in the place of variables."""
    if term.symbols.isdisjoint(values):
        return term
    if term.op == "symbol" and term.data in values:
        return _lifted(values[term.data], level, 0)
    levels = (level, level + 1) if term.op in BINDERS else (level,) * len(term.args)
    return term.with_args(
        *(_filled(arg, values, inner) for arg, inner in zip(term.args, levels, strict=True))
    )


def _lifted(term: Term, by: int, level: int) -> Term:
    if not by or term.loose <= level:
        return term
    if term.op == "bound":
        return Term("bound", (), term.data + by)
    levels = (level, level + 1) if term.op in BINDERS else (level,) * len(term.args)
    return term.with_args(*(_lifted(arg, by, inner) for arg, inner in zip(term.args, levels, strict=True)))
