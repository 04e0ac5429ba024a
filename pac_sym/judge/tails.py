"""Tail bounds. Small models seldom break one, so the evidence is that a variant of it is proved."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, symbols_of
from pac_sym.judge.edits import Edit, edits_at, spots, with_constant
from pac_sym.judge.evidence import Slip
from pac_sym.judge.proving import budget_of
from pac_sym.judge.questions import Questions
from pac_sym.latex import to_text
from pac_sym.models.sifting import needed
from pac_sym.shapes import atoms, factors, is_numeric, is_parameter
from pac_sym.terms import PROBABILISTIC, Symbol, conjuncts, fresh, node, substitute

_WORK, _TRIAL_WORK, _COMPARISON_WORK = 700, 90, 40
_MAX_VARIANTS = 8
_OF_LAWS = ("independent", "pr", "expect")


def is_tail_bound(step: Obligation) -> bool:
    claim = step.claim
    is_bound = claim.op in ("le", "lt") and not step.arrow and all(side.symbols for side in claim.args)
    return is_bound and (
        has_op(claim, ("pr",)) or (claim.args[0].op == "expect" and has_op(claim.args[1], ("exp",)))
    )


def is_from_below(step: Obligation) -> bool:
    """Whether it puts c·exp(−t²…) below the chance of a deviation. The named inequalities put it above."""
    bound, chance = step.claim.args
    is_deviation = chance.op == "pr" and chance.args[0].op in ("le", "lt")
    powers = [factor for factor in factors(bound) if factor.op == "exp"]
    return is_deviation and any(has_op(power, ("neg",)) for power in powers) and not has_op(bound, ("pr",))


def proved_variant(step: Obligation, facts: Sequence[Fact], questions: Questions) -> Edit | None:
    """One that is weaker by a usual slip: a factor, the constant of an exponent, a square or a count."""
    chance = next(part for part in step.claim.subterms() if part.op in ("pr", "expect"))
    random = {symbol for symbol in chance.symbols if symbol.sources}
    if not any(
        has_op(f.said, _OF_LAWS)
        and (f.kind == "convention" or random & f.said.symbols or has_op(f.said, _OF_LAWS[:1]))
        for f in facts
    ):
        return None
    weaker = [edit for edit in _variants(step) if is_weaker(step, edit, facts)][:_MAX_VARIANTS]
    position = questions.first_proved([step.goal(e.claim) for e in weaker], facts, _WORK) if weaker else None
    return None if position is None else weaker[position]


def _variants(step: Obligation) -> Iterator[Edit]:
    places = [
        s for s in spots(step.claim) if not any(term.op in PROBABILISTIC for term in (*s.around, s.term))
    ]
    places = [spot for spot in places if not has_op(spot.around[0].args[spot.path[0]], ("pr",))]
    whole = [spot for spot in places if spot.takes_a_factor and spot.term.symbols]
    yield from (with_constant(spot, Fraction(2)) for spot in whole if len(spot.path) == 1)
    for spot in (spot for spot in whole if spot.parent.op == "exp"):
        yield from (with_constant(spot, Fraction(k)) for k in ("1/2", "1/4", "2", "4"))
    yield from (with_constant(spot, Fraction(2)) for spot in whole if spot.parent.op in ("add", "sub"))
    for union in (p.args[0] for p in step.claim.subterms() if p.op == "pr" and p.args[0].op == "exists"):
        domain = union.args[0]
        count = domain.args[1] if domain.op == "range" else node("card", domain)
        for spot in (spot for spot in whole if len(spot.path) == 1 and not domain.loose):
            if count.symbols.isdisjoint(spot.term.symbols):
                yield Edit(spot, count * spot.term, "term", f"a factor {to_text(count)} added")
        counts = (edit for spot in places if spot.term.symbols == count.symbols for edit in edits_at(spot))
        yield from (edit for edit in counts if edit.kind == "index")
    names = (spot for spot in places if spot.term.op in ("symbol", "pow") and spot.parent.op != "symbol")
    yield from (edit for spot in names for edit in edits_at(spot) if edit.description.startswith("a square"))


def is_weaker(step: Obligation, edit: Edit, facts: Sequence[Fact]) -> bool:
    """Whether the step would not follow from the edited one. Only such an edit can be the easier."""
    ranges = [part for fact in facts if is_numeric(fact.statement) for part in conjuncts(fact.statement)]
    positive = [atom > 0 for atom in atoms(edit.claim) if is_parameter(atom)]
    return needed(step.claim, [edit.claim, *ranges, *positive], budget_of(_COMPARISON_WORK)) is None


def for_a_learned_hypothesis(step: Obligation, facts: Sequence[Fact], questions: Questions) -> Slip | None:
    """A random argument under a probability, such that the step is proved when it is held fixed."""
    goal = step.goal()
    if not any(has_op(fact.said, ("independent", "pr")) for fact in facts) or goal.op == "eq":
        return None
    if has_op(goal, ("card",)):  # it has paid for the whole class
        return None
    under = (p for part in goal.subterms() if part.op in PROBABILISTIC for p in part.subterms())
    arguments = (arg for part in under if part.op == "symbol" for arg in part.args)
    learned = (a.data for a in arguments if a.op == "symbol" and a.sources and not a.args)
    for symbol in (symbol for symbol in dict.fromkeys(learned) if symbol not in step.presumed_random):
        stand_in = fresh("h_0", symbols_of([goal, *(fact.statement for fact in facts)]))
        others = [fact for fact in facts if symbol not in fact.statement.symbols]
        if questions.prove(substitute(goal, {symbol: stand_in()}), others, _WORK, _TRIAL_WORK).is_proved:
            return Slip(_lesson(symbol))
    return None


def _lesson(symbol: Symbol) -> str:
    return (
        f"this holds for a hypothesis that is fixed before the data are drawn, but {to_text(symbol())} "
        "depends on the data, so the terms are not independent and Hoeffding’s inequality does not apply; "
        "take a union bound over the class"
    )
