"""The two rules that rely on a library: Z3 for real algebra, and Arb for numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from flint import arb, ctx, fmpq

from pac_sym.kernel import numbers, smt
from pac_sym.kernel.theorem import Refusal, Theorem, derive
from pac_sym.terms import Term, conjunction, number


def arithmetic(
    goal: Term,
    premises: Sequence[Theorem] = (),
    strategy: str = "smt",
    work: int = 2_000_000,
    seconds: float = 10.0,
) -> Theorem:
    """Premises  ⟹  any goal that follows from them by propositional logic and real algebra."""
    premises = tuple(premises)
    problem = smt.Problem(goal, [premise.statement for premise in premises])
    answer = smt.run(problem, strategy, work, seconds)
    if answer != "unsat":
        verb = "does not follow" if answer == "sat" else "was not shown, within the limits, to follow"
        raise Refusal(f"{goal!r} {verb} from the premises by algebra")
    return derive("arithmetic", goal, premises, (goal, strategy))


def interval(
    goal: Term, box: Mapping[Term, tuple[Fraction, Fraction]] | None = None, precision: int = 128
) -> Theorem:
    """⊢ a closed numeric statement; with a box, ⊢ (each term lies in its interval) → the statement."""
    ranges = tuple((box or {}).items())
    with ctx.workprec(precision):
        point = {term: _enclosure(low, high) for term, (low, high) in ranges}
    if numbers.truth(goal, point, precision) is not True:
        raise Refusal(f"ball arithmetic with {precision} bits does not show {goal!r}")
    inside = conjunction((number(low) <= term) & (term <= number(high)) for term, (low, high) in ranges)
    return derive("interval", inside >> goal if ranges else goal, (), (goal, ranges, precision))


def _enclosure(low: Fraction, high: Fraction) -> numbers.Value:
    first, last = fmpq(low.numerator, low.denominator), fmpq(high.numerator, high.denominator)
    return first if low == high else arb(first).union(arb(last))
