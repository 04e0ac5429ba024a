"""Real learners on instances that are hard for them, many independent runs at once. Needs numpy.

A sample is drawn as counts (how often each point came up with each label), which is all that these learners
look at. That has the law of drawing the examples one by one, and takes the same time for any sample size.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

Array = Any  # one row for each run, and one column for each hypothesis or a single one for all
MAX_CLASS = 200_000
MAX_VARIABLES = 100_000
_JUST_OVER = 1.001  # a bad hypothesis is hardest to notice when it is only just bad
_CELLS = 8  # on which each bad hypothesis errs


@dataclass(frozen=True)
class Hypotheses:
    distance: Array  # the probability of disagreeing with the target
    mistakes: Array  # disagreements with the sample's labels


@dataclass(frozen=True)
class Runs:
    learned: Hypotheses
    target: Hypotheses
    members: Hypotheses | None  # the whole class, where it is small enough to be listed
    fixed: Hypotheses | None  # one member, picked before the sample is drawn


class Learner(Protocol):
    @property
    def noise(self) -> float: ...

    @property
    def work(self) -> int:
        """Numbers drawn or added in one run."""

    def run(self, size: int, runs: int, random: np.random.Generator) -> Runs: ...


@dataclass(frozen=True)
class Elimination:
    """Start with all 2n literals, and drop each that a positive example falsifies.

    The target is x₁, which holds nine times in ten. Every other variable is 1 so often that its literal is
    likely to survive, and a quarter of them together make the risk exceed `distance`.
    """

    variables: int
    distance: float
    noise = 0.0

    def __str__(self) -> str:
        return f"elimination on {self.variables} variable" + "s" * (self.variables > 1)

    @property
    def work(self) -> int:
        return 8 * self.variables

    @property
    def positive(self) -> float:
        return max(0.9, (1 + self.distance) / 2)

    @property
    def usually_one(self) -> float:
        left = max(0.0, 1 - _JUST_OVER * self.distance / self.positive)
        return float(left ** (1 / max(1, self.variables // 4)))

    def run(self, size: int, runs: int, random: np.random.Generator) -> Runs:
        positives = random.binomial(size, self.positive, (runs, 1))
        ones = random.binomial(positives, self.usually_one, (runs, self.variables - 1))
        plain, negated = (ones == positives).sum(1, keepdims=True), (ones == 0).sum(1, keepdims=True)
        # With no positive example nothing is dropped, and the output is always false.
        accepted = np.where(positives > 0, self.usually_one**plain * (1 - self.usually_one) ** negated, 0)
        none = np.zeros((runs, 1))
        return Runs(Hypotheses(self.positive * (1 - accepted), none), Hypotheses(none, none), None, None)


@dataclass(frozen=True)
class Minimiser:
    """Return a member of the class with the fewest disagreements; in a tie, a bad one.

    The class holds the target, and hypotheses that differ from it with a probability just over `distance`:
    each on one random cell from each of several groups of equally likely cells. Labels flip at `noise`.
    """

    hypotheses: int
    distance: float
    noise: float
    seed: int

    def __str__(self) -> str:
        noise = f"labels flipped at a rate of {self.noise:g}" if self.noise else "no noise"
        return f"fewest disagreements among {self.hypotheses} hypotheses, {noise}"

    @property
    def work(self) -> int:
        return _CELLS * (self.hypotheses + 16 * self._group)

    @property
    def mass(self) -> float:
        return min(1.0, _JUST_OVER * self.distance)

    @property
    def _group(self) -> int:
        return max(1, min(int(1 / self.mass), self.hypotheses - 1))

    def errors(self) -> Array:
        """For each hypothesis but the target, the cells on which it errs."""
        chosen = np.random.default_rng(self.seed).integers(self._group, size=(_CELLS, self.hypotheses - 1))
        return chosen + self._group * np.arange(_CELLS)[:, None]

    def run(self, size: int, runs: int, random: np.random.Generator) -> Runs:
        # The last cell takes what is left, and every hypothesis is right there.
        chances = np.full(_CELLS * self._group + 1, self.mass / _CELLS)
        drawn = random.multinomial(size, chances, size=runs)
        flipped = random.binomial(drawn, self.noise) if self.noise else np.zeros_like(drawn)
        of_target = flipped.sum(1, keepdims=True)
        # Where it errs, a hypothesis disagrees with the clean labels, and agrees with the flipped ones.
        excess = np.ascontiguousarray((drawn - 2 * flipped).T)
        extra: Array = sum(excess[cells] for cells in self.errors())
        mistakes = np.hstack([of_target + extra.T, of_target])
        distances = np.append(np.full(self.hypotheses - 1, self.mass), 0.0)
        best = mistakes.argmin(1)[:, None]  # the first of the best, and the target comes last
        return Runs(
            learned=Hypotheses(distances[best], np.take_along_axis(mistakes, best, 1)),
            target=Hypotheses(np.zeros((runs, 1)), of_target),
            members=Hypotheses(distances[None, :], mistakes),
            fixed=Hypotheses(distances[None, :1], mistakes[:, :1]),
        )
