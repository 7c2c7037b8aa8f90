"""Every task and profile, on the samples that ship with the package."""

import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from baselines.experiments.delivery import deliver
from baselines.experiments.hashes import content_hash
from baselines.experiments.runs import predict, score_prediction
from baselines.experiments.scores import Scores
from baselines.tasks.registry import PROFILES, config_of, load_task, make_job, task_names

SAMPLES = Path(str(files("baselines"))) / "samples"


class DemoRun(NamedTuple):
    lang: str
    profile: str
    scores: Scores


def run_sample(name: str, profile: str, folder: Path, force: bool = False) -> DemoRun:
    """Writes `folder/name/profile`, a file or a folder as the task has it."""
    task, sample = load_task(name), dict(config_of(name)["demo"])
    lang = sample.pop("lang")
    paths = {key: SAMPLES / value for key, value in sample.items()}
    train = [paths.pop("train")] if "train" in paths else []
    texts, gold = paths.pop("input"), paths.pop("gold")
    job = make_job(task, lang, profile, **paths)
    prediction = predict(task, job, train, task.read_input(texts, job))
    out = folder / name / f"{profile}{task.suffix}"
    with tempfile.TemporaryDirectory() as scratch:
        task.write(prediction.documents, fresh := Path(scratch, out.name), job)
        # A brat project refuses to be replaced, even by its equal.
        if not out.exists() or content_hash(out) != content_hash(fresh):
            deliver(task, job, prediction.documents, out, force=force, trace=False)
    return DemoRun(lang, profile, score_prediction(task, job, prediction, gold))


def run_demo(folder: Path, force: bool = False) -> Iterator[DemoRun]:
    return (
        run_sample(name, profile, folder, force) for name in task_names() for profile in PROFILES
    )
