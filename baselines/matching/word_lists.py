"""Shipped lists of words and affixes that describe words, without being terms themselves."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from baselines.errors import InputError
from baselines.matching.automaton import Automaton
from baselines.matching.guards import count_inside
from baselines.matching.respelling import respeller_for
from baselines.resources import shipped_list, shipped_words
from baselines.text.arrays import Ints
from baselines.text.gaps import Gap
from baselines.text.phrases import Phrases
from baselines.text.words import Words

_SHORTEST_REST = 3


class WordLists:
    """A row is a phrase, or an affix such as `-pril` or `cef-`, however a language spells it."""

    def __init__(self, names: Sequence[str], lang: str):
        for name in names:
            if shipped_list(name, lang) is None:
                raise InputError(f"no list named {name!r} ships in {lang}")
        rows = [(n, row) for n, name in enumerate(names) for row in shipped_words(name, lang)]
        self.rows = [row for _, row in rows]
        self.owners: Ints = np.array([number for number, _ in rows], np.int64)
        self._respell = respeller_for(lang)
        self._endings, self._beginnings = {}, {}
        for index, row in enumerate(self.rows):
            if row.startswith("-"):
                self._endings[self._respell(row[1:])] = index
            elif row.endswith("-"):
                self._beginnings[self._respell(row[:-1])] = index
        phrases = Phrases.of(("" if row.strip("-") != row else row for row in self.rows), lang)
        self._automaton = Automaton(phrases.hashes, phrases.bounds)
        self._affix_of = lru_cache(maxsize=1 << 17)(self._find_affix)

    def _find_affix(self, word: str) -> int:
        plain = self._respell(word)
        for size in range(min(len(plain) - _SHORTEST_REST, 12), 1, -1):
            row = self._endings.get(plain[-size:], self._beginnings.get(plain[:size]))
            if row is not None:
                return row
        return -1

    def find(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """The first word, the last word and the row of each occurrence."""
        first, last, rows = self._automaton.find(words.hashes)
        whole = count_inside(words, first, last, Gap.WALL | Gap.PAUSE) == 0
        first, last, rows = first[whole], last[whole], rows[whole]
        if not (self._endings or self._beginnings):
            return first, last, rows
        spellings, inverse = words.distinct
        affixes = np.fromiter(map(self._affix_of, spellings), np.int64, len(spellings))[inverse]
        at = (affixes >= 0).nonzero()[0]
        return np.append(first, at), np.append(last, at), np.append(rows, affixes[at])
