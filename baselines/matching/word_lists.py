"""Shipped lists of words and affixes that describe words, without being terms themselves."""

from functools import lru_cache

import numpy as np

from baselines.errors import InputError
from baselines.matching.automaton import Automaton
from baselines.matching.guards import count_inside
from baselines.matching.respelling import respeller_for
from baselines.resources import shipped_list, shipped_words
from baselines.settings import Settings
from baselines.text.arrays import Ints
from baselines.text.gaps import Gap
from baselines.text.phrases import Phrases
from baselines.text.words import Words, folded_words

_MOST_LISTS = 16
_SHORTEST_REST, _LONGEST_AFFIX = 3, 16
_MISSPELT_LENGTHS = range(7, 30)


def _with_a_letter_less(word: str) -> list[str]:
    """Two words share one of these if a letter was added, lost, changed or moved."""
    if len(word) not in _MISSPELT_LENGTHS:
        return []
    return [word, *[word[:at] + word[at + 1 :] for at in range(1, len(word))]]


class WordLists:
    """A row is a phrase, or an affix such as `-pril` or `cef-`, however a language spells it."""

    def __init__(self, settings: Settings, lang: str):
        names = (*settings.anchor_lists, *settings.hint_lists)
        if len(names) > _MOST_LISTS:
            raise InputError(f"{len(names)} word lists are past the limit of {_MOST_LISTS}")
        for name in names:
            if shipped_list(name, lang) is None:
                raise InputError(f"no list named {name!r} ships in {lang}")
        rows = [(n, row) for n, name in enumerate(names) for row in shipped_words(name, lang)]
        self.rows = [row for _, row in rows]
        self.owners: Ints = np.array([number for number, _ in rows], np.int64)
        self._respell = respell = respeller_for(lang)
        numbered = list(enumerate(self.rows))
        self._endings = {respell(row[1:]): n for n, row in numbered if row.startswith("-")}
        self._beginnings = {respell(row[:-1]): n for n, row in numbered if row.endswith("-")}
        self._any_ending, self._any_beginning = tuple(self._endings), tuple(self._beginnings)
        texts = [row if row.strip("-") == row else "" for row in self.rows]
        phrases = Phrases.of(texts, lang)
        self._automaton = Automaton(phrases.hashes, phrases.bounds)

        anchoring = texts[: self.owners.searchsorted(len(settings.anchor_lists))]
        spelt = enumerate(folded_words(anchoring, lang) if settings.misspellings else ())
        self._singles = {words[0]: row for row, words in spelt if len(words) == 1}
        self._near = {
            key: row
            for word, row in self._singles.items()
            for key in _with_a_letter_less(respell(word))
        }
        self._row_of = lru_cache(maxsize=1 << 17)(self._resembled_row)

    def _resembled_row(self, word: str) -> int:
        """The row that a word misspells, or else its longest affix, or -1."""
        plain = self._respell(word)
        if self._near and word not in self._singles:
            for key in filter(self._near.__contains__, _with_a_letter_less(plain)):
                return self._near[key]
        if plain.endswith(self._any_ending) or plain.startswith(self._any_beginning):
            for size in range(min(len(plain) - _SHORTEST_REST, _LONGEST_AFFIX), 1, -1):
                row = self._endings.get(plain[-size:], self._beginnings.get(plain[:size]))
                if row is not None:
                    return row
        return -1

    def find(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """The first word, the last word and the row of each occurrence."""
        first, last, rows = self._automaton.find(words.hashes)
        whole = count_inside(words, first, last, Gap.WALL | Gap.PAUSE) == 0
        first, last, rows = first[whole], last[whole], rows[whole]
        if not (self._endings or self._beginnings or self._near):
            return first, last, rows
        spellings, inverse = words.distinct
        resembled = np.fromiter(map(self._row_of, spellings), np.int64, len(spellings))[inverse]
        at = (resembled >= 0).nonzero()[0]
        return np.append(first, at), np.append(last, at), np.append(rows, resembled[at])
