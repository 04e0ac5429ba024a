"""What a statement says of which symbols are random, and which are independent."""

from collections.abc import Sequence
from itertools import combinations

from pac_sym.latex.names import spelling_of
from pac_sym.latex.shapes import operands
from pac_sym.record import Definition, Record
from pac_sym.render.phrases import Phrase, Said, meaning, phrase, phrases_in
from pac_sym.render.sorts import formulas_of, typical_forms
from pac_sym.terms import BINDERS, FIXED, PROBABILISTIC, Sources, Symbol, Term, variable


def random_symbols(record: Record) -> dict[Sources, list[Term]]:
    """The symbols through which randomness enters the theorem, by their sources."""
    defined = {item.symbol for item in record.setting if isinstance(item, Definition)}
    groups: dict[Sources, dict[Symbol, Term]] = {}
    for symbol, shown in typical_forms(formulas_of(record)).items():
        if symbol.sources and symbol not in defined:
            groups.setdefault(symbol.sources, {})[symbol] = shown
    return {
        sources: sorted(group.values(), key=lambda term: (not term.args, repr(term)))
        for sources, group in groups.items()
    }


def sources_to_name(record: Record) -> Sources:
    """Those over which a mean is taken alone, here or in the proof."""
    terms = [*formulas_of(record), *(step.statement for step in record.steps)]
    over = (part.data for term in terms for part in term.subterms() if part.op in PROBABILISTIC)
    return FIXED.union(*(sources for sources in over if "*" not in sources))


def randomness(record: Record, sentences: Sequence[Phrase]) -> Phrase | None:
    symbols, sample, to_name = random_symbols(record), _sample(record, sentences), sources_to_name(record)
    overlap = any(first & second for first, second in combinations(symbols, 2))
    groups = []
    for sources, terms in symbols.items():
        is_own = {term.data.name for term in terms} == sources  # E_σ needs no explaining
        if overlap or (sources & to_name and not is_own):
            names = [variable(name) if spelling_of(name) else name for name in sorted(sources)]
            groups.append(
                phrase("group_from_several" if names[1:] else "group_from", _listed(terms, sample), names)
            )
        else:
            groups.append(phrase("group", _listed(terms, sample)))
    groups.sort(key=lambda group: not phrases_in(group, "sample"))
    if overlap:
        return phrase("random_shared", groups)
    if len(groups) > 2:
        return phrase("random_many", [phrase("one_gives", group) for group in groups])
    return phrase("random_two" if groups[1:] else "random_one", *groups) if groups else None


def _listed(terms: list[Term], sample: set[Symbol]) -> list[Said]:
    has_sample = bool(sample) and sample <= {term.data for term in terms}
    others = (term for term in terms if not (has_sample and term.data in sample))
    return [*[phrase("sample")] * has_sample, *map(each, others)]


def each(name: Term) -> Said:
    """“The X_i”, for a sequence."""
    return phrase("each", name) if name.args and name.style == "subscript" else name


def _sample(record: Record, sentences: Sequence[Phrase]) -> set[Symbol]:
    """The sequences that “the sample” can stand for: the theorem has one, and looks at no other members."""
    samples = [claim for claim in phrases_in(sentences, "be", "is", "are") if claim.slots[1].key == "iid"]
    if len(samples) != 1 or samples[0].key != "be":
        return set()
    indices, draw = meaning(samples[0].slots[0][0]).args
    symbols = {part.data for part in (operands(draw) if draw.op == "pair" else [draw])}

    def stays_within(term: Term, domains: tuple[Term, ...]) -> bool:
        if term.op == "symbol" and term.data in symbols:
            return all(arg.op == "bound" and domains[-1 - arg.data] == indices for arg in term.args)
        return all(
            stays_within(arg, (*domains, term.args[0]) if term.op in BINDERS and position else domains)
            for position, arg in enumerate(term.args)
        )

    return symbols if all(stays_within(term, ()) for term in formulas_of(record)) else set()
