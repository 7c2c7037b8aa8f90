"""The readable features from which a claim's score comes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baselines.matching.candidates import Source
from baselines.matching.claims import Claims, Kind, Senses
from baselines.matching.guards import count_inside
from baselines.matching.loose import TermStems
from baselines.text.arrays import Floats
from baselines.text.gaps import Gap
from baselines.text.words import Words

Features = dict[str, NDArray[Any]]
Counts = Mapping[str, NDArray[np.float32]]
"""For each tally, an array by claim, kind, and (documents, documents where it was right)."""

PRIOR = "prior"
"""The feature whose weight is always 1, so that a few documents already give sound scores."""
_PRIOR_CHANCES = np.array([0.7, 0.5, 0.5, 0.3, 0.15, 0.03])


def logit(chance: Floats) -> Floats:
    chance = chance.clip(1e-4, 1 - 1e-4)
    logits: Floats = np.log(chance / (1 - chance))
    return logits


def chances(weights: Mapping[str, float], features: Features) -> Floats:
    total = features[PRIOR].astype(np.float64)
    for name, weight in sorted(weights.items()):
        total += weight * features[name]
    scores: Floats = (1 + np.tanh(total / 2)) / 2
    return scores


class Evidence:
    def __init__(self, terms: TermStems, senses: Senses, listed: Floats):
        """`listed` is each sense's score in a vocabulary, or 0 if it was only annotated."""
        self._senses, self._listed = senses, listed
        self._lengths = terms.lengths

    def gather(self, words: Words, claims: Claims, counts: Counts) -> tuple[Claims, Features]:
        """Keep one claim for each span and code: the closest match, then the best attested."""
        found = claims.found
        annotated = counts["term"][:, Kind.ANNOTATED, 0]
        codes = self._senses.codes[claims.senses]
        span = (codes, found.holes, found.end, found.start)
        order = np.lexsort(
            (found.entry, -self._listed[claims.senses], -annotated, found.source, *span)
        )
        is_new = np.ones(found.size, np.bool_)
        is_new[1:] = np.any([np.diff(key[order]) != 0 for key in span], axis=0)
        kept = order[is_new]
        claims = claims.take(kept)
        return claims, self._features(words, claims, {t: c[kept] for t, c in counts.items()})

    def _features(self, words: Words, claims: Claims, counts: Counts) -> Features:
        found, kinds = claims.found, claims.kinds
        rows = np.arange(found.size)
        is_gapped = kinds >= Kind.GAPPED
        listed = self._listed[claims.senses]
        features: Features = {f"kind {k.name.lower()}": kinds == k for k in list(Kind)[:-1]}
        prior = _PRIOR_CHANCES[kinds] * np.where(listed > 0, listed, 1)
        seen, right = counts["term"][rows, kinds].T
        features[PRIOR] = logit((right + prior) / (seen + 1))

        shared: Features = {}
        for tally, table in counts.items():
            situations = {
                "like this": table[rows, kinds],
                "whole": table[:, : Kind.GAPPED].sum(axis=1),
            }
            for situation, pairs in situations.items():
                seen, right = pairs.T
                shared[f"{tally} right {situation}"] = np.log1p(right)
                shared[f"{tally} wrong {situation}"] = np.log1p(seen - right)
                shared[f"{tally} precision {situation}"] = (right + prior / 2) / (seen + 0.5)
            shared[f"{tally} annotated"] = np.log1p(table[:, Kind.ANNOTATED, 0])
            shared[f"{tally} never annotated"] = table[:, Kind.ANNOTATED, 0] == 0
        lengths = self._lengths[found.entry]
        unattested = shared["stems never annotated"]
        shared |= {
            "prior again": features[PRIOR],
            "listed": listed > 0,
            "listed score": listed,
            "listed as it stands": listed == 1,
            "unattested, listed as it stands": unattested & (listed == 1),
            "unattested listed score": unattested * listed,
            "stems": np.log(lengths.clip(1)),
            "unattested stems": unattested * np.log(lengths.clip(1)),
            "unattested letters": unattested * np.log(found.end - found.start) * ~is_gapped,
            "senses": np.log(self._senses.counts[found.entry]),
            "fuzzy": found.source == Source.FUZZY,
        }
        features |= shared
        features |= {f"gapped: {name}": is_gapped * value for name, value in shared.items()}
        spread = (found.last - found.first + 1) / lengths.clip(1)
        features["gapped: spread"] = is_gapped * np.log(spread)
        features["gapped: unbroken"] = is_gapped & (found.holes == 0)
        for name, flags in (("commas", Gap.COMMA | Gap.SEMICOLON), ("sentences", Gap.SENTENCE_END),
                            ("lines", Gap.LINE)):  # fmt: skip
            crossed = count_inside(words, found.first, found.last, flags)
            features[f"gapped: {name} crossed"] = is_gapped * np.log1p(crossed)
        return features
