"""Lemmas on suprema."""

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import (
    TRUE,
    Sort,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    eq,
    exists,
    forall,
    member,
    node,
    open_binder,
    variable,
)
from pac_sym.theories.lemma import axiom, deduce, lemma
from pac_sym.theories.logic import by_logic, exists_as_forall

a, b, i = map(variable, "abi")
f, members = Symbol("f", arity=1), Symbol("I", Sort.SET)()
_TOP, _INHABITED = bind("sup", i.data, members, f(i)), exists(i.data, members, TRUE)


def from_example(example: Theorem, each: Theorem) -> Theorem:
    """∃x ∈ A: φ(x) and ∀x ∈ A: φ(x) → ψ  ⟹  ψ, for a ψ without x."""
    index, step = open_binder(each.statement, [s for h in each.hypotheses for s in h.symbols])
    domain, goal = each.statement.args[0], step.args[1]
    premises = [kernel.specialise(each, index()), assume(member(index(), domain)), assume(~goal)]
    none = kernel.generalise(by_logic(~body_at(example.statement, index()), premises), index, domain)
    return by_logic(goal, [kernel.discharge(~goal, none), example, exists_as_forall(example.statement)])


def _for_any_member(theorem: Theorem) -> Theorem:
    """a ∈ I ⊢ ψ  ⟹  I ≠ ∅ ⊢ ψ"""
    return from_example(
        assume(_INHABITED), kernel.generalise(kernel.discharge(TRUE, theorem), a.data, members)
    )


@lemma("a supremum is the least upper bound")
def least_bound() -> Theorem:
    below = forall(i.data, members, f(i) <= b)
    least = by_logic(below >> (_TOP <= b), [axiom("sup_least"), assume(member(a, members))])
    return by_logic(
        (_INHABITED & below) >> (_TOP <= b), [kernel.discharge(_INHABITED, _for_any_member(least))]
    )


@lemma("numbers with an upper bound have a supremum")
def bounded_by() -> Theorem:
    below = forall(i.data, members, f(i) <= b)
    claim = bind("bounded_above", i.data, members, f(i)) & (_TOP <= b)
    least = by_logic(below >> claim, [axiom("sup_least"), assume(member(a, members))])
    return by_logic((_INHABITED & below) >> claim, [kernel.discharge(_INHABITED, _for_any_member(least))])


@lemma("finitely many numbers have a largest")
def attained() -> Theorem:
    """Otherwise 1/(sup − f) would be bounded, which would keep f a fixed distance below its supremum."""
    given = node("finite", members) & _INHABITED
    goal = exists(i.data, members, eq(f(i), _TOP))
    duality = exists_as_forall(goal)
    never = duality.statement.args[1].args[0]
    nearness = Template((i.data,), 1 / (_TOP - f(i)))
    nearest = bind("sup", i.data, members, nearness.body)

    def at(x: Term) -> list[Theorem]:
        bounds = [axiom("finite_bounded"), axiom("sup_upper", a=x)]
        bounds += [axiom("finite_bounded", f=nearness), axiom("sup_upper", f=nearness, a=x)]
        return [*bounds, assume(given), assume(member(x, members)), kernel.specialise(assume(never), x)]

    each = kernel.generalise(deduce(f(b) <= _TOP - 1 / nearest, at(b)), b.data, members)
    absurd = deduce(~TRUE, [*at(a), each, axiom("sup_least", b=_TOP - 1 / nearest)])
    refuted = kernel.discharge(
        _INHABITED, kernel.discharge(given, kernel.discharge(never, _for_any_member(absurd)))
    )
    return by_logic(given >> goal, [refuted, duality])
