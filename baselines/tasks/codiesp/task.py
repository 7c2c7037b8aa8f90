"""The three CodiEsp tasks tag alike, and differ in what they keep and write."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import chain
from pathlib import Path

from baselines.errors import InputError
from baselines.lexicon.entries import Entry
from baselines.records import Document, Mention
from baselines.scoring.metrics import Evaluation
from baselines.tasks.base import Prediction, ScoreOptions
from baselines.tasks.codiesp import scorer
from baselines.tasks.codiesp.files import DIAGNOSIS, PROCEDURE, TEXT_FOLDERS, read_split
from baselines.tasks.codiesp.ranking import rank_codes
from baselines.tasks.layout import read_texts
from baselines.tasks.rows import write_rows
from baselines.tasks.tagging import Tagged, TaggingJob, TaggingTask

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

    def tag(
        self,
        training: Sequence[Document],
        vocabulary: list[Entry],
        texts: Sequence[str],
        job: TaggingJob,
    ) -> Tagged:
        """Diagnoses and procedures are annotated differently, so each learns its own scores."""
        if job.vocabularies and not any(entry.codes for entry in vocabulary):
            raise InputError(f"{self.name} needs terms with codes", job.vocabularies[0])
        vocabulary = list(map(_in_lower_case, vocabulary))
        if job.options.calibrate == "off":
            return super().tag(training, vocabulary, texts, job)
        runs = []
        for label in _LABELS[self.subtask]:
            own = [
                d._replace(mentions=[m for m in d.mentions if m.label == label]) for d in training
            ]
            terms = [e for e in vocabulary if e.codes and _label_by_shape(e.codes[0]) == label]
            runs.append(super().tag(own, terms, texts, job))
        found, digests = zip(*runs, strict=True)
        merged = (
            sorted(chain(*parts), key=lambda m: m.spans) for parts in zip(*found, strict=True)
        )
        return merged, sha256("".join(digests).encode()).hexdigest()

    def _by_label(self, mention: Mention, known: Mapping[str, str]) -> Iterator[Mention]:
        """A term may have both kinds of code, so each kind gets a mention of its own."""
        codes, scores = mention.codes, mention.code_scores
        labels = [known.get(code) or _label_by_shape(code) for code in codes]
        for label in _LABELS[self.subtask]:
            if places := [at for at, other in enumerate(labels) if other == label]:
                yield mention._replace(
                    label=label,
                    codes=tuple(codes[at] for at in places),
                    code_scores=scores and tuple(scores[at] for at in places),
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


def _in_lower_case(entry: Entry) -> Entry:
    """The code lists have capitals, and the training files do not."""
    codes = tuple(map(str.lower, entry.codes))
    return entry if codes == entry.codes else entry._replace(codes=codes)


def _label_by_shape(code: str) -> str:
    """A diagnosis has three characters before any dot; a procedure has four to seven."""
    return DIAGNOSIS if len(code.partition(".")[0]) == 3 else PROCEDURE
