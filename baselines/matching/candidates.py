"""Possible mentions in a batch of words, as parallel arrays."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from baselines.text.arrays import Flags, Floats, Ints
from baselines.text.words import Words

NO_ENTRY = -1


class Source(IntEnum):
    """How a candidate was found. Between equal spans, the lower value wins."""

    EXACT = 0
    VARIANT = 1
    GAPPED = 2
    FUZZY = 3
    ACRONYM = 4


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
    skipped: Ints
    """Bit `i` is set if word `first + i` lies in a gap of a discontinuous match."""

    @classmethod
    def of(cls, words: Words, first: Ints, last: Ints, entry: Ints, source: Source) -> Self:
        size = len(first)
        start, end = words.starts[first], words.ends[last]
        sources, skipped = np.full(size, source.value), np.zeros(size, np.int64)
        return cls(first, last, start, end, entry, sources, np.ones(size), skipped)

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
        return self._make([column[indexes] for column in self])


def word_runs(first: int, last: int, skipped: int) -> list[tuple[int, int]]:
    """The first and last word of each fragment of a candidate."""
    if not skipped:
        return [(first, last)]
    runs: list[tuple[int, int]] = []
    for word in range(first, last + 1):
        if not skipped >> (word - first) & 1:
            runs.append((runs.pop()[0] if runs and runs[-1][1] == word - 1 else word, word))
    return runs
