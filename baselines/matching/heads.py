"""How often a word, or a word that ends or begins like it, stood in a training mention."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from baselines.lexicon.stems import stemmer_for
from baselines.text.arrays import Flags, Floats, Ints
from baselines.text.words import Words

VIEWS = ("word", "ending", "beginning")
Counts = Mapping[str, Sequence[float]]
"""By key: the documents that had it, and in how many of them it was in a mention."""

_SHORTEST_AFFIXED, _ENDING, _BEGINNING = 7, 4, 5
_RATES = (0, 0.1, 0.3, 0.5, 0.7, 0.9)
_DOCUMENTS = (0, 1, 4)
LEVELS = (
    *(
        f"{rate} {documents}"
        for rate in ("0% of", *(f"over {rate:.0%} of" for rate in _RATES))
        for documents in ("no documents", "1 document", "2 to 4 documents", "many documents")
    ),
    "stop word",
)
UNSEEN, STOP_WORD = 0, len(LEVELS) - 1
_RATE_RANKS, _DOCUMENT_RANKS = np.divmod(np.arange(len(LEVELS)) % STOP_WORD, len(_DOCUMENTS) + 1)
_IS_OFTEN_MARKED = _RATES.index(0.3) < _RATE_RANKS
_IS_COMMON = _DOCUMENTS.index(1) < _DOCUMENT_RANKS


def keys_of(word: str, lang: str) -> tuple[str, str, str]:
    """A folded word in each view. A stop word has no keys, and a short word no affixes."""
    stem = "0" if word.isdigit() else stemmer_for(lang).stem(word)
    if stem and len(word) >= _SHORTEST_AFFIXED and word.isalpha():
        return stem, f"-{stem[-_ENDING:]}", f"{word[:_BEGINNING]}-"
    return stem, "", ""


def levels_of(seen: Floats, marked: Floats) -> Ints:
    """Indexes in `LEVELS`."""
    rates = np.searchsorted(_RATES, marked / seen.clip(1))
    levels: Ints = rates * (len(_DOCUMENTS) + 1) + np.searchsorted(_DOCUMENTS, seen)
    return levels


def find_heads(levels: Ints) -> tuple[Flags, Flags]:
    """The words that were often in mentions, and the rare words whose ending was."""
    word, ending, _ = levels
    return _IS_OFTEN_MARKED[word], ~_IS_COMMON[word] & (_IS_OFTEN_MARKED & _IS_COMMON)[ending]


class Heads:
    def __init__(self, counts: Counts, lang: str):
        seen, marked = np.array(list(counts.values()), np.float64).reshape(-1, 2).T
        self._levels = dict(zip(counts, levels_of(seen, marked).tolist(), strict=True))
        self._lang = lang
        self._of_word = lru_cache(maxsize=1 << 17)(self._look_up)

    def _look_up(self, word: str) -> bytes:
        keys = keys_of(word, self._lang)
        levels = [self._levels.get(key, UNSEEN) for key in keys]
        return bytes(levels if keys[0] else [STOP_WORD, *levels[1:]])

    def levels(self, words: Words) -> Ints:
        """A row for each view, a column for each word."""
        spellings, inverse = words.distinct
        table = np.frombuffer(b"".join(map(self._of_word, spellings)), np.uint8)
        return table.reshape(-1, len(VIEWS)).T.astype(np.int64).take(inverse, axis=1)
