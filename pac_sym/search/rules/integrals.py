"""Integrals: their values, their parts, and comparing them at each point or with a sum."""

from collections.abc import Iterator
from itertools import product

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.context import Context
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import antiderivative, cancelled, is_explicit, zero_of
from pac_sym.search.linearity import Termwise
from pac_sym.search.operators import linear_in, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.totals import Total, established
from pac_sym.shapes import atoms, linear_parts, replace
from pac_sym.terms import (
    ONE,
    REALS,
    ZERO,
    Term,
    bind,
    body_at,
    conjunction,
    eq,
    fresh,
    ne,
    node,
    substitute,
)
from pac_sym.theories.domains import onwards, start_of
from pac_sym.theories.integrals import (
    integral_constant,
    integral_equal_inside,
    integral_from_edge,
    integral_of_tail,
    integral_part,
    integral_reflected,
    sum_and_integral,
)
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, family, parts
from pac_sym.theories.rewriting import by_outline

_KINDS = ("integral", "has_integral")
_KINKED = ("abs", "min", "max", "indicator")
Ends = tuple[Term | None, Term | None]  # None is an end at infinity


def _ends(domain: Term) -> Ends | None:
    if domain.op == "interval":
        return domain.args[0], domain.args[1]
    if (low := start_of(domain, REALS)) is not None or domain == REALS:
        return low, None
    if domain.op == "setof" and domain.args[0] == REALS and domain.args[1].op == "le":
        x, high = domain.args[1].args
        return (None, high) if x.op == "bound" and not high.loose else None
    return None


def _domain(low: Term | None, high: Term | None) -> Term:
    if high is None:
        return REALS if low is None else onwards(low, REALS)
    x = fresh("x", high.symbols)
    return bind("setof", x, REALS, x() <= high) if low is None else node("interval", low, high)


def _integrals(goal: Goal, purpose: str) -> Iterator[tuple[Total, Term | None, Term | None]]:
    for atom, _ in goal.aimed(*_KINDS):
        is_wanted = atom.op == "integral" or atom == goal.statement
        if is_wanted and (ends := _ends(atom.args[0])) and goal.first_time(purpose, atom):
            yield Total(goal, atom), *ends


@rule("has_integral", 6)
def of_a_smooth_function(goal: Goal) -> Attempts:
    domain = goal.statement.args[0]
    if domain.op == "interval":
        law = axiom("integral_smooth", a=domain.args[0], b=domain.args[1], f=family(goal.statement))
        yield established(goal, law)


@rule("integral has_integral", 8, "fundamental theorem of calculus", forward=True)
def by_antiderivative(goal: Goal) -> Attempts:
    for total, low, high in _integrals(goal, "antiderivative"):
        laws = _fundamental(total, low, high) if low is not None else ()
        if theorem := next(filter(None, (established(goal, law) for law in laws)), None):
            goal.targets.pop(total.value, None)
            yield theorem


def _fundamental(total: Total, low: Term, high: Term | None) -> Iterator[Theorem]:
    x, body, g = total.index, total.body, total.family(total.body)
    if high is not None and total.goal.statement == total.exists(body):
        return  # over an interval, the theorem asks that the integral exists
    if body.op == "derivative" and body.args[0] == x() and high is not None:
        yield axiom("fundamental_theorem", a=low, b=high, f=family(body), g=g)
    is_plain = is_explicit(body, x) and not any(_kinks(total))
    if high is None and body != ZERO:  # the lemma asks for a sign, so constant factors leave first
        is_plain = is_plain and (len(pieces := total.pieces()) > 1 or pieces[0][1] == body)
    if not is_plain or (area := antiderivative(body, x)) is None:
        return
    if high is None:
        rate = ZERO if body == ZERO else substitute(cancelled(-area / body), {x: low + 1})
        yield integral_of_tail(a=low, c=rate, f=total.family(-area), g=g)
    else:
        yield axiom("fundamental_theorem", a=low, b=high, f=total.family(area), g=g)
        size = node("abs", substitute(body, {x: low})) + node("abs", substitute(body, {x: high}))
        yield integral_from_edge(a=low, b=high, c=size, f=total.family(area), g=g)


@rule("integral has_integral", 9, forward=True)
def simpler_integrals(goal: Goal) -> Attempts:
    """Take out constants, cut the domain where the function has a kink, and reflect a left half-line."""
    for total, low, high in _integrals(goal, "simpler"):
        if theorem := _without_kinks(total, low, high) or total.by_linearity() or _folded(total, low, high):
            if total.value in goal.targets:
                goal.aim_at(theorem.statement.args[1].args[1], goal.targets[total.value])
            yield theorem


