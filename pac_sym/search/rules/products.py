"""Products: factor by factor, or as the exponential of a sum."""

from collections.abc import Iterator

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.guessing import cancelled
from pac_sym.search.normal_form import value_of
from pac_sym.search.operators import count_of, linear_in, occurs_outside, operators, outside
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.totals import added, established
from pac_sym.shapes import EITHER, LARGER, SMALLER, Signs, product
from pac_sym.terms import ONE, Symbol, Template, Term, bind, body_at, eq, exp, fresh, log, ne
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.powers import power_of_exp
from pac_sym.theories.ranges import product_of_complements, product_of_products
from pac_sym.theories.rewriting import in_turn

_MAX_FACTORS = 3


@rule("prod", 13)
def factorwise(goal: Goal) -> Attempts:
    left, right = goal.statement.args
    if not (left.op == right.op == "prod" and left.args[0] == right.args[0] and goal.statement.op != "lt"):
        return
    index, f, context = goal.inside(left)
    g, domain = body_at(right, index()), left.args[0]
    each = goal.prove(eq(f, g) if goal.statement.op == "eq" else (f >= 0) & (f <= g), context)
    name = "product_equal" if goal.statement.op == "eq" else "product_compare"
    law = axiom(name, I=domain, f=family(left), g=family(right))
    yield each and goal.use(law, kernel.generalise(each, index, domain))


@rule(OPERATORS, 28)
def evident_values(goal: Goal) -> Attempts:
    """∏ c is a power, ∏ exp is the exponential of a sum, and so is a power of that."""
    for atom in operators(goal.statement, "prod"):
        if not atom.args[1].loose or atom.args[1].op == "exp":
            yield (equation := _evident_value(goal, atom)) and goal.rewritten(equation)
            return
    for part in goal.statement.subterms():
        if (
            part.op == "pow"
            and part.args[0].op == "exp"
            and operators(part)
            and occurs_outside(goal.statement, part)
        ):
            inner, outer = part.args[0].args[0], part.args[1]
            equation = goal.use(power_of_exp(a=inner, b=outer, c=outer * inner))
            yield equation and goal.rewritten(equation)


def _evident_value(goal: Goal, atom: Term) -> Theorem | None:
    domain, factor = atom.args
    if not factor.loose:
        return goal.side(eq(atom, factor ** count_of(domain)))
    if factor.op != "exp":
        return None
    index, body, _ = goal.inside(atom)
    return goal.use(axiom("product_exp", I=domain, f=Template((index,), body.args[0])))


@rule("prod", 29)
def split(goal: Goal) -> Attempts:
    products = list(operators(goal.statement, "prod"))
    yield from (factored(goal, atom, products) for atom in products)


def factored(goal: Goal, atom: Term, wanted: list[Term]) -> Theorem | None:
    """∏ xy = ∏ x · ∏ y or ∏ (x/y) = ∏ x / ∏ y, if one of those two is wanted."""
    domain, body = atom.args
    if domain.op != "range" or body.op not in ("mul", "div"):
        return None
    first, second = (atom.with_args(domain, part) for part in body.args)
    if not {first, second}.intersection(wanted):
        return None
    whole, part = (atom, first) if body.op == "mul" else (first, atom)
    k, n = domain.args
    law = goal.use(product_of_products(k=k, n=n, f=family(whole), g=family(part), F=family(second)))
    if law is None or body.op == "mul":
        return law
    nonzero = goal.prove(ne(second, 0))
    return nonzero and goal.algebra(eq(atom, first / second), [law, nonzero])


