import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from baselines import InputError
from baselines.cli import app
from baselines.tag_command.request import Request, parse_plain

TAG = "tag notes --terms terms.txt --lang es"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("Niega fiebre. Tiene dolor lumbar, ira y neumonia atipika.")
    Path("terms.txt").write_text("fiebre\ndolor\ndolor lumbar\nIRA\nneumonia atipica\n")
    Path("cues.tsv").write_text("phrase\tattribute\tvalue\ntiene\tuncertainty\tyes\n")
    Path("fever.txt").write_text("Fiebre\n")
    Path("nested.toml").write_text("nested = true\n")


def run(command, stdin=None):
    result = CliRunner().invoke(app, command.split(), input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def mentions(command, stdin=None):
    return json.loads(run(command, stdin).stdout)["mentions"]


def program(command, before="", **options):
    code = f"{before}\nfrom baselines.launch import main\nmain()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, "-c", code, *command.split()], **options)


def many_notes(last_id="last"):
    lines = [
        {"id": n, "text": f"Niega fiebre {n}. " + "Sin más. " * (n % 300)} for n in range(4000)
    ]
    lines.append({"id": last_id, "text": "dolor"})
    Path("many.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return "tag many.jsonl --terms terms.txt --lang es"


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("", "fiebre|dolor lumbar"),
        ("--nested", "fiebre|dolor lumbar|dolor"),
        ("--config nested.toml", "fiebre|dolor lumbar|dolor"),
        ("--config nested.toml --no-nested", "fiebre|dolor lumbar"),
        ("--case ignore", "fiebre|dolor lumbar|ira"),
        ("--exclude fever.txt", "dolor lumbar"),
        ("--fuzzy", "fiebre|dolor lumbar|neumonia atipika"),
        (
            "--fuzzy-metric jaro-winkler --fuzzy-threshold 0.9",
            "fiebre|dolor lumbar|neumonia atipika",
        ),
        ("--fuzzy-threshold 0.99", "fiebre|dolor lumbar"),
        ("--fuzzy --min-score 1", "fiebre|dolor lumbar"),
    ],
)
def test_matching_options(options, found):
    assert sorted(m["text"] for m in mentions(f"{TAG} {options}")) == sorted(found.split("|"))


def test_cues_add_to_the_shipped_ones_or_replace_them():
    fever, pain = mentions(f"{TAG} --cues cues.tsv --label SIGNO")
    assert "negation" in fever["attributes"]
    assert (pain["attributes"]["uncertainty"]["value"], pain["label"]) == ("yes", "SIGNO")
    assert mentions(f"{TAG} --cues cues.tsv --only-cues")[0]["attributes"] == {}


def test_context_tells_the_language_or_asks():
    assert "negation" in mentions("tag notes --terms terms.txt --context")[0]["attributes"]
    assert "negation" in mentions("tag - --terms terms.txt --context", "No IRA.")[0]["attributes"]
    for unclear in ("Der Patient hat kein Fieber.", "Sin fiebre. Without fever.", "120/80"):
        with pytest.raises(InputError, match="give --lang"):
            run("tag - --terms terms.txt --context", unclear)


@pytest.mark.parametrize(
    ("stdin", "options"),
    [
        ("fiebre", ""),
        ('{"text": "fiebre"}', ""),
        ('\r\n\n{"text": "fiebre"}', ""),
        ("n;story\n1;fiebre", "--text-column story"),
        ("n;text\n1;fiebre", "--id-column n"),
    ],
)
def test_standard_input(stdin, options):
    assert [m["start"] for m in mentions(f"tag - --terms terms.txt {options}", stdin)] == [0]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"{TAG} --out terms.txt", "replace an input"),
        (f"{TAG} --out notes/../notes/a.txt --force", "replace an input"),
        (f"{TAG} --format brat --out notes --force", "overlaps the input"),
        (f"{TAG} notes/a.txt --out fever.txt", "duplicate id"),
        (f"{TAG} --code-column 5", "no column 5"),
        (f"{TAG} --format html", "needs --out"),
        (f"{TAG} --format pdf", "unknown format"),
        (f"{TAG} --case upper", "case must be"),
        ("tag notes --gazetteer nested.toml", "not a gazetteer"),
        ("tag nowhere --terms terms.txt", "no such file"),
        ("build --terms terms.txt --lang es --out terms.txt", "replace an input"),
        ("export terms.txt --out cues.tsv", "--force"),
        ("export terms.txt --out table.json", "ends in one of"),
    ],
)
def test_refusals_change_no_file(command, cause):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    with pytest.raises(InputError, match=cause):
        run(command)
    assert files() == before


@pytest.mark.parametrize(
    ("format", "out", "file"),
    [
        ("doccano", "project", "project/documents.jsonl"),
        ("doccano", "batch.jsonl", "batch.jsonl"),
        ("label-studio", "batch.json", "batch.json"),
        ("brat", "project", "project/a.txt"),
        ("brat", "project", "project/exported.sha256"),
        ("xmi", "project", "project/a.xmi"),
    ],
)
def test_no_other_output_replaces_a_project(format, out, file):
    run(f"{TAG} --format {format} --out {out}")
    before = Path(file).read_bytes()
    for command in (TAG, f"{TAG} --format tsv", "build --terms terms.txt --lang es"):
        with pytest.raises(InputError, match="annotation project"):
            run(f"{command} --out {file}")
    assert Path(file).read_bytes() == before


