"""The phrases of which a statement is made, and what each means. The catalogues have their wording.

A phrase's slots hold exactly what is printed, so what it means can be worked out from them alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pac_sym.latex import relation_parts
from pac_sym.latex.expansion import expanded
from pac_sym.latex.operators import Shape, shaped, space_shape
from pac_sym.shapes import replace
from pac_sym.terms import (
    REALS,
    TRUE,
    Symbol,
    Term,
    bind,
    body_at,
    conjunction,
    eq,
    forall,
    is_integer,
    lift,
    member,
    node,
    pr,
)


@dataclass(frozen=True)
class Phrase:
    key: str
    slots: tuple[Any, ...]  # phrases, formulas, names of functions, the author's words, or tuples of these


Said = Phrase | Term
_I, _A, _B, _S = (Symbol("\0" + name) for name in "iabs")  # no name that can be typed has this character


def phrase(key: str, *slots: Any) -> Phrase:
    return Phrase(key, tuple(tuple(slot) if isinstance(slot, list) else slot for slot in slots))


def parts_of(said: object) -> Iterator[Said]:
    """It, and every phrase and formula in it."""
    if isinstance(said, Phrase | Term):
        yield said
    for slot in said.slots if isinstance(said, Phrase) else said if isinstance(said, tuple | list) else ():
        yield from parts_of(slot)


def phrases_in(said: object, *keys: str) -> list[Phrase]:
    return [part for part in parts_of(said) if isinstance(part, Phrase) and part.key in keys]


def meaning(said: Said) -> Term:
    return said if isinstance(said, Term) else PHRASES[said.key](*said.slots)


def named(subject: Term) -> Term:
    """n, for n itself and for n ≥ 2."""
    parts = relation_parts(subject)
    return parts[0] if parts else subject


def _every(parts: Sequence[Said]) -> Term:
    return conjunction(map(meaning, parts))


def _is(subjects: Sequence[Any], noun: Phrase) -> Term:
    """A subject may say more of itself: let n ≥ 2 be an integer."""
    facts = []
    for subject in subjects:
        said = subject if isinstance(subject, Symbol) else meaning(subject)
        if isinstance(said, Term) and relation_parts(said):
            facts.append(said)
            said = named(said)
        facts.append(NOUNS[noun.key](said, *noun.slots))
    return conjunction(facts)


def _quantified(op: str, ranges: Sequence[Term], claim: Term) -> Term:
    """A range is written u, u ∈ ℝᵈ, h ∈ H or s > 0."""
    for written in reversed(ranges):
        name, domain = named(written), REALS
        if written.op == "member":
            domain = REALS if space_shape(written.args[1]) else written.args[1]
        elif written != name:
            claim = written >> claim if op == "forall" else written & claim
        claim = bind(op, name.data, domain, claim)
    return claim


def _run(first: Term, last: Term) -> Term:
    """The family X₁, …, X_m."""
    ends: set[tuple[Term, Term]] = set()

    def general(ours: Term, theirs: Term) -> Term:
        if ours.op == "pair":
            return ours.with_args(*map(general, ours.args, theirs.args))
        indices = list(zip(ours.args, theirs.args, strict=True))
        ends.update(pair for pair in indices if pair[0] != pair[1])
        return theirs.with_args(*(low if low == high else _I() for low, high in indices))

    body = general(first, last)
    ((low, high),) = ends
    return bind("tuple", _I, node("range", low, high), body)


def _each(family: Term, claim: Callable[[Term], Term]) -> Term:
    return forall(_I, family.args[0], claim(body_at(family, _I())))


def _independent(family: Term) -> Term:
    return node("independent", *family.args)


def _is_fair_sign(sign: Term) -> Term:
    return (eq(sign, -1) | eq(sign, 1)) & eq(pr(eq(sign, 1)), lift(1) / 2)


def _distribution(name: Symbol, support: Term, is_positive: bool = False) -> Term:
    weight = name(_I()) if name.arity else node("at", name(), _I())
    signs = forall(_I, support, weight > 0 if is_positive else weight >= 0)
    return signs & eq(bind("sum", _I, support, weight), 1)


def _convex(whole: Term, shape: Shape) -> Term:
    between = expanded(member(_S() * shaped(_A(), shape) + (1 - _S()) * shaped(_B(), shape), whole))
    return forall(_A, whole, forall(_B, whole, forall(_S, REALS, ((_S() >= 0) & (_S() <= 1)) >> between)))


def _alike(names: Sequence[Term], last: Term) -> Term:
    """a, b > 0"""
    subject = last.args[0].args[1] if last.op == "and" else named(last)
    return conjunction([*(replace(last, {subject: name}) for name in names), last])


# What it is to be each of these. The first argument is the subject.
NOUNS: dict[str, Callable[..., Term]] = {
    "integer": is_integer,
    "natural": lambda n: is_integer(n) & (n >= 0),
    "positive_integer": lambda n: is_integer(n) & (n >= 1),
    **dict.fromkeys(("set", "class", "random"), lambda _: TRUE),
    **dict.fromkeys(("finite_set", "finite_class"), lambda whole: node("finite", whole)),
    **dict.fromkeys(
        ("nonempty_set", "nonempty_class"), lambda whole: node("finite", whole) & (node("card", whole) >= 1)
    ),
    **dict.fromkeys(("countable_set", "countable_class"), lambda whole: node("countable", whole)),
    **dict.fromkeys(("set_with", "class_with"), lambda whole, witness: member(witness, whole)),
    "convex_set": _convex,
    "distribution": _distribution,
    "positive_distribution": lambda name, support: _distribution(name, support, is_positive=True),
    "independent": _independent,
    "iid": lambda family, point: _independent(family) & _each(family, lambda x: node("same_law", x, point)),
    "signs": lambda family: _independent(family) & _each(family, _is_fair_sign),
}
RANDOM_NOUNS = ("random", "independent", "iid", "signs")

PHRASES: dict[str, Callable[..., Term]] = {
    **dict.fromkeys(("let", "suppose", "suppose_also", "define", "and", "and_apart", "and_further"), _every),
    **dict.fromkeys(("be", "is", "are"), _is),
    **dict.fromkeys(
        ("for_all", "for_all_first"), lambda ranges, x: _quantified("forall", ranges, meaning(x))
    ),
    "for_all_with": lambda ranges, condition, claim: _quantified("forall", ranges, condition >> claim),
    "exists": lambda written, claim: _quantified("exists", [written], meaning(claim)),
    "for_distributions": lambda name, support, claim: forall(
        name, REALS, _distribution(name, support) >> meaning(claim)
    ),
    "if": lambda condition, claim: meaning(condition) >> meaning(claim),
    "or": lambda first, second: meaning(first) | meaning(second),
    "with_probability": lambda least, event: pr(meaning(event)) >= least,
    "independent_of": lambda first, second: node("independent_of", first, second),
    "same_law": lambda first, second: node("same_law", first, second),
    "run": _run,
    "alike": _alike,
    **dict.fromkeys(("displayed", "each"), meaning),
    # The author's words are not checked, and so count for nothing.
    **dict.fromkeys(("noted", "led"), lambda claim, _: meaning(claim)),
}
