"""AM–GM, Hölder's inequality and Cauchy–Schwarz, with weights that are read off the exponents.

Each bounds one sum. That sum then becomes a variable of which only the bound is known, and the search does
the rest, so it does not matter how the goal is arranged around it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations, islice, product

from pac_sym import kernel
from pac_sym.arithmetic.atoms import is_transparent, visible_parts
from pac_sym.arithmetic.branch import Branch
from pac_sym.arithmetic.facts import difference, evident
from pac_sym.arithmetic.polynomial import UNIT, Ratio
from pac_sym.arithmetic.products import (
    HALF,
    Powers,
    added_up,
    bases,
    combined,
    exponent_symbols,
    mixing_weights,
    powers_of,
    signed_summands,
    summands,
    without_sign,
    written,
)
from pac_sym.arithmetic.proof import Proof, applied, assumed, discharged, follows, negation
from pac_sym.arithmetic.search import DEAD_ENDS, NO_TACTICS, all_hold, holds
from pac_sym.terms import ZERO, Term, conjunction, eq, fresh, ne, node
from pac_sym.theories.inequalities import (
    AM_GM,
    HOLDER,
    added,
    arithmetic_mean,
    cauchy_schwarz_step,
    geometric_mean,
    numbered,
)

_ALLOWANCE = 1
_MAX_CHOICES = 3
_MAX_TERMS = max(AM_GM)
_HALVES = [HALF.term] * 2
_Finish = Callable[[Branch], Proof | None]


def by_classical_inequality(branch: Branch, goal: Term) -> Proof | None:
    """Effort 0 takes sums of three terms or more, and only effort 2 guesses what the exponents leave open."""
    if goal.op not in ("le", "lt") or (tidy := _without_subtraction(goal)) is None:
        return None
    try:
        proof = next(filter(None, _Comparison(branch, tidy).attempts()), None)
    except DEAD_ENDS:
        return None
    if proof is None or tidy == goal:
        return proof
    same = evident(branch, eq(difference(goal), difference(tidy)))
    return follows(goal, proof, same) if same else None


def _without_subtraction(goal: Term) -> Term | None:
    """The goal with each term on the side where it is added. A side such as ax − by stays as it is."""
    sides: tuple[list[Term], list[Term]] = ([], [])
    for place, side in enumerate(goal.args):
        parts = [
            (negated != without_sign(part)[0], without_sign(part)[1]) for negated, part in summands(side)
        ]
        if not any(negated for negated, _ in parts) or (place == 0 and goal.args[1].op != "num"):
            parts = [(False, side)]
        for negated, part in parts:
            sides[place != negated].extend([] if part == ZERO else [part])
    return goal.with_args(*map(added, sides)) if all(sides) else None


@dataclass(frozen=True, slots=True)
class _Row:
    """A term of the sum that Hölder's inequality bounds, with its partners in the other sums."""

    term: Term
    partners: list[Term]
    rest: Powers  # the term over the geometric mean of its partners


