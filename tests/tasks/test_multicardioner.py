import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baselines import Document, InputError, Mention
from baselines.experiments.demo import SAMPLES
from baselines.experiments.runs import predict, score_prediction
from baselines.tasks.base import ScoreOptions
from baselines.tasks.multicardioner.files import HEADER, read_table, write_table
from baselines.tasks.registry import load_task, make_job

HEAD = "\t".join(HEADER) + "\n"


def test_reference_score(data):
    gold = data / "corpora/multicardioner/track2/cardioccc_dev/es"
    found = load_task("multidrug").score(gold, data / "reference/multidrug-es.tsv", ScoreOptions())
    figures = [round(value, 4) for value in found.metrics["mentions"].values.values()]
    assert figures == [0.7561, 0.7067, 0.7305]


@pytest.mark.parametrize(
    ("name", "lang", "train", "f1"),
    [
        ("cardiodis", "es", "track1/distemist_train", 0.41),
        ("multidrug", "es", "track2/drugtemist_train", 0.67),
        ("multidrug", "en", "track2/drugtemist_train", 0.57),
        ("multidrug", "it", "track2/drugtemist_train", 0.58),
    ],
)
def test_official_profile(data, name, lang, train, f1):
    task, train = load_task(name), data / "corpora/multicardioner" / train
    job, dev = make_job(task, lang, "official"), train.with_name("cardioccc_dev")
    prediction = predict(task, job, [train], task.read_input(dev, job))
    metrics = score_prediction(task, job, prediction, dev).evaluation.metrics
    assert metrics["mentions"].values["f1"] == pytest.approx(f1, abs=0.02)


def test_masked_names_repeats_and_documents_without_gold(tmp_path):
    gold, run, names = (tmp_path / name for name in ("gold", "run", "names"))
    gold.write_text(HEAD + "real\tFARMACO\t0\t2\tNA\n")
    run.write_text(HEAD + "mask\tFARMACO\t0\t2\tNA\n" * 2 + "other\tFARMACO\t0\t2\tNA\n")
    names.write_text("real\tmask\n")
    task = load_task("multidrug")
    assert task.score(gold, run, ScoreOptions()).metrics["mentions"].totals == (0, 0, 1)
    found = task.score(gold, run, ScoreOptions(name_map=names))
    assert found.metrics["mentions"].totals == (1, 0, 0)
    assert [note.rpartition(": ")[2] for note in found.notes] == ["other", "3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n\tFARMACO\t0\t2\tNA\n", "line 1: expected a tab-separated header"),
        (HEAD + "n\tFARMACO\t0\t2\n", "line 2: expected 5"),
        (HEAD + 'n\tF\t0\t2\t"a\nb"\nn\tF\tx\t2\tNA\n', "line 4: expected a start"),
        (HEAD + 'n\tFARMACO\t0\t2\t"NA\n', "line 2: an unclosed"),
    ],
)
def test_malformed_tables(tmp_path, text, message):
    (tmp_path / "run").write_text(text)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "run")


def test_a_text_that_does_not_fit_its_offsets_is_named(tmp_path):
    (run := tmp_path / "run").write_text(HEAD + "test-1\tX\t0\t5\tMujer\ntest-1\tX\t1\t6\tMujer\n")
    gold = SAMPLES / "multicardioner/track1/cardioccc_test"
    assert load_task("cardiodis").score(gold, run, ScoreOptions()).notes == [
        "labels that the gold lacks (1): X",
        "lines whose text is not the one at their offsets (1): 3",
    ]


def test_a_split_reads_alike_from_its_table_and_from_brat(tmp_path):
    task, sample = load_task("cardiodis"), SAMPLES / "multicardioner/track1/distemist_train"
    shutil.copytree(sample, tmp_path / "split", ignore=shutil.ignore_patterns("*.ann"))
    job = make_job(task)
    assert task.read_annotated(tmp_path / "split", job) == task.read_annotated(sample, job)


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from('aÑ€😀 \t\n\r"\\=,\u2028'), min_size=1).filter(str.strip))
def test_tables_read_back_equal_here_and_in_pandas(tmp_path_factory, text):
    out = tmp_path_factory.getbasetemp() / "multicardioner.tsv"
    write_table([Document("n", text, [Mention(0, len(text), text, "X")])], out)
    assert [row.item[:4] for row in read_table(out)] == [(0, len(text), text, "X")]
    assert pd.read_csv(out, sep="\t", dtype=str)["text"].tolist() == [text]
