"""The links of each formula: a hypothesis enters the scope, and any other becomes an obligation."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Literal

from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.hypotheses import Hypotheses
from pac_sym.elaborate.lexicon import Lexicon
from pac_sym.elaborate.lifetimes import is_reversed
from pac_sym.elaborate.listening import Listener
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import THEOREM, Obligation, Remark
from pac_sym.elaborate.places import Place, as_worded, cited_labels, talked_of
from pac_sym.elaborate.reasons import DOUBTING, as_facts
from pac_sym.elaborate.recording import Said, claimed, is_naming, is_new_name, is_new_update
from pac_sym.elaborate.roles import (
    DEFINING,
    Choice,
    Role,
    gives_meaning,
    is_assignment,
    is_choice,
    is_later_row,
    is_supposed,
    names_a_case,
)
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.shapes import RELATIONS, head_of, in_base, is_probabilistic
from pac_sym.elaborate.subjects import assigned_names
from pac_sym.reading.document import Notice
from pac_sym.reading.failures import FAILED, failure_notice
from pac_sym.reading.formulas.reading_types import Link, Statement
from pac_sym.terms import Term, TermError, conjunction, conjuncts, eq

_SIGNS = ("=", "<", ">", r"\le", r"\ge", r"\in")
_THOUSANDS = re.compile(r"[1-9]\d*\.000(?!\d)")  # in many languages, 10.000 is ten thousand
_IGNORED = "ignored at the author’s request"


class Links:
    def __init__(
        self,
        lexicon: Lexicon,
        notation: Notation,
        conventions: Conventions,
        scoping: Scoping,
        listener: Listener,
        hypotheses: Hypotheses,
        notices: list[Notice],
    ) -> None:
        self.relations: list[Obligation | Remark] = []
        self._lexicon, self._notation, self._conventions = lexicon, notation, conventions
        self._scoping, self._listener, self._hypotheses, self._notices = (
            scoping,
            listener,
            hypotheses,
            notices,
        )
        self._chain: list[Obligation | None] = []
        self._choice: Choice | None = None  # the last one, until something is drawn from it
        self._previous: Term | None = None  # what an arrow that opens a formula follows from
        self._labelled: dict[str, list[Fact]] = {}
        self._talked_of = self._unsettled = frozenset[str]()  # names in the formula at hand

    def start_afresh(self) -> None:
        self._choice = self._previous = None

    def take(self, place: Place) -> None:
        statements = self._notation.readings[place.slot.index].statements
        names = frozenset().union(*(statement.mentions for statement in statements))
        self._talked_of = talked_of(place.around, self._notation)
        self._unsettled = frozenset(n for n in names if self._listener.is_unsettled(n, n in self._talked_of))
        for statement in statements:
            for name in assigned_names(statement, place.clause.mode == "define" or place.clause.has("lift")):
                self._scoping.reassign(name)
            for term in (statement.term, *statement.conditions, *(link.claim for link in statement.links)):
                if term is not None:
                    self._listener.see(term, place.slot)
        if self._hypotheses.is_quantifier(place.around.passage, place.clause, place.slot):
            for link in (link for statement in statements for link in statement.links):
                self._remark(link, "assumed", "a hypothesis")
            return
        groups = list(_groups(statements))
        if len(groups) > 1 and place.role.kind == "suppose" and place.clause.mode == "suppose":
            self._leave_unread(names)
            for link in (link for statement in statements for link in statement.links):
                self._remark(link, "assumed", "a hypothesis or statement that is not used")
            return
        is_in_words = place.clause.mode == "iff" and place.clause is not place.around.passage.clauses[0]
        premise = self._previous
        for number, group in enumerate(groups):
            arrow = group[0].joiner if group[0].joiner in ("implies", "iff") else ""
            arrow = "iff" if is_in_words and not number and not arrow and premise is not None else arrow
            is_premise = place.role.kind == "premise" or (
                number + 1 < len(groups) and place.role.kind != "suppose"
            )
            for statement in group:
                if is_premise and not arrow:
                    for link in statement.links:
                        self._remark(link, "assumed", "the premise of an implication")
                else:
                    self._statement(place, statement, premise if arrow else None, arrow)
            if any(statement.links or statement.term is not None for statement in group):
                self._previous = premise = self._whole(group)

    def _whole(self, group: Sequence[Statement]) -> Term | None:
        claims = [link.claim for statement in group for link in statement.links]
        if not claims or any(s.has_unread_condition or s.quantifiers or s.conditions for s in group):
            return None
        read = [claim for claim in claims if claim is not None]
        with suppress(TermError):  # too long a chain to be one premise
            return in_base(conjunction(read), self._listener.base) if len(read) == len(claims) else None
        return None

    def _statement(self, place: Place, statement: Statement, premise: Term | None, arrow: str) -> None:
        self._chain = self._chain if statement.continues or not statement.links else []
        for number, link in enumerate(statement.links):
            count = len(self.relations)
            if place.slot.ignores(link):
                self.relations.append(Remark(link.position, link.source, "assumed", _IGNORED))
            elif (claim := _claim_of(link, place.role)) is None or statement.has_unread_condition:
                self._unread(place, statement, number, arrow)
            else:
                with self._within_step(statement, link):
                    self.relations.append(self._link(place, statement, number, claim, premise, arrow))
            last = self.relations[-1] if len(self.relations) > count else None
            self._chain.append(last if isinstance(last, Obligation) and not arrow else None)
            if isinstance(last, Obligation) and last.fact:
                for label in (*link.labels, *place.around.labels):
                    self._labelled.setdefault(label, []).append(last.fact)
        if statement.problem and not statement.links and any(sign in statement.source for sign in _SIGNS):
            self._leave_unread(statement.mentions)

    def _unread(self, place: Place, statement: Statement, number: int, arrow: str) -> None:
        link = statement.links[number]
        sides = [side for side in (link.left, link.right) if side is not None]
        if not any(map(is_probabilistic, sides)) and "Pr" not in link.source and link.sign != "~":
            named = link.left.data.name if link.left is not None and link.left.op == "symbol" else None
            self._leave_unread(
                frozenset({named}) if named and link.sign in ("=", ":=") else statement.mentions
            )
        if link.sign == "~" or place.role.kind == "suppose" or self._scoping.block == "theorem":
            self._remark(link, "assumed", "a hypothesis or statement that is not used")
        elif link.claim is None:
            self._remark(link, "unknown", "an approximate relation states nothing exact")
        elif self._chain and not arrow and link.claim.op in RELATIONS and link.sign != "about":
            with self._within_step(statement, link):
                step = self._obligation(place, statement, number, link.claim)
                step = replace(step, is_firm=False, is_in_passing=step.is_firm)
                self.relations.append(replace(step, is_restricted=True, is_asserted=False))
        else:
            self._remark(link, "unknown", "it is claimed under a condition that was not read")

    def _leave_unread(self, names: frozenset[str]) -> None:
        self._scoping.unread |= names

    def _link(
        self, place: Place, statement: Statement, number: int, claim: Term, premise: Term | None, arrow: str
    ) -> Obligation:
        link, scoping, role = statement.links[number], self._scoping, place.role
        step = self._obligation(place, statement, number, claim)
        if link.sign == "about":
            return replace(step, is_asserted=False)
        is_first = number == 0 and not statement.continues
        choice = (
            self._choice
            if is_first and self._choice and self._choice.leads_to(step.claim, role, scoping.sentence)
            else None
        )
        named = conjuncts(step.claim)[0] if link.sign == "=" else step.claim
        is_new = link.sign in DEFINING or (
            is_first
            and not choice
            and is_new_name(named, scoping.facts, not step.is_displayed and role.kind == "unsaid")
        )
        if number and step.ends_chain and not (step.is_displayed or arrow) and role.kind == "unsaid":
            turned = step.claim.with_args(*step.claim.args[::-1]) if step.claim.op == "eq" else step.claim
            if link.sign == "=" and head_of(step.claim) is None and is_naming(turned, scoping.facts):
                return self._supposition(place, statement, link, replace(step, claim=turned), False)
        is_alone = is_first and len(statement.links) == 1
        is_update = is_alone and role.kind != "conclude" and is_new_update(step.claim, scoping.facts)
        if (
            is_update
            or (scoping.block == "definition" and not is_later_row(statement, number, step.is_displayed))
        ) and not arrow:
            role, is_new = replace(role, kind="suppose"), is_new or is_update
        if arrow and is_first:
            # The other links of the chain are steps of their own, so together they give no equivalence.
            arrow = arrow if len(statement.links) == 1 else "implies"
            step = replace(step, premise=premise, arrow=arrow, is_firm=step.is_firm and premise is not None)
        elif arrow:
            conditions = step.conditions if premise is None else (*step.conditions, premise)
            step = replace(step, conditions=conditions, is_firm=False)
        elif is_alone and is_assignment(step.claim):
            fact = self._hypotheses.assign(step)
            return replace(
                step, unless_proved="an assignment, or an equation to be solved", fact=fact, is_firm=False
            )
        elif role.is_one_case and names_a_case(step.claim):
            self._hypotheses.add_value(step)
            return replace(step, taken_as="one case of a definition")
        elif place.around.passage.is_directive or is_supposed(
            role, step.is_displayed, statement, number, step.claim, is_new
        ):
            return self._supposition(
                replace(place, role=role), statement, link, step, is_new or gives_meaning(step.claim)
            )
        elif choice:
            step = replace(step, premise=choice.statement)
        elif (
            is_alone
            and names_a_case(step.claim)
            and not (step.is_displayed or place.around.passage.is_neutral)
        ):
            step = replace(step, unless_proved="names a case")
        return self._claim(place, statement, number, step, is_new and not arrow)

    def _obligation(self, place: Place, statement: Statement, number: int, claim: Term) -> Obligation:
        passage, link, base = place.around.passage, statement.links[number], self._listener.base
        variables, within = self._hypotheses.memberships(passage, place.clause, claim)
        for name in (q.variable.name for q in statement.quantifiers if q.kind == "forall" and not number):
            self._listener.quantify(name)
        if conditions := statement.conditions:
            self._scoping.doubt_if(lambda fact, _: any(is_reversed(fact, each) for each in conditions))
        reason = self._lexicon.words(link.reason)
        grounds = () if any(word.classes.intersection(DOUBTING) for word in reason) else link.grounds
        step = Obligation(
            in_base(claim, base),
            link.position,
            link.source,
            self._listener.scope(),
            conditions=tuple(in_base(condition, base) for condition in (*statement.conditions, *within)),
            variables=frozenset(q.variable for q in statement.quantifiers) | variables,
            alternatives=tuple(in_base(a.claim, base) for a in link.alternatives if a.kind != "log"),
            groupings=tuple(
                in_base(a.claim, base) for a in link.alternatives if a.kind in ("reach", "slash")
            ),
            sign=link.sign,
            sides=tuple(in_base(side, base) for side in (link.left, link.right) if side is not None),
            written=link.written,
            chain=tuple(self._chain),
            cited=tuple(
                fact for label in cited_labels(link, passage) for fact in self._labelled.get(label, ())
            ),
            grounds=tuple(as_facts([*grounds, *place.reasons], statement, self._conventions, base)),
            is_opaque=not link.refutable,
            senses=link.senses,
            presumed_random=link.presumed_random,
            is_displayed=place.slot.formula.is_display,
            talked_of=self._talked_of,
            unsettled=self._unsettled,
            is_binary_log=not self._listener.is_base_set and any(a.kind == "log" for a in link.alternatives),
            is_inclusion=link.sign in ("subset", "supset") or (link.sign == "=" and claim.op == "iff"),
        )
        return as_worded(step, place, statement, number, reason)

    def _supposition(
        self, place: Place, statement: Statement, link: Link, step: Obligation, is_definition: bool
    ) -> Obligation:
        if link.sign == "=:" and step.claim.op == "eq" and head_of(step.claim) is None:
            step = replace(step, claim=step.claim.with_args(*step.claim.args[::-1]))
        is_definition = is_definition and head_of(step.claim) is not None
        step = replace(step, taken_as="a definition" if is_definition else "a hypothesis")
        is_unreal = place.role.is_unreal or (place.role.is_occasional and not step.claim.sources)
        is_unreal = is_unreal and (not is_definition or names_a_case(step.claim))
        if (
            place.role.is_withheld
            or is_unreal
            or any(quantifier.kind == "exists" for quantifier in statement.quantifiers)
        ):
            self._leave_unread(frozenset(symbol.name for symbol in step.claim.symbols))
            return step
        role = (
            replace(place.role, is_stated=False, is_plain=False)
            if place.around.is_denied and not place.around.passage.is_directive
            else place.role
        )
        # Words beside a display, as "n even" or "a.e.", may limit it.
        is_unsure = (link.sign not in DEFINING and any(map(str.isalpha, link.reason))) or bool(
            _THOUSANDS.search(link.source) or (link.senses and not is_definition)
        )
        fact = self._hypotheses.suppose(
            place.around.passage, place.clause, role, step, is_definition, is_unsure
        )
        if is_choice(step.claim):
            self._choice = Choice(step.claim, self._scoping.sentence)
        return replace(step, fact=fact)

    def _claim(
        self, place: Place, statement: Statement, number: int, step: Obligation, is_definition: bool
    ) -> Obligation:
        scoping, role = self._scoping, place.role
        is_existential = any(quantifier.kind == "exists" for quantifier in statement.quantifiers)
        is_asserted = not (step.arrow or role.is_withheld or place.around.is_denied or is_existential)
        is_asserted = is_asserted and not statement.links[number].skips_rows
        is_theorem = scoping.block == "theorem"
        if is_theorem and not is_later_row(statement, number, step.is_displayed):
            step = replace(step, taken_as=THEOREM)
        elif is_existential:
            step = replace(step, is_existential=True)
        if step.is_absurd:
            step = replace(step, cited=tuple(scoping.since(place.around.supposed_at or scoping.sentence - 1)))
        at_outcome = is_theorem or any(f.statement.sources and f.kind != "definition" for f in scoping.facts)
        said = Said(
            step.claim,
            step.position.line,
            step.source,
            step.variables,
            step.conditions,
            self._hypotheses.indices_of_claim(place.around.passage, place.clause, step.claim),
            is_definition,
            (role.is_particular and not is_theorem) or (at_outcome and bool(step.claim.sources)),
            step.is_inclusion,
        )
        fact = claimed(said, [] if is_theorem else scoping.facts, step.is_hedged, self._listener.local_names)
        is_solution = (
            step.premise is not None and step.premise.op == "eq" and not step.arrow and fact.head is not None
        )
        setting = fact.setting | scoping.cases
        is_occasional = role.is_occasional or any(case.statement.sources for case in scoping.cases)
        fact = replace(fact, is_solution=is_solution, is_occasional=is_occasional, setting=setting)
        scoping.use(step.goal())
        self._listener.note_step()
        if is_asserted or not is_theorem:
            scoping.claim(fact)
        if step.premise is not None or step.is_displayed:
            self._choice = None
        elif is_asserted and role.kind != "conclude" and is_choice(step.claim):
            self._choice = Choice(step.claim, scoping.sentence, is_claimed=True)
        return replace(step, fact=fact, is_asserted=is_asserted)

    def _remark(self, link: Link, status: Literal["assumed", "unknown", "unread"], reason: str) -> None:
        if link.problem:
            status, reason = "unknown" if link.problem.is_internal else "unread", link.problem.message
        self.relations.append(Remark(link.position, link.source, status, reason))

    @contextmanager
    def _within_step(self, statement: Statement, link: Link) -> Iterator[None]:
        """Whatever fails costs this step alone. It may be a hypothesis, so its names count as unread."""
        try:
            yield
        except TermError:
            self._leave_unread(statement.mentions)
            self._remark(link, "unknown", "this step is beyond what can be stated to the kernel")
        except Exception as error:
            self._leave_unread(statement.mentions)
            self._remark(link, "unknown", FAILED)
            self._notices.append(failure_notice(link.position, error))


def _claim_of(link: Link, role: Role) -> Term | None:
    """Between numbers, ≈ is judged as an equation with rounding."""
    if link.sign == "about" and link.left is not None and link.right is not None and role.kind != "suppose":
        return eq(link.left, link.right)
    return link.claim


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
