"""Mean average precision."""

from collections.abc import Mapping, Sequence, Set

from baselines.scoring.metrics import Mean

DEPTH = 1000


def average_precision(ranked: Sequence[str], gold: Set[str], depth: int = DEPTH) -> float:
    """`ranked` has no repeats. The sum is divided by the number of gold items, at any depth."""
    ranks = [rank for rank, item in enumerate(ranked[:depth], 1) if item in gold]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(gold) if gold else 0.0


def mean_average_precision(
    gold: Mapping[str, Set[str]],
    run: Mapping[str, Sequence[str]],
    depth: int = DEPTH,
    *,
    strict: bool = False,
) -> Mean:
    """Over the run's documents or, if `strict`, over the gold's when it has more."""
    counted = gold if strict and len(gold) > len(run) else run
    return Mean(
        {
            document: (
                average_precision(run.get(document, ()), gold.get(document, set()), depth),
                float(document in counted),
            )
            for document in sorted({*run, *counted})
        }
    )
