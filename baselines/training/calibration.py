"""Counting how often each term and code is right in the training texts, and fitting the scores.

A term seen once always looks perfect on its own document. So the model is fitted on each document
as the gazetteer would see it without that document's terms and counts.
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baselines.lexicon.entries import Entry, term_of
from baselines.lexicon.gazetteer import CALIBRATION, Gazetteer
from baselines.matching.candidates import SCORE_DIGITS, Candidates
from baselines.matching.claims import Claims, Kind, Senses
from baselines.matching.evidence import PRIOR, Evidence, Features, chances
from baselines.matching.finder import Finder
from baselines.matching.rivalry import Rivalry
from baselines.records import Document
from baselines.text.arrays import Floats, Ints
from baselines.text.words import Words
from baselines.training.judging import Judge
from baselines.training.linear import fit_matrix

_PENALTY = 3.0


class Calibrated(NamedTuple):
    gazetteer: Gazetteer
    words: Words
    """The training texts."""
    held_out: Candidates
    """Their candidates, each found and scored without its own document."""


class _Trials(NamedTuple):
    """Times that a sense was put to the test."""

    documents: Ints
    senses: Ints
    kinds: Ints
    right: Floats


def calibrate(
    gazetteer: Gazetteer, documents: Sequence[Document], vocabulary: Sequence[Entry]
) -> Calibrated:
    by_code = gazetteer.settings.calibrate == "codes"
    finder = Finder(gazetteer, gazetteer.settings)
    senses = Senses(gazetteer, finder.term_stems.families)
    locate = _sense_finder(gazetteer, senses)
    listed = np.zeros(len(senses.codes))
    for index, sense in locate(vocabulary):
        listed[sense] = max(listed[sense], vocabulary[index].score)

    mentions = [(i, m, d.text) for i, d in enumerate(documents) for m in d.mentions]
    pairs = locate([Entry(term_of(m, text), codes=m.codes) for _, m, text in mentions])
    annotated = _Trials(
        np.array([mentions[index][0] for index, _ in pairs], np.int64),
        np.array([sense for _, sense in pairs], np.int64),
        np.full(len(pairs), Kind.ANNOTATED.value),
        np.ones(len(pairs)),
    )

    words = Words([document.text for document in documents], gazetteer.lang)
    claims = Claims.of(finder.find(words), senses)
    owners = words.document_of(claims.found.start)
    elsewhere = _Tally(senses.groups["term"], annotated).without_own(claims.senses, owners)
    is_known = (listed[claims.senses] > 0) | (elsewhere[:, Kind.ANNOTATED, 0] > 0)
    claims = claims.with_kinds(words, is_known)
    judge = Judge(words, documents, senses)
    is_right = judge.evidence if by_code else judge.span
    tried = _Trials(owners, claims.senses, claims.kinds, is_right(claims))
    trials = _Trials._make(map(np.concatenate, zip(annotated, tried, strict=True)))
    tallies = {name: _Tally(groups, trials) for name, groups in senses.groups.items()}

    claims, owners = claims.take(is_known), owners[is_known]
    counts = {name: tally.without_own(claims.senses, owners) for name, tally in tallies.items()}
    evidence = Evidence(finder.term_stems, senses, listed)
    claims, features = evidence.gather(words, claims, counts)
    weights = _fit(features, is_right(claims))
    scores = chances(weights, features)
    rival_weights = {}
    if by_code:
        contest = Rivalry(senses).contest(words, claims, scores)
        rival_weights = _fit(contest.features, judge.code(claims.take(contest.leaders)))
        scores = contest.rescore(rival_weights)

    rows = _count_rows(gazetteer, senses, tallies, listed)
    model = {"weights": weights, "rivalry": rival_weights, "counts": rows}
    learned = dataclasses.replace(
        gazetteer,
        entries=_with_scores(gazetteer, senses, tallies["term"], listed),
        models={**gazetteer.models, CALIBRATION: model},
    )
    return Calibrated(learned, words, claims.found._replace(score=scores))


def _sense_finder(
    gazetteer: Gazetteer, senses: Senses
) -> Callable[[Sequence[Entry]], list[tuple[int, int]]]:
    """A function that pairs the index of each given entry with the senses that it went into."""
    by_code = gazetteer.settings.calibrate == "codes"
    by_key: dict[tuple[int, str], list[int]] = {}
    keys = gazetteer.keys[senses.entries].tolist()
    for sense, (key, code) in enumerate(zip(keys, senses.codes.tolist(), strict=True)):
        by_key.setdefault((key, senses.names[code]), []).append(sense)

    def locate(entries: Sequence[Entry]) -> list[tuple[int, int]]:
        return [
            (index, sense)
            for index, key in enumerate(Gazetteer(entries, gazetteer.lang).keys.tolist())
            for code in (by_code and entries[index].codes) or ("",)
            for sense in by_key.get((key, code), ())
        ]

    return locate


class _Tally:
    """Counts for groups of senses. A document counts once, with its share of right trials."""

    def __init__(self, groups: Ints, trials: _Trials):
        self._groups = groups
        self._size = int(groups.max(initial=0)) + 1
        pairs = trials.documents * self._size + groups[trials.senses]
        self._pairs, rows = np.unique(pairs, return_inverse=True)
        # The last row stays empty, for documents that added nothing.
        self._own = np.zeros((len(self._pairs) + 1, len(Kind), 2), np.float32)
        np.add.at(self._own[:, :, 0], (rows, trials.kinds), np.float32(1))
        np.add.at(self._own[:, :, 1], (rows, trials.kinds), trials.right.astype(np.float32))
        self._own /= self._own[:, :, :1].clip(1)
        # Sixteenths add up exactly, in any order.
        self._own[:] = (self._own * 16).round() / 16
        self.totals = np.zeros((self._size, len(Kind), 2), np.float32)
        np.add.at(self.totals, self._pairs % self._size, self._own[:-1])

    def without_own(self, senses: Ints, documents: Ints) -> NDArray[np.float32]:
        pairs = documents * self._size + self._groups[senses]
        rows = self._pairs.searchsorted(pairs)
        rows[np.append(self._pairs, -1)[rows] != pairs] = -1
        return self.totals[self._groups[senses]] - self._own[rows]


def _fit(features: Features, labels: Floats) -> dict[str, float]:
    names = [name for name, values in features.items() if name != PRIOR and values.any()]
    if not names:
        return {}
    matrix = np.array([features[name] for name in names], np.float64).T
    weights = fit_matrix(matrix, labels, _PENALTY, features[PRIOR])
    return dict(zip(names, weights.tolist(), strict=True))


def _count_rows(
    gazetteer: Gazetteer, senses: Senses, tallies: dict[str, _Tally], listed: Floats
) -> dict[str, dict[str, Any]]:
    """By term and code: each tally's documents and right documents, for each kind."""
    scores = np.array([entry.score for entry in gazetteer.entries])[senses.entries]
    is_tried = tallies["term"].totals[: len(listed)].any(axis=(1, 2))
    rows: dict[str, dict[str, Any]] = {}
    for sense in (is_tried | (listed != scores)).nonzero()[0].tolist():
        row: dict[str, Any] = {"listed": float(listed[sense])}
        for name, tally in tallies.items():
            counts = tally.totals[senses.groups[name][sense]].tolist()
            row[name] = {kind.name.lower(): counts[kind] for kind in Kind if counts[kind][0]}
        term = gazetteer.entries[senses.entries[sense]].term
        rows.setdefault(term, {})[senses.names[senses.codes[sense]]] = row
    return rows


def _with_scores(
    gazetteer: Gazetteer, senses: Senses, tally: _Tally, listed: Floats
) -> list[Entry]:
    """Each tried entry's smoothed precision as a plain exact match, for people to read."""
    entries = list(gazetteer.entries)
    seen, right = tally.totals[: len(listed), Kind.EXACT].T.astype(np.float64)
    best = np.zeros(len(entries))
    np.maximum.at(best, senses.entries, (right + 0.7) / (seen + 1) * (seen > 0))
    for index in best.nonzero()[0].tolist():
        entries[index] = entries[index]._replace(score=round(float(best[index]), SCORE_DIGITS))
    return entries
