"""The closing note of a document: what was checked, and the axioms that it rests on."""

from collections.abc import Sequence

from pac_sym.derive._record import Record
from pac_sym.kernel import AXIOMS, Axiom
from pac_sym.render.blocks import Block, Items, Paragraph, Row, Rows, listed
from pac_sym.render.statement import merged_bounds
from pac_sym.symbolic.layout import chain_of
from pac_sym.terms import Term, conjuncts

# The other axioms are found in any first course, so their titles are enough.
_STATED_IN_FULL = "concentration"
_NAMES = ("Hoeffding", "Markov")


def foundations(records: Sequence[Record]) -> tuple[Block, ...]:
    used = frozenset().union(*(record.axioms for record in records))
    topics: dict[str, list[Axiom]] = {}
    for axiom in AXIOMS.values():
        if axiom.name in used:
            topics.setdefault(axiom.topic, []).append(axiom)
    proviso = ", given the statements marked as unproved" if any(record.gaps for record in records) else ""
    basis = "from the algebra of real numbers" + (" and these axioms." if topics else " alone.")
    note = (
        f"Every step was derived by the kernel of pac-sym{proviso}, and every formula was read back from "
        f"its LaTeX. The prose was not checked, and measurability is assumed. The steps follow {basis}"
    )
    items = tuple(("", _topic(topic, axioms)) for topic, axioms in reversed(topics.items()))
    return (Paragraph((note,)), Items(items)) if items else (Paragraph((note,)),)


def _topic(topic: str, axioms: list[Axiom]) -> tuple[Block, ...]:
    if topic == _STATED_IN_FULL:
        return tuple(block for axiom in axioms for block in _in_full(axiom))
    titles = [a.title if a.title.startswith(_NAMES) else a.title[0].lower() + a.title[1:] for a in axioms]
    return (Paragraph((f"{topic.capitalize()} ({axioms[0].source}): {'; '.join(titles)}.",)),)


def _in_full(axiom: Axiom) -> tuple[Block, ...]:
    conditions, conclusion = axiom.statement.args
    given = listed(merged_bounds([_with_chains(part) for part in conjuncts(conditions)]))
    lead = Paragraph((f"{axiom.title} ({axiom.source}): if ", *given, ", then"))
    return lead, Rows(tuple(map(Row, conjuncts(conclusion))))


def _with_chains(term: Term) -> Term:
    if (
        term.op == "and"
        and {arg.op for arg in term.args} <= {"le", "lt"}
        and term.args[0].args[1] == term.args[1].args[0]
    ):
        return chain_of(list(term.args))
    return term.with_args(*map(_with_chains, term.args))
