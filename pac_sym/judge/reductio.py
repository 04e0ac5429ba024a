"""The rows of a proof by contradiction. Anything follows from its facts, so a row must do more than that."""

from collections.abc import Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.judge.effort import USUAL
from pac_sym.judge.questions import Questions
from pac_sym.search.guessing import cancelled
from pac_sym.shapes import is_numeric
from pac_sym.terms import Term, eq

_MAX_EARLIER = 3


def rearranged(step: Obligation, known: Sequence[Fact], questions: Questions) -> list[Fact] | None:
    """An earlier relation of which the step is a multiple, with the ranges that give the factor its sign."""
    claim = step.claim
    if step.arrow or claim.op not in ("eq", "le", "lt") or not is_numeric(claim):
        return None
    about = [fact for fact in known if is_numeric(fact.statement) and fact.said.symbols & claim.symbols]
    earlier = [fact for fact in about if fact.said.op == claim.op and fact.said != claim]
    for fact in reversed(earlier[-_MAX_EARLIER:]):
        ranges = [other for other in about if other.kind == "bound" and other is not fact]
        factor = cancelled(_gap(claim) / _gap(fact.said))
        is_multiple = eq(_gap(claim), factor * _gap(fact.said))
        goal = is_multiple if claim.op == "eq" else is_multiple & (factor > 0)
        if (attempt := questions.prove(goal, ranges, *USUAL, may_grant=False)).is_proved:
            return [fact, *(ranges[k] for k in attempt.used)]
    return None


def _gap(relation: Term) -> Term:
    return relation.args[1] - relation.args[0]
