"""Guessing where an inequality starts to hold, in a textbook's form. The kernel then proves the guess."""

from collections.abc import Iterator
from typing import Any

import sympy


def thresholds(smaller: Any, larger: Any, x: Any) -> Iterator[tuple[Any, bool]]:
    """Guesses (t, is_upper) that `smaller ≤ larger` means x ≤ t, or else x ≥ t, the likeliest first."""
    if not smaller.has(x):
        guess = _isolate(larger, smaller, x, False)
    else:
        guess = (
            _isolate(smaller - larger, sympy.S.Zero, x, True)
            if larger.has(x)
            else _isolate(smaller, larger, x, True)
        )
    if guess:
        yield guess
        yield guess[0], not guess[1]
    unknown = sympy.Dummy(real=True)
    try:
        roots = sympy.solve((smaller - larger).xreplace({x: unknown}), unknown, check=False)
    except NotImplementedError:
        return
    for root in roots:
        if not root.has(sympy.I, sympy.LambertW, sympy.RootOf, sympy.Piecewise):
            yield from ((root, False), (root, True))


def _isolate(side: Any, target: Any, x: Any, is_upper: bool) -> tuple[Any, bool] | None:
    """Undo the operations around x one by one, taking each factor to have the sign that it shows."""
    scale = sympy.S.One  # kept apart from the target, which SymPy would otherwise multiply out
    while side != x:
        if side.is_Mul:
            constant, side = side.as_independent(x, as_Add=False)
            if constant == 1:
                return None
            scale, is_upper = scale / constant, is_upper != constant.as_coeff_Mul()[0].is_negative
            continue
        target, scale = scale * target, sympy.S.One
        if side.is_Add:
            constant, rest = side.as_independent(x, as_Add=True)
            if constant == 0 and (rest := sympy.factor_terms(sympy.collect(rest, x))).is_Add:
                return None
            side, target = rest, target - constant
        elif isinstance(side, sympy.log):
            side, target = side.args[0], sympy.exp(target)
        elif isinstance(side, sympy.exp):
            side = side.args[0]
            scale, target = (
                (-scale, _log(1 / target)) if side.could_extract_minus_sign() else (scale, _log(target))
            )
        elif side.is_Pow and not side.exp.has(x):
            side, target, is_upper = (
                side.base,
                target ** (1 / side.exp),
                is_upper != bool(side.exp.is_negative),
            )
        elif side.is_Pow and not side.base.has(x):
            base, side = side.args
            if (base - 1).is_positive and not side.could_extract_minus_sign():
                scale, target = 1 / sympy.log(base), _log(target)
            elif (base - 1).is_positive:
                scale, target = -1 / sympy.log(base), _log(1 / target)
            else:
                scale, target, is_upper = 1 / sympy.log(1 / base), _log(1 / target), not is_upper
        else:
            return None
    return scale * target, is_upper


def _log(product: Any) -> Any:
    """ln(2·|H|/δ) as ln|H| + ln(2/δ): each count has its own logarithm, and the constant stays with δ."""
    counts = [factor for factor in sympy.Mul.make_args(sympy.numer(product)) if not factor.is_number]
    logs = [power * sympy.log(base) for base, power in (count.as_base_exp() for count in counts)]
    return sympy.Add(*logs, sympy.log(product / sympy.Mul(*counts)))
