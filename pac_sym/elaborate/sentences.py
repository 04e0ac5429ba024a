"""A document as sentences of words and formulas, between the boundaries of its sections and blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile, islice, takewhile

from pac_sym.elaborate.lexicon import BREAK, COMMA, NUMERAL, STOP, Lexicon, Word
from pac_sym.reading.document import LIST_ITEM, Boundary, Directive, Formula, Item, Position, Prose
from pac_sym.reading.formulas.reading_types import Link, Reading
from pac_sym.reuse import kept_by_identity

COMPARING = (
    "at_most",
    "below",
    "at_least",
    "above",
    "to_one",
    "under_one",
    "from_one",
    "over_one",
    "between",
)
_GOING_ON = {"where", "and", COMMA, STOP}  # after a display, in a script with no capitals
_ABSURD = re.compile(r"\s*(?:\\bot|\\lightning|\\[Rr]ightarrow(?:\s|\\!)*\\[Ll]eftarrow)[\s.]*")
_LONGEST_STATEMENT = 30  # sentences between a theorem's heading and its proof


@dataclass(frozen=True, eq=False, slots=True)
class Slot:
    """A formula in its sentence."""

    index: int  # among the document's items
    formula: Formula
    draft: Reading  # before its names are typed
    has_relation: bool
    ignored: frozenset[int | None] = frozenset()  # lines of the formula, or None for all of it

    def ignores(self, link: Link) -> bool:
        return not self.ignored.isdisjoint((None, link.position.line))


Token = Word | Slot


def is_word(token: Token, *classes: str) -> bool:
    return isinstance(token, Word) and not token.classes.isdisjoint(classes)


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: tuple[Token, ...]
    paragraph: int
    is_directive: bool = False  # the author's word to the checker
    list_item: int = 0  # how many have begun in its paragraph


def sentences_of(
    items: Sequence[Item], readings: Mapping[int, Reading], lexicon: Lexicon
) -> list[Sentence | Boundary]:
    has_markup = any(isinstance(item, Boundary) and item.kind in ("theorem", "proof") for item in items)
    splitter = _Splitter(lexicon, finds_headings=not has_markup)
    ignored: frozenset[int | None] = frozenset()
    for index, item in enumerate(items):
        if isinstance(item, Prose):
            splitter.add_prose(item)
        elif isinstance(item, Boundary):
            splitter.add_boundary(item)
        elif isinstance(item, Directive) and item.kind == "ignore":
            ignored |= {item.only_line}
        elif isinstance(item, Directive):
            splitter.add_directive(len(item.sentence) or 1)
        elif index in readings:
            formula = replace(item, is_display=True) if _stands_alone(items, index) else item
            splitter.add_slot(slot := _slot(readings[index], index, formula, ignored))
            ignored = frozenset() if slot.has_relation else ignored
    splitter.end_sentence()
    return splitter.found if has_markup else list(_closed(splitter.found))


@kept_by_identity
def _slot(draft: Reading, index: int, formula: Formula, ignored: frozenset[int | None]) -> Slot:
    """The same one at each reading, so that a sentence which has not changed is known again."""
    return Slot(index, formula, draft, any(statement.links for statement in draft.statements), ignored)


class _Splitter:
    def __init__(self, lexicon: Lexicon, finds_headings: bool) -> None:
        self.found: list[Sentence | Boundary] = []
        self._lexicon, self._finds_headings = lexicon, finds_headings
        self._tokens: list[Token] = []
        self._paragraph = self._list_item = self._items_begun = 0
        self._is_after_blank = self._is_item_start = False
        self._directive: list[Token] = []
        self._directive_items = 0  # how many of the next items are a directive's

    def add_directive(self, items: int) -> None:
        self._directive, self._directive_items = [], items

    def add_boundary(self, boundary: Boundary) -> None:
        self._end_paragraph()
        if self._finds_headings and (start := self._statement_before(boundary)) is not None:
            heading = self.found[start - 1]
            assert isinstance(heading, Boundary)
            self.found.insert(start, Boundary("theorem", True, heading.position, heading.title))
            boundary = Boundary("proof", True, boundary.position)
        self.found.append(boundary)

    def _statement_before(self, boundary: Boundary) -> int | None:
        """Where it begins, if this is the heading "Proof" in a section that claims just one display."""
        title = self._lexicon.words(boundary.title) if boundary.kind == "section" else ()
        if len(title) != 1 or "proof" not in title[0]:
            return None
        sentences = list(takewhile(lambda each: isinstance(each, Sentence), reversed(self.found)))
        start = len(self.found) - len(sentences)
        heading = self.found[start - 1] if start else None
        is_within = (
            isinstance(heading, Boundary) and heading.kind == "section" and heading.level < boundary.level
        )
        with_relations = [
            each.tokens
            for each in reversed(sentences)
            if isinstance(each, Sentence) and any(isinstance(t, Slot) and t.has_relation for t in each.tokens)
        ]
        claims = list(
            dropwhile(
                lambda tokens: is_word(tokens[0], "let", "suppose") and not _displays(tokens), with_relations
            )
        )
        return start if is_within and [_displays(tokens) for tokens in claims] == [1] else None

    def add_slot(self, slot: Slot) -> None:
        if self._takes([slot]):
            return
        if _ABSURD.fullmatch(slot.formula.text):
            self._append(Word(slot.formula.text, frozenset({"absurd"})))
            self.end_sentence()
            return
        # Markdown sets a display off with blank lines, in the middle of its sentence.
        if self._is_after_blank and not slot.formula.is_display:
            self._end_paragraph()
        self._is_after_blank = False
        self._append(slot)
        if slot.formula.text.rstrip().endswith(".") and not slot.formula.text.rstrip().endswith(
            (r"\right.", "..")
        ):
            self.end_sentence()

    def add_prose(self, prose: Prose) -> None:
        if self._directive_items and self._takes(self._lexicon.words(prose.text)):
            return
        for count, block in enumerate(prose.text.split("\n\n")):
            self._is_after_blank = self._is_after_blank or count > 0
            for number, line in enumerate(block.split("\n") if self._finds_headings else [block]):
                for part, text in enumerate(line.split(LIST_ITEM)):
                    self._is_item_start |= part > 0
                    words = list(_words(self._lexicon, text))
                    if self._finds_headings and (number or count or not self._tokens):
                        words = self._after_heading(words, prose.position)
                    for word in words:
                        self._add_word(word, prose.position)

    def end_sentence(self) -> None:
        if self._tokens:
            self.found.append(Sentence(tuple(self._tokens), self._paragraph, list_item=self._list_item))
        self._tokens = []

    def _append(self, token: Token) -> None:
        self._items_begun += self._is_item_start
        self._is_item_start = False
        self._list_item = self._list_item if self._tokens else self._items_begun
        self._tokens.append(token)

    def _takes(self, tokens: Sequence[Token]) -> bool:
        if not self._directive_items:
            return False
        self._directive += tokens
        self._directive_items -= 1
        if not self._directive_items:
            self.found.append(Sentence(tuple(self._directive), self._paragraph, is_directive=True))
        return True

    def _after_heading(self, words: list[Word], position: Position) -> list[Word]:
        """A text without markup may have "Lemma 2." and "Proof:" at the start of a line."""
        marks = {STOP, BREAK} | ({NUMERAL, COMMA} if words and "theorem" in words[0] else set())
        if (
            not words
            or not words[0].classes & {"theorem", "proof"}
            or (words[1:] and not words[1].classes & marks)
        ):
            return words
        self.add_boundary(Boundary("theorem" if "theorem" in words[0] else "proof", True, position))
        return words[2:]

    def _add_word(self, word: Word, position: Position) -> None:
        last = self._tokens[-1] if self._tokens else None
        is_after_display = isinstance(last, Slot) and last.formula.is_display
        goes_on = word.text[0].islower() or (not word.text[0].isupper() and bool(word.classes & _GOING_ON))
        if self._is_after_blank and not (is_after_display and goes_on):
            self._end_paragraph()
        elif (is_after_display and not goes_on) or (
            word.text[0].isupper() and (self._is_item_start or _may_end_sentence(last, word))
        ):
            self.end_sentence()
        self._is_after_blank = False
        if "end" in word and self._finds_headings:
            self.add_boundary(Boundary("proof", False, position))
        elif word.text == ")" and _ends_with_argument(self._tokens):
            del self._tokens[-2]
        elif STOP in word:
            self._tokens += [replace(word, classes=word.classes - {STOP})] if "goal" in word else []
            self.end_sentence()
        elif word.classes.isdisjoint(COMPARING) or _compares_its_subject(self._tokens):
            self._append(word)
        else:
            self._append(Word(word.text, frozenset({"vague"})))

    def _end_paragraph(self) -> None:
        self.end_sentence()
        self._paragraph, self._items_begun = self._paragraph + 1, 0


@lru_cache(maxsize=8192)
def _words(lexicon: Lexicon, text: str) -> tuple[Word, ...]:
    """An editor has the same prose read again at each keystroke."""
    return tuple(lexicon.words(text))


def _displays(tokens: Sequence[Token]) -> int:
    return sum(isinstance(token, Slot) and token.formula.is_display for token in tokens)


def _compares_its_subject(before: Sequence[Token]) -> bool:
    """As "at most" does in "x is an integer at most n", and not in "h has error at most ε"."""
    kinds = ("real", "integer", "positive", "nonnegative", "filler", "and", COMMA, *COMPARING)
    between = list(takewhile(lambda token: isinstance(token, Word) and "be" not in token, reversed(before)))
    nouns = [token for token in between if not is_word(token, *kinds)]
    is_bare = len(nouns) < 2 and all(is_word(noun, "number") for noun in nouns)
    lead = before[: len(before) - len(between)]
    has_subject = any(isinstance(token, Slot) for token in lead[-2:]) and (
        not between or is_word(lead[-1], "be") or (_is_let(lead) and not is_word(between[-1], "and", COMMA))
    )
    return is_bare and has_subject and not any(is_word(token, "having") for token in between)


def _is_let(tokens: Sequence[Token]) -> bool:
    """Whether they end as "sean u y v" does, which needs no further verb."""
    words = (token for token in reversed(tokens) if isinstance(token, Word))
    return any(
        "let" in word for word in islice(dropwhile(lambda word: is_word(word, "and", COMMA), words), 1)
    )


def _ends_with_argument(tokens: Sequence[Token]) -> bool:
    """The brackets of "Bernoulli(p)" make no aside."""
    match tokens[-3:]:
        case [Word() as law, Word(text="("), Slot(has_relation=False)]:
            return bool(law.among("attribute"))
    return False


def _may_end_sentence(last: Token | None, word: Word) -> bool:
    """The last dot of "i.i.d." is a full stop too, unless a name follows, as in "i.i.d. Bernoulli"."""
    is_name = not word.classes or word.among("quality") or "chancy" in word
    return isinstance(last, Word) and last.text.endswith(".") and not is_name


def _stands_alone(items: Sequence[Item], index: int) -> bool:
    """Whether an inline formula is a paragraph of its own."""
    before, after = (items[k] if 0 <= k < len(items) else None for k in (index - 1, index + 1))
    return (
        isinstance(before, Prose)
        and isinstance(after, Prose)
        and before.text.rstrip(" ").endswith("\n\n")
        and after.text.lstrip(" ").startswith("\n\n")
    )


def _closed(found: list[Sentence | Boundary]) -> Iterator[Sentence | Boundary]:
    """A block ends at the next heading. A theorem with no proof ends with a display or a paragraph."""
    block: Boundary | None = None
    is_brief, paragraph = False, None
    for place, each in enumerate(found):
        is_heading = isinstance(each, Boundary) and each.kind in ("section", "theorem", "proof")
        is_over = is_brief and isinstance(each, Sentence) and paragraph not in (None, each.paragraph)
        if block and (is_heading or is_over):
            yield replace(block, opens=False)
            block = None
        if isinstance(each, Boundary) and each.kind in ("theorem", "proof"):
            if not each.opens:
                continue
            later = islice(enumerate(found, -place), place + 1, None)
            distance, following = next(((k, x) for k, x in later if isinstance(x, Boundary)), (0, each))
            has_proof = following.kind == "proof" and distance < _LONGEST_STATEMENT
            is_brief = each.kind == "theorem" and not has_proof
            each = replace(each, has_end=not following.opens)
            block, paragraph = each, None
        yield each
        if isinstance(each, Sentence) and (slots := [t for t in each.tokens if isinstance(t, Slot)]):
            paragraph = -1 if any(slot.formula.is_display for slot in slots) else each.paragraph