@rule("prod", 29.5)
def gathered(goal: Goal) -> Attempts:
    """∏ c·aˣ·eʸ·z = cⁿ · exp(Σ (x ln a + y)) · ∏ z, as for a likelihood."""
    for atom in operators(goal.statement, "prod") if goal.statement.op == "eq" else ():
        if atom.args[0].op != "range":
            continue
        index, body, _ = goal.inside(atom)
        constant, exponents, rest = ONE, list[Term](), ONE
        for factor, is_above in _above_and_below(body):
            if index not in factor.symbols:
                constant = product([constant, factor]) if is_above else constant / factor
            elif factor.op == "exp" or (factor.op == "pow" and index not in factor.args[0].symbols):
                exponent = factor.args[0] if factor.op == "exp" else factor.args[1] * log(factor.args[0])
                exponents.append(exponent if is_above else -exponent)
            else:
                rest = product([rest, factor]) if is_above else rest / factor
        pieces = [x for x in (constant, exp(added(exponents)) if exponents else ONE, rest) if x != ONE]
        if pieces and pieces not in ([body], [rest]):
            yield (law := _by_pieces(goal, atom, index, pieces)) and goal.rewritten(law)
            return


def _above_and_below(term: Term, is_above: bool = True) -> Iterator[tuple[Term, bool]]:
    if term.op in ("mul", "div"):
        yield from _above_and_below(term.args[0], is_above)
        yield from _above_and_below(term.args[1], is_above == (term.op == "mul"))
    else:
        yield term, is_above


def _by_pieces(goal: Goal, atom: Term, index: Symbol, pieces: list[Term]) -> Theorem | None:
    """The product as that of the products of the pieces, each with its value if that is evident."""
    domain = atom.args[0]
    first, others = (bind("prod", index, domain, x) for x in (pieces[0], product(pieces[1:])))
    if len(pieces) > 1:
        k, n = domain.args
        law = product_of_products(k=k, n=n, f=family(atom), g=family(first), F=family(others))
        steps = [established(goal, law), _by_pieces(goal, others, index, pieces[1:])]
    else:
        steps = [goal.prove(eq(atom, first))] * (atom != first)
    value = _evident_value(goal, first) or by_logic(eq(first, first))
    if None in steps:
        return None
    proved = [value, *filter(None, steps)]
    whole = product([value_of(value), *map(value_of, proved[2:])])
    return goal.algebra(eq(atom, whole), proved)


@rule("prod", 28.5)
def against_an_exponential(goal: Goal) -> Attempts:
    """∏ x against exp(c·Σ y) is ∏ x against ∏ exp(cy)."""
    for place, (atom, power) in enumerate((goal.statement.args, goal.statement.args[::-1])):
        sums = linear_in(power.args[0], lambda part: part.op == "sum") if power.op == "exp" else []
        if atom.op != "prod" or not sums or any(total.args[0] != atom.args[0] for total in sums):
            continue
        index = fresh("i", goal.context.symbols | goal.statement.symbols)
        term = outside(power.args[0], {total: body_at(total, index()) for total in sums})
        law = goal.use(axiom("product_exp", I=atom.args[0], f=Template((index,), term)))
        same = law and goal.prove(eq(power.args[0], law.statement.args[1].args[0]))
        if law and same:
            sides = (atom, law.statement.args[0])
            claim = goal.statement.with_args(*(sides[::-1] if place else sides))
            yield goal.via(claim, law, same, kernel.congruence(power, law.statement.args[1]))


@rule("prod", 28.6)
def against_a_sum(goal: Goal) -> Attempts:
    """∏(1 − x) is at least 1 − Σx."""
    for atom, signs in operators(goal.statement, "prod").items():
        domain, factor = atom.args
        if signs == LARGER and domain.op == "range" and factor.op == "sub" and factor.args[0] == ONE:
            gaps = family(Term("sum", (domain, factor.args[1]), style=atom.style))
            law = product_of_complements(k=domain.args[0], n=domain.args[1], f=family(atom), g=gaps)
            if (bound := established(goal, law)) is not None:
                yield goal.via(outside(goal.statement, {atom: bound.statement.args[1].args[0]}), bound)


