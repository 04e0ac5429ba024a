import pytest
from kernel_axiom_instances import COINS, OUTSIDE, FalseInstance, check_instances

from pac_sym import kernel
from pac_sym.kernel import AXIOMS
from pac_sym.terms import (
    PROBABILISTIC,
    Symbol,
    Template,
    conjunction,
    conjuncts,
    eq,
    exp,
    node,
    variable,
)

MINIMUM_INSTANCES = 60
ABOUT_RANDOMNESS = [
    name for name, axiom in AXIOMS.items() if any(t.op in PROBABILISTIC for t in axiom.statement.subterms())
]


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_holds_on_random_instances(name):
    assert check_instances(kernel.axiom(name).statement) >= MINIMUM_INSTANCES


@pytest.mark.parametrize("name", ABOUT_RANDOMNESS)
def test_an_axiom_holds_over_some_sources_while_its_constants_depend_on_another(name):
    theorem = kernel.axiom(name, frozenset(COINS))
    replacements = {}
    for symbol in theorem.statement.symbols:
        if not symbol.sources:
            parameters = tuple(Symbol(f"p{position}") for position in range(symbol.arity))
            varying = Symbol(symbol.name, symbol.sort, symbol.arity, frozenset({OUTSIDE}))
            replacements[symbol] = Template(parameters, varying(*[p() for p in parameters]))
    assert check_instances(kernel.instantiate(theorem, replacements).statement) >= MINIMUM_INSTANCES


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
    "a series from a fraction": without("series_first", 0),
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


def test_side_conditions_that_nothing_meets_are_noticed():
    assert check_instances((t < t) >> eq(a, b)) == 0


def test_the_table_of_axioms_is_read_only():
    with pytest.raises(TypeError):
        AXIOMS["anything"] = AXIOMS["markov"]
