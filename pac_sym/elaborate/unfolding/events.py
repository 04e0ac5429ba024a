"""Events that are named in words: "let E be the event that X ≤ 1" says E ⟺ X ≤ 1, and not that X ≤ 1."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from pac_sym.elaborate.clauses import is_grammar
from pac_sym.elaborate.lexicon import Word
from pac_sym.elaborate.sentences import Slot, Token, is_word
from pac_sym.elaborate.text import Passage, Text
from pac_sym.reading.formulas.reading_types import Reading, is_opaque
from pac_sym.terms import Sort, Symbol, Term, conjunction, iff


def named_events(text: Text, readings: Mapping[int, Reading]) -> Iterator[tuple[int, Reading]]:
    """Each such formula, by its index, as the definition that it is."""
    for passage in (each for each in text if isinstance(each, Passage) and each.has("event")):
        tokens: list[Token] = [t for c in passage.clauses for t in (c.opener, *c.tokens) if t is not None]
        slots = [(place, token) for place, token in enumerate(tokens) if isinstance(token, Slot)]
        for number, ((start, name), (end, formula)) in enumerate(pairwise(slots)):
            words = [word for word in tokens[start + 1 : end] if isinstance(word, Word)]
            is_naming = any(is_word(word, "event") for word in words)
            is_naming = is_naming and all(is_grammar(word) or "event" in word for word in words)
            is_naming = is_naming and not any(is_word(word, "then", "conclude", "because") for word in words)
            # Words or a relation after it may be part of the event.
            rest = tokens[end + 1 :]
            later = [slot for _, slot in slots[number + 2 :]]
            is_whole = all(isinstance(word, Word) and not word.text.isalpha() for word in rest) or (
                len(later) > 1 and not later[0].has_relation and any(is_word(t, "event") for t in rest)
            )
            event = _event(readings[name.index]) if is_naming and is_whole else None
            if event is not None and (reading := _defining(event, readings[formula.index])):
                yield formula.index, reading


def _event(reading: Reading) -> Term | None:
    term = reading.statements[0].term if len(reading.statements) == 1 else None
    if term is None or term.op != "symbol" or is_opaque(term.data) or not term.data.name[0].isupper():
        return None
    return Symbol(term.data.name, Sort.TRUTH, term.data.arity)(*term.args, style=term.style)


def _defining(event: Term, reading: Reading) -> Reading | None:
    if len(reading.statements) != 1 or not (links := (statement := reading.statements[0]).links):
        return None
    claims = [link.claim for link in links if link.claim is not None and not link.alternatives]
    is_restricted = statement.conditions or statement.quantifiers or statement.has_unread_condition
    if len(claims) < len(links) or is_restricted or statement.continues:
        return None
    meaning = conjunction(claims)
    link = replace(links[0], left=event, sign=":=", right=meaning, claim=iff(event, meaning), written=())
    return replace(reading, statements=(replace(statement, links=(link,)),))
