"""Choosing the sentences for what a theorem assumes: let …; define …; suppose that …."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from pac_sym.record import Assumption, Definition, Record
from pac_sym.render.clauses import Clauses, is_family, is_flat, is_long, is_open_ended, separate
from pac_sym.render.nouns import Nouns
from pac_sym.render.parameters import alike, parameters
from pac_sym.render.phrases import RANDOM_NOUNS, Phrase, Said, meaning, named, parts_of, phrase, phrases_in
from pac_sym.render.randomness import each, random_symbols, randomness, sources_to_name
from pac_sym.render.sorts import formulas_of, sorts_of, typical_forms
from pac_sym.terms import Sort, Symbol, Term, is_variable

# Words that go before their formulas: an opening, a lead-in, several sentences, or a long one.
_LEADING = re.compile(r"(Let|Suppose|Assume|Define)\b|.*(:\s*$|\w\w\. [A-Z])|.{70}")
_MOST_IN_A_SENTENCE = {"let": 2, "suppose": 3, "define": 4}


class Setting:
    """`sentences` say the hypotheses, and `randomness` what is random, unless that is plain from them."""

    def __init__(self, record: Record) -> None:
        self._record, self._sorts, stated = record, sorts_of(record), formulas_of(record)
        self._defined = {item.symbol for item in record.setting if isinstance(item, Definition)}
        closed = [h for item in record.setting for h in item.hypotheses]
        closed += [part.statement for part in record.conclusions] + [gap.statement for gap in record.gaps]
        self._free = {symbol for term in closed for symbol in term.symbols}
        self._nouns = Nouns(stated, self._free)
        self.clauses = Clauses(self._sorts, self._nouns, self._free)
        self._forms = {s: form for s, form in typical_forms(self._sorts.terms).items() if s in self._free}
        self._introduced: set[Symbol] = set()
        self._applied = {p.args[0].data for term in stated for p in term.subterms() if p.op == "at"}

        unlabelled = (item for item in record.setting if isinstance(item, Assumption) and not item.meaning)
        simple = [s for item in unlabelled for whole in item.statements for s in separate(whole)]
        numbers, said = parameters([s for s in simple if s.symbols.isdisjoint(self._defined)])
        nouns: list[Said] = []
        others: list[tuple[str, Said]] = []
        for item in _joined_by_range(record.setting):
            if isinstance(item, Definition):
                others.append(self._definition(item))
            else:
                others += self._assumption(item, said, nouns)
        is_plain = len(random_symbols(record)) == 1 and not sources_to_name(record)
        lets = [*self._shapes(), *(self._random_variables() if is_plain else []), *self._sets(), *nouns]
        self.sentences = [phrase("let", numbers)] if numbers else []
        self.sentences += _sentences([*(("let", part) for part in lets), *others])
        self.randomness = None if is_plain and self._is_evident() else randomness(record, self.sentences)

    def _assumption(self, item: Assumption, said: set[Term], nouns: list[Said]) -> list[tuple[str, Said]]:
        """What introduces a name goes to `nouns`."""
        rest = [s for whole in item.statements for s in separate(whole) if s not in said]
        is_leading, own = bool(_LEADING.match(item.meaning)), list[Said]()
        found, left = self._nouns.taken_from(rest)
        subjects = [_symbols_of(subject) for subject, _ in found]
        is_new = all(symbols.isdisjoint(self._introduced | self._defined) for symbols in subjects)
        mentioned = {s for part in parts_of(found) if isinstance(part, Term) for s in part.symbols}
        # The author's words must stay with the formulas that they are about.
        has_family = any(is_family(subject) for subject, _ in found)
        can_part = not item.meaning or (bool(left) if is_leading else not (left and has_family))
        if not can_part:
            self._introduced.update(*(s for s, (x, _) in zip(subjects, found, strict=True) if is_family(x)))
        elif is_new and mentioned.isdisjoint(self._defined):
            for (subject, noun), symbols in zip(found, subjects, strict=True):
                is_set = isinstance(subject, Term) and subject.sort is Sort.SET and not subject.args
                is_declared = is_set and symbols <= self._sorts.stated_shapes().keys() - self._introduced
                own.append(phrase("be", [self._sorts.declared(subject) if is_declared else subject], noun))
                self._introduced |= symbols
            rest = left
        if own and item.meaning and not rest:
            own[-1] = phrase("noted", own[-1], item.meaning)
        nouns += own
        return [_explained("suppose", self.clauses.assumed(rest), item.meaning)] if rest else []

    def _definition(self, item: Definition) -> tuple[str, Said]:
        equation = item.equation
        return _explained(
            "define", phrase("displayed", equation) if is_long(equation) else equation, item.meaning
        )

    def _shapes(self) -> list[Said]:
        """Sets have had their shapes along with their nouns."""
        forms = typical_forms(self._sorts.terms)
        names = (
            forms[s]
            for s in self._sorts.stated_shapes()
            if s.sort is not Sort.SET or s not in self._introduced
        )
        declared = [self._sorts.declared(name) for name in sorted(names, key=lambda name: name.sort)]
        self._introduced |= {claim.args[0].data for claim in declared if claim.op == "subset"}
        return [phrase("and", alike(declared))] if declared else []

    def _random_variables(self) -> list[Said]:
        (random,) = random_symbols(self._record).values()
        known = self._introduced | self._applied
        plain = (name for name in random if name.sort is Sort.NUMBER and (name.style or not name.args))
        names = [
            each(name) for name in plain if name.data not in known and not self._nouns.is_hypothesis(name)
        ]
        return [phrase("be", names, phrase("random"))] if names else []

    def _sets(self) -> list[Said]:
        sets = (form for form in self._forms.values() if form.sort is Sort.SET and not form.args)
        new = (whole for whole in sets if whole.data not in self._introduced | self._defined)
        return [phrase("be", [whole], phrase(self._nouns.kind(whole))) for whole in new]

    def _is_evident(self) -> bool:
        """Whether all that is random has been called so, and the rest are plain numbers."""
        claims = (claim.slots for claim in phrases_in(self.sentences, "be"))
        subjects = (subject for listed, noun in claims if noun.key in RANDOM_NOUNS for subject in listed)
        others = self._free.difference(self._defined, *map(_symbols_of, subjects))
        return all(is_variable(symbol) and symbol not in self._applied for symbol in others)


def _explained(kind: str, claim: Said, words: str) -> tuple[str, Said]:
    if _LEADING.match(words):
        return "", phrase("led_definition" if kind == "define" else "led", claim, words)
    return kind, phrase("noted", claim, words) if words.strip() else claim


def _symbols_of(subject: Any) -> set[Symbol]:
    if isinstance(subject, Symbol):
        return {subject}
    term = meaning(subject)
    if term.op == "symbol":
        return {term.data}
    return {s for s in term.args[1].symbols if s.sources} if is_family(subject) else {named(term).data}


def _joined_by_range(setting: Sequence[Assumption | Definition]) -> list[Assumption | Definition]:
    """Neighbours with no words of their own become one, if both are about all members of the same set."""
    items: list[Assumption | Definition] = []
    for item in sorted(setting, key=lambda item: not (isinstance(item, Assumption) and item.carried)):
        last = items[-1] if items else None
        if isinstance(last, Assumption) and isinstance(item, Assumption) and not last.meaning + item.meaning:
            both = (*last.statements, *item.statements)
            if all(is_flat(s) and s.args[0] == both[0].args[0] for s in both):
                items[-1] = replace(last, statements=both)
                continue
        items.append(item)
    return items


def _sentences(parts: Sequence[tuple[str, Said]]) -> Iterator[Phrase]:
    """Neighbours of one kind share a sentence, as long as it is clear where each ends."""
    has_supposed = False
    for kind, group in groupby(parts, key=lambda part: part[0]):
        clauses: list[Any] = [clause for _, clause in group]
        if kind == "define" and phrases_in(clauses, "displayed"):
            clauses = list(map(_displayed, clauses))
        pending: list[Said] = []
        for position, clause in enumerate(clauses, 1):
            pending.append(clause)
            if not kind:
                yield clause
            elif len(pending) == _MOST_IN_A_SENTENCE[kind] or is_open_ended(clause) or not clauses[position:]:
                yield phrase("suppose_also" if kind == "suppose" and has_supposed else kind, pending)
            else:
                continue
            pending, has_supposed = [], kind in ("", "suppose")


def _displayed(definition: Said) -> Said:
    if isinstance(definition, Term):
        return phrase("displayed", definition)
    is_noted = definition.key == "noted"
    return phrase("noted", _displayed(definition.slots[0]), definition.slots[1]) if is_noted else definition
