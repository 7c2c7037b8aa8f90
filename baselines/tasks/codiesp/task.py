"""The three CodiEsp tasks tag alike, and differ in what they keep and write."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from baselines.records import Document, Mention
from baselines.scoring.metrics import Evaluation
from baselines.tasks.base import Prediction, ScoreOptions
from baselines.tasks.codiesp import scorer
from baselines.tasks.codiesp.files import DIAGNOSIS, PROCEDURE, TEXT_FOLDERS, read_split
from baselines.tasks.codiesp.tuned import rank_codes
from baselines.tasks.layout import read_texts
from baselines.tasks.rows import write_rows
from baselines.tasks.tagging import TaggingJob, TaggingTask

_LABELS = {"D": (DIAGNOSIS,), "P": (PROCEDURE,), "X": (DIAGNOSIS, PROCEDURE)}


class CodiEsp(TaggingTask):
    suffix = ".tsv"

    def __init__(self, name: str):
        super().__init__(name)
        self.subtask = name[-1].upper()
        self.accepts |= {"valid_codes", "documents"}
        if self.subtask != "X":
            self.accepts |= {"seen_codes"}

    def read_input(self, path: Path, job: TaggingJob) -> list[Document]:
        return read_texts(path, TEXT_FOLDERS)

    def read_annotated(self, path: Path, job: TaggingJob) -> list[Document]:
        return read_split(path)

    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: TaggingJob
    ) -> Prediction:
        tagged, digest = super().predict(training, documents, job)
        known = {code: m.label for d in training for m in d.mentions for code in m.codes}
        kept = [[part for m in d.mentions for part in self._by_label(m, known)] for d in tagged]
        pairs = zip(tagged, kept, strict=True)
        return Prediction([d._replace(mentions=mentions) for d, mentions in pairs], digest)

    def _by_label(self, mention: Mention, known: Mapping[str, str]) -> Iterator[Mention]:
        """A term may have both kinds of code, so each kind gets a mention of its own."""
        codes = [code.lower() for code in mention.codes]
        labels = [known.get(code) or _label_by_shape(code) for code in codes]
        for label in _LABELS[self.subtask]:
            if places := [at for at, other in enumerate(labels) if other == label]:
                yield mention._replace(
                    label=label,
                    codes=tuple(codes[at] for at in places),
                    code_scores=mention.code_scores
                    and tuple(mention.code_scores[i] for i in places),
                )

    def write(self, documents: Sequence[Document], out: Path, job: TaggingJob) -> None:
        if self.subtask == "X":
            rows = (
                (d.id, f"{m.start} {m.end}", m.label, code)
                for d in documents
                for m in d.mentions
                for code in m.codes
            )
            write_rows(dict.fromkeys(rows), out, quoted=True)
        else:
            ranked = ((d.id, code) for d in documents for code in rank_codes(d.mentions))
            write_rows(ranked, out, quoted=True)

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        return scorer.score(self.subtask, gold, predicted, options)


def _label_by_shape(code: str) -> str:
    """A diagnosis has three characters before any dot; a procedure has four to seven."""
    return DIAGNOSIS if len(code.partition(".")[0]) == 3 else PROCEDURE
