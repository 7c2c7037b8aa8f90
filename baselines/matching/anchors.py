"""The places from which spans grow: gazetteer matches, listed words and learned head words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baselines.lexicon.stems import Stems
from baselines.matching.candidates import Candidates, Source
from baselines.matching.heads import UNSEEN, exceeds
from baselines.matching.lattice import grown_spans
from baselines.matching.word_lists import WordLists
from baselines.settings import Settings
from baselines.text.arrays import Ints, ranges
from baselines.text.words import Words

_LEAST_ANCHOR_SCORE = 0.03
_SHORTEST_NEW_WORD = 5


class Lattice(NamedTuple):
    """The spans that compete in a batch, in text order, and what is known of its words."""

    first: Ints
    last: Ints
    match: Ints
    """For each span, the index of the one of `matches` that it equals, or -1."""
    matches: Candidates
    """The gazetteer's best candidate for each stretch of words, in text order."""
    rules: Candidates
    """The other anchors. `entry` is a row of the word lists, or -1 for a learned one."""
    levels: Ints
    listed: Ints
    """For each word, a bit for each word list that has it."""


class Anchors:
    def __init__(self, settings: Settings, lang: str):
        self._settings = settings
        self.list_names: Sequence[str] = (*settings.anchor_lists, *settings.hint_lists)
        self.lists = WordLists(self.list_names, lang)

    def lattice(self, words: Words, found: Candidates, levels: Ints) -> Lattice:
        """`found` is scored and has no holes. `levels` is as `Heads.levels` gives it."""
        size = len(words)
        found = found.take(np.lexsort((found.entry, -found.score, found.last, found.first)))
        match_keys, best = np.unique(found.first * size + found.last, return_index=True)
        matches = found.take(best)

        first, last, rows = self.lists.find(words)
        owners = self.lists.owners[rows]
        at, occurrences = ranges(first, last - first + 1)
        listed = np.zeros(size, np.int64)
        np.bitwise_or.at(listed, at, 1 << owners[occurrences])
        by_list = Candidates.of(words, first, last, rows, Source.LISTED)
        may_end = np.zeros(size, np.bool_)
        may_end[Stems.of(words).places] = True
        rules = Candidates.join(
            [by_list.take(owners < len(self._settings.anchor_lists)), *self._learned(words, levels)]
        )

        anchors = Candidates.join([matches.take(matches.score >= _LEAST_ANCHOR_SCORE), rules])
        first, last = grown_spans(words, anchors, may_end, self._settings.grow)
        keys = np.sort(np.append(first * size + last, match_keys), kind="stable")
        keys = keys[np.diff(keys, prepend=-1) > 0]
        match = np.full(len(keys), -1)
        match[keys.searchsorted(match_keys)] = np.arange(matches.size)
        return Lattice(*np.divmod(keys, max(size, 1)), match, matches, rules, levels, listed)

    def _learned(self, words: Words, levels: Ints) -> list[Candidates]:
        word, ending, _ = levels
        is_rare = ~exceeds(word, 0, 1) & (word % 4 < 2)
        chosen = {}
        if self._settings.head_words:
            chosen[Source.HEAD] = exceeds(word, 0.3, 0)
            chosen[Source.ENDING] = is_rare & exceeds(ending, 0.3, 1)
        if self._settings.new_words:
            chosen[Source.CONTEXT] = (word == UNSEEN) & (
                words.ends - words.starts >= _SHORTEST_NEW_WORD
            )
        places = {source: flags.nonzero()[0] for source, flags in chosen.items()}
        return [Candidates.of(words, at, at, at * 0 - 1, source) for source, at in places.items()]
