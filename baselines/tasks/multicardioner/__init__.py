"""MultiCardioNER: diseases (CardioDis) and drugs (MultiDrug) in cardiology cases."""

from baselines.tasks.multicardioner.task import MultiCardioNer


def task_for(name: str) -> MultiCardioNer:
    return MultiCardioNer(name)
