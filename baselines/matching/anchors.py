"""The places from which spans grow: gazetteer matches, listed words and learned head words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from baselines.matching.candidates import Candidates, Source
from baselines.matching.heads import STOP_WORD, find_heads
from baselines.matching.lattice import grown_spans
from baselines.matching.word_lists import WordLists
from baselines.settings import Settings
from baselines.text.arrays import Ints, ranges
from baselines.text.words import Words

_LEAST_ANCHOR_SCORE = 0.03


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


def characters_of(words: Words) -> NDArray[np.str_]:
    return np.frombuffer(words.text.encode("utf-32-le", "surrogatepass"), "<U1")


class Anchors:
    def __init__(self, settings: Settings, lang: str):
        self._settings = settings
        self.lists = WordLists(settings, lang)

    def lattice(self, words: Words, found: Candidates, levels: Ints) -> Lattice:
        """`found` is scored. `levels` is as `Heads.levels` gives it."""
        size = len(words)
        found = found.take(found.holes == 0)
        match_keys = found.first * size + found.last
        order = np.lexsort((found.entry, found.source, -found.score, match_keys))
        order = order[np.diff(match_keys[order], prepend=-1) > 0]
        matches, match_keys = found.take(order), match_keys[order]

        first, last, rows = self.lists.find(words)
        owners = self.lists.owners[rows]
        at, occurrences = ranges(first, last - first + 1)
        listed = np.zeros(size, np.int64)
        np.bitwise_or.at(listed, at, 1 << owners[occurrences])
        by_list = Candidates.of(words, first, last, rows, Source.LISTED)
        parts = [by_list.take(owners < len(self._settings.anchor_lists))]
        if self._settings.head_words:
            for source, flags in zip((Source.HEAD, Source.ENDING), find_heads(levels), strict=True):
                at = flags.nonzero()[0]
                parts.append(Candidates.of(words, at, at, np.full(len(at), -1), source))
        rules = Candidates.join(parts)

        anchors = Candidates.join([matches.take(matches.score >= _LEAST_ANCHOR_SCORE), rules])
        # A letter on its own may be a name (hepatitis A), so it may end a span.
        is_content = levels[0] != STOP_WORD
        may_end = is_content.copy()
        letters = (~is_content & (words.ends - words.starts == 1)).nonzero()[0]
        may_end[letters] = np.strings.isupper(characters_of(words)[words.starts[letters]])
        first, last = grown_spans(words, anchors, is_content, may_end, self._settings.grow)
        keys = np.sort(np.append(first * size + last, match_keys), kind="stable")
        keys = keys[np.diff(keys, prepend=-1) > 0]
        match = np.full(len(keys), -1)
        match[keys.searchsorted(match_keys)] = np.arange(matches.size)
        first, last = np.divmod(keys, max(size, 1))
        return Lattice(first, last, match, matches, rules, levels, listed)
