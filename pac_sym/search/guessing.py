"""Closed forms from SymPy. They are guesses, which the rules then prove."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import count
from types import FrameType
from typing import Any

from pac_sym.budget import without_garbage_collection
from pac_sym.errors import InputError
from pac_sym.shapes import atoms, replace
from pac_sym.terms import Sort, Symbol, Term, substitute

_MAX_PARTS = 40
_MAX_EVENTS = 1_500_000  # calls and returns within SymPy: about half a second


class _TooLong(BaseException):
    """No handler in SymPy catches this."""


def is_explicit(term: Term, index: Symbol) -> bool:
    """Whether the index stands in elementary functions alone."""
    return all(atom == index() or index not in atom.symbols for atom in atoms(term))


@lru_cache(maxsize=500)
def antidifference(term: Term, index: Symbol) -> Term | None:
    """A g with g(i) − g(i + 1) equal to the term, by Gosper's algorithm."""

    def rest(value: Any, i: Any) -> Any:
        from sympy import factor
        from sympy.concrete.gosper import gosper_term

        multiple = gosper_term(value, i)
        return multiple and _vanishing(factor(-multiple) * value, i)

    return _computed(rest, term, index())


@lru_cache(maxsize=500)
def antiderivative(term: Term, x: Symbol) -> Term | None:
    def primitive(value: Any, point: Any) -> Any:
        from sympy import Piecewise, integrate

        found = integrate(value, point, meijerg=False, heurisch=False, conds="none")
        return _vanishing(found.replace(Piecewise, lambda *cases: cases[0][0]), point)

    return _computed(primitive, term, x())


@lru_cache(maxsize=500)
def zero_of(term: Term, x: Symbol) -> Term | None:
    """Its last zero."""

    def root(value: Any, point: Any) -> Any:
        from sympy import solve

        return next(reversed(solve(value, point, check=False, simplify=False)), None)

    return _computed(root, term, x())


@lru_cache(maxsize=500)
def cancelled(term: Term) -> Term:
    """The term in lowest terms."""
    found = _computed(lambda value: value.powsimp(force=True).factor(), term)
    return term if found is None else found


def _vanishing(value: Any, x: Any) -> Any:
    """A rational function without its limit at ∞, if it has one."""
    from sympy import degree

    if not value.is_rational_function(x):
        return value
    top, bottom = value.cancel().as_numer_denom()
    if degree(top, x) == degree(bottom, x):
        value -= top.as_poly(x).LC() / bottom.as_poly(x).LC()
    return value.factor()


def _computed(method: Callable[..., Any], *terms: Term) -> Term | None:
    """With each atom under a name, so that it comes back as it was spelled."""
    found = dict.fromkeys(atom for term in terms for atom in atoms(term) if atom.sort is Sort.NUMBER)
    names = {atom: Symbol(f"#{position}") for position, atom in enumerate(found)}
    named = [replace(term, {atom: name() for atom, name in names.items()}) for term in terms]
    if sum(len(list(term.subterms())) for term in named) > _MAX_PARTS:
        return None
    from sympy.polys.polyerrors import BasePolynomialError  # only here, since SymPy is slow to load

    from pac_sym.symbolic import from_sympy, to_sympy

    try:
        with _limited():
            value = method(*(to_sympy(term).doit() for term in named))
        if value is None:
            return None
        return substitute(from_sympy(value), {name: atom for atom, name in names.items()})
    except (_TooLong, InputError, BasePolynomialError, NotImplementedError, ArithmeticError):
        return None


@contextmanager
def _limited() -> Iterator[None]:
    """SymPy heeds no budget, and can take minutes on a small term. Counted calls keep verdicts alike."""
    if sys.getprofile():  # a profiler's hook could not be put back
        yield
        return
    events = count()

    def watch(frame: FrameType, *_: object) -> None:
        # An exception in a generator that is being closed would only be printed.
        if next(events) > _MAX_EVENTS and not frame.f_code.co_flags & CO_GENERATOR:
            raise _TooLong

    with without_garbage_collection():  # likewise in a finaliser, whose calls would also be counted
        sys.setprofile(watch)
        try:
            yield
        finally:
            sys.setprofile(None)
