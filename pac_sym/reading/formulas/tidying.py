"""Rewrites of tokens that leave one spelling for each piece of notation."""

from dataclasses import replace

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.binomials import with_binomials
from pac_sym.reading.formulas.dependence import with_antiderivatives
from pac_sym.reading.formulas.moduli import with_moduli
from pac_sym.reading.formulas.overloads import settled, with_angles, with_kets
from pac_sym.reading.formulas.running import with_differentials, with_plain_members, with_running_pairs
from pac_sym.reading.formulas.signs import (
    ACCENTS,
    BIG,
    DECORATIONS,
    FONTS,
    RELATIONS,
    after_group,
    after_scripts,
    has_relation,
    inner,
    is_name,
    kind_at,
    outermost,
    spelled,
)

_TAKE_BRACES = {"^", "_", r"\sqrt", "block", *ACCENTS, *FONTS, r"\frac", r"\binom"}
_GROUPED_AFTER = {r"\log", r"\ln", r"\exp", "function", "/", r"\Pr", r"\mathbb{E}", *BIG}
_BOLD_OPERATORS = {"E": r"\mathbb{E}", "P": r"\Pr", "V": r"\Var"}
_MEANS_OF = ("X", "Y", "Z", "S", "W", "xi", "eta")  # EX is a mean, but Em may be a product
_LONGEST_NAME = 3  # tokens, as in x_i
_RARE_ACCENTS = {r"\dot", r"\ddot", r"\check", r"\widecheck", r"\breve", r"\underline", r"\mathring"}
_HATTED_OPERATORS = {r"\Var": "Variance", r"\mathbb{E}": "Mean", r"\Pr": "Chance"}
_BEFORE_SETS = ("=", r"\in", r"\subseteq", r"\to")
_OF_EVENTS = (r"\cup", r"\cap", r"\lor", r"\land", "phrase")
_STARS = ("*", "ast", "star")


def tidied(tokens: list[Token]) -> list[Token]:
    tokens = _with_plain_decorations(with_angles(with_kets(_joined(_without_empty_scripts(tokens)))))
    tokens = _without_idle_braces(with_differentials(with_binomials(with_moduli(tokens))))
    tokens = settled(_with_marks(_with_operators(_with_limits_in_order(tokens))))
    return with_antiderivatives(with_running_pairs(with_plain_members(tokens)))


