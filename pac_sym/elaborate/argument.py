"""The turns of an argument that end what it had supposed: a case, a converse, an induction, a new example."""

from collections.abc import Sequence

from pac_sym.elaborate.clauses import Clause
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lexicon import BREAK, CITATION, COMMA, NUMERAL, Word
from pac_sym.elaborate.lifetimes import Hold, defines_a_letter
from pac_sym.elaborate.recording import Certainty, Said, supposed
from pac_sym.elaborate.roles import UNSURE
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.shapes import RELATIONS, has_op, is_numerical_value
from pac_sym.elaborate.text import Passage
from pac_sym.reading.document import Boundary

_DIRECTIONS = (r"\Leftarrow", r"\Longleftarrow", r"\leftarrow", r"\impliedby")
_INDUCTION_PARAGRAPHS = 3
_LONGEST_HEADING, _LONGEST_LEAD = 3, 6  # words


class Argument:
    def __init__(self, scoping: Scoping) -> None:
        self.wanted: set[Fact] = set()  # what "we need" has supposed
        self.speaks_of_outcomes = False  # the sentence before was about an event or about cases
        self.is_under_a_goal = False  # its section is headed "Theorem" or "Claim"
        self._scoping = scoping
        self._case_at: int | None = None  # the sentence of the last bare "Case 2."
        self._heading_at: int | None = None  # and of the last "Example 2."
        self._induction_in: int | None = None  # the paragraph
        self._paragraph, self._item = -1, 0  # of the sentence before
        self._has_just_claimed = False  # it drew a formula from what was supposed
        self._is_item_plain = True  # the words of the last item of a list were all read
        self._is_proof_start = False

    def cross(self, boundary: Boundary) -> None:
        if boundary.kind in ("proof", "theorem", "section"):
            self._is_proof_start = boundary.kind == "proof" and boundary.opens

    def open_sentence(self, passage: Passage) -> None:
        scoping, first = self._scoping, passage.clauses[0] if passage.clauses else None
        if first is None or passage.is_directive:
            return
        texts = (slot.formula.text.strip("() ") for clause in passage.clauses for slot in clause.slots)
        if passage.has("converse") or any(text in _DIRECTIONS for text in texts):
            scoping.doubt(Hold.INTRODUCED)
            scoping.doubt_recent_definitions()
            if scoping.block == "proof":
                scoping.leave_theorem()
        if self._may_leave_its_theorem(passage):
            scoping.leave_theorem()
        if _has_unread_lead(passage) or any(map(_sets_a_place, passage.clauses)):
            scoping.doubt_if(
                lambda fact, entry: (
                    (entry.is_used or has_op(fact.said, ("pr", "expect"))) and entry.hold <= Hold.INTRODUCED
                )
            )
        if first.mode == "case" and not first.slots and not first.is_neutral:  # "when the loop ends"
            scoping.doubt_if(
                lambda fact, entry: (
                    entry.hold <= Hold.INTRODUCED
                    or (entry.paragraph == passage.paragraph and defines_a_letter(fact, entry))
                )
            )
        if passage.has("inductive"):
            self._induction_in = passage.paragraph
            scoping.begin_induction()
            scoping.doubt_if(lambda fact, entry: entry.is_used and is_numerical_value(fact.said))
        if not _draws_a_consequence(first):  # a choice is solved, and a goal is argued for
            scoping.doubt_if(lambda fact, _: fact in self.wanted)
        if first.mode != "conclude" or passage.has(
            "lift"
        ):  # what follows the cases need not go on with the last of them
            scoping.doubt_if(lambda _, entry: entry.is_case and entry.is_used)
        if _is_a_heading(passage) and passage.paragraph != self._paragraph:
            self._begin_part()
        if passage.list_item != self._item:
            if first.mode not in ("conclude", "because") or not self._is_item_plain:
                self._leave_items()
            self._is_item_plain = True
        self._is_item_plain &= passage.is_neutral
        self._paragraph, self._item, self._is_proof_start = passage.paragraph, passage.list_item, False

    def _may_leave_its_theorem(self, passage: Passage) -> bool:
        """The first words of a proof may say what it proves. One with no end mark may be over at a turn."""
        words = [word for clause in passage.clauses for word in clause.words if word.text != "("]
        if self._is_proof_start:
            return len(words) > 1 and "of" in words[0] and is_word(words[1], "theorem", CITATION)
        is_turn = passage.paragraph != self._paragraph and passage.clauses[0].hints("lift")
        return self._scoping.is_in_unmarked_proof and is_turn

    def open_section(self, title: Sequence[Word]) -> None:
        self.is_under_a_goal = any(is_word(word, "mentioning", "inductive", "theorem") for word in title)
        if any(is_word(word, "lift", "otherwise", "numbered") for word in title):
            self._begin_part()

    def _begin_part(self) -> None:
        """As "Example 2." does. What the part before it has supposed was for that part."""
        if (start := self._heading_at) is not None:
            self._scoping.doubt_if(lambda _, entry: entry.sentence > start and entry.hold < Hold.STANDING)
        self._heading_at = self._scoping.sentence

    def _leave_items(self) -> None:
        """Items are problems of their own, unless they only list suppositions."""
        now = self._scoping.sentence
        self._scoping.doubt_if(
            lambda _, entry: (
                entry.list_item > 0
                and entry.hold < Hold.STANDING
                and (entry.is_used or now - entry.sentence > 1 or not self._is_item_plain)
            )
        )

    def close_sentence(self, passage: Passage) -> None:
        """A conclusion in words alone, such as "then we are done", may be all that was to be shown."""
        if passage.is_directive or not passage.clauses:
            return
        last = passage.clauses[-1]
        is_drawn = any(clause.mode == "conclude" for clause in passage.clauses)
        ends_in_words = not last.slots or (last.tokens[-1] not in last.slots and last.has(COMMA))
        if is_drawn and ends_in_words and not last.host:
            self._scoping.doubt(Hold.SUPPOSED)
        self._has_just_claimed = is_drawn and bool(last.relations) and not passage.has("case")
        self.speaks_of_outcomes = passage.has("event", "numbered", "sometimes") and not passage.is_neutral

    def open_clause(self, passage: Passage, clause: Clause) -> None:
        """A new case ends the last one. After "otherwise", its one condition fails."""
        scoping = self._scoping
        if _may_take_back(passage, clause):
            scoping.doubt_if(
                lambda fact, entry: (
                    fact.is_hypothesis
                    and entry.sentence == scoping.sentence
                    and entry.hold is not Hold.DEFINED
                )
            )
        if clause.mode == "otherwise" and clause.opener:
            is_contrary = "contrary" in clause.opener
            case = scoping.leave_case(is_over=True)
            scoping.doubt(Hold.INTRODUCED if not case else Hold.SUPPOSED)
            scoping.doubt_recent_definitions()
            before = passage.clauses[: passage.clauses.index(clause)]
            is_leading = not any(each.slots or each.opener or not each.is_neutral for each in before)
            is_leading = is_leading and any(each.relations for each in passage.clauses)
            if not case and is_contrary and is_leading and self._has_just_claimed:
                case = scoping.leave_supposition()
            # In "1 if t > 0, else 0" nothing is argued in the other case.
            is_a_value = bool(clause.slots) and not any(e.relations for e in passage.clauses[len(before) :])
            if len(case) == 1 and is_contrary and not is_a_value and (old := case[0]).said.op in RELATIONS:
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
            scoping.doubt_recent_definitions()
        elif clause.hints("lift") and not clause.host and not clause.relations and not clause.has("be"):
            scoping.doubt(Hold.INTRODUCED if clause is not passage.clauses[0] else Hold.PASSING)

    def is_case(self, clause: Clause) -> bool:
        is_headed = self._case_at is not None and self._scoping.sentence - self._case_at <= 1
        return clause.mode == "case" or is_headed

    def is_about_one_index(self, passage: Passage, clause: Clause) -> bool:
        """Whether "suppose aₖ > 0" may be meant for that k alone, since it is there to be argued from."""
        is_argued = clause.mode == "suppose" and (self.is_case(clause) or passage.has("absurd"))
        return is_argued or (self.is_inductive(passage) and not passage.has("every"))

    def is_inductive(self, passage: Passage) -> bool:
        since = self._induction_in
        return since is not None and passage.paragraph - since < _INDUCTION_PARAGRAPHS


