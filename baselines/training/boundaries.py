"""Learning where mentions start and end, from candidates found without their own document."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from baselines.lexicon.gazetteer import BOUNDARIES, Gazetteer
from baselines.matching.anchors import Anchors
from baselines.matching.heads import STOP_WORD, VIEWS, Counts, keys_of, levels_of
from baselines.matching.lattice import best_apart
from baselines.matching.traits import Weights
from baselines.matching.word_traits import WordTraits
from baselines.records import Document
from baselines.text.arrays import Flags, Floats, Ints, ranges
from baselines.text.words import Words
from baselines.training.calibration import Calibrated
from baselines.training.span_weights import fit_spans


def learn_boundaries(calibrated: Calibrated, documents: Sequence[Document]) -> Gazetteer:
    gazetteer, words, held_out = calibrated
    first, last, labels = _annotated_spans(words, documents)
    if not len(first):
        return gazetteer
    owners = words.document_of(words.starts)
    marked, mentions = ranges(first, last - first + 1)
    counts, levels = _count_heads(words, owners, marked)
    anchors = Anchors(gazetteer.settings, gazetteer.lang)
    lattice = anchors.lattice(words, held_out, levels)
    of_words: Weights = {}
    of_spans: Weights = {}
    if len(lattice.first):
        # Of overlapping mentions, the model can give only one: it learns the longest.
        outer = best_apart(first, last, np.zeros(len(first)))
        size = len(words)
        right = np.isin(lattice.first * size + lattice.last, (first * size + last)[outer])
        traits = WordTraits(words, lattice, gazetteer.settings)
        of_words, of_spans = fit_spans(traits, owners[traits.places], right)
    model = {
        "heads": counts,
        "labels": _head_labels(words, marked, [labels[index] for index in mentions.tolist()]),
        "words": of_words,
        "spans": of_spans,
    }
    return dataclasses.replace(gazetteer, models={**gazetteer.models, BOUNDARIES: model})


def _annotated_spans(words: Words, documents: Sequence[Document]) -> tuple[Ints, Ints, list[str]]:
    """The first word, the last word and the label of each continuous mention."""
    rows = [
        (offset + mention.start, offset + mention.end, mention.label)
        for offset, document in zip(words.offsets.tolist(), documents, strict=False)
        for mention in document.mentions
        if not mention.fragments
    ]
    first, last = words.covered([row[0] for row in rows], [row[1] for row in rows])
    kept = (first <= last).nonzero()[0]
    return first[kept], last[kept], [rows[index][2] for index in kept.tolist()]


def _count_heads(words: Words, owners: Ints, marked: Ints) -> tuple[Counts, Ints]:
    """The counts to keep, and each word's levels as they would be without its own document."""
    spellings, inverse = words.distinct
    is_marked: Flags = np.bincount(marked, minlength=len(words)) > 0
    counts: dict[str, list[float]] = {}
    levels = np.zeros((len(VIEWS), len(words)), np.int64)
    for view, keys in enumerate(zip(*(keys_of(w, words.lang) for w in spellings), strict=True)):
        names = sorted({"", *keys})
        numbers = {name: number for number, name in enumerate(names)}
        key = np.array([numbers[name] for name in keys])[inverse]
        pairs, pair = np.unique(owners * len(names) + key, return_inverse=True)
        # A document counts once, with the share of its occurrences. Quarters add up exactly.
        own = np.ceil(4 * np.bincount(pair, is_marked) / np.bincount(pair)) / 4
        seen = np.bincount(pairs % len(names), minlength=len(names)).astype(np.float64)
        right = np.bincount(pairs % len(names), own, len(names)).astype(np.float64)
        other_seen, other_right = seen[key] - 1, right[key] - own[pair]
        applies = (key > 0) & _is_kept(other_seen, other_right)
        levels[view] = levels_of(other_seen, other_right) * applies
        if view == 0:
            levels[view, key == 0] = STOP_WORD
        for number in _is_kept(seen, right)[1:].nonzero()[0] + 1:
            counts[names[number]] = [int(seen[number]), float(right[number])]
    return counts, levels


def _is_kept(seen: Floats, marked: Floats) -> Flags:
    """A word outside the mentions of one document may be a name, so the model does not hold it."""
    return (seen > 1) | (marked > 0)


def _head_labels(words: Words, marked: Ints, labels: Sequence[str]) -> dict[str, str]:
    """The commonest label under the empty key, and under each key that mostly has another."""
    spellings, inverse = words.distinct
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (word, label), count in Counter(zip(inverse[marked].tolist(), labels, strict=True)).items():
        for key in {"", *keys_of(spellings[word], words.lang)}:
            votes[key][label] += count
    best = {key: max(sorted(vote), key=vote.__getitem__) for key, vote in votes.items()}
    return {key: label for key, label in best.items() if not key or label != best[""]}
