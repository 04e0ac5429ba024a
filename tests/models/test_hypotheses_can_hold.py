"""A theorem with impossible hypotheses is true and useless. None of the built-in ones is like that."""

from fractions import Fraction

import pytest
from concrete_worlds import World, drawn, exact, minimiser, sampled, uniform, written_out
from course_worlds import ALL_FOUR, TWO_POINTS, WORLDS, constant_or_pair
from flint import arb

import pac_sym
from pac_sym.catalogue import built_in_files
from pac_sym.derive._loading import load
from pac_sym.latex import to_latex, to_text
from pac_sym.terms import REALS, Symbol, always, expect, forall, open_binder


def holds(statement, evaluator):
    verdict = evaluator.truth(statement)
    if verdict is None and statement.op == "forall" and statement.args[0] == REALS:
        variable, body = open_binder(statement)  # no list of values settles this, so it takes a proof
        claim = to_latex(written_out(body, evaluator, variable, {}))
        return pac_sym.prove(claim, timeout=30).status == "proved"
    return verdict is True


def is_equal(value, expected):
    """A value that is not rational comes as a narrow ball that certainly holds it."""
    if isinstance(value, arb):
        return value.overlaps(expected) and value.rad() < 1e-30
    return exact(value) == expected


def check(record, world):
    stated = [hypothesis for item in (*record.setting, *record.gaps) for hypothesis in item.hypotheses]
    theorems = [conclusion.theorem for conclusion in record.conclusions]
    assert all(theorem.hypotheses <= set(stated) for theorem in theorems)
    evaluator = world.evaluator(stated, [theorem.statement for theorem in theorems])

    def require(statement, what):
        statement = always(statement) if statement.sources else statement
        is_met = holds(world.over_its_lists(statement), evaluator)
        assert is_met, f"{what} is not met: {to_text(statement)}"

    for hypothesis in stated:
        require(hypothesis, "a hypothesis")
    for theorem, chance in zip(theorems, world.chances, strict=True):
        statement = theorem.statement
        while statement.op == "implies":
            condition, statement = statement.args
            require(condition, "a condition")
        require(statement, "the conclusion")
        assert statement.op in ("le", "lt")
        small, large = statement.args
        is_upper_bound = small.op in ("pr", "expect", "sum")
        quantity = small if is_upper_bound else large
        assert is_equal(evaluator.value(quantity), chance), "the chance is another"
        if quantity.op == "pr":
            assert 0 < chance < 1, "the event is sure or impossible"
            require(large < 1 if is_upper_bound else small > 0, "that the bound says something")


def test_every_built_in_theorem_has_a_world():
    assert sorted(WORLDS) == sorted(built_in_files()), "add one to tests/course_worlds.py"


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_meets_every_hypothesis_and_shows_the_conclusion(name):
    check(load(name), WORLDS[name])


@pytest.mark.parametrize(
    ("m", "change", "complaint"),
    [
        (4, {"h_S": lambda sample: 3}, "a hypothesis is not met"),
        (4, {"n": 2}, "a hypothesis is not met"),
        (3, {}, "a condition is not met"),
        (5, {}, "the chance is another"),
        (4, {"h_S": minimiser(0)}, "the chance is another"),
    ],
)
def test_a_world_that_does_not_fit_is_refused(m, change, complaint):
    meanings = sampled(TWO_POINTS, m) | ALL_FOUR | {"C": {0, 1, 2, 3}, "n": 1} | change
    with pytest.raises(AssertionError, match=complaint):
        check(load("conjunctions"), World([1 - Fraction(2, 5) ** 4], **meanings))


def test_the_vc_bound_does_not_take_a_class_that_shatters_more_points():
    record = load("vc-bound")
    (bounded,) = (item for item in record.setting if "VC dimension" in item.meaning)
    for members, expected in ({-1, 1}, True), ({-1, 1, 2, 3}, False):
        world = World([], {}, at=constant_or_pair, lists=6, H=members, d=1)
        (claim,) = bounded.hypotheses
        assert holds(world.over_its_lists(claim), world.evaluator([claim], [])) == expected


def test_a_condition_on_all_reals_is_not_taken_for_granted():
    s, X = Symbol("s"), Symbol("X", sources=frozenset({"X"}))()
    evaluator = World([], {"X": uniform(-1, 1)}, X=drawn).evaluator([], [X > 0])
    assert holds(forall(s, REALS, expect((X - s()) ** 2) >= 1), evaluator)
    assert not holds(forall(s, REALS, expect((X - s()) ** 2) <= 100), evaluator)
