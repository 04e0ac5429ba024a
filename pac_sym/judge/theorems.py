"""The verdict on each theorem of a document, once its steps have theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pac_sym.elaborate.elaboration import Elaboration
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import THEOREM, Obligation
from pac_sym.elaborate.shapes import has_op
from pac_sym.elaborate.theorems import StatedTheorem
from pac_sym.judge.culprits import latex_of
from pac_sym.judge.findings import Finding, TheoremFinding
from pac_sym.judge.proof_outcomes import Derived, outcome_of
from pac_sym.judge.questions import Questions
from pac_sym.judge.scripts import ScriptWriter, Setting, setting_of
from pac_sym.judge.weakest import open_needs
from pac_sym.latex import to_text
from pac_sym.reading.document import Position
from pac_sym.terms import EVERY, PROBABILISTIC, Term, TermError

_SLIPS = ("refuted", "doubtful")
_MAX_LEMMAS, _MAX_LINES = 8, 120


class TheoremJudge:
    """`findings` has one entry for each relation. Those of a proof that the kernel follows are improved."""

    def __init__(self, elaboration: Elaboration, findings: list[Finding], questions: Questions) -> None:
        self._elaboration, self._findings, self._questions = elaboration, findings, questions
        self._proved: list[str] = []  # certificates

    def verdict(self, theorem: StatedTheorem, is_skimmed: bool) -> TheoremFinding:
        stated = [self._findings[place] for place in theorem.statement]
        refuted = [finding.position for finding in stated if finding.status == "refuted"]
        if refuted and not theorem.unread:
            return _verdict(theorem, "refuted", "its statement has a counterexample", refuted)
        places = [place for place in theorem.proof if self._is_a_line(place)]
        reason = (
            theorem.unread[0][1] if theorem.unread else "" if theorem.claims else "no formula claims anything"
        )
        if reason or is_skimmed or len(places) > _MAX_LINES:
            gaps = [position for position, _ in theorem.unread] or [theorem.position]
            gaps += (self._findings[k].position for k in places if self._findings[k].status != "proved")
            reason = f"its statement was not read: {reason}" if reason else "its proof is too long to follow"
            return _verdict(theorem, "open", reason, gaps)
        try:
            return self._followed(theorem, places)
        except TermError:
            return _verdict(
                theorem, "open", "it is beyond what can be stated to the kernel", [theorem.position]
            )

    def _is_a_line(self, place: int) -> bool:
        """Whether the proof claims it. A goal that it announces is claimed where it is reached."""
        relation, status = self._elaboration.relations[place], self._findings[place].status
        if not isinstance(relation, Obligation) or status in _SLIPS:
            return status != "assumed"
        is_claimed = (
            relation.is_asserted or relation.arrow or relation.is_existential or relation.is_restricted
        )
        is_rounded = status == "proved" and not relation.claim.symbols
        return bool(is_claimed) and not (relation.taken_as or relation.unless_proved or is_rounded)

    def _followed(self, theorem: StatedTheorem, places: Sequence[int]) -> TheoremFinding:
        relations, findings = self._elaboration.relations, self._findings
        read = {place: step for place in places if isinstance(step := relations[place], Obligation)}
        gaps = [findings[place].position for place in places if place not in read]
        steps = list(read.values())
        setting = setting_of(theorem, steps, self._elaboration.conventions, self._questions)
        writer = ScriptWriter(theorem, setting)
        tried = [findings[k].status not in _SLIPS and not step.is_existential for k, step in read.items()]
        outcome = outcome_of(writer.script(steps, tried), self._proved[-_MAX_LEMMAS:], self._questions)
        gaps += (step.position for step, line in zip(steps, outcome.lines, strict=True) if line is None)
        derived = [each for each in (*outcome.lines, *outcome.conclusions) if each]
        used = dict.fromkeys(term for each in derived for term in each.used)
        needs = [guess for term in used if term in setting.unsure for guess in setting.unsure[term].guesses]
        needs += self._open_needs(
            theorem, setting, steps, [setting.stated[t] for t in used if t in setting.stated]
        )
        unreached = [
            c.conclusion.position for c, d in zip(theorem.claims, outcome.conclusions, strict=True) if not d
        ]
        reason = ""
        if any(each and each.is_vacuous for each in outcome.conclusions):
            reason, gaps = "its hypotheses contradict each other", [theorem.position]
        elif gaps:
            reason, gaps = f"its proof has {'a gap' if len(set(gaps)) == 1 else 'gaps'}", gaps + unreached
        elif outcome.undefined:
            reason, gaps = f"its statement has a meaning only if {outcome.undefined}", unreached
        elif unreached:
            reason = "it was not shown to follow from its proof" if theorem.proof else "no proof was found"
            gaps = unreached
        elif needs:
            reason = f"it needs what the text does not surely state: {'; '.join(dict.fromkeys(needs))}"
            gaps = [theorem.position]
        elif not outcome.certificate:
            reason, gaps = "it rests on what only its proof supposes", [theorem.position]
        for (place, step), line in zip(read.items(), outcome.lines, strict=True):
            is_open = findings[place].status in ("conditional", "unknown") and not step.scope.is_off_theorem
            if line and not line.is_vacuous and is_open:
                self._improve(
                    place, step, line, {**writer.local, **setting.unsure, **setting.stated}, steps, theorem
                )
        if not reason:
            self._proved.append(outcome.certificate)
            for place in (place for place in theorem.statement if findings[place].status == "doubtful"):
                findings[place] = Finding(
                    findings[place].position, findings[place].source, "assumed", THEOREM
                )
        shown = (f for term, f in setting.stated.items() if f.line or term in used)
        return replace(
            _verdict(theorem, "open" if reason else "proved", reason or "the kernel derived it", gaps),
            hypotheses=tuple(
                dict.fromkeys(
                    _shown(fact.said if fact.kind == "definition" else fact.statement, fact.quote)
                    for fact in shown
                )
            ),
            conclusions=tuple(
                _shown(conclusion, claimed.sentence)
                for conclusion, claimed in zip(setting.conclusions, theorem.claims, strict=True)
            ),
            certificate="" if reason else outcome.certificate,
        )

    def _open_needs(
        self, theorem: StatedTheorem, setting: Setting, steps: Sequence[Obligation], used: Sequence[Fact]
    ) -> Iterator[str]:
        """What reading the statement as one about fixed real numbers takes for granted."""
        links = [self._elaboration.relations[place] for place in theorem.statement]
        unsettled = frozenset(theorem.unsettled).union(
            *(link.unsettled for link in links if isinstance(link, Obligation))
        )
        for claimed, conclusion in zip(theorem.claims, setting.conclusions, strict=True):
            # An exponential in the proof shows the base of a log in the statement.
            is_natural = claimed.scope.log == "usual" and any(has_op(step.claim, ("exp",)) for step in steps)
            scope = replace(claimed.scope, log="stated") if is_natural else claimed.scope
            whole = Obligation(conclusion, theorem.position, "", scope, unsettled=unsettled)
            yield from open_needs(whole, used, self._elaboration.conventions.is_norm_open, self._questions)

    def _improve(
        self,
        place: int,
        step: Obligation,
        line: Derived,
        origins: dict[Term, Fact],
        steps: Sequence[Obligation],
        theorem: StatedTheorem,
    ) -> None:
        """The hypotheses of a theorem hold throughout its proof, unless that takes a name afresh."""
        facts = [origins[term] for term in line.used if term in origins]
        before = theorem.claims[-1].scope
        afresh = {
            n
            for n, own in step.scope.declarations.items()
            if own.is_arbitrary > before.declaration(n).is_arbitrary
        }
        needs = [f"line {steps[gap].position.line}: {to_text(steps[gap].claim)}" for gap in line.gaps]
        supposed = [term for term in line.used if term not in origins and term not in step.conditions]
        needs += (f"the induction supposes {to_text(term)}" for term in supposed)
        for fact in facts:
            is_left = fact.line and any(symbol.name in afresh for symbol in fact.statement.symbols)
            is_doubted = any(each.said == fact.said for each in step.scope.doubted) or (
                is_left and fact not in step.scope.facts
            )
            needs += fact.forms[-1].guesses or [f"line {fact.line} still holds: {fact.text}"] * bool(
                is_doubted
            )
        needs += open_needs(step, facts, self._elaboration.conventions.is_norm_open, self._questions)
        old = self._findings[place]
        is_of_its_chain = any(steps[gap] is link for gap in line.gaps for link in step.chain)
        if not needs or (old.status == "unknown" and not is_of_its_chain):
            self._findings[place] = Finding(
                old.position,
                old.source,
                "conditional" if needs else "proved",
                line.method,
                assuming=tuple(dict.fromkeys(text for fact in facts for text in fact.assuming)),
                uses=tuple(
                    sorted({f.line for f in facts if f.line} | {steps[g].position.line for g in line.gaps})
                ),
                rests_on_unproved=bool(line.gaps),
                needs=tuple(dict.fromkeys(needs)),
                declarations=old.declarations,
                facts=old.facts,
            )


def _verdict(
    theorem: StatedTheorem,
    status: Literal["proved", "refuted", "open"],
    reason: str,
    gaps: Sequence[Position],
) -> TheoremFinding:
    places = sorted(set(gaps), key=lambda place: (place.path, place.cell or 0, place.line, place.column))
    return TheoremFinding(theorem.position, theorem.title, status, reason, gaps=tuple(places))


def _shown(statement: Term, quote: str) -> str:
    """In LaTeX. Notation that pac-sym gives no meaning can only be shown as the author wrote it."""

    def plain(term: Term) -> Term:  # a subscript of Pr that names all that is random under it says nothing
        args = tuple(map(plain, term.args))
        is_whole = term.op in PROBABILISTIC and all(arg.sources <= term.data for arg in args)
        return Term(term.op, args, EVERY if is_whole else term.data, term.style)

    return latex_of(plain(statement)) or quote or rf"\text{{{to_text(statement)}}}"
