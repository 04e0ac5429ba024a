"""The second term has the constants of the textbooks, gives their numbers, and has no stronger ones."""

import pytest
from derivation_files import edited, refusal
from second_term_results import SECOND_TERM

import pac_sym
from pac_sym.derive import _engine
from pac_sym.derive._loading import load
from pac_sym.latex import to_text


@pytest.mark.parametrize("name", SECOND_TERM)
@pytest.mark.thorough
def test_the_result_is_stated_and_nothing_is_cited(name):
    record = load(name)
    assert SECOND_TERM[name][0] in " ".join(to_text(part.statement) for part in record.conclusions)
    assert not record.gaps


@pytest.mark.parametrize("name", SECOND_TERM)
@pytest.mark.thorough
def test_a_stronger_constant_is_refused(tmp_path, monkeypatch, name):
    _, old, new, place = SECOND_TERM[name]
    monkeypatch.setattr(_engine, "_STEP_WORK", 1_500)  # a search that fails uses up all its work
    monkeypatch.setattr(_engine, "diagnose", lambda *arguments: [])
    assert place in refusal(edited(tmp_path, name, (old, new))[0]).splitlines()[1]


@pytest.mark.parametrize(
    ("name", "unknown", "values", "expected"),
    [
        ("bernstein", "delta", {"t": 10, "v": 4, "b": 1}, 0.0011),  # exp(−75/11)
        ("max-subgaussian", "bound", {"sigma": 2, "n": 100}, 6.07),
        ("median-of-means", "k", {"delta": 0.01}, 37),
        ("azuma", "delta", {"t": 3, "sum": 9}, 0.136),
        ("mcdiarmid", "t", {"delta": 0.05, "sum": 2}, 1.74),
        ("holdout", "n", {"epsilon": 0.05, "delta": 0.05}, 738),
        ("srm", "epsilon", {"k": 3, "H": 100, "m": 500, "delta": 0.05}, 0.0984),
        ("pac-bayes", "epsilon", {"m": 1000, "lam": 50, "delta": 0.05, "KL": 2}, 0.107),
        ("rademacher-bound", "epsilon", {"m": 200, "delta": 0.05}, 0.0866),
        ("linear-rademacher", "m", {"r": 2, "Lambda": 3, "bound": 0.5}, 144),
        ("sauer", "bound", {"m": 20, "d": 2}, 739),
        ("perceptron", "bound", {"r": 3, "gamma": 0.5}, 36),
        ("hedge", "T", {"N": 10, "bound": 100}, 8685),
        ("online-gradient-descent", "bound", {"D": 1, "G": 2, "T": 100}, 20),
    ],
)
@pytest.mark.thorough
def test_solve_gives_the_number(name, unknown, values, expected):
    assert float(pac_sym.solve(name, unknown, **values).value) == expected
