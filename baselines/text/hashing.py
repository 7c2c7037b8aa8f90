"""64-bit hashes of many words at once, the same on every machine and in every run."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from baselines.text.arrays import Flags, Hashes, Ints

LONGEST_DIRECT_WORD = 64
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_FIRST_BYTES = np.array([256**size - 1 for size in range(9)], np.uint64)


def hash_slices(data: NDArray[np.uint8], starts: Ints, lengths: Ints) -> Hashes:
    """Hash eight bytes at a time. `data` must go on for eight bytes after the last slice."""
    chunks: Hashes = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
    hashes = chunks[starts]
    hashes &= _FIRST_BYTES.take(lengths, mode="clip")
    hashes *= MULTIPLIER
    longer = (lengths > 8).nonzero()[0]
    for done in range(8, LONGEST_DIRECT_WORD, 8):
        if not len(longer):
            break
        left = lengths[longer] - done
        chunk = chunks[starts[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        hashes[longer] = (scramble(hashes[longer]) ^ chunk) * MULTIPLIER
        longer = longer[left > 8]
    return hashes


def scramble(hashes: Hashes) -> Hashes:
    mixed = (hashes ^ (hashes >> _HALF)) * MULTIPLIER
    return mixed ^ (mixed >> _HALF)


class Sieve:
    """A set of hashes that never misses a member and seldom admits a stranger."""

    def __init__(self, hashes: Hashes):
        bits = min(max(len(hashes).bit_length() + 4, 10), 26)
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(1 << bits, np.bool_)
        self._slots[hashes >> self._shift] = True

    def admits(self, hashes: Hashes) -> Flags:
        return self._slots.take((hashes >> self._shift).view(np.int64))


class HashIndex:
    """Finds hashes among sorted ones. A table of their leading bits spares most binary searches."""

    def __init__(self, hashes: Hashes):
        bits = min(len(hashes).bit_length() + 2, 24)
        self._shift = np.uint64(64 - bits)
        self._hashes = np.append(hashes, ~np.uint64(0))
        self._firsts = hashes.searchsorted(np.arange(1 << bits, dtype=np.uint64) << self._shift)

    def __len__(self) -> int:
        return len(self._hashes) - 1

    def find(self, hashes: Hashes) -> tuple[Ints, Flags]:
        """The index of each hash, and whether it is there at all."""
        indexes = self._firsts.take((hashes >> self._shift).view(np.int64))
        behind = (self._hashes[indexes] < hashes).nonzero()[0]
        indexes[behind] = self._hashes.searchsorted(hashes[behind])
        return indexes, self._hashes[indexes] == hashes


def hash_spellings(spellings: Iterable[str]) -> Hashes:
    """The hashes that `Words` gives to words that fold to these spellings."""
    encoded = "\0".join([*spellings, ""]).encode()
    data = np.frombuffer(bytearray(encoded + bytes(8)), np.uint8)
    ends = (data[:-8] == 0).nonzero()[0]
    lengths = np.diff(ends, prepend=-1) - 1
    starts = ends - lengths
    for index in (lengths > LONGEST_DIRECT_WORD).nonzero()[0].tolist():
        digest = hashlib.sha256(encoded[starts[index] : ends[index]]).digest()
        data[starts[index] : starts[index] + len(digest)] = np.frombuffer(digest, np.uint8)
        lengths[index] = len(digest)
    return hash_slices(data, starts, lengths)
