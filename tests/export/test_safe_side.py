"""Exported functions against `solve`, and their arithmetic against Arb's."""

import decimal
import inspect
import math
import random
import runpy
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from derivation_files import NAMES, write
from flint import arb, ctx, fmpq

import pac_sym
from pac_sym.api.export import exported
from pac_sym.api.solve import as_data, record_of
from pac_sym.export import reals
from pac_sym.export.closed_forms import closed_forms
from pac_sym.export.code import exact_code
from pac_sym.kernel import numbers
from pac_sym.terms import PI, exp, lift, log, node, sqrt, variable

SMALL = [0.1, 1e-9, 1e-160, 1e-310, 5e-324, 0.999999999999, 1 - 2**-53]
REAL = [*SMALL, 1, 1e9, 1e300]
COUNTS = [1, 2, 1000, 10**18 + 1, 3**1000]
EXTREMES = {"delta": SMALL, "gamma": [*SMALL, 1], "p": [*SMALL, 1], "a": [0, -1e-200, -3, -1e200]}
EXTREMES |= {"eta_prime": [1e-300, 0.2, 0.4999, 0.499999999, 0.5 - 2**-54]}
EXTREMES |= {key: [0, *REAL] for key in ("Var", "E", "r", "mu", "b")}


def function_of(theorem, part=None, position=0):
    names = {}
    exec(exported([theorem], "python", part=part)[0], names)
    return [f for name, f in names.items() if inspect.isfunction(f) and name[0] != "_"][position]


def arguments(rng, function, is_extreme):
    values = {}
    for key, parameter in inspect.signature(function).parameters.items():
        if parameter.annotation is int:
            values[key] = rng.choice(COUNTS) if is_extreme else rng.randint(1, 10 ** rng.randint(1, 6))
        elif is_extreme:
            values[key] = rng.choice(EXTREMES.get(key, REAL))
        else:
            values[key] = 10 ** rng.uniform(-4, -0.31) * (-1 if key == "a" else 1)
    return values | ({"d": min(values["d"], values["m"])} if "d" in values else {})


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.thorough
def test_every_function_agrees_with_solve(name):
    rng = random.Random(name)
    forms = closed_forms(record_of(name))
    for form in forms:
        part, key = form.guarantee.label or None, form.guarantee.key_of(form.unknown)
        position = [each for each in forms if each.guarantee.part == form.guarantee.part].index(form)
        function, compared = function_of(name, part, position), 0
        for trial in range(30):
            values = arguments(rng, function, trial % 3)
            try:
                found = function(**values)
            except ValueError:  # such as a mean that cannot be 0
                assert {0, 1} & {*values.values()} or values.get("E", 0) > 1
                with pytest.raises(pac_sym.InputError):
                    pac_sym.solve(name, key, part=part, **values)
                continue
            try:
                solution = pac_sym.solve(name, key, part=part, digits=30, **values)
            except pac_sym.DerivationError:  # a probability of 1 or more, or a bound past solve's limit
                assert found >= 1 if key == "delta" else found == math.inf, values
                continue
            compared += 1
            digits = as_data(solution)["exact"]
            with decimal.localcontext(prec=2000, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX):
                certified = decimal.Decimal(digits)
                below = certified * (1 - decimal.Decimal("1e-29"))
            if isinstance(found, int):
                assert found == certified if certified <= 10**100 else below < found <= certified, values
            elif found <= 0:  # solve looks only among positive numbers
                assert {0, 1} & {*values.values()} or values.get("E", 0) > 1 or values.get("Z", 1) < 1
            else:
                assert min(decimal.Decimal(found), decimal.Decimal(repr(found))) > below, values
                assert math.nextafter(math.nextafter(found, 0), 0) < certified, values
        assert compared >= 10


def test_a_noise_rate_near_one_half_and_a_tiny_delta():
    size = function_of("noisy-labels-tight")
    assert size(0.01, 0.05, 1000, 0.4999) == 49517437268
    for delta, eta in [(0.05, 0.499999999), (1e-310, 0.2)]:
        solved = pac_sym.solve("noisy-labels-tight", "m", eps=0.01, delta=delta, H=1000, eta_prime=eta)
        assert size(0.01, delta, 1000, eta) == solved.value


def test_kinds_of_argument():
    size = function_of("consistent-finite", "a")
    for eps in (0.1, Fraction(1, 10), decimal.Decimal("0.1"), np.float64(0.1), np.float32(0.1)):
        assert [size(eps, 0.02, H) for H in (10**6, 1e6, np.int64(10**6))] == [178] * 3
    assert size(1, 0.5, 2**2**20) == 726819
    assert size(1, decimal.Decimal("1e-1000000000"), 1) == 2302585093
    with pytest.raises(OverflowError, match="too large"):
        size(decimal.Decimal("1e-1000000000"), 0.5, 1)
    with pytest.raises(TypeError, match="epsilon: a number is needed"):
        size("0.1", 0.02, 5)
    with pytest.raises(ValueError, match="H: a finite number"):
        size(0.1, 0.02, math.inf)
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.FloatOperation]):
        assert size(0.1, 0.02, 10**6) == 178


