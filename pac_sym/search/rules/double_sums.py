"""Double sums, their order and their diagonal; and sums in which one term counts."""

from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.latex.dimensions import dimension_of
from pac_sym.search.goal import Goal
from pac_sym.search.operators import linear_in, operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.universals import clauses, conditions_of
from pac_sym.terms import Template, Term, bind, body_at, eq, ne, open_binder
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, family
from pac_sym.theories.ranges import one_term_counts


@rule("sum", 17.2)
def exchanged(goal: Goal) -> Attempts:
    """A double sum, set against a sum over its inner range."""
    for double, other in (goal.statement.args, goal.statement.args[::-1]):
        if double.op == other.op == "sum" and double.args[1].op == "sum":
            index, inner, _ = goal.inside(double)
            if inner.args[0] == other.args[0] != double.args[0] and dimension_of(inner.args[0]) is None:
                second, term = open_binder(inner, goal.context.symbols | {index})
                swap = goal.use(
                    axiom("sum_swap", I=double.args[0], J=inner.args[0], u=Template((index, second), term))
                )
                yield swap and goal.rewritten(swap)


@rule("sum", 70, safe=False)
def other_order(goal: Goal) -> Attempts:
    sums = list(operators(goal.statement, "sum"))
    for atom in sums:
        index, body = open_binder(atom, goal.context.symbols | goal.statement.symbols)
        inner = linear_in(body, lambda part: part.op == "sum")
        if len(inner) != 1 or index in inner[0].args[0].symbols:
            continue
        outer, domain = atom.args[0], inner[0].args[0]
        if not any(other != atom and other.args[0] == domain for other in sums):
            continue
        second, term = open_binder(inner[0], goal.context.symbols | body.symbols)
        entry = Template((index, second), outside(body, {inner[0]: term}))
        swap = goal.use(axiom("sum_swap", I=outer, J=domain, u=entry))
        flat = swap and goal.prove(eq(atom, swap.statement.args[0]), cost=1)
        if swap and flat:
            yield goal.rewritten(by_logic(eq(atom, swap.statement.args[1]), [flat, swap]), cost=1)
        return


@rule("sum", 61, safe=False)
def diagonal(goal: Goal) -> Attempts:
    """Inside a sum over j, a sum over k of terms in both may have only the term k = j."""
    for atom in operators(goal.statement, "sum"):
        members = (fact.statement for fact in reversed(goal.context.local) if fact.statement.op == "member")
        for value in [
            m.args[0] for m in members if m.args[1] == atom.args[0] and m.args[0].symbols <= atom.symbols
        ][:1]:
            lemma = _only_term(goal, atom, value)
            yield lemma and goal.rewritten(lemma, cost=1)


@rule("sum", 17.3, forward=True)
def one_term_differs(goal: Goal) -> Attempts:
    """Two sums differ in one term, if a fact equates two sequences at every other index."""
    conditions = (
        c for clause in clauses(goal.context) if clause.body.op == "eq" for c in conditions_of(clause)
    )
    excepted = (side for c in conditions if c.op == "not" and c.args[0].op == "eq" for side in c.args[0].args)
    places = [side for side in excepted if side.symbols and side.symbols <= goal.context.symbols]
    sums = list(operators(goal.statement, "sum")) if places else []
    if len(sums) == 1 and goal.first_time("one term differs", sums[0]):
        yield _only_term(goal, sums[0], places[-1])
    for first, second in combinations(sums, 2):
        if first.args[0] == second.args[0] and goal.first_time("one term differs", first, second):
            index, body, _ = goal.inside(first)
            gaps = bind("sum", index, first.args[0], body - body_at(second, index()))
            if single := _only_term(goal, gaps, places[-1]):
                split = goal.prove(eq(first - second, gaps))
                yield split and by_logic(eq(first - second, single.statement.args[1]), [split, single])


def _only_term(goal: Goal, total: Term, value: Term) -> Theorem | None:
    index, body, context = goal.inside(total)
    domain, apart = total.args[0], ne(index(), value)
    context = context.supposing(apart)
    vanishes = goal.search.attempt(eq(body, 0), context, 1)
    if vanishes is None:
        return None
    each = kernel.generalise(kernel.discharge(apart, vanishes), index, domain)
    return goal.use(one_term_counts(I=domain, f=family(total), a=value), each)
