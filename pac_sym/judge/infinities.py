"""The terms that a text says are infinite, or may be. The kernel's terms are all real numbers."""

from collections.abc import Iterable, Iterator

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.shapes import subterms_of
from pac_sym.reading.formulas.opaque import opaque, opaque_name
from pac_sym.terms import Term

INFINITY = opaque("infinity")


def infinite_terms(facts: Iterable[Fact]) -> set[Term]:
    """With the names and the terms that equations tie to them."""
    said = [fact.said for fact in facts]
    found = {term for statement in said for term in _not_below_infinity(statement)}
    equations = [statement.args for statement in said if found and statement.op == "eq"]
    for sides in (*equations, *reversed(equations)):
        found.update(b for a, b in (sides, sides[::-1]) if b.symbols and has_any(a, found))
    return found


def has_any(statement: Term, terms: set[Term]) -> bool:
    return bool(terms) and not terms.isdisjoint(subterms_of(statement))


def _not_below_infinity(statement: Term) -> Iterator[Term]:
    if statement.op in ("and", "always"):
        yield from (term for part in statement.args for term in _not_below_infinity(part))
    elif INFINITY.data in statement.symbols and opaque_name(statement) in ("equals", "atMost"):
        yield from (side for side in statement.args if INFINITY.data not in side.symbols)
