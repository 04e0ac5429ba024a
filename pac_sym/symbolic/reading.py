"""SymPy → term. The result has the same value as the expression, and is defined at the same points."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import gcd
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from pac_sym.errors import InputError
from pac_sym.latex.abbreviations import hyperbolic, variance
from pac_sym.symbolic.assumptions import check_index, facts, given_by_range, properties
from pac_sym.symbolic.layout import (
    Place,
    arrange_connective,
    arrange_product,
    arrange_sum,
    chain_of,
    negated,
)
from pac_sym.symbolic.nodes import Node, as_sympy
from pac_sym.symbolic.notation import check_bindable
from pac_sym.symbolic.numerals import decimal_of, factors_of
from pac_sym.symbolic.symbols import Face, FunctionSymbol
from pac_sym.terms import (
    BINDERS,
    EVERY,
    FALSE,
    INTEGERS,
    PI,
    REALS,
    TRUE,
    Sort,
    Sources,
    Symbol,
    Term,
    bind,
    conjunction,
    eq,
    exp,
    forall,
    iff,
    is_integer,
    member,
    node,
    sqrt,
)
from pac_sym.terms.term import SIGNATURES

_FUNCTIONS = {
    sympy.log: "log",
    sympy.Abs: "abs",
    sympy.floor: "floor",
    sympy.ceiling: "ceil",
    sympy.factorial: "factorial",
    sympy.binomial: "binomial",
}
_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "==": eq,
    "!=": lambda left, right: ~eq(left, right),
    "<=": Term.__le__,
    "<": Term.__lt__,
    ">=": Term.__ge__,
    ">": Term.__gt__,
}


def from_sympy(expr: Any) -> Term:
    """The term for a SymPy expression, relation or set, in the form that a textbook would print."""
    return _Reader().read(expr)


def sympy_symbols(expr: Any) -> dict[Symbol, Any]:
    """The SymPy object behind each free symbol of `from_sympy(expr)`."""
    reader = _Reader()
    reader.read(expr)
    return dict(reader.free.values())


def carried_assumptions(expr: Any) -> list[Term]:
    """What the assumptions on the free symbols and functions of `expr` say."""
    carried: list[Term] = []
    for symbol, face in sorted(sympy_symbols(expr).items(), key=lambda item: (item[0].name, item[0].arity)):
        if isinstance(face, Face) or symbol.sort is not Sort.NUMBER:
            continue
        assumptions = face.default_assumptions if symbol.arity else face.assumptions0
        points = [Symbol("t" if symbol.arity == 1 else f"t_{k + 1}") for k in range(symbol.arity)]
        for fact in facts(symbol(*(point() for point in points)), properties(symbol.name, assumptions)):
            carried.append(reduce(lambda body, point: forall(point, REALS, body), reversed(points), fact))
    return carried


class _Reader:
    def __init__(self) -> None:
        self.free: dict[tuple[str, int], tuple[Symbol, Any]] = {}
        self.bound: dict[Any, Symbol] = {}
        self.binders = 0

    def read(self, expr: Any) -> Term:
        expr = as_sympy(expr)
        try:
            if isinstance(expr, Face) and not expr.symbol.arity:
                return self.of_sort(expr, expr.symbol.sort)
            if isinstance(expr, sympy.Set):
                return self.collection(expr)
            return self.statement(expr) if _is_statement(expr) else self.number(expr)
        except RecursionError:
            raise InputError("the expression is nested too deeply") from None

    def of_sort(self, expr: Any, sort: Sort) -> Term:
        return (self.number, self.statement, self.collection)[sort](expr)

    def number(self, expr: Any, place: Place = Place.LINE) -> Term:
        if expr.is_Symbol:
            return self.symbol(expr, Sort.NUMBER)
        if expr.is_Add:
            summands = [self.signed(summand, place) for summand in expr.args]
            return arrange_sum(summands, place, all(symbol.is_integer for symbol in expr.free_symbols))
        if expr.is_Mul or expr.is_Pow or expr.is_Rational or expr.is_Float:
            negative, magnitude = self.signed(expr, place)
            return negated(magnitude, place) if negative else magnitude
        if isinstance(expr, Node):
            return self.node(expr, Sort.NUMBER)
        if expr is sympy.pi or expr is sympy.E:
            return PI if expr is sympy.pi else exp(1)
        if isinstance(expr, sympy.Sum | sympy.Product):
            return self.series("sum" if isinstance(expr, sympy.Sum) else "prod", expr.function, expr.limits)
        return self.call(expr)

    def call(self, expr: Any) -> Term:
        kind = type(expr)
        if kind is sympy.exp:
            return exp(self.number(expr.args[0], Place.EXPONENT))
        if kind is sympy.log and len(expr.args) == 2:
            return node("log", self.number(expr.args[0])) / node("log", self.number(expr.args[1]))
        if kind in _FUNCTIONS:
            return node(_FUNCTIONS[kind], *map(self.number, expr.args))
        if kind in (sympy.Min, sympy.Max):
            op = kind.__name__.lower()
            return reduce(lambda left, right: node(op, left, right), map(self.number, expr.args))
        if kind in (sympy.cosh, sympy.sinh, sympy.tanh):
            return hyperbolic(kind.__name__, self.number(expr.args[0]))
        if kind is sympy.re:  # SymPy writes Abs(exp(x)) as exp(re(x)) unless x was declared real
            return self.number(expr.args[0])
        if isinstance(expr, AppliedUndef) and expr.args:
            symbol = self.register(Symbol(expr.name, arity=len(expr.args)), expr.func)
            return symbol(*map(self.number, expr.args))
        raise _unsupported(expr, "a real number")

    def signed(self, expr: Any, place: Place) -> tuple[bool, Term]:
        """Whether a product is written with a minus sign, and the rest of it."""
        coefficient, above, below = self.factors(expr, place)
        return coefficient < 0, _product(abs(coefficient), above, below, place)

    def factors(self, expr: Any, place: Place) -> tuple[Fraction, list[Term], list[Term]]:
        coefficient, above, below, roots = Fraction(1), [], [], []
        for factor in _flat_factors(expr):
            if factor.is_Rational:
                coefficient *= Fraction(factor.p, factor.q)
            elif factor.is_Float:
                coefficient *= -1 if factor.is_negative else 1
                above.append(decimal_of(abs(factor)))
            elif not factor.is_Pow:
                above.append(self.number(factor))
            elif factor.exp.is_Rational and factor.exp.q == 2 and abs(factor.exp.p) == 1:
                roots.append((factor.base, factor.exp.p > 0))
            elif factor.exp.is_Rational and factor.exp.p < 0:
                below.append(self.power(factor.base, -factor.exp))
            else:
                above.append(self.power(factor.base, factor.exp))
        # √a·√b = √(ab) would gain the points where both are negative, unless all but one are positive.
        if len(roots) > 1 and sum(not radicand.is_positive for radicand, _ in roots) <= 1:
            coefficient, root = self.merged_root(coefficient, roots)
            return coefficient, [*above, root], below
        for radicand, is_above in roots:
            (above if is_above else below).append(sqrt(self.number(radicand, Place.ROOT)))
        return coefficient, above, below

    def merged_root(self, coefficient: Fraction, roots: list[tuple[Any, bool]]) -> tuple[Fraction, Term]:
        inside, above, below = Fraction(1), [], []
        for radicand, is_above in roots:
            if is_above:
                scale, more_above, more_below = self.factors(radicand, Place.ROOT)
                inside *= scale
                above += more_above
                below += more_below
            else:
                below.append(self.number(radicand, Place.ROOT))
        # SymPy writes 1/√2 as √2/2.
        cleared = gcd(inside.numerator, coefficient.denominator)
        magnitude = _product(abs(inside) / cleared**2, above, below, Place.ROOT)
        return coefficient * cleared, sqrt(negated(magnitude, Place.ROOT) if inside < 0 else magnitude)

    def power(self, base: Any, exponent: Any) -> Term:
        if exponent is sympy.S.One:
            return self.number(base)
        return self.number(base) ** self.number(exponent, Place.EXPONENT)

    def statement(self, expr: Any) -> Term:
        if expr.is_Relational:
            return self.relation(expr)
        if isinstance(expr, Node):
            return self.node(expr, Sort.TRUTH)
        if expr.is_Symbol:
            return self.symbol(expr, Sort.TRUTH)
        if expr is sympy.true or expr is sympy.false:
            return TRUE if expr is sympy.true else FALSE
        if isinstance(expr, sympy.Contains):
            return self.membership(self.number(expr.args[0]), expr.args[1])
        kind = type(expr)
        if kind not in (
            sympy.And,
            sympy.Or,
            sympy.Not,
            sympy.Implies,
            sympy.Equivalent,
            sympy.Xor,
            sympy.ITE,
        ):
            raise _unsupported(expr, "a statement")
        parts = [self.statement(part) for part in expr.args]
        if kind is sympy.Not:
            return ~parts[0]
        if kind is sympy.Implies:
            return parts[0] >> parts[1]
        if kind is sympy.Equivalent:
            return conjunction(map(iff, parts, parts[1:]))
        if kind is sympy.Xor:
            return reduce(lambda left, right: ~iff(left, right), parts)
        if kind is sympy.ITE:
            return (parts[0] >> parts[1]) & (~parts[0] >> parts[2])
        return arrange_connective(kind.__name__.lower(), parts)

    def relation(self, expr: Any) -> Term:
        sides = expr.args
        if expr.rel_op in ("==", "!="):
            if any(isinstance(side, sympy.Set) for side in sides):
                same = node("same_set", *map(self.collection, sides))
                return same if expr.rel_op == "==" else ~same
            if any(map(_is_statement, sides)):
                same = iff(*map(self.statement, sides))
                return same if expr.rel_op == "==" else ~same
        return _RELATIONS[expr.rel_op](*map(self.number, sides))

    def collection(self, expr: Any) -> Term:
        if (named := self.named_set(expr)) is not None:
            return named
        point = self.new_variable("t")
        return bind("setof", point, REALS, self.membership(point(), expr)).styled("t")

    def named_set(self, expr: Any) -> Term | None:
        """The term for a set that is not just a condition on a real number."""
        if isinstance(expr, Node):
            return self.node(expr, Sort.SET)
        if isinstance(expr, Face):
            return self.symbol(expr, Sort.SET)
        return REALS if expr is sympy.S.Reals else INTEGERS if expr is sympy.S.Integers else None

    def membership(self, element: Term, domain: Any) -> Term:
        if (named := self.named_set(domain)) is not None:
            return member(element, named)
        if domain is sympy.S.Naturals or domain is sympy.S.Naturals0:
            return is_integer(element) & (element >= int(domain.inf))
        if domain is sympy.S.EmptySet:
            return FALSE
        if isinstance(domain, sympy.FiniteSet):
            return reduce(Term.__or__, [eq(element, self.number(value)) for value in domain.args])
        if not isinstance(domain, sympy.Interval):
            raise _unsupported(domain, "a set")
        links = []
        if domain.start is not sympy.S.NegativeInfinity:
            start = self.number(domain.start)
            links.append(element > start if domain.left_open else element >= start)
        if domain.end is not sympy.S.Infinity:
            end = self.number(domain.end)
            links.append(element < end if domain.right_open else element <= end)
        return chain_of(links) if len(links) == 2 else links[0] if links else member(element, REALS)

    def node(self, expr: Node, sort: Sort) -> Term:
        head, operands = expr.head, expr.operands
        if head.op in BINDERS:
            variable, domain, body = operands
            body_sort = SIGNATURES[head.op][0][1]
            term = self.binder(head.op, variable, domain, lambda: self.of_sort(body, body_sort), head.data)
        elif head.op == "symbol":
            symbol = self.register(head.data, FunctionSymbol.of(head.data))
            term = symbol(*map(self.number, operands), style=head.style)
        elif head.op == "member":
            term = self.membership(self.number(operands[0]), operands[1])
        else:
            args = tuple(map(self.of_sort, operands, SIGNATURES[head.op][0]))
            term = (
                variance(args[0], head.data) if head.style == "variance" else Term(head.op, args, head.data)
            )
        if term.sort is not sort:
            raise _unsupported(expr, ("a real number", "a statement", "a set")[sort])
        return term

    def series(self, op: str, body: Any, limits: tuple[Any, ...]) -> Term:
        if not limits:
            return self.number(body)
        index, first, last = limits[-1]
        check_bindable(index)
        domain = node("range", self.number(first), self.number(last))
        check_index(index, (first, last))
        variable, inner = self.under(index, lambda: self.series(op, body, limits[:-1]))
        return bind(op, variable, domain, inner).styled(index.name)

    def binder(
        self, op: str, index: Any, domain: Any, read: Callable[[], Term], over: Sources | None
    ) -> Term:
        variable, body = self.under(index, read)
        named = self.named_set(domain)
        guards = [self.membership(variable(), domain)] if named is None else []
        if op in ("forall", "exists", "setof", "sup", "bounded_above"):
            held = properties(index.name, index.assumptions0)
            guards += facts(variable(), held)
            if named is not None and named.op in ("range", "integers"):
                guards = [guard for guard in guards if guard != is_integer(variable())]
            if named is not None and named.op == "range" and set(held) <= given_by_range(*domain.operands):
                guards = []
        else:
            check_index(index, domain.operands if named is not None and named.op == "range" else None)
        collection = REALS if named is None else named
        if guards and op == "forall":
            body = conjunction(guards) >> body
        elif guards and op in ("exists", "setof"):
            body = conjunction(guards) & body
        elif guards:
            collection = bind("setof", variable, collection, conjunction(guards)).styled(index.name)
        return bind(op, variable, collection, body, EVERY if over is None else over).styled(index.name)

    def under(self, index: Any, read: Callable[[], Term]) -> tuple[Symbol, Term]:
        """The kernel variable for `index`, and what `read` gives while `index` is bound."""
        check_bindable(index)
        outer, variable = self.bound, self.new_variable(index.name)
        self.bound = {**outer, index: variable}
        body = read()
        self.bound = outer
        return variable, body

    def new_variable(self, name: str) -> Symbol:
        # No free symbol can have this name (see `register`), so binding it captures nothing.
        self.binders += 1
        return Symbol(f"{name}\0{self.binders}")

    def symbol(self, expr: Any, sort: Sort) -> Term:
        symbol = self.bound.get(expr)
        if symbol is None:
            for index in self.bound:
                if index.name == expr.name and not (index.is_Dummy or expr.is_Dummy):
                    raise _two_symbols(expr.name, index, expr)
            symbol = self.register(expr.symbol if isinstance(expr, Face) else Symbol(expr.name, sort), expr)
        if symbol.sort is not sort:
            raise _unsupported(expr, ("a real number", "a statement", "a set")[sort])
        return symbol()

    def register(self, symbol: Symbol, face: Any) -> Symbol:
        if "\0" in symbol.name:
            raise InputError(f"{symbol.name!r} cannot be the name of a symbol")
        earlier, earlier_face = self.free.setdefault((symbol.name, symbol.arity), (symbol, face))
        if earlier_face == face and earlier != symbol:
            raise InputError(f"{symbol.name} is used both as a number and as a statement")
        both_ours = isinstance(face, Face) and isinstance(earlier_face, Face)
        if earlier != symbol or not (both_ours or earlier_face == face):
            raise _two_symbols(symbol.name, earlier_face, face)
        return symbol


def _is_statement(expr: Any) -> bool:
    return isinstance(expr, Boolean) and not expr.is_Symbol


def _flat_factors(expr: Any) -> list[Any]:
    return [part for factor in expr.args for part in _flat_factors(factor)] if expr.is_Mul else [expr]


def _product(coefficient: Fraction, above: list[Term], below: list[Term], place: Place) -> Term:
    return arrange_product(
        factors_of(coefficient.numerator) + above, factors_of(coefficient.denominator) + below, place
    )


def _two_symbols(name: str, first: Any, second: Any) -> InputError:
    def described(face: Any) -> str:
        if isinstance(face, Face):
            sources = ", ".join(sorted(face.symbol.sources))
            return f"a {type(face).__name__}" + (f" that depends on {sources}" if sources else "")
        return str(sympy.srepr(face))

    return InputError(
        f"two different symbols are called {name}: {described(first)} and {described(second)}. SymPy tells "
        "them apart but a reader cannot, so make the symbol once and use it everywhere, or rename one"
    )


def _unsupported(expr: Any, wanted: str) -> InputError:
    shown = f"{expr!s:.80}"
    if isinstance(expr, sympy.Function) and type(expr).__name__ in shown:
        return InputError(f"{shown} cannot be read as {wanted}: {type(expr).__name__} is not supported here")
    return InputError(f"{shown} cannot be read as {wanted}")
