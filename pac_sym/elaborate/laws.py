"""The laws of standard functions that terms hold as opaque. No kernel proves them, so each is a need."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from pac_sym.elaborate.shapes import subterms_of
from pac_sym.latex import to_text
from pac_sym.reading.formulas.opaque import JOINT_ENTROPY, LIMITS, atom_kind, opaque, opaque_name
from pac_sym.shapes import operators_in
from pac_sym.terms import (
    BINDERS,
    ONE,
    PI,
    REALS,
    ZERO,
    Symbol,
    Term,
    always,
    bind,
    body_at,
    definedness,
    eq,
    lift,
    member,
    ne,
    node,
    sqrt,
)

TRIGONOMETRY = "the trigonometric functions obey their usual laws"
SIGN = "sign x is −1, 0 or 1, as x is negative, zero or positive"
GAMMA = "Γ is the gamma function"
CONTINUITY = "the limit of an elementary function is its value, where it has one"
LAWS = (TRIGONOMETRY, SIGN, GAMMA, CONTINUITY)

_X = Symbol("x\0law")
_CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")
_ELEMENTARY = {"num", "pi", "symbol", "bound", "add", "sub", "mul", "div", "neg", "pow", "exp", "log", "abs"}
_MOST_ANGLES = 8
_SINES = {0: ZERO, 2: ONE / 2, 3: sqrt(lift(2)) / 2, 4: sqrt(lift(3)) / 2, 6: ONE}  # at twelfths of π


def laws_of(terms: Iterable[Term]) -> Iterator[tuple[str, Term]]:
    """Each under the words for its kind, at the arguments that the terms have."""
    parts = list(dict.fromkeys(part for term in terms for part in subterms_of(term)))
    calls = [part for part in parts if part.op == "symbol" and part.args]
    slopes = (inner for part in parts if part.op == "derivative" for inner in part.args[1].subterms())
    found = [(TRIGONOMETRY, law) for law in _circular(calls)]
    for name in dict.fromkeys(map(opaque_name, slopes)):
        found += ((TRIGONOMETRY, law) for law in _of_derivative(name))
    for call in calls:
        x = _X() if call.loose else call.args[0]
        if opaque_name(call) == "sign" and len(call.args) == 1:
            found.append((SIGN, eq(opaque("sign", x), node("indicator", x > 0) - node("indicator", x < 0))))
        elif call.data == Symbol("Gamma", arity=1):
            found += ((GAMMA, law) for law in _of_gamma(call.data, x))
        elif atom_kind(call.data) in LIMITS[:3] and not call.loose:
            found += ((CONTINUITY, law) for law in _of_limit(call))
    found += (pair for part in parts if part.op == "derivative" for pair in _moved_indices(part))
    for words, law in dict.fromkeys(found):
        law = bind("forall", _X, REALS, law).styled("x") if _X in law.symbols else law
        yield words, always(law) if law.sources else law


def laws_of_entropy(parts: Iterable[Term]) -> Iterator[Term]:
    """H(A ∪ B) + H(A ∩ B) ≤ H(A) + H(B), among those in view. That H is an entropy is a need already."""
    known = {frozenset(x.args): x for x in parts if opaque_name(x) == JOINT_ENTROPY and not x.loose}
    known[frozenset()] = ZERO
    for a, b in combinations(known, 2):
        if not (a <= b or b <= a) and {a | b, a & b} <= known.keys():
            law = known[a | b] + known[a & b] <= known[a] + known[b]
            yield always(law) if law.sources else law


def _moved_indices(derivative: Term) -> Iterator[tuple[str, Term]]:
    """In the derivative by θ_j of a sum over all the θ_k, j is meant to be one of the k."""
    for total in (p for p in derivative.subterms() if p.op == "sum" and not p.args[0].loose):
        for event in (p.args[0] for p in _outside_binders(total.args[1]) if p.op == "indicator"):
            if event.op == "eq" and event.args[0] == Term("bound", (), 0) and not event.args[1].loose:
                yield f"{to_text(event.args[1])} is one of the indices", member(event.args[1], total.args[0])


def _outside_binders(term: Term) -> Iterator[Term]:
    yield term
    yield from (part for arg in term.args if term.op not in BINDERS for part in _outside_binders(arg))


def _sin(x: Term) -> Term:
    return opaque("sin", x)


def _cos(x: Term) -> Term:
    return opaque("cos", x)


def _circular(calls: list[Term]) -> Iterator[Term]:
    calls = [call for call in calls if opaque_name(call) in _CIRCULAR and len(call.args) == 1]
    for call in calls:
        x = _X() if call.loose else call.args[0]
        quotients = {"tan": (_sin(x), _cos(x)), "cot": (_cos(x), _sin(x)), "sec": (ONE, _cos(x))}
        if pair := (quotients | {"csc": (ONE, _sin(x))}).get(opaque_name(call)):
            law = eq(call.with_args(x) * pair[1], pair[0])  # it says that a tangent that is written exists
            yield ne(pair[1], 0) >> law if call.loose else law
    angles = list(dict.fromkeys(_X() if call.loose else call.args[0] for call in calls))
    angles += [2 * _X()] * any(call.loose and _addends(call.args[0]) for call in calls)
    for x in angles:
        if (values := _at_a_usual_angle(x)) is None and (addends := _addends(x)):
            a, b, sign = addends
            first, second = (_sin(a) * _cos(b), _cos(a) * _sin(b)), (_cos(a) * _cos(b), _sin(a) * _sin(b))
            values = first[0] + sign * first[1], second[0] - sign * second[1]
            angles += [y for y in dict.fromkeys((a, b)) if y not in angles and len(angles) < _MOST_ANGLES]
        yield from (eq(_sin(x), values[0]), eq(_cos(x), values[1])) if values else ()
        yield eq(_sin(x) ** 2 + _cos(x) ** 2, 1)


def _addends(angle: Term) -> tuple[Term, Term, int] | None:
    """Two angles of which it is the sum, or with −1 the difference."""
    if angle.op in ("add", "sub"):
        return angle.args[0], angle.args[1], 1 if angle.op == "add" else -1
    if angle.op == "neg":
        return ZERO, angle.args[0], -1
    return (angle.args[1], angle.args[1], 1) if angle.op == "mul" and angle.args[0] == lift(2) else None


def _at_a_usual_angle(angle: Term) -> tuple[Term, Term] | None:
    def sine(twelfths: Fraction) -> Term | None:
        value = _SINES.get(int(min(twelfths % 12, -twelfths % 12))) if twelfths.denominator == 1 else None
        return value if value is None or twelfths % 24 <= 12 else -value

    turns = _multiple_of_pi(angle)
    first, second = (None, None) if turns is None else (sine(12 * turns), sine(12 * turns + 6))
    return None if first is None or second is None else (first, second)


def _multiple_of_pi(term: Term) -> Fraction | None:
    if term in (ZERO, PI):
        return Fraction(term == PI)
    if term.op == "mul" and term.args[0].op == "num":
        inner, factor = term.args[1], Fraction(term.args[0].data)
    elif term.op == "div" and term.args[1].op == "num" and term.args[1].data:
        inner, factor = term.args[0], Fraction(1, term.args[1].data)
    else:
        return None
    return None if (found := _multiple_of_pi(inner)) is None else found * factor


def _of_derivative(name: str) -> Iterator[Term]:
    x = _X()
    slopes = {"sin": _cos(x), "cos": -_sin(x), "arctan": 1 / (1 + x**2)}
    if name in slopes:
        point = Symbol("t\0law")
        exists, slope = (
            bind(op, point, x, opaque(name, point())).styled("t") for op in ("differentiable", "derivative")
        )
        yield from (exists, eq(slope, slopes[name]))


def _of_gamma(gamma: Symbol, x: Term) -> Iterator[Term]:
    yield (x > 0) >> (gamma(x) > 0)
    if x.op == "add" and x.args[1].op == "num" and 0 < x.args[1].data <= 4:
        for k in range(x.args[1].data):
            lower = x.args[0] + k if k else x.args[0]
            yield (lower > 0) >> eq(gamma(x.args[0] + (k + 1)), lower * gamma(lower))


def _of_limit(limit: Term) -> Iterator[Term]:
    point, carrier = limit.args[:2]
    parts = [part for part in carrier.args[1].subterms() if part.loose] if carrier.op == "sum" else []
    is_smooth = all(
        (part.op != "symbol" or opaque_name(part) in ("sin", "cos"))
        and (part.op != "pow" or part.args[1].op == "num")
        for part in parts
    )
    if parts and is_smooth and operators_in(carrier.args[1]) <= _ELEMENTARY:
        value = body_at(carrier, point)
        yield definedness(value) >> eq(limit, value)
