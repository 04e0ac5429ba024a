"""A confidence interval for an observed rate. Needs numpy."""

import math

import numpy as np

_LEVEL = 0.95


def confidence_interval(failures: int, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's, which covers the true rate at least as often as it says."""
    return 1 - _upper_limit(trials - failures, trials), _upper_limit(failures, trials)


def _upper_limit(count: int, trials: int) -> float:
    """The rate at which seeing at most `count` has a probability of (1 − level)/2."""
    if count == trials:
        return 1.0
    ks = np.arange(count + 1)
    log_ways = np.concatenate([[0.0], np.cumsum(np.log((trials - ks[:-1]) / ks[1:]))])
    low, high = count / trials, 1.0
    for _ in range(40):
        rate = (low + high) / 2
        chance = np.exp(log_ways + ks * math.log(rate) + (trials - ks) * math.log1p(-rate)).sum()
        low, high = (rate, high) if chance > (1 - _LEVEL) / 2 else (low, rate)
    return high
