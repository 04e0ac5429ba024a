"""The arrays of a whole document: what each section shows, and what it takes over from the others."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from pac_sym.elaborate.arrays.clues import counts
from pac_sym.elaborate.arrays.coordinates import Setting, in_coordinates
from pac_sym.elaborate.arrays.guesses import read_as
from pac_sym.elaborate.arrays.inference import inferred
from pac_sym.elaborate.arrays.listed import has_listed, listed_names, without_listed
from pac_sym.elaborate.arrays.names import (
    Kind,
    Name,
    base_of,
    is_bold,
    is_capital,
    is_identity,
    name_of,
    parts_of,
    with_named_variables,
)
from pac_sym.elaborate.arrays.operations import has_unread
from pac_sym.elaborate.arrays.products import multipliers_in, regrouped
from pac_sym.elaborate.arrays.ranks import ARRAYS, Rank, Ranks, is_foreign
from pac_sym.elaborate.arrays.refutable import is_refutable
from pac_sym.elaborate.arrays.sizes import Size, Sizes
from pac_sym.elaborate.arrays.stated import Membership, memberships_in, regions_in
from pac_sym.latex import symbol_text
from pac_sym.latex.arrays import ShapeError
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import BINDERS, Term, TermError


@dataclass
class _Known:
    """What has been worked out for one section. An editor has it read again at each edit."""

    kinds: dict[Name, Rank] | None = None
    typed: dict[int, tuple[Term, Term]] = field(default_factory=dict)  # by identity


@lru_cache(maxsize=512)
def _known(*inputs: Hashable) -> _Known:
    return _Known()


def _as_spelled(terms: Iterable[Term]) -> Hashable:
    """Equality ignores spelling, and identity does not."""
    return tuple((term, id(term)) for term in terms)


def _spelled_memberships(stated: Sequence[Membership]) -> Hashable:
    return tuple(stated), _as_spelled(term for each in stated for term in (each.member, *each.shape))


class _Section:
    def __init__(self, terms: Sequence[Term], called: Mapping[Name, Kind], regions: dict[str, Term]) -> None:
        self.terms = [with_named_variables(term) for term in {id(term): term for term in terms}.values()]
        self.parts = list(parts_of(self.terms))
        regions |= regions_in(self.parts)
        self.stated = list(memberships_in(self.parts, regions))
        self.listed = list(listed_names(self.terms))
        self.called: dict[Name, Rank] = dict(called)
        self.names = set(filter(None, map(name_of, self.parts)))
        self.declared_here = set(called) | {name for each in self.stated if (name := name_of(each.member))}
        self.declared = self.declared_here | set(filter(is_bold, self.names))  # and those before it
        self.kinds: dict[Name, Rank] = {}
        self.multipliers = frozenset[str]()

    def infer(self, elsewhere: Mapping[Name, Rank]) -> None:
        self.kinds = self._inferred(elsewhere)
        if set(self.kinds.values()) <= {"number"}:
            return
        ranks = Ranks({**elsewhere, **self.kinds})
        self.multipliers |= multipliers_in(self.parts, ranks)
        terms = [regrouped(term, self.multipliers, ranks) for term in self.terms]
        if terms != self.terms:
            self.terms, self.parts = terms, list(parts_of(terms))
            self.kinds = self._inferred(elsewhere)

    def _inferred(self, elsewhere: Mapping[Name, Rank]) -> dict[Name, Rank]:
        said = _spelled_memberships(self.stated), tuple(self.called.items()), frozenset(self.declared)
        known = _known(_as_spelled(self.terms), said, tuple(elsewhere.items()))
        if known.kinds is None:
            known.kinds = inferred(self.parts, self.stated, self.called, elsewhere, self.declared)
        return known.kinds

    def lasting(self) -> dict[Name, Rank]:
        """What is a mere suspicion stays in its section."""
        return {n: r for n, r in self.kinds.items() if r in ("vector", "matrix") or n in self.declared_here}


class Arrays:
    def __init__(
        self, sections: Sequence[Sequence[Term]], called: Sequence[Mapping[Name, Kind]], is_norm_other: bool
    ) -> None:
        """For each section, its terms and what its words call their names."""
        regions: dict[str, Term] = {}
        self._sections = [_Section(*pair, regions) for pair in zip(sections, called, strict=True)]
        for previous, section in pairwise(self._sections):
            section.declared |= previous.declared
        self._before = self._infer()
        self._settings: list[Setting] = []
        latest: dict[Name, tuple[Size, ...]] = {}
        for section in self._sections:
            sizes = Sizes(section.terms, section.kinds, section.stated)
            for name, own in sizes.of_name.items():
                if len(earlier := latest.get(name, ())) == len(own):
                    for size, other in zip(earlier, own, strict=True):
                        size.join(other)
            latest |= sizes.of_name
            sides = (name_of(term.args[0]) for term in section.terms if term.op == "eq")
            defined, limits = frozenset(filter(None, sides)), frozenset(counts(section.parts))
            unreal = frozenset(base_of(name) for name, rank in section.kinds.items() if rank != "number")
            declared = frozenset(section.declared)
            self._settings.append(
                Setting(section.kinds, sizes, unreal, declared, defined, limits, is_norm_other)
            )
        self._name_sizes()
        self._typed = [
            _known(
                _spelled_memberships([*section.stated, *section.listed]),
                len(section.stated),
                section.multipliers,
                setting.outcome(),
            ).typed
            for section, setting in zip(self._sections, self._settings, strict=True)
        ]

    def _infer(self) -> list[dict[Name, Rank]]:
        """What each section inherits. An update may be seen to be of vectors only in a later one."""
        before: list[dict[Name, Rank]] = [{}]
        for section in self._sections:
            section.infer(before[-1])
            before.append({**before[-1], **section.lasting()})
        after: dict[Name, Rank] = {}
        for section, earlier in zip(self._sections[::-1], before[-2::-1], strict=True):
            later = {n: r for n, r in after.items() if n in section.names and n not in earlier}
            if any(section.kinds.get(name) in (None, "other") for name in later):
                section.infer({**later, **earlier})
            after |= {n: r for n, r in section.kinds.items() if r in ("vector", "matrix")}
        return before

    def _name_sizes(self) -> None:
        taken: set[str] = set()
        for setting in self._settings:
            for name, sizes in sorted(setting.sizes.of_name.items(), key=lambda item: len(item[1])):
                for leader in (size.leader for size in sizes if not size.leader.unstated):
                    leader.unstated = base_of(name)
                    while leader.unstated in taken:
                        leader.unstated += "_prime"
                    taken.add(leader.unstated)

    def typed(self, term: Term, section: int) -> Term:
        """The term in coordinates. Raises `TermError` if dimensions that the text states do not fit."""
        known = self._typed[section]
        if id(term) not in known:
            known[id(term)] = term, self._in_coordinates(term, section)
        return known[id(term)][1]

    def _in_coordinates(self, term: Term, section: int) -> Term:
        setting = self._settings[section]
        if all(_is_plain(part, setting.unreal) for part in parts_of([term])):
            return term
        named = with_named_variables(term)
        if setting.sizes.of_name:
            named = regrouped(named, self._sections[section].multipliers, Ranks(setting.kinds))
        if (sized := self._with_listed(named, section)) is not None:
            return sized
        try:
            typed = in_coordinates(without_listed(named), setting)
            own = self._in_own_kinds(without_listed(named), section) if has_unread(typed) else None
            return typed if own is None else own
        except ShapeError as error:
            # A function may be applied to vectors of two lengths, and other formulas may re-use a letter.
            own = read_as(without_listed(named), "its arrays have dimensions that fit")
            if (sized := self._in_own_sizes(own, section)) is None:
                raise TermError(str(error)) from error
            return sized

    def _in_own_kinds(self, named: Term, section: int) -> Term | None:
        """What other formulas make an array is a number here, if only then this one has a meaning."""
        here, setting = self._sections[section], self._settings[section]
        parts = list(parts_of([named]))
        arrays = {n for n in map(name_of, parts) if n and setting.kinds.get(n) in ARRAYS}
        firm = {n for n in arrays if n in here.declared_here or is_bold(n) or is_capital(n)}
        kept = {n: rank for n, rank in setting.kinds.items() if n in firm or n not in arrays}
        own = inferred(parts, [], kept, {}, here.declared) if arrays - firm else kept
        numbers = sorted(n for n in arrays if own.get(n, "number") == "number" and "_opaque" not in n[0])
        if not numbers or _with_numbers(named, setting, numbers) is None:
            return None
        for spare in list(numbers):
            others = [name for name in numbers if name != spare]
            numbers = others if others and _with_numbers(named, setting, others) is not None else numbers
        return _with_numbers(named, setting, numbers)

    def _with_listed(self, named: Term, section: int) -> Term | None:
        """In the dimensions of its listed arrays, if it has any or is about their names, and all fits."""
        here, setting = self._sections[section], self._settings[section]
        if not has_listed(named):
            parts = (part for part in parts_of([named] if here.listed else []) if not is_identity(part))
            names = {name for part in parts if (name := name_of(part)) in setting.sizes.of_name}
            if not names or not names <= {name_of(each.member) for each in here.listed}:
                return None
            named = read_as(named, "its arrays have the dimensions of those that the section lists")
        typed = self._in_own_sizes(named, section)
        return None if typed is None or any(map(is_opaque, typed.symbols - named.symbols)) else typed

    def _in_own_sizes(self, named: Term, section: int) -> Term | None:
        """With no other formula heeded than those that state a dimension."""
        here, setting = self._sections[section], self._settings[section]
        sizes = Sizes([named], setting.kinds, [*here.stated, *here.listed], heeds_listed=True)
        for name, own in sizes.of_name.items():
            for size, usual in zip(own, setting.sizes.of_name[name], strict=True):
                size.leader.stated = usual.term if size.leader.stated is None else size.leader.stated
        with suppress(ShapeError):
            return in_coordinates(named, replace(setting, sizes=sizes))
        return None

    def kind_of(self, name: Name, section: int) -> Kind | None:
        """None if nothing shows what it is. It is then read as a number."""
        here = self._sections[section]
        rank = here.kinds.get(name, None if name in here.names else self._before[section].get(name))
        return "other" if rank == "foreign" or rank == "row" else rank

    def is_refutable(self, typed: Term, section: int) -> bool:
        """Whether a counterexample to the typed term is one to its formula, opaque functions apart."""
        return is_refutable(typed, self._settings[section])


def _with_numbers(named: Term, setting: Setting, numbers: Sequence[Name]) -> Term | None:
    """None if the term has no meaning even so."""
    kinds: dict[Name, Rank] = {**setting.kinds, **dict.fromkeys(numbers, "number")}
    sizes = copy(setting.sizes)
    sizes.of_name = {name: each for name, each in sizes.of_name.items() if name not in numbers}
    texts = list(dict.fromkeys(symbol_text(name) + "(·)" * bool(arity) for name, arity in numbers))
    words = f"{' and '.join(texts)} {'are real numbers' if texts[1:] else 'is a real number'} here"
    with suppress(ShapeError):
        typed = in_coordinates(read_as(named, words), replace(setting, kinds=kinds, sizes=sizes))
        return None if has_unread(typed) else typed
    return None


def _is_plain(part: Term, unreal: frozenset[str]) -> bool:
    """Whether typing is sure to leave it as it is, like most of a document."""
    if part.op == "symbol":
        return base_of((part.data.name, 0)) not in unreal and not (is_opaque(part.data) or is_foreign(part))
    return part.op != "pair" and not (part.op in BINDERS and unreal)
