"""A LaTeX package with a macro for each title, statement, conclusion, bound and proof."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from pac_sym.errors import InputError
from pac_sym.export.closed_forms import closed_forms
from pac_sym.export.formulas import bound_of, conclusion
from pac_sym.numeric.guarantee import part_letter
from pac_sym.record import Record
from pac_sym.render import fonts
from pac_sym.render.document import compose
from pac_sym.render.latex import EQUATIONS, Hosted
from pac_sym.render.options import Options

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_HEADER = r"""% Verified theorems, written by `pac-sym export`. Do not edit: export them again.
% Put a ...Statement in your own theorem environment, and a ...Proof in your own proof.
\NeedsTeXFormat{LaTeX2e}
\RequirePackage{amsmath,amssymb}
"""
_LOOSE = r"\begingroup\sloppy\emergencystretch=12em \allowdisplaybreaks"


class _Macros(Hosted):
    """Of one theorem. The paper numbers its theorems itself, so this one cites others by their titles."""

    def __init__(self, record: Record, options: Options, room: float) -> None:
        super().__init__(compose([record], options))
        self.record, self.room = record, room

    def whole(self) -> str:
        stem, gaps = _stem(self.record.name), len(self.record.gaps)
        caveat = f": it assumes {gaps} unproved statement{'s' * (gaps > 1)}" if gaps else ""
        macros = [f"\\newcommand{{\\{stem}{name}}}{{{body}}}" for name, body in self._bodies()]
        return "\n".join([f"% {stem}{caveat}", *macros, ""])

    def _bodies(self) -> Iterator[tuple[str, str]]:
        record, notation = self.record, self.document.notation
        (article,) = self.document.sheets()[0].articles
        yield "Title", self.text(article.title)
        formulas = {"Conclusion": conclusion(record)}
        if len(record.conclusions) > 1:
            letters = map(part_letter, range(len(record.conclusions)))
            formulas |= {f"Conclusion{letter.upper()}": conclusion(record, letter) for letter in letters}
        seen: Counter[str] = Counter()
        for form in closed_forms(record):
            label = form.guarantee.label.upper()
            formulas[f"Bound{label}{'X' * seen[label]}"] = bound_of(form)
            seen[label] += 1
        for name, term in formulas.items():
            yield name, f"\\ensuremath{{{notation.latex(term)}}}"
        for name, blocks in (("Statement", article.statement), ("Proof", article.proof)):
            yield name, f"%\n{_LOOSE}\n{self.blocks(blocks, self.room)}%\n\\endgroup"


def _stem(name: str) -> str:
    """The name of a macro has Latin letters only: lemma-2 gives LemmaTwo."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall("[A-Za-z]+|[0-9]", plain)
    if not words:
        raise InputError(f"a macro cannot be named after {name}: give the file a name in Latin letters")
    return "".join(_DIGITS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words)


def package(records: Sequence[Record], options: Options, room: float) -> str:
    for stem, count in Counter(_stem(record.name) for record in records).items():
        if count > 1:
            raise InputError(f"two theorems would get the macro \\{stem}Statement: rename one of the files")
    body = "\n".join([EQUATIONS, *(_Macros(record, options, room).whole() for record in records)])
    if not fonts.needs_xelatex(body):
        return f"{_HEADER}\n{body}"
    definitions, body = fonts.with_fonts(body)
    return f"{_HEADER}\\RequirePackage{{fontspec}} % needs XeLaTeX\n{definitions}\n{body}"
