"""What a page says of the names that are vectors and matrices, since a formula does not show that."""

from collections.abc import Iterable

from pac_sym.latex import Scope
from pac_sym.latex.dimensions import is_known, root, tuple_shape
from pac_sym.latex.names import spelling_of
from pac_sym.latex.operators import Shape, space
from pac_sym.record import Definition, Opening, Prose, Record
from pac_sym.terms import BINDERS, REALS, Sort, Symbol, Term, member, node, variable


class Sorts:
    def __init__(self, record: Record, stated: list[Term]) -> None:
        definitions = [item for item in (*record.setting, *record.entries) if isinstance(item, Definition)]
        openings = [entry for entry in record.entries if isinstance(entry, Opening)]
        conditions = [condition for opening in openings for condition in opening.conditions]
        self.terms = [*stated, *(d.equation for d in definitions), *conditions]
        self.terms += [step.statement for step in record.steps]
        prose = [piece for entry in record.entries if isinstance(entry, Prose) for piece in entry.pieces]
        self.terms += [piece for piece in prose if isinstance(piece, Term)]
        scope = Scope.of(*self.terms)
        self.shapes, self.supports = dict(scope.shapes), scope.supports
        for opening in (opening for opening in openings if opening.variable in scope.shapes):
            if (whole := root(opening.conditions[0].args[1])).op == "symbol":
                self.shapes.setdefault(whole.data, self.shapes[opening.conditions[0].args[0].data])
        # These are introduced where they are first used.
        local = {opening.variable for opening in openings} | {p for d in definitions for p in d.parameters}
        local |= {definition.symbol for definition in definitions if definition not in record.setting}
        parameters = [item.parameters for item in record.setting if isinstance(item, Definition)]
        self.local = local - {s for term in stated for s in term.symbols}.difference(*parameters)

    def declared(self, name: Term) -> Term:
        """w ∈ ℝᵈ or W ⊆ ℝᵈ, or just the name if it has no known shape."""
        if not is_known(shape := self.shapes.get(name.data, ())):
            return name
        return node("subset", name, space(shape)) if name.sort is Sort.SET else member(name, space(shape))

    def fixed(self, membership: Term) -> Term:
        """To the kernel, a vector ranges over all numbers."""
        name, domain = membership.args
        declared = self.declared(name)
        return declared if domain == REALS and declared is not name else membership

    def stated_shapes(self) -> dict[Symbol, Shape]:
        """Those that the statement has to give."""
        return {s: shape for s, shape in self.shapes.items() if s not in self.local and is_known(shape)}

    def kind(self, symbol: Symbol) -> str:
        """The key of the words for what an array is."""
        return (
            "kind_set"
            if symbol.sort is Sort.SET
            else ("kind_vector", "kind_matrix")[len(self.shapes[symbol]) - 1]
        )


def typical_forms(terms: Iterable[Term]) -> dict[Symbol, Term]:
    """Each symbol as it is first written with variables, as in x_i or p(h), or else with letters for them."""
    forms: dict[Symbol, Term] = {}
    general: set[Symbol] = set()

    def letter(argument: Term, position: int, bound: tuple[str, ...]) -> Term:
        if argument.op == "bound":
            return variable(name if spelling_of(name := bound[-1 - argument.data]) else "i")
        if argument.op == "symbol" and not argument.args:
            return argument
        if tuple_shape(argument):
            return variable("x")
        return variable("ijk"[position] if position < 3 else f"i_{position}")

    def walk(term: Term, bound: tuple[str, ...]) -> None:
        is_general = all(arg.op == "bound" for arg in term.args)
        if term.op == "symbol" and (term.data not in forms or (is_general and term.data not in general)):
            general.update([term.data] * is_general)
            forms[term.data] = term.with_args(*(letter(arg, k, bound) for k, arg in enumerate(term.args)))
        for position, arg in enumerate(term.args):
            walk(arg, (*bound, term.style) if term.op in BINDERS and position else bound)

    for term in terms:
        walk(term, ())
    return forms


def sorts_of(record: Record) -> Sorts:
    return Sorts(record, formulas_of(record))


def formulas_of(record: Record) -> list[Term]:
    stated = [statement for item in record.setting for statement in item.statements]
    return stated + [part.statement for part in record.conclusions] + [gap.statement for gap in record.gaps]
