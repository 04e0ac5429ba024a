"""Entering hypotheses: how far each reaches, how sure that is, and what it ends."""

from collections.abc import Iterator
from dataclasses import replace

from pac_sym.elaborate.clauses import SUPPOSING, UNSAID, Clause
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lexicon import COMMA
from pac_sym.elaborate.listening import Listener
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.properties import Properties
from pac_sym.elaborate.qualities import INDICES
from pac_sym.elaborate.recording import Certainty, Said, is_new_name, supposed
from pac_sym.elaborate.roles import DEFINING, Role, names_a_case, narrows, role_of
from pac_sym.elaborate.scoping import Hold, Scoping
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.shapes import (
    arguments_in,
    has_opaque,
    head_of,
    in_base,
    is_bound,
    is_numerical_range,
    is_probabilistic,
    is_subject,
    is_usual_range,
    name_of,
    named_value,
    parameters_of,
    symbols_of,
)
from pac_sym.elaborate.subjects import subjects_of
from pac_sym.elaborate.text import Passage
from pac_sym.latex import to_text
from pac_sym.terms import ONE, ZERO, Symbol, Term, conjuncts, eq, is_variable, member

_TESTING = ("suppose", "case", "want")  # after these, an equation may hold at one point only
_ABOUT_LAWS = ("independent", "independent_of", "same_law")


