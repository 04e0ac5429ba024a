"""A parsed term → the same with its vectors and matrices written out in coordinates."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from pac_sym.elaborate.arrays import operations
from pac_sym.elaborate.arrays.entries import entry_in, item_in
from pac_sym.elaborate.arrays.gradients import gradient
from pac_sym.elaborate.arrays.guesses import EUCLIDEAN, OF_VECTORS, guessed
from pac_sym.elaborate.arrays.listed import array_of, determinant
from pac_sym.elaborate.arrays.names import (
    Name,
    as_written,
    is_capital,
    is_identity,
    name_of,
    parts_of,
    size_of_identity,
    variable_of,
)
from pac_sym.elaborate.arrays.operations import Foreign, Sizeless, Value, as_argument, as_point
from pac_sym.elaborate.arrays.ranks import (
    Rank,
    Ranks,
    is_entrywise,
    is_foreign,
    is_norm,
    is_raised_to_t,
    operation_of,
)
from pac_sym.elaborate.arrays.sizes import Sizes
from pac_sym.elaborate.arrays.stated import shape_of_space
from pac_sym.latex import arrays, symbol_text, to_text
from pac_sym.latex.arrays import COORDINATES, Array, ShapeError
from pac_sym.latex.expansion import OF_POINTS
from pac_sym.reading.formulas.opaque import DOTTED, ENTRY, GRADIENT, atom_kind, extent_of, opaque_name
from pac_sym.terms import AT_A_POINT, BINDERS, ONE, REALS, Sort, Term, bind, lift, member, node, sqrt

_OF_NUMBERS = {"norm_1": ("sum", "‖·‖₁"), "norm_infty": ("sup", "‖·‖_∞")}


@dataclass(frozen=True, slots=True)
class Setting:
    """What is known of one section."""

    kinds: Mapping[Name, Rank]
    sizes: Sizes
    unreal: frozenset[str]  # the letters of the names that are no numbers
    declared: frozenset[Name]  # the arrays that the text or their type face declares
    defined: frozenset[Name]  # the names on the left of an equation
    counts: frozenset[Name]
    is_norm_other: bool

    def outcome(self) -> Hashable:
        """Formulas are typed alike in two settings for which this is equal."""
        own = self.declared, self.defined, self.counts, self.is_norm_other
        return tuple(self.kinds.items()), self.sizes.outcome(), *own


def in_coordinates(term: Term, setting: Setting) -> Term:
    """The term has named variables. An array gives its name, or else the tuple of its coordinates."""
    return as_point(_Writer(term, setting).value(term))


class _Writer:
    def __init__(self, whole: Term, setting: Setting) -> None:
        self._setting, self._kinds, self._sizes = setting, setting.kinds, setting.sizes
        self._ranks = Ranks(setting.kinds)
        self._guessed_sizes = {
            size.guess: f"{symbol_text(name[0])} has the dimension {to_text(size.term)}"
            for name in filter(None, map(name_of, parts_of([whole] if self._sizes.of_name else [])))
            for size in self._sizes.of_name.get(name, ())
            if size.guess is not None and not name[0].endswith("_opaque")
        }

    def value(self, term: Term) -> Value:
        if term.op in BINDERS:
            return self._binder(term)
        if name := name_of(term):
            return self._named(term, name)
        if is_norm(term):
            square, norm = self._norm(term)
            return norm if square is None else sqrt(square)
        if term.op == "pow" and is_norm(term.args[0]) and term.args[1] == lift(2):
            square, norm = self._norm(term.args[0])
            return term.with_args(norm, term.args[1]) if square is None else square
        if term.op == "member" and (shape := shape_of_space(term.args[1])):
            point = self.value(term.args[0])
            is_inside = isinstance(point, Array) and point.shape == shape
            return member(as_point(point), REALS if is_inside else term.args[1])
        if opaque_name(term) == GRADIENT:
            return self._gradient(*term.args)
        if opaque_name(term) == ENTRY:
            return self._entry(*term.args)
        if extent_of(term):
            entries = [self.value(entry) for entry in term.args[1:]]
            if not all(isinstance(entry, Term) for entry in entries):
                raise ShapeError("the entries of this matrix are no numbers")
            return array_of(term, list(map(as_point, entries)))
        values = [self.value(arg) for arg in term.args]
        if term.op == "symbol":
            return self._opaque(term, values)
        if term.op == "pair":
            return Foreign(term.with_args(*map(as_point, values)))
        numbers = [value for value in values if isinstance(value, Term)]
        return term.with_args(*numbers) if len(numbers) == len(values) else self._operation(term, values)

    def _named(self, term: Term, name: Name) -> Value:
        if entry := entry_in(term, self._kinds):
            array, indices = self.value(entry[0]), [self.value(index) for index in entry[1]]
            if isinstance(array, Array) and all(isinstance(index, Term) for index in indices):
                return array.entry(*indices)
        if (item := item_in(term, self._kinds)) is not None:
            return self._named(item, name)
        is_whole = term.op == "symbol" and atom_kind(term.data) is not None
        points = 1 if term.op == "at" else len(term.args) * is_whole
        written = term.with_args(
            *(as_point(self.value(arg)) for arg in term.args[:points]),
            *map(self._argument, term.args[points:]),
        )
        if self._kinds.get(name) == "foreign" or is_foreign(term):
            return Foreign(written)
        sizes = self._sizes.of_name.get(name)
        if not sizes:
            is_listed = operation_of(term) == "list"
            return Foreign(written) if is_listed else guessed(written, self._guessed_sizes.get(term, ""))
        if len(sizes) == 2 and is_identity(term):
            return self._identity(written, name)
        return arrays.named(written, tuple(size.term for size in sizes))

    def _gradient(self, whole: Term, point: Term, body: Term) -> Value:
        """By a matrix, ∂/∂A is the gradient for some authors and its transpose for others."""
        with suppress(ShapeError):
            at, value = self.value(point), self.value(body)
            is_open = isinstance(at, Array) and len(at.shape) == 2 and opaque_name(whole) != "gradient"
            if not is_open and isinstance(at, Term | Array) and isinstance(value, Term):
                found = gradient(value, at)
                return self.value(whole) if found is None else found
        return self.value(whole)

    def _entry(self, whole: Term, operand: Term, *indices: Term) -> Value:
        """If the whole is itself an array, the subscript picks a row or a column."""
        value = self.value(whole)
        with suppress(ShapeError):
            array = self.value(operand)
            if isinstance(value, Term) and isinstance(array, Array) and len(array.shape) == len(indices):
                return array.entry(*(as_point(self.value(index)) for index in indices))
        return value

    def _is_mere_point(self, term: Term) -> bool:
        """A vector that the text never computes with needs no coordinates, which would slow a search."""
        sizes = self._sizes.of_name.get(name_of(term) or ("", 0))
        return sizes is not None and not any(size.leader.is_computed_with for size in sizes)

    def _argument(self, term: Term) -> Term:
        if term.op == "pair":
            return term.with_args(*map(self._argument, term.args))
        return (as_point if self._is_mere_point(term) else as_argument)(self.value(term))

    def _identity(self, term: Term, name: Name) -> Value:
        words = f"{symbol_text(name[0])} is the identity matrix" * (name in self._setting.defined)

        def of_size(size: Term) -> Array:
            return arrays.mapped(arrays.identity(size), lambda entry: guessed(entry, words))

        size = size_of_identity(term)
        return Sizeless(term, of_size) if size is None else of_size(size)

    def _norm(self, term: Term) -> tuple[Term | None, Term]:
        """The square of a Euclidean norm; or else None, and the norm."""
        name, values = opaque_name(term), [self.value(arg) for arg in term.args]
        array = values[0]
        if isinstance(array, Array) and len(values) == 1:
            names = filter(None, map(name_of, parts_of(term.args)))
            arrays_inside = [each for each in names if self._kinds.get(each) == "vector"]
            is_declared = not self._setting.declared.isdisjoint(arrays_inside)
            is_vector, is_bare = len(array.shape) == 1, name == "norm" and not self._setting.is_norm_other
            if (is_vector and (is_bare or name == "norm_2")) or name == "norm_F":
                words = EUCLIDEAN * is_bare
                if name == "norm_2" and not is_declared and all(map(is_capital, arrays_inside)):
                    words = "‖·‖₂ is a norm of vectors, not of matrices"
                return operations.size_in("sum", array, lambda entry: guessed(entry**2, words)), term
            if is_vector and name in _OF_NUMBERS:
                # Between the norms of functions other inequalities hold.
                op, sign = _OF_NUMBERS[name]
                words = "" if is_declared else f"{sign} {OF_VECTORS}"
                return None, operations.size_in(op, array, lambda entry: guessed(node("abs", entry), words))
        return None, term.with_args(*map(as_argument, values))

    def _opaque(self, term: Term, values: list[Value]) -> Value:
        operation = opaque_name(term)
        match operation, values:
            case "transposed", [value]:
                return operations.transposed(value)
            case "inner", [left, right]:
                return operations.inner(term, left, right)
            case "tr", [Array(shape=(_, _)) as matrix]:
                return arrays.trace(matrix)
            case "det", [Array() as matrix] if (expanded := determinant(matrix)) is not None:
                return expanded
            case "onesVector", []:
                return Sizeless(term, lambda size: Array((size,), lambda _: ONE))
        if is_entrywise(term) and not all(isinstance(value, Term) for value in values):
            return operations.entrywise(term, values)
        is_whole = atom_kind(term.data) is not None
        written = term.with_args(*(map(as_point, values) if is_whole else map(self._argument, term.args)))
        if operation in ("infinity", "plusMinus"):
            return Foreign(written, is_indefinite=True)
        return Foreign(written) if is_foreign(term) or operation in ("zeroVector", "entrywise") else written

    def _operation(self, term: Term, values: list[Value]) -> Value:
        match term.op, values:
            case "add" | "sub", [left, right]:
                return operations.added(term, left, right)
            case "eq", _ if all(map(self._is_mere_point, term.args)):
                return term.with_args(*map(as_point, values))
            case "eq" | "le" | "lt", [left, right]:
                return operations.related(term, left, right)
            case "mul", [left, right]:
                # Between values of an unknown kind a dot may be an inner product, which is not associative.
                is_unclear = term.style == DOTTED and all(
                    self._ranks.of(a) in (None, "other") for a in term.args
                )
                if is_unclear and not isinstance(left, Term) and not isinstance(right, Term):
                    return operations.unread(term, values)
                return operations.multiplied(term, left, right)
            case ("neg", _) | ("div", [_, Term()]):
                return operations.scaled(term, values, 0)
            case "pow", [base, exponent]:
                is_transpose = ("T", 0) not in self._setting.counts or operations.is_column(base)
                if is_raised_to_t(term) and is_transpose:
                    return operations.transposed(base)
                return operations.raised(term, base, exponent)
            case "expect" | "expect_given", [value, *given]:
                return self._mean(term, value, list(map(as_point, given)))
            case "abs", [Array() as matrix] if (
                extent_of(term.args[0]) and (expanded := determinant(matrix)) is not None
            ):
                return expanded
            case "at", [Array(shape=(_,), name=None) as vector, Term() as index]:
                return vector.entry(index)
            case "at", _:
                return term.with_args(*map(as_argument, values))
        if term.op in OF_POINTS:
            return term.with_args(*map(as_point, values))
        if term.sort is not Sort.NUMBER:
            return term.with_args(*map(as_argument, values))
        return (operations.entrywise if is_entrywise(term) else operations.unread)(term, values)

    def _mean(self, term: Term, value: Value, given: list[Term]) -> Value:
        if isinstance(value, Array):
            return arrays.mapped(value, lambda entry: term.with_args(entry, *given))
        return _of_one_kind(value, term.with_args(as_point(value), *given))

    def _binder(self, term: Term) -> Value:
        variable, domain, body = variable_of(term), self._domain(term), self.value(term.args[1])

        def closed(part: Term) -> Term:
            return bind(term.op, variable, domain, part, term.data).styled(as_written(term.style))

        if isinstance(body, Term) or term.op in OF_POINTS:
            return closed(as_point(body))
        if term.op in ("sum", "integral") and isinstance(body, Array):
            return arrays.mapped(body, closed)
        if term.op in (*AT_A_POINT, "integral", "has_integral", "prod"):
            raise ShapeError("a derivative, an integral or a product with ∏ is read only for numbers")
        return _of_one_kind(body, closed(as_argument(body)))

    def _domain(self, binder: Term) -> Term:
        domain = binder.args[0]
        if (size := self._sizes.of_range(domain)) is not None:
            words = f"{symbol_text(as_written(binder.style))} runs over all coordinates"
            return node("range", guessed(ONE, words), size, style=COORDINATES)
        sizes = self._sizes.of_name.get(name_of(variable_of(binder)()) or ("", 0), ())
        if sizes and shape_of_space(domain) == tuple(size.term for size in sizes):
            return REALS  # every number codes a vector
        value = self.value(domain)
        if not isinstance(value, Term):
            raise ShapeError("a derivative is read only with respect to a number")
        return value


def _of_one_kind(model: Value, code: Term) -> Value:
    if isinstance(model, Term):
        return code
    return replace(model, code=code) if isinstance(model, Foreign) else Foreign(code)
