"""Array types and idioms that the engine shares."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Concatenate `range(start, start + count)`; also say which range each value came from."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (starts + counts - counts.cumsum())[owners], owners


def bounds_of(counts: Ints | list[int]) -> Ints:
    """Where each of several joined sequences starts, and where the last one ends."""
    bounds = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=bounds[1:])
    return bounds
