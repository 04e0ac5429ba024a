"""For each built-in theorem, a world that meets all its hypotheses, and in which the bad event can happen."""

from fractions import Fraction as F

from concrete_worlds import World, coin, heads, labelled, minimiser, sampled, uniform

HALF, THIRD = F(1, 2), F(1, 3)
# Against the target 0, the hypotheses 3, 1 and 2 have the risks 1, 3/5 and 2/5.
TWO_POINTS = labelled({0: F(3, 5), 1: F(2, 5)}, target=0)
ALL_FOUR = {"c": 0, "h_S": minimiser(3, 1, 2, 0), "epsilon": HALF, "delta": HALF}
FAIR_LABELS = labelled(uniform(0, 1), target=2)

WORLDS = {
    "consistent-finite": World([1 - F(2, 5) ** 5] * 2, **sampled(TWO_POINTS, 5), **ALL_FOUR, H={0, 1, 2, 3}),
    "conjunctions": World([1 - F(2, 5) ** 4], **sampled(TWO_POINTS, 4), **ALL_FOUR, C={0, 1, 2, 3}, n=1),
    "hoeffding-risk": World(
        [heads(6, THIRD, 4, 5, 6), heads(6, THIRD, 0), heads(6, THIRD, 0, 4, 5, 6)],
        **sampled(labelled(coin(THIRD), target=2), 6),
        h=0,
        epsilon=THIRD,
    ),
    "single-hypothesis": World([1 - heads(6, HALF, 0)], **sampled(FAIR_LABELS, 6), h=0, delta=HALF),
    "agnostic-finite": World([1 - heads(6, HALF, 0, 6)], **sampled(FAIR_LABELS, 6), H={0, 3}, delta=HALF),
    # The target's opposite wins when most labels are flipped.
    "noisy-labels": World(
        [heads(5, F(1, 25), 0, 1, 2)],
        **sampled(labelled(uniform(0, 1), target=2, noise=F(1, 25)), 5),
        H={1, 2},
        c=2,
        h_S=minimiser(1, 2),
        eta=F(1, 25),
        eta_prime=F(1, 20),
        epsilon=F(9, 10),
        delta=F(4, 5),
    ),
}
