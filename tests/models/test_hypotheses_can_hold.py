"""A theorem with impossible hypotheses is true and useless. None of the built-in ones is like that."""

from fractions import Fraction
from functools import cache, reduce

import course_worlds
import pytest
import second_term_worlds
from concrete_worlds import (
    Rule,
    World,
    drawn,
    exact,
    minimiser,
    region,
    sampled,
    uniform,
    vector,
    written_out,
)
from course_worlds import ALL_FOUR, THRESHOLDS, TWO_POINTS
from flint import arb
from second_term_worlds import in_box, ucb_arms

import pac_sym
from pac_sym.catalogue import built_in_files
from pac_sym.derive._loading import load
from pac_sym.kernel.numbers import working_precision
from pac_sym.latex import to_latex, to_text
from pac_sym.models.finite.interpretation import PRECISION
from pac_sym.models.values import operate
from pac_sym.terms import (
    ONE,
    REALS,
    Symbol,
    always,
    body_at,
    conjunction,
    conjuncts,
    expect,
    forall,
    member,
    ne,
    node,
    number,
    open_binder,
)

WORLDS = course_worlds.WORLDS | second_term_worlds.WORLDS
RELATIONS = ("eq", "le", "lt")


def holds(statement, evaluator):
    verdict = evaluator.truth(statement)
    if verdict is not None:
        return verdict
    if statement.op == "forall" and statement.args[0] == REALS:
        variable, body = open_binder(statement)  # no list of values settles this, so it takes a proof
        return is_proved(to_latex(written_out(body, evaluator, variable, {})))
    if statement.op == "eq" and not statement.sources:  # balls cannot show that two irrationals are equal
        return is_equal(evaluator.value(statement.args[0] - statement.args[1]), 0)
    parts = conjuncts(unrolled(statement, evaluator))
    return parts != [statement] and all(holds(part, evaluator) for part in parts)


@cache
def is_proved(claim):
    return pac_sym.prove(claim, timeout=30).status == "proved"


def unrolled(statement, evaluator):
    """With a case for each index. That brings out a ≤ a, which balls cannot decide, and which needs only that
    a is defined."""
    if statement.op == "forall" and statement.args[0].op == "range":
        indices = sorted(evaluator.value(statement.args[0]))
        return conjunction(unrolled(body_at(statement, number(i)), evaluator) for i in indices)
    if statement.op in ("always", "and", "implies"):
        return statement.with_args(*(unrolled(part, evaluator) for part in statement.args))
    if statement.op == "le" and statement.args[0] == statement.args[1]:
        return member(statement.args[0], REALS)
    return statement


def is_equal(value, expected):
    """A value that is not rational comes as a narrow ball that certainly holds it."""
    if isinstance(value, arb):
        return value.overlaps(expected) and value.rad() < 1e-30
    return exact(value) == expected


def sides(conclusion):
    """The quantity that a conclusion is about, and what it compares that with."""
    if conclusion.op == "and":
        (comparison,) = (part for part in conjuncts(conclusion) if part.op in RELATIONS)
        return sides(comparison)
    if conclusion.op == "integrable":
        return expect(conclusion.args[0]), None
    if conclusion.op == "forall":
        domain, comparison = conclusion.args
        quantity, bound = sides(comparison)
        return node("sup", domain, quantity), bound
    assert conclusion.op in RELATIONS
    left, right = conclusion.args
    if conclusion.op == "eq" and left.op == "pr" and right == ONE:
        return sides(left.args[0])
    return (right, left) if right.op == "pr" and left.op != "pr" else (left, right)


def largest_value(term, evaluator):
    """Only what an almost sure conclusion bounds has more values than one."""
    values = [evaluator.value(term, outcome) for outcome, _ in evaluator.model.outcomes(term.sources, {})]
    with working_precision(PRECISION):
        return reduce(lambda first, second: operate("max", first, second), values)


