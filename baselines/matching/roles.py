"""A span's score as a sum over the roles that words play in it, and around it."""

import numpy as np

from baselines.text.arrays import Flags, Floats, Ints

ROLES = ("first", "later", "last", "before", "two before", "after", "two after")
REACH = 2
"""How many words on each side of a span have a role."""


class Roles:
    def __init__(self, first: Ints, last: Ints, opens: Flags):
        """`opens` marks the words that have no neighbour on their left."""
        self._first, self._last = first, last
        self._joined = ~opens[1:]

    def scores(self, weights: Floats | Ints) -> Floats:
        """Each span's total, from a row of weights for each role and a column for each word."""
        first, later, last, before, two_before, after, two_after = weights
        running = later.cumsum()
        opening = first + self._right(before + self._right(two_before)) - running
        closing = last + self._left(after + self._left(two_after)) + running
        totals: Floats = opening[self._first] + closing[self._last]
        return totals

    def shares(self, amounts: Floats) -> Floats:
        """The transpose of `scores`: for each role and word, the total of its spans' amounts."""
        size = len(self._joined) + 1
        first, last = (
            np.bincount(at, amounts, size).astype(np.float64, copy=False)
            for at in (self._first, self._last)
        )
        later = (first - last).cumsum() - (first - last)
        before, after = self._left(first), self._right(last)
        return np.array([first, later, last, before, self._left(before), after, self._right(after)])

    def _right(self, values: Floats) -> Floats:
        """Hand each word's value to its right neighbour."""
        return np.append(0, values[:-1] * self._joined)

    def _left(self, values: Floats) -> Floats:
        return np.append(values[1:] * self._joined, 0)
