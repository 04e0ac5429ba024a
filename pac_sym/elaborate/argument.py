"""The turns of an argument that end what it had supposed: a case, a converse, an induction, a new example."""

from pac_sym.elaborate.clauses import Clause
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lexicon import NUMERAL
from pac_sym.elaborate.lifetimes import Hold
from pac_sym.elaborate.recording import Certainty, Said, supposed
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.sentences import is_word
from pac_sym.elaborate.shapes import RELATIONS, is_numerical_value
from pac_sym.elaborate.text import Passage

_DIRECTIONS = (r"\Leftarrow", r"\Longleftarrow", r"\leftarrow", r"\impliedby")
_INDUCTION_PARAGRAPHS = 3


class Argument:
    def __init__(self, scoping: Scoping) -> None:
        self.wanted: set[Fact] = set()  # what "we need" has supposed
        self.speaks_of_outcomes = False  # the sentence before was about an event or about cases
        self._scoping = scoping
        self._case_at: int | None = None  # the sentence of the last bare "Case 2."
        self._heading_at: int | None = None  # and of the last "Example 2."
        self._induction_in: int | None = None  # the paragraph

    def open_sentence(self, passage: Passage) -> None:
        scoping, first = self._scoping, passage.clauses[0] if passage.clauses else None
        if first is None or passage.is_directive:
            return
        texts = (slot.formula.text.strip("() ") for clause in passage.clauses for slot in clause.slots)
        if passage.has("converse") or any(text in _DIRECTIONS for text in texts):
            scoping.doubt(Hold.STANDING if scoping.block == "proof" else Hold.INTRODUCED)
        if passage.has("inductive"):
            self._induction_in = passage.paragraph
            scoping.doubt_if(lambda fact, entry: entry.is_used and is_numerical_value(fact.said))
        if first.mode == "because" and not first.joint:  # reasons are given for a goal, and not for a choice
            scoping.doubt_if(lambda fact, _: fact in self.wanted)
        if len(first.tokens) == 2 and is_word(first.tokens[0], "lift") and is_word(first.tokens[1], NUMERAL):
            if (start := self._heading_at) is not None:
                scoping.doubt_if(lambda _, entry: entry.sentence >= start and entry.hold < Hold.STANDING)
            self._heading_at = scoping.sentence

    def close_sentence(self, passage: Passage) -> None:
        """A conclusion in words alone, such as "then we are done", may be all that was to be shown."""
        if passage.is_directive or not passage.clauses:
            return
        is_wordy = not any(clause.slots for clause in passage.clauses)
        if is_wordy and passage.clauses[0].mode == "conclude":
            self._scoping.doubt(Hold.SUPPOSED)
        self.speaks_of_outcomes = passage.has("event", "numbered", "sometimes") and not passage.is_neutral

    def open_clause(self, passage: Passage, clause: Clause) -> None:
        """A new case ends the last one. After "otherwise", its one condition fails."""
        scoping = self._scoping
        if clause.mode == "otherwise" and clause.opener:
            is_contrary = "contrary" in clause.opener
            case = scoping.leave_case(is_over=True)
            scoping.doubt(Hold.INTRODUCED if not case else Hold.SUPPOSED)
            case = case or (scoping.leave_supposition() if is_contrary else [])
            if len(case) == 1 and is_contrary and (old := case[0]).said.op in RELATIONS:
                said = Said(~old.said, old.line or 0, clause.text, is_particular=True)
                scoping.suppose(supposed(said, Certainty(is_stated=False)), Hold.PASSING, is_case=True)
        elif (
            clause.mode == "case"
            and clause.opener
            and (clause.relations or ("numbered" in clause.opener and clause is passage.clauses[0]))
        ):
            scoping.leave_case(is_over=bool(clause.host))
            self._case_at = None if clause.relations else scoping.sentence
        elif clause.hints("dropped") and not clause.relations:
            scoping.drop_conditions()
        elif clause.hints("lift") and not clause.host and not clause.relations and not clause.has("be"):
            scoping.doubt(Hold.INTRODUCED if clause is not passage.clauses[0] else Hold.PASSING)

    def is_case(self, clause: Clause) -> bool:
        is_headed = self._case_at is not None and self._scoping.sentence - self._case_at <= 1
        return clause.mode == "case" or is_headed

    def is_about_one_index(self, passage: Passage, clause: Clause) -> bool:
        """Whether "suppose aₖ > 0" may be meant for that k alone, since it is there to be argued from."""
        is_argued = self.is_inductive(passage) or self.is_case(clause) or passage.has("absurd")
        return clause.mode == "suppose" and is_argued

    def is_inductive(self, passage: Passage) -> bool:
        since = self._induction_in
        return since is not None and passage.paragraph - since < _INDUCTION_PARAGRAPHS
