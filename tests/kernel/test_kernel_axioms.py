import kernel_axiom_formulas as formulas
import pytest
from kernel_axiom_instances import COINS, OUTSIDE, FalseInstance, check_instances, within_window

from pac_sym import kernel
from pac_sym.kernel import AXIOMS
from pac_sym.terms import (
    PROBABILISTIC,
    Symbol,
    Template,
    Term,
    always,
    bind,
    body_at,
    conjunction,
    conjuncts,
    eq,
    exp,
    expect,
    forall,
    node,
    open_binder,
    variable,
)

MINIMUM_INSTANCES, MINIMUM_INFINITE = 60, 30
# With tables for the functions, and finite sets. A recipe is needed where chance would not do.
RECIPES = {
    "pigeonhole": formulas.placing,
    "sum_reindex": formulas.relabelling,
    "independent_blocks": formulas.blocks,
    "given_independent": formulas.frozen_mean,
    "invertible": formulas.right_inverse,
}
# With formulas for the functions, and infinite sets.
ONLY_INFINITE = {
    **dict.fromkeys(["series_first", "series_bounded"], formulas.series),
    **dict.fromkeys(["integral_add", "integral_scale", "integral_compare"], formulas.integrals),
    **dict.fromkeys(["integral_dominated", "integral_bounded"], formulas.integrals),
    **dict.fromkeys(["integral_smooth", "fundamental_theorem"], formulas.primitive),
    "integral_split": formulas.split,
    "integral_substitute": formulas.substitution,
    "derivative_limit": formulas.curve,
    "derivative_local": formulas.nearby,
    "derivative_sum": formulas.smooth_family,
    "expect_density": formulas.density,
}
INFINITE = {
    **ONLY_INFINITE,
    **dict.fromkeys(["sum_add", "sum_scale", "sum_equal", "sum_compare", "sum_dominated"], formulas.series),
    **dict.fromkeys(["sum_term", "sum_subset", "sum_absolute", "sum_restrict"], formulas.series),
    "sum_reindex": formulas.shifted_series,
}
FINITE = [name for name in AXIOMS if name not in ONLY_INFINITE]
ABOUT_RANDOMNESS = [n for n in FINITE if any(t.op in PROBABILISTIC for t in AXIOMS[n].statement.subterms())]


def on_the_unit_interval(term):
    """No variable on a finite space has a density, so here the outcome is uniform on [0, 1]."""
    outcome = Symbol("outcome")
    if term.op == "symbol" and term.data.sources:
        return Symbol(term.data.name, arity=1)(outcome())
    if term.op == "forall":
        index, body = open_binder(term)
        return forall(index, term.args[0], on_the_unit_interval(body))
    if term.op not in PROBABILISTIC:
        return term.with_args(*map(on_the_unit_interval, term.args))
    body = on_the_unit_interval(node("indicator", *term.args) if term.op == "pr" else term.args[0])
    return bind(
        "has_integral" if term.op == "integrable" else "integral", outcome, node("interval", 0, 1), body
    )


def at_some_distances(term):
    """No search refutes "there is a radius", so here it is one of a few, each tried at some points."""
    small = [1 / node("pow", 10, digits) for digits in (0, 2, 4, 6)]
    if term.op == "exists":
        return ~conjunction([~at_some_distances(body_at(term, radius)) for radius in small])
    if term.op == "forall":
        return conjunction([body_at(term, a + step * size / 2) for size in small for step in (-1, 1, 3)])
    return term.with_args(*map(at_some_distances, term.args))


def infinite_instances(name, statement, recipe=None):
    if name == "derivative_limit":
        statement = at_some_distances(statement)
    if name == "expect_density":  # the law is compared with the density between the points of the window
        statement = within_window(on_the_unit_interval(statement))
    return check_instances(statement, recipe or INFINITE[name], infinite=True)


@pytest.mark.parametrize("name", FINITE)
@pytest.mark.thorough
def test_an_axiom_holds_on_random_instances(name):
    assert check_instances(kernel.axiom(name).statement, RECIPES.get(name)) >= MINIMUM_INSTANCES


