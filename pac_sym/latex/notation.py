"""A user's notation: other names for symbols, and other signs for operators."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pac_sym.errors import InputError
from pac_sym.latex.names import Spelling, spelling_of, subscript_for
from pac_sym.latex.readback import verified_latex
from pac_sym.latex.signs import USUAL, Signs
from pac_sym.latex.text import to_text
from pac_sym.terms import BINDERS, PROBABILISTIC, Sources, Term


@dataclass(frozen=True)
class Notation:
    """Call `check` on all the formulas that are read together, and then print each with `latex` or `text`."""

    names: Mapping[Spelling, Spelling] = field(default_factory=dict)
    signs: Signs = USUAL
    letters: Mapping[Spelling, str] = field(default_factory=dict)  # P, where it is the sign for "Pr"
    meanings: Mapping[Spelling, str] = field(default_factory=dict)  # by the names before renaming

    def latex(self, term: Term) -> str:
        return verified_latex(self.renamed(term), self.signs)

    def text(self, term: Term) -> str:
        return to_text(self.renamed(term), self.signs)

    def check(self, terms: Iterable[Term], where: str) -> None:
        """Refuse a renaming after which a reader of these formulas could not tell two things apart."""
        if not self.names and not self.letters:
            return
        terms = list(dict.fromkeys(terms))
        olds: dict[Spelling, Spelling] = {}
        for old in dict.fromkeys(spelling for term in terms for spelling in _spellings(term)):
            new = self._spelling(old)
            if (other := olds.setdefault(new, old)) != old:
                raise InputError(
                    f"the notation merges two symbols of {where}: {other.name} and {old.name} would both "
                    f"be written {new.latex()}. Give one of them another name under [symbols]"
                )
            for letter, operator in self.letters.items():
                if letter.base in (new.base, *new.subscripts) and letter.font in ("", new.font):
                    raise InputError(
                        f"the notation merges the symbol {old.name} of {where} with the sign for {operator}: "
                        "rename the symbol, or choose another sign"
                    )
        members = (part for term in terms for part in term.subterms() if part.style == "subscript")
        for sequence in filter(
            None, (spelling_of(part.data.name) for part in members if part.op == "symbol")
        ):
            for new, old in olds.items():
                was_alike = old.without_subscripts() == sequence
                if new.subscripts and new.without_subscripts() == self._spelling(sequence) and not was_alike:
                    raise InputError(
                        f"the notation merges two symbols of {where}: {old.name}, written {new.latex()}, "
                        f"would be taken for a member of the sequence {sequence.name}"
                    )

    def renamed(self, term: Term) -> Term:
        if not self.names:
            return term
        data: Any = self._sources(term.data) if term.op in PROBABILISTIC else term.data
        if term.op == "symbol":
            data = replace(
                term.data, name=self._name(term.data.name), sources=self._sources(term.data.sources)
            )
        style = self._name(term.style) if term.op in BINDERS else term.style
        return Term(term.op, tuple(map(self.renamed, term.args)), data, style)

    def _sources(self, sources: Sources) -> Sources:
        return frozenset(map(self._name, sources))

    def _name(self, name: str) -> str:
        old = spelling_of(name)
        return name if old is None or (new := self._spelling(old)) == old else new.name

    def _spelling(self, old: Spelling) -> Spelling:
        """A name with no rule of its own follows its letter and its subscripts: with m, so does S_m."""
        if old in self.names:
            return self.names[old]
        subscripts = tuple(
            subscript_for(self.names.get(Spelling(word), Spelling(word))) or word for word in old.subscripts
        )
        stem = self.names.get(Spelling(old.base, old.font), Spelling(old.base, old.font))
        if stem.accent and old.accent:  # a letter has room for one
            return replace(old, subscripts=subscripts)
        return replace(
            stem,
            accent=old.accent or stem.accent,
            subscripts=stem.subscripts + subscripts,
            primes=stem.primes + old.primes,
            star=stem.star or old.star,
        )


def _spellings(term: Term) -> Iterator[Spelling]:
    names = [term.data.name, *sorted(term.data.sources)] if term.op == "symbol" else []
    yield from filter(None, map(spelling_of, [term.style] if term.op in BINDERS else names))
    for arg in term.args:
        yield from _spellings(arg)


STANDARD = Notation()
