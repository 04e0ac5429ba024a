"""A name as it is written among tokens, and the brackets that can only hold its arguments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pac_sym.latex.names import FONTS as FONT_COMMANDS
from pac_sym.latex.names import Spelling
from pac_sym.reading.formulas.signs import (
    DECORATIONS,
    FONTS,
    Tokens,
    after_group,
    after_name,
    inner,
    kind_at,
    outermost,
)
from pac_sym.reuse import kept_by_identity

_FONT_OF = {command: font for font, command in FONT_COMMANDS.items()}
_NAME_STARTS = DECORATIONS | {"letter", "word"}


@dataclass(frozen=True, slots=True)
class Written:
    """One occurrence of a name. `subscript` is the index of the token after its underscore."""

    stem: Spelling
    subscript: int | None
    start: int
    end: int


def written_at(tokens: Tokens, start: int) -> Written | None:
    index, font, accent = start, "", ""
    while (kind := kind_at(tokens, index)) in DECORATIONS:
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
    before = ""
    for index, token in enumerate(tokens):
        if token.kind in _NAME_STARTS and before not in DECORATIONS and (found := written_at(tokens, index)):
            yield found
        before = token.kind


@kept_by_identity
def names_in(formula: Tokens) -> list[Written]:
    return list(occurrences(formula))


def is_no_number(tokens: Tokens) -> bool:
    """Whether this is a set, or the p ‖ q of a divergence."""
    is_builder = kind_at(tokens, 0) == r"\{" and bool(outermost(inner(tokens, 0), (":",)))
    marks = outermost(tokens, (r"\|", r"\emptyset", r"\cup", r"\cap", r"\bigcup", r"\bigcap", r"\setminus"))
    return is_builder or len(marks) % 2 == 1 or any(tokens[index].kind != r"\|" for index in marks)


def is_plain_argument(tokens: Tokens) -> bool:
    """Whether no product would put brackets round this: a list, a name, a numeral or a call."""
    if outermost(tokens, (",", ";")) or (tokens and all(t.kind in ("digit", ".") for t in tokens)):
        return True
    if [token.kind for token in tokens] == [r"\cdot"] or is_no_number(tokens):
        return True
    end = after_name(tokens, 0)
    if end and kind_at(tokens, end) == "^" and kind_at(inner(tokens, end + 1), 0) == "(":
        end = after_group(tokens, end + 1)
    if end and kind_at(tokens, end) == "(":
        return after_group(tokens, end) == len(tokens) and is_plain_argument(inner(tokens, end))
    return 0 < end == len(tokens)
