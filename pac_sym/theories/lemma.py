"""Named lemmas. Each is proved through the kernel, from the axioms, the first time it is needed."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from pac_sym import kernel
from pac_sym.kernel import Refusal, Theorem
from pac_sym.terms import EVERY, Sources, Template, Term, lift

_WORD = re.compile(r"\b(?!exp\b|cosh\b|sinh\b|max\b|min\b|unless\b|and\b|for\b)[A-Za-z]{3,}")
LEMMAS: dict[str, "Lemma"] = {}
_PROVED: dict[Theorem, "Lemma"] = {}


class Lemma:
    def __init__(self, title: str, proof: Callable[[], Theorem], is_idea: bool) -> None:
        self.name, self.title, self._proof = proof.__name__, title, proof
        self.is_idea = is_idea
        self.module = proof.__module__.rpartition(".")[2]
        self._scoped: dict[Sources, Theorem] = {}

    @property
    def is_formula(self) -> bool:
        """Whether the title is a formula. Then the statement is shown, in the notation."""
        return not _WORD.search(self.title) and " is " not in self.title and "–" not in self.title

    @cached_property
    def theorem(self) -> Theorem:
        theorem = self._proof()
        _PROVED[theorem] = self
        return theorem

    def __call__(self, over: Sources = EVERY, /, **values: Term | Template | int) -> Theorem:
        """An instance, whose probabilities and means range over the given sources."""
        if over != EVERY and over not in self._scoped:
            self._scoped[over] = kernel.move_sources(self.theorem, {"*": over})
        return instance(self.theorem if over == EVERY else self._scoped[over], **values)


def lemma(title: str, *, is_idea: bool = False) -> Callable[[Callable[[], Theorem]], Lemma]:
    """Register a proof with no hypotheses. The title is what a student is told was used.

    An idea is named in the reason for a step. Other lemmas are rules of calculation.
    """

    def register(proof: Callable[[], Theorem]) -> Lemma:
        assert proof.__name__ not in LEMMAS, "a compiled proof finds a lemma by its name"
        LEMMAS[proof.__name__] = Lemma(title, proof, is_idea)
        return LEMMAS[proof.__name__]

    return register


def lemma_of(theorem: Theorem) -> Lemma | None:
    return _PROVED.get(theorem)


def instance(theorem: Theorem, /, **values: Term | Template | int) -> Theorem:
    """The theorem with its symbols replaced, by name."""
    symbols = {symbol.name: symbol for symbol in theorem.statement.symbols}
    replacements = {symbols[name]: lift(v) if isinstance(v, int) else v for name, v in values.items()}
    return kernel.instantiate(theorem, replacements)


def deduce(goal: Term, premises: Sequence[Theorem] = ()) -> Theorem:
    """A small step of algebra, by decision procedures: Z3's heuristics depend on what it solved before."""
    try:
        return kernel.arithmetic(goal, premises, "linear")
    except Refusal:
        return kernel.arithmetic(goal, premises, "nlsat")


def axiom(name: str, /, **values: Term | Template | int) -> Theorem:
    return instance(kernel.axiom(name), **values)
