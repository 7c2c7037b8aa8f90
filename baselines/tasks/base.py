"""What every task provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple, TypeVar

from baselines.records import Document
from baselines.scoring.metrics import Evaluation
from baselines.settings import Options

TaskOptions = TypeVar("TaskOptions", bound=Options)


@dataclass(frozen=True)
class Job(Generic[TaskOptions]):
    """What the user chose for one run."""

    lang: str
    profile: str
    options: TaskOptions
    """The profile's table in the config, with the command line's changes."""
    vocabularies: Sequence[str] = ()
    """Paths, or names of shipped lists."""
    templates: Path | None = None
    tokens: Path | None = None
    cues: Sequence[Path] = ()


@dataclass(frozen=True)
class ScoreOptions:
    valid_codes: Sequence[Path] = ()
    name_map: Path | None = None
    core_terms: Path | None = None
    documents: Path | None = None
    seen_codes: Sequence[Path] = ()
    """Training splits, for scores on the codes that they hold."""


class Prediction(NamedTuple):
    documents: list[Document]
    digest: str = ""
    """The hash of the gazetteer or model behind them."""


class Task(ABC, Generic[TaskOptions]):
    """One instance serves one run, so it may remember what it read, such as tokens or templates."""

    options_type: type[TaskOptions]
    needs_training: ClassVar[bool] = True
    suffix = ""
    """Of the native output, if that is one file."""
    export_format = ""
    """Set if the native output is one of `formats.exports`, whose safeguards then apply."""
    accepts: frozenset[str] = frozenset()
    """The optional fields of `Job` and `ScoreOptions` that the task uses. Others are refused."""

    def __init__(self, name: str):
        self.name = name

    def split_for(self, path: Path, lang: str) -> Path:
        """The part of a split that is in the language, where a split may hold several."""
        return path

    @abstractmethod
    def read_input(self, path: Path, job: Job[TaskOptions]) -> list[Document]:
        """The texts at `path`, sorted by id or in file order, and never the labels beside them."""

    @abstractmethod
    def read_annotated(self, path: Path, job: Job[TaskOptions]) -> list[Document]:
        """A split as the organisers ship it, with its gold mentions."""

    def unlabelled(self, document: Document) -> Document:
        """An annotated document as `read_input` would give it, for cross-validation."""
        return Document(document.id, document.text)

    @abstractmethod
    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: Job[TaskOptions]
    ) -> Prediction: ...

    @abstractmethod
    def write(self, documents: Sequence[Document], out: Path, job: Job[TaskOptions]) -> None:
        """Write the native file or folder, whole or not at all."""

    @abstractmethod
    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        """`gold` is the native gold file or folder, or the split that holds it."""
