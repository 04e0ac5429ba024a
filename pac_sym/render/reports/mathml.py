"""An author's LaTeX as MathML that is safe to put in a page.

latex2mathml lets HTML in `\\text` and links in `\\href` through, so its tree is built anew here, from
known tags and attributes and plain text.
"""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from pac_sym.render.reports.wording import printable

_LONGEST, _DEEPEST = 5_000, 100
_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUT = {
    *("mrow", "mfrac", "msqrt", "mroot", "mspace", "mstyle", "mphantom", "mtable", "mtr", "mtd"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover"),
}
_CHILDREN = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2)
_CHILDREN |= {"msubsup": 3, "munderover": 3}
_ATTRIBUTES = {
    **dict.fromkeys(["accent", "displaystyle", "fence", "movablelimits", "stretchy"], "true|false"),
    **dict.fromkeys(["linethickness", "lspace", "rspace", "minsize", "maxsize", "width"], r"\d(\.\d+)?(em)?"),
    "columnalign": "left|right",
    "form": "prefix|infix|postfix",
    "mathvariant": "normal",
}
# Chromium knows no other `mathvariant` than normal, so styled letters are taken from Unicode.
_ALPHABETS = {
    "bold": ["MATHEMATICAL BOLD"],
    "bold-italic": ["MATHEMATICAL BOLD ITALIC"],
    "double-struck": ["MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"],
    "fraktur": ["MATHEMATICAL FRAKTUR", "BLACK-LETTER"],
    "monospace": ["MATHEMATICAL MONOSPACE"],
    "sans-serif": ["MATHEMATICAL SANS-SERIF"],
    "script": ["MATHEMATICAL SCRIPT", "SCRIPT"],
}
_FUNCTIONS = {"ln", "log", "lg", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "dim", "deg", "ker"}
_SYNONYMS = {  # for commands that latex2mathml does not know
    r"\mathds": r"\mathbb",
    r"\mathbbm": r"\mathbb",
    r"\mleft": r"\left",
    r"\mright": r"\right",
    r"\sim": "∼",  # it gives the tilde of text
    r"\arg": r"\operatorname{arg}",
}
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)(?![A-Za-z])")
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")


def converted(latex: str) -> Element | None:
    """None if it cannot be typeset."""
    if len(latex) > _LONGEST or _DEFINITION.search(latex):  # latex2mathml would expand it, without limit
        return None
    try:
        tree = convert_to_element(_COMMAND.sub(lambda found: _SYNONYMS.get(found[0], found[0]), latex))
        math = Element("math")
        math.extend(_copied(child, 0) for child in tree)
    except Exception:  # it has no common base for its errors, and raises built-in ones too
        return None
    return math


def _copied(element: Element, depth: int) -> Element:
    if depth > _DEEPEST or len(element) != _CHILDREN.get(element.tag, len(element)):
        raise ValueError("a browser could not show this")
    copy = Element(element.tag if element.tag in _TOKENS | _LAYOUT else "mrow")
    for name, value in element.attrib.items():
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value):
            copy.set(name, value)
    if copy.tag not in _TOKENS:
        copy.extend(_copied(child, depth + 1) for child in element)
        return copy
    text = _REFERENCE.sub(lambda found: html.unescape(found[0]), "".join(element.itertext()))
    if copy.tag == "mi" and element.text == "&":  # an alignment mark: the author's \& comes as a reference
        return Element("mrow")
    if copy.tag == "mi" and text in _FUNCTIONS:
        copy = Element("mo", lspace="0.17em", rspace="0.17em")
    elif copy.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":  # TeX sets capital Greek upright
        copy.set("mathvariant", "normal")
    elif copy.tag == "mo" and text in ("|", "‖"):  # would be spaced as a relation
        copy.attrib = {"lspace": "0", "rspace": "0", **copy.attrib}
    copy.text = "".join(_styled(letter, element.get("mathvariant", "")) for letter in printable(text))
    return copy


def _styled(letter: str, variant: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for alphabet in _ALPHABETS.get(variant, ()):
        try:
            return unicodedata.lookup(f"{alphabet} {name}")
        except KeyError:
            continue
    return letter
