"""The theorems of a document: what each supposes and claims, and which relations make up its proof."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby

from pac_sym.elaborate.claim_parts import Unread, is_remark, only_supposes
from pac_sym.elaborate.conclusions import Conclusion, ConclusionReader
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lexicon import CITATION, Word
from pac_sym.elaborate.lifetimes import is_about
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.sentences import Token, is_word
from pac_sym.elaborate.shapes import head_of, name_of, symbols_of
from pac_sym.elaborate.text import Passage
from pac_sym.latex import symbol_text
from pac_sym.reading.document import REFERENCE, Boundary, Position
from pac_sym.reading.failures import FAILED
from pac_sym.shapes import is_numeric
from pac_sym.terms import Term, TermError


@dataclass(frozen=True, slots=True)
class Claimed:
    conclusion: Conclusion
    hypotheses: tuple[Fact, ...]  # before its sentence, or described in it. Some may be guesses
    doubted: frozenset[Fact]
    scope: Scope
    sentence: str  # in LaTeX, as the author wrote it
    points: frozenset[str]  # the names that each stand for one value


@dataclass(slots=True)
class StatedTheorem:
    """`statement` and `proof` are places among the document's relations."""

    position: Position
    title: str
    labels: tuple[str, ...]
    statement: range
    kind: str = ""  # such as "lemma"
    proof: range = range(0)
    claims: list[Claimed] = field(default_factory=list)
    unsettled: set[str] = field(default_factory=set)  # names that only unread words say the kind of
    unread: list[tuple[Position, str]] = field(default_factory=list)  # parts of the statement, and why


@dataclass(slots=True)
class _Statement:
    """What its sentences so far leave for the next."""

    own: set[Fact] = field(default_factory=set)  # the hypotheses that are not of the setting
    over: set[Fact] = field(default_factory=set)  # those that were for an earlier claim alone
    item: tuple[int, int] = (0, 0)  # the paragraph and the item of a list that it has come to
    of_item: set[Fact] = field(default_factory=set)
    afresh: set[str] = field(default_factory=set)
    has_claimed: bool = False
    has_item_claimed: bool = False
    idle: Passage | None = None  # a supposition that no claim has followed yet


