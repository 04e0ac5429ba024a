"""A document's prose, parsed, and what it says that the reading of every formula depends on."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile

from pac_sym.elaborate.arrays import Kind, Name
from pac_sym.elaborate.clauses import SUPPOSING, Clause, clauses_of
from pac_sym.elaborate.customs import Key
from pac_sym.elaborate.descriptions import Description, descriptions_of
from pac_sym.elaborate.lexicon import Lexicon, Word
from pac_sym.elaborate.sentences import Sentence, is_word, sentences_of
from pac_sym.elaborate.subjects import Subject
from pac_sym.reading.document import Boundary, Document
from pac_sym.reading.formulas.reading_types import Reading
from pac_sym.terms import Symbol

HYPOTHESIS_NAMES = ("f", "g", "h", "w", "theta")
_IDLE = {"plain", "real", "fixed", "random", "surely", "chance"}
_CHOSEN = (*HYPOTHESIS_NAMES, *"aijk")
_KINDS: dict[str, Kind] = {"number": "number", "vector": "vector", "matrix": "matrix", "other": "other"}


@dataclass(frozen=True, slots=True)
class Passage:
    """A parsed sentence."""

    clauses: tuple[Clause, ...]
    descriptions: Mapping[Clause, list[Description]]
    classes: frozenset[str]  # of all its words
    paragraph: int
    list_item: int
    is_directive: bool

    @property
    def is_understood(self) -> bool:
        return all(clause.is_understood for clause in self.clauses)

    @property
    def is_neutral(self) -> bool:
        """A quality that belongs to no name, as in "if it is negative", was not read."""
        return all(
            clause.is_neutral
            and all(each.is_whole for each in found)
            and bool(found or not any(word.among("quality") - _IDLE for word in clause.words))
            for clause, found in self.descriptions.items()
        )

    def has(self, *names: str) -> bool:
        return not self.classes.isdisjoint(names)

    def qualifies(self, clause: Clause, *names: str) -> bool:
        """Whether such a word may bear on the clause. A supposition is over where "then" or "let" begins."""
        later = self.clauses[self.clauses.index(clause) + 1 :] if clause.mode in SUPPOSING else ()
        beyond = list(dropwhile(lambda each: not each.begins_anew, later))
        if not beyond or self.has("or"):  # what follows may be the first of two alternatives
            return self.has(*names)
        within = (each for each in self.clauses if each not in beyond)
        return any(is_word(word, *names) for each in within for word in (each.opener, *each.words) if word)


Text = list[Passage | Boundary]


def text_of(document: Document, readings: Mapping[int, Reading], lexicon: Lexicon) -> Text:
    found = sentences_of(document.items, readings, lexicon)
    return [each if isinstance(each, Boundary) else _passage(each) for each in found]


@lru_cache(maxsize=8192)
def _passage(sentence: Sentence) -> Passage:
    clauses = tuple(clauses_of(sentence))
    classes = frozenset().union(*(token.classes for token in sentence.tokens if isinstance(token, Word)))
    descriptions = {clause: descriptions_of(clause) for clause in clauses}
    return Passage(
        clauses, descriptions, classes, sentence.paragraph, sentence.list_item, sentence.is_directive
    )


def said_dependence(text: Text, symbols: Collection[Symbol]) -> tuple[set[Key], set[Key], set[Key]]:
    """The names that the text calls random, those that it calls fixed, and those that may be learned."""
    random, fixed, learned = set[Key](), set[Key](), set[Key]()
    for passage, description, subject in _described(text):
        keys = {(name, arity > 0) for name, arity in _names(subject, symbols)}
        is_named = description.is_particular or description.clause.mode != "every"
        if description.is_random or description.has_law:
            random |= keys
        elif description.is_whole and "fixed" in description.qualities:
            fixed |= keys
        elif (
            passage.has("learned")
            and not passage.has("unseen", "fixed", "apart")
            and not description.is_whole
        ):
            learned |= {key for key in keys if is_named and key[0] in _CHOSEN and not key[1]}
    return random, fixed, learned


def said_kinds(text: Text, symbols: Collection[Symbol]) -> Iterator[tuple[int, Name, Kind]]:
    """With the index of the formula at which each is said."""
    for _, description, subject in _described(text):
        # A "parameter" or an "error" may well be a vector.
        is_loose = description.kind == "number" and description.qualities.isdisjoint(
            ("real", "integer", "positive")
        )
        if not is_loose and (kind := _KINDS.get(description.kind)):
            yield from ((description.slots[0].index, name, kind) for name in _names(subject, symbols))


def says_other_norm(text: Text) -> bool:
    return any(isinstance(each, Passage) and each.has("other_norm") for each in text)


def _described(text: Text) -> Iterator[tuple[Passage, Description, Subject]]:
    for passage in (each for each in text if isinstance(each, Passage)):
        for description in (each for found in passage.descriptions.values() for each in found):
            yield from ((passage, description, subject) for subject in description.subjects)


def _names(subject: Subject, symbols: Collection[Symbol]) -> set[Name]:
    """Words about a family X₁, …, Xₙ say nothing of a plain X."""
    if subject.is_family or subject.arguments:
        return {(subject.name, len(subject.arguments) or 1)}
    arities = {symbol.arity for symbol in symbols if symbol.name == subject.name}
    return {(subject.name, min(arities, default=0))}
