"""Write docs/ablation.md: what each switch of the `tuned` profiles adds.

python scripts/ablation.py DATA
"""

import dataclasses
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from baselines.experiments import runs
from baselines.experiments.plan import SEED, Planner, Run
from baselines.scoring.metrics import Counts
from baselines.tasks.registry import load_task, make_job
from baselines.tasks.tagging import TaggingOptions

TASKS = ("codiesp-d", "codiesp-p", "cardiodis", "multidrug", "diann")
VOCABULARIES = "--vocab"
NOT_FEATURES = ("label", "min_score")
PAGE = Path(__file__).resolve().parent.parent / "docs/ablation.md"
INTRODUCTION = """# Ablation

How much F1 each `tuned` profile gains from a [setting](matching.md#settings): its F1 less the F1
with that one setting at its default. The splits are those of the [results](results.md). A dash
marks a setting that the profile does not use. Without `calibrate`, those that need it go too.

`python scripts/ablation.py DATA` writes this page.

"""


def switches(run: Run) -> list[str]:
    options = dataclasses.asdict(make_job(load_task(run.task), run.lang, "tuned").options)
    plain = dataclasses.asdict(TaggingOptions())
    used = [key for key in options if options[key] != plain[key] and key not in NOT_FEATURES]
    return [*used, VOCABULARIES] if run.vocabularies else used


def f1_without(run: Run, switch: str | None) -> float:
    task = load_task(run.task)
    job = make_job(task, run.lang, "tuned")
    off = [] if switch in (None, VOCABULARIES) else [switch]
    if switch == "calibrate":
        off += ["window", "short_forms"]
    changes = {key: getattr(TaggingOptions(), key) for key in off}
    vocabularies = () if switch == VOCABULARIES else list(map(str, run.vocabularies))
    job = dataclasses.replace(job, options=job.options.updated(changes), vocabularies=vocabularies)
    if run.folds:
        prediction = runs.cross_validate(task, job, run.data, run.train, run.folds, SEED)
    else:
        prediction = runs.predict(task, job, run.train, task.read_input(run.data, job))
    metrics = runs.score_prediction(task, job, prediction, run.data).evaluation.metrics
    return next(m for m in metrics.values() if isinstance(m, Counts)).values["f1"]


def main(data: Path) -> None:
    planner = Planner(data / "corpora", data / "vocabularies")
    tuned = [run for run in planner.runs(TASKS) if run.profile == "tuned"]
    with ProcessPoolExecutor() as pool:
        columns = [
            {switch: pool.submit(f1_without, run, switch) for switch in (None, *switches(run))}
            for run in tuned
        ]
    rows = [["Setting", *(f"{run.task} {run.lang}" for run in tuned)], ["---"] * (len(tuned) + 1)]
    for switch in (*(f.name for f in dataclasses.fields(TaggingOptions)), VOCABULARIES):
        gains = [c[None].result() - c[switch].result() if switch in c else None for c in columns]
        if any(gain is not None for gain in gains):
            rows.append([f"`{switch}`", *("–" if g is None else f"{g:+z.3f}" for g in gains)])
    PAGE.write_text(INTRODUCTION + "".join(f"| {' | '.join(row)} |\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
