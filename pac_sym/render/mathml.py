"""The printer's LaTeX as MathML."""

from xml.etree import ElementTree

from pac_sym.latex import ReadBackError
from pac_sym.render.exercises import BLANK_LATEX
from pac_sym.render.reports.mathml import converted
from pac_sym.render.reports.spacing import space

_BLANK_MARK = "BLANK"
_SYNONYMS = {r"\mathord": "", r"\,\|\,": r"\,\parallel\,"}
_SYNONYMS |= {r"\;\middle|\;": r"\mid ", r"\colon": r"\text{:}\;", BLANK_LATEX: rf"\text{{{_BLANK_MARK}}}"}


def mathml(latex: str, is_display: bool = True) -> str:
    for command, synonym in _SYNONYMS.items():
        latex = latex.replace(command, synonym)
    tree = converted(latex)
    if tree is None:
        raise ReadBackError(f"the formula {latex:.200} cannot be turned into MathML")
    tree.set("displaystyle", str(is_display).lower())
    space(tree)
    for text in tree.iter("mtext"):
        if text.text == _BLANK_MARK:
            text.tag, text.text, text.attrib = "mi", "\N{NO-BREAK SPACE}", {"class": "blank"}
    return ElementTree.tostring(tree, encoding="unicode", short_empty_elements=False)
