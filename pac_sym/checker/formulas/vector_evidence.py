"""Which names a section uses for vectors, matrices or sets, and which for numbers."""

from collections.abc import Iterable, Iterator

from pac_sym.checker.formulas.opaque import DOTTED, atom_kind, opaque_name
from pac_sym.checker.formulas.vectors import (
    Binders,
    Kinds,
    Name,
    base_of,
    is_linear,
    name_of,
    vector_operands,
)
from pac_sym.terms import BINDERS, Sort, Term, integer_literal

_UNKNOWN = Kinds(frozenset(), frozenset())
_USUAL_MATRICES = {*"ABCDMPQUVW", "Sigma", "Lambda"}
_USUAL_VECTORS = {*"uvwxz", "theta"}
_USUAL_NUMBERS = {*"ijkmntNT", "epsilon", "delta"}
_VARIANTS = ("hat", "bar", "tilde", "star", "prime", "0", "1", "2")
_ROUNDS = 3


class Evidence:
    """`shown` names are no numbers for certain; `suspected` ones unless they are among the `numbers`."""

    def __init__(self, terms: Iterable[Term], called: Iterable[Name]) -> None:
        self.shown, self.suspected, self.numbers = set(called), set[Name](), set[Name]()
        self._terms = [term for term in dict.fromkeys(terms) if term.args]
        self._names: set[Name] = set()
        for term in self._terms:
            for part, binders in _parts(term, ()):
                self._note(part, binders)

    def kinds(self, elsewhere: set[Name]) -> Kinds:
        """A long document uses x for a vector in one section and for a number in the next."""
        counts = {name for name in self._names if name[0] in _USUAL_NUMBERS and not name[1]}
        numbers = frozenset((self.numbers | counts) - self.shown)
        stems = {_stem(name) for name in self.shown}
        variants = {name for name in self._names if _stem(name) in stems}
        kinds = Kinds(frozenset(self.shown | ((elsewhere | self.suspected | variants) - numbers)), numbers)
        for _ in range(_ROUNDS):
            typed = ((term, kinds.applied(term)) for term in self._terms)
            parts = (
                part for old, new in typed if new is not old or new.op == "eq" for part in _parts(new, ())
            )
            found = {name for part in parts for name in _companions(*part, kinds)} - numbers - kinds.vectors
            if not found:
                break
            kinds = Kinds(kinds.vectors | found, numbers)
        return kinds

    def _note(self, term: Term, binders: Binders) -> None:
        op = term.op
        if op == "symbol":
            if name := name_of(term, binders):
                self._names.add(name)
                if term.sort is Sort.SET:
                    self.suspected.add(name)
            for operand in vector_operands(term):
                # Some write ‖f(u) − f(v)‖ for a function whose values are numbers.
                is_value = any(part.op == "at" for part in (operand, *operand.args))
                (self.suspected if is_value else self.shown).update(carriers(operand, binders))
        elif op == "member" and term.args[1].op == "symbol" and atom_kind(term.args[1].data) == "plane":
            self.suspected.update(carriers(term.args[0], binders))
        elif op == "member" and _is_space(term.args[1]):
            self.shown.update(carriers(term.args[0], binders))
        elif op in BINDERS and _is_space(term.args[0]):
            self.shown.add((term.style, 0))
        elif op == "mul":
            names = [name_of(_uninverted(factor), binders) for factor in _factors(term)]
            capitals = {name for name in names if name and base_of(name) in _USUAL_MATRICES}
            self.suspected.update(capitals if len(capitals) > 1 else ())
            points = {name for name in names[-2:] if name and base_of(name) in _USUAL_VECTORS}
            self.suspected.update(points if len(points) > 1 and term.style == DOTTED else ())
        elif op in ("le", "lt", "exp", "log", "div", "pow", "range"):
            names = [name for arg in term.args[op in ("div", "pow") :] for name in _operands(arg, binders)]
            self.numbers.update(
                name
                for name in names
                if name and not (op in ("exp", "log") and base_of(name) in _USUAL_MATRICES)
            )


