"""Terms never to tag, even where a rule or a loose match would find them."""

from collections.abc import Iterable

import numpy as np

from baselines.matching.automaton import Automaton
from baselines.matching.candidates import Candidates
from baselines.text.phrases import Phrases
from baselines.text.words import Words


class Exclusions:
    def __init__(self, terms: Iterable[str], lang: str):
        phrases = Phrases.of(terms, lang)
        self._automaton = Automaton(phrases.hashes, phrases.bounds)

    def apply(self, words: Words, found: Candidates) -> Candidates:
        first, last, _ = self._automaton.find(words.hashes)
        size = len(words)
        return found.take(~np.isin(found.first * size + found.last, first * size + last))
