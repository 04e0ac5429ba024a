"""A formula in the page, with marks on its signs, in parts between which a browser can break the line."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element

from pac_sym.render.reports.mathml import converted
from pac_sym.render.reports.respelling import NEGATED, Numbers, end_of_group, respelled, symbol
from pac_sym.render.reports.spacing import BINARY, CLOSERS, OPENERS, RELATIONS, core_of, space
from pac_sym.render.reports.wording import printable

_TOKEN = re.compile(rf"{NEGATED}|:=|\\[A-Za-z]+|\\.|.", re.DOTALL)
_STACKED = re.compile(r"\\(?:overset|underset|stackrel)\s*(?=\{)")
_FIRST_STAND_IN = (
    0xF0000  # a plane for private use: one of its characters holds the place of each marked sign
)
_STAND_INS = re.compile("[\U000f0000-\U0010ffff]")
_SHORT = 10  # signs, up to which an inline formula is never broken
_SHORT_SIDE = 3  # signs, up to which a left side stays with its relation
_TALL = {"mfrac", "msqrt", "mroot", "mtable", "munder", "munderover", "mstyle"}
_LARGE_SIGNS = set("∑∏∫⋃⋂")
_WIDE_SPACES = ("1em", "2em")


class Button(Protocol):
    def __call__(self, sign: str = "") -> str:
        """The HTML of a mark: on that sign, or standing alone."""


class Spot(NamedTuple):
    """A mark, and the part of the LaTeX that holds its sign: one character, or all that a macro gave."""

    start: int
    end: int
    button: Button


def escaped(text: str) -> str:
    return html.escape(printable(text))


def typeset(
    latex: str, spots: Sequence[Spot] = (), numbers: Numbers = str, *, is_display: bool = True
) -> str:
    """Each mark is written once: on its sign, or else beside. What cannot be typeset is shown as written."""
    plain = _STAND_INS.sub("\ufffd", latex)
    marked, limit = plain, len(plain)
    on_signs: dict[str, tuple[str, Button]] = {}
    beside = []
    for spot in sorted(spots, key=lambda spot: -spot.start):
        sign = _sign(plain, spot)
        if sign and sign.end() <= limit:
            stand_in = chr(_FIRST_STAND_IN + len(on_signs))
            on_signs[stand_in] = symbol(sign[0]), spot.button
            marked, limit = marked[: sign.start()] + stand_in + marked[sign.end() :], sign.start()
        else:
            beside.append(spot.button)
    tree = converted(respelled(marked, numbers)) if marked.strip() else Element("math")
    if tree is None or not _put_signs_back(tree, on_signs):
        shown = (
            typeset(latex, (), numbers, is_display=is_display)
            if on_signs
            else f"<code>{escaped(latex)}</code>"
        )
        return shown + "".join(spot.button() for spot in spots)
    _unstretch(tree)
    space(tree)
    return _Writer(on_signs, is_display).parts(tree) + "".join(button() for button in reversed(beside))


def _sign(latex: str, spot: Spot) -> re.Match[str] | None:
    start, end = spot.start, spot.end
    if stacked := _STACKED.match(latex, start):
        start = end_of_group(latex, stacked.end())
        start += len(latex[start:]) - len(latex[start:].lstrip())
        end = end_of_group(latex, start) if latex.startswith("{", start) else start + 1
    signs = []
    while start < end and (token := _TOKEN.match(latex, start)):
        signs += [token] * (symbol(token[0]) in RELATIONS)
        start = token.end()
    return signs[0] if len(signs) == 1 else None


def _put_signs_back(tree: Element, on_signs: Mapping[str, tuple[str, Button]]) -> bool:
    """False unless each stand-in came through once, and can be seen."""
    found = [letter for letter in tree.iter("mi") if letter.text in on_signs]
    hidden = {letter for phantom in tree.iter("mphantom") for letter in phantom.iter("mi")}
    if sorted(letter.text or "" for letter in found) != sorted(on_signs) or hidden.intersection(found):
        return False
    for letter in found:
        stand_in = letter.text or ""
        letter.tag, letter.text, letter.attrib = "mo", on_signs[stand_in][0], {"mark": stand_in}
    return True


def _unstretch(row: Element) -> None:
    """Brackets around what is not tall become plain ones, which take less room and let the line break."""
    children: list[Element] = []
    for child in row:
        _unstretch(child)
        if child.tag == "mrow" and _has_fences(child) and not any(map(_is_tall, child.iter())):
            for fence in child.iterfind("mo[@fence]"):
                fence.attrib = {"stretchy": "false"}
            children += child if row.tag == "mrow" else [child]
        else:
            children.append(child)
    row[:] = children


def _is_tall(element: Element) -> bool:
    has_scripts_in_script = element.tag in ("msup", "msubsup") and len(element[-1].findall("*/*")) > 1
    return (
        element.tag in _TALL
        or element.text in _LARGE_SIGNS
        or "minsize" in element.attrib
        or has_scripts_in_script
    )


class _Writer:
    def __init__(self, on_signs: Mapping[str, tuple[str, Button]], is_display: bool) -> None:
        self._on_signs = on_signs
        self._is_display = is_display

    def parts(self, tree: Element) -> str:
        row = list(tree)
        while len(row) == 1 and row[0].tag == "mrow" and not _has_fences(row[0]):
            row = list(row[0])
        if not self._is_display and len(_text(row)) <= _SHORT:
            return self._math(row)
        clauses = ["<wbr>".join(map(self._part, clause)) for clause in _clauses(row, self._is_display)]
        if self._is_display:
            return "".join(f'<span class="clause">{clause}</span>' for clause in clauses if clause)
        return "<wbr>".join(clauses)

    def _part(self, part: list[Element]) -> str:
        """Words are set as words, so that they wrap."""
        if len(part) == 1 and part[0].tag == "mtext":
            words = re.sub(r"(?<=\S)\xa0+(?=\S)", " ", part[0].text or "")
            return f'<span class="words">{html.escape(words)}</span>'
        return self._math(part)

    def _math(self, row: list[Element]) -> str:
        style = ' displaystyle="true"' * self._is_display
        return f"<math{style}>{''.join(map(self._written, row))}</math>" if row else ""

    def _written(self, element: Element) -> str:
        if "mark" in element.attrib:
            sign, button = self._on_signs[element.attrib["mark"]]
            return f"<mtext>{button(sign)}</mtext>"
        attributes = "".join(f' {name}="{value}"' for name, value in element.attrib.items())
        inner = html.escape(element.text or "") + "".join(map(self._written, element))
        return f"<{element.tag}{attributes}>{inner}</{element.tag}>"


def _has_fences(row: Element) -> bool:
    """They would not stretch over what they enclose if that were cut into parts."""
    return any(child.get("fence") == "true" for child in row)


def _clauses(row: list[Element], is_display: bool) -> Iterator[list[list[Element]]]:
    """A line breaks between clauses if it can, and else between their parts.

    As in print, a display breaks before a sign, and a formula in the text after it.
    """
    clause: list[list[Element]] = [[]]
    depth, before = 0, Element("mrow")
    for element in row:
        sign = core_of(element if is_display else before).text or ""
        is_after_space = before.tag == "mspace" and before.get("width") in _WIDE_SPACES
        has_operand = bool(_text(clause[-1]))
        is_long = not is_display or len(clause) > 1 or len(_text(clause[0])) > _SHORT_SIDE
        if has_operand and depth <= 0 and ((sign in RELATIONS and is_long) or is_after_space):
            yield clause
            clause = [[]]
        elif clause[-1] and (
            _is_words(element)
            or _is_words(before)
            or (has_operand and (sign in ("+", "−") or (depth <= 0 and sign in BINARY)))
            or (before.text == "," and (depth <= 0 or len(clause[-1]) > _SHORT))
        ):
            clause.append([])
        clause[-1].append(element)
        bracket = core_of(element).text or ""
        depth, before = depth + (bracket in OPENERS) - (bracket in CLOSERS), element
    yield clause


def _text(row: list[Element]) -> str:
    return "".join(text for element in row for text in element.itertext()).strip()


def _is_words(element: Element) -> bool:
    return element.tag == "mtext" and "\xa0" in (element.text or "").strip()