class Hypotheses:
    def __init__(
        self, scoping: Scoping, listener: Listener, conventions: Conventions, notation: Notation
    ) -> None:
        self._scoping, self._listener, self._conventions, self._notation = (
            scoping,
            listener,
            conventions,
            notation,
        )
        self._value: Term | None = None  # the last "Z = 1 if …"
        self._case_at: int | None = None  # the sentence of the last bare "Case 2."

    def open_clause(self, passage: Passage, clause: Clause) -> None:
        """A new case ends the last one. After "otherwise", its one condition fails."""
        scoping = self._scoping
        if clause.mode == "otherwise" and clause.opener:
            case = scoping.leave_case(is_over=True)
            scoping.doubt(Hold.INTRODUCED if not case else Hold.SUPPOSED)
            if (
                len(case) == 1
                and "contrary" in clause.opener
                and (old := case[0]).said.op in ("le", "lt", "eq")
            ):
                said = Said(~old.said, old.line or 0, clause.text, is_particular=True)
                scoping.suppose(supposed(said, Certainty(is_stated=False)), Hold.PASSING, is_case=True)
        elif (
            clause.mode == "case"
            and clause.opener
            and (clause.relations or ("numbered" in clause.opener and clause is passage.clauses[0]))
        ):
            scoping.leave_case(is_over=bool(clause.host))
            self._case_at = None if clause.relations else scoping.sentence
        elif clause.hints("dropped") and not clause.relations:
            scoping.drop_conditions()
        elif clause.hints("lift") and not clause.host and not clause.relations and not clause.has("be"):
            scoping.doubt(Hold.INTRODUCED if clause is not passage.clauses[0] else Hold.PASSING)

    def describe(self, passage: Passage, clause: Clause, is_foreign: bool) -> None:
        """Take what the clause's words say. With a word left over, that is a guess at most."""
        # "Given a positive x" introduces x. What follows a "given Z" may be conditional on Z.
        is_given = clause.opener is not None and "given" in clause.opener and not clause.has("qualified")
        is_introduced = is_given and clause is passage.clauses[0] and clause.has("number")
        is_blocked = (
            passage.has("negation", "goal", "denial", "or") or passage.has("qualified") > is_introduced
        )
        is_blocked = is_blocked and not passage.is_directive
        for description in passage.descriptions[clause]:
            if is_blocked:  # what it says is not known, so nothing may be refuted for want of it
                is_telling = description.is_whole and (
                    description.qualities - {"real"} or description.attributes
                )
                self._scoping.unread |= {each.name for each in description.subjects if is_telling}
                continue
            slot = description.slots[0]
            role = role_of(passage, clause, slot, self._notation.readings[slot.index], is_foreign)
            is_stated = description.is_whole and role.is_plain and role.is_general and not role.is_withheld
            is_stated = (
                is_stated
                and clause.mode in (*SUPPOSING, UNSAID)
                and not any(self._conditions(passage, clause))
            )
            properties = Properties(self._conventions, self._notation, slot.index)
            for claim in properties.of(description) if not slot.ignored else ():
                self._scoping.suppose(
                    self._property(passage, claim, description, is_stated, role),
                    role.hold,
                    clause.mode == "case",
                )

    def _property(
        self, passage: Passage, claim: Term, description: Description, is_stated: bool, role: Role
    ) -> Fact:
        subjects = description.subjects
        own = {
            argument.data for subject in subjects for argument in subject.arguments if argument.op == "symbol"
        }
        general = set(arguments_in(claim)) & own if claim.op in _ABOUT_LAWS else set()
        general |= set(self._indices_of_hypothesis(role, claim, frozenset()))
        indices = tuple(
            index
            for index in arguments_in(claim)
            if (index in general and self._is_general(index) if index in own else index in INDICES)
        )
        is_sure = role.is_for_all or description.is_random
        sure = frozenset(k for k in indices if k not in own or is_sure or self._conventions.is_running(k))
        # "For all x > 0, f(x) is positive" has a range that the description does not show.
        ranges = [each.relations for each in self._restricting(passage, description.clause) if each.relations]
        is_stated = is_stated and not (
            indices and [*ranges, *self._ranges_in_words(passage, description.clause)]
        )
        domain = next((subject.domain for subject in subjects if subject.domain is not None), None)
        limits = () if domain is None else (member(INDICES[0](), domain),)
        is_definition = bool(claim.sources) and head_of(claim) is not None
        said = Said(
            claim,
            description.line,
            description.clause.text,
            indices=indices,
            is_definition=is_definition,
            is_particular=role.is_particular and description.clause.mode != "case",
        )
        is_stated = is_stated and not self._may_be_confined(passage, description.clause, said)
        fact = supposed(
            said,
            Certainty(is_stated, True, sure, limits if claim.op not in _ABOUT_LAWS else ()),
        )
        read = (f"{to_text(claim)}, as the text says",)
        certain = fact.certain and replace(fact.certain, assuming=read)
        return replace(fact, assuming=read, certain=certain, domain=domain)

    def suppose(
        self,
        passage: Passage,
        clause: Clause,
        role: Role,
        step: Obligation,
        is_definition: bool,
        is_unsure: bool,
    ) -> Fact:
        claim, scoping = step.claim, self._scoping
        variables, conditions = (
            (frozenset[Symbol](), []) if role.is_selecting else self._quantified(passage, clause, claim)
        )
        is_definition = (
            is_definition and not role.is_one_case and not self._is_at_a_point(passage, clause, claim)
        )
        is_in_passing = role.kind != "suppose" and is_bound(claim) and not is_numerical_range(claim)
        said = Said(
            claim,
            step.position.line,
            step.source,
            step.variables | variables,
            tuple(dict.fromkeys((*step.conditions, *conditions))),
            self._indices_of_hypothesis(role, claim, step.variables | variables),
            is_definition,
            role.is_particular or role.is_one_case or is_in_passing,
            step.is_inclusion or (role.is_general and self._declares(passage, clause, claim)),
        )
        head = head_of(claim)
        is_naming = is_definition and not names_a_case(claim)
        is_stated = role.is_stated or (is_naming and self._is_surely_definition(passage, role, step))
        is_stated = is_stated and all(self._ranges_in_words(passage, clause)) and not is_unsure
        sure = [index for index in said.indices if role.is_general and self._conventions.is_running(index)]
        is_confined = self._may_be_confined(passage, clause, said)
        certainty = Certainty(is_stated, role.is_general, frozenset(sure), is_confined=is_confined)
        self._open_choices(passage, clause, claim)
        parts = [said]
        if claim.op == "and" and not is_bound(claim):  # as what the reader adds to an argmin
            parts = [
                replace(said, claim=part, is_definition=False)
                for part in conjuncts(claim)
                if not has_opaque(part)
            ]
        if head is not None and role.hold > Hold.PASSING and not head.args:
            scoping.doubt_about(name_of(head).name)
        if head is not None and is_definition:
            self._listener.define(
                name_of(head).name,
                {symbol.name for symbol in claim.args[1].symbols},
                is_free=not names_a_case(claim) and clause.mode != "want",
            )
        hold = (
            Hold.PERMANENT
            if not step.position.path
            else Hold.DEFINED
            if is_naming and role.hold in _LASTING_IF_DEFINED and clause.mode not in ("case", "want", "for")
            else role.hold
        )
        facts = [supposed(part, certainty) for part in parts]
        for fact in facts:
            fact = scoping.suppose(fact, max(hold, role.hold), self._is_case(clause))
        for condition in (
            said.conditions if clause.mode != "case" and not self._has_case(passage, clause) else ()
        ):
            if is_definition or condition.symbols.isdisjoint(said.variables):  # "s = 1, …, T" goes on holding
                scoping.suppose(
                    supposed(Said(condition, said.line, said.quote), Certainty(False)), Hold.PASSING
                )
        return fact if facts else supposed(said, certainty)

    def _declares(self, passage: Passage, clause: Clause, claim: Term) -> bool:
        """Whether a theorem introduces a random thing by it, as in "let ĥ be a hypothesis with R̂(ĥ) = 0".

        That says what the thing is, so it holds at every outcome.
        """
        lead, names = _described_by(passage, clause)
        is_about_it = any(symbol.sources and symbol.name in names for symbol in claim.symbols)
        is_naming = lead.mode == "let" and (lead.has("be") or claim.op in ("member", "and"))
        return self._scoping.block == "theorem" and is_naming and is_about_it

    def _is_at_a_point(self, passage: Passage, clause: Clause, claim: Term) -> bool:
        """As in "let x be a number with f(x) = x", which does not define f."""
        lead, subjects = _described_by(passage, clause)
        defined = {
            name_of(f.head) for f in self._scoping.facts if f.kind == "definition" and f.head is not None
        }
        is_known = (head := head_of(claim)) is not None and name_of(head) in defined
        return any(
            (lead is not clause and lead.mode in ("let", "define", "exists") and parameter.name in subjects)
            or (clause.mode in _TESTING and (is_known or not self._is_general(parameter)))
            for parameter in parameters_of(claim)
        )

    def _may_be_confined(self, passage: Passage, clause: Clause, said: Said) -> bool:
        """Whether its sentence may limit the arguments or the outcomes in a way that no condition shows."""
        names = {s.name for s in (*said.variables, *said.indices, *parameters_of(said.claim))}
        # "Assume that aₖ = k²" may be about one k.
        is_tested = clause.mode in _TESTING or _is_satisfied(clause)
        if is_tested and not said.variables.issuperset(parameters_of(said.claim)):
            return True
        restricting, place = self._restricting(passage, clause), passage.clauses.index(clause)
        for at, other in enumerate(passage.clauses):
            statements = [s for slot in other.slots for s in self._notation.readings[slot.index].statements]
            is_about = any(not names.isdisjoint(statement.mentions) for statement in statements)
            if other in restricting:
                claims = [claim for slot in other.relations for claim in self._claims(slot)]
                is_lost = bool(other.relations) and not (claims and set(claims) <= set(said.conditions))
                is_listed = any(len(self._notation.readings[s.index].statements) > 1 for s in other.relations)
                if is_about and (
                    is_lost or not other.is_neutral or (is_listed and any(c.op == "eq" for c in claims))
                ):
                    return True
            elif at < place and not other.host and clause.mode in ("let", "define"):
                is_adverbial = (
                    other.mode == UNSAID
                    and bool(other.slots)
                    and any(is_word(t, "of") for t in other.tokens[:1])
                )
                if is_adverbial or (
                    other.mode == "case"
                    and (is_about or bool(said.claim.sources) or is_probabilistic(said.claim))
                ):
                    return True
            elif other.host is clause and other.mode == "because" and other.slots and not other.relations:
                return True  # "for all i from 2 to n"
        return False

    def _open_choices(self, passage: Passage, clause: Clause, claim: Term) -> None:
        """What is chosen to meet a condition on a random quantity may be random, whatever its letter."""
        lead, names = _described_by(passage, clause)
        is_chosen = lead.mode == "define" or (
            lead is not clause and lead.mode == "let" and not is_bound(claim)
        )
        is_index = any(
            p.op == "symbol" and p.sources and {a.data.name for a in p.args if a.op == "symbol"} & names
            for p in claim.subterms()
        )
        if (
            claim.sources
            and head_of(claim) is None
            and (is_chosen or (is_index and lead is not clause and lead.mode == "let"))
        ):
            for name in names or {each.name for each in claim.args[0].symbols if clause is lead}:
                self._listener.leave_dependence_open(name, clause)

    def _ranges_in_words(self, passage: Passage, clause: Clause) -> Iterator[list[Term]]:
        """What each "for all positive x" or "for all x in [0, 1]" says of x. Nothing, if it was not read."""
        for other in self._restricting(passage, clause):
            for each in passage.descriptions[other] if other.mode != "case" else ():
                if each.qualities - {"real", "plain", "fixed"} or each.attributes or other.has("within"):
                    yield Properties(self._conventions, self._notation, each.slots[0].index).of(each)

    def assign(self, step: Obligation) -> Fact:
        """What held of the name before may not hold after t = t + 1."""
        name, _ = named_value(step.claim) or step.claim.args
        self._scoping.doubt_about(name.data.name, is_changed=True)
        fact = supposed(Said(step.claim, step.position.line, step.source), Certainty(is_stated=False))
        guess = f"line {step.position.line} is an equation, and no assignment: {to_text(step.claim)}"
        return self._scoping.suppose(replace(fact, guesses=(guess,)), Hold.PASSING)

    def add_value(self, step: Obligation) -> None:
        """After "Z = 1 if the answer is wrong, and Z = 0 otherwise", Z has one of those values."""
        claim, earlier, self._value = step.claim, self._value, step.claim
        if (
            earlier is not None
            and earlier.args[0] == claim.args[0]
            and {earlier.args[1], claim.args[1]} in ({ZERO, ONE}, {-ONE, ONE})
        ):
            x = claim.args[0]
            said = Said(
                eq(x, claim.args[1]) | eq(x, earlier.args[1]),
                step.position.line,
                step.source,
                indices=tuple(arguments_in(x)),
            )
            self._scoping.suppose(supposed(said, Certainty(is_stated=False)), Hold.INTRODUCED)

    def is_quantifier(self, passage: Passage, clause: Clause, slot: Slot) -> bool:
        """Whether the formula only restricts its host, as in "… for all j ∈ S", and no j elsewhere."""
        host = clause.host
        if host and clause.mode == "case" and host.mode == "suppose" and not host.relations:
            return True  # "suppose that y is positive whenever x > 0"
        if (
            host is None
            or not host.relations
            or not (clause.mode in ("every", "for", "case") or narrows(passage, clause))
            or not slot.has_relation
        ):
            return False
        if slot.formula.is_display and clause.tokens[0] is not slot:
            return False
        readings = self._notation.readings
        if (
            role_of(passage, host, host.relations[0], readings[host.relations[0].index], False).kind
            == "suppose"
        ):
            return True
        claims = list(self._claims(slot))
        return clause.mode == "every" and len(claims) == 1 and _is_membership(claims[0])

    def memberships(
        self, passage: Passage, clause: Clause, claim: Term
    ) -> tuple[frozenset[Symbol], list[Term]]:
        """The variables of a claim that ends "for all j ∈ S", and their ranges."""
        provisos = [other for other in passage.clauses if other.host is clause and other.mode == "every"]
        found = [
            c
            for other in provisos
            for slot in other.relations
            for c in self._claims(slot)
            if _is_membership(c)
        ]
        found = [c for c in found if c.args[0].data in claim.symbols]
        return frozenset(c.args[0].data for c in found), found

    def indices_of_claim(self, passage: Passage, clause: Clause, claim: Term) -> tuple[Symbol, ...]:
        is_for_all = any(other.mode == "every" or other.has("arbitrary") for other in passage.clauses)
        if (passage.has("exists") or any(other.singles_out for other in passage.clauses)) and not is_for_all:
            return ()
        return tuple(self._conventions.indices_of_claim(claim, is_for_all))

    def _indices_of_hypothesis(
        self, role: Role, claim: Term, variables: frozenset[Symbol]
    ) -> tuple[Symbol, ...]:
        """The variables for all values of which it is usually meant."""
        if role.is_one_case or role.is_selecting or (role.is_particular and not role.is_for_all):
            return ()
        used = symbols_of(
            f.statement for f in self._scoping.facts if not f.is_hypothesis or f.head is not None
        )
        is_first_range = is_usual_range(claim) and not any(s.arity for s in claim.symbols & used)
        found = self._conventions.indices_of_hypothesis(claim, role.is_for_all or is_first_range)
        return tuple(
            index
            for index in found
            if index not in variables and (role.is_for_all or self._is_general(index))
        )

    def _is_case(self, clause: Clause) -> bool:
        return clause.mode == "case" or (
            self._case_at is not None and self._scoping.sentence - self._case_at <= 1
        )

    def _is_general(self, index: Symbol) -> bool:
        declaration = self._scoping.declarations.get(index.name)
        return declaration is None or not declaration.is_particular

    def _is_surely_definition(self, passage: Passage, role: Role, step: Obligation) -> bool:
        """A formula for a name can speak for itself, whatever the words around it."""
        name, value = named_value(step.claim) or step.claim.args
        if step.sign in DEFINING or not role.is_plain:
            return step.sign in DEFINING
        subjects = (s for found in passage.descriptions.values() for each in found for s in each.subjects)
        # A formula for what earlier words have described is a claim about it.
        is_described = step.scope.declaration(name_of(name).name).is_described
        is_own = not is_described or any(subject.name == name_of(name).name for subject in subjects)
        is_formula = (
            step.is_displayed and value.op != "symbol" and is_new_name(step.claim, self._scoping.facts)
        )
        return (role.kind == "suppose" and role.hold > Hold.PASSING) or (is_own and is_formula)

    def _quantified(
        self, passage: Passage, clause: Clause, claim: Term
    ) -> tuple[frozenset[Symbol], list[Term]]:
        """What "for all i", "for x > 0" and "if y = 1" in its sentence make of a hypothesis."""
        arguments = {symbol.name: symbol for symbol in arguments_in(claim)}
        variables, conditions = set[Symbol](), list[Term]()
        for other in self._restricting(passage, clause):
            if other.host and other.mode == "every" and is_probabilistic(claim) and len(claim.args) == 2:
                # A bound on a tail or a mean "for all t" has t on both its sides.
                shared = claim.args[0].symbols & claim.args[1].symbols
                arguments |= {symbol.name: symbol for symbol in shared if is_variable(symbol)}
            for slot in other.slots if other.is_neutral and not other.singles_out else ():
                statements = self._notation.readings[slot.index].statements
                names = {subject.name for each in statements for subject in subjects_of(each)} & set(
                    arguments
                )
                variables |= {arguments[name] for name in names}
                conditions += self._claims(slot) if names or other.host else ()
        # As the x ≥ 0 of "let f(x) = √x, x ≥ 0", which narrows x if the formula is meant for every x.
        for other in passage.clauses[passage.clauses.index(clause) + 1 :]:
            is_added = not other.words and (
                other.mode == "where" or (other.opener is None and other.joint == COMMA)
            )
            if not is_added or len(other.relations) != 1:
                break
            ranges = (
                said for said in self._claims(other.relations[0]) if is_bound(said) and not said.sources
            )
            conditions += (
                said
                for said in ranges
                if not said.symbols.isdisjoint(arguments.values()) and not any(map(is_subject, said.symbols))
            )
        for found in self._ranges_in_words(passage, clause):
            conditions += (said for said in found if not said.symbols.isdisjoint(variables))
        return frozenset(variables), conditions

    def _restricting(self, passage: Passage, clause: Clause) -> list[Clause]:
        """The quantifiers before it in its sentence, and its provisos."""
        earlier = passage.clauses[: passage.clauses.index(clause)]
        leading = (each for each in earlier if each.mode in ("every", "for") and not each.host)
        return [*leading, *self._provisos(passage, clause)]

    def _provisos(self, passage: Passage, clause: Clause) -> list[Clause]:
        return [
            other
            for other in passage.clauses
            if other.host is clause and (other.mode in ("every", "for", "case") or narrows(passage, other))
        ]

    def _conditions(self, passage: Passage, clause: Clause) -> Iterator[Clause]:
        """Those provisos of a description that are no mere quantifiers over an index."""
        return (
            other for other in self._provisos(passage, clause) if other.mode != "every" or other.relations
        )

    def _has_case(self, passage: Passage, clause: Clause) -> bool:
        return any(other.mode == "case" for other in self._provisos(passage, clause))

    def _claims(self, slot: Slot) -> Iterator[Term]:
        for statement in self._notation.readings[slot.index].statements:
            yield from (
                in_base(link.claim, self._listener.base) for link in statement.links if link.claim is not None
            )


_LASTING_IF_DEFINED = (Hold.PASSING, Hold.SUPPOSED, Hold.INTRODUCED)


def _described_by(passage: Passage, clause: Clause) -> tuple[Clause, set[str]]:
    """The clause that a "with" or a "such that" goes on from, or else itself; and its subjects."""
    place = passage.clauses.index(clause)
    lead = (clause.host or passage.clauses[place - 1]) if clause.mode == "where" and place else clause
    return lead, {each.name for found in passage.descriptions[lead][:1] for each in found.subjects}


def _is_satisfied(clause: Clause) -> bool:
    """As in "let c satisfy f(c) = g(c)"."""
    return clause.opener is not None and "satisfying" in clause.opener


def _is_membership(claim: Term) -> bool:
    return claim.op == "member" and claim.args[0].op == "symbol" and is_variable(claim.args[0].data)
