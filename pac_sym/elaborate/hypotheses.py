"""Entering hypotheses: how far each reaches, how sure that is, and what it ends."""

from dataclasses import replace

from pac_sym.elaborate.argument import Argument
from pac_sym.elaborate.clauses import SUPPOSING, UNSAID, Clause
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.declarations import Declaration
from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.lexicon import COMMA
from pac_sym.elaborate.lifetimes import Hold, is_about
from pac_sym.elaborate.listening import Listener
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.properties import Properties
from pac_sym.elaborate.qualities import INDICES
from pac_sym.elaborate.recording import Certainty, Said, is_new_name, supposed
from pac_sym.elaborate.restrictions import TESTING, Restrictions
from pac_sym.elaborate.roles import DEFINING, Role, names_a_case, narrows, role_of
from pac_sym.elaborate.scoping import Scoping
from pac_sym.elaborate.sentences import Slot
from pac_sym.elaborate.shapes import (
    arguments_in,
    has_op,
    has_opaque,
    head_of,
    is_bound,
    is_numerical_range,
    is_usual_range,
    name_of,
    named_value,
    parameters_of,
    symbols_of,
)
from pac_sym.elaborate.text import Passage
from pac_sym.latex import to_text
from pac_sym.terms import ONE, ZERO, Symbol, Term, conjuncts, eq, is_variable, member

_ABOUT_LAWS = ("independent", "independent_of", "same_law")


