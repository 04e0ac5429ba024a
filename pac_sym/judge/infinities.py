"""The terms of an inequality that need not be finite, since it holds at once where one of them is +∞."""

from collections.abc import Iterator, Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.judge.effort import LONG_SHOT
from pac_sym.judge.questions import Questions
from pac_sym.terms import Symbol, Term, always, conjunction, forall, open_binder, own_condition

_WORDS = "a supremum, or a mean or a series of what is never negative, may be +∞"


def unless_infinite(goal: Term, facts: Sequence[Fact], questions: Questions) -> list[Fact]:
    """That each such term has a value, with the facts which show that the inequality holds if it has none."""
    if goal.op not in ("le", "lt"):
        return []
    found: list[Fact] = []
    for exists, conditions in _rising(goal.args[1] - goal.args[0], True, goal.symbols):
        if (used := questions.holds(conjunction(conditions), facts, LONG_SHOT.work)) is not None:
            found += [*used, Fact(exists, "written", exists, assuming=(_WORDS,))]
    lower = {exists for exists, _ in _rising(goal.args[1] - goal.args[0], False, goal.symbols)}
    return [] if any(fact.statement in lower for fact in found) else found


def _rising(term: Term, is_up: bool, taken: frozenset[Symbol]) -> Iterator[tuple[Term, list[Term]]]:
    """What keeps the term below +∞, or without `is_up` above −∞; and the signs that this turns on."""
    match term.op, term.args:
        case "add" | "sub", (first, second):
            yield from _rising(first, is_up, taken)
            yield from _rising(second, is_up == (term.op == "add"), taken)
        case "neg", (inner,):
            yield from _rising(inner, not is_up, taken)
        case "mul" | "div", (first, second):
            for part, factor in ((first, second), (second, first))[: 1 + (term.op == "mul")]:
                yield from ((exists, [*signs, factor > 0]) for exists, signs in _rising(part, is_up, taken))
        case "sqrt" | "exp" | "log", (inner,) if is_up:
            yield from _rising(inner, is_up, taken)
        case "pow", (base, exponent) if is_up:
            yield from ((exists, [*signs, exponent > 0]) for exists, signs in _rising(base, is_up, taken))
        case "sup", _ if is_up:
            yield Term("bounded_above", term.args), []
        case "expect", (value,) if is_up:
            yield own_condition(term), [always(value >= 0, term.data)]
        case "sum", (domain, _):
            index, body = open_binder(term, taken)
            if domain.op == "range":
                for exists, signs in _rising(body, is_up, taken | {index}):
                    yield forall(index, domain, exists), [forall(index, domain, sign) for sign in signs]
            elif is_up:
                yield own_condition(term), [forall(index, domain, body >= 0)]
