"""`simulate`: the learners against literal ones, the interval, and the theorems against the learners."""

import json
import math

import numpy as np
import pytest
from click.testing import CliRunner
from derivation_files import edited, write

from pac_sym.cli import main
from pac_sym.numeric.intervals import confidence_interval
from pac_sym.numeric.learners import Elimination, Minimiser

RUNS = 4000


def run(line):
    return CliRunner().invoke(main, ["simulate", *line.split()], catch_exceptions=False)


def simulated(line):
    result = run(f"{line} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["simulations"][0]


def assert_same_mean(first, second):
    assert abs(first.mean() - second.mean()) < 4 * math.sqrt((first.var() + second.var()) / RUNS)


@pytest.mark.parametrize("size", [1, 25])
def test_elimination_is_the_literal_algorithm(size):
    learner, random = Elimination(variables=8, distance=0.1), np.random.default_rng(1)
    chances = np.array([learner.positive, *[learner.usually_one] * 7])
    examples = random.random((RUNS, size, 8)) < chances
    is_negative = ~examples[:, :, :1]
    plain, negated = (examples | is_negative).all(1), (~examples | is_negative).all(1)
    points = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    accepts = ~((plain[:, None] & ~points) | (negated[:, None] & points)).any(2)
    risks = (accepts != points[:, 0]) @ np.where(points, chances, 1 - chances).prod(1)
    ours = learner.run(size, RUNS, random).learned.distance
    assert_same_mean(ours, risks)
    if size > 1:
        assert_same_mean(ours > 0.1, risks > 0.1)


def test_the_minimiser_is_the_literal_algorithm():
    learner, random = Minimiser(hypotheses=12, distance=0.2, noise=0.25, seed=0), np.random.default_rng(1)
    cells = 8 * 4
    errs = np.zeros((12, cells + 1), dtype=bool)  # the target is last, and says 0 everywhere
    errs[np.arange(11), learner.errors()] = True
    chances = np.append(np.full(cells, learner.mass / 8), 1 - 4 * learner.mass)
    points, labels = random.choice(cells + 1, (RUNS, 60), p=chances), random.random((RUNS, 60)) < 0.25
    mistakes = (errs[:, points] != labels).sum(2)
    ours = learner.run(60, RUNS, random)
    assert ours.members.distance[0] == pytest.approx(errs @ chances)
    assert_same_mean(ours.learned.mistakes, mistakes.min(0))
    assert_same_mean(ours.learned.distance > 0.2, mistakes[:-1].min(0) <= mistakes[-1])


def test_the_interval_is_clopper_and_pearsons():
    assert confidence_interval(0, 1000) == pytest.approx((0, 1 - 0.025**0.001))
    assert confidence_interval(10, 10) == pytest.approx((0.025**0.1, 1))
    assert confidence_interval(5, 10) == pytest.approx((0.187086, 0.812914), abs=1e-6)


@pytest.mark.parametrize(
    ("line", "size", "learner"),
    [
        ("conjunctions n=10 epsilon=0.1 delta=0.02", 149, "elimination on 10"),
        ("conjunctions n=3 epsilon=0.1 delta=0.02 --learner minimiser", 73, "among 28 hypotheses, no noise"),
        ("consistent-finite H=100 epsilon=0.05 delta=0.1", 139, "no noise"),
        ("noisy-labels H=20 epsilon=0.1 delta=0.1 eta_prime=0.2", 3329, "rate of 0.2"),
        ("noisy-labels H=20 epsilon=0.1 delta=0.1 eta_prime=0.2 eta=0.1", 3329, "rate of 0.1"),
        ("agnostic-finite H=20 m=300 delta=0.1 --noise 0.3", 300, "rate of 0.3"),
        ("hoeffding-risk m=500 eps=0.05", 500, "rate of 0.4"),
    ],
)
def test_no_theorem_is_beaten_and_the_learners_do_fail(line, size, learner):
    result = simulated(f"{line} --trials 400")
    rows = result["rows"]
    assert (rows[0]["m"], result["unchecked"]) == (size, [])
    assert learner in result["learner"]
    assert all(row["interval"][0] <= row["bound"] for row in rows if row["bound"] is not None)
    assert rows[-1]["rate"] > 0.3


def test_the_rate_is_the_exact_one_for_two_hypotheses():
    for row in simulated("consistent-finite H=2 epsilon=0.1 delta=0.5 --trials 20000")["rows"]:
        assert row["rate"] == pytest.approx((1 - 0.1001) ** row["m"], abs=0.012)


def test_the_seed_decides(tmp_path):
    line = "conjunctions n=10 epsilon=0.1 delta=0.02 --trials 200 --seed"
    assert run(f"{line} 1").stdout == run(f"{line} 1 -o {tmp_path}/s.svg").stdout
    assert simulated(f"{line} 1")["rows"] != simulated(f"{line} 2")["rows"]
    assert "observed, with 95% interval" in (tmp_path / "s.svg").read_text()


def test_a_users_hypotheses_are_held_against_the_instance(tmp_path):
    extra = "proof.assume(R(c) <= 0, Pr(Eq(c(x), 1)) <= delta)\nproof.assume(In(h_S, H) |"
    path, _ = edited(tmp_path, "consistent-finite", ("proof.assume(In(h_S, H) |", extra))
    assert simulated(f"{path} H=5 eps=0.1 delta=0.1")["unchecked"] == [r"\Pr[c(x) = 1] \le \delta"]
    path.write_text(path.read_text().replace("R(c) <= 0", "ForAll(h, H, R(h) <= delta / 2)"))
    assert "does not meet a hypothesis" in run(f"{path} H=5 eps=0.1 delta=0.1").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("consistent-finite H=3^1000 eps=0.1 delta=0.1", "at most 200000 members"),
        ("consistent-finite H=1e5 eps=0.1 delta=0.1 --trials 100000", "use at most --trials"),
        ("consistent-finite H=9 eps=1e-30 delta=0.1", "past the limit"),
        ("consistent-finite H=9 eps=2 delta=0.1", "between 0 and 1"),
        ("consistent-finite H=9 eps=0.1 delta=0.1 m=5", "give two of m, epsilon, delta"),
        ("consistent-finite H=9 eps=0.1 delta=0.1 --noise 0.1", "without noise"),
        ("consistent-finite H=9 eps=0.1 delta=0.1 --learner elimination", "elimination learns conjunctions"),
    ],
)
def test_refusals(line, message):
    result = run(line)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_delta_that_is_not_itself_the_bound_is_not_held_against_the_runs(tmp_path):
    body = """
        X = RandomVariable("X")
        claim = (m >= 1 / eps / delta) >> (Pr(X >= eps) <= 2 * delta)
        proof.cite(claim, "a book")
        proof.conclude(claim)
        """
    result = CliRunner().invoke(main, ["simulate", str(write(tmp_path, body)), "eps=0.1", "delta=0.1"])
    assert result.exit_code == 2
    assert "does not relate a sample size, an error and a probability" in result.stderr
