"""The verdict on one step, from the facts in force."""

from collections.abc import Iterator
from dataclasses import replace

from pac_sym.checker.document import Position
from pac_sym.checker.findings import Finding
from pac_sym.checker.formulas.reading_types import is_opaque
from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.instances import instances
from pac_sym.checker.judge.ledger import Ledger, is_rival
from pac_sym.checker.judge.oracle import Oracle
from pac_sym.checker.judge.proving import Attempt, conditions_of
from pac_sym.checker.judge.recording import result
from pac_sym.checker.judge.samples import is_of_the_family, sample_facts
from pac_sym.checker.judge.selection import bearing_on
from pac_sym.checker.judge.shapes import has_op, has_opaque, is_bound, is_subject, symbols_of
from pac_sym.checker.judge.slips import Inquiry, is_balanced
from pac_sym.checker.judge.step import Step, Verdict
from pac_sym.checker.judge.vectors import in_coordinates, is_law
from pac_sym.latex import to_text
from pac_sym.terms import Term, bind, eq

_LONG_SHOT_WORK, _STEP_WORK, _LAST_WORK = 40, 700, 1_200
_TRIAL_WORK, _LIKELY_WORK, _BALANCED_WORK = 90, 160, 300
_SIGN_WORK = 80
_NOWHERE = Position("", 0, 0)
_MAX_DROPPED = 6


