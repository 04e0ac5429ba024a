"""What a formula is for, by the clause that it stands in, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile
from typing import Literal

from pac_sym.elaborate.clauses import CONDITIONS, SUPPOSING, UNSAID, Clause, is_grammar
from pac_sym.elaborate.lexicon import COMMA, Word
from pac_sym.elaborate.lifetimes import Hold
from pac_sym.elaborate.phrases import is_mentioned, is_qualified, is_quantifier_read
from pac_sym.elaborate.sentences import Slot, Token, is_word
from pac_sym.elaborate.shapes import (
    head_of,
    is_bound,
    is_named,
    is_numerical_range,
    named_value,
    parameters_of,
)
from pac_sym.elaborate.text import Passage
from pac_sym.reading.formulas.reading_types import Link, Reading, Statement
from pac_sym.terms import REALS, Term, is_variable

DEFINING = (":=", "=:")
_BELONGING = ("in", "notin", "subset", "supset")
UNSURE = ("negation", "sometimes", "denial", "or", "unreal")
_HOLDS = {"let": Hold.INTRODUCED, "suppose": Hold.SUPPOSED, "define": Hold.SUPPOSED}
_REACH = 1  # sentences
_NEAR = 6  # words


@dataclass(frozen=True, slots=True)
class Role:
    kind: Literal["suppose", "conclude", "recall", "premise", "unsaid"]
    hold: Hold = Hold.PASSING
    is_stated: bool = False  # if it is a hypothesis, the words surely make it one
    is_plain: bool = False  # no word of its sentence suggests that it is less than a fact
    is_general: bool = False  # and none could confine it to some outcomes or indices
    is_particular: bool = False  # the words do confine it so
    is_withheld: bool = False  # a goal, a question, a denial or one of several possibilities
    is_existential: bool = False  # it is said of some values only
    is_one_case: bool = False  # it holds under a condition that is given in words
    is_unreal: bool = False  # the words beside it may deny it
    is_occasional: bool = False  # or say that it holds only at times
    is_for_all: bool = False  # its sentence has "every" or "all"
    is_limited: bool = False  # the words beside it may put a condition on it
    is_selecting: bool = False  # as in "any h with R(h) > ε", which says nothing of the other h


def role_of(passage: Passage, clause: Clause, slot: Slot, reading: Reading, is_foreign: bool) -> Role:
    if passage.is_directive:
        return Role("suppose", Hold.STANDING, is_stated=True, is_plain=True, is_general=True)
    clauses = passage.clauses
    place = clauses.index(clause)
    before, after = clauses[:place], clauses[place + 1 :]
    provisos = [other for other in after if other.host is clause and other.mode in (*CONDITIONS, "exists")]
    adjoining = [before[-1]] if before and not clause.joint and not before[-1].relations else []
    kind = "suppose" if slot.formula.in_title else _kind(clause, slot, reading, after)
    is_alternative = clause.joint == "or" or bool(after and after[0].joint == "or")
    # In "A and B if and only if C and D", no formula is claimed, nor is any two's equivalence.
    claiming = [each for each in clauses if each.relations and each.mode not in SUPPOSING]
    is_alternative |= (
        clause in claiming and passage.has("iff") and any(e.joint == "and" for e in claiming[1:])
    )
    # In "assume that A implies B", A is not assumed.
    is_alternative |= clause.mode == "suppose" and any(
        not each.joint and is_word(each.opener, "implying") for each in after[:1] if each.opener
    )
    # Nor is either side of "such that A if and only if B".
    is_alternative |= any(
        first.mode in SUPPOSING and bool(first.relations) and second.mode == "iff" and not second.joint
        for first, second in pairwise((*before[-1:], clause, *after[:1]))
    )
    at = clause.tokens.index(slot)
    leading = [*(token for each in adjoining for token in each.tokens), *clause.tokens[:at]]
    is_denied = _is_negated(leading[::-1])
    is_one_case = any(each.mode == "case" and not each.relations for each in provisos) or bool(
        after and after[0].mode == "otherwise" and not after[0].slots and not after[0].joint
    )
    is_one_case |= any(each.mode == "iff" and not (each.joint or each.is_neutral) for each in after[:1])
    is_plain = not (is_foreign or slot.formula.in_title or is_one_case) and _is_plain(
        passage, clause, slot, provisos
    )
    beside = [each for each in (*before[-1:], *after[:1]) if not each.relations]
    is_existential = any(each.mode == "exists" for each in (*before, clause, *provisos))
    is_existential &= not _introduces_a_constant(clauses, clause, reading)
    is_read = all(each.is_neutral for each in adjoining) and (clause.is_neutral or _is_declared(clause, slot))
    is_set_apart = all(each.is_neutral or (each.slots and each.has("be")) for each in before)
    is_declaration = kind == "unsaid" and (
        (clause.is_understood and clause.has("be")) or (passage.has("resolute") and passage.is_understood)
    )
    is_in_case = any(each.mode == "case" and not each.host for each in before)
    hold = _hold(passage, clause, is_set_apart and (clause.mode == "case" or not is_in_case))
    is_particular = (
        clause.mode in ("case", "want") or is_in_case or is_existential or passage.has("sometimes")
    )
    return Role(
        kind,
        hold,
        is_stated=is_plain and is_read and not is_existential and (kind == "suppose" or is_declaration),
        is_plain=is_plain and not is_existential,
        is_general=is_set_apart
        and clause.is_understood
        and all(each.is_neutral for each in after if not each.relations),
        is_particular=is_particular or clause.singles_out or any(p.singles_out for p in provisos),
        is_withheld=is_alternative or is_denied or (kind != "suppose" and _is_goal(passage, clause)),
        is_existential=is_existential,
        is_one_case=is_one_case,
        is_unreal=is_denied
        or any(each.has("denial") for each in (clause, *beside))
        or _is_negated(clause.tokens[at + 1 :]),
        # In "with probability p, where 0 < p < 1" it is the probability that is confined.
        is_occasional=any(each.has("sometimes") for each in (clause, *beside, *provisos))
        and not _is_named_before(slot, passage)
        and not _conditions_a_confidence(clause, after),
        is_for_all=any(
            each.mode == "every" or (each.has("arbitrary") and not each.singles_out)
            for each in (clause, *provisos, *before[-1:])
        ),
        is_limited=_is_limited(clause, at, after),
        is_selecting=_is_selecting(clause, before),
    )


def _introduces_a_constant(clauses: Sequence[Clause], clause: Clause, reading: Reading) -> bool:
    """As "for some B > 0" does, in a sentence that only supposes."""
    claims = [link.claim for statement in reading.statements for link in statement.links]
    is_range = all(
        c is not None and is_numerical_range(c) and all(map(is_variable, c.symbols)) for c in claims
    )
    others = [each for each in clauses if each.mode != "exists"]
    is_supposed = all(
        each.mode in ("let", "suppose") and each.is_neutral and not each.has("set", "event", "chance")
        for each in others
    )
    return clause.mode == "exists" and is_range and bool(others) and is_supposed


def _is_plain(passage: Passage, clause: Clause, slot: Slot, provisos: Sequence[Clause]) -> bool:
    """Whether no word of the sentence makes the formula, or its description, less than a fact."""
    clauses, after = passage.clauses, clause.tokens[clause.tokens.index(slot) + 1 :]
    is_unsure = passage.qualifies(clause, *UNSURE) and not _gives_a_chance_its_range(passage, clause, slot)
    if is_unsure or clause.has("possible") or _defines_a_term(clauses):
        return False
    place = clauses.index(clause)
    is_named = clause.mode in (UNSAID, "let", "suppose") and any(
        is_word(token, "mentioning", "inductive")
        for each in clauses[max(place - 1, 0) : place + 1]
        for token in (each.tokens[: each.tokens.index(slot)] if each is clause else each.tokens)
    )
    if slot.has_relation and is_named:  # as in "the statement …" and "we prove that …"
        return False
    if any(each.mode in ("let", "suppose") and each.has("when") for each in clauses):
        return False  # in Chinese the word for "when" follows its condition
    if slot.has_relation and (is_qualified(after) or is_mentioned(clauses, clause)):
        return False
    is_inner = clause.mode == "case" and not clause.joint  # as in "suppose that if A then B"
    if is_inner and any(each.mode == "suppose" and not each.slots for each in clauses[place - 1 : place]):
        return False
    # As "to first order, …" does, and "…; one may be an exception".
    for each in (*clauses[place - 1 : place], *clauses[place + 1 : place + 2]):
        is_leading = each is clauses[place - 1] and clause.joint == COMMA and each.joint != "and"
        if not (each.slots or each.opener or each.is_neutral) and (
            is_leading or each.has("vague", "possible")
        ):
            return False
    return all(_is_proviso_read(passage, proviso) for proviso in provisos)


def _gives_a_chance_its_range(passage: Passage, clause: Clause, slot: Slot) -> bool:
    """As the end of "… with probability p, where 0 < p < 1" does."""
    place = passage.clauses.index(clause)
    if clause.mode != "where" or not place or passage.has("negation", "denial", "or", "unreal"):
        return False
    ending = passage.clauses[place - 1].tokens[-2:]
    hints = [word for each in passage.clauses for word in each.words if "sometimes" in word]
    return hints == ending[:1] and is_word(hints[0], "confidence") and _is_named_before(slot, passage)


def _is_limited(clause: Clause, at: int, after: Sequence[Clause]) -> bool:
    """As B is in "A implies B", "B on [0, 1]" and "B (x > 1)"."""
    is_implied = clause.opener is not None and "implying" in clause.opener and not clause.joint
    asides = (each for each in after[:1] if not (each.joint or each.opener or each.words))
    following = [*clause.tokens[at + 1 : at + 2], *(slot for each in asides for slot in each.relations)]
    has_range = any(
        is_word(word, "of", "within") and isinstance(token, Slot)
        for word, token in pairwise(clause.tokens[at + 1 : at + 3])
    )
    return (
        is_implied
        or has_range
        or any(isinstance(slot, Slot) and slot.formula.text.lstrip().startswith("(") for slot in following)
    )


def _is_proviso_read(passage: Passage, proviso: Clause) -> bool:
    """ "Where R is the risk" only names something, while "with tolerance ε" may weaken its host."""
    if proviso.mode == "where":
        return bool(proviso.relations) or (
            bool(proviso.slots) and proviso.has("be") and not narrows(passage, proviso)
        )
    return proviso.is_neutral and (proviso.mode not in ("every", "for") or is_quantifier_read(proviso))


def narrows(passage: Passage, clause: Clause) -> bool:
    """As the last words of "… for all x with |x| ≤ 1" do."""
    last = passage.clauses[passage.clauses.index(clause) - 1]
    return (
        clause.mode == "where"
        and not clause.joint
        and last.mode == "every"
        and last.host is clause.host is not None
    )


def _defines_a_term(clauses: Sequence[Clause]) -> bool:
    """As "we call f tame if …" does."""
    return any(
        first.mode == "define" and not first.relations and second.mode in ("case", "iff") and not second.joint
        for first, second in pairwise(clauses)
    )


def _conditions_a_confidence(clause: Clause, after: Sequence[Clause]) -> bool:
    """As in "if m ≥ …, then with probability 1 − δ we have …", where only what follows is likely."""
    tokens = [token for each in after for token in each.tokens]
    hints = [k for k, token in enumerate(tokens) if is_word(token, "sometimes")]
    is_leading = clause.mode in CONDITIONS and not clause.host and not clause.has("sometimes")
    return (
        is_leading
        and len(hints) == 1
        and is_word(tokens[hints[0]], "confidence")
        and any(isinstance(slot, Slot) and slot.has_relation for slot in tokens[hints[0] :])
    )


def _is_selecting(clause: Clause, before: Sequence[Clause]) -> bool:
    lead = next((each for each in reversed(before) if each.mode != clause.mode), None)
    # Words that were not read, straight after "any h", may well be a "such that".
    is_attached = clause.mode == UNSAID and clause.joint in ("", "break") and not clause.is_understood
    if (
        (clause.mode not in ("where", "case") and not is_attached)
        or lead is None
        or lead.host
        or not lead.slots
    ):
        return False
    return lead.mode == "every" or lead.has("arbitrary")


def _kind(
    clause: Clause, slot: Slot, reading: Reading, after: tuple[Clause, ...]
) -> Literal["suppose", "conclude", "recall", "premise", "unsaid"]:
    if (
        after
        and after[0].mode == "iff"
        and not after[0].joint
        and after[0].relations
        and clause.mode not in SUPPOSING
    ):
        return "premise"
    leading = clause.tokens[: clause.tokens.index(slot)]
    is_direct = all(isinstance(word, Word) and word.among("joining") for word in leading)
    if clause.mode == "because" and not is_direct and (slot.formula.is_display or not clause.is_neutral):
        return "unsaid"
    if clause.mode not in SUPPOSING:
        return (
            "conclude"
            if clause.mode in ("conclude", "iff")
            else "recall"
            if clause.mode == "because"
            else "unsaid"
        )
    claims = [statement.links[0].claim for statement in reading.statements if statement.links]
    is_simple = all(claim is not None and (head_of(claim) is not None or is_bound(claim)) for claim in claims)
    if is_direct:  # "Consider" also presents a calculation
        return "unsaid" if clause.mode == "let" and slot.formula.is_display and not is_simple else "suppose"
    if slot.formula.is_display:
        is_naming = clause.mode in ("let", "define", "where") and is_simple
        return (
            "suppose" if is_naming or (clause.mode in ("suppose", "want") and clause.has("be")) else "unsaid"
        )
    is_read = all(isinstance(token, Slot) or is_grammar(token) for token in leading)
    is_after_names = clause.mode in CONDITIONS and any(isinstance(token, Slot) for token in leading)
    return (
        "suppose"
        if (is_read and not is_after_names) or is_simple or clause.mode in ("suppose", "want")
        else "unsaid"
    )


def _is_named_before(slot: Slot, passage: Passage) -> bool:
    """Whether the last formula before this relation is a bare name in it."""
    slots = [each for clause in passage.clauses for each in clause.slots]
    earlier = slots[: slots.index(slot)][-1:]
    return any(not each.has_relation and each.formula.text.strip() in slot.formula.text for each in earlier)


def _is_negated(tokens: Sequence[Token]) -> bool:
    """Whether a "not" is among the first few of these words, and so close enough to be about the formula."""
    words = takewhile(lambda token: isinstance(token, Word) and COMMA not in token, tokens)
    return any(isinstance(word, Word) and "negation" in word for word in islice(words, _NEAR))


def _is_goal(passage: Passage, clause: Clause) -> bool:
    """As in "we will show that …" and in a question. In "to prove the lemma, note that …" it is none."""
    place = passage.clauses.index(clause)
    goal = next((each for each in reversed(passage.clauses[: place + 1]) if each.mode == "goal"), None)
    is_open = goal is not None and (
        goal is clause or all(isinstance(t, Word) and "filler" in t for t in goal.tokens)
    )
    return is_open or any(
        each.mode == "goal" and not each.slots for each in passage.clauses[place + 1 :][-1:]
    )


def _is_declared(clause: Clause, slot: Slot) -> bool:
    """In "let T > 0 be the temperature" the range is stated, whatever a temperature is."""
    first, second = (*clause.tokens, None)[:2]
    return first is slot and isinstance(second, Word) and "be" in second and clause.mode in ("let", "where")


def _hold(passage: Passage, clause: Clause, is_unrestricted: bool) -> Hold:
    if passage.has("resolute") and passage.is_understood:
        return Hold.STANDING
    host = clause.host or next(
        (c for c in reversed(passage.clauses[: passage.clauses.index(clause)]) if c.mode != "where"), None
    )
    mode = host.mode if clause.mode == "where" and host is not None else clause.mode
    hold = Hold.INTRODUCED if mode == UNSAID and clause.has("be") else _HOLDS.get(mode, Hold.PASSING)
    if mode == "define" and passage.has("naming"):
        hold = Hold.INTRODUCED
    if mode == "case" and passage.is_understood and all(each.mode == "case" for each in passage.clauses):
        hold = Hold.SUPPOSED  # "Case 2: x > 1." heads all that follows
    return hold if is_unrestricted else min(hold, Hold.PASSING)


def is_supposed(
    role: Role, is_display: bool, statement: Statement, place: int, claim: Term, is_new: bool
) -> bool:
    """`is_new` says that the link gives a value to a name that has none."""
    links = statement.links
    if links[place].sign in DEFINING:
        return True
    if not claim.symbols or is_later_row(statement, place, is_display):
        return False
    if links[place].sign in _BELONGING:
        return role.kind != "conclude" or (claim.op == "member" and claim.args[1] == REALS)
    if place:  # a definition may go on as a calculation
        is_range = not any(link.sign in ("=", *DEFINING) for link in links)
        is_short = any(not side.args for side in claim.args) and not is_display
        if role.kind == "suppose":
            return (is_range and (len(links) == 2 or not is_display)) or is_short
        return role.kind == "unsaid" and is_range and not is_display and all(map(_is_bound, links))
    if role.kind == "suppose":
        return is_new or not is_display or len(links) == 1 or (len(links) == 2 and links[0].sign != "=")
    if role.kind != "unsaid":
        return False
    # Within a case, a formula for a known function says what it comes to there.
    is_naming = names_a_case(claim) or (bool(parameters_of(claim)) and not role.is_particular)
    return is_new or (not is_display and (is_bound(claim) or (len(links) == 1 and is_naming)))


def is_later_row(statement: Statement, place: int, is_display: bool) -> bool:
    lines = [link.position.line for link in statement.links]
    return statement.continues or (is_display and place > 0 and lines[place] > lines[0])


def names_a_case(claim: Term) -> bool:
    """As y = +1, μ = 0.5 and w = (1, 2) do."""
    head = head_of(claim)
    if head is not None and claim.op == "forall":  # an array, coordinate by coordinate
        return claim.symbols == {head.data}
    return claim.op == "eq" and head is not None and not claim.args[1].symbols


def is_assignment(claim: Term) -> bool:
    """As t = t + 1 is. It may also be an equation to be solved."""
    return (sides := named_value(claim)) is not None and sides[0] in sides[1].subterms()


def gives_meaning(claim: Term) -> bool:
    """Whether a supposed equation defines its name afresh, rather than tying it to other quantities."""
    head = head_of(claim)
    return head is not None and bool(parameters_of(claim) or (head.sources and claim.args[1].sources))


def _is_bound(link: Link) -> bool:
    return link.claim is not None and is_bound(link.claim)


@dataclass(frozen=True, slots=True)
class Choice:
    """A condition that the author has just set, as in "setting A = δ"."""

    statement: Term
    sentence: int
    is_claimed: bool = False  # rather than set, as in "since A, we have B"

    def leads_to(self, claim: Term, role: Role, sentence: int) -> bool:
        """Whether the claim is this condition, solved for one of its quantities."""
        symbols = self.statement.symbols
        return (
            role.kind != "recall"
            and sentence - self.sentence <= (0 if self.is_claimed else _REACH)
            and claim != self.statement
            and is_named(claim)
            and any(side.op == "symbol" and side.data in symbols for side in claim.args)
            and len(claim.symbols & symbols) > 1
        )


def is_choice(claim: Term) -> bool:
    return not is_bound(claim) and is_named(claim) and len(claim.symbols) > 1 and not claim.sources
