"""What an undecided step comes to: the claim that is left, what tests say of it, and how much it matters."""

from collections.abc import Sequence

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.judge.culprits import latex_of
from pac_sym.judge.difference import differences, lone_names
from pac_sym.judge.edits import Edit
from pac_sym.judge.evidence import Undecided
from pac_sym.judge.questions import Questions
from pac_sym.judge.testing import Tested
from pac_sym.latex import symbol_text
from pac_sym.models.trials import WIDE
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import ONE, ZERO, Term, conjuncts

_MAX_NAMED = 3


def undecided(
    step: Obligation, facts: Sequence[Fact], tested: Tested, hint: Edit | None, questions: Questions
) -> Undecided:
    """`hint` mends the step in tests, but is too weak a sign to call it a slip."""
    remaining = _remaining(step, facts, tested, questions)
    lone = sorted({s.name for s in lone_names(step, facts) if not is_opaque(s)})
    if tested.verdict in ("holds", "may hold"):
        reason = f"it held in {tested.count} tests" + (
            f" with {tested.world}" if tested.world != WIDE.name else ""
        )
        reason += ", and failed in others" * (tested.verdict == "may hold")
        concern = 0 if tested.verdict == "holds" else 2
    elif tested.verdict == "untested":
        reason, concern = "it could not be tested", 1
    elif hint is not None:
        reason, concern = f"it failed in tests, and held with {hint.description}", 6
    elif lone:
        names = ", ".join(map(symbol_text, lone[:_MAX_NAMED]))
        reason, concern = f"it failed in tests: it needs a fact about {names}", 2
    else:
        reason, concern = "it failed in tests: it is wrong, or needs a fact that was not read", 4
    # A row of a calculation is surely a step, and an inline formula is often a mere remark.
    weight = 2 if step.is_later_link or step.premise is not None else 1 if step.is_displayed else -1
    concern = max(0, concern + weight) if concern and step.is_firm else 0
    is_usable = bool(step.goal().symbols) or not step.is_absurd
    return Undecided(f"no proof was found; {reason}", is_usable, remaining, concern)


def _remaining(step: Obligation, facts: Sequence[Fact], tested: Tested, questions: Questions) -> Term:
    """Sums can be equal though their terms are not, so a step that held is not reduced to what fails."""
    bounds = (part for fact in facts for part in conjuncts(fact.said) if part.op in ("le", "lt"))
    positive = {bound.args[1] for bound in bounds if bound.args[0] in (ZERO, ONE)}
    smaller = [] if step.premise is not None else list(differences(step.claim, positive))
    for claim in reversed([claim for claim in smaller if latex_of(claim)]):
        if tested.verdict != "holds" or questions.test(claim, facts).verdict == "holds":
            return claim
    return step.goal()
