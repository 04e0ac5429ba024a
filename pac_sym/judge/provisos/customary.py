"""What a customary name stands for where the text does not define it: x̄, Hₙ, ℜ(H), KL, TV and H(½, ½).

The formula is always the usual one. The step only supplies the range and the points.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import add

from pac_sym.elaborate.conventions import unbarred
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import RELATIONS, arguments_in, for_all, has_op, symbols_of
from pac_sym.judge.provisos.parts import Part, ghosts_in, guess, may_be_a_sign, named_by, parts_of, whole_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import spelling_of
from pac_sym.reading.formulas.opaque import COPIES, opaque_name
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import fingerprint
from pac_sym.terms import (
    ONE,
    ZERO,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    eq,
    exp,
    expect,
    forall,
    fresh,
    log,
    node,
    open_binder,
    pr,
    substitute,
)
from pac_sym.theories.logic import as_template

_VARIATIONS = ("d_TV", "TV", "D_TV", "d_tv", "delta_TV")
_BERNOULLI = ("Ber", "Bern", "Bernoulli")
_DIVERGENCES = ("KL", "D_KL", "d_KL")


def of_names(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    if step.claim.op not in (*RELATIONS, "forall") or step.arrow:
        return
    parts = list(parts_of(Part(step.claim), step.claim.symbols))
    yield from _harmonic_numbers(step, known)
    yield from _complexities(step, parts, known)
    yield from _distances(step, parts, known)
    yield from _entropies(step, known)
    yield from _generating_functions(step, known)
    yield from _bits(step, known)
    yield from _normalisers(step, parts, known)
    yield from _of_the_other_sample(step, known)
    yield from _optima(step, parts, known)
    yield from _divergences_of_laws(step)


def _meaning(name: Term, value: Term, words: str) -> Fact:
    said = eq(name, value)
    return replace(guess(Part(said).throughout(said), words), said=said, head=name)


def _harmonic_numbers(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """An Hₙ with no definition, in a chain that has a sum of reciprocals or a logarithm."""
    parts, spoken_of = list(step.claim.subterms()), named_by(known)
    chain = (part for link in (*step.chain, step) if link for part in link.claim.subterms())
    if not any(p.op == "log" or (p.op == "div" and p.args[1].op == "bound") for p in chain):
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
    defined = {fact.head.data for fact in known if fact.head is not None and fact.is_hypothesis}
    calls = (p.term for p in parts if p.term.op == "symbol" and len(p.term.args) == 2 and not p.binders)
    for call in dict.fromkeys(calls):
        name = opaque_name(call) or call.data.name
        if name not in (*_VARIATIONS, *_DIVERGENCES):
            continue
        meaning = "total variation distance" if name in _VARIATIONS else "Kullback–Leibler divergence"
        words = f"{symbol_text(name)} is the {meaning}"
        if step.claim.op == "le" and ZERO not in step.claim.args:
            yield guess(Part(call >= 0).throughout(call >= 0), words)
        for total in (p.term for p in parts if p.term.op in ("sum", "integral") and not p.binders):
            point, body = open_binder(total, step.claim.symbols)
            p, q = (_value_in(body, law, point) for law in call.args)
            if p is not None and q is not None and call.data not in defined:
                if name in _VARIATIONS:
                    value = bind(total.op, point, total.args[0], node("abs", p - q)) / 2
                else:
                    value = bind(total.op, point, total.args[0], p * _logarithm(step, p / q))
                yield _meaning(call, value, words)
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


def _generating_functions(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """M_X(s), of a random X."""
    for part in dict.fromkeys(parts_of(Part(step.claim), step.claim.symbols)):
        call = part.term
        if (
            call.op != "symbol"
            or (spelling := spelling_for(call.data.name)).base != "M"
            or call.data in named_by(known)
        ):
            continue
        named = [s() for s in step.claim.symbols if (s.name,) == spelling.subscripts and not s.arity]
        match *named, *call.args:
            case x, point if (
                x.sources and x.sort is Sort.NUMBER and not point.sources and has_op(step.claim, ("expect",))
            ):
                said = eq(call, expect(exp(point * x)))
                yield guess(
                    part.throughout(said), f"{symbol_text(call.data.name)} is a moment generating function"
                )


def _bits(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """Pr[Xᵢ], of an Xᵢ that is a number here, is the chance that it is 1."""
    events = {s for s in symbols_of(fact.said for fact in known) if s.sort is Sort.TRUTH and s.sources}
    for bit in sorted((s for s in step.claim.symbols if s.sort is Sort.NUMBER and s.arity < 2), key=repr):
        if (event := replace(bit, sort=Sort.TRUTH)) in events:
            indices = [fresh("i", step.claim.symbols)][: bit.arity]
            name, value = (s(*(i() for i in indices), style="subscript" * s.arity) for s in (event, bit))
            said = for_all(indices, [], eq(pr(eq(value, 1)), pr(name)))
            yield guess(said, f"the event {to_text(name)} is that {to_text(value)} = 1")


def _normalisers(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    """The W of pᵢ = wᵢ/W, if it has no formula, is the sum of the wᵢ."""
    named = {fact.head.data for fact in known if fact.head is not None}
    for fact in (f for f in known if f.head is not None and f.said.op == "eq" and f.said.args[1].op == "div"):
        share, (weight, total) = fact.said.args[0], fact.said.args[1].args
        indices = [x.data for x in share.args if x.data in weight.symbols - total.symbols and not x.args]
        is_apt = total.op == "symbol" and total.data.name[0].isupper() and total.data not in named
        if not is_apt or len(indices) != 1 or step.claim.symbols.isdisjoint({share.data, total.data}):
            continue
        sums = (part for each in (step.claim, *(f.said for f in reversed(known))) for part in each.subterms())
        found = (
            x.args[0]
            for x in sums
            if x.op == "sum" and x.style == indices[0].name and share.data in x.symbols
        )
        for domain in islice((domain for domain in found if not domain.loose), 1):
            said = eq(total, bind("sum", indices[0], domain, weight))
            statement = for_all(arguments_in(total), [], said)
            yield replace(
                _meaning(total, said.args[1], to_text(said)), statement=Part(said).throughout(statement)
            )
            shares = forall(indices[0], domain, share > 0) & eq(bind("sum", indices[0], domain, share), 1)
            yield guess(Part(shares).throughout(shares), f"the {to_text(share)} are a distribution")


def _of_the_other_sample(step: Obligation, known: Sequence[Fact]) -> Iterator[Fact]:
    """L̂_S′ is what L̂_S is, with z′ for z."""
    ghosts = {z: copy for copy, z in ghosts_in(step.claim).items()}
    for fact in (f for f in known if f.kind == "definition" and f.said.args[0] == f.head and ghosts):
        head, value = fact.said.args[0], fact.said.args[1]
        names = (
            s
            for s in step.claim.symbols
            if head.op == "symbol" and s.name == f"{head.data.name}Prime" and s.arity == head.data.arity
        )
        for name in (s for s in names if s not in named_by(known) and not value.symbols.isdisjoint(ghosts)):
            copies = {z: as_template(z, copy, "subscript") for z, copy in ghosts.items()}
            said = eq(name(*head.args), substitute(value, copies))
            yield guess(always(for_all(fact.variables, [], said)), to_text(said))


def _optima(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    """An f* or an f(x*) that is taken from another value of f is the least."""
    for part in (part for part in parts if part.term.op == "sub" and step.claim.op == "le"):
        value, best = part.term.args
        if value.op != "symbol" or value.data.name not in ("f", "F") or len(value.args) != 1:
            continue
        name = whole_of(best.args[0]) if best.data == value.data else best
        if name.op == "symbol" and not name.args and name.data not in named_by(known):
            spelling = spelling_for(name.data.name)
            if spelling.star and (name != best or spelling.base == value.data.name):
                words = f"{to_text(best)} is the least value of {symbol_text(value.data.name)}"
                yield guess(part.throughout(best <= value), words)


def _divergences_of_laws(step: Obligation) -> Iterator[Fact]:
    """Between two Bernoulli laws, and between the laws of two samples."""
    calls = (p for p in step.claim.subterms() if p.op == "symbol" and len(p.args) == 2 and not p.loose)
    for call in dict.fromkeys(p for p in calls if (opaque_name(p) or p.data.name) in _DIVERGENCES):
        first, second = call.args
        is_power = first.op == "pow" or opaque_name(first) == COPIES
        if (first.op, first.data) != (second.op, second.data):
            continue
        if is_power and (count := first.args[1]) == second.args[1]:
            said = eq(call, count * call.with_args(first.args[0], second.args[0]))
            yield guess(Part(said).throughout(said), "KL adds up over independent draws")
        elif first.op == "symbol" and first.data.name in _BERNOULLI and len(first.args) == 1:
            p, q = first.args[0], second.args[0]
            value = p * _logarithm(step, p / q) + (1 - p) * _logarithm(step, (1 - p) / (1 - q))
            yield _meaning(call, value, f"{first.data.name} is a Bernoulli law, and KL its divergence")


def sample_means(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    """An x̄ that has no definition, beside a sum of the xᵢ or after a list of them, is their mean."""
    bars = {s: plain for s in step.claim.symbols if (plain := unbarred(s)) is not None}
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
    lists = {s: fact.domain for fact in known if fact.domain is not None for s in fact.said.symbols}
    for bar in (s for s in bars if s not in found):
        member = replace(bar, name=bars[bar], arity=1)
        if (domain := lists.get(member)) is not None and domain.op == "range" and domain.args[0] == ONE:
            i = fresh("i", domain.symbols)
            found[bar] = [eq(bar(), bind("sum", i, domain, member(i(), style="subscript")) / domain.args[1])]
    return [
        Fact(Part(said).throughout(said), "convention", said, guesses=(to_text(said),))
        for bar, (said, *others) in found.items()
        if bar not in defined and set(others) <= {said} and not step.scope.declaration(bar.name).is_free
    ]
