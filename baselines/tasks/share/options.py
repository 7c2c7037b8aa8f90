"""The switches of the `share` task."""

from dataclasses import dataclass
from typing import Literal

from baselines.settings import Options
from baselines.tasks.base import Job

LABEL = "DISORDER"


@dataclass(frozen=True)
class ShareOptions(Options):
    rules: bool = True
    """Off, every attribute keeps its default."""
    shipped_cues: bool = True
    learn: bool = True
    """Whether `--train` adds cues and revises them."""
    variant: Literal["templates", "clef", "semeval"] = "templates"
    """The fields to write: as in the templates, CLEF's 22 or SemEval's 19."""


ShareJob = Job[ShareOptions]
