"""Content words reduced to stems, so that plural, gender and stop words make no difference."""

from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from baselines.resources import shipped_rows, shipped_words
from baselines.text.arrays import Hashes, Ints, bounds_of, ranges
from baselines.text.folding import folding_for
from baselines.text.hashing import HashIndex, hash_spellings
from baselines.text.words import Words

_SHORTEST_STEM = 3


class Stemmer:
    def __init__(self, lang: str):
        fold = folding_for(lang).fold
        self._stop_words = {fold(word) for word in shipped_words("stop-words", lang)}
        self._stop_words -= {fold(word) for word in shipped_words("negating-words", lang)}
        self._endings = {row[0]: "".join(row[1:]) for row in shipped_rows("endings", lang)}
        self._sizes = sorted({len(ending) for ending in self._endings}, reverse=True)
        self._synonyms = {
            self._without_ending(fold(synonym)): self._without_ending(fold(word))
            for word, synonyms in shipped_rows("synonyms", lang)
            for synonym in synonyms.split()
        }
        self.stem = lru_cache(maxsize=1 << 17)(self._stem)
        expansions = {
            self.stem(fold(word)): list(filter(None, map(self.stem, map(fold, meaning.split()))))
            for word, meaning in shipped_rows("expansions", lang)
        }
        hashes = hash_spellings(["", *expansions])
        order = hashes.argsort()
        meanings = [[], *expansions.values()]
        self._expandable = HashIndex(hashes[order])
        self._meanings = hash_spellings(stem for at in order for stem in meanings[at])
        self._meaning_bounds = bounds_of([len(meanings[at]) for at in order])

    def expand(self, hashes: Hashes) -> tuple[Ints, Hashes]:
        """Put several stems for an abbreviation or a compound, and none for a stop word."""
        rows, is_listed = self._expandable.find(hashes)
        counts = np.where(is_listed, np.diff(self._meaning_bounds).take(rows, mode="clip"), 1)
        at, places = ranges(self._meaning_bounds[rows], counts)
        stems = hashes[places]
        stems[is_listed[places]] = self._meanings[at[is_listed[places]]]
        return places, stems

    def _stem(self, word: str) -> str:
        """The stem of a folded word, or nothing for a stop word."""
        if word in self._stop_words:
            return ""
        stem = self._without_ending(word)
        return self._synonyms.get(stem, stem)

    def _without_ending(self, word: str) -> str:
        for size in self._sizes:
            if len(word) - size >= _SHORTEST_STEM and word[-size:] in self._endings:
                return word[:-size] + self._endings[word[-size:]]
        return word


@cache
def stemmer_for(lang: str) -> Stemmer:
    return Stemmer(lang)


class Stems(NamedTuple):
    """A batch's content words."""

    places: Ints
    """Their indexes among the words. A word that expands stands once for each of its stems."""
    hashes: Hashes

    @classmethod
    def of(cls, words: Words) -> Self:
        spellings, inverse = words.distinct
        hashes = hash_spellings(map(stemmer_for(words.lang).stem, spellings))[inverse]
        # A capital on its own is a name (hepatitis A) more often than an article.
        letters = ((hashes == 0) & (words.ends - words.starts == 1)).nonzero()[0]
        names = letters[np.array([w.isupper() for w in words.written(letters)], np.bool_)]
        hashes[names] = words.hashes[names]
        return cls(*stemmer_for(words.lang).expand(hashes))
