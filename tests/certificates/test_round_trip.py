import json
import os
import subprocess
import sys
from fractions import Fraction
from inspect import isfunction

import pytest
from sample_proofs import one_proof_by_each_rule

from pac_sym import kernel
from pac_sym.api.certificates import certificate_for
from pac_sym.certificates import UnusableCertificate, dumps, replay
from pac_sym.certificates.schema import RULES
from pac_sym.derive._loading import load
from pac_sym.terms import Symbol, always, eq, exp, lift, log, variable

x, y = variable("x"), variable("y")


def test_the_format_knows_every_rule_of_the_kernel():
    assert set(RULES) == {name for name in kernel.__all__ if isfunction(getattr(kernel, name))}


def test_each_rule_is_saved_and_made_again():
    theorems = one_proof_by_each_rule()
    assert {theorem.rule for theorem in theorems} == set(RULES)
    for saved, found in zip(theorems, replay(dumps(theorems)), strict=True):
        assert found is not saved
        assert (found.rule, found.statement, found.hypotheses) == (
            saved.rule,
            saved.statement,
            saved.hypotheses,
        )


@pytest.mark.parametrize("name", ["hoeffding-risk", "noisy-labels"])
def test_a_derivation_is_saved_and_made_again(name):
    record = load(name)
    for conclusion, found in zip(record.conclusions, replay(certificate_for([record])), strict=True):
        assert (found.rule, found.statement) == ("well_defined", conclusion.statement)
        assert found.hypotheses <= conclusion.theorem.hypotheses
        assert found.axioms <= conclusion.theorem.axioms


def test_a_proof_may_be_deeper_than_the_stack():
    theorem = kernel.assume(variable("x0") > 0)
    for n in range(3 * sys.getrecursionlimit()):
        theorem = kernel.instantiate(theorem, {Symbol(f"x{n}"): variable(f"x{n + 1}")})
    assert replay(dumps([theorem]))[0].statement == theorem.statement


def test_what_is_proved_twice_is_stored_once():
    first, second = (kernel.arithmetic(x < x + 1, strategy=strategy) for strategy in ("smt", "nlsat"))
    both = kernel.regroup((x < x + 1) & (x < x + 1), first, second)
    document = json.loads(dumps([both]))
    assert [step[0] for step in document["steps"]] == ["arithmetic", "regroup"]
    assert [term[0] for term in document["terms"]] == ["symbol", "num", "add", "lt", "and"]


def test_a_proof_is_not_replaced_by_one_that_needs_more():
    supposed, proved = kernel.assume(x < x + 1), kernel.arithmetic(x < x + 1)
    found = replay(dumps([supposed, kernel.at_every_outcome(proved)]))[1]
    assert (found.statement, found.hypotheses) == (always(x < x + 1), frozenset())


def test_spelling_and_long_numbers_survive():
    large = 10**5000
    bound = kernel.interval(log(large) > 1)
    boxed = kernel.interval(exp(x) > 0, {x: (Fraction(-1, large), Fraction(1, 3))})
    found = replay(dumps([bound, boxed, kernel.assume(eq(y, lift(2**53)))]))
    assert [theorem.statement for theorem in found] == [bound.statement, boxed.statement, eq(y, 2**53)]
    assert found[0].statement.style == "reversed"


def test_the_bytes_do_not_depend_on_the_process():
    program = (
        "import sample_proofs as s, pac_sym.certificates as c; print(c.dumps(s.one_proof_by_each_rule()))"
    )
    tests = os.path.dirname(os.path.dirname(__file__))
    texts = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": tests}
        )
        for seed in ("1", "2")
    }
    assert len(texts) == 1


def test_a_proof_that_could_not_be_read_again_is_not_saved():
    with pytest.raises(UnusableCertificate, match=r"past the limits .* is not a name"):
        dumps([kernel.assume(variable("x" * 201) > 0)])
