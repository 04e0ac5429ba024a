"""Rewrites of tokens that leave one spelling for each piece of notation."""

from dataclasses import replace

from pac_sym.checker.formulas.signs import (
    ACCENTS,
    BIG,
    FONTS,
    OPERAND_ENDS,
    RELATIONS,
    after_group,
    after_scripts,
    has_relation,
    inner,
    is_name,
    kind_at,
    outermost,
)
from pac_sym.latex.tokens import Token

_TAKE_BRACES = {"^", "_", r"\sqrt", "block", *ACCENTS, *FONTS, r"\frac", r"\binom"}
_GROUPED_AFTER = {r"\log", r"\ln", r"\exp", "function", "/", r"\Pr", r"\mathbb{E}", *BIG}
_BOLD_OPERATORS = {"E": r"\mathbb{E}", "P": r"\Pr", "V": r"\Var"}
_MEANS_OF = ("X", "Y", "Z", "S", "W", "xi", "eta")  # EX is a mean, but Em may be a product
_STARS = ("*", "ast", "star")


def tidied(tokens: list[Token]) -> list[Token]:
    tokens = _without_idle_braces(_with_angles(_joined(_without_empty_scripts(tokens))))
    return _with_norms(_with_bars(_with_marks(_with_operators(_with_limits_in_order(tokens)))))