class _Comparison:
    def __init__(self, branch: Branch, goal: Term) -> None:
        self._branch, self._goal = branch, goal
        self._in_exponents = exponent_symbols(goal)

    def attempts(self) -> Iterator[Proof | None]:
        branch, goal = self._branch, self._goal
        sums = [part for part in visible_parts(goal) if self._is_sum(part)]
        if not sums and branch.search.effort < 2:
            return
        branch.search.spend(0.1)
        small, large = (powers_of(branch, side) for side in goal.args)
        quotient = combined(large, small, -Ratio(UNIT))
        above = [total for total in sums if total in quotient and self._is_positive(quotient[total])]
        above = [total for total in above if self._has_no_negative_term(total)]
        below = [total for total in sums if total in quotient and self._is_positive(-quotient[total])]
        for total in below:
            if alike := [other for other in above if len(summands(other)) == len(summands(total))]:
                yield self._by_holder(total, alike, [-quotient[other] / quotient[total] for other in alike])
        for total in above:
            others = {base: power for base, power in quotient.items() if base != total}
            parts = [powers_of(branch, part) for part in signed_summands(total)]
            over = dict.fromkeys(base for part in (*parts, others) for base in part if self._varies(base))
            if weights := mixing_weights(parts, combined({}, others, -(quotient[total] ** -1)), over):
                yield _by_am_gm(branch, goal, total, weights)
        if branch.search.effort > 1:
            yield from chain.from_iterable(map(self._by_sums_in_facts, below))
            yield self._by_mean_of_factors(small)
            for total in [total for total in sums if total in above or total in visible_parts(goal.args[1])]:
                is_mean = goal.symbols <= total.symbols and all(map(self._varies, signed_summands(total)))
                if is_mean and self._has_no_negative_term(total):
                    yield _by_am_gm(branch, goal, total, self._shares(total))

    def _varies(self, base: Term) -> bool:
        return not base.symbols <= self._in_exponents

    def _is_sum(self, term: Term) -> bool:
        fewest = 2 if self._branch.search.effort else 3
        return (
            term.op in ("add", "sub") and self._varies(term) and fewest <= len(summands(term)) <= _MAX_TERMS
        )

    def _is_positive(self, exponent: Ratio) -> bool:
        return self._branch.term_sign(exponent.term, strict=True, solver=False) is not None

    def _has_no_negative_term(self, total: Term) -> bool:
        return all(_sign(self._branch, part) for part in signed_summands(total))

    def _coefficient(self, powers: Powers) -> Term:
        return written(
            self._branch, {base: power for base, power in powers.items() if not self._varies(base)}
        )

    def _shares(self, total: Term) -> list[Ratio]:
        """The weights of a sum that is written as a mean."""
        branch = self._branch
        sizes = [self._coefficient(powers_of(branch, part)) for part in signed_summands(total)]
        return [branch.normal(size / added(sizes)).ratio for size in sizes]

    def _by_mean_of_factors(self, small: Powers) -> Proof | None:
        """For a mean that has been simplified, as in ((a + b)(b + c)(c + a))^(1/3) ≤ 2(a + b + c)/3."""
        branch, (left, right) = self._branch, self._goal.args
        factors = {base: power for base, power in small.items() if self._varies(base)}
        if len(factors) not in AM_GM or not all(map(self._is_positive, factors.values())):
            return None
        if not all(_sign(branch, base) for base in factors):
            return None
        degree = added_up(factors.values())
        weights = [(power / degree).cancelled() for power in factors.values()]
        mean = arithmetic_mean(list(factors), [weight.term for weight in weights])
        middle = self._coefficient(small) * mean**degree.term
        second = evident(branch, self._goal.with_args(middle, right))
        first = _by_am_gm(branch, left <= middle, mean, weights) if second else None
        return follows(self._goal, first, second) if first else None

    def _by_sums_in_facts(self, total: Term) -> Iterator[Proof | None]:
        """Cauchy–Schwarz where it is the facts that bound the sums of squares."""
        sources = list(dict.fromkeys(fact.source for fact in self._branch.facts))
        sums = [part for part in visible_parts(*[fact.statement for fact in sources]) if self._is_sum(part)]
        sums = [part for part in sums if len(summands(part)) == len(summands(total)) and part != total]
        sums = [part for part in sums if part.symbols & total.symbols and self._has_no_negative_term(part)]
        for chosen in islice(chain(combinations(sums, 2), combinations(sums, 1)), _MAX_CHOICES):
            facts = [fact for fact in sources if not set(chosen).isdisjoint(visible_parts(fact.statement))]
            yield self._by_holder(total, list(chosen), [HALF] * len(chosen), facts)

    def _by_holder(
        self, total: Term, sums: list[Term], weights: list[Ratio], facts: Sequence[Proof] = ()
    ) -> Proof | None:
        """Σ xₖ ≤ Π (Σ uₖⱼ)^wⱼ. If the weights fall short of 1, what the terms leave over is one more sum."""
        branch, terms, weights = self._branch, signed_summands(total), [w.cancelled() for w in weights]
        spare = added_up([Ratio(UNIT), *[-weight for weight in weights]])
        if len(sums) + bool(spare.top) not in HOLDER or (spare.top and not self._is_positive(spare)):
            return None
        if (rows := self._matched(terms, sums, weights)) is None:
            return None
        links = [follows(eq(total, added(terms)))]
        if spare.top:
            weights.append(spare)
            for row in rows:
                row.partners.append(written(branch, combined({}, row.rest, spare**-1)))
        elif any(combined(row.rest, rows[0].rest, -Ratio(UNIT)) for row in rows):
            return None
        elif rows[0].rest:
            scale = written(branch, combined({}, rows[0].rest, weights[0] ** -1))
            for row in rows:
                row.partners[0] = scale * row.partners[0]
            if not (scaled := evident(branch, eq(added(row.partners[0] for row in rows), scale * sums[0]))):
                return None
            links.append(scaled)
        columns = [added(column) for column in zip(*[row.partners for row in rows], strict=True)]
        pairs = list(zip(columns, sums, strict=False))
        links += [follows(eq(column, other)) for column, other in pairs[len(links) - 1 :]]
        named = list(dict.fromkeys([total, added(terms), *sums, *columns[: len(sums)]]))
        links = [link for link in links if link.statement.args[0] != link.right]
        links += [*filter(None, (_sign(branch, term) for term in (total, *sums))), *facts]
        return _from_rows(branch, self._goal, rows, [weight.term for weight in weights], named, links)

    def _matched(self, terms: list[Term], sums: list[Term], weights: list[Ratio]) -> list[_Row] | None:
        """Each term takes the partners that leave the least of it over."""
        branch, rows = self._branch, []
        free = [signed_summands(total) for total in sums]
        powers = {part: powers_of(branch, part) for parts in (terms, *free) for part in parts}
        for term in terms:
            options = []
            for partners in product(*free):
                branch.search.spend(0.02 * len(partners))
                rest = powers[term]
                for partner, weight in zip(partners, weights, strict=True):
                    rest = combined(rest, powers[partner], -weight)
                options.append(_Row(term, list(partners), rest))
            rows.append(min(options, key=lambda row: (sum(map(self._varies, row.rest)), len(row.rest))))
            if any(map(self._varies, powers[term])) and powers[term].keys() <= rows[-1].rest.keys():
                return None
            for parts, partner in zip(free, rows[-1].partners, strict=True):
                parts.remove(partner)
        return rows