class Hypotheses:
    def __init__(
        self,
        scoping: Scoping,
        listener: Listener,
        argument: Argument,
        conventions: Conventions,
        notation: Notation,
    ) -> None:
        self._scoping, self._listener, self._argument = scoping, listener, argument
        self._conventions, self._notation = conventions, notation
        self._value: Term | None = None  # the last "Z = 1 if …"

    def describe(self, passage: Passage, clause: Clause, is_foreign: bool) -> None:
        """Take what the clause's words say. With a word left over, that is a guess at most."""
        # "Given a positive x" introduces x. What follows a "given Z" may be conditional on Z.
        is_given = clause.opener is not None and "given" in clause.opener and not clause.has("qualified")
        is_introduced = is_given and clause is passage.clauses[0] and clause.has("number")
        is_blocked = (
            passage.qualifies(clause, "negation", "goal", "denial", "or")
            or passage.has("qualified") > is_introduced
        )
        is_blocked = is_blocked and not passage.is_directive
        for description in passage.descriptions[clause]:
            if is_blocked:  # what it says is not known, so nothing may be refuted for want of it
                is_telling = description.is_whole and (
                    description.qualities - {"real"} or description.attributes
                )
                self._scoping.unread |= {each.name for each in description.subjects if is_telling}
                continue
            slot, restrictions = description.slots[0], self._restrictions(passage, clause)
            role = role_of(passage, clause, slot, self._notation.readings[slot.index], is_foreign)
            is_stated = description.is_whole and role.is_plain and role.is_general and not role.is_withheld
            # A proviso that is no mere quantifier over an index is a condition.
            is_conditional = any(each.mode != "every" or each.relations for each in restrictions.provisos)
            is_stated = is_stated and clause.mode in (*SUPPOSING, UNSAID) and not is_conditional
            properties = Properties(self._conventions, self._notation, slot.index)
            for claim in properties.of(description) if not slot.ignored else ():
                self._scoping.suppose(
                    self._property(restrictions, claim, description, is_stated, role),
                    role.hold,
                    clause.mode == "case",
                )

    def _property(
        self, restrictions: Restrictions, claim: Term, description: Description, is_stated: bool, role: Role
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
        has_range = any(each.relations for each in restrictions.clauses) or bool(
            [*restrictions.ranges_in_words()]
        )
        is_stated = is_stated and not (indices and has_range)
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
        is_stated = is_stated and not restrictions.may_confine(said)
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
        claim, scoping, restrictions = step.claim, self._scoping, self._restrictions(passage, clause)
        variables, conditions = (
            (frozenset[Symbol](), []) if role.is_selecting else restrictions.quantified(claim)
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
        is_stated = is_stated and not self._may_be_claimed(passage, role, step)
        is_stated = is_stated and all(restrictions.ranges_in_words()) and not is_unsure
        sure = [index for index in said.indices if role.is_general and self._conventions.is_running(index)]
        is_of_one_index = self._argument.is_about_one_index(passage, clause)
        sure = [] if is_of_one_index else sure
        is_stated = is_stated and not (clause.mode == "want" and is_bound(claim))
        is_confined = restrictions.may_confine(said) or self._has_a_range(passage, claim)
        is_confined |= is_of_one_index and bool(parameters_of(claim)) and step.sign not in DEFINING
        is_certain = role.is_general and not self._may_be_an_event(passage, claim)
        certainty = Certainty(is_stated, is_certain, frozenset(sure), is_confined=is_confined)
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
        hold = max(role.hold, Hold.PERMANENT if not step.position.path else _hold_of(clause, role, said))
        facts = [replace(supposed(part, certainty), is_occasional=role.is_occasional) for part in parts]
        for fact in facts:
            fact = scoping.suppose(fact, hold, self._argument.is_case(clause))
            if _ends_with_its_sentence(passage, clause, claim) and hold is Hold.PASSING:
                scoping.end_with_sentence(fact)
        self._argument.wanted.update(facts if clause.mode == "want" else ())
        is_in_case = any(each.mode == "case" for each in (clause, *restrictions.provisos))
        for condition in () if is_in_case else said.conditions:
            if is_definition or condition.symbols.isdisjoint(said.variables):  # "s = 1, …, T" goes on holding
                scoping.suppose(
                    supposed(Said(condition, said.line, said.quote), Certainty(False)), Hold.PASSING
                )
        return fact if facts else supposed(said, certainty)

    def _may_be_claimed(self, passage: Passage, role: Role, step: Obligation) -> bool:
        """An equation that no word supposes may be a theorem's conclusion, or an induction's hypothesis."""
        is_unsaid = role.kind != "suppose" and step.sign == "=" and step.is_displayed
        is_argued = (
            self._argument.is_inductive(passage) or self._argument.is_under_a_goal or passage.has("suppose")
        )
        is_argued = is_argued or any(
            c.mode == "because" and c.has("theorem", "proof") for c in passage.clauses
        )
        return is_unsaid and (is_argued or self._scoping.block == "theorem")

    def _has_a_range(self, passage: Passage, claim: Term) -> bool:
        """As the x of f(x) = … has, just after "let x ∈ [0, 1]"."""
        names = {parameter.name for parameter in parameters_of(claim)}
        return any(fact.kind == "bound" and is_about(fact, names) for fact in self._scoping.of_paragraph)

    def _may_be_an_event(self, passage: Passage, claim: Term) -> bool:
        """Whether a range of a random quantity may be supposed of this outcome alone."""
        random = {symbol for symbol in claim.symbols if symbol.sources}
        chances = (fact.said for fact in self._scoping.of_paragraph if has_op(fact.said, ("pr",)))
        has_law = any(self._scoping.declarations.get(s.name, Declaration()).has_law for s in random)
        is_spoken_of = (
            has_law or self._argument.speaks_of_outcomes or any(random & said.symbols for said in chances)
        )
        return claim.op in ("le", "lt") and bool(random) and (is_spoken_of or passage.has("particular"))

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
        is_solved = passage.has("mentioning") or any(
            each.mode == "conclude" and each.joint in ("", COMMA)
            for each in passage.clauses
            if each is not clause
        )
        return any(
            (lead is not clause and lead.mode in ("let", "define", "exists") and parameter.name in subjects)
            or (is_known and is_solved)
            or (clause.mode in TESTING and (is_known or not self._is_general(parameter)))
            for parameter in parameters_of(claim)
        )

    def _open_choices(self, passage: Passage, clause: Clause, claim: Term) -> None:
        """What is chosen to meet a condition on a random quantity may be random, whatever its letter."""
        lead, names = _described_by(passage, clause)
        indices = {
            arg.data.name
            for p in claim.subterms()
            if p.op == "symbol" and p.sources
            for arg in p.args
            if arg.op == "symbol"
        }
        # "Let b be a number with |X| ≤ b" gives X a range, and chooses nothing.
        is_described = (
            lead is not clause and lead.mode == "let" and bool(indices & names or not is_bound(claim))
        )
        if claim.sources and head_of(claim) is None and (lead.mode == "define" or is_described):
            for name in names or {each.name for each in claim.args[0].symbols if clause is lead}:
                self._listener.leave_dependence_open(name, clause)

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
        claims = self._restrictions(passage, clause).claims(slot)
        return clause.mode == "every" and len(claims) == 1 and _is_membership(claims[0])

    def memberships(
        self, passage: Passage, clause: Clause, claim: Term
    ) -> tuple[frozenset[Symbol], list[Term]]:
        """The variables of a claim that ends "for all j ∈ S", and their ranges."""
        provisos = [other for other in passage.clauses if other.host is clause and other.mode == "every"]
        slots = [slot for other in provisos for slot in other.relations]
        claims = (c for slot in slots for c in self._restrictions(passage, clause).claims(slot))
        found = [c for c in claims if _is_membership(c) and c.args[0].data in claim.symbols]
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
        is_own = any(subject.name == name_of(name).name for subject in subjects)
        is_own |= not is_described and _presents(passage)
        is_formula = (
            step.is_displayed and value.op != "symbol" and is_new_name(step.claim, self._scoping.facts)
        )
        return (role.kind == "suppose" and role.hold > Hold.PASSING) or (is_own and is_formula)

    def _restrictions(self, passage: Passage, clause: Clause) -> Restrictions:
        return Restrictions(passage, clause, self._conventions, self._notation, self._listener.base)


def _hold_of(clause: Clause, role: Role, said: Said) -> Hold:
    """A definition lasts. An equation that is only supposed, or that equates two letters, may be one case."""
    claim = said.claim
    if not said.is_definition or names_a_case(claim) or clause.mode in ("case", "want", "for"):
        return role.hold
    is_one_letter = claim.op == "eq" and all(side.op == "symbol" and not side.args for side in claim.args)
    is_tentative = (is_one_letter or clause.mode == "suppose") and not claim.sources
    return role.hold if is_tentative else Hold.DEFINED


def _ends_with_its_sentence(passage: Passage, clause: Clause, claim: Term) -> bool:
    """As that of "… for x > 0" does, of "for n = 1 …", and of "for x > 0 this is easy"."""
    is_alone = sum(len(each.relations) for each in passage.clauses) == 1
    is_settled = is_alone and (len(passage.clauses) > 1 or bool(clause.words))
    is_for = clause.mode == "for" and (bool(clause.host) or is_settled or names_a_case(claim))
    return is_for or (clause.mode == "case" and bool(clause.host))


def _presents(passage: Passage) -> bool:
    """Whether its words say what something is, as "the risk is" does and "derive the formula" does not."""
    return passage.is_neutral or any(
        clause.has("be") or clause.mode in ("let", "define", "where") for clause in passage.clauses
    )


def _described_by(passage: Passage, clause: Clause) -> tuple[Clause, set[str]]:
    """The clause that a "with" or a "such that" goes on from, or else itself; and its subjects."""
    place = passage.clauses.index(clause)
    lead = (clause.host or passage.clauses[place - 1]) if clause.mode == "where" and place else clause
    return lead, {each.name for found in passage.descriptions[lead][:1] for each in found.subjects}


def _is_membership(claim: Term) -> bool:
    return claim.op == "member" and claim.args[0].op == "symbol" and is_variable(claim.args[0].data)