class Bench:
    def __init__(self, ledger: Ledger, conventions: Conventions, oracle: Oracle) -> None:
        self._ledger, self._conventions, self._oracle = ledger, conventions, oracle

    def verdict(self, step: Step, is_skimmed: bool = False) -> Verdict:
        goal = step.goal()
        unknown = Finding(step.position, step.source, "unknown", "no proof was found, and no sign of a slip")
        earlier = next((fact for fact in self._ledger.facts if fact.said == goal and _is_settled(fact)), None)
        if earlier is not None and step.premise is None and not step.conditions:
            uses = () if earlier.line is None else (earlier.line,)
            return Verdict(replace(unknown, status="assumed", reason="restates an earlier fact", uses=uses))
        if is_skimmed:
            return Verdict(unknown)
        if (written_out := in_coordinates(step.claim)) != step.claim and not step.arrow:
            is_opaque = has_opaque(written_out)
            verdict = self.verdict(replace(step, claim=written_out, is_opaque=is_opaque))
            if verdict.finding.status != "unknown":
                assuming = (*verdict.finding.assuming, "the sums run over all coordinates")
                return replace(verdict, finding=replace(verdict.finding, assuming=assuming))
        facts = self.facts_for(step)
        lean = [fact for fact in facts if not is_law(fact)]
        if (
            len(lean) < len(facts)
            and (attempt := self._oracle.prove(goal, lean, _LONG_SHOT_WORK * 3)).is_proved
        ):
            return self._proved(unknown, goal, lean, attempt)
        attempt = self._oracle.prove(goal, facts, *_effort(step, facts))
        if attempt.is_proved:
            return self._proved(unknown, goal, facts, attempt)
        if attempt.missing is not None:
            condition = to_text(conditions_of(goal)[attempt.missing])
            return Verdict(replace(unknown, reason=f"it holds where it is defined, which needs {condition}"))
        finding = Inquiry(step, facts if goal.op == "eq" else lean, self._ledger, self._oracle).finding(
            unknown
        )
        if finding.status == "doubtful" and not finding.details:  # no values show that it is false
            attempt = self._oracle.prove(goal, facts, _LAST_WORK)
            if attempt.is_proved:
                return self._proved(unknown, goal, facts, attempt)
        return Verdict(finding)

    def consequences(self, definition: Fact) -> Iterator[Fact]:
        """That a name for a sum or a share is positive, and that shares add up to 1. Steps do not say so."""
        head, body = definition.said.args
        is_indexed = any(symbol.arity for symbol in body.symbols)
        if head.op != "symbol" or body.op not in ("sum", "div") or not is_indexed or definition.conditions:
            return
        facts = self.facts_for(Step(body > head, _NOWHERE, "", variables=frozenset(definition.variables)))
        totals = [
            f.said.args[1]
            for f in facts
            if body.op == "div" and f.head is not None and f.head.data == body.args[1].data
        ]
        claims = [head > 0] if any(has_op(fact.said, ("lt",)) for fact in facts) else []
        if totals and totals[0].op == "sum" and head.args and head.args[-1].data in definition.variables:
            claims.append(eq(bind("sum", head.args[-1].data, totals[0].args[0], head), 1))
        for claim in claims:
            if (attempt := self._oracle.prove(claim, facts, _SIGN_WORK)).is_proved:
                step = Step(claim, _NOWHERE, "", variables=frozenset(definition.variables) & claim.symbols)
                verdict = self._proved(Finding(_NOWHERE, "", "unknown", ""), claim, facts, attempt)
                yield replace(result(step, verdict), line=definition.line, is_consequence=True)

    def facts_for(self, step: Step) -> list[Fact]:
        """The facts that bear on the step, with no contradiction among them that a short search finds."""

        def is_hidden(fact: Fact) -> bool:
            return (
                fact.said in (step.claim, step.goal())
                or not step.variables.isdisjoint(fact.statement.symbols)
                or (step.premise is not None and is_rival(fact, step.premise))
            )

        premises = [] if step.premise is None else [step.premise]
        terms = [step.claim, *premises, *step.conditions]
        known = self._ledger.apart_from(is_hidden)
        usable = [fact for fact in known if not is_of_the_family(fact)]
        facts = bearing_on(terms, usable)
        lemmas = [f for f in (*known, *self._ledger.lemmas) if not f.is_hypothesis and not is_hidden(f)]
        cited = instances(terms, dict.fromkeys(reversed(lemmas)), set(known))
        general = dict.fromkeys(fact for fact in reversed(lemmas) if fact.kind != "result")
        cited += instances(
            [fact.said for fact in facts if fact not in general or not fact.is_setting], general, set(known)
        )[:2]
        cited = list({fact.statement: fact for fact in cited}.values())
        if cited := [fact for fact in cited if not any(map(is_hidden, fact.support))]:
            facts = bearing_on([*terms, *(fact.statement for fact in cited)], usable) + cited
        facts += [Fact(condition, "condition", condition) for condition in step.conditions]
        if step.premise is not None and not step.arrow and all(fact.said != step.premise for fact in facts):
            facts.append(Fact(step.premise, "claim", step.premise, step.position.line))
        facts += sample_facts([*terms, *(fact.statement for fact in facts)], known, self._conventions.is_iid)
        usual = self._conventions.about(terms, facts, known)
        facts = [*(f for f in usual if self._ledger.unrestricted.isdisjoint(f.said.symbols)), *facts]
        supposed = [Fact(premise, "condition", premise) for premise in premises if step.arrow]
        for _ in range(_MAX_DROPPED):
            core = self._oracle.conflict([*(fact for fact in facts if fact.kind != "result"), *supposed])
            if not (doubted := [fact for fact in core if fact not in supposed]):
                return facts
            dropped = min(
                doubted, key=lambda f: (f.kind != "convention", f.said == step.premise, f.is_hypothesis)
            )
            facts = [fact for fact in facts if fact is not dropped and dropped not in fact.support]
        return []

    def _proved(self, finding: Finding, goal: Term, facts: list[Fact], attempt: Attempt) -> Verdict:
        if any(facts[k].is_unproved for k in attempt.used):
            firm = [fact for fact in facts if not fact.is_unproved]
            if (better := self._oracle.prove(goal, firm, _LONG_SHOT_WORK // 2)).is_proved:
                facts, attempt = firm, better
        used = tuple(facts[k] for k in attempt.used)
        if is_bound(goal) and used and all(fact.kind == "convention" for fact in used):
            assumed = tuple(text for fact in used for text in fact.assuming)
            return Verdict(replace(finding, status="assumed", reason="holds by convention", assuming=assumed))
        granted = tuple(conditions_of(goal)[k] for k in attempt.granted)
        assuming = [
            *(text for fact in used for text in fact.assuming),
            *map(to_text, granted),
            *attempt.unsaid,
        ]
        finding = replace(
            finding,
            status="proved",
            reason=attempt.method,
            assuming=tuple(dict.fromkeys(assuming)),
            uses=tuple(sorted({fact.line for fact in used if fact.line is not None})),
            rests_on_unproved=any(fact.is_unproved for fact in used),
        )
        return Verdict(finding, used, granted)


def _effort(step: Step, facts: list[Fact]) -> tuple[int, int]:
    """The work in all, and how much of it is spent if the search shows no promise."""
    if _has_loose_end(step.goal(), facts):
        return _LONG_SHOT_WORK, _LONG_SHOT_WORK
    foreign = [s for s in step.claim.symbols if is_opaque(s) and not s.name.startswith(("norm", "inner"))]
    if foreign and not any(s.name.startswith(("norm", "inner")) for s in step.claim.symbols):
        return _STEP_WORK, _LONG_SHOT_WORK
    if not step.is_displayed or has_op(step.claim, ("setof",)):
        return _STEP_WORK, _TRIAL_WORK
    return _STEP_WORK, _BALANCED_WORK if is_balanced(step, facts) else _LIKELY_WORK


def _has_loose_end(goal: Term, facts: list[Fact]) -> bool:
    """Whether a name is on one side only and no fact ties it to another. Such a step is easy or hopeless."""
    tied = symbols_of(
        fact.statement
        for fact in facts
        if len(fact.said.symbols) > 1 or fact.head is not None or fact.said.op in ("or", "same_law")
    )
    loose = goal.args[0].symbols ^ goal.args[1].symbols if len(goal.args) == 2 else ()
    return any(is_subject(symbol) or goal.op == "eq" for symbol in loose if symbol not in tied)


def _is_settled(fact: Fact) -> bool:
    return fact.is_hypothesis or (fact.kind == "result" and not fact.is_chain and not fact.is_consequence)
