"""Sums and products over different index sets: their ends, their pieces, and changes of the index."""

from collections.abc import Iterator
from itertools import permutations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import converted
from pac_sym.search.goal import Goal
from pac_sym.search.normal_form import value_of
from pac_sym.search.operators import operators
from pac_sym.search.polynomials import TooLarge, polynomial, spelled
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.spelling import same
from pac_sym.search.universals import plus, tidied
from pac_sym.shapes import atoms, fingerprint, offset_of, operators_in
from pac_sym.terms import (
    ONE,
    ZERO,
    Template,
    Term,
    bind,
    body_at,
    eq,
    fresh,
    integer_literal,
    member,
    node,
    open_binder,
)
from pac_sym.theories.finite_sums import sum_over_part
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.ranges import EMPTY, NEXT, joined_products, joined_sums, reversed_sum
from pac_sym.theories.rewriting import in_turn

_MAX_TERMS, _MAX_STEPS, _MAX_SUMS = 6, 3, 10


def over_ranges(claim: Term) -> list[Term]:
    return [atom for atom in operators(claim, "sum", "prod") if atom.args[0].op == "range"]


def without_last(goal: Goal, total: Term, before: Term) -> Theorem | None:
    """`before` is the last index but one, in the spelling that is wanted."""
    first, last = total.args[0].args
    return goal.use(NEXT[total.op](f=family(total), k=first, m=last, n=before))


def empty(goal: Goal, total: Term) -> Theorem | None:
    return goal.use(EMPTY[total.op](f=family(total), k=total.args[0].args[0], n=total.args[0].args[1]))


def neatly(goal: Goal, equation: Theorem) -> Theorem:
    """With a(n) for a(n − 1 + 1) on its right side."""
    value = value_of(equation)
    step = same(goal, value, tidied(value)) if tidied(value) != value else None
    return in_turn(equation, step) if step else equation


def tidy(goal: Goal, theorem: Theorem) -> Theorem:
    """Likewise throughout."""
    neat = tidied(theorem.statement)
    link = same(goal, theorem.statement, neat) if neat != theorem.statement else None
    return by_logic(neat, [theorem, link]) if link else theorem


@rule("sum prod", 15)
def few_terms(goal: Goal) -> Attempts:
    """Write out a sum whose limits are numerals, and take the last term off one that is longer by one."""
    sums = over_ranges(goal.statement)
    for atom in sums:
        (first, low), (last, high) = map(offset_of, atom.args[0].args)
        others = [offset_of(x.args[0].args[1]) for x in sums if x.args[0].args[0] == atom.args[0].args[0]]
        is_short = first == last and high - low < _MAX_TERMS
        if not is_short and (last, high - 1) not in others:
            continue
        start, end = atom.args[0].args
        count = max(high - low + 1, 0) if is_short else 1
        ends = [end, *(plus(end, -step) for step in range(1, count + 1))]
        pieces = [atom.with_args(node("range", start, x), atom.args[1]) for x in ends]
        equations = [
            without_last(goal, piece, before) for piece, before in zip(pieces, ends[1:], strict=False)
        ]
        equations += [empty(goal, pieces[-1])] if is_short else []
        yield None if None in equations else goal.rewritten(*filter(None, equations))
        return


@rule("sum prod", 14.5, "splitting or shifting the range", forward=True)
def same_terms(goal: Goal) -> Attempts:
    """Sums of the same terms, up to a shift, are each the difference of two sums from one common start."""
    targets = [
        atom for atom, _ in goal.aimed("sum", "prod") if atom.args[0].op == "range" and atom.args[1].loose
    ]
    known = [atom for op in ("sum", "prod") for atom in goal.view.known_atoms(op)] if targets else []
    groups: dict[Term, dict[Term, Term]] = {}
    for atom in [x for x in dict.fromkeys([*targets, *known]) if x.args[0].op == "range"][:_MAX_SUMS]:
        found = ((model, _shift(atom, model)) for model in groups)
        model, shift = next(((model, c) for model, c in found if c is not None), (atom, ZERO))
        groups.setdefault(model, {})[atom] = shift
    for model, shifts in groups.items():
        places = {(fingerprint(atom.args[0]), shift) for atom, shift in shifts.items()}
        if len(places) > 1 and model in targets and goal.first_time("same terms", frozenset(shifts)):
            lemmas = list(filter(None, _from_one_start(goal, model, shifts)))
            yield goal.close(*lemmas) if lemmas else None
            if (
                model.op == "sum"
                and goal.statement.op in ("le", "lt")
                and (rest := _cancelled(goal, lemmas)) is not None
            ):
                yield goal.via(rest, *lemmas)


