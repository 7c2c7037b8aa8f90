"""DIANN: disabilities, and their negation, in biomedical abstracts."""

from baselines.tasks.diann.task import Diann


def task_for(name: str) -> Diann:
    return Diann(name)
