"""Means and sums as linear operators that keep the order."""

from __future__ import annotations

from abc import ABC, abstractmethod

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.goal import Goal
from pac_sym.search.operators import count_of, is_frozen, linear_in, operators
from pac_sym.search.rules.certainties import certainty
from pac_sym.shapes import (
    atoms,
    factors,
    is_random,
    product,
)
from pac_sym.terms import (
    ONE,
    ZERO,
    Sources,
    Template,
    Term,
    bind,
    body_at,
    eq,
    expect,
    integer_literal,
    ne,
    node,
)
from pac_sym.theories.almost_sure import event_of
from pac_sym.theories.finite_sums import strictly_smaller
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, by_logic, family
from pac_sym.theories.means import almost_equal, almost_monotone
from pac_sym.theories.rewriting import by_outline


class MissingCondition(Exception):
    """A side condition was not proved."""


def range_of(term: Term) -> Sources | None:
    """The sources over which the term is a mean, or a sum of means."""
    if term.op == "sum":
        inner = linear_in(term.args[1], lambda atom: range_of(atom) is not None)
        return range_of(inner[0]) if inner else None
    return term.data if term.op in ("pr", "expect") else None


class Linear(ABC):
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
        except MissingCondition:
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
                raise MissingCondition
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
            raise MissingCondition
        return theorem


class Mean(Linear):
    def __init__(self, goal: Goal, over: Sources) -> None:
        super().__init__(goal)
        self.over = over

    def is_instance(self, term: Term) -> bool:
        return range_of(term) == self.over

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
        x, each = Mean(self.goal.at(body, context), self.over).lifted(body)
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
            raise MissingCondition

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


class Termwise(Linear):
    """A sum or an integral. Its law for equal terms has the known one on the left."""

    def _respelled(
        self, x: Term, value: Term, y: Term, about_y: list[Theorem], needs: list[Theorem], leaves: list[Term]
    ) -> tuple[Term, Theorem]:
        mirrored = self.everywhere(by_outline(eq(y, x), needs, leaves))
        return super()._respelled(x, value, y, [*about_y, mirrored], needs, leaves)


class Sum(Termwise):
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
