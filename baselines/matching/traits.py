"""Traits, such as "last 3 = ril", as arrays, and looking up their weights."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from baselines.text.arrays import Ints

Weights = Mapping[str, Mapping[str, Sequence[float]]]
"""By trait and value."""

WEIGHT_DIGITS = 2
UNIT = 10**WEIGHT_DIGITS
"""Weights are added as whole numbers, so that a sum does not depend on the rest of its batch."""
_AND = " | "
_MIXER = 0x2545F4914F6CDD1D


class Trait(NamedTuple):
    """Item `i` has the value `spell(which[i])`. An empty value says nothing.

    Tagging never spells a value: it goes by `keys`, hashes that hold within one process.
    """

    name: str
    keys: Ints
    spell: Callable[[int], str]
    which: Ints

    @classmethod
    def of(cls, name: str, values: tuple[str, ...], which: Ints) -> "Trait":
        return cls(name, _keys(values), values.__getitem__, which)

    def joined(self, other: "Trait", name: str = "") -> "Trait":
        """The trait whose values are pairs. `other` is not itself a joined trait."""
        size = len(other.keys)
        pairs, which = renumbered(self.which * size + other.which, len(self.keys) * size)
        left, right = np.divmod(pairs, size)
        return Trait(
            name or self.name + _AND + other.name,
            self.keys[left] * _MIXER + other.keys[right],
            lambda number: self.spell(left[number]) + _AND + other.spell(right[number]),
            which,
        )

    def at(self, items: Ints, prefix: str) -> "Trait":
        return self._replace(name=f"{prefix} {self.name}", which=self.which[items])

    def or_none(self, is_none: Ints) -> "Trait":
        """The same trait, with a value of its own for the chosen items."""
        size = len(self.keys)
        which = self.which.copy()
        which[is_none] = size
        keys = np.append(self.keys, hash("."))
        return Trait(self.name, keys, lambda n: self.spell(n) if n < size else ".", which)


@lru_cache(maxsize=256)
def _keys(values: tuple[str, ...]) -> Ints:
    return np.array(list(map(hash, values)), np.int64)


def _key(value: str) -> int:
    return reduce(lambda key, part: key * _MIXER + hash(part), value.split(_AND), 0) % 2**64


def renumbered(numbers: Ints, limit: int) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, and faster for small numbers."""
    if limit > 8 * len(numbers) + 4096:
        return np.unique(numbers, return_inverse=True)
    is_present = np.zeros(limit, np.bool_)
    is_present[numbers] = True
    present = is_present.nonzero()[0]
    ranks = np.empty(limit, np.int64)
    ranks[present] = np.arange(len(present))
    return present, ranks[numbers]


class Scales:
    """Weighs traits. Each value has `width` weights."""

    def __init__(self, weights: Weights, width: int):
        self._width = width
        self._tables = {}
        for trait, values in weights.items():
            keys = np.array(list(map(_key, values)), np.uint64).view(np.int64)
            order = keys.argsort()
            rows = np.array([*values.values(), [0] * width])[np.append(order, -1)]
            self._tables[trait] = keys[order], (rows * UNIT).round().astype(np.int32)

    def total(self, traits: Iterable[Trait], size: int) -> Ints:
        """A row for each weight and a column for each item, in `UNIT`s."""
        total = np.zeros((size, self._width), np.int32)
        # Traits of the spelling share their `which`, and are added before it spreads them.
        known = (trait for trait in traits if trait.name in self._tables)
        for _, group in groupby(known, lambda trait: id(trait.which)):
            alike = list(group)
            total += reduce(np.add, map(self._weigh, alike)).take(alike[0].which, axis=0)
        return total.T.astype(np.int64, order="C")

    def _weigh(self, trait: Trait) -> NDArray[np.int32]:
        keys, table = self._tables[trait.name]
        rows = keys.searchsorted(trait.keys)
        rows[keys.take(rows, mode="clip") != trait.keys] = -1
        weights: NDArray[np.int32] = table.take(rows, axis=0)
        return weights
