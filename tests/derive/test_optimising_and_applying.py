"""`minimise` and `taylor`, and applying a theorem at compound values and to other sources of randomness."""

import pytest
from derivation_files import refusal, write

import pac_sym

TAIL = """
X = RandomVariable("X")
proof.assume(X >= 0, Integrable(X))
proof.conclude(Pr(X >= eps) <= Expect(X) / eps)
"""


def text(folder, body):
    return " ".join(pac_sym.load(write(folder, body)).document("text").split())


@pytest.mark.parametrize(
    ("expression", "choice", "least"),
    [
        ("m / eps + delta * eps", "ε = √(m/δ)", "2√(δm)"),
        ("m * eps**2 / 8 - delta * eps", "ε = 4δ/m", "−2δ²/m"),
        ("exp(eps) - (1 + delta) * eps", "ε = ln(1 + δ)", "(1 + δ) ln(1 + δ)"),
    ],
)
def test_the_best_value_is_found(tmp_path, expression, choice, least):
    page = text(
        tmp_path, f"best = proof.minimise(eps, {expression})\nproof.conclude(best.right < best.left + 1)"
    )
    assert choice in page and least in page


@pytest.mark.parametrize(
    ("expression", "finding"),
    [("eps - eps**2", "slope is 0 at 1/2"), ("(eps + 1) ** 2", "slope is 0 at −1"), ("exp(eps)", "No point")],
)
def test_a_maximum_or_a_value_that_is_not_allowed_is_refused(tmp_path, expression, finding):
    message = refusal(write(tmp_path, f"proof.minimise(eps, {expression})"))
    assert "could not find the best ε" in message and finding in message


def test_taylor_gives_the_parabola(tmp_path):
    body = """
        with proof.fix(t, S.Reals):
            proof.conclude(proof.taylor(log(1 + exp(t)), t, at=0, curvature={}))
        """
    assert "t²/8" in text(tmp_path, body.format("Rational(1, 4)"))
    assert "does not go through" in refusal(write(tmp_path, body.format("Rational(1, 5)")))


def test_taylor_needs_a_function_that_is_smooth_everywhere(tmp_path):
    assert "undefined" in refusal(
        write(tmp_path, "with proof.fix(t, S.Reals):\n    proof.taylor(log(t), t, at=1, curvature=0)")
    )
    with pytest.raises(pac_sym.InputError, match="every real t"):
        pac_sym.load(write(tmp_path, "proof.taylor(-t**2, t, at=1, curvature=0)"))
    with pytest.raises(pac_sym.InputError, match="cannot differentiate"):
        text(tmp_path, "with proof.fix(t, S.Reals):\n    proof.taylor(-Abs(t), t, at=1, curvature=0)")


def test_an_applied_theorem_is_tidied(tmp_path):
    write(tmp_path, "proof.assume(delta < 1)\nproof.conclude(log(2 / delta) > 0)", "first.py")
    page = text(tmp_path, "proof.assume(delta < 1)\nproof.conclude(proof.apply('first.py', delta=delta / 2))")
    assert "ln(4/δ) > 0" in page and "ln(2/" not in page


def test_a_theorem_about_one_variable_applies_to_any(tmp_path):
    write(tmp_path, TAIL, "first.py")
    body = """
        U, V = RandomVariable("U"), RandomVariable("V")
        proof.assume(0 <= U, U <= 1, 0 <= V, V <= 1)
        proof.conclude(proof.apply("first.py", X=U + V, epsilon=eps))
        proof.conclude(proof.apply("first.py", X=U, epsilon=1 + V, over=U))
        """
    page = text(tmp_path, body)
    assert "Pr[U + V ≥ ε] ≤ E[U + V]/ε" in page and "Pr_U[U ≥ 1 + V] ≤ E_U[U]/(1 + V)" in page
    assert "depends on the data" in refusal(write(tmp_path, body.replace(", over=U", "")))


def test_over_needs_a_theorem_with_one_source(tmp_path):
    with pytest.raises(pac_sym.InputError, match="one source"):
        text(tmp_path, "proof.apply('hoeffding-risk', over='S')")


def test_a_sequence_may_be_given_by_a_formula(tmp_path):
    body = """
        xs, j = Sample("x"), Symbol("j", real=True)
        proof.assume(Independent(i, Indices(1, m), xs[i]), ForAll(i, Indices(1, m), Abs(xs[i]) <= 1))
        zero, one = Lambda(j, 0), Lambda(j, 1)
        values = dict(I=Indices(1, m), X=Lambda(j, xs[j] ** 2), a=zero, b=one, t=eps)
        tail = proof.apply("hoeffding", part=1, **values)
        proof.conclude(tail.left <= exp(-2 * eps**2 / m))
        """
    assert "e^(−2ε²/m)" in text(tmp_path, body)