def carriers(term: Term, binders: Binders = ()) -> Iterator[Name]:
    """The names that are no numbers if the term is none: of a product, the last that may be."""
    if name := name_of(term, binders):
        yield name
    elif term.op in ("add", "sub", "neg", "expect"):
        for arg in term.args:
            yield from carriers(arg, binders)
    elif term.op == "mul":
        factors = _factors(term)
        if not any(_UNKNOWN.is_vector(factor, binders) for factor in factors):
            yield from carriers(
                next((f for f in factors[::-1] if not _UNKNOWN.is_scalar(f, binders)), factors[-1]), binders
            )
    elif term.op in ("div", "pow"):
        yield from carriers(term.args[0], binders)
    elif term.op == "sum":
        yield from carriers(term.args[1], (term.style, *binders))


def _companions(term: Term, binders: Binders, kinds: Kinds) -> Iterator[Name]:
    """What is added to a vector is one, and a capital letter in a product with one may be a matrix."""
    name = opaque_name(term)
    if term.op == "eq":
        for side, other in (term.args, term.args[::-1]):
            is_complex = any(opaque_name(part) == "imaginary" for part in other.subterms())
            if kinds.is_vector(other, binders) and (is_linear(other) or is_complex):
                yield from filter(None, [name_of(side, binders)])
    elif name in ("plus", "minus"):
        if any(kinds.is_vector(arg, binders) and is_linear(arg) for arg in term.args):
            for arg in term.args:
                while opaque_name(arg) in ("times", "product", "negated", "over", "power"):
                    arg = arg.args[-1 if opaque_name(arg) in ("times", "product") else 0]
                yield from carriers(arg, binders)
    elif name == "product" and all(map(is_linear, term.args)):
        is_after_matrix = kinds.is_vector(term.args[0], binders) and not kinds.is_column(
            term.args[0], binders
        )
        for factor in (factor for arg in term.args for factor in _factors(arg)):
            found = name_of(_uninverted(factor), binders)
            is_last = factor is term.args[1] and is_after_matrix
            if found and (found[0][0].isupper() or is_last or base_of(found) in _USUAL_VECTORS):
                yield from () if kinds.is_scalar(factor, binders) else (found,)


def _operands(term: Term, binders: Binders) -> Iterator[Name | None]:
    """The names that are numbers if the term is one."""
    if term.op == "mul" and (
        term.style == DOTTED or any(opaque_name(f) == "transposed" for f in _factors(term))
    ):
        yield from (
            name_of(f, binders) for f in _factors(term) if _UNKNOWN.is_scalar(f, binders) or opaque_name(f)
        )
    elif term.op in ("add", "sub", "neg", "mul", "div", "pow", "expect"):
        for arg in term.args:
            yield from _operands(arg, binders)
    elif term.op == "sum":
        yield from _operands(term.args[1], (term.style, *binders))
    else:
        yield name_of(term, binders)


def _parts(term: Term, binders: Binders) -> Iterator[tuple[Term, Binders]]:
    pending = [(term, binders)]
    while pending:
        term, binders = pending.pop()
        yield term, binders
        if term.op in BINDERS:
            pending += [(term.args[0], binders), (term.args[1], (term.style, *binders))]
        else:
            pending += [(arg, binders) for arg in term.args]


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op in ("mul", "neg") else [term]


def _uninverted(term: Term) -> Term:
    return term.args[0] if term.op == "pow" and integer_literal(term.args[1]) is not None else term


def _is_space(term: Term) -> bool:
    return term.op == "symbol" and atom_kind(term.data) == "space"


def _stem(name: Name) -> Name:
    """x*, x̂ and x′ are of one kind with x."""
    return "_".join(part for part in name[0].split("_") if part not in _VARIANTS), name[1]
