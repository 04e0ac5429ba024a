"""An earlier relation, applied to other arguments, at each index of a sum, or under a mean.

The text does not say that it holds there, so that is a need.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pac_sym.elaborate.facts import Fact, in_order
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import (
    RELATIONS,
    arguments_in,
    for_all,
    has_opaque,
    is_numerical_range,
    is_probabilistic,
    is_usual_range,
    matching,
    size,
)
from pac_sym.judge.provisos.parts import Part, distinct, guess, parts_of, whole_of
from pac_sym.judge.provisos.vectors import Substitution, plain_vectors
from pac_sym.latex import to_text
from pac_sym.shapes import atoms, fingerprint, is_numeric, offset_of, replace
from pac_sym.terms import ZERO, Sort, Symbol, Term, TermError, is_variable, node

MEANS = ("pr", "pr_given", "expect")
_INDICES = tuple("ijkt")
_LEAST_MEAN, _MAX_CITED, _MAX_EARLIER = 6, 3, 40  # nodes, and statements


def cited(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    parts = list(dict.fromkeys(parts_of(Part(step.claim), step.claim.symbols)))
    theorems = [fact for fact in known if fact.kind == "theorem"]
    theorems += (fact for fact in step.scope.lapsed if fact.is_hypothesis and fact.head is None)
    theorems += (fact for fact in step.cited if not fact.is_hypothesis)
    theorems.sort(key=lambda fact: (fact not in step.cited, -(fact.line or 0), fact.text))
    own = {link.claim for link in (*step.chain, step) if link}
    earlier = [f for f in reversed(known) if f.line and f.said not in own and own.isdisjoint(f.links)]
    found: list[Fact] = []
    with suppress(TermError):
        for fact in (fact for fact in step.scope.by_induction if fact.said.op in RELATIONS):
            found += _of_smaller_cases(fact, parts)
        for fact in (fact for fact in theorems if fact.said.op in RELATIONS):
            found += _of_a_mean(step, fact, parts)
        stated = in_order({*theorems, *(fact for fact in step.scope.citable if fact.kind == "theorem")})
        for fact in (fact for fact in stated if fact.said.op in RELATIONS):
            found += _of_named_quantities(step, fact, parts)
        for fact in (fact for fact in earlier[:_MAX_EARLIER] if _is_a_tail_bound(fact)):
            found += _of_a_mean(step, fact, parts)
        for fact in (
            fact for fact in earlier[:_MAX_EARLIER] if fact.said.op in RELATIONS and fact.may_hold_always
        ):
            found += _of_the_same_terms(step, fact, parts)
    return distinct(found)[:_MAX_CITED]


def at_every_index(step: Obligation, facts: Sequence[Fact]) -> list[Fact]:
    """A usual range or a starting value that has a free index, which the step does not have."""
    found = []
    for fact in (f for f in facts if f.is_setting and f.line and not f.variables and f.may_hold_always):
        is_start = fact.head is not None and not fact.said.args[1].symbols
        indices = [s for s in arguments_in(fact.said) if s.name in _INDICES]
        are_general = all(not step.scope.declaration(s.name).is_particular for s in indices)
        are_general &= fact.kind != "claim" or fact.parameters.issuperset(indices)
        if (
            (is_start or is_usual_range(fact.said))
            and are_general
            and not step.claim.symbols.issuperset(indices)
        ):
            said, letters = for_all(indices, fact.conditions, fact.said), ", ".join(s.name for s in indices)
            found.append(
                guess(
                    Part(said).throughout(said),
                    f"line {fact.line} holds for every {letters}: {fact.text}",
                    fact,
                )
            )
    return found[-_MAX_CITED:]


def _of_smaller_cases(fact: Fact, parts: Sequence[Part]) -> Iterator[Fact]:
    """What is being proved by induction, where the step has its terms at n − 1 for n."""
    names = frozenset(filter(is_variable, fact.said.symbols))
    for pattern in (atom for atom in _compound(fact.said) if atom.op == "symbol"):
        for part in (part for part in parts if not part.binders):
            changed = _changed(matching(pattern, part.term, names) or {})
            shifts = {old: offset_of(new) for old, new in changed.items()}
            if shifts and all(base == old and shift < 0 for old, (base, shift) in shifts.items()):
                said = replace(fact.said, changed)
                yield guess(part.throughout(said), f"the induction supposes {to_text(said)}")


def _of_a_mean(step: Obligation, fact: Fact, parts: Sequence[Part]) -> Iterator[Fact]:
    """What a theorem or a definition says of a mean, for the variables that the step has in that mean."""
    names = frozenset(s for s in fact.said.symbols if not s.arity and s.sort is Sort.NUMBER)
    for pattern in (side for side in fact.said.args if side.op in MEANS and size(side) >= _LEAST_MEAN):
        for part in parts:
            values = matching(
                pattern, _weakened(part.term) if _weakened(pattern) == pattern else part.term, names
            )
            if values is None or any(bool(s.sources) != bool(v.sources) for s, v in values.items()):
                continue
            changed = _changed(values | _namesakes(names - values.keys(), parts))
            if changed or fingerprint(fact.said) != fingerprint(step.claim):
                text = f"the hypotheses of line {fact.line} hold here{_with(changed)}"
                yield guess(part.throughout(_instance(fact, changed)), text, fact)


def _is_a_tail_bound(fact: Fact) -> bool:
    """One with a parameter on both sides is meant to be used for other variables too."""
    small, large = fact.said.args if fact.said.op == "le" and fact.kind == "claim" else (ZERO, ZERO)
    return small.op == "pr" and large.op == "exp" and any(map(is_variable, small.symbols & large.symbols))


def _weakened(mean: Term) -> Term:
    """Pr[X ≤ t] for Pr[X < t]."""
    event = mean.args[0] if mean.op == "pr" else mean
    return mean.with_args(node("le", *event.args)) if event.op == "lt" else mean


def _of_named_quantities(step: Obligation, fact: Fact, parts: Sequence[Part]) -> Iterator[Fact]:
    """What a theorem says of TV(p, q) and KL(p‖q), for the arguments at which the step has both."""
    calls = _compound(fact.said)
    if len(calls) < 2 or any(call.op != "symbol" or call.args != calls[0].args for call in calls):
        return
    if not all(whole_of(arg).op == "symbol" and not whole_of(arg).args for arg in calls[0].args):
        return
    written = {part.term for part in parts}
    for part in (part for part in parts if part.term.data == calls[0].data and part.term != calls[0]):
        moved = {call: call.with_args(*part.term.args) for call in calls}
        if written.issuperset(moved.values()):
            words = f"the hypotheses of line {fact.line} hold here, at other arguments"
            yield guess(part.throughout(_instance(fact, moved)), words, fact)


def _of_the_same_terms(step: Obligation, fact: Fact, parts: Sequence[Part]) -> Iterator[Fact]:
    """An instance all of whose functions, sums and means the step has.

    Only an argument that is on both sides may take other values: f(x*) = 0 says nothing of another point.
    """
    left, right = (side.symbols for side in fact.said.args)
    arguments = {
        *arguments_in(fact.said),
        *(a.data for x in _compound(fact.said) for a in x.args if a.sources),
    }
    vectors = left & right & plain_vectors(fact.said)
    names = frozenset(s for s in left & right & arguments if not s.arity)
    written = {part.term for part in parts}
    for pattern in sorted(_compound(fact.said), key=size)[-2:]:
        for part in parts:
            at_vectors = Substitution(vectors)
            if (values := matching(pattern, part.term, names | _indices(fact, part))) is not None:
                changed = _changed(values)
                instance, words = _instance(fact, changed), _with(changed)
            elif vectors and not fact.conditions and at_vectors.fits(pattern, part.term):
                instance, words = at_vectors.of(fact.said), f", at another {at_vectors.letters}"
            else:
                continue
            core = instance.args[1] if instance.op == "implies" else instance
            is_under_a_mean = bool(part.term.sources) and is_probabilistic(step.claim)
            is_new = (
                core != fact.said or not part.term.symbols.isdisjoint(dict(part.binders)) or is_under_a_mean
            )
            is_new = is_new and (core != fact.said or fingerprint(core) != fingerprint(step.claim))
            if is_new and written.issuperset(_compound(core)):
                indices = [to_text(index()) for index, _ in part.binders if index in part.term.symbols]
                reach = [*(f" for every {index}" for index in indices), " at every outcome" * is_under_a_mean]
                text = f"line {fact.line} holds{''.join(reach)}{words}: {fact.text}"
                yield guess(part.throughout(instance), text, fact)


def _compound(statement: Term) -> list[Term]:
    return [atom for atom in atoms(statement) if atom.args and atom.op != "card"]


def _indices(fact: Fact, part: Part) -> frozenset[Symbol]:
    """The h of a claim about one h, where the step sums over h."""
    return fact.said.symbols.intersection(index for index, _ in part.binders)


def _instance(fact: Fact, changed: dict[Term, Term]) -> Term:
    instance = replace(fact.said, changed)
    ranges = [
        f.said
        for f in in_order(fact.setting)
        if is_numerical_range(f.said) and replace(f.said, changed) != f.said
    ]
    for condition in filter(is_numeric, (*fact.conditions, *ranges)):
        instance = replace(condition, changed) >> instance
    return instance


def _changed(values: dict[Symbol, Term]) -> dict[Term, Term]:
    return {s(): value for s, value in sorted(values.items(), key=repr) if value != s()}


def _with(changed: dict[Term, Term]) -> str:
    pairs = (
        (to_text(old), "another term" if has_opaque(new) else to_text(new)) for old, new in changed.items()
    )
    places = [f"{new} for {old}" for old, new in pairs if new != old]
    return f", with {', '.join(places)}" if places else ""


def _namesakes(names: frozenset[Symbol], parts: Sequence[Part]) -> dict[Symbol, Term]:
    """σᵢ for σ, if the step has the one and not the other."""
    fixed = [
        p for part in parts for p in part.term.subterms() if p.op == "symbol" and not (p.sources or p.loose)
    ]
    return {
        name: part
        for name in names
        for part in fixed
        if part.data.name == name.name and not name.sources and name() not in fixed
    }
