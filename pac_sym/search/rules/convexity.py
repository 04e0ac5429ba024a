"""Squaring both sides, and the best λ, or the limit at 0, in a bound that holds for all."""

from pac_sym import kernel
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.rules.signs import squared
from pac_sym.search.universals import clauses, instance
from pac_sym.shapes import atoms, factors, fingerprint, is_parameter, linear_parts, product, replace
from pac_sym.terms import (
    ONE,
    REALS,
    ZERO,
    Symbol,
    Term,
    body_at,
    exp,
    fresh,
    open_binder,
    substitute,
)
from pac_sym.theories.convexity import best_balance, in_the_limit

_HALF = ONE / 2


@rule(OPERATORS, 33)
def squares(goal: Goal) -> Attempts:
    """a ≤ √b follows from a² ≤ b."""
    left, right = goal.statement.args
    roots = [factor for factor in factors(right) if _radicand(factor) is not None and operators(factor)]
    if goal.statement.op == "le" and roots and operators(left):
        each = [factor**2 if (inner := _radicand(factor)) is None else inner for factor in factors(right)]
        signs = [goal.prove(inner >= 0, cost=1) for inner in map(_radicand, roots) if inner is not None]
        yield goal.via(left**2 <= product(each), *filter(None, signs))


@rule("expect", 33.2)
def second_moment(goal: Goal) -> Attempts:
    """E[X]² ≤ c follows from E[X²] ≤ c, which is easier where X is a size or a norm."""
    left, right = goal.statement.args
    mean = squared(left) if goal.statement.op == "le" and not operators(right, "expect") else None
    if mean is not None and mean.op == "expect" and (size := mean.args[0]).op in ("abs", "sqrt"):
        moment = mean.with_args(size.args[0] ** 2 if size.op == "abs" else size.args[0])
        below = goal.prove(moment <= right)
        yield below and goal.close(goal.prove(left <= moment), below)


@rule(OPERATORS, 33.5)
def without_the_root(goal: Goal) -> Attempts:
    """√a ≤ b follows from a ≤ b², and ln a ≤ b from a ≤ exp b."""
    left, right = goal.statement.args
    if goal.statement.op != "le" or not operators(left) or operators(left).keys() & operators(right).keys():
        return
    if (inner := _radicand(left)) is not None and all(
        _radicand(x) is None or not operators(x) for x in factors(right)
    ):
        yield goal.via((inner >= 0) & (right >= 0) & (inner <= right**2))
    elif left.op == "log" and operators(right, "sup"):
        yield goal.via((left.args[0] > 0) & (left.args[0] <= exp(right)))


def _radicand(term: Term) -> Term | None:
    return term.args[0] if term.op == "sqrt" or (term.op == "pow" and term.args[1] == _HALF) else None


@rule(f"{OPERATORS} symbol", 9, forward=True)
def best_multiplier(goal: Goal) -> Attempts:
    """From c ≤ a/λ + bλ for every λ > 0, or that times λ, to c ≤ 2√(ab)."""
    if goal.statement.op != "le" or not any(part.op == "sqrt" for part in goal.statement.args[1].subterms()):
        return
    subjects = atoms(goal.statement.args[0]).keys()
    for fact in goal.context.by_statement:
        if fact.op != "forall" or fact.args[0] != REALS or fact.args[1].op != "implies":
            continue
        multiplier, body = open_binder(fact, goal.context.symbols)
        condition, bound = body.args
        is_apt = condition == (multiplier() > 0) and bound.op == "le" and subjects <= atoms(bound).keys()
        if (
            is_apt
            and goal.first_time("best multiplier", fact)
            and (found := _coefficients(bound, multiplier))
        ):
            law, at_it = (
                best_balance(**found),
                kernel.specialise(goal.context.by_statement[fact], multiplier()),
            )
            wanted = body_at(law.statement.args[0], multiplier())
            if each := goal.side(wanted, goal.context.knowing(at_it)):
                conditional = kernel.modus_ponens(law, kernel.generalise(each, multiplier, REALS))
                yield from filter(None, [goal.use(conditional)])


@rule(f"{OPERATORS} symbol", 10, forward=True)
def small_parameter(goal: Goal) -> Attempts:
    """From 0 ≤ as + bs², or 0 ≤ a + bs, for every small s > 0 to 0 ≤ a."""
    for clause in clauses(goal.context) if goal.statement.op == "le" else ():
        (s, domain), *others = clause.binders
        if others or clause.body.op != "le" or domain.op not in ("reals", "interval", "setof"):
            continue
        found = atoms(clause.body)
        if any(s in atom.symbols and atom != s() for atom in found) or not goal.first_time("limit", clause):
            continue
        a, b, c = [*_by_powers(clause.body.args[1] - clause.body.args[0], s), ZERO, ZERO, ZERO][:3]
        if s() in found and b != ZERO and c == ZERO and goal.is_enough(0 <= a):
            law, t = in_the_limit(a=a, b=b), fresh("t", goal.context.symbols | goal.statement.symbols)
            small, claim = body_at(law.statement.args[0], t()).args
            inner = goal.at(claim, goal.context.supposing(small))
            if each := inner.close(instance(inner, clause, {s: t()})):
                yield kernel.modus_ponens(law, kernel.generalise(kernel.discharge(small, each), t, REALS))


def _by_powers(term: Term, x: Symbol) -> list[Term]:
    """The coefficients of 1, x and x² that are not 0."""
    found = {power: a for a, power in linear_parts(term, lambda part: x in part.symbols)}
    return [found[power] for power in (ONE, x(), x() ** 2) if power in found and fingerprint(found[power])]


def _coefficients(bound: Term, multiplier: Symbol) -> dict[str, Term] | None:
    """With each probability or mean under a name, so that it comes back as it was spelled."""
    if any(multiplier in atom.symbols and not is_parameter(atom) for atom in atoms(bound)):
        return None
    import sympy  # only here, since most searches never need it and it is slow to load

    from pac_sym.symbolic import from_sympy, to_sympy

    names = {atom: Symbol(f"#{position}") for position, atom in enumerate(atoms(bound))}
    gap = to_sympy(replace(bound.args[1] - bound.args[0], {atom: name() for atom, name in names.items()}))
    x = to_sympy(names[multiplier()]()) if multiplier() in names else None
    for shifted in (gap, gap * x) if x is not None else ():
        polynomial = sympy.expand(shifted).as_poly(x)
        if polynomial is not None and polynomial.degree() == 2:
            b, c, a = polynomial.all_coeffs()
            back = {name: atom for atom, name in names.items()}
            return {
                key: substitute(from_sympy(value), back) for key, value in zip("abc", (a, b, -c), strict=True)
            }
    return None
