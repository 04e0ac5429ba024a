"""Proofs with numbered blanks, and the same proofs with the blanks filled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from pac_sym.render.blocks import Article, Block, Line, Row, Rows
from pac_sym.render.language import Language
from pac_sym.terms import Symbol, Term

# A blank is a symbol with a sign of its own, so the formula around it is read back like any other.
_BLANK = Symbol("BLANK")()
BLANK_LATEX = r"\underline{" + r"\qquad" * 6 + "}"
BLANK_SIGNS = {r"\mathrm{BLANK}": BLANK_LATEX}, {r"\mathrm{BLANK}": "_" * 12}
_GOALS = ("conclude", "dominate")


def posed(body: Sequence[Block | Article], language: Language, is_solved: bool) -> Iterator[Block | Article]:
    marks = (f"[{number}]" for number in count(1))
    for part in body:
        if isinstance(part, Article):
            proof = (
                _display(block, marks, language, is_solved)
                if isinstance(block, Rows) and block.kind
                else block
                for block in part.proof
            )
            part = replace(part, proof=tuple(proof))
        yield part


def _display(block: Rows, marks: Iterator[str], language: Language, is_solved: bool) -> Rows:
    """A step keeps its reason as a hint. One that is a goal keeps its formula, and loses its reason."""
    rows = []
    for position, row in enumerate(block.rows):
        ends_chain = block.is_chain and 0 < position == len(block.rows) - 1
        blanked = None if ends_chain or block.kind in _GOALS else _without_last_side(row.formula)
        reason: Line = row.reason
        if blanked is None:
            reason = (reason or language.say("algebra")) if is_solved else language.say("why")
        formula = row.formula if blanked is None or is_solved else blanked
        if block.is_chain and position and not is_solved:
            formula = _with_side(formula, 0)
        mark = next(marks)
        rows.append(Row(formula, (f"{mark} ", *reason) if reason else (mark,), row.tag, row.note * is_solved))
    return replace(block, rows=tuple(rows))


def _without_last_side(formula: Term) -> Term | None:
    if formula.op in ("implies", "iff"):
        last = _without_last_side(formula.args[1])
        return None if last is None else formula.with_args(formula.args[0], last)

    return _with_side(formula, 1) if formula.op in ("eq", "le", "lt") else None


def _with_side(relation: Term, side: int) -> Term:
    """With a blank for the left (0) or the right (1) side, as it is displayed."""
    is_reversed = relation.op != "eq" and relation.style == "reversed"
    first, second = relation.args
    return relation.with_args(first, _BLANK) if side != is_reversed else relation.with_args(_BLANK, second)
