"""What the analysis of a gradient method takes for granted: convexity, smoothness and a projection."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.judge.provisos.parts import Part, Proviso, guesses, parts_of
from pac_sym.judge.provisos.sizes import is_a_gradient, is_a_square
from pac_sym.judge.testing import core_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.terms import Term, bind, body_at, fresh, node, open_binder

_SMOOTHNESS = ("L", "M", "beta")
_PROJECTIONS = ("Pi", "pi", "proj", "Proj")
# The term for a gradient does not show what it is of.
_DIFFERENTIATED = re.compile(r"\\nabla\s*(?:\\([a-zA-Z]+)|([a-zA-Z]))\s*(?:_\S+?)?\s*(?:\\left)?\(")


def of_gradients(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    if step.claim.op != "le":
        return []
    parts = list(dict.fromkeys(parts_of(Part(step.claim), step.claim.symbols)))
    return guesses([*_tangents(step, parts, known), *_projections(parts, known)])


def _tangents(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """A function lies above its tangent, and below that plus (L/2)‖y − x‖²."""
    names = {"".join(found) for found in _DIFFERENTIATED.findall(step.source)}
    gradients = list(dict.fromkeys(part.term.args[0] for part in parts if is_a_gradient(part.term)))
    calls = [p for p in parts if _takes_a_vector(p.term) and {p.term.data.name} == names]
    constants = [s() for s in step.claim.symbols if s.name in _SMOOTHNESS and not s.arity]
    for here, there in permutations(calls, 2):
        (*others, x), y = here.term.args, there.term.args[-1]
        found = [gradient for gradient in gradients if gradient.args[-1] == x]
        if len(found) != 1 or there.term.args != (*others, y) or _is_settled(here.term, step, known):
            continue
        j, name = fresh("j", x.symbols | y.symbols | found[0].symbols), symbol_text(here.term.data.name)
        move = body_at(y, j()) - body_at(x, j())
        tangent = here.term + bind("sum", j, x.args[0], node("at", found[0], j()) * move)
        yield here.throughout(tangent <= there.term), f"{name} is convex"
        for constant in constants if len(constants) == 1 else ():
            above = tangent + constant / 2 * bind("sum", j, x.args[0], move**2)
            yield here.throughout(there.term <= above), f"{name} is {to_text(constant)}-smooth"


def _takes_a_vector(term: Term) -> bool:
    return term.op == "symbol" and bool(term.args) and term.args[-1].op == "tuple"


def _is_settled(call: Term, step: Obligation, known: Sequence[Fact]) -> bool:
    """Whether the function has a formula, or may have been said not to be convex."""
    said = (core_of(fact.said) for fact in known if fact.is_hypothesis and call.data in fact.said.symbols)
    is_stated = any(each.args[each.op == "le"].data == call.data for each in said if each.op in ("eq", "le"))
    return is_stated or step.scope.declaration(call.data.name).has_caveat


def _projections(parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """Π(y) is no further than y from a point of the set. A name may be defined as Π(y)."""
    equations = (core_of(fact.said) for fact in known if fact.head is not None)
    entries = (each.args for each in equations if [arg.op for arg in each.args] == ["at", "at"])
    named = {name.args[0]: value.args[0] for name, value in entries}
    for part in (part for part in parts if is_a_square(part.term)):
        j, square = open_binder(part.term)
        gap = square.args[0]
        is_apt = gap.op == "sub" and [arg.op for arg in gap.args] == ["at", "at"]
        for entry, point in permutations(gap.args) if is_apt else ():
            image = named.get(entry.args[0], entry.args[0])
            if _takes_a_vector(image) and spelling_for(image.data.name).base in _PROJECTIONS:
                before = bind("sum", j, part.term.args[0], (body_at(image.args[-1], j()) - point) ** 2)
                name, held = symbol_text(image.data.name), to_text(point.args[0])
                yield part.throughout(part.term <= before), f"{name} projects onto a convex set with {held}"
