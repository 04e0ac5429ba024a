"""Putting any vector in the place of a named one, in a formula that is written out in coordinates."""

from pac_sym.elaborate.arrays.sizes import UNSTATED
from pac_sym.elaborate.unfolding.definitions import rewritten
from pac_sym.latex import symbol_text
from pac_sym.latex.arrays import A_COORDINATE
from pac_sym.terms import BINDERS, Symbol, Term, body_at, substitute

_PLACE = Symbol("\0coordinate")


def plain_vectors(statement: Term) -> frozenset[Symbol]:
    """Those that a bare letter names. A w* or an x₀ is a particular one."""
    heads = (part.args[0] for part in statement.subterms() if part.style == A_COORDINATE and part.op == "at")
    return frozenset(x.data for x in heads if x.op == "symbol" and not x.args and _is_bare(x.data))


def _is_bare(symbol: Symbol) -> bool:
    return symbol.name.removesuffix("_bold").isalpha()


class Substitution:
    """It finds the coordinates for each of the names, and the dimensions that no formula states."""

    def __init__(self, names: frozenset[Symbol]) -> None:
        self._names = names
        self._entries: dict[Symbol, Term] = {}
        self._sizes: dict[Term, Term] = {}

    @property
    def letters(self) -> str:
        changed = (s for s, entry in self._entries.items() if entry.args[:1] != (s(),))
        return " and ".join(sorted(symbol_text(s.name) for s in changed))

    def fits(self, pattern: Term, term: Term, opened: tuple[Symbol, ...] = ()) -> bool:
        if (name := self._name_in(pattern)) is not None and (index := pattern.args[1].data) in opened:
            entry = substitute(term, {index: _PLACE()})
            return entry.symbols.isdisjoint(opened) and self._entries.setdefault(name, entry) == entry
        if pattern.op == "symbol" and pattern.data.name.startswith(UNSTATED):
            return self._sizes.setdefault(pattern, term) == term
        if (pattern.op, pattern.data) != (term.op, term.data):
            return False
        if pattern.op not in BINDERS:
            return all(self.fits(a, b, opened) for a, b in zip(pattern.args, term.args, strict=True))
        index = Symbol(f"\0index {len(opened)}")
        bodies = body_at(pattern, index()), body_at(term, index())
        return self.fits(pattern.args[0], term.args[0], opened) and self.fits(*bodies, (*opened, index))

    def of(self, statement: Term) -> Term:
        def change(part: Term) -> Term | None:
            if (name := self._name_in(part)) in self._entries and name is not None:
                return substitute(self._entries[name], {_PLACE: part.args[1]})
            return self._sizes.get(part)

        return rewritten(statement, change)

    def _name_in(self, term: Term) -> Symbol | None:
        is_entry = term.op == "at" and term.args[0].op == "symbol" and term.args[0].data in self._names
        return term.args[0].data if is_entry else None
