"""Anyone's own corpus, as a brat folder."""

from baselines.tasks.brat.task import Brat


def task_for(name: str) -> Brat:
    return Brat(name)
