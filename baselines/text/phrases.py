"""Many short texts, such as terms or cues, as sequences of word hashes."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from baselines.text.arrays import Hashes, Ints, bounds_of
from baselines.text.batches import batched
from baselines.text.gaps import Gaps
from baselines.text.hashing import MULTIPLIER, scramble
from baselines.text.words import Words


class Phrases(NamedTuple):
    """Phrase `i` is the words from `bounds[i]` to `bounds[i + 1]`."""

    hashes: Hashes
    gaps: Gaps
    bounds: Ints

    @classmethod
    def of(cls, texts: Iterable[str], lang: str) -> Self:
        hashes, gaps = [np.empty(0, np.uint64)], [np.empty(0, np.uint16)]
        lengths = [np.empty(0, np.int64)]
        for batch in batched(texts, len):
            words = Words(batch, lang)
            hashes.append(words.hashes)
            gaps.append(words.gaps)
            lengths.append(np.diff(words.bounds))
        return cls(np.concatenate(hashes), np.concatenate(gaps), bounds_of(np.concatenate(lengths)))

    @property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)


def sequence_hashes(symbols: Hashes, bounds: Ints) -> Hashes:
    """One hash for each sequence, which depends on the order of its symbols."""
    positions = np.arange(len(symbols)) - np.repeat(bounds[:-1], np.diff(bounds))
    totals = np.zeros(len(symbols) + 1, np.uint64)
    np.cumsum(
        scramble(scramble(symbols) + positions.astype(np.uint64) * MULTIPLIER), out=totals[1:]
    )
    return totals[bounds[1:]] - totals[bounds[:-1]]
