"""Judging the obligations of one document, in order."""

from collections import deque
from collections.abc import Callable, Container, Iterator, MutableMapping
from dataclasses import replace

from pac_sym.budget import Budget
from pac_sym.claims.advice import conflicting
from pac_sym.elaborate.arrays import is_read_by_guess
from pac_sym.elaborate.elaboration import NOWHERE, Elaboration
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import THEOREM, Obligation, Remark
from pac_sym.elaborate.roles import is_choice
from pac_sym.elaborate.settings import Settings
from pac_sym.errors import InputError
from pac_sym.judge import chains, grounds
from pac_sym.judge.culprits import culprit_of, latex_of
from pac_sym.judge.evidence import Evidence, Proof, Slip, Taken, Undecided, status_of
from pac_sym.judge.findings import Finding, Findings, Status, TheoremFinding
from pac_sym.judge.knowledge import Context, Knowledge, result
from pac_sym.judge.neighbours import Neighbours, whole_chains
from pac_sym.judge.questions import Questions
from pac_sym.judge.repeats import difference, miscopied
from pac_sym.judge.solutions import solved_wrongly
from pac_sym.judge.theorems import TheoremJudge
from pac_sym.judge.vacuity import could_be_vacuous, is_vacuous
from pac_sym.judge.verdicts import Examination
from pac_sym.kernel import solver
from pac_sym.latex import to_text
from pac_sym.reading.document import Document, Notice, Position
from pac_sym.reading.failures import FAILED, failure_notice
from pac_sym.shapes import fingerprint
from pac_sym.terms import Term, TermError

_CONFLICT_WORK = 300
_MAX_CHOICES = 40


def judge(
    document: Document,
    settings: Settings,
    memo: MutableMapping[str, str] | None = None,
    on_step: Callable[[], None] | None = None,
    skimmed: int = 0,
) -> Findings:
    """`memo` keeps costly answers between runs. `on_step` is called after each verdict.

    The first `skimmed` steps are taken as unknown, with no search.
    """
    return judge_elaborated(
        document,
        elaborated(document, settings),
        memo,
        lambda finding: on_step() if on_step else None,
        range(skimmed),
    )


def elaborated(
    document: Document, settings: Settings, on_sentence: Callable[[Elaboration], None] | None = None
) -> Elaboration:
    elaboration = Elaboration(document, settings, on_sentence)
    _require_usable(elaboration, settings)
    return elaboration


def judge_elaborated(
    document: Document,
    elaboration: Elaboration,
    memo: MutableMapping[str, str] | None,
    on_finding: Callable[[Finding], None],
    skimmed: Container[int] = (),
) -> Findings:
    """`on_finding` gets the verdict on each of `elaboration.relations`, in which `skimmed` are places.

    The elaboration is left as it is, so it can be judged again.
    """
    judging, findings = Judging(elaboration, Questions(memo, elaboration.conventions)), []
    for finding in judging.findings(skimmed):
        findings.append(finding)
        on_finding(finding)
    theorems = judging.theorems(findings, skimmed)
    start = Position(document.path, 1, 1)
    notices = [*document.notices, *elaboration.notices, *judging.notices]
    notices = [replace(n, position=start) if n.position == NOWHERE else n for n in notices]
    files = {path: rank for rank, path in enumerate(dict.fromkeys(f.position.path for f in findings))}

    def order(place: Position) -> tuple[int, int, int, int]:
        return files.get(place.path, -1), place.cell or 0, place.line, place.column

    return Findings(
        tuple(sorted((f for f in findings if f.position.path), key=lambda f: order(f.position))),
        tuple(sorted(dict.fromkeys(notices), key=lambda notice: order(notice.position))),
        tuple(theorems),
    )


