"""The dimensions of a section's arrays. Sums and products make two of them one."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from pac_sym.elaborate.arrays.entries import entry_in
from pac_sym.elaborate.arrays.names import (
    Name,
    is_identity,
    name_of,
    parts_of,
    size_of_identity,
    variable_of,
)
from pac_sym.elaborate.arrays.ranks import Rank, is_entrywise, is_norm, is_raised_to_t, operation_of
from pac_sym.elaborate.arrays.stated import Membership
from pac_sym.reading.formulas.opaque import DOTTED, ENTRY, GRADIENT, extent_of, opaque_name
from pac_sym.terms import ONE, Symbol, Term, lift

UNSTATED = "dim_"  # begins the name of a dimension that the text does not give
_COMPUTING = ("add", "sub", "mul", "neg", "div", "pow", "eq", "symbol")


class Size:
    """One of a class of dimensions that are equal. Only the class's `leader` is up to date."""

    def __init__(self, stated: Term | None = None) -> None:
        self._next: Size | None = None
        self.stated, self.unstated = stated, ""
        self.limits: set[Term] = set()  # how far the sums over its coordinates run
        self.is_computed_with = False

    @property
    def leader(self) -> Size:
        size = self
        while size._next is not None:
            size = size._next
        return size

    def join(self, other: Size | None) -> None:
        """Two that are stated to differ stay apart, and the formula that joins them is refused later."""
        first, second = self.leader, (other or self).leader
        if first is not second and len({first.stated, second.stated} - {None}) < 2:
            second._next = first
            first.stated = second.stated if first.stated is None else first.stated
            first.unstated = first.unstated or second.unstated
            first.limits |= second.limits
            first.is_computed_with |= second.is_computed_with

    @property
    def guess(self) -> Term | None:
        leader = self.leader
        return next(iter(leader.limits)) if leader.stated is None and len(leader.limits) == 1 else None

    @property
    def term(self) -> Term:
        found = (self.leader.stated, self.guess, Symbol(UNSTATED + self.leader.unstated)())
        return next(term for term in found if term is not None)


_Sides = tuple[Size | None, Size | None]  # rows and columns: a column has no columns, and a number neither
_NONE: _Sides = (None, None)


