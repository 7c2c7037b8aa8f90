"""From reports, with or without their mentions, to mentions with attributes."""

import hashlib
from collections.abc import Sequence

import orjson

from baselines.context.cues import load_cues
from baselines.context.documents import with_context
from baselines.context.engine import Context
from baselines.errors import InputError
from baselines.lexicon.entries import Entry
from baselines.lexicon.sources import read_vocabulary
from baselines.records import Document
from baselines.resources import shipped_words
from baselines.settings import Settings
from baselines.tasks.base import Prediction
from baselines.tasks.share.learning import learn
from baselines.tasks.share.locations import Locations
from baselines.tasks.share.options import LABEL, ShareJob


def predict(
    training: Sequence[Document], documents: Sequence[Document], job: ShareJob, *, find: bool
) -> Prediction:
    """With `find`, the mentions are looked up first."""
    if job.cues and not job.options.rules:
        raise InputError("--cues needs the rules: use --profile tuned")
    vocabulary = [e for name in job.vocabularies for e in read_vocabulary(name, job.lang, LABEL)]
    locations = Locations(training, vocabulary, job.lang)
    model: list[object] = []
    if find:
        disorders = locations.without(vocabulary, shipped_words("anatomy", job.lang))
        documents, gazetteer = _find_mentions(training, disorders, documents, job)
        model.append(gazetteer)
    if job.options.rules:
        context = Context(load_cues(job.lang, job.cues, job.options.shipped_cues), job.lang)
        if training and job.options.learn:
            context = learn(context, training)
        documents = list(map(locations.coded, with_context(context, documents)))
        model += [context.layers, context.doctimes, locations.cuis]
    described = orjson.dumps(model, default=list, option=orjson.OPT_SORT_KEYS)
    return Prediction(list(documents), hashlib.sha256(described).hexdigest() if model else "")


def _find_mentions(
    training: Sequence[Document],
    vocabulary: Sequence[Entry],
    documents: Sequence[Document],
    job: ShareJob,
) -> tuple[list[Document], str]:
    from baselines.lexicon.storage import digest
    from baselines.tagger import Tagger
    from baselines.training.learn import default_settings, train

    if not (vocabulary or any(document.mentions for document in training)):
        raise InputError("share needs --templates, or else --train or --vocab to find mentions")
    settings = default_settings() if training and job.options.rules else Settings()
    gazetteer = train(training, vocabulary, job.lang, settings)
    found = Tagger(gazetteer).tag_many(document.text for document in documents)
    tagged = [d._replace(mentions=mentions) for d, mentions in zip(documents, found, strict=True)]
    return tagged, digest(gazetteer)
