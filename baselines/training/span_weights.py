"""Fitting the boundary model: a semi-Markov model, by AdaGrad over fixed groups of documents."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from baselines.matching.lattice import chances_among_rivals
from baselines.matching.roles import ROLES, Roles
from baselines.matching.traits import Trait, Traits
from baselines.text.arrays import Flags, Floats, Ints

_GROUPS, _PASSES = 24, 10
_STEP, _DAMPING = 0.15, 1.0
_PENALTY = 3.0
_HOPELESS = -7.0
_SMALLEST_WEIGHT = 0.02

Weights = dict[str, dict[str, Any]]


class _Table(NamedTuple):
    names: list[tuple[str, str]]
    """Each column's trait and value."""
    cells: Ints
    """For each item and trait, a column, or -1."""

    @classmethod
    def of(cls, traits: Iterable[Trait], documents: Ints) -> "_Table":
        """Values that only one document has get no column, so a model quotes no rare word."""
        names: list[tuple[str, str]] = []
        cells = []
        for trait in traits:
            values = sorted(set(trait.values))
            numbers = {value: number for number, value in enumerate(values)}
            index = np.array([numbers[value] for value in trait.values])[trait.index]
            some = np.zeros(len(values), np.int64)
            some[index] = documents
            is_kept = np.zeros(len(values), np.bool_)
            is_kept[index[some[index] != documents]] = True
            is_kept[0] &= values[0] != ""
            columns = np.where(is_kept, is_kept.cumsum() - 1 + len(names), -1)
            cells.append(columns.astype(np.int32)[index])
            names += [(trait.name, values[number]) for number in is_kept.nonzero()[0].tolist()]
        return cls(names, np.array(cells).T)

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

    def __init__(self, table: _Table, groups: list[Ints], width: int):
        self._names = table.names
        self._parts = [table.rows(items) for items in groups]
        uses = np.bincount(
            np.concatenate([used for used, _ in self._parts]), minlength=len(table.names)
        )
        self._penalties = (_PENALTY / uses.clip(1))[:, None]
        self._weights = np.zeros((len(table.names), width))
        self._squares = np.full_like(self._weights, _DAMPING)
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
        """The mean of the remembered weights, by trait and value."""
        weights = (self._total / self._snapshots).round(2) + 0.0
        result: Weights = {}
        for row in (np.abs(weights).max(axis=1) >= _SMALLEST_WEIGHT).nonzero()[0].tolist():
            trait, value = self._names[row]
            result.setdefault(trait, {})[value] = weights[row].tolist()
        return result


def fit_spans(
    traits: Traits, documents: Ints, priors: Floats, right: Flags, sizes: Floats
) -> tuple[Weights, Weights]:
    """The weights of word traits and of span traits. `documents` is that of each of the places."""
    owners = documents[traits.first]
    numbers = np.unique(documents, return_inverse=True)[1] % _GROUPS
    places = [(numbers == group).nonzero()[0] for group in range(numbers.max() + 1)]
    spans = [(numbers[traits.first] == group).nonzero()[0] for group in range(len(places))]
    of_words = _Learner(_Table.of(traits.of_words(), documents), places, len(ROLES))
    of_spans = _Learner(_Table.of(traits.of_spans(), owners), spans, 1)
    ends = [
        (at.searchsorted(traits.first[which]), at.searchsorted(traits.last[which]))
        for at, which in zip(places, spans, strict=True)
    ]
    for done in range(_PASSES):
        for group, (first, last) in enumerate(ends):
            roles = Roles(first, last, traits.opens[places[group]])
            logits = roles.scores(of_words.apply(group).T) + of_spans.apply(group)[:, 0]
            logits += priors[spans[group]]
            live = (logits > _HOPELESS).nonzero()[0]
            errors = -right[spans[group]].astype(np.float64)
            errors[live] += chances_among_rivals(first[live], last[live], logits[live])
            errors *= sizes[owners[spans[group]]]
            of_words.step(group, roles.shares(errors).T)
            of_spans.step(group, errors[:, None])
            if 2 * done >= _PASSES and group % 4 == 0:
                of_words.remember()
                of_spans.remember()
    return of_words.result(), of_spans.result()
