"""The task commands, as whole processes."""

import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from baselines.cli import COMMANDS
from baselines.experiments.demo import SAMPLES
from baselines.experiments.hashes import content_hash

CODIESP = "run codiesp-x --train codiesp/train --input codiesp/test --profile official"
DIANN = "run diann --train diann/English_Training --input diann/English_Test --profile official"
BRAT = "run brat --train brat/train --input brat/test --profile official"


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, folder := tmp_path / "samples"))
    return folder


def baselines(arguments, before="", **options):
    program = f"{before}\nfrom baselines.launch import main\nmain()"
    command = [sys.executable, "-B", "-c", program, *arguments.split()]
    options = {"stdout": subprocess.PIPE, **options}
    return subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8", check=False, **options)


def refusal(arguments, **options):
    done = baselines(arguments, **options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_every_command_has_an_example():
    assert all(f"baselines {command.__name__}" in command.__doc__ for command in COMMANDS)


def test_run_scores_as_score_does_and_signs_more():
    ran = json.loads(baselines(f"{CODIESP} --out x.tsv --gold codiesp/test --json").stdout)
    scored = json.loads(baselines("score codiesp-x --gold codiesp/test --pred x.tsv --json").stdout)
    assert ran["metrics"] == scored["metrics"]
    assert ran["signature"].startswith(f"{scored['signature']}|lang:es|profile:official|gazetteer:")


def test_the_official_run_loads_no_heavy_library():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    modules = set(baselines(f"{CODIESP} --out x.tsv", report).stdout.split())
    assert "ahocorasick" in modules
    assert not modules & {"spacy", "pandas", "scipy", "rich", "bs4"}


def test_labels_beside_the_input_are_not_read(samples):
    (samples / "codiesp/test/testX.tsv").write_bytes(b"\xff broken")
    assert baselines(f"{CODIESP} --out x.tsv").returncode == 0


def test_errors_name_the_entry_while_the_run_is_ours(samples):
    def false_mention():
        done = baselines("score codiesp-x --gold codiesp/test --pred x.tsv --errors --json")
        return json.loads(done.stdout)["errors"][0]

    baselines(f"{CODIESP} --out x.tsv")
    assert "Niega [vómitos]" in false_mention()["context"]
    assert false_mention()["term"] == "vómitos"
    with (samples / "x.tsv").open("a") as file:
        file.write("\n")
    assert false_mention()["term"] == ""


def test_errors_list_links():
    files = "--train clinkart/training.txt --input clinkart/test.txt --out run.txt"
    baselines(f"run clinkart {files} --profile official")
    done = baselines("score clinkart --gold clinkart/test.txt --pred run.txt --errors --json")
    report = json.loads(done.stdout)
    counts = report["metrics"]["relations"]
    assert sum(error["times"] for error in report["errors"]) == counts["fp"] + counts["fn"] > 0


def test_the_language_is_told_from_the_texts():
    done = baselines("run brat --train brat/train --input codiesp/train/text_files --out out")
    assert "language: es" in done.stderr


def test_background_texts_are_named_in_the_scores(samples):
    shutil.copy("codiesp/train/text_files/train-1.txt", "codiesp/test/text_files/background.txt")
    done = baselines(f"{CODIESP} --out x.tsv --gold codiesp/test --json")
    assert "(see --documents) (1): background" in json.loads(done.stdout)["notes"][0]


def test_vocabularies_add_codes(samples):
    (samples / "terms.tsv").write_text("term\tcode\nderrame pleural\tJ90\n")
    baselines(f"{CODIESP} --out x.tsv --vocab terms.tsv")
    assert "DIAGNOSTICO\tj90\n" in (samples / "x.tsv").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run codiesp --input codiesp/test --out x", "unknown task 'codiesp'"),
        ("run diann --input diann/English_Test --out x", "needs --train"),
        (f"{CODIESP} --out x --lang en", "no language 'en'"),
        (f"{CODIESP} --out x --train nowhere", "nowhere: no such file"),
        (f"{CODIESP} --out x --tokens brat", "does not take --tokens"),
        (f"{CODIESP} --out x --fuzzy", "use --profile tuned"),
        (f"{CODIESP} --out x --force", "only with --format"),
        (f"{CODIESP} --out x --format word", "unknown format"),
        ("score diann --gold diann --pred diann --name-map brat", "does not take --name-map"),
        ("crossval brat --data brat/test", "--folds must be"),
        ("reproduce --data brat --out x", "no corpus found"),
        ("verify brat", "no manifest.json"),
        (f"{CODIESP} --out codiesp/train/trainX.tsv", "would replace"),
        (f"{CODIESP} --out codiesp/test/text_files/test-1.txt", "would replace"),
        (f"{DIANN} --out diann/English_Test/Raw", "would replace"),
        (f"{DIANN} --out diann/English_Test/Annotated", "would replace"),
        (f"{BRAT} --out brat/train --force", "also an input"),
        (f"{BRAT} --out brat/test/new", "outside --input"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(samples, arguments, message):
    before = content_hash(samples)
    assert message in refusal(arguments)
    assert content_hash(samples) == before


def test_corrected_annotations_need_force(samples):
    baselines(f"{BRAT} --out project")
    (corrected := samples / "project/test-1.ann").write_text("")
    assert "--force" in refusal(f"{BRAT} --out project")
    assert corrected.read_text() == ""
    baselines(f"{BRAT} --out project --force")
    assert "chest pain" in corrected.read_text()


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = baselines("score brat --gold brat/test --pred brat/test", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("command", [CODIESP, DIANN, BRAT])
def test_a_failed_write_and_a_kill_leave_the_earlier_output(samples, command):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    kill_before_renaming = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event == 'os.rename' and os.kill(os.getpid(), 9))"
    )
    (samples / "terms.txt").write_text("derrame pleural\nstairs\ndizziness\n")
    (samples / "codes.tsv").write_text("term\tcode\nderrame pleural\tj90\n")
    baselines(f"{command} --out out")
    before = content_hash(samples / "out")
    changed = f"{command} --out out --vocab terms.txt --vocab codes.tsv"
    changed += " --force" * (command == BRAT)
    assert "File too large" in refusal(changed, preexec_fn=fill_disk)
    assert content_hash(samples / "out") == before
    assert baselines(changed, kill_before_renaming).returncode == -9
    assert content_hash(samples / "out") == before
    assert baselines(changed).returncode == 0
    assert content_hash(samples / "out") != before


def test_hash_seed_locale_and_file_order_change_no_byte(samples):
    backwards = (
        "import contextlib, os\n"
        "listdir, scandir = os.listdir, os.scandir\n"
        "class Entries(contextlib.AbstractContextManager):\n"
        "    def __init__(self, path): self.left = list(scandir(path))\n"
        "    def __iter__(self): return self\n"
        "    def __next__(self): return self.left.pop() if self.left else next(iter(()))\n"
        "    def __exit__(self, *_): pass\n"
        "os.listdir, os.scandir = lambda path: listdir(path)[::-1], Entries"
    )
    plain = os.environ | {"PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"}
    odd = os.environ | {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert baselines("demo --out a", env=plain).returncode == 0
    assert baselines("demo --out b", backwards, env=odd).returncode == 0
    assert content_hash(samples / "a") == content_hash(samples / "b")
