import pytest

from baselines import InputError
from baselines.experiments.demo import SAMPLES
from baselines.resources import CONFIGS
from baselines.tasks.registry import config_of, load_task, make_job, read_annotations, task_names


@pytest.mark.parametrize("name", task_names())
def test_every_native_layout_is_recognised(name):
    task, demo = load_task(name), config_of(name)["demo"]
    found = read_annotations(SAMPLES / demo["train"], demo["lang"])
    assert any(document.mentions for document in found)
    assert found == task.read_annotated(SAMPLES / demo["train"], make_job(task, demo["lang"]))


def test_plain_texts_are_not_annotations():
    with pytest.raises(InputError, match="no annotations here"):
        read_annotations(SAMPLES / "codiesp/train/text_files", "es")


@pytest.mark.parametrize("name", task_names())
def test_a_copy_of_the_shipped_config_changes_nothing(name):
    task = load_task(name)
    assert make_job(task, config=CONFIGS / f"{name}.toml") == make_job(task)


def test_later_layers_win(tmp_path):
    config, task = tmp_path / "mine.toml", load_task("diann")
    config.write_text("min_score = 0.11\n[tuned]\nmin_score = 0.22\n[tuned.es]\nmin_score = 0.33\n")
    jobs = [
        make_job(task, "es", "official", config=config),
        make_job(task, "en", config=config),
        make_job(task, "es", config=config),
        make_job(task, "es", config=config, changes={"min_score": 0.44}),
    ]
    assert [job.options.min_score for job in jobs] == [0.11, 0.22, 0.33, 0.44]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_scor = 0.1", "did you mean 'min_score'"),
        ("[official]\nmin_scor = 0.1", "did you mean 'min_score'"),
        ("[tuned.es]\nmin_score = 7", "from 0 to 1"),
        ("[tuend]\nmin_score = 0.1", "unknown setting 'tuend'"),
        ("[tuned.it]\nmin_score = 0.1", "no language 'it'"),
        ('package = "codiesp"', "cannot be changed"),
    ],
)
def test_slips_in_a_config_are_errors(tmp_path, text, message):
    (config := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        make_job(load_task("diann"), config=config)