def _joined(tokens: list[Token]) -> list[Token]:
    """Make one token of those that are one sign or one phrase."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1].kind if joined else ""
        if last == r"\arg" and token.kind in (r"\min", r"\max"):
            joined[-1] = replace(joined[-1], kind=r"\arg" + token.kind[1:], end=token.end)
        elif last == token.kind == "phrase":
            joined[-1] = replace(joined[-1], value=joined[-1].value + token.value, end=token.end)
        elif last == "separator":
            joined[-1] = replace(token, start=joined[-1].start)
        elif last == "empty" and token.kind not in ("_", "^") and not _is_argument(joined):
            joined[-1] = token
        elif last in (r"\cup", r"\cap") and token.kind == "_":
            joined[-1:] = [replace(joined[-1], kind=r"\big" + last[1:]), token]
        elif token.kind == r"\mathbb{V}":
            joined.append(replace(token, kind=r"\Var"))
        elif token.kind.startswith(r"\mathbb{") and token.kind[8] not in "ERZN" and token.kind[8].isalpha():
            joined.append(replace(token, kind="word", value=f"{token.kind[8]}bb"))
        else:
            joined.append(token)
    return joined[:-1] if joined and joined[-1].kind == "empty" else joined


def _is_argument(tokens: list[Token]) -> bool:
    return kind_at(tokens, len(tokens) - 2) in _TAKE_BRACES - {"_", "^"}


def _without_empty_scripts(tokens: list[Token]) -> list[Token]:
    """Macros leave E_{} behind when an optional argument is not given."""
    kept: list[Token] = []
    for token in tokens:
        is_hollow = token.kind == "}" and kind_at(kept, len(kept) - 1) == "{"
        if is_hollow:
            token = replace(kept.pop(), kind="empty")
        if token.kind == "empty" and kind_at(kept, len(kept) - 1) in ("_", "^"):
            kept.pop()
        else:
            kept.append(token)
    return kept


def _with_angles(tokens: list[Token]) -> list[Token]:
    """⟨u, v⟩, and <u, v> where it cannot be two comparisons, become "angle" and round brackets."""
    result: list[Token] = []
    waiting: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind == r"\langle" or (token.kind == "<" and _opens_angle(tokens, index)):
            waiting.append(len(result))
        elif waiting and token.kind == {"<": ">"}.get(result[waiting[-1]].kind, r"\rangle"):
            at = waiting.pop()
            result[at : at + 1] = [replace(result[at], kind="angle"), replace(result[at], kind="(")]
            token = replace(token, kind=")")
        result.append(token)
    return result


def _opens_angle(tokens: list[Token], index: int) -> bool:
    close = next((k for k in range(index + 1, len(tokens)) if tokens[k].kind in RELATIONS), index)
    if tokens[close].kind != ">" or len(outermost(tokens[index + 1 : close], (",",))) != 1:
        return False
    lacks_right = kind_at(tokens, close + 1) in ("end", "+", ")", ",", "^", "|", *RELATIONS)
    return lacks_right or kind_at(tokens, index - 1) in ("(", ",", "+", "-", *RELATIONS)


def _without_idle_braces(tokens: list[Token]) -> list[Token]:
    """Drop the braces that are no argument and group nothing, such as those around a macro's body."""
    arguments, dropped = set(), set()
    for index, token in enumerate(tokens):
        if token.kind in _TAKE_BRACES:
            arguments.add(index + 1)
            if token.kind in (r"\frac", r"\binom") or (token.kind, kind_at(tokens, index + 1)) == (
                r"\sqrt",
                "[",
            ):
                arguments.add(after_group(tokens, index + 1))
        if token.kind != "{" or index in arguments:
            continue
        end, held = after_group(tokens, index), inner(tokens, index)
        if kind_at(tokens, end - 1) != "}" or outermost(held, (r"\over", r"\choose")):
            continue
        before = kind_at(tokens, index - 1)
        is_unit = after_scripts(held, after_group(held, 0), ("_",)) == len(held)
        # After {2(a+b)} an exponent is printed on the bracket, as it is without the braces.
        is_raised = kind_at(tokens, end) in ("^", "_") and kind_at(held, len(held) - 1) not in (")", "]", "|")
        is_operand = before in _GROUPED_AFTER or is_raised or outermost(held[1:], ("+", "-"))
        is_marked = is_raised and after_scripts(held, after_group(held, 0)) == len(held) and _is_marked(held)
        if is_unit or is_marked or not is_operand or (has_relation(held) and before not in _GROUPED_AFTER):
            dropped |= {index, end - 1}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _with_limits_in_order(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        if token.kind in BIG and kind_at(tokens, index + 1) == "^":
            middle = after_group(tokens, index + 2)
            end = after_scripts(tokens, middle, ("_",))
            tokens[index + 1 : end] = tokens[middle:end] + tokens[index + 1 : middle]
    return tokens


def _with_bars(tokens: list[Token]) -> list[Token]:
    """One kind of bar, whose value says which side it is on. A lone \\lvert often means "given"."""
    sides = {r"\lvert": "left", r"\rvert": "right"}
    tokens = [replace(t, kind="|", value=sides[t.kind]) if t.kind in sides else t for t in tokens]
    values = [token.value for token in tokens if token.kind == "|"]
    if values.count("left") == values.count("right"):
        return tokens
    return [replace(token, value="") if token.kind == "|" else token for token in tokens]


def _is_marked(tokens: list[Token]) -> bool:
    return any(token.value in _STARS or token.kind == r"\prime" for token in tokens)


def _with_operators(tokens: list[Token]) -> list[Token]:
    """Find Pr, E and indicators that are written as letters. A plain P waits for the whole document."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        is_bold = token.kind == r"\mathbf" and len(held := inner(tokens, index + 1)) == 1
        if is_bold:
            end = after_group(tokens, index)
        name = held[0] if is_bold else token
        kind = ""
        if is_bold and name.kind in (r"\Pr", r"\Var", r"\mathbb{E}", r"\mathbf{1}"):
            kind = name.kind
        elif name.value in ("E", "P", "V", "I", "1", "chi", "Exp") and not _is_decorated(result):
            kind = _operator(tokens, name.value, end, is_bold or token.end - token.start > 4)
        if kind:
            result.append(Token(kind, name.value, token.start, tokens[end - 1].end))
        else:
            result.append(token)
        index = end if kind else index + 1
    return result


def _is_decorated(before: list[Token]) -> bool:
    kinds = [token.kind for token in before[-2:] if token.kind != "{"]
    return bool(kinds) and kinds[-1] in (*ACCENTS, *FONTS, "_", "^")


def _operator(tokens: list[Token], letter: str, index: int, is_set_apart: bool) -> str:
    subscript = inner(tokens, index + 1) if kind_at(tokens, index) == "_" else []
    opener = after_scripts(tokens, index, ("_",))
    bracket = kind_at(tokens, opener)
    held = inner(tokens, opener) if bracket in ("(", "[", r"\{") else []
    if letter in ("I", "1", "chi"):
        event = inner(subscript, 0) if kind_at(subscript, 0) in ("[", r"\{", "(") else subscript
        return r"\mathbf{1}" if has_relation(event) or has_relation(held) else ""
    if not held:
        operand = tokens[opener] if opener < len(tokens) else None
        is_variable = operand is not None and operand.kind == "letter" and operand.value in _MEANS_OF
        return r"\mathbb{E}" if letter == "E" and (is_variable or (is_set_apart and bracket in BIG)) else ""
    if is_set_apart and letter in _BOLD_OPERATORS:
        return _BOLD_OPERATORS[letter]
    is_drawn = any(token.kind == r"\sim" for token in subscript)
    if letter == "P":
        return r"\Pr" if is_drawn or outermost(held, (*RELATIONS, r"\cup", r"\cap", "phrase")) else ""
    has_capital = any(token.kind == "letter" and token.value.isupper() for token in held)
    is_mean = bracket == "[" or (letter == "E" and (is_drawn or (not subscript and has_capital)))
    if letter == "V":
        return r"\Var" if bracket == "[" and has_capital else ""
    return r"\mathbb{E}" if is_mean else ""


def _with_marks(tokens: list[Token]) -> list[Token]:
    """Turn superscript primes and stars into marks, and move subscripts out of accents."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        if token.kind == "^" and (held := inner(tokens, end)) and (marks := _leading_marks(held)):
            result += marks
            if rest := held[len(marks) :]:
                result += [token, replace(token, kind="{"), *rest, replace(rest[-1], kind="}")]
            end = after_group(tokens, end)
        elif token.kind in (*ACCENTS, *FONTS) and kind_at(tokens, end) == "{" and is_name(inner(tokens, end)):
            tokens = [*tokens[:end], *inner(tokens, end), *tokens[after_group(tokens, end) :]]
            result.append(token)
        elif token.kind in FONTS and kind_at(tokens, end) == "{" and _is_word(held := inner(tokens, end)):
            end = after_group(tokens, end)
            result.append(Token("word", "".join(t.value for t in held), token.start, tokens[end - 1].end))
        elif token.kind in ACCENTS and kind_at(tokens, end) == "{" and _is_word(held := inner(tokens, end)):
            result += [token, Token("word", "".join(t.value for t in held), held[0].start, held[-1].end)]
            end = after_group(tokens, end)
        else:
            result.append(replace(token, kind="'") if token.kind == r"\prime" else token)
        index = end
    return result


def _is_word(tokens: list[Token]) -> bool:
    is_letters = all(
        token.kind == "run" or (token.kind == "letter" and len(token.value) == 1) for token in tokens
    )
    return is_letters and sum(len(token.value) for token in tokens) > 2


def _leading_marks(tokens: list[Token]) -> list[Token]:
    marks = []
    for token in tokens:
        if token.kind in (r"\prime", "'"):
            marks.append(replace(token, kind="'"))
        elif token.value in _STARS and token.kind in (r"\cdot", r"\star"):
            marks.append(replace(token, kind="star"))
        else:
            break
    return marks


def _with_norms(tokens: list[Token]) -> list[Token]:
    """||x|| is a norm, but ||a| - |b|| and |a||b| are not."""
    result = list(tokens)
    index = 0
    while index + 1 < len(result):
        is_inside = result[index].kind == "|" and sum(token.kind == "|" for token in result[:index]) % 2
        if result[index].kind == result[index + 1].kind == "|" and not is_inside:
            close = next((k for k in range(index + 2, len(result)) if result[k].kind == "|"), len(result))
            is_double = kind_at(result, close + 1) == "|" and not has_relation(result[index:close])
            if is_double and result[close - 1].kind in {*OPERAND_ENDS, "star"}:
                result[close : close + 2] = [replace(result[close], kind=r"\|", end=result[close + 1].end)]
                result[index : index + 2] = [replace(result[index], kind=r"\|")]
        index += 1
    return result
