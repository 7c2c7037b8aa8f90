"""Values from the grammar, linked to their tests by small linear models."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baselines.formats.pubtator import RESULT, TEST, linked_document, links_of, mention_at
from baselines.records import Document, Mention, Span
from baselines.tasks.clinkart.boundaries import Boundaries
from baselines.tasks.clinkart.examples import shipped_examples
from baselines.tasks.clinkart.features import Candidate, Describer
from baselines.tasks.clinkart.phrases import Parse, parse
from baselines.tasks.clinkart.rivals import rival_features
from baselines.tasks.clinkart.tokens import Tokenised
from baselines.tasks.clinkart.values import Value
from baselines.tasks.clinkart.wordlists import WordLists
from baselines.training.linear import fit_logistic, probability

_PENALTY = 2.0
_RIVAL_PENALTY = 1.0
_FOLDS = 3


class _Lesson(NamedTuple):
    """A training sentence."""

    document: int
    parse: Parse
    candidates: list[Candidate]
    labels: list[float]
    results: list[tuple[Value, Span]]


class GrammarLinker:
    def __init__(self, training: Sequence[Tokenised], lists: WordLists, min_score: float):
        self._lists, self._min_score = lists, min_score
        items = [*shipped_examples(lists.lang), *training]
        lessons = [x for at, item in enumerate(items) for x in self._lessons(at, item)]
        self._boundaries = Boundaries((x.parse, *result) for x in lessons for result in x.results)
        self._pair_weights = _fit_pairs(lessons)
        # The second model must see first scores as fallible as they will be on new text.
        held_out = [
            _fit_pairs([x for x in lessons if x.document % _FOLDS != k]) for k in range(_FOLDS)
        ]
        rows = [
            row
            for x in lessons
            for row in _second_rows(x.parse, x.candidates, held_out[x.document % _FOLDS])
        ]
        labels = [label for x in lessons for label in x.labels]
        self._rival_weights = fit_logistic(rows, labels, _RIVAL_PENALTY)
        weights = self._boundaries.weights, self._pair_weights, self._rival_weights
        self.digest = hashlib.sha256(repr(weights).encode()).hexdigest()

    def _parses(self, item: Tokenised) -> Iterator[Parse]:
        return filter(None, (parse(item.document.text, s, self._lists) for s in item.sentences))

    def _lessons(self, number: int, item: Tokenised) -> Iterator[_Lesson]:
        tests: dict[Span, set[int]] = {}
        for result, test in links_of(item.document):
            tests.setdefault(result, set()).add(test[0])
        result_at = {offset: result for result in tests for offset in range(*result)}
        for parsed in self._parses(item):
            results, wanted = [], {}
            for at, part in enumerate(parsed.parts):
                words = parsed.words[part.first : part.stop]
                covering = [result_at[w.start] for w in words if w.start in result_at]
                if part.value and covering:
                    results.append((part.value, covering[0]))
                    wanted[at] = tests[covering[0]]
            candidates = list(Describer(parsed).candidates())
            labels = [
                float(parsed.words[c.word].start in wanted.get(c.value, ())) for c in candidates
            ]
            yield _Lesson(number, parsed, candidates, labels, results)

    def link(self, item: Tokenised) -> Document:
        name, text, *_ = item.document
        links = [link for parsed in self._parses(item) for link in self._links(text, parsed)]
        return linked_document(name, text, links)

    def _links(self, text: str, parsed: Parse) -> Iterator[tuple[Mention, Mention]]:
        candidates = list(Describer(parsed).candidates())
        rows = _second_rows(parsed, candidates, self._pair_weights)
        for candidate, row in zip(candidates, rows, strict=True):
            score = round(probability(self._rival_weights, row), 4)
            value, word = parsed.parts[candidate.value].value, parsed.words[candidate.word]
            if value and score >= self._min_score:
                result = mention_at(text, self._boundaries.span(parsed, value), RESULT)
                test = mention_at(text, (word.start, word.end), TEST)
                yield (
                    result._replace(source=value.rule, score=score),
                    test._replace(term=word.term, source=candidate.pattern, score=score),
                )


def _fit_pairs(lessons: Sequence[_Lesson]) -> dict[str, float]:
    rows = [candidate.features for lesson in lessons for candidate in lesson.candidates]
    return fit_logistic(rows, [label for lesson in lessons for label in lesson.labels], _PENALTY)


def _second_rows(
    parsed: Parse, candidates: Sequence[Candidate], weights: dict[str, float]
) -> list[dict[str, float]]:
    chances = [probability(weights, candidate.features) for candidate in candidates]
    rows = rival_features(parsed, candidates, chances)
    for row, chance in zip(rows, chances, strict=True):
        row["first score"] = math.log((chance + 1e-4) / (1 - chance + 1e-4))
    return rows
