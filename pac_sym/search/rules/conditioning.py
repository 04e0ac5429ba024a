"""Working out a conditional mean: what is known comes out, and what is independent is averaged."""

from collections.abc import Iterator
from functools import reduce

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import has, holding
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rules.evaluation import simplified
from pac_sym.search.rules.functions import as_function, determined, occurrences, paired
from pac_sym.search.rules.independence import independence
from pac_sym.shapes import factors, is_atom, is_random, linear_parts, offset_of, product, replace, shifted
from pac_sym.terms import (
    ONE,
    PROBABILISTIC,
    REALS,
    Sort,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    conjuncts,
    eq,
    exp,
    expect,
    fresh,
    node,
    shared,
)
from pac_sym.theories.almost_sure import almost, event_of, every_almost_sure, jointly, surely
from pac_sym.theories.conditioning import given_frozen, given_nothing
from pac_sym.theories.logic import applied, axiom_over, by_logic, family
from pac_sym.theories.rewriting import by_equals, restated, substituted

_MAX_DEPTH = 12


def worked_out(goal: Goal, mean: Term, depth: int = _MAX_DEPTH) -> Theorem | None:
    """Pr[mean = value] = 1, for a value whose conditional means cannot be taken further."""
    goal.search.spend(0.1)
    goal = goal.at(mean, goal.context.at_every_outcome(mean.data))
    if not depth or (step := _Given(goal, mean).step(depth)) is None:
        return None
    certain, equation = [step], kernel.assume(event_of(step))
    for inner in operators(event_of(step).args[1], "expect_given"):
        if inner != mean and inner.data == mean.data and (further := worked_out(goal, inner, depth - 1)):
            hole = fresh("z", equation.statement.symbols | further.statement.symbols)
            pattern = Template((hole,), eq(mean, outside(equation.statement.args[1], {inner: hole()})))
            equation = substituted(kernel.assume(event_of(further)), pattern, equation)
            certain.append(further)
    return surely(equation, certain, mean.data) if len(certain) > 1 else step


def for_each(goal: Goal, certain: Theorem, index: Symbol, domain: Term) -> Theorem | None:
    """From Pr[A(i)] = 1 at any index of a finite set to Pr[∀i: A(i)] = 1."""
    law = every_almost_sure(certain.statement.args[0].data, I=domain, A=Template((index,), event_of(certain)))
    return goal.use(law, kernel.generalise(certain, index, domain))


