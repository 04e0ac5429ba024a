"""Weighing the evidence that an unproved step is a slip, and does not just need a fact that was not found."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.roles import names_a_case
from pac_sym.elaborate.shapes import (
    RELATIONS,
    has_op,
    head_of,
    size,
    symbols_of,
)
from pac_sym.judge.copying import changed_function, lost_braces, turned_term
from pac_sym.judge.counterexamples import Refutation
from pac_sym.judge.difference import lone_names
from pac_sym.judge.edits import WEAK, Edit, reversal, weakenings
from pac_sym.judge.evidence import Slip
from pac_sym.judge.excuses import LONG, Excuses
from pac_sym.judge.neighbours import Neighbours
from pac_sym.judge.questions import Questions
from pac_sym.judge.refuting import is_numerical
from pac_sym.judge.repairs import Repair
from pac_sym.judge.stand_ins import has_a_free_constant
from pac_sym.judge.tails import for_a_learned_hypothesis, is_from_below, is_tail_bound, proved_variant
from pac_sym.judge.testing import STEPWISE, core_of
from pac_sym.judge.vacuity import could_be_vacuous, is_vacuous
from pac_sym.judge.weakest import remark_on_notation
from pac_sym.latex import to_text
from pac_sym.models.trials import INDEPENDENT
from pac_sym.reading.formulas.opaque import atom_kind
from pac_sym.shapes import atoms, is_parameter
from pac_sym.terms import Term

_FIX_WORK, _REVERSAL_WORK, _HUNT_WORK = 250, 60, 80
_LARGEST_EDITED = 400  # nodes
_MOST_LONE = 3  # names on one side only, which may yet cancel


class SlipSearch:
    """The search for a slip in one step. After it, `hint` may be an edit that was too weak a sign."""

    def __init__(
        self,
        step: Obligation,
        facts: Sequence[Fact],
        known: Sequence[Fact],
        neighbours: Neighbours,
        questions: Questions,
    ) -> None:
        self._step, self._known, self._neighbours, self._questions = step, known, neighbours, questions
        self._excuses = excuses = Excuses(step, facts, known, questions)
        self._facts, self._claim, self._lone = excuses.facts, excuses.claim, excuses.lone
        self.tested = excuses.tested
        self.hint: Edit | None = None

    def slip(self) -> Slip | None:
        slip = self._found()
        if slip and not slip.counterexample and self._is_an_identity():
            return None
        is_of_a_sign = slip is not None and slip.edit is not None and slip.edit.kind == "sign"
        return None if slip and not is_of_a_sign and has_a_free_constant(self._step) else slip

    def _is_an_identity(self) -> bool:
        """No fact can break one, so if tests with the facts do, those were modelled wrongly."""
        is_apt = self._step.goal().op == "eq" and not has_op(self._claim, (*STEPWISE, "sup", "sqrt"))
        return is_apt and self._questions.test(self._claim, self._ranges).verdict == "holds"

    def _found(self) -> Slip | None:
        step, facts, op = self._step, self._facts, core_of(self._claim).op
        largest = _LARGEST_EDITED * (3 if self._claim.op == "forall" else 1)  # coordinates take room
        if op not in (*RELATIONS, "iff") or size(step.goal()) > largest or step.scope.algebra:
            return None
        if step.is_firm and (learned := for_a_learned_hypothesis(step, facts, self._questions)):
            return learned
        if self._excuses.may_be_another_case():
            return None
        if (
            step.is_in_passing
            and op == "eq"
            and _is_a_sum_in_numbers(step.goal())
            and not remark_on_notation(step)
        ):
            return (slip := self._by_counterexample()) and replace(slip, is_certain=False)
        if not step.is_firm or remark_on_notation(step):
            # Whatever the words mean, a long equation does not come within one edit of an identity by chance.
            is_long = (step.is_firm or step.is_in_passing) and size(step.goal()) >= LONG and not self._lone
            return self._by_an_exact_repair() if is_long and not self._excuses.may_mean_otherwise() else None
        slip = None if self._excuses.may_mean_otherwise() else self._by_itself()
        if slip or (self.tested.verdict == "holds" and op == "eq"):
            return slip
        return self._neighbours.slip(facts) or self._by_a_changed_term()

    def _by_itself(self) -> Slip | None:
        step = self._step
        is_plain = step.claim.op in RELATIONS and is_numerical(step.goal())
        if is_plain and (slip := self._by_counterexample()):
            return slip
        if (
            step.claim.op in RELATIONS
            and not step.goal().symbols
            and not self._excuses.holds_otherwise
            and (slip := self._by_its_opposite())
        ):
            return slip
        if slip := self._by_an_exact_repair() or self._by_other_tests() or self._by_lost_braces():
            return slip
        slip = self._by_proofs() if self.tested.verdict == "fails" or is_tail_bound(step) else None
        return slip or (
            self._by_a_model() if step.taken_as and step.is_clear and not step.is_hedged else None
        )

    # Certified values

    def _by_counterexample(self) -> Slip | None:
        step, refutation = self._step, Refutation(self._step, self._facts, self._known, self._questions)
        is_even = not lone_names(step, refutation.facts) or self._excuses.is_about_one_known_number()
        # Another value for the name that the premise sets may be a new choice.
        is_solved = step.premise is not None and head_of(step.premise) not in step.claim.args
        is_closed = is_even or (
            is_solved and step.premise is not None and step.claim.symbols <= step.premise.symbols
        )
        if not is_closed and (self.tested.verdict != "fails" or not self._repairs):
            return None
        if (example := refutation.example(is_closed)) is None:
            return None
        # A loose inequality is easily mended by chance, and an equation is not.
        is_loose = not is_closed and step.claim.op != "eq"
        is_plain = is_closed and example.is_complete and not self._excuses.is_a_condition()
        repairs = self._repairs or self._questions.repairs(step.claim, step.premise, refutation.facts, True)
        edits = [
            repair.edit
            for repair in repairs
            if is_plain or (is_closed and repair.quality == "exact") or self._is_telling(repair)
        ]
        edits = [] if self._excuses.is_a_condition() and step.claim.op != "eq" else edits
        if step.claim.op != "eq" and not is_loose and not any(r.quality == "exact" for r in repairs):
            edits.insert(0, reversal(step.claim))
        edit = next((edit for edit in edits if self._is_proved(edit, refutation.facts)), None)
        if self._excuses.follows_from_words(edit):
            return None
        is_bare = is_even and example.is_complete and not step.is_hedged and head_of(step.claim) is None
        is_bare = is_bare and (step.claim.op == "eq" or self._excuses.has_stated_ranges())
        if edit is None and not is_bare:
            return None
        is_certain = not is_loose and refutation.is_certain(example, edit is not None)
        reason = "false" if is_certain else "false for values that fit the formulas which were read"
        if step.premise is not None:
            reason = f"does not follow from {to_text(step.premise)}"
        reason += f"; it is proved with {edit.description}" if edit else ""
        return Slip(reason, is_certain, example.values, example.lines, edit, True, tuple(refutation.facts))

    def _by_its_opposite(self) -> Slip | None:
        """A relation between two numbers, as for a series, is false if its opposite is proved."""
        step, (left, right) = self._step, self._claim.args
        opposites = {"eq": (left < right, right < left), "le": (right < left,), "lt": (right <= left,)}
        for opposite in opposites.get(step.goal().op, ()) if self.tested.verdict != "holds" else ():
            if self._questions.prove(opposite, [], _FIX_WORK).is_proved:
                is_certain = not step.is_hedged and step.is_clear
                return Slip("false", is_certain, details=(f"in fact {to_text(opposite)}",))
        return None

    def _by_a_model(self) -> Slip | None:
        """A theorem whose words were all read has no hypotheses but its facts."""
        step, facts = self._step, self._facts
        declarations = [step.scope.declaration(symbol.name) for symbol in step.claim.symbols]
        if not self._lone <= symbols_of(f.said for f in facts if f.line) or is_numerical(step.goal()):
            return None
        if (
            step.scope.unread
            or not self._excuses.is_about_formulas_alone(True)
            or any(d.is_talked_of for d in declarations)
        ):
            return None
        positive = [Fact(x > 0, "bound", x > 0) for x in atoms(step.claim) if is_parameter(x)]
        example = self._questions.refute(step.goal(), [*facts, *positive], _HUNT_WORK)
        if example is None or not example.is_complete:
            return None
        return Slip("false in a model of its hypotheses", False, example.values, example.lines)

    # Tests

    @cached_property
    def _repairs(self) -> list[Repair]:
        """A name that stands alone on its side is being given a value."""
        step, sides = self._step, core_of(self._claim).args
        indices = {part.style for part in self._claim.subterms() if part.op == "sum"}
        lone = {symbol for symbol in self._lone if symbol.name not in indices}
        is_naming = any(side.op in ("symbol", "at") and side.symbols & lone for side in sides)
        is_unread = any(atom_kind(symbol) not in (None, "range") for symbol in self._lone)
        if is_unread or len(self._lone) > _MOST_LONE or (is_naming and step.premise is None):
            return []
        found = self._questions.repairs(step.claim, step.premise, self._facts, len(self._lone) < 2)
        if not found and self._is_a_failing_row():  # a stale value must not hide what is wrong by itself
            found = self._questions.repairs(step.claim, None, self._ranges, False)
        return sorted(found, key=lambda repair: not self._neighbours.bears_out(repair.edit, self._facts))

    @cached_property
    def _ranges(self) -> list[Fact]:
        return [fact for fact in self._facts if fact.kind == "convention"]

    def _is_a_failing_row(self) -> bool:
        is_row = self._step.is_later_link and self._step.premise is None and core_of(self._claim).op == "eq"
        return is_row and not self._lone and self.tested.verdict == "fails"

    def _is_borne_out(self, edit: Edit) -> bool:
        return self._excuses.test(edit.claim).verdict != "fails" or (
            self._is_a_failing_row() and self._questions.test(edit.claim, self._ranges).verdict == "holds"
        )

    def _by_an_exact_repair(self) -> Slip | None:
        is_suspect = self.tested.verdict != "holds" and (self.tested.verdict != "untested" or not self._lone)
        if not is_suspect or not self._repairs or self._excuses.holds_otherwise:
            return None
        repair = self._repairs[0]
        if repair.quality != "exact" or not self._is_borne_out(repair.edit):
            return None
        self.hint = repair.edit if self.tested.verdict == "fails" else None
        return self._mended(repair.edit) if self._is_telling(repair) else None

    def _by_other_tests(self) -> Slip | None:
        """Another relation, a bound that is sharp, or no repair at all."""
        step, tested, op = self._step, self.tested, core_of(self._claim).op
        if tested.verdict not in ("fails", "may hold") or self._excuses.holds_otherwise:
            return None
        is_calculation = step.is_later_link or step.is_displayed or step.premise is not None
        if self._excuses.is_a_condition():
            return None
        is_failing = tested.verdict == "fails" or step.premise is not None  # few trials lie near its boundary
        if is_failing and is_calculation and not self._lone and self._claim.op in RELATIONS:
            for edit in weakenings(step.claim) if op == "eq" else [reversal(step.claim)]:
                is_excused = op == "eq" and (self._repairs or self._excuses.follows_from_words(None))
                is_borne_out = not is_excused and self._excuses.test(edit.claim).verdict == "holds"
                # An author who gives one reason may take another for granted, so tests are not enough.
                needs_proof = op == "eq" or bool(step.grounds)
                is_plain = op != "eq" or self._excuses.is_about_formulas_alone()
                if is_borne_out and is_plain and (not needs_proof or self._is_proved(edit)):
                    return self._mended(self._in_the_same_direction() or edit)
        repair = next(iter(self._repairs), None) if tested.is_broken and is_calculation else None
        if repair and repair.quality == "tight" and self._is_telling(repair) and self._is_proved(repair.edit):
            return self._mended(repair.edit)
        if not tested.is_broken or self._lone or head_of(step.claim) is not None or step.is_hedged:
            return None
        if op == "eq":  # words that name no letter may still say that weights add up to 1
            is_known = step.is_clear or not any(symbol.arity for symbol in self._claim.symbols)
            is_known = is_known and tested.verdict == "fails"
        else:
            is_known = self._excuses.has_stated_ranges()
        is_slip = (
            is_known
            and (step.is_later_link or step.is_displayed)
            and self._excuses.is_about_formulas_alone()
            and not self._excuses.follows_from_words(None)
        )
        return Slip("it fails in tests that meet all the facts", details=self._sides()) if is_slip else None

    def _in_the_same_direction(self) -> Edit | None:
        """A proved change of sign, if to reverse the step would set it against the rest of its chain."""
        if not self._neighbours.go_the_same_way:
            return None
        edits = (r.edit for r in self._repairs if r.edit.kind == "sign" and r.quality != "loose")
        return next(filter(self._is_proved, edits), None)

    def _by_a_changed_term(self) -> Slip | None:
        is_apt = self._claim.op == "eq" and self._step.is_later_link and self.tested.verdict != "may hold"
        if not is_apt or (edit := turned_term(self._claim) or changed_function(self._claim)) is None:
            return None
        reason = f"a term of the row before is not kept, and would be with {edit.description}"
        return (
            None
            if self._excuses.holds_otherwise or self._excuses.follows_from_words(edit)
            else Slip(reason, edit=edit)
        )

    def _by_lost_braces(self) -> Slip | None:
        if (edit := lost_braces(self._step, self._facts)) is None:
            return None
        reason = f"the lines before have {to_text(edit.new)}, so the exponent may have lost its braces"
        return Slip(reason, edit=edit, is_mend_proved=self._is_proved(edit))

    def _is_telling(self, repair: Repair) -> bool:
        """Whether no fact that an author might leave unsaid would do what the edit does."""
        edit, tested = repair.edit, self.tested
        # Members of a family are often in order, which an inequality between them may rest on.
        is_weak = edit.kind in WEAK or (edit.spot.parent.op == "symbol" and self._claim.op in ("le", "lt"))
        # A term that a row drops for some reason would also go if its index made it cancel.
        is_weak = is_weak or (edit.spot.is_index and any(t.data in self._lone for t in edit.spot.around))
        if repair.quality != "exact":
            chance, bound = core_of(edit.claim).args
            if (
                chance.op == "pr"
                and could_be_vacuous(bound)
                and is_vacuous(bound, self._facts, self._questions)
            ):
                return False  # a bound of 1 is sharp for some event
            is_sharpening = (
                repair.quality == "tight" and not is_weak and self._excuses.is_about_formulas_alone(True)
            )
            return (
                is_sharpening
                and not self._excuses.follows_from_words(edit)
                and (edit.kind == "power" or (tested.verdict == "fails" and not self._lone))
            )
        if tested.verdict == "may hold":
            # Indices do not matter among copies, nor do the sign and the square of a random sign or bit.
            is_drawn = any(symbol.sources and symbol.arity for symbol in edit.spot.term.symbols)
            if tested.world == INDEPENDENT.name or is_weak or is_drawn or core_of(self._claim).op != "eq":
                return False
        if edit.spot.is_index and has_op(self._claim, ("expect_given",)):  # only words say what is known when
            return False
        if any(t.op in ("range", "setof") for t in edit.spot.around) and _sums_over_values(self._claim):
            return False  # nor which values a variable takes, or which of its moments are 0
        if self._neighbours.bears_out(edit, self._facts):
            return True
        if not is_weak:
            return not self._excuses.follows_from_words(edit)
        is_equation = core_of(self._claim).op == "eq" or self._step.premise is not None
        is_clear = not self._excuses.follows_from_words(edit if size(self._step.goal()) >= LONG else None)
        is_even = not lone_names(self._step, []) or (
            not self._lone and size(edit.new) >= size(edit.spot.term)
        )
        return is_equation and is_clear and is_even and self._excuses.is_about_formulas_alone()

    def _mended(self, edit: Edit) -> Slip:
        is_proved = self._is_proved(edit)
        reason = (
            f"it fails in tests, and {'is proved' if is_proved else 'holds in them'} with {edit.description}"
        )
        return Slip(reason, details=self._sides(), edit=edit, is_mend_proved=is_proved)

    def _sides(self) -> tuple[str, ...]:
        if not (sides := self.tested.sides) or self._step.premise is not None:
            return ()
        left, right = sides[::-1] if self._claim.style == "reversed" else sides
        return (f"in one test the left side is {left:.6g}, and the right side {right:.6g}",)

    # Proofs of another claim

    def _by_proofs(self) -> Slip | None:
        """If the opposite inequality is proved, the step could hold only as an equation."""
        step, is_tail = self._step, is_tail_bound(self._step)
        if (
            step.claim.op not in ("le", "lt")
            or step.arrow
            or not all(side.symbols for side in step.claim.args)
        ):
            return None
        turned = reversal(step.claim)
        is_apt = is_tail or (step.is_displayed and (step.is_later_link or not step.is_hedged))
        sure = [fact for fact in self._facts if step.is_later_link or fact not in step.scope.doubted]
        # Where a name has one value, such as the start of an induction, both directions often hold.
        cases = {
            f for f in sure if names_a_case(f.said) and (f.kind == "condition" or f in step.scope.doubted)
        }
        sure = [fact for fact in sure if fact not in cases and cases.isdisjoint(fact.support)]
        if step.claim.sources:  # an event and its complement are both written as inequalities
            sure = [fact for fact in sure if fact.said.args != turned.claim.args]
        if not (is_tail or step.is_hinted) and self._excuses.test(turned.claim).verdict == "fails":
            sure = [fact for fact in sure if fact.is_hypothesis or fact.kind == "convention"]
        edit = (
            turned
            if is_apt and self._is_proved(turned, sure, _REVERSAL_WORK if self._lone else _FIX_WORK)
            else None
        )
        # A bound that is no monomial may be a sharper one, such as Cantelli's.
        sums = (part for part in step.claim.subterms() if part.op == "add" and has_op(part, ("expect",)))
        if edit is None and is_tail and (has_op(step.claim, ("exp",)) or next(sums, None) is None):
            edit = proved_variant(step, self._facts, self._questions)
        if edit is not None:
            reason = f"not proved as written, but proved with {edit.description}"
            return Slip(reason, edit=edit, is_mend_proved=True)
        if is_tail and step.is_hinted and is_from_below(step):
            return Slip(
                "a named inequality bounds the chance of a deviation from above, not below", edit=turned
            )
        return None

    def _is_proved(self, edit: Edit, facts: Sequence[Fact] | None = None, work: int = _FIX_WORK) -> bool:
        if self._claim != self._step.claim and edit.spot.path:  # it was edited as if its values were numbers
            return False
        facts = self._facts if facts is None else facts
        goal = self._step.goal(edit.claim)
        return (
            not self._questions.test(goal, facts).is_broken
            and self._questions.prove(goal, facts, work).is_proved
        )


def _is_a_sum_in_numbers(goal: Term) -> bool:
    return not goal.symbols and is_numerical(goal) and has_op(goal, ("add", "sub", "mul"))


def _sums_over_values(claim: Term) -> bool:
    """Whether an event asks if a name equals the index of a sum, or a moment has that as its order."""
    events = (part.args[0] for part in claim.subterms() if part.op in ("pr", "pr_given", "indicator"))
    moments = (part.args[0] for part in claim.subterms() if part.op == "expect")
    return any(
        {side.op for side in event.args} == {"bound", "symbol"} for event in events if event.op == "eq"
    ) or any(moment.op == "pow" and moment.args[1].op == "bound" for moment in moments)
