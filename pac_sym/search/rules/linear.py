"""A relation that is linear in means, or in sums, holds if it holds at each outcome, or for each term."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import permutations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS, count_of, is_frozen, linear_in, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.certainties import certainty
from pac_sym.search.rules.values import runs_over_values
from pac_sym.shapes import (
    LARGER,
    SMALLER,
    atoms,
    factors,
    fingerprint,
    is_random,
    matched,
    operators_in,
    product,
)
from pac_sym.terms import (
    ONE,
    ZERO,
    Sort,
    Sources,
    Template,
    Term,
    bind,
    body_at,
    eq,
    expect,
    integer_literal,
    member,
    ne,
    node,
)
from pac_sym.theories.almost_sure import event_of
from pac_sym.theories.finite_sums import strictly_smaller
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, by_logic, family, parts
from pac_sym.theories.means import almost_equal, almost_monotone
from pac_sym.theories.rewriting import by_outline


class _Missing(Exception):
    """A side condition was not proved."""


@rule("pr expect sum", 26)
def pointwise(goal: Goal) -> Attempts:
    """This is also the inequalities of Markov, Chebyshev and Chernoff, and the union bound for few events."""
    found = linear_in(goal.statement, lambda atom: _range_of(atom) is not None)
    for over in dict.fromkeys(filter(None, map(_range_of, found))):
        kinds = {atom.op for atom in found}
        is_two_sided = all(operators(side) for side in goal.statement.args) or {ZERO, ONE} & set(
            goal.statement.args
        )
        has_values = any(map(runs_over_values, found))
        is_union_bound = kinds >= {"pr", "sum"} and not has_values
        is_apt = is_two_sided or has_values or kinds == {"expect"}
        if goal.statement.op != "lt" and not is_union_bound and is_apt:
            yield _Mean(goal, over).prove()


@rule("expect symbol", 6.5)
def from_a_pointwise_fact(goal: Goal) -> Attempts:
    """Where a fact relates the very variables whose means the goal compares, that comes before all else."""
    meanings = {name: goal.context.meaning(name) for name in atoms(goal.statement)}
    named = {name: mean for name, mean in meanings.items() if mean is not None and mean.op == "expect"}
    claim = outside(goal.statement, named)
    means = linear_in(claim, lambda atom: atom.op == "expect")
    wanted = {atom for mean in means for atom in atoms(mean.args[0]) if atom.sources}
    if claim.op == "lt" or len(wanted) < 2:
        return
    facts = (fact for fact in goal.context.by_statement if fact.op in RELATIONS and fact.sources)
    if any(wanted <= atoms(fact).keys() for fact in facts) or _has_an_instance(goal, means):
        equations = [goal.side(eq(name, mean)) for name, mean in named.items()]
        proof = _Mean(goal.at(claim), means[0].data).prove()
        yield goal.close(proof, *equations) if named else proof


def _has_an_instance(goal: Goal, means: list[Term]) -> bool:
    """Whether a fact for every outcome and index has the arguments of two means, at some index."""
    sides = {mean.args[0] for mean in means}
    surely = (fact.args[0] for fact in goal.context.by_statement if fact.op == "always" and len(sides) == 2)
    indices = [s() for s in goal.statement.symbols if not s.arity and s.sort is Sort.NUMBER]
    general = (fact for fact in surely if fact.op == "forall")
    return any(sides <= set(body_at(fact, index).subterms()) for fact in general for index in indices)


@rule("expect", 20.2, forward=True)
def in_known_means(goal: Goal) -> Attempts:
    """The mean of a combination of terms whose own means the goal has. It need not look inside them."""
    means = operators(goal.statement, "expect") if goal.statement.op in RELATIONS else {}
    for mean in means:
        random = (atom for atom in atoms(mean.args[0]) if is_random(mean.data, atom))
        inner = {atom: mean.with_args(atom) for atom in random if atom.sort is Sort.NUMBER}
        is_apt = len(inner) > 1 and any(map(operators, inner)) and goal.first_time("known means", mean)
        if is_apt and {*map(fingerprint, inner.values())} <= {
            *map(fingerprint, (*means, *goal.view.known_atoms("expect")))
        }:
            yield _Mean(goal.at(eq(mean, outside(mean.args[0], inner))), mean.data).prove()


@rule("sum", 7.5)
def from_a_termwise_fact(goal: Goal) -> Attempts:
    """Likewise where a fact for each index has all the terms of the sums, and some of them are sums too."""
    sums = linear_in(goal.statement, lambda atom: atom.op == "sum")
    if len(sums) < 2 or len({total.args[0] for total in sums}) > 1 or goal.statement.op != "le":
        return
    index, _, _ = goal.inside(sums[0])
    wanted = {atom for total in sums for atom in operators(body_at(total, index()))}
    for fact in (fact for fact in goal.context.by_statement if fact.op == "forall" and wanted):
        each = body_at(fact, index())
        if wanted <= atoms(each.args[1] if each.op == "implies" else each).keys():
            yield _Sum(goal, sums[0]).prove()
            return


@rule("sum", 19)
def termwise(goal: Goal) -> Attempts:
    found = linear_in(goal.statement, lambda atom: atom.op == "sum")
    if (
        len({atom.args[0] for atom in found}) == 1
        and not _is_a_row(goal, found)
        and (goal.guesses > 1 or not _counts_a_part(goal, found))
        and not operators(goal.statement, "pr")
        and (len(found) > 1 or not operators(goal.statement, "prod"))
    ):
        yield _Sum(goal, found[0]).prove()


def from_each(goal: Goal, example: Term, each: Theorem) -> Theorem | None:
    """The goal, from its relation for each term or at each outcome, as the example is a sum or a mean."""
    linear = _Sum(goal, example) if example.op == "sum" else _Mean(goal, example.data)
    return linear.prove(each)


def as_one_sum(goal: Goal, term: Term, example: Term) -> Theorem | None:
    """That a sum over the domain of the example exists and equals the term, which is linear in such sums."""
    try:
        return _Sum(goal, example).lifted(term)[1]
    except _Missing:
        return None


@rule("sum", 18.7, safe=False)
def against_a_known_sum(goal: Goal) -> Attempts:
    """Where a fact bounds another sum over the same set, it may be enough to compare the two."""
    sums = operators(goal.statement, "sum")
    if len(sums) != 1 or goal.statement.op == "eq":
        return
    ((total, signs),) = sums.items()
    for fact in reversed(goal.context.facts):
        for other, direction in (
            operators(fact.statement, "sum").items() if fact.statement.op in ("le", "lt") else ()
        ):
            if other != total and other.args[0] == total.args[0] and direction == signs:
                yield goal.via(other <= total if signs == LARGER else total <= other, fact, cost=1)


def _counts_a_part(goal: Goal, sums: list[Term]) -> bool:
    """Whether it says that some share of the events occur, which is not to say that each does."""
    least, total = goal.statement.args
    is_count = goal.statement.op != "eq" and sums == [total] and total.args[1].op == "indicator"
    return is_count and bool(least.symbols) and fingerprint(least) != fingerprint(count_of(total.args[0]))


def _is_a_row(goal: Goal, sums: list[Term]) -> bool:
    """Whether the goal sets one sum, with an outer index in its means, equal to a single term."""
    indices = {fact.statement.args[0] for fact in goal.context.local if fact.statement.op == "member"}
    means = [part for part in sums[0].subterms() if part.op == "expect" and part.loose]
    return (
        len(sums) == 1
        and goal.statement.op == "eq"
        and any(i.symbols <= m.symbols for i in indices for m in means)
    )


@rule("sum", 24)
def one_summand(goal: Goal) -> Attempts:
    """A sum of terms that are not negative is at least its term at an index of which the goal speaks."""
    for atom, signs in operators(goal.statement, "sum").items():
        others = [
            other
            for other in atoms(goal.statement)
            if other != atom and (other.op != "sum" or other.args[0] != atom.args[0])
        ]
        arguments = dict.fromkeys(arg for other in others for arg in _arguments(other))
        is_explicit = not any(symbol.arity for symbol in atom.symbols)
        if atom.args[0].op == "range" and is_explicit and len(operators(goal.statement)) == 1:
            arguments = {atom.args[0].args[0]: None}
        members = [a for a in arguments if signs == LARGER and goal.side(member(a, atom.args[0]))]
        for value in members[:1]:
            law = axiom("sum_term", I=atom.args[0], f=family(atom), a=value)
            signed = goal.prove(law.statement.args[0].args[0].args[1])
            lemma = signed and goal.use(law, signed)
            yield lemma and goal.via(outside(goal.statement, {atom: lemma.statement.args[0]}), lemma)


@rule("symbol at", 4.6)
def term_of_a_named_sum(goal: Goal) -> Attempts:
    """A weight is at most the total that a definition or a fact gives the weights."""
    meanings = (
        goal.context.meaning(name) for name, signs in atoms(goal.statement).items() if signs == LARGER
    )
    stated = (fact.args[0] for fact in goal.context.by_statement if fact.op in RELATIONS)
    for total in (*meanings, *(stated if goal.guesses else ())):
        if total is not None and total.op == "sum" and total.args[1].op in ("symbol", "at"):
            index, body, _ = goal.inside(total)
            for atom in atoms(goal.statement):
                if (value := matched(body, index(), atom)) is not None:
                    law = axiom("sum_term", I=total.args[0], f=family(total), a=value)
                    met = goal.prove(law.statement.args[0])
                    yield met and kernel.modus_ponens(law, met)


@rule("sum", 14.9)
def more_terms(goal: Goal) -> Attempts:
    """A sum over a larger set, of terms that are not negative, is at least as large."""
    sums = operators(goal.statement, "sum")
    for smaller, larger in permutations(sums, 2):
        if (
            (sums[smaller], sums[larger]) == (SMALLER, LARGER)
            and smaller.args[0] != larger.args[0]
            and (smaller.args[0].op == "range") <= (larger.args[0].op != "symbol")
        ):
            law = axiom("sum_subset", I=smaller.args[0], J=larger.args[0], f=family(larger))
            met = goal.prove(law.statement.args[0])
            for exists, lemma in [parts(kernel.modus_ponens(law, met))] if met else ():
                if "sum" in operators_in(smaller.args[1]):  # each level is as much work again
                    goal.note_progress()
                fewer = goal.at(goal.statement, goal.context.knowing(exists))
                yield fewer.via(outside(goal.statement, {larger: lemma.statement.args[0]}), lemma)


def _arguments(term: Term) -> list[Term]:
    calls = (part for part in term.subterms() if part.op in ("symbol", "at"))
    return [arg for call in calls for arg in call.args if arg.op == "symbol" and not arg.args]


def _range_of(term: Term) -> Sources | None:
    """The sources over which the term is a mean, or a sum of means."""
    if term.op == "sum":
        inner = linear_in(term.args[1], lambda atom: _range_of(atom) is not None)
        return _range_of(inner[0]) if inner else None
    return term.data if term.op in ("pr", "expect") else None


class _Linear(ABC):
    """An operator T with T[x + y] = T[x] + T[y] and T[cx] = cT[x], that keeps the order."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal

    @abstractmethod
    def is_instance(self, term: Term) -> bool: ...

    @abstractmethod
    def instance(self, atom: Term) -> tuple[Term, Theorem]: ...

    @abstractmethod
    def constant(self, value: Term) -> tuple[Term, Theorem]: ...

    @abstractmethod
    def law(self, name: str, x: Term, y: Term) -> Theorem:
        """T[x + y], T[x·y] for a constant x, T[x] = T[y] or T[x] ≤ T[y]: add, scale, equal or compare."""

    @abstractmethod
    def stands_for(self, x: Term, value: Term) -> Term:
        """That T[x] exists and has this value."""

    @abstractmethod
    def everywhere(self, theorem: Theorem) -> Theorem: ...

    @abstractmethod
    def inner(self) -> Context: ...

    def prove(self, each: Theorem | None = None) -> Theorem | None:
        claim = self.goal.statement
        try:
            (x, left), (y, right) = map(self.lifted, claim.args)
        except _Missing:
            return None
        compared = self._from(each) if each else self.compared(claim.with_args(x, y))
        return by_logic(claim, [*compared, left, right]) if compared else None

    def compared(self, relation: Term) -> list[Theorem]:
        """What gives the relation between T[x] and T[y], if it holds between x and y."""
        each = self.goal.prove(relation, self.inner())
        return self._from(each) if each else []

    def _from(self, each: Theorem) -> list[Theorem]:
        relation = each.statement
        return [
            self.law("equal" if relation.op == "eq" else "compare", *relation.args),
            self.everywhere(each),
        ]

    def lifted(self, term: Term) -> tuple[Term, Theorem]:
        """An x such that the term is T[x], and the proof of that."""
        if self.is_instance(term):
            return self.instance(term)
        if not linear_in(term, self.is_instance):
            if not self.may_hold(term):
                raise _Missing
            return self.constant(term)
        if term.op == "add":
            (x, first), (y, second) = map(self.lifted, term.args)
            premises = [self.law("add", x, y), first, second]
            return x + y, by_outline(self.stands_for(x + y, term), premises, term.args)
        if term.op == "sub":
            (x, first), (y, second) = map(self.lifted, term.args)
            premises = [first, second, self.law("scale", -ONE, y), self.law("add", x, -ONE * y)]
            return self._respelled(x - y, term, x + -ONE * y, premises, [], [x, y, *term.args])
        return self._scaled(term)

    def _scaled(self, term: Term) -> tuple[Term, Theorem]:
        position = 0 if linear_in(term.args[0], self.is_instance) else 1
        part, other = term.args[position], term.args[-1 - position]
        factor = {"neg": -ONE, "mul": other, "div": 1 / other}[term.op]
        self.require_constant(factor)
        needs = [self.need(ne(other, 0))] if term.op == "div" and not integer_literal(other) else []
        x, theorem = self.lifted(part)
        natural = term.with_args(*(x if k == position else arg for k, arg in enumerate(term.args)))
        premises = [theorem, self.law("scale", factor, x)]
        return self._respelled(natural, term, factor * x, premises, needs, [x, *term.args])

    def _respelled(
        self, x: Term, value: Term, y: Term, about_y: list[Theorem], needs: list[Theorem], leaves: list[Term]
    ) -> tuple[Term, Theorem]:
        """That T[x] is the value, from the same for a y that is x by algebra."""
        same = self.everywhere(by_outline(eq(x, y), needs, leaves))
        premises = [*about_y, *needs, same, self.law("respell", x, y)]
        return x, by_outline(self.stands_for(x, value), premises, leaves)

    def may_hold(self, constant: Term) -> bool:
        """An operator in it would have to bound every single term, and seldom does."""
        named = [
            meaning
            for atom in atoms(constant)
            if not is_frozen(atom) and (meaning := self.goal.context.meaning(atom)) is not None
        ]
        found = [
            atom for term in (constant, *([] if self.goal.guesses else named)) for atom in operators(term)
        ]
        return all(
            atom.op == "sup" or (self.goal.guesses > 1 and not self.is_instance(atom)) for atom in found
        )

    def require_constant(self, term: Term) -> None:
        return

    def need(self, condition: Term) -> Theorem:
        if (theorem := self.goal.side(condition)) is None:
            raise _Missing
        return theorem


