"""The bootstrap over documents: intervals for one run, and a paired test of two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baselines.scoring.metrics import Counts, Metric, headline
from baselines.text.arrays import Floats


class Comparison(NamedTuple):
    difference: float
    low: float
    high: float
    p_value: float


def interval(metric: Metric, samples: int, seed: int) -> tuple[float, float]:
    """The 95% percentile interval of an F1 or a mean."""
    return _middle(_resample([metric], samples, seed)[0])


def compare(ours: Metric, theirs: Metric, samples: int, seed: int) -> Comparison:
    """Ours less theirs, on the same resamples. The test is two-sided."""
    difference = headline(ours) - headline(theirs)
    differences = np.subtract(*_resample([ours, theirs], samples, seed))
    as_extreme = int((np.abs(differences - difference) >= abs(difference)).sum())
    return Comparison(difference, *_middle(differences), (as_extreme + 1) / (samples + 1))


def _middle(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high


def _resample(metrics: Sequence[Metric], samples: int, seed: int) -> Floats:
    """One row of resampled values for each metric."""
    documents = sorted({document for metric in metrics for document in metric.documents})
    if not documents:
        return np.zeros((len(metrics), samples))
    shares = np.array([[_share(metric, d) for metric in metrics] for d in documents], float)
    # Unlike Generator's, RandomState's stream is the same in every release of NumPy.
    random = np.random.RandomState(seed)
    draws = (random.randint(len(documents), size=len(documents)) for _ in range(samples))
    above, below = np.array([shares[draw].sum(axis=0) for draw in draws]).T
    values: Floats = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    return values


def _share(metric: Metric, document: str) -> tuple[float, float]:
    """What a document adds to the metric's numerator and denominator."""
    if isinstance(metric, Counts):
        tp, fp, fn = metric.documents.get(document, (0, 0, 0))
        return 2 * tp, 2 * tp + fp + fn
    return metric.documents.get(document, (0, 0))
