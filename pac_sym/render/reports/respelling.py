"""Respells an author's LaTeX in the part of LaTeX that latex2mathml knows."""

import re
import unicodedata
from collections.abc import Callable

from latex2mathml.symbols_parser import convert_symbol

from pac_sym.reading.formula_text import TEXT_COMMANDS
from pac_sym.reading.references import LATEX_REFERENCE, referred_to
from pac_sym.reading.tokens import after_group

Numbers = Callable[[str], str]  # from a label to what a reference to it shows

ROW_END = r"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?"
_TEXT = re.compile(f"(?:{'|'.join(map(re.escape, sorted(TEXT_COMMANDS)))})\\s*(?=\\{{)")
_IN_TEXT = re.compile(r"\$(?P<dollars>[^$]*)\$|\\\((?P<brackets>.*?)\\\)", re.DOTALL)
_MARKUP_IN_TEXT = re.compile(
    r"\\(?P<escaped>[%&#_${}])|(?P<space>\\[ ,;:]|\\q?quad|~)|\\[A-Za-z]+\s*|\\.|[{}]"
)
_REFERENCE = re.compile(LATEX_REFERENCE)
NEGATED = r"\\not(?![A-Za-z])\s*(?P<negated>\\[A-Za-z]+|[=<>])"
_NEGATED = re.compile(NEGATED)
_SIGNS = {":=": "≔", "\\lt": "<", "\\gt": ">", "\\sim": "∼", "\\iff": "⟺", "\\implies": "⟹"}
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (ROW_END, r"\\\\ "),
        (r"\\begin\{(?:aligned|split)\}(?:\[[tbc]\])?|\\begin\{alignedat\}\{\d+\}", r"\\begin{align*}"),
        (r"\\end\{(?:aligned|split|alignedat)\}", r"\\end{align*}"),
        (r"\\(begin|end)\{(?:gathered|multlined)\}", r"\\\1{matrix}"),
        (r"\\(begin|end)\{(?:dcases\*?|cases\*)\}", r"\\\1{cases}"),
        (r"\\begin\{[pbBvV]matrix\}", r"{\g<0>"),  # or a script after it would miss its brackets
        (r"\\end\{[pbBvV]matrix\}", r"\g<0>}"),
        (r"\\mathop\s*\{\s*\\(?:operatorname|mathrm)\s*(\{[^{}]*\})\s*\}", r"\\operatorname*\1"),
        (r"(\\operatorname\*?\s*\{[a-zA-Z]+)\\[,;! ]\s*", r"\1"),
        (r"(?<=\})\s*\\limits(?![A-Za-z])", ""),
        (r"\\operatorname\*?(?!\*|\s*\{[a-zA-Z\s]+\})", r"\\mathrm"),
        (r":\s*=|\\coloneqq?(?![A-Za-z])|\\vcentcolon\s*=", "≔"),
        (r"=:|\\eqqcolon(?![A-Za-z])", "≕"),
        (r"\\colon(?![A-Za-z])", r"\\text{:}\\;"),
        (r"\\bm(?![A-Za-z])", r"\\boldsymbol"),
        (r"\\(?:nicefrac|sfrac)(?![A-Za-z])", r"\\tfrac"),
        (r"\\math(?:ord|rel|bin|open|close|punct|inner|op|[clr]lap)(?![A-Za-z])", " "),
        (r"\\(?:nolimits|hfill|MoveEqLeft|lefteqn|shoveleft|shoveright|smash)(?![A-Za-z])", " "),
    )
]
_DEEPEST_TEXT = 5


def respelled(latex: str, numbers: Numbers, depth: int = 0) -> str:
    parts: list[str] = []
    done = 0
    while depth < _DEEPEST_TEXT and (found := _TEXT.search(latex, done)):
        end = end_of_group(latex, found.end())
        parts += (
            _maths(latex[done : found.start()], numbers),
            _text(latex[found.end() + 1 : end - 1], numbers, depth),
        )
        if latex[done : found.start()].rstrip().endswith(("_", "^")):
            parts[-1] = f"{{{parts[-1]}}}"
        done = end
    return "".join(parts) + _maths(latex[done:], numbers)


def end_of_group(latex: str, start: int) -> int:
    """The offset after the braced group that begins at `start`. One that is not closed runs to the end."""
    return end if (end := after_group(latex, start)) >= 0 else len(latex)


def symbol(token: str) -> str:
    """The character for a sign, such as `\\le` or `\\not\\in`; any other token as it is."""
    if negated := _NEGATED.fullmatch(token):
        return unicodedata.normalize("NFC", symbol(negated["negated"]) + "\N{COMBINING LONG SOLIDUS OVERLAY}")
    code = convert_symbol(token)
    return _SIGNS.get(token) or (chr(int(code, 16)) if code else token)


def _struck(negated: str) -> str:
    """latex2mathml would give `\\not\\le` as ≤."""
    sign = symbol(negated)
    return sign if len(sign) == 1 else rf"\;\text{{{sign}}}\;"


def _maths(latex: str, numbers: Numbers) -> str:
    latex = _NEGATED.sub(lambda found: _struck(found[0]), latex)
    for pattern, spelling in _SPELLINGS:
        latex = pattern.sub(spelling, latex)
    return _REFERENCE.sub(lambda found: _words(found[0], numbers), latex)


def _text(text: str, numbers: Numbers, depth: int) -> str:
    """latex2mathml ends a text at its first brace, and knows no formula within it."""
    parts: list[str] = []
    done = 0
    for found in _IN_TEXT.finditer(text):
        inner = respelled(found["dollars"] or found["brackets"] or "", numbers, depth + 1)
        parts += _words(text[done : found.start()], numbers), f"{{{inner}}}"
        done = found.end()
    return "".join(parts) + _words(text[done:], numbers) or "{}"


def _words(text: str, numbers: Numbers) -> str:
    def referred(found: re.Match[str]) -> str:
        shown = ", ".join(map(numbers, referred_to(found)))
        return f"({shown})" if found[0].startswith("\\eqref") else shown

    text = _REFERENCE.sub(referred, text)
    text = _MARKUP_IN_TEXT.sub(
        lambda found: f"&#x{ord(found['escaped']):x};" if found["escaped"] else " " * bool(found["space"]),
        text,
    )
    return rf"\text{{{text}}}" if text else ""
