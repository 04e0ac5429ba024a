"""For each built-in theorem, a world that meets all its hypotheses, and in which the bad event can happen."""

from fractions import Fraction as F

from concrete_worlds import (
    World,
    all_lists,
    coin,
    drawn,
    entry,
    heads,
    independent,
    labelled,
    labelling,
    minimiser,
    sampled,
    sign_digit,
    uniform,
)
from flint import arb

HALF, THIRD, RARE = F(1, 2), F(1, 3), F(1, 20)
# Against the target 0, the hypotheses 3, 1 and 2 have the risks 1, 3/5 and 2/5.
UNEVEN = {0: F(3, 5), 1: F(2, 5)}
TWO_POINTS = labelled(UNEVEN, target=0)
ALL_FOUR = {"c": 0, "h_S": minimiser(3, 1, 2, 0), "epsilon": HALF, "delta": HALF}
FAIR_LABELS = labelled(uniform(0, 1), target=2)
SIGN = uniform(-1, 1)

# The target's opposite wins when most labels are flipped.
NOISE = {"eta": F(1, 25), "eta_prime": RARE}
NOISY_LABELS = labelled(uniform(0, 1), target=2, noise=NOISE["eta"])
OPPOSITES = {"H": {1, 2}, "c": 2, "h_S": minimiser(1, 2), **NOISE}

# Two points in the square from (0, 0) to (5, 5), which is the target. Nearly all the mass is on the first.
PLACES = [(1, 2), (3, 4)]


def depth(side, point):
    across, up = PLACES[point]
    return (across, 5 - across, up, 5 - up)[side - 1]


def tightest_rectangle(sample):
    def is_inside(point):
        return all(any(y and depth(j, x) <= depth(j, point) for x, y in sample) for j in (1, 2, 3, 4))

    return sum(is_inside(point) << point for point in (0, 1))


# On the points 0 and 1, these have VC dimension 1. How many labellings they give depends on the sample.
THRESHOLDS = {0b00, 0b10, 0b11}


def labels_on(sample, h):
    return labelling(h, [x for x, _ in sample])


SQUARE = {"c": 3, "d": depth, "w": lambda side: depth(side, 0), "h_S": tightest_rectangle}
SQUARE |= {"epsilon": F(9, 10), "delta": F(9, 10)}

# fmt: off
WORLDS = {
    "chebyshev": World([F(1, 4), F(3, 4)], {"X": uniform(1, 3, 3, 3, 3, 3, 3, 5)}, X=drawn, t=2),
    "chernoff-method": World([HALF] * 3, {"X": SIGN}, X=drawn, lam=2, t=1, v=1, epsilon=1),
    "hoeffding-lemma": World(
        [(2 * arb(-1).exp() + arb(2).exp()) / 3], {"X": uniform(-1, -1, 2)}, X=drawn, a=-1, b=2, lam=1),
    "hoeffding": World(
        [F(2, 16)] * 2, {"S": independent(*[uniform(0, i) for i in (1, 2, 3, 4)])},
        I={1, 2, 3, 4}, X=entry, a=lambda i: 0, b=lambda i: i, t=4),
    "hoeffding-mgf": World(
        [arb(0.5).cosh() * arb(1).cosh()], {"S": independent(uniform(0, 1), uniform(0, 2))},
        I={1, 2}, X=entry, a=lambda i: 0, b=lambda i: i, lam=1),
    "multiplicative-chernoff": World(
        [heads(6, HALF, 0, 1), heads(6, HALF, 5, 6)], {"S": independent(*[coin(HALF)] * 6)},
        m=6, X=entry, gamma=F(2, 3)),
    "massart": World(
        [F(5 + 3 + 1 + 1, 4) / 3], {"sigma": independent(*[SIGN] * 3)}, at=lambda a, i: a * (1, 2, 2)[i - 1],
        A={-1, 1}, m=3, r=3, sigma=entry),
    "binomial-sum": World([1 + 5 + 10], {}, m=5, d=2),

    "consistent-finite": World([1 - F(2, 5) ** 5] * 2, **sampled(TWO_POINTS, 5), **ALL_FOUR, H={0, 1, 2, 3}),
    "conjunctions": World([1 - F(2, 5) ** 4], **sampled(TWO_POINTS, 4), **ALL_FOUR, C={0, 1, 2, 3}, n=1),
    # Over one variable, two terms give ¬x, x and true.
    "k-term-dnf": World(
        [1 - F(2, 5) ** 6], **sampled(labelled(UNEVEN, target=3), 6),
        n=1, k=2, H={1, 2, 3}, c=3, h_S=minimiser(2, 1, 3), epsilon=HALF, delta=HALF),
    "rectangles": World([1 - RARE**7], **sampled(labelled(coin(RARE), target=3), 7), **SQUARE),
    "noisy-rectangles": World(
        [1 - NOISE["eta"] ** 7], **sampled(labelled({0: 1}, target=3, noise=NOISE["eta"]), 7),
        **SQUARE, **NOISE, xi=lambda example: 1 - example[1]),

    "hoeffding-risk": World(
        [heads(6, THIRD, 4, 5, 6), heads(6, THIRD, 0), heads(6, THIRD, 0, 4, 5, 6)],
        **sampled(labelled(coin(THIRD), target=2), 6), h=0, epsilon=THIRD),
    "single-hypothesis": World([1 - heads(6, HALF, 0)], **sampled(FAIR_LABELS, 6), h=0, delta=HALF),
    "agnostic-finite": World([1 - heads(6, HALF, 0, 6)], **sampled(FAIR_LABELS, 6), H={0, 3}, delta=HALF),
    "agnostic-erm": World(
        [heads(7, RARE, 0, 1, 2, 3)], **sampled(labelled(coin(RARE), target=2), 7),
        H={0, 3}, h_S=minimiser(3, 0), epsilon=F(4, 5), delta=F(4, 5)),
    # The lighter hypothesis is allowed so much that only the heavier one can fail.
    "occam": World(
        [1 - heads(6, HALF, 0)], **sampled(FAIR_LABELS, 6),
        H={0, 3}, p=lambda h: HALF if h == 0 else F(1, 16), delta=HALF),
    # With fewer examples the bound would exceed 1.
    "vc-bound": World(
        [1 - RARE**7], **sampled({(0, 1): 1 - RARE, (1, -1): RARE}, 7, sigma=independent(*[SIGN] * 7)),
        at=sign_digit, lists=all_lists((-1, 0, 1), 2), H=THRESHOLDS, h_0=0, v=labels_on,
        A=lambda sample: frozenset(labels_on(sample, h) for h in THRESHOLDS),
        sigma=entry, d=1, delta=F(99, 100)),

    "noisy-labels": World(
        [heads(5, NOISE["eta"], 0, 1, 2)], **sampled(NOISY_LABELS, 5),
        **OPPOSITES, epsilon=F(9, 10), delta=F(4, 5)),
    "noisy-labels-tight": World(
        [heads(3, NOISE["eta"], 0, 1)], **sampled(NOISY_LABELS, 3),
        **OPPOSITES, epsilon=F(7, 10), delta=F(2, 3)),
}
# fmt: on