@pytest.mark.parametrize("name", INFINITE)
@pytest.mark.thorough
def test_an_axiom_holds_for_random_formulas_on_infinite_sets(name):
    assert infinite_instances(name, kernel.axiom(name).statement) >= MINIMUM_INFINITE


@pytest.mark.parametrize("name", ABOUT_RANDOMNESS)
@pytest.mark.thorough
def test_an_axiom_holds_over_some_sources_while_its_constants_depend_on_another(name):
    theorem = kernel.axiom(name, frozenset(COINS))
    replacements = {}
    for symbol in theorem.statement.symbols:
        if not symbol.sources:
            parameters = tuple(Symbol(f"p{position}") for position in range(symbol.arity))
            varying = Symbol(symbol.name, symbol.sort, symbol.arity, frozenset({OUTSIDE}))
            replacements[symbol] = Template(parameters, varying(*[p() for p in parameters]))
    assert (
        check_instances(kernel.instantiate(theorem, replacements).statement, RECIPES.get(name))
        >= MINIMUM_INSTANCES
    )


def without(name, position):
    conditions, conclusion = AXIOMS[name].statement.args
    kept = conjuncts(conditions)
    del kept[position]
    return conjunction(kept) >> conclusion


def rewritten(name, change):
    def walk(term):
        changed = change(term)
        return term.with_args(*map(walk, term.args)) if changed is None else changed

    return walk(AXIOMS[name].statement)


def flipped(name):
    conditions, conclusion = AXIOMS[name].statement.args
    return conditions >> conclusion.with_args(*conclusion.args[::-1])


def swapped(name, old, new):
    return rewritten(name, lambda term: new if term == old else None)


a, b, t = map(variable, "abt")
MUTANTS = {
    "equal means of variables that may differ": without("expect_almost_equal", 0),
    "a member independent of itself": without("independent_members", 3),
    "the last factor of an empty product": without("product_last", 2),
    "Markov without non-negativity": without("markov", 0),
    "Markov at any threshold": without("markov", 2),
    "a flipped union bound": flipped("union_bound"),
    "flipped monotonicity": flipped("pr_monotone"),
    "a product rule without independence": without("independent_events", 1),
    "a product of means without independence": without("independent_product", 1),
    "two events without independence": without("independent_of_events", 0),
    "equal means without equal laws": without("same_law_mean", 0),
    "any variables independent": without("independent_map", 0),
    "induction without a base": without("induction", 1),
    "a gap between any numbers": without("integer_gap", 0),
    "the size of a reversed range": without("range_size", 2),
    "a logarithm of any number": without("exp_log", 0),
    "a negative power of zero": without("power_step", 1),
    "the supremum of the empty set": without("sup_least", 0),
    "a sum of any signs bounding each term": without("sum_term", 1),
    "a nearly right exponential": swapped("exp_add", exp(a + b), exp(a + b + 1 / node("pow", 10, 20))),
    "an equality for the tangent": eq(1 + a, exp(a)),
}


@pytest.mark.parametrize("name", MUTANTS)
def test_a_mutated_axiom_is_caught(name):
    with pytest.raises(FalseInstance):
        check_instances(MUTANTS[name])


# The side conditions, by position, that an instance shows to be needed. Some of the rest only say that a mean
# exists or that a set is finite, which always holds on a finite space.
NEEDED = {
    **dict.fromkeys(["sum_restrict", "expect_tail", "function_of", "integral_scale"], (0,)),
    **dict.fromkeys(["tuple_entry", "function_of_tuple", "tower_nested", "given_constant"], (1,)),
    **dict.fromkeys(["invertible", "inverse"], (1,)),
    **dict.fromkeys(["given_factor", "given_monotone", "integral_compare"], (2,)),
    **dict.fromkeys(["series_first", "function_of_both", "function_of_function"], (0, 1)),
    **dict.fromkeys(
        ["independent_functions", "integral_add", "integral_dominated", "integral_bounded"], (0, 1)
    ),
    "derivative_limit": (1,),
    **dict.fromkeys(["given_independent", "fundamental_theorem", "derivative_local"], (0, 2)),
    **dict.fromkeys(["sum_reindex", "independent_of_functions", "independent_blocks"], (0, 1, 2)),
    **dict.fromkeys(["integral_split", "integral_substitute"], (0, 1, 2)),
    **dict.fromkeys(["independent_side_by_side", "same_law_samples"], (1, 2, 3)),
    "series_bounded": (1, 2),
    "expect_density": (3,),
    "independent_of_blocks": (0, 3, 4),
    "same_law_joint": (0, 1, 2, 3),
    "same_law_thresholds": (0,),
}


