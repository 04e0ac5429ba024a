"""A likelier reading of what is random with what. Caution ties every doubtful name to the one sample."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pac_sym.elaborate.customs import BOUNDS, PARAMETERS
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, is_probabilistic
from pac_sym.judge.provisos.parts import ghosts_in, signs_in
from pac_sym.latex import symbol_text
from pac_sym.terms import EVERY, FIXED, PROBABILISTIC, Sort, Sources, Symbol, Term


@dataclass(frozen=True, slots=True)
class Redrawing:
    """New sources for some names. `apart` has those that get one of their own, with what they leave."""

    sources: Mapping[Symbol, Sources]
    apart: Mapping[Symbol, Sources] = field(default_factory=dict)

    def of(self, term: Term) -> Term:
        if self.sources.keys().isdisjoint(term.symbols):
            return term
        data = term.data
        if term.op == "symbol" and data in self.sources:
            data = replace(data, sources=self.sources[data])
        elif term.op in PROBABILISTIC and data != EVERY:
            # A mean keeps a name whose own source it has. If the name had none, any of them will do.
            kept = (s for s, left in self.apart.items() if not data.isdisjoint(s.sources - left or s.sources))
            data = data.union(*(self.sources[symbol] for symbol in kept))
        return Term(term.op, tuple(map(self.of, term.args)), data, term.style)

    def of_fact(self, fact: Fact) -> Fact:
        return replace(fact, statement=self.of(fact.statement), said=self.of(fact.said))

    @property
    def needs(self) -> tuple[str, ...]:
        return tuple(
            sorted(
                f"{symbol_text(s.name)} is drawn independently of the rest"
                if s in self.apart
                else as_fixed(s.name)
                for s in self.sources
            )
        )


def as_fixed(name: str) -> str:
    return f"{symbol_text(name)} is not random"


def likely_redrawing(step: Obligation, facts: Sequence[Fact]) -> Redrawing:
    """In a mean of a supremum with random signs, those and a primed sample are drawn by themselves."""
    sources = dict.fromkeys(_likely_constants(step, facts), FIXED)
    signs, ghosts = signs_in(step.claim), ghosts_in(step.claim)
    declarations = [step.scope.declaration(symbol.name) for symbol in (*signs, *ghosts)]
    if step.arrow or not signs or not has_op(step.claim, ("sup",)):
        return Redrawing(sources)
    if any(each.has_caveat or each.learned_in for each in declarations):
        return Redrawing(sources)
    classes = (s for s in step.claim.symbols if s.sort is Sort.SET and s.sources)
    sources |= {s: FIXED for s in classes if not _is_said_to_be_random(step, s)}
    apart: dict[Symbol, Sources] = {}
    for symbol in (*signs, *ghosts):
        others = step.claim.symbols - {symbol, *sources} - set(signs if symbol in ghosts else ())
        if left := symbol.sources & FIXED.union(*(other.sources for other in others)):
            apart[symbol] = left
    return Redrawing(sources | {symbol: frozenset({f"{symbol.name} alone"}) for symbol in apart}, apart)


def _is_said_to_be_random(step: Obligation, symbol: Symbol) -> bool:
    said = step.scope.declaration(symbol.name).dependence
    return said is not None and said.value == "random"


def _likely_constants(step: Obligation, facts: Sequence[Fact]) -> set[Symbol]:
    """The usual letters for parameters that are read as random, though a row takes them out of a mean."""
    if step.arrow or not is_probabilistic(step.claim):
        return set()
    names = set(_outside_means(step.claim))
    values = {fact.head.data: fact.said.symbols for fact in facts if fact.head is not None}
    names |= {symbol for name in names for symbol in values.get(name, ())}

    def is_likely(symbol: Symbol) -> bool:
        is_usual = not symbol.arity and symbol.name in (*PARAMETERS, *BOUNDS)
        return is_usual and not _is_said_to_be_random(step, symbol)

    return {s for s in names if s.sources and all(is_likely(x) for x in {s, *values.get(s, ())} if x.sources)}


def _outside_means(term: Term) -> Iterator[Symbol]:
    if term.op == "symbol":
        yield term.data
    for arg in term.args if term.op not in PROBABILISTIC else ():
        yield from _outside_means(arg)
