"""What the words around a formula change: cases, the meanings of names, the base of log, a quantifier."""

from pac_sym.checker.formulas.reading_types import Statement
from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.cues import Cues, sentences
from pac_sym.checker.judge.descriptions import Descriptions
from pac_sym.checker.judge.ledger import Ledger
from pac_sym.checker.judge.passages import Passage
from pac_sym.terms import Term, is_variable

_BINARY_LOG = (r"\log_2", r"\log_{2}")


class Listener:
    def __init__(self, cues: Cues, conventions: Conventions, ledger: Ledger, log_base: str | None) -> None:
        self._cues, self._conventions, self._ledger = cues, conventions, ledger
        self._descriptions = Descriptions(cues, conventions.symbols, conventions.applied)
        self.is_base_set = log_base is not None
        self._set_base = self.base = int(log_base) if log_base in ("2", "10") else None
        self.memberships: list[Term] = []  # the j ∈ S of "… for all j ∈ S", for the rest of its sentence
        self._sentence = -1

    def start_section(self) -> None:
        self.base = self._set_base

    def hear(self, passage: Passage) -> None:
        cues, ledger = self._cues, self._ledger
        if passage.sentence != self._sentence:
            self._sentence, self.memberships = passage.sentence, []
        if cues.has("otherwise", passage.before) or cues.has("next-case", passage.preceding):
            ledger.leave_case()
        if cues.has("case", passage.before) and passage.role == "suppose":
            ledger.case = []
        if not self.is_base_set and self._says_binary(passage):
            self.base = 2
        if passage.formula.text.strip() == "e":
            ledger.described.add("e")
        for statement in passage.reading.statements:
            if not statement.links:
                self._note_name(passage, statement)
        for fact in self._descriptions.facts(passage):
            (ledger.suppose if fact.is_hypothesis else ledger.claim)(fact)

    def takes_as_quantifier(self, passage: Passage) -> bool:
        """Whether it is the end of "… for all j ∈ S". That says nothing of any j elsewhere."""
        claims = [link.claim for statement in passage.reading.statements for link in statement.links]
        if not (passage.is_proviso and len(claims) == 1 and self._cues.ending(("every",), passage.before)):
            return False
        (claim,) = claims
        if claim is None or claim.op != "member" or not is_variable(claim.args[0].data):
            return False
        self.memberships.append(claim)
        return True

    def _says_binary(self, passage: Passage) -> bool:
        text = passage.formula.text
        about_logs = [words for words in sentences(passage.preceding) if "log" in words.lower()]
        about_logs += [passage.words] if "log" in text else []
        return text.strip() in _BINARY_LOG or any(self._cues.has("binary-log", words) for words in about_logs)

    def _note_name(self, passage: Passage, statement: Statement) -> None:
        cues, ledger, term = self._cues, self._ledger, statement.term
        is_introduced = cues.pattern("introduce").fullmatch(passage.lead.strip())
        if term is not None and term.op == "symbol" and not term.args:
            ledger.described.add(term.data.name)
            if is_introduced or cues.opens("renaming", passage.after):
                ledger.introduce(term.data)
            elif cues.opens("being", passage.after):
                ledger.redescribe(term.data)
            if cues.has("unrestricted", passage.after):
                ledger.unrestricted.add(term.data)
        elif is_introduced:
            for symbol in self._conventions.symbols:
                if symbol.arity and symbol.sources and symbol.name in statement.mentions:
                    ledger.introduce(symbol)
