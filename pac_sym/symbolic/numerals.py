"""SymPy's numbers as terms."""

from decimal import Decimal
from typing import Any

import sympy

from pac_sym.errors import InputError
from pac_sym.latex.abbreviations import MAX_DIGITS, decimal
from pac_sym.terms import Term, lift

_TOO_LARGE = 10**MAX_DIGITS


def factors_of(natural: int) -> list[Term]:
    """The number as a factor, or none for 1."""
    if natural >= _TOO_LARGE:
        raise InputError(f"a number has more than {MAX_DIGITS} digits")
    return [] if natural == 1 else [lift(natural)]


def decimal_of(value: Any) -> Term:
    if value and not sympy.Rational(1, _TOO_LARGE) < value < _TOO_LARGE:
        raise InputError(f"the number {value} has more than {MAX_DIGITS} digits")
    # A double is read by the shortest digits that give it back: those that its author typed.
    is_double = value._prec == 53 and 1e-300 < float(value) < 1e300
    whole, _, fraction = format(Decimal(repr(float(value)) if is_double else str(value)), "f").partition(".")
    return decimal(whole, fraction.rstrip("0"))
