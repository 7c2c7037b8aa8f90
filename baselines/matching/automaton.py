"""Aho-Corasick over words."""

from itertools import chain

import ahocorasick
import numpy as np

from baselines.text.arrays import Hashes, Ints, bounds_of, ranges
from baselines.text.hashing import MULTIPLIER, HashIndex, Sieve
from baselines.text.phrases import sequence_hashes

# pyahocorasick searches a node's children one by one, so a word is spelt in a few small digits.
_DIGIT_BITS = 5
_NO_GROUP = -1


def _pairs(symbols: Hashes) -> Hashes:
    return symbols[:-1] * MULTIPLIER + symbols[1:]


class Automaton:
    """Finds every occurrence of many sequences of word hashes.

    Sequence `i` is `symbols[bounds[i]:bounds[i + 1]]`. Empty ones never match, and equal ones all
    do. The automaton knows nothing of punctuation or documents: callers check the gaps.
    """

    def __init__(self, symbols: Hashes, bounds: Ints):
        self._lengths = lengths = np.diff(bounds)
        alphabet, letters = np.unique(symbols, return_inverse=True)
        self._alphabet = HashIndex(alphabet)
        self._spellings = _spell_numbers(len(alphabet))
        self._width = width = self._spellings.itemsize

        inside = np.ones(len(symbols), np.bool_)
        inside[bounds[1:][lengths > 0] - 1] = False
        self._singles = Sieve(symbols[bounds[:-1][lengths == 1]])
        self._pairs = Sieve(_pairs(symbols)[inside[:-1]])

        _, groups, self._group_sizes = np.unique(
            sequence_hashes(symbols, bounds), return_inverse=True, return_counts=True
        )
        self._members = groups.argsort(kind="stable")
        self._group_starts = bounds_of(self._group_sizes)[:-1]
        leaders = self._members[self._group_starts]
        self._group_lengths = lengths[leaders]
        singles = (self._group_lengths == 1).nonzero()[0]
        self._single_groups = np.full(len(alphabet) + 1, _NO_GROUP)
        self._single_groups[letters[bounds[leaders[singles]]]] = singles

        keys = self._spellings[letters].tobytes().decode("ascii")
        longer = (self._group_lengths > 1).nonzero()[0]
        starts, ends = bounds[leaders[longer]] * width, bounds[leaders[longer] + 1] * width
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        for group, start, end in zip(longer.tolist(), starts.tolist(), ends.tolist(), strict=True):
            self._automaton.add_word(keys[start:end], group)
        self._automaton.make_automaton()

    def find(self, symbols: Hashes) -> tuple[Ints, Ints, Ints]:
        """The first word, the last word and the sequence of each occurrence, by last word."""
        # Only a word that is a sequence, or half of a pair in one, is worth a look.
        is_paired = np.zeros(len(symbols), np.bool_)
        is_paired[1:] = admitted = self._pairs.admits(_pairs(symbols))
        is_paired[:-1] |= admitted
        places = (is_paired | self._singles.admits(symbols)).nonzero()[0]
        letters, known = self._alphabet.find(symbols[places])
        groups = self._single_groups[letters]
        singles = (known & (groups != _NO_GROUP)).nonzero()[0]
        last, groups = places[singles], groups[singles]
        if len(self._automaton):
            scanned = (known & is_paired[places]).nonzero()[0]
            longer_last, longer_groups = self._scan(places[scanned], letters[scanned])
            last = np.concatenate((longer_last, last))
            order = last.argsort(kind="stable")
            last, groups = last[order], np.concatenate((longer_groups, groups))[order]
        if len(self._members) == len(self._group_sizes):
            sequences = self._members[groups]
        else:
            members, owners = ranges(self._group_starts[groups], self._group_sizes[groups])
            last, sequences = last[owners], self._members[members]
        return last - self._lengths[sequences] + 1, last, sequences

    def _scan(self, places: Ints, letters: Ints) -> tuple[Ints, Ints]:
        """The last word and the group of each sequence of several words."""
        haystack = self._spellings[letters].tobytes().decode("ascii")
        hits = np.fromiter(chain.from_iterable(self._automaton.iter(haystack)), np.int64)
        at, groups = hits[::2] // self._width, hits[1::2]
        spread = self._group_lengths[groups] - 1
        last = places[at]
        unbroken = last - places[at - spread] == spread
        return last[unbroken], groups[unbroken]


def _spell_numbers(count: int) -> np.typing.NDArray[np.bytes_]:
    """Fixed-width spellings. The first digit has its own range, so matches align with words."""
    width = max(1, -(-count.bit_length() // _DIGIT_BITS))
    digits = np.arange(count)[:, None] >> (_DIGIT_BITS * np.arange(width)) & (2**_DIGIT_BITS - 1)
    digits[:, 0] += 2**_DIGIT_BITS
    return np.frombuffer((digits + ord("0")).astype(np.uint8).tobytes(), f"S{width}")
