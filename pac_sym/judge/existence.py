"""That a written term has a value, in words."""

from pac_sym.elaborate.shapes import has_opaque
from pac_sym.latex import to_text
from pac_sym.shapes import is_numeric, offset_of
from pac_sym.terms import ONE, ZERO, Symbol, Term, expect, forall, open_binder

_OF_A_SET = {
    "exists": "{} is not empty",
    "bounded_above": "each supremum or infimum over {} is finite",
    "summable": "each sum over {} converges",
    "countable": "{} is countable",
}


def parts_of(condition: Term, in_use: frozenset[Symbol] = frozenset()) -> list[tuple[Term, Term]]:
    """Each part, bare and under its quantifiers. That a finite sum has a value goes without saying."""
    if condition.op == "and":
        return [pair for inner in condition.args for pair in parts_of(inner, in_use)]
    if condition.op == "forall":
        index, body = open_binder(condition, in_use)
        inside = parts_of(body, in_use | {index})
        return [(part, forall(index, condition.args[0], whole)) for part, whole in inside]
    if condition.op in ("always", "implies"):
        inside = parts_of(condition.args[-1], in_use)
        return [(part, condition.with_args(*condition.args[:-1], whole)) for part, whole in inside]
    is_finite = condition.op == "summable" and condition.args[0].op == "range"
    return [] if is_finite else [(condition, condition)]


def existence_texts(condition: Term) -> list[str]:
    return [existence_text(part) for part, _ in parts_of(condition) if part.symbols or not is_numeric(part)]


def existence_text(part: Term) -> str:
    if part.op in _OF_A_SET:
        return _OF_A_SET[part.op].format("its range" if has_opaque(part.args[0]) else to_text(part.args[0]))
    if has_opaque(part):
        return "the terms that are written have values"
    if part.op == "or":  # for a power: its base is positive, or …
        first = part.args[0]
        while first.op == "or":
            first = first.args[0]
        if first.op == "lt" and first.args[0] == ZERO:
            return f"the power of {to_text(first.args[1])} has a value"
    if part.op == "le" and part.args[0] == ONE:  # for a sum from 1
        limit, offset = offset_of(part.args[1])
        if limit is not None and offset == 1:
            return to_text(limit >= 0)
    return f"{to_text(expect(part.args[0]))} exists" if part.op == "integrable" else to_text(part)
