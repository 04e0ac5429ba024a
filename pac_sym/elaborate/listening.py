"""What the words of a sentence do to the scope: they declare names, leave them open, and end hypotheses."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from pac_sym.elaborate.clauses import SUPPOSING, UNSAID, Clause, quoted
from pac_sym.elaborate.declarations import (
    CHANCE,
    COUNT,
    NATURAL,
    Declaration,
    Trait,
    complemented,
    numbers_in,
    ranges_in,
)
from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.lifetimes import Hold
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import LogBase, Scope
from pac_sym.elaborate.remarks import explained_in, is_about_notation, is_in_a_finite_ring
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.sentences import Slot
from pac_sym.elaborate.subjects import subjects_of
from pac_sym.elaborate.text import HYPOTHESIS_NAMES, Passage
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import Sort, Term

_BINARY_LOG = (r"\log_2", r"\log_{2}")
_INTERVAL = re.compile(r"\s*(?:\\left)?[\[(](?!\s*0\s*,\s*1\s*(?:\\right)?[\])]).*,")
_TAKING_AFRESH = ("for", "case", "suppose")
_SHOWN_SECTIONS = 2
_NOUN_PARAGRAPHS = 2
_FOREIGN = Trait("", "open", 0, "there is no lexicon for the language of the text")


class Listener:
    def __init__(self, scoping: Scoping, notation: Notation, log_base: str | None, is_foreign: bool) -> None:
        self._scoping, self._notation, self._is_foreign = scoping, notation, is_foreign
        self.is_base_set = log_base is not None
        self._set_base = self.base = int(log_base) if log_base in ("2", "10") else None
        self._log: LogBase = "stated" if log_base else "open" if is_foreign else "usual"
        self._algebra = ""  # it lasts to the end of the first paragraph that has a step
        self._remark = ""  # on notation; it lasts to the end of the first sentence that has a step
        self._explained: list[frozenset[str]] = []  # by that remark
        self._unbounded = ""
        self._is_algebra_lasting = self._is_algebra_used = self._is_remark_used = False
        self._otherwise = self._usual = (
            Declaration(_FOREIGN, _FOREIGN, _FOREIGN) if is_foreign else Declaration()
        )
        self.local_names: set[str] = set()  # introduced in this paragraph
        self._nouns: dict[str, tuple[int, Clause]] = {}  # that unread words speak of, with their paragraph
        self._with_laws: set[str] = set()
        self._ranged_in: dict[str, int] = {}  # the section in which use last showed the range of a name
        self._line = self._section = 0
        self._has_steps = False

    def scope(self) -> Scope:
        scope = self._scoping.scope()
        return replace(
            scope,
            log=self._log,
            algebra=self._algebra,
            notation=self._remark,
            explained=tuple(self._explained),
            unbounded=self._unbounded,
            otherwise=self._otherwise,
        )

    def note_step(self) -> None:
        self._has_steps = self._is_algebra_used = self._is_remark_used = True

    def start_section(self) -> None:
        """What is said before any step is about the whole document. What use has shown does not last."""
        self._section += 1
        for name in [
            name for name, last in self._ranged_in.items() if self._section - last > _SHOWN_SECTIONS
        ]:
            self._forget_count(name)
        if self._has_steps:
            self._log = "open" if self.base != self._set_base else self._log
            self.base, self._otherwise = self._set_base, self._usual
            self._algebra = self._algebra if self._is_algebra_lasting else ""

    def enter(self, passage: Passage) -> None:
        scoping = self._scoping
        if passage.is_directive:
            return
        if passage.paragraph != scoping.paragraph:
            self.local_names, self._unbounded = set(), ""
            self._algebra = "" if self._is_algebra_used and not self._is_algebra_lasting else self._algebra
        if self._is_remark_used:
            self._remark, self._explained = "", []
        is_lifting = self._is_foreign or any(clause.hints("lift", "negation") for clause in passage.clauses)
        is_grammar = passage.is_understood and passage.is_neutral
        slots = [slot for clause in passage.clauses for slot in clause.slots]
        scoping.enter(
            passage.paragraph,
            passage.list_item,
            ("grammar" if is_grammar else "neutral")
            if passage.is_neutral
            else ("lifting" if is_lifting else "unread"),
            any(slot.has_relation for slot in slots),
        )
        self._line = slots[0].formula.positions[0].line if slots else self._line
        self._hear_log(passage, slots)
        for clause in passage.clauses:
            self._hear_strays(passage, clause)
            self._hear_nouns(passage, clause, bool(slots))

    def hear(self, passage: Passage, clause: Clause) -> None:
        for description in passage.descriptions[clause]:
            for name in dict.fromkeys(subject.name for subject in description.subjects):
                self._declare(name, description, passage.is_directive)
                declaration = self._scoping.declarations[name]
                if declaration.is_open("dependence") and _seems_learned(passage, description, name):
                    self._scoping.declarations[name] = replace(declaration, learned_in=quoted(clause))
        for slot in clause.slots:
            subjects = (each for statement in slot.draft.statements for each in subjects_of(statement))
            for domain in (each.domain for each in subjects if each.domain is not None and each.is_from_one):
                self.see(domain, slot)
        for slot in clause.slots if clause.has("sometimes") else ():  # "with probability 1 − δ"
            for statement in self._notation.readings[slot.index].statements:
                if statement.term is not None and (chance := complemented(statement.term)):
                    self._show(chance, "range", CHANCE, slot)

    def see(self, term: Term, slot: Slot) -> None:
        """Note what the use of names in a formula shows."""
        for name in set(numbers_in(term)):
            self._show(name, "kind", "number", slot)
        for name, value in ranges_in(term):
            self._show(name, "range", value, slot)
        is_named = term.op == "member" and all(p.op == "symbol" and not is_opaque(p.data) for p in term.args)
        if is_named and not self._notation.is_called(term.args[0].data):
            self._leave_kind_open(term.args[0].data.name, slot)  # a named set may hold anything
        for symbol in term.symbols:
            kind = self._notation.kind_of((symbol.name, symbol.arity), slot.index)
            if kind not in (None, "number") and symbol.sort is Sort.NUMBER:
                self._show(
                    symbol.name,
                    "kind",
                    "value that is no real number" if kind == "other" else str(kind),
                    slot,
                )

    def is_unsettled(self, name: str, is_just_mentioned: bool) -> bool:
        """Whether the words so far call the name something else, or only unread ones say what it is."""
        declaration = self._scoping.declarations.get(name, Declaration())
        is_unread = declaration.is_open("kind") and (declaration.is_described or is_just_mentioned)
        return (
            is_unread
            or declaration.has_caveat
            or (declaration.kind is not None and declaration.kind.value == "set")
        )

    def leave_dependence_open(self, name: str, clause: Clause) -> None:
        declaration = self._scoping.declarations.get(name, Declaration())
        opened = Trait("", "open", self._line, clause.text)
        self._scoping.declarations[name] = replace(declaration, dependence=declaration.dependence or opened)

    def quantify(self, name: str) -> None:
        declarations = self._scoping.declarations
        declarations[name] = replace(
            declarations.get(name, Declaration()), is_arbitrary=True, is_particular=False
        )

    def define(self, name: str, uses: Collection[str], is_free: bool) -> None:
        """A name is as open as those that it is defined from."""
        declarations = self._scoping.declarations
        if is_free and name not in uses:
            self._forget_count(name)
        own = replace(declarations.get(name, Declaration()), is_free=is_free)
        for other in (declarations[each] for each in sorted(uses) if each in declarations):
            own = replace(own, kind=other.kind) if other.is_open("kind") and own.kind is None else own
            own = replace(own, dependence=other.dependence) if other.is_open("dependence") else own
        declarations[name] = own

    def _forget_count(self, name: str) -> None:
        """Letters are re-used: the p of 1, …, p may later be a probability."""
        self._ranged_in.pop(name, None)
        declaration = self._scoping.declarations.get(name)
        if declaration and declaration.range and declaration.range.value in (COUNT, NATURAL):
            opened = replace(declaration.range, value="", evidence="open")
            self._scoping.declarations[name] = replace(
                declaration, range=opened if declaration.is_talked_of else None
            )

    def _leave_kind_open(self, name: str, slot: Slot) -> None:
        declaration = self._scoping.declarations.get(name, Declaration())
        opened = Trait("", "open", slot.formula.positions[0].line, slot.formula.text)
        self._scoping.declarations[name] = replace(declaration, kind=declaration.kind or opened)

    def _show(self, name: str, trait: Literal["kind", "range"], value: str, slot: Slot) -> None:
        declarations = self._scoping.declarations
        line = slot.formula.positions[0].line
        self._ranged_in |= {name: self._section} if trait == "range" else {}
        declarations[name] = declarations.get(name, Declaration()).shown(
            trait, value, line, slot.formula.text
        )

    def _declare(self, name: str, description: Description, is_directive: bool) -> None:
        scoping, mode = self._scoping, description.clause.mode
        if description.is_cited and description.clause.has("chance", "confidence", "parameter"):
            self._forget_count(name)
        is_variable = all(not each.arguments and not each.is_family for each in description.subjects)
        is_arbitrary = (
            is_variable and description.is_whole and (mode == "every" or description.clause.has("arbitrary"))
        )
        is_choice = description.is_equation and not description.is_predicated
        has_new_law = description.has_law and name in self._with_laws and mode in SUPPOSING
        self._with_laws |= {name} if description.has_law else set()
        if is_arbitrary or has_new_law or (mode == "let" and description.is_subject and not is_choice):
            scoping.introduce(name, is_arbitrary or has_new_law or "real" in description.qualities)
            self.local_names |= {name} if not is_arbitrary else set()
        elif (
            mode in _TAKING_AFRESH
            and description.is_whole
            and (description.noun or description.qualities or description.attributes)
        ):
            scoping.reconsider(name, is_ranged_over=mode == "for")
        elif not is_directive and (
            not description.is_whole or (description.is_predicated and mode == UNSAID)
        ):
            scoping.doubt_about(name, keeps_range=description.is_cited)
            if description.is_predicated and not description.sign:
                scoping.free(name)
            is_renamed = description.kind or description.clause.has("resolute")
            if description.is_predicated and is_renamed and mode == UNSAID and not description.sign:
                scoping.redescribe(name)
        declaration = scoping.declarations.get(name, Declaration())
        if is_directive and description.is_whole:  # the author's last word on what was open
            declaration = replace(declaration, range=None, is_talked_of=False)
        scoping.declarations[name] = declaration.described(description)
        if is_arbitrary:
            self.quantify(name)

    def _hear_strays(self, passage: Passage, clause: Clause) -> None:
        """Words that were not understood may be about names that they do not show."""
        opened = Trait("", "open", self._line, clause.text)
        # A capital that is called a ring or a group is about the arithmetic of other names.
        names = (subject.name for each in passage.descriptions[clause] for subject in each.subjects)
        is_stray = clause.has("unreal") and all(name[0].isupper() for name in names)
        is_stray |= is_in_a_finite_ring(clause)
        if self._is_foreign and clause.words:
            self._remark, self._is_remark_used = "the words before it, in a language with no lexicon,", False
        elif is_about_notation(passage, clause, self._notation):
            self._remark, self._is_remark_used = quoted(clause), False
            self._explained += explained_in(passage, clause)
        if clause.has("unbounded") or any(_is_another_interval(clause, slot) for slot in clause.slots):
            self._unbounded = quoted(clause)
        if is_stray:
            self._algebra, self._is_algebra_used = quoted(clause), False
            self._is_algebra_lasting = passage.has("resolute") or not self._has_steps
        is_attached = any(each.noun in ("matrix", "other") for each in passage.descriptions[clause])
        if clause.has("matrix", "other") and not is_attached:
            self._otherwise = replace(self._otherwise, kind=opened)
        if clause.has("random", "learned") and clause.has("number") and clause.has("be") and not clause.slots:
            self._otherwise = replace(self._otherwise, dependence=opened)  # "the sample size is random"
        is_picked = clause.mode == "define" and not clause.relations
        is_picked = is_picked and (
            not passage.is_neutral or any(c.slots for c in passage.clauses[: passage.clauses.index(clause)])
        )
        for subject in (s for each in passage.descriptions[clause] for s in each.subjects if is_picked):
            self.leave_dependence_open(subject.name, clause)
        for name in HYPOTHESIS_NAMES if clause.has("learned") else ():
            self.leave_dependence_open(name, clause)
        if clause.has("qualified") and not clause.slots:
            self._scoping.doubt(Hold.INTRODUCED)

    def _hear_nouns(self, passage: Passage, clause: Clause, has_formula: bool) -> None:
        """Unread words about "scalars" bear on a name that is then called a scalar."""
        nouns = [word.text.lower() for word in clause.words if "number" in word]
        if not has_formula and not passage.is_neutral:
            self._nouns |= {noun: (passage.paragraph, clause) for noun in nouns if noun.endswith("s")}
        is_declaring = any(each.noun == "number" and each.is_whole for each in passage.descriptions[clause])
        for noun in nouns if is_declaring else ():
            for other, (paragraph, source) in self._nouns.items():
                if other.startswith(noun) and passage.paragraph - paragraph <= _NOUN_PARAGRAPHS:
                    self._remark, self._is_remark_used = quoted(source), False

    def _hear_log(self, passage: Passage, slots: list[Slot]) -> None:
        texts = [slot.formula.text.strip() for slot in slots]
        is_bare = any(text.lstrip("\\") == "log" for text in texts)
        is_about_logs = is_bare or passage.has("log")
        if self.is_base_set:
            return
        is_plain = not passage.has("negation", "sometimes")
        is_binary = passage.has("binary_log") or any(text in _BINARY_LOG for text in texts)
        is_natural = passage.has("natural_log")
        own = [c for c in passage.clauses if [s.formula.text.strip() for s in c.slots] == [r"\log"]]
        if is_binary and is_natural and len(own) == 1:  # the other clauses are about other signs
            is_binary, is_natural = own[0].has("binary_log"), own[0].has("natural_log")
        may_describe = not passage.is_neutral or passage.has("be")
        if is_binary and is_about_logs and is_plain and not is_natural:
            self.base = 2
        elif is_natural and is_plain and not is_binary:
            self.base, self._log = None, "stated"
        elif (is_binary or passage.has("other_log")) and is_about_logs and not is_natural:
            self._log = "other"
        elif is_binary or passage.has("other_log") or (is_about_logs and may_describe):
            self._log = "open"


def _is_another_interval(clause: Clause, slot: Slot) -> bool:
    """As in "the loss takes values in [0, M]", where no name shows what is confined."""
    is_range = slot is clause.slots[0] and clause.has("within") and not slot.has_relation
    return is_range and _INTERVAL.match(slot.formula.text) is not None


def _seems_learned(passage: Passage, description: Description, name: str) -> bool:
    """As "we train a network and call it h" and "j is the index of the largest variable" say."""
    clause = description.clause
    is_picked = not description.sign and (clause.mode == "define" or name in HYPOTHESIS_NAMES)
    if description.is_predicated:
        is_by_data = clause.has("learned") or (clause.hints("particular") and passage.has("random"))
    else:
        is_by_data = is_picked and passage.has("learned")
    is_apart = passage.has("unseen") or clause.has("fixed", "apart") or clause.mode == "every"
    return description.is_subject and is_by_data and not is_apart
