"""A term's content words in any order within a window.

The terms form a tree of stems, rarest first. Each text word that is a root starts a search, and a
search goes down a branch if that branch's stem occurs near the root word.
"""

from typing import NamedTuple

import numpy as np

from baselines.lexicon.stems import Stems
from baselines.matching.candidates import HOLE_BITS, MAX_HOLES, Candidates, Source
from baselines.matching.guards import count_inside
from baselines.matching.loose import TermStems
from baselines.text.arrays import Ints, bounds_of, ranges
from baselines.text.gaps import Gap
from baselines.text.hashing import HashIndex
from baselines.text.words import Words

MOST_STEMS = 6
WIDEST_WINDOW = (1 << HOLE_BITS) - 1
_BREAKS = Gap.WALL | Gap.PAUSE | Gap.LINE


class _Level(NamedTuple):
    """The nodes at one depth of the tree."""

    stems: Ints
    children: Ints
    """Bounds of each node of the level above among these."""
    entries: Ints
    entry_bounds: Ints
    """Bounds of each node among `entries`, the terms that end here."""


class GappedMatcher:
    def __init__(self, terms: TermStems, window: int):
        self._window = min(window, WIDEST_WINDOW)
        alphabet, letters, counts = np.unique(terms.hashes, return_inverse=True, return_counts=True)
        self._alphabet = HashIndex(alphabet)
        size = max(len(alphabet), 1)
        by_rarity = counts.argsort(kind="stable")
        # Each term's different stems, from the rarest.
        owners, ranks = np.divmod(
            np.unique(terms.owners * size + by_rarity.argsort()[letters]), size
        )
        lengths = np.bincount(owners, minlength=len(terms.lengths))
        starts = bounds_of(lengths)
        entries = ((lengths > 1) & (lengths <= MOST_STEMS) & (lengths == terms.lengths)).nonzero()[
            0
        ]
        nodes, parents = np.zeros(len(entries), np.int64), 1
        self._levels: list[_Level] = []
        while len(entries):
            depth = len(self._levels)
            stems = by_rarity[ranks[starts[entries] + depth]]
            keys, nodes = np.unique(nodes * size + stems, return_inverse=True)
            children = (keys // size).searchsorted(np.arange(parents + 1))
            ends = lengths[entries] == depth + 1
            ended = entries[ends][nodes[ends].argsort(kind="stable")]
            ended_bounds = bounds_of(np.bincount(nodes[ends], minlength=len(keys)))
            self._levels.append(_Level(keys % size, children, ended, ended_bounds))
            entries, nodes, parents = entries[~ends], nodes[~ends], len(keys)

    def find(self, words: Words, stems: Stems) -> Candidates:
        nothing = np.empty(0, np.int64)
        found = [Candidates.of(words, nothing, nothing, nothing, Source.GAPPED)]
        if not self._levels:
            return found[0]
        index = _Occurrences(words, stems, self._alphabet, self._window)
        roots = self._levels[0].stems
        nodes = roots.searchsorted(index.letters)
        is_root = roots.take(nodes, mode="clip") == index.letters
        nodes, picked = nodes[is_root], index.content[is_root, None]
        for level in self._levels[1:]:
            nodes, searches = _expand(level.children, nodes)
            near, at = index.nearest(level.stems[nodes], picked[searches, 0])
            nodes, picked = nodes[near], np.column_stack((picked[searches[near]], at))
            ended, searches = _expand(level.entry_bounds, nodes)
            found.append(self._candidates(words, stems, picked[searches], level.entries[ended]))
        return Candidates.join(found)

    def _candidates(self, words: Words, stems: Stems, picked: Ints, entries: Ints) -> Candidates:
        """A fragment goes on over stop words, but not over other words or a pause."""
        picked.sort(axis=1)
        places = stems.places[picked]
        first, last = places[:, 0], places[:, -1]
        before, after = places[:, :-1], places[:, 1:]
        is_hole = (np.diff(picked) > 1) & (after - before > 1)
        is_hole |= count_inside(words, before, after, _BREAKS) > 0
        numbers = is_hole.cumsum(axis=1)
        edges = (before - first[:, None]) | (after - first[:, None]) << HOLE_BITS
        holes = (is_hole * edges << 2 * HOLE_BITS * (numbers - 1).clip(0, MAX_HOLES - 1)).sum(
            axis=1
        )
        fits = (last - first < self._window) & (numbers[:, -1] <= MAX_HOLES)
        found = Candidates.of(words, first, last, entries, Source.GAPPED)
        return found._replace(holes=holes).take(fits)


def _expand(bounds: Ints, nodes: Ints) -> tuple[Ints, Ints]:
    return ranges(bounds[nodes], bounds[nodes + 1] - bounds[nodes])


class _Occurrences:
    """Where the terms' stems stand among a batch's content words."""

    def __init__(self, words: Words, stems: Stems, alphabet: HashIndex, window: int):
        letters, is_known = alphabet.find(stems.hashes)
        self.content: Ints = is_known.nonzero()[0]
        self.letters: Ints = letters[self.content]
        self._window = window
        # Documents are spaced a window apart, and stems a batch apart, on one number line.
        self._positions = stems.places + (words.bounds.searchsorted(stems.places, "right")) * window
        self._stride = int(self._positions.max(initial=0)) + window
        keys = self.letters * self._stride + self._positions[self.content]
        order = keys.argsort()
        self._keys, self._sorted = keys[order], self.content[order]
        self._is_present = np.zeros(len(alphabet), np.bool_)
        self._is_present[self.letters] = True

    def nearest(self, letters: Ints, roots: Ints) -> tuple[Ints, Ints]:
        """Which of the stems occur within the window of their root word, and the closest place."""
        asked = self._is_present[letters].nonzero()[0]
        keys = letters[asked] * self._stride + self._positions[roots[asked]]
        after = self._keys.searchsorted(keys)
        to_next = np.abs(self._keys.take(after, mode="clip") - keys)
        to_previous = np.abs(keys - self._keys.take(after - 1, mode="clip"))
        near = np.minimum(to_next, to_previous) < self._window
        closest = (after - (to_previous < to_next))[near]
        return asked[near], self._sorted.take(closest, mode="clip")