@rule("prod", 66, safe=False)
def other_factors(goal: Goal) -> Attempts:
    """Compare the factors with the base of a power in the goal, or with what a fact says of them."""
    products = operators(goal.statement, "prod")
    for atom, signs in list(products.items())[:1] if len(products) == 1 else ():
        index, body, context = goal.inside(atom)
        candidates = [
            *_bases(goal.statement, atom.args[0]),
            *_bounds(goal.at(eq(body, body), context), body, signs),
            *_shares(goal.statement, atom),
            *_tangents(goal.statement, body, signs),
        ]
        for factor in list(dict.fromkeys(candidates))[:_MAX_FACTORS]:
            other = bind("prod", index, atom.args[0], factor)
            relation = (
                eq(atom, other) if signs == EITHER else atom <= other if signs == SMALLER else other <= atom
            )
            compared = goal.prove(relation, cost=1) if other != atom else None
            yield compared and goal.via(outside(goal.statement, {atom: other}), compared, cost=1)


@rule("prod", 75, safe=False)
def positive_factors(goal: Goal) -> Attempts:
    for atom in list(operators(goal.statement, "prod"))[:1] if goal.guesses else ():
        yield (law := as_exponential(goal, atom, cost=1)) and goal.rewritten(law, cost=1)


@rule("sum prod", 30)
def logarithms(goal: Goal) -> Attempts:
    """∏ x = exp Σ ln x, where the goal has the one and a fact the other, as for a log-likelihood."""
    for atom in operators(goal.statement, "sum", "prod"):
        domain, body = atom.args
        if atom.op == "sum" and body.op != "log":
            continue
        is_sum = atom.op == "sum"
        other = Term("prod", (domain, body.args[0])) if is_sum else Term("sum", (domain, log(body)))
        if other in goal.view.known_atoms(other.op):
            yield as_exponential(goal, other if is_sum else atom)


def as_exponential(goal: Goal, atom: Term, cost: int = 0) -> Theorem | None:
    """∏ x = exp Σ ln x, for positive factors."""
    index, body, context = goal.inside(atom)
    if (positive := goal.prove(body > 0, context, cost)) is None:
        return None
    domain, logs = atom.args[0], Template((index,), log(body))
    each = by_logic(eq(body, exp(log(body))), [positive, axiom("exp_log", a=body)])
    law = axiom("product_equal", I=domain, f=family(atom), g=Template((index,), exp(logs.body)))
    same = goal.use(law, kernel.generalise(each, index, domain))
    summed = same and goal.use(axiom("product_exp", I=domain, f=logs))
    return same and summed and in_turn(same, summed)


def _bases(claim: Term, domain: Term) -> Iterator[Term]:
    for part in claim.subterms():
        if (
            part.op == "pow"
            and part.args[1] == count_of(domain)
            and not part.loose
            and not operators(part, "prod")
        ):
            yield part.args[0]


def _shares(claim: Term, atom: Term) -> Iterator[Term]:
    """eˣ, where a product of n factors stands against eⁿˣ."""
    count = count_of(atom.args[0])
    for side in claim.args if atom in claim.args else ():
        is_apt = side.op == "exp" and not operators(side) and count.symbols & side.symbols
        if is_apt and count.symbols.isdisjoint((share := cancelled(side.args[0] / count)).symbols):
            yield exp(share)


def _tangents(claim: Term, factor: Term, signs: Signs) -> Iterator[Term]:
    """eˣ for 1 + x, where the product stands against an exponential."""
    if (
        signs == SMALLER
        and factor.op in ("add", "sub")
        and factor.args[0] == ONE
        and claim.args[1].op == "exp"
    ):
        yield exp(factor.args[1] if factor.op == "add" else -factor.args[1])


def _bounds(goal: Goal, body: Term, signs: Signs) -> Iterator[Term]:
    for statement in (fact.statement for fact in goal.known):
        if statement.op in ("eq", "le") and body in statement.args:
            position = statement.args.index(body)
            is_helpful = statement.op == "eq" or signs == frozenset({2 * position - 1})
            if is_helpful and statement.args[1 - position].symbols:
                yield statement.args[1 - position]
