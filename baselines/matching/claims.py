"""What calibration counts: claims that a candidate is right, or that one of its codes is."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.candidates import Candidates, Source
from baselines.matching.guards import count_inside
from baselines.text.arrays import Flags, Ints, bounds_of, ranges
from baselines.text.gaps import Gap
from baselines.text.words import Words


class Kind(IntEnum):
    """The situations that are counted apart."""

    EXACT = 0
    EXACT_NESTED = 1
    VARIANT = 2
    VARIANT_NESTED = 3
    GAPPED = 4
    ACROSS_SENTENCES = 5
    ANNOTATED = 6


class Senses:
    """A sense is an entry with one of its codes or, where spans are judged, just the entry."""

    def __init__(self, gazetteer: Gazetteer, families: Ints):
        by_code = gazetteer.settings.calibrate == "codes"
        codes = [(by_code and entry.codes) or ("",) for entry in gazetteer.entries]
        self.counts = np.array(list(map(len, codes)), np.int64)
        self.bounds = bounds_of(self.counts)
        self.entries: Ints = np.repeat(np.arange(len(codes)), self.counts)
        self.names = sorted({code for group in codes for code in group})
        numbers = {name: number for number, name in enumerate(self.names)}
        self.codes = np.array([numbers[code] for group in codes for code in group], np.int64)
        pooled = families[self.entries] * len(self.names) + self.codes
        self.groups: dict[str, Ints] = {
            "term": np.arange(len(self.codes)),
            "stems": np.unique(pooled, return_inverse=True)[1],
        }
        """For each tally, the group of senses that each sense is counted with."""
        if by_code:
            self.groups["code"] = self.codes


class Claims(NamedTuple):
    """Parallel to `found`, in which a candidate stands once for each of its senses."""

    found: Candidates
    senses: Ints
    kinds: Ints

    @classmethod
    def of(cls, found: Candidates, senses: Senses) -> Self:
        indexes, owners = ranges(senses.bounds[found.entry], senses.counts[found.entry])
        return cls(found.take(owners), indexes, np.zeros(len(indexes), np.int64))

    def take(self, which: Ints | Flags) -> Self:
        return type(self)(self.found.take(which), self.senses[which], self.kinds[which])

    def with_kinds(self, words: Words, may_cover: Flags) -> Self:
        """Sort each claim into its kind. It is nested if a longer one that `may_cover` holds it."""
        found = self.found
        is_gapped = found.source == Source.GAPPED
        covers = may_cover & ~is_gapped
        reach = np.full(len(words) + 1, -1)
        np.maximum.at(reach, found.first[covers] + 1, found.last[covers])
        reach = np.maximum.accumulate(reach)
        is_nested = (reach[found.first] >= found.last) | (reach[found.first + 1] > found.last)
        is_far = count_inside(words, found.first, found.last, Gap.WALL | Gap.SENTENCE_END) > 0
        whole = np.where(found.source == Source.EXACT, Kind.EXACT, Kind.VARIANT) + is_nested
        return self._replace(kinds=np.where(is_gapped, Kind.GAPPED + is_far, whole))
