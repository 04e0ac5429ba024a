"""Going through the formulas in order: hypotheses enter the context, and claims are judged in it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pac_sym.checker.document import Boundary, Notice
from pac_sym.checker.findings import Finding, Status
from pac_sym.checker.formulas.reading_types import Link, Statement
from pac_sym.checker.judge.conventions import Conventions
from pac_sym.checker.judge.cues import Cues
from pac_sym.checker.judge.ledger import Ledger
from pac_sym.checker.judge.oracle import Oracle
from pac_sym.checker.judge.passages import Passage
from pac_sym.checker.judge.proving import SEARCH_FAILURES
from pac_sym.checker.judge.recording import is_new_name, result, stated
from pac_sym.checker.judge.repeats import difference, miscopied
from pac_sym.checker.judge.roles import DEFINING, Choice, families, gives_meaning, is_choice, is_supposed
from pac_sym.checker.judge.shapes import (
    head_of,
    in_base,
    is_probabilistic,
)
from pac_sym.checker.judge.step import Step
from pac_sym.checker.judge.vacuity import could_be_vacuous, is_vacuous
from pac_sym.checker.judge.verdicts import Bench
from pac_sym.latex import to_text
from pac_sym.terms import Term, TermError, conjunction

_MAX_REMEMBERED = 40
_SIGNS = ("=", "<", ">", r"\le", r"\ge", r"\in")
_BINARY_LOG = (r"\log_2", r"\log_{2}")


class Walk:
    def __init__(
        self,
        cues: Cues,
        conventions: Conventions,
        oracle: Oracle,
        log_base: str | None,
        on_step: Callable[[], None],
    ) -> None:
        self.findings: list[Finding] = []
        self.notices: list[Notice] = []
        self._cues, self._conventions, self._oracle, self._on_step = cues, conventions, oracle, on_step
        self._ledger = Ledger(oracle)
        self._bench = Bench(self._ledger, conventions, oracle)
        self._set_base = log_base
        self._base = _base_of(log_base)
        self._choice: Choice | None = None  # the last one, until something is drawn from it
        self._previous: Term | None = None  # what an arrow that opens a formula follows from
        self._bounds_chance = False  # whether the chain so far is an upper bound on a probability
        self._choices: deque[Choice] = deque(maxlen=_MAX_REMEMBERED)

    def cross(self, boundary: Boundary) -> None:
        self._ledger.cross(boundary)
        if boundary.kind != "other":
            self._choice = self._previous = None
        if boundary.kind == "section":
            self._base = _base_of(self._set_base)
            if self._cues.opens("proof", boundary.title):
                self._ledger.withdraw_claims()

    def read(self, passage: Passage) -> None:
        self._ledger.enter(passage.paragraph, passage.sentence)
        self._listen(passage)
        statements = passage.reading.statements
        premise = self._previous if statements and statements[0].joiner in ("implies", "iff") else None
        groups = list(_groups(statements))
        for place, group in enumerate(groups):
            arrow = group[0].joiner if group[0].joiner in ("implies", "iff") else ""
            for statement in group:
                if not arrow and place + 1 < len(groups) and passage.role != "suppose":
                    self._note_premise(statement)
                else:
                    self._statement(passage, statement, premise if arrow else None, arrow)
            if any(statement.links or statement.term is not None for statement in group):
                self._previous = premise = self._whole(group)

    def _listen(self, passage: Passage) -> None:
        """Take what the words say about the names in a formula."""
        cues, words = self._cues, passage.words
        if cues.has("otherwise", passage.before):
            self._ledger.leave_case()
        if cues.has("case", passage.before) and passage.role == "suppose":
            self._ledger.case = []
        if self._set_base is None and (
            (cues.has("binary-log", words) and "log" in passage.formula.text)
            or passage.formula.text.strip() in _BINARY_LOG
        ):
            self._base = 2
        for statement in passage.reading.statements:
            term = statement.term
            is_introduced = cues.pattern("introduce").fullmatch(passage.lead.strip())
            if is_introduced and term is not None and term.op == "symbol" and not term.args:
                self._ledger.introduce(term.data)
            if cues.has("independent", passage.beside) and not cues.has("dependent", words):
                self._ledger.independent |= families(statement)
            elif cues.has("introduce", passage.lead) and not statement.links:
                self._ledger.independent -= statement.mentions

    def _whole(self, group: Sequence[Statement]) -> Term | None:
        claims = [link.claim for statement in group for link in statement.links]
        if not claims or any(s.has_unread_condition or s.quantifiers or s.conditions for s in group):
            return None
        read = [claim for claim in claims if claim is not None]
        try:
            return in_base(conjunction(read), self._base) if len(read) == len(claims) else None
        except TermError:  # too long a chain to be one premise
            return None

    def _note_premise(self, statement: Statement) -> None:
        for link in statement.links:
            if link.problem:
                self._say(link, "unread", link.problem.message)
            else:
                self._say(link, "assumed", "the premise of an implication")

    def _statement(self, passage: Passage, statement: Statement, premise: Term | None, arrow: str) -> None:
        self._bounds_chance = self._bounds_chance and statement.continues
        for place, link in enumerate(statement.links):
            if link.claim is None or statement.has_unread_condition:
                self._unread(passage, statement, link)
            elif passage.is_ignored:
                self._say(link, "assumed", "ignored at the author’s request")
            else:
                reported = len(self.findings)
                try:
                    self._link(passage, statement, place, link.claim, premise, arrow)
                except SEARCH_FAILURES:
                    if len(self.findings) == reported:
                        self._say(link, "unknown", "this step is beyond what can be stated to the kernel")
        if statement.problem and not statement.links and any(sign in statement.source for sign in _SIGNS):
            self._ledger.unread |= statement.mentions

    def _unread(self, passage: Passage, statement: Statement, link: Link) -> None:
        self._bounds_chance = self._bounds_chance and link.sign in ("=", "<", "<=")
        sides = [side for side in (link.left, link.right) if side is not None]
        if not any(map(is_probabilistic, sides)) and "Pr" not in link.source and link.sign != "~":
            named = link.left.data.name if link.left is not None and link.left.op == "symbol" else None
            self._ledger.unread |= {named} if named and link.sign in ("=", ":=") else statement.mentions
        if passage.is_ignored:
            self._say(link, "assumed", "ignored at the author’s request")
        elif link.problem:
            self._say(link, "unread", link.problem.message)
        elif link.sign == "~" or passage.role == "suppose" or self._ledger.in_theorem:
            self._say(link, "assumed", "a hypothesis or statement that is not used")
        elif link.claim is None:
            self._say(link, "unknown", "an approximate relation states nothing exact")
        else:
            self._say(link, "unknown", "it is claimed under a condition that was not read")

    def _link(
        self,
        passage: Passage,
        statement: Statement,
        place: int,
        claim: Term,
        premise: Term | None,
        arrow: str,
    ) -> None:
        link, ledger = statement.links[place], self._ledger
        step = self._step(passage, statement, link, claim)
        is_first = place == 0 and not statement.continues
        choice = (
            self._choice if is_first and self._choice and self._choice.leads_to(step.claim, passage) else None
        )
        is_new = link.sign in DEFINING or (is_first and not choice and is_new_name(step.claim, ledger.facts))
        if ledger.in_definition and not arrow:
            passage = replace(passage, role="suppose")
        if arrow and is_first:
            # The other links of the chain are steps of their own, so together they give no equivalence.
            arrow = arrow if len(statement.links) == 1 else "implies"
            is_firm = step.is_firm and premise is not None
            self._claim(passage, replace(step, premise=premise, arrow=arrow, is_firm=is_firm), False)
        elif arrow:
            conditions = step.conditions if premise is None else (*step.conditions, premise)
            self._claim(passage, replace(step, conditions=conditions, is_firm=False), False)
        elif is_supposed(passage, statement, place, step.claim, is_new):
            self._suppose(passage, link, step, is_new or gives_meaning(step.claim))
        else:
            self._claim(passage, replace(step, premise=choice.statement) if choice else step, is_new)
        self._watch_bound(link, step)

    def _step(self, passage: Passage, statement: Statement, link: Link, claim: Term) -> Step:
        cues = self._cues
        is_existential = any(quantifier.kind == "exists" for quantifier in statement.quantifiers)
        is_claimed = passage.formula.is_display or passage.role == "conclude" or len(statement.links) > 1
        return Step(
            in_base(claim, self._base),
            link.position,
            link.source,
            conditions=tuple(in_base(condition, self._base) for condition in statement.conditions),
            variables=frozenset(quantifier.variable for quantifier in statement.quantifiers),
            alternatives=tuple(in_base(a.claim, self._base) for a in link.alternatives if a.kind != "log"),
            is_firm=link.refutable
            and not is_existential
            and (is_claimed or statement.joiner in ("implies", "iff"))
            and not passage.is_withheld,
            is_hedged=cues.has("hedge", passage.words + link.reason) or bool(link.presumed_random),
            is_binary_log=self._set_base is None and any(a.kind == "log" for a in link.alternatives),
            is_existential=is_existential,
            is_inclusion=link.sign in ("subset", "supset"),
        )

    def _suppose(self, passage: Passage, link: Link, step: Step, is_definition: bool) -> None:
        claim = step.claim
        if link.sign == "=:" and claim.op == "eq" and head_of(claim) is None:
            claim = claim.with_args(*claim.args[::-1])
            step = replace(step, claim=claim)
        is_definition = is_definition and head_of(claim) is not None
        finding = Finding(
            link.position, link.source, "assumed", "a definition" if is_definition else "a hypothesis"
        )
        self._report(self._compared(finding, step))
        if step.is_existential or passage.is_withheld:
            self._ledger.unread |= {symbol.name for symbol in claim.symbols}
            return
        is_particular = self._cues.has("particular", passage.lead)
        if self._cues.opens("case", passage.after):  # "f(x) = 1 if x > 0" defines f only in part
            is_definition, is_particular = False, True
        fact = stated(step, self._conventions, True, is_definition, is_particular)
        if self._cues.has("case", passage.lead) and not self._ledger.in_theorem:
            self._ledger.case.append(fact)
        self._ledger.suppose(fact, is_standing=not link.position.path)
        if is_choice(claim):
            self._choice = Choice(claim, passage.sentence, link.position.line)
            self._choices.append(self._choice)

    def _compared(self, finding: Finding, step: Step) -> Finding:
        """The doubt, if a condition is an earlier one with a value put in wrongly."""
        values = [fact for fact in self._ledger.facts if fact.head is not None and fact.said.op == "eq"]
        for choice in reversed(self._choices if step.claim.op in ("le", "lt") else ()):
            old, line = choice.statement, choice.line
            path, before, _ = difference(old, step.claim)
            for value in values if path else ():
                if value.head in set(before.subterms()):
                    facts = self._bench.facts_for(replace(step, premise=old))
                    facts = [fact for fact in facts if fact.said != old and fact.kind != "condition"]
                    if doubt := miscopied(
                        finding, step.claim, old, line, value, [*facts, value], self._oracle
                    ):
                        return doubt
        return finding

    def _claim(self, passage: Passage, step: Step, is_definition: bool) -> None:
        ledger = self._ledger
        if ledger.in_theorem:
            self._report(Finding(step.position, step.source, "assumed", "the statement of a theorem"))
            if not step.is_existential and not step.arrow and not passage.is_withheld:
                ledger.claim(stated(step, self._conventions, False, False, True))
            return
        if step.is_existential:
            self._report(Finding(step.position, step.source, "unknown", "it claims that something exists"))
            return
        verdict = self._bench.verdict(step)
        finding = verdict.finding
        self._report(self._compared(finding, step) if finding.status == "unknown" else finding)
        is_asserted = not step.arrow and not passage.is_withheld
        if finding.status == "proved":
            ledger.claim(result(step, verdict))
        elif self.findings[-1].status == "unknown" and is_asserted:
            is_particular = ledger.is_at_an_outcome or self._cues.has("particular", passage.words)
            ledger.claim(stated(step, self._conventions, False, is_definition, is_particular))
        if step.premise is not None or passage.formula.is_display:
            self._choice = None
        elif is_asserted and passage.role != "conclude" and is_choice(step.claim):
            self._choice = Choice(step.claim, passage.sentence, step.position.line, is_claimed=True)

    def _watch_bound(self, link: Link, step: Step) -> None:
        if link.left is None or link.right is None:
            return
        is_chance = self._bounds_chance or link.left.op in ("pr", "pr_given")
        self._bounds_chance = is_chance and link.sign in ("=", "<", "<=")
        bound = in_base(link.right, self._base)
        if self._bounds_chance and link.sign != "=" and could_be_vacuous(bound):
            facts = self._bench.facts_for(replace(step, claim=bound >= 1, premise=None, arrow=""))
            if is_vacuous(bound, facts, self._oracle):
                message = f"this bounds a probability by {to_text(bound)}, which is never below 1"
                self.notices.append(Notice(link.position, "vacuous-bound", message))
                self._bounds_chance = False

    def _say(self, link: Link, status: Status, reason: str) -> None:
        self._report(Finding(link.position, link.source, status, reason))

    def _report(self, finding: Finding) -> None:
        self.findings.append(finding)
        self._on_step()


def _base_of(setting: str | None) -> int | None:
    return int(setting) if setting in ("2", "10") else None


def _groups(statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    """The runs of statements between arrows."""
    group: list[Statement] = []
    for statement in statements:
        if group and statement.joiner in ("implies", "iff"):
            yield group
            group = []
        group.append(statement)
    if group:
        yield group