def mine(folder, condition, assumptions="m >= 1"):
    body = f"""
        proof.assume({assumptions})
        claim = Implies({condition}, Pr(RandomVariable("X") <= 0) >= Rational(1, 2))
        proof.todo(claim)
        proof.conclude(claim)
    """
    return function_of(write(folder, body))


def test_exact_ties_and_literal_fractions(tmp_path):
    assert mine(tmp_path, "m >= 3 / eps")(0.03) == 100
    assert mine(tmp_path, "m >= 3 / eps")(Fraction(0.03)) == 101
    assert mine(tmp_path, "m >= log(n, 2)")(1024) == 11  # no number of digits shows that 10 is enough
    assert mine(tmp_path, "m >= 3 * sqrt(eps)")(Fraction(1, 9)) == 1
    assert mine(tmp_path, "m >= n ** Rational(1, 3)")(10**90 + 1) == 10**30 + 1
    with pytest.raises(ValueError, match="epsilon"):
        mine(tmp_path, "m >= 1 / eps", "eps >= Rational(1, 3)")(1 / 3)


def test_a_strict_bound_is_passed(tmp_path):
    assert mine(tmp_path, "t > 2 * a")(0.25) == math.nextafter(0.5, 1)
    assert mine(tmp_path, "t > 2 * a")(0) == 5e-324


def test_the_rounded_result_is_what_is_checked(tmp_path):
    function = mine(tmp_path, "t >= a / 3", "3 * t <= 1")
    assert function(0.75) == 0.25
    with pytest.raises(ValueError, match=r"3 \* t <= 1"):
        function(1)
    with pytest.raises(ValueError, match="the theorem needs"):
        mine(tmp_path, "m >= 1 / eps", "1 / eps < m / 2")(0.1)


X, Y = variable("x"), variable("y")


def random_term(rng, depth):
    if not depth:
        return rng.choice([X, Y, X, Y, PI, exp(1), lift(rng.randint(0, 9)), lift(1) / rng.randint(2, 9)])
    u, v = random_term(rng, depth - 1), random_term(rng, rng.randrange(depth))
    count = lift(rng.choice([0, 5, 20_000, 10**30]))
    return rng.choice(
        [
            *(node(op, u, v) for op in ("add", "sub", "mul", "div", "pow", "max", "min")),
            *(node(op, u) for op in ("neg", "abs", "floor", "ceil")),
            *(exp(u), log(u), sqrt(u), u ** lift(rng.choice([-3, -2, 0, 2, 3]))),
            *(log(node("factorial", count)) * u, node("binomial", count, lift(rng.choice([3, 9000]))) * u),
        ]
    )


def test_the_arithmetic_encloses_the_value():
    rng, narrow = random.Random(0), 0
    for _ in range(600):
        term = random_term(rng, 3)
        x, y = (Fraction(rng.randint(-99, 99), 7) * Fraction(10) ** rng.choice([0, 0, -50, 9]) for _ in "xy")
        try:
            value = numbers.value(
                term, {X: fmpq(*x.as_integer_ratio()), Y: fmpq(*y.as_integer_ratio())}, 2000
            )
        except numbers.Undecided:
            continue
        names = {**vars(reals), "x": reals._Real(x), "y": reals._Real(y)}
        low, high = reals._Real(eval(exact_code(term), names)).ends(40)
        with ctx.workprec(2000):
            low, high = (arb(str(end)) if end.is_finite() else arb(float(end)) for end in (low, high))
            assert not (low > value or high < value), (term, x, y)
            narrow += bool(high - low <= abs(value) * arb("1e-15"))
    assert narrow > 300


def test_it_runs_without_any_installed_package(tmp_path):
    path = tmp_path / "bounds.py"
    path.write_text(exported(["conjunctions"], "python")[0], encoding="utf-8")
    code = "import bounds; print(bounds.conjunctions_sample_size(0.1, 0.02, 10))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path, text=True) == "149\n"


def test_suffices_trusts_the_arithmetic_only_as_it_was_exported(tmp_path):
    source, path = exported(["conjunctions"], "python")[0], tmp_path / "bounds.py"
    path.write_text(source, encoding="utf-8")
    assert pac_sym.suffices(f"{path}:conjunctions_sample_size", "conjunctions")
    assert pac_sym.suffices(runpy.run_path(str(path))["conjunctions_sample_size"], "conjunctions")
    assert pac_sym.suffices(source.replace("_log(3)", "_log(2)"), "conjunctions").status == "refuted"
    for changed in (source.replace("-_floor(-", "_floor("), source + "_ceil = _floor", source + "max = min"):
        path.write_text(changed, encoding="utf-8")
        with pytest.raises(pac_sym.InputError, match=r"could change the result|changes the meaning"):
            pac_sym.suffices(f"{path}:conjunctions_sample_size", "conjunctions")
