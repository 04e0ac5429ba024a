"""The Cauchy–Schwarz inequality, and the triangle inequality for sums and norms."""

from collections.abc import Iterator
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.normal_form import value_of
from pac_sym.search.operators import linear_in, occurs_outside, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.coordinates import is_written_out, nearest, normal_forms
from pac_sym.search.rules.signs import squared
from pac_sym.shapes import SMALLER, atoms, fingerprint, is_numeric, operators_in, summands
from pac_sym.terms import ONE, Template, Term, bind, body_at, eq, fresh, lift, node, sqrt
from pac_sym.theories.finite_sums import cauchy_schwarz, norm_of_sum, third_side
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.rewriting import under
from pac_sym.theories.sizes import size_of_total

_MAX_SUMS, _MAX_TRIED = 6, 3


@rule("sum", 13)
def finite_sums(goal: Goal) -> Attempts:
    """(Σh)² ≤ Σf · Σg, where h² = fg. One of the three may be 1."""
    own = [atom for atom in operators(goal.statement, "sum") if is_written_out(atom)]
    if goal.statement.op != "eq" and own and _may_be_curved(goal.statement, own):
        yield from _with_bounds(goal, own)


@rule("symbol", 67, safe=False)
def between_facts(goal: Goal) -> Attempts:
    """For a goal about numbers or values f(w) alone, as when bounds on ⟨u, w⟩, ‖u‖ and ‖w‖ are joined."""
    is_plain = all(is_numeric(x) or (x.op == "symbol" and is_written_out(x)) for x in atoms(goal.statement))
    if goal.statement.op != "eq" and "sum" in goal.context.operators and is_plain:
        yield from _with_bounds(goal, list(filter(is_written_out, goal.view.known_atoms("sum")))[-_MAX_SUMS:])


def _with_bounds(goal: Goal, own: list[Term]) -> Attempts:
    sums = [*own, *nearest(own, (atom for atom in goal.view.known_atoms("sum") if atom not in own))]
    triples = sorted(_triples(own, sums), key=lambda triple: -sum(total in own for total in triple))
    for f, g, h in triples[:_MAX_TRIED]:
        if bound := goal.use(cauchy_schwarz(I=h.args[0], f=family(f), g=family(g), h=family(h))):
            forms = normal_forms(goal, list(dict.fromkeys([*own, f, g, h])), [bound])
            third = next((goal.algebra(law, forms) for law in _third_sides(f, g, h, sums)), None)
            sides = [third, *_shorter(goal, third, bound, f, g, h)] if third else forms
            yield goal.close(*sides, bound)  # last, so a mere sign is not its credit


def _shorter(goal: Goal, third: Theorem, bound: Theorem, f: Term, g: Term, h: Term) -> Iterator[Theorem]:
    """‖u ± v‖ ≤ ‖u‖ + ‖v‖, which arithmetic finds from the squares only by luck."""
    if "sqrt" in operators_in(goal.statement):
        law = third_side(s=third.statement.args[0], x=f, y=g, z=h)
        if met := goal.algebra(law.statement.args[0], [third, bound]):
            yield kernel.modus_ponens(law, met)


def _third_sides(f: Term, g: Term, h: Term, sums: list[Term]) -> Iterator[Term]:
    """‖u ± v‖² = ‖u‖² ± 2⟨u, v⟩ + ‖v‖², where that is in view. Arithmetic then needs no normal forms."""
    for total in sums if h not in sums else ():
        for sign in (2, -2):
            if fingerprint(total.args[1]) == fingerprint(f.args[1] + sign * h.args[1] + g.args[1]):
                yield eq(total, f + sign * h + g)


def _may_be_curved(statement: Term, sums: list[Term]) -> bool:
    """Whether the goal is not linear in its sums, or is about an inner product."""
    if set(linear_in(statement, sums.__contains__)) != set(sums):
        return True
    return any(
        total.args[1].op == "mul" and all(x.loose for x in total.args[1].args) for total in sums
    ) or any(squared(total.args[1]) is not None for total in sums)


