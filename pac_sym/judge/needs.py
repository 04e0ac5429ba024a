"""From a kernel proof to what it needs of the text, and as little of that as a search can do with."""

from collections.abc import Sequence
from dataclasses import replace

from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_opaque, is_bound, is_subject, symbols_of
from pac_sym.judge.effort import (
    LONG_SHOT,
    USUAL,
    has_loose_end,
)
from pac_sym.judge.evidence import Evidence, Proof, Undecided
from pac_sym.judge.existence import existence_text, existence_texts, parts_of
from pac_sym.judge.infinities import with_infinity
from pac_sym.judge.knowledge import Context
from pac_sym.judge.proving import Attempt, conditions_of
from pac_sym.judge.questions import Questions
from pac_sym.judge.weakest import objection_to, open_needs
from pac_sym.latex import to_text
from pac_sym.shapes import is_numeric
from pac_sym.terms import Term

_MAX_SPARED = 5
_AGAINST_THE_WORDS = 5  # the concern about a step whose proof needs what the text seems to deny
_SELDOM_GIVEN = ("integrable", "bounded_above", "has_integral")


class Needs:
    def __init__(
        self, step: Obligation, context: Context, conventions: Conventions, questions: Questions
    ) -> None:
        self._step, self._context, self._conventions, self._questions = step, context, conventions, questions

    def where_defined(self, attempt: Attempt, facts: Sequence[Fact], is_guessed: bool = False) -> Attempt:
        """A row may need a narrower range than the text or a guess gives, if the text leaves room for it."""
        if attempt.missing is None or not attempt.method or not (is_guessed or self._step.is_later_link):
            return attempt
        conditions = [conditions_of(self._step.goal())[k] for k in attempt.granted]
        granted = [Fact(condition, "condition", condition) for condition in conditions]
        is_excluded = self._questions.conflict([*(f for f in facts if f.kind != "result"), *granted])
        return attempt if is_excluded else replace(attempt, is_proved=True)

    def proof(
        self, step: Obligation, facts: Sequence[Fact], attempt: Attempt, guesses: Sequence[str] = ()
    ) -> Evidence:
        context, goal = self._context, step.goal()
        used, attempt = self._with_fewest_needs(step, facts, attempt)
        granted = tuple(conditions_of(goal)[k] for k in attempt.granted)
        if (condition := _claimed_for_all(step, attempt)) is not None:
            return undefined(condition)
        own, used = self._still_needed(granted, facts, used)
        own += attempt.unsaid
        unbounded = None
        if own and not context.needs(used):
            few = context.certain(fact for fact in facts if fact in used or is_a_range_in(fact, goal))
            unbounded = with_infinity(step, few, self._questions)
            used = list(dict.fromkeys((*used, *(unbounded or ()))))
        others = [*guesses, *open_needs(step, used, self._conventions.is_norm_open, self._questions)]
        needs = tuple(dict.fromkeys([*context.needs(used), *(own if unbounded is None else ()), *others]))
        if objection := objection_to(step, needs):
            return Undecided(objection, remaining=goal, concern=_AGAINST_THE_WORDS)
        own += (text for fact in used if fact.kind == "written" for text in existence_texts(fact.said))
        return Proof(
            attempt.method,
            tuple(used),
            granted,
            (*own, *others),
            needs,
            may_be_infinite=unbounded is not None,
        )

    def _still_needed(
        self, granted: Sequence[Term], facts: Sequence[Fact], used: Sequence[Fact]
    ) -> tuple[list[str], list[Fact]]:
        """A condition is granted whole, though facts and other conditions may give some of its parts."""
        ranges = [fact for fact in facts if fact.kind != "written" and is_numeric(fact.statement)]
        known = list(dict.fromkeys((*self._context.certain(ranges), *used)))
        in_use = symbols_of((*granted, *(fact.statement for fact in facts)))
        texts, used = list[str](), list(used)
        for part, whole in dict.fromkeys(pair for each in granted for pair in parts_of(each, in_use)):
            is_worth_trying = part.op not in _SELDOM_GIVEN or part.args[0].op == "indicator"
            for given in (known, [*known, *ranges]) if is_worth_trying else ():
                if (found := self._questions.holds(whole, given, LONG_SHOT.work)) is not None:
                    used += (fact for fact in found if fact not in used)
                    break
            else:
                has_index = is_numeric(part) and not part.symbols <= whole.symbols and not has_opaque(whole)
                texts.append(to_text(whole) if has_index and part.op != "or" else existence_text(part))
                known.append(Fact(whole, "written", whole))
        return texts, [fact for fact in used if fact.kind != "written" or fact in facts]

    def _with_fewest_needs(
        self, step: Obligation, facts: Sequence[Fact], attempt: Attempt
    ) -> tuple[list[Fact], Attempt]:
        """The first proof may lean on anything. Try with what the text vouches for, and add the least."""
        context, used = self._context, [facts[k] for k in attempt.used]
        certain = context.certain(facts)
        work = min(USUAL.work, LONG_SHOT.work + 3 * attempt.work // 2)

        def is_proved_from(others: list[Fact], may_grant: bool = True) -> bool:
            nonlocal used, attempt
            if not step.is_absurd and self._questions.test(step.goal(), others).is_broken:
                return False
            allowed = LONG_SHOT.work if has_loose_end(step.goal(), others) else work
            found = self._questions.prove(
                step.goal(), others, allowed, USUAL.trial, may_grant, step.is_absurd
            )
            found = found if attempt.missing is None else self.where_defined(found, facts)
            is_proved = found.is_proved and _claimed_for_all(step, found) is None
            if is_proved:
                used, attempt = [others[k] for k in found.used], found
            return is_proved

        if context.needs(used) and not is_proved_from(certain):
            if any(not fact.is_hypothesis and fact.kind != "convention" for fact in used):
                is_proved_from([fact for fact in facts if fact.is_hypothesis or fact.kind == "convention"])
            needy = sorted((f for f in used if context.needs([f])), key=lambda fact: fact.kind != "result")
            for spare in needy[:_MAX_SPARED] if len(needy) > 1 else ():
                others = context.needs(fact for fact in used if fact is not spare)
                if spare in used and not set(others).issuperset(context.needs([spare])):
                    is_proved_from([f for f in dict.fromkeys((*certain, *used)) if f is not spare])
        is_worth_trying = step.is_later_link and step.claim.op == "eq" if attempt.granted else attempt.unsaid
        if is_worth_trying and not context.needs(used):
            is_proved_from(certain, may_grant=False)
        return used, attempt


def _claimed_for_all(step: Obligation, attempt: Attempt) -> Term | None:
    """A granted condition that would narrow what the text claims for all values."""
    for condition in (conditions_of(step.goal())[k] for k in attempt.granted):
        is_for_all = all(
            s in step.variables or step.scope.declaration(s.name).is_arbitrary for s in condition.symbols
        )
        if is_for_all and not any(map(is_subject, condition.symbols)):
            return condition
    return None


def undefined(condition: Term) -> Undecided:
    return Undecided(f"it holds where it is defined, which needs {to_text(condition)}")


def is_a_range_in(fact: Fact, goal: Term) -> bool:
    is_range = fact.kind in ("convention", "written") or is_bound(fact.said) or fact.line is None
    return is_range and (not fact.said.symbols or not fact.said.symbols.isdisjoint(goal.symbols))
