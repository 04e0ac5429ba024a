"""Worlds for the theorems of a second term. The algorithms in them are really run."""

from fractions import Fraction as F
from functools import cache
from itertools import product
from math import exp, log, sqrt
from statistics import median

from concrete_worlds import (
    Rule,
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
    region,
    sampled,
    sign_digit,
    table,
    uniform,
    vector,
)
from course_worlds import FAIR_LABELS, HALF, SIGN, THIRD
from flint import arb

from pac_sym.terms import eq, node

QUARTER = F(1, 4)


def mean(law, function):
    return sum(p * function(outcome) for outcome, p in law.items())


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def ball(fraction):
    return arb(fraction.numerator) / fraction.denominator


def signs(m):
    return independent(*[SIGN] * m)


def rademacher(rows):
    """The mean of the best correlation between random signs and one of the rows."""
    m = len(rows[0])
    return mean(signs(m), lambda sigma: max(dot(sigma, row) for row in rows)) / m


def sequence(values, first=1):
    return lambda i: values[i - first]


def vectors(rows, first=1):
    return sequence([vector(row) for row in rows], first)


# Concentration

# The chance of the label 1 at each of three points.
ETA = (QUARTER, HALF, F(9, 10))
RANDOM_LABELS = {(x, y): p / 3 for x, eta in enumerate(ETA) for y, p in coin(eta).items()}
BAYES_ERROR, ERROR_OF_OPPOSITE = (QUARTER + HALF + F(1, 10)) / 3, (F(3, 4) + HALF + F(9, 10)) / 3

# The past, and the step. The past decides the step's law, and where its interval begins.
PAST_AND_STEP = {(0, -1): QUARTER, (0, 1): QUARTER, (1, -HALF): F(3, 8), (1, F(3, 2)): F(1, 8)}


def median_of_pairs(sample):
    return median(F(a + b, 2) for a, b in zip(sample[::2], sample[1::2], strict=True))


def stake(tosses, i):
    """A gambler bets less after a loss, so the steps depend on each other."""
    return HALF if i > 1 and tosses[i - 2] < 0 else 1


def winnings(tosses, i):
    return stake(tosses, i) * tosses[i - 1]


def fortune(tosses):
    return sum(winnings(tosses, i) for i in range(1, len(tosses) + 1))


# Generalisation

HELD_OUT = labelled(coin(THIRD), target=2)
# Two training examples teach the target unless they are the same point.
LEARNS_A_CONSTANT = heads(2, THIRD, 0, 2)

PRIOR = {0: F(3, 4), 3: QUARTER}
POSTERIORS = [table({0: F(k, 8), 3: 1 - F(k, 8)}) for k in range(9)]


def suits_every_posterior(mistakes):
    """The Gibbs posterior is the worst of all, and it gives this form. Here λ = m = 6 and δ = 1/2."""
    return PRIOR[0] * exp(3 - mistakes) + PRIOR[3] * exp(mistakes - 3) <= 2 * exp(6 / 8)


# The indicators of heads and of tails. They are 1/2 ± 1/2, so they fit signs as the constants ±1/2 do.
TOSSES = {"S": independent(*[coin(QUARTER)] * 4), "D": coin(QUARTER), "sigma": signs(4)}
INDICATORS = {"H": {0, 1}, "h_0": 0, "ell": Rule(lambda h, u: node("indicator", eq(u, h)))}
INDICATORS |= {"m": 4, "z": entry, "Z": drawn, "sigma": entry}

SLOPES, INPUTS = (-1, 1, 2), (QUARTER, -HALF, 1)
MARGINS = [[h * x for x in INPUTS] for h in SLOPES]
RAMP_LOSSES = [[min(1, max(0, 1 - 2 * margin)) for margin in row] for row in MARGINS]

WEIGHTS = [(a, b) for a, b in product(range(-5, 6), repeat=2) if a * a + b * b == 25]
POINTS = [(2, 0), (1, 1), (0, -2), (-1, 1)]

# The intervals among the points 1 to 4 have VC dimension 2, and meet Sauer's bound exactly.
INTERVALS = {2**end - 2**start for start in range(1, 6) for end in range(start, 6)}

