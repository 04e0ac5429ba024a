"""What the words of a sentence do to the scope: they declare names, leave them open, and end hypotheses."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from textwrap import shorten
from typing import Literal

from pac_sym.elaborate.clauses import SUPPOSING, UNSAID, Clause
from pac_sym.elaborate.declarations import CHANCE, Declaration, Trait, complemented, numbers_in, ranges_in
from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.lexicon import Word
from pac_sym.elaborate.lifetimes import Hold
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import LogBase, Scope
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.text import HYPOTHESIS_NAMES, Passage
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import Sort, Term

_BINARY_LOG = (r"\log_2", r"\log_{2}")
_SIGNS = re.compile(r"[-+/*<=e]|\\(?:cdot|times|leq?|pi|Pr)|(?:\\math\w+\s*\{?)?[EP]\}?")
_PLACEHOLDER = re.compile(
    r"\\cdot\s*,\s*\\cdot\s*\\rangle|^(?:\\left)?(?:\||\[|\\lvert|\\lfloor|\\lceil|\\\{)\s*(?:\\,)?\\cdot(?!s)"
    r"|^\[\s*[xyt]\s*\](?:\s*:?=|$)"
)
_FINITE_RING = re.compile(r"\\mathbb\s*\{?[ZF]\}?_\{?[\dpq]")
_WITH_INFINITY = r"[^=<>]*(?:\\infty\s*(?:\\right)?(?:\]|\\\})|\[\s*-\s*\\infty)"
_COMPLEX = re.compile(r"\\mathbb\s*\{?C\b")
_BUILT_IN = re.compile(
    r"^\s*(?:I\s*$|[PE]\s*[(\[]|[a-z]'+\s*$)"
    r"|\\(?:operatorname|times|ast|star|circ|binom|langle|nabla|det|top|bar|overline|lfloor|lceil)(?![a-z])"
)
_OPERATORS = ("add", "sub", "mul", "div", "pow", "abs", "card", "floor", "ceil", "sqrt")
_BARE_RELATION = re.compile(r"[a-zA-Z]\s*(?:[=<>]|\\[lg]eq?)\s*[a-zA-Z0]")
_TAKING_AFRESH = ("for", "case", "suppose")
_NOUN_PARAGRAPHS = 2
_QUOTED = 70  # characters
_FOREIGN = Trait("", "open", 0, "there is no lexicon for the language of the text")


class Listener:
    def __init__(self, scoping: Scoping, notation: Notation, log_base: str | None, is_foreign: bool) -> None:
        self._scoping, self._notation, self._is_foreign = scoping, notation, is_foreign
        self.is_base_set = log_base is not None
        self._set_base = self.base = int(log_base) if log_base in ("2", "10") else None
        self._log: LogBase = "stated" if log_base else "open" if is_foreign else "usual"
        self._algebra = ""  # it lasts to the end of the first paragraph that has a step
        self._remark = ""  # on notation; it lasts to the end of the first sentence that has a step
        self._is_algebra_lasting = self._is_algebra_used = self._is_remark_used = False
        self._otherwise = self._usual = (
            Declaration(_FOREIGN, _FOREIGN, _FOREIGN) if is_foreign else Declaration()
        )
        self.local_names: set[str] = set()  # introduced in this paragraph
        self._nouns: dict[str, tuple[int, Clause]] = {}  # that unread words speak of, with their paragraph
        self._with_laws: set[str] = set()
        self._line = 0
        self._has_steps = False

    def scope(self) -> Scope:
        scope = self._scoping.scope()
        return replace(
            scope,
            log=self._log,
            algebra=self._algebra,
            notation=self._remark,
            otherwise=self._otherwise,
        )

    def note_step(self) -> None:
        self._has_steps = self._is_algebra_used = self._is_remark_used = True

    def start_section(self) -> None:
        """What is said before any step is about the whole document."""
        if self._has_steps:
            self._log = "open" if self.base != self._set_base else self._log
            self.base, self._otherwise = self._set_base, self._usual
            self._algebra = self._algebra if self._is_algebra_lasting else ""

    def enter(self, passage: Passage) -> None:
        scoping = self._scoping
        if passage.is_directive:
            return
        if passage.paragraph != scoping.paragraph:
            self.local_names = set()
            self._algebra = "" if self._is_algebra_used and not self._is_algebra_lasting else self._algebra
        self._remark = "" if self._is_remark_used else self._remark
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
        own = replace(declarations.get(name, Declaration()), is_free=is_free)
        for other in (declarations[each] for each in sorted(uses) if each in declarations):
            own = replace(own, kind=other.kind) if other.is_open("kind") and own.kind is None else own
            own = replace(own, dependence=other.dependence) if other.is_open("dependence") else own
        declarations[name] = own

    def _leave_kind_open(self, name: str, slot: Slot) -> None:
        declaration = self._scoping.declarations.get(name, Declaration())
        opened = Trait("", "open", slot.formula.positions[0].line, slot.formula.text)
        self._scoping.declarations[name] = replace(declaration, kind=declaration.kind or opened)

    def _show(self, name: str, trait: Literal["kind", "range"], value: str, slot: Slot) -> None:
        declarations = self._scoping.declarations
        line = slot.formula.positions[0].line
        declarations[name] = declarations.get(name, Declaration()).shown(
            trait, value, line, slot.formula.text
        )

    def _declare(self, name: str, description: Description, is_directive: bool) -> None:
        scoping, mode = self._scoping, description.clause.mode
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
        is_stray |= any(_FINITE_RING.match(slot.formula.text) for slot in clause.slots)
        if self._is_foreign and clause.words:
            self._remark, self._is_remark_used = "the words before it, in a language with no lexicon,", False
        elif (
            (clause.has("notation") and not passage.is_neutral)
            or (
                (not clause.is_neutral or clause.has("be") or clause.mode in ("define", "let"))
                and self._explains_a_sign(clause)
            )
            or _explains_a_relation(passage, clause)
            or any(map(_may_be_infinite, clause.slots))
            or _names_a_system(clause)
            or (not clause.is_neutral and any(_redefines(clause, slot) for slot in clause.slots))
        ):
            self._remark, self._is_remark_used = _quoted(clause), False
        if is_stray:
            self._algebra, self._is_algebra_used = _quoted(clause), False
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
                    self._remark, self._is_remark_used = _quoted(source), False

    def _explains_a_sign(self, clause: Clause) -> bool:
        """As "|M| is the determinant" and "f² is an iterate" do, and any words about a bare +, π or P."""
        first = clause.tokens[0] if clause.tokens else None
        statements = (
            self._notation.readings[first.index].statements
            if isinstance(first, Slot) and not first.has_relation
            else ()
        )
        terms = (s.term for s in statements if s.term is not None and s.term.op in _OPERATORS)
        is_operation = any(
            all(arg.op == "symbol" for arg in term.args)
            or (
                term.op == "pow"
                and term.args[0].op == "symbol"
                and self._notation.is_called(term.args[0].data)
            )
            for term in terms
        )
        texts = [slot.formula.text.strip() for slot in clause.slots]
        is_an_array = clause.has("matrix", "vector") and all(map(str.isalpha, texts))
        is_a_sign = any(_SIGNS.fullmatch(text) or _PLACEHOLDER.search(text) for text in texts)
        return is_operation or (is_a_sign and not is_an_array)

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
        if is_binary and is_about_logs and is_plain and not is_natural:
            self.base = 2
        elif is_natural and is_plain and not is_binary:
            self.base, self._log = None, "stated"
        elif (is_binary or passage.has("other_log")) and is_about_logs and not is_natural:
            self._log = "other"
        elif is_binary or passage.has("other_log") or (is_about_logs and not passage.is_neutral):
            self._log = "open"


def _may_be_infinite(slot: Slot) -> bool:
    """Whether it is a range that includes ∞, or puts a name or the values of a map in one."""
    start = r"\\in(?![a-z])" if slot.has_relation else r"(?:^\s*(?:\\left)?[\[(]|\\to(?![a-z]))"
    return re.search(start + _WITH_INFINITY, slot.formula.text) is not None


def _redefines(clause: Clause, slot: Slot) -> bool:
    """Whether the words may say what a piece of notation is, which has a meaning of its own here."""
    following = clause.tokens[clause.tokens.index(slot) + 1 :][:1]
    is_subject = any(is_word(token, "be") for token in following) or clause.tokens[-1] is slot
    text = slot.formula.text
    return not slot.has_relation and bool(_COMPLEX.search(text) or (is_subject and _BUILT_IN.search(text)))


def _names_a_system(clause: Clause) -> bool:
    """As "interval arithmetic" and "nombres duaux" do: a word that is not known says which it is."""
    return any(
        is_word(noun, "system") and isinstance(other, Word) and not other.classes
        for pair in pairwise(clause.tokens)
        for noun, other in (pair, pair[::-1])
    )


def _explains_a_relation(passage: Passage, clause: Clause) -> bool:
    """As "we write a = b when …" and "A ≥ 0 means …" do."""
    following = passage.clauses[passage.clauses.index(clause) + 1 :][:1]
    if not any(_BARE_RELATION.fullmatch(slot.formula.text.strip()) for slot in clause.relations):
        return False
    return any(
        each.opener is not None and "explaining" in each.opener
        for last in following
        if not last.joint
        for each in (last, *[clause] * (last.mode in ("case", "iff")))
    )


def _quoted(clause: Clause) -> str:
    return f"the words “{shorten(clause.text, _QUOTED, placeholder=' …')}”"
