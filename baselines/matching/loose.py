"""The terms as content stems, which the variant and gapped matchers share."""

from functools import cached_property

import numpy as np

from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.stems import Stems
from baselines.settings import Case
from baselines.text.arrays import Hashes, Ints, bounds_of
from baselines.text.batches import batched
from baselines.text.gaps import Gap, has
from baselines.text.hashing import scramble
from baselines.text.words import Words


class TermStems:
    """Entry `i` has `hashes[bounds[i]:bounds[i + 1]]`; nothing if it must match exactly."""

    def __init__(self, gazetteer: Gazetteer, case: Case):
        hashes, places = [np.empty(0, np.uint64)], [np.empty(0, np.int64)]
        done = 0
        for terms in batched((entry.term for entry in gazetteer.entries), len):
            words = Words(terms, gazetteer.lang)
            stems = Stems.of(words)
            hashes.append(stems.hashes)
            places.append(stems.places + done)
            done += len(words)
        content = np.concatenate(places)
        _, gaps, word_bounds = gazetteer.phrases
        owners = word_bounds.searchsorted(content, "right") - 1

        # A stop word at the end may be a name (vitamin a), so such a term is not loosened.
        is_loose = np.isin(word_bounds[1:] - 1, content) & ~gazetteer.keeps_case(case)
        is_loose[word_bounds.searchsorted(has(gaps, Gap.SIGN).nonzero()[0], "right") - 1] = False
        self.owners: Ints = owners[is_loose[owners]]
        self.hashes: Hashes = np.concatenate(hashes)[is_loose[owners]]
        self.lengths: Ints = np.bincount(self.owners, minlength=len(gazetteer.entries))
        self.bounds = bounds_of(self.lengths)

    @cached_property
    def families(self) -> Ints:
        """A number for each entry, which those with the same stems in any order share."""
        keys = np.where(self.lengths == 0, np.arange(len(self.lengths)), 0).astype(np.uint64)
        np.add.at(keys, self.owners, scramble(self.hashes))
        return np.unique(keys, return_inverse=True)[1]
