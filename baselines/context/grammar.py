"""The few classes of words that the engine needs to know in a language."""

from collections import defaultdict
from functools import cache

import numpy as np

from baselines.resources import shipped_rows
from baselines.text import characters as ch
from baselines.text.arrays import Flags, Hashes
from baselines.text.folding import folding_for
from baselines.text.hashing import HashIndex, Sieve, hash_slices, hash_spellings, scramble
from baselines.text.words import Words

_SMALL, _YEAR, _OTHER = hash_spellings(["1", "2000", "99"])
_DIGITS_READ = 5


class WordSet:
    def __init__(self, spellings: list[str]):
        hashes = np.sort(hash_spellings(["", *spellings]))
        self._sieve, self._index = Sieve(hashes), HashIndex(hashes)

    def holds(self, hashes: Hashes) -> Flags:
        found = self._sieve.admits(hashes)
        found[found] = self._index.find(hashes[found])[1]
        return found


def _has_accent(word_and_next: str) -> bool:
    """Keyboards without accents give e' for è."""
    return not word_and_next[:-1].isascii() or word_and_next[-1] in "'’"


class Grammar:
    def __init__(self, lang: str):
        self.fold = folding_for(lang).fold
        roles: defaultdict[str, list[str]] = defaultdict(list)
        for words, role in shipped_rows("grammar", lang):
            roles[role] += map(self.fold, words.split())
        self.conjunctions = WordSet(roles["conjunction"])
        self.denied_conjunctions = WordSet(roles["closes a denied list"])
        self.joiners = WordSet(roles["joiner"] + roles["conjunction"])
        self.numbers = WordSet(roles["number"])
        self._accented = WordSet(roles["accent matters"])
        self.negating_prefixes = frozenset(roles["negating prefix"])
        self.months = {name: month for month in range(1, 13) for name in roles[f"month {month}"]}

    def symbols(self, words: Words) -> Hashes:
        """The words' hashes as cues see them.

        A number is reduced to its kind: 1 to 31, a year, or another. Where an accent alone tells
        two common words apart, as in "si" and "sí", it counts.
        """
        symbols = words.hashes.copy()
        twins = self._accented.holds(symbols).nonzero()[0]
        written = words.slices(words.starts[twins], words.ends[twins] + 1)
        symbols[twins] += np.array([_has_accent(word) for word in written], np.uint64)
        symbols[self.numbers.holds(symbols)] = _SMALL
        numeric = (words.classes.take(words.starts) < ch.FIRST_LETTER_CLASS).nonzero()[0]
        starts = words.starts[numeric]
        value, size = np.zeros((2, len(numeric)), np.int64)
        for place in range(_DIGITS_READ):
            digit = words.classes[starts + place] - np.uint8(ord("0"))
            goes_on = (digit < 10) & (size == place)
            value = np.where(goes_on, value * 10 + digit, value)
            size += goes_on
        kinds = np.where((value >= 1) & (value <= 31) & (size <= 2), _SMALL, _OTHER)
        kinds[(value >= 1900) & (value < 2100)] = _YEAR
        suffixes = words.ends[numeric] - starts - size
        symbols[numeric] = kinds + scramble(hash_slices(words.classes, starts + size, suffixes))
        return symbols


@cache
def grammar_for(lang: str) -> Grammar:
    return Grammar(lang)
