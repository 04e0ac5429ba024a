"""What a document's formulas show about its names: which are functions, sequences, sets or events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pac_sym.checker.formulas.signs import (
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
    outermost,
    spelled,
    split,
)
from pac_sym.latex.names import FONTS as FONT_COMMANDS
from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token

_FONT_OF = {command: font for font, command in FONT_COMMANDS.items()}
_ARITHMETIC = ("+", "-", "/", r"\cdot", *ORDERS)


@dataclass(frozen=True, slots=True)
class Written:
    """One occurrence of a name. `subscript` is the index of the token after its underscore."""

    stem: Spelling
    subscript: int | None
    start: int
    end: int


def written_at(tokens: Tokens, start: int) -> Written | None:
    index, font, accent = start, "", ""
    while (kind := kind_at(tokens, index)) in (*ACCENTS, *FONTS):
        if kind in FONTS:
            font = font if font == "cal" else _FONT_OF[kind]
        elif accent:
            return None
        else:
            accent = kind[1:]
        index += 1
    if kind not in ("letter", "word", "run") or (kind == "run" and index == start):
        return None
    stem, subscript = Spelling(tokens[index].value, font, accent), None
    index += 1
    while True:
        kind = kind_at(tokens, index)
        if kind == "_" and subscript is None:
            subscript, index = index + 1, after_group(tokens, index + 1)
        elif kind in ("'", "star"):
            stem = replace(stem, star=True) if kind == "star" else replace(stem, primes=stem.primes + 1)
            index += 1
        else:
            return Written(stem, subscript, start, index)


def occurrences(tokens: Tokens) -> Iterator[Written]:
    for index in range(len(tokens)):
        if kind_at(tokens, index - 1) not in (*ACCENTS, *FONTS) and (found := written_at(tokens, index)):
            yield found


def is_plain_argument(tokens: Tokens) -> bool:
    """Whether no product would put brackets round this: a list, a name, a numeral or a call."""
    if outermost(tokens, (",", ";")) or (tokens and all(t.kind in ("digit", ".") for t in tokens)):
        return True
    if [token.kind for token in tokens] == [r"\cdot"]:
        return True
    end = after_name(tokens, 0)
    if end and kind_at(tokens, end) == "^" and kind_at(inner(tokens, end + 1), 0) == "(":
        end = after_group(tokens, end + 1)
    if end and kind_at(tokens, end) == "(":
        return after_group(tokens, end) == len(tokens) and is_plain_argument(inner(tokens, end))
    return 0 < end == len(tokens)


class Usage:
    """Names are kept by stem: without subscripts, and under one of their fonts where that is safe."""

    def __init__(self, formulas: Iterable[Tokens]) -> None:
        formulas = list(formulas)
        self._plain = _calligraphic_twins(formulas)
        self.index_letters = set("ijkt")
        self.called: Counter[Spelling] = Counter()
        self.operands: Counter[Spelling] = Counter()  # seen bare, as a number
        self.passed: set[Spelling] = set()  # seen as an argument, a member or a bound variable
        self.sets: set[Spelling] = set()
        self.events: set[Spelling] = set()
        self.upper_indexed: set[Spelling] = set()
        self.p_is_probability = any(t.kind == r"\Pr" and t.value == "P" for f in formulas for t in f)
        self._subscripts: dict[Spelling, set[str]] = defaultdict(set)
        for tokens in formulas:
            self._note_operators(tokens)
            for written in occurrences(tokens):
                self._note_name(tokens, written)
        self.sequences = {stem for stem, marks in self._subscripts.items() if self._is_indexing(marks)}

    def canonical(self, stem: Spelling) -> Spelling:
        return replace(stem, font="") if stem.font == "cal" and stem.base in self._plain else stem

    def is_hypothesis(self, stem: Spelling) -> bool:
        """Whether the name is both applied and handed round, like h in h(x) and R(h)."""
        is_number = self.operands[stem] > (stem.base in ("h", "f")) * self.called[stem] or stem in self.sets
        return not is_number and (stem in self.passed or (stem.base == "h" and not stem.font))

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
                for part in [] if has_relation(held) else split(held, (r"\cup", r"\cap", "|", ",")):
                    if is_name(part):
                        self.events.update(s for s in self._stems(part) if not s.base.islower())

    def _note_name(self, tokens: Tokens, written: Written) -> None:
        stem, is_indexed = self.canonical(written.stem), written.subscript is not None
        before, after = kind_at(tokens, written.start - 1), kind_at(tokens, written.end)
        if before == "_":
            return
        if written.subscript is not None:
            for part in split(inner(tokens, written.subscript), (",",)):
                is_expression = bool(outermost(part[1:], ("+", "-", "|"))) and any(letters(part))
                is_expression |= len(part) > 1 and all(token.value in ("i", "j", "k") for token in part)
                self._subscripts[stem].add("expression" if is_expression else spelled(part))
        if after == "^" and kind_at(raised := inner(tokens, written.end + 1), 0) == "(" and len(raised) == 3:
            self.upper_indexed.add(stem)
        if after == "(":
            held = inner(tokens, written.end)
            is_raised = kind_at(tokens, after_group(tokens, written.end)) == "^"
            if before != "^" and is_plain_argument(held) and not (is_raised and kind_at(held, 0) == "digit"):
                self.called[stem] += 1
                self.passed.update(
                    s for part in split(held, (",",)) if is_name(part) for s in self._stems(part)
                )
        elif (
            before in (r"\in", r"\notin", r"\subseteq")
            or after == r"\subseteq"
            or (after in ("=", ":=") and kind_at(tokens, written.end + 1) == r"\{")
        ):
            self.sets.add(stem)
        elif after == r"\in":
            self.passed.add(stem)
        elif not is_indexed and kind_at(tokens, written.start - 2) != "^":
            is_added = before in (*_ARITHMETIC, "digit") or after in _ARITHMETIC
            if is_added and not (stem in self.called and after in ("^", "[", r"\{")):
                self.operands[stem] += 1


def declared_vectors(tokens: Tokens, usage: Usage) -> set[tuple[str, bool]]:
    """The names in `x, y ∈ ℝⁿ`, each with whether it has a subscript."""
    found: set[tuple[str, bool]] = set()
    for index in outermost(tokens, (r"\in",)):
        is_space = (
            kind_at(tokens, index + 1) == r"\mathbb{R}" or spelled(tokens[index + 1 : index + 2]) == "Cbb"
        )
        if (
            is_space
            and kind_at(tokens, index + 2) == "^"
            and spelled(inner(tokens, index + 3)) not in ("+", "1")
        ):
            for part in reversed(split(tokens[:index], (",", *QUANTIFIERS))):
                if not is_name(part) or not (written := written_at(part, 0)):
                    break
                found.add((usage.canonical(written.stem).name, written.subscript is not None))
    return found


def _calligraphic_twins(formulas: list[Tokens]) -> set[str]:
    """The letters whose calligraphic form is the same name as the plain one.

    It is where the plain letter never occurs, or where both are applied to the same argument and no
    formula sets one against the other.
    """
    fonts: dict[str, set[str]] = defaultdict(set)
    arguments: dict[tuple[str, str], set[str]] = defaultdict(set)
    contrasted = set()
    for tokens in formulas:
        stems = set()
        for written in occurrences(tokens):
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
