"""Which names a formula may use, and what its bound variables are called."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pac_sym.latex.names import Spelling, spelling_of
from pac_sym.terms import BINDERS, PROBABILISTIC, Symbol, Term

CONSTANTS = (Spelling("e"), Spelling("pi"))
_INDEX_LETTERS = "ijk"


class Scope:
    """The symbols that a formula may use.

    `callables` are the names that are applied as hypotheses, `h(x)`, bound ones too. `sources` adds sources
    of randomness to those of the symbols. In an `open` scope an unknown name is a new fixed symbol; in a
    closed one it is an error.
    """

    def __init__(
        self,
        symbols: Iterable[Symbol] = (),
        callables: Iterable[str | Symbol] = (),
        open: bool = False,
        sources: Iterable[str] = (),
    ) -> None:
        self.symbols = frozenset(symbols)
        self.callables = frozenset(name if isinstance(name, str) else name.name for name in callables)
        self.open = open
        self.sources = frozenset(sources).union(*(symbol.sources for symbol in self.symbols))
        self._callable = {spelling_of(name) for name in self.callables}
        self._spelled: dict[Spelling | None, list[Symbol]] = {}
        for symbol in sorted(self.symbols, key=lambda symbol: (symbol.name, symbol.arity)):
            self._spelled.setdefault(spelling_of(symbol.name), []).append(symbol)

    @classmethod
    def of(cls, *terms: Term, open: bool = False) -> Scope:
        """The scope in which these terms read back."""
        callables: set[str] = set()
        sources: set[str] = set()

        def walk(term: Term, bound: tuple[Spelling, ...]) -> None:
            if term.op in PROBABILISTIC:
                sources.update(term.data)
            if term.op == "at":
                head = term.args[0]
                if head.op == "symbol":
                    callables.add(head.data.name)
                elif head.op == "bound" and head.data < len(bound):
                    callables.add(bound[-1 - head.data].name)
            for position, arg in enumerate(term.args):
                if arg.args:
                    is_body = position == 1 and term.op in BINDERS
                    walk(arg, (*bound, bound_spelling(term, bound)) if is_body else bound)

        for term in terms:
            walk(term, ())
        return cls(frozenset().union(*(term.symbols for term in terms)), callables, open, sources)

    def variables(self, spelling: Spelling | None) -> list[Symbol]:
        return [symbol for symbol in self._spelled.get(spelling, ()) if not symbol.arity]

    def functions(self, spelling: Spelling | None) -> list[Symbol]:
        return [symbol for symbol in self._spelled.get(spelling, ()) if symbol.arity]

    def is_callable(self, spelling: Spelling | None) -> bool:
        return spelling in self._callable


def bound_spelling(binder: Term, enclosing: tuple[Spelling, ...]) -> Spelling:
    """The binder's own name for its variable, unless a reader could take that for something else."""
    taken = {*enclosing, *CONSTANTS}
    for symbol in binder.symbols:
        if spelling := spelling_of(symbol.name):
            taken.add(spelling)
            taken.update(map(Spelling, spelling.subscripts))
    chosen = spelling_of(binder.style) or Spelling("i")
    if chosen in taken and chosen.name in _INDEX_LETTERS:
        chosen = next((other for other in map(Spelling, _INDEX_LETTERS) if other not in taken), chosen)
    while chosen in taken:
        chosen = replace(chosen, primes=chosen.primes + 1)
    return chosen
