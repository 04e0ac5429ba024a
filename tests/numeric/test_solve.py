"""`solve`: its figures, its safe side, and what users type."""

import decimal
import json
import math
import subprocess
import sys
from fractions import Fraction

import mpmath
import pytest
import sympy
from click.testing import CliRunner
from derivation_files import write

import pac_sym
from pac_sym.cli import main


def run(line):
    return CliRunner().invoke(main, ["solve", *line.split()], catch_exceptions=False)


def value(line):
    result = run(f"{line} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["value"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("conjunctions --for m n=10 epsilon=0.1 delta=0.02", 149),
        ("noisy-labels --for m H=1000 epsilon=0.01 delta=0.05 eta_prime=0.2", 588702),
        ("noisy-labels-tight --for m H=1000 epsilon=0.01 delta=0.05 eta_prime=0.2", 4952),
        ("k-term-dnf --for m n=10 k=3 epsilon=0.1 delta=0.05", 360),
        ("occam --for epsilon p=0.01 m=1000 delta=0.05", 0.0617),
        ("binomial-sum m=100 d=3", 744000),
        ("single-hypothesis --for epsilon m=500 delta=0.02", 0.0679),
        ("single-hypothesis --for epsilon m=500 delta=0.02 --digits 6", 0.0678615),
        ("single-hypothesis --for delta m=500 epsilon=0.05", 0.165),
        ("single-hypothesis --for m delta=0.02 epsilon=0.05", 922),
        ("consistent-finite --for m H=3^1000 epsilon=0.1 delta=1e-30", 11677),
        ("consistent-finite --for m H=2^2^20 epsilon=1 delta=1/2", 726819),
        ("consistent-finite --for delta H=1000 epsilon=0.1 m=10^6", "3.57e-43427"),
        ("consistent-finite --for m H=1 epsilon=100 delta=0.5", 1),
        ("conjunctions --for n m=1000 epsilon=0.1 delta=0.02", 87),
        ("noisy-labels --for eta_prime H=1000 epsilon=0.01 delta=0.05 m=1e6", 0.269),
        ("hoeffding-risk epsilon=0.1 delta=0.05", 185),
        ("hoeffding-risk epsilon=0.1 delta=0.05 --part a", 150),
    ],
)
def test_figures(line, expected):
    assert value(line) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "eps=1/10 delta=2% |H|=1e6",
        "ε=10% δ=.02 H=10^6",
        r"\varepsilon=\frac{1}{10} \delta=2e-2 |\mathcal{H}|=10^{6}",
        "epsilon = 0.1, delta= 2*10^-2 H =1_000_000",
        "eps=10⁻¹ delta=2×10^-2 H=10**6",
    ],
)
def test_ways_of_typing(typed):
    assert value(f"consistent-finite {typed}") == 178


def test_python_values():
    for eps, size in [(0.1, 10**6), (Fraction(1, 10), 1e6), (sympy.Rational(1, 10), sympy.Integer(10) ** 6)]:
        assert pac_sym.solve("consistent-finite", "m", eps=eps, delta="2%", H=size).value == 178
    assert pac_sym.solve(pac_sym.load("consistent-finite"), "m", eps=1, delta=0.5, H=3**50_000).value == 54932
    assert r"|H| = 3^{1000}" in pac_sym.solve("consistent-finite", "m", eps=1, delta=0.5, H=3**1000).latex()
    for bad in (math.nan, math.inf, True, None):
        with pytest.raises(pac_sym.InputError):
            pac_sym.solve("consistent-finite", "m", eps=bad, delta=0.5, H=2)


@pytest.mark.parametrize("order", range(1, 40, 4))
def test_answers_are_safe_and_tight_by_another_library(order):
    size, eps, delta = 7**order, Fraction(3, 10**order), Fraction(1, order + 1)
    with mpmath.workdps(200):
        threshold = mpmath.log(2 * size * (order + 1)) * 10 ** (2 * order) / 18
        assert pac_sym.solve("agnostic-finite", "m", H=size, eps=eps, delta=delta).value == mpmath.ceil(
            threshold
        )
        error = mpmath.sqrt(mpmath.log(2 * size * (order + 1)) / (2 * 10**order))
        assert (
            error
            <= pac_sym.solve("agnostic-finite", "eps", H=size, m=10**order, delta=delta).value
            < 1.01 * error
        )


