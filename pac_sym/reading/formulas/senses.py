"""Notation that has a second well-known sense. It is read in the first, and that reading is only a guess."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.sides import Side
from pac_sym.reading.formulas.signs import (
    BIG,
    ORDERS,
    RELATIONS,
    Tokens,
    after_group,
    has_relation,
    inner,
    is_name,
    kind_at,
    outermost,
    spelled,
)
from pac_sym.reading.formulas.usage import Usage
from pac_sym.reading.formulas.written import occurrences

_BEFORE_A_TERM = {"end", "+", "-", "digit", r"\cdot", "(", "{", *RELATIONS} - {
    r"\in",
    r"\subseteq",
    r"\subset",
}
_IN_A_QUOTIENT = {"letter", "digit", ".", "/", r"\frac", r"\sqrt", r"\log", r"\ln", "_", *"(){}+-"}
_LONGEST_QUOTIENT = 12  # tokens
_ONE_SIDED = re.compile(r"(?:\w+ )+[-+] 0")
_TWO_INDICES = re.compile(r"\w (?:, )?\w")
_LOOSE_MARK = re.compile(r"\\(?:overset|stackrel)\s*\{?\s*(?:\+|\\(?:cdot|bullet)\s*\}|[cC]\s*\})")
_PERIOD = re.compile(r"\d(?:\.|\{?,\}?)\d*\(\d+\)")


def senses_in(left: Side, sign: Token, right: Side, usage: Usage, names: Collection[str]) -> tuple[str, ...]:
    """What the reading of a link takes for granted. `names` are those that it has as real numbers."""
    tokens = [*left.tokens, sign, *right.tokens]
    # What a step only carries along may mean anything.
    one, other = (
        {*_brackets(side.tokens), *_powers(side.tokens, usage), *_signs(side.tokens, tokens, usage, names)}
        for side in (left, right)
    )
    found = [*(words for words, _ in sorted(one ^ other)), *_separators(tokens)]
    if _LOOSE_MARK.match(right.formula.text, sign.start):
        found.append("the mark on its sign does not weaken it")
    if any(_PERIOD.search(side.source) for side in (left, right)):
        found.append("digits in brackets are a factor, and do not recur")
    return tuple(dict.fromkeys(found))


def _brackets(tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Brackets that group nothing, and a term that adds nothing, are there for some other purpose."""
    for index in (k for k, token in enumerate(tokens) if token.kind in ("(", "[", r"\{")):
        kind, held, before = tokens[index].kind, inner(tokens, index), kind_at(tokens, index - 1)
        is_a_term = before in _BEFORE_A_TERM and kind_at(tokens, index - 2) not in ("_", "^")
        is_a_term &= kind_at(tokens, after_group(tokens, index)) not in ("^", "_")
        if kind == "(":
            if before == "letter" and _ONE_SIDED.fullmatch(spelled(held)):
                yield "± 0 in an argument marks no limit from one side", spelled(held)
            is_binomial = kind_at(held, 0) == r"\binom" and after_group(held, after_group(held, 1)) == len(
                held
            )
            if is_binomial and is_a_term:
                yield "a binomial in two brackets is a plain one", spelled(held)
        elif tokens[index].value == r"\llbracket" and is_a_term and not has_relation(held):
            yield "double brackets only group", spelled(held)
        elif is_a_term and _is_one_quantity(held) and not (is_name(held) and len(held) + 2 == len(tokens)):
            yield "square brackets and braces only group, and take no part of a number", spelled(held)


def _is_one_quantity(held: Tokens) -> bool:
    is_plain = all(token.kind in _IN_A_QUOTIENT for token in held) and not outermost(held[1:], ("+", "-"))
    is_single = is_name(held) or all(token.kind in ("digit", ".", "-") for token in held)
    is_reduced = bool(outermost(held, ("/", r"\frac", r"\sqrt", r"\log", r"\ln")))
    return is_plain and 0 < len(held) <= _LONGEST_QUOTIENT and (is_single or is_reduced)


