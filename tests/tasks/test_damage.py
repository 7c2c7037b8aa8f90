"""Whatever happens to a task's files, reading them gives a result or an InputError."""

import random
import shutil

import pytest

from baselines import InputError
from baselines.experiments.demo import SAMPLES, run_sample
from baselines.experiments.hashes import files_of
from baselines.tasks.base import ScoreOptions
from baselines.tasks.registry import config_of, load_task, make_job, task_names

JUNK = [b"", b"\t", b"\n", b"\r", b"\0", b"\xff", b'"', b";", b"-", b"|", b" ", b"<dis>", b"</scp>"]
JUNK += [b"9" * 5000, "²".encode(), b"\xef\xbb\xbf"]


def damaged(data, chance):
    start = chance.randint(0, len(data))
    return data[:start] + chance.choice(JUNK) + data[start + chance.choice([0, 1, 8, len(data)]) :]


@pytest.mark.parametrize("name", task_names())
def test_damage_never_shows_a_traceback(tmp_path, name):
    demo, chance, refusals = config_of(name)["demo"], random.Random(0), 0
    run_sample(name, "official", tmp_path / "out")
    run = next((tmp_path / "out" / name).glob("official*"))
    gold = SAMPLES / demo["gold"]
    gold = (shutil.copytree if gold.is_dir() else shutil.copyfile)(gold, tmp_path / "split")
    for _ in range(200):
        file = chance.choice(files_of(chance.choice([gold, run])))
        file.write_bytes(damaged(whole := file.read_bytes(), chance))
        task = load_task(name)
        try:
            task.score(gold, run, ScoreOptions())
            for _, text, mentions, _ in task.read_annotated(gold, make_job(task, demo["lang"])):
                assert all(text[m.start : m.end] == m.text for m in mentions)
        except InputError:
            refusals += 1
        file.write_bytes(whole)
    assert 0 < refusals < 200
