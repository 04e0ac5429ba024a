"""Words and formulas that come through Markdown unchanged.

GitHub reads a formula as Markdown before it typesets it. So formulas are respelled to hold nothing that
Markdown would change: no backslash before punctuation, no emphasis marks, and no HTML.
"""

import re

from pac_sym.latex import ReadBackError
from pac_sym.latex.spellings import EXACT
from pac_sym.latex.tokens import tokenize

_SPELLINGS = {
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    "<": r"\lt ",
    ">": r"\gt ",
    r"\|": r"\Vert ",
    "|": r"\vert ",
    "*": r"\ast ",
    r"\,": r"\thinspace ",
    r"\;": r"\thinspace ",
    "](": "] (",
    r"\operatorname": r"\text",
}
_UNSAFE = re.compile("|".join(map(re.escape, _SPELLINGS)) + r"|(?<![A-Za-z0-9])_")
_OWN_SPELLINGS = {
    "\\\\": r"\cr ",
    r"\operatorname*{": r"\mathop{\rm ",
    r"\!": "",
    r"\:": r"\,",
    "\\ ": r"\space ",
}
_OWN_SPELLINGS |= {f"\\{sign}": rf"\text{{{wide}}}" for sign, wide in zip("%#&_$", "％＃＆＿＄", strict=True)}
_OWN = re.compile("|".join(map(re.escape, _OWN_SPELLINGS)))
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|(?<=:)/|(?<=www)\.")


def escape(words: str) -> str:
    """MathJax looks for `$` and `\\(` after Markdown has done its work, but never across a tag."""

    def escaped(found: re.Match[str]) -> str:
        if found[0] in "[]":  # after a backslash, some take these for the edges of a display
            return f"&#{ord(found[0])};"
        return f"<span>\\{found[0]}</span>" if found[0] in "$\\" else "\\" + found[0]

    return _MARKUP.sub(escaped, re.sub(r"[\x00-\x1f]", " ", words))


def respelled(latex: str) -> str:
    """The same tokens, in a spelling that Markdown leaves alone."""
    safe = _UNSAFE.sub(lambda found: _SPELLINGS.get(found[0], " _ "), latex)
    safe = re.sub(" +", " ", safe).strip()
    if _kinds(safe) != _kinds(latex):
        raise ReadBackError(f"the Markdown {safe} does not read back as {latex}")
    return safe


def own_respelled(latex: str) -> str:
    """As `respelled`, for an author's formula, which no parser need be able to read."""
    latex = re.sub(r"(?<=\\begin\{array\})\{[lcr|]+\}", lambda found: found[0].replace("|", ""), latex)
    latex = _OWN.sub(lambda found: _OWN_SPELLINGS[found[0]], latex)
    return re.sub(" +", " ", _UNSAFE.sub(lambda found: _SPELLINGS.get(found[0], " _ "), latex)).strip()


def _kinds(latex: str) -> list[str]:
    return [EXACT.get(token.kind, token.kind) for token in tokenize(latex)]
