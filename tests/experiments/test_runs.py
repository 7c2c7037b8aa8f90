import shutil
from collections import Counter

import pytest

from baselines import InputError
from baselines.experiments.demo import SAMPLES
from baselines.experiments.runs import assign_folds, cross_validate, read_training, score_prediction
from baselines.scoring.metrics import headline
from baselines.tasks.base import Prediction
from baselines.tasks.registry import config_of, load_task, make_job, task_names

TRAIN, TEST = SAMPLES / "brat/train", SAMPLES / "brat/test"


def test_folds_are_even_and_depend_only_on_ids_and_seed():
    ids = list(map(str, range(23)))
    assert sorted(Counter(assign_folds(ids, 5, 0).values()).values()) == [4, 4, 5, 5, 5]
    assert assign_folds(ids, 5, 0) == assign_folds(ids[::-1], 5, 0) != assign_folds(ids, 5, 1)


def test_no_fold_sees_its_own_texts_or_labels(tmp_path):
    extra = shutil.copytree(TEST, tmp_path / "extra")
    for suffix in (".txt", ".ann"):
        shutil.copy(TRAIN / f"train-1{suffix}", extra / f"twin{suffix}")
    task, held = load_task("brat"), []

    def spy(training, documents, job):
        assert not {d.text for d in training} & {d.text for d in documents}
        assert not any(document.mentions for document in documents)
        assert {"test-1", "test-2", "test-3"} < {document.id for document in training}
        held.extend(document.id for document in documents)
        return Prediction(documents)

    task.predict = spy
    cross_validate(task, make_job(task), TRAIN, [extra], 3, 0)
    assert sorted(held) == [f"train-{n}" for n in range(1, 7)]


@pytest.mark.parametrize("name", task_names())
def test_every_task_cross_validates(name):
    task, demo = load_task(name), config_of(name)["demo"]
    job, split = make_job(task, demo["lang"]), SAMPLES / demo["train"]
    scores = score_prediction(task, job, cross_validate(task, job, split, [], 2, 0), split)
    assert headline(next(iter(scores.evaluation.metrics.values()))) > 0


def test_two_documents_with_one_id():
    task = load_task("brat")
    with pytest.raises(InputError, match="two documents have the id 'train-1'"):
        read_training(task, make_job(task), [TRAIN, TRAIN])
    with pytest.raises(InputError, match="in both --data and --train"):
        cross_validate(task, make_job(task), TRAIN, [TRAIN], 2, 0)
