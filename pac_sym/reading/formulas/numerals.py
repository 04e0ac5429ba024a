"""Tells what the points, commas and spaces among digits mean, and leaves digits and at most one point."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.signs import (
    ARROWS,
    BRACKETS,
    ORDERS,
    RELATIONS,
    Tokens,
    after_group,
    has_relation,
    kind_at,
    letters,
    levels,
)

# Values of a point's token, besides ".".
LIKELY_POINT = "likely point"  # it may set off thousands instead
LIKELY_THOUSANDS = "likely thousands"  # it may be the decimal mark instead
CUT = "cut"  # dots follow the digits; also the style of the denominator of such a decimal
UNCLEAR_COMMA = "unclear comma"  # the kind of a comma that may be a decimal mark, or part two statements
PERCENT = "percent"  # the style of the division in a percentage

_SPACE = r"\\[,; ]\s*|\\thinspace\s*|[~ \u00a0\u2009\u202f]"
_MARK = re.compile(rf"(,\\!\s*|[.,]|\{{[.,]\}}|{_SPACE})")
_RUN = re.compile(rf"[0-9]+(?:{_MARK.pattern}[0-9]+)*")
_SHOWS_COMMAS = re.compile(
    r"(?<![\d.,_^])(?:0\{,\}\d+|\d+\{,\}(?:\d\d?|\d{4,})|0,0\d+|\d{1,3}(?:\.\d{3}){2,})(?![.,]?\d)"
    r"|(?:[=<>+]|\\(?:approx|cdot|times|[lg]eq?))[\s&]*0,\d+[1-9](?![.,]?\d)"
)
_SHOWS_POINTS = re.compile(
    r"(?<![\d.])(?:0\.\d+|\d+\.(?:\d\d?|\d{4,})|\d{1,3}(?:(?:,|\{,\})\d{3}){2,})"
    r"(?!\.?\d|\s*(?:e[mx]|[cm]m|pt|in)\b)"
)
_ARITHMETIC = ("+", "-", "/", r"\cdot", "^", r"\%")
_ENDS_OF_STATEMENTS = {",", ";", ":", "row", "gap", "phrase", r"\land", r"\lor", *ARROWS}
_AFTER_DOTS = {*_ENDS_OF_STATEMENTS, *RELATIONS, *_ARITHMETIC, "end", ".", "&", ")", "]", "}"}
_NEAR = 80  # the tokens on each side that are looked at, so that a long list costs linear time

Role = Literal["decimal", "list", "unclear"]


@dataclass(frozen=True, slots=True)
class DecimalMarks:
    """What the numerals of a document show of its decimal mark."""

    usual: str
    has_points: bool
    is_consistent: bool

    @classmethod
    def of(cls, texts: Iterable[str]) -> "DecimalMarks":
        text = " ; ".join(texts)
        points, commas = len(_SHOWS_POINTS.findall(text)), len(_SHOWS_COMMAS.findall(text))
        return cls("," if commas > points else ".", bool(points), bool(points) != bool(commas))


@dataclass(frozen=True, slots=True)
class _Place:
    """What stands around a run of digits and marks, within its brackets and its statement."""

    left: Tokens
    right: Tokens
    enclosure: Literal["none", "number", "exponent", "list"]
    has_dots: bool


def with_numerals(text: str, tokens: list[Token], custom: DecimalMarks) -> list[Token]:
    if not re.search(r"[0-9][^0-9]{1,12}[0-9]", text):
        return tokens
    openers = {index: opener for opener, level in levels(tokens) for index in level}
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        is_argument = kind_at(tokens, index - 1) in ("_", "^", r"\frac", r"\binom", r"\sqrt")
        run = _RUN.match(text, token.start) if token.kind == "digit" and not is_argument else None
        end = index + 1
        while run and end < len(tokens) and tokens[end].start < run.end():
            end += 1
        if run and run[1]:
            numerals = _numerals(text, run.start(), run.end(), _place(tokens, index, end, openers), custom)
            is_decimal = [each.kind for each in numerals if each.kind != "digit"] == ["."]
            if is_decimal and kind_at(tokens, end) == r"\dots" and kind_at(tokens, end + 1) in _AFTER_DOTS:
                numerals = [replace(each, value=CUT) if each.kind == "." else each for each in numerals]
                numerals[-1] = replace(numerals[-1], end=tokens[end].end)
                end += 1
            result += numerals
        else:
            result += tokens[index:end]
        index = end
    return result


def _place(tokens: Tokens, start: int, end: int, openers: dict[int, int]) -> _Place:
    """`openers` gives the index of the bracket around each token."""

    def up_to_end(indices: Iterable[int]) -> Iterator[Token]:
        for index in indices:
            if index in near and tokens[index].kind in _ENDS_OF_STATEMENTS:
                return
            if tokens[index].kind != "&":
                yield tokens[index]

    opener, first, last = openers[start], max(start - _NEAR, 0), min(end + _NEAR, len(tokens) - 1)
    last = next((k - 1 for k in range(end, last + 1) if opener >= 0 and openers[k] < opener), last)
    first = max(first, opener + 1)
    near = {index for index in range(first, last + 1) if openers[index] == opener}
    left = list(up_to_end(range(start - 1, first - 1, -1)))[::-1]
    right = list(up_to_end(range(end, last + 1)))
    has_dots = any(
        tokens[index].kind == r"\dots" and "," in (kind_at(tokens, index - 1), kind_at(tokens, index + 1))
        for index in near
        if index != end
    )
    return _Place(left, right, _enclosure(tokens, opener), has_dots)


def _enclosure(tokens: Tokens, opener: int) -> Literal["none", "number", "exponent", "list"]:
    owner = kind_at(tokens, opener - 1)
    if opener < 0:
        return "none"
    if tokens[opener].kind in BRACKETS:
        return "list"
    is_denominator = any(
        tokens[index].kind == r"\frac" and after_group(tokens, index + 1) == opener
        for index in range(max(opener - _NEAR, 0), opener)
    )
    if owner in (r"\frac", r"\sqrt") or is_denominator:
        return "number"
    return "exponent" if owner == "^" else "list"


def _numerals(text: str, start: int, end: int, place: _Place, custom: DecimalMarks) -> list[Token]:
    """The tokens of a run of digits and marks, which is cut at its marks if it is not one numeral."""
    parts = _MARK.split(text[start:end])
    groups, marks = parts[::2], parts[1::2]
    kinds = _kinds_of_marks(groups, marks, place, custom)
    if kinds is None:
        cuts = list(_MARK.finditer(text, start, end))
        spaces = [cut for cut in cuts if re.fullmatch(_SPACE, cut[0])]
        cuts = [cut for cut in cuts if cut[0] == ","] or spaces or cuts
        listed = replace(place, enclosure="list") if cuts[0][0] == "," else place
        tokens = []
        for cut in cuts:
            tokens += _numerals(text, start, cut.start(), listed, custom)
            tokens += [Token(sign, sign, *cut.span()) for sign in _sign_of(cut[0]).strip()]
            start = cut.end()
        return tokens + _numerals(text, start, end, listed, custom)
    tokens = []
    for group, mark, kind in zip(groups, [*marks, ""], [*kinds, ""], strict=True):
        tokens += [Token("digit", digit, start + k, start + k + 1) for k, digit in enumerate(group)]
        start += len(group) + len(mark)
        if kind:
            tokens.append(Token(kind if kind == UNCLEAR_COMMA else ".", kind, tokens[-1].end, start))
        else:
            tokens[-1] = replace(tokens[-1], end=start)  # so that the digits stay adjacent
    return tokens


def _sign_of(mark: str) -> str:
    return " " if re.fullmatch(_SPACE, mark) else "." if "." in mark else ","


def _kinds_of_marks(
    groups: list[str], marks: list[str], place: _Place, custom: DecimalMarks
) -> list[str] | None:
    """The value of each mark's token, which is "" if it only groups digits. None if this is no numeral."""
    signs = [_sign_of(mark) for mark in marks]
    if not marks or _is_grouped(groups, marks, place):
        if len(marks) != 1 or signs == [" "]:
            return [""] * len(marks)
        is_sure = custom.is_consistent and custom.usual == "." and not groups[1].endswith("00")
        if signs[0] == custom.usual:
            return ["." if is_sure else LIKELY_POINT]
        return ["" if custom.is_consistent and signs == [","] else LIKELY_THOUSANDS]
    point = max((index for index, sign in enumerate(signs) if sign != " "), default=None)
    if (
        point is None
        or signs[point] in signs[:point]
        or any(len(group) != 3 for group in groups[point + 1 : -1])
    ):
        return None
    if " " in marks[point + 1 :] or (point and not _is_grouped(groups[: point + 1], marks[:point], place)):
        return None
    role = (
        _role_of_comma(groups[point], groups[point + 1], place, custom) if marks[point] == "," else "decimal"
    )
    if role == "list":
        return None
    return [""] * point + ["." if role == "decimal" else UNCLEAR_COMMA] + [""] * (len(marks) - point - 1)