# Seven thresholds give these points only four labellings.
CUTS, CUT_POINTS, CUT_LABELS = {2**k - 1 for k in range(7)}, (0, 2, 2, 5), (1, -1, 1, -1)
CUT_MISTAKES = [[sign_digit(h, x) != y for x, y in zip(CUT_POINTS, CUT_LABELS, strict=True)] for h in CUTS]


# Online learning

SEPARATOR = (F(3, 5), F(4, 5))
EXAMPLES = [((4, -2), 1), ((3, -4), -1), ((-3, 3), 1), ((-4, 1), -1), ((0, 5), 1)]
MARGIN = min(y * dot(SEPARATOR, x) for x, y in EXAMPLES)


def perceptron(examples):
    """The examples on which it errs, and the weights that it passes through, until it errs on none."""
    mistakes, weights = [], [(0, 0)]
    while wrong := [(x, y) for x, y in examples if y * dot(weights[-1], x) <= 0]:
        x, y = wrong[0]
        mistakes.append((x, y))
        weights.append(tuple(w + y * a for w, a in zip(weights[-1], x, strict=True)))
    return mistakes, weights


MISTAKES, PERCEPTRON_WEIGHTS = perceptron(EXAMPLES)

LOSSES = [(1, 0, HALF), (0, 1, 1), (1, QUARTER, 0), (1, 0, 1), (HALF, 0, 1)]


def weight_of_hedge(t, i):
    """In closed form, which the update must agree with."""
    lost = sum(row[i - 1] for row in LOSSES[: t - 1])
    return (-(8 * arb(3).log() / 5).sqrt() * ball(F(lost))).exp() if lost else 1


def regret_of_hedge(losses):
    rounds, experts = len(losses), len(losses[0])
    rate = (8 * arb(experts).log() / rounds).sqrt()
    weights, paid = [arb(1)] * experts, 0
    for row in losses:
        paid += dot(weights, map(ball, row)) / sum(weights)
        weights = [w * (-rate * ball(loss)).exp() for w, loss in zip(weights, row, strict=True)]
    return paid - ball(min(map(sum, zip(*losses, strict=True))))


CORNER = (3, 4)  # of a box that begins at the origin, and so has diameter 5
# Each round's loss is |⟨x, w⟩ − y|. The steps leave the box twice.
REGRESSION = [((3, 4), 10), ((4, -3), 5), ((0, 5), 5), ((-3, 4), -2)]
COMPARATOR = (2, 1)


def coordinates(point):
    return [node("at", point, i) for i in (1, 2)]


def in_box(point):
    across, up = coordinates(point)
    return (0 <= across) & (across <= CORNER[0]) & (0 <= up) & (up <= CORNER[1])


def absolute_loss(t):
    x, y = REGRESSION[t - 1]
    return Rule(lambda w: node("abs", dot(x, coordinates(w)) - y))


def gradient_descent(rate):
    iterates, gradients = [(0, 0)], []
    for x, y in REGRESSION:
        gradients.append([a if dot(x, iterates[-1]) > y else -a for a in x])
        moves = zip(iterates[-1], gradients[-1], CORNER, strict=True)
        iterates.append([min(max(w - rate * g, 0), end) for w, g, end in moves])
    return iterates, gradients


ITERATES, GRADIENTS = gradient_descent(HALF)
DESCENT_REGRET = sum(
    abs(dot(x, w) - y) - abs(dot(x, COMPARATOR) - y) for (x, y), w in zip(REGRESSION, ITERATES, strict=False)
)

# It takes this long for the bound to fall below the cost of always pulling the worse arm. To keep the
# outcomes few, only an arm's first two rewards are random. No two indices ever tie.
HORIZON = 60
REWARDS = [{0: F(15, 16), F(4, 5): F(1, 16)}, {1: F(11, 12), QUARTER: F(1, 12)}]
MEANS = [mean(law, drawn) for law in REWARDS]
STACKS, GAP = independent(*[independent(law, law) for law in REWARDS]), MEANS[1] - MEANS[0]