def test_a_tie_that_balls_cannot_settle_goes_to_the_safe_side():
    result = json.loads(run("consistent-finite H=1 eps=1 delta=e^-5 --format json").stdout)
    assert (result["value"], result["tight"]) == (6, False)
    assert value("consistent-finite H=1 eps=1 delta=e^(10^-50-5)") == 5
    assert value("consistent-finite H=1 eps=1 delta=e^(-10^-50-5)") == 6


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (
            "H=9 eps=.1 delta=.1 eta_prime=0.5",
            "eta_prime = 0.5 is outside the assumptions of noisy-labels: η′ < 1/2",
        ),
        ("H=9 eps=.1 delta=.1 η′=0", "eta_prime = 0 is outside the assumptions of noisy-labels: 0 < η ≤ η′"),
        ("H=9 eps=.1 delta=.1 eta'=.1 eta=.2", "eta = 0.2 and eta_prime = 0.1 are outside"),
        ("H=9.5 eps=.1 delta=.1 eta'=.1", "H = 9.5 is outside"),
        ("H=0 eps=.1 delta=.1 eta'=.1", "H = 0 is outside"),
        ("H=9 eps=-1 delta=.1 eta'=.1", "epsilon = −1 is outside"),
        ("H=9 eps=.1 delta=.1", "needs a value for eta_prime"),
        ("h=9", "did you mean H?"),
        ("eps=.1 ε=.2", "epsilon is given twice"),
        ("m=5", "cannot be given too"),
        ("H=9^9^9^9", "past the limit"),
        ("H=2^2^2^2^2^2^2", "past the limit"),
        ("H=factorial(10^100)", "past the limit"),
        ("H=1e99999999999999999999", "past the limit"),
        ("H=1½", "cannot read H"),
        ("H=1/0", "has no value"),
        ("H=1,000", "a comma"),
        ("H=", "write a number such as"),
        ("H=" + "(" * 500, "write a number such as"),
        ("H=" + "-" * 1000 + "1", "cannot read H"),
        ("H=open('made','w')", "write a number such as"),
        ("1000", "KEY=VALUE"),
        ("--part z", "no part z"),
        ("--digits 0", "digits must be"),
    ],
)
def test_refusals(values, message):
    result = run(f"noisy-labels --for m {values}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_too_small_a_sample_is_a_finding():
    result = run("single-hypothesis m=5 eps=5%")
    assert result.exit_code == 1
    assert "needs δ ≥ 1.96, but δ < 1 is assumed" in result.stderr


def test_no_part_is_dropped_because_it_gives_nothing():
    assert "hoeffding-risk (c) gives no delta" in run("hoeffding-risk m=10 eps=0.1").stderr
    assert value("hoeffding-risk m=10 eps=0.1 --part a") == 0.819


def test_show():
    shown = run("conjunctions n=10 epsilon=0.1 delta=0.02 --show").stdout
    assert r"m &\ge \frac{1}{\epsilon}\left(n \ln 3 + \ln\frac{1}{\delta}\right)" in shown
    assert r"&= \frac{1}{0.1}\left(10 \ln 3 + \ln\frac{1}{0.02}\right)" in shown
    assert r"&\approx 148.981" in shown
    assert "$m = 149$" in shown


def test_a_users_theorem_with_its_own_names_ranges_and_citation(tmp_path):
    path = write(
        tmp_path,
        """
        d = symbols("d", integer=True, positive=True)
        X, A = RandomVariable("X"), SetSymbol("A")
        proof.assume(delta < 1, n >= 100 * d, Finite(A), Card(A) >= 1, Card(A) <= 2**d)
        width = proof.define("w", sqrt(d * log(E * n / d) / n))
        claim = Pr(X <= width + sqrt(log(1 / delta) / n)) >= 1 - delta
        proof.cite(claim, "a book")
        proof.conclude(claim)
        """,
    )
    needed = next(
        n
        for n in range(300, 9999)
        if math.sqrt(3 * math.log(math.e * n / 3) / n) + math.sqrt(math.log(10) / n) <= 0.2
    )
    assert value(f"{path} --for n d=3 eps=0.2 delta=0.1") == needed
    assert value(f"{path} --for n d=3 eps=0.9 delta=0.1") == 300
    assert "is not proved (cited from a book)" in run(f"{path} --for n d=3 eps=0.2 delta=0.1").stdout
    assert "not proved" in run(f"{path} --for n d=3 eps=0.2 delta=0.1 --show").stdout
    assert "A = 9 and d = 3 are outside" in run(f"{path} --for n d=3 eps=0.2 delta=0.1 A=9").stderr


def test_a_quantity_of_the_model_is_a_key(tmp_path):
    path = write(
        tmp_path,
        """
        X = RandomVariable("X")
        proof.assume(X >= 0, X <= 1)
        proof.conclude(Pr(X >= eps) <= Expect(X) / eps)
        """,
    )
    assert value(f"{path} E=0.01 delta=0.1") == 0.1
    assert "E = 2 is outside" in run(f"{path} E=2 delta=0.1").stderr


RECIPROCAL = "proof.conclude((n >= 1/eps) >> (1/n <= eps))"


@pytest.mark.parametrize(
    ("assumption", "message"),
    [
        ("In(n, Indices(1, 50))", "n ≤ 50 is assumed"),
        ("In(n, SetOf(t, S.Reals, t**2 < 99))", "n² < 99 is assumed"),
        ("Sum(1/i, (i, 1, n)) <= 2", "cannot be evaluated"),
        ("ForAll(i, Indices(1, n), i <= 50)", "cannot be evaluated"),
        ("Integrable(X), n >= 1000 + Expect(X)**2", "needs a value for E"),
    ],
)
def test_no_assumption_that_limits_the_unknown_is_passed_over(tmp_path, assumption, message):
    path = write(tmp_path, f"X = RandomVariable('X')\nproof.assume({assumption})\n{RECIPROCAL}")
    result = run(f"{path} --for n eps=0.01")
    assert result.exit_code != 0
    assert message in result.stderr


def test_an_assumption_on_the_given_values_that_cannot_be_evaluated_is_named(tmp_path):
    path = write(tmp_path, f"proof.assume(Sum(eps/i, (i, 1, m)) <= 2)\n{RECIPROCAL}")
    assert "assumed, and not checked: ∑" in run(f"{path} --for n eps=0.01").stdout


def test_what_equals_a_whole_number_is_whole(tmp_path):
    path = write(tmp_path, "proof.assume(Eq(n, t))\nproof.conclude((t >= 1/eps) >> (1/n <= eps))")
    assert value(f"{path} --for t eps=0.3") == 4


def test_the_answer_serves_parts_that_pull_in_opposite_directions(tmp_path):
    path = write(tmp_path, f"{RECIPROCAL}\nproof.conclude((n <= 1/eps**2/100) >> (n*eps**2 <= 1))")
    assert value(f"{path} --for n eps=0.001") == 1000
    result = run(f"{path} --for n eps=0.02")
    assert result.exit_code == 1
    assert "serves every part of mine: (a) 50, (b) 25" in result.stderr


def test_a_delta_that_is_no_probability_is_not_excused_above_one(tmp_path):
    path = write(tmp_path, "proof.conclude((delta <= eps/2) >> (2*delta <= eps))")
    assert pac_sym.suffices("def f(epsilon): return 5", path, unknown="delta").status == "refuted"
    assert value(f"{path} eps=6") == 3


@pytest.mark.parametrize(("sign", "status"), [("<", "refuted"), ("<=", "proved")])
def test_a_failure_probability_of_one_is_excused_only_if_it_promises_nothing(tmp_path, sign, status):
    body = f"""
        X = RandomVariable("X")
        proof.assume(Pr(X > 0) {sign} 2 / m)
        proof.conclude((2 / m <= delta) >> (Pr(X > 0) {sign} delta))
    """
    assert pac_sym.suffices("def f(m): return 1", write(tmp_path, body), unknown="delta").status == status


def test_more_digits_than_a_float_holds_are_not_rounded_to_the_unsafe_side():
    found = value("single-hypothesis m=501 delta=0.02 --digits 25")
    with mpmath.workdps(60):
        assert 0 <= mpmath.mpf(str(found)) - mpmath.sqrt(mpmath.log(100) / 1002) < 1e-25


def test_values_are_read_exactly():
    assert value("consistent-finite H=1 eps=1/½ delta=e^-21") == 11
    with decimal.localcontext(prec=2):
        assert "0.01249" in str(pac_sym.solve("consistent-finite", "m", H=2, eps="1.249%", delta=0.5))


def test_a_theorem_without_numbers(tmp_path):
    result = run(f"{write(tmp_path, 'proof.conclude(Eq((a + b)**2, a**2 + 2*a*b + b**2))')} a=1")
    assert result.exit_code == 2
    assert "states no sample size" in result.stderr


def test_help_imports_no_engine():
    code = "import sys, pac_sym.cli, pac_sym.testing\n"
    code += "print({'sympy', 'z3', 'numpy', 'latexify'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