def _cancelled(goal: Goal, lemmas: list[Theorem]) -> Term | None:
    """The goal without a piece that both sides have, once a longer sum is split."""
    splits = {
        whole: pieces for whole, pieces in (lemma.statement.args for lemma in lemmas) if pieces.op == "add"
    }
    left, right = goal.statement.args
    try:
        rest = spelled(polynomial(left - right, splits))
    except TooLarge:
        return None
    gone = operators(goal.statement, "sum").keys() - operators(rest, "sum").keys()
    return goal.statement.with_args(rest, ZERO) if len(gone) > 1 and operators(rest) else None


def _index_term(term: Term) -> Term:
    try:
        return spelled(polynomial(term))
    except TooLarge:
        return term


def _shift(total: Term, model: Term) -> Term | None:
    """c, such that the term of `total` at i is that of `model` at i + c."""
    functions = [{symbol for symbol in x.args[1].symbols if symbol.arity} for x in (total, model)]
    if total.op != model.op or functions[0] != functions[1]:
        return None
    index = fresh("i", total.symbols | model.symbols)
    ours, theirs = body_at(total, index()), body_at(model, index())
    calls = [
        [x for x in body.subterms() if x.op == "symbol" and x.args and index in x.symbols and not x.loose]
        for body in (ours, theirs)
    ]
    pairs = [
        (y, x)
        for a in calls[0][:1]
        for b in calls[1]
        if a.data == b.data
        for x, y in zip(b.args, a.args, strict=True)
        if index in x.symbols
    ]
    pairs += zip(model.args[0].args, total.args[0].args, strict=True)
    candidates = [ZERO, *(_index_term(x - y) for x, y in pairs), ONE, -ONE]
    for c in dict.fromkeys(candidates):
        if index not in c.symbols and fingerprint(ours) == fingerprint(body_at(model, index() + c)):
            return c
    return None


def _from_one_start(goal: Goal, model: Term, shifts: dict[Term, Term]) -> Iterator[Theorem | None]:
    ends = {
        x: [_index_term(end + c) for end in (x.args[0].args[0] - 1, x.args[0].args[1])]
        for x, c in shifts.items()
    }
    lows = list(dict.fromkeys(low for low, _ in ends.values()))
    lowest = next((low for low in lows if all(is_at_most(goal, low, other) for other in lows)), None)
    if lowest is None:
        return

    def up_to(last: Term) -> Term:
        return model.with_args(node("range", plus(lowest, 1), last), model.args[1])

    for total, (low, high) in ends.items():
        if total != up_to(high):
            yield joined(goal, total, up_to(high), shifts[total], low)
    yield empty(goal, up_to(lowest))
    points = dict.fromkeys(end for pair in ends.values() for end in pair)
    gaps = ((high, integer_literal(_index_term(high - low)) or 0) for low, high in permutations(points, 2))
    for last in dict.fromkeys(
        plus(high, -step) for high, gap in gaps if gap <= _MAX_STEPS for step in range(gap)
    ):
        step = without_last(goal, up_to(last), plus(last, -1))
        yield step and neatly(goal, step)


def is_at_most(goal: Goal, first: Term, second: Term) -> bool:
    gap = integer_literal(_index_term(second - first))
    return bool(goal.side(first <= second)) if gap is None else gap >= 0


def joined(goal: Goal, piece: Term, whole: Term, shift: Term, before: Term) -> Theorem | None:
    """The whole is its terms up to `before`, and then the piece."""
    (k, n), (b, q) = piece.args[0].args, whole.args[0].args
    index, body, context = goal.inside(piece)
    each = same(goal.at(body, context), body, body_at(whole, index() + shift))
    law = (joined_sums if piece.op == "sum" else joined_products)(
        f=family(whole), g=family(piece), k=k, n=n, b=b, q=q, c=shift, p=before
    )
    return each and goal.use(law, kernel.generalise(each, index, piece.args[0]))


