"""The facts in force at a sentence, and the ways in which one ends or is put in doubt."""

from collections import deque
from collections.abc import Callable

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lifetimes import (
    Entry,
    Hold,
    is_about,
    is_replaceable,
)
from pac_sym.elaborate.shapes import is_named, is_numerical_value, name_of
from pac_sym.terms import Term

_MAX_FACTS, _MAX_LAPSED = 300, 60


class InForce:
    def __init__(self) -> None:
        self.sentence = self.paragraph = self._list_item = self._section = self._level = 0
        self._entries: dict[Fact, Entry] = {}
        self._lapsed: deque[Fact] = deque(maxlen=_MAX_LAPSED)
        self._citable: deque[Fact] = deque(maxlen=_MAX_LAPSED)
        self._first_section: int | None = None  # the one that sets the scene

    @property
    def facts(self) -> list[Fact]:
        return list(self._entries)

    @property
    def of_paragraph(self) -> list[Fact]:
        """The facts that its earlier sentences have given."""
        entries = self._entries.items()
        return [f for f, e in entries if e.paragraph == self.paragraph and e.sentence < self.sentence]

    @property
    def cases(self) -> frozenset[Fact]:
        """The conditions of this very sentence, on which all that it claims depends."""
        return frozenset(
            f for f, entry in self._entries.items() if entry.is_case and entry.sentence == self.sentence
        )

    def reconsider(self, name: str, is_ranged_over: bool) -> None:
        """After "if f is concave", what has served of f before, or its formula, may be of another f.

        After "for concave f", so may anything that was supposed of it.
        """
        self.doubt_if(
            lambda fact, entry: (
                entry.sentence < self.sentence and is_replaceable(fact, entry, name, is_ranged_over)
            )
        )

    def end_with_sentence(self, fact: Fact) -> None:
        if (entry := self._entries[fact]).sentence == self.sentence:
            entry.is_brief = True

    def reassign(self, name: str) -> None:
        """After x ← x + 1, what was said of x was said of another value."""
        self._lapse(lambda fact, entry: entry.hold < Hold.STANDING and is_about(fact, {name}))
        self.doubt_if(lambda fact, _: is_about(fact, {name}))

    def free(self, name: str) -> None:
        """Nobody describes a name anew, or gives it a range, while it has the value 2."""
        self._lapse(
            lambda fact, entry: (
                entry.sentence < self.sentence and is_numerical_value(fact.said) and is_about(fact, {name})
            )
        )

    def use(self, claim: Term) -> None:
        for fact, entry in self._entries.items():
            entry.is_used = entry.is_used or not fact.said.symbols.isdisjoint(claim.symbols)

    def doubt(self, up_to: Hold) -> None:
        self.doubt_if(lambda _, entry: entry.hold <= up_to and entry.hold is not Hold.DEFINED)

    def doubt_if(self, may_have_ended: Callable[[Fact, Entry], bool]) -> None:
        for fact, entry in self._entries.items():
            entry.is_doubted |= entry.hold < Hold.PERMANENT and may_have_ended(fact, entry)

    def doubt_recent_definitions(self) -> None:
        """At a turn of the argument, "let y = 2x" may have been one case, and no mere name."""
        self.doubt_if(
            lambda fact, entry: (
                entry.hold is Hold.DEFINED
                and fact.is_hypothesis
                and entry.is_used
                and self.paragraph - entry.paragraph <= 1
            )
        )

    def doubt_about(self, name: str, is_changed: bool = False, keeps_range: bool = False) -> None:
        """Words that were not read, or a new value, may end what earlier sentences said of the name.

        A definition is about its own name, unless one that it uses `is_changed` under it.
        """
        for fact, entry in self._entries.items():
            head = fact.head if fact.kind == "definition" and not is_changed else None
            is_meant = is_about(fact, {name}) if head is None else name_of(head).name == name
            is_earlier = entry.sentence < self.sentence or is_changed
            entry.is_doubted |= (
                is_meant
                and is_earlier
                and entry.hold <= Hold.DEFINED
                and not (keeps_range and fact.kind == "bound")
            )

    def redescribe(self, name: str) -> None:
        """After "Y is the number of …", what an earlier section said of Y was about something else."""
        self._lapse(
            lambda fact, entry: (
                entry.section < self._section and entry.hold < Hold.STANDING and is_about(fact, {name})
            )
        )

    def drop_conditions(self) -> None:
        """After "we now drop this assumption", those of this paragraph and the last are not even guesses."""
        self._lapse(
            lambda fact, entry: (
                entry.hold <= Hold.INTRODUCED
                and fact.is_hypothesis
                and entry.sentence < self.sentence
                and self.paragraph - entry.paragraph <= 1
            )
        )

    def leave_supposition(self) -> list[Fact]:
        """Drop what was supposed last, if it has served, and return it."""
        entries = [(f, e) for f, e in self._entries.items() if f.is_hypothesis and e.hold <= Hold.INTRODUCED]
        last = max((entry.sentence for _, entry in entries), default=0)
        found = [fact for fact, entry in entries if entry.sentence == last and entry.is_used]
        self._lapse(lambda fact, _: fact in found)
        return found

    def leave_from(self, sentence: int) -> None:
        """Drop all but the definitions since then, as when a contradiction has been reached."""
        self._retract(
            lambda fact, entry: (
                entry.sentence >= sentence and (fact.kind != "definition" or entry.hold <= Hold.SUPPOSED)
            )
        )
        self._forget_claims()

    def since(self, sentence: int) -> list[Fact]:
        return [fact for fact, entry in self._entries.items() if entry.sentence >= sentence]

    def withdraw_claims(self) -> None:
        """A section headed "Proof" may not cite what it is there to prove."""
        self._retract(lambda fact, _: not fact.is_hypothesis)
        self._forget_claims()

    def forget(self) -> None:
        self._lapse(lambda fact, entry: True)
        self._forget_claims()

    def _forget_claims(self) -> None:
        """What was only claimed may have rested on words that no longer hold."""
        self._citable = deque((fact for fact in self._citable if fact in self._entries), _MAX_LAPSED)

    def _entry(self, hold: Hold, is_case: bool = False) -> Entry:
        return Entry(
            hold, self.sentence, self.paragraph, self._list_item, self._section, self._level, is_case
        )

    def _add(self, fact: Fact, entry: Entry) -> None:
        self._entries[fact] = entry
        if self._first_section is None and entry.hold is not Hold.PERMANENT:
            self._first_section = self._section
        if len(self._entries) > _MAX_FACTS:
            oldest = next((old for old, entry in self._entries.items() if entry.hold < Hold.PERMANENT), None)
            self._lapse(lambda old, _: old is oldest)

    def _retract(self, is_gone: Callable[[Fact, Entry], bool]) -> list[Fact]:
        """A claim goes with a condition or a case under which it was made."""
        entries = self._entries
        gone = [
            fact for fact, entry in entries.items() if entry.hold < Hold.PERMANENT and is_gone(fact, entry)
        ]
        cases = {fact for fact in gone if entries[fact].is_case}
        binding = {fact for fact in gone if fact.kind == "condition" and is_named(fact.said)} | cases
        bound = (
            [f for f in entries if not (cases if f.is_setting else binding).isdisjoint(f.setting)]
            if binding
            else []
        )
        for fact in (*gone, *bound):
            entries.pop(fact, None)
        return gone

    def _lapse(self, has_lapsed: Callable[[Fact, Entry], bool]) -> None:
        self._lapsed.extend(fact for fact in self._retract(has_lapsed) if fact.is_setting)
