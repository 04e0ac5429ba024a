"""How much work the search for a step's proof is worth.

Nineteen proofs in twenty take less than 100 units, and a search that fails takes all that it is given.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pac_sym.elaborate.arrays.sizes import UNSTATED
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, is_subject, symbols_of
from pac_sym.judge.difference import lone_names
from pac_sym.judge.tails import is_tail_bound
from pac_sym.judge.testing import Tested
from pac_sym.models.trials import BITS, INDEPENDENT, SIGNS
from pac_sym.reading.formulas.opaque import atom_kind
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import Symbol, Term


class Effort(NamedTuple):
    work: int  # in all
    trial: int  # of that, if the search shows no promise


GLANCE, LONG_SHOT = Effort(20, 20), Effort(40, 40)
BRIEF, USUAL, EARNEST = Effort(300, 100), Effort(700, 220), Effort(700, 300)
PATIENT, UTMOST = Effort(700, 600), Effort(1_200, 1_200)
_LAWS = ("independent", "independent_of", "same_law")
_MEETING_LAWS = (INDEPENDENT.name, SIGNS.name, BITS.name)
_NAMING_ATOMS = ("joint", "draw", "past", "range")  # these hide nothing that a proof could use


def effort_for(step: Obligation, facts: Sequence[Fact], tested: Tested) -> Effort:
    """What the tests bear out gets more, and so does what is surely a step."""
    is_named = step.is_hinted or bool(step.cited or step.grounds)
    has_laws = any(has_op(fact.said, _LAWS) for fact in facts)
    if has_laws and tested.world in _MEETING_LAWS:  # the other worlds break the facts
        tested = replace(tested, verdict="holds")
    if not is_named and has_loose_end(step.goal() if step.arrow else step.claim, facts):
        return LONG_SHOT if tested.verdict == "holds" or _is_related(step, facts) else GLANCE
    if is_tail_bound(step):  # small models say little of one, and few of them meet a law
        return EARNEST if is_named or step.is_displayed else USUAL
    if tested.verdict != "holds" and not _is_related(step, facts):
        return GLANCE
    if tested.verdict in ("fails", "may hold"):
        has_laws |= tested.verdict == "may hold" and any(fact.is_for_the_step for fact in facts)
        return (USUAL if has_laws else BRIEF) if step.is_displayed or step.is_later_link else LONG_SHOT
    if step.is_later_link or is_named:
        return PATIENT if step.is_later_link and tested.verdict == "holds" else EARNEST
    if any(is_opaque(s) and atom_kind(s) not in _NAMING_ATOMS for s in step.claim.symbols):
        return BRIEF
    return USUAL


def has_loose_end(goal: Term, facts: Sequence[Fact]) -> bool:
    """Whether a name is on one side only and no fact ties it to another. Such a step is easy or hopeless."""
    tied = symbols_of(
        fact.statement
        for fact in facts
        if len(fact.said.symbols) > 1 or fact.head is not None or fact.said.op in ("or", *_LAWS)
    )
    loose = goal.args[0].symbols ^ goal.args[1].symbols if len(goal.args) == 2 else ()
    # An event may be written with any scale, and a mean as a sum over any set that holds the values.
    is_free = all(has_op(side, ("pr", "expect")) for side in goal.args)
    return any(
        is_subject(symbol) or (goal.op == "eq" and not is_free)
        for symbol in loose
        if symbol not in tied and not symbol.name.startswith(UNSTATED)
    )


def _is_related(step: Obligation, facts: Sequence[Fact]) -> bool:
    """Whether a fact ties each name of one side only to another, or a family's member to its index."""
    related = symbols_of(f.statement for f in facts if f.kind not in ("convention", "written", "bound"))
    related |= symbols_of(f.statement for f in facts if f.is_for_the_step and len(f.said.symbols) > 1)
    general: frozenset[Symbol] = symbols_of(f.said for f in facts if f.variables and f.head is None)
    members = (part for part in step.goal().subterms() if part.op == "symbol" and part.data in general)
    return lone_names(step, facts) <= related | general | symbols_of(members)