def _is_grouped(groups: list[str], marks: list[str], place: _Place) -> bool:
    """Whether the marks can set off thousands."""
    head, *rest = groups
    if len(head) > 3 or head[0] == "0" or any(len(group) != 3 for group in rest):
        return False
    if len(set(map(_sign_of, marks))) > 1:
        return False
    if any(group[0] == "0" for group in rest) or not {",", " "} & set(marks):
        return True  # no member of a list begins with 0
    is_series = len(head) == 3 and groups == sorted(set(groups)) and not any(int(g) % 50 for g in groups)
    return " " not in marks and place.enclosure != "list" and not place.has_dots and not is_series


def _role_of_comma(whole: str, fraction: str, place: _Place, custom: DecimalMarks) -> Role:
    """Of a bare comma between digits."""
    left, right, has_commas = place.left, place.right, custom.usual == ","
    before, after = kind_at(left, len(left) - 1), kind_at(right, 0)
    if (fraction[0] == "0" and len(fraction) > 1) or place.enclosure == "number":
        return "decimal"
    if place.has_dots:
        return "list"
    if place.enclosure != "none":
        is_operand = whole == "0" and (before in _ARITHMETIC or after in _ARITHMETIC)
        return "decimal" if has_commas and (is_operand or place.enclosure == "exponent") else "list"
    if has_relation(left) and has_relation(right):
        if fraction in ("0", "1") and after in ORDERS and any(letters(right)):  # n > 1,0 < δ < 1
            return "unclear" if has_commas else "list"
        return "decimal" if has_commas else "list" if custom.has_points and any(letters(right)) else "unclear"
    if has_commas:
        is_index = (
            len(left) == 2 and left[0].value in tuple("ijklmnty") and int(fraction[:9]) == int(whole[:9]) + 1
        )
        return "list" if after == r"\in" or before == r"\in" or (is_index and not right) else "decimal"
    is_calculation = has_relation([*left, *right]) and not any(letters([*left, *right]))
    is_fraction = whole == "0" and len(fraction) > 1 and fraction[-1] != "0"
    return "decimal" if not custom.has_points and (is_calculation or is_fraction) else "list"
