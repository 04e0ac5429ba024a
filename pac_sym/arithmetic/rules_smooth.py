"""How exponentials, logarithms, powers and roots are brought to normal form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from flint import fmpq

from pac_sym import kernel
from pac_sym.arithmetic.atoms import odd_root
from pac_sym.arithmetic.knowledge import Knowledge, Rewriting
from pac_sym.arithmetic.polynomial import (
    NIL,
    UNIT,
    Atom,
    Monomial,
    Poly,
    Ratio,
    Rational,
    TooLarge,
    numeral,
    primes,
    product,
    total,
)
from pac_sym.arithmetic.proof import (
    A,
    Proof,
    Step,
    by_shape,
    chained,
    follows,
    identity,
    numerically,
    over,
    times,
)
from pac_sym.kernel.smt import MAX_POWER
from pac_sym.terms import ONE, ZERO, Term, eq, exp, lift, log, sqrt
from pac_sym.theories import exponential, integers, powers

_MAX_SPLIT_POWER = 24
_MAX_NUMBER_BITS = 5_000


@dataclass(frozen=True, slots=True)
class _Factor:
    """A power of something positive whose logarithm is known."""

    base: Poly
    power: int
    positive: Proof
    logarithm: Ratio
    why: Step | None  # ln base = logarithm, unless these are one term


def _factor(knowledge: Knowledge, base: Poly, power: int, positive: Proof) -> _Factor:
    atom = base.as_atom
    if atom is not None and atom.kind == "exp":
        exponent = atom.arguments[0]
        return _Factor(base, power, positive, exponent, partial(exponential.log_exp, a=exponent.term))
    return _Factor(base, power, positive, Ratio.of(knowledge.search.atoms.apply("log", Ratio(base))), None)


def _exp_factor(knowledge: Knowledge, atom: Atom, power: int) -> _Factor:
    positive = Proof(0 < atom.term, partial(exponential.exp_positive, a=atom.term.args[0]))
    return _factor(knowledge, Poly.of(atom), power, positive)


def _log_of_product(factors: list[_Factor]) -> tuple[Proof, Proof, list[Proof]]:
    """For the product T: 0 < T, ln T = the sum of the logarithms, and what multiplying T out relies on."""
    steps: list[Step | None] = []
    support: list[Proof] = []
    whole: Proof | None = None
    for factor in sorted(factors, key=lambda factor: factor.power < 0):
        base, size, sign = factor.base.term, abs(factor.power), factor.positive
        steps += [sign, factor.why]
        support.append(sign)
        if size > 1:
            sign = follows(0 < base**size, partial(powers.power_positive, a=base, b=size), sign)
            steps += [sign, partial(powers.log_power, a=base, b=size)]
        if size > MAX_POWER:
            if factor.base.atoms:
                raise TooLarge
            support.append(numerically(eq(sign.right, numeral(factor.base.constant**size))))
        if whole is None and factor.power < 0:
            whole = numerically(0 < ONE)
            steps.append(exponential.log_one)
        if whole is not None:
            law = exponential.log_product if factor.power > 0 else exponential.log_quotient
            steps += [whole, partial(law, a=whole.right, b=sign.right)]
            sign = times(whole, sign) if factor.power > 0 else over(whole, sign)
        whole = sign
    if whole is None:
        return numerically(0 < ONE), Proof(eq(log(1), 0), exponential.log_one), []
    logarithms = [f.logarithm.term if f.power == 1 else f.power * f.logarithm.term for f in factors]
    return whole, follows(eq(log(whole.right), total(logarithms)), *steps), support


def _as_exponential(positive: Proof, logarithm: Proof) -> Proof:
    """T = exp(S), from 0 < T and ln T = S."""
    whole, exponent = positive.right, logarithm.right
    same = partial(kernel.congruence, exp(log(whole)), exp(exponent))
    return follows(eq(whole, exp(exponent)), partial(exponential.exp_log, a=whole), positive, logarithm, same)


def merge(knowledge: Knowledge, group: Monomial) -> Rewriting:
    """A product of exponentials, or of one root, as a single one."""
    atom, power = group[0]
    if atom.kind == "exp":
        positive, logarithm, _ = _log_of_product([_exp_factor(knowledge, *item) for item in group])
        return _as_exponential(positive, logarithm), None
    radicand = atom.arguments[0].term
    if power > MAX_POWER or not (sign := knowledge.term_sign(radicand, strict=False)):
        return None

    def law(x: Term) -> Term:
        return eq(sqrt(x) ** power, x ** (power // 2) * sqrt(x) ** (power % 2))

    weak = follows(0 <= radicand, sign)
    return by_shape(law(radicand), lambda: (0 <= A) >> law(A), weak, A=radicand), None


def _log(knowledge: Knowledge, term: Term, argument: Ratio) -> Rewriting:
    scale, parts = argument.factors
    factors: list[_Factor] = []
    unsigned: list[tuple[Poly, int]] = []
    for part, power in parts:
        signed = knowledge.strict_sign(part, solver=len(parts) > 1)
        if signed is None:
            unsigned.append((part, power))
        else:
            scale *= 1 if signed[0] == part else (-1) ** abs(power)
            factors.append(_factor(knowledge, signed[0], power, signed[1]))
    for direction in (1, -1):
        if rest := [(part, power * direction) for part, power in unsigned if power * direction > 0]:
            base = product(rest).scaled(1 if scale > 0 else -1)
            if not (positive := knowledge.sign(base, strict=True)):
                return None
            scale = abs(scale)
            factors.append(_factor(knowledge, base, direction, positive))
    if scale <= 0:
        return None
    for number, direction in ((scale.p, 1), (scale.q, -1)):
        for prime, power in primes(int(number)):
            factors.append(
                _factor(knowledge, Poly.of(prime), power * direction, numerically(0 < lift(prime)))
            )
    positive, logarithm, support = _log_of_product(factors)
    result = sum((factor.logarithm.scaled(fmpq(factor.power)) for factor in factors), Ratio(NIL)).cancelled()
    divisors = [knowledge.nonzero(part) for part in argument.bottom]
    same = identity(positive.right, argument.term, *support, *divisors)
    split = follows(
        eq(term, logarithm.right), logarithm, same, partial(kernel.congruence, log(positive.right), term)
    )
    divisors = [knowledge.nonzero(part) for factor in factors for part in factor.logarithm.bottom]
    return chained(split, identity(logarithm.right, result.term, *divisors)) or split, result


def _summands(exponent: Ratio) -> list[tuple[Rational, Ratio]]:
    """The exponent as a sum of multiples of monomials, each over as little of the denominator as it needs."""
    quotient, remainder = divmod(exponent.top, product(exponent.bottom.items()))
    pieces = [(c, Ratio(Poly({m: fmpq(1)}))) for m, c in sorted(quotient.terms.items())]
    for monomial, coefficient in sorted(remainder.terms.items()):
        pieces.append((coefficient, Ratio(Poly({monomial: fmpq(1)}), exponent.bottom).cancelled()))
    return pieces


def _exp(knowledge: Knowledge, term: Term, exponent: Ratio) -> Rewriting:
    factors: list[_Factor] = []

    def include(part: Ratio, power: int) -> None:
        factors.append(_exp_factor(knowledge, knowledge.search.atoms.apply("exp", part), power))

    for coefficient, unit in _summands(exponent):
        direction, whole = 1 if coefficient > 0 else -1, int(abs(coefficient).floor())
        inner = None if unit.bottom else unit.top.as_atom
        base = inner.arguments[0] if inner is not None and inner.kind == "log" else None
        positive = knowledge.sign(base.top, strict=True) if base and not base.bottom else None
        limit = _MAX_SPLIT_POWER
        if base and base.as_number:
            limit = _MAX_NUMBER_BITS // base.as_number.height_bits()
        if whole > limit:
            include(unit.scaled(abs(coefficient)), direction)
            continue
        if whole and base and positive:
            factors.append(_factor(knowledge, base.top, whole * direction, positive))
        elif whole:
            include(unit, whole * direction)
        if abs(coefficient) != whole:
            include(unit.scaled(abs(coefficient) - whole), direction)
    result = Ratio(UNIT)
    for factor in factors:
        result *= Ratio(factor.base) ** factor.power
    result = result.cancelled()
    if result.term == term:
        return None
    positive, logarithm, support = _log_of_product(factors)
    divisors = [knowledge.nonzero(part) for part in exponent.bottom]
    same = identity(logarithm.right, exponent.term, *divisors)
    spelled = identity(positive.right, result.term, *support)
    congruent = partial(kernel.congruence, exp(logarithm.right), term)
    return follows(
        eq(term, result.term), _as_exponential(positive, logarithm), same, congruent, spelled
    ), None


def _sqrt(knowledge: Knowledge, term: Term, radicand: Ratio) -> Rewriting:
    x = radicand.term
    if not radicand.top:
        return numerically(eq(term, 0)), None
    scale, parts = radicand.factors
    if parts and all(power % 2 == 0 for _, power in parts) and scale > 0:
        half = Ratio(product((f, n // 2) for f, n in parts if n > 0), {f: -n // 2 for f, n in parts if n < 0})
        same = identity(x, numeral(scale) * half.term**2, *[knowledge.nonzero(f) for f in half.bottom])
        law = partial(powers.root_of_square, a=x, b=half.term, c=numeral(scale))
        return follows(eq(term, sqrt(numeral(scale)) * Term("abs", (half.term,))), law, same), None
    if positive := knowledge.term_sign(x, strict=True):
        return follows(eq(term, exp(log(x) / 2)), partial(powers.root_as_exp, a=x), positive), None
    if zero := knowledge.vanishes(x):
        return by_shape(eq(term, 0), lambda: eq(A, 0) >> eq(sqrt(A), 0), zero, A=x), None
    return None


def _power(knowledge: Knowledge, term: Term, base: Ratio, exponent: Ratio) -> Rewriting:
    a, b = term.args
    x, y = base.as_number, exponent.as_number
    if x and y is not None and y.q == 1 and abs(y) * x.height_bits() <= _MAX_NUMBER_BITS:
        return numerically(eq(term, numeral(x ** int(y.p)))), None
    if positive := knowledge.term_sign(a, strict=True):
        return follows(eq(term, exp(b * log(a))), partial(powers.power_as_exp, a=a, b=b), positive), None
    if zero := knowledge.vanishes(a):
        if sign := knowledge.term_sign(b, strict=True):
            return follows(eq(term, ZERO), partial(powers.power_degenerate, a=a, b=b), zero, sign), None
        return None
    if a.op == "pow" and (merged := _power_of_power(knowledge, a.args[0], a.args[1], b)):
        return merged, None
    whole = knowledge.integral(b)
    if whole is None:
        return None
    if x == -1:
        return _alternating_sign(knowledge, term, exponent)
    if negative := knowledge.term_sign(-a, strict=True):
        law = partial(integers.power_of_negative, a=a, n=b)
        return follows(eq(term, lift(-1) ** b * (-a) ** b), law, whole, negative), None
    return None


def _power_of_power(knowledge: Knowledge, a: Term, b: Term, c: Term) -> Proof | None:
    """For a base that may be 0, which has no logarithm."""
    signs = [knowledge.term_sign(a, strict=False, solver=False)]
    signs += [knowledge.term_sign(exponent, strict=True) for exponent in (b, c) if all(signs)]
    law = partial(powers.power_of_power, a=a, b=b, c=c)
    return follows(eq((a**b) ** c, a ** (b * c)), law, *signs) if all(signs) else None


def signed_root(knowledge: Knowledge, term: Term) -> Proof | None:
    """An odd root as one power, where the sign of its argument is evident."""
    if not (root := odd_root(term)):
        return None
    x, r = root
    if positive := knowledge.term_sign(r, strict=True, solver=False):
        for size, value in ((x, x**r), (-x, -((-x) ** r))):
            if sign := knowledge.term_sign(size, strict=False, solver=False):
                return follows(eq(term, value), partial(powers.odd_root, a=x, b=r), positive, sign)
    return None


def _alternating_sign(knowledge: Knowledge, term: Term, exponent: Ratio) -> Rewriting:
    """(−1)ⁿ, with the even part of n left out and its constant taken out."""
    if exponent.bottom or any(c.q != 1 for c in exponent.top.terms.values()):
        return None
    odd = Poly({monomial: fmpq(1) for monomial, c in exponent.top.terms.items() if monomial and c.p % 2})
    parity = int(exponent.top.constant.p % 2)
    half = (exponent.top - odd - Poly.of(parity)).scaled(fmpq(1, 2))
    wholes = [knowledge.integral(part.term) for part in (odd, half)]
    if odd == exponent.top or not all(wholes):
        return None
    law = partial(integers.alternating_sign, m=term.args[1], n=odd.term, k=half.term)
    value = lift(-1) ** odd.term
    return follows(eq(term, -value if parity else value), law, *wholes), None


RULES: dict[str, Callable[..., Rewriting]] = {"log": _log, "exp": _exp, "sqrt": _sqrt, "pow": _power}
