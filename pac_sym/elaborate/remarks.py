"""Unread words that may give the signs of a formula another meaning."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pac_sym.elaborate.clauses import Clause
from pac_sym.elaborate.lexicon import Word
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.text import Passage

_SIGNS = re.compile(r"[-+/*<=e]|\\(?:cdot|times|leq?|pi|Pr)|(?:\\math\w+\s*\{?)?[EP]\}?")
_PLACEHOLDER = re.compile(
    r"\\cdot\s*,\s*\\cdot\s*\\rangle|^(?:\\left)?(?:\||\[|\\lvert|\\lfloor|\\lceil|\\\{)\s*(?:\\,)?\\cdot(?!s)"
    r"|^\[\s*[xyt]\s*\](?:\s*:?=|$)"
)
_FINITE_RING = re.compile(r"\\mathbb\s*\{?[ZF]\}?_\{?[\dpq]")
_WITH_INFINITY = r"[^=<>]*(?:\\infty\s*(?:\\right)?(?:\]|\\\})|\[\s*-\s*\\infty)"
_COMPLEX = re.compile(r"\\mathbb\s*\{?C\b")
_BUILT_IN = re.compile(
    r"^\s*(?:I\s*$|[PE]\s*[(\[]|[a-z]'+\s*$)"
    r"|\\(?:operatorname|times|ast|star|circ|binom|langle|nabla|det|top|bar|overline|lfloor|lceil)(?![a-z])"
)
_OPERATORS = ("add", "sub", "mul", "div", "pow", "abs", "card", "floor", "ceil", "sqrt")
_BARE_RELATION = re.compile(r"[a-zA-Z]\s*(?:[=<>]|\\[lg]eq?)\s*[a-zA-Z0]")
_MARK = re.compile(r"\\[a-zA-Z]+|\\\||[-+*/^|\[]|(?<![a-zA-Z])(?:[eEIP]|tr|Var)(?![a-zA-Z])")
_NO_MARK = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|math\w+|operatorname|cdot)$")
# With one of these, a letter names another thing, as x′, x̄ and Aᶜ do.
_NAMING_MARK = re.compile(r"'|\\(?:bar|overline|hat|prime)|\^\W*(?:mathrm\W)?c\b")
_MOST_OPERANDS = 2  # a longer formula is used, and not explained


def is_about_notation(passage: Passage, clause: Clause, notation: Notation) -> bool:
    may_explain = not clause.is_neutral or clause.has("be") or clause.mode in ("define", "let")
    return (
        (clause.has("notation") and not passage.is_neutral)
        or (may_explain and _explains_a_sign(clause, notation))
        or _explains_a_relation(passage, clause)
        or any(map(_may_be_infinite, clause.slots))
        or _names_a_system(clause)
        or (not clause.is_neutral and any(_redefines(clause, slot) for slot in clause.slots))
    )


def is_in_a_finite_ring(clause: Clause) -> bool:
    return any(_FINITE_RING.match(slot.formula.text) for slot in clause.slots)


def explained_in(passage: Passage, clause: Clause) -> Iterator[frozenset[str]]:
    """The marks of the sign, if a remark on notation says what one is, as "[x] is the integer part" does."""
    for slot in clause.slots[:1] if not clause.is_neutral and clause.mode != "because" else ():
        text, after = slot.formula.text, clause.tokens[clause.tokens.index(slot) + 1 :]
        is_subject = bool(after) and (clause.mode == "define" or is_word(after[0], "be"))
        marks = marks_in(text)
        is_pattern = len(re.findall(r"\w", _MARK.sub("", text))) <= _MOST_OPERANDS and len(marks) <= 2
        is_as_usual = _NAMING_MARK.search(text) or (passage.has("chance") and "P" in marks)
        if marks and is_subject and is_pattern and not slot.has_relation and not is_as_usual:
            yield marks


def marks_in(latex: str) -> frozenset[str]:
    return frozenset(mark for mark in _MARK.findall(latex) if not _NO_MARK.match(mark))


def _explains_a_sign(clause: Clause, notation: Notation) -> bool:
    """As "|M| is the determinant" and "f² is an iterate" do, and any words about a bare +, π or P."""
    first = clause.tokens[0] if clause.tokens else None
    statements = (
        notation.readings[first.index].statements
        if isinstance(first, Slot) and not first.has_relation
        else ()
    )
    terms = (s.term for s in statements if s.term is not None and s.term.op in _OPERATORS)
    is_operation = any(
        all(arg.op == "symbol" for arg in term.args)
        or (term.op == "pow" and term.args[0].op == "symbol" and notation.is_called(term.args[0].data))
        for term in terms
    )
    texts = [slot.formula.text.strip() for slot in clause.slots]
    is_an_array = clause.has("matrix", "vector") and all(map(str.isalpha, texts))
    is_a_sign = any(_SIGNS.fullmatch(text) or _PLACEHOLDER.search(text) for text in texts)
    return is_operation or (is_a_sign and not is_an_array)


def _may_be_infinite(slot: Slot) -> bool:
    """Whether it is a range that includes ∞, or puts a name or the values of a map in one."""
    start = r"\\in(?![a-z])" if slot.has_relation else r"(?:^\s*(?:\\left)?[\[(]|\\to(?![a-z]))"
    return re.search(start + _WITH_INFINITY, slot.formula.text) is not None


def _redefines(clause: Clause, slot: Slot) -> bool:
    """Whether the words may say what a piece of notation is, which has a meaning of its own here."""
    following = clause.tokens[clause.tokens.index(slot) + 1 :][:1]
    is_subject = any(is_word(token, "be") for token in following) or clause.tokens[-1] is slot
    text = slot.formula.text
    return not slot.has_relation and bool(_COMPLEX.search(text) or (is_subject and _BUILT_IN.search(text)))


def _names_a_system(clause: Clause) -> bool:
    """As "interval arithmetic" and "nombres duaux" do: a word that is not known says which it is."""
    return any(
        is_word(noun, "system") and isinstance(other, Word) and not other.classes
        for pair in pairwise(clause.tokens)
        for noun, other in (pair, pair[::-1])
    )


def _explains_a_relation(passage: Passage, clause: Clause) -> bool:
    """As "we write a = b when …" and "A ≥ 0 means …" do."""
    following = passage.clauses[passage.clauses.index(clause) + 1 :][:1]
    if not any(_BARE_RELATION.fullmatch(slot.formula.text.strip()) for slot in clause.relations):
        return False
    return any(
        each.opener is not None and "explaining" in each.opener
        for last in following
        if not last.joint
        for each in (last, *[clause] * (last.mode in ("case", "iff")))
    )
