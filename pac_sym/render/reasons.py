"""The few words beside a step."""

from collections.abc import Callable

from pac_sym.derive._record import Choice, Definition, Gap, Reason
from pac_sym.kernel import Theorem
from pac_sym.latex import to_text
from pac_sym.library.lemma import LEMMAS
from pac_sym.render.blocks import Line, listed
from pac_sym.render.statement import merged_bounds
from pac_sym.terms import Symbol, Term, conjuncts

METHOD_NAMES = {
    "hoeffding": "Hoeffding’s inequality",
    "markov": "Markov’s inequality",
    "union-bound": "union bound",
    "two-events": "union bound",
    "independence": "independence",
    "same-law": "identical distribution",
    "linearity": "linearity",
    "indicator": "mean of an indicator",
    "disjoint-events": "disjoint events",
    "conditioning": "conditional probability",
    "complement": "complement",
    "certain": "sure or impossible event",
    "same-event": "the same event",
    "inclusion": "inclusion of events",
    "monotone-mean": "monotonicity of the mean",
    "termwise": "term by term",
    "counting": "counting",
    "induction": "induction",
    "calculus": "mean value theorem",
    "numbers": "numerically",
}
# The estimates that a reader would not make silently. Other lemmas are rules of calculation.
NAMED_LEMMAS = ("exp_tangent", "log_tangent")
_MOST_FACTS, _LONGEST_FACT = 2, 24


def reason_words(reason: Reason, number: Callable[[Theorem], str], gap_label: Callable[[Gap], str]) -> Line:
    gaps = [f"unproved {gap_label(origin)}" for origin in reason.origins if isinstance(origin, Gap)]
    if reason.note:
        return listed([reason.note, *gaps], last=", ")
    numbers = sorted({number(result) for result in reason.results} - {""}, key=lambda n: (len(n), n))
    parts: list[Line | str] = [METHOD_NAMES[reason.method]] if reason.method in METHOD_NAMES else []
    if reason.method in ("algebra", "numbers", "calculus"):
        parts += [(_estimate(name),) for name in NAMED_LEMMAS if name in reason.lemmas][:1]
    if numbers or gaps:
        parts.append(("by ", *listed([*numbers, *gaps], last=", ")))
    if reason.method in ("algebra", "solving") and not gaps:
        parts += [
            ("choice of ", origin.variable()) for origin in reason.origins if isinstance(origin, Choice)
        ]
    return listed(parts, last=", ") if parts or reason.method != "algebra" else _plain_grounds(reason)


def _estimate(lemma: str) -> Term:
    statement = LEMMAS[lemma].theorem.statement
    return statement.args[1] if statement.op == "implies" else statement


def _plain_grounds(reason: Reason) -> Line:
    defined = [Symbol(origin.symbol.name)() for origin in reason.origins if isinstance(origin, Definition)]
    plain = (fact.args[0] if fact.op == "always" else fact for fact in reason.facts)
    parts = [part for fact in plain for part in conjuncts(fact)]
    facts = merged_bounds([part for part in parts if part.op not in ("member", "finite")])
    if defined and not facts:
        plural = "s" * (len(defined) > 1)
        return (f"definition{plural} of ", *listed(sorted(defined, key=repr)))
    if len(facts) > _MOST_FACTS or any(len(to_text(fact)) > _LONGEST_FACT for fact in facts):
        return ("by assumption",)
    return ("since ", *listed(facts)) if facts else ()
