"""The kinds of token that the stages of reading share, and small questions about runs of tokens."""

from collections.abc import Collection, Iterator, Sequence

from pac_sym.latex.cursor import CLOSERS, OPENERS
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.reading_types import Sign
from pac_sym.reuse import kept_by_identity

Tokens = Sequence[Token]

RELATIONS: dict[str, Sign] = {"=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">="}
RELATIONS |= {":=": ":=", "=:": "=:", r"\in": "in", r"\notin": "notin", r"\sim": "~", r"\approx": "approx"}
RELATIONS |= {r"\subseteq": "subset", r"\supseteq": "supset", r"\to": "approx"}
ORDERS = ("<", r"\le", ">", r"\ge")
ARROWS = (r"\implies", r"\iff", r"\impliedby")
QUANTIFIERS = (r"\forall", r"\exists")
INFIXES = frozenset({"+", "-", "/", r"\cdot", r"\lor", r"\land", r"\cup", r"\cap", r"\setminus", r"\pm"})
PRODUCTS = {r"\circ": "composed", r"\otimes": "tensor", r"\odot": "entrywise", r"\oplus": "directSum"}
INFIXES |= {*PRODUCTS, "meet", "join"}
BIG = frozenset({r"\sum", r"\prod", r"\sup", r"\inf", r"\max", r"\min", r"\bigcup", r"\bigcap"})
BIG |= {r"\argmin", r"\argmax"}
_SPELLED_OUT = frozenset({"letter", "digit", "word", "phrase", "label", "run", "function", "block"})
LAW = "Pbb"  # the name of a ℙ that is applied to no event
VARIANT = "_variant"  # ends the name of \varphi in a document that tells it from \phi
LAYOUT = ("row", "&", "gap")
BRACKETS = ("(", "[", r"\{")
ACCENTS = (r"\hat", r"\bar", r"\tilde")
FONTS = (r"\mathcal", r"\mathbf", r"\mathfrak")
DECORATIONS = frozenset({*ACCENTS, *FONTS})
OPERAND_ENDS = CLOSERS | {"letter", "digit", "word", "'", "!", r"\infty"}


def depths(tokens: Tokens) -> list[int]:
    """How many brackets enclose each token. A bracket is outside itself."""
    found, depth = [], 0
    for token in tokens:
        if depth and token.kind in CLOSERS:
            depth -= 1
        found.append(depth)
        if token.kind in OPENERS:
            depth += 1
    return found


def outermost(tokens: Tokens, kinds: Collection[str]) -> list[int]:
    found, depth = [], 0
    for index, token in enumerate(tokens):
        kind = token.kind
        if depth and kind in CLOSERS:
            depth -= 1
        if not depth and kind in kinds:
            found.append(index)
        if kind in OPENERS:
            depth += 1
    return found


def levels(tokens: Tokens) -> Iterator[tuple[int, list[int]]]:
    """Each bracket's index, and those of the tokens directly inside it. The formula itself has index -1."""
    waiting: list[tuple[int, list[int]]] = [(-1, [])]
    for index, token in enumerate(tokens):
        if token.kind in CLOSERS and len(waiting) > 1:
            yield waiting.pop()
        waiting[-1][1].append(index)
        if token.kind in OPENERS:
            waiting.append((index, []))
    yield from waiting


def has_relation(tokens: Tokens) -> bool:
    return bool(outermost(tokens, RELATIONS))


def split(tokens: Tokens, kinds: Collection[str]) -> list[list[Token]]:
    cuts = outermost(tokens, kinds)
    return [list(tokens[a + 1 : b]) for a, b in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def kind_at(tokens: Tokens, index: int) -> str:
    return tokens[index].kind if 0 <= index < len(tokens) else "end"


def after_group(tokens: Tokens, index: int) -> int:
    """The index after the bracketed group, the decorated letter or the one token at `index`."""
    while (kind := kind_at(tokens, index)) in DECORATIONS:
        index += 1
    if kind not in OPENERS:
        return min(index + (kind != "end"), len(tokens))
    depth = 0
    for end in range(index, len(tokens)):
        depth += (tokens[end].kind in OPENERS) - (tokens[end].kind in CLOSERS)
        if depth <= 0:
            return end + (tokens[end].kind != "end")
    return len(tokens)


def after_scripts(tokens: Tokens, index: int, marks: Collection[str] = ("_", "^")) -> int:
    while (kind := kind_at(tokens, index)) in marks or kind in ("'", "star"):
        index = after_group(tokens, index + 1) if kind in marks else index + 1
    return index


def inner(tokens: Tokens, index: int) -> list[Token]:
    """What the group at `index` holds, without its brackets."""
    end = after_group(tokens, index)
    return list(tokens[index + 1 : end - 1] if kind_at(tokens, index) in OPENERS else tokens[index:end])


def limits_of(tokens: Tokens, index: int) -> dict[str, list[Token]]:
    """The scripts that start at the index, each under its mark."""
    found = {}
    while kind_at(tokens, index) in ("_", "^"):
        found[tokens[index].kind], index = inner(tokens, index + 1), after_group(tokens, index + 1)
    return found


def after_name(tokens: Tokens, index: int) -> int:
    """The index after the name at `index`, with its subscript and primes; `index` if there is none."""
    if kind_at(tokens, index) not in ("letter", "word", *ACCENTS, *FONTS):
        return index
    return after_scripts(tokens, after_group(tokens, index), ("_",))


def is_name(tokens: Tokens) -> bool:
    return bool(tokens) and after_name(tokens, 0) == len(tokens)


def is_infinite(tokens: Tokens, sign: str) -> bool:
    kinds = [token.kind for token in tokens]
    return kinds == [sign, r"\infty"] or (sign == "+" and kinds == [r"\infty"])


def letters(tokens: Tokens) -> Iterator[str]:
    return (token.value for token in tokens if token.kind == "letter")


def spelled(tokens: Tokens) -> str:
    """Equal for two runs of tokens only if they print alike."""
    return " ".join([token.value if token.kind in _SPELLED_OUT else token.kind for token in tokens])


spelled_whole = kept_by_identity(spelled)  # for all the tokens of a formula
