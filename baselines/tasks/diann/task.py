"""Reading, tagging and writing DIANN's abstracts."""

from collections.abc import Sequence
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.files import read_utf8, replacing_folder
from baselines.records import Document, Mention
from baselines.scoring.metrics import Evaluation
from baselines.tasks.base import Prediction, ScoreOptions
from baselines.tasks.diann import scorer
from baselines.tasks.diann.markup import TAG, Markup, line_of, parse, render, taggable
from baselines.tasks.layout import read_texts, text_files
from baselines.tasks.tagging import TaggingJob, TaggingTask

LABEL = "DISABILITY"


class Diann(TaggingTask):
    accepts = TaggingTask.accepts | {"core_terms"}

    def read_input(self, path: Path, job: TaggingJob) -> list[Document]:
        return read_texts(path, ["Raw"], _read_raw)

    def read_annotated(self, path: Path, job: TaggingJob) -> list[Document]:
        return [
            Document(id, text, [Mention(start, end, text[start:end], LABEL) for start, end in dis])
            for id, (text, dis, _, _) in _read_gold(path).items()
        ]

    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: TaggingJob
    ) -> Prediction:
        tagged, digest = super().predict(training, documents, job)
        return Prediction([d._replace(mentions=taggable(d.mentions)) for d in tagged], digest)

    def write(self, documents: Sequence[Document], out: Path, job: TaggingJob) -> None:
        from baselines.tasks.diann.negation import find_scopes

        with replacing_folder(out) as folder:
            for id, text, found, _ in documents:
                mentions = taggable(found)
                scopes = find_scopes(text, mentions, job.lang) if mentions else []
                markup = Markup(
                    text,
                    dis=[(mention.start, mention.end) for mention in mentions],
                    scp=[scope.span for scope in scopes],
                    neg=[scope.cue for scope in scopes],
                )
                (folder / f"{id}.txt").write_bytes(render(markup).encode())

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        return scorer.score(_read_gold(gold), _read_tagged(predicted), options.core_terms)


def _read_raw(file: Path) -> str:
    text = read_utf8(file)
    if tag := TAG.search(text):
        cause = f"the text already has a {tag[0]} tag: give the Raw folder"
        raise InputError(cause, file, line_of(text, tag.start()))
    return text


def _read_tagged(path: Path) -> dict[str, Markup]:
    return {id: parse(read_utf8(f), f) for id, f in text_files(path, ["Annotated"]).items()}


def _read_gold(path: Path) -> dict[str, Markup]:
    gold = _read_tagged(path)
    if not any(markup.dis for markup in gold.values()):
        raise InputError("no <dis> tag in any file: give the Annotated folder or its split", path)
    return gold
