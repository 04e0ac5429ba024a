"""What a word that needs no formula says of its subjects: "positive", "increasing", "disjoint", "i.i.d."."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from pac_sym.reading.formulas.opaque import norm, opaque
from pac_sym.terms import (
    INTEGERS,
    ONE,
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    eq,
    expect,
    forall,
    is_integer,
    is_variable,
    ne,
    node,
    pr,
)

INDICES = (Symbol("i"), Symbol("j"), Symbol("k"))
_OF_NUMBERS: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "negative": lambda x: x < 0,
    "nonpositive": lambda x: x <= 0,
    **dict.fromkeys(("closed_unit", "between", "chance"), lambda x: (0 <= x) & (x <= 1)),
    "open_unit": lambda x: (0 < x) & (x < 1),
    "to_one": lambda x: x <= 1,
    "under_one": lambda x: x < 1,
    "from_one": lambda x: x >= 1,
    "over_one": lambda x: x > 1,
    "nonzero": lambda x: ne(x, 0),
    "integer": is_integer,
    "count": lambda x: is_integer(x) & (x >= 0),
    "binary": lambda x: eq(x, 0) | eq(x, 1),
    "signs": lambda x: eq(x, -1) | eq(x, 1),
}
_OF_RANDOM: dict[str, Callable[[Term], Sequence[Term]]] = {
    "centred": lambda x: [eq(expect(x), 0)],
    "signs": lambda x: [eq(pr(eq(x, 1)), ONE / 2), eq(expect(x), 0)],
    "standard": lambda x: [eq(expect(x), 0), eq(expect(x**2), 1)],
    "unit_variance": lambda x: [eq(expect((x - expect(x)) ** 2), 1)],
    "bounded": lambda x: [node("abs", x) <= Symbol(f"{x.data.name}_bound", arity=len(x.args))(*x.args)],
    "integrable": lambda x: [expect(node("abs", x)) >= 0],  # to state this is to state that the mean exists
    "square_integrable": lambda x: [expect(x**2) >= 0, expect(node("abs", x)) >= 0],
}
_OF_FUNCTIONS: dict[str, Callable[[Symbol], Term]] = {
    "convex": lambda f: _bent(f, True),
    "concave": lambda f: _bent(f, False),
    "increasing": lambda f: _at_two_points(lambda x, y: (x <= y) >> (f(x) <= f(y))),
    "decreasing": lambda f: _at_two_points(lambda x, y: (x <= y) >> (f(y) <= f(x))),
    "contraction": lambda f: lipschitz(f, ONE),
}
_OF_PAIRS: dict[tuple[str, Sort], Callable[[Term, Term], Term]] = {
    ("distinct", Sort.NUMBER): ne,
    ("uncorrelated", Sort.NUMBER): lambda x, y: eq(expect(x * y), expect(x) * expect(y)),
    ("disjoint", Sort.TRUTH): lambda a, b: always(~(a & b)),
    ("independent", Sort.TRUTH): lambda a, b: eq(pr(a & b), pr(a) * pr(b)),
}
_OF_ARRAYS: dict[tuple[str, str], Callable[[Term], Term]] = {
    ("unit", "vector"): lambda u: eq(norm("", u) ** 2, 1),
    ("symmetric", "matrix"): lambda a: eq(opaque("transposed", a), a),
    ("idempotent", "matrix"): lambda a: eq(a * a, a),
}


def of_numbers(qualities: frozenset[str], numbers: Sequence[Term]) -> Iterator[Term]:
    for x in numbers:
        yield from (say(x) for name, say in _OF_NUMBERS.items() if name in qualities)
        for name, says in _OF_RANDOM.items():
            yield from says(x) if name in qualities and x.sources else ()
        if len(x.args) == 1 and not x.sources:
            yield from (tell(x.data) for name, tell in _OF_FUNCTIONS.items() if name in qualities)


def of_pairs(qualities: frozenset[str], terms: Sequence[Term]) -> Iterator[Term]:
    """Of names that are listed one by one. What it would say of a family is left out."""
    for x, y in combinations((term for term in terms if not _is_member(term)), 2):
        says = (
            say for (name, sort), say in _OF_PAIRS.items() if name in qualities and x.sort is y.sort is sort
        )
        yield from (say(x, y) for say in says)


def of_arrays(qualities: frozenset[str], kind: str, arrays: Sequence[Term]) -> Iterator[Term]:
    """As a formula would be parsed, so not yet in coordinates."""
    for (name, wanted), say in _OF_ARRAYS.items():
        yield from map(say, arrays) if name in qualities and kind == wanted else ()
    if "orthogonal" in qualities and kind == "vector":
        yield from (
            eq(opaque("inner", u, v), 0) for u, v in combinations(arrays, 2) if not (u.args or v.args)
        )


def lipschitz(function: Symbol, constant: Term) -> Term:
    return _at_two_points(
        lambda x, y: node("abs", function(x) - function(y)) <= constant * node("abs", x - y)
    )


def _at_two_points(say: Callable[[Term, Term], Term]) -> Term:
    x, y = Symbol("x_point"), Symbol("y_point")  # no name of the text can be caught by these
    return forall(x, REALS, forall(y, REALS, say(x(), y())).styled("y")).styled("x")


def _bent(function: Symbol, is_convex: bool) -> Term:
    x, y, t = (Symbol(name) for name in ("x", "y", "t"))
    chord, curve = t() * function(x()) + (1 - t()) * function(y()), function(t() * x() + (1 - t()) * y())
    claim = ((0 <= t()) & (t() <= 1)) >> (curve <= chord if is_convex else chord <= curve)
    return forall(x, REALS, forall(y, REALS, forall(t, REALS, claim)))


def of_sets(qualities: frozenset[str], sets: list[Term]) -> Iterator[Term]:
    for each in sets:
        yield from [node("finite", each)] if "finite" in qualities else ()
        yield from [node("card", each) >= 1] if {"finite", "nonempty"} <= qualities else ()
        yield from [bind("exists", Symbol("a"), each, TRUE)] if "nonempty" in qualities else ()


def of_draws(qualities: frozenset[str], terms: list[Term]) -> Iterator[Term]:
    random = [x for x in terms if x.sources]
    families = [x for x in random if all(_is_member(part) for part in _parts(x))]
    single = [x for x in random if x not in families]
    for draw in (each for family in families for each in [_each(family, lambda x: at_indices(x.data))]):
        if "independent" in qualities and draw.sort is not Sort.TRUTH:
            yield bind("independent", INDICES[0], INTEGERS, draw)
        if "identical" in qualities and draw.sort is not Sort.TRUTH:
            yield node("same_law", draw, _each(draw, lambda x: x.data(1, style="subscript")))
    if all(x.sort is Sort.TRUTH for x in single):
        return
    for place, x in enumerate(single[:-1]):
        rest = single[-1]
        for other in single[-2:place:-1]:
            rest = node("pair", other, rest)
        yield from [node("independent_of", x, rest)] if "independent" in qualities else ()
        yield from [node("same_law", x, single[-1])] if "identical" in qualities else ()


def _is_member(x: Term) -> bool:
    return len(x.args) == 1 and x.args[0].op == "symbol" and is_variable(x.args[0].data)


def _parts(draw: Term) -> tuple[Term, ...]:
    return draw.args if draw.op == "pair" else (draw,)


def _each(draw: Term, change: Callable[[Term], Term]) -> Term:
    return draw.with_args(*map(change, draw.args)) if draw.op == "pair" else change(draw)


def at_indices(symbol: Symbol) -> Term:
    return symbol(*(index() for index in INDICES[: symbol.arity]), style="subscript" if symbol.arity else "")
