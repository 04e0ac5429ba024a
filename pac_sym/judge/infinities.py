"""Terms that are infinite, or may be. The kernel's terms are all real numbers."""

from collections.abc import Iterable, Iterator, Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import subterms_of
from pac_sym.judge.proving import conditions_of, is_existence
from pac_sym.judge.questions import Questions
from pac_sym.reading.formulas.opaque import opaque, opaque_name
from pac_sym.terms import Term, up_to_infinity

INFINITY = opaque("infinity")
_WORK = 300


def infinite_terms(facts: Iterable[Fact]) -> set[Term]:
    """With the names and the terms that equations tie to them."""
    said = [fact.said for fact in facts]
    found = {term for statement in said for term in _not_below_infinity(statement)}
    equations = [statement.args for statement in said if found and statement.op == "eq"]
    for sides in (*equations, *reversed(equations)):
        found.update(b for a, b in (sides, sides[::-1]) if b.symbols and has_any(a, found))
    return found


def has_any(statement: Term, terms: set[Term]) -> bool:
    return bool(terms) and not terms.isdisjoint(subterms_of(statement))


def with_infinity(step: Obligation, facts: Sequence[Fact], questions: Questions) -> list[Fact] | None:
    """The facts from which the step follows even where a side is +∞, if a search finds that it does."""
    goal, stated = step.goal(), {fact.statement for fact in facts}
    is_left_real = goal.op == "le" and all(
        c in stated or not is_existence(c) for c in conditions_of(goal.args[0])
    )
    if (statement := up_to_infinity(goal, is_left_real)) is None:
        return None
    attempt = questions.prove(statement, facts, _WORK, may_grant=False)
    return [facts[k] for k in attempt.used] if attempt.is_proved and not attempt.unsaid else None


def _not_below_infinity(statement: Term) -> Iterator[Term]:
    if statement.op in ("and", "always"):
        yield from (term for part in statement.args for term in _not_below_infinity(part))
    elif INFINITY.data in statement.symbols and opaque_name(statement) in ("equals", "atMost"):
        yield from (side for side in statement.args if INFINITY.data not in side.symbols)
