"""The look-up of CodiEsp's organisers, with its quirks. docs/tasks.md gives the recipe."""

import hashlib
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from baselines.matching.automaton import Automaton
from baselines.records import Mention
from baselines.resources import shipped_words
from baselines.text.arrays import Hashes, bounds_of
from baselines.text.hashing import MULTIPLIER

SOURCE = "organisers"
_LONGEST_SHORT_WORD = 3
_PUNCTUATION = re.escape(string.punctuation)
_TRIMMED_WORD = re.compile(rf"([^\s{_PUNCTUATION}](?:\S*[^\s{_PUNCTUATION}])?)")
_PUNCTUATION_AND_ACCENTS = re.compile(rf"[{_PUNCTUATION}\u0300-\u036f]")

Row = tuple[str, str, tuple[str, ...]]
"""A term, its label and its codes."""
Match = tuple[int, int, int]
"""The first word, the last word and the term's number."""


def _normalise(word: str) -> str:
    """No punctuation and no accents, and lower case unless the word is short."""
    if not (word.isascii() and word.isalnum()):
        word = _PUNCTUATION_AND_ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return word.lower() if len(word) > _LONGEST_SHORT_WORD else word


class OrganisersLookup:
    """Repeated rows count: a term's commonest spelling, label and code come first."""

    def __init__(self, rows: Iterable[Row], lang: str):
        self._normalise = normalise = cache(_normalise)
        stop_words = {normalise(word) for word in shipped_words("stop-words", lang)}
        groups: defaultdict[tuple[str, ...], dict[Row, int]] = defaultdict(dict)
        for row, count in sorted(Counter(rows).items()):
            words = tuple(map(normalise, _TRIMMED_WORD.findall(row[0])))
            if any(len(word) > 1 and word not in stop_words for word in words):
                groups[words][row] = count
        self.digest = hashlib.sha256(ascii(dict(groups)).encode()).hexdigest()
        rows_of = list(groups.values())
        self._row = cache(lambda term: _merged(rows_of[term]))

        self._singles = {key[0]: term for term, key in enumerate(groups) if len(key) == 1}
        self._numbers: dict[str, int] = {}
        phrases = [key if len(key) > 1 else () for key in groups]
        numbers = [self._numbers.setdefault(w, len(self._numbers) + 1) for p in phrases for w in p]
        self._automaton = Automaton(_symbols(numbers), bounds_of(list(map(len, phrases))))

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        normalise = self._normalise
        single = cache(lambda word: self._singles.get(normalise(word), -1))
        # The quirk: in a longer term a short word keeps its capitals, but the text loses them.
        number = cache(lambda word: self._numbers.get(normalise(word).lower(), 0))
        for text in texts:
            pieces = _TRIMMED_WORD.split(text)
            words, edges = pieces[1::2], list(accumulate(map(len, pieces)))
            found = [(at, at, term) for at, term in enumerate(map(single, words)) if term >= 0]
            phrases = self._automaton.find(_symbols(list(map(number, words))))
            found += zip(*(column.tolist() for column in phrases), strict=True)
            yield [
                self._mention(text, edges[2 * first], edges[2 * last + 1], term)
                for first, last, term in _outermost(found)
            ]

    def _mention(self, text: str, start: int, end: int, number: int) -> Mention:
        term, label, codes = self._row(number)
        return Mention(start, end, text[start:end], label, codes, term, SOURCE)


def _merged(rows: dict[Row, int]) -> Row:
    labels: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    for (_, label, row_codes), count in rows.items():
        labels[label] += count
        for code in row_codes:
            codes[code] += count
    term = max(rows, key=rows.__getitem__)[0]
    return term, labels.most_common(1)[0][0], tuple(code for code, _ in codes.most_common())


def _symbols(numbers: Sequence[int]) -> Hashes:
    """Spread small numbers over 64 bits, as the automaton expects of hashes."""
    return np.array(numbers, np.uint64) * MULTIPLIER


def _outermost(found: Iterable[Match]) -> Iterator[Match]:
    """Drop a match inside a longer one. Crossing matches both stay."""
    reached = -1
    for first, last, term in sorted(found, key=lambda match: (match[0], -match[1])):
        if last > reached:
            reached = last
            yield first, last, term