class Judging:
    def __init__(self, elaboration: Elaboration, questions: Questions) -> None:
        self.notices: list[Notice] = []
        self._elaboration, self._conventions = elaboration, elaboration.conventions
        self._questions = questions
        self._knowledge = Knowledge(self._conventions, self._questions)
        self._chains = whole_chains(elaboration.relations)
        self._statuses: dict[int, Status] = {}
        self._choices: deque[Obligation] = deque(maxlen=_MAX_CHOICES)
        self._warned: Obligation | None = None  # the last link that bounds a probability by too much

    def findings(self, skimmed: Container[int]) -> Iterator[Finding]:
        """On each of the elaboration's relations in turn."""
        for number, relation in enumerate(self._elaboration.relations):
            if isinstance(relation, Remark):
                yield Finding(relation.position, relation.source, relation.status, relation.reason)
            else:
                yield self.finding(relation, is_skimmed=number in skimmed)

    def finding(self, step: Obligation, is_skimmed: bool) -> Finding:
        """Whatever fails costs this step alone."""
        try:
            return self._finding(step, is_skimmed)
        except TermError:
            return Finding(
                step.position, step.source, "unknown", "this step is beyond what can be stated to the kernel"
            )
        except Exception as error:
            self.notices.append(failure_notice(step.position, error))
            return Finding(step.position, step.source, "unknown", FAILED)

    def theorems(self, findings: list[Finding], skimmed: Container[int]) -> list[TheoremFinding]:
        """They are judged in the order of their proofs, so one may use a lemma that is stated after it."""
        judge, verdicts = TheoremJudge(self._elaboration, findings, self._questions), {}
        stated = self._elaboration.theorems.found
        for theorem in sorted(stated, key=lambda each: max(each.statement.stop, each.proof.stop)):
            is_skimmed = any(place in skimmed for place in (*theorem.statement, *theorem.proof))
            try:
                verdict = judge.verdict(theorem, is_skimmed)
            except Exception as error:
                self.notices.append(failure_notice(theorem.position, error))
                verdict = TheoremFinding(
                    theorem.position, theorem.title, "open", FAILED, gaps=(theorem.position,)
                )
            verdicts[id(theorem)] = verdict
        return [verdicts[id(theorem)] for theorem in stated]

    def _finding(self, step: Obligation, is_skimmed: bool) -> Finding:
        solver.reset()  # what Z3 solved before changes its cores, and so the needs
        context = self._knowledge.at(step)
        neighbours = Neighbours(step, self._chains.get(id(step), (step,)), self._statuses, self._questions)
        examination = Examination(step, context, neighbours, self._conventions, self._questions)
        evidence = (
            Taken(step.taken_as) if step.taken_as else Undecided() if is_skimmed else examination.evidence()
        )
        if isinstance(evidence, Proof) and evidence.needs and _is_a_definition(step, evidence):
            evidence = Taken("a definition")
        if step.taken_as == THEOREM and not is_skimmed:
            evidence = examination.of_a_statement() or evidence
        is_supposed = step.fact is not None and step.fact.is_hypothesis
        if not is_skimmed and (
            isinstance(evidence, Undecided) or is_supposed or evidence == Taken(step.unless_proved)
        ):
            evidence = self._miscopied(step, context) or self._missolved(step, context) or evidence
        if isinstance(evidence, Slip) and is_read_by_guess(step.claim):
            evidence = replace(evidence, is_certain=False)
        if is_supposed and is_choice(step.claim):
            self._choices.append(step)
        self._statuses[id(step)] = status_of(evidence)
        self._record(step, evidence, examination)
        if not is_skimmed:
            self._watch_bound(step, context)
        return _reported(step, evidence, examination.facts, context)

    def _record(self, step: Obligation, evidence: Evidence, examination: Examination) -> None:
        if (fact := step.fact) is None:
            return
        if isinstance(evidence, Slip):
            self._knowledge.reject(fact)
        for outcome in list(_outcomes(step, fact, evidence, examination)):
            self._knowledge.record(fact, outcome)
        if step.ends_chain and (joined := chains.ends(step, self._knowledge, self._questions)):
            self._knowledge.record(fact, joined)

    def _miscopied(self, step: Obligation, context: Context) -> Slip | None:
        """The doubt, if a condition is an earlier one with a value put in wrongly."""
        values = [fact for fact in context.known if fact.head is not None and fact.said.op == "eq"]
        for choice in reversed(self._choices if step.claim.op in ("le", "lt") else ()):
            old = choice.claim
            path, before, _ = difference(old, step.claim)
            for value in (value for value in values if path and value.head in set(before.subterms())):
                facts = [
                    f
                    for f in context.facts(replace(step, premise=old))
                    if f.said != old and f.kind != "condition"
                ]
                if slip := miscopied(
                    step.claim, old, choice.position.line, value, [*facts, value], self._questions
                ):
                    return slip
        return None

    def _missolved(self, step: Obligation, context: Context) -> Slip | None:
        def facts_for(equation: Term) -> list[Fact]:
            return context.facts(replace(step, premise=equation))

        return solved_wrongly(step, context.known, facts_for, self._questions)

    def _watch_bound(self, step: Obligation, context: Context) -> None:
        """Warn once in a chain, if it bounds a probability by what is never below 1."""
        is_chance = False
        for link in (*step.chain, step):
            if link is not None and len(link.sides) == 2:
                is_chance = is_chance or link.sides[0].op in ("pr", "pr_given")
                is_chance = is_chance and link.sign in ("=", "<", "<=") and link is not self._warned
        if (
            is_chance
            and step.sign != "="
            and len(step.sides) == 2
            and could_be_vacuous(bound := step.sides[1])
        ):
            facts = context.facts(replace(step, claim=bound >= 1, premise=None, arrow=""))
            if is_vacuous(bound, facts, self._questions):
                message = f"this bounds a probability by {to_text(bound)}, which is never below 1"
                self.notices.append(Notice(step.position, "vacuous-bound", message))
                self._warned = step


