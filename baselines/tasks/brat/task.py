"""Training on one brat folder, and pre-annotating another."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from baselines.formats.corrections import read_corrected
from baselines.formats.notes import read_text
from baselines.records import Document
from baselines.scoring.metrics import Counts, Evaluation, Metric
from baselines.scoring.notes import note
from baselines.scoring.spans import Item, Items, span_mistakes
from baselines.tasks.base import ScoreOptions
from baselines.tasks.layout import files_in, read_texts, require
from baselines.tasks.tagging import TaggingJob, TaggingTask

_SUBFOLDER = "brat"


class Brat(TaggingTask):
    export_format = "brat"

    def read_input(self, path: Path, job: TaggingJob) -> list[Document]:
        return read_texts(path, [_SUBFOLDER], read_text, nested=True)

    def read_annotated(self, path: Path, job: TaggingJob) -> list[Document]:
        """Pre-annotated files that nobody has touched are left out."""
        corrected = read_corrected(_folder(path))
        for message in corrected.messages:
            print(message, file=sys.stderr)
        return corrected.documents

    def write(self, documents: Sequence[Document], out: Path, job: TaggingJob) -> None:
        from baselines.formats.exports import export

        export(documents, self.export_format, out, lang=job.lang, force=False)

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        truth, run = _read(gold), _read(predicted)
        texts = {document.id: document.text for document in truth}
        wanted, given = _items(truth), _items(d for d in run if d.id in texts)
        metrics: dict[str, Metric] = {"mentions": Counts.of_sets(wanted, given)}
        labels = {
            item.label for side in (wanted, given) for found in side.values() for item in found
        }
        for label in sorted(labels) if len(labels) > 1 else ():
            metrics[f"label:{label}"] = Counts.of_sets(_only(wanted, label), _only(given, label))
        changed = (d.id for d in run if not d.text.endswith(texts.get(d.id, "").lstrip("\ufeff")))
        notes = [
            *note("unknown documents, ignored", (d.id for d in run if d.id not in texts)),
            *note("missing documents, counted as misses", sorted(wanted.keys() - given.keys())),
            *note("documents whose text differs from the gold's", changed),
        ]
        return Evaluation(metrics, notes, span_mistakes(wanted, given))


def _folder(path: Path) -> Path:
    inner = require(path) / _SUBFOLDER
    return inner if files_in(inner, ".ann") else path


def _read(path: Path) -> list[Document]:
    return read_corrected(_folder(path), finished=["*"]).documents


def _items(documents: Iterable[Document]) -> Items:
    """Offsets are taken from after any BOM, which pre-annotated copies do not have."""
    items = {}
    for id, text, mentions, _ in documents:
        bom = text.startswith("\ufeff")
        items[id] = {
            Item(
                m.start - bom,
                m.end - bom,
                m.text,
                m.label,
                tuple((a - bom, b - bom) for a, b in m.fragments),
            )
            for m in mentions
        }
    return items


def _only(items: Items, label: str) -> Items:
    return {id: {item for item in found if item.label == label} for id, found in items.items()}
