"""Where an edit of a term lies in the author's text, and the mended step in LaTeX."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_opaque
from pac_sym.errors import InputError
from pac_sym.judge.edits import Edit, Path
from pac_sym.judge.findings import Culprit
from pac_sym.latex import to_latex
from pac_sym.latex.dimensions import dimension_of
from pac_sym.reading.formulas.reading_types import OPAQUE, is_opaque
from pac_sym.reading.formulas.sides import Side, balanced_source, position_in
from pac_sym.terms import BINDERS, PROBABILISTIC, Symbol, Term

_BETWEEN = {"add": "+", "sub": "-", "pow": "^", "eq": "=", "le": "<", "lt": "<"}
_BEFORE = {
    "neg": "-",
    "div": "frac",
    "expect": "E",
    "expect_given": "E",
    "pr": "Pr",
    "pr_given": "Pr",
    "integral": "int",
}
_BEFORE |= {op: op for op in ("sqrt", "log", "sum", "prod", "sup", "min", "max", "pi")} | {
    "binomial": "binom"
}
_LABELS = {"ln": "log", r"\mathbb{E}": "E", "le": "<", "ge": "<", ">": "<", "P": "Pr"}
_UNWRITTEN = frozenset("{}()[]_,.")
_OPPOSITE = {"+": "-", "-": "+", "<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_LAST_SIGN = re.compile(r"(\\[lg]e(?:q|qslant)?|[<>=≤≥])[\s&]*\Z")
_SIGNS = {"le": (r"\le", r"\ge"), "lt": ("<", ">")}
_NAMED = ("sin", "cos", "tan", "sign", "erf", "det", "KL")

Span = tuple[str, int, int]  # a label, and where its token starts and ends


def latex_of(statement: Term) -> str | None:
    """None if it has notation that only the author's text can spell."""
    named = (
        p for p in statement.subterms() if p.op == "symbol" and p.data.name.removesuffix(OPAQUE) in _NAMED
    )
    for symbol in {part.data for part in named}:
        statement = _renamed(statement, symbol)
    drawn = (source for part in statement.subterms() if part.op in PROBABILISTIC for source in part.data)
    try:
        return (
            None if has_opaque(statement) or any("∼" in source for source in drawn) else to_latex(statement)
        )
    except InputError:
        return None


def _renamed(term: Term, symbol: Symbol) -> Term:
    args = tuple(_renamed(arg, symbol) for arg in term.args) if symbol in term.symbols else term.args
    if term.data == symbol:
        return Symbol(symbol.name.removesuffix(OPAQUE), symbol.sort, symbol.arity)(*args)
    return term.with_args(*args)


def culprit_of(step: Obligation, edit: Edit) -> tuple[Culprit | None, str | None]:
    """The tokens, if they can be told; and the step's source with them replaced, if that is all it takes."""
    if len(step.written) != 2:
        return None, None
    if not edit.spot.path:  # the step's own sign
        left, right = (side.source for side in step.written)
        sign = _SIGNS[edit.new.op][edit.new.style == "reversed"]
        return _own_sign(step.written[1], sign), f"{left} {sign} {right}"
    side, spot = step.written[edit.spot.side], edit.spot
    leaves = list(_leaves(*spot.whole_side, ()))
    spans = spans_of(side)
    blocks = SequenceMatcher(
        None, [label for label, _ in leaves], [s[0] for s in spans], False
    ).get_matching_blocks()
    placed = [(leaves[a + k][1], spans[b + k]) for a, b, size in blocks for k in range(size)]
    paths = [spot.path, (*spot.path, 1)] if edit.description == "a square removed" else [spot.path]
    own = [span for path, span in placed if path in paths]
    replacement = _replacement(edit, side, own) if own else None
    chosen = (
        own
        if replacement is not None
        else [span for path, span in placed if path[: len(spot.path)] == spot.path]
    )
    if not chosen:
        return None, None
    text, start, end = side.formula.text, min(span[1] for span in chosen), max(span[2] for span in chosen)
    start, end = _with_its_brackets(text, start, end)
    replacement = None if edit.is_throughout else replacement  # the other copies would have to change too
    found = Culprit(
        position_in(side.formula, start), position_in(side.formula, end - 1), text[start:end], replacement
    )
    if replacement is None:
        return found, None
    first, last = min(t.start for t in side.tokens), max(t.end for t in side.tokens)
    mended = balanced_source(
        text[:start] + replacement + text[end:], first, last + len(replacement) - (end - start)
    )
    before, _, after = (
        step.source.rpartition(side.source) if spot.side else step.source.partition(side.source)
    )
    return found, before + mended + after


