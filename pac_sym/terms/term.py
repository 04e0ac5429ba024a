"""The immutable tree that is the parse tree, the kernel's language and the print tree.

There are three sorts. Points, labels, hypotheses and tuples count as numbers on which no arithmetic is done,
and being an integer is a statement, not a sort. A binder's body refers to its variable by position, so terms
that differ only in the names of bound variables are equal, and substitution cannot capture.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NoReturn, final
from zlib import crc32

from pac_sym.errors import InputError

MAX_DEPTH = 160
_LONGEST_PRINTED_BITS = 2_000  # Python refuses to print very long integers

Sources = frozenset[str]
FIXED: Sources = frozenset()
EVERY: Sources = frozenset({"*"})


class TermError(InputError):
    """A term that is ill-formed or too deep."""


class Sort(IntEnum):
    NUMBER = 0
    TRUTH = 1
    SET = 2


_N, _T, _S = Sort.NUMBER, Sort.TRUTH, Sort.SET
SIGNATURES: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    op: (arguments, result)
    for ops, arguments, result in [
        ("num bound pi", (), _N),
        ("neg sqrt exp log abs floor ceil factorial", (_N,), _N),
        ("add sub mul div pow min max binomial at pair", (_N, _N), _N),
        ("indicator", (_T,), _N),
        ("card", (_S,), _N),
        ("true false", (), _T),
        ("not", (_T,), _T),
        ("and or implies iff", (_T, _T), _T),
        ("eq le lt", (_N, _N), _T),
        ("member", (_N, _S), _T),
        ("subset same_set", (_S, _S), _T),
        ("finite countable", (_S,), _T),
        ("reals integers", (), _S),
        ("range", (_N, _N), _S),
        ("forall exists", (_S, _T), _T),
        ("sum prod sup", (_S, _N), _N),
        ("summable bounded_above independent", (_S, _N), _T),
        ("setof", (_S, _T), _S),
        ("pr", (_T,), _N),
        ("pr_given", (_T, _T), _N),
        ("expect", (_N,), _N),
        ("always", (_T,), _T),
        ("integrable", (_N,), _T),
        ("same_law independent_of", (_N, _N), _T),
        ("expect_given inverse derivative", (_N, _N), _N),
        ("function_of invertible differentiable", (_N, _N), _T),
        ("interval", (_N, _N), _S),
        ("tuple integral", (_S, _N), _N),
        ("has_integral", (_S, _N), _T),
    ]
    for op in ops.split()
}
# A binder's arguments are its domain and its body. A derivative has a point in the place of a domain.
AT_A_POINT = frozenset({"derivative", "differentiable"})
BINDERS = AT_A_POINT.union(
    {"forall", "exists", "setof", "sum", "prod", "sup", "summable", "bounded_above", "independent"},
    {"tuple", "integral", "has_integral"},
)
# These look at every outcome of the sources in `data`, and keep the other sources where they are.
PROBABILISTIC = frozenset(
    {"pr", "pr_given", "expect", "expect_given", "always", "integrable"}
    | {"same_law", "independent_of", "independent", "function_of"}
)
_OP_CODES = {op: crc32(op.encode()) for op in [*SIGNATURES, "symbol"]}
_MOST_INTERNED = 400_000
_interned: dict[tuple[Any, ...], Term] = {}  # a term keeps its arguments alive, so their ids stay theirs


def shared(first: Sources, second: Sources) -> Sources:
    """The sources that lie in both sets."""
    if "*" in first:
        return second
    return first if "*" in second else first & second


def within(first: Sources, second: Sources) -> bool:
    return "*" in second or first <= second


@final
@dataclass(frozen=True, slots=True)
class Symbol:
    """A variable or a function of numbers. Its value may depend on `sources`, and on nothing else."""

    name: str
    sort: Sort = Sort.NUMBER
    arity: int = 0
    sources: Sources = FIXED

    def __post_init__(self) -> None:
        fields = (type(self.name), type(self.sort), type(self.arity), type(self.sources))
        if fields != (str, Sort, int, frozenset) or self.arity < 0:
            raise TermError("a symbol needs a name, a Sort, a natural arity and a frozen set of sources")

    def __hash__(self) -> int:
        # Unlike hash(str), this is the same in every process, so searches over sets are repeatable.
        return crc32(self.name.encode()) + self.arity

    def __call__(self, *arguments: Term | int, style: str = "") -> Term:
        return Term("symbol", tuple(map(lift, arguments)), self, style)


@final
class Term:
    """An operator with arguments. `style` is spelling only (for a binder, its variable's name).

    `data` is the value of a `num` (a natural number), the position of a `bound` variable, the Symbol of a
    `symbol`, or the sources that a probabilistic operator ranges over.
    """

    __slots__ = (
        "__hash__",
        "_hash",
        "args",
        "data",
        "depth",
        "loose",
        "op",
        "sort",
        "sources",
        "style",
        "symbols",
    )
    op: str
    args: tuple[Term, ...]
    data: Any
    style: str
    sort: Sort
    symbols: frozenset[Symbol]
    sources: Sources
    depth: int
    loose: int  # how many binders must still enclose this term
    _hash: int

    def __new__(cls, op: str, args: tuple[Term, ...] = (), data: Any = None, style: str = "") -> Term:
        args = tuple(args)
        key = (op, type(data), data, style, *map(id, args))
        try:
            return _interned[key]
        except (KeyError, TypeError):
            pass
        sort = _checked_sort(op, args, data)
        symbols: frozenset[Symbol] = frozenset((data,) if op == "symbol" else ())
        sources: Sources = data.sources if op == "symbol" else FIXED
        depth, loose = 0, data + 1 if op == "bound" else 0
        for arg in args:
            symbols = symbols | arg.symbols if symbols else arg.symbols
            if arg.sources:
                sources |= arg.sources
            if arg.depth > depth:
                depth = arg.depth
            if arg.loose > loose:
                loose = arg.loose
        if op in BINDERS:
            loose = max(args[0].loose, args[1].loose - 1)
        if op in PROBABILISTIC:
            sources = FIXED if "*" in data else sources - data
            if op in BINDERS or op == "expect_given":  # the domain, or what is given, is read at this outcome
                sources |= args[op == "expect_given"].sources
        if depth >= MAX_DEPTH:
            raise TermError(f"the formula is nested more than {MAX_DEPTH} levels deep")
        self = object.__new__(cls)
        put = object.__setattr__
        put(self, "op", op)
        put(self, "args", args)
        put(self, "data", data)
        put(self, "style", style)
        put(self, "sort", sort)
        put(self, "symbols", symbols)
        put(self, "sources", sources)
        put(self, "depth", depth + 1)
        put(self, "loose", loose)
        hashed_data = data if op in ("symbol", "num", "bound") else 0
        put(self, "_hash", hash((_OP_CODES[op], hashed_data, *[arg._hash for arg in args])))
        put(self, "__hash__", self._hash.__index__)  # a method in Python would take a twelfth of a search
        if len(_interned) > _MOST_INTERNED:
            _interned.clear()
        _interned[key] = self
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Term is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Term is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.data, self.style)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Term
            and self._hash == other._hash
            and self.op == other.op
            and self.data == other.data
            and self.args == other.args
        )

    def __bool__(self) -> NoReturn:
        raise TypeError("a Term has no truth value in Python")

    def __repr__(self) -> str:
        if self.op == "num" and self.data.bit_length() > _LONGEST_PRINTED_BITS:
            return f"<a numeral of {self.data.bit_length()} bits>"
        if self.op in ("num", "bound"):
            return f"{'#' * (self.op == 'bound')}{self.data}"
        head = self.data.name if self.op == "symbol" else self.op
        return f"{head}({', '.join(map(repr, self.args))})" if self.args else str(head)

    def with_args(self, *args: Term) -> Term:
        return Term(self.op, args, self.data, self.style)

    def styled(self, style: str) -> Term:
        return Term(self.op, self.args, self.data, style)

    def subterms(self) -> Iterator[Term]:
        """Each distinct subterm, outermost and leftmost first. Those inside binders may be loose."""
        seen, pending = set(), [self]
        while pending:
            term = pending.pop()
            if term not in seen:
                seen.add(term)
                yield term
                pending.extend(reversed(term.args))

    # fmt: off
    def __add__(self, other: Term | int) -> Term: return Term("add", (self, lift(other)))
    def __radd__(self, other: int) -> Term: return lift(other) + self
    def __sub__(self, other: Term | int) -> Term: return Term("sub", (self, lift(other)))
    def __rsub__(self, other: int) -> Term: return lift(other) - self
    def __mul__(self, other: Term | int) -> Term: return Term("mul", (self, lift(other)))
    def __rmul__(self, other: int) -> Term: return lift(other) * self
    def __truediv__(self, other: Term | int) -> Term: return Term("div", (self, lift(other)))
    def __rtruediv__(self, other: int) -> Term: return lift(other) / self
    def __pow__(self, other: Term | int) -> Term: return Term("pow", (self, lift(other)))
    def __rpow__(self, other: int) -> Term: return lift(other) ** self
    def __neg__(self) -> Term: return Term("neg", (self,))
    def __le__(self, other: Term | int) -> Term: return Term("le", (self, lift(other)))
    def __lt__(self, other: Term | int) -> Term: return Term("lt", (self, lift(other)))
    def __ge__(self, other: Term | int) -> Term: return Term("le", (lift(other), self), None, "reversed")
    def __gt__(self, other: Term | int) -> Term: return Term("lt", (lift(other), self), None, "reversed")
    def __and__(self, other: Term) -> Term: return Term("and", (self, other))
    def __or__(self, other: Term) -> Term: return Term("or", (self, other))
    def __invert__(self) -> Term: return Term("not", (self,))
    def __rshift__(self, other: Term) -> Term: return Term("implies", (self, other))
    # fmt: on


def lift(value: Term | int) -> Term:
    if isinstance(value, Term):
        return value
    return Term("num", (), value) if value >= 0 else -Term("num", (), -value)


def _checked_sort(op: str, args: tuple[Term, ...], data: Any) -> Sort:
    if op == "symbol" and type(data) is Symbol:
        expected, sort = (_N,) * data.arity, data.sort
    elif op in SIGNATURES:
        expected, sort = SIGNATURES[op]
        if op in ("num", "bound"):
            fits = type(data) is int and data >= 0
        else:
            fits = type(data) is frozenset if op in PROBABILISTIC else data is None
        if not fits:
            raise TermError(f"{op} cannot carry {data!r}")
    else:
        raise TermError(f"there is no operator {op!r}")
    if tuple([arg.sort if type(arg) is Term else None for arg in args]) != expected:
        kinds = {_N: "a number", _T: "a statement", _S: "a set"}
        wanted = " and ".join(kinds[kind] for kind in expected) or "no arguments"
        raise TermError(f"{data.name if op == 'symbol' else op} takes {wanted}")
    return sort