@rule("integral", 24, forward=True)
def over_any_set(goal: Goal) -> Attempts:
    """Where a fact gives another integral over the same set, such as that of a density."""
    known = {atom.args[0] for atom in goal.view.known_atoms("integral")}
    for atom, signs in goal.aimed("integral"):
        is_apt = atom.args[0] in known and not _ends(atom.args[0]) and goal.first_time("any set", atom)
        if is_apt and (theorem := Total(goal, atom).by_linearity()):
            goal.aim_at(theorem.statement.args[1].args[1], signs)
            yield theorem


def _kinks(total: Total) -> Iterator[tuple[Term, list[Term]]]:
    """Each kinked part, the innermost first, with the forms that it takes between its kinks."""
    for part in reversed(list(total.body.subterms())):
        if part.op in _KINKED and not part.loose and total.varies(part) and is_explicit(part, total.index):
            forms = {
                "abs": [part.args[0], -part.args[0]] if part.op == "abs" else [],
                "indicator": [ONE, ZERO],
            }
            yield part, forms.get(part.op, list(part.args))


def _without_kinks(total: Total, low: Term | None, high: Term | None) -> Theorem | None:
    goal, x = total.goal, total.index()
    a, b = (ZERO if end is None else end for end in (low, high))
    for part, forms in _kinks(total):
        inside = total.context.supposing(*(ne(x, end) for end in (low, high) if end is not None))
        for form in forms:
            if goal.prove(eq(part, form), inside):
                body = outside(total.body, {part: form})
                body = ZERO if form == ZERO and goal.side(eq(body, 0), inside) else body
                law = integral_equal_inside(
                    I=total.domain, a=a, b=b, f=total.family(body), g=total.family(total.body)
                )
                same = established(goal, law)
                return same and by_logic(total.has_value(total.of(body)), [same])
        for point in _zeros(total, part):
            if point not in (low, high) and (theorem := _split(total, low, point, high)):
                return theorem
    return None


def _zeros(total: Total, kinked: Term) -> Iterator[Term]:
    compared = [
        part for part in kinked.subterms() if part.op in ("le", "lt", "min", "max") and not part.loose
    ]
    for gap in [kinked.args[0]] if kinked.op == "abs" else [part.args[0] - part.args[1] for part in compared]:
        if (point := zero_of(gap, total.index)) is not None:
            yield point


def _folded(total: Total, low: Term | None, high: Term | None) -> Theorem | None:
    if low is not None or not is_explicit(total.body, total.index):
        return None
    if high is None:
        return _split(total, None, ZERO, None)
    mirrored = onwards(ZERO if high == ZERO else -high, REALS)
    return established(total.goal, integral_reflected(I=mirrored, J=total.domain, f=total.family(total.body)))


def _split(total: Total, low: Term | None, point: Term, high: Term | None) -> Theorem | None:
    """That the integral is the sum of those on the two sides of the point, if they exist."""
    halves, goal = [_domain(low, point), _domain(point, high)], total.goal
    law = axiom(
        "integral_split", I=total.domain, J=halves[0], L=halves[1], c=point, f=total.family(total.body)
    )
    ordered = goal.prove(
        conjunction(a <= b for a, b in ((low, point), (point, high)) if a is not None and b is not None)
    )
    if (split := ordered and goal.use(law, ordered)) is None:
        return None
    exist = goal.side(total.exists(total.body, halves[0]) & total.exists(total.body, halves[1]))
    value = total.of(total.body, halves[0]) + total.of(total.body, halves[1])
    return exist and by_logic(total.has_value(value), [split, exist])


@rule("integral has_integral", 10, "splitting the integral", forward=True)
def other_limits(goal: Goal) -> Attempts:
    """Relate the integrals of one function over two domains."""
    stated = [*atoms(goal.statement), *(atom for fact in goal.context.by_statement for atom in atoms(fact))]
    known = [atom for atom in goal.targets if atom.op == "has_integral"]
    domains = dict.fromkeys(atom.args for atom in (*stated, *known) if atom.op in _KINDS)
    for atom, signs in goal.aimed(*_KINDS):
        for domain, body in domains:
            ours, theirs = _ends(atom.args[0]), _ends(domain)
            if (
                body == atom.args[1]
                and ours
                and theirs
                and ours != theirs
                and goal.first_time("limits", atom, domain)
            ):
                total, (low, high), (a, b) = Total(goal, atom), ours, theirs
                point = b if a == low else a if b == high else None
                if atom.op == "integral" and point is not None and (split := _split(total, low, point, high)):
                    goal.aim_at(split.statement.args[1].args[1], signs)
                    yield split
                elif atom in atoms(goal.statement):
                    yield _within(total, domain, [(1, low)] * (low != a) + [(-1, high)] * (high != b))