def _own_sign(right: Side, mended: str) -> Culprit | None:
    """The relation sign before this side."""
    formula = right.formula
    if not right.tokens or not (found := _LAST_SIGN.search(formula.text[: right.tokens[0].start])):
        return None
    return Culprit(
        position_in(formula, found.start()), position_in(formula, found.end(1) - 1), found[1], mended
    )


def _with_its_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, widened over the brackets next to it that it leaves unmatched."""

    def excess() -> int:
        return sum((char in "{[(") - (char in "}])") for char in text[start:end])

    while excess() > 0 and (closing := re.match(r"\s*(\\right)?[}\])]", text[end:])):
        end += closing.end()
    while excess() < 0 and (opening := re.search(r"(\\left)?[{\[(]\s*$", text[:start])):
        start = opening.start()
    return start, end


def _replacement(edit: Edit, side: Side, own: Sequence[Span]) -> str | None:
    old, new, written = edit.spot.term, edit.new, side.formula.text[own[0][1] : own[0][2]]
    if old.op == new.op == "num":
        return str(new.data) if new.data < 10 or len(written) > 1 else f"{{{new.data}}}"
    if {old.op, new.op} == {"add", "sub"} and old.args == new.args:
        return _OPPOSITE.get(written)
    if edit.kind == "direction":
        return _OPPOSITE.get(written.removesuffix("slant").removesuffix("q"))
    is_dropped = old.args[:1] == (new,) and (old.op, len(own)) in (("neg", 1), ("pow", 2))
    return "" if is_dropped else None


def spans_of(side: Side) -> list[Span]:
    """The tokens that a term shows too, with the digits of a numeral as one."""
    spans: list[Span] = []
    for token in side.tokens:
        label = _LABELS.get(token.value, token.value.lstrip("\\"))
        is_run = (
            bool(spans) and token.kind == "digit" and spans[-1][0].isdigit() and spans[-1][2] == token.start
        )
        if is_run and side.formula.text[: spans[-1][1]].rstrip()[-1:] not in (
            "^",
            "_",
            "c",
        ):  # x^23 and \frac12
            spans[-1] = (spans[-1][0] + label, spans[-1][1], token.end)
        elif label not in _UNWRITTEN:
            spans.append((label, token.start, token.end))
    return spans


def _leaves(term: Term, path: Path, binders: tuple[Term, ...]) -> Iterator[tuple[str, Path]]:
    """The labels of a term in the order in which it is written."""
    is_hidden = term.op in BINDERS and dimension_of(term.args[0]) is not None
    between = "/" if term.style == "slash" else _BETWEEN.get(term.op)
    if term.op == "num":
        yield str(term.data), path
    elif term.op == "bound":
        binder = binders[-1 - term.data] if term.data < len(binders) else None
        yield from (
            [(binder.style.partition("_")[0], path)]
            if binder is not None and dimension_of(binder.args[0]) is None
            else ()
        )
    elif term.op == "symbol":
        name = term.data.name.partition("_")[0]
        yield from [(_LABELS.get(name, name), path)] if not is_opaque(term.data) or name in _NAMED else ()
    elif term.op in _BEFORE and not is_hidden and not between:
        yield _BEFORE[term.op], path
        yield from [(term.style.partition("_")[0], path)] if term.op in ("sum", "prod", "sup") else ()
    positions = range(len(term.args))
    for count, position in enumerate(positions[::-1] if term.style == "reversed" else positions[is_hidden:]):
        yield from [(between, path)] if count and between else ()
        inner = (*binders, term) if term.op in BINDERS and position else binders
        yield from _leaves(term.args[position], (*path, position), inner)