def _with_plain_decorations(tokens: list[Token]) -> list[Token]:
    """Put a font on each letter of its argument, and make a name of what has a rare accent."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        held = inner(tokens, end) if token.kind in DECORATIONS or token.kind in _RARE_ACCENTS else []
        single = held[0] if len(held) == 1 else token
        if token.kind in _RARE_ACCENTS and single.kind == "letter":
            end = after_group(tokens, end)
            result.append(Token("word", single.value + token.kind[1:], token.start, tokens[end - 1].end))
        elif token.kind == r"\underline" and len(held) > _LONGEST_NAME:
            pass  # under more than a name it only draws the eye
        elif token.kind in ACCENTS and single.kind in _HATTED_OPERATORS:
            end = after_group(tokens, end)
            result += [token, replace(single, kind="word", value=_HATTED_OPERATORS[single.kind])]
        elif token.kind == r"\mathbf" and single.value == "R" and kind_at(tokens, index - 1) in _BEFORE_SETS:
            end = after_group(tokens, end)
            result.append(Token(r"\mathbb{R}", "R", token.start, tokens[end - 1].end))
        elif token.kind in FONTS and _is_expression(token, held):
            end = after_group(tokens, end)
            named = {k for k in outermost(held, ("letter",)) if kind_at(held, k - 1) not in ("_", "^")}
            for number, part in enumerate(held):
                result += [replace(part, kind=token.kind), part] if number in named else [part]
        else:
            result.append(token)
        index = end
    return result


def _is_expression(font: Token, held: list[Token]) -> bool:
    if len(held) == 1:
        return held[0].kind == "digit" and (font.kind != r"\mathbf" or held[0].value not in "01")
    return bool(held) and not (is_name(held) or _is_word(held))


def _joined(tokens: list[Token]) -> list[Token]:
    """Make one token of those that are one sign or one phrase."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1].kind if joined else ""
        if last == r"\arg" and token.kind in (r"\min", r"\max"):
            joined[-1] = replace(joined[-1], kind=r"\arg" + token.kind[1:], end=token.end)
        elif last == ":" and token.kind == "=":
            joined[-1] = replace(joined[-1], kind=":=", value="", end=token.end)
        elif last == token.kind == "phrase":
            joined[-1] = replace(joined[-1], value=joined[-1].value + token.value, end=token.end)
        elif last == "empty" and token.kind not in ("_", "^") and not _is_argument(joined):
            joined[-1] = token
        elif last in (r"\cup", r"\cap") and token.kind == "_":
            joined[-1:] = [replace(joined[-1], kind=r"\big" + last[1:]), token]
        elif last == r"\Var" and token.value == "ar":
            joined[-1] = replace(joined[-1], end=token.end)
        elif token.value == "r" and spelled(joined[-2:]) == r"\Var a" and joined[-2].end == joined[-1].start:
            joined[-2:] = [replace(joined[-2], end=token.end)]
        elif token.kind == r"\$":
            continue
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
        last = next((other.kind for other in reversed(held) if other.kind != "}"), "")
        is_fenced = last == r"\|" and held[0].kind == last
        is_raised = kind_at(tokens, end) in ("^", "_") and kind_at(held, len(held) - 1) not in (")", "]", "|")
        is_operand = before in _GROUPED_AFTER or is_raised or outermost(held[1:], ("+", "-"))
        is_marked = is_raised and after_scripts(held, after_group(held, 0)) == len(held) and _is_marked(held)
        is_whole_argument = before == "(" and kind_at(tokens, end) == ")"
        if before == r"\in" and outermost(held, (",",)):  # Markdown has eaten the backslashes
            tokens[index], tokens[end - 1] = replace(token, kind=r"\{"), replace(tokens[end - 1], kind=r"\}")
        elif (
            (is_fenced and before not in _GROUPED_AFTER)
            or is_unit
            or is_whole_argument
            or is_marked
            or not is_operand
            or (has_relation(held) and before not in _GROUPED_AFTER)
        ):
            dropped |= {index, end - 1}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _with_limits_in_order(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        if token.kind in BIG and kind_at(tokens, index + 1) == "^":
            middle = after_group(tokens, index + 2)
            end = after_scripts(tokens, middle, ("_",))
            tokens[index + 1 : end] = tokens[middle:end] + tokens[index + 1 : middle]
    return tokens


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
        if token.kind == r"\Var" and kind_at(tokens, end) in ("end", "+", ")", "row", *RELATIONS):
            token = replace(token, kind="word", value="Variance")  # as in Bias² + Var
        if is_bold and name.kind in (r"\Pr", r"\Var", r"\mathbb{E}", r"\mathbf{1}"):
            kind = name.kind
        elif name.value in ("E", "P", "V", "M", "D", "I", "1", "chi", "Exp") and not _is_decorated(result):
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
    if letter == "E" and spelled(tokens[opener : opener + 2]) == "^ 2":
        opener += 2
    elif letter == "E" and kind_at(tokens, raised := after_scripts(tokens, opener)) == "[":
        opener = raised
    if letter in ("M", "D"):  # as Russian texts write the mean and the variance
        return (
            _BOLD_OPERATORS["E" if letter == "M" else "V"]
            if spelled(tokens[index : index + 1]) == "xi"
            else ""
        )
    bracket = kind_at(tokens, opener)
    held = inner(tokens, opener) if bracket in ("(", "[", r"\{") else []
    if letter in ("I", "1", "chi"):
        event = inner(subscript, 0) if kind_at(subscript, 0) in ("[", r"\{", "(") else subscript
        return r"\mathbf{1}" if has_relation(event) or has_relation(held) else ""
    if not held:
        operand = tokens[opener] if opener < len(tokens) else None
        is_variable = operand is not None and operand.kind == "letter" and operand.value in _MEANS_OF
        if subscript and letter == "E" and operand is not None and operand.value == "E":  # E_X E_Y[…]
            return (
                _operator(tokens, letter, opener + 1, is_set_apart)
                if kind_at(tokens, opener + 1) == "_"
                else ""
            )
        is_variable |= bracket in (r"\sup", r"\inf", r"\max", r"\min") or (
            bracket == r"\|" and bool(subscript)
        )
        is_variable |= is_set_apart and bracket in (r"\|", "|", r"\exp", r"\log", r"\ln", "angle", "norm")
        return r"\mathbb{E}" if letter == "E" and (is_variable or (is_set_apart and bracket in BIG)) else ""
    if is_set_apart and letter in _BOLD_OPERATORS:
        return _BOLD_OPERATORS[letter]
    is_drawn = any(token.kind == r"\sim" for token in subscript)
    if letter == "P":
        is_given = (
            len(outermost(held, ("|",))) == 1 and not held[0].value.islower() and held[0].kind != "digit"
        )
        is_named = held[0].kind in ("word", r"\neg", r"\bigcup", r"\bigcap") or spelled(held) in ("+", "-")
        is_event = is_given or is_named or outermost(held, (*RELATIONS, *_OF_EVENTS))
        return r"\Pr" if is_drawn or is_event else ""
    has_capital = any(token.kind == "letter" and token.value.isupper() for token in held)
    has_capital = has_capital or (letter == "E" and spelled(held).startswith((r"\hat", r"\bar")))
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
        is_starred = (
            token.kind == "_" and kind_at(tokens, index - 1) == "letter" and len(inner(tokens, end)) == 1
        )
        if (
            (token.kind == "^" or is_starred)
            and (held := inner(tokens, end))
            and (marks := _leading_marks(held))
        ):
            result += marks
            if rest := held[len(marks) :]:
                result += [token, replace(token, kind="{"), *rest, replace(rest[-1], kind="}")]
            end = after_group(tokens, end)
        elif _is_star_on_the_line(tokens, index):
            result.append(replace(token, kind="star"))
        elif token.kind == "^" and kind_at(tokens, index - 1) in ("letter", "}") and _is_layer(tokens, end):
            opener, closer = end + 1, after_group(tokens, end) - 2  # a^{[l]} is a^{(l)}
            tokens[opener], tokens[closer] = (
                replace(tokens[opener], kind="("),
                replace(tokens[closer], kind=")"),
            )
            result.append(token)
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


def _is_layer(tokens: list[Token], brace: int) -> bool:
    held = inner(tokens, brace) if kind_at(tokens, brace) == "{" else []
    is_bracketed = kind_at(held, 0) == "[" and after_group(held, 0) == len(held)
    return is_bracketed and len(held) in (3, 5) and not has_relation(held[1:-1])


def _is_word(tokens: list[Token]) -> bool:
    is_letters = all(
        token.kind == "run" or (token.kind == "letter" and len(token.value) == 1) for token in tokens
    )
    word = "".join(token.value for token in tokens)
    return is_letters and (len(word) > 2 or word in ("KL", "tr", "Tr"))


def _is_star_on_the_line(tokens: list[Token], index: int) -> bool:
    """The * of `μ* − μᵢ`, which is typed on its letter and apart from the sign that follows."""
    star, after = tokens[index], kind_at(tokens, index + 1)
    if star.value != "*" or kind_at(tokens, index - 1) != "letter" or tokens[index - 1].end != star.start:
        return False
    return after in ("end", ")", ",", *RELATIONS) or (after in "+-" and tokens[index + 1].start > star.end)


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
