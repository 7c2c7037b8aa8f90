"""Fitting the boundary model: a semi-Markov model, by AdaGrad over fixed groups of documents."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from baselines.matching.lattice import chances_among_rivals
from baselines.matching.roles import ROLES, Roles
from baselines.matching.span_traits import priors, span_traits
from baselines.matching.traits import WEIGHT_DIGITS, Trait, Weights
from baselines.matching.word_traits import LEXICAL, WordTraits
from baselines.text.arrays import Flags, Floats, Ints

_GROUPS, _PASSES = 24, 10
_STEP = 0.1
_PENALTY = 1.5
# Rare values are many, and more of them fit by chance as the corpus grows.
_LEXICAL_PENALTY_PER_ROOT_OF_MENTIONS = 0.07
_HOPELESS = -7.0
_SMALLEST_WEIGHT = 0.03


class _Table(NamedTuple):
    names: list[tuple[str, str]]
    """Each column's trait and value."""
    cells: Ints
    """For each item and trait, a column, or -1."""

    @classmethod
    def of(cls, traits: Iterable[Trait], documents: Ints) -> Self:
        """Values that only one document has get no column, so a model quotes no rare word."""
        names: list[tuple[str, str]] = []
        cells = []
        for trait in traits:
            keys, examples, numbers = np.unique(trait.keys, return_index=True, return_inverse=True)
            which = numbers[trait.which]
            one_document = np.zeros(len(keys), np.int64)
            one_document[which] = documents
            shared = np.bincount(which[one_document[which] != documents]).nonzero()[0]
            values = zip(map(trait.spell, examples[shared].tolist()), shared.tolist(), strict=True)
            # Keys differ from run to run, so the columns go by spelling.
            kept = sorted(pair for pair in values if pair[0])
            columns = np.full(len(keys), -1, np.int32)
            columns[[number for _, number in kept]] = np.arange(len(kept)) + len(names)
            cells.append(columns[which])
            names += [(trait.name, value) for value, _ in kept]
        return cls(names, np.column_stack(cells))

    def rows(self, items: Ints) -> tuple[Ints, Any]:
        """The columns that these items use, and a sparse matrix over those."""
        from scipy.sparse import csr_array

        cells = self.cells[items]
        is_set = cells >= 0
        is_used = np.bincount(cells[is_set], minlength=len(self.names)) > 0
        columns = (is_used.cumsum() - 1).astype(np.int32)[cells[is_set]]
        bounds = np.append(0, is_set.sum(axis=1).cumsum()).astype(np.int32)
        shape = (len(items), int(is_used.sum()))
        return is_used.nonzero()[0], csr_array((np.ones(len(columns)), columns, bounds), shape)


class _Learner:
    """The weights of one table."""

    def __init__(self, table: _Table, groups: list[Ints], width: int, lexical_penalty: float):
        self._names = table.names
        self._parts = [table.rows(items) for items in groups]
        used = np.concatenate([columns for columns, _ in self._parts])
        penalties = [lexical_penalty if trait in LEXICAL else _PENALTY for trait, _ in table.names]
        # The groups that use a column share its penalty.
        self._penalties = (np.array(penalties) / np.bincount(used, minlength=len(penalties)))[
            :, None
        ]
        self._weights = np.zeros((len(table.names), width))
        self._squares = np.ones_like(self._weights)
        self._total, self._snapshots = np.zeros_like(self._weights), 0

    def apply(self, group: int) -> Floats:
        used, matrix = self._parts[group]
        values: Floats = matrix @ self._weights[used]
        return values

    def step(self, group: int, errors: Floats) -> None:
        used, matrix = self._parts[group]
        weights = self._weights[used]
        gradient = matrix.T @ errors + self._penalties[used] * weights
        self._squares[used] = squares = self._squares[used] + gradient**2
        self._weights[used] = weights - _STEP * gradient / np.sqrt(squares)

    def remember(self) -> None:
        self._total += self._weights
        self._snapshots += 1

    def result(self) -> Weights:
        """The mean of the remembered weights."""
        weights = (self._total / self._snapshots).round(WEIGHT_DIGITS) + 0.0  # No -0.0.
        result: dict[str, dict[str, list[float]]] = {}
        for row in (np.abs(weights).max(axis=1) >= _SMALLEST_WEIGHT).nonzero()[0].tolist():
            trait, value = self._names[row]
            result.setdefault(trait, {})[value] = weights[row].tolist()
        return result


def fit_spans(traits: WordTraits, documents: Ints, right: Flags) -> tuple[Weights, Weights]:
    """The weights of word traits and of span traits. `documents` is that of each of the places."""
    groups = np.unique(documents, return_inverse=True)[1] % _GROUPS
    places = [(groups == group).nonzero()[0] for group in range(groups.max() + 1)]
    spans = [(groups[traits.first] == group).nonzero()[0] for group in range(len(places))]
    penalty = max(_PENALTY, _LEXICAL_PENALTY_PER_ROOT_OF_MENTIONS * math.sqrt(right.sum()))
    of_words = _Learner(_Table.of(traits, documents), places, len(ROLES), penalty)
    of_spans = _Learner(_Table.of(span_traits(traits), documents[traits.first]), spans, 1, penalty)
    ends = [
        (at.searchsorted(traits.first[which]), at.searchsorted(traits.last[which]))
        for at, which in zip(places, spans, strict=True)
    ]
    offsets = priors(traits.lattice)
    for done in range(_PASSES):
        for group, (first, last) in enumerate(ends):
            roles = Roles(first, last, traits.opens[places[group]])
            logits = roles.scores(of_words.apply(group).T) + of_spans.apply(group)[:, 0]
            logits += offsets[spans[group]]
            live = (logits > _HOPELESS).nonzero()[0]
            errors = -right[spans[group]].astype(np.float64)
            errors[live] += chances_among_rivals(first[live], last[live], logits[live])
            of_words.step(group, roles.shares(errors).T)
            of_spans.step(group, errors[:, None])
            if 2 * done >= _PASSES and group % 4 == 0:
                of_words.remember()
                of_spans.remember()
    return of_words.result(), of_spans.result()
