"""Theorems and verdicts as the output of a notebook's cell, in Markdown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pac_sym.latex import verified_latex
from pac_sym.render.markdown_text import respelled
from pac_sym.terms import Term, eq

if TYPE_CHECKING:
    from pac_sym.record import Record


def theorem_markdown(record: Record) -> str:
    from pac_sym.render.document import compose  # a verdict does without the authoring API
    from pac_sym.render.markdown import Markdown
    from pac_sym.render.options import Options

    document = compose([record], Options())
    (article,) = document.sheets()[0].articles
    writer = Markdown(document)
    title = writer.line(writer.title(article.title))
    return "\n\n".join([f"**Theorem** ({title}).", *writer.blocks(article.statement)])


def verdict_markdown(
    status: str, claim: Term, given: Sequence[Term], point: Mapping[Term, Term], reason: str
) -> str:
    parts = [rf"**{status.capitalize()}:** $\displaystyle {respelled(verified_latex(claim))}$"]
    if given:
        parts.append(f"Given {_listed(given)}.")
    lines = reason.splitlines()
    if point:  # the reason starts with the same point, as text
        parts.append(f"Counterexample: {_listed([eq(name, value) for name, value in point.items()])}.")
        lines = lines[1:]
    return "\n\n".join(filter(None, [*parts, "\n".join(f"    {line}" for line in lines)]))


def _listed(formulas: Sequence[Term]) -> str:
    return ", ".join(f"${respelled(verified_latex(formula))}$" for formula in formulas)
