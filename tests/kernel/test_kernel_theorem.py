import copy
import pickle
from types import SimpleNamespace

import pytest

from pac_sym import kernel
from pac_sym.kernel import Refusal, Theorem
from pac_sym.terms import FALSE, TRUE, variable

TRIVIAL = kernel.regroup(TRUE)


@pytest.mark.parametrize(
    "forge", [Theorem, lambda _: type("Forged", (Theorem,), {}), copy.copy, copy.deepcopy, pickle.dumps]
)
def test_a_theorem_comes_only_from_a_rule(forge):
    with pytest.raises(TypeError):
        forge(TRIVIAL)


def test_a_theorem_cannot_be_changed():
    with pytest.raises(AttributeError):
        TRIVIAL.statement = FALSE
    with pytest.raises(AttributeError):
        del TRIVIAL.hypotheses


@pytest.mark.parametrize(
    "use",
    [
        lambda premise: kernel.regroup(FALSE, premise),
        lambda premise: kernel.arithmetic(FALSE, [premise]),
        lambda premise: kernel.instantiate(premise, {}),
        lambda premise: kernel.discharge(TRUE, premise),
        lambda premise: kernel.well_defined(premise, TRIVIAL),
        kernel.at_every_outcome,
    ],
)
def test_a_look_alike_is_no_premise(use):
    with pytest.raises(Refusal, match="must be theorems"):
        use(SimpleNamespace(statement=FALSE, hypotheses=frozenset(), axioms=frozenset()))


def test_a_theorem_records_its_rule_premises_and_axioms():
    tangent, addition = kernel.axiom("exp_tangent"), kernel.axiom("exp_add")
    both = kernel.regroup(tangent.statement & addition.statement, tangent, addition)
    instance = kernel.instantiate(both, {variable("a").data: variable("t")})
    assert (instance.rule, instance.premises) == ("instantiate", (both,))
    assert instance.axioms == {"exp_tangent", "exp_add"}