class _Mean(_Linear):
    def __init__(self, goal: Goal, over: Sources) -> None:
        super().__init__(goal)
        self.over = over

    def is_instance(self, term: Term) -> bool:
        return _range_of(term) == self.over

    def instance(self, atom: Term) -> tuple[Term, Theorem]:
        if atom.op == "pr":
            return node("indicator", atom.args[0]), axiom_over("expect_indicator", self.over, A=atom.args[0])
        if atom.op == "expect":
            exists = self.need(node("integrable", atom.args[0], over=self.over))
            return atom.args[0], by_logic(self.stands_for(atom.args[0], atom), [exists])
        domain = atom.args[0]
        self.require_constant(domain)
        finite = self.need(node("finite", domain))
        index, body, context = self.goal.inside(atom)
        x, each = _Mean(self.goal.at(body, context), self.over).lifted(body)
        total, mean = bind("sum", index, domain, x), Template((index,), expect(x, self.over))
        premises = [
            *(kernel.generalise(kernel.regroup(part, each), index, domain) for part in each.statement.args),
            axiom_over("expect_sum", self.over, I=domain, X=family(total)),
            axiom("finite_summable", I=domain, f=mean),
            axiom("sum_equal", I=domain, f=mean, g=family(atom)),
        ]
        return total, by_logic(self.stands_for(total, atom), [finite, *premises])

    def compared(self, relation: Term) -> list[Theorem]:
        """It is enough that the relation holds with probability 1."""
        if (certain := certainty(self.goal, relation, self.over)) is None:
            return super().compared(relation)
        (x, y), event = relation.args, event_of(certain)
        if (each := self.goal.prove(event >> relation, self.inner())) is None:
            return []
        law = almost_equal if relation.op == "eq" else almost_monotone
        return [law(self.over, A=event, X=x, Y=y), self.everywhere(each), certain]

    def constant(self, value: Term) -> tuple[Term, Theorem]:
        self.require_constant(value)
        return value, axiom_over("expect_constant", self.over, a=value)

    def require_constant(self, term: Term) -> None:
        if is_random(self.over, term):
            raise _Missing

    def law(self, name: str, x: Term, y: Term) -> Theorem:
        if name == "scale":
            return axiom_over("expect_scale", self.over, a=x, X=y)
        axioms = {"add": "expect_add", "compare": "expect_monotone"}
        return axiom_over(axioms.get(name, "expect_equal"), self.over, X=x, Y=y)

    def stands_for(self, x: Term, value: Term) -> Term:
        return node("integrable", x, over=self.over) & eq(expect(x, self.over), value)

    def everywhere(self, theorem: Theorem) -> Theorem:
        return kernel.at_every_outcome(theorem, self.over)

    def inner(self) -> Context:
        return self.goal.context.at_every_outcome(self.over)


