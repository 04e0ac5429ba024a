"""An author's formula as MathML, and by way of that as plain text."""

import html
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pac_sym.latex import ReadBackError
from pac_sym.render.mathml import mathml
from pac_sym.render.reports.respelling import respelled

_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^"}
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "˙": "\u0307", "¨": "\u0308"}
_ACCENTS |= {"→": "\u20d7", "ˇ": "\u030c"}
_LOOSE = set("=<>≤≥≠≈+−,.;()[]{}|⟹⟺→")
_WHOLE = re.compile(r"[\w.′\u0300-\u036f]+|.|\([^()]*\)|\|[^|]*\|")


def own_mathml(latex: str, is_display: bool) -> str:
    """One that cannot be typeset is shown as it was written."""
    try:
        return mathml(respelled(latex, str), is_display)
    except ReadBackError:
        return f"<code>{html.escape(latex)}</code>"


def maths_text(latex: str) -> str:
    return " ".join(_text(ElementTree.fromstring(own_mathml(latex, is_display=False))).split())


def _text(element: Element, is_factor: bool = False) -> str:
    parts = [_text(child, _is_factor(element, position)) for position, child in enumerate(element)]
    match element.tag:
        case "mfrac" if element.get("linethickness") == "0":
            return " choose ".join(map(_grouped, parts))
        case "mfrac":
            numerator, denominator = map(_grouped, parts)
            is_product = len(denominator) > 1 and denominator.isalnum() and not denominator.isdigit()
            fraction = f"{numerator}/{f'({denominator})' if is_product else denominator}"
            return f"({fraction})" if is_factor else fraction
        case "msqrt":
            return f"√({''.join(parts).strip()})"
        case "mroot":
            return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])})"
        case "mover" if parts[1].strip() in _ACCENTS:
            return _grouped(parts[0]) + _ACCENTS[parts[1].strip()]
        case tag if tag in _SCRIPTS:
            scripts = (mark + _script(part) for mark, part in zip(_SCRIPTS[tag], parts[1:], strict=False))
            return parts[0].rstrip() + "".join(scripts) + " " * parts[0].endswith(" ")
        case "mtable" | "mtr":
            return ("; " if element.tag == "mtable" else ", ").join(part.strip() for part in parts)
        case "mspace" | "mphantom":
            return " "
    before, after = (" " * (element.get(side, "0") != "0") for side in ("lspace", "rspace"))
    return before + (element.text or "") + "".join(parts) + after


def _is_factor(parent: Element, position: int) -> bool:
    """Whether a fraction there needs brackets: it does unless loose signs or brackets are on both sides."""
    if parent.tag not in ("mrow", "msqrt", "mtd"):
        return parent.tag in _SCRIPTS and position == 0
    beside = [*parent[max(position - 1, 0) : position], *parent[position + 1 : position + 2]]
    return any(other.tag != "mspace" and (other.text or "?") not in _LOOSE for other in beside)


def _grouped(text: str) -> str:
    return text.strip() if _WHOLE.fullmatch(text.strip()) else f"({text.strip()})"


def _script(text: str) -> str:
    return text.strip() if len(text.strip()) == 1 or text.isdigit() else f"({text.strip()})"
