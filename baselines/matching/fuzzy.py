"""Terms with a misspelt word, where nothing matched exactly."""

from collections import defaultdict
from itertools import permutations

import numpy as np
from rapidfuzz.distance import JaroWinkler, Levenshtein
from rapidfuzz.process import cdist

from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.candidates import Candidates, Source
from baselines.matching.exact import ExactMatcher
from baselines.resources import shipped_rows
from baselines.settings import FuzzyMetric
from baselines.text.arrays import ranges
from baselines.text.batches import batched
from baselines.text.hashing import hash_spellings
from baselines.text.words import Words

SHORTEST_WORD = 5
DEFAULT_THRESHOLDS = {"levenshtein": 0.82, "jaro-winkler": 0.94}
_SCORERS = {"levenshtein": Levenshtein, "jaro-winkler": JaroWinkler}
_CACHED_WORDS = 1 << 16
_CELLS_AT_ONCE = 1 << 22


class Opposites:
    """Word parts that look alike and differ in meaning, such as hyper and hypo."""

    def __init__(self, lang: str):
        rows = [(kind, parts.split()) for kind, parts in shipped_rows("opposites", lang)]
        self._negating = [part for kind, parts in rows if kind == "negating" for part in parts]
        self._pairs = [
            pair for kind, parts in rows if kind == "opposing" for pair in permutations(parts, 2)
        ]

    def clash(self, word: str, other: str) -> bool:
        return self._turns(word, other) or self._turns(other, word)

    def _turns(self, word: str, other: str) -> bool:
        # The hyphens let a part ask for the start or the end of a word.
        one, two = f"-{word}-", f"-{other}-"
        for a, b in self._pairs:
            if a in one and b in two and (a not in two or b not in one):
                return True
        distance = Levenshtein.distance(word, other)
        return any(
            word.startswith(prefix) and Levenshtein.distance(word[len(prefix) :], other) < distance
            for prefix in self._negating
            if not other.startswith(prefix)
        )


class Speller:
    """Finds the term word that an unknown word is closest to."""

    def __init__(self, gazetteer: Gazetteer, metric: FuzzyMetric, threshold: float):
        self._scorer = _SCORERS[metric].normalized_similarity
        self._threshold = threshold or DEFAULT_THRESHOLDS[metric]
        self._opposites = Opposites(gazetteer.lang)
        self._known: set[str] = set()
        for terms in batched((entry.term for entry in gazetteer.entries), len):
            self._known.update(Words(terms, gazetteer.lang).distinct[0])
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        self._by_tail: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted(filter(_may_change, self._known)):
            self._by_initial[word[0]].append(word)
            self._by_tail[word[1:]].append(word)
        self._answers: dict[str, tuple[str, float] | None] = {}

    def correct(self, spellings: list[str]) -> list[tuple[str, float] | None]:
        """For each word, the term word that it misspells and how alike they are."""
        if len(self._answers) > _CACHED_WORDS:
            self._answers.clear()
        unknown: defaultdict[str, list[str]] = defaultdict(list)
        for word in spellings:
            if word not in self._answers:
                self._answers[word] = None
                if word not in self._known and _may_change(word):
                    unknown[word[0]].append(word)
        for initial, group in unknown.items():
            self._compare(group, self._by_initial[initial])
        return list(map(self._answers.__getitem__, spellings))

    def _compare(self, group: list[str], choices: list[str]) -> None:
        step = _CELLS_AT_ONCE // max(len(choices), 1) + 1
        for start in range(0, len(group), step):
            queries = group[start : start + step]
            scores = cdist(
                queries, choices, scorer=self._scorer, score_cutoff=self._threshold - 1e-6
            )
            for row, column in zip(*(at.tolist() for at in scores.nonzero()), strict=True):
                self._offer(queries[row], choices[column])
        # A slip in the first letter leaves the rest of the word as it is.
        for word in group:
            for choice in (*self._by_tail.get(word, ()), *self._by_tail.get(word[1:], ())):
                self._offer(word, choice)
            if word[1:] in self._known and _may_change(word[1:]):
                self._offer(word, word[1:])

    def _offer(self, word: str, choice: str) -> None:
        score = round(self._scorer(word, choice), 6)
        best = self._answers[word]
        is_better = score > best[1] if best else score >= self._threshold
        if is_better and not self._opposites.clash(word, choice):
            self._answers[word] = (choice, score)


def _may_change(word: str) -> bool:
    return len(word) >= SHORTEST_WORD and word.isalpha()


class FuzzyMatcher:
    def __init__(self, exact: ExactMatcher, speller: Speller):
        self._exact = exact
        self._speller = speller

    def find(self, words: Words, exact: Candidates) -> Candidates:
        """The score is the similarity of the least alike word."""
        spellings, inverse = words.distinct
        answers = self._speller.correct(spellings)
        changed = [index for index, answer in enumerate(answers) if answer]
        corrections = list(filter(None, answers))
        hashes, similarity = np.zeros(len(spellings), np.uint64), np.ones(len(spellings))
        hashes[changed] = hash_spellings(word for word, _ in corrections)
        similarity[changed] = [score for _, score in corrections]

        hashes = hashes[inverse]
        hashes = np.where(hashes, hashes, words.hashes)
        hashes[ranges(exact.first, exact.last - exact.first + 1)[0]] = 0
        found = self._exact.find_as(words, hashes, Source.FUZZY)
        at, owners = ranges(found.first, found.last - found.first + 1)
        least = np.ones(found.size)
        np.minimum.at(least, owners, similarity[inverse[at]])
        return found._replace(score=least)
