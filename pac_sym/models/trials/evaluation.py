"""Sets, sums, integrals and means in a random model, in floats."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from pac_sym.kernel.numbers import Undecided
from pac_sym.models.evaluator import Code, Scope, steps
from pac_sym.models.trials import limits
from pac_sym.models.trials.naming import OUTCOMES, NameEvaluator, Stretch, loose_in
from pac_sym.models.values import Value, certain, require
from pac_sym.shapes import operators_in
from pac_sym.terms import BINDERS, INTEGERS, REALS, Term, shared

_INDICES = [float(k) for k in range(1, 7)]  # as far as a range or a set goes
_FOLDS: dict[str, Callable[[list[Value]], Value]] = {
    "prod": math.prod,
    "sup": max,
    "forall": all,
    "exists": any,
}
_FOLDS |= dict.fromkeys(("sum", "integral"), math.fsum)
_SMOOTH = {
    "num",
    "pi",
    "symbol",
    "bound",
    "add",
    "sub",
    "mul",
    "div",
    "neg",
    "pow",
    "exp",
    "integral",
    "interval",
}
_INNERMOST = Term("bound", (), 0)


class TrialEvaluator(NameEvaluator):
    # Sets, and what runs through them

    def _reals_of(self, term: Term) -> Code:
        return lambda _: Stretch(term == INTEGERS)

    _integers_of = _reals_of

    def _interval_of(self, term: Term) -> Code:
        return self._applied(partial(Stretch, False), term.args)

    def _setof_of(self, term: Term) -> Code:
        (domain, test), ends = self._parts(term), {}
        pending = [term.args[1]]
        while pending:
            part = pending.pop()
            pending += part.args if part.op == "and" else ()
            for side in (0, 1) if part.op in ("le", "lt") else ():
                if part.args[side] == _INNERMOST and _INNERMOST not in set(part.args[1 - side].subterms()):
                    ends[("high", "low")[side]] = self.compile(part.args[1 - side])

        def code(scope: Scope) -> Value:
            whole = domain(scope)
            if isinstance(whole, list):
                return [x for x in whole if certain(test(scope, x))]
            found = {"low": whole.low, "high": whole.high} | {
                k: end((*scope, None)) for k, end in ends.items()
            }
            return Stretch(whole.is_whole, **found, test=lambda x: whole.test(x) and certain(test(scope, x)))

        return code

    def _member_of(self, term: Term) -> Code:
        def contains(x: Value, members: Value) -> bool:
            if isinstance(members, list):
                return x in members if type(x) is float else self.trial.share("in", (x, members)) < 0.6
            return bool(
                members.low <= x <= members.high and members.test(x) and not (members.is_whole and x % 1)
            )

        return (lambda _: True) if term.args[1] == REALS else self._applied(contains, term.args)

    def _subset_of(self, term: Term) -> Code:
        relation = set.__le__ if term.op == "subset" else set.__eq__
        return self._applied(lambda first, second: relation(set(first), set(second)), term.args)

    _same_set_of = _subset_of

    def _card_of(self, term: Term) -> Code:
        return self._applied(lambda members: float(len(members)), term.args)

    def _sum_of(self, term: Term) -> Code:
        (domain, body), op = self._parts(term), term.op
        fold, inside = _FOLDS[op], operators_in(term.args[1])
        is_nested = op == "integral" and (bool(term.loose) or "integral" in inside) and inside <= _SMOOTH
        # A trial draws all variables from one source, so it cannot make a count independent of the terms.
        has_random_count = op == "sum" and term.args[0].op == "range" and bool(term.args[0].sources)
        is_compound = has_random_count and any(s.sources for s in term.args[1].symbols - term.args[0].symbols)

        def code(scope: Scope) -> Value:
            require(not is_compound)
            members = domain(scope)
            if op == "integral" and not isinstance(members, list):
                if is_nested and members.high - members.low < math.inf:  # the usual rule would take too long
                    with suppress(Undecided):
                        return limits.smooth_integral(partial(body, scope), members.low, members.high)
                return limits.integral(partial(body, scope), members.low, members.high)
            if op == "sum" and not isinstance(members, list) and members.is_whole:
                return limits.series(body(scope, k) for k in members.members())
            require(op != "prod" or isinstance(members, list))
            is_index = op == "forall" and term.args[0] in (REALS, INTEGERS)
            values = [body(scope, x) for x in (_INDICES if is_index else self._some(members))]
            require(None not in values)
            return fold(values)

        return code

    _prod_of = _integral_of = _forall_of = _exists_of = _sum_of

    def _sup_of(self, term: Term) -> Code:
        """A few points may stand for a set, unless a formula says what the others would give."""
        calls, at_some_points = list(calls_on(term.args[1])), self._sum_of(term)
        if not all(call.op == "at" or self._has_a_formula(call) for call in calls):
            return at_some_points
        domain, body = self._parts(term)
        is_curve = "sup" not in operators_in(term.args[1]) and all(call.op != "at" for call in calls)

        def code(scope: Scope) -> Value:
            if isinstance(members := domain(scope), list):
                return at_some_points(scope)
            require(is_curve)
            if members.is_whole:
                return limits.highest_term(body(scope, k) for k in members.members())
            return limits.highest(partial(body, scope), members.low, members.high, members.test)

        return code

    def _has_a_formula(self, call: Term) -> bool:
        return (call.data, 0) in self._constraints.definitions or bool(self._meanings(call.data))

    def _derivative_of(self, term: Term) -> Code:
        point, body = self._parts(term)
        return lambda scope: limits.derivative(partial(body, scope), point(scope))

    # Probability

    def _weighted(self, term: Term) -> Callable[[Scope], list[tuple[Value, float]]]:
        """The values of the operator's arguments at each outcome that it ranges over, with its weight."""
        varied = shared(frozenset().union(*(arg.sources for arg in term.args)), term.data)
        places, codes = (
            [self._roles.sources.index(source) for source in sorted(varied)],
            list(map(self.compile, term.args)),
        )
        cost = 4 + sum(map(steps, term.args))

        def rows(scope: Scope) -> list[tuple[Value, float]]:
            found, outcome, rest = [], list(scope[0]), scope[1:]
            for choice in product(*(enumerate(self._weights(place)) for place in places)):
                self.charge(scope, cost)
                weight = 1.0
                for place, (position, share) in zip(places, choice, strict=True):
                    outcome[place], weight = position, weight * share
                inner = (tuple(outcome), *rest)
                found.append(([code(inner) for code in codes], weight))
            return found

        return rows

    def _weights(self, place: int) -> list[float]:
        trial = self.trial
        if place not in trial.known:
            if trial.world.is_independent:
                is_fair = trial.world.is_fair or any(
                    r.choices and r.choices[0].op == "neg" for r in self._constraints.ranges.values()
                )
                p = 0.5 if is_fair else 0.15 + 0.7 * trial.share("bias")
                sizes = [(p / (1 - p)) ** outcome.bit_count() for outcome in range(2**self._bits)]
            else:
                sizes = [0.3 + trial.share("weight", (), place * OUTCOMES + k) for k in range(OUTCOMES)]
            trial.known[place] = [size / sum(sizes) for size in sizes]
        weights: list[float] = trial.known[place]
        return weights

    def _expect_of(self, term: Term) -> Code:
        rows = self._weighted(term)
        return lambda scope: math.fsum([row[0] * weight for row, weight in rows(scope)])

    _pr_of = _expect_of

    def _pr_given_of(self, term: Term) -> Code:
        rows = self._weighted(term)
        given = self.compile(term.args[1]) if term.op == "expect_given" else lambda _: True

        def code(scope: Scope) -> float:
            value = given(scope)
            kept = [(row[0], weight) for row, weight in rows(scope) if row[1] == value]
            return math.fsum([x * weight for x, weight in kept]) / math.fsum([weight for _, weight in kept])

        return code

    _expect_given_of = _pr_given_of

    def _always_of(self, term: Term) -> Code:
        rows = self._weighted(term)
        return lambda scope: all(certain(row[0]) for row, _ in rows(scope))

    def _independent_of(self, term: Term) -> Code:
        raise Undecided

    _same_law_of = _independent_of_of = _function_of_of = _integrable_of = _independent_of


def calls_on(term: Term, depth: int = 0) -> Iterator[Term]:
    """The functions and coordinates that are taken of the variable which is bound so far out."""
    if depth not in loose_in(term):
        return
    if term.op in ("symbol", "at"):
        yield term
    for place, arg in enumerate(term.args):
        yield from calls_on(arg, depth + (term.op in BINDERS and place > 0))
