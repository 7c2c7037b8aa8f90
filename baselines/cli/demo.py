"""`baselines demo`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from baselines.cli.task_options import Force


def demo(
    out: Annotated[Path | None, Option(help="Keep the predictions in this folder.")] = None,
    force: Force = False,
) -> None:
    """Run and score every task on small samples, with no download.

    \b
    Example:
      baselines demo --out demo-output
    """
    import tempfile

    from baselines.cli.reports import figure, say, table
    from baselines.experiments.demo import SAMPLES, run_demo
    from baselines.experiments.scores import figures

    rows = [["task", "lang", "profile", "metric", "P", "R", "F1", "value"]]
    with tempfile.TemporaryDirectory() as scratch:
        for lang, profile, scores in run_demo(out or Path(scratch), force):
            name, metric = next(iter(scores.evaluation.metrics.items()))
            values = map(figures(metric).get, ("precision", "recall", "f1", "value"))
            rows.append([scores.task, lang, profile, name, *map(figure, values)])
    say(table(rows))
    say("\nThe samples are tiny and model-written: these figures say nothing about accuracy.")
    say(f"Samples: {SAMPLES}" + (f"\nPredictions: {out}" if out else ""))
