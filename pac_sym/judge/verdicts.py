"""Gathering the evidence on one step, the cheapest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, has_opaque
from pac_sym.judge.effort import (
    EARNEST,
    GLANCE,
    PATIENT,
    USUAL,
    UTMOST,
    Effort,
    effort_for,
)
from pac_sym.judge.evidence import Evidence, Proof, Slip, Taken, Undecided
from pac_sym.judge.infinities import INFINITY, has_any
from pac_sym.judge.knowledge import Context, result
from pac_sym.judge.needs import Needs, is_a_range_in, undefined
from pac_sym.judge.neighbours import Neighbours
from pac_sym.judge.numerals import by_digits
from pac_sym.judge.proving import Attempt, conditions_of
from pac_sym.judge.provisos.customary import of_names
from pac_sym.judge.provisos.means import of_means
from pac_sym.judge.provisos.parts import signs_in
from pac_sym.judge.provisos.ranges import finite_ranges, whole_spaces
from pac_sym.judge.provisos.rows import of_rows
from pac_sym.judge.questions import Questions
from pac_sym.judge.quoting import quotation
from pac_sym.judge.redrawing import likely_redrawing
from pac_sym.judge.reductio import rearranged
from pac_sym.judge.remainders import undecided
from pac_sym.judge.rounding import Rounded
from pac_sym.judge.slips import SlipSearch
from pac_sym.judge.stand_ins import takes_a_function_for_a_vector
from pac_sym.judge.tails import is_weaker
from pac_sym.judge.testing import is_beyond_models
from pac_sym.judge.weakest import open_needs
from pac_sym.latex import to_text
from pac_sym.shapes import is_numeric
from pac_sym.terms import bind, conjunction, eq

_SIGN_WORK = 80
_WITH_GUESSES = Effort(400, 160)  # they are the conditions of a rule that then applies at once
_OF_A_ROW = Effort(80, 80)


class Examination:
    def __init__(
        self,
        step: Obligation,
        context: Context,
        neighbours: Neighbours,
        conventions: Conventions,
        questions: Questions,
    ) -> None:
        self._neighbours = neighbours
        self._step, self._context, self._questions = step, context, questions
        self._needs = Needs(step, context, conventions, questions)
        self.facts: list[Fact] = []  # that bear on the step

    def evidence(self) -> Evidence:
        step, goal, questions = self._step, self._step.goal(), self._questions
        if step.is_existential:
            return Undecided("it claims that something exists")
        earlier = next(
            (
                fact
                for fact in self._context.known
                if fact.said == goal and (fact.is_hypothesis or fact.is_unproved)
            ),
            None,
        )
        if earlier is not None and step.premise is None and not step.conditions and not step.is_later_link:
            return Taken("restates an earlier fact", (earlier,))
        if step.scope.algebra and not step.is_later_link:
            return Undecided("the text speaks of an arithmetic other than that of the real numbers")
        if has_any(goal, {INFINITY, *self._context.infinite}):
            return Undecided("one of its terms may be infinite, and only finite values have laws")
        if takes_a_function_for_a_vector(step):
            return Undecided("the norms of functions are not known, only those of vectors")
        self.facts = facts = self._context.facts()
        if digits := by_digits(step, facts):
            return self._of_digits(*digits)
        if step.sign == "about":
            return Undecided("an approximate relation states nothing exact")
        offered, attempt = self._first_attempt(facts)
        if not attempt.is_proved and (kept := self._without_stale_values(facts)) != facts:
            self.facts = facts = kept
            offered, attempt = self._first_attempt(facts)
        if attempt.is_proved:
            self.facts = offered
            return self._needs.proof(step, offered, attempt)
        if step.is_in_a_reductio and (proof := self._rearranged()):
            return proof
        if step.unless_proved:
            return Taken(step.unless_proved)
        if attempt.missing is not None:
            return undefined(conditions_of(goal)[attempt.missing])
        search = SlipSearch(step, facts, self._context.known, self._neighbours, questions)
        slip = search.slip()
        if slip and (usual := self._context.usual(facts)):
            slip = None if questions.test(goal, [*facts, *usual]).verdict == "holds" else slip
        if slip and (cause := self._neighbours.inherits(facts)):
            return Undecided(
                f"it fails in tests only because of the slip at line {cause.position.line}", False
            )
        if slip and (attempt := self._last_attempt(slip, facts)).is_proved:
            return self._needs.proof(step, facts, attempt)
        unstated = (
            []
            if (slip and slip.edit) or step.is_restricted
            else [
                *of_means(step, facts, self._context.known),
                *finite_ranges(step.claim),
                *whole_spaces(step.claim),
            ]
        )
        guesses = self._context.guessed(unstated, facts)
        for facts in self._with_guesses(offered, guesses) if guesses else ():
            attempt = self._prove(facts, self._effort_with(guesses, facts))
            if (attempt := self._needs.where_defined(attempt, facts, is_guessed=True)).is_proved:
                self.facts = facts
                return self._needs.proof(step, facts, attempt)
        found = self._redrawn() or slip or self._regrouped() or self._quoted()
        return found or undecided(step, self.facts, search.tested, search.hint, questions)

    def of_a_statement(self) -> Slip | None:
        """A theorem is not proved where it is stated, but it can be seen to be false there."""
        self.facts = facts = self._context.facts()
        slip = SlipSearch(self._step, facts, self._context.known, self._neighbours, self._questions).slip()
        if slip is None and isinstance(misquoted := self._quoted(), Slip):
            slip = misquoted
        return None if slip and self._last_attempt(slip, facts).is_proved else slip

    def _quoted(self) -> Evidence | None:
        """The step from the theorem that it names, or else the edit by which it says more than that."""
        step, goal, facts = self._step, self._step.goal(), self.facts
        if (quoted := quotation(step, facts)) is None:
            return None
        said = conjunction([quoted.instance, *quoted.ranges])
        guess = Fact(said, "convention", said, guesses=(quoted.need,))
        ranges = [fact for fact in facts if is_numeric(fact.statement) and fact.kind != "result"]
        if self._questions.conflict([guess, *ranges]):
            return None
        attempt = self._questions.prove(goal, [guess, *ranges], *USUAL)
        if attempt.method:
            needs = self._context.needs(used := [guess, *(ranges[k - 1] for k in attempt.used if k)])
            return Proof(quoted.title, tuple(used), needs=tuple(needs))
        if quoted.edit is None or not step.is_firm or not is_weaker(step, quoted.edit, ranges):
            return None
        if quoted.edit.kind in ("power", "fraction"):  # one text's σ² is another's v
            claimed = Fact(said := conjunction([goal, *quoted.ranges]), "convention", said)
            if not self._questions.prove(quoted.instance, [claimed, *ranges], _SIGN_WORK).method:
                return None
        reason = f"this says more than “{quoted.title}”, which it would be with {quoted.edit.description}"
        return Slip(reason, edit=quoted.edit)

    def _last_attempt(self, slip: Slip, facts: Sequence[Fact]) -> Attempt:
        """With no values to show that the step is false, it is worth a longer search."""
        if slip.counterexample:
            return Attempt()
        return self._prove(facts, UTMOST)

    def _prove(self, facts: Sequence[Fact], effort: Effort | None = None) -> Attempt:
        """Tests come first: what they break gets no search."""
        step, goal = self._step, self._step.goal()
        if step.is_absurd:
            return self._questions.prove(goal, facts, *USUAL, is_absurd=True)
        if self._questions.test(goal, facts).is_broken:
            return Attempt()
        return self._questions.prove(goal, facts, *(effort or self._effort(facts)))

    def _effort(self, facts: Sequence[Fact]) -> Effort:
        return effort_for(self._step, facts, self._questions.test(self._step.goal(), facts))

    def _with_guesses(self, offered: list[Fact], guesses: list[Fact]) -> Iterator[list[Fact]]:
        """The guesses are mostly all that a row needs, and the text's other formulas slow the search."""
        few = [fact for fact in offered if is_a_range_in(fact, self._step.goal())]
        if self._step.is_later_link and len(few) < len(offered):
            yield [*few, *guesses]
        yield [*offered, *guesses]

    def _effort_with(self, guesses: Sequence[Fact], facts: Sequence[Fact]) -> Effort:
        if any(map(is_beyond_models, (guess.said for guess in guesses))):
            return PATIENT
        if self._step.is_later_link and _has_a_general_one(guesses):
            return EARNEST  # no model is likely to meet them, so that tests say little
        return min(_WITH_GUESSES, max(_OF_A_ROW if self._step.is_later_link else GLANCE, self._effort(facts)))

    def _rearranged(self) -> Evidence | None:
        step = self._step
        if (facts := rearranged(step, self._context.known, self._questions)) is None:
            return None
        attempt = self._questions.prove(step.goal(), facts, *USUAL, is_absurd=True)
        if not attempt.is_proved:
            return None
        self.facts = facts
        used = tuple(range(len(facts)))  # the search may have needed only their conflict
        return self._needs.proof(step, facts, replace(attempt, used=used))

    def _regrouped(self) -> Proof | None:
        """Where no bracket shows how far an operator reaches, the author may have meant it otherwise."""
        for claim in self._step.groupings:
            step = replace(self._step, claim=claim)
            if has_opaque(claim) or step.arrow or self._questions.test(claim, []).verdict != "holds":
                continue
            facts = self._context.facts(step)
            attempt = self._questions.prove(step.goal(), facts, *USUAL)
            if attempt.is_proved and isinstance(proof := self._needs.proof(step, facts, attempt), Proof):
                changed = [side for side in claim.args if side not in self._step.claim.args]
                need = f"it is to be read as {' and '.join(map(to_text, changed))}"
                return replace(proof, needs=(need, *proof.needs), is_exact=False)
        return None

    def _redrawn(self) -> Evidence | None:
        """A letter that is random elsewhere in the document may be a constant here, or drawn by itself."""
        redrawing, context = likely_redrawing(self._step, self.facts), self._context
        if not redrawing.sources:
            return None
        step = replace(self._step, claim=redrawing.of(self._step.claim))
        facts, known = (list(map(redrawing.of_fact, group)) for group in (self.facts, context.known))
        facts += context.guessed([*of_rows(step, facts, known), *of_names(step, known)], facts)
        few, has_signs = (
            [fact for fact in facts if is_a_range_in(fact, step.claim)],
            bool(signs_in(step.claim)),
        )
        few += context.guessed(of_means(step, few, known), few) if has_signs else ()
        for each in (few,) if has_signs else (few, facts):
            tested = self._questions.test(step.claim, each)
            # Few models meet what is guessed of signs.
            if tested.verdict == "holds" or (has_signs and not tested.is_broken):
                attempt = self._questions.prove(step.claim, each, *(EARNEST if step.is_later_link else USUAL))
                if attempt.is_proved:
                    proof = self._needs.proof(step, each, attempt, redrawing.needs)
                    return replace(proof, is_exact=False) if isinstance(proof, Proof) else proof
        return None

    def _without_stale_values(self, facts: list[Fact]) -> list[Fact]:
        """A value that the text does not vouch for is not meant here, if tests hold only without it."""
        goal, test = self._step.goal(), self._questions.test
        values = [f for f in facts if f.head is not None and f.is_hypothesis and self._context.needs([f])]
        if values and not self._step.is_absurd and test(goal, facts).verdict in ("fails", "untested"):
            for stale in dict.fromkeys([(*(f for f in values if not f.said.args[-1].symbols),), (*values,)]):
                kept = [f for f in facts if f not in stale and f.support.isdisjoint(stale)]
                if stale and test(goal, kept).verdict == "holds":
                    return kept
        return facts

    def _first_attempt(self, facts: list[Fact]) -> tuple[list[Fact], Attempt]:
        """A row of a calculation often holds by itself, and then other facts would only slow the search."""
        step, goal, prove = self._step, self._step.goal(), self._prove
        if (step.ends_chain and not step.is_later_link) or step.is_absurd or step.unless_proved:
            return facts, prove(facts)
        facts = self._context.with_provisos(facts)
        ranges = [fact for fact in facts if is_a_range_in(fact, goal)]
        verdict = self._questions.test(goal, ranges).verdict
        if verdict == "holds" or (verdict == "untested" and step.is_later_link and not has_opaque(goal)):
            is_all = len(ranges) == len(facts)
            effort = (PATIENT if is_all else EARNEST) if step.is_later_link else USUAL
            attempt = self._needs.where_defined(prove(ranges, effort), facts)
            if attempt.is_proved or is_all:
                return list(dict.fromkeys((*ranges, *facts))), attempt
        return facts, self._needs.where_defined(prove(facts), facts)

    def consequences(self, definition: Fact) -> Iterator[Fact]:
        """That a name for a sum or a share is positive, and that shares add up to 1. Steps do not say so."""
        head, body = definition.said.args
        is_indexed = any(symbol.arity for symbol in body.symbols)
        if head.op != "symbol" or body.op not in ("sum", "div") or not is_indexed or definition.conditions:
            return
        bare = Obligation(
            body > head, self._step.position, "", self._step.scope, variables=frozenset(definition.variables)
        )
        facts = [*self._context.facts(bare), definition]
        totals = [
            f.said.args[1]
            for f in facts
            if body.op == "div" and f.head is not None and f.head.data == body.args[1].data
        ]
        claims = [head > 0] if any(has_op(fact.said, ("lt",)) for fact in facts) else []
        if totals and totals[0].op == "sum" and head.args and head.args[-1].data in definition.variables:
            claims.append(eq(bind("sum", head.args[-1].data, totals[0].args[0], head), 1))
        for claim in claims:
            step = replace(bare, claim=claim, variables=bare.variables & claim.symbols)
            attempt = self._questions.prove(claim, facts, _SIGN_WORK)
            if attempt.is_proved and isinstance(proof := self._needs.proof(step, facts, attempt), Proof):
                yield replace(result(step, proof), is_consequence=True)

    def _of_digits(self, digits: Rounded, values: list[Fact]) -> Evidence:
        step = self._step
        if digits.verdict == "right" and self._questions.prove(digits.statement, [], USUAL.work).is_proved:
            own = tuple(open_needs(replace(step, claim=digits.statement), [], False, self._questions))
            needs = (*self._context.needs(values), *own)
            return Proof("arithmetic, to the digits shown", tuple(values), needs=needs, is_exact=False)
        if digits.verdict not in ("wrong", "rounded up"):
            return Undecided("it may be right, if its numbers are rounded", is_usable=False)
        is_claimed = step.is_firm or (step.is_in_passing and not values)
        if not is_claimed or step.scope.algebra or step.is_binary_log:
            return Undecided("its digits are wrong as it was read, but it may be meant otherwise", False)
        is_read, is_stale = step.is_clear or step.is_later_link, bool(self._context.needs(values))
        if is_stale and not is_read:
            return Undecided("it is not what the earlier values give, but words may have changed them", False)
        is_certain = (
            is_read and step.is_firm and not (is_stale or step.is_hedged) and digits.verdict == "wrong"
        )
        detail = f"the {digits.side} side is {digits.value}"
        return Slip(f"the digits are {digits.verdict}", is_certain, details=(detail,), used=tuple(values))


def _has_a_general_one(guesses: Sequence[Fact]) -> bool:
    return any(has_op(guess.statement, ("forall", "independent")) for guess in guesses)
