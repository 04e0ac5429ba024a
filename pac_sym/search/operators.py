"""Where the sums, products, suprema, means and probabilities of a relation stand."""

from collections.abc import Callable, Mapping

from pac_sym.search.rule import OPERATORS
from pac_sym.shapes import Signs, atoms, is_atom
from pac_sym.terms import ONE, ZERO, Symbol, Term, node

_OPERATORS = frozenset(OPERATORS.split())
FROZEN = "frozen"  # names a value that is to count as a constant, whatever it stands for
RELATIONS = ("eq", "le", "lt")


def operators(term: Term, *ops: str) -> dict[Term, Signs]:
    """The outermost ones, with the directions in which each moves the term."""
    return {atom: signs for atom, signs in atoms(term).items() if atom.op in (ops or _OPERATORS)}


def outside(term: Term, table: Mapping[Term, Term]) -> Term:
    """Replace subterms, but not inside any atom."""
    if term in table:
        return table[term]
    if is_atom(term) or not term.args:
        return term
    return term.with_args(*(outside(arg, table) for arg in term.args))


def occurs_outside(term: Term, part: Term) -> bool:
    return term == part or (not is_atom(term) and any(occurs_outside(arg, part) for arg in term.args))


def linear_in(term: Term, is_wanted: Callable[[Term], bool]) -> list[Term]:
    """The wanted atoms of which the term is a linear combination. Whatever else is in it is constant."""
    if is_wanted(term):
        return [term]
    if term.op not in ("add", "sub", "neg", "mul", "div", *RELATIONS):
        return []
    found = [linear_in(arg, is_wanted) for arg in term.args]
    if (term.op == "mul" and all(found)) or (term.op == "div" and found[1]):
        return []
    return [atom for group in found for atom in group]


def count_of(domain: Term) -> Term:
    """The size of a finite set, as an author would write it."""
    if domain.op != "range":
        return node("card", domain)
    first, last = domain.args
    return last if first == ONE else last + 1 if first == ZERO else last - first + 1


def is_frozen(atom: Term) -> bool:
    return atom.op == "symbol" and str(atom.data.name).startswith(FROZEN)


def without_terms_in(term: Term, index: Symbol) -> Term | None:
    """What is left of the term where each function of the index is 0. None if that is plainly 0."""
    if index not in term.symbols:
        return term
    first, second = (*(without_terms_in(arg, index) for arg in term.args), None, None)[:2]
    if term.op in ("add", "sub") and (first is None) != (second is None):
        return first if second is None else second if term.op == "add" else -second
    if term.op == "neg":
        return None if first is None else -first
    is_linear = term.op in ("add", "sub", "mul", "div", "sum")
    return term.with_args(first, second) if is_linear and first is not None and second is not None else None
