"""The range of a sum that has none, where the step shows what it must be."""

from itertools import permutations

from pac_sym.elaborate.arrays.guesses import read_as
from pac_sym.elaborate.arrays.names import name_of, parts_of
from pac_sym.elaborate.unfolding.definitions import Definitions
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import Spelling
from pac_sym.reading.formulas.opaque import is_unsaid_range
from pac_sym.shapes import replace
from pac_sym.terms import ONE, Symbol, Term, node

_COUNTS = tuple(map(Symbol, "nNm"))


def with_ranges(claim: Term, definitions: Definitions) -> Term:
    """∑ xᵢ beside ∏ᵢ₌₁ⁿ has that range. So has one whose step trades it for the count n, or divides by n.

    The two indices of one sign, as in ∑ᵢ,ⱼ, have one range.
    """
    claim = _with_sets(_with_starts(claim))
    totals = [part for part in parts_of([claim]) if part.op in ("sum", "prod")]
    bare = [total for total in totals if is_unsaid_range(_whole(total))]
    inner = {total.args[1] for total in bare}
    outer = {_whole(total): total.style for total in bare if total not in inner}
    if len(outer) != 1 or len(claim.args) != 2 or name_of(claim.args[0]):
        return claim
    ((unknown, letter),) = outer.items()
    ranges = {_whole(total) for total in totals if total.style == letter and total not in bare}
    counts = (claim.args[0].symbols ^ claim.args[1].symbols).intersection(_COUNTS)
    divisors = (
        part.args[1] for part in parts_of([claim]) if part.op == "div" and part.args[1].op == "symbol"
    )
    counts = counts or frozenset(divisor.data for divisor in divisors).intersection(_COUNTS)
    values = filter(None, map(definitions.value, parts_of([claim])))
    is_own = all(unknown.data not in value.symbols for value, _ in values)  # else those would be left behind
    if unknown.args:  # it has an upper limit, as ∑ᵢⁿ has
        ranges = ranges or {t.args[0] for t in totals if t not in bare and t.args[0].args[1:] == unknown.args}
        ends = {domain.args[1] for domain in ranges if domain.op == "range"}
        is_traded = len({_is_outside(unknown.args[0], side) for side in claim.args}) > 1
        is_shown = unknown.args[0] in ends or (is_traded and is_own and not ranges)
        ranges = (ranges or {node("range", ONE, unknown.args[0])}) if is_shown else set()
    elif not ranges and letter == "i" and claim.op == "eq" and len(counts) == 1 and is_own:
        ranges = {node("range", ONE, count()) for count in counts}
    if len(ranges) != 1 or (domain := ranges.pop()).op != "range" or domain.loose:
        return claim
    letters = list(dict.fromkeys(symbol_text(total.style) for total in bare))
    words = f"{' and '.join(letters)} run{'s' * (len(letters) == 1)}"
    words += f" from {to_text(domain.args[0])} to {to_text(domain.args[1])}"
    found = replace(claim, {_whole(total): domain for total in bare})
    return found.with_args(*(read_as(side, words) for side in found.args))


def _with_starts(claim: Term) -> Term:
    """An index i ≤ n starts where the step's one range up to n does."""
    domains = dict.fromkeys(part.args[0] for part in parts_of([claim]) if part.op in ("sum", "prod", "sup"))
    for domain in (each for each in domains if each.op == "setof" and is_unsaid_range(each.args[0])):
        test = domain.args[1]
        ends = [each for each in domains if each.op == "range" and each.args[1:] == test.args[1:]]
        if test.op == "le" and not test.args[0].symbols and len(ends) == 1 and not ends[0].loose:
            words = f"an index up to {to_text(test.args[1])} starts at {to_text(ends[0].args[0])}"
            claim = replace(claim, {domain: read_as(ends[0], words)})
    return claim


def _with_sets(claim: Term) -> Term:
    """In an equation, ∑ₓ beside a sum over x ∈ 𝒳 runs over that set. Any other set may be a part of it."""
    totals = [part for part in parts_of([claim]) if part.op == "sum" and part.args[0].op == "symbol"]
    for bare, other in permutations(totals, 2) if claim.op == "eq" and not name_of(claim.args[0]) else ():
        unknown, named = bare.args[0], other.args[0]
        is_apt = is_unsaid_range(unknown) and bare.style == other.style and not (unknown.args or named.args)
        if is_apt and named.data.name == Spelling(bare.style.upper(), font="cal").name:
            words = f"{symbol_text(bare.style)} runs over {to_text(named)}"
            claim = claim.with_args(*(read_as(replace(side, {unknown: named}), words) for side in claim.args))
    return claim


def _whole(total: Term) -> Term:
    domain = total.args[0]
    return domain.args[0] if domain.op == "setof" else domain


def _is_outside(limit: Term, term: Term) -> bool:
    """Whether the term has it elsewhere than in a range."""
    return term == limit or (not is_unsaid_range(term) and any(_is_outside(limit, arg) for arg in term.args))
