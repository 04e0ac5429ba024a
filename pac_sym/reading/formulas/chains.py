"""Cutting a formula into statements, and each statement into sides, signs, conditions and reasons."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas import cues
from pac_sym.reading.formulas.cells import (
    AWAITING,
    PUNCTUATION,
    cells_of,
    is_remark,
    is_side_condition,
    quantifier_head,
    stripped,
    without_inner_layout,
    without_layout,
)
from pac_sym.reading.formulas.lexing import Note
from pac_sym.reading.formulas.listings import grouped, with_shared_bounds
from pac_sym.reading.formulas.reading_types import Joiner
from pac_sym.reading.formulas.signs import (
    ARROWS,
    INFIXES,
    LAYOUT,
    QUANTIFIERS,
    RELATIONS,
    has_relation,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    split,
)

_MAX_LISTED = 32


@dataclass(frozen=True, slots=True)
class Restriction:
    """`kind` is forall, exists or if."""

    kind: str
    tokens: list[Token]


@dataclass(slots=True)
class Chain:
    tokens: list[Token] = field(default_factory=list)
    joiner: Joiner = ""
    restrictions: list[Restriction] = field(default_factory=list)
    is_hedged: bool = False  # words that were not understood may limit it
    is_whole: bool = False  # it is one statement of logic, not a chain

    def signs(self) -> list[int]:
        return [] if self.is_whole else outermost(self.tokens, RELATIONS)


def _subjects(restriction: Restriction) -> set[str]:
    return set(letters(split(restriction.tokens, RELATIONS)[0]))


class Splitter:
    def __init__(self, text: str, tokens: list[Token], is_display: bool) -> None:
        self.text, self.is_display = text, is_display
        self.notes: list[Note] = []
        self.chains = [Chain()]
        self._leading: list[Restriction] = []  # they reach to the end of the formula
        rows = [row for row in split(without_inner_layout(tokens), ("row",)) if without_layout(row)]
        self._has_rows = len(rows) > 1
        for number, row in enumerate(rows):
            following = without_layout(rows[number + 1]) if rows[number + 1 :] else []
            self._row(row, not following, kind_at(following, 0) in RELATIONS)
        self.chains = [part for chain in self.chains for part in _parted(chain) if part.tokens]
        for chain, after in pairwise(self.chains):  # as the "n odd" of `aₙ = 2n, n odd`
            is_unstated = after.joiner == "and" and not after.is_whole and not has_relation(after.tokens)
            is_about_it = not set(letters(after.tokens)).isdisjoint(letters(chain.tokens))
            chain.is_hedged |= is_unstated and is_about_it

    @property
    def _open(self) -> Chain:
        return self.chains[-1]

    def _begin(self, joiner: Joiner) -> None:
        if self._open.tokens:
            self.chains.append(Chain(joiner=joiner, restrictions=list(self._leading)))
        elif joiner in ("implies", "iff"):
            self._open.joiner = joiner

    def _row(self, row: list[Token], is_last: bool, is_continued: bool) -> None:
        first, so_far = without_layout(row)[0], self._open.tokens
        if (
            so_far
            and [token.kind for token in without_layout(row)] == [r"\dots"]
            and so_far[-1].kind not in AWAITING
        ):
            self._begin("")  # steps are left out here, so the link across them is no ordinary one
            self._open.tokens = [first]
            return
        if first.kind in RELATIONS:
            stripped(so_far)
        if so_far and first.kind == so_far[-1].kind and first.kind in AWAITING:
            so_far.pop()  # some authors repeat the sign after a break
        elif so_far and so_far[-1].kind not in AWAITING and first.kind not in RELATIONS:
            is_own = row[0].kind not in LAYOUT and first.kind == "-" and has_relation(row)
            is_factor = not has_relation(row) and first.kind not in ("phrase", *AWAITING)
            if is_factor and so_far[-1].kind not in PUNCTUATION and not is_remark(without_layout(row)):
                row = [replace(first, kind="break"), *row]
            elif is_own or (first.kind not in INFIXES and has_relation(row)):
                self._begin("")
        if self._has_rows and (aside := _aside(row, is_continued)):
            self._note(row[aside:])
            row = row[:aside]
        cells = cells_of(row)
        while cells:
            cells = self._cell(cells[0], cells[1:], is_last)

    def _cell(self, cell: list[Token], rest: list[list[Token]], is_last: bool) -> list[list[Token]]:
        """Take one cell of a row, and return those that remain."""
        first, so_far = cell[0], self._open.tokens
        is_due = not so_far or so_far[-1].kind in AWAITING
        if first.kind == "phrase":
            return self._words(first, [part for part in (cell[1:], *rest) if part], is_last)
        if first.kind in QUANTIFIERS and not is_due:
            head, body = quantifier_head(cell)
            if not body and not (rest and has_relation(rest[0]) and head[-1].kind in (",", ":")):
                self._restrict(Restriction(first.kind[1:], stripped(head[1:])))
                return rest
            self._begin("and")
            return [cell, *rest]
        if first.kind in QUANTIFIERS and not so_far:
            head, body = quantifier_head(cell)
            if body or rest or not is_last:
                restriction = Restriction(first.kind[1:], stripped(head[1:]))
                self._leading.append(restriction)
                self._open.restrictions.append(restriction)
                return [body, *rest] if body else rest
            self._open.is_whole |= first.kind == r"\exists"
            cell = cell[1:] if first.kind == r"\forall" else cell
        elif not is_due and first.kind not in (*AWAITING, "break", *PUNCTUATION):
            if is_remark(cell):
                self._remark(cell, is_last)
                return rest
            if has_relation(so_far) and is_side_condition(cell, so_far):
                self._restrict(Restriction("if", stripped(cell)))
                return rest
            is_stated = has_relation(cell) or (bool(rest) and rest[0][0].kind in RELATIONS)
            if has_relation(so_far) and not is_stated and so_far[-1].kind not in PUNCTUATION:
                cell = [replace(first, kind="break"), *cell]
            elif has_relation(so_far) or so_far[-1].kind != ",":
                self._begin("and")
        self._extend(cell)
        return rest

    def _extend(self, cell: list[Token]) -> None:
        arrows = outermost(cell, (*ARROWS, r"\to"))
        start = 0
        for index in arrows:
            arrow = cell[index]
            before = [*self._open.tokens, *cell[start:index]]
            following = split(cell[index + 1 :], (*ARROWS, r"\to", ","))[0]
            if arrow.kind == r"\to" and not (
                has_relation(following) and (has_relation(before) or not before)
            ):
                continue
            self._open.tokens = before
            start = index + 1
            if self._leading and before:  # the arrow lies inside the quantifier
                self._open.tokens.append(replace(arrow, kind=r"\implies") if arrow.kind == r"\to" else arrow)
                self._open.is_whole = True
            elif arrow.kind == r"\impliedby":
                self._open.is_hedged = True
                self._begin("")
                self._open.is_hedged = True
            else:
                self._begin("iff" if arrow.kind == r"\iff" else "implies")
        self._open.tokens += cell[start:]

    def _restrict(self, restriction: Restriction) -> None:
        """What trails a formula holds for its last statement, and for others that use the same letters.

        An earlier statement that has its own condition on them keeps to that.
        """
        names = _subjects(restriction)
        stated = [chain for chain in self.chains if chain.tokens]
        for chain in stated:
            has_own = any(
                _subjects(r) == names for r in chain.restrictions if r not in stated[-1].restrictions
            )
            if chain is stated[-1] or (names.intersection(letters(chain.tokens)) and not has_own):
                chain.restrictions.append(restriction)

    def _note(self, tokens: list[Token]) -> None:
        self.notes.append(Note(tokens[0].start, self.text[tokens[0].start : tokens[-1].end], tuple(tokens)))

    def _remark(self, cell: list[Token], is_last: bool) -> None:
        self._note(cell)
        held = inner(cell, 0)
        self._open.is_hedged |= any(
            cues.SOMETIMES.search(token.value) for token in held if token.value != "as"
        )
        if kind_at(held, 0) in QUANTIFIERS:
            self._restrict(Restriction(held[0].kind[1:], held[1:]))
        elif (
            held
            and held[0].kind == "phrase"
            and (cues.IF.match(held[0].value) or cues.FOR_ALL.match(held[0].value))
        ):
            self._words(held[0], [held[1:]] if held[1:] else [], is_last)
        elif is_last and has_relation(held):
            is_about_name = any(map(is_name, split(held, {*RELATIONS, ","})))
            if is_side_condition(held, self._open.tokens) or (is_about_name and not self._has_rows):
                self._restrict(Restriction("if", held))

    def _words(self, phrase: Token, rest: list[list[Token]], is_last: bool) -> list[list[Token]]:
        words, has_statement = phrase.value, any(chain.tokens for chain in self.chains)
        following = [token for cell in rest for token in cell]
        if cues.SOMETIMES.search(words) and not (self._has_rows and words.lower() == "as"):
            for chain in self.chains:
                chain.is_hedged = True
            self._note([phrase, *following])
            return [] if has_statement else rest
        joiners: list[tuple[Joiner, bool]] = [
            ("iff", bool(cues.IFF.fullmatch(words))),
            ("implies", bool(cues.IMPLIES.fullmatch(words))),
            ("", bool(cues.SO.fullmatch(words))),
            ("and", bool(cues.AND.fullmatch(words))),
        ]
        for joiner, fits in joiners:
            if fits:
                self._begin(joiner)
                return rest
        if cues.SUCH_THAT.fullmatch(words) and self._leading and not self._open.tokens:
            return rest
        for kind, cue in (("forall", cues.FOR_ALL), ("if", cues.IF), ("if", cues.WHERE)):
            if cue.fullmatch(words) and rest and (has_statement or rest[1:]):
                return self._condition(kind, rest, has_statement, is_definition=cue is cues.WHERE)
        is_reason = cues.BECAUSE.match(words) or words.startswith(("(", "[", "（"))
        is_limit = any(
            cue.match(words.lstrip("(")) for cue in (cues.FOR_ALL, cues.IF, cues.OR, cues.SUCH_THAT)
        )
        if has_statement and (is_reason or self._has_rows or not following) and self._open.tokens:
            self._open.is_hedged |= is_limit or not (is_reason or self.is_display)
            self._note([phrase, *following])
            return []
        # Unknown words between two pieces of mathematics may tie them in any way.
        self._open.is_hedged |= has_statement or is_limit
        self._begin("")
        self._open.is_hedged |= has_statement
        return rest

    def _condition(
        self, kind: str, cells: list[list[Token]], trails: bool, is_definition: bool
    ) -> list[list[Token]]:
        restriction, rest = Restriction(kind, stripped(list(cells[0]))), cells[1:]
        if not trails:
            self._leading.append(restriction)
            self._open.restrictions.append(restriction)
            return rest
        self._restrict(restriction)
        if is_definition:
            self._begin("and")
            return cells
        if len(rest) > 1 and rest[0][0].kind == "phrase" and cues.AND.fullmatch(rest[0][0].value):
            return self._condition(kind, [part for part in (rest[0][1:], *rest[1:]) if part], True, False)
        if (
            len(rest) == 1
            and rest[0][1:]
            and rest[0][0].kind == "phrase"
            and cues.AND.fullmatch(rest[0][0].value)
        ):
            return self._condition(kind, [rest[0][1:]], True, False)
        return rest


def _aside(row: list[Token], is_continued: bool) -> int:
    """Where a remark begins: at an arrow that points back, or at a comma in a chain that goes on."""
    signs = outermost(row, RELATIONS)
    for index in (k for k in outermost(row, (",", r"\leftarrow")) if signs and k > signs[0]):
        rest = without_layout(row[index + 1 :])
        if row[index].kind == ",":
            is_apart = is_continued and has_relation(rest) and row[index + 1].kind in LAYOUT
            is_apart = is_apart and rest[0].kind not in (*QUANTIFIERS, "phrase")
            if is_apart and not is_side_condition(rest, row[:index]):
                return index
        elif row[index - 1].kind in (*LAYOUT, ","):
            return index
    return 0


def _parted(chain: Chain) -> list[Chain]:
    """Split at the commas and ∧ that join statements, and spell out lists of names."""
    tokens = stripped(chain.tokens)
    if outermost(tokens, (":",)) and outermost(tokens, (r"\to",)):
        return [replace(chain, is_whole=True)]
    if chain.is_whole or sum(map(has_relation, split(tokens, (r"\lor",)))) > 1:
        return [replace(chain, is_whole=True)]
    arrows, signs = outermost(tokens, (r"\leftarrow",)), outermost(tokens, RELATIONS)
    if len(arrows) == 1 and signs and arrows[0] < signs[0] and tokens[signs[0]].kind == "=":
        return _parted(replace(chain, tokens=tokens[arrows[0] + 1 :]))  # the steps of w ← a = b
    if colons := outermost(tokens, (":",)):
        label = tokens[: colons[-1]]
        is_ratio = kind_at(tokens, colons[-1] + 1) == "digit" and not any(letters(label))
        is_hedged = chain.is_hedged or has_relation(label) or (is_ratio and kind_at(label, 0) == "digit")
        return _parted(replace(chain, tokens=tokens[colons[-1] + 1 :], is_hedged=is_hedged))
    pieces = split(tokens, (",", ";", r"\land"))
    if len(pieces) == 1 or len(pieces) > _MAX_LISTED or not has_relation(tokens):
        return [chain]
    groups = with_shared_bounds(pieces) or grouped(tokens, pieces)
    first, *others = [replace(chain, tokens=group, restrictions=list(chain.restrictions)) for group in groups]
    if has_relation(first.tokens) and not with_shared_bounds(pieces):
        first.restrictions += [
            Restriction("if", group) for group in groups[1:] if is_side_condition(group, groups[0])
        ]
    return [first, *(replace(other, joiner="and") for other in others)]