def reward(stacks, arm, pull):
    return stacks[arm - 1][pull - 1] if pull <= 2 else MEANS[arm - 1]


@cache
def ucb_arms(stacks, exploration=2):
    pulled = [1, 2]

    def index(arm):
        count = pulled.count(arm)
        total = sum(reward(stacks, arm, pull) for pull in range(1, count + 1))
        return total / count + sqrt(exploration * log(HORIZON) / count)

    while len(pulled) < HORIZON:
        pulled.append(max((1, 2), key=index))
    return pulled


# fmt: off
WORLDS = {
    "bayes-error": World(
        [(BAYES_ERROR, BAYES_ERROR), (ERROR_OF_OPPOSITE, BAYES_ERROR), (BAYES_ERROR, ERROR_OF_OPPOSITE)],
        {"D": RANDOM_LABELS}, x=lambda example: example[0], y=lambda example: example[1],
        eta=sequence(ETA, first=0), h=0b001),
    # The terms fall below −b, which the theorem allows.
    "bernstein": World(
        [(F(3, 4) ** 5, (arb(-3) / 4).exp())], {"S": independent(*[uniform(1, 1, 1, -3)] * 5)},
        n=5, X=entry, b=1, v=15, t=5),
    # Two signs determine the third.
    "max-subgaussian": World(
        [HALF, (HALF, (2 * arb(3).log()).sqrt())], {"S": uniform(*[(a, b, -a * b) for a, b in signs(2)])},
        n=3, X=entry, sigma=1),
    # An average is far only if both of its tosses are heads.
    "median-of-means": World(
        [heads(3, F(1, 100), 0, 1)], {"S": independent(*[coin(F(1, 10))] * 6), "X": coin(F(1, 10))},
        n=2, k=3, X=drawn, X_i=entry, M=median_of_pairs, mu=F(1, 10), sigma=F(3, 10), delta=F(7, 10)),
    "conditional-hoeffding": World(
        [(F(3, 2), 2), ((3 * arb(-0.5).exp() + arb(1.5).exp()) / 4, arb(0.5).exp())], {"S": PAST_AND_STEP},
        F=lambda both: both[0], X=lambda both: both[1], A=lambda both: (-1, -HALF)[both[0]], c=2, lam=1),
    "azuma": World(
        [(mean(signs(4), lambda tosses, side=side: side * fortune(tosses) >= 2), arb(-0.5).exp())
         for side in (1, -1)],
        {"S": signs(4)}, n=4, t=2, c=lambda i: 2, D=winnings, A=lambda tosses, i: -stake(tosses, i),
        F=lambda tosses, i: sum(2**j for j in range(i) if tosses[j] > 0)),
    # The number of different values among three draws has the mean 19/9.
    "mcdiarmid": World(
        [F(6, 27), F(3, 27)], {"S": independent(*[uniform(1, 2, 3)] * 3)}, lists=all_lists((1, 2, 3), 3),
        n=3, X=entry, Z={1, 2, 3}, f=lambda draws: len(set(draws)), c=lambda i: 1, t=F(8, 9)),

    "holdout": World(
        [1 - LEARNS_A_CONSTANT * heads(6, THIRD, 6), 1 - LEARNS_A_CONSTANT * heads(6, THIRD, 5, 6)],
        **sampled(HELD_OUT, 2, V=independent(*[HELD_OUT] * 6)),
        n=6, h_S=minimiser(0, 3, 2), epsilon=HALF, delta=HALF),
    # The classes stop growing at the third, and later ones are only allowed more.
    "srm": World(
        [1 - heads(6, HALF, 0, 1, 6)], **sampled(FAIR_LABELS, 6), last_natural=4,
        H=lambda k: frozenset({1: {0}, 2: {0, 3}}.get(k, {0, 1, 2, 3})), delta=F(3, 4)),
    "change-of-measure": World(
        [(F(8, 3), (arb(4) / 3).log() / 3 + 2 * (arb(8) / 3).log() / 3
          + (arb(1).exp() / 2 + arb(2).exp() / 4 + arb(3).exp() / 4).log())],
        {}, H={1, 2, 3}, P=sequence((HALF, QUARTER, QUARTER)), Q=lambda h: F(h - 1, 3), f=lambda h: h),
    "pac-bayes": World(
        [heads(6, HALF, *filter(suits_every_posterior, range(7)))], **sampled(FAIR_LABELS, 6),
        lists=POSTERIORS, H=set(PRIOR), P=PRIOR.get, lam=6, delta=HALF),
    "symmetrisation": World(
        [(mean(TOSSES["S"], lambda tosses: abs(F(sum(tosses), 4) - QUARTER)),
          2 * rademacher([[HALF] * 4, [-HALF] * 4]))],
        TOSSES, **INDICATORS),
    # The bound allows a gap of 0.67, which only four heads exceed.
    "rademacher-bound": World([1 - QUARTER**4], TOSSES, **INDICATORS, delta=HALF),
    "contraction": World(
        [(rademacher(RAMP_LOSSES), 2 * rademacher(MARGINS))], {"sigma": signs(3)}, at=lambda h, x: h * x,
        H=set(SLOPES), h_0=1, m=3, x=sequence(INPUTS), B=2, sigma=entry,
        L=2, phi=Rule(lambda u: node("min", 1, node("max", 0, 1 - 2 * u)))),
    "linear-rademacher": World(
        [(rademacher([[dot(w, x) for x in POINTS] for w in WEIGHTS]), 5)], {"sigma": signs(4)},
        at=lambda w, i: WEIGHTS[w][i - 1], W=set(range(len(WEIGHTS))), w_0=0, Lambda=5,
        d=2, m=4, x=vectors(POINTS), r=2, sigma=entry),
    "labellings": World([(8, 8)], {}, at=sign_digit, A=set(range(0, 16, 2)), m=3),
    "sauer": World(
        [(11, 1 + 4 + 6), (11, (2 * arb(1).exp()) ** 2)], {},
        at=sign_digit, lists=all_lists((-1, 1, 2, 3, 4), 3), A=INTERVALS, m=4, d=2),
    "labelling-complexity": World(
        [(2 * rademacher(CUT_MISTAKES), arb(2).log().sqrt())], {"sigma": signs(4)}, at=sign_digit,
        H=CUTS, h_0=0, m=4, x=sequence(CUT_POINTS), y=sequence(CUT_LABELS), sigma=entry,
        v=lambda h: labelling(h, CUT_POINTS), A={labelling(h, CUT_POINTS) for h in CUTS}),

    "perceptron": World(
        [(len(MISTAKES), 25 / MARGIN**2)], {}, d=2, M=len(MISTAKES), r=5, gamma=MARGIN, u=vector(SEPARATOR),
        x=vectors([x for x, _ in MISTAKES]), y=sequence([y for _, y in MISTAKES]),
        w=vectors(PERCEPTRON_WEIGHTS, first=0)),
    "hedge": World(
        [(regret_of_hedge(LOSSES), (5 * arb(3).log() / 2).sqrt())], {},
        T=5, N=3, ell=lambda t, i: LOSSES[t - 1][i - 1], w=weight_of_hedge),
    "projection": World(
        [(2**2 + 2**2, 4**2 + 2**2)], {},
        d=2, W=region(in_box), v=vector((5, 3)), p=vector((3, 3)), u=vector((1, 1))),
    "online-gradient-descent": World(
        [(DESCENT_REGRET, 50)], {}, d=2, T=4, W=region(in_box), D=5, G=5, eta=HALF,
        f=absolute_loss, g=vectors(GRADIENTS), w=vectors(ITERATES), u=vector(COMPARATOR)),
    "ucb": World(
        [(GAP * mean(STACKS, lambda stacks: ucb_arms(stacks).count(1)),
          8 * arb(HORIZON).log() / ball(GAP) + 2 * ball(GAP))],
        {"S": STACKS}, T=HORIZON, K=2, X=reward, mu=sequence(MEANS), a_star=2,
        A=lambda stacks, t: ucb_arms(stacks)[t - 1]),
}
# fmt: on
