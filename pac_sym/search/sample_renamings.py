"""The ways to put other random variables and samples in the place of a term’s own."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from pac_sym.search.rules.functions import paired
from pac_sym.shapes import factors, fingerprint, is_random
from pac_sym.terms import (
    BINDERS,
    EVERY,
    PROBABILISTIC,
    Sources,
    Symbol,
    Term,
    bind,
    body_at,
    fresh,
    open_binder,
    shared,
)

Renaming = Mapping[Term, Term]  # of single variables, and of samples as tuples


def renamed(term: Term, renaming: Renaming, bound: tuple[tuple[Symbol, Term], ...] = ()) -> Term:
    if not term.sources:
        return term
    if term.op == "symbol" and term.data.sources:
        for index, domain in (pair for pair in bound if pair[0] in term.symbols):
            if (image := renaming.get(bind("tuple", index, domain, term))) is not None:
                return body_at(image, index())
        return renaming.get(term, term)
    if term.op in PROBABILISTIC:
        renaming = {old: new for old, new in renaming.items() if not is_random(term.data, old)}
    if term.op not in BINDERS:
        return term.with_args(*(renamed(arg, renaming, bound) for arg in term.args))
    in_use = [symbol for pair in renaming.items() for side in pair for symbol in side.symbols]
    index, body = open_binder(term, [*in_use, *(index for index, _ in bound)])
    inner = renamed(body, renaming, (*bound, (index, term.args[0])))
    return bind(term.op, index, term.args[0], inner, term.data or EVERY).styled(term.style)


def entry_of(variable: Term, index: Symbol) -> Term:
    return body_at(variable, index()) if variable.op == "tuple" else variable


def like(variable: Term, index: Symbol, entry: Term) -> Term:
    return bind("tuple", index, variable.args[0], entry) if variable.op == "tuple" else entry


def domain_of_sample(variable: Term) -> Term | None:
    return variable.args[0] if variable.op == "tuple" else None


def renamings(term: Term, ours: list[Term], target: Term, theirs: list[Term]) -> Iterator[Renaming]:
    """Those that turn the term into the target, up to algebra. One variable may change its sign."""
    index = fresh("i", term.symbols | target.symbols)
    for images in permutations(theirs) if ours and len(ours) == len(theirs) else ():
        if list(map(domain_of_sample, ours)) == list(map(domain_of_sample, images)):
            plain = dict(zip(ours, images, strict=True))
            negated = ({**plain, old: like(new, index, -entry_of(new, index))} for old, new in plain.items())
            scaled = (
                {**plain, old: like(new, index, entry_of(new, index) * factor)}
                for old, new in plain.items()
                for factor in _signs_beside(target, new, index)
            )
            for renaming in (plain, *negated, *scaled):
                if fingerprint(renamed(term, renaming)) == fingerprint(target):
                    yield renaming


def _signs_beside(target: Term, sample: Term, index: Symbol) -> Iterator[Term]:
    """The yᵢ of σᵢyᵢ, and −yᵢ. A fair sign keeps its law if that is ±1."""
    for total in (
        part for part in target.subterms() if part.op == "sum" and part.args[0] == domain_of_sample(sample)
    ):
        body = total.args[1]
        for factor in factors(body.args[0] if body.op == "neg" else body):
            factor = factor.args[0] if factor.op == "neg" else factor
            if factor.op == "symbol" and factor.loose == 1 and not shared(factor.sources, sample.sources):
                entry = body_at(total.with_args(total.args[0], factor), index())
                yield from (entry, -entry)


def together(variables: list[Term], renaming: Renaming, index: Symbol) -> tuple[Term, Term]:
    """The variables as one, and their images likewise. Samples that are drawn in pairs stay in pairs."""
    sources: dict[Sources, dict[object, list[Term]]] = {}
    for variable in variables:
        kind = (domain_of_sample(variable), entry_of(variable, index).args)
        sources.setdefault(variable.sources, {}).setdefault(kind, []).append(variable)

    def joined(table: Renaming) -> Term:
        def zipped(group: list[Term]) -> Term:
            return like(group[0], index, paired([entry_of(table.get(v, v), index) for v in group]))

        return paired([paired(list(map(zipped, groups.values()))) for groups in sources.values()])

    return joined({}), joined(renaming)
