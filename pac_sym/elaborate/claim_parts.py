"""A sentence of a theorem, cut into claims, conditions and "with probability at least p"."""

import re
from collections.abc import Iterator, Sequence

from pac_sym.elaborate.clauses import CONDITIONS, UNSAID, Clause, is_grammar, is_neutral
from pac_sym.elaborate.lexicon import BREAK, COMMA, Word
from pac_sym.elaborate.sentences import Slot, Token, is_word
from pac_sym.elaborate.text import Passage
from pac_sym.reading.document import Position

INTRODUCING = ("let", "define", "suppose")
CLAIMING = ("conclude", "iff", UNSAID)
CONFIDENCE = "confidence"
_NAME = re.compile(r"[^-+^/]+")  # with no arithmetic in it


class Unread(Exception):
    """A part of a statement that may claim something, and was not understood."""

    def __init__(self, reason: str, position: Position | None = None) -> None:
        super().__init__(reason)
        self.position = position


class Part(Clause):
    """A clause, or what stands before or after "with probability at least p" in one."""

    def __init__(self, mode: str, clause: Clause, tokens: list[Token]) -> None:
        super().__init__(mode, clause.opener, clause.joint, clause.host)
        self.add(*tokens)
        self.clause = clause
        self.provisos: list[Part] = []

    def unread(self) -> Unread:
        position = self.clause.slots[0].formula.positions[0] if self.clause.slots else None
        return Unread(f"the words “{self.clause.text}” are not understood", position)


def only_supposes(passage: Passage, is_after_claim: bool) -> bool:
    """Whether a sentence of a theorem claims nothing, whatever its unread words say."""
    if passage.is_directive or all(is_remark(each.tokens, each.mode) for each in passage.clauses):
        return True
    first, last = passage.clauses[0], passage.clauses[-1]
    # In "setting y = 2x, y² = 4x²" the last formula is the main clause.
    is_listed = last is not first and last.opener is None and last.joint == COMMA and bool(last.relations)
    is_a_list = first.mode == "let" and not is_after_claim
    main = next((each for each in passage.clauses if each.mode not in ("for", "every")), first)
    return (
        (main.mode in INTRODUCING or first.mode == "where")
        and not offers_a_choice(passage)
        and (is_a_list or not is_listed)
        and (
            not is_after_claim or (passage.is_neutral and first.mode != "where" and not passage.has("exists"))
        )
        and all(
            clause.mode in (*INTRODUCING, *CONDITIONS, "exists")
            or (clause.mode in ("because", UNSAID) and not clause.relations and clause.joint != BREAK)
            for clause in passage.clauses
        )
    )


def is_remark(tokens: Sequence[Token], mode: str) -> bool:
    """As "where R is the risk" is, which only says what a name stands for."""
    match tokens:
        case [Slot(has_relation=False) as name, Word() as verb, Word() as article, *rest] if mode == "where":
            is_named = _NAME.fullmatch(name.formula.text.strip()) and "be" in verb and "article" in article
            return bool(is_named) and not any(
                token.has_relation
                if isinstance(token, Slot)
                else token.among("quality") - {"fixed", "random", "real"}
                for token in rest
            )
    return False


def offers_a_choice(passage: Passage) -> bool:
    """Whether it has "one can choose η such that …", which claims that there is one."""
    return passage.has("possible") and any(clause.mode == "define" for clause in passage.clauses)


def parts_of(passage: Passage) -> list[Part]:
    parts: list[Part] = []
    hosts: dict[Clause, Part] = {}
    for clause in passage.clauses:
        for number, part in enumerate(_split(clause)):
            if clause.host in hosts and not number and part.mode != CONFIDENCE:
                hosts[clause.host].provisos.append(part)
                continue
            if part.mode in CLAIMING and _is_subject(part, passage):
                is_for_all = any(is_word(token, "arbitrary") for token in part.tokens)
                part.mode = "every" if is_for_all else "define" if part.relations else part.mode
            if part.mode != CONFIDENCE:
                hosts[clause] = part
            parts.append(part)
    return parts


def _is_subject(part: Part, passage: Passage) -> bool:
    """As in "every h ∈ H satisfies …" and "the sum S = … satisfies …". Such a relation claims nothing."""
    later = passage.clauses[passage.clauses.index(part.clause) + 1 :]
    verb = next((clause for clause in later if clause.host is None), None)
    return verb is not None and verb.opener is not None and "satisfying" in verb.opener and not verb.joint


def _split(clause: Clause) -> Iterator[Part]:
    tokens = clause.tokens
    start = next((k for k, token in enumerate(tokens) if is_word(token, CONFIDENCE)), None)
    if start is None or not any(isinstance(token, Slot) for token in tokens[start + 1 : start + 2]):
        yield Part(clause.mode, clause, tokens)
        return
    end = start + 2
    if any(is_word(token, "drawing") for token in tokens[end : end + 1]):  # "over the draw of S"
        end += 1 + any(isinstance(token, Slot) for token in tokens[end + 1 : end + 2])
    before, after = tokens[:start], tokens[end:]
    if before:
        yield Part(clause.mode, clause, before)
    yield Part(CONFIDENCE, clause, tokens[start:end])
    if after:
        is_for_all = any(is_word(token, "arbitrary") for token in after)
        yield Part("every" if is_for_all else "conclude", clause, after)


def require_bare(provisos: Sequence[Part]) -> None:
    """Within a condition, to pass over "positive" or "integer" would make the theorem weaker."""
    for part in provisos:
        if any(word.among("quality") - {"real"} for word in part.words):
            raise part.unread()


def is_read(part: Part) -> bool:
    return all((is_grammar(word) or is_neutral(word)) and "or" not in word for word in part.words)


def claims_nothing(word: Word, is_beside_relation: bool) -> bool:
    if "surely" in word:  # what holds at every outcome does so almost surely
        return is_beside_relation
    return (is_grammar(word) or is_neutral(word)) and not (
        word.among("quality") or word.classes & {"or", "absurd"}
    )
