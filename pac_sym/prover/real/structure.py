"""Comparing two terms of one shape part by part (after Mathlib's `gcongr`), as a textbook would."""

from collections.abc import Iterator
from functools import partial

from pac_sym.library import exponential, powers
from pac_sym.prover.real.context import Context
from pac_sym.prover.real.facts import evident
from pac_sym.prover.real.proof import A, B, C, Proof, Step, by_shape, follows
from pac_sym.prover.real.search import holds
from pac_sym.terms import Term, conjunction, eq, exp, integer_literal, sqrt, substitute

# Conditions to be proved by signs, the comparison that is left, and the law that joins them.
_Reduction = tuple[list[Term], Term, list[Step]]


def by_structure(context: Context, goal: Term, top: bool = True) -> Proof | None:
    if goal.op != "le":
        return None
    for conditions, rest, laws in _reductions(context, *goal.args):
        proofs = [holds(context, condition, -1) for condition in conditions]
        if all(proofs) and (inner := evident(context, rest) or by_structure(context, rest, top=False)):
            return follows(goal, inner, *proofs, *laws)
    if goal.args[1].op == "exp" and (touching := evident(context, goal.args[0] <= 1 + goal.args[1].args[0])):
        return follows(goal, touching, partial(exponential.exp_tangent, a=goal.args[1].args[0]))
    return None if top else holds(context, goal, -1)


def _law(pattern: Term, **values: Term) -> Step:
    symbols = {symbol.name: symbol for symbol in pattern.symbols}
    statement = substitute(pattern, {symbols[name]: value for name, value in values.items()})
    return by_shape(statement, lambda: pattern, **values)


def _reductions(context: Context, left: Term, right: Term) -> Iterator[_Reduction]:
    match (left.op, *left.args), (right.op, *right.args):
        case ("exp", a), ("exp", b):
            yield [], a <= b, [partial(exponential.exp_increasing, a=a, b=b)]
        case ("log", a), ("log", b):
            yield [0 < a], a <= b, [partial(exponential.log_increasing, a=a, b=b)]
        case ("sqrt", a), ("sqrt", b):
            yield [0 <= a], a <= b, [_law(((0 <= A) & (A <= B)) >> (sqrt(A) <= sqrt(B)), A=a, B=b)]
        case ("pow", a, n), ("pow", b, m) if n == m:
            yield [0 <= a, 0 <= n], a <= b, [partial(powers.power_increasing, a=a, b=b, c=n)]
        case ("pow", a, n), ("exp", u) if integer_literal(n) is None and context.term_sign(
            n, True, solver=False
        ):
            rate = context.normal(u / n).ratio.term
            laws: list[Step] = [partial(powers.power_increasing, a=a, b=exp(rate), c=n)]
            laws.append(partial(powers.power_of_exp, a=rate, b=n, c=u))
            yield [0 <= a, 0 <= n, eq(u, n * rate)], a <= exp(rate), laws
        case ("add" | "sub" as op, a, c), (other, b, d) if op == other and (a == b or c == d):
            yield [], a <= b if c == d else c <= d if op == "add" else d <= c, []
        case ("mul", a, c), ("mul", b, d) if a == b or c == d:
            common, small, large = (a, c, d) if a == b else (c, a, b)
            law = _law(conjunction([0 <= C, A <= B]) >> (A * C <= B * C), A=small, B=large, C=common)
            swapped = _law(conjunction([0 <= C, A <= B]) >> (C * A <= C * B), A=small, B=large, C=common)
            yield [0 <= common], small <= large, [swapped if a == b else law]
        case ("div", a, c), ("div", b, d) if c == d:
            yield [0 < c], a <= b, [_law(((0 < C) & (A <= B)) >> (A / C <= B / C), A=a, B=b, C=c)]
        case ("div", a, c), ("div", b, d) if a == b:
            law = _law(conjunction([0 <= C, 0 < A, A <= B]) >> (C / B <= C / A), A=d, B=c, C=a)
            yield [0 <= a, 0 < d], d <= c, [law]
