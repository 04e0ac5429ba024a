"""Spaces MathML as TeX would. latex2mathml leaves much of that undone."""

from xml.etree.ElementTree import Element

from latex2mathml.symbols_parser import convert_symbol

RELATIONS = set("=<>≤≥≠∈∉∋⊆⊂⊇⊃⊊⊈⟂⩽⩾≦≧∣:≔≕≜≝≐≡≈≃≅∼≍∝≪≫≲≳≺≻⪯⪰≼≽≰≱≮≯≢≁⊄⟹⟸⟺⇒⇐⇔↦→←↔⟶⟵⟷⟼")
BINARY = set("+−·⋅∧∨×±∓∪∩∖⧵∘⊕⊗⊙÷")
OPENERS = set("([{⌊⌈⟨")
CLOSERS = set(")]}⌋⌉⟩")
_WITH_LIMITS = {*"∑∏⋃⋂⋀⋁⨁⨂", "sup", "inf", "max", "min", "lim"}
_SCRIPTED = {"msub": "munder", "msubsup": "munderover", "msup": "mover"}
_THIN, _MEDIUM, _THICK = "0.17em", "0.22em", "0.28em"


def space(tree: Element) -> None:
    for sign in tree.iter("mo"):
        # After \bigl and the like, latex2mathml leaves a command as it is.
        if sign.text and sign.text[0] == "\\" and (code := convert_symbol(sign.text)):
            sign.text = chr(int(code, 16))
    _space(tree, in_script=False)


def _space(element: Element, in_script: bool) -> None:
    if element.tag in _SCRIPTED:
        _mend_scripts(element)
    if element.tag in ("mrow", "msqrt", "mtd", "mstyle"):
        _space_row(list(element), in_script)
    for position, child in enumerate(element):
        is_script = position > 0 and element.tag in (*_SCRIPTED, *_SCRIPTED.values())
        _space(child, in_script or is_script)


def _mend_scripts(element: Element) -> None:
    base, *scripts = element
    if base.text in _WITH_LIMITS or base.get("movablelimits") == "true":
        element.tag = _SCRIPTED[element.tag]
        base.set("movablelimits", "true")
    elif element.tag != "msub" and set("".join(scripts[-1].itertext())) <= set("′″‴"):
        # The font's prime is raised already.
        element.remove(scripts[-1])
        element.tag = "msub" if scripts[1:] else "mrow"
        element[0] = Element("mrow")
        element[0].extend([base, scripts[-1]])


def _space_row(row: list[Element], in_script: bool) -> None:
    cores = list(map(core_of, row))
    signs = [core.text or "" if core.tag in ("mo", "mi") else "" for core in cores]
    after_operand = in_bars = False
    for core, sign, following in zip(cores, signs, [*signs[1:], ""], strict=False):
        is_operator = core.tag == "mo" and (sign.isalpha() or sign in (*_WITH_LIMITS, "∫"))
        left = right = "0"
        if sign in RELATIONS:
            left = right = "0" if in_script else "0.5em" if sign in "⟹⟺" else _THICK
        elif sign in BINARY:
            left = right = _MEDIUM if after_operand and not in_script else "0"
        elif sign in (",", "…") and not in_script:
            right = _THIN
        elif is_operator:
            left = _THIN if after_operand else "0"
            right = "0" if following in OPENERS | CLOSERS | {","} and sign not in _WITH_LIMITS else _THIN
        if core.tag == "mo" or sign in RELATIONS | BINARY:
            core.tag = "mo"
            core.attrib |= {"lspace": left, "rspace": right}
        if sign in ("|", "‖"):
            in_bars = not in_bars
            core.attrib.setdefault("stretchy", str("minsize" in core.attrib).lower())
        opens = sign in RELATIONS | BINARY | OPENERS | {","} or (sign in ("|", "‖") and in_bars)
        after_operand = not (opens or is_operator)


def core_of(element: Element) -> Element:
    """The sign that decides the spacing of a sum with its limits, or of = with a letter above it."""
    while len(element) and (
        element.tag in (*_SCRIPTED, *_SCRIPTED.values()) or (element.tag == "mrow" and len(element) == 1)
    ):
        element = element[0]
    return element
