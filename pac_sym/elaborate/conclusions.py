"""What a sentence of a theorem claims, as one statement: with its conditions, quantifiers and confidence.

Nothing that the sentence claims may be lost, so words with no place in this grammar make it unread. Where
it is unclear how far a condition or a quantifier reaches, the stronger statement is taken.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from pac_sym.elaborate.claim_parts import (
    CLAIMING,
    CONFIDENCE,
    INTRODUCING,
    Part,
    Unread,
    claims_nothing,
    is_read,
    is_remark,
    offers_a_choice,
    parts_of,
    require_bare,
)
from pac_sym.elaborate.clauses import CONDITIONS, is_grammar, is_neutral
from pac_sym.elaborate.lexicon import BREAK, COMMA, Word
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.phrases import is_qualified
from pac_sym.elaborate.recording import Certainty, Said, in_name_order, supposed
from pac_sym.elaborate.roles import gives_meaning
from pac_sym.elaborate.sentences import Slot, is_word
from pac_sym.elaborate.shapes import (
    arguments_in,
    for_all,
    head_of,
    in_base,
    is_bound,
    parameters_of,
    symbols_of,
)
from pac_sym.elaborate.subjects import subjects_of
from pac_sym.elaborate.text import Passage
from pac_sym.latex.null_sets import up_to_null_sets
from pac_sym.reading.document import Position
from pac_sym.reading.formulas.reading_types import Statement
from pac_sym.terms import ONE, Symbol, Term, conjunction, conjuncts, iff, is_variable, pr


@dataclass(frozen=True, slots=True)
class Conclusion:
    claim: Term
    position: Position  # of its first relation sign
    premises: tuple[Term, ...] = ()  # of its own sentence
    names: frozenset[str] = frozenset()  # the sentence speaks of all their values
    quotes: frozenset[str] = frozenset()  # its conditions in words, such as "x is positive"
    event: Term | None = None  # if it is claimed with some probability


@dataclass(frozen=True, slots=True)
class _Conditions:
    premises: tuple[Term, ...] = ()
    variables: frozenset[Symbol] = frozenset()
    quotes: frozenset[str] = frozenset()

    def __add__(self, other: "_Conditions") -> "_Conditions":
        return _Conditions(
            self.premises + other.premises, self.variables | other.variables, self.quotes | other.quotes
        )

    def over(self, claim: Term) -> Term:
        return for_all(in_name_order(self.variables), self.premises, claim)


class ConclusionReader:
    def __init__(self, notation: Notation, base: int | None, known: Sequence[Term], points: Set[str]) -> None:
        """`known` are the hypotheses before the sentence, and each of the `points` is one value."""
        self._points, self._symbols = points, frozenset[Symbol]()
        self._readings, self._base, self._known = notation.readings, base, known
        self._defined = {head.data for each in known if (head := head_of(_body(each))) is not None}
        self._is_testing = False
        self.tested: set[str] = set()  # the a of "if f(a) = g(a)", which is one value
        self._is_within = False  # the event that the sentence gives a probability

    def read(self, passage: Passage) -> list[Conclusion]:
        parts = parts_of(passage)
        statements = (
            s for part in passage.clauses for k in part.slots for s in self._readings[k.index].statements
        )
        self._is_testing = any(part.mode in ("case", "suppose") for part in parts)
        self._symbols = symbols_of(k.claim for each in statements for k in each.links if k.claim is not None)
        if offers_a_choice(passage):
            raise Unread("it claims that something exists")
        for part in (*parts, *(proviso for host in parts for proviso in host.provisos)):
            if any(is_qualified(part.tokens[part.tokens.index(slot) + 1 :]) for slot in part.relations):
                raise part.unread()
        for first, second in pairwise(passage.clauses):  # as in "even if" and "except when"
            ending = [
                token for token in first.tokens[-1:] if isinstance(token, Word) and not is_grammar(token)
            ]
            if second.mode == "case" and not second.joint and not all(map(is_neutral, ending)):
                raise Unread(f"the words “{first.text}” are not understood")
        confidences = [part for part in parts if part.mode == CONFIDENCE]
        claiming = [k for k, part in enumerate(parts) if part.mode in CLAIMING and part.relations]
        is_heading = len(parts) > 0 and any("following" in word for word in parts[-1].words)
        if len(confidences) > 1 or not (claiming or (is_heading and not confidences)):
            raise (confidences or parts)[-1].unread()
        is_equivalence = any(part.mode == "iff" for part in parts)
        if is_equivalence and len(claiming) != 2:
            raise Unread("it is unclear what stands on each side of the equivalence")
        for part in (part for part in parts if is_equivalence and part.mode in CLAIMING):
            require_bare(part.provisos)
        found: list[Conclusion] = []
        outer, inner, level = _Conditions(), _Conditions(), None
        for place, part in enumerate(parts):
            if part.mode == CONFIDENCE:
                level, self._is_within = self._level(part), True
            elif part.mode in CLAIMING or (part.mode == "because" and not part.relations):
                outer = _Conditions() if found and part.joint == BREAK and not confidences else outer
                self._claim(part, outer, found, bool(confidences) or is_equivalence)
            elif part.mode not in (*INTRODUCING, *CONDITIONS) or (
                claiming and place > (claiming[0] if confidences else claiming[-1])
            ):
                raise part.unread()
            elif level is not None:
                inner += self._conditions(part, parts[place + 1 :])
            else:  # a condition after a claim begins another case
                kept = _Conditions() if place - 1 in claiming else outer
                more = self._conditions(part, parts[place + 1 :])
                # "For all x, and in particular for x > 0" has two ranges for one name.
                is_again = part.mode in ("for", "every") and part.opener
                if is_again and any(
                    each.symbols and each.symbols <= kept.variables for each in more.premises
                ):
                    raise part.unread()
                outer = kept + more
        return found if level is None else [self._likely(found, outer, inner, level)]

    def _claim(self, part: Part, outer: _Conditions, found: list[Conclusion], is_bound_here: bool) -> None:
        """Unless its variables are bound here, they stay free, as those of the whole theorem are."""
        is_plain = all(claims_nothing(word, bool(part.relations)) for word in part.words)
        if not is_plain or part.joint == "or" or (part.slots != part.relations and part.relations):
            raise part.unread()
        if not part.relations:
            if part.provisos or (part.slots and part.mode != "because"):
                raise part.unread()
            return
        (slot,) = part.relations
        own = self._provisos(part.provisos)
        claim = self._formula(slot)
        if found and not own.variables.isdisjoint(symbols_of(outer.premises)):
            outer = _Conditions()  # "if x > 0 then A, and B for all x"
        names = frozenset(variable.name for variable in outer.variables | own.variables)
        position = next(k.position for s in self._readings[slot.index].statements for k in s.links)
        if part.mode == "iff":
            if not found or part.joint or found[-1].premises != outer.premises:
                raise part.unread()
            position, claim = found[-1].position, iff(found.pop().claim, claim)
        variables = own.variables if is_bound_here else frozenset[Symbol]()
        bound = _Conditions(tuple(p for p in own.premises if p.symbols & variables), variables)
        free = tuple(premise for premise in own.premises if premise not in bound.premises)
        found.append(
            Conclusion(bound.over(claim), position, outer.premises + free, names, outer.quotes | own.quotes)
        )

    def _likely(
        self, found: Sequence[Conclusion], outer: _Conditions, inner: _Conditions, level: Term
    ) -> Conclusion:
        """All the claims hold together. What depends on the outcome is a condition within the event."""
        if any(each.premises != found[0].premises for each in found):
            raise Unread("its claims hold under different conditions", found[0].position)
        later = [*inner.premises, *(p for p in found[0].premises if p not in outer.premises)]
        premises = [*outer.premises, *later]
        settled = symbols_of([*self._known, *outer.premises, level]) | outer.variables
        variables = {
            v for p in premises if as_hypothesis(p, self._points).sources for v in arguments_in(p)
        } | inner.variables
        variables |= {s for p in later if is_bound(p) for s in p.symbols - settled if is_variable(s)}
        for claim in (each.claim for each in found if each.claim.op == "forall"):
            # "for all h, where ε = f(h)" leaves h free in the condition.
            if any(s.name == claim.style for p in later for s in p.symbols):
                raise Unread("a condition speaks of a name that is bound before it", found[0].position)
        within = [
            p
            for p in premises
            if as_hypothesis(p, self._points).sources or not variables.isdisjoint(p.symbols)
        ]
        variables |= _heads(within, variables)
        if not variables.isdisjoint(symbols_of([level, *(p for p in premises if p not in within)])):
            raise Unread("it is unclear which names the probability ranges over", found[0].position)
        event = _Conditions(tuple(within), frozenset(variables)).over(conjunction([c.claim for c in found]))
        names = frozenset(v.name for v in inner.variables).union(*(each.names for each in found))
        kept = tuple(premise for premise in premises if premise not in within)
        return Conclusion(pr(event) >= level, found[0].position, kept, names, outer.quotes, event)

    def _level(self, part: Part) -> Term:
        """ "With probability p" says "at least" only where p is 1 − δ."""
        statements = self._readings[part.slots[0].index].statements
        if len(statements) != 1 or (level := statements[0].term) is None or level.sources or part.provisos:
            raise part.unread()
        is_complement = level == ONE or (level.op == "sub" and level.args[0] == ONE)
        if not (is_complement or "least" in part.words[0]):
            raise part.unread()
        return in_base(level, self._base)

    def _conditions(self, part: Part, later: Sequence[Part]) -> _Conditions:
        is_marked = any(p.mode == CONFIDENCE or (p.mode == "conclude" and p.opener) for p in later)
        is_sure = is_marked or part.opener is not None
        if part.joint == "or" or (not part.relations and not is_sure and not is_read(part)):
            raise part.unread()
        if self._may_condition(part, later):
            raise part.unread()
        variables = self._variables(part) if part.mode == "every" else frozenset[Symbol]()
        result = _Conditions((), variables, frozenset({part.clause.text}))
        if not part.relations:  # a description, which is among the facts if it was understood
            if any(proviso.mode != "where" and proviso.relations for proviso in part.provisos):
                raise part.unread()
            return sum((self._conditions(proviso, later) for proviso in part.provisos), result)
        (slot,) = part.relations
        claim = self._formula(slot)
        if part.mode in ("case", "suppose") or (part.mode == "where" and self._is_testing):
            self.tested.update(parameter.name for parameter in parameters_of(claim))
        is_subject = part.mode == "define" and part.clause.mode in CLAIMING
        if not is_read(part) or not (is_sure or is_bound(claim)) or (is_subject and not self._is_new(claim)):
            raise part.unread()
        for place, proviso in enumerate(part.provisos):
            if proviso.mode != "where":
                require_bare(rest := part.provisos[place:])
                claim = self._provisos(rest).over(claim)
                break
            result += self._conditions(proviso, later)
        return _Conditions((claim,), variables) + result

    def _is_new(self, claim: Term) -> bool:
        """Whether it defines a name that the text has not used in a hypothesis."""
        return (head := head_of(claim)) is not None and head.data not in symbols_of(self._known)

    def _may_condition(self, part: Part, later: Sequence[Part]) -> bool:
        """As "given A" does. It changes the probabilities, so it can be neither left out nor supposed."""
        is_given = part.opener is not None and "given" in part.opener
        is_an_event = not part.relations and part.mode == "case" and not part.clause.has("be")
        if not part.slots or not (is_given or (is_an_event and any(p.mode == CONFIDENCE for p in later))):
            return False
        claims = [self._formula(slot) for slot in part.relations]
        return (
            not part.clause.has("set", "number", "function")
            if not claims
            else any(claim.sources for claim in claims)
        )

    def _provisos(self, provisos: Sequence[Part]) -> _Conditions:
        """What follows a formula is a condition only where it can be no further claim."""
        found = _Conditions()
        for place, part in enumerate(provisos):
            if is_remark(part.tokens, part.mode) or (
                part.mode == "because" and not part.relations and is_read(part)
            ):
                continue
            if part.mode not in CONDITIONS or not is_read(part) or self._may_condition(part, ()):
                raise part.unread()
            added = dropwhile(lambda token: not is_word(token, COMMA), part.tokens)
            if any(is_word(token, "be", "having") for token in added):  # as ", and is convex"
                raise part.unread()
            premises = tuple(self._formula(slot) for slot in part.relations)
            is_range = all(map(is_bound, premises)) and self._defined.isdisjoint(symbols_of(premises))
            if not premises:
                is_condition = part.mode == "every"
            elif part.mode == "where" and not found.variables:
                is_bare = not any(word.among("quality") for word in part.words)
                is_naming = is_bare and all(self._is_new(each) for each in conjuncts(premises[0]))
                is_condition = is_naming or (is_range and self._is_apart(premises[0], found))
            else:  # in "A for x > 0, and B for x < 0", only its place would make B a condition
                is_last = not any(later.opener for later in provisos[place + 1 :])
                is_listed = (
                    is_range and self._is_apart(premises[0], found) and (is_last or part.mode == "every")
                )
                is_condition = part.opener is not None or is_listed
            if not is_condition or part.joint == "or":
                raise part.unread()
            variables = self._variables(part) if part.mode == "every" else frozenset()
            found += _Conditions(premises, variables, frozenset({part.clause.text}))
        return found

    def _is_apart(self, bound: Term, found: _Conditions) -> bool:
        return bound.symbols.isdisjoint(symbols_of(found.premises)) or bound.op == "member"

    def _variables(self, part: Part) -> frozenset[Symbol]:
        statements = [each for slot in part.slots for each in self._readings[slot.index].statements]
        names = {subject.name for statement in statements for subject in subjects_of(statement)}
        terms = (t for s in statements for t in (s.term, *(k.claim for k in s.links)) if t is not None)
        symbols = frozenset(symbol for symbol in symbols_of(terms) if symbol.name in names)
        if names and all(each.term is None and not each.links for each in statements):  # a list, as "x, y"
            symbols = frozenset(each for each in self._symbols if each.name in names)
        # Only the theorem as a whole can be about all functions or random variables.
        is_inner = part.host is not None or self._is_within
        if is_inner and part.slots and not (symbols and all(map(is_variable, symbols))):
            raise part.unread()
        return frozenset(filter(is_variable, symbols) if symbols else map(Symbol, names))

    def _formula(self, slot: Slot) -> Term:
        statements = self._readings[slot.index].statements
        arrows = [k for k, statement in enumerate(statements) if statement.joiner in ("implies", "iff")]
        is_quantified = any(statement.quantifiers or statement.conditions for statement in statements)
        if arrows[:1] == [0] or len(arrows) > 1 or (is_quantified and len(statements) > 1):
            raise Unread("it is unclear how this formula is grouped", slot.formula.positions[0])
        claims = [self._statement(statement, slot) for statement in statements]
        if not arrows:
            return up_to_null_sets(conjunction(claims))
        left, right = conjunction(claims[: arrows[0]]), conjunction(claims[arrows[0] :])
        return iff(left, right) if statements[arrows[0]].joiner == "iff" else left >> right

    def _statement(self, statement: Statement, slot: Slot) -> Term:
        claims = [link.claim for link in statement.links if not slot.ignores(link) and not link.skips_rows]
        read = [claim for claim in claims if claim is not None]
        if any(link.reason.strip() for link in statement.links):
            raise Unread("the words in this formula are not understood", statement.position)
        if not read or len(read) < len(statement.links) or statement.has_unread_condition:
            raise Unread("this formula is not read as an exact statement", statement.position)
        if any(quantifier.kind == "exists" for quantifier in statement.quantifiers):
            raise Unread("it claims that something exists", statement.position)
        # In "ab ≤ 1, a ≤ 1" the second may be a claim, if the hypotheses have given a its range.
        if not statement.quantifiers and any(
            c.symbols <= symbols_of(self._known) for c in statement.conditions
        ):
            raise Unread("it is unclear whether its last relation is a condition", statement.position)
        variables = [quantifier.variable for quantifier in statement.quantifiers]
        return in_base(for_all(variables, statement.conditions, conjunction(read)), self._base)


def as_hypothesis(premise: Term, points: Set[str]) -> Term:
    """A definition or a range holds at every outcome, and a function is defined at every argument.

    But f(x) = x is about one x, if that is among the `points`.
    """
    is_at_a_point = any(parameter.name in points for parameter in parameters_of(premise))
    said = Said(premise, 0, "", is_definition=gives_meaning(premise) and not is_at_a_point)
    return supposed(said, Certainty(is_stated=True, at_every_outcome=True)).forms[-1].statement


def _heads(premises: Iterable[Term], variables: set[Symbol]) -> set[Symbol]:
    """The variables that these premises compute from the given ones."""
    heads = (head_of(premise) for premise in premises if not variables.isdisjoint(premise.symbols))
    return {
        head.data for head in heads if head is not None and head.op == "symbol" and is_variable(head.data)
    }


def _body(statement: Term) -> Term:
    return _body(statement.args[-1]) if statement.op in ("always", "forall") else statement