def _triples(own: list[Term], sums: list[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """First where all three sums are in view; then for two norms, whose inner product may be spread out."""
    index = fresh("i", (symbol for total in sums for symbol in total.symbols))
    for domain in dict.fromkeys(total.args[0] for total in own):
        bodies = {total: body_at(total, index()) for total in sums if total.args[0] == domain}
        ones = {bind("sum", index, domain, ONE): ONE}
        pairs = [(f, g) for f, g in combinations([*bodies, *ones], 2) if fingerprint(f) != fingerprint(g)]
        terms = bodies | ones
        direct = [
            (f, g, h)
            for f, g in pairs
            for h in terms
            if h not in (f, g)
            and {f, g, h}.intersection(own)
            and fingerprint(square_of(terms[h])) == fingerprint(terms[f] * terms[g])
        ]
        yield from direct
        roots = {total: root for total, body in bodies.items() if (root := squared(body)) is not None}
        for f, g in pairs:
            if f in roots and g in roots and not any((f, g) == triple[:2] for triple in direct):
                mixed = roots[f] * roots[g]
                varying = {atom for atom in atoms(mixed) if index in atom.symbols}
                others = [h for h in bodies if h not in (f, g)]
                is_nested = "sum" in operators_in(mixed) and any(
                    f.symbols | g.symbols <= h.symbols for h in others
                )
                if is_nested or any(len(varying & atoms(bodies[h]).keys()) > 1 for h in others):
                    yield f, g, bind("sum", index, domain, mixed)


def square_of(term: Term) -> Term:
    if term.op in ("mul", "div"):
        return term.with_args(*map(square_of, term.args))
    return term.args[0] if term.op == "sqrt" else square_of(term.args[0]) if term.op == "abs" else term**2


@rule("sum", 13.5, "triangle inequality")
def triangle(goal: Goal) -> Attempts:
    """|Σx| ≤ Σ|x| and ‖Σx‖ ≤ Σ‖x‖, on the smaller side."""
    smaller = goal.statement.args[0]
    if goal.statement.op == "eq" or operators_in(smaller).isdisjoint(("abs", "sqrt")):
        return
    for size in (x for x in smaller.subterms() if x.op in ("abs", "sqrt") and occurs_outside(smaller, x)):
        if lemma := (_of_numbers if size.op == "abs" else _of_vectors)(goal, size):
            yield goal.via(outside(goal.statement, {size: lemma.statement.args[1]}), lemma)


def _as_one_sum(goal: Goal, term: Term) -> Theorem | None:
    """That a combination of finite sums over one set is the sum of that combination."""
    sums = linear_in(term, lambda part: part.op == "sum")
    if not sums or not all(is_written_out(total) and total.args[0] == sums[0].args[0] for total in sums):
        return None
    index, _, _ = goal.inside(sums[0])
    whole = bind(
        "sum", index, sums[0].args[0], outside(term, {total: body_at(total, index()) for total in sums})
    )
    return by_logic(eq(term, whole)) if whole == term else goal.side(eq(term, whole))


def _of_numbers(goal: Goal, size: Term) -> Theorem | None:
    if (same := _as_one_sum(goal, size.args[0])) is None:
        return None
    total, terms = value_of(same), family(value_of(same))
    law = size_of_total(I=total.args[0], f=terms, g=Template(terms.parameters, node("abs", terms.body)))
    conditional = goal.use(law)
    bound = conditional and goal.use(conditional)
    return bound and by_logic(
        size <= value_of(bound), [bound, same, kernel.congruence(size, node("abs", total))]
    )


def _of_vectors(goal: Goal, norm: Term) -> Theorem | None:
    (square,) = norm.args
    if square.op != "sum" or squared(square.args[1]) is None:
        return None
    if len(list(summands(square.args[1].args[0]))) > 2 and square.args[1].args[0].op in ("add", "sub"):
        first, second = (sqrt(square.with_args(square.args[0], x**2)) for x in square.args[1].args[0].args)
        return goal.prove(norm <= first + second)
    j, body, context = goal.inside(square)
    if (same := _as_one_sum(goal.at(body, context), body.args[0])) is None:
        return None
    total, terms = value_of(same), family(value_of(same))
    if j in total.args[0].symbols:
        return None
    bound = goal.use(
        norm_of_sum(I=total.args[0], J=square.args[0], u=Template((*terms.parameters, j), terms.body))
    )
    each = goal.algebra(eq(body, total**2), [same])
    if bound is None or each is None:
        return None
    steps = [
        bound,
        under("sum", [(j, square.args[0])], each),
        kernel.congruence(norm, bound.statement.args[0]),
    ]
    return by_logic(norm <= value_of(bound), steps)


@rule("expect", 61, "Cauchy–Schwarz inequality", safe=False)
def by_second_moments(goal: Goal) -> Attempts:
    """Against a root, E|Y| is at most √E[Y²]."""
    means = operators(goal.statement, "expect")
    if goal.statement.op != "le" or operators_in(goal.statement.args[1]).isdisjoint(("sqrt", "pow")):
        return
    for mean in (mean for mean, signs in means.items() if signs == SMALLER):
        (value,) = mean.args
        if value.op in ("abs", "sqrt") and len(means) == 1:
            larger = sqrt(mean.with_args(square_of(value)))
            bound = goal.prove(mean <= larger, cost=1) if goal.guesses else None
            yield bound and goal.via(outside(goal.statement, {mean: larger}), bound)


@rule("expect sum pr", 62, "Cauchy–Schwarz inequality", safe=False)
def by_a_parabola(goal: Goal) -> Attempts:
    """For means and series: the average of (ta − b)² is not negative at any t."""
    found = list(operators(goal.statement, "expect", "sum", "pr"))
    squared = [a for a in found if a.op == "pr" or (a.args[-1].op == "pow" and a.args[-1].args[1] == lift(2))]
    if goal.statement.op != "le" or len(squared) != 2 or len(found) != 3:
        return
    (a, b), (mixed,) = squared, [atom for atom in found if atom not in squared]
    t = fresh("t", goal.context.symbols | goal.statement.symbols)
    if parabola := goal.prove(0 <= t() ** 2 * a - 2 * t() * mixed + b, cost=1):
        points = (mixed / a, (b + 1) / (2 * mixed), lift(0))
        instances = [kernel.instantiate(parabola, {t: point}) for point in points]
        known = goal.at(mixed**2 <= a * b, goal.context).close(
            *instances, goal.prove(0 <= a, cost=1), goal.prove(0 <= b, cost=1)
        )
        yield goal.close(known)
