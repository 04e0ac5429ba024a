"""The hypotheses, claims and declarations in force, as the text goes through its sentences and blocks."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pac_sym.elaborate.declarations import Declaration
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lifetimes import (
    Entry,
    Hold,
    Words,
    is_about,
    is_ended,
    is_local,
    is_notation,
    is_replaceable,
    may_replace,
    supersedes,
)
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.shapes import for_all, is_named, is_numerical_value, name_of, parameters_of
from pac_sym.reading.document import Boundary, Position
from pac_sym.shapes import is_numeric
from pac_sym.terms import Term, TermError, always

_MAX_FACTS, _MAX_LAPSED = 300, 60
_VALUE_SENTENCES = 2
_DEEPEST_SECTION = 3
_SCENE_SECTIONS = 8  # for so long, the equations of the opening section go on holding


@dataclass
class _Block:
    kind: str
    outside: dict[Fact, Entry]  # what was in force when it opened
    declarations: dict[str, Declaration]
    unread: set[str]
    conclusions: list[Fact] = field(default_factory=list)
    hypotheses: dict[Fact, Entry] = field(default_factory=dict)
    kept: frozenset[Fact] = frozenset()  # all that was in force at its end
    has_cases: bool = False
    is_headed: bool = False  # as an example is, and a slide is not
    is_off_theorem: bool = False
    first_claim: float = math.inf  # its sentence


class Scoping:
    def __init__(self) -> None:
        self.declarations: dict[str, Declaration] = {}
        self.unread: set[str] = set()
        self.sentence = self.paragraph = self._list_item = 0
        self._entries: dict[Fact, Entry] = {}
        self._lapsed: deque[Fact] = deque(maxlen=_MAX_LAPSED)
        self._citable: deque[Fact] = deque(maxlen=_MAX_LAPSED)
        self._blocks: list[_Block] = []
        self._awaiting_proof: _Block | None = None
        self._theorems: dict[Position, _Block] = {}
        self._section = self._level = 0
        self._first_section: int | None = None  # the one that sets the scene
        self._top_level: int | None = None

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

    @property
    def block(self) -> str:
        return next((block.kind for block in reversed(self._blocks) if block.kind != "other"), "")

    def scope(self) -> Scope:
        return Scope(
            tuple(self._entries),
            frozenset(fact for fact, entry in self._entries.items() if entry.is_doubted),
            tuple(self._lapsed),
            frozenset(self._citable),
            dict(self.declarations),
            frozenset(self.unread),
            any(block.is_off_theorem for block in self._blocks),
        )

    def enter(self, paragraph: int, list_item: int, words: Words, has_relation: bool) -> None:
        """Come to a sentence."""
        self._publish()
        is_new_paragraph, is_new_item = paragraph != self.paragraph, list_item != self._list_item
        if is_new_item or is_new_paragraph:  # an item that has used its case is done with it
            self._lapse(
                lambda _, entry: entry.is_case and entry.is_used and 0 < entry.list_item and list_item > 0
            )
        self.sentence, self.paragraph, self._list_item = self.sentence + 1, paragraph, list_item
        for fact, entry in self._entries.items():
            is_left = is_new_paragraph or (is_new_item and entry.list_item > 0)
            entry.is_doubted |= is_ended(fact, entry, words, is_left, has_relation)
        # A numerical value, as in "take n = 5", lasts only for a few sentences.
        self._lapse(
            lambda fact, entry: (
                entry.hold < Hold.STANDING
                and is_numerical_value(fact.said)
                and self.sentence - entry.sentence > _VALUE_SENTENCES
            )
        )

    def cross(self, boundary: Boundary, theorem: Position | None = None, is_cited: bool = False) -> None:
        """`theorem` is where that one begins whose proof opens here, if it is cited or was just stated."""
        if boundary.kind == "section":
            self._start_section(boundary.level)
        elif boundary.opens:
            self._open(boundary, self._theorems.get(theorem) if theorem else None, is_cited)
        elif any(block.kind == boundary.kind for block in self._blocks):
            while self._close() != boundary.kind:
                pass

    def suppose(self, fact: Fact, hold: Hold, is_case: bool = False) -> Fact:
        """Take a hypothesis, and return what stands for it. It replaces another value for the same name."""
        same = next(
            (old for old in self._entries if old.is_hypothesis and old.statement == fact.statement), None
        )
        if same is not None and (fact.guesses or not same.guesses):  # what was drawn from it goes on holding
            entry = self._entries[same]
            if not fact.guesses and (entry.is_doubted or hold >= entry.hold):
                self._entries[same] = self._entry(hold, is_case and (entry.is_doubted or entry.is_case))
            return same
        # In a theorem, "every h with R̂(h) = 0" picks some h, and leaves the definition of R̂ as it is.
        is_selecting = self.block == "theorem" and hold is Hold.PASSING and fact.kind != "definition"
        self._retract(
            lambda old, _: (
                old.said == fact.said or (supersedes(fact, old) and not (is_selecting and old.variables))
            )
        )
        new = self._entry(hold, is_case)
        rivals = {old for old, entry in self._entries.items() if may_replace(fact, new, old, entry)}
        # Two suppositions in turn are two cases.
        new.is_case |= hold in (Hold.SUPPOSED, Hold.INTRODUCED) and any(
            self._entries[old].hold is hold and old.said.symbols == fact.said.symbols for old in rivals
        )
        self.doubt_if(lambda old, _: old in rivals)
        self._add(fact, new)
        return fact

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

    def claim(self, fact: Fact) -> None:
        if self.block == "theorem":
            theorem = next(block for block in reversed(self._blocks) if block.kind == "theorem")
            theorem.conclusions.append(fact)
            theorem.first_claim = min(theorem.first_claim, self.sentence)
        else:
            self._citable.append(fact)
            self._add(fact, self._entry(Hold.DEFINED))

    def use(self, claim: Term) -> None:
        for fact, entry in self._entries.items():
            entry.is_used = entry.is_used or not fact.said.symbols.isdisjoint(claim.symbols)

    def introduce(self, name: str, is_arbitrary: bool) -> None:
        """Start a new declaration, as after "let X be …". A proof only repeats its theorem's names."""
        is_of_theorem, gone = False, set()
        for fact, entry in self._entries.items():
            is_earlier = (
                entry.is_used
                or entry.paragraph < self.paragraph
                or (is_arbitrary and entry.sentence < self.sentence)
            )
            if not is_earlier or not is_about(fact, {name}) or entry.hold is Hold.PERMANENT:
                continue
            if entry.hold is Hold.STANDING and self.block == "proof":
                entry.is_doubted = is_of_theorem = True
            elif fact.kind == "definition" and fact.head is not None and name_of(fact.head).name != name:
                entry.is_doubted |= not is_arbitrary
            else:
                gone.add(fact)
        self._lapse(lambda fact, _: fact in gone)
        if not is_of_theorem:
            self.declarations.pop(name, None)
            self.unread.discard(name)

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

    def leave_case(self, is_over: bool) -> list[Fact]:
        """Drop what the last "if" supposed, and return it. Unless it `is_over`, a new "if" may add to it."""
        case = [
            fact
            for fact, entry in self._entries.items()
            if entry.is_case and (is_over or entry.is_used or entry.sentence < self.sentence)
        ]
        if case:
            start = min(self._entries[fact].sentence for fact in case)
            self.doubt_if(lambda fact, entry: fact.kind == "definition" and entry.sentence >= start)
            self._lapse(lambda fact, _: fact in case)
            self._forget_claims()
            for block in self._blocks:
                block.has_cases = True
        return case

    def leave_theorem(self) -> None:
        """What is left of this proof may not have the hypotheses of its theorem."""
        self.doubt(Hold.STANDING)
        for block in self._blocks:
            block.is_off_theorem |= block.kind == "proof"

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

    def _start_section(self, level: int) -> None:
        while self._blocks:
            self._close()
        self._publish()
        for fact, entry in self._entries.items():
            is_within = entry.level < level and entry.hold > Hold.PASSING
            entry.is_doubted |= entry.hold < Hold.STANDING and not (is_within or is_notation(fact))
        self._level = level
        if level <= _DEEPEST_SECTION:
            self._section += 1
            self._lapse(self._is_stale)
        if self._top_level is None or level <= self._top_level + 1:
            self._lapse(
                lambda fact, entry: entry.hold < Hold.STANDING and entry.level >= level and is_local(fact)
            )
            self.unread.clear()
        if self._top_level is None or level <= self._top_level:
            self._lapse(
                lambda fact, entry: (
                    entry.hold < Hold.STANDING
                    and fact.kind == "condition"
                    and fact.head is not None
                    and is_numeric(fact.said)
                )
            )
            self._top_level = level
        self._forget_claims()

    def _is_stale(self, fact: Fact, entry: Entry) -> bool:
        """Letters are soon re-used. Only the opening section and the definitions of functions go on."""
        age = self._section - entry.section
        is_scene = entry.section == self._first_section and (fact.said.op != "eq" or age < _SCENE_SECTIONS)
        is_lasting = is_scene or (fact.kind == "definition" and parameters_of(fact.said))
        return age > 1 and not is_lasting and entry.hold < Hold.STANDING

    def _open(self, boundary: Boundary, theorem: _Block | None, is_cited: bool) -> None:
        kind, is_sure = boundary.kind, is_cited or theorem is self._awaiting_proof
        if theorem is None or theorem is not self._awaiting_proof:
            self._publish()
        self._awaiting_proof = None
        if kind != "other":
            self.doubt(Hold.SUPPOSED if kind == "theorem" else Hold.PASSING)
        block = _Block(kind, self._entries, dict(self.declarations), set(self.unread))
        block.is_headed = bool(boundary.name)
        if kind == "theorem":
            self._theorems[boundary.position] = block
        # The setting of a theorem is that of the next one too, whatever its proof has made of it.
        is_apart = kind in ("theorem", "proof")
        self._entries = {fact: replace(entry) if is_apart else entry for fact, entry in self._entries.items()}
        self._blocks.append(block)
        if theorem:
            block.conclusions, block.hypotheses = theorem.conclusions, theorem.hypotheses
            own = {(fact.line, fact.said) for fact in theorem.conclusions}
            self._retract(lambda fact, _: fact.kind == "theorem" and (fact.line, fact.said) in own)
            self.declarations |= theorem.declarations
            for name in [name for name, each in theorem.declarations.items() if each.is_arbitrary]:
                self._lapse(lambda fact, _, name=name: fact.kind == "bound" and is_about(fact, {name}))  # type: ignore[misc]
            later = {f for f, entry in theorem.hypotheses.items() if entry.sentence > theorem.first_claim}
            for fact, entry in theorem.hypotheses.items():
                self._retract(lambda old, _, fact=fact: supersedes(fact, old) and old not in theorem.kept)  # type: ignore[misc]
                is_replaced = entry.is_doubted and any(f.said.symbols == fact.said.symbols for f in later)
                is_one_case = (theorem.has_cases and entry.is_case) or fact in later or is_replaced
                self._entries[fact] = replace(self._entry(Hold.STANDING), is_doubted=is_one_case)
            if not is_sure:
                self.leave_theorem()
        elif kind == "proof":  # it may be the proof of any theorem so far
            self._retract(
                lambda fact, entry: (
                    fact.kind == "theorem" or (fact.kind == "claim" and entry.sentence == self.sentence)
                )
            )
        self._forget_claims()

    def _close(self) -> str:
        block = self._blocks.pop()
        inside = {fact: entry for fact, entry in self._entries.items() if fact not in block.outside}
        if block.kind == "other":  # an example, an exercise or a slide
            for fact, entry in inside.items():
                is_own = block.is_headed or not is_notation(fact)
                entry.is_doubted |= entry.hold < Hold.STANDING and is_own
            return block.kind
        if block.kind == "definition":
            self._lapse(lambda fact, _: fact in inside and fact.kind != "definition")
            return block.kind
        self._lapsed.extend(fact for fact in inside if fact.is_hypothesis)
        block.kept, self._entries = frozenset(self._entries), block.outside
        if block.conclusions or block.kind != "proof":  # else its last lines are all that states the result
            self._forget_claims()
        if block.kind == "proof":
            self.unread = block.unread
        else:
            block.hypotheses = {fact: entry for fact, entry in inside.items() if fact.is_hypothesis}
        own = {name: each for name, each in self.declarations.items() if block.declarations.get(name) != each}
        # What the block left open stays open. What it settled is not known to hold beyond it.
        self.declarations = block.declarations | {name: each for name, each in own.items() if _has_open(each)}
        block.declarations = own
        self._awaiting_proof = block
        if block.kind == "proof":
            self._publish()
        return block.kind

    def _publish(self) -> None:
        """Let later steps cite a theorem, under its hypotheses. A bare bound would often be circular."""
        theorem, self._awaiting_proof = self._awaiting_proof, None
        for fact in theorem.conclusions if theorem else ():
            if theorem and (not is_named(fact.said) or fact.parameters):
                given = [hypothesis.statement for hypothesis in theorem.hypotheses]
                conditions = (*given, *fact.conditions)
                try:
                    statement = for_all(fact.variables, conditions, fact.said)
                    if fact.statement.op == "always" and not any(g.sources for g in given):
                        statement = always(statement)
                except TermError:  # too many hypotheses to be one statement
                    continue
                self.claim(
                    replace(
                        fact,
                        statement=statement,
                        kind="theorem",
                        head=None,
                        conditions=conditions,
                        setting=frozenset(),
                    )
                )


def _has_open(declaration: Declaration) -> bool:
    return declaration.is_open("kind") or declaration.is_open("dependence")
