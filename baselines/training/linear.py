"""Logistic regression over named features."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from baselines.text.arrays import Floats

Row = Mapping[str, float] | Iterable[str]
"""Features with their values, or just the names of those that are 1."""

BIAS = "bias"
# Rounding hides the last bits, in which processors differ, and keeps saved weights readable.
WEIGHT_DIGITS = 3


def fit_matrix(
    matrix: Any, labels: Floats, penalty: float, offsets: Floats | float = 0.0
) -> Floats:
    """Weights for a dense or sparse matrix, pulled toward 0 (L2). `offsets` are prior logits."""
    from scipy.optimize import minimize
    from scipy.special import expit

    transposed = matrix.T
    curvature: list[Floats] = []

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = matrix @ weights + offsets
        total = np.logaddexp(0, logits).sum() - labels @ logits + penalty * (weights @ weights) / 2
        return total, transposed @ (expit(logits) - labels) + penalty * weights

    def hessian_times(weights: Floats, direction: Floats) -> Floats:
        if not curvature or not np.array_equal(curvature[0], weights):
            chances = expit(matrix @ weights + offsets)
            curvature[:] = weights.copy(), chances * (1 - chances)
        product: Floats = transposed @ (curvature[1] * (matrix @ direction)) + penalty * direction
        return product

    start = np.zeros(matrix.shape[1])
    fit = minimize(loss, start, jac=True, hessp=hessian_times, method="trust-ncg", tol=1e-5)
    weights: Floats = fit.x.round(WEIGHT_DIGITS)
    return weights


def fit_logistic(rows: Sequence[Row], labels: Sequence[float], penalty: float) -> dict[str, float]:
    """The weights that are not 0, by name, with the intercept under `BIAS`."""
    from scipy.sparse import csr_array

    valued = [{BIAS: 1.0, **_values(row)} for row in rows]
    names = sorted({BIAS}.union(*valued))
    columns = {name: column for column, name in enumerate(names)}
    matrix = csr_array(
        (
            np.array([value for row in valued for value in row.values()], np.float64),
            np.array([columns[name] for row in valued for name in row], np.int64),
            np.cumsum([0, *map(len, valued)]),
        ),
        shape=(len(rows), len(names)),
    )
    matrix.sort_indices()
    weights = fit_matrix(matrix, np.array(labels, np.float64), penalty)
    return {name: weight for name, weight in zip(names, weights.tolist(), strict=True) if weight}


def probability(weights: Mapping[str, float], row: Row) -> float:
    terms = (weights.get(name, 0.0) * value for name, value in _values(row).items())
    return (1 + math.tanh((weights.get(BIAS, 0.0) + math.fsum(terms)) / 2)) / 2


def _values(row: Row) -> Mapping[str, float]:
    return row if isinstance(row, Mapping) else dict.fromkeys(row, 1.0)
