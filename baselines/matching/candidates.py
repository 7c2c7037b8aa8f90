"""Possible mentions in a batch of words, as parallel arrays."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from baselines.text.arrays import Flags, Floats, Ints
from baselines.text.words import Words

SCORE_DIGITS = 4
HOLE_BITS = 10
MAX_HOLES = 3

Ranking = tuple[tuple[str, ...], tuple[float, ...]]
"""Codes, best first, and their scores."""


class Source(IntEnum):
    """How a candidate was found. Between equal spans, the lower value wins."""

    EXACT = 0
    VARIANT = 1
    GAPPED = 2
    FUZZY = 3
    ACRONYM = 4
    RESPELT = 5
    GROWN = 6
    LISTED = 7
    HEAD = 8
    ENDING = 9


class Candidates(NamedTuple):
    first: Ints
    """Index of the first word."""
    last: Ints
    start: Ints
    """Position in the batch's text. With `end`, it may take in a sign or a bracket."""
    end: Ints
    entry: Ints
    """Index in the gazetteer."""
    source: Ints
    score: Floats
    holes: Ints
    """0, or for each hole the words before and after it, counted from `first`; see `word_runs`."""

    @classmethod
    def of(cls, words: Words, first: Ints, last: Ints, entry: Ints, source: Source) -> Self:
        size = len(first)
        start, end = words.starts[first], words.ends[last]
        sources, holes = np.full(size, source.value), np.zeros(size, np.int64)
        return cls(first, last, start, end, entry, sources, np.ones(size), holes)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.first)

    def take(self, which: Ints | Flags) -> Self:
        indexes = which.nonzero()[0] if which.dtype == np.bool_ else which
        return type(self)._make([column[indexes] for column in self])

    def fragments(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """The start, the end and the candidate of every fragment, in order."""
        if not self.holes.any():
            return self.start, self.end, np.arange(self.size)
        offsets = self.holes[:, None] >> HOLE_BITS * np.arange(2 * MAX_HOLES) & (1 << HOLE_BITS) - 1
        edges, is_hole = self.first[:, None] + offsets, offsets[:, 1::2] > 0
        always = np.ones(self.size, np.bool_)
        opens, closes = np.column_stack((always, is_hole)), np.column_stack((is_hole, always))
        starts = np.column_stack((self.start, words.starts[edges[:, 1::2]]))[opens]
        ends = np.column_stack((words.ends[edges[:, ::2]], self.end))[closes]
        return starts, ends, opens.nonzero()[0]


def word_runs(first: int, last: int, holes: int) -> list[tuple[int, int]]:
    """The first and last word of each fragment of a candidate."""
    edges = [first]
    while holes:
        holes, offset = divmod(holes, 1 << HOLE_BITS)
        edges.append(first + offset)
    edges.append(last)
    return list(zip(edges[::2], edges[1::2], strict=True))
