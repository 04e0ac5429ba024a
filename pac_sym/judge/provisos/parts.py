"""What guesses are made from: the subterms of a step with the indices around them, and its variables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.shapes import is_bound, symbols_of
from pac_sym.latex.dimensions import dimension_of
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import factors
from pac_sym.terms import AT_A_POINT, BINDERS, Symbol, Term, always, forall, open_binder

Proviso = tuple[Term, str]  # a statement, and the same in words


def guess(statement: Term, words: str, source: Fact | None = None) -> Fact:
    return Fact(statement, "convention", statement, guesses=(words,), is_for_the_step=True, source=source)


def guesses(provisos: Iterable[Proviso]) -> list[Fact]:
    return [guess(statement, words) for statement, words in dict(provisos).items()]


def distinct(facts: Iterable[Fact]) -> list[Fact]:
    """The first that has each statement."""
    found: dict[Term, Fact] = {}
    for fact in facts:
        found.setdefault(fact.statement, fact)
    return list(found.values())


@dataclass(frozen=True, slots=True)
class Part:
    """A subterm, with the indices of the binders around it and their domains."""

    term: Term
    binders: tuple[tuple[Symbol, Term], ...] = ()

    def throughout(self, statement: Term) -> Term:
        for index, domain in reversed(self.binders):
            statement = forall(index, domain, statement) if index in statement.symbols else statement
        return always(statement) if statement.sources else statement


def parts_of(part: Part, taken: frozenset[Symbol]) -> Iterator[Part]:
    yield part
    term = part.term
    if term.op in BINDERS and term.op not in AT_A_POINT:
        index, body = open_binder(term, taken)
        yield from parts_of(Part(body, (*part.binders, (index, term.args[0]))), taken | {index})
    elif term.op not in (*BINDERS, "symbol", "at", "pr", "pr_given", "indicator"):
        for arg in term.args:
            yield from parts_of(Part(arg, part.binders), taken)


def opened(
    term: Term, in_use: frozenset[Symbol], outer: tuple[Symbol, ...] = ()
) -> Iterator[tuple[Term, tuple[Symbol, ...]]]:
    """Each part, with the names that were given to the variables bound around it."""
    yield term, outer
    if term.op in BINDERS:
        value, body = open_binder(term, in_use.union(outer))
        yield from opened(body, in_use, (*outer, value))
    else:
        for arg in term.args:
            yield from opened(arg, in_use, outer)


def whole_of(term: Term) -> Term:
    """The v of a vector that is given by its coordinates (vⱼ)ⱼ."""
    entry = term.args[1] if term.op == "tuple" else term
    return entry.args[0] if entry is not term and entry.op == "at" and not entry.args[0].loose else term


def variables_in(term: Term) -> list[Term]:
    """The random names with their arguments, outside any Pr or E."""
    if not term.sources:
        return []
    if term.op == "symbol" and term.data.sources and not any(arg.sources for arg in term.args):
        return [term]
    return list(dict.fromkeys(x for arg in term.args for x in variables_in(arg)))


def may_be_a_sign(symbol: Symbol) -> bool:
    return symbol.name == "sigma" and symbol.arity == 1 and bool(symbol.sources)


def signs_in(claim: Term) -> list[Symbol]:
    """The random σᵢ, and the random εᵢ that multiply functions in a supremum, or vectors in a norm."""
    tops = (
        p
        for p in claim.subterms()
        if p.op == "sup" or (p.op == "sum" and dimension_of(p.args[0]) is not None)
    )
    products = (p for top in tops for p in top.subterms() if p.op == "mul")
    beside = {x.data for p in products for x in factors(p) if x.op == "symbol" and x.loose == 1 < p.loose}
    noises = {s for s in beside if s.name == "epsilon" and s.arity == 1 and s.sources}
    return sorted({*filter(may_be_a_sign, claim.symbols), *noises}, key=repr)


def ghosts_in(claim: Term) -> dict[Symbol, Symbol]:
    """Each sample z′, with the z that it copies."""
    samples = {s.name: s for s in sorted(claim.symbols, key=repr) if s.arity == 1 and s.sources}
    plain = ((s, samples.get(replace(spelling_for(name), primes=0).name, s)) for name, s in samples.items())
    return {copy: z for copy, z in plain if copy != z}


def named_by(known: Sequence[Fact]) -> frozenset[Symbol]:
    """The names that a hypothesis defines or puts a condition on."""
    return symbols_of(f.said if f.head is None else f.head for f in known if f.is_hypothesis)


def with_a_range(facts: Sequence[Fact]) -> frozenset[Symbol]:
    return symbols_of(fact.said for fact in facts if is_bound(fact.said) or fact.said.op == "or")
