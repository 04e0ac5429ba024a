"""Transposes that are written X′ or Xᵗ, in a document whose formulas show that they are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.signs import Tokens, kind_at, spelled, spelled_whole

GUESSED = "guessed"  # the value of a transpose sign that was written otherwise
_MARKS = (("'",), ("^", "t"), ("^", "{", "t", "}"))
_NAME = r"(?:\\mathbf \w+|[A-Z])"
# XᵗX, xᵗAx, and (y − Xβ)ᵗ(y − Xβ), each with MARK for the sign
_SHOWN = (
    rf"\( ({_NAME}) MARK (?:{_NAME} )?\1 \) \^ \{{ - 1",
    rf"(?<![\w^_] )(\\mathbf \w+|[a-z]+) MARK (?:{_NAME}|Sigma) (?:{_NAME} )?\1(?!\w)",
    r"(\\mathbf \w+) MARK \1(?!\w)",
    r"(\( [^()]{0,80}[A-Z][^()]{0,80} \)) MARK \1",
)


def with_transposes(formulas: Sequence[Tokens]) -> list[Tokens]:
    result = list(formulas)
    for marks in (_MARKS[:1], _MARKS[1:]):
        signs = "(?:" + "|".join(re.escape(" ".join(mark)) for mark in marks) + ")"
        texts = list(filter(re.compile(signs).search, map(spelled_whole, result)))
        if any(re.search(shown.replace("MARK", signs), text) for shown in _SHOWN for text in texts):
            # A small letter is an array if somewhere it has the sign before a capital, or before itself.
            pattern = re.compile(rf"(\w+) {signs} (?:{_NAME}|Sigma|\1)(?!\w)")
            names = {found[1] for text in texts for found in pattern.finditer(text)}
            result = [_turned(tokens, marks, names) for tokens in result]
    return result


def _turned(tokens: Tokens, marks: Sequence[tuple[str, ...]], names: set[str]) -> Tokens:
    result, index = list[Token](), 0
    while index < len(tokens):
        token = tokens[index]
        mark = next((m for m in marks if spelled(tokens[index : index + len(m)]) == " ".join(m)), ())
        if mark and index and _is_array(tokens, index - 1, names):
            end = tokens[index + len(mark) - 1].end
            result += [replace(token, kind="^", value=""), Token(r"\true", GUESSED, token.start, end)]
            index += len(mark)
        else:
            result.append(token)
            index += 1
    return tokens if result == list(tokens) else result


def _is_array(tokens: Tokens, last: int, names: set[str]) -> bool:
    """Of what ends at this index. A bracket is one if it holds one."""
    if tokens[last].kind == ")":
        first = max((k for k in range(last) if tokens[k].kind == "("), default=last)
        return any(_is_array(tokens, k, names) for k in range(first + 1, last) if tokens[k].kind == "letter")
    last -= 2 * (kind_at(tokens, last - 1) == "_")
    name = tokens[last].value if kind_at(tokens, last) == "letter" else ""
    is_call = kind_at(tokens, last + 2) == "(" and name in ("F", "G", "L", "J", "Phi")
    return not is_call and (name in names or name[:1].isupper() or kind_at(tokens, last - 1) == r"\mathbf")
