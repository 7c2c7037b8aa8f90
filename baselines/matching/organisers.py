"""The look-up of CodiEsp's organisers, with its quirks. docs/tasks.md gives the recipe."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from baselines.lexicon.entries import Entry, merge
from baselines.matching.automaton import Automaton
from baselines.records import Mention, Span
from baselines.resources import shipped_words
from baselines.text.arrays import Hashes, bounds_of
from baselines.text.hashing import MULTIPLIER

SOURCE = "organisers"
_LONGEST_SHORT_WORD = 3
_PUNCTUATION = re.escape(string.punctuation)
_TRIMMED_WORD = re.compile(rf"[^\s{_PUNCTUATION}](?:\S*[^\s{_PUNCTUATION}])?")
_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)


def _normalise(word: str) -> str:
    """No punctuation and no accents, and lower case unless the word is short."""
    word = word.translate(_WITHOUT_PUNCTUATION)
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return word.lower() if len(word) > _LONGEST_SHORT_WORD else word


class OrganisersLookup:
    def __init__(self, entries: Iterable[Entry], lang: str):
        self._normalise = normalise = cache(_normalise)
        stop_words = {normalise(word) for word in shipped_words("stop-words", lang)}
        groups: defaultdict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            words = tuple(map(normalise, _TRIMMED_WORD.findall(entry.term)))
            if any(len(word) > 1 and word not in stop_words for word in words):
                groups[words].append(entry)
        keys = sorted(groups)
        self.entries = [merge(groups[key]) for key in keys]
        self._single = {key[0]: index for index, key in enumerate(keys) if len(key) == 1}
        self._numbers: dict[str, int] = {}
        phrases = [key if len(key) > 1 else () for key in keys]
        numbers = [self._numbers.setdefault(w, len(self._numbers) + 1) for p in phrases for w in p]
        self._automaton = Automaton(_symbols(numbers), bounds_of(list(map(len, phrases))))

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        # The quirk: in a longer term a short word keeps its capitals, but the text loses them.
        number: Callable[[str], int] = cache(
            lambda word: self._numbers.get(self._normalise(word).lower(), 0)
        )
        single: Callable[[str], int] = cache(
            lambda word: self._single.get(self._normalise(word), -1)
        )
        for text in texts:
            matches = list(_TRIMMED_WORD.finditer(text))
            words = [match[0] for match in matches]
            found = [(at, at, entry) for at, entry in enumerate(map(single, words)) if entry >= 0]
            phrases = self._automaton.find(_symbols(list(map(number, words))))
            found += zip(*(column.tolist() for column in phrases), strict=True)
            yield [
                self._mention(text, (matches[first].start(), matches[last].end()), entry)
                for first, last, entry in _outermost(found)
            ]

    def _mention(self, text: str, span: Span, index: int) -> Mention:
        entry = self.entries[index]
        return Mention(*span, text[slice(*span)], entry.label, entry.codes, entry.term, SOURCE)


def _symbols(numbers: Sequence[int]) -> Hashes:
    """Spread small numbers over 64 bits, as the automaton expects of hashes."""
    return np.array(numbers, np.uint64) * MULTIPLIER


def _outermost(found: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
    """Drop a match inside a longer one. Crossing matches both stay."""
    reached = -1
    for first, last, entry in sorted(found, key=lambda match: (match[0], -match[1])):
        if last > reached:
            reached = last
            yield first, last, entry
