"""Calls to the arithmetic gate that keep only the premises that matter."""

from collections.abc import Iterable

from pac_sym import kernel
from pac_sym.kernel import Refusal, Theorem, smt
from pac_sym.prover.budget import Budget
from pac_sym.terms import Term

_ATTEMPTS = (("smt", 20_000), ("nlsat", 200_000))


def by_algebra(goal: Term, facts: Iterable[Theorem], budget: Budget) -> Theorem | None:
    """The goal, from as few of the facts as Z3 needs, by propositional logic and real algebra."""
    known = {fact.statement: fact for fact in facts}
    if goal in known:
        return known[goal]
    premises = list(known.values())
    problem = smt.Problem(goal, list(known))
    for strategy, work in _ATTEMPTS:
        budget.spend(1)
        answer = smt.run(problem, strategy, work, budget.seconds)
        if answer == "sat":
            return None
        if answer == "unsat":
            core = sorted(int(name[1:]) for name in smt.ask("(get-unsat-core)")[1:-1].split())
            for chosen in ([premises[position] for position in core], premises):
                try:
                    return kernel.arithmetic(goal, chosen, strategy, work, budget.seconds)
                except Refusal:
                    continue
    return None
