"""Lemmas on the sizes of finite sets."""

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.library.lemma import axiom, lemma
from pac_sym.library.logic import by_logic, family
from pac_sym.terms import REALS, Sort, Symbol, Term, bind, iff, member, ne, node, open_binder, variable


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


@lemma("a set with a member has size at least 1")
def nonempty_size() -> Theorem:
    a, i, collection = variable("a"), Symbol("i"), Symbol("I", Sort.SET)()
    rest = bind("setof", i, collection, ne(i(), a))
    premises = [axiom("remove_one", J=rest), axiom("size", I=rest), same_set_as_itself(rest)]
    goal = (node("finite", collection) & member(a, collection)) >> (node("card", collection) >= 1)
    return kernel.arithmetic(goal, premises)