def _powers(tokens: Tokens, usage: Usage) -> Iterator[tuple[str, str]]:
    """A raised number may belong to the matrix and not its entry, count iterations, or count choices."""
    for written in (each for each in occurrences(tokens) if kind_at(tokens, each.end) == "^"):
        stem, raised, end = written.stem, inner(tokens, written.end + 1), after_group(tokens, written.end + 1)
        is_first = kind_at(tokens, end) == "_"
        place = end + 1 if is_first else written.subscript
        below, power = spelled([] if place is None else inner(tokens, place)), spelled(raised)
        if not re.fullmatch(r"[2-9kmnt]", power):
            continue
        whole = f"{stem.name} {below} {power}"
        is_capital, is_called = stem.base[0].isupper(), kind_at(tokens, end) == "("
        if is_capital and (is_first or stem.base == "P") and _TWO_INDICES.fullmatch(below):
            yield f"the power is that of an entry of {stem.text()}, and not of the matrix", whole
        elif is_called and (stem in usage.composed or (is_capital and outermost(inner(tokens, end), (",",)))):
            yield f"the power is that of a value of {stem.text()}, and does not iterate it", whole
        elif stem.name in "CAP" and below.isdigit() and power.isdigit() and int(power) < int(below):
            yield f"the number raised on {stem.text()} is a power, and counts no choices", whole
        elif is_capital and is_first and len(below.replace(" ", "")) > 2:
            yield f"the number raised on {stem.text()} is a power, and no part of its name", whole


def _signs(tokens: Tokens, link: Tokens, usage: Usage, names: Collection[str]) -> Iterator[tuple[str, str]]:
    kinds = {token.kind for token in link}
    for index, token in enumerate(tokens):
        if token.kind == "letter" and token.value in usage.units and token.value in names:
            yield f"{token.value} is real, and not √−1", spelled(tokens)
        elif token.kind == "function" and token.value == "lg" and "2 ^" not in spelled(link):
            yield "lg is to base 2", spelled(tokens)
        elif token.kind == "meet" and kinds.isdisjoint(("digit", "join", r"\min", "+", *ORDERS)):
            yield "∧ gives the smaller of two numbers", spelled(tokens)
        elif token.kind in BIG and _has_mark(tokens, index):
            yield "the mark on its operator changes nothing", spelled(tokens)
        elif token.value in ("*", "ast") and _joins_functions(tokens, index, usage):
            yield "∗ multiplies, and is no convolution", spelled(tokens)


def _has_mark(tokens: Tokens, operator: int) -> bool:
    index = operator + 1
    while kind_at(tokens, index) in ("_", "^"):
        index = after_group(tokens, index + 1)
    return kind_at(tokens, index) in ("'", "star")


def _joins_functions(tokens: Tokens, sign: int, usage: Usage) -> bool:
    beside = [each for each in occurrences(tokens) if sign in (each.end, each.start - 1)]
    is_bare = tokens[sign].kind == r"\cdot" and all(kind_at(tokens, each.end) != "(" for each in beside)
    return is_bare and sum(each.stem in usage.called or each.stem.base in ("f", "g") for each in beside) == 2


def _separators(tokens: Tokens) -> Iterator[str]:
    """H(p, q) and H(p ‖ q) are read as one function, though whoever writes both may mean two."""
    seen: dict[tuple[str, int], set[tuple[str, ...]]] = defaultdict(set)
    for written in (each for each in occurrences(tokens) if kind_at(tokens, each.end) == "("):
        held = inner(tokens, written.end)
        marks = tuple(held[index].kind for index in outermost(held, (",", ";", r"\|")))
        seen[written.stem.text(), len(marks)].add(marks)
    for (name, _), found in seen.items():
        if len(found) > 1:
            yield f"{name} is one function, whatever parts its arguments"
