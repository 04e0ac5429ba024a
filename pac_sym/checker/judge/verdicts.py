"""The verdict on one step, from the facts in force."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pac_sym.checker.findings import Finding
from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.ledger import Ledger, is_rival
from pac_sym.checker.judge.oracle import Oracle
from pac_sym.checker.judge.proving import Attempt, conditions_of
from pac_sym.checker.judge.refuting import is_numerical
from pac_sym.checker.judge.selection import bearing_on
from pac_sym.checker.judge.shapes import has_op, is_bound, is_subject, symbols_of
from pac_sym.checker.judge.slips import Inquiry
from pac_sym.checker.judge.step import Step, Verdict
from pac_sym.latex import symbol_text, to_text
from pac_sym.terms import Symbol, Term, bind

_GLANCE_WORK, _LONG_SHOT_WORK, _STEP_WORK, _TAIL_WORK = 6, 120, 350, 1_100
_MAX_DROPPED = 6


class Bench:
    def __init__(self, ledger: Ledger, conventions: Conventions, oracle: Oracle) -> None:
        self._ledger, self._conventions, self._oracle = ledger, conventions, oracle

    def verdict(self, step: Step) -> Verdict:
        goal = step.goal()
        unknown = Finding(step.position, step.source, "unknown", "no proof was found, and no sign of a slip")
        earlier = next((fact for fact in self._ledger.facts if fact.said == goal and _is_settled(fact)), None)
        if earlier is not None and step.premise is None and not step.conditions:
            uses = () if earlier.line is None else (earlier.line,)
            return Verdict(replace(unknown, status="assumed", reason="restates an earlier fact", uses=uses))
        facts = self.facts_for(step)
        # A counterexample shows that there is no proof far sooner than a failed search does.
        example = self._oracle.refute(goal, facts, _GLANCE_WORK) if is_numerical(goal) else None
        if example is None or not example.is_complete:
            for chosen, work in _plans(goal, facts):
                attempt = self._oracle.prove(goal, chosen, work)
                if attempt.is_proved:
                    return self._proved(unknown, goal, chosen, attempt, work)
            if attempt.missing is not None:
                condition = to_text(conditions_of(goal)[attempt.missing])
                return Verdict(
                    replace(unknown, reason=f"it holds where it is defined, which needs {condition}")
                )
        return Verdict(Inquiry(step, facts, self._ledger, self._oracle).finding(unknown))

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
        facts = bearing_on(terms, self._ledger.apart_from(is_hidden))
        facts += [Fact(condition, "condition", condition) for condition in step.conditions]
        if step.premise is not None and not step.arrow and all(fact.said != step.premise for fact in facts):
            facts.append(Fact(step.premise, "claim", step.premise, step.position.line))
        facts += self._independence(terms, facts)
        facts = [*self._conventions.about(terms, facts), *facts]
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

    def _independence(self, terms: Sequence[Term], facts: Sequence[Fact]) -> Iterator[Fact]:
        """What "the X_i are independent" says about each range of indices that is in view."""
        statements = [*terms, *(fact.statement for fact in facts)]
        parts = dict.fromkeys(part for statement in statements for part in statement.subterms())
        ranges = [part for part in parts if part.op == "range" and not part.loose]
        i = Symbol("i")
        for symbol in sorted(symbols_of(statements), key=lambda symbol: symbol.name):
            if symbol.arity == 1 and symbol.sources and symbol.name in self._ledger.independent:
                for domain in ranges if symbol(i()).sort is i.sort else ():
                    statement = bind("independent", i, domain, symbol(i(), style="subscript"))
                    text = f"the {symbol_text(symbol.name)}ᵢ are independent, as the text says"
                    yield Fact(statement, "convention", statement, assuming=(text,))

    def _proved(
        self, finding: Finding, goal: Term, facts: list[Fact], attempt: Attempt, work: int
    ) -> Verdict:
        if any(facts[k].is_unproved for k in attempt.used):
            firm = [fact for fact in facts if not fact.is_unproved]
            if (better := self._oracle.prove(goal, firm, work // 3)).is_proved:
                facts, attempt = firm, better
        used = tuple(facts[k] for k in attempt.used)
        if is_bound(goal) and used and all(fact.kind == "convention" for fact in used):
            assumed = tuple(text for fact in used for text in fact.assuming)
            return Verdict(replace(finding, status="assumed", reason="holds by convention", assuming=assumed))
        granted = tuple(conditions_of(goal)[k] for k in attempt.granted)
        assuming = [*(text for fact in used for text in fact.assuming), *map(to_text, granted)]
        finding = replace(
            finding,
            status="proved",
            reason=attempt.method,
            assuming=tuple(dict.fromkeys(assuming)),
            uses=tuple(sorted({fact.line for fact in used if fact.line is not None})),
            rests_on_unproved=any(fact.is_unproved for fact in used),
        )
        return Verdict(finding, used, granted)


def _plans(goal: Term, facts: list[Fact]) -> Iterator[tuple[list[Fact], int]]:
    """The facts and the work for each attempt. The last has all the facts."""
    if has_op(goal, ("pr", "pr_given")) and (lean := _lean(goal, facts)):
        yield lean, _TAIL_WORK
    elif len(goal.args) == 2 and goal.args[0].symbols == goal.args[1].symbols and not is_numerical(goal):
        # Such a step is often an identity, which facts about its terms only obscure.
        plain = [
            fact for fact in facts if fact.kind in ("convention", "bound") and is_numerical(fact.statement)
        ]
        if len(plain) < len(facts):
            yield plain, _LONG_SHOT_WORK
    yield facts, _LONG_SHOT_WORK if _has_loose_end(goal, facts) else _STEP_WORK


def _has_loose_end(goal: Term, facts: list[Fact]) -> bool:
    """Whether a name is on one side only and no fact ties it to another. Such a step is easy or hopeless."""
    tied = symbols_of(fact.statement for fact in facts if len(fact.said.symbols) > 1 or fact.head is not None)
    return len(goal.args) == 2 and not (goal.args[0].symbols ^ goal.args[1].symbols) <= tied


def _lean(goal: Term, facts: list[Fact]) -> list[Fact]:
    """What Hoeffding's inequality would start from, if it applies. More facts only slow it down."""
    is_sample = any(has_op(fact.statement, ("independent",)) for fact in facts)
    is_bounded = any(fact.statement.op in ("always", "forall") and fact.head is None for fact in facts)
    if not (is_sample and is_bounded and has_op(goal, ("exp", "pow"))) or has_op(goal, ("expect",)):
        return []
    return [
        fact
        for fact in facts
        if fact.kind in ("convention", "definition", "bound")
        or (fact.kind == "condition" and any(map(is_subject, fact.said.symbols)))
    ]


def _is_settled(fact: Fact) -> bool:
    return fact.is_hypothesis or fact.kind == "result"