def _sign(branch: Branch, term: Term) -> Proof | None:
    return branch.term_sign(term, strict=False, solver=False)


def _in_general(
    branch: Branch, goal: Term, terms: Sequence[Term], facts: Sequence[Proof], zeros: Sequence[Term] = ()
) -> Proof | None:
    """The goal, proved with a new variable for each of the terms, of which only the facts are known."""
    names = {term: fresh(f"s{i}", branch.search.symbols) for i, term in enumerate(terms)}

    def renamed(term: Term) -> Term:
        if term in names:
            return names[term]()
        return term.with_args(*map(renamed, term.args)) if is_transparent(term) else term

    given = conjunction(renamed(fact.statement) for fact in facts)
    child, claim = branch.assuming(given), renamed(goal)
    finish = partial(holds, statement=claim, allowance=_ALLOWANCE)
    proof = evident(child, claim) or _apart_from_zeros(
        child, claim, list(map(renamed, zeros)), finish, finish
    )
    if not proof:
        return None
    general, values = discharged(given, proof), {name: term for term, name in names.items()}
    return Proof(goal, lambda: applied(kernel.instantiate(general(), values), *facts))


def _apart_from_zeros(
    branch: Branch, goal: Term, terms: Sequence[Term], usually: _Finish, at_zero: _Finish
) -> Proof | None:
    """One case in which none of the terms is 0, and one for each of them. A power of 0 has no logarithm."""
    if not terms:
        return usually(branch)
    case = 0 < terms[0] if _sign(branch, terms[0]) else ne(terms[0], 0)
    if evident(branch, case):
        return _apart_from_zeros(branch, goal, terms[1:], usually, at_zero)
    usual = _apart_from_zeros(branch.assuming(case), goal, terms[1:], usually, at_zero)
    if not (usual and (zero := at_zero(branch.assuming(negation(case))))):
        return None
    return follows(goal, discharged(case, usual), discharged(negation(case), zero))


