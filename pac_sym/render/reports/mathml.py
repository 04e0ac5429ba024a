"""An author's LaTeX as MathML that is safe to put in a page.

latex2mathml lets HTML in `\\text` and links in `\\href` through, so its tree is written out anew here, from
known tags and attributes and escaped text.
"""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from pac_sym.render.reports.wording import printable

_LONGEST = 5_000
_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUT = {
    *("mrow", "mfrac", "msqrt", "mroot", "mspace", "mstyle", "mphantom", "mtable", "mtr", "mtd"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover"),
}
_ATTRIBUTES = {
    **dict.fromkeys(["accent", "displaystyle", "fence", "movablelimits", "stretchy"], "true|false"),
    **dict.fromkeys(["linethickness", "lspace", "rspace", "minsize", "maxsize", "width"], r"\d(\.\d+)?(em)?"),
    "form": "prefix|infix|postfix",
    "mathvariant": "normal",
}
# Chromium knows no other `mathvariant` than normal, so styled letters are taken from Unicode.
_ALPHABETS = {
    "bold": ["MATHEMATICAL BOLD"],
    "bold-italic": ["MATHEMATICAL BOLD ITALIC"],
    "double-struck": ["MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"],
    "fraktur": ["MATHEMATICAL FRAKTUR", "BLACK-LETTER"],
    "script": ["MATHEMATICAL SCRIPT", "SCRIPT"],
}
_FUNCTIONS = {"ln", "log", "lg", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh"}
_SYNONYMS = {  # for commands that latex2mathml does not know
    r"\mathds": r"\mathbb",
    r"\mathbbm": r"\mathbb",
    r"\mleft": r"\left",
    r"\mright": r"\right",
    r"\arg": r"\operatorname{arg}",
}
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)(?![A-Za-z])")
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")


def typeset(latex: str) -> str:
    """MathML, or the escaped source where that cannot be typeset."""
    as_written = f"<code>{html.escape(printable(latex))}</code>"
    if len(latex) > _LONGEST or _DEFINITION.search(latex):  # latex2mathml would expand it, without limit
        return as_written
    try:
        tree = convert_to_element(_COMMAND.sub(lambda found: _SYNONYMS.get(found[0], found[0]), latex))
        return f'<math displaystyle="true">{"".join(map(_written, tree))}</math>'
    except Exception:  # it has no common base for its errors, and raises built-in ones too
        return as_written


def _written(element: Element) -> str:
    tag = element.tag if element.tag in _TOKENS | _LAYOUT else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    )
    if tag not in _TOKENS:
        return f"<{tag}{attributes}>{''.join(map(_written, element))}</{tag}>"
    text = _REFERENCE.sub(lambda found: html.unescape(found[0]), "".join(element.itertext()))
    if tag == "mi" and element.text == "&":  # an alignment mark: the author's \& comes as a reference
        return "<mrow></mrow>"
    if tag == "mi" and text in _FUNCTIONS:
        return f'<mo lspace="0.17em" rspace="0.17em">{text}</mo>'
    if tag == "mo" and text in ("|", "‖"):  # would be spaced as a relation
        attributes = ' lspace="0" rspace="0"' + attributes
    styled = "".join(_styled(letter, element.get("mathvariant", "")) for letter in printable(text))
    return f"<{tag}{attributes}>{html.escape(styled)}</{tag}>"


def _styled(letter: str, variant: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for alphabet in _ALPHABETS.get(variant, ()):
        try:
            return unicodedata.lookup(f"{alphabet} {name}")
        except KeyError:
            continue
    return letter
