from pathlib import Path

import pytest

from baselines.experiments.demo import run_sample
from baselines.experiments.hashes import files_of
from baselines.tasks.registry import PROFILES, task_names

GOLDEN = Path(__file__).parent.parent / "golden"


def test_the_demo_can_run_twice_into_one_folder(tmp_path):
    assert run_sample("brat", "official", tmp_path) == run_sample("brat", "official", tmp_path)


def contents(folder, profile):
    files = [file for run in folder.glob(f"{profile}*") for file in files_of(run)]
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("name", task_names())
def test_samples_give_the_golden_files(tmp_path, name, profile):
    run_sample(name, profile, tmp_path)
    found = contents(tmp_path / name, profile)
    assert found
    assert found == contents(GOLDEN / name, profile), "if this is meant, run scripts/golden.py"
