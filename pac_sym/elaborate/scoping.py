"""The hypotheses, claims and declarations in force, as the text goes through its sentences and blocks."""

import math
from dataclasses import dataclass, field, replace

from pac_sym.elaborate.declarations import Declaration
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.in_force import InForce
from pac_sym.elaborate.lifetimes import (
    Entry,
    Hold,
    Words,
    is_about,
    is_ended,
    is_local,
    is_notation,
    may_replace,
    supersedes,
)
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.shapes import for_all, is_named, is_numerical_value, name_of, parameters_of
from pac_sym.reading.document import Boundary, Position
from pac_sym.shapes import is_numeric
from pac_sym.terms import TermError, always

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
    has_end: bool = True  # the text marks where it ends
    is_off_theorem: bool = False
    first_claim: float = math.inf  # its sentence


class Scoping(InForce):
    def __init__(self) -> None:
        super().__init__()
        self.declarations: dict[str, Declaration] = {}
        self.unread: set[str] = set()
        self._blocks: list[_Block] = []
        self._awaiting_proof: _Block | None = None
        self._theorems: dict[Position, _Block] = {}
        self._top_level: int | None = None
        self._by_induction: tuple[Fact, ...] = ()

    @property
    def block(self) -> str:
        return next((block.kind for block in reversed(self._blocks) if block.kind != "other"), "")

    @property
    def is_in_unmarked_proof(self) -> bool:
        return self.block == "proof" and not all(block.has_end for block in self._blocks)

    def scope(self) -> Scope:
        return Scope(
            tuple(self._entries),
            frozenset(fact for fact, entry in self._entries.items() if entry.is_doubted),
            tuple(self._lapsed),
            frozenset(self._citable),
            dict(self.declarations),
            frozenset(self.unread),
            self._by_induction,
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
        if boundary.kind in ("section", "theorem", "proof"):
            self._by_induction = ()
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
        for symbol in fact.said.symbols if fact.kind == "bound" and is_numeric(fact.said) else ():
            self.free(symbol.name)
        new = self._entry(hold, is_case)
        rivals = {old for old, entry in self._entries.items() if may_replace(fact, new, old, entry)}
        # Two suppositions in turn are two cases.
        new.is_case |= hold in (Hold.SUPPOSED, Hold.INTRODUCED) and any(
            self._entries[old].hold is hold and old.said.symbols == fact.said.symbols for old in rivals
        )
        self.doubt_if(lambda old, _: old in rivals)
        self._add(fact, new)
        return fact

    def claim(self, fact: Fact) -> None:
        if self.block == "theorem":
            theorem = next(block for block in reversed(self._blocks) if block.kind == "theorem")
            theorem.conclusions.append(fact)
            theorem.first_claim = min(theorem.first_claim, self.sentence)
        else:
            self._citable.append(fact)
            self._add(fact, self._entry(Hold.DEFINED))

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

    def begin_induction(self) -> None:
        """It is of the theorem that this proof belongs to, or else of the last claim."""
        of_theorem = [fact for block in self._blocks for fact in block.conclusions]
        self._by_induction = self._by_induction or tuple(of_theorem or list(self._citable)[-1:])

    def leave_theorem(self) -> None:
        """What is left of this proof may not have the hypotheses of its theorem."""
        self.doubt(Hold.STANDING)
        for block in self._blocks:
            block.is_off_theorem |= block.kind == "proof"

    def _start_section(self, level: int) -> None:
        while self._blocks:
            self._close()
        self._publish()
        for fact, entry in self._entries.items():
            is_within = entry.level < level and entry.hold > Hold.PASSING
            entry.is_doubted |= entry.hold < Hold.STANDING and not (is_within or is_notation(fact))
        self._lapse(
            lambda fact, entry: (
                entry.hold < Hold.STANDING and level <= entry.level and is_numerical_value(fact.said)
            )
        )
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
        block.is_headed, block.has_end = bool(boundary.name), boundary.has_end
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
