"""That a variable has a mean because it is bounded."""

from contextlib import suppress
from itertools import islice

from pac_sym import kernel
from pac_sym.kernel import Refusal, Theorem
from pac_sym.search.context import Context
from pac_sym.search.facts import has, holding
from pac_sym.search.goal import Goal
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.bounds import guess_range
from pac_sym.search.rules.certainties import certainty, may_be_certain, stated_ranges
from pac_sym.search.universals import Values, clauses, fits, instance
from pac_sym.shapes import fingerprint, is_random
from pac_sym.terms import (
    EVERY,
    TRUE,
    Sources,
    Symbol,
    Template,
    Term,
    bind,
    eq,
    exists,
    integer_literal,
    member,
    node,
    open_binder,
    shared,
)
from pac_sym.theories import sizes
from pac_sym.theories.almost_sure import event_of, surely
from pac_sym.theories.lemma import Lemma, axiom, deduce
from pac_sym.theories.logic import applied, axiom_over, by_logic, family, from_any_member, parts
from pac_sym.theories.means import almost_bounded
from pac_sym.theories.suprema import bounded_by

_MAX_POWER = 4
_ADDITIVE = ("add", "sub", "min", "max", "neg", "abs")  # in the order of `size_of_sum`


@rule("integrable", 2, forward=True)
def bounded_variables(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("integrable"):
        (value,), over = atom.args, atom.data
        if (
            1 in signs
            and value.op not in ("indicator", "exp")
            and shared(value.sources, over)
            and goal.first_time("bounded", atom)
        ):
            ends = guess_range(goal.at(value, goal.context.at_every_outcome(over)), value, over)
            law = ends and axiom_over("bounded_integrable", over, X=value, a=ends[0], b=ends[1])
            if law and (theorem := goal.use(law)):
                yield theorem


@rule("integrable bounded_above", 47, forward=True)
def bounded_by_parts(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("integrable", "bounded_above"):
        if 1 not in signs or not goal.first_time("bounded by parts", atom):
            continue
        with suppress(_Unbounded, Refusal):
            if atom.op == "bounded_above":
                if goal.side(node("finite", atom.args[0])) is None:
                    yield from filter(None, [stated_top(goal, atom)])
                    yield _Sizes(goal, goal.context, atom.sources).supremum(atom)
            elif is_random(atom.data, atom.args[0]) and _needs_parts(goal, atom):
                yield _integrable(goal, atom.args[0], atom.data)


def stated_top(goal: Goal, binder: Term) -> Theorem | None:
    """That the terms are bounded above, and their supremum too, by what a fact says of each of them."""
    index, body, context = goal.inside(binder)
    inner = goal.at(body, context)

    def is_a_bound(fact: Term) -> bool:
        is_ours = fact.op in ("le", "lt") and fingerprint(fact.args[0]) == fingerprint(body)
        return is_ours and index not in fact.args[1].symbols

    for fact in islice(holding(inner, is_a_bound), 1):
        below = goal.at(body <= fact.statement.args[1], context).close(fact)
        law = bounded_by(I=binder.args[0], f=family(binder), b=fact.statement.args[1])
        return below and goal.use(law, kernel.generalise(below, index, binder.args[0]))
    return None


class _Unbounded(Exception):
    pass


def _needs_parts(goal: Goal, atom: Term) -> bool:
    """Linearity and the guessed ranges settle the others."""
    value = goal.context.unfolded(atom.args[0])
    is_nested = any(part.op in ("sup", "exp", "expect", "sqrt") and part.sources for part in value.subterms())
    return is_nested or may_be_certain(goal, value)


def size_bound(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """Pr[|value| ≤ b] = 1, for a fixed b."""
    has_means = "expect_given" in goal.context.operators and not has(value, "expect_given")
    for about in (stated_ranges, certainty) if has_means else (certainty,):
        certain = list(filter(None, [about(goal, value, over)]))
        context = goal.context.at_every_outcome(over).supposing(*map(event_of, certain))
        with suppress(_Unbounded, Refusal):
            return surely(_Sizes(goal, context, over).of(value), certain, over)
    return None


def _integrable(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    bound = size_bound(goal, value, over)
    return bound and applied(almost_bounded(over, X=value, b=event_of(bound).args[1]), bound)


def _limit(bound: Theorem) -> Term:
    return bound.statement.args[1]


class _Sizes:
    """Theorems |t| ≤ b, where b does not depend on the sources `over`, nor on the `indices`."""

    def __init__(
        self, goal: Goal, context: Context, over: Sources, indices: frozenset[Symbol] = frozenset()
    ) -> None:
        self._goal, self._context, self._over, self._indices = goal, context, over, indices

    def _varies(self, term: Term) -> bool:
        return is_random(self._over, term) or not self._indices.isdisjoint(term.symbols)

    def of(self, term: Term) -> Theorem:
        if not self._varies(term):
            return sizes.size_of_itself(x=term)
        if term.op in ("symbol", "at") and (stated := self._stated(term)):
            return stated
        match term.op, term.args:
            case op, (x, *_) if op in _ADDITIVE:
                return parts(self._binary(sizes.size_of_sum, x, term.args[-1]))[_ADDITIVE.index(op)]
            case "mul", (x, y):
                return self._binary(sizes.size_of_product, x, y)
            case "div", (x, y) if not self._varies(y):
                top = self.of(x)
                return applied(
                    sizes.size_of_quotient(x=x, y=y, a=_limit(top)), top, self._need(node("abs", y) > 0)
                )
            case "exp", (x,):
                inner = self.of(x)
                return applied(sizes.size_of_exp(x=x, a=_limit(inner)), inner)
            case "sqrt", (x,):
                inner = self.of(x)
                return applied(sizes.size_of_root(x=x, a=_limit(inner)), inner, self._need(x >= 0))
            case "pow", (x, n) if 2 <= (power := integer_literal(n) or 0) <= _MAX_POWER:
                product = x * (x if power == 2 else x ** (power - 1))
                return self._as(term, deduce(eq(term, product)))
            case "sum", (domain, _) if not self._varies(domain):
                each, limits = self._each(term)
                law = sizes.size_of_total(I=domain, f=family(term), g=limits)
                return applied(kernel.modus_ponens(law, each), self._need(node("finite", domain)))
            case "sup", _:
                return parts(self.supremum(term))[1]
            case "expect", (x,):
                inner = _Sizes(
                    self._goal,
                    self._context.at_every_outcome(term.data),
                    self._over | term.data,
                    self._indices,
                ).of(x)
                law = sizes.size_of_mean(term.data, X=x, b=_limit(inner))
                return parts(kernel.modus_ponens(law, kernel.at_every_outcome(inner, term.data)))[1]
        if (meaning := self._context.meaning(term)) is not None:
            return self._as(term, self._need(eq(term, meaning)))
        near = self._goal.at(term, self._context)
        if (ends := guess_range(near, term, self._over, self._indices)) is None:
            raise _Unbounded
        low, high = ends
        return applied(sizes.size_between(x=term, a=low, b=high), self._need((low <= term) & (term <= high)))

    def _stated(self, term: Term) -> Theorem | None:
        """By a general fact of just this form."""
        for clause in (clause for clause in clauses(self._context) if clause.body.op == "le"):
            values: Values = {}
            if (
                fits(clause.body.args[0], node("abs", term), clause.variables, values)
                and clause.variables <= values.keys()
            ):
                bound = instance(self._goal.at(term, self._context), clause, values)
                if bound and bound.statement.args[0].args == (term,) and not self._varies(_limit(bound)):
                    return bound
        return None

    def supremum(self, term: Term) -> Theorem:
        """That the terms are bounded above, and a bound on the size of their supremum."""
        domain = term.args[0]
        is_finite = self._goal.side(node("finite", domain), self._context) is not None
        # Over an infinite set, one bound must serve all the terms, so none of their data may stay in it.
        each, limits = self._each(term, is_uniform=not is_finite or is_random(self._over, domain))
        (index,), limit = limits.parameters, limits.body
        if index in limit.symbols:
            if is_random(self._over, domain):
                raise _Unbounded
            largest = bind("sup", index, domain, limit)
            steps = [axiom("finite_bounded", I=domain, f=limits), self._need(node("finite", domain))]
            steps += [axiom("sup_upper", I=domain, f=limits, a=index()), kernel.specialise(each, index())]
            claim = steps[-1].statement.args[1].args[0] <= largest
            at_member = by_logic(claim, [*steps, kernel.assume(member(index(), domain))])
            each, limit = kernel.generalise(at_member, index, domain), largest
        law = sizes.size_of_supremum(I=domain, f=family(term), b=limit, a=index())
        conditional = kernel.modus_ponens(law, each)
        inhabited = self._need(exists(index, domain, TRUE))
        at_member = kernel.modus_ponens(conditional, kernel.assume(member(index(), domain)))
        return from_any_member(kernel.generalise(at_member, index, domain), inhabited)

    def _each(self, binder: Term, is_uniform: bool = False) -> tuple[Theorem, Template]:
        index, body = open_binder(binder, self._context.symbols | self._goal.statement.symbols)
        inside = self._context.supposing(member(index(), binder.args[0]))
        over, indices = (EVERY, self._indices | {index}) if is_uniform else (self._over, self._indices)
        bound = _Sizes(self._goal, inside, over, indices).of(body)
        return kernel.generalise(bound, index, binder.args[0]), Template((index,), _limit(bound))

    def _binary(self, law: Lemma, x: Term, y: Term) -> Theorem:
        first = self.of(x)
        second = first if y == x else self.of(y)
        return applied(law(x=x, y=y, a=_limit(first), b=_limit(second)), first, second)

    def _as(self, term: Term, equation: Theorem) -> Theorem:
        other = equation.statement.args[1]
        bound, size = self.of(other), node("abs", term)
        return by_logic(size <= _limit(bound), [bound, equation, kernel.congruence(size, node("abs", other))])

    def _need(self, claim: Term) -> Theorem:
        self._goal.search.spend(0.3)
        if (theorem := self._goal.side(claim, self._context)) is None:
            raise _Unbounded
        return theorem
