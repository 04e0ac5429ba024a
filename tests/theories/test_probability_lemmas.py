"""The lemmas behind the course rest on the axioms alone, and hold for any sources of randomness."""

import pytest

from pac_sym.terms import PROBABILISTIC
from pac_sym.theories import (
    almost_sure,
    conditioning,
    convexity,
    derivatives,
    domination,
    finite_sums,
    hoelder,
    infinite_series,
    integrals,
    jensen,
    matrices,
    means,
    pairs,
    positivity,
    ranges,
    series,
    sets,
    sizes,
    values,
    variance,
)
from pac_sym.theories.lemma import Lemma

MODULES = [almost_sure, conditioning, convexity, domination, means, pairs, series, sets, sizes, variance]
MODULES += [finite_sums, matrices, ranges, derivatives, infinite_series, integrals, jensen, positivity]
MODULES += [hoelder, values]
LEMMAS = {
    value.name: value for module in MODULES for value in vars(module).values() if isinstance(value, Lemma)
}
SCOPE = frozenset({"sigma"})


@pytest.mark.parametrize("lemma", LEMMAS.values(), ids=LEMMAS)
def test_a_lemma_has_no_hypotheses_in_any_scope(lemma):
    scoped = lemma(SCOPE)
    assert lemma.theorem.hypotheses == scoped.hypotheses == frozenset()
    assert all(part.data == SCOPE for part in scoped.statement.subterms() if part.op in PROBABILISTIC)
