import json
import shutil

import pytest

from baselines import InputError
from baselines.experiments.demo import SAMPLES
from baselines.experiments.hashes import content_hash
from baselines.experiments.plan import Planner
from baselines.experiments.reproduction import Request, reproduce
from baselines.experiments.verification import verify

RUN = "predictions/codiesp-d-es-test-official.tsv"


def quiet(_):
    pass


def plan(root, task, *files):
    for name in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    runs = Planner(root, None).runs([task])
    return [(run.profile, [s.name for s in run.train], run.data.name, run.folds) for run in runs]


def test_codiesp_trains_on_its_own_splits_only(tmp_path):
    files = ["v4/train/trainX.tsv", "v4/dev/devX.tsv", "distemist_train/tsv/a.tsv", "v4/test/a.txt"]
    assert plan(tmp_path, "codiesp-x", *files) == [
        (profile, ["train"], "dev", 0) for profile in ("official", "tuned")
    ]
    assert plan(tmp_path, "codiesp-x", "v4/test/testX.tsv") == [
        (profile, ["train", "dev"], "test", 0) for profile in ("official", "tuned")
    ]


def test_multicardioner_official_never_trains_on_dev(tmp_path):
    train, dev, test = "distemist_train", "cardioccc_dev", "cardioccc_test"
    assert plan(tmp_path, "cardiodis", f"{train}/tsv/a.tsv") == [
        (profile, [], train, 5) for profile in ("official", "tuned")
    ]
    assert plan(tmp_path, "cardiodis", f"{dev}/tsv/a.tsv") == [
        ("official", [train], dev, 0),
        ("tuned", [train], dev, 5),
    ]
    assert plan(tmp_path, "cardiodis", f"{test}/tsv/a.tsv") == [
        ("official", [train], test, 0),
        ("tuned", [train, dev], test, 0),
    ]


def test_a_test_file_without_links_is_no_test_set(tmp_path):
    shutil.copytree(SAMPLES / "clinkart", tmp_path / "it")
    assert plan(tmp_path, "clinkart")[0] == ("official", ["training.txt"], "test.txt", 0)
    (tmp_path / "it/test.txt").write_text("1|t|Hb 9\n")
    assert plan(tmp_path, "clinkart")[0] == ("official", [], "training.txt", 5)


def test_background_texts_do_not_count_against_codiesp(tmp_path):
    data = shutil.copytree(SAMPLES / "codiesp", tmp_path / "data")
    request = Request(data, None, ["codiesp-x"])
    alone = reproduce(request, tmp_path / "alone", 1, quiet)
    shutil.copy(data / "train/text_files/train-1.txt", data / "test/text_files/background.txt")
    assert reproduce(request, tmp_path / "mixed", 1, quiet) == alone


def test_two_copies_of_a_corpus_are_refused(tmp_path):
    with pytest.raises(InputError, match="found twice"):
        plan(tmp_path, "codiesp-x", "a/train/trainX.tsv", "b/train/trainX.tsv")


def test_links_are_followed_and_are_not_copies(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).symlink_to(SAMPLES / "codiesp")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert plan(tmp_path, "codiesp-x")[0] == ("official", ["train"], "test", 0)


@pytest.fixture
def reproduced(tmp_path):
    for corpus in ("codiesp", "diann"):
        shutil.copytree(SAMPLES / corpus, tmp_path / "data" / corpus)
    shutil.rmtree(tmp_path / "data/diann/English_Test")
    reproduce(Request(tmp_path / "data", None, ["codiesp-d", "diann"]), tmp_path / "out", 1, quiet)
    return tmp_path / "out"


def test_results_say_what_they_are(reproduced):
    found = json.loads((reproduced / "results.json").read_text())
    assert {(r["task"], r["split"], bool(r["published_best"])) for r in found["results"]} == {
        ("codiesp-d", "test", True),
        ("diann", "train", False),
    }
    assert "diann (es): no Spanish_Training that holds Annotated" in found["skipped"]
    assert (reproduced / "predictions/codiesp-d-es-test-tuned-ranked.tsv").is_file()
    page = (reproduced / "results.md").read_text()
    assert "train, 5-fold cross-validation" in page
    assert str(reproduced.parent) not in page + json.dumps(found)


def test_the_number_of_jobs_changes_no_byte(reproduced):
    request = Request(reproduced.with_name("data"), None, ["codiesp-d", "diann"])
    reproduce(request, again := reproduced.with_name("again"), 2, quiet)
    assert content_hash(again) == content_hash(reproduced)


def test_verify_passes_wherever_the_data_is(reproduced):
    moved = reproduced.with_name("data").rename(reproduced.with_name("moved"))
    assert list(verify(reproduced, moved, None, 1, quiet)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (RUN, b"r50.9", b"r50.8", f"{RUN}, line 2: differs"),
        ("../data/codiesp/test/text_files/test-1.txt", b"58", b"59", "test-1.txt: changed"),
        ("../data/codiesp/test/text_files/test-1.txt", b"fiebre", b"liebre", f"{RUN}, line 2"),
        ("results.md", b"| es |", b"| en |", "results.md, line"),
        ("manifest.json", b'"fn": ', b'"fn": 1', "manifest.json's scores"),
    ],
)
def test_verify_says_where_a_byte_changed(reproduced, name, old, new, message):
    file = reproduced / name
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    assert message in "\n".join(verify(reproduced, None, None, 1, quiet))


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format'])
def test_a_damaged_manifest(tmp_path, text):
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(InputError, match="damaged manifest"):
        list(verify(tmp_path, None, None, 1, quiet))
