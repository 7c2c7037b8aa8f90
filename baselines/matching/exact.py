"""Terms whose folded words stand in the text, in order."""

from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.automaton import Automaton
from baselines.matching.candidates import Candidates, Source
from baselines.matching.guards import Guards
from baselines.settings import Case
from baselines.text.arrays import Hashes
from baselines.text.words import Words


class ExactMatcher:
    def __init__(self, gazetteer: Gazetteer, case: Case):
        self._automaton = Automaton(gazetteer.phrases.hashes, gazetteer.phrases.bounds)
        self._guards = Guards(gazetteer, case)

    def find(self, words: Words) -> Candidates:
        return self.find_as(words, words.hashes, Source.EXACT)

    def find_as(self, words: Words, hashes: Hashes, source: Source) -> Candidates:
        """Match as if the words had these hashes."""
        found = Candidates.of(words, *self._automaton.find(hashes), source)
        return self._guards.apply(words, found)
