"""Metrics kept per document, so that they can be resampled."""

from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from baselines.records import Span


@dataclass(frozen=True)
class Counts:
    """Precision, recall and F1, from each document's true positives, false positives and misses."""

    documents: Mapping[str, tuple[int, int, int]]

    @classmethod
    def of_sets(
        cls, gold: Mapping[str, Set[Hashable]], predicted: Mapping[str, Set[Hashable]]
    ) -> Self:
        counts = {}
        for document in sorted({*gold, *predicted}):
            wanted, given = gold.get(document, set()), predicted.get(document, set())
            right = len(wanted & given)
            counts[document] = (right, len(given) - right, len(wanted) - right)
        return cls(counts)

    @property
    def totals(self) -> tuple[int, int, int]:
        tp, fp, fn = (sum(row[i] for row in self.documents.values()) for i in range(3))
        return tp, fp, fn

    @property
    def values(self) -> dict[str, float]:
        tp, fp, fn = self.totals
        return {
            "precision": _ratio(tp, tp + fp),
            "recall": _ratio(tp, tp + fn),
            "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        }


@dataclass(frozen=True)
class Mean:
    """Such as accuracy or MAP, from each document's share of the numerator and denominator."""

    documents: Mapping[str, tuple[float, float]]

    @property
    def value(self) -> float:
        return _ratio(*(sum(row[i] for row in self.documents.values()) for i in range(2)))


Metric = Counts | Mean


def headline(metric: Metric) -> float:
    return metric.values["f1"] if isinstance(metric, Counts) else metric.value


class Mistake(NamedTuple):
    kind: Literal["false", "missed"]
    document: str
    span: Span | None = None
    text: str = ""
    code: str = ""


@dataclass(frozen=True)
class Evaluation:
    metrics: Mapping[str, Metric]
    """By name; the first is the task's main one."""
    notes: list[str] = field(default_factory=list)
    """What a submitter should know: unknown documents, and what the official scorer ignores."""
    mistakes: Sequence[Mistake] | None = None
    """Those behind the main metric, if the task's scorer lists them."""


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
