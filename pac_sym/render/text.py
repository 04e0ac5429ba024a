"""Plain text, for a terminal."""

import textwrap
from collections.abc import Sequence
from itertools import count

from pac_sym.derive._record import Record
from pac_sym.latex import relation_parts, to_text, verified_latex
from pac_sym.render.blocks import Block, Items, Line, Paragraph, Rows
from pac_sym.render.foundations import foundations
from pac_sym.render.proof import article
from pac_sym.terms import Term

_COLUMNS = 100
_UNBREAKABLE = "\N{NO-BREAK SPACE}"


def document(records: Sequence[Record]) -> str:
    numbers = map(str, count(1))
    lines: list[str] = []
    for page in (article(record, numbers) for record in records):
        lines += [
            f"Theorem ({page.title}).",
            *_blocks(page.statement, ""),
            "",
            "Proof.",
            *_blocks(page.proof, ""),
            "",
        ]
    lines += ["What this rests on.", *_blocks(foundations(records), "")]
    return "\n".join(lines) + "\n"


def _formula(term: Term) -> str:
    verified_latex(term)  # so that names which cannot be told apart are refused in every format
    return to_text(term)


def _words(line: Line) -> str:
    return "".join(
        piece if isinstance(piece, str) else _formula(piece).replace(" ", _UNBREAKABLE) for piece in line
    )


def _blocks(blocks: Sequence[Block], indent: str) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        match block:
            case Paragraph():
                text = f"{block.heading} {_words(block.words)}".strip()
                wrapped = textwrap.wrap(
                    text, _COLUMNS - len(indent), break_long_words=False, break_on_hyphens=False
                )
                lines += [""] * (block.is_new and bool(lines)) + [indent + line for line in wrapped]
            case Rows():
                lines += _rows(block, indent + "    ")
            case Items():
                for label, content in block.items:
                    marker = f"{indent}  {label or '-'} "
                    first, *rest = _blocks(content, " " * len(marker))
                    lines += [marker + first.lstrip(), *rest]
    return [line.replace(_UNBREAKABLE, " ") for line in lines]


def _rows(block: Rows, indent: str) -> list[str]:
    formulas = [_formula(row.formula) for row in block.rows]
    lines = []
    if block.is_chain and len(formulas) > 1:
        lefts = [to_text(parts[0]) for row in block.rows if (parts := relation_parts(row.formula))]
        lines = [indent + lefts[0]]
        formulas = [
            f"  {formula.removeprefix(left).strip()}" for formula, left in zip(formulas, lefts, strict=True)
        ]
    for formula, row in zip(formulas, block.rows, strict=True):
        reason = f"[{_words(row.reason)}]" if row.reason else ""
        lines.append("   ".join(filter(None, [indent + formula, reason, row.tag])))
    return lines
