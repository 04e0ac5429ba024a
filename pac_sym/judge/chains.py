"""The relation between the two ends of a chain, which is what later steps cite."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from pac_sym import kernel
from pac_sym.elaborate.arrays import ends_equated
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import RELATIONS, for_all
from pac_sym.judge.knowledge import Knowledge, drawn
from pac_sym.judge.questions import Questions
from pac_sym.latex.null_sets import up_to_null_sets
from pac_sym.reading.formulas.reading_types import Sign
from pac_sym.terms import Term, TermError, always, eq
from pac_sym.theories.logic import by_logic

_WORK = 60
_RISING, _FALLING = {"=", ":=", "=:", "<", "<="}, {"=", ":=", "=:", ">", ">="}


def ends(last: Obligation, knowledge: Knowledge, questions: Questions) -> Fact | None:
    """A link that came to no fact breaks the chain."""
    links = [
        (link.sign, knowledge.outcome(link.fact)) if link and link.fact else ("=", None)
        for link in (last, *last.chain[::-1])
    ]
    usable = list(
        takewhile(lambda link: link[1] is not None and link[1].said.op in (*RELATIONS, "forall"), links)
    )[::-1]
    signs, facts = {sign for sign, _ in usable}, [fact.forms[-1] for _, fact in usable if fact]
    if len(facts) < 2 or not is_one_way(signs):
        return None
    with suppress(kernel.Refusal, TermError):  # a very long chain has too many links to be one premise
        claims = [fact.said for fact in facts]
        if all(claim.op in RELATIONS for claim in claims):
            (first,), (final,) = _own_sides(facts[0], facts[1]), _own_sides(facts[-1], facts[-2])
            by_logic(said := related(first, final, signs), list(map(kernel.assume, claims)))
            return _joined(said, facts)
        if (equated := ends_equated(claims[0], claims[-1])) is not None:  # of arrays
            return (
                _joined(equated, facts)
                if questions.prove(equated, [Fact(c, "condition", c) for c in claims], _WORK).is_proved
                else None
            )
    return None


def _own_sides(fact: Fact, neighbour: Fact) -> list[Term]:
    return [side for side in fact.said.args if side not in neighbour.said.args][:1] or [fact.said.args[0]]


def is_one_way(signs: set[Sign]) -> bool:
    return signs <= _RISING or signs <= _FALLING


def related(first: Term, last: Term, signs: set[Sign]) -> Term:
    if signs <= _RISING & _FALLING:
        return eq(first, last)
    if signs <= _RISING:
        return first < last if "<" in signs else first <= last
    return first > last if ">" in signs else first >= last


def _joined(said: Term, facts: Sequence[Fact]) -> Fact:
    fixed = frozenset().union(*(fact.statement.symbols for fact in facts))
    variables = tuple(dict.fromkeys(v for fact in facts for v in fact.variables if v not in fixed))
    conditions = tuple(dict.fromkeys(condition for fact in facts for condition in fact.conditions))
    statement = for_all(variables, conditions, up_to_null_sets(said))
    if statement.sources and not any(fact.statement.sources for fact in facts):
        statement = always(statement)
    links = tuple(fact.said for fact in facts)
    return drawn(
        Fact(
            statement, "result", said, facts[-1].line, variables=variables, conditions=conditions, links=links
        ),
        list(facts),
    )
