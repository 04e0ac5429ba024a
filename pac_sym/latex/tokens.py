"""LaTeX → tokens that remember where they came from. Synonyms become one kind; layout is dropped."""

import re
import unicodedata
from dataclasses import dataclass, replace
from string import ascii_letters

from pac_sym.errors import InputError
from pac_sym.latex.names import ACCENT_MARKS, GREEK, LETTERS, VARIANTS

MAX_LENGTH = 20_000
_SHOWN_AROUND = 50


class ParseError(InputError):
    """A formula that cannot be read, because of `cause`, at index `position` of `text`.

    `malformed` marks a typing slip. Otherwise the notation is sound, but unsupported or ambiguous.
    """

    def __init__(self, cause: str, text: str = "", position: int = 0, malformed: bool = True) -> None:
        super().__init__(cause, text, position, malformed)
        self.cause, self.text, self.position, self.malformed = cause, text, position, malformed

    def __str__(self) -> str:
        start, end = max(0, self.position - _SHOWN_AROUND), self.position + _SHOWN_AROUND
        before = "…" * (start > 0) + self.text[start : self.position]
        line = before + self.text[self.position : end] + "…" * (end < len(self.text))
        shown = "".join(char if char.isprintable() else " " for char in line)
        return f"{self.cause}\n  {shown}\n  {' ' * len(before)}^"


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is the usual LaTeX for a sign, or one of digit, letter, word, run, phrase and end.

    A word is a name set upright, `\\mathrm{err}`; a run is bare letters that are no product, `risk`.
    """

    kind: str
    value: str
    start: int
    end: int
    after_gap: bool = False  # follows \quad or \\
    after_empty: bool = False  # follows {}


def _synonyms(table: str) -> dict[str, str]:
    rows = [row.split() for row in table.strip().splitlines()]
    return {synonym: row[0] for row in rows for synonym in row}


_SYNONYMS = _synonyms(r"""
    \le \leq \leqslant \leqq ≤ ⩽ ≦ <=
    \ge \geq \geqslant \geqq ≥ ⩾ ≧ >=
    \ne \neq ≠ \not=
    < \lt
    > \gt
    = ==
    - − –
    \cdot \times * \ast · × ⋅ ∗
    / \div ÷
    \frac \dfrac \tfrac \cfrac
    \binom \dbinom \tbinom
    \sqrt √
    \implies \Rightarrow \Longrightarrow ⇒ ⟹ =>
    \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺ <=>
    \land \wedge ∧
    \lor \vee ∨
    \neg \lnot ¬
    \in ∈
    \notin ∉ \not\in
    \subseteq ⊆
    \forall ∀
    \exists ∃
    \sum ∑
    \prod ∏
    \infty ∞
    \perp ⊥
    \dots \ldots \cdots \dotsc … ...
    \emptyset \varnothing ∅
    : \colon
    ' ′ ’ ‘
    \{ \lbrace
    \} \rbrace
    [ \lbrack
    ] \rbrack
    | \vert
    \lfloor ⌊
    \rfloor ⌋
    \lceil ⌈
    \rceil ⌉
    \hat \widehat
    \bar \overline
    \tilde \widetilde
    \mathbf \boldsymbol \bm
    \true \top
    \false \bot
    \Pr \mathbb{P} ℙ
    \mathbb{E} 𝔼
    \mathbb{R} ℝ
    \mathbb{Z} ℤ
    \mathbb{N} ℕ
    \mathbf{1} \mathbb{1} \mathds{1} \mathbbm{1} \mathbb{I} 𝟙
