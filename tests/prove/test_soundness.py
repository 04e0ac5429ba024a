"""Thousands of random claims: no verdict may disagree with an independent evaluation."""

from collections import Counter
from random import Random

import pytest
from prove.random_claims import random_claim, random_point, x
from prove.second_opinion import Unclear, Undefined, holds

from pac_sym.budget import Budget
from pac_sym.claims.decide import Contradictory, Proved, Refuted, decide
from pac_sym.claims.explain import why_proved
from pac_sym.terms import FALSE, log, sqrt

CHUNKS, CLAIMS_PER_CHUNK, POINTS = 15, 200, 40


def failures(claim, given, random):
    """Sampled points that fit the assumptions, at which the claim is false or has no value."""
    for _ in range(POINTS):
        point = random_point(random)
        try:
            if not all(holds(fact, point) for fact in given):
                continue
        except (Undefined, Unclear):
            continue
        try:
            if not holds(claim, point):
                yield point
        except Undefined:
            yield point
        except Unclear:
            continue


def confirms(point, claim, given):
    """Raises Undefined if anything has no value there."""
    verdicts = [holds(statement, point, digits=600, ties_are_equal=True) for statement in (claim, *given)]
    return not verdicts[0] and all(verdicts[1:])


@pytest.mark.parametrize("seed", range(CHUNKS))
@pytest.mark.thorough
def test_no_verdict_is_wrong(seed):
    claims, points, tally = Random(seed), Random(-seed), Counter()
    for _ in range(CLAIMS_PER_CHUNK):
        claim, given = random_claim(claims)
        decision = decide(claim, given, Budget(100, 3600))
        tally[type(decision)] += 1
        if isinstance(decision, Proved):
            assert not list(failures(claim, given, points)), (claim, given)
            assert why_proved(decision.theorem, given)
        elif isinstance(decision, Refuted):
            assert confirms(decision.counterexample.point, claim, given), (claim, given, decision)
            assert len(decision.counterexample.lines()) >= 2
        elif isinstance(decision, Contradictory):
            assert not list(failures(FALSE, decision.assumptions, points)), given
    assert tally[Proved] >= 0.3 * CLAIMS_PER_CHUNK, tally
    assert tally[Refuted] >= 0.2 * CLAIMS_PER_CHUNK, tally


@pytest.mark.parametrize(
    ("claim", "given"),
    [(log(x) < x - 1, [x > 0]), (x / x <= 1, []), (sqrt(x) >= 0, []), (x * x >= x, [x > 0])],
)
def test_the_independent_evaluation_would_notice_a_false_proof(claim, given):
    assert list(failures(claim, given, Random(0)))
