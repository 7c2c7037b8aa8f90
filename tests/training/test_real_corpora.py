"""A text's mentions depend neither on its batch nor on whether the gazetteer was saved."""

import pytest

from baselines import Tagger
from baselines.lexicon import storage
from baselines.lexicon.sources import read_vocabulary
from baselines.tasks.registry import load_task, make_job
from baselines.training.learn import train


@pytest.mark.parametrize(
    ("name", "lang", "split"),
    [
        ("codiesp-d", "es", "codiesp/dev"),
        ("cardiodis", "es", "multicardioner/track1/cardioccc_dev"),
        ("multidrug", "it", "multicardioner/track2/cardioccc_dev/it"),
        ("diann", "en", "diann/English/English_Training"),
    ],
)
def test_batches_and_saving_change_nothing(data, tmp_path, name, lang, split):
    task = load_task(name)
    job = make_job(task, lang)
    documents = task.read_annotated(data / "corpora" / split, job)
    vocabulary = [entry for name in job.options.lists for entry in read_vocabulary(name, lang)]
    gazetteer = train(documents[:120], vocabulary, lang, job.options.settings)
    storage.save(gazetteer, tmp_path / "saved")
    # Cutting texts short puts mentions and punctuation at their edges.
    texts = [
        d.text[m.start - n % 3 :][:400] for n, d in enumerate(documents) for m in d.mentions[:1]
    ]
    texts += [
        d.text[: m.end + n % 3] for n, d in enumerate(documents[120:]) for m in d.mentions[:1]
    ]
    together = list(Tagger(gazetteer, context=True).tag_many(texts))
    assert sum(map(len, together)) > len(texts)
    assert together == list(map(Tagger.load(tmp_path / "saved", context=True).tag, texts))
