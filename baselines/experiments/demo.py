"""Every task and profile, on the samples that ship with the package."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from baselines.experiments.runs import predict, score_prediction
from baselines.experiments.scores import Scores
from baselines.tasks.registry import PROFILES, config_of, load_task, make_job, task_names

SAMPLES = Path(str(files("baselines"))) / "samples"


class DemoRun(NamedTuple):
    lang: str
    profile: str
    scores: Scores


def run_sample(name: str, profile: str, folder: Path) -> DemoRun:
    """Writes `folder/name/profile`, a file or a folder as the task has it."""
    task, sample = load_task(name), dict(config_of(name)["demo"])
    lang = sample.pop("lang")
    paths = {key: SAMPLES / value for key, value in sample.items()}
    train = [paths.pop("train")] if "train" in paths else []
    texts, gold = paths.pop("input"), paths.pop("gold")
    job = make_job(task, lang, profile, **paths)
    prediction = predict(task, job, train, task.read_input(texts, job))
    task.write(prediction.documents, folder / name / f"{profile}{task.suffix}", job)
    return DemoRun(lang, profile, score_prediction(task, job, prediction, gold))


def run_demo(folder: Path) -> Iterator[DemoRun]:
    return (run_sample(name, profile, folder) for name in task_names() for profile in PROFILES)