class _Sum(_Linear):
    def __init__(self, goal: Goal, example: Term) -> None:
        super().__init__(goal)
        self.domain, self._example = example.args[0], example
        self.index, _, self._context = goal.inside(example)

    def is_instance(self, term: Term) -> bool:
        return term.op == "sum" and term.args[0] == self.domain

    def instance(self, atom: Term) -> tuple[Term, Theorem]:
        x = body_at(atom, self.index())
        return x, by_logic(self.stands_for(x, atom), [self.need(Term("summable", atom.args))])

    def compared(self, relation: Term) -> list[Theorem]:
        """A strict inequality needs a term."""
        if relation.op != "lt":
            return super().compared(relation)
        law = strictly_smaller(I=self.domain, f=self._of(relation.args[0]), g=self._of(relation.args[1]))
        has_terms = self.goal.side(law.statement.args[0].args[0])
        each = has_terms and self.goal.prove(relation, self.inner())
        return [law, has_terms, self.everywhere(each)] if has_terms and each else []

    def constant(self, value: Term) -> tuple[Term, Theorem]:
        if value == ZERO:
            x, theorem = self.instance(self._example)
            premises = [theorem, self.law("scale", ZERO, x)]
            return self._respelled(ZERO, ZERO, ZERO * x, premises, [], [x])
        size = node("card", self.domain)
        x = _share(value, count_of(self.domain))
        premises = [
            self.need(node("finite", self.domain) & eq(size * x, value)),
            axiom("sum_constant", I=self.domain, a=x),
            axiom("finite_summable", I=self.domain, f=self._of(x)),
        ]
        return x, by_logic(self.stands_for(x, value), premises)

    def law(self, name: str, x: Term, y: Term) -> Theorem:
        if name == "scale":
            return axiom("sum_scale", I=self.domain, a=x, f=self._of(y))
        if name == "respell":
            x, y = y, x
        return axiom(
            f"sum_{'equal' if name == 'respell' else name}", I=self.domain, f=self._of(x), g=self._of(y)
        )

    def _respelled(
        self, x: Term, value: Term, y: Term, about_y: list[Theorem], needs: list[Theorem], leaves: list[Term]
    ) -> tuple[Term, Theorem]:
        mirrored = self.everywhere(by_outline(eq(y, x), needs, leaves))
        return super()._respelled(x, value, y, [*about_y, mirrored], needs, leaves)

    def stands_for(self, x: Term, value: Term) -> Term:
        return bind("summable", self.index, self.domain, x) & eq(
            bind("sum", self.index, self.domain, x), value
        )

    def everywhere(self, theorem: Theorem) -> Theorem:
        return kernel.generalise(theorem, self.index, self.domain)

    def inner(self) -> Context:
        return self._context

    def _of(self, x: Term) -> Template:
        return Template((self.index,), x)


def _share(value: Term, count: Term) -> Term:
    """value/count, cancelled if the count is a factor. Then nothing is divided by a count that may be 0."""
    parts = factors(value)
    if count in parts:
        parts.remove(count)
        return product(parts)
    return value / count