class _Given:
    """Single steps on one conditional mean. Each gives Pr[mean = other] = 1."""

    def __init__(self, goal: Goal, mean: Term) -> None:
        self._goal, self._mean, self._over = goal, mean, mean.data
        self._value, self._given = mean.args
        self._known: dict[Term, Theorem | None] = {}
        self._hints: list[Theorem] = []

    def known(self, term: Term) -> Theorem | None:
        if term not in self._known:
            self._known[term] = determined(self._goal, term, self._given, self._over)
        return self._known[term]

    def varies(self, term: Term) -> bool:
        return is_random(self._over, term) and not self.known(term)

    def step(self, depth: int) -> Theorem | None:
        value, over = self._value, self._over
        if known := self.known(value):
            return self._law("given_constant", known, X=value)
        if value.op == "expect_given" and value.data == over:
            coarser = determined(self._goal, self._given, value.args[1], over)
            law = axiom_over("tower_nested", over, X=value.args[0], Y=value.args[1], Z=self._given)
            return coarser and self._goal.use(law, coarser)
        if value.op == "add":
            return self._law("given_add", X=value.args[0], Z=value.args[1])
        if value.op == "mul" and (known := self.known(value.args[0])):
            return self._law("given_factor", known, Z=value.args[0], X=value.args[1])
        for other in self._spellings():
            if other != value and (
                equal := self._goal.prove(eq(value, other), self._goal.context.knowing(*self._hints))
            ):
                return surely(
                    by_equals(self._mean, self._mean.with_args(other, self._given), equal), [], over
                )
        if value.op == "sum" and not is_random(over, value.args[0]):
            return self._termwise(depth)
        if apart := independence(self._goal, value, self._given, over=over):
            return self._goal.use(given_nothing(over, X=value, Y=self._given), apart)
        return self._frozen()

    def _law(self, name: str, *known: Theorem, **values: Term | Template) -> Theorem | None:
        return self._goal.use(axiom_over(name, self._over, Y=self._given, **values), *known)

    def _spellings(self) -> Iterator[Term]:
        """The value as a sum, or with a known factor in front. Multiplying out comes last."""
        value = self._value
        if value.op in ("sub", "neg"):
            yield value.args[0] + -1 * value.args[1] if value.op == "sub" else -1 * value.args[0]
        if value.op == "div" and not self.varies(value.args[1]):
            yield 1 / value.args[1] * value.args[0]
        if known := [factor for factor in factors(value) if not self.varies(factor)]:
            yield product(known) * product([factor for factor in factors(value) if self.varies(factor)])
        separated = self._separated(value)
        pieces = linear_parts(separated, self.varies)
        if len(pieces) > 1 or pieces[0][0] != ONE or separated != value:
            yield reduce(Term.__add__, (product([a, core]) for a, core in pieces))

    def _separated(self, term: Term) -> Term:
        """With the known part of each name, sum, exponential and event set apart from the rest."""
        if not self.varies(term):
            return term
        if (meaning := self._meaning(term)) is not None:
            return meaning
        if term.op == "sum" and term.args[0].op == "range":
            (first, last), (base, offset) = term.args[0].args, offset_of(term.args[0].args[1])
            earlier = term.with_args(node("range", first, shifted(base, offset - 1)), term.args[1])
            split = earlier + body_at(term, last)
            if self.known(earlier) and (hint := self._goal.prove(eq(term, split))):
                self._hints.append(hint)
                return split
        if term.op == "indicator" and term.args[0].op == "and":
            events = [node("indicator", event) for event in conjuncts(term.args[0])]
            return term if all(map(self.varies, events)) else product(events)
        if is_atom(term) or any(arg.sort is not Sort.NUMBER for arg in term.args):
            return term
        term = term.with_args(*map(self._separated, term.args))
        pieces = {core: a for a, core in linear_parts(term.args[0], self.varies)} if term.op == "exp" else {}
        if ONE in pieces and len(pieces) > 1:
            known = pieces.pop(ONE)
            return exp(known) * exp(reduce(Term.__add__, (product([a, core]) for core, a in pieces.items())))
        return term

    def _meaning(self, term: Term) -> Term | None:
        """By a definition, or by a recurrence that leads to what is known."""
        if term.op != "symbol" or term.data in self._goal.context.definitions:
            return self._goal.context.meaning(term)

        def is_apt(statement: Term) -> bool:
            if statement.op != "eq" or statement.args[0] != term:
                return False
            earlier = [part for part in statement.args[1].subterms() if part.data == term.data]
            return bool(earlier) and not any(part.loose or self.varies(part) for part in earlier)

        recurrence = next(holding(self._goal.at(term), is_apt), None)
        return recurrence.statement.args[1] if recurrence else None

    def _termwise(self, depth: int) -> Theorem | None:
        domain, over = self._value.args[0], self._over
        if (law := self._law("given_sum", I=domain, X=family(self._value))) is None:
            return None
        total = event_of(law).args[1]
        index, body, context = self._goal.inside(total)
        each = worked_out(self._goal.at(body, context), body, depth - 1)
        if each is None or (every := for_each(self._goal, each, index, domain)) is None:
            return law
        other = bind("sum", index, domain, event_of(each).args[1])
        return jointly(almost(eq(self._mean, other), over), [law, every, kernel.extensionality(total, other)])

    def _frozen(self) -> Theorem | None:
        """E[u(X, K) | Y] = g(K), where K is known, X is independent of Y, and g(t) = E[u(X, t)]."""
        goal, over = self._goal, self._over
        held = list(dict.fromkeys(self._known_parts(self._value)))
        if len(held) != 1:
            return None
        t = fresh("t", goal.context.symbols | self._mean.symbols)
        body = replace(self._value, {held[0]: t()})
        found = list(occurrences(body, over, goal.context.symbols))
        if not found or any(len(bound) > 1 for _, bound in found):
            return None
        x = paired(list(dict.fromkeys(bind("tuple", *b[0], leaf) if b else leaf for leaf, b in found)))
        apart = independence(goal, x, self._given, over=over)
        if not apart or (function := as_function(goal, body, node("pair", x, held[0]), over)) is None:
            return None
        (z, _), read = function.template.parameters, function.equation.statement.args[1]
        respelled = by_equals(expect(read, over), expect(body, over), function.equation)
        for mean, value in self._values(expect(body, over), t, held[0]):
            law = given_frozen(
                over,
                X=x,
                Y=self._given,
                Z=held[0],
                u=Template((z, t), function.template.body),
                g=Template((t,), mean),
            )
            exists = node("integrable", read, over=over)
            each = by_logic(exists >> eq(expect(read, over), mean), [value, respelled])
            same = kernel.instantiate(function.equation, {t: held[0]})
            exists = node("integrable", self._value, over=over)
            if (has_mean := goal.side(exists)) is None:
                return None
            has_mean = restated(has_mean, exists.with_args(same.statement.args[1]), same)
            frozen = applied(
                law, apart, has_mean, kernel.generalise(each, t, REALS), *filter(None, [self.known(held[0])])
            )
            source, result = event_of(frozen).args
            return jointly(
                almost(eq(self._mean, result), over), [frozen, by_equals(source, self._mean, same)]
            )
        return None

    def _known_parts(self, term: Term) -> Iterator[Term]:
        if is_random(self._over, term) and term.op not in PROBABILISTIC - {"expect_given"}:
            if term.sort is Sort.NUMBER and not term.loose and self.known(term):
                yield term
            elif term.op != "expect_given":
                for arg in term.args:
                    yield from self._known_parts(arg)

    def _values(self, mean: Term, t: Symbol, held: Term) -> Iterator[tuple[Term, Theorem]]:
        """Ways to write the mean at t, such that the known variable may take the place of t."""
        goal = self._goal
        names = (s(t()) for s in goal.context.definitions if s.arity == 1 and not s.sources)
        for name in names:
            if has(goal.context.definitions[name.data].body, "expect", "pr") and (
                equation := goal.side(eq(mean, name))
            ):
                yield name, equation
        simpler = simplified(goal.at(mean), mean)
        for value in dict.fromkeys([mean, simpler.value]):
            means = [a for a in operators(value, "expect", "pr") if t in a.symbols]
            narrowed = [kernel.rescope(a, shared(a.args[0].sources, a.data)) for a in means]
            if not any(is_random(law.statement.args[1].data, held) for law in narrowed):
                value = outside(value, {law.statement.args[0]: law.statement.args[1] for law in narrowed})
                if equation := goal.algebra(eq(mean, value), [*simpler.facts, *narrowed]):
                    yield value, equation