def _may_take_back(passage: Passage, clause: Clause) -> bool:
    """As the end of "suppose x > 0; then we are done, but it is not" does. "Let y be no integer" does not."""
    place = passage.clauses.index(clause)
    if not any(each.begins_anew for each in passage.clauses[1 : place + 1]):
        return False
    if clause.mode == "let" and clause.slots:
        return False
    hints = [word for word in clause.words if is_word(word, *UNSURE, "goal")]
    is_claimed = any(each.relations for each in passage.clauses[place:])
    return any(not (is_claimed and "confidence" in word) for word in hints)


def _draws_a_consequence(clause: Clause) -> bool:
    """As "hence" and "this gives" do. "We have" and "since" may as well begin the reasons for a goal."""
    is_stating = clause.opener is None or is_word(clause.opener, "stating")
    return clause.mode != "because" and not (is_stating and clause.relations)


def _has_unread_lead(passage: Passage) -> bool:
    """As "for small values, …" has. A reason, as in "by Stirling's formula, …", sets no new scene."""
    first, *others = passage.clauses
    is_a_phrase = 1 < len(first.tokens) <= _LONGEST_LEAD and not (first.slots or first.has("be"))
    is_apart = any(clause.joint == COMMA for clause in others[:1])
    return is_a_phrase and is_apart and not first.is_neutral and first.mode not in ("because", "conclude")


def _sets_a_place(clause: Clause) -> bool:
    """As "on [1, 2]" does."""
    match clause.tokens:
        case [word, Slot(has_relation=False) as slot, *_] if not clause.opener:
            return is_word(word, "of", "within") and "," in slot.formula.text
    return False


def _is_a_heading(passage: Passage) -> bool:
    """A sentence of a few words, or the lead-in of one, with a number or a word such as "example"."""
    first = passage.clauses[0]
    is_short = not (first.opener or first.slots) and 0 < len(first.tokens) <= _LONGEST_HEADING
    is_apart = all(clause.joint == BREAK for clause in passage.clauses[1:2])
    return is_short and is_apart and not first.is_neutral and first.has(NUMERAL, "lift")
