"""ShARe/CLEF eHealth 2014 task 2 and SemEval-2015 task 14: the attributes of disorders."""

from baselines.tasks.share.task import Share


def task_for(name: str) -> Share:
    return Share(name)
