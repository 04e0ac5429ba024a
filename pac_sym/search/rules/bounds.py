"""Guessing fixed bounds on a variable. They are then proved like any side condition."""

from functools import reduce

from pac_sym.search.goal import Goal
from pac_sym.terms import ONE, ZERO, Sources, Symbol, Term, exp, integer_literal, node, shared

Range = tuple[Term, Term]


def guess_range(
    goal: Goal, term: Term, over: Sources, indices: frozenset[Symbol] = frozenset()
) -> Range | None:
    """The bounds depend neither on the sources `over` nor on the indices."""
    if not shared(term.sources, over) and indices.isdisjoint(term.symbols):
        return term, term
    if term.op == "indicator":
        return ZERO, ONE
    if stated := _stated_range(goal, term, over, indices):
        return stated
    if term.op not in ("add", "sub", "neg", "mul", "div", "exp", "abs", "pow", "min", "max"):
        return None
    ranges = [ends for arg in term.args if (ends := guess_range(goal, arg, over, indices))]
    if len(ranges) < len(term.args):
        return None
    (low, high), (other_low, other_high) = ranges[0], ranges[-1]
    size = node("max", node("abs", low), node("abs", high))
    match term.op:
        case "add" | "min" | "max":
            return term.with_args(low, other_low), term.with_args(high, other_high)
        case "sub":
            return low - other_high, high - other_low
        case "neg":
            return -high, -low
        case "exp":
            return exp(low), exp(high)
        case "abs":
            return ZERO, size
        case "pow":
            return (-(size**n), size**n) if (n := integer_literal(term.args[1]) or 0) > 0 else None
    corners = list(dict.fromkeys(term.with_args(a, b) for a in ranges[0] for b in ranges[1]))
    return reduce(lambda a, b: node("min", a, b), corners), reduce(lambda a, b: node("max", a, b), corners)


def _stated_range(goal: Goal, term: Term, over: Sources, indices: frozenset[Symbol]) -> Range | None:
    """From facts such as a ≤ X ≤ b or X ∈ {0, 1}."""
    near = goal.at(term)
    lows: list[Term] = []
    highs: list[Term] = []
    values: list[Term] = []
    for statement in near.view.facts:
        for relation in statement.subterms():
            if relation.op not in ("le", "lt", "eq") or relation.loose:
                continue
            for position, side in enumerate(relation.args):
                other = relation.args[1 - position]
                if shared(other.sources, over) or indices & other.symbols:
                    continue
                if side == term:
                    (values if relation.op == "eq" else lows if position else highs).append(other)
                elif side == node("abs", term) and position == 0:
                    lows.append(-other)
                    highs.append(other)
    if lows and highs:
        return lows[0], highs[0]
    literals = sorted(
        (value for value in values if integer_literal(value) is not None),
        key=lambda v: integer_literal(v) or 0,
    )
    return (literals[0], literals[-1]) if literals else None
