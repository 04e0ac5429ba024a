"""Shorthands for the hypotheses that most models share."""

from typing import Any

import sympy

from pac_sym.errors import InputError
from pac_sym.symbolic import ForAll, Independent, Indices, SameLaw, Sample


def IID(sample: Any, point: Any, size: Any) -> tuple[Any, Any]:
    """The first `size` members of the sample are independent, and each has the law of `point`.

    For labelled examples, give pairs: `IID((xs, ys), (x, y), m)`.
    """
    sequences = sample if isinstance(sample, tuple) else (sample,)
    if not all(isinstance(sequence, Sample) for sequence in sequences):
        raise InputError("IID takes a Sample or a pair of them, then the point that they copy, then the size")
    index = sympy.Symbol("j" if str(size) == "i" else "i", integer=True)
    draw = tuple(sequence[index] for sequence in sequences) if isinstance(sample, tuple) else sample[index]
    indices = Indices(1, size)
    return Independent(index, indices, draw), ForAll(index, indices, SameLaw(draw, point))
