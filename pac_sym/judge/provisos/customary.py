"""What a customary name stands for where the text does not define it: x̄, Hₙ, ℜ(H), KL, TV and H(½, ½).

The formula is always the usual one. The step only supplies the range and the points.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import add

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import for_all, symbols_of
from pac_sym.judge.provisos.parts import Part, guess, may_be_a_sign, named_by, parts_of, whole_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import spelling_of
from pac_sym.reading.formulas.opaque import opaque_name
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import fingerprint
from pac_sym.terms import (
    ONE,
    ZERO,
    Sort,
    Symbol,
    Term,
    bind,
    eq,
    fresh,
    log,
    node,
    open_binder,
    pr,
)

_VARIATIONS = ("d_TV", "TV", "D_TV", "d_tv", "delta_TV")
_DIVERGENCES = ("KL", "D_KL", "d_KL")


def of_names(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    yield from _harmonic_numbers(step, known)
    yield from _complexities(step, parts, known)
    yield from _distances(step, parts, known)
    yield from _entropies(step, known)
    yield from _bits(step, known)


def _meaning(name: Term, value: Term, words: str) -> Fact:
    said = eq(name, value)
    return replace(guess(Part(said).throughout(said), words), said=said, head=name)


def _harmonic_numbers(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """An Hₙ with no definition, beside a sum of reciprocals, a logarithm or another such."""
    parts, spoken_of = list(step.claim.subterms()), named_by(known)
    if not any(p.op == "log" or (p.op == "div" and p.args[1].op == "bound") for p in parts):
        return
    for name in (p for p in parts if p.op == "symbol" and not p.loose and p.data not in spoken_of):
        spelling, i = spelling_of(name.data.name), fresh("i", name.symbols)
        if spelling is None or spelling.base != "H" or spelling.accent or name.sort is not Sort.NUMBER:
            continue
        ends = name.args if name.style == "subscript" else [Symbol(end)() for end in spelling.subscripts]
        if len(ends) == 1 and ends[0].symbols <= step.claim.symbols:
            total = bind("sum", i, node("range", ONE, ends[0]), 1 / i())
            yield _meaning(name, total, f"{to_text(name)} is a harmonic number")


def _complexities(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    """ℜ(H), beside the mean of a supremum over H with random signs. Not if the text scales it otherwise."""
    means = [p.term for p in parts if p.term.op == "expect" and not p.binders]
    for name in dict.fromkeys(p.term for p in parts if _may_be_a_complexity(p.term) and not p.binders):
        stated = [
            f.said.args[1]
            for f in known
            if f.is_hypothesis and f.head is not None and f.head.data == name.data
        ]
        values = (value for mean in means for value in _usual_complexities(mean, name.args[0], step))
        for value in islice(values, 1):
            if all(fingerprint(_scale(each)) == fingerprint(_scale(value)) for each in stated):
                yield _meaning(name, value, f"{to_text(name)} is the Rademacher complexity")


def _may_be_a_complexity(term: Term) -> bool:
    is_of_a_name = term.op == "symbol" and [arg.op for arg in term.args] == ["symbol"]
    return is_of_a_name and spelling_for(term.data.name).base in ("R", "Rad")


def _usual_complexities(mean: Term, name: Term, step: Obligation) -> Iterator[Term]:
    for part in parts_of(Part(mean.args[0]), step.claim.symbols):
        if part.term.op != "sum" or len(part.binders) != 1 or part.term.args[0].op != "range":
            continue
        (member, functions), indices = part.binders[0], part.term.args[0]
        index, body = open_binder(part.term, step.claim.symbols | {member})
        signs = {x for x in body.subterms() if x.op == "symbol" and may_be_a_sign(x.data)}
        values = {x for x in body.subterms() if x.op == "at" and x.args[0] == member()}
        if to_text(functions) == to_text(name) and len(signs) == len(values) == 1 and indices.args[0] == ONE:
            total = bind("sum", index, indices, signs.pop() * values.pop())
            yield mean.with_args(bind("sup", member, functions, 1 / indices.args[1] * total))


def _scale(value: Term) -> Term:
    """What stands around the sum, as 2/n and |·| do, with the sum as −1."""
    if value.op == "sum":
        return -ONE
    if value.op in ("expect", "sup"):
        return _scale(value.args[-1])
    return value.with_args(*map(_scale, value.args)) if value.args else value


def _distances(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    """KL(p‖q) and TV(p, q), beside a sum or an integral that has the values of p and of q."""
    defined = {fact.head.data for fact in known if fact.head is not None}
    calls = (p.term for p in parts if p.term.op == "symbol" and len(p.term.args) == 2 and not p.binders)
    for call in dict.fromkeys(call for call in calls if call.data not in defined):
        name = opaque_name(call) or call.data.name
        if name not in (*_VARIATIONS, *_DIVERGENCES):
            continue
        for total in (p.term for p in parts if p.term.op in ("sum", "integral") and not p.binders):
            point, body = open_binder(total, step.claim.symbols)
            p, q = (_value_in(body, law, point) for law in call.args)
            if p is not None and q is not None:
                if name in _VARIATIONS:
                    value = bind(total.op, point, total.args[0], node("abs", p - q)) / 2
                else:
                    value = bind(total.op, point, total.args[0], p * _logarithm(step, p / q))
                meaning = "total variation distance" if name in _VARIATIONS else "Kullback–Leibler divergence"
                yield _meaning(call, value, f"{symbol_text(name)} is the {meaning}")
                break


def _value_in(body: Term, law: Term, point: Symbol) -> Term | None:
    law = whole_of(law)

    def is_value(x: Term) -> bool:
        is_named = law.op == x.op == "symbol" and x.data.name == law.data.name and x.args == (point(),)
        return is_named or (x.op == "at" and x.args == (law, point()))

    return next(filter(is_value, body.subterms()), None)


def _logarithm(step: Obligation, value: Term) -> Term:
    """Spelled as those of the step are, so that it has their base."""
    return log(value).styled(next((part.style for part in step.claim.subterms() if part.op == "log"), ""))


def _entropies(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """H of numbers that add up to 1. Beside no logarithm it is in bits."""
    calls = [p for p in step.claim.subterms() if p.op == "symbol" and p.data.name == "H" and len(p.args) > 1]
    has_logarithm = any(part.op == "log" for part in step.claim.subterms())
    for call in dict.fromkeys(call for call in calls if call.data not in named_by(known)):
        if fingerprint(reduce(add, call.args)) == fingerprint(ONE):
            value = -reduce(add, (p * _logarithm(step, p) for p in call.args if p != ZERO))
            text = f"{symbol_text('H')} is the entropy" + " in bits" * (not has_logarithm)
            yield _meaning(call, value if has_logarithm else value / log(2), text)


def _bits(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """Pr[Xᵢ], of an Xᵢ that is a number here, is the chance that it is 1."""
    events = {s for s in symbols_of(fact.said for fact in known) if s.sort is Sort.TRUTH and s.sources}
    for bit in sorted((s for s in step.claim.symbols if s.sort is Sort.NUMBER and s.arity < 2), key=repr):
        if (event := replace(bit, sort=Sort.TRUTH)) in events:
            indices = [fresh("i", step.claim.symbols)][: bit.arity]
            name, value = (s(*(i() for i in indices), style="subscript" * s.arity) for s in (event, bit))
            said = for_all(indices, [], eq(pr(eq(value, 1)), pr(name)))
            yield guess(said, f"the event {to_text(name)} is that {to_text(value)} = 1")


def sample_means(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    """An x̄ that has no definition, beside a sum of the xᵢ, is their mean."""
    bars = {s: plain for s in step.claim.symbols if (plain := _unbarred(s)) is not None}
    if not bars:
        return []
    defined = symbols_of(
        f.said for f in known if f.kind != "result" and (f.head is not None or f.is_hypothesis)
    )
    found: dict[Symbol, list[Term]] = {}
    for part in parts_of(Part(step.claim), step.claim.symbols):
        term, domains = part.term, {index(): domain for index, domain in part.binders}
        if term.op != "symbol" or len(term.args) != 1 or (domain := domains.get(term.args[0])) is None:
            continue
        for bar in (s for s in bars if bars[s] == term.data.name and s.sources == term.sources):
            if domain.op == "range" and domain.args[0] == ONE and domain.symbols <= step.claim.symbols:
                mean = bind("sum", term.args[0].data, domain, term) / domain.args[1]
                found.setdefault(bar, []).append(eq(bar(), mean))
    return [
        Fact(Part(said).throughout(said), "convention", said, guesses=(to_text(said),))
        for bar, (said, *others) in found.items()
        if bar not in defined and set(others) <= {said} and not step.scope.declaration(bar.name).is_free
    ]


def _unbarred(symbol: Symbol) -> str | None:
    spelling = spelling_of(symbol.name)
    is_barred = spelling is not None and spelling.accent == "bar" and not symbol.arity
    return replace(spelling, accent="").name if spelling and is_barred else None