def _within(total: Total, whole: Term, cuts: list[tuple[int, Term | None]]) -> Theorem | None:
    """That the integral exists because the whole one does, and is no larger if nothing is negative."""
    goal = total.goal
    found: list[Theorem] = []
    for position, (side, end) in enumerate(cuts, 1):
        if end is None:
            return None
        part = (
            total.domain if position == len(cuts) else bind("setof", total.index, whole, end <= total.index())
        )
        law = integral_part(I=part, J=whole, a=side, c=end, g=total.family(total.body))
        if (theorem := goal.use(law, *found)) is None:
            return None
        exists, larger = parts(theorem)
        found += [exists, *filter(None, [established(goal, larger) if total.value in goal.targets else None])]
        whole = part
    goal.view.add(*found[:-1])
    return found[-1] if found else None


@rule("integral has_integral", 11, "a change of variable", forward=True)
def rescaled(goal: Goal) -> Attempts:
    """The integral of f(ax + b), where that of f is in sight."""
    for total, *_ in _integrals(goal, "rescaled"):
        arguments = [arg for atom in atoms(total.body) if atom.op == "symbol" for arg in atom.args]
        for argument in dict.fromkeys(arg for arg in arguments if total.varies(arg) and arg != total.index()):
            slopes = {core: a for a, core in linear_parts(argument, total.varies)}
            plain = total.family(replace(total.body, {argument: total.index()}))
            known = (atom for op in _KINDS for atom in goal.view.known_atoms(op))
            domains = [atom.args[0] for atom in known if atom.args[1] == total.of(plain.body).args[1]]
            for domain in dict.fromkeys(domains if slopes.keys() - {ONE} == {total.index()} else ()):
                a, b = slopes[total.index()], slopes.get(ONE, ZERO)
                moved = established(
                    goal, axiom("integral_substitute", I=domain, J=total.domain, f=plain, a=a, b=b)
                )
                law = total.law(
                    "equal", substitute(plain.body, {total.index: a * total.index() + b}), total.body
                )
                if moved and (same := established(goal, law, moved)):
                    goal.view.add(moved)
                    yield same


@rule("integral", 22, "comparison with an integral")
def against_a_sum(goal: Goal) -> Attempts:
    """A monotone function lies, on each unit interval, between its values at the ends."""
    for area, total in product(operators(goal.statement, "integral"), operators(goal.statement, "sum")):
        if area.args[0].op != "interval" or total.args[0].op != "range" or area.args[1] != total.args[1]:
            continue
        (a, b), (k, n) = area.args[0].args, total.args[0].args
        for sign in (1, -1):
            if lemma := established(goal, sum_and_integral(a=a, b=b, k=k, n=n, c=sign, g=family(area))):
                yield lemma
                break


@rule("integral", 23, "monotonicity of the integral")
def at_each_point(goal: Goal) -> Attempts:
    found = linear_in(goal.statement, lambda atom: atom.op == "integral")
    if goal.statement.op != "lt" and len({atom.args[0] for atom in found}) == 1:
        yield _Integral(goal, found[0]).prove()


class _Integral(Termwise):
    def __init__(self, goal: Goal, example: Term) -> None:
        super().__init__(goal)
        self._total = Total(goal, example)

    def is_instance(self, term: Term) -> bool:
        return term.op == "integral" and term.args[0] == self._total.domain

    def instance(self, atom: Term) -> tuple[Term, Theorem]:
        x = body_at(atom, self._total.index())
        return x, by_logic(self.stands_for(x, atom), [self.need(self._total.exists(x))])

    def constant(self, value: Term) -> tuple[Term, Theorem]:
        domain = self._total.domain
        if value == ZERO or domain.op != "interval":
            x, theorem = self.instance(self._total.value)
            premises = [theorem, self.law("scale", ZERO, x), self.need(eq(value, 0))]
            return ZERO * x, by_outline(self.stands_for(ZERO * x, value), premises, [value])
        low, high = domain.args
        x = cancelled(value / (high - low))
        premises = [
            integral_constant(a=low, b=high, c=x),
            self.need((low <= high) & eq(x * (high - low), value)),
        ]
        return x, by_logic(self.stands_for(x, value), premises)

    def law(self, name: str, x: Term, y: Term) -> Theorem:
        if name == "scale":
            return axiom("integral_scale", I=self._total.domain, a=x, f=self._total.family(y))
        return self._total.law("equal", y, x) if name == "respell" else self._total.law(name, x, y)

    def stands_for(self, x: Term, value: Term) -> Term:
        return self._total.exists(x) & eq(self._total.of(x), value)

    def everywhere(self, theorem: Theorem) -> Theorem:
        return kernel.generalise(theorem, self._total.index, self._total.domain)

    def inner(self) -> Context:
        return self._total.context
