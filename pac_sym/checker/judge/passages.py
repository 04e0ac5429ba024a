"""What each formula is for, judged from the words around it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pac_sym.checker.document import Boundary, Directive, Formula, Prose
from pac_sym.checker.formulas.reading_types import Link, Reading
from pac_sym.checker.judge.cues import Cues, sentences
from pac_sym.checker.judge.outline import Numbered

Role = Literal["suppose", "conclude", "recall", "unsaid"]
_ROLES: dict[str | None, Role] = {"suppose": "suppose", "conclude": "conclude", "recall": "recall"}
_FORMULA = " … "  # stands for one among the words
_NEAR = 20  # characters before a formula
_AROUND = 80  # characters on each side
_LONGEST_PROVISO = 40  # characters between a formula and its condition
_LONGEST_LEAD = 60  # characters between a cue and the display that it introduces


@dataclass(frozen=True, slots=True)
class Passage:
    formula: Formula
    reading: Reading
    role: Role
    lead: str  # the words of its sentence that come before it
    words: str  # all the words of its sentence
    sentence: int
    paragraph: int
    is_proviso: bool = False  # a condition that stands after the claim that it restricts
    ignored: frozenset[int | None] = frozenset()  # lines of the formula, or None for all of it
    is_withheld: bool = False  # a goal, a question or one of several cases, rather than a fact
    is_directive: bool = False  # the author's word to the checker
    preceding: str = ""  # all the words since the last formula, whatever their sentence
    following: str = ""  # and up to the next one

    def ignores(self, link: Link) -> bool:
        return not self.ignored.isdisjoint((None, link.position.line))

    @property
    def before(self) -> str:
        """The words of its sentence since the last formula."""
        return self.lead.rpartition(_FORMULA)[2]

    @property
    def after(self) -> str:
        """The words of its sentence up to the next formula."""
        return self.words[len(self.lead) + len(_FORMULA) :].partition(_FORMULA)[0]

    @property
    def beside(self) -> str:
        return f"{self.before[-_NEAR:]} {self.after}"


Event = Passage | Boundary


def passages(items: Sequence[Numbered], readings: Mapping[int, Reading], cues: Cues) -> list[Event]:
    """The document in the order in which it is understood: a proviso comes before its claim."""
    events: list[Event] = []
    sentence = _Sentence(cues, 0)
    paragraph, is_assumed = 0, False
    ignored: frozenset[int | None] = frozenset()

    around = {
        id(readings[index]): (_prose_at(items, place - 1), _prose_at(items, place + 1))
        for place, (index, item) in enumerate(items)
        if isinstance(item, Formula) and index in readings
    }

    def end_sentence() -> None:
        nonlocal sentence
        events.extend(sentence.finished())
        sentence = _Sentence(cues, sentence.number + 1)

    for place, (index, item) in enumerate(items):
        if isinstance(item, Prose):
            for count, block in enumerate(item.text.split("\n\n")):
                # Markdown sets a display off with blank lines, in the middle of its sentence.
                if count and block.strip() and not sentence.goes_on_with(block):
                    end_sentence()
                    paragraph += 1
                for position, piece in enumerate(sentences(block)):
                    if position or (piece.strip()[:1].isupper() and sentence.ends_in_display()):
                        end_sentence()
                    sentence.add_words(piece)
        elif isinstance(item, Formula) and is_assumed:
            events.append(Passage(item, readings[index], "suppose", "", "", -1, -1, is_directive=True))
            is_assumed = False
        elif isinstance(item, Formula):
            if index in readings:
                formula = replace(item, is_display=True) if _stands_alone(items, place) else item
                sentence.add_formula(formula, readings[index], paragraph, ignored)
            ignored = frozenset() if _has_links(readings.get(index)) else ignored
        elif isinstance(item, Directive) and item.kind == "ignore":
            ignored |= {item.only_line}
        elif isinstance(item, Directive):
            is_assumed = True
        else:
            end_sentence()
            paragraph += 1
            events.append(item)
    end_sentence()
    read = [event for event in events if isinstance(event, Passage)]
    openings = {passage.sentence: around.get(id(passage.reading), ("",))[0] for passage in reversed(read)}
    return [
        _with_surroundings(event, around, openings[event.sentence], cues)
        if isinstance(event, Passage)
        else event
        for event in events
    ]


def _with_surroundings(
    passage: Passage, around: Mapping[int, tuple[str, str]], opening: str, cues: Cues
) -> Passage:
    """`opening` is the prose before the first formula of its sentence."""
    preceding, following = around.get(id(passage.reading), ("", ""))
    near = " ".join([passage.words, opening[-_AROUND:], preceding[-_AROUND:], following[:_AROUND]])
    is_denied = passage.role != "suppose" and cues.has("denial", near)
    return replace(
        passage, preceding=preceding, following=following, is_withheld=passage.is_withheld or is_denied
    )


def _prose_at(items: Sequence[Numbered], place: int) -> str:
    return item.text if 0 <= place < len(items) and isinstance(item := items[place][1], Prose) else ""


class _Sentence:
    def __init__(self, cues: Cues, number: int) -> None:
        self.number, self._cues = number, cues
        self._words = self._gap = ""
        self._passages: list[Passage] = []

    def add_words(self, words: str) -> None:
        self._words += words
        self._gap += words

    def ends_in_display(self) -> bool:
        return bool(self._passages) and self._passages[-1].formula.is_display and not self._gap.strip()

    def goes_on_with(self, words: str) -> bool:
        return (
            self.ends_in_display() and self._cues.opens("proviso", words) and not words.strip()[0].isupper()
        )

    def add_formula(
        self, formula: Formula, reading: Reading, paragraph: int, ignored: frozenset[int | None]
    ) -> None:
        earlier = self._passages[-1] if self._passages else None
        role = self._role(formula, earlier)
        is_proviso = (
            earlier is not None
            and not formula.is_display
            and role in ("suppose", "recall")
            and (
                (earlier.role != "suppose" and _has_links(earlier.reading) and self._brings_proviso())
                or earlier.is_proviso
            )
        )
        self._passages.append(
            Passage(formula, reading, role, self._words, "", self.number, paragraph, is_proviso, ignored)
        )
        if self._cues.pattern("or").fullmatch(self._gap.strip(" \n,，")):
            self._passages[-2:] = [replace(passage, is_withheld=True) for passage in self._passages[-2:]]
        self._words += _FORMULA
        self._gap = ""

    def finished(self) -> Iterator[Passage]:
        ordered: list[Passage] = []
        claim_at = 0
        for passage in self._passages:
            if passage.is_proviso:
                ordered.insert(claim_at, passage)
                claim_at += 1
            else:
                claim_at = len(ordered)
                ordered.append(passage)
        for passage in ordered:
            scope = passage.lead if passage.role == "suppose" else self._words
            is_withheld = passage.is_withheld or self._cues.has("withhold", scope)
            yield replace(passage, words=self._words, is_withheld=is_withheld)

    def _brings_proviso(self) -> bool:
        return len(self._gap) <= _LONGEST_PROVISO and self._cues.opens("proviso", self._gap)

    def _role(self, formula: Formula, earlier: Passage | None) -> Role:
        role = _ROLES.get(self._cues.last(("suppose", "conclude", "recall"), self._gap))
        if role == "suppose" and formula.is_display:
            # "For fixed h, the loss is unbiased:" supposes nothing of the display.
            clause = self._gap.rstrip(" \n,，:：").replace("，", ",").rpartition(",")[2][-_LONGEST_LEAD:]
            goes_on = self._cues.has("define", self._words) and self._cues.pattern("suppose").fullmatch(
                clause.strip()
            )
            return "suppose" if goes_on or self._cues.has("define", clause) else "unsaid"
        if role or earlier is None:
            return role or "unsaid"
        if formula.is_display and earlier.role == "suppose" and not earlier.formula.is_display:
            is_listed = self._cues.has("define", self._words[-_LONGEST_LEAD:]) and self._cues.has(
                "and", self._gap
            )
            return "suppose" if is_listed else "unsaid"
        if earlier.role == "suppose" and "," in self._gap.replace("，", ","):
            # A comma may end the supposition, as in "for all x, …" and "if A, the sum is finite and …".
            is_list = len(self._gap) <= _LONGEST_PROVISO and self._cues.has("define", self._words)
            return "suppose" if is_list and not self._cues.has("particular", self._words) else "unsaid"
        return earlier.role


def _stands_alone(items: Sequence[Numbered], place: int) -> bool:
    """Whether an inline formula is a paragraph of its own."""
    before, after = (items[k][1] if 0 <= k < len(items) else None for k in (place - 1, place + 1))
    return (
        isinstance(before, Prose)
        and isinstance(after, Prose)
        and before.text.rstrip(" ").endswith("\n\n")
        and after.text.lstrip(" ").startswith("\n\n")
    )


def _has_links(reading: Reading | None) -> bool:
    return reading is not None and any(statement.links for statement in reading.statements)
