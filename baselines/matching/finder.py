"""Every source of candidates that the settings switch on."""

from functools import cached_property

import numpy as np

from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.stems import Stems
from baselines.matching.candidates import SCORE_DIGITS, Candidates
from baselines.matching.exact import ExactMatcher
from baselines.matching.gapped import GappedMatcher
from baselines.matching.loose import TermStems
from baselines.matching.respelling import RespeltMatcher
from baselines.matching.variants import VariantMatcher
from baselines.settings import Settings
from baselines.text.words import Words


class Finder:
    def __init__(self, gazetteer: Gazetteer, settings: Settings):
        self._gazetteer, self._settings = gazetteer, settings
        self._exact = ExactMatcher(gazetteer, settings.case)
        self._scores = np.array([entry.score for entry in gazetteer.entries])
        self._loose: list[VariantMatcher | GappedMatcher] = []
        if settings.variants:
            self._loose.append(VariantMatcher(self.term_stems))
        if settings.window:
            self._loose.append(GappedMatcher(self.term_stems, settings.window))
        self._respelt = RespeltMatcher(gazetteer, settings.case) if settings.respell else None
        self._fuzzy = None
        if settings.fuzzy:
            from baselines.matching.fuzzy import FuzzyMatcher, Speller

            speller = Speller(gazetteer, settings.fuzzy_metric, settings.fuzzy_threshold)
            self._fuzzy = FuzzyMatcher(self._exact, speller)

    @cached_property
    def term_stems(self) -> TermStems:
        return TermStems(self._gazetteer, self._settings.case)

    def find(self, words: Words) -> Candidates:
        """All candidates, in no order. One span may come from several sources and entries."""
        found = [self._exact.find(words)]
        if self._fuzzy:
            found.append(self._fuzzy.find(words, found[0]))
        if self._respelt:
            found.append(self._respelt.find(words))
        if self._loose:
            stems = Stems.of(words)
            found += [matcher.find(words, stems) for matcher in self._loose]
        joined = Candidates.join(found)
        return joined._replace(
            score=(joined.score * self._scores[joined.entry]).round(SCORE_DIGITS)
        )
