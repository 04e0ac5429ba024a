"""What a row of a calculation takes for granted where the text gives no range: signs and memberships."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations

from pac_sym import shapes
from pac_sym.elaborate.arrays.names import factors_of
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import (
    RELATIONS,
    has_op,
    has_opaque,
    has_opaque_head,
    is_bound,
    is_numerical_range,
    matching,
    name_of,
    symbols_of,
)
from pac_sym.judge.provisos.densities import LAW_LETTERS
from pac_sym.judge.provisos.parts import (
    Part,
    Proviso,
    guesses,
    may_be_a_sign,
    named_by,
    parts_of,
    signs_in,
    whole_of,
)
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import spelling_of
from pac_sym.reading.formulas.opaque import atom_kind, is_unsaid_range
from pac_sym.search.polynomials import TooLarge, polynomial
from pac_sym.shapes import atoms, is_parameter
from pac_sym.terms import (
    ONE,
    REALS,
    ZERO,
    Sort,
    Symbol,
    Term,
    bind,
    conjuncts,
    eq,
    forall,
    fresh,
    integer_literal,
    member,
    open_binder,
)
from pac_sym.theories.domains import start_of

_MAX_SIGNS, _MAX_MEMBERS = 8, 4
_LAWS = (*LAW_LETTERS, "Q")
_LABELS = ("y", "Y", "l")
_SIGN_SENSITIVE = ("abs", "sup", "max", "min", "sqrt")


def of_rows(step: Obligation, facts: Sequence[Fact], known: Sequence[Fact]) -> list[Fact]:
    """`facts` bear on the step, and `known` are all that are in force."""
    if is_bound(step.claim) or step.claim.op not in (*RELATIONS, "forall") or step.arrow:
        return []
    parts = list(parts_of(Part(step.claim), step.claim.symbols | symbols_of(f.statement for f in facts)))
    labels = [*_labels(parts, known), *_vanishing_labels(step, parts, known)]
    signed = {s for s in symbols_of(said for said, _ in labels) if s.arity}.union(signs_in(step.claim))
    found = (
        *[each for each in _signs(step, parts, facts, known) if signed.isdisjoint(each[0].symbols)][
            :_MAX_SIGNS
        ],
        *[*dict(_memberships(step, parts, facts)).items()][:_MAX_MEMBERS],
        *labels,
        *_choices(step, parts),
        *_weights(step, parts, known),
        *_definitions(step, known),
        *_minimisers(step, parts, known),
        *_conjugates(parts, known),
    )
    return guesses(found)


def _definitions(step: Obligation, known: Sequence[Fact]) -> Iterator[Proviso]:
    """An equivalence of two formulas for the step's names is often their definition, in two forms."""
    for fact in known:
        sides = fact.said.args if fact.said.op == "iff" else ()
        names = [side.args[0] for side in sides if side.op == "eq" and side.args[0].op in ("symbol", "at")]
        if len(set(names).intersection(step.claim.subterms())) == 2:
            yield Part(sides[0]).throughout(sides[0]), f"the equations of line {fact.line} hold"


