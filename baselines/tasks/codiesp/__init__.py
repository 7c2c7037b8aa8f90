"""CodiEsp: ICD-10 diagnoses (D), procedures (P), and both with their evidence (X)."""

from baselines.tasks.codiesp.task import CodiEsp


def task_for(name: str) -> CodiEsp:
    return CodiEsp(name)
