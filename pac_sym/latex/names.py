"""How the names of symbols are spelled.

`eta_prime`, `eta'`, `\\eta'` and `η′` are one `Spelling`. Only letters and digits of a name reach the
output, so no name can inject LaTeX.
"""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from pac_sym.errors import InputError

_GREEK_NAMES = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi
    psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell
"""
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩℓ", strict=True))
# The other ways to write a Greek letter, as a command or as a character.
VARIANTS = {"varepsilon": "epsilon", "vartheta": "theta", "varphi": "phi", "varrho": "rho"}
LETTERS = {letter: name for name, letter in GREEK.items()}
LETTERS |= {"ϵ": "epsilon", "ϑ": "theta", "ϕ": "phi", "µ": "mu"}
_ALIASES = VARIANTS | LETTERS | {"eps": "epsilon", "lam": "lambda", "lamda": "lambda"}
FONTS = {"cal": r"\mathcal", "bold": r"\mathbf", "frak": r"\mathfrak"}
_FONT_FAMILIES = {
    "cal": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    "bold": ("MATHEMATICAL BOLD",),
    "frak": ("MATHEMATICAL FRAKTUR", "BLACK-LETTER"),
}
ACCENT_MARKS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_ACCENTS = {
    "hat": (r"\hat", r"\widehat"),
    "bar": (r"\bar", r"\overline"),
    "tilde": (r"\tilde", r"\widetilde"),
}
_SUBSCRIPT_TEXT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CURLY = re.compile("cal([A-Z])")  # the subscript of L_{\mathcal{D}}
_MARKED = re.compile("([A-Za-z]+?)((?:Cal|Bold|Hat|Bar|Tilde|Prime|Star)+)")  # that of R_{S'}, in a document
UPPER_INDEX = ("upper", "upper")  # ends the name of a document's x^{(i)}. Once would take an author's b_upper
_WORD = re.compile(r"[A-Za-z]+|[0-9]+|[A-Za-z][A-Za-z0-9]*")


@dataclass(frozen=True, slots=True)
class Spelling:
    base: str  # a Latin letter, the name of a Greek one, or a word
    font: str = ""
    accent: str = ""
    subscripts: tuple[str, ...] = ()
    primes: int = 0
    star: bool = False

    @property
    def name(self) -> str:
        """The canonical name."""
        marks = ["prime"] * self.primes + ["star"] * self.star
        return "_".join(filter(None, [self.base, self.font, self.accent, *self.subscripts, *marks]))

    def without_subscripts(self) -> "Spelling":
        return replace(self, subscripts=())

    def without_upper_index(self) -> "Spelling | None":
        """None if it has none."""
        return replace(self, subscripts=self.subscripts[:-2]) if self.subscripts[-2:] == UPPER_INDEX else None

    def latex(self, index: str = "", shape: Callable[[str], str] = str) -> str:
        """With `index`, the LaTeX of one more subscript. `shape` may turn \\epsilon into \\varepsilon."""
        letter = shape(_word_latex(self.base))
        if self.font:
            letter = f"{FONTS[self.font]}{{{letter}}}"
        if self.accent:
            is_wide = self.base[0].isupper() or (len(self.base) > 1 and self.base not in GREEK)
            letter = f"{_ACCENTS[self.accent][is_wide]}{{{letter}}}"
        subscript = ",".join([*(shape(_subscript_latex(w)) for w in self.subscripts), *filter(None, [index])])
        if subscript:
            subscript = f"_{subscript}" if len(subscript) == 1 else f"_{{{subscript}}}"
        if self.star:
            return letter + subscript + ("^{" + r"\prime" * self.primes + "*}" if self.primes else "^*")
        return letter + "'" * self.primes + subscript

    def text(self) -> str:
        if name := self.without_upper_index():
            return name.text() + "^(·)"
        letter = _in_font(GREEK.get(self.base, self.base), self.font) + ACCENT_MARKS.get(self.accent, "")
        subscript = ",".join(map(_subscript_text, self.subscripts))
        if subscript.isdigit():
            subscript = subscript.translate(_SUBSCRIPT_TEXT)
        elif subscript:
            subscript = f"_{{{subscript}}}" if len(self.subscripts) > 1 else f"_{subscript}"
        return letter + "′" * self.primes + subscript + "*" * self.star


def _subscript_text(word: str) -> str:
    if (marked := _MARKED.fullmatch(word)) and (len(marked[1]) == 1 or marked[1] in GREEK):
        return symbol_text(marked[1] + re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), marked[2]))
    return GREEK.get(word) or _CURLY.sub(r"\1", word)


def _in_font(letter: str, font: str) -> str:
    """As ℋ or 𝐰, where Unicode has such a letter."""
    plain = (
        re.sub("^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter)) if font and len(letter) == 1 else ""
    )
    for family in _FONT_FAMILIES[font] if plain else ():
        with suppress(KeyError):
            return unicodedata.lookup(f"{family} {plain.strip()}")
    return f"{letter}_{font}" if font else letter


@lru_cache(maxsize=4096)
def spelling_of(name: str) -> Spelling | None:
    """None for a name that has anything but letters, digits, underscores and primes."""
    plain = unicodedata.normalize("NFD", name)
    plain = re.sub(r"\\mathcal\{(\w)\}", r"\1_cal", plain)
    plain = re.sub(r"\\(?:wide)?(hat|bar|tilde)\{(\\?\w+)\}", r"\2_\1", plain)
    plain = re.sub(r"\\([A-Za-z]+)", lambda m: m[1] if m[1] in GREEK or m[1] in VARIANTS else m[0], plain)
    plain = re.sub(r"_\{([\w,]+)\}", lambda m: "_" + m[1].replace(",", "_"), plain)
    plain = re.sub(r"\^?\*", "_star", re.sub("['′’]", "_prime", plain))
    for accent, mark in ACCENT_MARKS.items():
        plain = plain.replace(mark, f"_{accent}")
    base, *parts = plain.split("_")
    if numbered := re.fullmatch(r"(\D+)([0-9]+)", base):
        base, parts = numbered[1], [numbered[2], *parts]
    base = _ALIASES.get(base, base)
    font = accent = ""
    subscripts, primes, star = [], 0, False
    for part in parts:
        if part == "prime":
            primes += 1
        elif part == "star" and not star:
            star = True
        elif part in _ACCENTS and not accent:
            accent = part
        elif part in FONTS and not font and len(base) == 1:
            font = part
        else:
            subscripts.append(_ALIASES.get(part, part))
    if not all(map(_WORD.fullmatch, [base, *subscripts])) or base[0].isdigit():
        return None
    return Spelling(base, font, accent, tuple(subscripts), primes, star)


def checked_spelling(name: str) -> Spelling:
    if (spelling := spelling_of(name)) is None:
        raise InputError(
            f"the name {name!r:.60} cannot be typeset: use Latin or Greek letters, digits and underscores, "
            "as in epsilon, h_S, R_hat or eta_prime"
        )
    return spelling


def symbol_latex(name: str) -> str:
    return checked_spelling(name).latex()


def symbol_text(name: str) -> str:
    if (spelling := spelling_of(name)) is not None:
        return spelling.text()
    return "“" + "".join(char if char.isprintable() else "?" for char in name) + "”"


def is_greek(name: str) -> bool:
    spelling = spelling_of(name.partition("\0")[0])  # a variable being bound has a mark after its name
    return spelling is not None and spelling.base in GREEK


def subscript_for(spelling: Spelling) -> str | None:
    """The word that sets this name as a subscript, if it is plain enough to be one."""
    if spelling == Spelling(spelling.base):
        return spelling.base
    word = f"cal{spelling.base}"
    return word if spelling == Spelling(spelling.base, "cal") and _CURLY.fullmatch(word) else None


def _subscript_latex(word: str) -> str:
    curly = _CURLY.fullmatch(word)
    return rf"\mathcal{{{curly[1]}}}" if curly else _word_latex(word)


def _word_latex(word: str) -> str:
    if word in GREEK:
        return "\\" + word
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
