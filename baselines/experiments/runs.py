"""Training, predicting and scoring: on a split, or by cross-validation."""

import dataclasses
import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.experiments.hashes import short_hash
from baselines.experiments.scores import Scores, score
from baselines.records import Document
from baselines.scoring.metrics import headline
from baselines.tasks.base import Job, Prediction, ScoreOptions, Task
from baselines.tasks.layout import require
from baselines.tasks.registry import make_job


def read_training(task: Task[Any], job: Job[Any], splits: Iterable[Path]) -> list[Document]:
    """In order of id, so that the order of the splits does not matter."""
    origins: dict[str, Path] = {}
    documents = []
    for split in splits:
        for document in task.read_annotated(require(split), job):
            if document.id in origins:
                cause = f"two documents have the id {document.id!r}"
                raise InputError(f"{cause}: the other is in {origins[document.id]}", split)
            origins[document.id] = split
            documents.append(document)
    return sorted(documents, key=lambda document: document.id)


def predict(
    task: Task[Any], job: Job[Any], train: Sequence[Path], documents: Sequence[Document]
) -> Prediction:
    if task.needs_training and not (train or job.vocabularies):
        raise InputError(f"{task.name} needs --train")
    training = read_training(task, job, train)
    if train and task.needs_training and not any(document.mentions for document in training):
        raise InputError("no annotations to learn from", train[0])
    return task.predict(training, documents, job)


def assign_folds(ids: Iterable[str], folds: int, seed: int) -> dict[str, int]:
    """Folds of equal size, which depend on nothing but the ids and the seed."""
    order = sorted(ids, key=lambda id: hashlib.sha256(f"{seed}:{id}".encode()).digest())
    return {id: place % folds for place, id in enumerate(order)}


def cross_validate(
    task: Task[Any], job: Job[Any], data: Path, train: Sequence[Path], folds: int, seed: int
) -> Prediction:
    """Every document of `data`, predicted by a model that has not seen its text."""
    always = read_training(task, job, train)
    documents = task.read_annotated(require(data), job)
    if not 2 <= folds <= len(documents):
        cause = f"--folds must be from 2 to the number of documents, {len(documents)}"
        raise InputError(cause, data)
    fold_of = assign_folds((document.id for document in documents), folds, seed)
    if shared := sorted(fold_of.keys() & {document.id for document in always}):
        raise InputError(f"the document {shared[0]!r} is in both --data and --train", data)
    everything = sorted([*always, *documents], key=lambda document: document.id)
    predicted: dict[str, Document] = {}
    digests = []
    for fold in range(folds):
        held = [task.unlabelled(d) for d in documents if fold_of[d.id] == fold]
        held_texts = {document.text for document in held}
        training = [document for document in everything if document.text not in held_texts]
        prediction = task.predict(training, held, job)
        predicted |= {document.id: document for document in prediction.documents}
        digests.append(prediction.digest)
    digest = short_hash(digests) if all(digests) else ""
    return Prediction([predicted[document.id] for document in documents], digest)


def by_fold(scores: Scores, prediction: Prediction, folds: int, seed: int) -> list[float]:
    """The main metric in each fold."""
    fold_of = assign_folds((document.id for document in prediction.documents), folds, seed)
    metric: Any = next(iter(scores.evaluation.metrics.values()))
    parts = (
        {id: row for id, row in metric.documents.items() if fold_of.get(id) == fold}
        for fold in range(folds)
    )
    return [round(headline(type(metric)(part)), 6) for part in parts]


def score_prediction(
    task: Task[Any],
    job: Job[Any],
    prediction: Prediction,
    gold: Path,
    train: Sequence[Path] = (),
) -> Scores:
    """Through the native format, so that the figures are those of `baselines score`."""
    options = ScoreOptions(seen_codes=train if "seen_codes" in task.accepts else ())
    with tempfile.TemporaryDirectory() as scratch:
        task.write(prediction.documents, native := Path(scratch, "run"), job)
        scores = score(task, task.split_for(gold, job.lang), native, options)
    shipped = dataclasses.asdict(make_job(task, job.lang, job.profile).options)
    changes = {k: v for k, v in dataclasses.asdict(job.options).items() if v != shipped[k]}
    return scores.signed(
        lang=job.lang, profile=job.profile, **changes, gazetteer=prediction.digest[:12]
    )
