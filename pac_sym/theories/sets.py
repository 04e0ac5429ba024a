"""Lemmas on the sizes of finite sets."""

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.terms import (
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    bind,
    eq,
    exists,
    iff,
    member,
    ne,
    node,
    open_binder,
    variable,
)
from pac_sym.theories.lemma import axiom, lemma
from pac_sym.theories.logic import at_value, by_logic, family


def same_set_as_itself(collection: Term) -> Theorem:
    meaning = axiom("same_set", I=collection, J=collection)
    element, _ = open_binder(meaning.statement.args[1])
    inside = member(element(), collection)
    each = kernel.generalise(by_logic(iff(inside, inside)), element, REALS)
    return by_logic(meaning.statement.args[0], [meaning, each])


def described_subset(collection: Term, described: Term) -> Theorem:
    """⊢ B = {x ∈ A: φ} → B ⊆ A"""
    domain = described.args[0]
    equality = axiom("same_set", I=collection, J=described)
    equal, same_members = equality.statement.args
    element, _ = open_binder(same_members)
    members = by_logic(same_members, [equality, kernel.assume(equal)])
    premises = [
        kernel.specialise(members, element()),
        axiom("comprehension", a=element(), I=domain, P=family(described)),
        kernel.assume(member(element(), collection)),
    ]
    each = kernel.generalise(by_logic(member(element(), domain), premises), element, collection)
    meaning = axiom("subset", I=collection, J=domain)
    return kernel.discharge(equal, by_logic(meaning.statement.args[0], [meaning, each]))


@lemma("equal sets have one size")
def same_size() -> Theorem:
    first, second, x = Symbol("I", Sort.SET)(), Symbol("J", Sort.SET)(), Symbol("i")
    equality = axiom("same_set", I=first, J=second)
    equal, same_members = equality.statement.args
    members = kernel.specialise(by_logic(same_members, [equality, kernel.assume(equal)]), x())
    steps = []
    for part, whole in (first, second), (second, first):
        inside = by_logic(member(x(), whole), [members, kernel.assume(member(x(), part))])
        steps += [kernel.generalise(inside, x, part), axiom("subset", I=part, J=whole)]
        steps.append(axiom("subset_size", I=part, J=whole))
    sizes = node("finite", first) & eq(node("card", first), node("card", second))
    each = kernel.discharge(equal, kernel.arithmetic(node("finite", second) >> sizes, steps))
    return by_logic((equal & node("finite", second)) >> sizes, [each])


@lemma("a set with a member has size at least 1")
def nonempty_size() -> Theorem:
    a, i, collection = variable("a"), Symbol("i"), Symbol("I", Sort.SET)()
    rest = bind("setof", i, collection, ne(i(), a))
    premises = [axiom("remove_one", J=rest), axiom("size", I=rest), same_set_as_itself(rest)]
    goal = (node("finite", collection) & member(a, collection)) >> (node("card", collection) >= 1)
    return kernel.arithmetic(goal, premises)


@lemma("a set of size at least 1 has a member")
def has_a_member() -> Theorem:
    i, collection, nothing = Symbol("i"), Symbol("I", Sort.SET)(), node("range", 1, 0)
    inhabited = exists(i, collection, TRUE)
    absurd = [kernel.assume(~inhabited), kernel.assume(member(i(), collection)), at_value(inhabited, i())]
    steps = [
        kernel.discharge(
            ~inhabited, kernel.generalise(by_logic(member(i(), nothing), absurd), i, collection)
        ),
        *(axiom(name, J=nothing) for name in ("subset", "subset_size")),
        *(axiom(name, a=1, b=0) for name in ("range_finite", "range_size")),
    ]
    return kernel.arithmetic((node("card", collection) >= 1) >> inhabited, steps)
