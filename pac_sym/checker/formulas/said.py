"""What the words around a formula say of its names."""

import re
from collections.abc import Iterator

from pac_sym.checker.document import Document, Prose
from pac_sym.checker.formulas import cues
from pac_sym.checker.formulas.customs import Key, key_of
from pac_sym.checker.formulas.reading_types import Reading, Statement, is_opaque
from pac_sym.checker.formulas.vectors import Name
from pac_sym.terms import Symbol

_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]|\n\n")
_CHOSEN = (*"fghijkaw", "theta")


def said_random_and_fixed(document: Document, drafts: dict[int, Reading]) -> tuple[set[Key], set[Key]]:
    """The names that the text calls random or learned, or gives a law, and those that it calls constant."""
    random: set[Key] = set()
    fixed: set[Key] = set()
    for _, symbol, statement, before, after in _subjects(document, drafts):
        has_law = bool(statement.links) and statement.links[0].sign == "~"
        is_learned = cues.LEARNED_BEFORE.search(before) or cues.LEARNED_AFTER.match(after)
        if has_law or is_learned or cues.RANDOM_BEFORE.search(before) or cues.RANDOM_AFTER.match(after):
            random.add(key_of(symbol))
        elif cues.FIXED_BEFORE.search(before) or cues.FIXED_AFTER.match(after):
            fixed.add(key_of(symbol))
    return random, fixed


def perhaps_learned(document: Document, drafts: dict[int, Reading]) -> set[Key]:
    """The hypotheses and indices that are named in a sentence about training or looking at the data."""
    found: set[Key] = set()
    for index, symbol, statement, _, _ in _subjects(document, drafts):
        before, after = _words_around(document, index)
        words = f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"
        is_name = not statement.links and not symbol.arity and symbol.name in _CHOSEN
        if (
            is_name
            and cues.NAMING.search(words)
            and cues.FROM_DATA.search(words)
            and not cues.BEFORE_DATA.search(words)
        ):
            found.add(key_of(symbol))
    return found


def _words_around(document: Document, index: int) -> list[str]:
    return [
        item.text if 0 <= at < len(document.items) and isinstance(item := document.items[at], Prose) else ""
        for at in (index - 1, index + 1)
    ]


def called_arrays(document: Document, drafts: dict[int, Reading]) -> Iterator[tuple[int, Name]]:
    """The names that the text calls vectors or matrices. In "matrices A and B" that covers the whole list."""
    run: list[tuple[int, Name]] = []
    is_called = False
    for index, symbol, _, before, after in _subjects(document, drafts):
        if run and index != run[-1][0] and (index - run[-1][0] > 2 or not _is_listing(before)):
            run, is_called = [], False
        run.append((index, (symbol.name, symbol.arity)))
        is_called = is_called or bool(cues.ARRAY_BEFORE.search(before))
        if is_called or cues.ARRAY_AFTER.match(after):
            yield from run[-1:] if is_called else run


def _is_listing(words: str) -> bool:
    return words.strip() == "," or bool(cues.AND.fullmatch(words))


def _subjects(
    document: Document, drafts: dict[int, Reading]
) -> Iterator[tuple[int, Symbol, Statement, str, str]]:
    """Each name that opens a statement, with the words just before and after its formula."""
    for index, draft in drafts.items():
        before, after = _words_around(document, index)
        for statement in draft.statements:
            subject = statement.links[0].left if statement.links else statement.term
            if subject is not None and subject.op == "symbol" and not is_opaque(subject.data):
                yield index, subject.data, statement, before[-60:], after
