"""The closing note of a document: what was checked, and the axioms that it rests on."""

from collections.abc import Sequence

from pac_sym.derive._record import Record
from pac_sym.kernel import AXIOMS, Axiom
from pac_sym.render.blocks import Block, Items, Paragraph, Row, Rows
from pac_sym.render.language import Language, followed
from pac_sym.render.statement import merged_bounds
from pac_sym.symbolic.layout import chain_of
from pac_sym.terms import Term, conjuncts

# The other axioms are found in any first course, so their titles are enough.
_STATED_IN_FULL = "concentration"


def foundations(records: Sequence[Record], language: Language, detail: str) -> tuple[Block, ...]:
    used = frozenset().union(*(record.axioms for record in records))
    topics: dict[str, list[Axiom]] = {}
    for axiom in AXIOMS.values():
        if axiom.name in used:
            topics.setdefault(axiom.topic, []).append(axiom)
    checked = language.say("checked_given" if any(record.gaps for record in records) else "checked")
    if detail == "brief":
        return (Paragraph(checked),)
    note = Paragraph(followed(checked, language.say("from_axioms" if topics else "from_algebra")))
    items = tuple(("", _topic(topic, axioms, language)) for topic, axioms in reversed(topics.items()))
    return (note, Items(items)) if items else (note,)


def _topic(topic: str, axioms: list[Axiom], language: Language) -> tuple[Block, ...]:
    if topic == _STATED_IN_FULL:
        return tuple(block for axiom in axioms for block in _in_full(axiom, language))
    titles = language.listed([language.fact(axiom.title) for axiom in axioms], "semicolon", "semicolon")
    name = language.fact(topic.capitalize(), capital=True)
    return (Paragraph(language.say("axioms", name, axioms[0].source, titles)),)


def _in_full(axiom: Axiom, language: Language) -> tuple[Block, ...]:
    conditions, conclusion = axiom.statement.args
    given = language.listed(merged_bounds([_with_chains(part) for part in conjuncts(conditions)]))
    lead = language.say("axiom", language.fact(axiom.title, capital=True), axiom.source, given)
    return Paragraph(lead), Rows(tuple(map(Row, conjuncts(conclusion))))


def _with_chains(term: Term) -> Term:
    if (
        term.op == "and"
        and {arg.op for arg in term.args} <= {"le", "lt"}
        and term.args[0].args[1] == term.args[1].args[0]
    ):
        return chain_of(list(term.args))
    return term.with_args(*map(_with_chains, term.args))
