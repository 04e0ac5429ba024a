"""What one formula shows about its names."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from pac_sym.latex.names import Spelling
from pac_sym.reading.formulas import cues
from pac_sym.reading.formulas.signs import (
    BIG,
    ORDERS,
    QUANTIFIERS,
    RELATIONS,
    Tokens,
    after_group,
    after_name,
    after_scripts,
    has_relation,
    inner,
    is_name,
    kind_at,
    letters,
    levels,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import Written, is_plain_argument, names_in, written_at
from pac_sym.reuse import kept_by_identity

_OF_VECTOR = re.compile(r"\^ (?:\{ )?(?:T|\\true)(?: |$)|\\in \\mathbb\{R\} \^")
_OPENS_CALL = re.compile(r"[\w}] \($|[\w}] ,$")
_OPENS_CLASS = re.compile(r"[HFG] :?= \\\{$")
_ARITHMETIC = ("+", "-", "/", r"\cdot", *ORDERS)


def canonical(stem: Spelling, plain: frozenset[str]) -> Spelling:
    """`plain` are the letters whose calligraphic form is the same name."""
    return replace(stem, font="") if stem.font == "cal" and stem.base in plain else stem


class NameClues:
    """`Usage` joins those of all formulas, and says what each set means."""

    def __init__(self, tokens: Tokens, plain: frozenset[str], p_is_probability: bool) -> None:
        self._plain, self._p_is_probability = plain, p_is_probability
        self.uses: list[tuple[Spelling, Literal["call", "operand", "either"]]] = []  # in order
        self.index_letters: set[str] = set()
        self.listed: set[str] = set()
        self.alone: set[Spelling] = set()
        self.passed: set[Spelling] = set()
        self.defined: set[Spelling] = set()
        self.sets: set[Spelling] = set()
        self.events: set[Spelling] = set()
        self.measured: set[Spelling] = set()
        self.points: set[Spelling] = set()
        self.vectors: set[Spelling] = set()
        self.upper_indexed: set[Spelling] = set()
        self.rivals: set[frozenset[Spelling]] = set()  # the h and c of h(x) ≠ c(x)
        self.subscripts: dict[Spelling, set[str]] = defaultdict(set)
        self.superscripts: dict[Spelling, set[str]] = defaultdict(set)
        self._note_operators(tokens)
        variables = _general_letters(tokens)
        for written in names_in(tokens):
            self._note_name(tokens, written, variables)
        self._note_vectors(tokens, names_in(tokens))

    def _canonical(self, stem: Spelling) -> Spelling:
        return canonical(stem, self._plain)

    def _stems(self, tokens: Tokens) -> list[Spelling]:
        return [self._canonical(found.stem)] if (found := written_at(tokens, 0)) else []

    def _note_operators(self, tokens: Tokens) -> None:
        for index, token in enumerate(tokens):
            if token.kind in BIG and kind_at(tokens, index + 1) == "_":
                for part in split(split(inner(tokens, index + 2), RELATIONS)[0], (",",)):
                    if (
                        len(part) == 1
                        and part[0].value.islower()
                        and token.kind in (r"\sum", r"\prod", r"\bigcup")
                    ):
                        self.index_letters.update(set(letters(part)) - set("hfgxyz"))
                    self.passed.update(self._stems(part))
            is_probability = token.kind == r"\Pr" or (self._p_is_probability and token.value == "P")
            if is_probability and kind_at(tokens, opener := after_scripts(tokens, index + 1)) in ("(", "["):
                held = inner(tokens, opener)
                for part in (
                    [] if has_relation(held) else split(split(held, ("|",))[0], (r"\cup", r"\cap", ","))
                ):
                    self.measured.update(
                        s for s in self._stems(part) if is_name(part) and not s.base.islower()
                    )
                for part in [] if has_relation(held) else split(held, (r"\cup", r"\cap", "|", ",")):
                    if is_name(part):
                        self.events.update(s for s in self._stems(part) if not s.base.islower())

    def _note_vectors(self, tokens: Tokens, names: list[Written]) -> None:
        places = _vector_places(tokens)
        for written in names:
            stem, after = self._canonical(written.stem), kind_at(tokens, written.end)
            following = spelled(tokens[written.end : written.end + 6]) if after in ("^", r"\in", "=") else ""
            is_vector = bool(_OF_VECTOR.match(following)) or (written.start in places and after != "(")
            if written.subscript is None:
                if is_vector or following.startswith(f"= ( {stem.base} _ "):
                    self.vectors.add(stem)
                continue
            before = spelled(tokens[max(written.start - 3, 0) : written.start])
            is_argument = (
                after in (")", ",")
                and bool(_OPENS_CALL.search(before))
                and "dots" not in spelled(tokens[written.end : written.end + 7])
            )
            if is_vector or is_argument:
                self.points.add(stem)
            if stem.base in ("h", "f") and after == "," and _OPENS_CLASS.search(before):
                self.listed.add(stem.name)

    def _note_name(self, tokens: Tokens, written: Written, variables: set[str]) -> None:
        stem, is_indexed = self._canonical(written.stem), written.subscript is not None
        before, after = kind_at(tokens, written.start - 1), kind_at(tokens, written.end)
        if before == "_":
            return
        if after != "(" and len(tokens) > written.end - written.start:
            self.alone.add(stem)
        self.superscripts[stem].add(spelled(inner(tokens, written.end + 1)) if after == "^" else "")
        if written.subscript is not None:
            for part in split(inner(tokens, written.subscript), (",",)):
                is_expression = bool(outermost(part[1:], ("+", "-", "|"))) and any(letters(part))
                is_expression |= len(part) > 1 and all(token.value in ("i", "j", "k") for token in part)
                is_expression |= spelled(part) in variables or (
                    is_name(part) and spelled(part[1:]) in ("_ t", "_ { t }")
                )
                self.subscripts[stem].add("expression" if is_expression else spelled(part))
                self.subscripts[stem].update({"t"} & set(letters(part[:1])) if is_expression else ())
        raised = inner(tokens, written.end + 1) if after == "^" else []
        if kind_at(raised, 0) == "(" and (len(raised) == 3 or raised[0].value == "["):
            self.upper_indexed.add(stem)
        if after == "(":
            held, following = inner(tokens, written.end), after_group(tokens, written.end)
            other = written_at(tokens, following + 1) if kind_at(tokens, following) == r"\ne" else None
            if (
                other
                and kind_at(tokens, other.end) == "("
                and spelled(inner(tokens, other.end)) == spelled(held)
            ):
                self.rivals.add(frozenset({stem, self._canonical(other.stem)}))
            is_raised = kind_at(tokens, following) == "^"
            if before != "^" and is_plain_argument(held) and not (is_raised and kind_at(held, 0) == "digit"):
                self.uses.append((stem, "call"))
                if not written.start and not is_indexed and variables & set(letters(tokens[following:])):
                    self.defined.update([stem] * (kind_at(tokens, following) in ("=", ":=")))
                self.passed.update(
                    s for part in split(held, (",",)) if is_name(part) for s in self._stems(part)
                )
        elif (
            before in (r"\in", r"\notin", r"\subseteq")
            or after == r"\subseteq"
            or (after in ("=", ":=") and kind_at(tokens, written.end + 1) == r"\{")
        ):
            self.sets.add(stem)
        elif after == r"\in" or (not written.start and _is_no_constant(stem, tokens[written.end :])):
            self.passed.add(stem)
        elif not is_indexed and kind_at(tokens, written.start - 2) != "^":
            is_added = before in (*_ARITHMETIC, "digit") or after in _ARITHMETIC
            if is_added:
                self.uses.append((stem, "either" if after in ("^", "[", r"\{") else "operand"))


def _vector_places(tokens: Tokens) -> set[int]:
    """The indices of what stands directly in a norm or an inner product."""
    places: set[int] = set()
    if any(token.kind in (r"\|", "angle") for token in tokens):
        for opener, level in levels(tokens):
            bars = [index for index in level if tokens[index].kind == r"\|"]
            spans = [(opener, len(tokens))] if kind_at(tokens, opener - 1) == "angle" else []
            for start, end in [*spans, *zip(bars[::2], bars[1::2], strict=False)]:
                places.update(index for index in level if start < index < end)
    return places


def _general_letters(tokens: Tokens) -> set[str]:
    """The n of `∀n` and of `f(n) = …`. There the n of S_n is an index, and cannot be part of a name."""
    found = {
        after.value
        for token, after in pairwise(tokens)
        if token.kind in QUANTIFIERS or (token.kind == "phrase" and cues.FOR_ALL.fullmatch(token.value))
    }
    opener = after_name(tokens, 0)
    if (
        opener
        and kind_at(tokens, opener) == "("
        and kind_at(tokens, after_group(tokens, opener)) in ("=", ":=")
    ):
        found.update(part[0].value for part in split(inner(tokens, opener), (",",)) if len(part) == 1)
    return {letter for letter in found if len(letter) == 1 and letter.islower()}


@kept_by_identity
def clues_in(tokens: Tokens, plain: frozenset[str], p_is_probability: bool) -> NameClues:
    return NameClues(tokens, plain, p_is_probability)


def _is_no_constant(stem: Spelling, rest: Tokens) -> bool:
    """Whether what follows an e or a π gives it a sign, or a value in other letters with no limit or sum."""
    if stem not in (Spelling("e"), Spelling("pi")):
        return False
    is_named = kind_at(rest, 0) in ("=", ":=") and any(letters(rest))
    is_worked_out = any(token.kind in (*BIG, r"\lim", r"\int") for token in rest)
    return (is_named and not is_worked_out) or spelled(rest) in ("> 0", r"\ge 0")
