"""Scores for candidates and their codes, from training counts and a small linear model."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from baselines.lexicon.gazetteer import CALIBRATION, Gazetteer
from baselines.matching.candidates import SCORE_DIGITS, Candidates, Ranking
from baselines.matching.claims import Claims, Kind, Senses
from baselines.matching.evidence import Evidence, chances
from baselines.matching.loose import TermStems
from baselines.matching.rivalry import Rivalry
from baselines.text.arrays import Floats, Ints
from baselines.text.words import Words


class Scored(NamedTuple):
    found: Candidates
    rankings: Mapping[tuple[int, int, int], Ranking] | None = None
    """Where codes were judged: those of each span, by its start, end and holes."""


class Calibration:
    def __init__(self, gazetteer: Gazetteer, terms: TermStems):
        model = gazetteer.models[CALIBRATION]
        self._senses = senses = Senses(gazetteer, terms.families)
        self._by_code = gazetteer.settings.calibrate == "codes"
        self._weights, self._rival_weights = model["weights"], model["rivalry"]
        self._counts = {
            tally: np.zeros((groups.max(initial=0) + 1, len(Kind), 2), np.float32)
            for tally, groups in senses.groups.items()
        }
        listed = np.array([entry.score for entry in gazetteer.entries])[senses.entries]
        rows = model["counts"]
        tried = np.array([entry.term in rows for entry in gazetteer.entries], np.bool_)
        for sense in tried[senses.entries].nonzero()[0].tolist():
            term = gazetteer.entries[senses.entries[sense]].term
            if row := rows[term].get(senses.names[senses.codes[sense]]):
                listed[sense] = row["listed"]
                for tally, groups in senses.groups.items():
                    for kind, counts in row[tally].items():
                        self._counts[tally][groups[sense], Kind[kind.upper()]] = counts
        self._evidence = Evidence(terms, senses, listed)
        self._rivalry = Rivalry(senses)

    def score(self, words: Words, found: Candidates, min_score: float) -> Scored:
        """The candidates that reach `min_score`."""
        claims = Claims.of(found, self._senses)
        claims = claims.with_kinds(words, np.ones(claims.found.size, np.bool_))
        counts = {
            tally: self._counts[tally][groups[claims.senses]]
            for tally, groups in self._senses.groups.items()
        }
        claims, features = self._evidence.gather(words, claims, counts)
        scores = chances(self._weights, features)
        if self._by_code:
            scores = self._rivalry.contest(words, claims, scores).rescore(self._rival_weights)
        scores = scores.round(SCORE_DIGITS)
        claims = claims._replace(found=claims.found._replace(score=scores))
        claims = claims.take(scores >= min_score)
        return Scored(claims.found, self._rank(claims) if self._by_code else None)

    def _rank(self, claims: Claims) -> dict[tuple[int, int, int], Ranking]:
        codes: Ints = self._senses.codes[claims.senses]
        scores: Floats = claims.found.score
        order = np.lexsort((codes, -scores))
        columns = (claims.found.start, claims.found.end, claims.found.holes, codes, scores)
        rankings: dict[tuple[int, int, int], Ranking] = {}
        for start, end, holes, code, score in zip(
            *(c[order].tolist() for c in columns), strict=True
        ):
            names, values = rankings.get((start, end, holes), ((), ()))
            if name := self._senses.names[code]:
                names, values = (*names, name), (*values, score)
            rankings[start, end, holes] = (names, values)
        return rankings
