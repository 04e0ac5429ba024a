"""Judging the edited steps out of turn, with short searches. Each is judged in full when its turn comes."""

from collections.abc import Callable, Container, MutableMapping, Sequence
from functools import cache
from itertools import islice

from pac_sym.editor.documents import file_of
from pac_sym.editor.marking import ends_of
from pac_sym.editor.messages import Request
from pac_sym.elaborate.elaboration import Elaboration
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation, Remark
from pac_sym.judge.findings import Finding
from pac_sym.judge.judging import Judging
from pac_sym.judge.proving import Allowance, Attempt
from pac_sym.judge.questions import Questions
from pac_sym.terms import Term

_MOST_STEPS = 8  # judging more out of turn would only delay their final verdicts
_MOST_WORK = 50  # of one search. Most proofs take less, and a search that fails takes all that it is given


class _ShortSearches(Questions):
    """A longer search counts only if its answer is already known."""

    is_cut_short = False  # one failed that might have succeeded with all its work

    def _attempt(self, terms: Sequence[Term], allowed: Allowance) -> Attempt:
        if allowed.work <= _MOST_WORK or self._memo.has(repr(allowed), terms):
            return super()._attempt(terms, allowed)
        attempt = super()._attempt(terms, allowed._replace(work=_MOST_WORK, trial=_MOST_WORK))
        self.is_cut_short |= not attempt.is_proved
        return attempt

    def first_proved(self, goals: Sequence[Term], facts: Sequence[Fact], work: int) -> int | None:
        position = super().first_proved(goals, facts, min(work, _MOST_WORK))
        self.is_cut_short |= position is None and work > _MOST_WORK
        return position


class FirstLook:
    """It is taken once, as soon as elaboration has passed the edited lines."""

    def __init__(
        self,
        request: Request,
        slips: Container[str],
        memo: MutableMapping[str, str],
        show: Callable[[Finding], None],
    ) -> None:
        """`slips` are the sources of the steps that were slips when last judged."""
        self._file, self._lines, self._file_of = request.file, request.lines, cache(file_of)
        self._slips, self._memo, self._show = slips, memo, show
        self._last_line, self._is_due = max(request.lines, default=0), bool(request.lines)

    def take_if_passed(self, so_far: Elaboration) -> None:
        """A step is judged with the later rows of its chain, so another chain must have begun."""
        last = so_far.relations[-1] if so_far.relations and self._is_due else None
        is_later = last is not None and last.position.line - 1 > self._last_line
        if is_later and isinstance(last, Obligation) and not last.chain and self._is_in_file(last):
            self.take(so_far)

    def take(self, elaboration: Elaboration) -> None:
        steps, is_due, self._is_due = elaboration.relations, self._is_due, False
        edited = [k for k, step in enumerate(steps) if is_due and self._is_edited(step)]
        if not 0 < len(edited) <= _MOST_STEPS:
            return
        # A row that only carries on a slip above it is no slip itself.
        rows = {id(link) for k in edited for link in getattr(steps[k], "chain", ())}
        causes = [k for k, step in enumerate(steps) if id(step) in rows and step.source in self._slips]
        skimmed = set(range(len(steps))).difference(edited, causes)
        questions = _ShortSearches(self._memo, elaboration.conventions)
        findings = Judging(elaboration, questions).findings(skimmed)
        for number, finding in enumerate(islice(findings, edited[-1] + 1)):
            # The whole search might prove it from a guess that the counterexample breaks.
            if number in edited and not (finding.status == "refuted" and questions.is_cut_short):
                self._show(finding)

    def _is_in_file(self, step: Obligation | Remark) -> bool:
        return self._file_of(step.position.path) == self._file

    def _is_edited(self, step: Obligation | Remark) -> bool:
        if not self._is_in_file(step):
            return False
        sides = step.written if isinstance(step, Obligation) else ()
        spans = [(step.position, step.position), *(ends_of(side) for side in sides if side.tokens)]
        return any(not self._lines.isdisjoint(range(a.line - 1, b.line)) for a, b in spans)
