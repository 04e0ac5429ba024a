"""What a document's formulas show about its names: which are functions, sequences, sets or events."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.dependence import Dependence
from pac_sym.reading.formulas.distributions import Distributions
from pac_sym.reading.formulas.name_clues import canonical, clues_in
from pac_sym.reading.formulas.signs import (
    ACCENTS,
    FONTS,
    Tokens,
    after_scripts,
    inner,
    kind_at,
    spelled,
    spelled_whole,
)
from pac_sym.reading.formulas.written import Written, names_in

Member = TypeVar("Member")
_COMPLEX = re.compile(r"\bCbb\b|\bi \^ 2 = - 1|\\sqrt \{ - 1 \}|\bz = \w+ [-+] (?:i \w+|\w+ i)$")
# (·, ·) by itself, or ‖u‖ beside (u, u)
_ROUND_PRODUCT = re.compile(
    r"^\( \\cdot , \\cdot \)|\\\| ((?:\\mathbf )?\w+) \\\| (?:\^ 2 )?:?= (?:\\sqrt \{ )?\( \1 , \1 \)"
)
_AS_AN_INDEX = (  # for the letter #: alone, as a subscript, an argument or a count, and beside a range
    r"^#$|_ (?:\{ [^}]*)?\b#\b|[(,] # [),]|\\binom .*\b#\b|\b# !"
    r"|^(?:\w+ , )*# (?:, \w+ )*(?:=|[<>]|\\[lgn]e|\\in)|(?:[<>]|\\[lg]e|\\forall) #\b"
)
_IN_A_PHASE = re.compile(r"(?:\be \^ \{|\\exp \() (?:- )?(?:\d )?j ")  # only engineers write j for √−1
_VARIABLES = (*"stuvwxyz", "theta")


class Usage:
    """Names are kept by stem: without subscripts, and under one of their fonts where that is safe."""

    def __init__(self, formulas: Iterable[Tokens]) -> None:
        written = list(formulas)
        formulas = list({id(tokens): tokens for tokens in written}.values())  # short ones recur
        texts, names = list(map(spelled_whole, formulas)), list(map(names_in, formulas))
        self._plain = _calligraphic_twins(formulas, names)
        self._dependence, self._distributions = Dependence(written), Distributions(written)
        self.consulted: set[str] = set()  # which of those two a parser has asked
        self.has_complex_numbers = any(map(_COMPLEX.search, texts))
        self.has_round_products = any(map(_ROUND_PRODUCT.search, texts))
        self.units = _units(texts)
        self.composed = _composed(formulas, names)
        self.increments = _increments(formulas, names)
        self.p_is_probability = any(t.kind == r"\Pr" and t.value == "P" for f in formulas for t in f)
        clues = [clues_in(tokens, self._plain, self.p_is_probability) for tokens in written]
        self.index_letters = set("ijkt") | _all(c.index_letters for c in clues)
        self.alone = _all(c.alone for c in clues)  # seen with no bracket after it
        self.passed = _all(c.passed for c in clues)  # seen as an argument, a member or a bound variable
        self.defined = _all(c.defined for c in clues)  # by a formula in their argument
        self.sets = _all(c.sets for c in clues)
        self.events = _all(c.events for c in clues)
        self.measured = _all(c.measured for c in clues)  # the events that are seen before any "given"
        self.points = _all(c.points for c in clues)  # with a subscript, arguments or vectors: x_i in h(x_i)
        self.listed = _all(c.listed for c in clues)  # the h of H = {h_1, …, h_N}
        self.vectors = _all(c.vectors for c in clues)  # seen bare where a vector stands
        self.upper_indexed = _all(c.upper_indexed for c in clues)
        self.called: Counter[Spelling] = Counter()
        self.operands: Counter[Spelling] = Counter()  # seen bare, as a number
        for stem, use in (pair for c in clues for pair in c.uses):
            if use != "either" or stem not in self.called:
                (self.called if use == "call" else self.operands)[stem] += 1
        rivals = _all(c.rivals for c in clues)
        self.passed.update(*(pair for pair in rivals if any(map(self.is_hypothesis, pair))))
        subscripts = _by_stem(c.subscripts for c in clues)
        self.timed = {stem.name for stem, marks in subscripts.items() if "t" in marks}
        self.sequences = {stem for stem, marks in subscripts.items() if self._is_indexing(marks)}
        self.iterates = {  # W^t and W^{t+1} are no powers if W never stands alone
            stem
            for stem, marks in _by_stem(c.superscripts for c in clues).items()
            if "" not in marks
            and stem.base != "e"
            and any({t, f"{t} + 1"} <= marks or {t, f"{t} - 1"} <= marks for t in "tk")
        }
        self.coordinated = {  # the a whose a_i are its coordinates
            stem
            for stem in (self.vectors & self.sequences) - self.points
            if stem.base.islower()
            and not stem.font
            and stem.name not in (*self.timed, *"dijkmnt", "sigma", "epsilon", "xi")
        }

    @property
    def dependence(self) -> Dependence:
        self.consulted.add("_dependence")
        return self._dependence

    @property
    def distributions(self) -> Distributions:
        self.consulted.add("_distributions")
        return self._distributions

    def state(self) -> dict[str, object]:
        """All that a parser can learn from it, besides what is `consulted`."""
        public = (name for name in vars(self) if not name.startswith("_") and name != "consulted")
        return {name: getattr(self, name) for name in (*public, "_plain")}

    def canonical(self, stem: Spelling) -> Spelling:
        return canonical(stem, self._plain)

    def is_hypothesis(self, stem: Spelling) -> bool:
        """Whether the name is both applied and handed round, like h in h(x) and R(h)."""
        is_number = self.operands[stem] > (stem.base in ("h", "f")) * self.called[stem] or stem in self.sets
        is_customary = stem.base == "h" and not stem.font and stem not in self.defined
        return not is_number and (stem in self.passed or is_customary)

    def _is_indexing(self, marks: set[str]) -> bool:
        has_letter = any(len(mark) == 1 and mark.islower() for mark in marks)
        is_numbered = has_letter and any(mark.isdigit() for mark in marks)
        return is_numbered or "expression" in marks or bool(marks & self.index_letters)


def _all(sets: Iterable[set[Member]]) -> set[Member]:
    return set().union(*sets)


def _by_stem(tables: Iterable[dict[Spelling, set[str]]]) -> dict[Spelling, set[str]]:
    joined: dict[Spelling, set[str]] = defaultdict(set)
    for stem, marks in (pair for table in tables for pair in table.items()):
        joined[stem] |= marks
    return joined


def _calligraphic_twins(formulas: list[Tokens], names: list[list[Written]]) -> frozenset[str]:
    """The letters whose calligraphic form is the same name as the plain one.

    It is where the plain letter never occurs, or where both are applied to the same argument and no
    formula sets one against the other.
    """
    fonts: dict[str, set[str]] = defaultdict(set)
    arguments: dict[tuple[str, str], set[str]] = defaultdict(set)
    contrasted = set()
    for tokens, found in zip(formulas, names, strict=True):
        stems = set()
        for written in found:
            stem = written.stem
            stems.add(stem)
            fonts[stem.base].add(stem.font)
            if kind_at(tokens, written.end) == "(":
                arguments[stem.base, stem.font].add(spelled(inner(tokens, written.end)))
        contrasted |= {stem.base for stem in stems if stem.font == "cal" and replace(stem, font="") in stems}
    return frozenset(
        base
        for base, used in fonts.items()
        if "" not in used or (base not in contrasted and arguments[base, ""] & arguments[base, "cal"])
    )


def with_plain_p(tokens: Tokens, usage: Usage) -> list[Token]:
    """In a document that writes P(X > t), P(A) is a probability too."""
    return [
        replace(token, kind=r"\Pr")
        if usage.p_is_probability
        and (token.kind, token.value) == ("letter", "P")
        and kind_at(tokens, index + 1) in ("(", "[", r"\{")
        and kind_at(tokens, index - 1) not in (*ACCENTS, *FONTS, "_", "^")
        else token
        for index, token in enumerate(tokens)
    ]


def _increments(formulas: list[Tokens], names: list[list[Written]]) -> set[Spelling]:
    """The d of dx and the Δ of Δx, if it stands before a variable and never as a number would."""
    before_variable, elsewhere = set[Spelling](), set[Spelling]()
    for tokens, found in zip(formulas, names, strict=True):
        for written in (
            each for each in found if each.stem.name in ("d", "Delta") and each.subscript is None
        ):
            at = after_scripts(tokens, written.end, ("^",))
            is_quotient = kind_at(tokens, at) == "}" and kind_at(tokens, written.start - 2) == r"\frac"
            if kind_at(tokens, at) == "letter" and tokens[at].value in _VARIABLES:
                before_variable.add(written.stem)
            elif kind_at(tokens, at) not in ("letter", "(") and not is_quotient:
                elsewhere.add(written.stem)
    return before_variable - elsewhere


def _units(texts: list[str]) -> set[str]:
    """The i and j that may be √−1: no formula has one as an index or an argument, or gives it a range."""
    return {
        letter
        for letter in ("ij" if any(map(_IN_A_PHASE.search, texts)) else "i")
        if not any(map(re.compile(_AS_AN_INDEX.replace("#", letter)).search, texts))
    }


def _composed(formulas: list[Tokens], names: list[list[Written]]) -> set[Spelling]:
    """The functions that some formula applies to their own values."""
    return {
        first.stem
        for tokens, found in zip(formulas, names, strict=True)
        for first, second in pairwise(found)
        if first.stem == second.stem and spelled(tokens[first.end : second.start]) in (r"\circ", "(")
    }
