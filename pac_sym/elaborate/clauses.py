"""The grammar: a sentence is cut into clauses, each with a mode, and with at most one run of relations.

A clause is understood only if every word in it has a place in the grammar.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from textwrap import shorten

from pac_sym.elaborate.lexicon import BREAK, CITATION, COMMA, NUMERAL, UNSPACED, Word, classes_of
from pac_sym.elaborate.sentences import Sentence, Slot, Token, is_word

SUPPOSING = ("let", "define", "suppose", "case", "for", "where", "every", "exists", "want")
CONDITIONS = ("case", "for", "where", "every")  # these may follow what they restrict
UNSAID = "unsaid"
_ALIASES = {"then": "conclude", "given": "for"}
_NEEDLESS_SPACE = re.compile(rf" (?=[,，])|(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_GRAMMAR = ("opening", "joining", "noun", "quality", "attribute")
_QUOTED = 70  # characters


@dataclass(eq=False, slots=True)
class Clause:
    mode: str  # the class of the word that opens it, or of the one that opened the clause before
    opener: Word | None
    joint: str  # what parts it from the clause before: "", "comma", "break", "and" or "or"
    host: Clause | None = None  # what it restricts, if it stands after that
    has_proviso: bool = False  # a condition on it follows, as in "f is convex for x > 0"
    tokens: list[Token] = field(default_factory=list, init=False)
    slots: list[Slot] = field(default_factory=list, init=False)
    relations: list[Slot] = field(default_factory=list, init=False)
    words: list[Word] = field(default_factory=list, init=False)
    _is_grammar: bool = field(default=True, init=False)  # each of its words
    _is_neutral: bool = field(default=True, init=False)
    _classes: set[str] = field(default_factory=set, init=False)

    def add(self, *tokens: Token) -> None:
        for token in tokens:
            self.tokens.append(token)
            if isinstance(token, Word):
                self.words.append(token)
                self._classes |= token.classes
                self._is_grammar &= is_grammar(token)
                self._is_neutral &= is_grammar(token) or is_neutral(token)
            else:
                self.slots.append(token)
                self.relations += [token] * token.has_relation

    @property
    def is_understood(self) -> bool:
        return self._is_grammar and not self.has("or") and not self._gives_a_value

    @property
    def is_neutral(self) -> bool:
        """Whether its words are understood, or are about the steps of a proof."""
        return self._is_neutral and not self._gives_a_value

    @property
    def _gives_a_value(self) -> bool:
        """As in "x is one", where the number counts nothing."""
        return len(self.tokens) > 1 and is_word(self.tokens[-1], "few")

    def has(self, *names: str) -> bool:
        return not self._classes.isdisjoint(names)

    def hints(self, *names: str) -> bool:
        """Words such as "now" and "any" are hints only where they stand among words that were not read."""
        return self.has(*names) and not self.is_neutral

    @property
    def begins_anew(self) -> bool:
        return self.opener is not None and self.mode in ("conclude", "let")

    @property
    def singles_out(self) -> bool:
        """As "some aᵢ", "the best i", "for a fixed i" and "if any aᵢ" do."""
        indefinite = ("few", "indefinite", *["any"] * (self.mode == "case"))
        if self.mode == "for" and self.host and not self.relations and self.has(*indefinite, "fixed"):
            return True
        for word, token in pairwise(self.tokens):
            is_member = isinstance(token, Slot) and "_" in token.formula.text
            if is_word(word, "particular", *indefinite if is_member else ()) and (
                isinstance(token, Slot) or token.among("noun")
            ):
                return True
            is_after_member = isinstance(word, Slot) and "_" in word.formula.text
            if is_after_member and self.mode == "case" and is_word(token, "any"):  # the order in Thai
                return True
        return self.hints("particular")

    @property
    def text(self) -> str:
        tokens = [*([self.opener] if self.opener else []), *self.tokens]
        parts = (
            t.text if isinstance(t, Word) else "…" if t.formula.is_display else f"${t.formula.text}$"
            for t in tokens
        )
        return _NEEDLESS_SPACE.sub("", " ".join(parts))


def quoted(clause: Clause) -> str:
    return f"the words “{shorten(clause.text, _QUOTED, placeholder=' …')}”"


def is_grammar(word: Word) -> bool:
    return not word.classes.isdisjoint(_grammar())


@cache
def _grammar() -> frozenset[str]:
    return frozenset({COMMA}).union(*map(classes_of, _GRAMMAR)) - {"given", "of"}


def is_neutral(word: Word) -> bool:
    return bool(word.among("neutral") or word.classes & {CITATION, "of", "absurd"})


def clauses_of(sentence: Sentence) -> list[Clause]:
    pieces = list(_pieces(_with_aside_last(sentence.tokens)))
    clauses: list[Clause] = []
    for place, piece in enumerate(pieces):
        last = clauses[-1] if clauses else None
        following = pieces[place + 1] if place + 1 < len(pieces) else None
        if last and _goes_on(last, piece, following):
            last.add(
                Word("or", frozenset({"or"})) if piece.joint == "or" else Word(",", frozenset({COMMA})),
                *([piece.opener] if piece.opener else []),
                *piece.tokens,
            )
            continue
        if last and _explains(last, piece):
            piece.joint = ""
        if last and piece.opener and _is_implied(piece, last):
            last.mode, piece.opener = "suppose", Word(piece.opener.text, piece.opener.classes | {"implying"})
        if _gives_the_definition(piece, clauses):
            piece.mode = "define"
        elif last and last.mode in ("let", "suppose", "case") and not last.host and _completes(piece, last):
            piece.mode = last.mode
        elif piece.opener is None and last:
            piece.mode, piece.host = _inherited(last, piece, pieces[place + 1 :])
        elif last and _restricts(last, piece, following):
            # In "let g ∈ H be such that f(g) ≤ f(h) for all h", the last words are not about g ∈ H.
            is_nested = last.host and last.host.mode == "let" and last.relations and piece.mode == "every"
            piece.host = last if is_nested and last.mode == "where" else last.host or last
        if last and piece.mode in ("case", "for", "every") and piece.relations:
            (piece.host or last).has_proviso |= piece.joint in ("", COMMA)
        clauses.append(piece)
    return clauses


def _with_aside_last(tokens: Sequence[Token]) -> Sequence[Token]:
    """In "let X₁, …, Xₙ (n ≥ 2) be independent", the verb is not about the relation just before it."""
    for place in range(len(tokens) - 4):
        match tokens[place : place + 5]:
            case [
                Slot(),
                Word(text="("),
                Slot(has_relation=True) as aside,
                Word(text=")"),
                Word() as verb,
            ] if "be" in verb:
                return [
                    *tokens[: place + 1],
                    *tokens[place + 4 :],
                    tokens[place + 1],
                    Word("where", frozenset({"where"})),
                    aside,
                ]
    return tokens


def _pieces(tokens: Sequence[Token]) -> Iterator[Clause]:
    """Cut at each mark, "and", "or" and opening word, and before a second relation."""
    piece = Clause(UNSAID, None, "")
    for place, token in enumerate(tokens):
        following = tokens[place + 1] if place + 1 < len(tokens) else None
        if isinstance(token, Slot):
            if token.has_relation and piece.relations:
                yield piece
                piece = Clause(UNSAID, None, "")
            elif token.formula.is_display and piece.mode in ("case", "for", "every") and piece.slots:
                yield piece  # "For fixed h" ends where the display begins
                piece = Clause(UNSAID, None, BREAK)
            piece.add(token)
        elif joint := _joint(token):
            if piece.tokens or (piece.opener and not _awaits_formula(piece, following)):
                yield piece
                piece = Clause(UNSAID, None, joint)
            elif joint != COMMA and not piece.opener:
                piece.joint = joint
        elif mode := _mode(token, piece, following):
            is_empty = not piece.opener and all(_is_filler(each) for each in piece.tokens)
            if not is_empty:
                yield piece
            kept = [t for t in piece.tokens if is_empty and isinstance(t, Word) and "resolute" in t]
            piece = Clause(mode, token, piece.joint if is_empty else "")
            piece.add(*kept)
        elif (
            "article" in token
            and piece.mode in CONDITIONS
            and piece.relations
            and piece.tokens[-1] in piece.slots
        ):
            yield piece  # "If x > 0 the sum is …"
            piece = Clause(UNSAID, None, BREAK)
            piece.add(token)
        elif not (NUMERAL in token and piece.mode == "case" and not piece.tokens and _is_mark(following)):
            piece.add(token)
    if piece.tokens or piece.opener:
        yield piece


def _joint(word: Word) -> str:
    return next((name for name in (COMMA, BREAK, "and", "or") if name in word), "")


def _is_mark(token: Token | None) -> bool:
    return isinstance(token, Word) and bool(token.classes & {COMMA, BREAK})


def _awaits_formula(piece: Clause, following: Token | None) -> bool:
    """As "Case 1:" and "we get:" do."""
    return isinstance(following, Slot) or piece.mode == "case"


def _is_filler(token: Token) -> bool:
    return isinstance(token, Word) and "filler" in token


def _mode(word: Word, piece: Clause, following: Token | None) -> str:
    modes = word.among("opening")
    is_within = not all(map(_is_filler, piece.tokens))
    if not modes or (is_within and "given" in modes):  # as in "independent given Z"
        return ""
    is_pointed_at = any(is_word(token, "pointing") for token in (*piece.tokens[-1:], following) if token)
    if "numbered" in word and (is_pointed_at or (piece.tokens and _is_mark(following))):
        return ""  # "in the linear case, …"
    if "be" in word and piece.slots:  # as in "X und Y seien …"
        return ""
    if word.among("noun") and (is_within or piece.opener or _follows_article(piece)):  # as in "a finite set"
        return ""
    return _ALIASES.get(min(modes), min(modes))


def _follows_article(piece: Clause) -> bool:
    return bool(piece.tokens) and isinstance(last := piece.tokens[-1], Word) and "article" in last


def _goes_on(last: Clause, piece: Clause, following: Clause | None) -> bool:
    """Whether the piece adds names to the list that ends the last clause, or words to its description."""
    is_named = not (last.slots or piece.opener or piece.words or piece.relations) and piece.joint == COMMA
    if is_named and any(word.among("noun") for word in last.words[-1:]):  # "two vectors, u and v"
        return True
    if not last.slots and not last.has(*classes_of("quality")):
        return False
    first = piece.tokens[0] if piece.tokens else None
    if piece.opener:  # as "with" does in "with values in"
        is_unread = (
            not piece.joint and piece.mode in ("because", "for") and not piece.is_neutral and bool(last.slots)
        )
        is_added = is_unread or (piece.mode == "where" and not piece.has("be"))
        return is_added and not piece.relations and not last.relations
    if piece.joint == BREAK or piece.joint == "or":
        return not piece.slots and piece.joint == "or"
    if not piece.slots:
        is_subject_of_next = following is not None and following.mode == "conclude" and not following.joint
        return not is_subject_of_next and not any(slot.formula.is_display for slot in last.slots)
    if isinstance(first, Word):
        leading = piece.tokens[: piece.tokens.index(piece.slots[0])]
        is_about_last = not piece.relations and not piece.has("be") and last.has("be")
        is_described = any(isinstance(word, Word) and word.among("attribute") for word in leading)
        # "A variable with finite variance and mean μ > 0" gives μ its meaning as well as its range.
        is_ranged = last.has("be") and bool(first.among("attribute")) and not last.relations
        return (is_about_last or not last.relations) and is_described and (is_ranged or not piece.relations)
    end = last.tokens[-1]
    if not isinstance(end, Slot) or end.has_relation or piece.slots[0].has_relation:
        return False
    if last.has("be") and piece.words:  # "X is independent of Y, and Z is positive"
        return False
    return piece.joint == "and" or not piece.words or last.mode in ("let", "suppose", UNSAID, "where")


def _completes(piece: Clause, last: Clause) -> bool:
    """As the verb does in "let w satisfy ‖w‖ ≤ B"."""
    is_verb = piece.opener is not None and "satisfying" in piece.opener
    return is_verb and not piece.joint and bool(last.slots) and not last.has("be")


def _explains(last: Clause, piece: Clause) -> bool:
    """As in "we write a = b, if …". German and Russian always have this comma."""
    is_explaining = last.opener is not None and "explaining" in last.opener
    return is_explaining and piece.joint == COMMA and piece.mode in ("case", "iff")


def _is_implied(piece: Clause, last: Clause) -> bool:
    """As B is in "suppose that A gives B". In "letting A gives B", A is supposed."""
    verbs = {"suppose": ("implying", "yielding"), "let": ("implying",)}.get(last.mode, ())
    return (
        piece.opener is not None
        and is_word(piece.opener, *verbs)
        and not piece.joint
        and bool(last.relations)
    )


def _gives_the_definition(piece: Clause, earlier: Sequence[Clause]) -> bool:
    """As the "by" does in "define the risk by R(h) = …"."""
    opened = next((clause for clause in reversed(earlier) if clause.opener or clause.relations), None)
    return (
        piece.mode == "because"
        and not piece.joint
        and piece.tokens[:1] == piece.relations != []
        and opened is not None
        and not opened.relations
        and opened.opener is not None
        and "naming" in opened.opener
    )


def _inherited(last: Clause, piece: Clause, later: Sequence[Clause]) -> tuple[str, Clause | None]:
    """A supposition goes on through a list, and ends where what it is for begins."""
    is_display = any(slot.formula.is_display for slot in piece.relations)
    if last.mode not in SUPPOSING:
        return (last.mode if piece.joint != BREAK and piece.is_neutral else UNSAID), None
    if last.mode in CONDITIONS and not last.is_neutral:
        return UNSAID, None
    if last.host and later and later[0].mode in ("case", "otherwise") and not later[0].joint:
        return last.host.mode, None  # the next line of a definition by cases
    if (
        last.host
        and piece.joint == "and"
        and any(isinstance(t, Word) and "of" in t for t in piece.tokens[:1])
    ):
        return last.host.mode, last.host.host  # "suppose that A for all h, and that B"
    if piece.joint in ("and", "or"):
        is_listed = not is_display or any(slot.formula.is_display for slot in last.relations)
        return (last.mode, last.host) if is_listed or last.mode in ("let", "define") else (UNSAID, None)
    if piece.joint != COMMA or is_display or not last.slots:
        return UNSAID, None
    if last.mode in ("let", "define", "suppose", "where") or last.host or not piece.relations:
        return last.mode, last.host
    is_followed = any(each.relations for each in later)
    is_marked = any(each.opener and "then" in each.opener for each in later) or (
        is_followed and later[0].mode == UNSAID and not piece.words
    )
    return (last.mode, None) if is_marked else (UNSAID, None)


def _restricts(last: Clause, piece: Clause, following: Clause | None) -> bool:
    """Whether the piece is a condition or a reason that stands after its statement."""
    if (
        piece.mode not in (*CONDITIONS, "because", "exists")
        or piece.joint not in ("", COMMA)
        or not last.slots
    ):
        return False
    if piece.mode == "because" and any(slot.formula.is_display for slot in piece.slots):
        return False
    if following and following.opener and "then" in following.opener and piece.joint:
        return False
    if last.mode in CONDITIONS and not last.host and piece.joint:  # "for all x, if A, B"
        return False
    return bool(last.relations or last.host or (last.has("be") and piece.mode != "where"))
