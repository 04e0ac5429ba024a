"""The statement of a theorem: all that it assumes, what is random, what is unproved, and what follows."""

from collections.abc import Iterator
from itertools import combinations
from string import ascii_lowercase

from pac_sym.derive._record import Assumption, Definition, Gap, Record
from pac_sym.prover.steps.shapes import is_numeric
from pac_sym.render.blocks import Block, Items, Line, Paragraph, Row, Rows, listed
from pac_sym.symbolic.layout import chain_of
from pac_sym.terms import Sources, Symbol, Term, conjuncts, variable


def statement(record: Record) -> tuple[Block, ...]:
    items = [("", (Paragraph(line),)) for line in _setting(record)]
    blocks: list[Block] = [Paragraph(("Assume the following.",)), Items(tuple(items))] if items else []
    if record.gaps:
        blocks.append(Paragraph(("The theorem also assumes these statements, which are not proved here.",)))
        blocks.append(Items(tuple((gap_label(record, gap), _gap(gap)) for gap in record.gaps)))
    conclusions = [conclusion.statement for conclusion in record.conclusions]
    if len(conclusions) == 1:
        return (*blocks, *_conclusion(conclusions[0], "Then" if blocks else "We have"))
    if all(conclusion.op != "implies" for conclusion in conclusions):
        rows = tuple(Row(conclusion, tag=part_label(k)) for k, conclusion in enumerate(conclusions))
        return (*blocks, Paragraph(("Then" if blocks else "We have",)), Rows(rows))
    parts = tuple(
        (part_label(k), _conclusion(conclusion, "In any case,")) for k, conclusion in enumerate(conclusions)
    )
    return (
        *blocks,
        Paragraph(("Then the following hold." if blocks else "The following hold.",)),
        Items(parts),
    )


def for_every(item: Assumption | Definition) -> Line:
    parameters = item.parameters if isinstance(item, Definition) else ()
    return (" for every ", *listed([parameter() for parameter in parameters])) if parameters else ()


def part_label(position: int) -> str:
    return f"({ascii_lowercase[position % 26] * (1 + position // 26)})"


def gap_label(record: Record, gap: Gap) -> str:
    """One label for a gap in the proof and for its instances in the theorem."""
    origins = list(dict.fromkeys(own.origin or own for own in record.gaps))
    return f"(U{origins.index(gap.origin or gap) + 1})"


def gap_status(gap: Gap) -> str:
    if gap.is_cited:
        return f"Cited from {gap.source}, not proved"
    return f"Unproved, to do ({gap.source})" if gap.source else "Unproved, to do"


def merged_bounds(statements: list[Term]) -> list[Term]:
    """The same statements, grouped by variable, with 0 < δ and δ < 1 joined into 0 < δ < 1."""
    chains: list[list[Term]] = []
    for link in dict.fromkeys(
        part for s in statements for part in (conjuncts(s) if s.style == "chain" else [s])
    ):
        for chain in chains:
            if _continues(chain[-1], link):
                chain.append(link)
                break
            if _continues(link, chain[0]):
                chain.insert(0, link)
                break
        else:
            chains.append([link])
    return [chain[0] if len(chain) == 1 else chain_of(chain) for chain in chains]


def _continues(first: Term, second: Term) -> bool:
    return (
        {first.op, second.op} <= {"le", "lt"}
        and first.args[1] == second.args[0]
        and first.args[1].op == "symbol"
    )


def _setting(record: Record) -> Iterator[Line]:
    bounds = [item for item in record.setting if _bounds_parameters(item)]
    if bounds:
        statements = sorted(
            (s for item in bounds for s in item.statements), key=lambda s: not _about_counts(s, bounds)
        )
        yield ("The parameters satisfy ", *listed(merged_bounds(statements)), ".")
    yield from _randomness(record)
    for item in record.setting:
        if item not in bounds:
            lead = (f"{item.meaning.rstrip(' :,')}: ",) if item.meaning else ()
            yield (*lead, *listed(item.statements), *for_every(item), ".")


def _bounds_parameters(item: Assumption | Definition) -> bool:
    return isinstance(item, Assumption) and not item.meaning and all(map(is_numeric, item.statements))


def _about_counts(statement: Term, bounds: list[Assumption | Definition]) -> bool:
    return any(
        s.op == "member" and s.symbols == statement.symbols for item in bounds for s in item.statements
    )


def random_symbols(record: Record) -> dict[Sources, list[Term]]:
    """The symbols through which randomness enters the theorem, by their sources."""
    defined = {item.symbol for item in record.setting if isinstance(item, Definition)}
    groups: dict[Sources, dict[Symbol, Term]] = {}
    for part in (part for term in _formulas(record) for part in term.subterms()):
        if part.op == "symbol" and part.data.sources and part.data not in defined:
            indices = (variable("ijk"[k] if k < 3 else f"i_{k}") for k in range(len(part.args)))
            groups.setdefault(part.data.sources, {}).setdefault(part.data, part.with_args(*indices))
    return {
        sources: sorted(group.values(), key=lambda term: (not term.args, repr(term)))
        for sources, group in groups.items()
    }


def _formulas(record: Record) -> list[Term]:
    stated = [statement for item in record.setting for statement in item.statements]
    return stated + [part.statement for part in record.conclusions] + [gap.statement for gap in record.gaps]


def _randomness(record: Record) -> Iterator[Line]:
    groups = random_symbols(record)
    overlap = any(first & second for first, second in combinations(groups, 2))
    names = [listed(terms) for terms in groups.values()]
    if overlap or any(map(_is_partial, _formulas(record))):
        sources = [f" (from {', '.join(sorted(sources))})" for sources in groups]
        described = [(*name, source) for name, source in zip(names, sources, strict=True)]
        lead: Line = ("Randomness, from independent sources, enters through ", *listed(described))
    elif len(groups) > 1:
        each = listed([("one gives ", *name) for name in names], last=", and ")
        lead = ("There are independent sources of randomness: ", *each)
    elif groups:
        lead = ("Randomness enters only through ", *names[0])
    else:
        return
    yield (*lead, ". Each assumption holds at every outcome.")


def _is_partial(term: Term) -> bool:
    return any(isinstance(part.data, frozenset) and "*" not in part.data for part in term.subterms())


def _gap(gap: Gap) -> tuple[Block, ...]:
    is_instance = gap.origin is not None and gap.origin.statement != gap.statement
    return Paragraph((gap_status(gap), "; it is needed at the chosen values:" if is_instance else ":")), Rows(
        (Row(gap.statement),)
    )


def _conclusion(conclusion: Term, lead: str) -> tuple[Block, ...]:
    if conclusion.op != "implies":
        return Paragraph((lead,)), Rows((Row(conclusion),))
    conditions = []
    while conclusion.op == "implies":
        condition, conclusion = conclusion.args
        conditions += [condition] if condition.style == "chain" else conjuncts(condition)
    return (
        Paragraph(("If",)),
        Rows(tuple(map(Row, conditions)), ending=","),
        Paragraph(("then",)),
        Rows((Row(conclusion),)),
    )