def test_an_input_is_not_replaced_however_it_is_reached():
    Path("tables").mkdir()
    notes = Path("tables/n.jsonl")
    notes.write_text(line := '{"text": "fiebre", "label": [[0, 6, "SIGNO"]]}')
    Path("notes/link.txt").symlink_to("../fever.txt")
    for command in [
        f"tag tables --input-format jsonl --terms terms.txt --out {notes}",
        f"build --annotations tables --lang es --out {notes}",
        f"{TAG} --out fever.txt",
    ]:
        with pytest.raises(InputError, match="replace an input"):
            run(command)
    with notes.open() as piped:
        done = program(f"tag - --terms terms.txt --out {notes}", stdin=piped)
    assert b"replace an input" in done.stderr
    assert notes.read_text() == line


def test_an_earlier_output_beside_the_notes_is_replaced():
    for label in ("A", "B"):
        run(f"{TAG} --label {label} --out notes/found.jsonl")
    assert '"label":"B"' in Path("notes/found.jsonl").read_text()


def test_a_dash_is_standard_output():
    assert run(f"{TAG} --out -").stdout == run(TAG).stdout


@pytest.mark.parametrize("more", ["", "--annotations later"])
def test_building_on_a_gazetteer_brings_no_dropped_term_back(more):
    for folder, text in [("batch", "fiebre y dolor"), ("later", "fiebre")]:
        Path(folder).mkdir()
        for name in "abcd":
            Path(folder, f"{name}.txt").write_text(f"{text}, {name}")
            Path(folder, f"{name}.ann").write_text("T1\tSIGNO 0 6\tfiebre\n")
    Path("never.txt").write_text("tos\n")
    Path("more.txt").write_text("tos\nasma\n")
    run("build --annotations batch --terms terms.txt --exclude never.txt --lang es --out first")
    run(f"build {more} --terms first --terms more.txt --lang es --out second")
    found = mentions("tag - --gazetteer second", "fiebre, dolor, tos, asma")
    assert [(m["text"], m["label"]) for m in found] == [("fiebre", "SIGNO"), ("asma", "SIGNO")]
    with pytest.raises(InputError, match="built for es"):
        run("build --terms first --lang en --out third")


def test_a_name_for_standard_output_adds_to_where_it_leads():
    with Path("log").open("wb", buffering=0) as log:
        log.write(b"earlier\n")
        program(f"{TAG} --out /dev/stdout", stdout=log)
    assert Path("log").read_bytes() == b"earlier\n" + run(TAG).stdout_bytes


def test_build_learns_only_from_checked_documents():
    run(f"{TAG} --format brat --out batch")
    build = "build --annotations batch --lang es --out g"
    with pytest.raises(InputError, match="no checked documents"):
        run(build)
    Path("done.txt").write_text("a\n")
    assert "1 document" in run(f"{build} --finished done.txt").stderr
    Path("batch/a.ann").write_text("T1\tSIGNO 34 37\tira\n")
    run(build)
    assert [(m["text"], m["label"]) for m in mentions("tag notes --gazetteer g")] == [
        ("ira", "SIGNO")
    ]
    with pytest.raises(InputError, match="built for es"):
        run("tag notes --gazetteer g --lang en")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_jobs_give_the_same_bytes(method):
    command = f"{many_notes()} --context --fuzzy"
    start = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    assert program(f"{command} --jobs 2", start).stdout == run(command).stdout_bytes


def test_a_fault_in_parallel_work_is_one_message_and_no_output():
    done = program(f"{many_notes(last_id='')} --jobs 2 --out o.jsonl")
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"line 4001: the id is empty" in done.stderr
    assert not Path("o.jsonl").exists()


def test_a_full_disk_leaves_the_earlier_output():
    Path("o.jsonl").write_text("earlier")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    done = program(f"{many_notes()} --out o.jsonl", limit)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert Path("o.jsonl").read_text() == "earlier"


def test_ids_do_not_depend_on_the_locale():
    Path("notes/riñón.txt").write_text("fiebre")
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert program(TAG, env=env).stdout == run(TAG).stdout_bytes


def test_the_progress_bar_is_for_terminals_only():
    at_once = "import baselines.tag_command.progress as p; p._QUIET_SECONDS = 0"
    assert (
        program(TAG, at_once).stderr == b"Found 2 mentions in 1 document (5 terms, language es)\n"
    )
    screen, terminal = pty.openpty()
    program(TAG, at_once, stderr=terminal, env={**os.environ, "TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
        while more := file.read(4096):
            shown += more
    assert b"Tagging" in shown


def test_one_note_loads_no_heavy_library():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    loaded = set(program(TAG, report).stderr.decode().split())
    assert "numpy" in loaded
    assert not loaded & {"typer", "rich", "bs4", "pandas", "spacy", "scipy", "multiprocessing"}


def test_the_plain_parser_agrees_with_typer(monkeypatch):
    seen = []
    monkeypatch.setattr("baselines.tag_command.run.run", seen.append)
    flags = ("fuzzy", "context", "only_cues", "nested", "force")
    options = [f"--{n.replace('_', '-')} {'2' * (n not in flags)}" for n in Request._fields[1:]]
    for arguments in ["", f"a - {' '.join(options)} b --terms -x --lang es"]:
        run(f"tag {arguments}")
        assert parse_plain(arguments.split()) == seen.pop()
    assert not any(parse_plain(odd.split()) for odd in ["-h", "--lang", "--jobs x", "--lang=es"])
