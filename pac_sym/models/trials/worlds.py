"""The families of random models, and the values that one model gives to names."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from zlib import crc32

from pac_sym.models.values import Tuple, Value
from pac_sym.terms import Symbol


@dataclass(frozen=True, slots=True)
class World:
    """`size` takes a share between 0 and 1 to the value of a name that has no range."""

    name: str
    size: Callable[[float], float]
    is_independent: bool = False  # X₁, X₂, … are independent and have one law, with two values
    values: tuple[float, ...] = ()  # those two, for every random name
    is_fair: bool = False


def _moderate(share: float) -> float:
    return 0.2 + 1.6 * share


WIDE = World("positive values", lambda share: math.exp(6 * share - 3.5))
SIGNED = World("values of either sign", lambda share: math.sinh(4 * share - 2) * 0.8)
SMALL = World("small values", lambda share: 0.03 + 0.4 * share)
LARGE = World("large values", lambda share: 2 + 4 * share)
INDEPENDENT = World("independent variables", _moderate, is_independent=True)
SIGNS = World("random signs", _moderate, is_independent=True, values=(-1.0, 1.0), is_fair=True)
BITS = World("random bits", _moderate, is_independent=True, values=(0.0, 1.0))


@dataclass(slots=True)
class Trial:
    """One model. All that is not in `solved` follows from the seed, and is worked out when first needed."""

    world: World
    seed: int
    solved: dict[Symbol, float] = field(default_factory=dict)  # of a function, a factor or an offset
    known: dict[Any, Value] = field(default_factory=dict)

    def share(self, name: str, arguments: Sequence[Value] = (), level: int = 0) -> float:
        """Between 0 and 1, and smooth in the arguments. Each level gives another function."""
        start = _uniform(name, self.seed, level)
        if not arguments:
            return start
        mixed = 0.0
        for k, x in enumerate(arguments if set(map(type, arguments)) == {float} else numbers_in(arguments)):
            mixed += x * (0.7 + _uniform(name, self.seed, -1 - k))
        return 0.5 + 0.5 * math.sin(2 * math.pi * start + mixed + 0.7 * math.sin(1.3 * mixed + 9 * start))


def numbers_in(value: Value) -> Iterator[float]:
    if isinstance(value, Tuple):
        yield from (x for _, entry in value.entries for x in numbers_in(entry))
    elif isinstance(value, tuple | list):
        yield from (x for part in value for x in numbers_in(part))
    else:
        yield float(value)


@lru_cache(maxsize=50_000)
def _uniform(name: str, seed: int, level: int) -> float:
    code = crc32(f"{seed} {name} {level}".encode(errors="replace"))
    return (pow(code + 2, 5, 2**61 - 1) * 2654435761 % 1_000_003 + 0.5) / 1_000_003