@rule("sum prod", 16, "change of index")
def same_range(goal: Goal) -> Attempts:
    """Move a sum to the range of another that is as long, backwards if that gives the other's terms."""
    sums = over_ranges(goal.statement)
    for model, total in permutations([x for x in sums if x.args[1].loose], 2):
        (k, n), (p, q) = total.args[0].args, model.args[0].args
        if (
            total.op != model.op
            or fingerprint(n - k) != fingerprint(q - p)
            or fingerprint(total) == fingerprint(model)
        ):
            continue
        turn = _index_term(n + p)
        index, _ = open_binder(total, model.symbols)
        if total.op == "sum" and _is_mirrored(total, model, turn):
            equation = goal.use(reversed_sum(f=family(total), k=k, n=n, p=p, q=q, c=turn))
        elif [x.args[0] for x in sums].count(total.args[0]) == 1 and _shift(total, model) is None:
            shift, before = _index_term(k - p), plus(k, -1)
            moved = bind(total.op, index, model.args[0], tidied(body_at(total, _index_term(index() + shift))))
            steps = [
                joined(goal, moved, total, shift, before),
                empty(goal, total.with_args(node("range", k, before), total.args[1])),
            ]
            equation = goal.algebra(eq(total, moved), filter(None, steps))
        else:
            continue
        yield equation and goal.rewritten(equation)
        return


def _is_mirrored(total: Term, model: Term, turn: Term) -> bool:
    """Whether the terms of the one, backwards, are a multiple of those of the other."""
    i, _ = open_binder(total, model.symbols)
    j = fresh("j", total.symbols | model.symbols | {i})
    first, second = (body_at(total, turn - a()) * body_at(model, b()) for a, b in ((i, j), (j, i)))
    return fingerprint(first) == fingerprint(second)


@rule("sum card", 27.5)
def by_indicators(goal: Goal) -> Attempts:
    """Sum over the whole of a finite set, where a condition or an outer index picks a part of it."""
    counted = [atom.args[0] for atom in atoms(goal.statement) if atom.op == "card"]
    described = [each for each in counted if each.op == "setof"]
    is_counting = len(described) > 1 or any(each.args[0] in counted for each in described)
    if "sum" not in operators_in(goal.statement) and not is_counting:
        return
    totals = list(_nested_sums(goal.statement))
    totals += [atom for atom in atoms(goal.statement) if atom.op == "card"]
    domains = list(dict.fromkeys(total.args[0] for total in totals))
    triangles = [total for total in totals if total.args[0].loose and total.args[0].op == "range"]
    wholes = [
        domain.args[0] for domain in domains if domain.op == "setof" and domain.args[0].op != "integers"
    ]
    wholes += [domain for domain in domains if not domain.loose] if len(triangles) > 1 else []
    if len(domains) < 2 or not wholes or wholes[0].loose:
        return
    whole = wholes[0]

    def is_part(term: Term) -> bool:
        if term.op not in ("sum", "card") or term.args[0] == whole:
            return is_counting and term.op == "card"
        return (term.args[0].op == "range" and bool(triangles)) or term.args[0].args[:1] == (whole,)

    if equivalence := converted(goal, goal.statement, is_part, lambda inner, part: _over(inner, part, whole)):
        proof = goal.prove(value_of(equivalence))
        yield proof and by_logic(goal.statement, [equivalence, proof])


def _nested_sums(term: Term) -> Iterator[Term]:
    for total in operators(term, "sum"):
        yield from (total, *_nested_sums(total.args[1]))


def _over(goal: Goal, total: Term, whole: Term) -> Theorem | None:
    domain = total.args[0]
    index = fresh("i", total.symbols | whole.symbols)
    if total.op == "card":
        count = goal.use(axiom("sum_constant", I=domain, a=1))
        if domain == whole:
            return count and goal.algebra(eq(total, count.statement.args[0]), [count])
        spread = count and _over(goal, count.statement.args[0], whole)
        return spread and goal.algebra(eq(total, value_of(spread)), filter(None, [count, spread]))
    condition = family(domain) if domain.op == "setof" else Template((index,), member(index(), domain))
    return goal.use(sum_over_part(I=domain, J=whole, f=family(total), P=condition))
