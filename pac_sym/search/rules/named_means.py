"""A conditional mean as a named mean, at arguments that are known: E[f(X, Y) | Y] = g(Y)."""

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.facts import has
from pac_sym.search.goal import Goal
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.functions import abstracted, as_function, unfoldings
from pac_sym.search.rules.independence import independence
from pac_sym.search.rules.tuples import same_entries
from pac_sym.shapes import is_random
from pac_sym.terms import (
    REALS,
    Sources,
    Template,
    Term,
    bind,
    eq,
    expect,
    fresh,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.almost_sure import event_of, is_certainty, jointly
from pac_sym.theories.logic import applied, axiom_over, by_logic
from pac_sym.theories.rewriting import by_equals, restated


@rule("pr", 7.8, "holding fixed what is given")
def named_mean(goal: Goal) -> Attempts:
    """The name's mean is of a tuple that mixes its arguments with draws which are yet to come."""
    if not is_certainty(goal.statement) or (event := goal.statement.args[0].args[0]).op != "eq":
        return
    for side, name in (event.args, event.args[::-1]):
        mean, definition = goal.context.unfolded(side), goal.context.definitions.get(name.data)
        if (
            mean.op == "expect_given"
            and definition
            and definition.body.op == "expect"
            and mean.args[1].op != "pair"
        ):
            inner = goal.at(event, goal.context.at_every_outcome(mean.data))
            if frozen := _frozen(inner, mean, name):
                yield jointly(goal.statement, [frozen, *unfoldings(inner, side)])


def _frozen(goal: Goal, mean: Term, name: Term) -> Theorem | None:
    (value, given), over = mean.args, mean.data
    t = fresh("t", goal.context.symbols | mean.symbols | name.symbols)
    if (function := as_function(goal, name, given, over)) is None:
        return None
    general = substitute(function.template.body, {function.template.parameters[0]: t()})
    if (defined := goal.context.unfolding(general)) is None:
        return None
    named = defined.statement.args[1].args[0]
    plain, spelled = goal.context.unfolded(named), list(unfoldings(goal, named))
    blocks: list[Term] = []
    body = _from_blocks(plain, over, blocks)
    if len(blocks) != 1 or (template := abstracted(body, blocks[0], over)) is None:
        return None
    law = axiom_over(
        "given_independent",
        over,
        X=blocks[0],
        Y=given,
        u=Template((*template.parameters, t), template.body),
        g=Template((t,), general),
    )
    filled = law.statement.args[1].args[0].args[0].args[0].args[0]
    apart = independence(goal, blocks[0], given, over=over)
    exists = apart and goal.side(node("integrable", value, over=over))
    same = exists and same_entries(goal, value, filled)
    read = same and same_entries(goal, plain, body)
    if not (apart and exists and same and read):
        return None
    equal = by_equals(expect(named, over), expect(body, over), by_logic(eq(named, body), [*spelled, read]))
    each = by_logic(node("integrable", body, over=over) >> eq(expect(body, over), general), [defined, equal])
    has_mean = restated(exists, exists.statement.with_args(filled), same)
    frozen = applied(law, apart, has_mean, kernel.generalise(each, t, REALS))
    respelled = by_equals(mean, event_of(frozen).args[0], same)
    return jointly(
        frozen.statement.with_args(node("pr", eq(mean, name), over=over), frozen.statement.args[1]),
        [frozen, respelled, function.equation],
    )


def _from_blocks(term: Term, over: Sources, blocks: list[Term]) -> Term:
    """A draw that counts only at some indices is read off the tuple of those, which is added to `blocks`."""
    if not has(term, "tuple"):
        return term
    if term.op != "tuple":
        return term.with_args(*(_from_blocks(arg, over, blocks) for arg in term.args))
    index, body = open_binder(term)

    def read(part: Term) -> Term:
        if part.op == "mul" and part.args[0].op == "indicator" and is_random(over, part.args[1]):
            places = bind("setof", index, term.args[0], part.args[0].args[0])
            blocks.append(bind("tuple", index, places, part.args[1]))
            return part.args[0] * node("at", blocks[-1], index())
        return part.with_args(*map(read, part.args)) if part.op == "add" else part

    return bind("tuple", index, term.args[0], read(body))
