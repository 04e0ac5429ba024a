"""Term → LaTeX that needs only amsmath and amssymb."""

import re
from dataclasses import replace

from pac_sym.latex.layout import BREAK, Layout, Level, Printed
from pac_sym.latex.names import checked_spelling
from pac_sym.latex.tokens import is_product_of_letters
from pac_sym.terms import Term

_LAST_LETTERS = re.compile(r"(\\?)([A-Za-z]+)$")
_FIRST_LETTERS = re.compile(r"[A-Za-z]+")
_ENDS_IN_WORD = re.compile(r"\\mathrm\{\w+\}'*$")
_ENDS_IN_SCRIPT = re.compile(r"[_^]\w$")
_OPERATORS = (r"\ln", r"\log", r"\exp", r"\min", r"\max", r"\cosh", r"\sinh", r"\tanh", r"\Pr")
_BRACKETS = ("(", r"\left(")


def to_latex(term: Term) -> str:
    return "".join(latex_pieces(term))


def latex_pieces(term: Term) -> list[str]:
    """`to_latex(term)`, cut before each operator, relation and connective that is outside all brackets."""
    return _Latex(term).show(term).text.split(BREAK)


class _Latex(Layout):
    def sign(self, latex: str) -> str:
        return latex

    def words(self, text: str) -> str:
        return rf" \text{{ {text}}}"

    def name(self, name: str, index: str = "") -> Printed:
        return Printed(checked_spelling(name).latex(index), applicable=self.takes_brackets(name))

    def script(self, mark: str, text: str) -> str:
        return mark + text if len(text) == 1 else f"{mark}{{{text}}}"

    def limit(self, text: str) -> str:
        return f"^{{{text}}}"

    def fenced(self, left: str, inner: Printed, right: str) -> Printed:
        text = inner.text.replace(BREAK, "")
        if inner.tall:
            left, right = rf"\left{left}", rf"\right{right}"
            text = text if r"\mid" not in text else _with_tall_bar(text)
        elif left == "|" and ("|" in text or r"\lvert" in text):
            left, right = (r"\lvert", r"\rvert") if self.in_script else (r"\bigl|", r"\bigr|")
        elif left == "|" and (inner.signed or text.startswith(_OPERATORS)):
            left, right = r"\lvert", r"\rvert"  # after a plain bar, TeX spaces a minus as a subtraction
        return Printed(self.joined(left, text) + right, tall=inner.tall)

    def regrouped(self, product: Printed) -> Printed:
        # Braces print as nothing, and keep a(bc) apart from (ab)c for the parser.
        if product.text.startswith((r"\sum", r"\prod", r"\sup")):
            return product
        return replace(product, text=f"{{{product.text.replace(BREAK, '')}}}")

    def side_by_side(self, left: Printed, right: Printed) -> str | None:
        start, end = right.text.lstrip("{"), left.text.rstrip("}")
        is_operator = start.startswith(_OPERATORS)
        if (
            start[0].isdigit()
            or (start.startswith(r"\mathbf{1}") and end[-1].isdigit())
            or (left.open_ended and not right.text.startswith((r"\ln", r"\log")))
            or (left.applicable and start.startswith(_BRACKETS))
            or (start.startswith(r"\frac") and (end[-1].isdigit() or r"\frac" in left.text))
        ):
            return None
        if is_operator or (_ENDS_IN_SCRIPT.search(left.text) and start[0].isalpha()):
            return f"{left.text} {right.text}"
        if start.startswith(r"\mathrm") or (
            _ENDS_IN_WORD.search(left.text) and not start.startswith(_BRACKETS)
        ):
            return rf"{left.text}\,{right.text}"
        last, first = _LAST_LETTERS.search(left.text), _FIRST_LETTERS.match(right.text)
        if last and first and (last[1] or not is_product_of_letters(last[2] + first[0])):
            return f"{left.text} {right.text}"
        return left.text + right.text

    def fraction(self, term: Term) -> Printed:
        return Printed(
            rf"\frac{self.argument(term.args[0])}{self.argument(term.args[1])}", Level.FUNCTION, True
        )

    def binomial(self, n: Term, k: Term) -> Printed:
        return Printed(rf"\binom{self.argument(n)}{self.argument(k)}", tall=not self.in_script)

    def raised(self, base: Printed, exponent: Printed) -> Printed:
        text = f"{{{base.text}}}" if _has_superscript(base.text) else base.text
        return Printed(text + self.script("^", exponent.text), Level.FUNCTION, base.tall)

    def root(self, radicand: Term, degree: Term | None) -> Printed:
        inner = self.show(radicand)
        index = "" if degree is None else self.small(degree).text
        index = f"[{{{index}}}]" if "]" in index else f"[{index}]" if index else ""
        return Printed(rf"\sqrt{index}{{{inner.text.replace(BREAK, '')}}}", Level.FUNCTION, inner.tall)

    def argument(self, term: Term) -> str:
        return f"{{{self.show(term).text.replace(BREAK, '')}}}"


def _outermost(text: str) -> str:
    """The text with whatever is inside braces or brackets blanked out."""
    kept, depth = [], 0
    for char in text:
        depth -= char in "})]"
        kept.append(" " if depth else char)
        depth += char in "{(["
    return "".join(kept)


def _has_superscript(base: str) -> bool:
    """Whether TeX would call one more exponent a double superscript, as after h^* or h'_S."""
    outer = _outermost(base)
    return not outer.endswith((")", "]", "|", "vert", "floor", "ceil")) and ("^" in outer or "'_" in outer)


def _with_tall_bar(text: str) -> str:
    """Let the bar of a conditional probability grow with the brackets around it."""
    at = _outermost(text).find(r" \mid ")
    return text if at < 0 else text[:at] + r" \;\middle|\; " + text[at + len(r" \mid ") :]
