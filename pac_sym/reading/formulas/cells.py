"""The cells of a row: the pieces that wide spaces, columns and words set apart."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas import cues
from pac_sym.reading.formulas.signs import (
    ARROWS,
    INFIXES,
    LAYOUT,
    OPERAND_ENDS,
    QUANTIFIERS,
    RELATIONS,
    after_group,
    after_scripts,
    depths,
    has_relation,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)

_NUMBERING = re.compile(r"(?:[Ee]qn?\.?)?\d+(?:\.\d+)*[a-z]?")
PUNCTUATION = (",", ".", ";")
AWAITING = {*INFIXES, *RELATIONS, *ARROWS, *QUANTIFIERS}


def without_layout(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in LAYOUT]


def stripped(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[-1].kind in (*PUNCTUATION, ":"):
        tokens.pop()
    return tokens


def without_inner_layout(tokens: list[Token]) -> list[Token]:
    """Layout inside brackets means nothing, but for the cells of a matrix and the lines of a subscript."""
    kept: list[Token] = []
    block_end = script_end = 0
    for index, (token, depth) in enumerate(zip(tokens, depths(tokens), strict=True)):
        if token.kind == "block":
            block_end = max(block_end, after_group(tokens, index + 1))
        elif token.kind == "_":
            script_end = max(script_end, after_group(tokens, index + 1))
        if token.kind == "row" and depth and block_end <= index < script_end:
            kept.append(replace(token, kind=","))
        elif not depth or token.kind not in LAYOUT or index < block_end:
            kept.append(token)
    return kept


def is_side_condition(cell: list[Token], statement: list[Token]) -> bool:
    """Whether this is the `x > 0` of `f(x) ≥ 1, x > 0`, or the `i = 1, …, m` of a formula in i."""
    cell = stripped(list(cell))
    is_range = bool(outermost(cell, (r"\dots",))) and bool(outermost(cell, (",",)))
    if not has_relation(cell) or (outermost(cell, ("=", ":=", r"\sim")) and not is_range):
        return False
    if not is_range and all(is_name(side) or not any(letters(side)) for side in split(statement, RELATIONS)):
        return False  # one of a list, as in `a > 0, b > a`
    used = set(letters(statement))
    for piece in split(cell, (",",))[: 1 if is_range else None]:
        sides = split(piece, RELATIONS)
        subject = (
            sides[1] if len(sides) == 3 or (len(sides) == 2 and not any(letters(sides[0]))) else sides[0]
        )
        if not is_name(subject) or len(subject) > 2 or subject[0].value not in used:
            return False
    return True


def is_remark(cell: list[Token]) -> bool:
    cell = stripped(list(cell))
    if kind_at(cell, 0) not in ("(", "[") or after_group(cell, 0) != len(cell):
        return False
    held = inner(cell, 0)
    return (
        has_relation(held)
        or len(held) < 4
        or any(t.kind in ("phrase", "run", "word", *QUANTIFIERS) for t in held)
        or bool(_NUMBERING.fullmatch(spelled(held).replace(" ", "")))
    )


def cells_of(row: list[Token]) -> list[list[Token]]:
    """Cut a row at wide spaces, at columns, and before words and trailing quantifiers."""
    cells: list[list[Token]] = [[]]
    for index, (token, depth) in enumerate(zip(row, depths(row), strict=True)):
        if depth:
            cells[-1].append(token)
            continue
        if token.kind in LAYOUT:
            cells.append([])
            continue
        before = next((cell[-1].kind for cell in reversed(cells) if cell), "")
        after = next((other.kind for other in row[index + 1 : index + 6] if other.kind not in LAYOUT), "end")
        if token.kind in ("word", "run", r"\land", r"\lor") and token.value.isalpha():
            is_cue = token.value not in ("land", "lor") and any(
                cue.fullmatch(token.value) for cue in cues.JOINING
            )
            stands_apart = not cells[-1] and before not in ("", *AWAITING) and after in ("end", "run", ".")
            if (is_cue and before not in ("_", "^")) or stands_apart:
                token = replace(token, kind="phrase")
        is_operand = before in ("_", "^", *INFIXES, *RELATIONS) or (
            not before and after in (*RELATIONS, "(", "_", *INFIXES)
        )
        if (
            token.kind == "phrase"
            and is_operand
            and not any(cue.fullmatch(token.value) for cue in cues.JOINING)
        ):
            token = replace(token, kind="label")
        is_trailing = token.kind == "(" and before in OPERAND_ENDS and _is_worded(row[index:])
        is_trailing = is_trailing and not _awaits_argument(cells[-1])
        if token.kind in ("phrase", *QUANTIFIERS) or is_trailing:
            cells.append([])
        cells[-1].append(token)
    return [cell for cell in cells if cell]


def _awaits_argument(cell: list[Token]) -> bool:
    heads = (r"\Pr", r"\mathbb{E}", r"\mathbf{1}")
    return any(t.kind in heads and after_scripts(cell, k + 1) == len(cell) for k, t in enumerate(cell))


def _is_worded(tokens: list[Token]) -> bool:
    """Whether a row ends in bracketed words that no wide space sets apart."""
    if kind_at(tokens, 1) not in ("phrase", "run", *QUANTIFIERS):
        return False
    is_prose = tokens[1].kind != "phrase" or any(cue.match(tokens[1].value) for cue in cues.JOINING)
    return is_prose and is_remark(tokens)


def quantifier_head(cell: list[Token]) -> tuple[list[Token], list[Token]]:
    """`∀x, y > 0, z ∈ A: …` → up to the colon, and the rest."""
    if colons := outermost(cell, (":",)):
        return cell[: colons[0] + 1], cell[colons[0] + 1 :]
    start = 1
    for comma in [*outermost(cell, PUNCTUATION), len(cell)]:
        sides = split(cell[start:comma], RELATIONS)
        is_declared = is_name(sides[0]) and all(len(side) < 5 for side in sides[1:])
        is_body = comma >= len(cell) - 1 and len(sides) > 1 and not is_name(sides[0])
        if start > 1 and sides[0] and (is_body or (len(sides) > 1 and not is_declared)):
            return cell[:start], cell[start:]
        if (
            start > 1
            and comma == len(cell)
            and len(sides) > 1
            and set(letters(cell[:start])) & set(letters(cell[start:]))
        ):
            return cell[:start], cell[start:]
        start = comma + 1
    return cell, []
