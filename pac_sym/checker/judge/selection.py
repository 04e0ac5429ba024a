"""Choosing the few facts that bear on a step."""

from collections.abc import Sequence
from functools import lru_cache

from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.shapes import has_op, is_subject, name_of, symbols_of
from pac_sym.prover.steps.shapes import atoms, likeness
from pac_sym.terms import Symbol, Term, conjunction

_ROUNDS = 3
_MAX_HYPOTHESES, _MAX_DRAWN = 20, 6
_CHANCES = ("pr", "pr_given")


def bearing_on(terms: Sequence[Term], facts: Sequence[Fact]) -> list[Fact]:
    """In the order given. Only hypotheses widen the search to their own symbols."""
    whole = conjunction(terms)
    in_view, chosen = whole.symbols, dict[Fact, None]()
    has_chance = has_op(whole, _CHANCES)
    hypotheses = [fact for fact in reversed(facts) if fact.is_hypothesis]
    for round_ in range(_ROUNDS):
        found = [
            fact
            for fact in hypotheses
            if fact not in chosen and _bears(fact, in_view, has_chance, is_distant=round_ > 0)
        ]
        found.sort(key=lambda fact: fact.kind == "condition")
        chosen |= dict.fromkeys(found[: _MAX_HYPOTHESES - len(chosen)])
        in_view |= symbols_of(fact.statement for fact in chosen)
        has_chance = has_chance or any(
            has_op(fact.statement, _CHANCES) for fact in chosen if fact.head is not None
        )
    drawn = [fact for fact in reversed(facts) if not fact.is_hypothesis and _bears(fact, in_view, has_chance)]
    drawn = [fact for fact in drawn if _overlap(fact, whole) or _names(fact, in_view)]
    drawn.sort(key=lambda fact: -_overlap(fact, whole))
    chosen |= dict.fromkeys(drawn[:_MAX_DRAWN])
    in_view |= symbols_of(fact.statement for fact in chosen)
    return [
        fact
        for fact in facts
        if fact in chosen or (fact.kind == "bound" and fact.statement.symbols <= in_view)
    ]


def _bears(fact: Fact, in_view: frozenset[Symbol], has_chance: bool, is_distant: bool = False) -> bool:
    if _names(fact, in_view):
        return not _is_digression(fact, in_view)
    symbols = fact.statement.symbols
    if not has_chance and has_op(fact.said, _CHANCES):
        values = [side for side in fact.said.args if side.op == "symbol"]
        return fact.said.op == "eq" and (symbols <= in_view or any(side.data in in_view for side in values))
    if subjects := _subjects(fact.statement):
        values = [side for side in fact.said.args if side.op == "symbol"] if fact.said.op == "eq" else []
        is_mentioned = not subjects.isdisjoint(in_view) or any(side.data in in_view for side in values)
        return is_mentioned and (
            fact.kind != "definition" or subjects <= in_view or _is_needed(fact, in_view)
        )
    if fact.kind == "definition":
        return False
    return len(symbols - in_view) <= (1 if is_distant or not fact.is_hypothesis else 2) and bool(
        symbols & in_view
    )


def _is_digression(fact: Fact, in_view: frozenset[Symbol]) -> bool:
    """Whether it writes a fixed quantity as a sum of things of which the step does not speak."""
    body = fact.said.args[1]
    is_sum = has_op(body, ("sum", "prod")) and not fact.said.sources and not has_op(body, _CHANCES)
    return is_sum and bool(_subjects(body)) and _subjects(body).isdisjoint(in_view)


def _is_needed(fact: Fact, in_view: frozenset[Symbol]) -> bool:
    """μ = E[X] is needed where X is, even if μ is not."""
    return fact.said.args[1].op in ("expect", "pr") and _subjects(fact.statement) <= in_view


def _names(fact: Fact, in_view: frozenset[Symbol]) -> bool:
    return fact.head is not None and name_of(fact.head) in in_view


@lru_cache(maxsize=4_096)
def _subjects(statement: Term) -> frozenset[Symbol]:
    return frozenset(filter(is_subject, statement.symbols))


def _overlap(fact: Fact, goal: Term) -> float:
    compound = [atom for atom in atoms(fact.said) if atom.args and atom.op != "card"]
    return likeness(fact.said, goal) + sum(atom in atoms(goal) for atom in compound) / max(1, len(compound))
