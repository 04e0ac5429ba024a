"""Each constant of each built-in result is made stronger in turn, and the proof must then be refused."""

import pytest
from derivation_files import SIX, edited, refusal

import pac_sym
from pac_sym.derive import _engine

LOG_H = "log(Card(H))"
NOISY_SOLVE = "proof.solve_for(m, class_tail.right <= class_share, target_tail.right <= target_share)"
SAMPLE_SIZE = "proof.solve_for(m, fails.right <= delta)"

# For each place: the text there, a template with the constants spelled out, and for each constant its
# shipped value and a stronger one.
PLACES = [
    (
        "consistent-finite",
        SAMPLE_SIZE,
        f"m >= {{}} * ({{}} * {LOG_H} + log({{}} / delta)) / eps",
        [(1, "9/10")] * 3,
    ),
    (
        "consistent-finite",
        "proof.choose_smallest(eps, fails.right <= delta)",
        f"proof.choose(eps, {{}} * ({{}} * {LOG_H} + log({{}} / delta)) / m)",
        [(1, "9/10")] * 3,
    ),
    (
        "conjunctions",
        "m >= size.right",
        "m >= {} * (n * log({}) + log({} / delta)) / eps",
        [(1, "9/10"), (3, "29/10"), (1, "9/10")],
    ),
    (
        "hoeffding-risk",
        ".eq(exp(-2 * m * eps**2))",
        ".le({} * exp(-{} * m * eps**{}))",
        [(1, "9/10"), (2, "21/10"), (2, 1)],
    ),
    (
        "hoeffding-risk",
        ".le(exp(-2 * m * eps**2))",
        ".le({} * exp(-{} * m * eps**{}))",
        [(1, "9/10"), (2, "21/10"), (2, 1)],
    ),
    (
        "hoeffding-risk",
        "upper.right + lower.right",
        "{} * exp(-{} * m * eps**{})",
        [(2, "19/10"), (2, "21/10"), (2, 1)],
    ),
    (
        "single-hypothesis",
        "proof.choose_smallest(eps, tail.right <= delta)",
        "proof.choose(eps, sqrt(log({} / delta) / ({} * m)))",
        [(2, "19/10"), (2, "21/10")],
    ),
    (
        "agnostic-finite",
        "proof.choose_smallest(eps, fails.right <= delta)",
        f"proof.choose(eps, sqrt(({{}} * {LOG_H} + log({{}} / delta)) / ({{}} * m)))\n"
        "proof.chain(fails.right).le(delta)",  # the conclusion has one tail, for which ln(1/δ) would do
        [(1, "9/10"), (2, "19/10"), (2, "21/10")],
    ),
    (
        "noisy-labels",
        NOISY_SOLVE,
        f"m >= {{}} / (eps**{{}} * ({{}} - {{}} * eta1) ** {{}}) * ({{}} * {LOG_H} + log({{}} / delta))",
        [(2, "19/10"), (2, 1), (1, "11/10"), (2, "19/10"), (2, 1), (1, "9/10"), (2, "19/10")],
    ),
]
MUTANTS = [(place, position) for place in PLACES for position in range(len(place[3]))]
IMPORTS = (
    "from pac_sym.derive import *",
    "from sympy import Rational, log, sqrt\nfrom pac_sym.derive import *",
)


@pytest.fixture(autouse=True)
def without_explanations(monkeypatch):
    monkeypatch.setattr(_engine, "diagnose", lambda *arguments: [])
    monkeypatch.setattr(_engine, "_STEP_WORK", 1_000)  # a search that fails uses all its work


def spelled_out(folder, place, stronger=None):
    name, old, template, constants = place
    values = [pair[position == stronger] for position, pair in enumerate(constants)]
    return edited(
        folder, name, (old, template.format(*(f"Rational('{value}')" for value in values))), IMPORTS
    )[0]


def test_all_six_are_covered():
    assert sorted({place[0] for place in PLACES}) == SIX


@pytest.mark.parametrize("place", PLACES, ids=lambda place: place[0])
@pytest.mark.thorough
def test_the_shipped_constants_go_through_when_spelled_out(tmp_path, place):
    assert len(pac_sym.load(spelled_out(tmp_path, place)).conclusions) == len(
        pac_sym.load(place[0]).conclusions
    )


@pytest.mark.parametrize(
    ("place", "position"), MUTANTS, ids=lambda value: str(value if isinstance(value, int) else value[0])
)
@pytest.mark.thorough
def test_a_stronger_constant_is_refused(tmp_path, place, position):
    message = refusal(spelled_out(tmp_path, place, position))
    assert "does not go through" in message or "may break" in message


@pytest.mark.parametrize("name", [name for name in SIX if name != "hoeffding-risk"])
@pytest.mark.thorough
def test_a_higher_confidence_is_refused(tmp_path, name):
    path, line = edited(tmp_path, name, (">= 1 - delta", ">= 1 - 9 * delta / 10"))
    assert f"copy.py:{line}: this step does not go through" in refusal(path)