class Theorems:
    def __init__(self, notation: Notation) -> None:
        self.found: list[StatedTheorem] = []
        self._notation = notation
        self._open: list[tuple[Boundary, int, StatedTheorem | None]] = []
        self._statement = _Statement()

    @property
    def stating(self) -> StatedTheorem | None:
        """The theorem whose statement is being read."""
        boundary, _, theorem = self._open[-1] if self._open else (None, 0, None)
        return theorem if boundary and boundary.kind == "theorem" else None

    def cross(self, boundary: Boundary, place: int, proved: StatedTheorem | None) -> None:
        """`proved` is the theorem whose proof opens here."""
        if boundary.kind == "section":
            self.close(place)
        elif boundary.kind == "theorem" and boundary.opens:
            kind = boundary.name.rstrip("*").casefold()
            self.found.append(
                StatedTheorem(boundary.position, boundary.title, boundary.labels, range(0), kind)
            )
            self._open.append((boundary, place, self.found[-1]))
            self._statement = _Statement()
        elif boundary.kind == "proof" and boundary.opens:
            self._open.append((boundary, place, proved))
        elif kinds := [k for k, (each, _, _) in enumerate(self._open) if each.kind == boundary.kind]:
            self.close(place, kinds[-1])

    def close(self, place: int, depth: int = 0) -> None:
        while len(self._open) > depth:
            boundary, start, theorem = self._open.pop()
            if theorem and boundary.kind == "theorem":
                theorem.statement = range(start, place)
                if self._statement.idle and theorem.claims:
                    words = self._statement.idle.clauses[0].text
                    theorem.unread.append((theorem.position, f"the words “{words}” may claim something"))
            elif theorem:
                theorem.proof = range(start, place)

    def match(self, proof: Boundary, title: Sequence[Word]) -> tuple[StatedTheorem | None, bool]:
        """The theorem of a proof that is about to open, and whether its title cites that one.

        "Proof of …" must say which. With any other title it is the last, if that has no proof yet.
        """
        words = list(dropwhile(lambda word: "proof" in word, title))
        is_of = any(is_word(word, "of", "theorem", CITATION) for word in words[:1])
        labels = REFERENCE.findall(proof.title)[:1] if is_of else []
        if labels:
            named = [theorem for theorem in self.found if labels[0] in theorem.labels]
        elif is_of:
            kinds = {word.text.casefold() for word in words}
            named = [theorem for theorem in self.found if theorem.kind in kinds and not theorem.proof]
        else:
            named = self.found[-1:]
        return (named[0] if len(named) == 1 and not named[0].proof else None), is_of

    def read(self, passage: Passage, before: Scope, after: Scope, base: int | None) -> None:
        """Take a sentence of a statement, with the scopes on its two sides."""
        if (theorem := self.stating) is None or not passage.clauses:
            return
        for each in (each for found in passage.descriptions.values() for each in found):
            # An inequality shows that it is ordered, but not that it is finite.
            if each.is_predicated and not (each.is_whole or each.noun or each.sign or each.clause.host):
                theorem.unsettled.update(subject.name for subject in each.subjects)
        try:
            theorem.claims += self._claims(passage, before, after, base)
        except Unread as unread:
            theorem.unread.append((unread.position or theorem.position, str(unread)))
        except TermError:
            theorem.unread.append((theorem.position, "it is beyond what can be stated to the kernel"))
        except Exception:  # a claim must not be lost with it
            theorem.unread.append((theorem.position, FAILED))
            raise

    def _claims(self, passage: Passage, before: Scope, after: Scope, base: int | None) -> Iterator[Claimed]:
        state, own = self._statement, [fact for fact in after.facts if fact not in before.facts]
        if (item := (passage.paragraph, passage.list_item)) != state.item:
            state.over |= state.of_item if state.has_item_claimed else set()
            state.item, state.of_item, state.has_item_claimed = item, set(), False
        state.own.update(own)
        state.of_item.update(own if passage.list_item else ())
        # "If n is an integer" takes n afresh, if only the setting had spoken of it.
        predicated = (each for found in passage.descriptions.values() for each in found if each.is_predicated)
        state.afresh.update(
            s.name for each in predicated if each.noun or each.qualities for s in each.subjects
        )
        if only_supposes(passage, state.has_claimed):
            is_idle = not (
                passage.is_directive or is_remark(passage.clauses[0].tokens, passage.clauses[0].mode)
            )
            state.idle = passage if is_idle else state.idle
            return
        # A later claim may have its own conditions in the place of those of the first, or of the setting.
        doubted = after.doubted if state.has_claimed and not passage.has("adding") else before.doubted
        doubted |= after.doubted - state.own
        state.idle, state.has_claimed, state.has_item_claimed = None, True, True
        earlier = [
            fact
            for fact in before.facts
            if fact.is_hypothesis and fact in after.facts and fact not in state.over
            if fact in state.own or not is_about(fact, state.afresh)
        ]
        state.over.update(own)
        points = frozenset(name for name, each in before.declarations.items() if each.is_particular)
        reader = ConclusionReader(self._notation, base, [fact.statement for fact in earlier], points)
        for conclusion in reader.read(passage):
            kept = [fact for fact in earlier if not is_about(fact, conclusion.names)]
            _require_no_event(conclusion, after)
            if conclusion.event is not None:
                self._require_declared(conclusion, conclusion.event, kept, after)
            kept += (fact for fact in own if fact.is_hypothesis and fact.quote in conclusion.quotes)
            yield Claimed(conclusion, tuple(kept), doubted, after, _written(passage), points | reader.tested)

    def _require_declared(self, conclusion: Conclusion, event: Term, facts: list[Fact], scope: Scope) -> None:
        """Only words put the event under a probability, so nothing has asked whether its names are random."""
        heads = (head_of(said) for said in (*conclusion.premises, *(fact.said for fact in facts)))
        parameters = symbols_of(fact.said for fact in facts if is_numeric(fact.said))
        defined = {name_of(head) for head in heads if head is not None}
        for symbol in sorted(event.symbols - defined, key=lambda symbol: symbol.name):
            dependence = scope.declaration(symbol.name).dependence
            is_said_fixed = symbol.name in conclusion.names or (dependence and dependence.value == "fixed")
            is_said_fixed = is_said_fixed or symbol in parameters
            if not (symbol.sources or is_said_fixed or self._notation.is_known_fixed(symbol)):
                message = f"the text does not say whether {symbol_text(symbol.name)} is random or fixed"
                raise Unread(message, conclusion.position)


def _require_no_event(conclusion: Conclusion, scope: Scope) -> None:
    """A bound on a variable whose law is given cannot be meant for every outcome."""
    bounded = symbols_of(premise for premise in conclusion.premises if premise.op in ("le", "lt"))
    for name in sorted(s.name for s in bounded if s.sources and scope.declaration(s.name).has_law):
        raise Unread(f"its condition on {symbol_text(name)} may be an event", conclusion.position)


def _written(passage: Passage) -> str:
    tokens = (token for clause in passage.clauses for token in (clause.opener, *clause.tokens) if token)
    runs = groupby(tokens, lambda token: isinstance(token, Word))
    texts = ((is_words, " ".join(map(_text, run))) for is_words, run in runs)
    return " ".join(rf"\text{{ {text} }}" if is_words else text for is_words, text in texts)


def _text(token: Token) -> str:
    return re.sub(r"[#$%&^]", "", token.text) if isinstance(token, Word) else token.formula.text.strip()
