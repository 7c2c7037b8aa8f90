"""Scoring a run, with a signature that says how."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from baselines.experiments.hashes import content_hash, short_hash
from baselines.scoring.metrics import Counts, Evaluation, Metric
from baselines.tasks.base import ScoreOptions, Task
from baselines.tasks.layout import require
from baselines.tasks.registry import refuse_unused
from baselines.version import VERSION

_DIGITS = 6


class Scores(NamedTuple):
    task: str
    signature: str
    evaluation: Evaluation

    def signed(self, **parts: object) -> "Scores":
        return self._replace(signature=f"{self.signature}|{_signature(parts)}")

    def as_json(self) -> dict[str, Any]:
        return {
            "task": self.task,
            "signature": self.signature,
            "metrics": {name: figures(m) for name, m in self.evaluation.metrics.items()},
            "notes": self.evaluation.notes,
        }


def figures(metric: Metric) -> dict[str, Any]:
    if isinstance(metric, Counts):
        counts = dict(zip(("tp", "fp", "fn"), metric.totals, strict=True))
        return {name: round(value, _DIGITS) for name, value in metric.values.items()} | counts
    return {"value": round(metric.value, _DIGITS)}


def score(
    task: Task[Any], gold: Path, predicted: Path, options: ScoreOptions | None = None
) -> Scores:
    given = dataclasses.asdict(options := options or ScoreOptions())
    refuse_unused(task, given)
    evaluation = task.score(require(gold), require(predicted), options)
    parts = {"version": VERSION, "task": task.name}
    for name, value in given.items():
        if value:
            paths = [value] if isinstance(value, Path) else value
            parts[name] = short_hash(sorted(map(content_hash, paths)))
    return Scores(task.name, f"clinical-baselines|{_signature(parts)}", evaluation)


def resampled(ours: Scores, theirs: Scores | None, samples: int, seed: int) -> dict[str, Any]:
    """`as_json`, with each F1's or mean's interval, and its difference from another run's."""
    from baselines.scoring.resampling import compare, interval

    report = ours.signed(bootstrap=samples, seed=seed).as_json()
    rivals = theirs.evaluation.metrics if theirs else {}
    for name, metric in ours.evaluation.metrics.items():
        added = report["metrics"][name]
        added["interval"] = [round(limit, _DIGITS) for limit in interval(metric, samples, seed)]
        if name in rivals:
            outcome = compare(metric, rivals[name], samples, seed)
            difference, *limits, p_value = (round(value, _DIGITS) for value in outcome)
            added["comparison"] = {"difference": difference, "interval": limits, "p_value": p_value}
    if theirs:
        others = [note for note in theirs.evaluation.notes if note not in report["notes"]]
        report["notes"] = [*report["notes"], *(f"in the second run, {note}" for note in others)]
    return report


def _signature(parts: Mapping[str, object]) -> str:
    return "|".join(f"{k.replace('_', '-')}:{value}" for k, value in parts.items() if value != "")
