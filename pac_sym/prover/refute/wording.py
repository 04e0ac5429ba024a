"""A counterexample in words: the point, and the value of each side there."""

from collections.abc import Mapping

from flint import arb, ctx

from pac_sym.kernel import numbers
from pac_sym.latex import to_text
from pac_sym.prover.refute.certify import PRECISIONS, instance, truth
from pac_sym.prover.refute.question import CONNECTIVES, RELATIONS
from pac_sym.terms import Sort, Term

_DIGITS = 4
_MAX_DIGITS = 24


def describe(claim: Term, point: Mapping[Term, Term]) -> list[str]:
    settings = ", ".join(f"{to_text(name)} = {_coordinate(value)}" for name, value in point.items())
    lines = [f"at {settings}"] if point else []
    relation = claim.args[0] if claim.op == "not" else claim
    if relation.op in RELATIONS:
        left, right, remark = _sides(relation, point)
        return [*lines, f"left side:  {left}", f"right side: {right}", *([remark] if remark else [])]
    for part in _parts(claim):
        try:
            closed = _closed(part, point)
            verdict = {True: " is true", False: " is false", None: ""}[truth(closed)]
            values = ": the sides are {} and {}".format(*_sides(part, point)) if part.op in RELATIONS else ""
        except numbers.Undecided:  # the other parts settle the claim
            verdict, values = " has no value", ""
        lines.append(f"{to_text(part)}{verdict}{values}")
    return lines


def _parts(statement: Term) -> list[Term]:
    if statement.op in CONNECTIVES:
        return list(dict.fromkeys(part for arg in statement.args for part in _parts(arg)))
    return [statement]


def _closed(term: Term, point: Mapping[Term, Term]) -> Term:
    """Like `instance`, where the point may also give values to opaque terms."""
    opaque = {name: value for name, value in point.items() if name.op != "symbol" or name.args}

    def replace(part: Term) -> Term:
        if part.sort is Sort.NUMBER and part in opaque:
            return opaque[part]
        return part.with_args(*map(replace, part.args)) if part.args else part

    return instance(replace(term), {name: value for name, value in point.items() if name not in opaque})


def _sides(relation: Term, point: Mapping[Term, Term]) -> tuple[str, str, str]:
    """The two values, in the order written and with enough digits to tell them apart, and a remark."""
    sides = _closed(relation, point).args[:: -1 if relation.style == "reversed" else 1]
    with ctx.workprec(PRECISIONS[-1]):
        left, right = (numbers.value(side, {}, PRECISIONS[-1]) for side in sides)
        gap = right - left
        if not (gap > 0 or gap < 0):
            return _value(left, _DIGITS), _value(right, _DIGITS), "the two sides are equal"
        for digits in range(_DIGITS, _MAX_DIGITS):
            if _decimal(left, digits) != _decimal(right, digits):
                return _value(left, digits), _value(right, digits), ""
        remark = f"the {'right' if gap > 0 else 'left'} side is larger by {_value(abs(gap), _DIGITS)}"
        return _value(left, _DIGITS), _value(right, _DIGITS), remark


def _coordinate(value: Term) -> str:
    number = numbers.value(value, {}, PRECISIONS[1])
    if isinstance(number, arb):
        return f"{to_text(value)} ≈ {_decimal(number, _DIGITS)}"
    if 100 < number.q < 10**30 and 10**30 % number.q == 0 and 1e-5 < abs(number) < 10**6:
        places = next(places for places in range(31) if 10**places % number.q == 0)
        whole, rest = divmod(int(abs(number.p) * 10**places // number.q), 10**places)
        return f"{'-' * (number < 0)}{whole}.{rest:0{places}d}"
    return to_text(value)


def _value(number: numbers.Value, digits: int) -> str:
    """Exact if that is short; otherwise a decimal, marked as rounded."""
    if not isinstance(number, arb):
        if number.q == 1 and abs(number) < 10 ** max(digits, 12):
            return str(number)
        if abs(number.p) < 10_000 and number.q < 10_000:
            sign = "=" if 10**digits % number.q == 0 and abs(number) < 1 else "≈"
            return f"{number} {sign} {_decimal(number, digits)}"
    return "0" if arb(number).contains(0) else f"about {_decimal(number, digits)}"


def _decimal(number: numbers.Value, digits: int) -> str:
    ball = arb(number)
    if ball.contains(0):
        return "0"
    mantissa, _, exponent = ball.mid().str(digits, radius=False).partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return f"{mantissa}·10^{int(exponent)}" if exponent else str(mantissa)
