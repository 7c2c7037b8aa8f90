"""Trained taggers on real texts, cut in awkward places."""

import pytest

from baselines import Tagger
from baselines.formats.brat import read_folder
from baselines.lexicon import storage
from baselines.lexicon.sources import read_vocabulary
from baselines.tasks.registry import load_task, make_job
from baselines.training.learn import default_settings, train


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


def test_a_text_whose_spans_are_all_hopeless_has_no_mentions(data):
    documents = read_folder(data / "corpora/multicardioner/track1/cardioccc_dev/brat")
    tagger = Tagger(train(documents[:100], [], "es", default_settings()))
    results = [tagger.tag(word) for word in sorted(set(documents[-1].text.split()))]
    assert 0 < sum(map(bool, results)) < len(results) / 2
