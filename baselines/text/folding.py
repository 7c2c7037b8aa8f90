"""Folding one word to the spelling that is compared."""

import unicodedata
from functools import cache, lru_cache

from baselines.resources import shipped_rows, shipped_words
from baselines.text.characters import fold_character
from baselines.text.hashing import hash_spellings

_CACHED_WORDS = 1 << 16


class _Letters(dict[int, str]):
    def __missing__(self, point: int) -> str:
        self[point] = folded = fold_character(chr(point))
        return folded


_LETTERS = _Letters()


class Folding:
    """A language's folding. `fold` takes one word, as `Words` cuts them."""

    def __init__(self, lang: str):
        self.lang = lang
        self._greek_names = {
            letter: name.translate(_LETTERS) for letter, name in shipped_rows("greek", lang)
        }
        self._enye_words = {_fold_but_enye(word) for word in shipped_words("enye-words", lang)}
        self.fold = lru_cache(maxsize=_CACHED_WORDS)(self._fold)
        self._hashes: dict[str, int] = {}

    def hashes(self, words: list[str]) -> list[int]:
        """The hashes of these words once folded."""
        known = self._hashes
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            if len(known) > _CACHED_WORDS:
                self._hashes = {}
                return self.hashes(words)
            known.update(zip(new, hash_spellings(map(self._fold, new)).tolist(), strict=True))
        return list(map(known.__getitem__, words))

    def _fold(self, word: str) -> str:
        if word.isascii() and word.isalnum():
            return word.lower()
        folded = _fold_but_enye(word)
        if folded in self._enye_words:
            return folded
        return self._greek_names.get(folded) or folded.replace("ñ", "n")


def _fold_but_enye(word: str) -> str:
    parts = unicodedata.normalize("NFC", word).replace("Ñ", "ñ").split("ñ")
    return "ñ".join(part.translate(_LETTERS) for part in parts)


@cache
def folding_for(lang: str) -> Folding:
    return Folding(lang)
