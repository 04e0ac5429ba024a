"""What the other rows of a chain say of one link."""

from collections.abc import Sequence
from dataclasses import dataclass

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation, Remark
from pac_sym.elaborate.shapes import RELATIONS
from pac_sym.judge.copying import odd_token
from pac_sym.judge.edits import Edit, reversal
from pac_sym.judge.evidence import Slip
from pac_sym.judge.findings import Status
from pac_sym.judge.questions import Questions
from pac_sym.terms import Term, TermError

_RISING, _FALLING = ("<", "<="), (">", ">=")
_FOLLOWED, _SLIPS = ("proved", "conditional"), ("refuted", "doubtful")


def whole_chains(relations: Sequence[Obligation | Remark]) -> dict[int, tuple[Obligation | None, ...]]:
    """For the identity of each link, all the links of its chain."""
    found: dict[int, tuple[Obligation | None, ...]] = {}
    for last in reversed(relations):
        if isinstance(last, Obligation) and id(last) not in found and not last.arrow:
            links = (*last.chain, last)
            found |= {id(link): links for link in links if link}
    return found


@dataclass(frozen=True)
class Neighbours:
    step: Obligation
    links: tuple[Obligation | None, ...]
    statuses: dict[int, Status]  # of those before it, by identity
    questions: Questions

    @property
    def before(self) -> Obligation | None:
        return self.step.chain[-1] if self.step.chain else None

    @property
    def after(self) -> Obligation | None:
        return next(iter(self.links[len(self.step.chain) + 1 :]), None)

    @property
    def go_the_same_way(self) -> bool:
        """Whether the step is an inequality, and another link has its direction."""
        others = {link.sign for link in self.links if link and link is not self.step}
        return any(self.step.sign in signs and not others.isdisjoint(signs) for signs in (_RISING, _FALLING))

    def inherits(self, facts: Sequence[Fact]) -> Obligation | None:
        """An earlier slip, if the chain is right again from the row before that to this one."""
        for link in self.step.chain:
            if link and self.statuses.get(id(link)) in _SLIPS and self._skips(link, self.step, facts):
                return link
        return None

    def bears_out(self, edit: Edit, facts: Sequence[Fact]) -> bool:
        """Whether the edited row also mends the other link that it is part of."""
        other = self.after if edit.spot.side else self.before
        if other is None or not edit.spot.path or self.questions.test(other.claim, facts).verdict != "fails":
            return False
        # The edited link holds, so the link that skips the row holds just if the other one is mended.
        return self._skips(*((self.step, other) if edit.spot.side else (other, self.step)), facts)

    def slip(self, facts: Sequence[Fact]) -> Slip | None:
        """For a link that tests do not bear out."""
        return self._against_the_rest(facts) or self._in_one_row(facts)

    def _skips(self, first: Obligation, last: Obligation, facts: Sequence[Fact]) -> bool:
        claim = joined(first, last)
        return claim is not None and self.questions.test(claim, facts).verdict in ("holds", "may hold")

    def _against_the_rest(self, facts: Sequence[Fact]) -> Slip | None:
        """A chain that mixes ≤ and ≥ concludes nothing. In a tie, the slip is what is not borne out."""
        step = self.step
        own, other = (_RISING, _FALLING) if step.sign in _RISING else (_FALLING, _RISING)
        links = [link for link in self.links if link and len(link.sides) == 2 and link.sides[1].symbols]
        alike, opposed = ([link for link in links if link.sign in signs] for signs in (own, other))
        if step.sign not in own or not opposed or not step.is_displayed or len(alike) > len(opposed):
            return None
        if any(self.statuses.get(id(link)) in _SLIPS for link in opposed):
            return None

        def is_borne_out(link: Obligation) -> bool:
            return (
                self.statuses.get(id(link)) in _FOLLOWED
                or self.questions.test(link.claim, facts).verdict == "holds"
            )

        # Most chains bound something from above.
        if len(alike) == len(opposed) and own is _RISING and not any(map(is_borne_out, opposed)):
            return None
        reason = f"the chain turns the other way at line {opposed[0].position.line}, so it concludes nothing"
        return Slip(reason, edit=reversal(step.claim) if step.claim.op in RELATIONS else None)

    def _in_one_row(self, facts: Sequence[Fact]) -> Slip | None:
        """The row is the slip if the link that skips it holds, or its neighbours agree where it differs."""
        step, after = self.step, self.after
        if after is None or after.taken_as or step.sign != "=":
            return None
        if self.questions.test(after.claim, facts).verdict in ("holds", "may hold"):
            return None
        is_tested = all(self.questions.test(link.claim, facts).verdict == "fails" for link in (step, after))
        is_alike = step.sides[1:] and step.sides[1].symbols == step.sides[0].symbols | after.sides[-1].symbols
        is_alike = is_alike and not any(
            symbol.sources for symbol in step.claim.symbols
        )  # laws are seldom met
        if is_tested and is_alike and after.sign == "=" and self._skips(step, after, facts):
            return Slip("this row fits neither of its neighbours in tests, though they fit each other")
        if (culprit := odd_token(step, after)) and not self._is_mended_further_on(after, facts):
            return Slip(
                f"the rows before and after this one agree where it has `{culprit.text}`", token=culprit
            )
        return None

    def _is_mended_further_on(self, link: Obligation, facts: Sequence[Fact]) -> bool:
        """Then that link fails by a slip in the row after this one, which is no witness against it."""
        repairs = self.questions.repairs(link.claim, link.premise, facts, False)
        return any(repair.quality == "exact" and repair.edit.spot.side for repair in repairs)


def joined(first: Obligation, last: Obligation) -> Term | None:
    """The relation from the left side of one link to the right side of a later one."""
    binders, (start, end) = list[Term](), (first.claim, last.claim)
    while start.op == end.op == "forall" and start.args[0] == end.args[0]:
        binders, start, end = [start, *binders], start.args[1], end.args[1]
    if start.op not in RELATIONS or end.op not in RELATIONS:
        return None
    relation = end if start.op == "eq" else start
    sides = start.args[start.style == "reversed"], end.args[end.style != "reversed"]
    try:
        claim = relation.with_args(*(sides[::-1] if relation.style == "reversed" else sides))
        for binder in binders:
            claim = binder.with_args(binder.args[0], claim)
    except TermError:
        return None
    return claim
