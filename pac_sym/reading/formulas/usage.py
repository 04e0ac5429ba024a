"""What a document's formulas show about its names: which are functions, sequences, sets or events."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas import cues
from pac_sym.reading.formulas.dependence import Dependence
from pac_sym.reading.formulas.distributions import Distributions
from pac_sym.reading.formulas.signs import (
    ACCENTS,
    BIG,
    FONTS,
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
from pac_sym.reading.formulas.written import Written, is_plain_argument, occurrences, written_at

_COMPLEX = re.compile(r"\bCbb\b|\bi \^ 2 = - 1|\\sqrt \{ - 1 \}|\bz = \w+ [-+] (?:i \w+|\w+ i)$")
# (·, ·) by itself, or ‖u‖ beside (u, u)
_ROUND_PRODUCT = re.compile(
    r"^\( \\cdot , \\cdot \)|\\\| ((?:\\mathbf )?\w+) \\\| (?:\^ 2 )?:?= (?:\\sqrt \{ )?\( \1 , \1 \)"
)
_OF_VECTOR = re.compile(r"\^ (?:\{ )?(?:T|\\true)(?: |$)|\\in \\mathbb\{R\} \^")
_OPENS_CALL = re.compile(r"[\w}] \($|[\w}] ,$")
_OPENS_CLASS = re.compile(r"[HFG] :?= \\\{$")
_AS_AN_INDEX = (  # for the letter #: alone, as a subscript, an argument or a count, and beside a range
    r"^#$|_ (?:\{ [^}]*)?\b#\b|[(,] # [),]|\\binom .*\b#\b|\b# !"
    r"|^(?:\w+ , )*# (?:, \w+ )*(?:=|[<>]|\\[lgn]e|\\in)|(?:[<>]|\\[lg]e|\\forall) #\b"
)
_IN_A_PHASE = re.compile(r"(?:\be \^ \{|\\exp \() (?:- )?(?:\d )?j ")  # only engineers write j for √−1
_VARIABLES = (*"stuvwxyz", "theta")
_ARITHMETIC = ("+", "-", "/", r"\cdot", *ORDERS)


class Usage:
    """Names are kept by stem: without subscripts, and under one of their fonts where that is safe."""

    def __init__(self, formulas: Iterable[Tokens]) -> None:
        formulas = list(formulas)
        names = [list(occurrences(tokens)) for tokens in formulas]
        self._plain = _calligraphic_twins(formulas, names)
        self._dependence, self._distributions = Dependence(formulas), Distributions(formulas)
        self.consulted: set[str] = set()  # which of those two a parser has asked
        self.index_letters = set("ijkt")
        self.alone: set[Spelling] = set()  # seen with no bracket after it
        self.called: Counter[Spelling] = Counter()
        self.operands: Counter[Spelling] = Counter()  # seen bare, as a number
        self.passed: set[Spelling] = set()  # seen as an argument, a member or a bound variable
        self.defined: set[Spelling] = set()  # by a formula in their argument
        self.sets: set[Spelling] = set()
        self.events: set[Spelling] = set()
        self.measured: set[Spelling] = set()  # the events that are seen before any "given"
        self.has_complex_numbers = any(_COMPLEX.search(spelled(tokens)) for tokens in formulas)
        self.units = _units(formulas)
        self.composed = _composed(formulas, names)
        self.increments = _increments(formulas, names)
        self.has_round_products = any(_ROUND_PRODUCT.search(spelled(tokens)) for tokens in formulas)
        self.points: set[Spelling] = set()  # with a subscript they are arguments or vectors, as x_i in h(x_i)
        self.listed: set[str] = set()  # the h of H = {h_1, …, h_N}
        self.vectors: set[Spelling] = set()  # seen bare where a vector stands
        self.upper_indexed: set[Spelling] = set()
        self.p_is_probability = any(t.kind == r"\Pr" and t.value == "P" for f in formulas for t in f)
        self._rivals: set[frozenset[Spelling]] = set()  # the h and c of h(x) ≠ c(x)
        self._subscripts: dict[Spelling, set[str]] = defaultdict(set)
        self._superscripts: dict[Spelling, set[str]] = defaultdict(set)
        for tokens, found in zip(formulas, names, strict=True):
            self._note_operators(tokens)
            variables = _general_letters(tokens)
            for written in found:
                self._note_name(tokens, written, variables)
            self._note_vectors(tokens, found)
        self.passed.update(*(pair for pair in self._rivals if any(map(self.is_hypothesis, pair))))
        self.timed = {stem.name for stem, marks in self._subscripts.items() if "t" in marks}
        self.sequences = {stem for stem, marks in self._subscripts.items() if self._is_indexing(marks)}
        self.iterates = {  # W^t and W^{t+1} are no powers if W never stands alone
            stem
            for stem, marks in self._superscripts.items()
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
        return replace(stem, font="") if stem.font == "cal" and stem.base in self._plain else stem

    def is_hypothesis(self, stem: Spelling) -> bool:
        """Whether the name is both applied and handed round, like h in h(x) and R(h)."""
        is_number = self.operands[stem] > (stem.base in ("h", "f")) * self.called[stem] or stem in self.sets
        is_customary = stem.base == "h" and not stem.font and stem not in self.defined
        return not is_number and (stem in self.passed or is_customary)

    def _is_indexing(self, marks: set[str]) -> bool:
        has_letter = any(len(mark) == 1 and mark.islower() for mark in marks)
        is_numbered = has_letter and any(mark.isdigit() for mark in marks)
        return is_numbered or "expression" in marks or bool(marks & self.index_letters)

    def _stems(self, tokens: Tokens) -> list[Spelling]:
        return [self.canonical(found.stem)] if (found := written_at(tokens, 0)) else []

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
            is_probability = token.kind == r"\Pr" or (self.p_is_probability and token.value == "P")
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
            stem, after = self.canonical(written.stem), kind_at(tokens, written.end)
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
        stem, is_indexed = self.canonical(written.stem), written.subscript is not None
        before, after = kind_at(tokens, written.start - 1), kind_at(tokens, written.end)
        if before == "_":
            return
        if after != "(" and len(tokens) > written.end - written.start:
            self.alone.add(stem)
        self._superscripts[stem].add(spelled(inner(tokens, written.end + 1)) if after == "^" else "")
        if written.subscript is not None:
            for part in split(inner(tokens, written.subscript), (",",)):
                is_expression = bool(outermost(part[1:], ("+", "-", "|"))) and any(letters(part))
                is_expression |= len(part) > 1 and all(token.value in ("i", "j", "k") for token in part)
                is_expression |= spelled(part) in variables or (
                    is_name(part) and spelled(part[1:]) in ("_ t", "_ { t }")
                )
                self._subscripts[stem].add("expression" if is_expression else spelled(part))
                self._subscripts[stem].update({"t"} & set(letters(part[:1])) if is_expression else ())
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
                self._rivals.add(frozenset({stem, self.canonical(other.stem)}))
            is_raised = kind_at(tokens, following) == "^"
            if before != "^" and is_plain_argument(held) and not (is_raised and kind_at(held, 0) == "digit"):
                self.called[stem] += 1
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
        elif after == r"\in" or (stem.base == "e" and spelled(tokens) in ("e > 0", r"e \ge 0")):
            self.passed.add(stem)
        elif not is_indexed and kind_at(tokens, written.start - 2) != "^":
            is_added = before in (*_ARITHMETIC, "digit") or after in _ARITHMETIC
            if is_added and not (stem in self.called and after in ("^", "[", r"\{")):
                self.operands[stem] += 1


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


def _calligraphic_twins(formulas: list[Tokens], names: list[list[Written]]) -> set[str]:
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
    return {
        base
        for base, used in fonts.items()
        if "" not in used or (base not in contrasted and arguments[base, ""] & arguments[base, "cal"])
    }


def with_plain_p(tokens: list[Token], usage: Usage) -> list[Token]:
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


def _units(formulas: list[Tokens]) -> set[str]:
    """The i and j that may be √−1: no formula has one as an index or an argument, or gives it a range."""
    texts = [spelled(tokens) for tokens in formulas]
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
