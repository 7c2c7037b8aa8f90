"""Terms as a neighbouring language spells them: hydrochlorothiazide, idroclorotiazide."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import repeat

import numpy as np

from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.automaton import Automaton
from baselines.matching.candidates import Candidates, Source
from baselines.matching.guards import Guards
from baselines.resources import shipped_rows
from baselines.settings import Case
from baselines.text.arrays import Hashes
from baselines.text.batches import batched
from baselines.text.words import Words

_SHORTEST_WORD = 6


@cache
def respeller_for(lang: str) -> Callable[[str], str]:
    """A function from a folded word to the plain spelling that its cognates share."""
    rules = {row[0]: "".join(row[1:2]) for row in shipped_rows("spellings", lang)}
    parts = re.compile("|".join(map(re.escape, sorted(rules, key=len, reverse=True))))
    doubled = re.compile(r"(.)(?=\1)")

    @lru_cache(maxsize=1 << 17)
    def respell(word: str) -> str:
        # The hyphens let a rule ask for the start or the end of a word.
        plain = parts.sub(lambda part: rules[part[0]], f"-{word}-")
        return doubled.sub("", plain.strip("-"))

    return respell


@lru_cache(maxsize=1 << 17)
def _plain_hash(word: str, lang: str) -> int:
    """Holds within one process. A short word must match as it is."""
    is_long = len(word) >= _SHORTEST_WORD and word.isalpha()
    return hash((respeller_for(lang)(word) if is_long else word, is_long))


def _plain_hashes(words: Words) -> Hashes:
    spellings, inverse = words.distinct
    hashes = np.fromiter(map(_plain_hash, spellings, repeat(words.lang)), np.int64, len(spellings))
    return hashes.view(np.uint64)[inverse]


class RespeltMatcher:
    def __init__(self, gazetteer: Gazetteer, case: Case):
        batches = batched((entry.term for entry in gazetteer.entries), len)
        hashes = [_plain_hashes(Words(terms, gazetteer.lang)) for terms in batches]
        self._automaton = Automaton(
            np.concatenate([np.empty(0, np.uint64), *hashes]), gazetteer.phrases.bounds
        )
        self._guards = Guards(gazetteer, case)

    def find(self, words: Words) -> Candidates:
        found = Candidates.of(words, *self._automaton.find(_plain_hashes(words)), Source.RESPELT)
        return self._guards.apply(words, found)
