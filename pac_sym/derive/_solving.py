"""Guessing where an inequality starts to hold, or an expression is least. The kernel proves the guess."""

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


def stationary_points(expression: Any, x: Any) -> Iterator[tuple[Any, Any]]:
    """Each x at which the slope is 0, with the value there."""
    unknown = sympy.Dummy(real=True)
    slope = sympy.diff(expression.xreplace({x: unknown}), unknown)
    factors = sympy.Mul.make_args(sympy.numer(sympy.together(sympy.factor_terms(slope))))
    for factor in factors:
        try:
            roots = (
                []
                if isinstance(factor, sympy.exp)
                else sympy.solve(factor, unknown, check=False, simplify=False)
            )
        except NotImplementedError:
            continue
        for root in roots:
            if not root.has(sympy.I, sympy.LambertW, sympy.RootOf, sympy.Piecewise, sympy.zoo):
                yield _shortest(root), _shortest(expression.xreplace({x: root}))


def _shortest(expression: Any) -> Any:
    """The shortest of a few forms. Roots are taken to be of positives."""
    expression = upright(expression)
    positive = {part: sympy.Dummy(positive=True) for part in _radicand_factors(expression)}
    merged = expression.xreplace(positive).xreplace({dummy: part for part, dummy in positive.items()})
    return min(merged, sympy.factor(merged), key=sympy.count_ops).replace(lambda part: part.is_Mul, _one_root)


def _one_root(product: Any) -> Any:
    roots = [factor for factor in product.args if factor.is_Pow and abs(factor.exp) == sympy.S.Half]
    rest = [factor for factor in product.args if factor not in roots]
    return (
        sympy.Mul(*rest, sympy.sqrt(sympy.Mul(*(root**2 for root in roots)))) if len(roots) > 1 else product
    )


def upright(expression: Any) -> Any:
    """With −a/(b − 1) written a/(1 − b)."""
    return expression.replace(lambda part: part.is_Mul, _without_minus)


def _without_minus(product: Any) -> Any:
    coefficient, factors = product.as_coeff_mul()
    for position, factor in enumerate(factors):
        base, power = factor.as_base_exp()
        if base.is_Add and power.is_odd and base.as_coeff_Add()[0].is_negative:
            flipped = [*factors[:position], (-base) ** power, *factors[position + 1 :]]
            return sympy.Mul(-coefficient, *flipped) if coefficient < 0 else product
    return product


def _radicand_factors(expression: Any) -> set[Any]:
    roots = [power for power in expression.atoms(sympy.Pow) if not power.exp.is_integer]
    bases = (factor.as_base_exp()[0] for root in roots for factor in sympy.Mul.make_args(root.base))
    return {base for base in bases if not base.is_number}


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