def _is_a_definition(step: Obligation, proof: Proof) -> bool:
    """By its words, or since it only says what a name stands for by custom."""
    meanings = (f.said for f in proof.used if f.kind == "convention" and f.head is not None)
    return step.is_defining or (
        not step.is_later_link and fingerprint(step.claim) in map(fingerprint, meanings)
    )


def _outcomes(step: Obligation, fact: Fact, evidence: Evidence, examination: Examination) -> Iterator[Fact]:
    """What later steps may use in its place. A slip gives nothing."""
    if fact.kind != "claim":
        yield from (
            examination.consequences(fact) if fact.kind == "definition" and fact.said.op == "eq" else ()
        )
    elif isinstance(evidence, Taken) and step.unless_proved and not evidence.used:
        yield from [fact] * step.is_asserted
    elif isinstance(evidence, Taken):
        yield from evidence.used  # what it restates, from which a chain may go on
    elif isinstance(evidence, Undecided) and evidence.is_usable and step.is_asserted:
        yield fact
    elif isinstance(evidence, Proof) and evidence.is_exact and not step.is_absurd:
        yield result(step, evidence)
        if fact.is_solution:
            yield replace(fact, kind="condition", guesses=(f"line {fact.line} still holds: {fact.text}",))


def _reported(step: Obligation, evidence: Evidence, facts: list[Fact], context: Context) -> Finding:
    used = () if isinstance(evidence, Undecided) else evidence.used
    finding = Finding(
        step.position,
        step.source,
        status_of(evidence),
        evidence.method if isinstance(evidence, Proof) else evidence.reason,
        declarations=tuple(grounds.declarations_of(step)),
        facts=tuple(grounds.facts_of(facts, used, context)),
    )
    if isinstance(evidence, Slip):
        stated = {fact.said for fact in used if fact.kind != "convention"}
        used = tuple(fact for fact in used if fact.kind != "convention" or fact.said not in stated)
        guessed = (
            text for fact in used if fact.kind == "convention" for text in (*fact.assuming, *fact.guesses)
        )
        edit = evidence.edit
        token, spliced = culprit_of(step, edit) if edit else (evidence.token, None)
        printed = latex_of(edit.claim) if edit and edit.spot.around[0] == step.claim else None
        is_proved = evidence.is_mend_proved and printed is not None
        return replace(
            finding,
            assuming=tuple(dict.fromkeys(guessed)),
            uses=evidence.uses,
            counterexample=evidence.counterexample,
            details=evidence.details,
            fix=printed if is_proved else None,
            likely_fix=None if is_proved else spliced or printed,
            token=token,
        )
    if isinstance(evidence, Undecided):
        left = step.goal() if evidence.remaining is None else evidence.remaining
        is_whole = left == step.claim and bool(step.source)
        return replace(
            finding, remaining=(None if is_whole else latex_of(left)) or step.source, concern=evidence.concern
        )
    return replace(
        finding,
        assuming=tuple(
            dict.fromkeys(
                text for fact in used if not fact.guesses or fact.kind == "result" for text in fact.assuming
            )
        ),
        uses=tuple(sorted({line for fact in used if (line := (fact.source or fact).line)})),
        rests_on_unproved=any(fact.is_unproved for fact in used),
        needs=evidence.needs if isinstance(evidence, Proof) else (),
    )


def _require_usable(elaboration: Elaboration, settings: Settings) -> None:
    """An assumption in the settings must be read, and they must not contradict each other."""
    readings = [reading for _, reading in sorted(elaboration.notation.readings.items())][
        : len(settings.assumptions)
    ]
    for text, reading in zip(settings.assumptions, readings, strict=True):
        links = [link for statement in reading.statements for link in statement.links]
        if not links or any(link.claim is None for link in links):
            raise InputError(f"the assumption {text!r} is not a relation that can be read")
    statements = [statement for reading in readings for statement in reading.statements]
    plain = [s for s in statements if not (s.conditions or s.quantifiers) and s.joiner in ("", "and")]
    claims = [link.claim for s in plain for link in s.links if link.claim is not None]
    if len(plain) == len(statements) and (conflict := conflicting(claims, Budget(_CONFLICT_WORK, 10))):
        raise InputError(f"the assumptions contradict each other: {', '.join(map(to_text, conflict))}")
