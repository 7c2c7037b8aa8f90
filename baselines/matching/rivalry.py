"""A second look at each code of a document, in the light of the other claims there."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from baselines.matching.claims import Claims, Kind, Senses
from baselines.matching.evidence import PRIOR, Features, chances, logit
from baselines.text.arrays import Floats, Ints
from baselines.text.words import Words

_CATEGORY = 3


class Contest(NamedTuple):
    """`features` and `leaders`, the best claim, have a row for each document and code."""

    features: Features
    leaders: Ints
    groups: Ints
    scores: Floats

    def rescore(self, weights: Mapping[str, float]) -> Floats:
        """The leader gets its code's new score, and the other claims keep their distance."""
        shares = self.scores / self.scores[self.leaders].clip(1e-9)[self.groups]
        scores: Floats = chances(weights, self.features)[self.groups] * shares
        return scores


def _best_other(keys: Ints, owners: Ints, scores: Floats) -> Floats:
    """For each row, the best score among the rows with its key and another owner."""
    order = np.lexsort((-scores, keys))
    _, firsts, inverse = np.unique(keys[order], return_index=True, return_inverse=True)
    is_other = owners[order] != owners[order][firsts][inverse]
    runners_up = np.zeros(len(firsts))
    np.maximum.at(runners_up, inverse[is_other], scores[order][is_other])
    best = np.empty(len(keys))
    best[order] = np.where(is_other, scores[order][firsts][inverse], runners_up[inverse])
    return best


class Rivalry:
    def __init__(self, senses: Senses):
        self._senses = senses
        self._categories = np.unique([n[:_CATEGORY] for n in senses.names], return_inverse=True)[1]

    def contest(self, words: Words, claims: Claims, scores: Floats) -> Contest:
        found, size = claims.found, len(self._senses.names)
        codes = self._senses.codes[claims.senses]
        documents = words.document_of(found.start)
        order = (-scores).argsort(kind="stable")
        keys = documents * size + codes
        _, firsts, inverse = np.unique(keys[order], return_index=True, return_inverse=True)
        leaders, groups = order[firsts], np.empty(len(order), np.int64)
        groups[order] = inverse
        own = scores[leaders]

        def total(values: Floats) -> Floats:
            return np.bincount(groups, values, len(leaders)).astype(np.float64)

        is_whole = claims.kinds < Kind.GAPPED
        ends = np.concatenate((found.first, found.last))
        twice = np.tile(codes, 2), np.tile(scores, 2)
        at_word = _best_other(ends, *twice).reshape(2, -1)[:, leaders]
        related = ends * size + np.tile(self._categories[codes], 2)
        related_at_word = _best_other(related, *twice).reshape(2, -1).max(axis=0)[leaders]
        in_category = (documents * size + self._categories[codes])[leaders]
        in_document = _best_other(in_category, codes[leaders], own)
        entries = np.unique(groups * len(self._senses.counts) + found.entry, return_index=True)[1]
        by_entry = np.zeros(len(scores))
        by_entry[entries] = scores[entries]
        features: Features = {
            PRIOR: logit(own),
            "bias": np.ones(len(own)),
            "own logit": logit(own),
            "own score": own,
            "other claims": np.log1p(total(scores) - own),
            "whole claims": np.log1p(total(is_whole.astype(np.float64))),
            "terms": np.log1p(total(by_entry)),
            "rival at either end": at_word.max(axis=0),
            "rival at both ends": at_word.min(axis=0),
            "better rival at either end": (at_word.max(axis=0) - own).clip(0),
            "better rival at both ends": (at_word.min(axis=0) - own).clip(0),
            "related rival here": related_at_word,
            "better related rival here": (related_at_word - own).clip(0),
            "related rival in document": in_document,
            "better related rival in document": (in_document - own).clip(0),
        }
        is_gapped = ~is_whole[leaders]
        features |= {f"gapped: {name}": is_gapped * features[name] for name in list(features)[1:]}
        return Contest(features, leaders, groups, scores)
