"""The ground that the readers stand on: doubts, labels, and notation that is taken whole."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pac_sym.latex.cursor import MAX_NESTING
from pac_sym.latex.names import Spelling
from pac_sym.latex.parser import Parser
from pac_sym.latex.scope import Scope
from pac_sym.latex.spellings import SYNONYMS
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.reading.formulas.opaque import atom
from pac_sym.reading.formulas.signs import (
    BIG,
    BRACKETS,
    Tokens,
    after_group,
    after_scripts,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.usage import Usage
from pac_sym.reading.formulas.written import Written, occurrences, written_at
from pac_sym.terms import Sort, Symbol, Term

Result = TypeVar("Result")
_NO_SYMBOLS = Scope()
_CONSTANTS = (Spelling("e"), Spelling("pi"))
_VARYING = frozenset("XYZ")
_BRACED_SIGN = re.compile(r"(?<=[_^] )\{ (\S+) \}")
_BLURRED = (r"\to", r"\approx", r"\pm", r"\int", "[")
_LOOKS = {sign: sign for sign, kind in SYNONYMS.items() if kind in _BLURRED}
_LOOKS |= dict.fromkeys((r"\rightarrow", r"\longrightarrow", "→", "⟶"), r"\to")
_LABEL_KINDS = {"letter", "digit", "word", "run", "phrase", "label", "'", "star", r"\min", r"\max", r"\sup"}
_LABEL_KINDS |= {
    r"\mathcal",
    r"\mathbf",
    r"\mathfrak",
    r"\hat",
    r"\bar",
    r"\tilde",
    r"\infty",
    r"\exp",
    r"\log",
}
SIGN_LABELS = {
    "+": "plus",
    "-": "minus",
    r"\cdot": "star",
    r"\star": "star",
    r"\dagger": "dagger",
    r"\circ": "circ",
}


class AtomReader(Parser):
    in_event = False  # under Pr, where a name that is joined by ∪ or ∩ is an event
    in_norm = False

    def __init__(self, text: str, tokens: Tokens, usage: Usage, flipped: str = "") -> None:
        super().__init__("", _NO_SYMBOLS)
        end = tokens[-1].end if tokens else 0
        self.text, self.tokens = text, [*tokens, Token("end", "", end, end)]
        self.usage = usage
        self.flipped = flipped  # the kind of doubt that is settled the other way
        self.doubts: set[str] = set()

    def prefers(self, doubt: str, usual: bool) -> bool:
        self.doubts.add(doubt)
        return usual != (doubt == self.flipped)

    def up_to(self, end: int, read: Callable[[], Result]) -> Result:
        """Read as if the formula ended at `end`, and all of it."""
        hidden = self.tokens[end]
        self.tokens[end] = replace(hidden, kind="end")
        try:
            result = read()
            if self.index != end:
                raise self.unexpected("an operator")
            return result
        finally:
            self.tokens[end] = hidden

    def apart(self, tokens: Tokens, read: Callable[[], Result]) -> Result:
        """Read some tokens as if they were the whole formula."""
        outer = self.tokens, self.index
        self.tokens, self.index = [*self.tokens, *tokens, self.tokens[-1]], len(self.tokens)
        try:
            return self.up_to(len(self.tokens) - 1, read)
        finally:
            self.tokens, self.index = outer

    def number_in(self, tokens: Tokens) -> Term:
        return self.apart(tokens, lambda: self.inside(self.number))

    def atom_of(self, kind: str, tokens: Tokens, sort: Sort = Sort.NUMBER) -> Term:
        return self.apart(tokens, lambda: self.taken_whole(kind, self.index, len(self.tokens) - 1, sort))

    def labels(self, tokens: Tokens, written: Written) -> tuple[str, ...] | None:
        """The subscript as words, or None if it is an expression."""
        if written.subscript is None:
            return ()
        words = [self.label(part) for part in split(inner(tokens, written.subscript), (",",))]
        return None if not all(words) else tuple(word for word in words if word)

    def label(self, tokens: Tokens) -> str | None:
        if spelled(tokens) in ("0 - 1", "0 / 1"):
            return "zeroOne"
        if len(tokens) == 1 and tokens[0].kind in SIGN_LABELS:
            return SIGN_LABELS[tokens[0].kind] + "Sign"
        if (written := written_at(tokens, 0)) and written.end == len(tokens) and written.subscript is None:
            stem = self.usage.canonical(written.stem)
            return stem.base + "".join(part.title() for part in stem.name.split("_")[1:])
        if not tokens or not all(token.kind in _LABEL_KINDS for token in tokens):
            return None
        if tokens[0].kind == "digit" and tokens[-1].kind != "digit":
            return None
        word = "".join(char for token in tokens for char in token.value or "Prime" if char.isalnum())
        return word if word.isascii() else "w" + word.encode(errors="replace").hex()

    def bound_letters(self) -> set[str]:
        return {spelling.base for spelling in self.bound}

    def tried(self, read: Callable[[], Result]) -> Result | None:
        """None if it cannot be read so. The reader then stands where it stood."""
        state = {**vars(self), "tokens": list(self.tokens), "doubts": set(self.doubts)}
        try:
            return read()
        except ParseError:
            if self.nesting > MAX_NESTING:
                raise
            vars(self).clear()
            vars(self).update(state)
            return None

    def taken_whole(self, kind: str, start: int, end: int, sort: Sort = Sort.NUMBER) -> Term:
        """The tokens from `start` to `end` as an atom, which depends on each name that is free in them."""
        tokens, self.index = self.tokens[start:end], end
        usage, dummies, averaged = self.usage, _dummies(tokens), _averaged(tokens)
        variables: dict[Spelling, Term] = {}
        functions: set[str] = set()
        labelled_until = 0  # the S of L_S is part of a name
        for written in occurrences(tokens):
            is_label = written.start < labelled_until and written.stem.base[0].isupper()
            labelled_until = max(labelled_until, written.end if self.labels(tokens, written) else 0)
            stem = usage.canonical(written.stem)
            labels = self.labels(tokens, written)
            name = replace(stem, subscripts=labels or ())
            if bound := self.bound.get(name, self.bound.get(stem)):
                variables[name] = bound()
            elif (
                written.stem in dummies
                or name in _CONSTANTS
                or written.start in averaged
                or (is_label and stem.base not in "KMNT")
            ):
                continue
            elif stem in usage.coordinated:
                variables.setdefault(stem, Symbol(stem.name)())
            elif labels is None or (
                labels and (stem in usage.sequences or dummies & set(map(Spelling, labels)))
            ):
                functions |= {stem.name, name.name}
            elif kind_at(tokens, written.end) != "(":
                variables.setdefault(name, Symbol(name.name)())
            else:
                functions.add(name.name)
                is_factor = usage.operands[stem] > usage.called[stem] * stem.base[0].isupper()
                if stem not in usage.called or is_factor or usage.is_hypothesis(stem):
                    variables.setdefault(name, Symbol(name.name)())
        return atom(kind, _bare_spelling(tokens), *variables.values(), sort=sort, functions=functions)


def _bare_spelling(tokens: Tokens) -> str:
    """With each sign that is only read like another, as ↑ is like →, in its own spelling."""
    own = [
        replace(t, kind=_LOOKS[t.value]) if t.value in _LOOKS and t.kind in _BLURRED else t for t in tokens
    ]
    return _BRACED_SIGN.sub(r"\1", spelled(own))


def _dummies(tokens: Tokens) -> set[Spelling]:
    """The names that the notation surely binds itself, and the d of an integral."""
    first, heads = kind_at(tokens, 0), []
    if first in (*BIG, r"\lim", r"\limsup", r"\liminf") and kind_at(tokens, 1) == "_":
        declared, *rest = split(inner(tokens, 2), ("=", r"\in", r"\to", ":"))
        heads = split(declared, (",",)) if rest else []
    elif first == r"\{" and after_group(tokens, 0) == len(tokens):
        declared, *rest = split(inner(tokens, 0), (":", r"\mid"))
        declared = split(declared, (r"\in",))[0] if rest else []
        heads = split(inner(declared, 0) if kind_at(declared, 0) == "(" else declared, (",",))
    elif first == r"\int":
        body = after_scripts(tokens, 1)
        ends = [k for k in outermost(tokens, ("letter",)) if k >= body and tokens[k].value == "d"]
        is_definite = body > 1 and sum(token.kind == r"\int" for token in tokens) == 1
        if ends and ends[-1] + 2 == len(tokens) and sum(name == "d" for name in letters(tokens)) == 1:
            heads = [list(tokens[-2:-1])]
            if is_definite and tokens[-1].value not in letters(tokens[:body]):
                heads.append(list(tokens[-1:]))
    names = (written_at(head, 0) for head in heads if is_name(head))
    return {written.stem for written in names if written and written.subscript is None}


def _averaged(tokens: Tokens) -> set[int]:
    """The places under a Pr or E that has no subscript and no condition, where nothing random shows."""
    places: set[int] = set()
    for index, token in enumerate(tokens):
        if token.kind in (r"\Pr", r"\mathbb{E}", r"\Var") and kind_at(tokens, index + 1) in BRACKETS:
            held = inner(tokens, index + 1)
            if index and not outermost(held, (r"\mid", ";")) and not len(outermost(held, ("|",))) % 2:
                places.update(k for k in range(index, index + len(held) + 2) if tokens[k].value in _VARYING)
    return places
