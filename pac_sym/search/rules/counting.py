"""That a sum is an integer, and that a set is finite."""

from itertools import product

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import has
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.universals import Values, clauses, conditions_of, fits
from pac_sym.shapes import atoms
from pac_sym.terms import INTEGERS, ONE, ZERO, Symbol, Template, Term, eq, is_integer, node, substitute
from pac_sym.theories.lemma import axiom, deduce
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.ranges import sum_of_integers


@rule("member", 7.4)
def whole_number(goal: Goal) -> Attempts:
    element, collection = goal.statement.args
    meaning = goal.context.meaning(element)
    total = element if meaning is None else meaning
    if collection == INTEGERS and has(total, "sum", "indicator") and (whole := _whole(goal, total)):
        same = goal.side(eq(element, total))
        yield same and by_logic(
            goal.statement, [whole, same, kernel.congruence(goal.statement, whole.statement)]
        )


@rule("sum", 18.6)
def over_a_part(goal: Goal) -> Attempts:
    """A bound on a sum may have the size of a larger set than the sum is over."""
    sums = operators(goal.statement, "sum") if goal.statement.op == "le" else {}
    sizes = [atom for atom in atoms(goal.statement.args[1]) if atom.op == "card"]
    for total, size in product(sums if len(sums) == 1 else (), sizes):
        own = node("card", part := total.args[0])
        if own != size and part.op != "range" and (fewer := goal.side(node("finite", part) & (own <= size))):
            inner = goal.at(goal.statement, goal.context.knowing(fewer))
            yield inner.via(outside(goal.statement, {size: own}), fewer)


def _whole(goal: Goal, term: Term) -> Theorem | None:
    claim = is_integer(term)
    if term.op == "indicator":
        return deduce(claim, [kernel.congruence(is_integer(value), claim) for value in (ZERO, ONE)])
    if term.op == "sum" and term.args[0].op == "range":
        law = sum_of_integers(k=term.args[0].args[0], n=term.args[0].args[1], f=family(term))
    elif term.op in ("add", "sub", "mul"):
        law = axiom("integer_closure", a=term.args[0], b=term.args[1])
    else:
        return None
    met = goal.prove(law.statement.args[0])
    return met and by_logic(claim, [law, met])


@rule("finite card", 23, "the pigeonhole principle")
def pigeonhole(goal: Goal) -> Attempts:
    """Where facts say that a function is one-to-one on the set, and that its values lie in another."""
    atoms = [atom for atom, _ in goal.aimed("finite", "card") if atom.args[0].op == "symbol"]
    about = [c for c in clauses(goal.context) if any(c.binders[0][1] == atom.args[0] for atom in atoms)]
    pairs = [c for c in about if len(c.binders) == 2 and c.body == eq(*(x() for x, _ in c.binders))]
    for pair in pairs:
        (index, domain), condition = pair.binders[0], conditions_of(pair)[0]
        value = next(
            (side for side in condition.args if condition.op == "eq" and index in side.symbols), None
        )
        for values in (c for c in reversed(about) if c.body.op == "member"):
            found: Values = {}
            if value is not None and fits(values.body.args[0], value, values.variables, found):
                holes = substitute(values.body.args[1], found)
                law = axiom("pigeonhole", I=domain, J=holes, f=Template((index,), value))
                met = goal.prove(law.statement.args[0])
                yield met and kernel.modus_ponens(law, met)


@rule("card", 22.5, "counting")
def one_or_none(goal: Goal) -> Attempts:
    """A set has at most one member if any two are equal, and none if no member can be."""
    for size, count in (goal.statement.args, goal.statement.args[::-1]):
        is_small = count == ZERO or (count == ONE and goal.statement == (size <= ONE))
        if size.op == "card" and is_small:
            holes = node("range", ONE, count)
            law = axiom("pigeonhole", I=size.args[0], J=holes, f=Template((Symbol("#x"),), ONE))
            met = goal.prove(law.statement.args[0])
            yield met and goal.close(kernel.modus_ponens(law, met))