""")
_BARE_FUNCTIONS = ("log", "ln", "exp", "sqrt", "min", "max", "cosh", "sinh", "tanh", "abs", "floor", "ceil")
KEYWORDS = {word: "\\" + word for word in (*_BARE_FUNCTIONS, "Pr", "Var", "always", "at", "true", "false")}
KEYWORDS |= {"and": r"\land", "or": r"\lor", "not": r"\neg", "sup": r"\sup"}
_BARE_KEYWORDS = {*_BARE_FUNCTIONS, "Pr", "Var", "and", "or", "not"}
_BARE_GREEK = {name: name for name in GREEK if len(name) > 2} | {"eps": "epsilon", "pi": "pi"} | VARIANTS
_NO_PRODUCTS = {"mu", "nu", "xi", "oo", "lg", "if", "in", "is"}
_NO_PRODUCTS |= {
    "sin",
    "cos",
    "tan",
    "inf",
    "sup",
    "sum",
    "lim",
    "mod",
    "for",
    "opt",
    "det",
    "dim",
    "lam",
    "var",
}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ACCENT_OF_MARK = {mark: "\\" + accent for accent, mark in ACCENT_MARKS.items()}

LEXEME = re.compile(
    r"""
      (?P<gap>\\\\(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])? | \\q?quad(?![A-Za-z]))
    | (?P<space>\s+ | [&~] | \\[,;:!\s]
        | \\(?:notag|nonumber|displaystyle|textstyle|limits|nolimits|allowbreak|(?:thin|en)space)(?![A-Za-z])
        | \\(?:label|tag|hspace)\*?\{[^{}]*\} | \\(?:begin|end)\{(?:aligned|split|multlined|gathered)\})
    | (?P<empty>\{\s*\})
    | \\(?P<size>left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])\s*(?P<bar>\||\\vert(?![A-Za-z])|\.)?
    | \\(?P<upright>text|textrm|mbox|mathrm|mathit|mathsf|operatorname)\s*\{(?P<words>[^{}\\$]*)\}
    | \\(?P<board>mathbbm|mathbb|mathds|mathbf(?=\s*\{?\s*1))\s*(?:\{\s*(?P<braced>\w)\s*\}|(?P<bare>\w))
    | (?P<law>\\(?:overset|stackrel)\s*\{d\}\s*\{=\})
    | (?P<letters>[A-Za-z]+)
    | (?P<superscript>[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+) | (?P<subscript>[₀-₉]+)
    | \\not\s*(?:=|\\in(?![A-Za-z])) | \\[A-Za-z]+ | \\. | <=> | [<>=!]= | => | \*\* | := | \.\.\. | .
    """,
    re.VERBOSE | re.DOTALL,
)
_POWER = re.compile(r"(?:\s|\\prime|\\,)*[0-9A-Za-z]")
_SURROUNDED = re.compile(r"\s*(\$\$?)(.*?)\1\s*|\s*\\\((.*)\\\)\s*|\s*\\\[(.*)\\\]\s*", re.DOTALL)


def is_product_of_letters(run: str) -> bool:
    """Whether bare letters are a product (`xy`, `abcd`) rather than a word (`log`, `eta`, `risk`)."""
    if run in _BARE_KEYWORDS or run in _BARE_GREEK or run in _NO_PRODUCTS or "ln" in run:
        return False
    return len(run) <= 2 or len(set(run)) == len(run) == 3 or run in ascii_letters


def tokenize(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"the formula is longer than {MAX_LENGTH} characters", text, MAX_LENGTH, False)
    surrounded = _SURROUNDED.fullmatch(text)
    start, end = surrounded.span(surrounded.lastindex or 0) if surrounded else (0, len(text))
    tokens: list[Token] = []
    after_gap = after_empty = False
    for lexeme in LEXEME.finditer(text, start, end):
        after_gap |= bool(lexeme["gap"])
        after_empty |= bool(lexeme["empty"])
        if lexeme["gap"] or lexeme["empty"] or lexeme["space"]:
            continue
        if lexeme[0] in _ACCENT_OF_MARK and tokens and tokens[-1].kind == "letter":
            tokens.insert(-1, replace(tokens[-1], kind=_ACCENT_OF_MARK[lexeme[0]]))
            continue
        if (
            lexeme[0] == r"\prime"
            and [token.kind for token in tokens[-2:]] == ["^", "{"]
            and _POWER.match(text, lexeme.end())
        ):
            tokens.insert(-2, Token("'", "'", *lexeme.span()))  # x^{\prime 2} is x'^2
            continue
        for token in tokens_of(lexeme):
            tokens.append(
                replace(token, after_gap=after_gap, after_empty=after_empty)
                if after_gap or after_empty
                else token
            )
            after_gap = after_empty = False
    if tokens and tokens[-1].kind in (".", ",", ";"):  # the punctuation of the sentence around
        tokens.pop()
    return [*tokens, Token("end", "", end, end, after_empty=after_empty)]


def tokens_of(lexeme: re.Match[str]) -> list[Token]:
    source, (start, end) = lexeme[0], lexeme.span()

    def one(kind: str, value: str = "") -> list[Token]:
        return [Token(kind, value, start, end)]

    if size := lexeme["size"]:
        if lexeme["bar"] in (None, "."):
            return []
        side = "l" if size == "left" else "r" if size == "right" else "m" if size == "middle" else size[-1]
        return one({"l": r"\lvert", "r": r"\rvert", "m": r"\mid"}.get(side, "|"))
    if lexeme["upright"]:
        words = " ".join(lexeme["words"].split())
        if words in KEYWORDS and lexeme["upright"] != "mathrm":
            return one(KEYWORDS[words], words)
        is_name = words == lexeme["words"] and words.isascii() and words.isalnum() and words[0].isalpha()
        return one("word" if is_name else "phrase", words) if words else []
    if lexeme["board"]:
        source = rf"\{lexeme['board']}{{{lexeme['braced'] or lexeme['bare']}}}"
    if lexeme["law"]:
        return one(r"\overset{d}{=}")
    if lexeme["letters"]:
        if is_product_of_letters(source):
            return [Token("letter", char, start + k, start + k + 1) for k, char in enumerate(source)]
        if source in _BARE_GREEK:
            return one("letter", _BARE_GREEK[source])
        return one(KEYWORDS[source] if source in _BARE_KEYWORDS else "run", source)
    if lexeme["superscript"] or lexeme["subscript"]:
        mark, table = ("^", _SUPERSCRIPTS) if lexeme["superscript"] else ("_", _SUBSCRIPTS)
        digits = [
            Token("digit" if char.isdigit() else char, char, start + k, start + k + 1)
            for k, char in enumerate(source.translate(table))
        ]
        return [*one(mark), *one("{"), *digits, *one("}")]
    if source in "0123456789":
        return one("digit", source)
    if source in LETTERS or (source[0] == "\\" and (source[1:] in GREEK or source[1:] in VARIANTS)):
        return one("letter", LETTERS.get(source) or VARIANTS.get(source[1:], source[1:]))
    decomposed = unicodedata.normalize("NFD", source)
    letter, mark = decomposed[0], decomposed[1:]
    if letter.isascii() and letter.isalpha() and mark in _ACCENT_OF_MARK:
        return [*one(_ACCENT_OF_MARK[mark]), *one("letter", letter)]
    if source == "!=" and lexeme.string[start - 1 : start].isspace():
        return one(r"\ne")
    source = "".join(source.split())
    return one(_SYNONYMS.get(source, source), source[1:] if source[1:].isalpha() else source)