def _minimisers(step: Obligation, parts: list[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """An ĥ of which no formula speaks does no worse under R̂ than the other hypotheses in the row."""
    calls = [p.term for p in parts if p.term.op == "symbol" and len(p.term.args) == 1 and not p.binders]
    spoken_of = named_by([fact for fact in known if fact.said.op != "member"])
    for best, other in permutations(dict.fromkeys(calls), 2) if step.is_later_link else ():
        (point,) = best.args
        is_apt = best.data == other.data and point.op == "symbol" and point.data not in spoken_of
        if is_apt and step.claim.op == "le" and _has_hat(best) and _has_hat(point) > _has_hat(other.args[0]):
            h = fresh("h", step.claim.symbols)
            said = forall(h, REALS, best <= best.with_args(h()))
            yield Part(said).throughout(said), f"{to_text(point)} minimises {symbol_text(best.data.name)}"


def _has_hat(term: Term) -> bool:
    spelling = spelling_of(term.data.name) if term.op == "symbol" else None
    return spelling is not None and spelling.accent in ("hat", "tilde")


def _conjugates(parts: list[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """A p-th root times a q-th root, where no formula ties p to q, has the exponents of Hölder."""
    for pair in dict.fromkeys(tuple(_roots(part.term)) for part in parts if part.term.op == "mul"):
        if len(set(pair)) == len(pair) == 2:
            p, q = pair
            if not any({p.data, q.data} <= fact.said.symbols for fact in known if fact.is_hypothesis):
                said = eq(1 / p + 1 / q, 1) & (p > 1) & (q > 1)
                yield said, f"{to_text(p)} and {to_text(q)} are conjugate exponents"


def _roots(term: Term) -> Iterator[Term]:
    for power in (factor for factor in factors_of(term) if factor.op == "pow"):
        exponent = power.args[1]
        if exponent.op == "div" and exponent.args[0] == ONE:
            degree = exponent.args[1]
            if degree.op == "symbol" and is_parameter(degree):
                yield degree


def _signs(
    step: Obligation, parts: list[Part], facts: Sequence[Fact], known: Sequence[Fact]
) -> list[Proviso]:
    ranged = symbols_of(fact.said for fact in (*known, *facts) if _gives_a_sign(fact))
    stated = symbols_of(f.said for f in (*known, *facts) if _gives_a_sign(f) and f.kind != "convention")
    defined = {name_of(fact.head) for fact in known if fact.head is not None}
    found: dict[Term, str] = {}
    for part in _wanted_positive(step.claim, parts, facts):
        term, indices = part.term, {index for index, _ in part.binders}
        shown = {atom.data for atom in atoms(term) if atom.op == "symbol"}
        names = shown - indices  # the sign of 1 − i/n also turns on how far i runs
        names.update(*(d.symbols - indices for i, d in part.binders if i in shown and d.op == "range"))
        declarations = [step.scope.declaration(name.name) for name in names]
        is_free = any(each.is_free or each.is_arbitrary for each in declarations)
        is_plain = all(atom.op == "symbol" for atom in atoms(term)) and step.variables.isdisjoint(
            term.symbols
        )
        is_unranged = (
            is_plain and bool(names - (ranged if term.op == "symbol" else stated) - defined) and not is_free
        )
        if is_unranged and not _is_restated(step.claim, term):
            words = "its factors that have no range are positive"
            found[part.throughout(term > 0)] = words if has_opaque(term) else to_text(term > 0)
    return list(found.items())


def _gives_a_sign(fact: Fact) -> bool:
    """Positive terms could contradict that their sum is 0, and no short search would show it."""
    said = fact.said
    if said.op == "forall" and fact.kind == "convention":
        return True
    is_vanishing = said.op in RELATIONS and said.args[1] == ZERO and fact.kind != "result"
    return is_vanishing or (fact.kind not in ("written", "result") and is_numerical_range(said))


def _wanted_positive(claim: Term, parts: list[Part], facts: Sequence[Fact]) -> Iterator[Part]:
    """What the laws of logarithms and powers ask for, and then what multiplies the sides of an inequality."""
    for part in parts:
        term = part.term
        if term.op == "log" or (term.op == "pow" and _is_real_power(claim, part)):
            yield from (Part(factor, part.binders) for factor in _factors(term.args[0]))
        is_in_series = any(start_of(d) is not None and i in term.symbols for i, d in part.binders)
        if term.op == "pow" and is_in_series:  # the ratio of a geometric series is below 1
            base = term.args[0]
            if base.op == "sub" and base.args[0] == ONE:
                yield Part(base.args[1])
            elif 1 - base in claim.subterms():
                yield Part(1 - base)
    if claim.op == "eq" and not has_op(claim, _SIGN_SENSITIVE):
        return
    products = [part for part in parts if part.term.op in ("mul", "div", "sqrt")]
    shared = claim.args[0].symbols & claim.args[-1].symbols
    for part in products:
        names = (factor for factor in _factors(part.term) if factor.op == "symbol")
        yield from (
            Part(x, part.binders)
            for x in names
            if x.data in shared and (x.args or not x.sources) and not may_be_a_sign(x.data)
        )
    for part in parts if claim.op != "eq" else ():  # a divisor such as 1 − γ, and a factor such as 1 − ηm
        term = part.term
        if term.op == "div":
            yield from (Part(x, part.binders) for x in _factors(term.args[1]) if x.op == "sub")
        elif term.op == "prod":
            index, body = open_binder(term, claim.symbols.union(index for index, _ in part.binders))
            binders = (*part.binders, (index, term.args[0]))
            yield from (Part(x, binders) for x in _factors(body) if x.op in ("add", "sub"))
    meanings = [f.said.args[1] for f in facts if f.head in atoms(claim) and f.said.op == "eq"]
    for part in (*parts, *(Part(atom) for meaning in meanings for atom in atoms(meaning))):
        if part.term.op == "symbol" and part.term.sort is Sort.NUMBER:
            yield from [part] * (not part.term.args and not part.term.sources)


def _is_real_power(claim: Term, power: Part) -> bool:
    """A power with the index of a sum as its exponent obeys its laws at any base, if the sum is finite."""
    exponent = power.term.args[1]
    indices = {index for index, _ in power.binders}
    is_counted = bool(exponent.symbols) and exponent.symbols <= indices
    is_in_series = any(start_of(domain) is not None for _, domain in power.binders)
    return integer_literal(exponent) is None and (claim.op != "eq" or not is_counted or is_in_series)


def _factors(term: Term) -> Iterator[Term]:
    if term.op in ("mul", "div", "max", "min"):
        for arg in term.args:
            yield from _factors(arg)
    elif term.op in ("pow", "sqrt"):
        yield from _factors(term.args[0])
    elif term.symbols and term.op not in ("exp", "abs", "neg"):
        yield term


def _is_restated(claim: Term, term: Term) -> bool:
    """Whether the two sides differ by a numerical multiple of the term."""
    with suppress(TooLarge):
        if claim.op in ("le", "lt"):
            gap, own = polynomial(claim.args[1] - claim.args[0]), polynomial(term)
            return gap.keys() == own.keys() and len({gap[key] / own[key] for key in own}) == 1
    return False


def _choices(step: Obligation, parts: list[Part]) -> Iterator[Proviso]:
    """That no more are chosen than there are, where an inequality has binomial coefficients."""
    for part in parts if step.claim.op != "eq" else ():
        if part.term.op == "binomial":
            whole, chosen = part.term.args
            domain = dict(part.binders).get(chosen.data)
            most = domain.args[1] if domain is not None and domain.op == "range" else chosen
            names = [x.data for x in (whole, most) if is_parameter(x) and x.op == "symbol"]
            is_given = any(
                x in dict(part.binders) or step.scope.declaration(x.name).is_arbitrary for x in names
            )
            if len(set(names)) == 2 and not is_given:
                yield most <= whole, to_text(most <= whole)


def _labels(parts: list[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """Two values that are both multiplied and asked to be equal, as in y·h(x) and y ≠ h(x), are ±1."""
    whole = parts[0].term
    tests = {frozenset(p.args) for p in whole.subterms() if p.op == "eq" and p is not whole}
    spoken_of = symbols_of(fact.said for fact in known if fact.said.op == "or")
    for part in (part for part in parts if part.term.op == "mul" and tests):
        index = {index(): Term("bound", (), k) for k, (index, _) in enumerate(reversed(part.binders))}
        values = [x for x in factors_of(part.term) if x.op in ("symbol", "at") and x.args]
        for pair in combinations(values, 2):
            if frozenset(shapes.replace(x, index) for x in pair) in tests:
                for x in (x for x in pair if not x.symbols - {*dict(part.binders)} <= spoken_of):
                    yield part.throughout(eq(x, -1) | eq(x, 1)), f"{to_text(x)} is −1 or 1"


def _vanishing_labels(step: Obligation, parts: list[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """A label yᵢ that multiplies a prediction on one side, and is gone on the other, is ±1."""
    lone = step.claim.args[0].symbols ^ step.claim.args[-1].symbols
    spoken_of = symbols_of(f.said for f in known if is_numerical_range(f.said) and f.said.op != "member")
    for part in parts:
        inside = (part.term, *(part.term.args if part.term.op == "symbol" else ()))
        products = (p for p in inside if p.op == "mul" and part.binders)
        for values in map(_unsigned_factors, products):
            for x in values if any(value.op == "at" for value in values) else ():
                is_label = x.op == "symbol" and len(x.args) == 1 and x.data.name.partition("_")[0] in _LABELS
                if is_label and x.data in lone - spoken_of:
                    words = f"{to_text(x.with_args(Symbol('i')()))} is −1 or 1"
                    yield part.throughout(eq(x, -1) | eq(x, 1)), words


def _unsigned_factors(term: Term) -> list[Term]:
    return [x for arg in term.args for x in _unsigned_factors(arg)] if term.op in ("mul", "neg") else [term]


def _weights(step: Obligation, parts: list[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """That p(x) or π(a | s) adds up to 1 over all its x or a."""
    spoken_of = symbols_of(
        f.said for f in known if f.is_hypothesis and (f.head is not None or has_op(f.said, ("sum",)))
    )
    for part in parts:
        term = part.term
        name, points = (term.args[0], term.args[1:]) if term.op == "at" else (term, term.args)
        spelling = spelling_of(name.data.name) if name.op == "symbol" and len(points) == 1 else None
        if spelling is None or spelling.base not in _LAWS or name.data in spoken_of:
            continue
        (point,), declaration = points, step.scope.declaration(name.data.name)
        is_conditional = has_opaque_head(point) and atom_kind(point.data) == "list" and len(point.args) > 1
        for place, (index, domain) in enumerate(part.binders):
            if (
                is_unsaid_range(domain)
                and index() == (point.args[0] if is_conditional else point)
                and not declaration.is_free
            ):
                total = eq(bind("sum", index, domain, term), 1)
                words = f"the weights {symbol_text(name.data.name)} add up to 1"
                yield Part(total, part.binders[:place]).throughout(total), words


def _memberships(step: Obligation, parts: list[Part], facts: Sequence[Fact]) -> Iterator[Proviso]:
    """That the point at which a function is written is one of those over which a supremum or a fact runs."""
    calls = [part for part in parts if part.term.op in ("symbol", "at") and part.term.args]
    domains = {part.term.args[0] for part in parts if part.term.op == "sup"}
    patterns = list(calls)
    for meaning in (f.said.args[1] for f in facts if f.head in atoms(step.claim) and f.said.op == "eq"):
        behind = list(parts_of(Part(meaning), step.claim.symbols | meaning.symbols))
        domains |= {part.term.args[0] for part in behind if part.term.op == "sup"}
        patterns += (part for part in behind if part.term.op in ("symbol", "at") and part.term.args)
    for said in (each for fact in facts for each in conjuncts(fact.said)):
        if said.op == "forall" and said.args[0].op == "symbol" and said.args[1].op in ("le", "lt"):
            domains.add(said.args[0])
            inside = parts_of(Part(said), step.claim.symbols | said.symbols)
            patterns += (part for part in inside if part.term.op in ("symbol", "at") and part.term.args)
    for inner in patterns:
        for index, domain in inner.binders:
            if domain not in domains or index not in inner.term.symbols or domain.op in ("setof", "reals"):
                continue
            variables = frozenset(each for each, _ in inner.binders)
            for other in (call for call in calls if domain not in dict(call.binders).values()):
                pattern, call = (x.with_args(*map(whole_of, x.args)) for x in (inner.term, other.term))
                if (value := (matching(pattern, call, variables) or {}).get(index)) is not None:
                    yield from _member(step, Part(value, other.binders), domain)


def _member(step: Obligation, point: Part, domain: Term) -> Iterator[Proviso]:
    symbols = [point.term.data] if point.term.op == "symbol" else point.term.symbols
    names = (step.scope.declaration(symbol.name) for symbol in symbols)
    if symbols and not any(each.is_arbitrary or each.has_caveat for each in names):
        statement = member(point.term, domain)
        words = "its supremum runs over the points at which the other terms are taken"
        yield point.throughout(statement), words if has_opaque(statement) else to_text(statement)
