"""What is worth knowing about an atom at once, and takes no search."""

from functools import lru_cache

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.shapes import offset_of, shifted
from pac_sym.terms import INTEGERS, Term, eq, is_integer
from pac_sym.theories.domains import membership
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, by_logic, family, here
from pac_sym.theories.rewriting import by_outline
from pac_sym.theories.sets import described_subset, nonempty_size, same_set_as_itself


def basic_facts(atom: Term, context: Context) -> list[Theorem]:
    facts = list(_about(atom))
    if atom.op == "member" and atom.args[1].op == "range":
        facts += context.integer_gaps
        if atom not in context.by_statement and atom.args[0].op == "symbol" and not atom.args[0].args:
            facts += _past_the_end(atom.args[0], atom.args[1].args[1])
    if atom.op == "at" and (name := context.unfolding(atom.args[0])) and name.statement.args[1].op == "tuple":
        entry = atom.with_args(name.statement.args[1], atom.args[1])
        (law,) = _about(entry)
        read = law.statement.args[0] >> eq(atom, law.statement.args[1].args[1])
        facts.append(by_logic(read, [name, law, kernel.congruence(atom, entry)]))
    if atom.op == "card":
        members = [known for known in context.by_statement if known.op == "member"]
        facts += [_nonempty(known) for known in members if known.args[1] == atom.args[0]][:1]
    if atom.op == "countable":
        inclusions = [known for known in context.by_statement if known.op == "subset"]
        facts += [_countable_part(*known.args) for known in inclusions if known.args[0] == atom.args[0]]
    return facts


@lru_cache(maxsize=1_000)
def _past_the_end(index: Term, last: Term) -> tuple[Theorem, ...]:
    """An index beyond a range is the next integer, or later. The equation serves congruence."""
    base, offset = offset_of(last)
    gap, following = axiom("integer_gap", a=last, b=index), shifted(base, offset + 1)
    claim = gap.statement.args[0] >> (eq(index, following) | (following < index))
    return by_outline(claim, [gap], [index, *([] if base is None else [base])]), *_closure(last)


def _countable_part(part: Term, whole: Term) -> Theorem:
    return axiom("subset_countable", I=part, J=whole)


def _within_its_domain(described: Term) -> Theorem:
    return kernel.modus_ponens(described_subset(described, described), same_set_as_itself(described))


@lru_cache(maxsize=1_000)
def _nonempty(membership: Term) -> Theorem:
    return nonempty_size(a=membership.args[0], I=membership.args[1])


@lru_cache(maxsize=5_000)
def _about(atom: Term) -> tuple[Theorem, ...]:
    match atom.op, atom.args:
        case "always", _:
            return (here(atom),)
        case "pr", (event,):
            return (axiom_over("pr_range", atom.data, A=event),)
        case "expect", (Term(op="indicator", args=(event,)),):
            return (axiom_over("expect_indicator", atom.data, A=event),)
        case "pr_given", (event, condition):
            return (axiom_over("conditional", atom.data, A=event, B=condition),)
        case "member", (element, collection):
            is_whole = collection.op == "range" or (
                collection.op == "setof" and collection.args[0] == INTEGERS
            )
            return *membership(element, collection), *(_closure(element) if is_whole else ())
        case "subset" | "same_set", (left, right):
            if atom.op == "same_set" and left == right:
                return (same_set_as_itself(left),)
            return (
                (axiom(atom.op, I=left, J=right),)
                if "setof" not in (left.op, right.op) or atom.op == "subset"
                else ()
            )
        case "finite", (collection,) if collection.op == "range":
            return (axiom("range_finite", a=collection.args[0], b=collection.args[1]),)
        case "finite", (collection,) if collection.op == "setof":
            return _within_its_domain(collection), axiom("subset_size", I=collection, J=collection.args[0])
        case "card", (collection,) if collection.op == "range":
            return (axiom("range_size", a=collection.args[0], b=collection.args[1]),)
        case "card", (collection,):
            return (axiom("size", I=collection),)
        case "countable", (collection,) if collection == INTEGERS:
            return (axiom("integers_countable"),)
        case "countable", (collection,) if collection.op == "setof":
            whole = collection.args[0]
            return (
                _within_its_domain(collection),
                _countable_part(collection, whole),
                axiom("finite_countable", I=collection),
            )
        case "countable", (collection,):
            return (axiom("finite_countable", I=collection),)
        case "at", (Term(op="tuple", args=(domain, _)) as values, index):
            return (axiom("tuple_entry", I=domain, f=family(values), a=index),)
        case "summable", (domain, _):
            return (axiom("finite_summable", I=domain, f=family(atom)),)
        case "bounded_above", (domain, _):
            return (axiom("finite_bounded", I=domain, f=family(atom)),)
    return ()


def _closure(index: Term) -> list[Theorem]:
    """That t − 1 is an integer if t is, so that a fact about each index can be used at it."""
    if index.op not in ("add", "sub", "mul"):
        return []
    first, second = index.args
    law = axiom("integer_closure", a=first, b=second)
    return [by_logic(law.statement.args[0] >> is_integer(index), [law]), *_closure(first), *_closure(second)]
