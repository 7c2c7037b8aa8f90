"""Terms in another number or gender, with other stop words, or with a listed synonym."""

import numpy as np

from baselines.lexicon.stems import Stems
from baselines.matching.automaton import Automaton
from baselines.matching.candidates import Candidates, Source
from baselines.matching.guards import count_inside
from baselines.matching.loose import TermStems
from baselines.text.gaps import Gap
from baselines.text.words import Words

_MOST_STOP_WORDS_BETWEEN = 3


class VariantMatcher:
    def __init__(self, terms: TermStems):
        self._automaton = Automaton(terms.hashes, terms.bounds)

    def find(self, words: Words, stems: Stems) -> Candidates:
        left, right, entry = self._automaton.find(stems.hashes)
        first, last = stems.places[left], stems.places[right]
        fits = last - first <= (right - left) * (_MOST_STOP_WORDS_BETWEEN + 1)
        # A match must take all the stems of a word that expands, or none.
        bordered = np.concatenate(([-1], stems.places, [-1]))
        fits &= (bordered[left] != first) & (bordered[right + 2] != last)
        fits &= count_inside(words, first, last, Gap.WALL | Gap.PAUSE) == 0
        fits &= count_inside(words, first, last, Gap.LINE) <= 1
        return Candidates.of(words, first, last, entry, Source.VARIANT).take(fits)