def instances(name, statement):
    if name in INFINITE:
        return infinite_instances(name, statement)
    return check_instances(statement, RECIPES.get(name))


@pytest.mark.parametrize(("name", "position"), [(name, k) for name, places in NEEDED.items() for k in places])
def test_an_axiom_without_a_side_condition_is_caught(name, position):
    with pytest.raises(FalseInstance):
        instances(name, without(name, position))


def changed(name, op, change):
    return name, rewritten(name, lambda term: change(term) if term.op == op else None)


def surely(term):
    return always(term.args[0].args[0]) if term.args[0].op == "pr" else None


def transposed(term):
    row = term.args[0]
    return node("at", node("at", row.args[0], term.args[1]), row.args[1])


WRONG_CONCLUSIONS = {
    "a hole to spare": changed("pigeonhole", "le", lambda bound: node("lt", *bound.args)),
    "no hole to spare": changed("pigeonhole", "le", lambda bound: eq(*bound.args)),
    "a conditional mean that is fixed on a null set": changed("given_constant", "eq", surely),
    "a mean in the place of a conditional one": changed(
        "given_factor", "expect_given", lambda e: expect(e.args[0])
    ),
    "a conditional mean that is known from nothing": changed(
        "given_known", "function_of", lambda known: known.with_args(known.args[0], a)
    ),
    "the tower rule for squares": changed("tower", "expect", lambda mean: expect(mean.args[0] ** 2)),
    "conditional means that multiply": changed("given_add", "add", lambda total: node("mul", *total.args)),
    "the mean of a series of squares": changed(
        "expect_series", "eq", lambda e: eq(e.args[0] ** 2, e.args[1])
    ),
    "a conditional product": changed("given_sum", "sum", lambda total: Term("prod", total.args)),
    "components that determine too much": changed(
        "function_of_pair", "pair", lambda both: node("add", *both.args)
    ),
    "a change of variable that keeps its sign": changed(
        "integral_substitute", "abs", lambda size: size.args[0]
    ),
    "an integral from the wrong end": changed("fundamental_theorem", "sub", lambda rise: -rise),
    "a tangent of twice the slope": changed("derivative_limit", "derivative", lambda slope: 2 * slope),
    "a product's derivative by factors": changed(
        "derivative_sum", "sum", lambda total: Term("prod", total.args)
    ),
    "a transposed inverse": changed("inverse", "at", transposed),
    "an open interval": changed("interval", "le", lambda bound: node("lt", *bound.args)),
    "a series without its factorials": changed("exp_series", "factorial", lambda k: 2 ** k.args[0]),
}


@pytest.mark.parametrize("name", WRONG_CONCLUSIONS)
def test_an_axiom_with_a_wrong_conclusion_is_caught(name):
    with pytest.raises(FalseInstance):
        instances(*WRONG_CONCLUSIONS[name])


@pytest.mark.parametrize("kept", [0, 1])
def test_pigeonhole_needs_a_map_that_is_both_into_the_holes_and_one_to_one(kept):
    def one_part(term):
        return term.with_args(term.args[0], term.args[1].args[kept]) if term.op == "forall" else None

    with pytest.raises(FalseInstance):
        instances("pigeonhole", rewritten("pigeonhole", one_part))


def test_side_conditions_that_nothing_meets_are_noticed():
    assert check_instances((t < t) >> eq(a, b)) == 0


def test_the_table_of_axioms_is_read_only():
    with pytest.raises(TypeError):
        AXIOMS["anything"] = AXIOMS["markov"]
