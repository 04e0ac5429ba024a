"""Arithmetic on numbers and arrays. Where the operands do not fit an operation, it is an opaque function."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from pac_sym.latex import arrays
from pac_sym.latex.arrays import Array
from pac_sym.reading.formulas.opaque import DOTTED, opaque, opaque_name
from pac_sym.terms import ZERO, Sort, Term, integer_literal

_HIGHEST_POWER = 4
_RELATIONS = {"le": "atMost", "lt": "below", "eq": "equals"}


@dataclass(frozen=True, slots=True)
class Foreign:
    """A value with no arithmetic, and the number that codes it. Of ∞ and ±1 not even = has its laws."""

    code: Term
    is_indefinite: bool = False


@dataclass(frozen=True, slots=True)
class Sizeless:
    """A multiple of I or of the vector of ones, which takes its dimension from what it meets."""

    code: Term
    of_size: Callable[[Term], Array]


Value = Term | Array | Foreign | Sizeless


def as_argument(value: Value) -> Term:
    return value.code if isinstance(value, Foreign | Sizeless) else arrays.as_argument(_upright(value))


def as_point(value: Value) -> Term:
    return value.code if isinstance(value, Foreign | Sizeless) else arrays.as_point(_upright(value))


def _upright(value: Term | Array) -> Term | Array:
    """A row has the coordinates of its column, and must not have the same code."""
    is_row = isinstance(value, Array) and value.is_row
    return opaque("transposed", arrays.as_argument(value)) if is_row else value


def unread(term: Term, values: list[Value]) -> Foreign:
    name = opaque_name(term) or f"{DOTTED if term.style == DOTTED else term.op}Of"
    is_indefinite = any(isinstance(value, Foreign) and value.is_indefinite for value in values)
    return Foreign(opaque(name, *map(as_argument, values)), is_indefinite)


def has_unread(term: Term) -> bool:
    """Whether it has an operation that means nothing for the kinds of its operands."""
    return any(symbol.name.endswith("Of_opaque") for symbol in term.symbols)


def added(term: Term, left: Value, right: Value) -> Value:
    if pair := alike(left, right):
        return arrays.paired("add" if term.op == "add" else "subtract", *pair, term.with_args)
    return unread(term, [left, right])


def related(term: Term, left: Value, right: Value) -> Term:
    """Arrays are only partly ordered, so from "not u ≤ v" nothing follows."""
    is_indefinite = unread(term, [v for v in (left, right) if isinstance(v, Foreign)]).is_indefinite
    if term.op != "eq" or is_indefinite:
        return opaque(_RELATIONS[term.op], as_argument(left), as_argument(right), sort=Sort.TRUTH)
    if pair := alike(left, right):
        equal = arrays.paired("equate", *pair, term.with_args)
        return arrays.over_entries("forall", equal.shape, equal.entry)
    if {type(left), type(right)} == {Term, Array}:  # the code of an array is not its value
        return opaque("equals", as_argument(left), as_argument(right), sort=Sort.TRUTH)
    return term.with_args(as_point(left), as_point(right))


def alike(left: Value, right: Value) -> tuple[Array, Array] | None:
    """Both as columns, rows or matrices."""
    model = left if isinstance(left, Array) else right
    if not isinstance(model, Array):
        return None
    first, second = (_like(model, side) for side in (left, right))
    if first and second and (len(first.shape), first.is_row) == (len(second.shape), second.is_row):
        return first, second
    return None


def _like(model: Array, value: Value) -> Array | None:
    if isinstance(value, Sizeless):
        return value.of_size(model.shape[0])
    if isinstance(value, Array):
        return value
    code = as_point(value)
    return arrays.mapped(model, lambda _: ZERO) if code == ZERO or opaque_name(code) == "zeroVector" else None


def scaled(term: Term, values: list[Value], place: int) -> Value:
    """A negative, a multiple or a quotient of the value at this place. The other is a number."""
    value = values[place]

    def change(part: Term) -> Term:
        parts = [part if k == place else as_point(each) for k, each in enumerate(values)]
        return term.with_args(*parts).styled("" if term.style == DOTTED else term.style)

    if isinstance(value, Sizeless):
        return Sizeless(unread(term, values).code, lambda size: arrays.mapped(value.of_size(size), change))
    if not isinstance(value, Array):
        return unread(term, values)
    if term.op == "div":
        return arrays.mapped(value, change)
    return arrays.scaled(value, change)


def multiplied(term: Term, left: Value, right: Value) -> Value:
    if isinstance(left, Term) or isinstance(right, Term):
        return scaled(term, [left, right], isinstance(left, Term))
    first = left.of_size(right.shape[0]) if isinstance(left, Sizeless) and isinstance(right, Array) else left
    last = right.of_size(left.shape[-1]) if isinstance(right, Sizeless) and isinstance(left, Array) else right
    if isinstance(first, Array) and isinstance(last, Array):
        if term.style == DOTTED and is_column(first) and is_column(last):
            return arrays.inner(first, last)
        is_outer = is_column(first) and last.is_row and isinstance(left, Array) and isinstance(right, Array)
        if is_outer or not (is_column(first) or last.is_row):
            return arrays.product(first, last)
    return unread(term, [left, right])


def is_column(value: Value) -> bool:
    return isinstance(value, Array) and len(value.shape) == 1 and not value.is_row


def transposed(value: Value) -> Value:
    if isinstance(value, Array):
        return arrays.transposed(value)
    code = opaque("transposed", as_argument(value))
    if isinstance(value, Sizeless):
        return Sizeless(code, lambda size: arrays.transposed(value.of_size(size)))
    return Foreign(code)


def raised(term: Term, base: Value, exponent: Value) -> Value:
    if not isinstance(base, Array) or len(base.shape) != 2 or not isinstance(exponent, Term):
        return unread(term, [base, exponent])
    count = integer_literal(exponent)
    matrix = arrays.square(base, "a power")
    if count is None and (positive := _negated(exponent)) is not None:
        return arrays.inverse(arrays.named(unread(term, [base, positive]).code, matrix.shape))
    if not count or abs(count) > _HIGHEST_POWER:
        return arrays.named(unread(term, [base, exponent]).code, matrix.shape)
    factors: list[arrays.Value] = [matrix if count > 0 else arrays.inverse(matrix)] * abs(count)
    return reduce(arrays.product, factors)


def _negated(exponent: Term) -> Term | None:
    """1/2, for −1/2."""
    if exponent.op == "div" and exponent.args[0].op == "neg":
        return exponent.with_args(exponent.args[0].args[0], exponent.args[1])
    return exponent.args[0] if exponent.op == "neg" else None


def entrywise(term: Term, values: list[Value]) -> Value:
    """A function of vectors is taken entry by entry. Of exp A and √A only the shape is sure."""
    whole = unread(term, values)
    shapes = {(value.shape, value.is_row) for value in values if isinstance(value, Array)}
    if len(shapes) != 1 or not all(isinstance(value, Term | Array) for value in values):
        return whole
    ((shape, is_row),) = shapes
    if len(shape) == 2 and opaque_name(term) != "entrywise":
        return arrays.named(whole.code, shape)
    join = Term.__mul__ if opaque_name(term) == "entrywise" else term.with_args

    def entry(*indices: Term) -> Term:
        return join(
            *(value.entry(*indices) if isinstance(value, Array) else as_point(value) for value in values)
        )

    return Array(shape, entry, is_row)


def inner(term: Term, left: Value, right: Value) -> Value:
    """That of two matrices is the sum over all entries."""
    if pair := alike(left, right):
        products = arrays.paired("take the inner product of", *pair, Term.__mul__)
        return arrays.over_entries("sum", products.shape, products.entry)
    return unread(term, [left, right]).code


def size_in(op: str, array: Array, size: Callable[[Term], Term]) -> Term:
    return arrays.over_entries(op, array.shape, arrays.mapped(array, size).entry)
