"""What the tasks that look up terms have in common."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Literal

from baselines.errors import InputError
from baselines.lexicon.entries import Entry, term_of
from baselines.records import Document, Mention
from baselines.settings import Settings
from baselines.tasks.base import Job, Prediction, Task


@dataclasses.dataclass(frozen=True)
class TaggingOptions(Settings):
    recipe: Literal["engine", "organisers"] = "engine"
    label: str = ""
    """If set, the label of every mention."""
    lists: tuple[str, ...] = ()
    """Shipped lists that are always added to `--vocab`."""

    @property
    def settings(self) -> Settings:
        return Settings(**{f.name: getattr(self, f.name) for f in dataclasses.fields(Settings)})


TaggingJob = Job[TaggingOptions]
Tagged = tuple[Iterator[list[Mention]], str]
"""Each text's mentions, and the hash of the gazetteer."""


class TaggingTask(Task[TaggingOptions]):
    options_type = TaggingOptions
    accepts = frozenset({"vocabularies"})

    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: TaggingJob
    ) -> Prediction:
        texts = [document.text for document in documents]
        found, digest = self.tag(training, _read_vocabularies(job), texts, job)
        if label := job.options.label:
            found = ([m._replace(label=label) for m in mentions] for mentions in found)
        pairs = zip(documents, found, strict=True)
        return Prediction([Document(d.id, d.text, mentions) for d, mentions in pairs], digest)

    def tag(
        self,
        training: Sequence[Document],
        vocabulary: list[Entry],
        texts: Sequence[str],
        job: TaggingJob,
    ) -> Tagged:
        # The engine loads here, so that scoring does not wait for it.
        options = job.options
        if options.recipe == "organisers":
            from baselines.matching.organisers import OrganisersLookup

            _refuse_engine_settings(options.settings)
            rows = [(term_of(m, d.text), m.label, m.codes) for d in training for m in d.mentions]
            rows += [(entry.term, entry.label, entry.codes) for entry in vocabulary]
            lookup = OrganisersLookup(rows, job.lang)
            return lookup.tag_many(texts), lookup.digest

        from baselines.lexicon.storage import digest
        from baselines.tagger import Tagger
        from baselines.training.learn import train

        gazetteer = train(training, vocabulary, job.lang, options.settings)
        return Tagger(gazetteer).tag_many(texts), digest(gazetteer)


def _read_vocabularies(job: TaggingJob) -> list[Entry]:
    options = job.options
    vocabulary: list[Entry] = []
    for name in dict.fromkeys((*options.lists, *job.vocabularies)):
        from baselines.lexicon.sources import read_vocabulary

        vocabulary += read_vocabulary(name, job.lang)
    if options.label:
        vocabulary = [entry._replace(label=options.label) for entry in vocabulary]
    return vocabulary


def _refuse_engine_settings(settings: Settings) -> None:
    plain = dataclasses.asdict(Settings())
    if changed := [
        key for key, value in dataclasses.asdict(settings).items() if value != plain[key]
    ]:
        raise InputError(f"the official look-up has no {changed[0]!r}: use --profile tuned")