def check(record, world):
    stated = [hypothesis for item in (*record.setting, *record.gaps) for hypothesis in item.hypotheses]
    theorems = [conclusion.theorem for conclusion in record.conclusions]
    assert all(theorem.hypotheses <= set(stated) for theorem in theorems)
    evaluator = world.evaluator(stated, [theorem.statement for theorem in theorems])

    def require(statement, what):
        statement = always(statement) if statement.sources else statement
        is_met = holds(world.over_its_domains(statement), evaluator)
        assert is_met, f"{what} is not met: {to_text(statement)}"

    def has_value(term, expected):
        return is_equal(largest_value(world.over_its_domains(term), evaluator), expected)

    for hypothesis in stated:
        if hypothesis not in evaluator.model.definitions.statements:
            require(hypothesis, "a hypothesis")
    for theorem, expected in zip(theorems, world.values, strict=True):
        statement = theorem.statement
        while statement.op == "implies":
            condition, statement = statement.args
            require(condition, "a condition")
        require(statement, "the conclusion")
        quantity, bound = sides(statement)
        if isinstance(expected, tuple):
            expected, expected_bound = expected
            assert has_value(bound, expected_bound), "the bound is another"
        assert has_value(quantity, expected), "the value is another"
        assert expected > 0, "there is nothing to bound"
        if quantity.op == "pr":
            assert expected < 1, "the event is sure"
            require(
                bound < 1 if quantity == statement.args[0] else bound > 0, "that the bound says something"
            )


def test_every_built_in_theorem_has_a_world():
    assert sorted(WORLDS) == sorted(built_in_files()), "add one to tests/second_term_worlds.py"


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.thorough
def test_a_world_meets_every_hypothesis_and_shows_the_conclusion(name):
    check(load(name), WORLDS[name])


@pytest.mark.parametrize(
    ("m", "change", "complaint"),
    [
        (4, {"h_S": lambda sample: 3}, "a hypothesis is not met"),
        (4, {"n": 2}, "a hypothesis is not met"),
        (3, {}, "a condition is not met"),
        (5, {}, "the value is another"),
        (4, {"h_S": minimiser(0)}, "the value is another"),
    ],
)
def test_a_world_that_does_not_fit_is_refused(m, change, complaint):
    meanings = sampled(TWO_POINTS, m) | ALL_FOUR | {"C": {0, 1, 2, 3}, "n": 1} | change
    with pytest.raises(AssertionError, match=complaint):
        check(load("conjunctions"), World([1 - Fraction(2, 5) ** 4], **meanings))


@pytest.mark.parametrize(
    ("name", "meaning", "change"),
    [
        ("vc-bound", "VC dimension", {"H": THRESHOLDS | {0b01}}),
        ("vc-bound", "each labelling once", {"v": lambda sample, h: h, "A": THRESHOLDS}),
        ("sauer", "VC dimension", {"A": second_term_worlds.INTERVALS | {0b1010}}),
        ("labellings", "no two label them alike", {"m": 2}),
        ("max-subgaussian", "sub-Gaussian", {"sigma": Fraction(9, 10)}),
        ("median-of-means", "a median", {"M": lambda sample: Fraction(sum(sample), len(sample))}),
        ("azuma", "the past determines", {"A": second_term_worlds.winnings}),
        ("mcdiarmid", "a change of one input", {"f": sum}),
        ("symmetrisation", "0 ≤ ℓ(h, u) ≤ 1", {"ell": Rule(lambda h, u: h * u)}),
        ("contraction", "Lipschitz", {"L": Fraction(3, 2)}),
        ("projection", "(1 − s)b ∈ W", {"W": region(lambda a: in_box(a) & ne(node("at", a, 1), 2))}),
        ("projection", "nearest", {"p": vector((3, 2))}),
        ("online-gradient-descent", "subgradient at", {"g": lambda t: vector((3, 4))}),
        ("ucb", "largest index", {"A": lambda stacks, t: ucb_arms(stacks, exploration=0)[t - 1]}),
    ],
)
@pytest.mark.thorough
def test_a_hypothesis_excludes_what_its_meaning_excludes(name, meaning, change):
    setting = load(name).setting
    stated = [hypothesis for item in setting for hypothesis in item.hypotheses]
    (item,) = (i for i in setting if meaning in " ".join([i.meaning or "", *map(to_text, i.hypotheses)]))
    world = WORLDS[name].changed(**change)
    evaluator = world.evaluator(stated, [])
    assert not all(holds(world.over_its_domains(claim), evaluator) for claim in item.hypotheses)


def test_a_condition_on_all_reals_is_not_taken_for_granted():
    s, X = Symbol("s"), Symbol("X", sources=frozenset({"X"}))()
    evaluator = World([], {"X": uniform(-1, 1)}, X=drawn).evaluator([], [X > 0])
    assert holds(forall(s, REALS, expect((X - s()) ** 2) >= 1), evaluator)
    assert not holds(forall(s, REALS, expect((X - s()) ** 2) <= 100), evaluator)
