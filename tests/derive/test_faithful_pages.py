"""What a page, a JSON record or a Bound says is what the kernel proved, with nothing left out."""

import json

import pytest
import sympy
from derivation_files import refusal, write

import pac_sym

CATCH = "import pac_sym, contextlib\ncatch = contextlib.suppress(pac_sym.DerivationError)\n"


def load(folder, body):
    return pac_sym.load(write(folder, body))


@pytest.mark.parametrize(
    "body",
    [
        "proof.assume(RandomVariable('X') > 0, RandomVariable('X') < 1)\nproof.have(Symbol('X') ** 2 > -1)",
        "proof.assume(eps < 1)\nproof.assume(Symbol('eps', real=True) > 1)",
        "proof.assume(Sample('x')[1] > 0)\nproof.assume(Symbol('x_1', real=True) < 0)",
        "proof.assume(Finite(SetSymbol('H')))\nproof.assume(Symbol('H', real=True) < 0)",
        "proof.assume(Symbol('e', positive=True) < 1)",
    ],
)
def test_symbols_that_are_printed_alike_are_refused_across_formulas(tmp_path, body):
    with pytest.raises(pac_sym.InputError, match="rename"):
        load(tmp_path, body)


def test_a_source_that_feeds_nothing_is_a_typing_slip(tmp_path):
    with pytest.raises(pac_sym.InputError, match="'tets'"):
        load(tmp_path, "proof.have(Pr(RandomVariable('x', 'test') > 0, over='tets') <= 1)")


def test_a_chain_does_not_outlive_its_choice(tmp_path):
    body = "proof.choose(t, 1)\nchain = proof.chain(1).eq(t)\nproof.choose(t, 0)\nchain.eq(0)"
    with pytest.raises(pac_sym.InputError, match="has since been changed"):
        load(tmp_path, body)


def test_a_citation_does_not_outlive_its_choice(tmp_path):
    body = (
        "f = Function('f')\nproof.choose(t, 1)\nproof.cite(f(t) <= 0, 'a table')\n{}proof.conclude(f(t) < 5)"
    )
    assert load(tmp_path, body.format("")).latex() == r"f(1) \le 0 \implies f(1) < 5"
    assert "does not go through" in refusal(write(tmp_path, body.format("proof.choose(t, 2)\n")))


def test_a_gap_has_one_label_at_all_its_values(tmp_path):
    twice = "".join(f"proof.choose(t, {value})\nproof.conclude(f(t) < 5)\n" for value in (1, 2))
    text = load(tmp_path, f"f = Function('f')\nproof.todo(f(t) <= t)\n{twice}").document("text")
    assert "f(1) ≤ 1" in text and "f(2) ≤ 2" in text and "(U1)" in text and "(U2)" not in text


def test_a_proof_with_a_gap_does_not_claim_to_be_complete(tmp_path):
    text = load(tmp_path, "proof.conclude(proof.todo(a > b))").document("text")
    assert "This proves the theorem, given (U1)." in text


def test_catching_a_contradiction_does_not_silence_it(tmp_path):
    body = CATCH + "proof.assume(a > 1, a < 0)\nwith catch:\n    proof.have(b > 0)\nproof.conclude(b > 0)"
    assert "contradict" in refusal(write(tmp_path, body))


def test_a_refused_conclusion_is_not_printed(tmp_path):
    body = "proof.assume(a > 1)\nwith catch, proof.suppose(a < 0):\n    proof.conclude(b > 7)\n"
    body += "proof.conclude(a > 0)"
    assert "b > 7" not in load(tmp_path, CATCH + body).document("text")


def test_an_interrupted_chain_is_taken_up_from_its_first_term(tmp_path):
    body = "chain = proof.chain(a).le(exp(a) - 1)\nproof.say('Now')\nproof.conclude(chain.lt(exp(a)))"
    assert "Now\n    a\n      ≤ e^a − 1   [by (1)]\n      < e^a" in load(tmp_path, body).document("text")


def test_definitions_and_random_assumptions_keep_their_quantifiers(tmp_path):
    body = """
        X = RandomVariable("X")
        g = proof.define("g", t, t + 1)
        proof.assume(X > g(0))
        with proof.suppose(a < 1):
            proof.conclude(Eq(Pr(X > a), 1))
        """
    bound = load(tmp_path, body)
    (record,) = json.loads(bound.document("json"))["derivations"]
    assert record["assumptions"] == [r"\forall t\colon g(t) = 1 + t", r"\text{always}(X > g(0))"]
    assert record["random"] == [{"sources": ["X"], "symbols": ["X"]}]
    assert record["steps"][0]["given"] == ["a < 1"]
    assert "Define g(t) = 1 + t." in bound.document("text")


def test_the_sample_size_is_never_one_condition_of_several(tmp_path):
    body = "with proof.suppose(n >= 2), proof.suppose(m >= n / eps):\n    proof.conclude(2 / m <= eps)"
    assert load(tmp_path, body).sample_size is None


def test_the_sample_size_is_written_out(tmp_path):
    body = "u = proof.define('u', 1 / eps)\nwith proof.suppose(m >= u):\n    proof.conclude(1 / m <= eps)"
    bound = load(tmp_path, body)
    assert bound.sample_size == 1 / bound.symbols["epsilon"]


def test_no_numeric_assumption_is_dropped(tmp_path):
    bound = load(tmp_path, "proof.assume(In(a, {1, 2}), (b < 1) | (b > 7))\nproof.conclude(a < 3)")
    a, b = bound.symbols["a"], bound.symbols["b"]
    assert bound.assumptions == [sympy.Eq(a, 1) | sympy.Eq(a, 2), (b < 1) | (b > 7)]