def _by_am_gm(branch: Branch, goal: Term, total: Term, weights: Sequence[Ratio]) -> Proof | None:
    """Σ tᵢ ≥ Π (tᵢ/wᵢ)^wᵢ, without the terms whose weight is 0."""
    pairs = list(zip(signed_summands(total), weights, strict=True))
    parts, shares = [part for part, w in pairs if w.top], [w.term for _, w in pairs if w.top]
    if len(parts) < 2 or not all(_sign(branch, share) for share in shares):
        return None
    values = list(map(Term.__truediv__, parts, shares))

    def finish(usual: Branch) -> Proof | None:
        conditions = [
            *[0 <= value for value in values],
            *[0 < share for share in shares],
            eq(added(shares), 1),
        ]
        proofs = all_hold(usual, [*conditions, arithmetic_mean(values, shares) <= total], NO_TACTICS)
        law = partial(AM_GM[len(values)], **numbered(u=values, w=shares))
        bound = follows(geometric_mean(values, shares) <= total, law, *proofs or ())
        facts = [bound, *filter(None, [_sign(usual, total)])]
        return _in_general(usual, goal, [total], facts) if proofs else None

    def with_fewer_terms(child: Branch) -> Proof | None:
        left = [child.normal(weight.term).ratio for weight in weights]
        is_fewer = sum(bool(weight.top) for weight in left) < len(parts)
        return (_by_am_gm(child, goal, total, left) if is_fewer else None) or by_search(child)

    by_search = partial(holds, statement=goal, allowance=_ALLOWANCE)
    zeros = list(dict.fromkeys(base for part in parts for base in bases(part)))
    with_all_terms = partial(_apart_from_zeros, goal=goal, terms=zeros, usually=finish, at_zero=by_search)
    return _apart_from_zeros(branch, goal, shares, with_all_terms, with_fewer_terms)


def _bound(x: Term, values: Sequence[Term], weights: Sequence[Term]) -> Term:
    """What Hölder's inequality takes of each row, and gives of their sum. Cauchy–Schwarz needs no roots."""
    if weights == _HALVES:
        return x**2 <= values[0] * values[1]
    return node("abs", x) <= geometric_mean(values, weights)


def _from_rows(
    branch: Branch, goal: Term, rows: list[_Row], weights: list[Term], named: list[Term], links: list[Proof]
) -> Proof | None:
    """The goal from the bound on the sum of the rows, and then, since they take longer, the rows."""
    is_squared = weights == _HALVES
    if not (is_squared or branch.search.effort):
        return None
    conditions = [] if is_squared else [*[0 < weight for weight in weights], eq(added(weights), 1)]
    conditions += [0 <= partner for row in rows for partner in row.partners]
    if (known := all_hold(branch, conditions, NO_TACTICS)) is None:
        return None
    x, columns, laws = rows[0].term, rows[0].partners, []
    for row in rows[1:]:
        values = numbered(a=columns, b=row.partners, w=[] if is_squared else weights)
        laws.append(
            partial(cauchy_schwarz_step if is_squared else HOLDER[len(weights)], x=x, y=row.term, **values)
        )
        x, columns = x + row.term, list(map(Term.__add__, columns, row.partners))
    whole = _bound(x, columns, weights)
    if not (
        proof := _in_general(branch, goal, named, [assumed(whole), *links], () if is_squared else columns)
    ):
        return None
    for row in rows:
        if not (each := _row_bound(branch, row, weights)):
            return None
        known.append(each)
    return follows(goal, discharged(whole, proof), follows(whole, *laws, *known))


def _row_bound(branch: Branch, row: _Row, weights: list[Term]) -> Proof | None:
    """With a variable for each base, rows of one shape share their proof."""
    x, goal = row.term, _bound(row.term, row.partners, weights)
    fixed, parts = exponent_symbols(goal), [base for term in row.partners for base in bases(term)]
    larger = []
    if weights != _HALVES and any(base.op == "abs" for base in parts):  # |xy| = |x||y| saves cases of signs
        x = written(branch, powers_of(branch, x))
        larger.append(holds(branch, node("abs", row.term) <= x, _ALLOWANCE))
    named = [base for base in dict.fromkeys([*parts, *bases(x)]) if not base.symbols <= fixed]
    named = [base for base in named if base.op != "abs" or base.args[0] not in named]
    facts = list(filter(None, (_sign(branch, base) for base in named)))
    zeros = () if weights == _HALVES else named
    proof = (
        _in_general(branch, _bound(x, row.partners, weights), named, facts, zeros) if all(larger) else None
    )
    return follows(goal, proof, *larger) if proof else None