class Sizes:
    def __init__(
        self,
        terms: Sequence[Term],
        kinds: Mapping[Name, Rank],
        stated: Sequence[Membership],
        heeds_listed: bool = False,
    ) -> None:
        self._kinds, self._heeds_listed = kinds, heeds_listed
        self.of_name: dict[Name, tuple[Size, ...]] = {
            name: (Size(),) if rank == "vector" else (Size(), Size())
            for name, rank in kinds.items()
            if rank in ("vector", "matrix", "other")
        }
        self._ranges: dict[Term, list[Size]] = {}  # of the sums with no limits that run over coordinates
        self._places: dict[tuple[Name, int], _Sides] = {}  # what each function takes
        self._known: dict[int, _Sides] = {}
        if self.of_name:
            self._state(stated)
            for term in terms:
                self._sides(term)
                self._note_sums(term)

    def of_range(self, domain: Term) -> Term | None:
        """The dimension through which Σᵢ runs, if all the coordinates that it has are of one."""
        found = {size.term for size in self._ranges.get(domain, ())}
        return found.pop() if len(found) == 1 else None

    def outcome(self) -> Hashable:
        """All that the typing of a formula can learn from these sizes."""
        return tuple(
            (owner, term := size.term, id(term), size.guess, size.leader.is_computed_with)
            for owner, sizes in (*self.of_name.items(), *self._ranges.items())
            for size in sizes
        )

    def _state(self, stated: Sequence[Membership]) -> None:
        """A name that is given two shapes has neither."""
        shapes: dict[Name, set[tuple[Term, ...]]] = {}
        for member, _, shape in stated:
            own = {symbol for arg in member.args for symbol in arg.symbols}
            is_fixed = not any(s in own or "\0" in s.name for size in shape for s in size.symbols)
            if (name := name_of(member)) and shape and is_fixed:
                shapes.setdefault(name, set()).add(shape)
        for name, (shape, *others) in shapes.items():
            if not others and len(shape) == len(self.of_name.get(name, ())):
                self.of_name[name] = tuple(map(Size, shape))

    def _note_sums(self, whole: Term) -> None:
        parts = list(parts_of([whole]))
        arrays = {id(part.args[0]) for part in parts if part.op == "at"}
        is_mixed = any(is_norm(p) or opaque_name(p) in ("inner", "transposed", "tr") for p in parts) or any(
            name_of(p) in self.of_name and id(p) not in arrays for p in parts
        )
        for total in (part for part in parts if part.op in ("sum", "sup") and is_mixed):
            domain = total.args[0]
            for array, indices in filter(None, (entry_in(p, self._kinds) for p in parts_of(total.args[1:]))):
                for size, index in zip(self._sides(array), indices, strict=False):
                    if size is None or index != variable_of(total)():
                        continue
                    if operation_of(domain) == "range" and not domain.args:
                        self._ranges.setdefault(domain, []).append(size)
                    elif domain.op == "range" and domain.args[0] == ONE and name_of(domain.args[1]):
                        size.leader.limits.add(domain.args[1])

    def _sides(self, term: Term) -> _Sides:
        if id(term) not in self._known:
            self._known[id(term)] = self._computed(term, [self._sides(arg) for arg in term.args])
        return self._known[id(term)]

    def _computed(self, term: Term, args: list[_Sides]) -> _Sides:
        if name := name_of(term):
            return self._of_name(term, name, args)
        op, operation = term.op, opaque_name(term)
        if extent := extent_of(term):
            rows, columns = (Size(lift(count)) if count > 1 else None for count in extent)
            return (rows, columns) if self._heeds_listed else args[0]
        if all(sides == _NONE for sides in args):
            return _NONE
        if op in ("le", "lt") or (op == "eq" and _NONE not in args and all(map(name_of, term.args))):
            _joined(*args)
            return _NONE
        if op in ("sum", "expect", "expect_given"):
            args = [args[op == "sum"]]
        elif op not in _COMPUTING and not is_entrywise(term):
            return _NONE
        for size in (size for sides in args for size in sides if size):
            size.leader.is_computed_with = True
        if operation == ENTRY:
            return args[0]
        if operation == GRADIENT:
            return _joined(*args[:2])
        if op == "mul":
            return _product(args[0], args[1], term.style == DOTTED)
        if operation == "transposed" or is_raised_to_t(term):
            return args[0][::-1]
        if op == "pow" or operation in ("tr", "det"):
            rows, columns = args[0]
            if rows and columns:
                rows.join(columns)
            return args[0] if rows and columns and op == "pow" else _NONE
        if op == "eq" or (op == "symbol" and not is_entrywise(term)):
            _joined(*args if op == "eq" or operation == "inner" else ())
            return _NONE
        return args[0] if op == "div" else _joined(*args)

    def _of_name(self, term: Term, name: Name, args: list[_Sides]) -> _Sides:
        for place, sides in enumerate(args) if not operation_of(term) else ():
            if sides != _NONE:
                _joined(self._places.setdefault((name, place), sides), sides)
        sizes = self.of_name.get(name, ())
        if len(sizes) == 2 and is_identity(term):
            size = Size(size_of_identity(term))
            return size, size
        own: _Sides = (sizes[0], sizes[1] if sizes[1:] else None) if sizes else _NONE
        if opaque_name(term) in ("gradient", "hessian") and len(args) == 2 and not args[1][1]:
            for size in sizes:
                size.join(args[1][0])
        return own


def _joined(*all_sides: _Sides) -> _Sides:
    first, *others = [sides for sides in all_sides if sides != _NONE] or [_NONE]
    for sides in others:
        if list(map(bool, sides)) == list(map(bool, first)):
            for size, other in zip(first, sides, strict=True):
                if size:
                    size.join(other)
    return first


def _product(left: _Sides, right: _Sides, is_dotted: bool) -> _Sides:
    if _NONE in (left, right):
        return right if left == _NONE else left
    if is_dotted and not left[1] and not right[1]:
        _joined(left, right)
        return _NONE
    if left[1]:
        left[1].join(right[0])
    return (left[0], right[1]) if bool(left[1]) == bool(right[0]) else _NONE
