"""Where mentions start and end, by the weights that training learned."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

import numpy as np

from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.anchors import Anchors, Lattice
from baselines.matching.calibration import SCORE_DIGITS
from baselines.matching.candidates import Candidates, Source
from baselines.matching.guards import count_inside
from baselines.matching.heads import Heads, keys_of
from baselines.matching.lattice import best_apart, chances_among_rivals
from baselines.matching.roles import ROLES, Roles
from baselines.matching.traits import Trait, Traits, priors
from baselines.settings import Settings
from baselines.text import characters as ch
from baselines.text.arrays import Floats, Ints, ranges
from baselines.text.gaps import Gap
from baselines.text.words import Words

MODEL = "boundaries"
_HOPELESS = -5.0
_LEAST_GROWN_SCORE = 0.05
# Weights are added as whole hundredths, so that a sum does not depend on the rest of its batch.
_UNIT = 100


class _Weights:
    def __init__(self, weights: Mapping[str, Mapping[str, Sequence[float]]], width: int):
        self._width = width
        self._rows = {
            trait: {value: row for row, value in enumerate(values, 1)}
            for trait, values in weights.items()
        }
        self._tables = {
            trait: (np.array([[0] * width, *values.values()]) * _UNIT).round().astype(np.int32)
            for trait, values in weights.items()
        }

    def total(self, traits: Iterable[Trait], size: int) -> Ints:
        total = np.zeros((size, self._width), np.int32)
        for name, values, index in traits:
            if name in self._rows:
                rows = np.fromiter(map(self._rows[name].get, values, repeat(0)), np.int64)
                total += self._tables[name].take(rows, axis=0).take(index, axis=0)
        return total.T.astype(np.int64)


class Boundaries:
    """`entries` are the gazetteer's, followed by one for each rule that can anchor a mention."""

    def __init__(self, gazetteer: Gazetteer, settings: Settings):
        model = gazetteer.models[MODEL]
        self._settings = settings
        self._anchors = Anchors(gazetteer.settings, gazetteer.lang)
        self._heads = Heads(model["heads"], gazetteer.lang)
        self._of_words = _Weights(model["words"], len(ROLES))
        self._of_spans = _Weights(model["spans"], 1)
        labels = model["labels"]
        keys = ["", *sorted(key for key, (_, marked) in model["heads"].items() if marked)]
        self._first_row = len(gazetteer.entries)
        rules = [Entry(row, labels[""]) for row in self._anchors.lists.rows]
        self._numbers = {key: n for n, key in enumerate(keys, self._first_row + len(rules))}
        rules += [Entry(key or "new word", labels.get(key, labels[""])) for key in keys]
        self.entries = [*gazetteer.entries, *rules]

    def redraw(self, words: Words, found: Candidates) -> Candidates:
        """The likeliest spans that reach `min_score`, from scored candidates."""
        least = self._settings.min_score
        lattice = self._anchors.lattice(
            words, found.take(found.holes == 0), self._heads.levels(words)
        )
        kept = found.take((found.score >= least) & ((found.holes > 0) | self._settings.nested))
        if not len(lattice.first):
            return kept
        logits = self._logits(words, lattice)
        spans = ((logits > _HOPELESS) | (lattice.match >= 0)).nonzero()[0]
        scores = chances_among_rivals(lattice.first[spans], lattice.last[spans], logits[spans])
        scores = scores.round(SCORE_DIGITS)
        passes = (scores >= least) & ((scores >= _LEAST_GROWN_SCORE) | (lattice.match[spans] >= 0))
        spans, scores = spans[passes], scores[passes]
        wins = best_apart(lattice.first[spans], lattice.last[spans], scores)
        return Candidates.join([self._traced(words, lattice, spans[wins], scores[wins]), kept])

    def _logits(self, words: Words, lattice: Lattice) -> Floats:
        traits = Traits(words, lattice, self._anchors.list_names)
        roles = Roles(traits.first, traits.last, traits.opens)
        total = roles.scores(self._of_words.total(traits.of_words(), len(traits.places)))
        total += self._of_spans.total(traits.of_spans(), len(total))[0]
        return total / _UNIT + priors(lattice)

    def _traced(self, words: Words, lattice: Lattice, spans: Ints, scores: Floats) -> Candidates:
        """Spans that do not overlap, each with the entry of the best anchor that it holds."""
        first, last = lattice.first[spans], lattice.last[spans]
        anchors = Candidates.join([lattice.matches, lattice.rules])
        holders = first.searchsorted(anchors.first, "right") - 1
        held = (anchors.last <= np.append(last, -1)[holders]).nonzero()[0]
        anchors, holders, is_rule = anchors.take(held), holders[held], held >= lattice.matches.size
        kinds = is_rule * anchors.source
        order = np.lexsort(
            (anchors.first, -anchors.score, anchors.first - anchors.last, kinds, holders)
        )
        best = order[np.diff(holders[order], prepend=-1) > 0]
        anchors, is_rule = anchors.take(best), is_rule[best]

        entry = anchors.entry + is_rule * self._first_row
        learned = (anchors.entry < 0).nonzero()[0]
        for index, word in zip(learned.tolist(), words.spell(anchors.first[learned]), strict=True):
            stem, ending, _ = keys_of(word, words.lang)
            key = {Source.HEAD: stem, Source.ENDING: ending}.get(anchors.source[index], "")
            entry[index] = self._numbers[key]
        is_same = (anchors.first == first) & (anchors.last == last)
        source = np.where(is_same | is_rule, anchors.source, Source.GROWN)
        end = np.where(anchors.last == last, anchors.end, words.ends[last])
        unclosed = count_inside(words, first, last, Gap.OPEN) > count_inside(
            words, first, last, Gap.CLOSE
        )
        end += unclosed & (end == words.ends[last]) & (words.classes[end] == ch.CLOSE)
        return Candidates(first, last, words.starts[first], end, entry, source, scores, entry * 0)
